#include "parsers/backlog.h"

#include "util/hash.h"
#include "util/map.h"

enum {
	BINS = 64, /* by host, so that waking one reads little */
	AWAKE_BITS = 1 << 17,
	FIRST_ENTRIES = 16 * 1024,
	MOST_ENTRIES = 512 * 1024,
	OFFSET_BITS = 40,
	HASH_BITS = 56,      /* with the bin's, as good as the name: the seed is random */
	SCANS_PER_SORT = 64, /* cost about the same */
	PREFETCHED_ENTRIES = 12,
};

struct entry {
	uint64_t hash : HASH_BITS, offset : OFFSET_BITS;
} __attribute__((packed));

struct bin {
	struct entry *entries; /* each host's are oldest first */
	uint32_t count, capacity;
	uint32_t sorted;  /* so many of the first are in the order of hashes, and then of age */
	uint64_t scanned; /* entries, since they were sorted */
};

struct backlog {
	uint64_t seed;
	struct bin bins[BINS];
	uint8_t awake[AWAKE_BITS / 8]; /* by hash: some hosts seem awake that are not */
};

struct backlog *backlog_create(void)
{
	struct backlog *backlog = calloc(1, sizeof(*backlog));
	if (backlog)
		backlog->seed = hash_random_seed();
	return backlog;
}

void backlog_destroy(struct backlog *backlog)
{
	for (size_t i = 0; backlog && i < BINS; i++)
		free(backlog->bins[i].entries);
	free(backlog);
}

/* Keeps only each host's last lines. */
static void compact(struct bin *bin)
{
	/* A slot has a host's hash, and below it a count. There are more slots than entries. */
	size_t slot_count = (size_t)bin->capacity * 2;
	CLEANUP(freep) uint64_t *slots = calloc(slot_count, sizeof(*slots));
	if (!slots)
		return;
	uint32_t kept_from = bin->count;
	for (uint32_t i = bin->count; i-- > 0;) {
		uint64_t hash = bin->entries[i].hash, at = hash;
		while (slots[at %= slot_count] && slots[at] >> 8 != hash)
			at++;
		if (slots[at] % 256 == CONTEXT_MAX_LINES)
			continue;
		slots[at] = (hash << 8 | slots[at] % 256) + 1;
		bin->entries[--kept_from] = bin->entries[i];
	}
	bin->sorted = 0;
	bin->count -= kept_from;
	memmove(bin->entries, bin->entries + kept_from, bin->count * sizeof(*bin->entries));
}

static __attribute__((noinline)) bool make_room(struct bin *bin)
{
	if (bin->capacity == MOST_ENTRIES)
		return false;
	if (bin->count)
		compact(bin);
	if (bin->count < bin->capacity / 4 * 3)
		return true;
	uint32_t capacity = MAX(bin->capacity * 2, FIRST_ENTRIES);
	struct entry *entries =
		reallocarray(bin->entries, capacity + PREFETCHED_ENTRIES, sizeof(*entries));
	if (!entries)
		return false;
	bin->entries = entries;
	bin->capacity = capacity;
	return true;
}

bool backlog_add(struct backlog *backlog, struct span host, int64_t offset)
{
	uint64_t hash = hash_quickly(host, backlog->seed);
	struct bin *bin = &backlog->bins[hash % BINS];
	if (backlog->awake[hash % AWAKE_BITS / 8] >> hash % 8 & 1 ||
	    (uint64_t)offset >> OFFSET_BITS || (bin->count == bin->capacity && !make_room(bin)))
		return false;
	__builtin_prefetch(&bin->entries[bin->count + PREFETCHED_ENTRIES], 1);
	bin->entries[bin->count++] = (struct entry){hash >> (64 - HASH_BITS), (uint64_t)offset};
	return true;
}

static int compare_entries(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;
	return a->hash != b->hash ? (a->hash > b->hash) - (a->hash < b->hash)
				  : (a->offset > b->offset) - (a->offset < b->offset);
}

/* Where the sorted entries with a greater hash start. */
static uint32_t find_end(const struct bin *bin, uint64_t hash)
{
	uint32_t low = 0;
	for (uint32_t high = bin->sorted; low < high;) {
		uint32_t middle = (low + high) / 2;
		if (bin->entries[middle].hash <= hash)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

size_t backlog_wake(struct backlog *backlog, struct span host, int64_t offsets[CONTEXT_MAX_LINES])
{
	uint64_t hash = hash_quickly(host, backlog->seed);
	struct bin *bin = &backlog->bins[hash % BINS];
	backlog->awake[hash % AWAKE_BITS / 8] |= (uint8_t)(1U << hash % 8);
	hash >>= 64 - HASH_BITS;
	/* When a whole fleet boots, every host wakes. */
	if (bin->scanned > (uint64_t)bin->count * SCANS_PER_SORT) {
		qsort(bin->entries, bin->count, sizeof(*bin->entries), compare_entries);
		bin->sorted = bin->count;
		bin->scanned = 0;
	}
	size_t count = 0;
	uint32_t at = bin->count;
	while (at > bin->sorted && count < CONTEXT_MAX_LINES)
		if (bin->entries[--at].hash == hash)
			offsets[count++] = (int64_t)bin->entries[at].offset;
	bin->scanned += bin->count - at;
	for (at = find_end(bin, hash);
	     at && count < CONTEXT_MAX_LINES && bin->entries[--at].hash == hash;)
		offsets[count++] = (int64_t)bin->entries[at].offset;
	return count;
}
