#include "ir/walker.h"
#include "visitors/visitors.h"

static ir_rvalue *
position_in(ir_builder *builder, ir_variable *output)
{
    if (output->qualifiers.system_value == SYSTEM_VALUE_POSITION)
        return ir_build_dereference(builder, output);
    for (uint32_t i = 0; ir_is_block(output->type) && i < output->type->length; i++) {
        if (output->type->fields[i].qualifiers.system_value == SYSTEM_VALUE_POSITION)
            return ir_build_part(builder, ir_build_dereference(builder, output), i);
    }
    return NULL;
}

static void
negate_y(ir_builder *builder, ir_variable *output)
{
    ir_rvalue *target = position_in(builder, output);
    if (target)
        ir_emit_assignment(
            builder, ir_build_part(builder, target, 1),
            IR_BUILD(builder, NEG, ir_build_part(builder, position_in(builder, output), 1)));
}

/* Shaders emit one position twice, though the language says that it is undefined by then. */
static ir_visit_status
restore_after_emit(ir_walker *walker, ir_intrinsic *intrinsic)
{
    if (intrinsic->op != IR_OP_EMIT_VERTEX && intrinsic->op != IR_OP_EMIT_STREAM_VERTEX)
        return IR_VISIT_CONTINUE;
    ir_builder builder = ir_builder_before(walker, intrinsic->base.place);
    ir_emit(&builder, ir_clone(walker->shader, intrinsic));
    for (const ir_instruction *negation = walker->state; negation; negation = negation->next)
        ir_emit(&builder, ir_clone(walker->shader, negation));
    ir_remove(walker);
    return IR_VISIT_CONTINUE;
}

void
ir_invert_y(ir_shader *shader)
{
    static const ir_hierarchical_visitor restorer = {.leave_intrinsic = restore_after_emit,
                                                     .skips_rvalues = true};
    ir_list negations = {0};
    ir_builder builder = ir_builder_for(shader, &negations, shader->base.place);
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->mode == IR_MODE_OUTPUT)
            negate_y(&builder, variable);
    }
    ir_run_before_each_vertex(shader, "invert_y", negations);
    ir_walk(shader, shader, &restorer, negations.first);
}
