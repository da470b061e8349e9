/* One request, as its handler sees it. */
#pragma once

#include <microhttpd.h>

#include "daemon/daemon.h"

struct request {
	struct daemon *daemon;
	struct counters *counters;
	struct MHD_Connection *connection;
	const struct route *route;
	struct host_identity host; /* of the parameter, by its own name */
	const struct guard *guard;
	const char *path;
	char *name, *second_name; /* what stood for the route's parts in braces */
	struct buffer body;
	struct engine *engine;
	struct store *store; /* a reader, on routes that ask for one */

	/* Set by a route's `begin`, where the body is taken as it comes and has no limit. */
	void (*consume)(struct request *request, struct span piece);
	void (*release)(void *state);
	void *state;

	unsigned int status; /* 0 until there is a reply */
	struct buffer reply;
	const char *reply_type;
	const char *etag; /* of a reply that may be kept */
};

/* Takes over `value`; NULL is taken for lack of memory. */
void reply_json(struct request *request, unsigned int status, json_t *value);
/* With the status 200. */
void reply_text(struct request *request, const char *type, struct span text);
/* As application/problem+json. Always returns false. */
bool reply_error(struct request *request, unsigned int status, const char *format, ...)
	__attribute__((format(printf, 3, 4)));

/* NULL where absent or empty. */
const char *request_parameter(const struct request *request, const char *name);
const char *request_header(const struct request *request, const char *name);
/* Reads a list's parameters. False after replying that one is wrong. */
bool request_filter(struct request *request, struct store_filter *ret);
/* Replies with what the store gave, with each match's advice filled in. `missing` names it for a
 * 404. */
void reply_stored(struct request *request, int result, json_t *value, const struct error *error,
		  const char *missing);
