/*
 * Completes what the store gave with today's advice and the operators' verdicts. Each ignores
 * what is not an object, and returns false when out of memory.
 */
#pragma once

#include "daemon/api/request.h"

typedef bool presenter(const struct request *request, json_t *item);
presenter present_problem, present_event, present_host, present_peers;
/* Also marks the frames. */
presenter present_event_closely;

/* The best match of an event or problem that has been presented, if it is at least likely. */
const json_t *answer_of(const json_t *item);

bool present_each(const struct request *request, presenter *present, json_t *items);

/* Whether the store gave something. If not, replies why; `missing` names it for a 404. */
bool check_found(struct request *request, int result, const json_t *value,
		 const struct error *error, const char *missing);
void reply_list(struct request *request, store_lister *list, const struct store_filter *filter,
		presenter *present);
