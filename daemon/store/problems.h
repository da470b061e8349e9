/* Which problem an event belongs to. */
#pragma once

#include "daemon/store/sql.h"

/* The ids of the problems that are shown as the one with the id `head`. */
#define FAMILY(head) "(SELECT id FROM problems WHERE head = " head ")"

/* Finds or creates the event's problem. */
int64_t problem_for(struct store *store, const struct stored_event *event);
/* The only problem that has this among its partial fingerprints, or 0. */
int64_t problem_fuller_than(struct store *store, const char *partial);
/* The problem that is shown for this one, or for a fingerprint or alias; or 0. */
int64_t problem_head(struct store *store, int64_t problem);
int64_t problem_head_named(struct store *store, const char *fingerprint);

/* The event has moved to `successor`, which absorbs a problem that is left empty. */
void problem_uncount(struct store *store, const struct tally *tally, int64_t successor);
/* Lets the event stand for the problem if none is better. */
void problem_offer_example(struct store *store, int64_t id, const struct stored_event *event);
/* For good, unlike an operator's merge: `from` turned out to be a part of `into`. */
void problem_absorb(struct store *store, int64_t from, int64_t into);

struct history_entry {
	const char *action, *value, *detail, *author;
	int64_t event; /* or 0 */
};

void history_add(struct store *store, int64_t problem, struct history_entry entry);
/* The head that the triage is about. Sets its outcome. */
int64_t triage_begin(struct store *store, struct triage *triage);
