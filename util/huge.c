#include "util/huge.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#include "util/array.h"

void *huge_alloc(size_t size, size_t small)
{
	size_t page = (size_t)sysconf(_SC_PAGESIZE);
	size = roundup(size, page);
	small = MIN(roundup(small, page), size);
	char *room = mmap(NULL, size + HUGE_BYTES, PROT_READ | PROT_WRITE,
			  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	if (room == MAP_FAILED)
		return NULL;
	size_t before = -(uintptr_t)(room + small) % HUGE_BYTES;
	char *memory = room + before;
	(void)munmap(room, before);
	(void)munmap(memory + size, HUGE_BYTES - before);
	(void)madvise(memory + small, size - small, MADV_HUGEPAGE);
	return memory;
}

void huge_free(void *memory, size_t size)
{
	if (memory)
		(void)munmap(memory, size);
}
