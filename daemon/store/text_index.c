#include "daemon/store/text_index.h"

#include "util/cleanup.h"

enum {
	LINES_MAX_BYTES = 32 * 1024 * 1024,
	MASK = 1, /* JSON has no raw control characters */
	LONG_HEX_BYTES = 8,
	DIGITS_PER_GRAM = 4
};

struct indexed_line {
	struct span content;
	struct buffer gaps; /* between the numbers of its texts, in groups of seven bits */
	size_t last_text;   /* counted from 1 */
};

void text_index_deinit(struct text_index *index)
{
	array_for_each(line, &index->lines)
		buffer_deinit(&(*line)->gaps);
	array_deinit(&index->lines);
	array_deinit(&index->texts);
	map_deinit(&index->by_content);
	arena_deinit(&index->arena);
	buffer_deinit(&index->scratch);
	*index = (struct text_index){0};
}

static char lower(char c)
{
	return (char)(is_upper(c) ? c | 0x20 : c);
}

/* A short offset, as in "+0x1a/0x90", is the same in every trace and stays. */
static bool is_number(struct span word)
{
	bool is_long = word.len >= LONG_HEX_BYTES, has_digit = false;
	if (is_long && word.ptr[0] == '0' && lower(word.ptr[1]) == 'x')
		word = span_from(word, 2);
	for (size_t i = 0; i < word.len; i++) {
		if (!is_hex(lower(word.ptr[i])))
			return false;
		has_digit |= is_digit(word.ptr[i]);
	}
	return has_digit || is_long;
}

/* In lower case, with MASK for each word that is a number. */
static void assign_masked(struct buffer *out, struct span text)
{
	buffer_truncate(out, 0);
	if (!buffer_reserve(out, text.len))
		return;
	char *end = out->data;
	for (const char *at = text.ptr, *stop = at + text.len; at < stop;) {
		const char *word = at;
		char *copy = end;
		while (at < stop && is_word(*at))
			*end++ = lower(*at++);
		if (at == word) {
			*end++ = *at++;
		} else if (is_number(span_between(word, at))) {
			*copy = MASK;
			end = copy + 1;
		}
	}
	*end = '\0';
	out->len = (size_t)(end - out->data);
}

/* A bit for every four hexadecimal digits or dots in a row. */
static void add_digits(uint64_t filter[DIGIT_FILTER_WORDS], struct span text)
{
	uint32_t gram = 0;
	for (size_t i = 0, run = 0; i < text.len; i++) {
		char c = lower(text.ptr[i]);
		run = is_hex(c) || c == '.' ? run + 1 : 0;
		gram = gram << 8 | (uint8_t)c;
		if (run < DIGITS_PER_GRAM)
			continue;
		uint64_t bit = (gram * UINT64_C(0x9e3779b97f4a7c15)) >> 48;
		filter[bit / 64 % DIGIT_FILTER_WORDS] |= UINT64_C(1) << bit % 64;
	}
}

/* NULL where there is no room for it. */
static struct indexed_line *find_line(struct text_index *index, struct span content)
{
	struct indexed_line *line = map_get(&index->by_content, content);
	if (line || index->line_bytes > LINES_MAX_BYTES)
		return line;
	line = arena_alloc(&index->arena, 1, sizeof(*line));
	content.ptr = arena_copy(&index->arena, content);
	if (index->arena.failed || !array_append(&index->lines, line))
		return NULL;
	line->content = content;
	/* The list, the map and the first gaps take as much again as a short line. */
	index->line_bytes += 4 * sizeof(*line) + content.len;
	return map_put(&index->by_content, content, line) ? line : NULL;
}

static bool add_line(struct text_index *index, struct span content)
{
	struct indexed_line *line = find_line(index, content);
	if (!line)
		return false;
	for (size_t gap = index->texts.count - line->last_text; gap; gap >>= 7)
		buffer_append_char(&line->gaps, (char)((gap & 0x7f) | (gap > 0x7f ? 0x80 : 0)));
	line->last_text = index->texts.count;
	index->failed |= line->gaps.failed;
	return true;
}

void text_index_add(struct text_index *index, int64_t id, struct span body)
{
	assign_masked(&index->scratch, body);
	if (index->scratch.failed || !array_append(&index->texts, (struct indexed_text){id})) {
		index->failed = true;
		return;
	}
	struct indexed_text *text = &index->texts.items[index->texts.count - 1];
	index->last_id = MAX(index->last_id, id);
	add_digits(text->digits, body);
	/* In JSON, a backslash stands wherever a line ends. */
	for (struct span rest = buffer_span(&index->scratch); rest.len;)
		text->is_partial |= !add_line(index, span_take_until(&rest, '\\'));
}

static bool may_be_in_number(char c)
{
	return is_hex(lower(c)) || lower(c) == 'x';
}

/* The part of a string that is masked as it is in a text: a word at either end may go on there. */
static struct span certain_part(struct span wanted)
{
	struct span part = span_take_until(&wanted, '\\'), rest = part;
	(void)span_take_while(&rest, may_be_in_number);
	if (!rest.len || !is_word(rest.ptr[0]))
		part = rest;
	size_t len = part.len;
	while (len && may_be_in_number(part.ptr[len - 1]))
		len--;
	return len && is_word(part.ptr[len - 1]) ? part : span_head(part, len);
}

static void mark_texts(const struct indexed_line *line, bool *marks)
{
	size_t number = 0, shift = 0;
	for (size_t i = 0; i < line->gaps.len; i++) {
		uint8_t group = (uint8_t)line->gaps.data[i];
		number += (size_t)(group & 0x7f) << shift;
		shift = group & 0x80 ? shift + 7 : 0;
		if (!shift)
			marks[number - 1] = true;
	}
}

static bool has_digits(const struct indexed_text *text, const uint64_t wanted[DIGIT_FILTER_WORDS])
{
	for (size_t i = 0; i < DIGIT_FILTER_WORDS; i++)
		if (wanted[i] & ~text->digits[i])
			return false;
	return true;
}

uint8_t *text_index_search(const struct text_index *index, struct span wanted)
{
	CLEANUP(freep) bool *marks = calloc(index->texts.count + 1, sizeof(*marks));
	CLEANUP(freep) uint8_t *verdicts = calloc((size_t)index->last_id + 1, 1);
	CLEANUP(buffer_deinit) struct buffer masked = {0};
	struct span part = certain_part(wanted);
	assign_masked(&masked, part);
	if (!marks || !verdicts || masked.failed)
		return NULL;
	bool is_exact = part.len == wanted.len && !span_find_char(buffer_span(&masked), MASK);
	if (masked.len)
		array_for_each(line, &index->lines)
			if (strstr((*line)->content.ptr, masked.data))
				mark_texts(*line, marks);
	uint64_t digits[DIGIT_FILTER_WORDS] = {0};
	add_digits(digits, wanted);
	for (size_t i = 0; i < index->texts.count; i++) {
		const struct indexed_text *text = &index->texts.items[i];
		bool is_possible = marks[i] || text->is_partial || !masked.len;
		verdicts[text->id] = marks[i] && is_exact                      ? TEXT_HOLDS
				     : is_possible && has_digits(text, digits) ? TEXT_MAY_HOLD
									       : TEXT_LACKS;
	}
	return TAKE(verdicts);
}
