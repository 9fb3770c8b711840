/* What turns a checked shader into one that can run: sizes, calls, locations and bindings. */
#pragma once

#include "ir/node.h"
#include "util/diagnostics.h"

/* Gives each array that has no size one more element than the greatest index that is used. */
void link_size_arrays(ir_shader *shader, struct diagnostics *diagnostics);

/* Reports recursion and, if the shader is to run, what main() calls but nothing defines. */
void link_check_calls(ir_shader *shader, bool must_run, struct diagnostics *diagnostics);

/* Reports inputs and outputs that overlap. One without a location gets one, or else an error. */
void link_assign_locations(ir_shader *shader, bool is_automatic, struct diagnostics *diagnostics);

/* A resource without a binding gets one, or else an error. */
void link_assign_bindings(ir_shader *shader, bool is_automatic, struct diagnostics *diagnostics);

/* Reports what the stage cannot run without: main(), and its layout declarations. */
void link_check_stage(const ir_shader *shader, struct diagnostics *diagnostics);

/* What a message calls an interface variable: a block goes by the block's name. */
static inline const char *
link_name_of(const ir_variable *variable)
{
    const ir_type *inner = ir_without_arrays(variable->type);
    return ir_is_block(inner) ? inner->name : variable->name;
}
