#include "parsers/skim/wire.h"

#include "parsers/skim/names.h"
#include "util/search_path.h"

enum {
	PRIORITY_MAX_BYTES = 5,
	DATED_BYTES = 19,           /* the shortest priority and date */
	LINE_MARGIN = WINDOW_BYTES, /* is read from any place before it */
	FIRST_OTHER_PRIORITY = 8,   /* those below are the kernel's facility */
};

static _Thread_local struct {
	struct date_form date;
	int64_t from, until; /* for such a `now` its year holds */
} last;

static __attribute__((noinline)) bool learn_date(const char *stamp, int64_t now)
{
	skim_tables_fill();
	struct date_form date;
	if (!date_form_learn(&date, stamp, now) ||
	    (date.style != DATE_OF_SYSLOG && date.style != DATE_ISO))
		return false;
	last.date = date;
	last.from = now - now % USEC_PER_MINUTE;
	last.until = last.from + USEC_PER_MINUTE;
	return true;
}

/* Returns what follows "<30>", or NULL. No branch asks how many digits it has. */
ALWAYS_INLINE const char *read_priority(const char *text, uint64_t *ret)
{
	uint64_t digits = eight_bytes(text + 1) ^ 0x3030303030303030;
	size_t len = first_mark(mark_non_digits(digits)) / 8;
	if (*text != '<' || len - 1 > 2 || text[len + 1] != '>')
		return NULL;
	digits <<= 8 * (3 - len);
	*ret = (digits & 0xff) * 100 + (digits >> 8 & 0xff) * 10 + (digits >> 16 & 0xff);
	return *ret <= SYSLOG_PRIORITY_MAX ? text + len + 2 : NULL;
}

ALWAYS_INLINE bool follow_date(bool avx2, const char *stamp, int64_t now)
{
	return (now >= last.from && now < last.until && date_form_fits(avx2, &last.date, stamp)) ||
	       learn_date(stamp, now);
}

/* `rest` starts with the date. It reads FOUND_BYTES + 9 bytes after that. */
ALWAYS_INLINE bool read_header(bool avx2, const struct date_form *date, struct span rest,
			       uint64_t priority, struct syslog_message *ret)
{
	const char *host = rest.ptr + date->len;
	const char *tag = byte_set_find(avx2, &skim_tables.name_ends, host) + 1;
	uint64_t of_kernel = opaque(eight_bytes(tag) == eight_bytes("kernel: "));
	uint64_t may_be_kernel = is_odd_tag(tag) | (priority < FIRST_OTHER_PRIORITY);
	if (!is_word(*host) || tag[-1] != ' ' || opaque(may_be_kernel & ~of_kernel))
		return false;
	*ret = (struct syslog_message){
		.host = span_between(host, tag - 1),
		.text = span_between(tag + strlen("kernel: ") * of_kernel, span_end(rest)),
		.time = date_form_read(date, rest.ptr),
		.from_kernel = of_kernel,
	};
	return true;
}

ALWAYS_INLINE bool read_message(bool avx2, struct span data, int64_t now,
				struct syslog_message *ret)
{
	uint64_t priority;
	const char *stamp = read_priority(data.ptr, &priority);
	return stamp && follow_date(avx2, stamp, now) &&
	       span_end(data) - stamp > (ssize_t)last.date.len + FOUND_BYTES + 8 &&
	       read_header(avx2, &last.date, span_between(stamp, span_end(data)), priority, ret);
}

WITH_AVX2 static bool read_message_with_avx2(struct span data, int64_t now,
					     struct syslog_message *ret)
{
	return read_message(true, data, now, ret);
}

bool skim_syslog_message(struct span data, int64_t now, struct syslog_message *ret)
{
	if (data.len <= PRIORITY_MAX_BYTES + FOUND_BYTES || now < 0)
		return false;
	return search_path == SEARCH_VECTOR
		       ? read_message_with_avx2(data, now, ret)
		       : search_path == SEARCH_PORTABLE && read_message(false, data, now, ret);
}

/* Looks into the windows that start before `limit`. */
ALWAYS_INLINE const char *find_newline(bool avx2, const char *from, const char *limit)
{
	for (; from < limit; from += WINDOW_BYTES) {
		size_t at = marks_first(avx2, mark_window(avx2, NULL, "\n", from));
		if (__builtin_expect(at < WINDOW_BYTES, 1))
			return from + at;
	}
	return NULL;
}

ALWAYS_INLINE size_t read_lines(bool avx2, struct span *data, struct syslog_message *messages,
				size_t most)
{
	const struct date_form date = last.date;
	const char *start = data->ptr, *end,
		   *limit = start + MIN(data->len, SYSLOG_MAX_BYTES) - LINE_MARGIN;
	struct syslog_message *message = messages;
	for (; message < messages + most && start < limit; message++, start = end + 1) {
		uint64_t priority;
		const char *stamp = read_priority(start, &priority);
		if (!stamp || !date_form_fits(avx2, &date, stamp) ||
		    !(end = find_newline(avx2, start + DATED_BYTES, limit)) ||
		    (uint8_t)end[-1] < ' ' ||
		    !read_header(avx2, &date, span_between(stamp, end), priority, message))
			break;
	}
	*data = span_between(start, span_end(*data));
	return (size_t)(message - messages);
}

WITH_AVX2 static size_t read_lines_with_avx2(struct span *data, struct syslog_message *messages,
					     size_t most)
{
	return read_lines(true, data, messages, most);
}

size_t skim_syslog_lines(struct span *data, int64_t now, struct syslog_message *messages,
			 size_t most)
{
	uint64_t priority;
	const char *stamp;
	if (data->len <= LINE_MARGIN || now < 0 || search_path == SEARCH_PLAIN ||
	    !(stamp = read_priority(data->ptr, &priority)) || !follow_date(false, stamp, now))
		return 0;
	return search_path == SEARCH_VECTOR ? read_lines_with_avx2(data, messages, most)
					    : read_lines(false, data, messages, most);
}
