#include "util/recent_names.h"

#include "util/hash.h"

/* 0 marks a free place. */
static uint32_t tag_of(uint64_t hash)
{
	return (uint32_t)(hash >> 32) | 1;
}

void recent_names_prefetch(const struct recent_names *names, struct span name)
{
	__builtin_prefetch(names->tags[hash_quickly(name, names->seed) % RECENT_NAMES_BUCKETS]);
}

bool recent_names_have(const struct recent_names *names, struct span name)
{
	uint64_t hash = hash_quickly(name, names->seed);
	unsigned int found = 0;
	for (size_t way = 0; way < RECENT_NAMES_WAYS; way++)
		found |= names->tags[hash % RECENT_NAMES_BUCKETS][way] == tag_of(hash);
	return found;
}

void recent_names_add(struct recent_names *names, struct span name)
{
	uint64_t hash = hash_quickly(name, names->seed);
	uint32_t *tags = names->tags[hash % RECENT_NAMES_BUCKETS];
	memmove(tags + 1, tags, (RECENT_NAMES_WAYS - 1) * sizeof(*tags));
	tags[0] = tag_of(hash);
	names->is_used = true;
}

void recent_names_forget(struct recent_names *names)
{
	/* With a new seed, two names are not confused twice. */
	if (names->is_used)
		*names = (struct recent_names){.seed = hash_random_seed()};
}
