/* Writes a batch. One occurrence is one event, however often and by whichever way it arrives. */
#include "daemon/store/problems.h"
#include "util/hash.h"

/* A storm's other events refer to a text with the same stack and message. */
enum {
	TEXTS_PER_PROBLEM_AND_HOST = 5,
	TEXTS_PER_PROBLEM = 1000,
	DISTINCT_TEXTS_PER_PROBLEM = 2000
};

/* How long after a crash its dump may still be saved. */
#define TWIN_WINDOW_USEC USEC_PER_DAY
#define LATE_DUMP_USEC (300 * USEC_PER_SEC)
#define BOOT_SLACK_USEC (10 * USEC_PER_SEC)

static int64_t ensure_host(struct store *store, const char *name, int64_t heard)
{
	int64_t id = sql_integer(store, "SELECT id FROM hosts WHERE name = ?1", sql_text(name));
	if (id)
		return id;
	sql_execute(store, "INSERT INTO hosts (name, first_heard, last_heard) VALUES (?1, ?2, ?2)",
		    sql_text(name), sql_int(heard));
	return sqlite3_last_insert_rowid(store->db);
}

static struct sql_value identity_of(const struct stored_event *event)
{
	return sql_int((int64_t)hash_span(span_of(event->host), event->identity));
}

static struct sql_value pid_of(const struct stored_event *event)
{
	return event->pid < 0 ? sql_text(NULL) : sql_int(event->pid);
}

#define SAME_IDENTITY                                                        \
	" WHERE identity = ?1 AND (boot IS NULL OR ?2 IS NULL OR boot = ?2)" \
	" AND (?3 IS NOT NULL OR coalesce(place = ?4, 1)) ORDER BY place IS NOT ?4"

static int64_t find_by_identity(struct store *store, const char *query,
				const struct stored_event *event)
{
	return sql_integer(store, query, identity_of(event), sql_text(event->boot),
			   sql_time(event->uptime), sql_text(event->place));
}

static int64_t find_twin(struct store *store, int64_t host, const struct stored_event *event)
{
	/*
	 * Where one copy has no uptime, the same first line and task by another way must do. Two
	 * wall times must agree within a minute, apart from whole quarter hours: RFC 3164 names no
	 * zone. A console log and a syslog file are two ways even where one input reads both.
	 * Arriving together shows nothing about an old log and a live one.
	 */
	return sql_integer(
		store,
		"SELECT id FROM (SELECT * FROM events WHERE host = ?1 AND header = ?2 ORDER BY id "
		"DESC LIMIT 64)"
		" WHERE (uptime IS NULL OR ?3 IS NULL) AND (pid IS NULL OR ?4 IS NULL OR pid = ?4)"
		" AND coalesce(boot = ?5, 1) AND coalesce(place = ?11, 1)"
		" AND CASE WHEN time IS NULL OR ?6 IS NULL THEN abs(seen - ?7) < ?8 OR "
		"(abs(received - ?9) < ?8 AND (?10 = 'backfill') ="
		"  EXISTS (SELECT 1 FROM sightings WHERE event = id AND source = 'backfill'))"
		"  ELSE (abs(time - ?6) + 60000000) % 900000000 < 120000000 AND abs(time - ?6) < "
		"?8 / 2 END"
		" AND NOT EXISTS (SELECT 1 FROM sightings WHERE event = id AND source = ?10"
		"  AND has_uptime = (?3 IS NOT NULL))"
		" ORDER BY abs(seen - ?7) LIMIT 1",
		sql_int(host), sql_int((int64_t)event->header_hash), sql_time(event->uptime),
		pid_of(event), sql_text(event->boot), sql_time(event->time), sql_int(event->seen),
		sql_int(TWIN_WINDOW_USEC), sql_int(event->received), sql_text(event->source),
		sql_text(event->place));
}

static int64_t shared_text(struct store *store, const struct tally *tally,
			   const struct stored_event *event)
{
	int64_t in_problem = sql_integer(store, "SELECT text_count FROM problems WHERE id = ?1",
					 sql_int(tally->problem));
	int64_t on_host = sql_integer(
		store, "SELECT count FROM problem_hosts WHERE problem = ?1 AND host = ?2",
		sql_int(tally->problem), sql_int(tally->host));
	if (in_problem < TEXTS_PER_PROBLEM && on_host < TEXTS_PER_PROBLEM_AND_HOST)
		return 0;
	int64_t text = sql_integer(store, "SELECT max(id) FROM texts WHERE digest = ?1",
				   sql_int((int64_t)event->digest));
	if (text || in_problem < DISTINCT_TEXTS_PER_PROBLEM)
		return text;
	return sql_integer(store,
			   "SELECT text FROM problems JOIN events ON events.id = example WHERE "
			   "problems.id = ?1",
			   sql_int(tally->problem));
}

