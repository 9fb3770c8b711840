/*
 * What an editor or another tool needs to know of a source: where each diagnostic is and how to
 * mend it, what each name means, and what may be written at a place.
 *
 * All that these functions return lives as long as the result. A later release may add
 * members at the end of a glir_passage, a glir_symbol or a glir_occurrence.
 */
#ifndef GLIR_TOOLS_H
#define GLIR_TOOLS_H

#include "glir.h"

#ifdef __cplusplus
extern "C" {
#endif

/*
 * As the Language Server Protocol counts: both from 0, and the column in UTF-16 code units. No
 * #line changes it, and a byte order mark does not count.
 */
typedef struct glir_position {
    unsigned line, column;
} glir_position;

/* The end is not a part of it. `file` is as glir_compile() or glir_include_provide() got it. */
typedef struct glir_range {
    const char *file;
    glir_position start, end;
} glir_range;

/* ---- More of a diagnostic, of any result */

/* A range, and a text that goes with it. */
typedef struct glir_passage {
    glir_range range;
    const char *text;
} glir_passage;

/* Such as "unknown-name". It stays the same in later releases. A note has that of its subject. */
GLIR_API const char *glir_diagnostic_code(const glir_diagnostic *diagnostic);
GLIR_API const glir_range *glir_diagnostic_range(const glir_diagnostic *diagnostic);
/* One way to mend it: the text is to replace the range. Returns NULL past the last one. */
GLIR_API const glir_passage *glir_diagnostic_fix(const glir_diagnostic *diagnostic, size_t index);
/*
 * How its code came to be there: after glir_analyze() the macro that made it, and then each
 * #include, from the innermost. The text says which. Returns NULL past the last one.
 */
GLIR_API const glir_passage *glir_diagnostic_origin(const glir_diagnostic *diagnostic,
                                                    size_t index);

/* ---- Names */

typedef enum glir_symbol_kind {
    GLIR_SYMBOL_VARIABLE,
    GLIR_SYMBOL_PARAMETER,
    GLIR_SYMBOL_CONSTANT,
    GLIR_SYMBOL_MEMBER, /* of a struct or a block */
    GLIR_SYMBOL_SWIZZLE,
    GLIR_SYMBOL_FUNCTION,
    GLIR_SYMBOL_TYPE,
    GLIR_SYMBOL_BLOCK,
    GLIR_SYMBOL_MACRO,
    GLIR_SYMBOL_FILE, /* that is included; its name is its path */
    GLIR_SYMBOL_KEYWORD,
    GLIR_SYMBOL_LAYOUT, /* a name that stands within layout(...) */
} glir_symbol_kind;

typedef struct glir_symbol glir_symbol;

/* Something that has a name. Each overload of a function is one. */
struct glir_symbol {
    glir_symbol_kind kind;
    size_t index; /* for glir_result_symbol(); SIZE_MAX if only another symbol leads to it */
    const char *name;
    const char *declaration;   /* as GLSL on one line, such as "uniform vec4 tint"; may be empty */
    const char *value;         /* of a constant, or of a specialization constant by default */
    const glir_symbol *parent; /* the function, struct or block that it is in, or NULL */
    const glir_symbol *overload; /* the next function of this name, or NULL */
    /* Of its name where it is defined, and of all that definition. No file if the source has none.
     */
    glir_range range, extent;
    long long offset, size; /* in bytes, of a member of a block in a buffer; or else -1 */
};

typedef enum glir_role {
    GLIR_ROLE_USE,
    GLIR_ROLE_PROTOTYPE,
    GLIR_ROLE_DEFINITION,
} glir_role;

/* Where a name is written. One in a macro's body has an occurrence for each thing that it meant. */
typedef struct glir_occurrence {
    glir_range range;
    const glir_symbol *symbol;
    glir_role role;
    bool is_pasted;        /* `##` made the name, so the range has other text */
    const char *expansion; /* what a macro became here, or NULL */
} glir_occurrence;

/*
 * As glir_compile(), with the same diagnostics and output. The result also has the symbols and
 * their occurrences, however broken the source is.
 */
GLIR_API glir_result *glir_analyze(glir_context *context, glir_stage stage, const char *name,
                                   const char *source, size_t size);

/*
 * Reads the source as far as `position` in `file`, which is `name` or a file that it includes. The
 * result's symbols are what can be written there, in place of any name that ends there: after a dot
 * members or swizzles, and otherwise all that the scope and the language have, the innermost first.
 * It has nothing else of use.
 */
GLIR_API glir_result *glir_complete(glir_context *context, glir_stage stage, const char *name,
                                    const char *source, size_t size, const char *file,
                                    glir_position position);

/* These return NULL past the last one. */

GLIR_API const glir_symbol *glir_result_symbol(const glir_result *result, size_t index);
/* Those of one file are together and in order, for each time that it is read. */
GLIR_API const glir_occurrence *glir_result_occurrence(const glir_result *result, size_t index);
/* Whole lines that an #if leaves out, the first time that their file is read. */
GLIR_API const glir_range *glir_result_skipped(const glir_result *result, size_t index);

#ifdef __cplusplus
}
#endif

#endif
