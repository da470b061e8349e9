#include "parsers/record.h"

#include "parsers/prefix.h"

struct destination {
	line_handler *handler;
	void *userdata;
	int64_t uptime; /* a record's later lines may lack their own */
	uint32_t caller;
};

static void strip_stamp(const struct log_line *given, void *userdata)
{
	struct destination *destination = userdata;
	struct log_line line = *given;
	prefix_take_printk(&line);
	if (line.uptime == NO_TIME) {
		line.uptime = destination->uptime;
		line.caller = line.caller ? line.caller : destination->caller;
	}
	destination->uptime = line.uptime;
	destination->caller = line.caller;
	destination->handler(&line, destination->userdata);
}

void record_to_lines(const struct log_line *record, line_handler *handler, void *userdata)
{
	struct destination destination = {handler, userdata, NO_TIME, 0};
	char first = span_at(record->text, 0);
	/* Most have one line and no stamp. Copying them twice would take as long as searching them.
	 */
	if (is_letter(first) && !span_find_char(record->text, '\n') &&
	    !span_find_char(record->text, '#'))
		handler(record, userdata);
	else
		log_line_split(record, strip_stamp, &destination);
}
