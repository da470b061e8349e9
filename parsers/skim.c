#include "parsers/skim.h"

#include <endian.h>

#include "parsers/markup.h"
#include "parsers/prefix.h"
#include "parsers/reflow.h"
#include "parsers/syslog.h"
#include "util/search_path.h"

enum {
	PREFETCHED_BYTES = 2048, /* the CPU does not look ahead past a page's end */
	DATE_MAX_BYTES = 48,
	/* So much text follows a line's start that no step below checks its bounds. */
	MARGIN_BYTES = REPAIR_FLATTENED_BYTES + BYTE_SET_FAR + 16,
};

/* The kernel's lines among some regular ones. */
struct run {
	struct brief_line lines[BRIEF_LINES_MAX];
	size_t count;
	const char *end;
	uint64_t number; /* of the last line */
};

static bool stops_program_line(char c)
{
	return c == '\n' || c == '\r' || c == '\0' || markup_may_begin_with(c);
}

/* Another line may have been joined to it: "[ 12.345678]" or "kernel:". */
static bool stops_kernel_line(char c)
{
	return stops_program_line(c) || c < ' ' || c == '[' || c == 'k';
}

static bool ends_name(char c)
{
	return !is_word(c) && c != '.' && c != '-';
}

ALWAYS_INLINE uint64_t eight_bytes(const char *text)
{
	uint64_t bytes;
	memcpy(&bytes, text, sizeof(bytes));
	return le64toh(bytes);
}

ALWAYS_INLINE size_t hash_tag(const char *tag)
{
	uint32_t bytes;
	memcpy(&bytes, tag, sizeof(bytes));
	return bytes * 0x9e3779b1U >> (32 - SKIM_TAG_BITS);
}

/* Whether "[PID]: " starts at `open`. A pid has up to seven digits. */
ALWAYS_INLINE bool is_pid(const char *open)
{
	uint64_t digits = eight_bytes(open + 1) ^ 0x3030303030303030;
	uint64_t others = ((digits + 0x7676767676767676) | digits) & 0x8080808080808080;
	size_t len = (size_t)__builtin_ctzll(others | UINT64_C(1) << 63) / 8;
	return (*open == '[') & (len != 0) &
	       ((eight_bytes(open + 1 + len) & 0xffffff) == (']' | ':' << 8 | ' ' << 16));
}

/* Whether the line that begins at `start` is regular although it has this byte. */
static __attribute__((noinline)) bool is_harmless(const char *start, const char *stop)
{
	struct span line = {start, MARGIN_BYTES}, rest = span_between(stop, span_end(line));
	if (*stop == '[')
		return !prefix_may_be_stamp(rest);
	return (uint8_t)*stop >= ' ' && !markup_may_begin_at(line, (size_t)(stop - start));
}

/* Returns the line's end, or NULL where it is not regular. */
ALWAYS_INLINE const char *find_end(byte_finder *find, const struct byte_set *stops,
				   const char *start, const char *from)
{
	for (;;) {
		const char *stop = find(stops, from, BYTE_SET_FAR);
		if (stop - start > REPAIR_FLATTENED_BYTES)
			return NULL;
		if (__builtin_expect(*stop == '\n', 1) || memcmp(stop, "\r\n", 2) == 0)
			return stop;
		if (stops->has[(uint8_t)*stop] &&
		    (*stop == 'k' ? eight_bytes(stop) << 8 == eight_bytes("kernel:") << 8
				  : !is_harmless(start, stop)))
			return NULL;
		from = stop + 1;
	}
}

/* Sets the line's time and stamp. Returns what follows the date and one space, or NULL. */
static __attribute__((noinline)) const char *read_date(struct skimmer *skimmer, const char *start,
						       struct brief_line *line)
{
	struct span rest = {start, DATE_MAX_BYTES};
	bool has_year;
	if (timestamp_take_iso(&rest, &line->time)) {
		line->year_inferred = false;
		return span_take(&rest, " ") ? rest.ptr : NULL;
	}
	if (!timestamp_take_traditional(&rest, skimmer->repair->now, &line->time, &has_year) ||
	    !span_take(&rest, " ") || rest.ptr != start + SKIM_DATE_BYTES || start[4] < ' ')
		return NULL;
	memcpy(skimmer->date, start, SKIM_DATE_BYTES);
	skimmer->date_time = line->time;
	line->year_inferred = true;
	return rest.ptr;
}

