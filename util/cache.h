/* Fetching memory before it is needed, in short loops, so that the misses overlap. */
#pragma once

enum {
	CACHE_LINE_BYTES = 64
};

/* A real read, since the CPU drops prefetch hints that come in bursts. */
static inline void cache_fetch(const void *at)
{
	(void)*(const volatile char *)at;
}
