#include "daemon/profile.h"
#include "daemon/store/problems.h"

static const struct {
	const char *source, *position;
} rereading_inputs[] = {
	{"journal", "journal:"},
	{"follow", "follow:"},
	{DUMP_SOURCE, DUMP_POSITION},
};

void first_reads_init(struct store *store)
{
	store->first_reads.started = round_down(timestamp_now(CLOCK_REALTIME), USEC_PER_SEC);
	for (size_t i = 0; i < ARRAY_SIZE(rereading_inputs); i++)
		if (!sql_integer(store, "SELECT 1 FROM positions WHERE instr(name, ?1) = 1",
				 sql_text(rereading_inputs[i].position)))
			store->first_reads.inputs |= 1U << i;
}

static bool is_live(const struct first_reads *first_reads, const struct stored_event *event)
{
	for (size_t i = 0; i < ARRAY_SIZE(rereading_inputs); i++)
		if (first_reads->inputs >> i & 1 &&
		    streq(event->source, rereading_inputs[i].source))
			return event->seen >= first_reads->started;
	return !streq(event->source, "backfill");
}

/* A host whose version is not known does reopen it: a missed return is the worse mistake. */
static bool is_return(struct store *store, int64_t head, const struct stored_event *event,
		      struct buffer *version)
{
	CLEANUP(rows_end)
	struct rows rows =
		sql_select(store,
			   "SELECT coalesce(resolved_at, min(latest, ?2)), resolved_product,"
			   " resolved_version FROM problems"
			   " WHERE id = ?1 AND state = 'resolved'",
			   sql_int(head), sql_int(store->first_reads.started));
	/* Most logs give whole seconds. */
	if (!rows_next(&rows) || event->received < column_integer(&rows, 0) ||
	    event->seen < round_down(column_integer(&rows, 0), USEC_PER_SEC))
		return false;
	const char *product = column_text(&rows, 1);
	struct span runs = product ? profile_get(span_of(event->profile), product) : span_of(NULL);
	if (!runs.len)
		return true;
	buffer_printf(version, "%s %.*s", product, SPAN_ARGS(runs));
	const char *number = version->failed ? "" : version->data + strlen(product) + 1;
	return !version_is_valid(number) || version_compare(number, column_text(&rows, 2)) >= 0;
}

/* An event that is both new and live, and what it means. */
struct news {
	const struct stored_event *event;
	int64_t problem; /* the head, whose row has the state. Its counts lag until a flush */
	int64_t host;
	bool is_new_problem, is_regression, is_new_host;
	const char *version; /* the host's, of the product that a resolution named; or NULL */
};

/* All news comes here, and nothing else does. */
static void act_on(struct store *store, const struct news *news)
{
	if (!news->is_regression)
		return;
	sql_execute(store,
		    "UPDATE problems SET state = 'new', regression = 1, resolved_at = NULL,"
		    " resolved_product = NULL, resolved_version = NULL WHERE id = ?1",
		    sql_int(news->problem));
	history_add(store, news->problem,
		    (struct history_entry){"regression", news->event->host, news->version,
					   .event = news->event->id});
}

void news_of_event(struct store *store, const struct tally *tally, const struct stored_event *event,
		   bool is_new_host)
{
	if (!is_live(&store->first_reads, event))
		return;
	const struct open_problem *problem = tally_open(store, tally->problem);
	CLEANUP(buffer_deinit) struct buffer version = {0};
	bool returned =
		problem->may_be_resolved && is_return(store, problem->head, event, &version);
	act_on(store, &(struct news){
			      .event = event,
			      .problem = problem->head,
			      .host = tally->host,
			      .is_new_problem = problem->count == 1 && problem->head == problem->id,
			      .is_regression = returned,
			      .is_new_host = is_new_host,
			      .version = version.data,
		      });
}
