/*
 * Searches a text for many phrases in one pass. The four bytes at every second position are looked
 * up in a small table that nearly always says no. A zeroed set is empty.
 */
#pragma once

#include "util/array.h"
#include "util/regex_literals.h"

struct literal {
	char word[LITERAL_MAX];
	uint32_t len;
	uint32_t id;
};

/* Four bytes by which a phrase is noticed. */
struct gram {
	uint32_t hash;
	uint32_t literal;
	uint32_t next;   /* in the same bucket, counted from 1 */
	uint8_t anchor;  /* an offset in the phrase */
	uint8_t further; /* how much further into the text the gram starts: 0 or 1 */
};

struct literal_set {
	ARRAY(struct literal) literals;
	ARRAY(struct gram) grams;
	struct literal_tables *tables;
};

void literal_set_deinit(struct literal_set *set);
/* `word` is a phrase as regex_find_literals() gives it. False when out of memory. */
bool literal_set_add(struct literal_set *set, const char *word, uint32_t id);
/* Adds the phrases of which each match has one. Returns their number, which may be 0, or -ENOMEM.
 */
int literal_set_add_pattern(struct literal_set *set, const char *pattern, uint32_t id);

/* Writes the distinct ids of the phrases in `text`, in ascending order, and returns their number.
 */
size_t literal_set_search(const struct literal_set *set, struct span text, uint32_t *ids,
			  size_t most);
/* Quicker, for a line without control characters. */
bool literal_set_is_in_line(const struct literal_set *set, struct span line);
