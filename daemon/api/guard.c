#include "daemon/api/guard.h"

#include <strings.h>

#include "daemon/api/routes.h"

int guard_init(struct guard *guard, const struct config *config, struct error *error)
{
	const char *address = config_value(config, SETTING_HTTP);
	union socket_address parsed;
	int r = socket_address_parse(address, &parsed, error);
	if (r < 0)
		return r;
	*guard = (struct guard){.config = config, .loopback = socket_address_is_loopback(&parsed)};
	for (enum role role = MAY_READ; role < ANYONE; role++)
		guard->has_tokens |= config->values[SETTING_READ_TOKEN + role].count > 0;
	if (!guard->loopback && !guard->has_tokens && !config_value(config, SETTING_HTTP_OPEN))
		return error_set(error,
				 "http: %s is not a loopback address; set read-token, ingest-token "
				 "and admin-token in "
				 "--config, or let anyone in with --http-open",
				 address);
	return 0;
}

/* A page elsewhere can point its own name at our address, but cannot make that name one of these.
 */
static bool is_own_name(const struct guard *guard, struct span host)
{
	if (span_starts(host, "["))
		return true;
	host = span_take_until(&host, ':');
	if (is_numeric_address(host) || span_is(host, "localhost") || span_ends(host, ".localhost"))
		return true;
	char own[HOST_MAX_BYTES + 1] = "";
	(void)gethostname(own, HOST_MAX_BYTES);
	struct span full = span_of(own), short_name = span_take_until(&full, '.');
	return !guard->loopback && (span_is(host, own) || span_equal(host, short_name));
}

static bool holds_token(const struct guard *guard, enum role role, const char *offered)
{
	bool found = false;
	array_for_each(token, &guard->config->values[SETTING_READ_TOKEN + role])
		found |= strlen(*token) == strlen(offered) &&
			 gnutls_memcmp(*token, offered, strlen(offered)) == 0;
	return found;
}

/* systemd-journal-upload can send no header of its own, but takes a password in its URL. */
static bool has_role(const struct guard *guard, const struct request *request, enum role role)
{
	const char *header = request_header(request, "Authorization");
	CLEANUP(freep) char *password = NULL;
	CLEANUP(freep)
	__attribute__((unused)) char *user =
		MHD_basic_auth_get_username_password(request->connection, &password);
	const char *offered = password                                           ? password
			      : header && strncasecmp(header, "Bearer ", 7) == 0 ? header + 7
										 : "";
	return role == ANYONE || !guard->has_tokens || holds_token(guard, role, offered) ||
	       holds_token(guard, MAY_ADMINISTER, offered);
}

static bool check_token(const struct guard *guard, struct request *request)
{
	enum role needed = request->route->role;
	if (has_role(guard, request, needed))
		return true;
	bool known = has_role(guard, request, MAY_READ) || has_role(guard, request, MAY_INGEST);
	return reply_error(request, known ? MHD_HTTP_FORBIDDEN : MHD_HTTP_UNAUTHORIZED,
			   "this needs 'Authorization: Bearer TOKEN' with the %s",
			   config_name(SETTING_READ_TOKEN + needed));
}

void get_access(struct request *request)
{
	static const char *const names[] = {"read", "ingest", "admin"};
	json_t *roles = json_array();
	bool failed = false;
	for (enum role role = MAY_READ; role < ANYONE; role++)
		if (has_role(request->guard, request, role))
			json_push(roles, json_string(names[role]), &failed);
	reply_json(request, MHD_HTTP_OK,
		   json_pack("{sbso}", "needs_token", request->guard->has_tokens, "roles",
			     json_unless(failed, roles)));
}

bool guard_admit(const struct guard *guard, struct request *request)
{
	const char *host = request_header(request, "Host"),
		   *origin = request_header(request, "Origin");
	const char *origin_host = origin ? strstr(origin, "://") : NULL;
	if (origin && !(origin_host && streq(origin_host + 3, host)))
		return reply_error(request, MHD_HTTP_FORBIDDEN,
				   "pages of another origin (%s) may not use this API", origin);
	if (guard->has_tokens)
		return check_token(guard, request);
	if (!is_own_name(guard, span_of(host)))
		return reply_error(request, MHD_HTTP_FORBIDDEN,
				   "without tokens, this listener answers only to localhost, "
				   "addresses and its machine's name, not to %s",
				   host);
	return true;
}
