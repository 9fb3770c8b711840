/* What IR text calls stages, modes and the like. */
#include "ir/node.h"

const char *
ir_stage_name(glir_stage stage)
{
    static const char names[][12] = {"",         "vertex",   "tesscontrol", "tesseval",
                                     "geometry", "fragment", "compute"};
    return names[stage];
}

const char *
ir_mode_name(ir_mode mode)
{
    static const char names[IR_MODE_COUNT][16] = {
        "local",         "temporary",      "in",        "out",    "inout",   "private",
        "constant",      "specialization", "input",     "output", "uniform", "buffer",
        "push_constant", "shared",         "addressed",
    };
    return names[mode];
}

const char *
ir_property_name(ir_property property)
{
#define X(id, name) name,
    static const char names[IR_PROPERTY_COUNT][32] = {IR_PROPERTIES(X)};
#undef X
    return names[property];
}

const char *
ir_hint_name(unsigned bit)
{
    static const char names[IR_HINT_COUNT][20] = {"flatten", "dont_flatten", "unroll",
                                                  "dont_unroll", "dependency_infinite"};
    return names[bit];
}

const char *
ir_texture_op_name(ir_texture_op op)
{
    static const char names[IR_TEXTURE_OP_COUNT][20] = {
        "sample", "sample_projected", "fetch",        "gather",        "texel",
        "size",   "query_lod",        "query_levels", "query_samples",
    };
    return names[op];
}
