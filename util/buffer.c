#include "util/buffer.h"

#include <stdarg.h>
#include <stdio.h>

#include "util/array.h"

void buffer_deinit(struct buffer *buffer)
{
	free(buffer->data);
	*buffer = (struct buffer){0};
}

bool buffer_reserve(struct buffer *buffer, size_t extra)
{
	size_t wanted = MAX(buffer->len + extra + 1, 32);
	if (buffer->data && wanted <= buffer->capacity)
		return true;
	if (!array_reserve(&buffer->data, &buffer->capacity, wanted, 1)) {
		buffer->failed = true;
		return false;
	}
	buffer->data[buffer->len] = '\0';
	return true;
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
	char *text;
	va_list arguments;
	va_start(arguments, format);
	int len = vasprintf(&text, format, arguments);
	va_end(arguments);
	if (len < 0) {
		buffer->failed = true;
		return;
	}
	buffer_append(buffer, (struct span){text, (size_t)len});
	free(text);
}

void buffer_truncate(struct buffer *buffer, size_t len)
{
	if (len >= buffer->len)
		return;
	buffer->len = len;
	buffer->data[len] = '\0';
}

void buffer_drop_front(struct buffer *buffer, size_t len)
{
	len = MIN(len, buffer->len);
	if (!len)
		return;
	memmove(buffer->data, buffer->data + len, buffer->len - len);
	buffer_truncate(buffer, buffer->len - len);
}

void buffer_assign(struct buffer *buffer, struct span text)
{
	buffer_truncate(buffer, 0);
	buffer_append(buffer, text);
}
