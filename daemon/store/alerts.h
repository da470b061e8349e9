/* The queue of alerts, as the writer fills it. */
#pragma once

#include "daemon/store/sql.h"

static inline bool alerts_are_wanted(const struct store *store)
{
	return store->alert_policy && store->alert_policy->receivers.count;
}

/* For every receiver. */
void alert_queue(struct store *store, const char *reason, bool is_critical,
		 const struct stored_event *event);
/* After a commit, wakes the sender if there is something for it. */
void alerts_notify(struct store *store);
