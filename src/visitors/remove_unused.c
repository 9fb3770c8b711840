/* Drops the functions, loose uniforms and constants that ir_find_uses() did not find active. */
#include "ir/walker.h"
#include "visitors/visitors.h"

static ir_visit_status
enter_function(ir_walker *walker, ir_function *function)
{
    const ir_uses *uses = walker->state;
    if (!uses->is_reached[function->number])
        ir_remove(walker);
    return IR_VISIT_CONTINUE_WITH_PARENT;
}

static ir_visit_status
enter_variable(ir_walker *walker, ir_variable *variable)
{
    bool may_go = ir_is_loose_uniform(variable) || variable->mode == IR_MODE_CONSTANT;
    if (may_go && !ir_is_used(walker->state, variable, IR_USE_ACTIVE))
        ir_remove(walker);
    return IR_VISIT_CONTINUE;
}

void
ir_remove_unused(ir_shader *shader, const ir_uses *uses)
{
    static const ir_hierarchical_visitor visitor = {
        .enter_function = enter_function, .enter_variable = enter_variable, .skips_rvalues = true};
    ir_walk(shader, shader, &visitor, (void *)uses);
}
