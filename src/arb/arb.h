/* The first legacy backend: ARB_vertex_program and ARB_fragment_program text. docs/arb.md explains
 * it. */
#pragma once

#include "link/reflection.h"

enum arb_count {
    ARB_COUNT_INSTRUCTIONS,
    ARB_COUNT_TEMPORARIES,
    ARB_COUNT_PARAMETERS,
    ARB_COUNT_LOCALS,
    ARB_COUNT_INDIRECTIONS, /* only a fragment program has any */
    ARB_COUNT_END,
};

/* NULL past the last. */
const char *arb_count_name(unsigned count);

/* Whether the machine has a better way to do a composite operation than its expansion is. */
bool arb_does_itself(ir_op op);

/*
 * Writes the text of each stage, or reports all that the machine cannot do. Both arrays go by the
 * stage. The reflection, which may be NULL, is told where the uniforms are.
 */
void arb_generate(struct program *program, struct reflection *reflection, struct text texts[],
                  struct code_counts counts[]);
