#include "util/diagnostics.h"

#include "util/limits.h"
#include "util/text.h"

RARE_FILE

static void
add(struct diagnostics *diagnostics, glir_severity severity, enum diagnostic_code code,
    source_place place, const char *message)
{
    struct diagnostic added = {
        .severity = severity, .code = code, .place = place, .order = place, .message = message};
    if (severity == GLIR_SEVERITY_NOTE && diagnostics->list.count > 0) {
        added.code = VECTOR_LAST(&diagnostics->list).code;
        added.order = VECTOR_LAST(&diagnostics->list).order;
    }
    VECTOR_PUSH(diagnostics->arena, &diagnostics->list, added);
}

static bool
is_dropped(struct diagnostics *diagnostics, glir_severity severity)
{
    if (diagnostics->muted)
        return true;
    if (severity == GLIR_SEVERITY_NOTE)
        return diagnostics->dropped_last;
    return severity == GLIR_SEVERITY_WARNING &&
           (diagnostics->warning_mode == GLIR_WARNINGS_IGNORE ||
            ++diagnostics->warnings > BUDGET(diagnostics, ERRORS));
}

/* To word an error takes long, so there is an end even to those that nobody reads. */
static void
count_muted_error(struct diagnostics *diagnostics)
{
    diagnostics->errors++;
    if (++diagnostics->muted_errors > LIMIT_MUTED_ERRORS)
        diagnostics_give_up(diagnostics);
}

void
report(struct diagnostics *diagnostics, glir_severity severity, enum diagnostic_code code,
       source_place place, const char *format, va_list arguments)
{
    if (severity == GLIR_SEVERITY_WARNING && diagnostics->warning_mode == GLIR_WARNINGS_AS_ERRORS)
        severity = GLIR_SEVERITY_ERROR;
    diagnostics->dropped_last = is_dropped(diagnostics, severity);
    if (diagnostics->muted && severity == GLIR_SEVERITY_ERROR)
        count_muted_error(diagnostics);
    if (diagnostics->dropped_last)
        return;
    if (severity == GLIR_SEVERITY_ERROR &&
        ++diagnostics->errors - diagnostics->muted_errors > BUDGET(diagnostics, ERRORS)) {
        add(diagnostics, severity, CODE_BUDGET, place, "too many errors; stopping here");
        VECTOR_LAST(&diagnostics->list).order = UINT32_MAX;
        diagnostics_stop(diagnostics);
        return;
    }
    struct text message = {.arena = diagnostics->arena};
    text_vformat(&message, format, arguments);
    add(diagnostics, severity, code, place, text_string(&message));
}

#define REPORT_ARGUMENTS(severity)                                 \
    va_list arguments;                                             \
    va_start(arguments, format);                                   \
    report(diagnostics, severity, code, place, format, arguments); \
    va_end(arguments)

void
report_error(struct diagnostics *diagnostics, enum diagnostic_code code, source_place place,
             const char *format, ...)
{
    REPORT_ARGUMENTS(GLIR_SEVERITY_ERROR);
}

void
report_warning(struct diagnostics *diagnostics, enum diagnostic_code code, source_place place,
               const char *format, ...)
{
    REPORT_ARGUMENTS(GLIR_SEVERITY_WARNING);
}

void
report_pedantic(struct diagnostics *diagnostics, enum diagnostic_code code, source_place place,
                const char *format, ...)
{
    diagnostics->dropped_last = true;
    if (diagnostics->is_pedantic) {
        REPORT_ARGUMENTS(GLIR_SEVERITY_WARNING);
    }
}

void
report_note(struct diagnostics *diagnostics, source_place place, const char *format, ...)
{
    enum diagnostic_code code = CODE_INTERNAL; /* if it has no subject */
    REPORT_ARGUMENTS(GLIR_SEVERITY_NOTE);
}

void
diagnostics_stop(struct diagnostics *diagnostics)
{
    if (!diagnostics->reads_on)
        diagnostics_give_up(diagnostics);
    diagnostics->muted++;
    diagnostics->dropped_last = true;
}

void
report_last(struct diagnostics *diagnostics, enum diagnostic_code code, source_place place,
            const char *format, ...)
{
    REPORT_ARGUMENTS(GLIR_SEVERITY_ERROR);
    diagnostics_stop(diagnostics);
}

_Noreturn void
report_fatal(struct diagnostics *diagnostics, enum diagnostic_code code, source_place place,
             const char *format, ...)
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
    report_fatal(diagnostics, CODE_BUDGET, place, "%s %zu %s", words[budget].before,
                 diagnostics->budgets->of[budget], words[budget].after);
}

_Noreturn void
diagnostics_give_up(struct diagnostics *diagnostics)
{
    longjmp(diagnostics->arena->pool->escape, ESCAPE_FATAL_ERROR);
}

void
diagnostics_extend(struct diagnostics *diagnostics, source_place last)
{
    if (!diagnostics->dropped_last)
        VECTOR_LAST(&diagnostics->list).last = last;
}

void
diagnostics_add_fix(struct diagnostics *diagnostics, enum fix_kind kind, source_place place,
                    const char *text)
{
    if (!diagnostics->dropped_last)
        VECTOR_PUSH(diagnostics->arena, &VECTOR_LAST(&diagnostics->list).fixes,
                    (struct fix){kind, place, text});
}

void
diagnostics_respell(struct diagnostics *diagnostics, const char *misspelt, const char *meant)
{
    if (diagnostics->dropped_last || !meant)
        return;
    source_place place = VECTOR_LAST(&diagnostics->list).place;
    if (sources_spell(diagnostics->sources, place, misspelt))
        diagnostics_add_fix(diagnostics, FIX_REPLACE, place, meant);
}

/* That is read right after the #version, so no line of the source comes soon enough for it. */
static bool
is_in_preamble(const struct sources *sources, source_place place)
{
    const struct source_file *file = sources_file_at(sources, place);
    while (file->included_at)
        file = sources_file_at(sources, file->included_at);
    return file != sources->files.items[0];
}

void
diagnostics_offer_extension(struct diagnostics *diagnostics, source_place version_end,
                            const char *name)
{
    if (!diagnostics->dropped_last &&
        !is_in_preamble(diagnostics->sources, VECTOR_LAST(&diagnostics->list).place))
        diagnostics_add_fix(diagnostics, FIX_ADD_LINE, version_end,
                            arena_format(diagnostics->arena, "#extension %s : require", name));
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
        report_fatal(diagnostics, CODE_ENCODING, file->start,
                     "the file is UTF-%d; save it as UTF-8", is_32 ? 32 : 16);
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
