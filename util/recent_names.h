/*
 * Remembers names in little enough memory to stay in the CPU's cache. It may forget one, and once
 * in some billion questions takes a name for another. A zeroed one is empty.
 */
#pragma once

#include "util/span.h"

enum {
	RECENT_NAMES_BUCKETS = 8192,
	RECENT_NAMES_WAYS = 4
};

struct recent_names {
	uint64_t seed;
	bool is_used;
	uint32_t tags[RECENT_NAMES_BUCKETS][RECENT_NAMES_WAYS];
};

void recent_names_prefetch(const struct recent_names *names, struct span name);
bool recent_names_have(const struct recent_names *names, struct span name);
void recent_names_add(struct recent_names *names, struct span name);
void recent_names_forget(struct recent_names *names);
