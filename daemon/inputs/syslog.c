/* Syslog over UDP, TCP and TLS. */
#include "parsers/syslog.h"

#include "daemon/inputs/datagram.h"
#include "daemon/inputs/inputs.h"
#include "daemon/inputs/stream.h"
#include "parsers/record.h"

/* The kernel's own last words rarely get out, since the network is down by then. */
static bool announces_shutdown(struct span text)
{
	return span_starts(text, "systemd-shutdown[1]:") ||
	       (span_take(&text, "systemd[1]: ") &&
		(span_starts(text, "Shutting down") ||
		 (span_starts(text, "Reached target") &&
		  (span_find(text, "Shutdown") || span_find(text, "Reboot")))));
}

/* Messages wait here while what is known of their hosts is fetched from memory. */
struct syslog_queue {
	struct input *input;
	struct resend_filter *resends; /* optional */
	struct log_line template;
	size_t count, kernel_count;
	struct syslog_message messages[MAP_PREFETCH_MAX];
	uint64_t deliveries[MAP_PREFETCH_MAX];
	struct span kernel_hosts[MAP_PREFETCH_MAX];
};

static void queue_init(struct syslog_queue *queue, struct input *input,
		       const struct log_line *template)
{
	queue->input = input;
	queue->resends = NULL;
	queue->template = *template;
	queue->count = queue->kernel_count = 0;
}

static void queue_flush(struct syslog_queue *queue)
{
	struct input *input = queue->input;
	struct log_line record = queue->template;
	parser_prefetch(input->pipeline->parser, queue->kernel_hosts, queue->kernel_count,
			record.origin);
	for (size_t i = 0; i < queue->count; i++) {
		const struct syslog_message *message = &queue->messages[i];
		if (!message->from_kernel) {
			pipeline_count(input, message->host, NULL);
			if (announces_shutdown(message->text))
				host_shuts_down(input->pipeline->daemon->hosts, message->host);
			continue;
		}
		record.host = message->host;
		record.text = message->text;
		record.time = message->time;
		record.delivery = queue->deliveries[i];
		if (queue->resends && resend_filter_is_repeat(queue->resends, &record))
			continue;
		record.time = message->time == NO_TIME ? input->pipeline->now : message->time;
		record_to_lines(&record, pipeline_feed, input);
	}
	queue->count = queue->kernel_count = 0;
}

/* `data` and `sender` must last until the queue is flushed. */
static bool queue_add(struct syslog_queue *queue, struct span sender, uint64_t delivery,
		      struct span data)
{
	struct pipeline *pipeline = queue->input->pipeline;
	struct syslog_message *message = &queue->messages[queue->count];
	if (!syslog_parse(data, pipeline->now, message)) {
		queue->input->counters->malformed++;
		return false;
	}
	/* A relayed message is its author's. A node that does not know its name yet is its address.
	 */
	if (!message->host.len || span_is(message->host, "localhost") ||
	    span_is(message->host, "localhost.localdomain"))
		message->host = sender;
	recent_names_prefetch(&pipeline->heard, message->host);
	queue->kernel_hosts[queue->kernel_count] = message->host;
	queue->kernel_count += message->from_kernel;
	queue->deliveries[queue->count] = delivery;
	if (++queue->count == MAP_PREFETCH_MAX)
		queue_flush(queue);
	return true;
}

bool syslog_feed(struct input *input, struct resend_filter *resends,
		 const struct log_line *template, struct span data)
{
	struct syslog_queue queue;
	queue_init(&queue, input, template);
	queue.resends = resends;
	bool is_syslog = queue_add(&queue, template->host, template->delivery, data);
	queue_flush(&queue);
	return is_syslog;
}

static void receive_datagrams(struct datagram_input *input, const struct log_line *template,
			      const struct datagrams *datagrams)
{
	struct syslog_queue queue;
	queue_init(&queue, &input->input, template);
	for (size_t i = 0; i < datagrams->count; i++)
		(void)queue_add(&queue, datagrams->senders[i], datagrams->deliveries[i],
				datagrams->data[i]);
	queue_flush(&queue);
}

int syslog_udp_open(struct pipeline *pipeline, const char *address, struct error *error)
{
	static const struct input_operations operations = {.drain = datagram_input_drain,
							   .destroy = datagram_input_destroy};
	struct datagram_input *input = malloc(sizeof(*input));
	if (!input)
		return error_no_memory(error);
	*input = (struct datagram_input){.input.operations = &operations,
					 .receive = receive_datagrams};
	return datagram_input_open(input, pipeline, SETTING_SYSLOG_UDP, address, error);
}

struct syslog_connection {
	struct connection connection;
	struct syslog_framer framer;
};

struct delivery {
	struct span data; /* a frame elsewhere is the framer's, and gone after the call */
	bool is_syslog;
	struct syslog_queue queue;
};

static void take_frame(struct span frame, bool cut, void *userdata)
{
	struct delivery *delivery = userdata;
	if (cut)
		delivery->queue.input->counters->cut++;
	delivery->is_syslog |= queue_add(&delivery->queue, delivery->queue.template.host,
					 delivery->queue.template.delivery, frame);
	if (!span_holds(delivery->data, frame.ptr))
		queue_flush(&delivery->queue);
}

/* No `data` is the end of the stream. */
static bool receive_stream(struct connection *connection, const struct log_line *template,
			   struct span data)
{
	struct syslog_framer *framer = &((struct syslog_connection *)connection)->framer;
	struct delivery delivery;
	delivery.data = data;
	delivery.is_syslog = false;
	queue_init(&delivery.queue, &connection->input->input, template);
	if (data.len)
		syslog_framer_feed(framer, data, take_frame, &delivery);
	else
		syslog_framer_finish(framer, take_frame, &delivery);
	queue_flush(&delivery.queue);
	if (delivery.is_syslog)
		connection_prove(connection);
	connection->held = framer->pending.capacity;
	return true;
}

static void close_stream(struct connection *connection, const struct log_line *template)
{
	if (template)
		(void)receive_stream(connection, template, (struct span){0});
	syslog_framer_deinit(&((struct syslog_connection *)connection)->framer);
}

static int open_stream(struct pipeline *pipeline, enum setting setting, const char *address,
		       struct error *error)
{
	static const struct stream_protocol protocol = {sizeof(struct syslog_connection),
							receive_stream, close_stream};
	static const struct input_operations operations = {
		.release = stream_input_release,
		.progress = stream_input_resume,
		.drain = stream_input_drain,
		.destroy = stream_input_destroy,
	};
	struct stream_input *input = malloc(sizeof(*input));
	if (!input)
		return error_no_memory(error);
	*input = (struct stream_input){.input.operations = &operations, .protocol = &protocol};
	return stream_input_open(input, pipeline, setting, address, error);
}

int syslog_tcp_open(struct pipeline *pipeline, const char *address, struct error *error)
{
	return open_stream(pipeline, SETTING_SYSLOG_TCP, address, error);
}

int syslog_tls_open(struct pipeline *pipeline, const char *address, struct error *error)
{
	return open_stream(pipeline, SETTING_SYSLOG_TLS, address, error);
}
