/* Bytes that grow on the heap. */
#include "cli.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void *
checked(void *memory)
{
    if (!memory)
        fail_call("out of memory");
    return memory;
}

void
buffer_reserve(struct buffer *buffer, size_t extra)
{
    if (buffer->size + extra < buffer->capacity)
        return;
    buffer->capacity = buffer->size * 2 + extra + 1;
    buffer->bytes = checked(realloc(buffer->bytes, buffer->capacity));
    buffer->bytes[buffer->size] = '\0';
}

void
buffer_append(struct buffer *buffer, const void *bytes, size_t size)
{
    buffer_reserve(buffer, size);
    if (size)
        memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
    buffer->bytes[buffer->size] = '\0';
}

void
buffer_add(struct buffer *buffer, const char *string)
{
    buffer_append(buffer, string, strlen(string));
}

void
buffer_vformat(struct buffer *buffer, const char *format, va_list values)
{
    va_list again;
    va_copy(again, values);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length < 0)
        return;
    buffer_reserve(buffer, (size_t)length);
    buffer->size +=
        (size_t)vsnprintf(buffer->bytes + buffer->size, (size_t)length + 1, format, values);
}

void
buffer_format(struct buffer *buffer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    buffer_vformat(buffer, format, values);
    va_end(values);
}

void
buffer_free(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}

void
buffer_add_folder_of(struct buffer *out, const char *path)
{
    const char *slash = strrchr(path, '/');
    buffer_append(out, path, slash ? (size_t)(slash + 1 - path) : 0);
}

void
buffer_list_path(struct buffer *list, const char *path)
{
    buffer_append(list, path, strlen(path) + 1);
}
