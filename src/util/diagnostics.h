/* Errors, warnings and notes, collected as data. */
#pragma once

#include "util/budgets.h"
#include "util/codes.def"
#include "util/source.h"

#include <stdarg.h>

enum diagnostic_code {
#define X(id, name) CODE_##id,
    DIAGNOSTIC_CODES(X)
#undef X
};

enum fix_kind {
    FIX_REPLACE,  /* the token at the place */
    FIX_INSERT,   /* before the place */
    FIX_ADD_LINE, /* after the line that ends at the place; for no place, as the first line */
};

struct fix {
    enum fix_kind kind;
    source_place place;
    const char *text;
};

struct diagnostic {
    glir_severity severity;
    enum diagnostic_code code;
    source_place place;
    source_place last;  /* the last leaf, if it is about a whole expression; or 0 */
    source_place order; /* a note sorts with what it explains */
    const char *message;
    VECTOR(struct fix) fixes;
};

struct diagnostics {
    struct arena *arena;
    struct sources *sources;
    const struct budgets *budgets;
    glir_warnings warning_mode;
    bool is_pedantic;
    VECTOR(struct diagnostic) list;
    uint32_t errors, warnings;
    /* While it is not 0, an error is counted, as one of these too, but nothing is reported. */
    uint32_t muted, muted_errors;
    bool reads_on; /* for a tool's sake: see report_last() */
    struct fuel steps;
    bool dropped_last; /* so its notes go too */
    bool is_bad_call;  /* the fault lies with the caller, not with the source */
};

#define BUDGET(diagnostics, name) ((diagnostics)->budgets->of[GLIR_BUDGET_##name])

/* Too many errors are fatal. */
RARE void report_error(struct diagnostics *diagnostics, enum diagnostic_code code,
                       source_place place, const char *format, ...) PRINTF_LIKE(4, 5);
RARE void report_warning(struct diagnostics *diagnostics, enum diagnostic_code code,
                         source_place place, const char *format, ...) PRINTF_LIKE(4, 5);
/* A warning where glslc is silent. Some builds stop at any message, so it has to be asked for. */
RARE void report_pedantic(struct diagnostics *diagnostics, enum diagnostic_code code,
                          source_place place, const char *format, ...) PRINTF_LIKE(4, 5);
RARE void report_note(struct diagnostics *diagnostics, source_place place, const char *format, ...)
    PRINTF_LIKE(3, 4);
/*
 * An error after which any other would mislead. It is fatal, unless a tool wants the rest of the
 * source to be read. Then it returns, and nothing more is reported.
 */
RARE void report_last(struct diagnostics *diagnostics, enum diagnostic_code code,
                      source_place place, const char *format, ...) PRINTF_LIKE(4, 5);
/* Makes the error before it such a one. */
RARE void diagnostics_stop(struct diagnostics *diagnostics);
/* Reports an error and jumps to the API entry. */
RARE _Noreturn void report_fatal(struct diagnostics *diagnostics, enum diagnostic_code code,
                                 source_place place, const char *format, ...) PRINTF_LIKE(4, 5);
RARE _Noreturn void report_over_budget(struct diagnostics *diagnostics, source_place place,
                                       glir_budget budget);
RARE void report(struct diagnostics *diagnostics, glir_severity severity, enum diagnostic_code code,
                 source_place place, const char *format, va_list arguments) PRINTF_LIKE(5, 0);
/* Jumps to the API entry, once an error says why. */
RARE _Noreturn void diagnostics_give_up(struct diagnostics *diagnostics);

/* These add to what was reported last, unless that was dropped. The texts must last as long. */
RARE void diagnostics_extend(struct diagnostics *diagnostics, source_place last);
RARE void diagnostics_add_fix(struct diagnostics *diagnostics, enum fix_kind kind,
                              source_place place, const char *text);
/* A fix that writes `meant`, unless that is NULL or the text at its place is not `misspelt`. */
RARE void diagnostics_respell(struct diagnostics *diagnostics, const char *misspelt,
                              const char *meant);
/* A fix that enables the extension. `version_end` is the end of the #version line, or 0. */
RARE void diagnostics_offer_extension(struct diagnostics *diagnostics, source_place version_end,
                                      const char *name);

/* For work that is not in proportion to the source, nor to the memory that it takes. */
static inline void
spend_steps(struct diagnostics *diagnostics, source_place place, uint64_t steps)
{
    if (!fuel_spend(&diagnostics->steps, steps))
        report_over_budget(diagnostics, place, GLIR_BUDGET_STEPS);
}

/* Ends the work if the file starts as UTF-16 or UTF-32 does, with or without a byte order mark. */
void refuse_wide_encodings(struct diagnostics *diagnostics, const struct source_file *file);

/* The phases overlap, so diagnostics arrive a little out of the source's order. */
void diagnostics_sort(struct diagnostics *diagnostics);
