/* Problems, as the API shows them. */
#include "daemon/store/listing.h"

enum {
	FOLDED_HOSTS_MAX = 100
};

#define HOSTS_OF_FAMILY                                                                     \
	"SELECT name FROM hosts WHERE id IN (SELECT host FROM problem_hosts WHERE problem " \
	"IN " FAMILY("?1") ")"

json_t *read_problem(struct store *store, int64_t id, const struct store_filter *filter)
{
	json_t *problem = read_one(
		sql_select(
			store,
			"SELECT id, fingerprint, kind, title, function, module, total_count,"
			" total_skipped, total_hosts, earliest, latest, state, regression, "
			"muted_until,"
			" resolved_at, CASE WHEN resolved_version IS NOT NULL THEN"
			"  json_object('product', resolved_product, 'version', resolved_version) "
			"END,"
			" ticket, note, coalesce(best_example, 0), change, verdicts,"
			" coalesce((SELECT matches FROM events WHERE id = p.best_example), '[]'),"
			" (SELECT json_group_array(f.fingerprint) FROM problems AS m"
			"  JOIN fingerprints AS f ON f.problem = m.id"
			"  WHERE m.head = p.id AND f.fingerprint != p.fingerprint)"
			" FROM problems AS p WHERE id = ?1",
			sql_int(id)),
		"i:id s:fingerprint s:kind s:title s:function s:module i:count i:skipped "
		"i:host_count t:first_seen t:last_seen s:state b:regression t:muted_until "
		"t:resolved_at j:resolved_in s:ticket s:note i:example_event i:change j:verdicts "
		"j:matches j:aliases");
	if (!json_is_object(problem))
		return problem;
	bool failed = false;
	json_put(problem, "hostlist",
		 filter->fold || json_get_integer(problem, "host_count") <= FOLDED_HOSTS_MAX
			 ? read_hostlist(sql_select(store, HOSTS_OF_FAMILY, sql_int(id)))
			 : json_null(),
		 &failed);
	if (filter->sparkline.step_minutes)
		json_put(problem, "sparkline", read_timeline(store, id, filter->sparkline, &failed),
			 &failed);
	return json_unless(failed, problem);
}

static const struct listing problems = {
	.id = "p.id",
	.sortings = (const struct sorting[]){{"last_seen", "p.latest", true},
					     {"first_seen", "p.earliest", true},
					     {"count", "p.total_count", true},
					     {"host_count", "p.total_hosts", true},
					     {"change", "p.change", false},
					     {0}},
	.read_item = read_problem,
};

static void require_all_but_state(struct query *query)
{
	struct store_filter filter = *query->filter;
	filter.states = NULL;
	query_require(query, true, "p.head = p.id");
	append_problem_conditions(&query->where, &filter);
	query_require(query, filter.kind, "p.kind = " KIND);
	query_require(query, filter.host,
		      "p.id IN (SELECT head FROM problem_hosts JOIN problems ON id = problem"
		      " WHERE host = " HOST_ID ")");
	query_require(query, filter.since != NO_TIME, "p.latest >= " SINCE);
	query_require(query, filter.until != NO_TIME, "p.earliest < " UNTIL);
	query_require(query, filter.regression == ANSWER_YES, "p.regression");
	query_require(query, filter.regression == ANSWER_NO, "NOT p.regression");
	query_require(query, filter.ticket, "p.ticket = " TICKET);
	query_require(query, filter.after >= 0, "p.change > " AFTER);
	query_require(
		query, filter.text,
		"contains(p.title || ' ' || p.fingerprint || ' ' || coalesce(p.ticket, '')"
		" || ' ' || coalesce(p.note, '') || ' ' || coalesce(p.issue, ''), " TEXT ")"
		" OR p.id IN (SELECT head FROM fingerprints AS f JOIN problems ON id = problem"
		"  WHERE contains(f.fingerprint, " TEXT "))"
		" OR EXISTS (SELECT 1 FROM events AS e WHERE e.id = p.best_example"
		"  AND (contains(e.matches, " TEXT ") OR holds(e.text, 0)))");
}

int store_list_problems(struct store *store, const struct store_filter *filter, json_t **ret,
			struct error *error)
{
	CLEANUP(query_deinit) struct query query = {store, filter};
	if (!query_take_cursor(&query, &problems))
		return -EBADMSG;
	store_begin(store);
	search_begin(store, filter->text);
	require_all_but_state(&query);
	json_t *states = read_one(
		query_start(&query,
			    "SELECT total(state = 'new'), total(state = 'acknowledged'),"
			    " total(state = 'muted'), total(state = 'resolved') FROM problems AS p",
			    ""),
		"i:new i:acknowledged i:muted i:resolved");
	int64_t total = 0;
	const char *state;
	json_t *count;
	json_object_foreach(states, state, count)
		if (!filter->states || strstr(filter->states, state))
			total += json_integer_value(count);
	query_require(&query, filter->states, "instr(" STATES ", p.state)");
	json_t *page = query_page(&query, &problems, "problems AS p", total);
	bool failed = false;
	json_put(page, "states", states, &failed);
	json_put(page, "latest_change",
		 json_integer(sql_integer(store, "SELECT max(change) FROM problems")), &failed);
	return finish_reading(store, failed, page, ret, error);
}

