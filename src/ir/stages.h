/* What stages.def says of each stage, and sets of stages, which have a bit for each. */
#pragma once

#include "glir/glir.h"
#include "ir/stages.def"
#include "util/arena.h"

typedef uint32_t ir_stages;

/* clang-format off */
#define IR_STAGE_IF(trait, id, traits) | ((traits) & (trait) ? BIT(GLIR_STAGE_##id) : 0)
#define IR_IF_GL(id, a, b, c, d, traits, ...) IR_STAGE_IF(STAGE_GL, id, traits)
#define IR_IF_VARYINGS(id, a, b, c, d, traits, ...) IR_STAGE_IF(STAGE_VARYINGS, id, traits)
#define IR_IF_FEEDS(id, a, b, c, d, traits, ...) IR_STAGE_IF(STAGE_FEEDS_VERTICES, id, traits)
#define IR_IF_READS(id, a, b, c, d, traits, ...) IR_STAGE_IF(STAGE_READS_VERTICES, id, traits)
#define IR_IF_SHARES(id, a, b, c, d, traits, ...) IR_STAGE_IF(STAGE_SHARES_OUTPUTS, id, traits)
#define IR_IF_WORKGROUPS(id, a, b, c, d, traits, ...) IR_STAGE_IF(STAGE_WORKGROUPS, id, traits)
#define IR_IF_DRAW_INDEX(id, a, b, c, d, traits, ...) IR_STAGE_IF(STAGE_DRAW_INDEX, id, traits)
#define IR_IF_RAYS(id, a, b, c, d, traits, ...) IR_STAGE_IF(STAGE_RAYS, id, traits)

enum {
    STAGE_GL = BIT(0),
    STAGE_VARYINGS = BIT(1),
    STAGE_FEEDS_VERTICES = BIT(2),
    STAGE_READS_VERTICES = BIT(3),
    STAGE_SHARES_OUTPUTS = BIT(4),
    STAGE_WORKGROUPS = BIT(5),
    STAGE_DRAW_INDEX = BIT(6),
    STAGE_RAYS = BIT(7),

#define X(id, ...) + 1
    IR_STAGE_END = 1 IR_STAGES(X), /* one past the greatest glir_stage */
#undef X
#define X(id, ...) IN_##id = BIT(GLIR_STAGE_##id),
    IR_STAGES(X)
#undef X
    IN_ALL = BIT(IR_STAGE_END) - 2,
    IN_TESSELLATION = IN_TESS_CONTROL | IN_TESS_EVALUATION,
    IN_GL = 0 IR_STAGES(IR_IF_GL),
    WITH_VARYINGS = 0 IR_STAGES(IR_IF_VARYINGS),
    BEFORE_RASTER = 0 IR_STAGES(IR_IF_FEEDS),
    READS_VERTICES = 0 IR_STAGES(IR_IF_READS),
    SHARES_OUTPUTS = 0 IR_STAGES(IR_IF_SHARES),
    WITH_WORKGROUPS = 0 IR_STAGES(IR_IF_WORKGROUPS),
    WITH_DRAW_INDEX = 0 IR_STAGES(IR_IF_DRAW_INDEX),
    IN_RAYS = 0 IR_STAGES(IR_IF_RAYS),
    WITH_A_HIT = IN_ANY_HIT | IN_CLOSEST_HIT,
    WITH_A_PRIMITIVE = WITH_A_HIT | IN_INTERSECTION,
    WITH_A_RAY = WITH_A_PRIMITIVE | IN_MISS,
    TRACES_RAYS = IN_RAY_GENERATION | IN_CLOSEST_HIT | IN_MISS,
    RUNS_CALLABLES = TRACES_RAYS | IN_CALLABLE,
    WITH_BARRIERS = WITH_WORKGROUPS | SHARES_OUTPUTS,
    WITH_DERIVATIVES = WITH_WORKGROUPS | IN_FRAGMENT,
};
/* clang-format on */

_Static_assert(IR_STAGE_END == GLIR_LAST_STAGE + 1, "each stage has a number and a row");

static inline bool
ir_stage_in(glir_stage stage, ir_stages set)
{
    return BIT(stage) & set;
}

/* The neighbours in the pipeline. GLIR_STAGE_AUTO comes before the first and after the last. */
glir_stage ir_stage_after(glir_stage stage);
glir_stage ir_stage_before(glir_stage stage);

const char *ir_stage_name(glir_stage stage);        /* "tesscontrol" */
const char *ir_stage_ending(glir_stage stage);      /* "tesc" */
const char *ir_stage_description(glir_stage stage); /* "tessellation control" */
/* By a name or an ending; GLIR_STAGE_AUTO for any other word. */
glir_stage ir_stage_named(const char *word);

/* Each stage's word after the prefix, with commas between them and `last` before the last. */
const char *ir_list_stages(struct arena *arena, ir_stages set, const char *(*word)(glir_stage),
                           const char *prefix, const char *last);
/* Such as "a fragment shader" or "a vertex or geometry shader". */
const char *ir_describe_stages(struct arena *arena, ir_stages set);
