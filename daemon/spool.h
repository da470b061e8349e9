/* The lines of unfinished reports, in the form in which they wait out a restart. */
#pragma once

#include "daemon/batch.h"
#include "parsers/parser.h"

/* Adds each stream whose open reports changed since the last call. */
#define SPOOL_EVERYTHING INT64_MAX

/* A report that has been quiet since `due`, and is not yet an event, is saved in any case. */
void spool_save(struct parser *parser, int64_t due, struct batch *batch);
/* Hands on the lines of one saved stream. */
void spool_restore(const char *stream, struct span lines, int64_t received, line_handler *handler,
		   void *userdata);
