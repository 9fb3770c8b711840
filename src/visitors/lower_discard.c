/* Puts another kind of statement in the place of each `discard`. */
#include "ir/walker.h"
#include "visitors/visitors.h"

static ir_visit_status
leave_discard(ir_walker *walker, ir_discard *discard)
{
    const ir_kind *replacement = walker->state;
    ir_replace(walker, ir_bare_statement_new(walker->arena, *replacement, discard->base.place));
    return IR_VISIT_CONTINUE;
}

void
ir_lower_discard(ir_shader *shader, ir_kind replacement)
{
    static const ir_hierarchical_visitor visitor = {.leave_discard = leave_discard,
                                                    .skips_rvalues = true};
    if (shader->stage == GLIR_STAGE_FRAGMENT)
        ir_walk(shader, shader, &visitor, &replacement);
}
