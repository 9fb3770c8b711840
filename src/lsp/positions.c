/* Between positions and offsets (LSP 3.17, "Text Documents"). A line ends in LF, CR LF or CR. */
#include "positions.h"

#include <limits.h>

static bool
ends_line(char byte)
{
    return byte == '\n' || byte == '\r';
}

size_t
next_line(const struct buffer *text, size_t offset)
{
    while (offset < text->size && !ends_line(text->bytes[offset]))
        offset++;
    if (offset == text->size)
        return offset;
    return offset + (text->bytes[offset] == '\r' && text->bytes[offset + 1] == '\n' ? 2 : 1);
}

/* Steps over one character, and returns its code units. A byte that starts none counts as one. */
static unsigned
pass_character(const struct buffer *text, size_t *offset)
{
    size_t size = utf8_length((const unsigned char *)text->bytes + *offset);
    *offset += size ? size : 1;
    return size == 4 ? 2 : 1;
}

size_t
offset_from(const struct buffer *text, size_t offset, glir_position from, glir_position to)
{
    for (; from.line < to.line && offset < text->size; from = (glir_position){from.line + 1, 0})
        offset = next_line(text, offset);
    while (from.column < to.column && offset < text->size && !ends_line(text->bytes[offset]))
        from.column += pass_character(text, &offset);
    return offset;
}

size_t
offset_at(const struct buffer *text, glir_position position)
{
    return offset_from(text, 0, (glir_position){0}, position);
}

void
advance_position(const struct buffer *text, size_t from, size_t to, glir_position *position)
{
    while (from < to) {
        if (ends_line(text->bytes[from])) {
            from = next_line(text, from);
            *position = (glir_position){position->line + 1, 0};
        } else {
            position->column += pass_character(text, &from);
        }
    }
}

void
replace_range(struct buffer *text, const glir_range *range, const char *bytes, size_t size)
{
    size_t start = offset_at(text, range->start),
           end = offset_from(text, start, range->start, range->end);
    buffer_reserve(text, size);
    memmove(text->bytes + start + size, text->bytes + end, text->size - end + 1);
    memcpy(text->bytes + start, bytes, size);
    text->size += size - (end - start);
}

int
compare_positions(glir_position a, glir_position b)
{
    return a.line != b.line ? (a.line > b.line) - (a.line < b.line)
                            : (a.column > b.column) - (a.column < b.column);
}

bool
range_holds(const glir_range *range, glir_position position)
{
    return compare_positions(range->start, position) <= 0 &&
           compare_positions(position, range->end) <= 0;
}

bool
read_position(json_t *json, glir_position *position)
{
    json_int_t line, column;
    if (json_unpack(json, "{sIsI}", "line", &line, "character", &column) != 0 || line < 0 ||
        column < 0)
        return false;
    *position = (glir_position){line < UINT_MAX ? (unsigned)line : UINT_MAX,
                                column < UINT_MAX ? (unsigned)column : UINT_MAX};
    return true;
}

bool
read_range(json_t *json, glir_range *range)
{
    return read_position(json_object_get(json, "start"), &range->start) &&
           read_position(json_object_get(json, "end"), &range->end) &&
           compare_positions(range->start, range->end) <= 0;
}

static json_t *
json_position(glir_position position)
{
    return json_pack("{sIsI}", "line", (json_int_t)position.line, "character",
                     (json_int_t)position.column);
}

json_t *
json_range(const glir_range *range)
{
    return json_pack("{soso}", "start", json_position(range->start), "end",
                     json_position(range->end));
}
