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

void
ir_refresh_types(ir_shader *shader)
{
    static const ir_hierarchical_visitor visitor = {.leave = leave_any};
    ir_walk(shader, shader, &visitor, NULL);
}
