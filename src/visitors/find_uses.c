/* Notes how each variable is used: first in the functions that main() reaches, then in the rest. */
#include "ir/walker.h"
#include "visitors/visitors.h"

struct search {
    ir_uses uses;
    unsigned naming; /* what it counts as to be named in the current function */
    VECTOR(ir_function *) pending;
};

static void
reach(struct search *search, struct arena *arena, ir_function *function)
{
    if (!search->uses.is_reached[function->number]) {
        search->uses.is_reached[function->number] = true;
        VECTOR_PUSH(arena, &search->pending, function);
    }
}

static void
note_write(void *state, const ir_rvalue *target)
{
    struct search *search = state;
    search->uses.variables[ir_variable_of(target)->number] |= IR_USE_WRITTEN;
}

static ir_visit_status
enter_dereference_variable(ir_walker *walker, ir_dereference_variable *name)
{
    struct search *search = walker->state;
    search->uses.variables[name->variable->number] |= (uint8_t)search->naming;
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
enter_expression(ir_walker *walker, ir_expression *expression)
{
    struct search *search = walker->state;
    if (ir_op_interpolates(expression->op))
        search->uses.variables[ir_variable_of(expression->operands[0])->number] |=
            IR_USE_INTERPOLATED;
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
enter_assignment(ir_walker *walker, ir_assignment *assignment)
{
    ir_each_target(&assignment->base, note_write, walker->state);
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
enter_intrinsic(ir_walker *walker, ir_intrinsic *intrinsic)
{
    ir_each_target(&intrinsic->base, note_write, walker->state);
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
enter_call(ir_walker *walker, ir_call *call)
{
    struct search *search = walker->state;
    ir_each_target(&call->base, note_write, search);
    if (!(search->naming & IR_USE_ACTIVE))
        return IR_VISIT_CONTINUE;

    bool is_new = !search->uses.is_reached[call->callee->number];
    reach(search, walker->arena, call->callee);
    if (is_new && ir_is_subroutine_type(call->callee)) {
        IR_FOR_EACH_AS (ir_function, function, &walker->shader->functions) {
            if (ir_implements(function, call->callee->name))
                reach(search, walker->arena, function);
        }
    }
    return IR_VISIT_CONTINUE;
}

ir_uses
ir_find_uses(ir_shader *shader)
{
    static const ir_hierarchical_visitor visitor = {.enter_dereference_variable =
                                                        enter_dereference_variable,
                                                    .enter_expression = enter_expression,
                                                    .enter_assignment = enter_assignment,
                                                    .enter_intrinsic = enter_intrinsic,
                                                    .enter_call = enter_call};
    struct search search = {
        .uses = {ARENA_ARRAY(shader->arena, uint8_t, shader->variable_count),
                 ARENA_ARRAY(shader->arena, bool, shader->function_count), shader->variable_count,
                 shader->function_count},
        .naming = IR_USE_NAMED | IR_USE_ACTIVE,
    };
    if (ir_find_main(shader))
        reach(&search, shader->arena, ir_find_main(shader));
    IR_FOR_EACH (statement, &shader->initializers)
        ir_walk(shader, statement, &visitor, &search);
    while (search.pending.count > 0)
        ir_walk(shader, search.pending.items[--search.pending.count], &visitor, &search);

    search.naming = IR_USE_NAMED;
    IR_FOR_EACH_AS (ir_function, function, &shader->functions) {
        if (!search.uses.is_reached[function->number])
            ir_walk(shader, function, &visitor, &search);
    }
    return search.uses;
}

RARE void
ir_reach_all_functions(ir_uses *uses)
{
    memset(uses->is_reached, true, uses->function_count);
    for (uint32_t i = 0; i < uses->variable_count; i++)
        uses->variables[i] |= uses->variables[i] & IR_USE_NAMED ? IR_USE_ACTIVE : 0;
}
