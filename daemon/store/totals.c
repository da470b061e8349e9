/* How much the database holds. */
#include <sys/stat.h>

#include "daemon/store/listing.h"

int store_get_totals(struct store *store, json_t **ret, struct error *error)
{
	CLEANUP(buffer_deinit) struct buffer log = {0};
	buffer_printf(&log, "%s-wal", store->path);
	struct stat status;
	int64_t log_bytes = stat(buffer_string(&log), &status) == 0 ? status.st_size : 0;
	store_begin(store);
	json_t *totals = read_one(
		sql_select(store,
			   "SELECT (SELECT json_group_object(state, n) FROM (SELECT state,"
			   "  count(*) AS n FROM problems WHERE head = id GROUP BY state)),"
			   " (SELECT total(stored) FROM problems), (SELECT count(*) FROM hosts),"
			   " ?1 * ?2, ?3",
			   sql_int(sql_integer(store, "PRAGMA page_count")),
			   sql_int(sql_integer(store, "PRAGMA page_size")), sql_int(log_bytes)),
		"j:problems i:events i:hosts i:bytes i:wal_bytes");
	return finish_reading(store, false, totals, ret, error);
}
