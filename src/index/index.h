/* The index: what each name in a source means. It listens to the front end, for glir/tools.h. */
#pragma once

#include "glsl/language/job.h"

#include <glir/tools.h>

struct index_tables {
    VECTOR(const glir_symbol *) symbols;
    VECTOR(glir_occurrence) occurrences;
    VECTOR(glir_range) skipped;
    /* From a source's places to the symbol of the outermost macro that was expanded at each. */
    struct map macros;
};

/*
 * Makes itself the job's observer. With a cursor, which has a file and a start, it reads no further
 * than that, and its symbols are what can be written there.
 */
struct index *index_create(struct glsl_job *job, const glir_range *cursor);
/* Call it once the front end has ended or given up, and before a pass changes the IR. */
const struct index_tables *index_finish(struct index *index);

/* NULL if no macro was expanded there. */
static inline const glir_symbol *
index_macro_at(const struct index_tables *tables, source_place place)
{
    return map_get(&tables->macros, tables, place).constant;
}
