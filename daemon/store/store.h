/*
 * Everything that rdmalogd keeps. This is the only header through which the rest of the daemon
 * sees it. One writer exists; any number of readers may. Each belongs to one thread at a time.
 */
#pragma once

#include "daemon/batch.h"
#include "util/json.h"

struct store;

/* Creates or migrates the database, and holds it against other daemons. */
int store_open_writer(const char *path, struct store **ret, struct error *error);
int store_open_reader(const char *path, struct store **ret, struct error *error);
void store_close(struct store *store);
DEFINE_CLEANUP(struct store, store_close)

/* Copies a database that may be in use to a new file. */
int store_back_up(const char *path, const char *destination, struct error *error);

/* Between these, calls report no failure: store_commit() does, after undoing them all. */
void store_begin(struct store *store);
int store_commit(struct store *store, struct error *error);

/* Returns how many of the batch's events were new, and gives each its id. */
size_t store_write_batch(struct store *store, struct batch *batch);

/* A NULL member stays as it is; an empty one is removed. */
struct problem_change {
	const char *fingerprint, *state, *ticket, *note;
};

void store_change_problem(struct store *store, const struct problem_change *change);

struct pruning {
	int64_t received_before, max_bytes;
	size_t dropped; /* set by the store */
};

/* One bounded step of retention. */
void store_prune(struct store *store, struct pruning *pruning);

/* What an earlier run left. Each calls `visit` once for each row. */
typedef void store_pair_visitor(const char *name, struct span value, void *userdata);
int store_read_positions(struct store *store, const char *prefix, store_pair_visitor *visit,
			 void *userdata, struct error *error);
int store_read_spool(struct store *store, store_pair_visitor *visit, void *userdata,
		     struct error *error);
int store_read_hosts(struct store *store,
		     void (*visit)(const struct host_update *host, void *userdata), void *userdata,
		     struct error *error);

struct store_filter {
	const char *host, *kind, *text, *problem; /* NULL: any */
	int64_t since;                            /* or NO_TIME */
	const char *cursor;
	int64_t limit;
};

/*
 * A list is {"items", "total", "next"}; one thing is JSON null where it does not exist. Matches
 * are as stored: they name their issue by id. A bad cursor is -EBADMSG.
 */
int store_list_problems(struct store *store, const struct store_filter *filter, json_t **ret,
			struct error *error);
int store_list_events(struct store *store, const struct store_filter *filter, json_t **ret,
		      struct error *error);
int store_list_hosts(struct store *store, const struct store_filter *filter, json_t **ret,
		     struct error *error);
int store_get_problem(struct store *store, const char *fingerprint, json_t **ret,
		      struct error *error);
int store_get_host(struct store *store, const char *name, json_t **ret, struct error *error);
int store_get_event(struct store *store, int64_t id, json_t **ret, struct error *error);
/* Up to `limit` events with ids below `before`, newest first, as an array. */
int store_get_events_before(struct store *store, int64_t before, int64_t limit, json_t **ret,
			    struct error *error);
