#include "util/recent_names.h"

#include <stdlib.h>

#include "util/cache.h"
#include "util/hash.h"

enum {
	WAYS = 4,
	FIRST_BUCKETS = 8192,
	MOST_BUCKETS = 128 * 1024
};

struct name_bucket {
	uint32_t tags[WAYS]; /* 0 marks a free place */
};

static uint32_t tag_of(uint64_t hash)
{
	return (uint32_t)(hash >> 32) | 1;
}

static struct name_bucket *bucket_of(const struct recent_names *names, uint64_t hash)
{
	return &names->buckets[hash & (names->bucket_count - 1)];
}

void recent_names_deinit(struct recent_names *names)
{
	free(names->buckets);
}

/* Flattened, the hash of a short name takes a few instructions. */
__attribute__((flatten)) void recent_names_hash(const struct recent_names *names,
						const struct span *asked, size_t count,
						uint64_t *hashes)
{
	const uint64_t seed = names->seed;
	for (size_t i = 0; i < count; i++)
		hashes[i] = hash_quickly(asked[i], seed);
	for (size_t i = 0; names->buckets && i < count; i++)
		cache_fetch(bucket_of(names, hashes[i]));
}

bool recent_names_have(const struct recent_names *names, uint64_t hash)
{
	unsigned int found = 0;
	if (!names->buckets)
		return false;
	for (size_t way = 0; way < WAYS; way++)
		found |= bucket_of(names, hash)->tags[way] == tag_of(hash);
	return found;
}

/* It forgets all on the way. */
static void grow(struct recent_names *names)
{
	size_t count = names->bucket_count ? names->bucket_count * 4 : FIRST_BUCKETS;
	struct name_bucket *buckets = calloc(count, sizeof(*buckets));
	if (!buckets)
		return;
	free(names->buckets);
	*names = (struct recent_names){names->seed, buckets, count};
}

void recent_names_add(struct recent_names *names, uint64_t hash)
{
	if (names->added >= names->bucket_count * 2 && names->bucket_count < MOST_BUCKETS)
		grow(names);
	if (!names->buckets)
		return;
	uint32_t *tags = bucket_of(names, hash)->tags;
	memmove(tags + 1, tags, (WAYS - 1) * sizeof(*tags));
	tags[0] = tag_of(hash);
	names->added++;
}

void recent_names_forget(struct recent_names *names)
{
	if (!names->added)
		return;
	memset(names->buckets, 0, names->bucket_count * sizeof(*names->buckets));
	names->added = 0;
	/* With a new seed, two names are not confused twice. */
	names->seed = hash_random_seed();
}