static void attach_text(struct store *store, const struct tally *tally,
			const struct stored_event *event)
{
	int64_t text = shared_text(store, tally, event);
	if (!text) {
		sql_execute(store, "INSERT INTO texts (event, digest, body) VALUES (?1, ?2, ?3)",
			    sql_int(event->id), sql_int((int64_t)event->digest),
			    sql_text(event->body));
		text = sqlite3_last_insert_rowid(store->db);
		sql_execute(store, "UPDATE problems SET text_count = text_count + 1 WHERE id = ?1",
			    sql_int(tally->problem));
	}
	sql_execute(store, "UPDATE events SET text = ?2 WHERE id = ?1", sql_int(event->id),
		    sql_int(text));
}

static void insert_event(struct store *store, int64_t host, struct stored_event *event)
{
	struct tally tally = {problem_for(store, event), host, event->seen, event->skipped};
	sql_execute(
		store,
		"INSERT INTO events VALUES (NULL, ?1, ?2, 0, ?3, ?16, ?4, ?5, ?6, ?7, ?8, ?9, ?10, "
		"?15, ?11, ?12, ?13, ?14)",
		sql_int(host), sql_int(tally.problem), sql_int((int64_t)event->header_hash),
		pid_of(event), sql_text(event->boot), sql_time(event->time),
		sql_time(event->uptime), sql_int(event->seen), sql_int(event->received),
		sql_int(event->skipped), sql_int(event->fullness), sql_int(event->merit),
		sql_text(event->summary), sql_text(event->matches), sql_int(event->may_be_fatal),
		sql_text(event->place));
	event->id = sqlite3_last_insert_rowid(store->db);
	attach_text(store, &tally, event);
	problem_count(store, &tally);
	problem_offer_example(store, tally.problem, event);
}

/* Other events may refer to the old text, so it is replaced in place only if none does. */
static void replace_text(struct store *store, const struct tally *tally,
			 const struct stored_event *event)
{
	sql_execute(store,
		    "UPDATE texts SET digest = ?2, body = ?3 WHERE id = (SELECT text FROM events "
		    "WHERE id = ?1) AND event = ?1"
		    " AND (digest = ?2 OR NOT EXISTS (SELECT 1 FROM events WHERE text = texts.id "
		    "AND id != ?1))",
		    sql_int(event->id), sql_int((int64_t)event->digest), sql_text(event->body));
	if (!sqlite3_changes(store->db))
		attach_text(store, tally, event);
}

static bool read_tally(struct store *store, int64_t id, struct tally *ret)
{
	CLEANUP(rows_end)
	struct rows rows =
		sql_select(store, "SELECT problem, host, seen, skipped FROM events WHERE id = ?1",
			   sql_int(id));
	if (!rows_next(&rows))
		return false;
	*ret = (struct tally){column_integer(&rows, 0), column_integer(&rows, 1),
			      column_integer(&rows, 2), column_integer(&rows, 3)};
	return true;
}

/* Fuller text, or new rules, may move an event to another problem. */
static void revise_event(struct store *store, struct stored_event *event)
{
	struct tally before;
	if (!read_tally(store, event->id, &before))
		return;
	event->seen = before.seen;
	int64_t problem = event->summary ? problem_for(store, event) : before.problem;
	(void)read_tally(store, event->id, &before); /* problem_for() may have merged its problem */
	struct tally after = {problem, before.host, before.seen,
			      event->summary ? event->skipped : before.skipped};
	sql_execute(store,
		    "UPDATE events SET problem = ?2, skipped = ?3, fullness = max(fullness, ?4), "
		    "merit = ?5,"
		    " summary = coalesce(?6, summary), matches = ?7 WHERE id = ?1",
		    sql_int(event->id), sql_int(problem), sql_int(after.skipped),
		    sql_int(event->fullness), sql_int(event->merit), sql_text(event->summary),
		    sql_text(event->matches));
	if (event->body)
		replace_text(store, &after, event);
	problem_count(store, &after);
	problem_uncount(store, &before, problem);
	problem_offer_example(store, problem, event);
}

static void add_copy(struct store *store, struct stored_event *event)
{
	struct sql_value id = sql_int(event->id);
	sql_execute(store,
		    "UPDATE events SET pid = coalesce(pid, ?2), boot = coalesce(boot, ?3), time = "
		    "coalesce(time, ?4),"
		    " uptime = coalesce(uptime, ?5), may_be_fatal = may_be_fatal OR ?6,"
		    " place = coalesce(place, ?7) WHERE id = ?1",
		    id, pid_of(event), sql_text(event->boot), sql_time(event->time),
		    sql_time(event->uptime), sql_int(event->may_be_fatal), sql_text(event->place));
	if (event->fullness > sql_integer(store, "SELECT fullness FROM events WHERE id = ?1", id))
		revise_event(store, event);
}

/* A crash's dump is saved, and may arrive, after the next boot has begun. That boot's own crash
 * explains nothing. */
