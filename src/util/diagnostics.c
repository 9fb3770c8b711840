#include "util/diagnostics.h"

#include "util/limits.h"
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
            ++diagnostics->warnings > LIMIT_DIAGNOSTICS);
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
    if (severity == GLIR_SEVERITY_ERROR && ++diagnostics->errors > LIMIT_DIAGNOSTICS) {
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
diagnostics_give_up(struct diagnostics *diagnostics)
{
    longjmp(*diagnostics->arena->escape, ESCAPE_FATAL_ERROR);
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
