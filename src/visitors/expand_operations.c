/* The same expansions that fold constants give code here, since their operands are variables. */
#include "ir/builder.h"
#include "ir/walker.h"
#include "visitors/visitors.h"

struct expansion {
    ir_op_trait trait;
    bool (*spares)(ir_op op);
    bool has_changed;
};

static ir_visit_status
leave_expression(ir_walker *walker, ir_expression *expression)
{
    struct expansion *expansion = walker->state;
    if (!ir_op_has(expression->op, expansion->trait) ||
        (expansion->spares && expansion->spares(expression->op)) ||
        !ir_can_expand(expression->op, expression->operands))
        return IR_VISIT_CONTINUE;
    expansion->has_changed = true;

    ir_builder builder = ir_builder_before(walker, expression->base.base.place);
    ir_rvalue *leaves[IR_MAX_OPERANDS] = {0};
    for (unsigned i = 0; i < ir_op_arity(expression->op); i++) {
        leaves[i] = ir_keep(&builder, expression->operands[i]);
        /* Each step takes its precision from these, and may need more range than they have. */
        leaves[i]->precision = IR_PRECISION_HIGH;
    }
    ir_replace(walker, ir_expand(&builder, expression->op, expression->base.type, leaves));
    return IR_VISIT_CONTINUE;
}

void
ir_expand_operations(ir_shader *shader, ir_op_trait trait, bool (*spares)(ir_op op))
{
    static const ir_hierarchical_visitor visitor = {.leave_expression = leave_expression};
    /* One expansion may use another, as normalize does length. The definitions bound the rounds. */
    for (struct expansion expansion = {trait, spares, true}; expansion.has_changed;) {
        expansion.has_changed = false;
        ir_walk(shader, shader, &visitor, &expansion);
    }
}
