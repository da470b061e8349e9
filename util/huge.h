/* Large memory that is touched all over. Where the kernel has huge pages, it faults and misses
 * less. */
#pragma once

#include <stddef.h>

enum {
	HUGE_BYTES = 2 * 1024 * 1024
};

/* Zeroed, or NULL. It costs nothing until it is touched, and the first `small` bytes only by page.
 */
void *huge_alloc(size_t size, size_t small);
void huge_free(void *memory, size_t size);
