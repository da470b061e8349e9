#include "parsers/parser.h"

#include "parsers/assembler.h"
#include "parsers/backlog.h"
#include "parsers/prefix.h"
#include "parsers/repair.h"
#include "util/map.h"

enum {
	ORIGIN_MAX_BYTES = 255,
	KEY_MAX_BYTES = HOST_MAX_BYTES + 1 + ORIGIN_MAX_BYTES,
	CACHED_STREAMS = 200, /* so few stay in the CPU's cache */
	/* In a file of many hosts: lines of the others, after which a host's reports are complete.
	 */
	ABANDONED_AFTER_LINES = 200000,
	ABANDONED_CHECK_LINES = 50000,
};

/* One host's log from one origin. */
struct stream {
	struct assembler assembler;
	struct list by_use, by_open_report, by_change, by_unpublished;
	uint64_t last_line;
	int64_t last_received;
	bool spooled;
	size_t key_len;
	char key[]; /* the host, and a newline before any origin */
};

struct parser {
	struct event_sink sink;
	struct map streams;
	struct list by_use, by_open_report, by_change; /* least recent first */
	struct list by_unpublished;
	int64_t next_silence_check; /* by quiet_since.host */
	struct stream *last;
	uint64_t lines;

	struct parser_file file;
	struct backlog *backlog;
	struct span placed; /* text whose offset in the file is known */
	int64_t placed_offset;
};

struct parser *parser_create(const struct rules *rules, event_handler *handler, void *userdata)
{
	struct parser *parser = calloc(1, sizeof(*parser));
	if (!parser)
		return NULL;
	parser->sink =
		(struct event_sink){.rules = rules, .handler = handler, .userdata = userdata};
	list_init(&parser->by_use);
	list_init(&parser->by_open_report);
	list_init(&parser->by_change);
	list_init(&parser->by_unpublished);
	parser->next_silence_check = INT64_MIN;
	return parser;
}

void parser_watch_facts(struct parser *parser, fact_handler *handler)
{
	parser->sink.facts = handler;
}

static void stream_destroy(struct parser *parser, struct stream *stream)
{
	map_remove(&parser->streams, (struct span){stream->key, stream->key_len});
	list_remove(&stream->by_use);
	list_remove(&stream->by_open_report);
	list_remove(&stream->by_change);
	list_remove(&stream->by_unpublished);
	assembler_deinit(&stream->assembler);
	free(stream);
	parser->last = NULL;
}

void parser_destroy(struct parser *parser)
{
	if (!parser)
		return;
	list_for_each(link, &parser->by_use)
		stream_destroy(parser, list_member(link, struct stream, by_use));
	map_deinit(&parser->streams);
	backlog_destroy(parser->backlog);
	free(parser);
}

static void recall_context(struct parser *parser, struct stream *stream)
{
	int64_t offsets[CONTEXT_MAX_LINES];
	size_t most = backlog_wake(parser->backlog, stream->assembler.host, offsets), count = 0;
	struct brief_line lines[CONTEXT_MAX_LINES];
	char data[CONTEXT_KEPT_BYTES + REPAIR_FLATTENED_BYTES + 1], *end = data;
	/* Newest first, until they would push any more out. */
	for (size_t i = 0; i < most && end - data < CONTEXT_KEPT_BYTES; i++) {
		struct span text = {end,
				    parser->file.read(offsets[i], end, REPAIR_FLATTENED_BYTES + 1,
						      parser->file.userdata)};
		struct prefix prefix;
		prefix_parse(span_take_until(&text, '\n'), parser->file.now, &prefix);
		/* The file may have been rotated meanwhile. */
		if (!span_equal(prefix.line.host, stream->assembler.host))
			continue;
		text = span_trim_end(prefix.line.text);
		lines[CONTEXT_MAX_LINES - ++count] =
			(struct brief_line){.text = {memmove(end, text.ptr, text.len), text.len},
					    .time = prefix.line.time,
					    .uptime = prefix.line.uptime};
		end += text.len + 1;
	}
	assembler_pass(&stream->assembler, lines + CONTEXT_MAX_LINES - count, count);
}

