/* The protocol's positions, which count lines and UTF-16 code units, in text that is UTF-8. */
#pragma once

#include "cli/common.h"

#include <glir/tools.h>
#include <jansson.h>

/* A position past the end of its line, or of the text, stands for that end. */
size_t offset_at(const struct buffer *text, glir_position position);
/* The same, from an earlier position whose offset is known. */
size_t offset_from(const struct buffer *text, size_t offset, glir_position from, glir_position to);
/* Goes on from an offset, which is at `*position`, to a later one. */
void advance_position(const struct buffer *text, size_t from, size_t to, glir_position *position);
/* Where the next line starts; the size of the text if there is none. */
size_t next_line(const struct buffer *text, size_t offset);
void replace_range(struct buffer *text, const glir_range *range, const char *bytes, size_t size);

int compare_positions(glir_position a, glir_position b);
/* Its end counts, since a cursor after a name is on that name. */
bool range_holds(const glir_range *range, glir_position position);

/* These return false if it is no such thing. */
bool read_position(json_t *json, glir_position *position);
bool read_range(json_t *json, glir_range *range);
json_t *json_range(const glir_range *range);

static inline bool
is_name_byte(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '_';
}
