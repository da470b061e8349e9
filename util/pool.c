#include "util/pool.h"

#include <string.h>

/* So that a sanitized build sees a block that is used after its return. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)0)
#endif

#include "util/huge.h"

static void free_chunk(struct pool_chunk chunk)
{
	ASAN_UNPOISON_MEMORY_REGION(chunk.memory, chunk.memory ? chunk.size : 0);
	if (chunk.size == HUGE_BYTES)
		huge_free(chunk.memory, chunk.size);
	else
		free(chunk.memory);
}

void pool_deinit(struct pool *pool)
{
	array_for_each(chunk, &pool->chunks)
		free_chunk(*chunk);
	array_deinit(&pool->chunks);
}

static bool add_chunk(struct pool *pool)
{
	size_t size = pool->chunks.count ? pool->chunks.items[pool->chunks.count - 1].size * 4
					 : pool->block_bytes;
	struct pool_chunk chunk =
		size < HUGE_BYTES / 2
			? (struct pool_chunk){aligned_alloc(CACHE_LINE_BYTES, size), size}
			: (struct pool_chunk){huge_alloc(HUGE_BYTES, 0), HUGE_BYTES};
	if (!chunk.memory || !array_append(&pool->chunks, chunk)) {
		free_chunk(chunk);
		return false;
	}
	pool->next = chunk.memory;
	pool->end = chunk.memory + chunk.size;
	return true;
}

void *pool_take(struct pool *pool)
{
	void *block = pool->returned;
	if (block) {
		ASAN_UNPOISON_MEMORY_REGION(block, pool->block_bytes);
		memcpy(&pool->returned, block, sizeof(pool->returned));
		return block;
	}
	if ((size_t)(pool->end - pool->next) < pool->block_bytes && !add_chunk(pool))
		return NULL;
	block = pool->next;
	pool->next += pool->block_bytes;
	return block;
}

void pool_return(struct pool *pool, void *block)
{
	memcpy(block, &pool->returned, sizeof(pool->returned));
	pool->returned = block;
	ASAN_POISON_MEMORY_REGION(block, pool->block_bytes);
}
