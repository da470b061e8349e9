/*
 * Remembers names in as little memory as it can, to stay in the CPU's cache. It may forget one, and
 * once in some billion questions takes a name for another. A zeroed one is empty.
 */
#pragma once

#include "util/span.h"

struct recent_names {
	uint64_t seed;
	struct name_bucket *buckets;
	size_t bucket_count, added;
};

void recent_names_deinit(struct recent_names *names);
/* Also fetches their places. The hashes hold until recent_names_forget(). */
void recent_names_hash(const struct recent_names *names, const struct span *asked, size_t count,
		       uint64_t *hashes);
bool recent_names_have(const struct recent_names *names, uint64_t hash);
void recent_names_add(struct recent_names *names, uint64_t hash);
void recent_names_forget(struct recent_names *names);
