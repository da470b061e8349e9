/* Searches of the stored texts, through the index that all readers share. */
#pragma once

#include "daemon/store/store.h"

struct search {
	const char *wanted;
	uint8_t *verdicts; /* see text_index.h */
	int64_t last_id;
};

/* Adds the SQL function holds(TEXT_ID), which answers for the store's current search. */
void search_add_function(struct store *store);
/* Within a transaction, whose end also ends the search. `wanted` may be NULL. */
void search_begin(struct store *store, const char *wanted);
void search_end(struct store *store);
bool search_holds(struct store *store, int64_t text);