static void explain_boots(struct store *store, int64_t host)
{
	sql_execute(store,
		    "UPDATE boots SET crash = (SELECT max(id) FROM events WHERE events.host = ?1 "
		    "AND may_be_fatal"
		    " AND seen BETWEEN max(previous_started, started - ?2) AND started + ?3"
		    " AND coalesce(time - events.uptime < started - ?4, 1))"
		    " WHERE host = ?1 AND after = 'silence' AND crash IS NULL",
		    sql_int(host), sql_int(TWIN_WINDOW_USEC), sql_int(LATE_DUMP_USEC),
		    sql_int(BOOT_SLACK_USEC));
}

/* Returns whether it is a new one. */
static bool write_event(struct store *store, struct stored_event *event)
{
	if (event->is_revision) {
		/* A fuller copy may have come since it was read. */
		if (event->fullness < 0 ||
		    event->fullness >= sql_integer(store,
						   "SELECT fullness FROM events WHERE id = ?1",
						   sql_int(event->id)))
			revise_event(store, event);
		return false;
	}
	int64_t host = ensure_host(store, event->host, event->received);
	event->id = find_by_identity(
		store, "SELECT id FROM sightings JOIN events ON id = event" SAME_IDENTITY, event);
	if (!event->id && find_by_identity(store, "SELECT id FROM dropped" SAME_IDENTITY, event))
		return false;
	if (!event->id && event->may_have_twin)
		event->id = find_twin(store, host, event);
	bool is_new = !event->id;
	if (is_new)
		insert_event(store, host, event);
	else
		add_copy(store, event);
	sql_execute(store, "INSERT OR IGNORE INTO sightings VALUES (?2, ?3, ?1, ?4)",
		    identity_of(event), sql_int(event->id), sql_text(event->source),
		    sql_int(event->uptime != NO_TIME));
	if (event->may_be_fatal)
		explain_boots(store, host);
	return is_new;
}

static void write_host(struct store *store, const struct host_update *host)
{
	struct sql_value id = sql_int(ensure_host(store, host->name, host->heard));
	sql_execute(store,
		    "UPDATE hosts SET last_heard = max(last_heard, ?2), versions = coalesce(?3, "
		    "versions),"
		    " boot_id = ?4, booted = ?5, uptime = ?6, shut_down = ?7 WHERE id = ?1",
		    id, sql_int(host->heard), sql_text(host->versions),
		    sql_int((int64_t)host->boot_id), sql_int(host->booted), sql_int(host->uptime),
		    sql_int(host->shut_down));
	if (!host->address)
		return;
	struct sql_value address = sql_int(sql_integer(
		store, "SELECT id FROM hosts WHERE name = ?1", sql_text(host->address)));
	sql_execute(store, "UPDATE OR REPLACE boots SET host = ?2 WHERE host = ?1", address, id);
	sql_execute(store,
		    "DELETE FROM hosts WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM problem_hosts "
		    "WHERE host = ?1)",
		    address);
}

static void write_boot(struct store *store, const struct boot_record *boot)
{
	int64_t host = ensure_host(store, boot->host, boot->started);
	sql_execute(store,
		    "INSERT OR IGNORE INTO boots SELECT id, ?2, ?3, ?4, NULL, versions FROM hosts "
		    "WHERE id = ?1",
		    sql_int(host), sql_int(boot->started), sql_int(boot->previous_started),
		    sql_text(boot->after));
	explain_boots(store, host);
}

void store_change_problem(struct store *store, const struct problem_change *change)
{
	sql_execute(store,
		    "UPDATE problems SET state = coalesce(?2, state), ticket = nullif(coalesce(?3, "
		    "ticket), ''),"
		    " note = nullif(coalesce(?4, note), '') WHERE id = (SELECT problem FROM "
		    "fingerprints WHERE fingerprint = ?1)",
		    sql_text(change->fingerprint), sql_text(change->state),
		    sql_text(change->ticket), sql_text(change->note));
}

size_t store_write_batch(struct store *store, struct batch *batch)
{
	size_t new_events = 0;
	array_for_each(host, &batch->hosts)
		write_host(store, host);
	array_for_each(event, &batch->events)
		new_events += write_event(store, event);
	array_for_each(entry, &batch->positions)
		sql_execute(store,
			    entry->value.len ? "INSERT OR REPLACE INTO positions VALUES (?1, ?2)"
					     : "DELETE FROM positions WHERE name = ?1",
			    sql_text(entry->name), sql_blob(entry->value));
	array_for_each(entry, &batch->spool)
		sql_execute(store,
			    entry->value.len ? "INSERT OR REPLACE INTO spool VALUES (?1, ?2)"
					     : "DELETE FROM spool WHERE stream = ?1",
			    sql_text(entry->name), sql_blob(entry->value));
	array_for_each(boot, &batch->boots)
		write_boot(store, boot);
	return new_events;
}
