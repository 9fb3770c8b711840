/* Text that grows in an arena. */
#pragma once

#include "util/vector.h"

#include <stdarg.h>

struct text {
    struct arena *arena;
    VECTOR(char) bytes;
};

void text_append(struct text *text, const char *bytes, size_t length);
void text_add(struct text *text, const char *string);
void text_repeat(struct text *text, char byte, size_t count);
void text_format(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vformat(struct text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* The text so far, with a terminator. Valid until the text grows. */
const char *text_string(struct text *text);

const char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
