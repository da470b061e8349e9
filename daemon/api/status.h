/* The daemon's own state, as openapi.yaml describes it. Each gives NULL where it cannot. */
#pragma once

#include "daemon/api/request.h"

json_t *status_of_inputs(const struct daemon *daemon);
json_t *status_of_receivers(const struct request *request);
/* A string, or JSON null. */
json_t *reload_failure(struct daemon *daemon);
