/* What GET /api/v1/problems/{fingerprint} adds on request. `problem` is presented already. */
#pragma once

#include "daemon/api/request.h"

int find_traits(const struct request *request, const json_t *problem, json_t **ret,
		struct error *error);
int find_similar(const struct request *request, const json_t *problem, json_t **ret,
		 struct error *error);
