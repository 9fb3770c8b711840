/*
 * SPIR-V has no `else if`: each arm nests in the one before, and control flow may nest 1,023 deep.
 * So a long ladder becomes a row of short ones, each of which runs if the last took no arm:
 *
 *     more = true;
 *     if (more) { more = false;  if (a) ... else if (b) ... else more = true; }
 *     if (more) { more = false;  if (c) ... else ... }
 */
#include "ir/search.h"
#include "ir/walker.h"
#include "visitors/visitors.h"

static void
set(ir_builder builder, ir_list *list, ir_variable *flag, bool value)
{
    builder.list = list;
    ir_emit_assignment(&builder, ir_build_dereference(&builder, flag),
                       ir_build_bool(&builder, value));
}

static ir_if *
take_arms(ir_builder *builder, ir_list *arms)
{
    ir_if *part = ir_if_new(builder->arena, arms->first->place);
    for (unsigned count = 0; count < IR_LONGEST_LADDER && arms->first; count++) {
        ir_instruction *arm = arms->first;
        arms->first = arm->next;
        ir_append(&part->arms, arm);
    }
    return part;
}

static bool
is_too_long(const ir_instruction *ladder, void *state UNUSED)
{
    return ir_list_length(&ir_as_if(ladder)->arms) > IR_LONGEST_LADDER;
}

static ir_visit_status
leave_if(ir_walker *walker, ir_if *ladder)
{
    if (!is_too_long(&ladder->base, NULL))
        return IR_VISIT_CONTINUE;

    ir_builder builder = ir_builder_before(walker, ladder->base.place);
    ir_variable *more =
        ir_emit_temporary(&builder, ir_scalar_type(IR_BASE_BOOL), IR_PRECISION_NONE);
    set(builder, builder.list, more, true);
    while (ladder->arms.first) {
        ir_if *part = take_arms(&builder, &ladder->arms);
        if (ladder->arms.first)
            set(builder, &part->otherwise, more, true);
        else
            part->otherwise = ladder->otherwise;

        ir_list guarded = {0};
        set(builder, &guarded, more, false);
        ir_append(&guarded, part);
        ir_emit_if(&builder, ir_build_dereference(&builder, more), guarded);
    }
    ir_remove(walker);
    return IR_VISIT_CONTINUE;
}

void
ir_split_ladders(ir_shader *shader)
{
    static const ir_hierarchical_visitor visitor = {.leave_if = leave_if, .skips_rvalues = true};
    if (ir_search(shader, IR_IF, is_too_long, NULL))
        ir_walk(shader, shader, &visitor, NULL);
}