static struct stream *stream_create(struct parser *parser, struct span key, size_t host_len)
{
	if (parser->streams.count >= PARSER_MAX_STREAMS) {
		struct stream *oldest = list_member(parser->by_use.next, struct stream, by_use);
		assembler_flush(&oldest->assembler, &parser->sink);
		stream_destroy(parser, oldest);
	}
	struct stream *stream = calloc(1, sizeof(*stream) + key.len);
	if (!stream)
		return NULL;
	if (key.len)
		memcpy(stream->key, key.ptr, key.len);
	stream->key_len = key.len;
	key.ptr = stream->key;
	if (!map_put(&parser->streams, key, stream)) {
		free(stream);
		return NULL;
	}
	assembler_init(&stream->assembler, span_head(key, host_len), span_from(key, host_len + 1));
	list_init(&stream->by_use);
	list_init(&stream->by_open_report);
	list_init(&stream->by_change);
	list_init(&stream->by_unpublished);
	list_move_to_end(&parser->by_use, &stream->by_use);
	if (parser->backlog && host_len == key.len)
		recall_context(parser, stream);
	return stream;
}

static struct span make_key(struct span host, struct span origin, char bytes[KEY_MAX_BYTES])
{
	if (!origin.len)
		return host;
	span_copy(bytes, KEY_MAX_BYTES, host);
	bytes[host.len] = '\n';
	memcpy(bytes + host.len + 1, origin.ptr, origin.len);
	return (struct span){bytes, host.len + 1 + origin.len};
}

void parser_prefetch(const struct parser *parser, const struct span *hosts, size_t count,
		     struct span origin)
{
	if (!count || parser->streams.count < CACHED_STREAMS)
		return;
	char bytes[MAP_PREFETCH_MAX][KEY_MAX_BYTES];
	struct span keys[MAP_PREFETCH_MAX];
	void *streams[MAP_PREFETCH_MAX];
	for (size_t i = 0; i < count; i++)
		keys[i] = make_key(span_head(hosts[i], HOST_MAX_BYTES),
				   span_head(origin, ORIGIN_MAX_BYTES), bytes[i]);
	map_prefetch(&parser->streams, keys, count, streams);
	for (size_t i = 0; i < count; i++) {
		const struct stream *stream = streams[i];
		if (!stream)
			continue;
		for (size_t at = CACHE_LINE_BYTES; at < sizeof(*stream); at += CACHE_LINE_BYTES)
			__builtin_prefetch((const char *)stream + at);
		context_prefetch(&stream->assembler.context);
	}
}

/* A fleet's names differ at their ends. */
ALWAYS_INLINE bool is_same_host(struct span a, struct span b)
{
	return a.len == b.len && (!a.len || (span_last(a) == span_last(b) && span_equal(a, b)));
}

static struct stream *find_stream(struct parser *parser, struct span host, struct span origin)
{
	host = span_head(host, HOST_MAX_BYTES);
	origin = span_head(origin, ORIGIN_MAX_BYTES);
	struct stream *stream = parser->last;
	if (stream && is_same_host(stream->assembler.host, host) &&
	    span_equal(stream->assembler.origin, origin))
		return stream;

	char bytes[KEY_MAX_BYTES];
	struct span key = make_key(host, origin, bytes);
	stream = map_get(&parser->streams, key);
	/* The order costs three cache misses a line, and matters only once the table may fill. */
	if (stream && parser->streams.count > PARSER_MAX_STREAMS / 2)
		list_move_to_end(&parser->by_use, &stream->by_use);
	return parser->last = stream ? stream : stream_create(parser, key, host.len);
}

static void complete_stream(struct parser *parser, struct stream *stream)
{
	assembler_flush(&stream->assembler, &parser->sink);
	list_remove(&stream->by_open_report);
	list_move_to_end(&parser->by_change, &stream->by_change);
}