/* "[ 1449.138422] ", as printk writes it. */
ALWAYS_INLINE bool take_uptime(const char **text, int64_t *ret)
{
	const char *first = *text + 1, *at;
	int64_t seconds = 0;
	while (*first == ' ' && first < *text + 12)
		first++;
	for (at = first; is_digit(*at) && at < first + 10; at++)
		seconds = seconds * 10 + (*at - '0');
	/* Two zeros in front make the six digits eight, which are added up in pairs. */
	uint64_t digits = eight_bytes(at + 1) << 16 ^ 0x3030303030300000;
	if (at == first || *at != '.' ||
	    ((digits + 0x7676767676767676) | digits) & 0x8080808080808080 ||
	    memcmp(at + 7, "] ", 2) != 0)
		return false;
	digits = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ff;
	digits = (digits * 100 + (digits >> 16)) & 0x0000ffff0000ffff;
	*ret = seconds * USEC_PER_SEC + (int64_t)((digits * 10000 + (digits >> 32)) & 0xffffffff);
	*text = at + 9;
	return true;
}

/* Reads the message that starts at `text`. Returns the line's end, or NULL. */
ALWAYS_INLINE const char *read_kernel_text(byte_finder *find, const struct skimmer *skimmer,
					   const char *text, struct brief_line *line)
{
	line->uptime = NO_TIME;
	if (*text == '[' && !take_uptime(&text, &line->uptime))
		return NULL;
	/* Most begin with a driver's name. */
	const char *name_end = find(&skimmer->name_ends, text, BYTE_SET_NEAR);
	bool has_pid = is_pid(name_end), has_colon = memcmp(name_end, ": ", 2) == 0;
	line->is_no_frame =
		is_letter(*text) && !skimmer->odd_tags[hash_tag(text)] && (has_pid || has_colon);
	const char *end = find_end(find, &skimmer->kernel_stops, line->start,
				   line->is_no_frame ? name_end + 1 : text);
	if (!end || end - text >= REFLOW_LONG_LINE)
		return NULL;
	line->text = span_trim_end(span_between(text, end));
	return line->is_no_frame || !prefix_may_follow(line->text) ? end : NULL;
}

/* A name of up to twice BYTE_SET_NEAR. */
ALWAYS_INLINE const char *find_name_end(byte_finder *find, const struct skimmer *skimmer,
					const char *name)
{
	const char *end = find(&skimmer->name_ends, name, BYTE_SET_NEAR);
	return end < name + BYTE_SET_NEAR ? end : find(&skimmer->name_ends, end, BYTE_SET_NEAR);
}

/* Adds a line that starts with a date or an uptime to the run. Returns its end, or NULL. */
ALWAYS_INLINE const char *read_line(byte_finder *find, struct skimmer *skimmer, const char *start,
				    struct brief_line *line, bool *of_kernel)
{
	const char *host = start + SKIM_DATE_BYTES;
	bool same_date = memcmp(start, skimmer->date, SKIM_DATE_BYTES) == 0;
	if (!same_date && *start == '[') {
		host = start;
		line->time = NO_TIME;
		line->year_inferred = false;
	} else if (!same_date && !(host = read_date(skimmer, start, line))) {
		return NULL;
	}

	const char *text = host, *host_end = host;
	if (*host != '[') {
		host_end = find_name_end(find, skimmer, host);
		const char *tag = host_end + 1;
		if (!is_lower(*host) || *host_end != ' ')
			return NULL;
		if (eight_bytes(tag) != eight_bytes("kernel: ")) {
			const char *tag_end = find(&skimmer->name_ends, tag, BYTE_SET_NEAR);
			if (tag_end == tag || skimmer->odd_tags[hash_tag(tag)])
				return NULL;
			if (is_pid(tag_end))
				return find_end(find, &skimmer->program_stops, start, host);
			/* Without a pid, it takes a log that tags the kernel's lines too. */
			return skimmer->repair->has_kernel_tags && is_lower(*tag) &&
					       !is_digit(*start) && memcmp(tag_end, ": ", 2) == 0
				       ? find_end(find, &skimmer->kernel_stops, start, tag_end)
				       : NULL;
		}
		text = tag + strlen("kernel: ");
	}
	if (same_date) {
		line->time = skimmer->date_time;
		line->year_inferred = true;
	}
	line->start = start;
	line->host = span_between(host, host_end);
	*of_kernel = true;
	return read_kernel_text(find, skimmer, text, line);
}

