/* Tells a failure that has just happened from one in an old log. docs/alerts.md has the rules. */
#pragma once

#include "daemon/store/store.h"

#define DUMP_SOURCE "kdump"
#define DUMP_POSITION "watch:"

/* An input with no saved position reads its logs from their start, and so finds old events. */
struct first_reads {
	int64_t started;                 /* this run */
	int64_t began[REREADING_INPUTS]; /* of each kind, the input that was added last */
};

/* When it happened, as well as its sender's clock can be trusted; NO_TIME for an old event. */
int64_t live_time(const struct first_reads *first_reads, const struct stored_event *event);
