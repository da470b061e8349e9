/* Writes Markdown or Jira's wiki markup, such that no text can break out of its place. */
#pragma once

#include "util/buffer.h"

struct markup {
	struct buffer out;
	bool is_jira;
};

/* `words` are our own, and are not escaped. */
void markup_bold(struct markup *markup, const char *words);
void markup_heading(struct markup *markup);
/* What a log said, on one line. It gives no link, and mentions no user. */
void markup_literal(struct markup *markup, struct span text);
/* What a person wrote. Its lines and `commands` are kept. */
void markup_prose(struct markup *markup, struct span text);
/* A link if it is a plain web address, and prose if not. */
void markup_link(struct markup *markup, struct span text);
/* A paragraph of lines as they are. */
void markup_block(struct markup *markup, struct span text);