static void put_details(struct store *store, int64_t head, json_t *problem, bool *failed)
{
	struct sql_value id = sql_int(head);
	json_put(problem, "hosts",
		 read_strings(sql_select(store, HOSTS_OF_FAMILY " ORDER BY name LIMIT 10000", id)),
		 failed);
	json_put(problem, "example",
		 read_event(store, json_get_integer(problem, "example_event"),
			    &(struct store_filter){0}),
		 failed);
	json_put(problem, "timeline",
		 read_timeline(store, head, (struct timeline_span){NO_TIME, NO_TIME}, failed),
		 failed);
	json_put(problem, "history",
		 read_all(sql_select(
				  store,
				  "SELECT time, action, value, detail, author, event FROM (SELECT *"
				  " FROM history WHERE problem = ?1 ORDER BY id DESC LIMIT 1000)"
				  " ORDER BY id",
				  id),
			  "t:time s:action s:value s:detail s:by i:event"),
		 failed);
	json_put(problem, "merged",
		 read_all(sql_select(
				  store,
				  "SELECT fingerprint, kind, title, count, host_count FROM problems"
				  " WHERE head = ?1 AND id != ?1 ORDER BY id",
				  id),
			  "s:fingerprint s:kind s:title i:count i:host_count"),
		 failed);
	json_put(problem, "dumps",
		 read_all(sql_select(store,
				     "SELECT event, name, path FROM dumps"
				     " CROSS JOIN events AS e ON e.id = event"
				     " CROSS JOIN hosts AS h ON h.id = e.host"
				     " WHERE +e.problem IN " FAMILY(
					     "?1") " ORDER BY event DESC LIMIT 100",
				     id),
			  "i:event s:host s:path"),
		 failed);
}

int store_get_problem(struct store *store, const char *fingerprint, json_t **ret,
		      struct error *error)
{
	store_begin(store);
	int64_t head = problem_head_named(store, fingerprint);
	json_t *problem = read_problem(store, head, &(struct store_filter){.fold = true});
	bool failed = false;
	if (json_is_object(problem))
		put_details(store, head, problem, &failed);
	return finish_reading(store, failed, problem, ret, error);
}

/* What problem_for() would settle on, had the event been stored. */
static int64_t head_by_parts(struct store *store, const struct event *event)
{
	int64_t problem = event->may_be_part ? problem_fuller_than(store, event->fingerprint) : 0;
	for (size_t i = 0; !problem && i < event->partial_count; i++)
		problem = sql_integer(
			store,
			"SELECT id FROM problems WHERE fingerprint = ?1 AND may_be_part AND"
			" NOT EXISTS (SELECT 1 FROM partial_fingerprints WHERE fingerprint = ?1)",
			sql_text(event->partial_fingerprints[i]));
	return problem_head(store, problem);
}

int store_find_problem(struct store *store, const char *fingerprint, const struct event *event,
		       json_t **ret, struct error *error)
{
	store_begin(store);
	int64_t head = problem_head_named(store, fingerprint);
	if (!head && event)
		head = head_by_parts(store, event);
	return finish_reading(store, false, read_problem(store, head, &(struct store_filter){0}),
			      ret, error);
}

int store_get_relatives(struct store *store, int64_t problem, json_t **ret, struct error *error)
{
	store_begin(store);
	json_t *relatives = json_array();
	bool failed = false;
	struct rows rows =
		sql_select(store,
			   "SELECT id, (SELECT json_extract(body, '$.frames') FROM events AS e"
			   "  JOIN texts AS t ON t.id = e.text WHERE e.id = best_example)"
			   " FROM (SELECT o.id, o.best_example, o.latest, 4 * coalesce(o.function "
			   "= p.function, 0)"
			   "  + 4 * coalesce(o.issue = p.issue, 0) + 2 * (o.title = p.title)"
			   "  + coalesce(o.module = p.module, o.module IS p.module AND o.kind = "
			   "p.kind) AS nearness"
			   "  FROM problems AS p, problems AS o WHERE p.id = ?1 AND o.head = o.id "
			   "AND o.id != ?1"
			   "  AND nearness ORDER BY nearness DESC, o.latest DESC LIMIT 100)",
			   sql_int(problem));
	while (rows_next(&rows)) {
		json_t *relative =
			read_problem(store, column_integer(&rows, 0), &(struct store_filter){0});
		json_put(relative, "frames", column_json(&rows, 1), &failed);
		json_push(relatives, relative, &failed);
	}
	rows_end(&rows);
	return finish_reading(store, failed, relatives, ret, error);
}

int store_count_issues(struct store *store, json_t **ret, struct error *error)
{
	store_begin(store);
	struct rows rows = sql_select(
		store,
		"SELECT json_group_object(issue, json_array(problems, events)) FROM ("
		" SELECT issue, count(*) AS problems, sum(total_count) AS events FROM problems"
		" WHERE head = id AND issue IS NOT NULL GROUP BY issue)");
	json_t *counts = rows_next(&rows) ? column_json(&rows, 0) : NULL;
	rows_end(&rows);
	return finish_reading(store, false, counts, ret, error);
}
