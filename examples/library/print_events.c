/*
 * Prints each failure in the kernel log on standard input, with its known issue.
 *
 *     cc print_events.c $(pkg-config --cflags --libs rdmalog) -o print_events
 */
#include <rdmalog/rdmalog.h>
#include <stdio.h>

static void print_event(const struct rdmalog_event *event, void *userdata)
{
	(void)userdata;
	const char *issue = rdmalog_event_get_match(event, 0, "id");
	printf("%s: ", rdmalog_event_get(event, "title"));
	if (issue)
		printf("%s (%s)\n", issue, rdmalog_event_get_match(event, 0, "confidence"));
	else
		puts("unknown");
}

int main(void)
{
	struct rdmalog *rdmalog;
	char message[256];
	if (rdmalog_create(NULL, NULL, &rdmalog, message, sizeof(message)) < 0) {
		(void)fprintf(stderr, "%s\n", message);
		return 2;
	}
	struct rdmalog_parser *parser;
	int result = rdmalog_parser_create(rdmalog, print_event, NULL, &parser);
	if (result == 0) {
		char data[4096];
		for (size_t size; (size = fread(data, 1, sizeof(data), stdin));)
			rdmalog_parser_feed(parser, data, size);
		result = rdmalog_parser_finish(parser);
		rdmalog_parser_destroy(parser);
	}
	rdmalog_destroy(rdmalog);
	return result < 0 || ferror(stdin) ? 2 : 0;
}
