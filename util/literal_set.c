#include "util/literal_set.h"

#include <errno.h>
#include <limits.h>

#include "util/search_path.h"

enum {
	BUCKET_BITS = 13,
	BUCKET_COUNT = 1 << BUCKET_BITS,
	GRAM_BYTES = 4,
	PART_BYTES = GRAM_BYTES + 1, /* of its two grams, one is at an even position of the text */
	STEP_BYTES = 16,
	BLOCK_BYTES = STEP_BYTES + 2,
	PIECE_BYTES = 1024,
};

struct literal_tables {
	/* The bits that no hash in the bucket has. A gram with one of them is in no phrase. */
	uint32_t absent_bits[BUCKET_COUNT];
	uint32_t heads[BUCKET_COUNT];
};

/* In grams, all white space is a space. */
ALWAYS_INLINE char level(char c)
{
	return (char)MAX((uint8_t)c, ' ');
}

ALWAYS_INLINE uint64_t hash_gram(const char *levelled)
{
	uint32_t gram;
	memcpy(&gram, levelled, sizeof(gram));
	return gram * UINT64_C(0x9e3779b97f4a7c15);
}

ALWAYS_INLINE size_t bucket_of(uint64_t hash)
{
	return hash >> (64 - BUCKET_BITS);
}

void literal_set_deinit(struct literal_set *set)
{
	array_deinit(&set->literals);
	array_deinit(&set->grams);
	free(set->tables);
	*set = (struct literal_set){0};
}

static bool add_gram(struct literal_set *set, const char *part, size_t anchor, uint8_t further)
{
	uint64_t hash = hash_gram(part + further);
	uint32_t *head = &set->tables->heads[bucket_of(hash)];
	struct gram gram = {(uint32_t)hash, (uint32_t)set->literals.count - 1, *head,
			    (uint8_t)anchor, further};
	const struct gram *last = *head ? &set->grams.items[*head - 1] : NULL;
	if (last && last->hash == gram.hash && last->literal == gram.literal &&
	    last->further == further)
		return true;
	if (!array_append(&set->grams, gram))
		return false;
	*head = (uint32_t)set->grams.count;
	set->tables->absent_bits[bucket_of(hash)] &= ~gram.hash;
	return true;
}

/* Adds every way in which the text can go on from the first `len` bytes of `part`, with `rest`. */
static bool add_parts(struct literal_set *set, size_t anchor, char part[PART_BYTES], size_t len,
		      struct span rest)
{
	if (len == PART_BYTES)
		return add_gram(set, part, anchor, 0) && add_gram(set, part, anchor, 1);
	bool ok = true;
	for (int any = ' '; !rest.len && ok && any <= UINT8_MAX; any++) {
		part[len] = (char)any;
		ok = add_parts(set, anchor, part, len + 1, rest);
	}
	if (!rest.len)
		return ok;
	part[len] = level(rest.ptr[0]);
	return add_parts(set, anchor, part, len + 1, span_from(rest, 1)) &&
	       (rest.ptr[0] != ' ' || !len || add_parts(set, anchor, part, len + 1, rest));
}

static bool is_common_ending(const char two[2])
{
	return two[1] == ':' || strstr("ed er es ng nt on or te", (char[]){two[0], two[1], '\0'});
}

/* Where the part starts that ordinary text is least likely to hold. Two words meet more rarely than
 * either occurs. */
static size_t find_rarest_part(struct span phrase)
{
	static const uint8_t commonness[256] = {
		['e'] = 12, ['t'] = 10, ['i'] = 10, ['r'] = 9, ['o'] = 9,  ['n'] = 9,
		['a'] = 8,  ['s'] = 8,  ['c'] = 6,  ['l'] = 6, ['d'] = 6,  ['_'] = 4,
		['m'] = 4,  ['u'] = 4,  ['p'] = 4,  ['f'] = 3, [' '] = 20, [':'] = 6,
	};
	enum {
		JOINT_BONUS = 45
	};
	size_t best = 0;
	int least = INT_MAX;
	for (size_t at = 0; at + PART_BYTES <= phrase.len; at++) {
		int sum = phrase.ptr[at + 2] != ' '           ? 0
			  : is_common_ending(phrase.ptr + at) ? -JOINT_BONUS / 2
							      : -JOINT_BONUS;
		for (size_t i = at; i < at + PART_BYTES; i++)
			sum += commonness[(uint8_t)phrase.ptr[i]];
		if (sum <= least) {
			best = at;
			least = sum;
		}
	}
	return best;
}

bool literal_set_add(struct literal_set *set, const char *word, uint32_t id)
{
	if (!set->tables) {
		if (!(set->tables = calloc(1, sizeof(*set->tables))))
			return false;
		memset(set->tables->absent_bits, 0xff, sizeof(set->tables->absent_bits));
	}
	struct literal literal = {.len = (uint32_t)strlen(word), .id = id};
	memcpy(literal.word, word, literal.len);
	size_t anchor = find_rarest_part(span_of(word));
	char part[PART_BYTES];
	return array_append(&set->literals, literal) &&
	       add_parts(set, anchor, part, 0, span_of(word + anchor));
}

int literal_set_add_pattern(struct literal_set *set, const char *pattern, uint32_t id)
{
	struct regex_literals literals;
	regex_find_literals(pattern, &literals);
	for (size_t i = 0; i < literals.count; i++)
		if (!literal_set_add(set, literals.words[i], id))
			return -ENOMEM;
	return (int)literals.count;
}

