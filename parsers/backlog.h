/*
 * Where in a file the lines are of the hosts of which nothing else is known. Most hosts never fail,
 * and keeping their context would miss every cache on every line. So it is read from the file if
 * it is ever needed.
 */
#pragma once

#include "parsers/context.h"
#include "util/cleanup.h"

struct backlog;

struct backlog *backlog_create(void);
void backlog_destroy(struct backlog *backlog);

/* Makes room for these lines, and sets their hosts' hashes. */
void backlog_prepare(struct backlog *backlog, const struct brief_line *lines, size_t count,
		     uint64_t *hashes);
/* Notes the offset of a prepared line. False where its host is awake, or there is no room. */
bool backlog_add(struct backlog *backlog, const uint64_t *hash, int64_t offset);
/* Gives the offsets of the host's last lines, newest first, and takes no more of them. */
size_t backlog_wake(struct backlog *backlog, struct span host, int64_t offsets[CONTEXT_MAX_LINES]);
