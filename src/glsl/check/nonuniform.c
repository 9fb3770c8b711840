/*
 * GL_EXT_nonuniform_qualifier. It only matters which resource is picked, so the IR has the mark on
 * the index of such an array and nowhere else. An index gets it if anything in its text is
 * nonuniform, which is at worst more than the specification asks for.
 */
#include "glsl/check/expressions.h"

void
mark_nonuniform_index(struct checker *checker, ir_rvalue *value)
{
    ir_dereference_array *element = ir_as_dereference_array(value);
    const ir_expression *index = element ? ir_as_expression(element->index) : NULL;
    if (element && ir_is_resource_array(element->array) &&
        !(index && index->op == IR_OP_NONUNIFORM))
        element->index =
            IR_BUILD(builder_at(checker, value->base.place), NONUNIFORM, element->index);
}

void
mark_nonuniform(struct checker *checker, ir_rvalue *value)
{
    const ir_expression *expression = ir_as_expression(value);
    ir_variable *variable = ir_variable_of(value);
    if (expression && expression->op == IR_OP_COMBINE) {
        mark_nonuniform(checker, expression->operands[0]);
        mark_nonuniform(checker, expression->operands[1]);
    }
    /* Then the index is the caller's. */
    if (variable && variable->type->contains & IR_OPAQUES &&
        ir_mode_has(variable->mode, MODE_PARAMETER))
        variable->qualifiers.flags |= IR_FLAG_NONUNIFORM;
    for (; value; value = ir_selected_from(value))
        mark_nonuniform_index(checker, value);
}

ir_rvalue *
check_nonuniform(struct checker *checker, struct ast_expression *expression)
{
    ir_rvalue *value = check_value(checker, expression->right);
    checker->nonuniform_uses++;
    mark_nonuniform(checker, value);
    return value;
}
