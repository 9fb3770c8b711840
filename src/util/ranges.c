/*
 * Places as an editor counts them. Neither tokens nor nodes keep where they end, since a compile
 * without diagnostics would pay for that. So the end is found by reading the text again, as it was
 * given: an offset here is into that, with its continued lines still in it.
 */
#include "util/source.h"

RARE_FILE

/* ---- Characters */

/* NUL past the end. */
static uint8_t
byte_at(const struct source_file *file, uint32_t at)
{
    return at < file->size ? (uint8_t)file->text[at] : 0;
}

static bool
is_one_of(uint8_t byte, const char *set)
{
    return byte && strchr(set, byte);
}

static bool
is_digit(uint8_t byte)
{
    return byte >= '0' && byte <= '9';
}

static bool
is_in_word(uint8_t byte)
{
    return is_digit(byte) || byte == '_' || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

static bool
is_space(uint8_t byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* By table 3-7 of the Unicode standard. */
uint32_t
source_character_length(const struct source_file *file, uint32_t at)
{
    uint8_t lead = byte_at(file, at);
    if (lead < 0xc2 || lead > 0xf4)
        return 1;
    uint32_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    uint8_t least = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    uint8_t most = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    for (uint32_t i = 1; i < length; i++, least = 0x80, most = 0xbf) {
        if (byte_at(file, at + i) < least || byte_at(file, at + i) > most)
            return 1;
    }
    return length;
}

static uint32_t
count_utf16_units(const struct source_file *file, uint32_t from, uint32_t to)
{
    uint32_t units = 0;
    while (from < to) {
        uint32_t length = source_character_length(file, from);
        units += length == 4 ? 2 : 1;
        from += length;
    }
    return units;
}

/* ---- Tokens, as pp/scanner.l has them */

struct reader {
    const struct source_file *file;
    uint32_t at; /* just after what was taken, so before any splice that follows */
};

static uint32_t
next_offset(const struct reader *reader)
{
    uint32_t at = reader->at;
    while (byte_at(reader->file, at) == '\\' && source_line_end_at(reader->file, at + 1))
        at += 1 + source_line_end_at(reader->file, at + 1);
    return at;
}

static uint8_t
peek(const struct reader *reader)
{
    return byte_at(reader->file, next_offset(reader));
}

static uint8_t
take(struct reader *reader)
{
    uint32_t at = next_offset(reader);
    if (at < reader->file->size)
        reader->at = at + source_character_length(reader->file, at);
    return byte_at(reader->file, at);
}

static bool
take_one_of(struct reader *reader, const char *set)
{
    return is_one_of(peek(reader), set) && take(reader);
}

static void
take_while(struct reader *reader, bool (*belongs)(uint8_t byte))
{
    while (belongs(peek(reader)))
        take(reader);
}

static bool
is_in_line(uint8_t byte)
{
    return byte && byte != '\n' && byte != '\r';
}

static bool
take_comment(struct reader *reader)
{
    struct reader ahead = *reader;
    if (take(&ahead) != '/' || !is_one_of(peek(&ahead), "/*"))
        return false;
    if (take(&ahead) == '/') {
        take_while(&ahead, is_in_line);
    } else {
        for (uint8_t byte = take(&ahead); byte && !(byte == '*' && take_one_of(&ahead, "/"));)
            byte = take(&ahead);
    }
    *reader = ahead;
    return true;
}

/* After its first digit or point. */
static void
take_number(struct reader *reader, bool has_point)
{
    take_while(reader, is_digit);
    if (!has_point && take_one_of(reader, "."))
        take_while(reader, is_digit);
    struct reader ahead = *reader;
    if (take_one_of(&ahead, "eE") && take_one_of(&ahead, "+-") && is_digit(peek(&ahead)))
        *reader = ahead;
    take_while(reader, is_in_word);
}

/* After what opens it. Takes nothing unless the line closes it. */
static bool
take_quoted(struct reader *reader, uint8_t closer, bool has_escapes)
{
    for (struct reader ahead = *reader; is_in_line(peek(&ahead));) {
        uint8_t byte = take(&ahead);
        if (byte == closer) {
            *reader = ahead;
            return true;
        }
        if (byte == '\\' && has_escapes && is_in_line(peek(&ahead)))
            take(&ahead);
    }
    return false;
}

/* After its first character. */
static void
take_sign(struct reader *reader, uint8_t first)
{
    bool is_doubled = is_one_of(first, "<>+-&|^#") && peek(reader) == first && take(reader);
    if (is_one_of(first, is_doubled ? "<>" : "<>+-&|^*/%=!"))
        take_one_of(reader, "=");
}

static bool
follows(const struct source_file *file, uint32_t at, const char *text)
{
    size_t length = strlen(text);
    return at >= length && memcmp(file->text + at - length, text, length) == 0;
}

/* Goes back over space, splices and block comments. */
static uint32_t
end_of_token_before(const struct source_file *file, uint32_t at)
{
    for (;;) {
        if (follows(file, at, "*/")) {
            for (at -= 2; at > 0 && !follows(file, at, "/*");)
                at--;
            at -= MIN(at, 2);
        } else if (at > 0 && (is_space(byte_at(file, at - 1)) || follows(file, at, "\\"))) {
            at--;
        } else {
            return at;
        }
    }
}

static bool
follows_include(const struct source_file *file, uint32_t at)
{
    at = end_of_token_before(file, at);
    return follows(file, at, "include") &&
           follows(file, end_of_token_before(file, at - (uint32_t)strlen("include")), "#");
}

/* Returns its first byte. */
static uint8_t
take_token(struct reader *reader)
{
    uint32_t start = reader->at;
    uint8_t first = take(reader);
    if (is_digit(first) || (first == '.' && is_digit(peek(reader))))
        take_number(reader, first == '.');
    else if (is_in_word(first))
        take_while(reader, is_in_word);
    else if (first == '"')
        (void)(take_quoted(reader, '"', true) || take_quoted(reader, '"', false));
    else if (first != '<' || !follows_include(reader->file, start) ||
             !take_quoted(reader, '>', false))
        take_sign(reader, first);
    return first;
}

/* Where no token starts, that is the offset itself. */
static uint32_t
end_of_token(const struct source_file *file, uint32_t offset)
{
    struct reader reader = {file, offset};
    return take_comment(&reader) || is_space(take_token(&reader)) ? offset : reader.at;
}

/* Widens the offsets until they hold both ends of each bracket, where the statement has them. */
static void
balance(const struct source_file *file, uint32_t *start, uint32_t *end)
{
    struct reader reader = {file, *start};
    uint32_t open = 0;
    while (peek(&reader) && (reader.at < *end || (open > 0 && peek(&reader) != ';'))) {
        uint8_t first = take_comment(&reader) ? ' ' : take_token(&reader);
        open += is_one_of(first, "([{");
        if (!is_one_of(first, ")]}"))
            continue;
        if (open > 0)
            open--;
        else if (follows(file, end_of_token_before(file, *start), "("))
            *start = end_of_token_before(file, *start) - 1;
    }
    if (open == 0)
        *end = MAX(*end, reader.at);
}

/* ---- Positions and ranges */

static glir_position
position_at(struct sources *sources, struct source_file *file, uint32_t offset)
{
    uint32_t line = source_line_at(sources, file, offset) - 1;
    struct source_cursor *cursor = &sources->cursor;
    if (cursor->file != file || cursor->position.line != line)
        *cursor = (struct source_cursor){file, file->line_starts.items[line], {line, 0}};
    cursor->position.column += count_utf16_units(file, cursor->offset, offset);
    cursor->position.column -= count_utf16_units(file, offset, cursor->offset);
    cursor->offset = offset;
    return cursor->position;
}

glir_position
sources_position(struct sources *sources, source_place place)
{
    struct source_file *file = sources_file_at(sources, place);
    return position_at(sources, file, source_offset_of(file, place));
}

static glir_range
range_of(struct sources *sources, source_place first, source_place last, bool is_balanced)
{
    struct source_file *file = sources_file_at(sources, first);
    bool is_in_order = first <= last && sources_file_at(sources, last) == file;
    uint32_t start = source_offset_of(file, first);
    uint32_t end = source_offset_of(file, is_in_order ? last : first);
    if (first)
        end = end_of_token(file, end);
    if (first && is_balanced && is_in_order)
        balance(file, &start, &end);
    glir_range range = {.file = file->name, .start = position_at(sources, file, start)};
    range.end = position_at(sources, file, end);
    return range;
}

glir_range
sources_range(struct sources *sources, source_place first, source_place last)
{
    return range_of(sources, first, last, false);
}

glir_range
sources_balanced_range(struct sources *sources, source_place first, source_place last)
{
    return range_of(sources, first, last, true);
}

bool
sources_spell(const struct sources *sources, source_place place, const char *name)
{
    const struct source_file *file = sources_file_at(sources, place);
    struct reader reader = {file, source_offset_of(file, place)};
    while (*name && take(&reader) == (uint8_t)*name)
        name++;
    return !*name && !is_in_word(peek(&reader));
}

uint32_t
source_start_of_name(const struct source_file *file, glir_position position)
{
    uint32_t at = 0;
    for (unsigned line = 0; line < position.line && at < file->size;) {
        uint32_t line_end = source_line_end_at(file, at);
        line += line_end != 0;
        at += MAX(line_end, 1);
    }
    for (unsigned column = 0;
         column < position.column && at < file->size && !source_line_end_at(file, at);) {
        column += count_utf16_units(file, at, at + 1);
        at += source_character_length(file, at);
    }
    while (at > 0 && is_in_word(byte_at(file, at - 1)))
        at--;
    return at;
}
