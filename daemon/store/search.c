#include "daemon/store/sql.h"
#include "daemon/store/text_index.h"
#include "util/lock.h"

enum {
	TEXTS_PER_STEP = 100,
	/* Nothing leaves the index, so it is begun again once it is mostly of texts that are gone.
	 */
	STALE_TEXTS_MIN = 10000
};

/* A process has one database. */
static struct {
	pthread_mutex_t mutex;
	struct text_index index;
	int64_t last_new, last_rewrite; /* that it has read */
	size_t checked_count;           /* its size when it was last compared with the database */
} shared = {.mutex = PTHREAD_MUTEX_INITIALIZER};

static void forget_texts(void)
{
	text_index_deinit(&shared.index);
	shared.last_new = shared.last_rewrite = 0;
	shared.checked_count = 0;
}

static int64_t add_rows(struct store *store, const char *query, int64_t *last, int64_t limit)
{
	CLEANUP(rows_end)
	struct rows rows = sql_select(store, query, sql_int(*last), sql_int(limit));
	int64_t count = 0;
	for (; rows_next(&rows); count++) {
		*last = column_integer(&rows, 0);
		text_index_add(&shared.index, column_integer(&rows, 1), column_bytes(&rows, 2));
	}
	return count;
}

/* Returns whether there may be more. Readers come with snapshots of different ages. */
static bool catch_up(struct store *store, int64_t limit)
{
	bool was_empty = !shared.last_new;
	int64_t last_rewrite = sql_integer(store, "SELECT max(id) FROM rewrites"),
		added = add_rows(
			store, "SELECT id, id, body FROM texts WHERE id > ?1 ORDER BY id LIMIT ?2",
			&shared.last_new, limit);
	/* The bodies just read have all the rewrites of this snapshot, and none of a later one. */
	if (was_empty || (added && last_rewrite < shared.last_rewrite))
		shared.last_rewrite = last_rewrite;
	bool has_more = added == limit ||
			add_rows(store,
				 "SELECT r.id, text, body FROM rewrites AS r CROSS JOIN texts AS t"
				 " ON t.id = text WHERE r.id > ?1 ORDER BY r.id LIMIT ?2",
				 &shared.last_rewrite, limit) == limit;
	if (!sql_require(store, !shared.index.failed))
		forget_texts();
	return has_more;
}

bool store_index_texts(struct store *store)
{
	LOCK(&shared.mutex);
	store_begin(store);
	size_t count = shared.index.texts.count;
	if (count > shared.checked_count + STALE_TEXTS_MIN) {
		shared.checked_count = count;
		if (count > 2 * (size_t)sql_integer(store, "SELECT count(*) FROM texts"))
			forget_texts();
	}
	bool has_more = catch_up(store, TEXTS_PER_STEP);
	struct error reported_by_searches;
	return store_commit(store, &reported_by_searches) >= 0 && has_more;
}

void store_forget_texts(void)
{
	LOCK(&shared.mutex);
	forget_texts();
}

void search_begin(struct store *store, const char *wanted)
{
	if (!wanted)
		return;
	LOCK(&shared.mutex);
	(void)catch_up(store, INT64_MAX);
	store->search = (struct search){wanted, text_index_search(&shared.index, span_of(wanted)),
					shared.index.last_id};
	(void)sql_require(store, store->search.verdicts);
}

void search_end(struct store *store)
{
	free(store->search.verdicts);
	array_deinit(&store->search.marks);
	store->search = (struct search){0};
}

struct id_range search_range(const struct store *store)
{
	const struct search *search = &store->search;
	struct id_range range = {0, search->last_id};
	if (search->marks.count || !search->verdicts)
		return (struct id_range){0, INT64_MAX};
	while (range.first < range.last && search->verdicts[range.first] == TEXT_LACKS)
		range.first++;
	while (range.first < range.last && search->verdicts[range.last] == TEXT_LACKS)
		range.last--;
	return range;
}

static bool text_holds(struct store *store, int64_t text)
{
	const struct search *search = &store->search;
	if (!search->verdicts || text < 0 || text > search->last_id)
		return false;
	if (search->verdicts[text] == TEXT_MAY_HOLD)
		search->verdicts[text] =
			sql_integer(store, "SELECT contains(body, ?2) FROM texts WHERE id = ?1",
				    sql_int(text), sql_text(search->wanted))
				? TEXT_HOLDS
				: TEXT_LACKS;
	return search->verdicts[text] == TEXT_HOLDS;
}

static bool is_marked(const struct store *store, sqlite3_value *value)
{
	size_t id = (size_t)sqlite3_value_int64(value);
	return id < store->search.marks.count && store->search.marks.items[id];
}

static void mark(sqlite3_context *context, int count, sqlite3_value **values)
{
	struct store *store = sqlite3_user_data(context);
	int64_t id = sqlite3_value_int64(values[0]);
	while ((int64_t)store->search.marks.count <= id)
		if (!sql_require(store, array_append(&store->search.marks, false)))
			return;
	if (id >= 0)
		store->search.marks.items[id] = true;
}

static void marked(sqlite3_context *context, int count, sqlite3_value **values)
{
	sqlite3_result_int(context, is_marked(sqlite3_user_data(context), values[0]));
}

static void holds(sqlite3_context *context, int count, sqlite3_value **values)
{
	struct store *store = sqlite3_user_data(context);
	sqlite3_result_int(context, is_marked(store, values[1]) ||
					    text_holds(store, sqlite3_value_int64(values[0])));
}

void search_add_functions(struct store *store)
{
	static const struct {
		const char *name;
		int arguments;
		void (*call)(sqlite3_context *context, int count, sqlite3_value **values);
	} functions[] = {{"mark", 1, mark}, {"marked", 1, marked}, {"holds", 2, holds}};
	for (size_t i = 0; i < ARRAY_SIZE(functions); i++)
		(void)sql_require(
			store, sqlite3_create_function(store->db, functions[i].name,
						       functions[i].arguments, SQLITE_UTF8, store,
						       functions[i].call, NULL, NULL) == SQLITE_OK);
}
