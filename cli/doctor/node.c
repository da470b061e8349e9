#include "cli/doctor/node.h"

#include <glob.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

#include "util/array.h"
#include "util/cleanup.h"
#include "util/files.h"

enum {
	FILE_MAX_BYTES = 1024 * 1024,
	LINKS_MAX = 8
};

const char *node_format(struct node *node, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	char *text;
	int len = vasprintf(&text, format, arguments);
	va_end(arguments);
	node->arena.failed |= len < 0;
	if (len < 0)
		return "";
	const char *copy = arena_copy(&node->arena, span_of(text));
	free(text);
	return copy;
}

/* An absolute link in a copy means a file of that copy. A loop gives "", which does not exist. */
static const char *locate(struct node *node, const char *path)
{
	if (!node->root[0])
		return path;
	for (size_t len = 1, links = 0; len <= strlen(path); len++) {
		char part[PATH_MAX], target[PATH_MAX];
		if (path[len] && path[len] != '/')
			continue;
		(void)snprintf(part, sizeof(part), "%s%.*s", node->root, (int)len, path);
		ssize_t size = readlink(part, target, sizeof(target));
		if (size <= 0 || target[0] != '/')
			continue;
		if (++links > LINKS_MAX)
			return "";
		path = node_format(node, "%.*s%s", (int)size, target, path + len);
		len = 0;
	}
	return node_format(node, "%s%s", node->root, path);
}

const char *node_read(struct node *node, const char *path)
{
	CLEANUP(buffer_deinit) struct buffer content = {0};
	struct error error;
	struct stat status;
	const char *full = locate(node, path);
	if (stat(full, &status) < 0)
		return NULL;
	int r = S_ISREG(status.st_mode) ? read_whole_file(full, FILE_MAX_BYTES, &content, &error)
					: -ENOENT;
	errno = -r;
	return r < 0 ? NULL : arena_copy(&node->arena, span_trim(buffer_span(&content)));
}

int64_t node_read_number(struct node *node, const char *path)
{
	struct span text = span_of(node_read(node, path));
	return span_to_number(span_take_token(&text), -1);
}

bool node_has(struct node *node, const char *path)
{
	return access(locate(node, path), F_OK) == 0;
}

struct paths node_glob(struct node *node, const char *pattern)
{
	CLEANUP(buffer_deinit) struct buffer full = {0};
	for (const char *c = node->root; *c; c++)
		buffer_printf(&full, is_one_of(*c, "*?[\\") ? "\\%c" : "%c", *c);
	buffer_append_string(&full, pattern);
	node->arena.failed |= full.failed;
	CLEANUP(globfree) glob_t found = {0};
	struct paths paths = {0};
	if (glob(buffer_string(&full), 0, NULL, &found) != 0)
		return paths;
	paths.items = arena_alloc(&node->arena, found.gl_pathc, sizeof(*paths.items));
	for (; paths.items && paths.count < found.gl_pathc; paths.count++)
		paths.items[paths.count] =
			arena_copy(&node->arena, span_from(span_of(found.gl_pathv[paths.count]),
							   strlen(node->root)));
	return paths;
}

const char *node_boot_argument(struct node *node, const char *name)
{
	const char *value = NULL;
	for (struct span rest = span_of(node_read(node, "/proc/cmdline")); rest.len;) {
		struct span argument = span_take_token(&rest);
		if (span_is(span_take_until(&argument, '='), name))
			value = arena_copy(&node->arena, argument);
	}
	return value;
}

static void read_setting(struct node *node, const char *path, const char *key, const char **value)
{
	for (struct span rest = span_of(node_read(node, path)); rest.len;) {
		struct span line = span_take_until(&rest, '\n');
		if (span_is(span_trim(span_take_until(&line, '=')), key))
			*value = arena_copy_or_null(&node->arena, span_trim(line));
	}
}

/* By name, and of one name the one that masks the others first: /etc, /run, /usr. */
static int compare_drop_ins(const void *left, const void *right)
{
	const char *a = *(const char *const *)left, *b = *(const char *const *)right;
	int order = strcmp(path_file_name(a), path_file_name(b));
	return order ? order : strcmp(a, b);
}

const char *node_systemd_setting(struct node *node, const char *file, const char *key)
{
	static const char *const folders[] = {"/usr/lib/systemd", "/run/systemd", "/etc/systemd"};
	ARRAY(const char *) drop_ins = {0};
	const char *value = NULL;
	for (size_t i = 0; i < ARRAY_SIZE(folders); i++) {
		const char *path = node_format(node, "%s/%s", folders[i], file);
		if (node_has(node, path))
			value = NULL;
		read_setting(node, path, key, &value);
		struct paths found = node_glob(node, node_format(node, "%s.d/*.conf", path));
		for (size_t j = 0; j < found.count; j++)
			node->arena.failed |= !array_append(&drop_ins, found.items[j]);
	}
	array_sort(&drop_ins, compare_drop_ins);
	const char *previous = NULL;
	array_for_each(path, &drop_ins) {
		if (!streq(previous, path_file_name(*path)))
			read_setting(node, *path, key, &value);
		previous = path_file_name(*path);
	}
	array_deinit(&drop_ins);
	return value;
}

bool node_has_enabled(struct node *node, const char *unit)
{
	return node_glob(node, node_format(node, "/etc/systemd/system/*.wants/%s*", unit)).count;
}

enum presence node_runs(struct node *node, const char *program)
{
	/* A copy has no processes, and hidepid hides those of other users. */
	if (!node_read(node, "/proc/1/cmdline"))
		return NOT_KNOWN;
	struct paths commands = node_glob(node, "/proc/[0-9]*/cmdline");
	for (size_t i = 0; i < commands.count; i++) {
		const char *command = node_read(node, commands.items[i]);
		if (command && streq(path_file_name(command), program))
			return PRESENT;
	}
	return ABSENT;
}

bool setting_is_on(const char *value)
{
	return value && (is_one_of(value[0], "1yYtT") || strcasecmp(value, "on") == 0);
}