struct search {
	const struct literal_set *set;
	struct span text;
	uint32_t *ids;
	size_t count, most;
};

static void insert_sorted(struct search *search, uint32_t id)
{
	uint32_t *ids = search->ids;
	size_t at = search->count;
	while (at && ids[at - 1] > id)
		at--;
	if ((at && ids[at - 1] == id) || at == search->most)
		return;
	search->count = MIN(search->count + 1, search->most);
	for (size_t i = search->count - 1; i > at; i--)
		ids[i] = ids[i - 1];
	ids[at] = id;
}

/* Compares from `from` in the phrase and `at` in the text to one end: `step` is 1 or -1. */
ALWAYS_INLINE bool reaches_end(const struct literal *literal, size_t from, struct span text,
			       size_t at, size_t step)
{
	for (; from < literal->len; from += step) {
		size_t before = at;
		if (literal->word[from] != ' ')
			at += span_at(text, at) == literal->word[from] ? step : 0;
		else
			while (span_at(text, at) == ' ' ||
			       (span_at(text, at) >= '\t' && span_at(text, at) <= '\r'))
				at += step;
		if (at == before)
			return false;
	}
	return true;
}

static __attribute__((noinline)) void confirm(struct search *search, size_t at,
					      const char *levelled)
{
	const struct literal_set *set = search->set;
	uint64_t hash = hash_gram(levelled);
	for (uint32_t next = set->tables->heads[bucket_of(hash)]; next;) {
		const struct gram *gram = &set->grams.items[next - 1];
		const struct literal *literal = &set->literals.items[gram->literal];
		if (gram->hash == (uint32_t)hash &&
		    reaches_end(literal, gram->anchor, search->text, at - gram->further, 1) &&
		    reaches_end(literal, gram->anchor, search->text, at - gram->further, SIZE_MAX))
			insert_sorted(search, literal->id);
		next = gram->next;
	}
}

/* `block` has STEP_BYTES + 2 levelled bytes, of which the first is at `at` in the text. */
ALWAYS_INLINE void probe_block(struct search *search, const uint32_t *absent_bits,
			       const char *block, size_t at)
{
#pragma GCC unroll 8
	for (size_t i = 0; i < STEP_BYTES; i += 2) {
		uint64_t hash = hash_gram(block + i);
		if (__builtin_expect(!((uint32_t)hash & absent_bits[bucket_of(hash)]), 0))
			confirm(search, at + i, block + i);
	}
}

/* `levelled` has at least BLOCK_BYTES. The last block overlaps the one before, and ends with the
 * last gram. */
ALWAYS_INLINE void probe_blocks(struct search *search, struct span levelled, size_t offset)
{
	const uint32_t *absent_bits = search->set->tables->absent_bits;
	for (size_t at = 0, last = levelled.len - BLOCK_BYTES;; at = MIN(at + STEP_BYTES, last)) {
		probe_block(search, absent_bits, levelled.ptr + at, offset + at);
		if (at == last)
			return;
	}
}

/* Of a fixed size, which the compiler takes at once. */
ALWAYS_INLINE void level_step(char *restrict to, const char *restrict from)
{
	for (size_t i = 0; i < STEP_BYTES; i++)
		to[i] = level(from[i]);
}

static void search_levelled_copy(struct search *search)
{
	char copy[PIECE_BYTES];
	for (size_t offset = 0; offset + GRAM_BYTES <= search->text.len;
	     offset += PIECE_BYTES - GRAM_BYTES) {
		struct span piece = span_head(span_from(search->text, offset), PIECE_BYTES);
		if (piece.len < BLOCK_BYTES) {
			for (size_t i = 0; i < BLOCK_BYTES; i++)
				copy[i] = level(span_at(piece, i));
		} else {
			for (size_t at = 0; at + STEP_BYTES < piece.len; at += STEP_BYTES)
				level_step(copy + at, piece.ptr + at);
			level_step(copy + piece.len - STEP_BYTES, span_end(piece) - STEP_BYTES);
		}
		probe_blocks(search, (struct span){copy, MAX(piece.len, BLOCK_BYTES)}, offset);
	}
}

static void search_one_by_one(struct search *search)
{
	struct span text = search->text;
	array_for_each(literal, &search->set->literals)
		for (const char *at = text.ptr;
		     (at = span_find_char(span_between(at, span_end(text)), literal->word[0]));
		     at++)
			if (reaches_end(literal, 0, text, (size_t)(at - text.ptr), 1))
				insert_sorted(search, literal->id);
}

size_t literal_set_search(const struct literal_set *set, struct span text, uint32_t *ids,
			  size_t most)
{
	struct search search = {set, text, .most = most};
	search.ids = ids;
	if (!set->literals.count || text.len < GRAM_BYTES)
		return 0;
	if (search_path == SEARCH_PLAIN)
		search_one_by_one(&search);
	else
		search_levelled_copy(&search);
	return search.count;
}

bool literal_set_is_in_line(const struct literal_set *set, struct span line)
{
	uint32_t id;
	if (!set->literals.count || line.len < BLOCK_BYTES)
		return literal_set_search(set, line, &id, 1);
	struct search search = {set, line, &id, .most = 1};
	probe_blocks(&search, line, 0);
	return search.count;
}
