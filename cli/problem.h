/* Events with one fingerprint, folded into one entry for a person to read. */
#pragma once

#include "cli/options.h"
#include "util/map.h"

/* An event, once the parser has let go of it. */
struct sighting {
	json_t *answer;
	struct buffer line; /* in its place, where it is only printed */
	uint64_t identity;
	int64_t time;
	bool may_be_part;
	size_t partial_count;
	char partials[PARTIAL_FINGERPRINTS_MAX][FINGERPRINT_SIZE];
};

struct sighting *sighting_create(const struct options *options, const struct event *event,
				 const char *file, bool as_line);
void sighting_destroy(struct sighting *sighting);
DEFINE_CLEANUP(struct sighting, sighting_destroy)
/* Two copies of one occurrence: `kept` ends up with the longer text, and with a time if either has
 * one. */
void sighting_keep_fuller(struct sighting *kept, struct sighting *other);

enum {
	MOMENT_SIZE = 64
};

struct moment {
	int64_t time;
	char text[MOMENT_SIZE]; /* "" where the log tells no time */
};

struct problem {
	char fingerprint[FINGERPRINT_SIZE];
	json_t *example;          /* the event with the best answer */
	json_t *hosts, *subjects; /* objects of counts */
	uint64_t count, skipped;
	struct moment first, last;
	size_t partial_count;
	char partials[PARTIAL_FINGERPRINTS_MAX][FINGERPRINT_SIZE];
	bool stands_alone;      /* one of its events lacks nothing */
	struct problem *fuller; /* one that this may be a part of */
	size_t fuller_count;
};

struct problem *problem_create(const char *fingerprint);
void problem_destroy(struct problem *problem);
DEFINE_CLEANUP(struct problem, problem_destroy)

/* These return false when out of memory. */
bool problem_add(struct problem *problem, const struct sighting *sighting);
/* Moves the other's counts into `problem`. */
bool problem_absorb(struct problem *problem, struct problem *other);

bool problem_is_symptom(const struct problem *problem);
bool problem_is_known(const struct problem *problem);
void problem_print(const struct problem *problem);
