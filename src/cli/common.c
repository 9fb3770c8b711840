/* Ending the program, strings, and vectors and buffers that grow on the heap. */
#include "common.h"

const struct command *command;
void (*escape_from_command)(const char *fault);

PRINTF_LIKE(2, 0) static void complain(const char *word, const char *format, va_list values)
{
    fprintf(stderr, "%s: %s: ", command->name, word);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
}

_Noreturn void
end_command(int status)
{
    if (escape_from_command)
        escape_from_command(NULL);
    exit(status);
}

_Noreturn void
fail_call(const char *format, ...)
{
    enum { LONGEST_FAULT = 1024 };
    va_list values;
    va_start(values, format);
    if (escape_from_command) {
        char fault[LONGEST_FAULT];
        vsnprintf(fault, sizeof fault, format, values);
        va_end(values);
        escape_from_command(fault);
        abort();
    }
    complain(command->error_word, format, values);
    va_end(values);
    exit(command->exit_statuses[STATUS_BAD_CALL]);
}

void
warn_of_call(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    complain(command->warning_word, format, values);
    va_end(values);
}

void *
checked(void *memory)
{
    if (!memory)
        fail_call("out of memory");
    return memory;
}

char *
copy_of(const char *bytes, size_t length)
{
    return memcpy(checked(calloc(length + 1, 1)), bytes, length);
}

/* By table 3-7 of the Unicode standard. */
size_t
utf8_length(const unsigned char *at)
{
    if (*at < 0xc2 || *at > 0xf4)
        return *at < 0x80;
    size_t length = *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : 4;
    unsigned least = *at == 0xe0 ? 0xa0 : *at == 0xf0 ? 0x90 : 0x80;
    unsigned most = *at == 0xed ? 0x9f : *at == 0xf4 ? 0x8f : 0xbf;
    for (size_t i = 1; i < length; i++, least = 0x80, most = 0xbf) {
        if (at[i] < least || at[i] > most)
            return 0;
    }
    return length;
}

/* A vector is full when its count is a power of two. */
void *
with_room(void *items, size_t count, size_t item_size)
{
    return count & (count - 1) ? items
                               : checked(realloc(items, (count ? 2 * count : 1) * item_size));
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
