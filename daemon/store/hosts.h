/* Writes hosts, their boots and their profiles. */
#pragma once

#include "daemon/store/store.h"
#include "util/map.h"

/* How long after a crash its dump may still be saved. */
#define TWIN_WINDOW_USEC USEC_PER_DAY

/* Rows' ids by their text, remembered across transactions. */
struct known_ids {
	struct arena arena;
	struct map by_text;
	size_t added;
};

/* After a failed transaction, the ids may be of rows that were never written. */
void hosts_forget(struct store *store);

/* Finds or creates the event's host, and notes the equipment that the event shows. */
int64_t host_of_event(struct store *store, const struct stored_event *event);
/* Returns whether the host's events have come by another way too, and so may have twins. */
bool host_note_way(struct store *store, const struct stored_event *event);
/* For a new event. It writes once a minute at most. */
void host_note_affected(struct store *store, const struct stored_event *event);
void host_write(struct store *store, const struct host_update *host);
void boot_write(struct store *store, const struct boot_record *boot);
/* Looks for the crashes that ended those of the host's boots which ended in silence. */
void boots_explain(struct store *store, int64_t host);

int64_t profile_id(struct store *store, const char *traits);
/* Now and then, removes those that nothing refers to. */
void profiles_sweep(struct store *store);
