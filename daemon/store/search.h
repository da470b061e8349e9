/* Searches of the stored texts, through the index that all readers share. */
#pragma once

#include "daemon/store/store.h"

struct search {
	const char *wanted;
	uint8_t *verdicts; /* see text_index.h */
	int64_t last_id;
	ARRAY(bool) marks; /* by id */
};

/*
 * Adds SQL functions that last for a transaction. mark(ID) adds to a set, which is far quicker than
 * a subquery's, and marked(ID) tests it. holds(TEXT_ID, ID) is true where the text holds the
 * search's string, or the id is marked.
 */
void search_add_functions(struct store *store);
/* Within a transaction, whose end also ends the search. `wanted` may be NULL. */
void search_begin(struct store *store, const char *wanted);
void search_end(struct store *store);

struct id_range {
	int64_t first, last;
};

/* holds() is false for the texts outside it. */
struct id_range search_range(const struct store *store);
