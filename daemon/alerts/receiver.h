/* One webhook's queue, worked off in order with one request at a time. */
#pragma once

#include <curl/curl.h>

#include "daemon/alerts/alerter.h"
#include "daemon/alerts/compose.h"

struct receiver {
	const struct webhook *webhook;
	struct receiver_status status;
	CURL *transfer; /* while a request is under way */
	struct curl_slist *headers;
	json_t *taken;    /* the alerts in that request; after it, those to take off the queue */
	int64_t retry_at; /* this and the next are on the monotonic clock */
	int64_t paid_at;  /* when the whole burst will be available again */
	int failures, refusals;
};

/* Starts the next request if one is due. Returns when to call again, or INT64_MAX. */
int64_t receiver_advance(struct receiver *receiver, const struct composer *composer, CURLM *multi);
void receiver_finish(struct receiver *receiver, CURLcode result, CURLM *multi);
/* Takes what has been delivered off the queue. False while the store refuses. */
bool receiver_settle(struct receiver *receiver, struct writer *writer);
/* Gives up a request that is under way; its alerts stay queued. */
void receiver_deinit(struct receiver *receiver, CURLM *multi);
