#include "daemon/api/request.h"

#include <stdarg.h>

enum {
	LIMIT_DEFAULT = 100,
	LIMIT_MAX = 1000
};

void reply_text(struct request *request, const char *type, struct span text)
{
	buffer_deinit(&request->reply);
	buffer_append(&request->reply, text);
	request->reply_type = type;
	request->status = request->reply.failed ? MHD_HTTP_INTERNAL_SERVER_ERROR : MHD_HTTP_OK;
}

void reply_json(struct request *request, unsigned int status, json_t *value)
{
	CLEANUP(freep) char *line = json_to_line(value);
	json_decref(value);
	reply_text(request, "application/json", span_of(line));
	buffer_append_char(&request->reply, '\n');
	request->status = line && !request->reply.failed ? status : MHD_HTTP_INTERNAL_SERVER_ERROR;
}

bool reply_error(struct request *request, unsigned int status, const char *format, ...)
{
	char detail[sizeof(struct error)];
	va_list arguments;
	va_start(arguments, format);
	(void)vsnprintf(detail, sizeof(detail), format, arguments);
	va_end(arguments);
	reply_json(request, status,
		   json_pack("{sssssiso}", "type", "about:blank", "title",
			     MHD_get_reason_phrase_for(status), "status", (int)status, "detail",
			     json_from_string(detail)));
	request->reply_type = "application/problem+json";
	return false;
}

const char *request_parameter(const struct request *request, const char *name)
{
	const char *value =
		MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
	return value && value[0] ? value : NULL;
}

const char *request_header(const struct request *request, const char *name)
{
	return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

bool request_filter(struct request *request, struct store_filter *ret)
{
	const char *limit = request_parameter(request, "limit"),
		   *since = request_parameter(request, "since");
	*ret = (struct store_filter){
		.host = request_parameter(request, "host"),
		.kind = request_parameter(request, "kind"),
		.text = request_parameter(request, "q"),
		.problem = request_parameter(request, "problem"),
		.cursor = request_parameter(request, "cursor"),
		.since = NO_TIME,
		.limit = limit ? span_to_number(span_of(limit), 0) : LIMIT_DEFAULT,
	};
	if (ret->host) {
		host_identify(request->daemon->hosts, span_of(ret->host), &request->host);
		ret->host = request->host.name;
	}
	if (ret->limit < 1)
		return reply_error(request, MHD_HTTP_BAD_REQUEST,
				   "limit: '%s' is not a positive number", limit);
	ret->limit = MIN(ret->limit, LIMIT_MAX);
	if (since && !timestamp_parse_argument(since, timestamp_now(CLOCK_REALTIME), &ret->since))
		return reply_error(request, MHD_HTTP_BAD_REQUEST,
				   "since: '%s' is not a time such as 2026-03-01T04:00:00Z or -2h",
				   since);
	return true;
}

static bool expand_one(json_t *item, const struct request *request)
{
	const struct catalog *catalog = &request->engine->catalog;
	if (json_object_get(item, "last_heard"))
		return host_describe(request->daemon->hosts, item);
	return matches_expand(json_object_get(item, "matches"), catalog) &&
	       matches_expand(json_object_get(json_object_get(item, "example"), "matches"),
			      catalog);
}

void reply_stored(struct request *request, int result, json_t *given, const struct error *error,
		  const char *missing)
{
	CLEANUP(json_decrefp) json_t *value = given;
	json_t *items = json_object_get(value, "items");
	bool ok = expand_one(value, request);
	for (size_t i = 0; i < json_array_size(items); i++)
		ok = ok && expand_one(json_array_get(items, i), request);
	if (result == -EBADMSG)
		(void)reply_error(request, MHD_HTTP_BAD_REQUEST,
				  "cursor: use the 'next' of an earlier page as it is");
	else if (result < 0)
		(void)reply_error(request, MHD_HTTP_SERVICE_UNAVAILABLE, "%s", error->message);
	else if (json_is_null(value))
		(void)reply_error(request, MHD_HTTP_NOT_FOUND, "there is no %s '%s'", missing,
				  request->name);
	else
		reply_json(request, MHD_HTTP_OK, ok ? TAKE(value) : NULL);
}