/* Extends the run up to `limit`. False where it meets an irregular line. */
ALWAYS_INLINE bool find_run(byte_finder *find, struct skimmer *skimmer, const char *limit,
			    struct run *run)
{
	const char *start = run->end;
	struct brief_line *line = run->lines;
	uint64_t number = run->number;
	while (start < limit && line < run->lines + BRIEF_LINES_MAX) {
		bool of_kernel = false;
		const char *ahead = start + MIN(PREFETCHED_BYTES, limit - start);
		__builtin_prefetch(ahead);
		__builtin_prefetch(ahead + 64);
		const char *end = read_line(find, skimmer, start, line, &of_kernel);
		if (!end)
			break;
		number++;
		if (of_kernel)
			line++->number = number;
		start = end + 1 + (*end == '\r');
	}
	run->end = start;
	run->count = (size_t)(line - run->lines);
	run->number = number;
	return run->count == BRIEF_LINES_MAX;
}

#ifdef __x86_64__
WITH_AVX2 __attribute__((flatten)) static bool
find_run_with_avx2(struct skimmer *skimmer, const char *limit, struct run *run)
{
	return find_run(byte_set_find_with_avx2, skimmer, limit, run);
}
#endif

static bool find_run_somehow(struct skimmer *skimmer, const char *limit, struct run *run)
{
#ifdef __x86_64__
	if (search_path == SEARCH_VECTOR)
		return find_run_with_avx2(skimmer, limit, run);
#endif
	return find_run(byte_set_find_portably, skimmer, limit, run);
}

static bool is_stamped(struct skimmer *skimmer, const char *start)
{
	struct brief_line line;
	return *start == '[' ? take_uptime(&start, &line.uptime)
			     : read_date(skimmer, start, &line) != NULL;
}

static void hand_on(const struct skimmer *skimmer, const struct run *run)
{
	struct repair *repair = skimmer->repair;
	repair_flush(repair);
	for (size_t i = 0; i < run->count && !repair->has_kernel_tags; i++)
		repair->has_kernel_tags = run->lines[i].host.len;
	repair->after_program = !run->count || run->lines[run->count - 1].number != run->number;
	repair->after_kmsg = false;
	if (skimmer->handler)
		skimmer->handler(run->lines, run->count, repair->userdata);
	for (size_t i = 0; i < run->count && !skimmer->handler; i++) {
		struct log_line line = brief_line_expand(&run->lines[i]);
		repair->handler(&line, repair->userdata);
	}
}

void skimmer_init(struct skimmer *skimmer, struct repair *repair)
{
	*skimmer = (struct skimmer){
		.repair = repair,
	};
	/* The last date must always be one. */
	(void)read_date(skimmer, (char[DATE_MAX_BYTES]){"Jan  1 00:00:00 "},
			&(struct brief_line){0});
	byte_set_init(&skimmer->program_stops, stops_program_line);
	byte_set_init(&skimmer->kernel_stops, stops_kernel_line);
	byte_set_init(&skimmer->name_ends, ends_name);
	skimmer->odd_tags[hash_tag("kernel")] = skimmer->odd_tags[hash_tag("vmunix")] = true;
	for (const char *const *relay = syslog_console_relays; *relay; relay++)
		skimmer->odd_tags[hash_tag(*relay)] = true;
}

void skim(struct skimmer *skimmer, struct span *text, uint64_t *number)
{
	const struct repair *repair = skimmer->repair;
	/* A passage that waits may teach a label, which would apply to these lines. */
	if (repair->section.len || repair->label_count || repair->passage_lines > 1)
		return;
	for (bool goes_on = true; goes_on && text->len > MARGIN_BYTES;) {
		struct run run;
		run.end = text->ptr;
		run.number = *number;
		goes_on = find_run_somehow(skimmer, span_end(*text) - MARGIN_BYTES, &run);
		/* The next line may be the rest of the last. */
		if (run.count && run.lines[run.count - 1].number == run.number &&
		    !is_stamped(skimmer, run.end)) {
			run.end = run.lines[--run.count].start;
			run.number--;
		}
		if (run.number == *number)
			return;
		hand_on(skimmer, &run);
		*text = span_between(run.end, span_end(*text));
		*number = run.number;
	}
}
