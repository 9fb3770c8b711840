/* Works out the type of each dereference again, from the variable outwards. */
#include "ir/walker.h"
#include "visitors/visitors.h"

static ir_visit_status
leave_any(ir_walker *walker UNUSED, ir_instruction *node)
{
    ir_rvalue *rvalue = ir_as_rvalue(node);
    if (rvalue && (ir_as_dereference_variable(rvalue) || ir_selected_from(rvalue)))
        rvalue->type = ir_selected_type(rvalue);
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
leave_expression(ir_walker *walker, ir_expression *expression)
{
    const ir_rvalue *array = expression->operands[0];
    if (expression->op == IR_OP_ARRAY_LENGTH && !ir_is_unsized(array->type) &&
        !(ir_flags_of(array) & IR_FLAG_IMPLICIT_SIZE)) {
        ir_builder builder = ir_builder_before(walker, expression->base.base.place);
        ir_replace(walker, ir_build_int(&builder, (int32_t)array->type->length));
    }
    return IR_VISIT_CONTINUE;
}

void
ir_refresh_types(ir_shader *shader)
{
    static const ir_hierarchical_visitor visitor = {.leave = leave_any,
                                                    .leave_expression = leave_expression};
    ir_walk(shader, shader, &visitor, NULL);
}
