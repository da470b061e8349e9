/* The files of the node that is examined: this machine, or a copy of one below a root. */
#pragma once

#include "util/arena.h"

/* What the functions return lives in `arena`. Paths are absolute, and lack the root. */
struct node {
	const char *root; /* "" for this machine */
	struct arena arena;
};

enum presence {
	ABSENT,
	PRESENT,
	NOT_KNOWN
};

struct paths {
	const char **items;
	size_t count;
};

const char *node_format(struct node *node, const char *format, ...)
	__attribute__((format(printf, 2, 3)));

/* Without white space around it. NULL, with errno set, unless it is a readable regular file. */
const char *node_read(struct node *node, const char *path);
/* -1 unless the file begins with a number. */
int64_t node_read_number(struct node *node, const char *path);
bool node_has(struct node *node, const char *path);
struct paths node_glob(struct node *node, const char *pattern);

/* The value of the kernel's last NAME=VALUE argument, "" for a bare NAME, or else NULL. */
const char *node_boot_argument(struct node *node, const char *name);
/* The last value of `key` in systemd's `file`, such as "journald.conf", and its drop-ins. */
const char *node_systemd_setting(struct node *node, const char *file, const char *key);
bool node_has_enabled(struct node *node, const char *unit);
/* Whether a process runs `program`. */
enum presence node_runs(struct node *node, const char *program);

/* As the kernel and systemd spell a switch. */
bool setting_is_on(const char *value);
