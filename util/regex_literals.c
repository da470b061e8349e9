#include "util/regex_literals.h"

#include "util/array.h"
#include "util/regex.h"

enum {
	MAX_DEPTH = 8
};

/* A choice is as selective as its shortest phrase; among equals, fewer phrases are cheaper. */
static size_t selectivity(const struct regex_literals *literals)
{
	size_t shortest = LITERAL_MAX;
	for (size_t i = 0; i < literals->count; i++)
		shortest = MIN(shortest, strlen(literals->words[i]));
	return literals->count ? shortest * 2 * LITERALS_MAX - literals->count : 0;
}

static void offer(struct regex_literals *best, const struct regex_literals *candidate)
{
	if (selectivity(candidate) <= selectivity(best))
		return;
	best->count = candidate->count;
	memcpy(best->words, candidate->words, candidate->count * sizeof(candidate->words[0]));
}

static void end_phrase(struct regex_literals *best, struct span *phrase)
{
	struct span whole = *phrase;
	phrase->len = 0;
	if (whole.len < LITERAL_MIN)
		return;
	struct regex_literals candidate;
	candidate.count = 1;
	span_copy(candidate.words[0], sizeof(candidate.words[0]), whole);
	offer(best, &candidate);
}

/* Takes an atom, or a group with all that it holds. */
static struct span take_item(struct span *pattern)
{
	const char *start = pattern->ptr;
	int depth = 0;
	do {
		depth += (pattern->ptr[0] == '(') - (pattern->ptr[0] == ')');
		*pattern = span_from(*pattern, regex_atom_length(*pattern));
	} while (depth > 0 && pattern->len);
	return span_between(start, pattern->ptr);
}

enum repetition {
	ONCE,
	REPEATED,
	OPTIONAL
};

static enum repetition take_quantifier(struct span *pattern)
{
	enum repetition repetition;
	if (span_take(pattern, "?") || span_take(pattern, "*")) {
		repetition = OPTIONAL;
	} else if (span_take(pattern, "+")) {
		repetition = REPEATED;
	} else if (span_starts(*pattern, "{")) {
		repetition = is_one_of(span_at(*pattern, 1), "123456789") ? REPEATED : OPTIONAL;
		(void)span_take_until(pattern, '}');
	} else {
		return ONCE;
	}
	(void)(span_take(pattern, "?") || span_take(pattern, "+"));
	return repetition;
}

/* What a plain, named or atomic group holds; nothing for lookarounds and the like. */
static struct span group_content(struct span group)
{
	struct span content = span_from(span_head(group, group.len - 1), 1);
	if (span_take(&content, "?:") || span_take(&content, "?>"))
		return content;
	if ((span_take(&content, "?<") || span_take(&content, "?P<")) &&
	    is_word(span_at(content, 0))) {
		(void)span_take_until(&content, '>');
		return content;
	}
	return is_one_of(span_at(group, 1), "?*") ? span_of(NULL) : content;
}

/* The character that the item stands for, or NUL. */
static char literal_character(struct span item)
{
	char c = span_last(item);
	if ((is_space(c) && !span_is(item, " ")) || (item.len == 1 && is_one_of(c, ".^$")))
		return '\0';
	if (item.len == 1 || (item.len == 2 && item.ptr[0] == '\\' && !is_word(c)))
		return c;
	return '\0';
}

static void find_in_alternatives(struct span pattern, int depth, struct regex_literals *ret)
{
	ret->count = 0;
	for (bool more = true; more && depth < MAX_DEPTH; more = span_take(&pattern, "|")) {
		struct regex_literals best;
		char bytes[LITERAL_MAX];
		struct span phrase = {bytes, 0};
		best.count = 0;
		while (pattern.len && pattern.ptr[0] != '|') {
			struct span item = take_item(&pattern);
			while (item.ptr[0] == ' ' && span_take(&pattern, " "))
				;
			enum repetition repetition = take_quantifier(&pattern);
			char c = literal_character(item);
			if (c && repetition != OPTIONAL)
				bytes[phrase.len++] = c;
			if (!c || repetition != ONCE || phrase.len == LITERAL_MAX)
				end_phrase(&best, &phrase);
			if (item.ptr[0] == '(' && repetition != OPTIONAL) {
				struct regex_literals inner;
				find_in_alternatives(group_content(item), depth + 1, &inner);
				offer(&best, &inner);
			}
		}
		end_phrase(&best, &phrase);
		if (!best.count || ret->count + best.count > LITERALS_MAX) {
			ret->count = 0;
			return;
		}
		memcpy(ret->words[ret->count], best.words, best.count * sizeof(best.words[0]));
		ret->count += best.count;
	}
}

/* Options, and escapes that take an argument, change what the characters after them mean. */
static bool is_plain(struct span pattern)
{
	for (; pattern.len; pattern = span_from(pattern, regex_atom_length(pattern))) {
		if (span_starts(pattern, "(*") ||
		    (span_starts(pattern, "(?") && is_one_of(span_at(pattern, 2), "imsxnJU^-#")))
			return false;
		if (pattern.ptr[0] == '\\' && is_one_of(span_at(pattern, 1), "xocgkpPN0123456789"))
			return false;
	}
	return true;
}

void regex_find_literals(const char *pattern, struct regex_literals *ret)
{
	ret->count = 0;
	if (is_plain(span_of(pattern)))
		find_in_alternatives(span_of(pattern), 0, ret);
}
