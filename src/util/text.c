#include "util/text.h"

#include <stdio.h>

/* Makes room for `length` more bytes and a terminator, and returns where they go. */
static char *
make_room(struct text *text, size_t length)
{
    VECTOR_RESERVE(text->arena, &text->bytes, length + 1);
    return text->bytes.items + text->bytes.count;
}

void
text_append(struct text *text, const char *bytes, size_t length)
{
    if (length == 0)
        return;
    memcpy(make_room(text, length), bytes, length);
    text->bytes.count += (uint32_t)length;
}

void
text_add(struct text *text, const char *string)
{
    text_append(text, string, strlen(string));
}

void
text_repeat(struct text *text, char byte, size_t count)
{
    memset(make_room(text, count), byte, count);
    text->bytes.count += (uint32_t)count;
}

void
text_vformat(struct text *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length <= 0)
        return;
    vsnprintf(make_room(text, (size_t)length), (size_t)length + 1, format, arguments);
    text->bytes.count += (uint32_t)length;
}

void
text_format(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

const char *
text_string(struct text *text)
{
    *make_room(text, 0) = '\0';
    return text->bytes.items;
}

const char *
arena_format(struct arena *arena, const char *format, ...)
{
    struct text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    return text_string(&text);
}
