/* Errors, warnings and notes, collected as data. */
#pragma once

#include "glir/glir.h"
#include "util/source.h"

#include <stdarg.h>

struct diagnostic {
    glir_severity severity;
    source_place place;
    source_place order; /* a note sorts with what it explains */
    const char *message;
};

struct diagnostics {
    struct arena *arena;
    struct sources *sources;
    glir_warnings warning_mode;
    VECTOR(struct diagnostic) list;
    uint32_t errors, warnings;
    bool dropped_last; /* so its notes go too */
    bool is_bad_call;  /* the fault lies with the caller, not with the source */
};

/* Too many errors are fatal. */
RARE void report_error(struct diagnostics *diagnostics, source_place place, const char *format, ...)
    PRINTF_LIKE(3, 4);
RARE void report_warning(struct diagnostics *diagnostics, source_place place, const char *format,
                         ...) PRINTF_LIKE(3, 4);
RARE void report_note(struct diagnostics *diagnostics, source_place place, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* Reports an error and jumps to the API entry. */
RARE _Noreturn void report_fatal(struct diagnostics *diagnostics, source_place place,
                                 const char *format, ...) PRINTF_LIKE(3, 4);
RARE void report(struct diagnostics *diagnostics, glir_severity severity, source_place place,
                 const char *format, va_list arguments) PRINTF_LIKE(4, 0);
/* Jumps to the API entry, once an error says why. */
RARE _Noreturn void diagnostics_give_up(struct diagnostics *diagnostics);

/* The phases overlap, so diagnostics arrive a little out of the source's order. */
void diagnostics_sort(struct diagnostics *diagnostics);