static void follow_reports(struct parser *parser, struct stream *stream)
{
	if (list_is_empty(&stream->assembler.reports)) {
		if (!list_is_empty(&stream->by_open_report))
			complete_stream(parser, stream);
		return;
	}
	if (list_is_empty(&stream->by_open_report))
		list_move_to_end(&parser->by_open_report, &stream->by_open_report);
	if (!assembler_was_changed(&stream->assembler))
		return;
	if (list_is_empty(&stream->by_change))
		list_move_to_end(&parser->by_change, &stream->by_change);
	if (list_is_empty(&stream->by_unpublished))
		list_move_to_end(&parser->by_unpublished, &stream->by_unpublished);
}

static void complete_abandoned(struct parser *parser)
{
	list_for_each(link, &parser->by_open_report) {
		struct stream *open = list_member(link, struct stream, by_open_report);
		if (parser->lines - open->last_line > ABANDONED_AFTER_LINES)
			complete_stream(parser, open);
	}
}

ALWAYS_INLINE void count_line(struct parser *parser, bool is_live)
{
	/* A live input has a clock for this. */
	if (++parser->lines % ABANDONED_CHECK_LINES == 0 && !is_live)
		complete_abandoned(parser);
}

void parser_feed(struct parser *parser, const struct log_line *line)
{
	struct stream *stream = find_stream(parser, line->host, line->origin);
	if (!stream) {
		parser->sink.lost++;
		return;
	}
	struct log_line trimmed;
	if (is_space(span_last(line->text))) {
		trimmed = *line;
		trimmed.text = span_trim_end(line->text);
		line = &trimmed;
	}
	struct trigger trigger;
	bool triggers = rules_find_trigger(parser->sink.rules,
					   span_head(line->text, LINE_MAX_BYTES), &trigger);
	stream->last_line = parser->lines + 1;
	stream->last_received = line->received;
	assembler_feed(&stream->assembler, line, triggers ? &trigger : NULL, &parser->sink);
	follow_reports(parser, stream);
	count_line(parser, line->received);
}

static __attribute__((noinline)) bool is_more_than_context(const struct rules *rules,
							   const struct brief_line *line)
{
	struct trigger trigger;
	struct frame_text frame;
	return (line->may_trigger && rules_find_trigger(rules, line->text, &trigger)) ||
	       (!line->is_no_frame && frame_parse(line->text, &frame));
}

ALWAYS_INLINE bool is_only_context(const struct parser *parser, const struct brief_line *line)
{
	return (line->is_no_frame && !line->may_trigger) ||
	       !is_more_than_context(parser->sink.rules, line);
}

/* Takes the first line, which is only context, and those like it that follow from its host. Returns
 * their number, which is 0 where the host has a report open. */
static size_t pass(struct parser *parser, const struct brief_line *lines, size_t most)
{
	struct stream *stream = find_stream(parser, lines->host, (struct span){0});
	if (!stream || !list_is_empty(&stream->assembler.reports))
		return 0;
	size_t count = 1;
	while (count < most && is_same_host(lines[count].host, lines->host) &&
	       is_only_context(parser, &lines[count]))
		count++;
	assembler_pass(&stream->assembler, lines, count);
	return count;
}

/* Returns how many it has taken, which is at least one. */
static __attribute__((noinline)) size_t
feed_some(struct parser *parser, const struct brief_line *lines, size_t most, bool is_context)
{
	size_t until_check = ABANDONED_CHECK_LINES - parser->lines % ABANDONED_CHECK_LINES;
	size_t passed = is_context ? pass(parser, lines, MIN(most, until_check)) : 0;
	if (!passed) {
		struct log_line line = brief_line_expand(lines);
		parser_feed(parser, &line);
		return 1;
	}
	parser->lines += passed - 1;
	count_line(parser, false);
	return passed;
}

static void feed_with_backlog(struct parser *parser, const struct brief_line *lines, size_t count)
{
	uint64_t hashes[BRIEF_LINES_MAX];
	backlog_prepare(parser->backlog, lines, count, hashes);
	for (size_t i = 0; i < count;) {
		bool is_context = is_only_context(parser, &lines[i]);
		if (is_context && lines[i].host.len &&
		    backlog_add(parser->backlog, &hashes[i],
				parser->placed_offset + (lines[i].start - parser->placed.ptr))) {
			count_line(parser, false);
			i++;
		} else {
			i += feed_some(parser, &lines[i], count - i, is_context);
		}
	}
}

