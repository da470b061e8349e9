/* PATCH /api/v1/problems/{fingerprint} */
#include "daemon/api/routes.h"

enum {
	VALUE_MAX_BYTES = 32 * 1024
};

static bool read_change(struct request *request, json_t *body, struct problem_change *change)
{
	static const char *states[] = {"new", "acknowledged", "muted", "resolved"};
	const char *key;
	json_t *value;
	if (!json_is_object(body))
		return reply_error(request, MHD_HTTP_BAD_REQUEST,
				   "the body must be a JSON object with state, ticket or note");
	json_object_foreach(body, key, value) {
		const char **member = streq(key, "state")    ? &change->state
				      : streq(key, "ticket") ? &change->ticket
				      : streq(key, "note")   ? &change->note
							     : NULL;
		if (!member)
			return reply_error(
				request, MHD_HTTP_BAD_REQUEST,
				"unknown member '%s'; a problem has state, ticket and note", key);
		*member = json_is_null(value) ? "" : json_string_value(value);
		if (!*member || strlen(*member) > VALUE_MAX_BYTES)
			return reply_error(request, MHD_HTTP_BAD_REQUEST,
					   "%s: it must be null, or text of up to %d bytes", key,
					   VALUE_MAX_BYTES);
	}
	if (change->state &&
	    !strings_contain((struct strings){states, ARRAY_SIZE(states)}, change->state))
		return reply_error(request, MHD_HTTP_BAD_REQUEST,
				   "state: '%s' is not new, acknowledged, muted or resolved",
				   change->state);
	return true;
}

static void change_problem(struct store *store, void *change)
{
	store_change_problem(store, change);
}

void patch_problem(struct request *request)
{
	CLEANUP(json_decrefp)
	json_t *body = json_loadb(buffer_string(&request->body), request->body.len, 0, NULL);
	struct problem_change change = {.fingerprint = request->name};
	if (!read_change(request, body, &change))
		return;
	struct error error;
	if (writer_run(request->daemon->writer, change_problem, &change, &error) < 0)
		(void)reply_error(request, MHD_HTTP_SERVICE_UNAVAILABLE, "not stored: %s",
				  error.message);
	else
		get_problem(request);
}
