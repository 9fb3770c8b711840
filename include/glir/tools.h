/*
 * What an editor or another tool needs to know of a source: where each diagnostic is and how to
 * mend it, what each name means, and what may be written at a place.
 *
 * All that these functions return lives as long as the result. Only the library makes these
 * structs, so a later release may add members at their ends.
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
 * How its code came to be there: after glir_analyze() the macros that made it, and then each
 * #include, from the innermost. The text says which. Returns NULL past the last one.
 */
GLIR_API const glir_passage *glir_diagnostic_origin(const glir_diagnostic *diagnostic,
                                                    size_t index);

#ifdef __cplusplus
}
#endif

#endif