static void prefetch_hosts(const struct parser *parser, const struct brief_line *lines,
			   size_t count)
{
	struct span hosts[MAP_PREFETCH_MAX];
	for (size_t i = 0; i < count; i++)
		hosts[i] = lines[i].host;
	parser_prefetch(parser, hosts, count, (struct span){0});
}

void parser_feed_brief(struct parser *parser, const struct brief_line *lines, size_t count)
{
	if (parser->backlog && count && lines->host.len &&
	    span_holds(parser->placed, lines->start)) {
		feed_with_backlog(parser, lines, count);
		return;
	}
	size_t prefetched = parser->streams.count < CACHED_STREAMS ? count : 0;
	for (size_t i = 0; i < count;) {
		if (i >= prefetched) {
			prefetched = MIN(i + MAP_PREFETCH_MAX, count);
			prefetch_hosts(parser, &lines[i], prefetched - i);
		}
		i += feed_some(parser, &lines[i], count - i, is_only_context(parser, &lines[i]));
	}
}

void parser_set_file(struct parser *parser, const struct parser_file *file)
{
	parser->file = *file;
	parser->backlog = backlog_create();
}

void parser_set_place(struct parser *parser, struct span text, int64_t offset)
{
	parser->placed = text;
	parser->placed_offset = offset;
}

void parser_line_handler(const struct log_line *line, void *parser)
{
	parser_feed(parser, line);
}

void parser_flush(struct parser *parser)
{
	list_for_each(link, &parser->by_open_report)
		complete_stream(parser, list_member(link, struct stream, by_open_report));
}

void parser_publish(struct parser *parser, const struct quiet_since *since)
{
	list_for_each(link, &parser->by_unpublished) {
		struct assembler *assembler =
			&list_member(link, struct stream, by_unpublished)->assembler;
		assembler_publish(assembler, since, &parser->sink);
		if (assembler_is_published(assembler))
			list_remove(link);
	}
	/* After a storm, these are all the hosts. */
	if (since->host < parser->next_silence_check)
		return;
	parser->next_silence_check = since->host + USEC_PER_SEC;
	list_for_each(link, &parser->by_open_report) {
		struct stream *stream = list_member(link, struct stream, by_open_report);
		if (stream->last_received <= since->host)
			complete_stream(parser, stream);
	}
}

void parser_complete_quiet(struct parser *parser, int64_t quiet_since)
{
	list_for_each(link, &parser->by_open_report)
		assembler_complete_quiet(
			&list_member(link, struct stream, by_open_report)->assembler, quiet_since,
			&parser->sink);
}

bool parser_has_open_reports(const struct parser *parser)
{
	return !list_is_empty(&parser->by_open_report);
}

void parser_spool(struct parser *parser, const struct spool_visitor *visitor)
{
	list_for_each(link, &parser->by_change) {
		struct stream *stream = list_member(link, struct stream, by_change);
		bool open = !list_is_empty(&stream->assembler.reports);
		if (open && !visitor->wants(stream->assembler.origin, visitor->userdata)) {
			if (!list_is_empty(&stream->by_unpublished))
				continue;
			open = false;
		}
		if (open || stream->spooled)
			visitor->begin(stream->assembler.host, stream->assembler.origin,
				       visitor->userdata);
		if (open)
			assembler_replay(&stream->assembler, visitor->line, visitor->userdata);
		stream->spooled = open;
		list_remove(link);
	}
}

void parser_mark_all_changed(struct parser *parser)
{
	list_for_each(link, &parser->by_open_report)
		list_move_to_end(&parser->by_change,
				 &list_member(link, struct stream, by_open_report)->by_change);
}

uint64_t parser_lost(const struct parser *parser)
{
	return parser->sink.lost;
}
