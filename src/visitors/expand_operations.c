/* The same expansions that fold constants give code here, since their operands are variables. */
#include "ir/builder.h"
#include "ir/walker.h"
#include "visitors/visitors.h"

struct expansion {
    ir_expander_picker *pick;
    const void *state;
    bool has_changed;
};

static ir_visit_status
leave_expression(ir_walker *walker, ir_expression *expression)
{
    struct expansion *expansion = walker->state;
    ir_expander *expand = expansion->pick(expression, expansion->state);
    if (!expand || !ir_can_expand(expression->op, expression->operands))
        return IR_VISIT_CONTINUE;
    expansion->has_changed = true;

    ir_builder builder = ir_builder_before(walker, expression->base.base.place);
    ir_rvalue *leaves[IR_MAX_OPERANDS] = {0};
    for (unsigned i = 0; i < ir_op_arity(expression->op); i++) {
        leaves[i] = ir_keep(&builder, expression->operands[i]);
        /* Each step takes its precision from these, and may need more range than they have. */
        leaves[i]->precision = IR_PRECISION_HIGH;
    }
    ir_replace(walker, expand(&builder, expression->op, expression->base.type, leaves));
    return IR_VISIT_CONTINUE;
}

void
ir_rewrite_operations(ir_shader *shader, ir_expander_picker *pick, const void *state)
{
    static const ir_hierarchical_visitor visitor = {.leave_expression = leave_expression};
    /* One expansion may use another, as normalize does length. The definitions bound the rounds. */
    for (struct expansion expansion = {pick, state, true}; expansion.has_changed;) {
        expansion.has_changed = false;
        ir_walk(shader, shader, &visitor, &expansion);
    }
}

struct wanted {
    ir_op_trait trait;
    bool (*spares)(ir_op op);
};

static ir_expander *
pick_by_trait(const ir_expression *expression, const void *state)
{
    const struct wanted *wanted = state;
    bool is_spared = wanted->spares && wanted->spares(expression->op);
    return ir_op_has(expression->op, wanted->trait) && !is_spared ? ir_expand : NULL;
}

void
ir_expand_operations(ir_shader *shader, ir_op_trait trait, bool (*spares)(ir_op op))
{
    ir_rewrite_operations(shader, pick_by_trait, &(struct wanted){trait, spares});
}
