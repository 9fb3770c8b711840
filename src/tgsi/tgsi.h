/* The second legacy backend: TGSI text, for virglrenderer. docs/tgsi.md explains it. */
#pragma once

#include "link/reflection.h"
#include "ssa/ssa.h"

enum tgsi_count {
    TGSI_COUNT_INSTRUCTIONS,
    TGSI_COUNT_TEMPORARIES,
    TGSI_COUNT_CONSTANTS,
    TGSI_COUNT_SHARED_BYTES,
    TGSI_COUNT_TOKENS,
    TGSI_COUNT_END,
};

/* NULL past the last. */
const char *tgsi_count_name(unsigned count);

/* Builds each operation that the machine lacks from those that it has. */
void tgsi_lower_operations(ir_shader *shader);

/* What the stages of a program share. virglrenderer has one set of buffers and images for all. */
struct tgsi_program {
    struct program *program;
    struct reflection *reflection; /* or NULL */
    struct map slots;
    uint32_t image_count, buffer_count;
};

/*
 * Writes a stage's text, or reports all that the machine cannot do. The module must be optimised,
 * with everything inlined. The reflection is told where the resources are.
 */
struct code_counts tgsi_generate(struct tgsi_program *shared, const ssa_module *module,
                                 struct text *out);
