/* The tables of modes and properties, and what IR text calls hints and texture operations. */
#include "ir/node.h"

#define X(id, name, traits, stages, ...) {TERMINATED(name), traits, stages},
const ir_mode_info ir_mode_infos[IR_MODE_COUNT] = {IR_MODES(X)};
#undef X

#define X(id, name, group, stages, ...) {TERMINATED(name), IR_GROUP_##group, stages},
const ir_property_info ir_property_infos[IR_PROPERTY_COUNT] = {IR_PROPERTIES(X)};
#undef X

#define X(id, is_exclusive, subject, required_in, declaration) \
    {is_exclusive, required_in, subject, declaration},
const ir_group_info ir_group_infos[IR_GROUP_COUNT] = {IR_PROPERTY_GROUPS(X)};
#undef X

const char *
ir_hint_name(unsigned bit)
{
    static const char names[IR_HINT_COUNT][20] = {"flatten",     "dont_flatten",        "unroll",
                                                  "dont_unroll", "dependency_infinite", "inline",
                                                  "noinline",    "wait_queues"};
    return names[bit];
}

const char *
ir_loop_count_name(ir_loop_count count)
{
    static const char names[IR_LOOP_COUNTS][20] = {
        "dependency_length", "min_iterations", "max_iterations", "iteration_multiple",
        "peel_count",        "partial_count",  "max_wait_queues"};
    return names[count];
}

const char *
ir_texture_op_name(ir_texture_op op)
{
    static const char names[IR_TEXTURE_OP_COUNT][20] = {
        "sample",       "sample_projected", "fetch",         "gather",
        "gather_row",   "gather_diamond",   "gather_wide",   "gather_tall",
        "texel",        "fragment",         "size",          "query_lod",
        "query_levels", "query_samples",    "fragment_mask", "footprint",
    };
    return names[op];
}
