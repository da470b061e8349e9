/* What a new event means for its problem: nothing, a new problem, or a regression. */
#pragma once

#include "daemon/store/tally.h"

#define DUMP_SOURCE "kdump"
#define DUMP_POSITION "watch:"

/* An input with no saved position reads its logs from their start, and so finds old events. */
struct first_reads {
	int64_t started;
	unsigned int inputs; /* a bit for each kind that had no position then */
};

void first_reads_init(struct store *store);

/*
 * Called once for each event that the store did not have, in its transaction, after it is counted.
 * Copies, fuller text and reassessment never come here.
 */
void news_of_event(struct store *store, const struct tally *tally, const struct stored_event *event,
		   bool is_new_host);
