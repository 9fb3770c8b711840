#include "util/diagnostics.h"

#include "util/text.h"

static void
add(struct diagnostics *diagnostics, glir_severity severity, source_place place,
    const char *message)
{
    bool is_note = severity == GLIR_SEVERITY_NOTE && diagnostics->list.count > 0;
    source_place order = is_note ? VECTOR_LAST(&diagnostics->list).order : place;
    VECTOR_PUSH(diagnostics->arena, &diagnostics->list,
                (struct diagnostic){severity, place, order, message});
}

static bool
is_dropped(struct diagnostics *diagnostics, glir_severity severity)
{
    if (severity == GLIR_SEVERITY_NOTE)
        return diagnostics->dropped_last;
    return severity == GLIR_SEVERITY_WARNING &&
           (diagnostics->warning_mode == GLIR_WARNINGS_IGNORE ||
            ++diagnostics->warnings > BUDGET(diagnostics, ERRORS));
}

void
report(struct diagnostics *diagnostics, glir_severity severity, source_place place,
       const char *format, va_list arguments)
{
    if (severity == GLIR_SEVERITY_WARNING && diagnostics->warning_mode == GLIR_WARNINGS_AS_ERRORS)
        severity = GLIR_SEVERITY_ERROR;
    diagnostics->dropped_last = is_dropped(diagnostics, severity);
    if (diagnostics->dropped_last)
        return;
    if (severity == GLIR_SEVERITY_ERROR && ++diagnostics->errors > BUDGET(diagnostics, ERRORS)) {
        add(diagnostics, severity, place, "too many errors; stopping here");
        VECTOR_LAST(&diagnostics->list).order = UINT32_MAX;
        diagnostics_give_up(diagnostics);
    }
    struct text message = {.arena = diagnostics->arena};
    text_vformat(&message, format, arguments);
    add(diagnostics, severity, place, text_string(&message));
}

#define REPORT_ARGUMENTS(severity)                           \
    va_list arguments;                                       \
    va_start(arguments, format);                             \
    report(diagnostics, severity, place, format, arguments); \
    va_end(arguments)

void
report_error(struct diagnostics *diagnostics, source_place place, const char *format, ...)
{
    REPORT_ARGUMENTS(GLIR_SEVERITY_ERROR);
}

void
report_warning(struct diagnostics *diagnostics, source_place place, const char *format, ...)
{
    REPORT_ARGUMENTS(GLIR_SEVERITY_WARNING);
}

void
report_pedantic(struct diagnostics *diagnostics, source_place place, const char *format, ...)
{
    diagnostics->dropped_last = true;
    if (diagnostics->is_pedantic) {
        REPORT_ARGUMENTS(GLIR_SEVERITY_WARNING);
    }
}

void
report_note(struct diagnostics *diagnostics, source_place place, const char *format, ...)
{
    REPORT_ARGUMENTS(GLIR_SEVERITY_NOTE);
}

_Noreturn void
report_fatal(struct diagnostics *diagnostics, source_place place, const char *format, ...)
{
    REPORT_ARGUMENTS(GLIR_SEVERITY_ERROR);
    diagnostics_give_up(diagnostics);
}

_Noreturn void
report_over_budget(struct diagnostics *diagnostics, source_place place, glir_budget budget)
{
    static const struct {
        const char *before, *after; /* the number */
    } words[BUDGET_COUNT] = {
        [GLIR_BUDGET_SOURCE_BYTES] = {"there are more than", "bytes of source"},
        [GLIR_BUDGET_NESTING] = {"this is nested more than", "deep"},
        [GLIR_BUDGET_MACRO_TOKENS] = {"macros expand to more than", "tokens"},
        [GLIR_BUDGET_INCLUDE_DEPTH] = {"#include is nested more than", "deep"},
        [GLIR_BUDGET_INCLUDES] = {"there are more than", "#include directives"},
        [GLIR_BUDGET_ERRORS] = {"there are more than", "errors"},
        [GLIR_BUDGET_MEMORY_BYTES] = {"compiling this takes more than", "bytes of memory"},
        [GLIR_BUDGET_STEPS] = {"compiling this takes more than", "steps"},
    };
    report_fatal(diagnostics, place, "%s %zu %s", words[budget].before,
                 diagnostics->budgets->of[budget], words[budget].after);
}

_Noreturn void
diagnostics_give_up(struct diagnostics *diagnostics)
{
    longjmp(diagnostics->arena->pool->escape, ESCAPE_FATAL_ERROR);
}

void
refuse_wide_encodings(struct diagnostics *diagnostics, const struct source_file *file)
{
    const uint8_t *bytes = (const uint8_t *)file->text;
    bool has_mark =
        file->size >= 2 && (bytes[0] | bytes[1]) == 0xff && (bytes[0] & bytes[1]) == 0xfe;
    unsigned nuls = 0; /* a bit for each of the first four bytes */
    for (unsigned i = 0; i < 4 && file->size >= 4; i++)
        nuls |= (unsigned)!bytes[i] << i;
    bool is_32 =
        nuls == 0x7 || nuls == 0xe || (has_mark ? nuls == 0xc : nuls == 0x3 && bytes[2] == 0xfe);
    if (is_32 || has_mark || nuls == 0x5 || nuls == 0xa)
        report_fatal(diagnostics, file->start, "the file is UTF-%d; save it as UTF-8",
                     is_32 ? 32 : 16);
}

/* Places in different files say nothing about which came first. */
static bool
belongs_before(const struct sources *sources, const struct diagnostic *a,
               const struct diagnostic *b)
{
    return a->order < b->order &&
           sources_file_at(sources, a->order) == sources_file_at(sources, b->order);
}

void
diagnostics_sort(struct diagnostics *diagnostics)
{
    struct diagnostic *items = diagnostics->list.items;
    for (uint32_t i = 1; i < diagnostics->list.count; i++) {
        struct diagnostic moved = items[i];
        uint32_t at = i;
        for (; at > 0 && belongs_before(diagnostics->sources, &moved, &items[at - 1]); at--)
            items[at] = items[at - 1];
        items[at] = moved;
    }
}
