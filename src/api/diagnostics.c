/*
 * The diagnostics of a result. The sources are gone once a compile returns, so all that a caller
 * may ask of a place is worked out here, and copied into the result.
 */
#include "api/context.h"

#include <stdio.h>
#include <talloc.h>

RARE_FILE

/* Generated shaders have lines of megabytes. */
enum { EXCERPT_BEFORE = 100, EXCERPT_AFTER = 100 };

struct passages {
    glir_passage *items;
    size_t count;
};

struct glir_diagnostic {
    glir_severity severity;
    enum diagnostic_code code;
    const char *text, *file, *excerpt;
    unsigned line, column;
    size_t caret;
    glir_range range;
    struct passages fixes, origins;
};

static const char *
keep_string(struct compilation *compilation, const char *string)
{
    return result_keep(compilation, string, strlen(string));
}

static glir_range
keep_range(struct compilation *compilation, glir_range range)
{
    range.file = keep_string(compilation, range.file);
    return range;
}

static void
add_passage(struct compilation *compilation, struct passages *passages, glir_range range,
            const char *text)
{
    size_t count = passages->count++;
    /* The array is full whenever its count is a power of two. */
    if ((count & (count - 1)) == 0) {
        glir_passage *items = result_checked(
            compilation, talloc_array(compilation->result, glir_passage, MAX(2 * count, 1)));
        if (count)
            memcpy(items, passages->items, count * sizeof *items);
        talloc_free(passages->items);
        passages->items = items;
    }
    passages->items[count] =
        (glir_passage){keep_range(compilation, range), keep_string(compilation, text)};
}

static void
publish_origins(struct compilation *compilation, const struct diagnostic *from, glir_diagnostic *to)
{
    struct sources *sources = &compilation->sources;
    const glir_symbol *macro =
        compilation->tables ? index_macro_at(compilation->tables, from->place) : NULL;
    if (macro && macro->range.file)
        add_passage(
            compilation, &to->origins, macro->range,
            arena_format(sources->arena, "in the expansion of '%s', defined here", macro->name));
    for (source_place place = from->place; (place = sources_file_at(sources, place)->included_at);)
        add_passage(compilation, &to->origins, sources_range(sources, place, place),
                    "included from here");
}

/* That of the first line, or else LF. */
static const char *
line_end_of(const struct source_file *file)
{
    uint32_t at = 0;
    while (at < file->size && !source_line_end_at(file, at))
        at++;
    return source_line_end_at(file, at) == 2           ? "\r\n"
           : at < file->size && file->text[at] == '\r' ? "\r"
                                                       : "\n";
}

/* Moves the empty range to where the fix's line goes, and returns that with its line ends. */
static const char *
place_line(struct compilation *compilation, const struct fix *fix, glir_range *range)
{
    const struct source_file *file = sources_file_at(&compilation->sources, fix->place);
    const char *line_end = line_end_of(file), *before = "";
    if (fix->place && source_line_end_at(file, source_offset_of(file, fix->place)))
        range->start = range->end = (glir_position){range->start.line + 1, 0};
    else if (fix->place)
        before = line_end;
    return arena_format(&compilation->context->arena, "%s%s%s", before, fix->text, line_end);
}

static void
publish_fix(struct compilation *compilation, const struct fix *fix, glir_diagnostic *to)
{
    glir_range range = sources_range(&compilation->sources, fix->place, fix->place);
    if (fix->kind != FIX_REPLACE)
        range.end = range.start;
    const char *text = fix->kind == FIX_ADD_LINE ? place_line(compilation, fix, &range) : fix->text;
    add_passage(compilation, &to->fixes, range, text);
}

