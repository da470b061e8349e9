/*
 * The short cut for a log's regular lines: those of syslog, dmesg or ConMan that need no repair.
 * It leaves any other line to the text reader, and must do exactly what that would have done.
 */
#pragma once

#include "parsers/repair.h"
#include "util/byte_set.h"

enum {
	SKIM_TAG_BITS = 11,
	SKIM_DATE_BYTES = 16 /* "Mar  1 04:12:09 " */
};

struct skimmer {
	struct repair *repair;
	brief_handler *handler; /* optional; gets the repair's userdata */
	struct byte_set program_stops, kernel_stops, name_ends;
	bool odd_tags[1 << SKIM_TAG_BITS]; /* by a hash of their start: those that may not be a
					      program's */
	char date[SKIM_DATE_BYTES];        /* the last one, since neighbours share their second */
	int64_t date_time;
};

void skimmer_init(struct skimmer *skimmer, struct repair *repair);
/* Takes regular lines from the start of `text`, and counts them in `number`. */
void skim(struct skimmer *skimmer, struct span *text, uint64_t *number);
