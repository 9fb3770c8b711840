#include "ir/walker.h"
#include "visitors/visitors.h"

static ir_visit_status
become_terminate(ir_walker *walker, ir_discard *discard)
{
    ir_replace(walker, ir_terminate_new(walker->arena, discard->base.place));
    return IR_VISIT_CONTINUE;
}

void
ir_lower_discard_to_terminate(ir_shader *shader)
{
    static const ir_hierarchical_visitor visitor = {.leave_discard = become_terminate,
                                                    .skips_rvalues = true};
    ir_walk(shader, shader, &visitor, NULL);
}

static ir_visit_status
become_demote(ir_walker *walker, ir_discard *discard)
{
    ir_replace(walker, ir_demote_new(walker->arena, discard->base.place));
    return IR_VISIT_CONTINUE;
}

void
ir_lower_discard_to_demote(ir_shader *shader)
{
    static const ir_hierarchical_visitor visitor = {.leave_discard = become_demote,
                                                    .skips_rvalues = true};
    ir_walk(shader, shader, &visitor, NULL);
}
