#pragma once

#include "arguments.h"

#include <stdint.h>

/* In the arguments' format, which is not FORMAT_BINARY. */
void format_words(const struct arguments *arguments, const uint32_t *words, size_t count,
                  struct buffer *out);