static bool
continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static void
publish_location(struct compilation *compilation, source_place place, glir_diagnostic *to)
{
    struct source_location location = sources_locate(&compilation->sources, place);
    size_t caret = MIN(location.column - 1, location.line_length);
    size_t start = caret > EXCERPT_BEFORE ? caret - EXCERPT_BEFORE : 0,
           end = MIN(caret + EXCERPT_AFTER, (size_t)location.line_length);
    while (start > 0 && start < caret && continues_character(location.line_text[start]))
        start++;
    while (end > caret && end < location.line_length &&
           continues_character(location.line_text[end]))
        end--;
    to->line = location.line;
    to->column = location.column;
    /* glslang names a source by the number that a #line has given it. */
    char digits[sizeof "4294967295"];
    if (location.number && compilation->program.follows_glslang) {
        snprintf(digits, sizeof digits, "%u", location.number);
        location.name = digits;
    }
    to->file = keep_string(compilation, location.name);
    to->excerpt = result_keep(compilation, location.line_text + start, end - start);
    to->caret = MIN(caret - start, strlen(to->excerpt));
}

static void
publish_diagnostic(struct compilation *compilation, const struct diagnostic *from,
                   glir_diagnostic *to)
{
    *to = (glir_diagnostic){.severity = from->severity, .code = from->code};
    to->text = keep_string(compilation, from->message);
    publish_location(compilation, from->place, to);
    to->range = keep_range(compilation,
                           sources_balanced_range(&compilation->sources, from->place, from->last));
    for (uint32_t i = 0; i < from->fixes.count; i++)
        publish_fix(compilation, &from->fixes.items[i], to);
    publish_origins(compilation, from, to);
}

struct published_diagnostics
publish_diagnostics(struct compilation *compilation)
{
    struct diagnostics *diagnostics = &compilation->diagnostics;
    /* A call that was refused before it had a source is at fault as a whole. */
    if (compilation->sources.files.count == 0)
        sources_add(&compilation->sources, compilation->name, "", 0);
    diagnostics_sort(diagnostics);
    size_t count = diagnostics->list.count;
    glir_diagnostic *items =
        result_checked(compilation, talloc_array(compilation->result, glir_diagnostic, count));
    for (size_t i = 0; i < count; i++)
        publish_diagnostic(compilation, &diagnostics->list.items[i], &items[i]);
    return (struct published_diagnostics){items, count};
}

const glir_diagnostic *
published_diagnostic(const struct published_diagnostics *diagnostics, size_t index)
{
    return index < diagnostics->count ? &diagnostics->items[index] : NULL;
}

glir_severity
glir_diagnostic_severity(const glir_diagnostic *diagnostic)
{
    return diagnostic->severity;
}

const char *
glir_diagnostic_text(const glir_diagnostic *diagnostic)
{
    return diagnostic->text;
}

const char *
glir_diagnostic_file(const glir_diagnostic *diagnostic)
{
    return diagnostic->file;
}

unsigned
glir_diagnostic_line(const glir_diagnostic *diagnostic)
{
    return diagnostic->line;
}

unsigned
glir_diagnostic_column(const glir_diagnostic *diagnostic)
{
    return diagnostic->column;
}

const char *
glir_diagnostic_excerpt(const glir_diagnostic *diagnostic, size_t *caret)
{
    if (caret)
        *caret = diagnostic->caret;
    return diagnostic->excerpt;
}

const char *
glir_diagnostic_code(const glir_diagnostic *diagnostic)
{
#define X(id, name) name "\0"
    const char *name = DIAGNOSTIC_CODES(X); /* end to end, which takes the least room */
#undef X
    for (unsigned code = 0; code < diagnostic->code; code++)
        name += strlen(name) + 1;
    return name;
}

const glir_range *
glir_diagnostic_range(const glir_diagnostic *diagnostic)
{
    return &diagnostic->range;
}

const glir_passage *
glir_diagnostic_fix(const glir_diagnostic *diagnostic, size_t index)
{
    return index < diagnostic->fixes.count ? &diagnostic->fixes.items[index] : NULL;
}

const glir_passage *
glir_diagnostic_origin(const glir_diagnostic *diagnostic, size_t index)
{
    return index < diagnostic->origins.count ? &diagnostic->origins.items[index] : NULL;
}
