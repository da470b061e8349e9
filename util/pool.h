/*
 * Blocks of one size, for thousands that are touched in no order: they lie side by side, on huge
 * pages once there are many. Its memory is reused, and freed only at the end.
 */
#pragma once

#include "util/array.h"
#include "util/cache.h"

struct pool_chunk {
	char *memory;
	size_t size;
};

struct pool {
	size_t block_bytes; /* whole cache lines; all else starts zeroed */
	ARRAY(struct pool_chunk) chunks;
	char *next, *end;
	void *returned; /* each holds the next */
};

void pool_deinit(struct pool *pool);
/* Not zeroed. NULL when out of memory. */
void *pool_take(struct pool *pool);
void pool_return(struct pool *pool, void *block);
