#include "util/hash.h"

#include <sys/random.h>

/* A short name hashes in less time than a call takes. The analyser would check xxHash itself. */
#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

uint64_t hash_span(struct span text, uint64_t seed)
{
	return XXH64(text.len ? text.ptr : "", text.len, seed);
}

uint64_t hash_quickly(struct span text, uint64_t seed)
{
	return XXH3_64bits_withSeed(text.len ? text.ptr : "", text.len, seed);
}

uint64_t hash_random_seed(void)
{
	uint64_t seed;
	return getrandom(&seed, sizeof(seed), GRND_NONBLOCK) < 0 ? (uintptr_t)hash_span : seed;
}
