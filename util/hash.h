/* XXH64: stable across releases and machines, so it may be stored. */
#pragma once

#include "util/span.h"

uint64_t hash_span(struct span text, uint64_t seed);
/* For what is never stored: older releases of xxHash give other values. */
uint64_t hash_quickly(struct span text, uint64_t seed);
uint64_t hash_random_seed(void);
