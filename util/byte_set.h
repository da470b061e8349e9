/*
 * Finds the next byte that is in a set. The finders are inline, so that a hot loop can be compiled
 * once with each: see parsers/skim.c.
 */
#pragma once

#include "util/span.h"

struct byte_set {
	bool has[256];
	uint8_t by_low_nibble[16]; /* bit N: the ASCII byte with the high nibble N is not in the set
				    */
};

/* Every byte beyond ASCII is in the set. */
void byte_set_init(struct byte_set *set, bool (*has)(char));

enum {
	BYTE_SET_NEAR = 32,
	BYTE_SET_FAR = 128,
};

/* Reads `reach` bytes, one of the two above. Returns the first that is in the set, or their end. */
typedef const char *byte_finder(const struct byte_set *set, const char *text, size_t reach);

ALWAYS_INLINE const char *byte_set_find_portably(const struct byte_set *set, const char *text,
						 size_t reach)
{
	const uint8_t *at = (const uint8_t *)text, *end = at + reach;
	for (; at < end; at += 8) {
		unsigned int found = 0;
#pragma GCC unroll 8
		for (size_t i = 8; i > 0; i--)
			found = found * 2 + set->has[at[i - 1]];
		if (found)
			return (const char *)at + __builtin_ctz(found);
	}
	return (const char *)end;
}

#ifdef __x86_64__
#include <immintrin.h>

#define WITH_AVX2 __attribute__((target("avx2,bmi,bmi2")))

WITH_AVX2 static inline uint64_t byte_set_mark(const struct byte_set *set, const char *text)
{
	__m256i bytes = _mm256_loadu_si256((const void *)text);
	__m256i high = _mm256_and_si256(_mm256_srli_epi16(bytes, 4), _mm256_set1_epi8(0xf));
	__m256i bit =
		_mm256_shuffle_epi8(_mm256_set1_epi64x((long long)0x8040201008040201ULL), high);
	/* A shuffle gives 0 for a byte beyond ASCII. */
	__m256i outside = _mm256_shuffle_epi8(
		_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)set->by_low_nibble)),
		bytes);
	return (uint32_t)_mm256_movemask_epi8(
		_mm256_cmpeq_epi8(_mm256_and_si256(outside, bit), _mm256_setzero_si256()));
}

WITH_AVX2 static inline const char *byte_set_find_with_avx2(const struct byte_set *set,
							    const char *text, size_t reach)
{
	if (reach == BYTE_SET_NEAR)
		return text + _tzcnt_u32((uint32_t)byte_set_mark(set, text));
	uint64_t first = _tzcnt_u64(byte_set_mark(set, text) | byte_set_mark(set, text + 32) << 32);
	uint64_t second =
		_tzcnt_u64(byte_set_mark(set, text + 64) | byte_set_mark(set, text + 96) << 32);
	/* No branch: where a line ends cannot be predicted. */
	return text + first + (second & -(first >> 6));
}
#endif
