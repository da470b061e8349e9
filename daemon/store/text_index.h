/*
 * Tells which stored texts hold a string, in any case of its ASCII letters, without reading them.
 * It lives in memory, so the writer pays nothing for it.
 *
 * Traces repeat their lines, apart from numbers and addresses. With those masked there are few
 * distinct lines, and each has a list of the texts that hold it. For a string with no such number
 * that is the answer. For another, the lines and a small filter of each text's digits leave some
 * texts that may hold it, and the caller reads those.
 */
#pragma once

#include "util/arena.h"
#include "util/array.h"
#include "util/buffer.h"
#include "util/map.h"

enum {
	DIGIT_FILTER_WORDS = 16
};

struct indexed_text {
	int64_t id;
	uint64_t digits[DIGIT_FILTER_WORDS];
	bool is_partial; /* the table of lines was full */
};

/* A zeroed one is empty. After `failed`, it must be begun again. */
struct text_index {
	ARRAY(struct indexed_text) texts;
	ARRAY(struct indexed_line *) lines;
	struct map by_content;
	struct arena arena;
	size_t line_bytes;
	int64_t last_id; /* the greatest */
	struct buffer scratch;
	bool failed;
};

enum text_verdict {
	TEXT_LACKS,
	TEXT_HOLDS,
	TEXT_MAY_HOLD
};

void text_index_deinit(struct text_index *index);
/* `body` is JSON. It replaces what was added with the same id. */
void text_index_add(struct text_index *index, int64_t id, struct span body);
/* A verdict for each id up to last_id, which the caller frees. NULL when out of memory. */
uint8_t *text_index_search(const struct text_index *index, struct span wanted);
