/* A hash table from strings to pointers. It borrows its keys. A zeroed one is empty. */
#pragma once

#include "util/span.h"

struct map {
	struct map_slot *slots;
	size_t count, capacity;
	uint64_t seed;
};

void map_deinit(struct map *map);
void *map_get(const struct map *map, struct span key);
/* Adds or replaces; `value` is not NULL. False when out of memory. */
bool map_put(struct map *map, struct span key, void *value);
void map_remove(struct map *map, struct span key);
/* Iterates in no particular order, from *cursor = 0 until it returns NULL. */
void *map_next(const struct map *map, size_t *cursor);

enum {
	MAP_PREFETCH_MAX = 64
};

/*
 * Brings these keys' slots into the cache, with the misses overlapped. Each guess is its key's
 * value, unless two hashes are equal; or NULL.
 */
void map_prefetch(const struct map *map, const struct span *keys, size_t count, void **guesses);
