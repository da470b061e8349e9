/*
 * The thread that delivers the alerts which the store has queued. An alert leaves the queue only
 * after its receiver has taken it, so a crash may repeat one but loses none.
 */
#pragma once

#include "daemon/alerts/settings.h"

struct daemon;
struct alerter;

/* It sends nothing until alerter_start(). */
int alerter_create(struct daemon *daemon, struct alerter **ret, struct error *error);
/* After the writer is. */
void alerter_destroy(struct alerter *alerter);

/* Takes over `settings` and `policy`, and hands the latter to the writer. It never waits. */
void alerter_configure(struct alerter *alerter, struct alert_settings *settings,
		       struct alert_policy *policy);
/* `address` is the one that the page is served on. */
int alerter_start(struct alerter *alerter, const char *address, struct error *error);
/* Before the writer is destroyed. What is not delivered stays queued. */
void alerter_stop(struct alerter *alerter);

struct receiver_status {
	int64_t id;
	char name[WEBHOOK_NAME_SIZE];
	uint64_t sent, refused; /* alerts, since the start */
	uint64_t failed;        /* requests */
	char failure[128];      /* of the last request, or empty */
};

/* Returns the number of receivers. */
size_t alerter_status(struct alerter *alerter, struct receiver_status ret[WEBHOOKS_MAX]);
