/*
 * Which globals are live as glslc sees it, when it chooses the resources that get a binding. It
 * follows calls from main(), as ir_find_uses() does. But it does not enter the side of an `if`, a
 * ?: or a `switch` that a constant rules out, nor the initializer of a global that is not live
 * itself.
 */
#include "ir/walker.h"
#include "visitors/visitors.h"

struct search {
    ir_shader *shader;
    bool *is_live, *is_reached;
    ir_list *initializers;            /* by variable number */
    VECTOR(ir_instruction *) pending; /* nodes that are live, and yet to be walked */
};

static void
reach(struct search *search, void *node)
{
    VECTOR_PUSH(search->shader->arena, &search->pending, node);
}

static void
reach_all(struct search *search, const ir_list *list)
{
    for (ir_instruction *node = list->first; node; node = node == list->last ? NULL : node->next)
        reach(search, node);
}

static ir_visit_status
enter_dereference_variable(ir_walker *walker, ir_dereference_variable *name)
{
    struct search *search = walker->state;
    if (!search->is_live[name->variable->number])
        reach_all(search, &search->initializers[name->variable->number]);
    search->is_live[name->variable->number] = true;
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
enter_call(ir_walker *walker, ir_call *call)
{
    struct search *search = walker->state;
    if (!search->is_reached[call->callee->number])
        reach(search, call->callee);
    search->is_reached[call->callee->number] = true;
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
enter_expression(ir_walker *walker, ir_expression *expression)
{
    const ir_constant *condition =
        expression->op == IR_OP_SELECT ? ir_as_constant(expression->operands[0]) : NULL;
    if (!condition || !ir_is_scalar(condition->base.type))
        return IR_VISIT_CONTINUE;
    reach(walker->state, expression->operands[condition->values[0].u ? 1 : 2]);
    return IR_VISIT_CONTINUE_WITH_PARENT;
}

static ir_visit_status
enter_if(ir_walker *walker, ir_if *ladder)
{
    IR_FOR_EACH_AS (ir_arm, arm, &ladder->arms) {
        const ir_constant *condition = ir_as_constant(arm->condition);
        if (!condition || condition->values[0].u)
            reach(walker->state, arm);
        if (condition && condition->values[0].u)
            return IR_VISIT_CONTINUE_WITH_PARENT;
    }
    reach_all(walker->state, &ladder->otherwise);
    return IR_VISIT_CONTINUE_WITH_PARENT;
}

/* NULL if there is none. */
static ir_case *
case_for(const ir_switch *choice, const ir_constant *selector)
{
    ir_case *fallback = NULL;
    IR_FOR_EACH_AS (ir_case, branch, &choice->cases) {
        IR_FOR_EACH_AS (ir_constant, label, &branch->labels) {
            if (label->values[0].u == selector->values[0].u)
                return branch;
        }
        fallback = branch->is_default ? branch : fallback;
    }
    return fallback;
}

static ir_visit_status
enter_switch(ir_walker *walker, ir_switch *choice)
{
    if (!ir_as_constant(choice->selector))
        return IR_VISIT_CONTINUE;
    for (ir_case *branch = case_for(choice, ir_as_constant(choice->selector)); branch;
         branch = ir_as_case(branch->base.next)) {
        IR_FOR_EACH (statement, &branch->body) {
            if (ir_as_break(statement))
                return IR_VISIT_CONTINUE_WITH_PARENT;
            reach(walker->state, statement);
        }
    }
    return IR_VISIT_CONTINUE_WITH_PARENT;
}

/* A global's initializer is the run of statements that ends in the assignment to it. */
static void
split_initializers(struct search *search)
{
    ir_instruction *first = search->shader->initializers.first;
    IR_FOR_EACH (statement, &search->shader->initializers) {
        const ir_assignment *assignment = ir_as_assignment(statement);
        const ir_variable *global = assignment ? ir_variable_of(assignment->target) : NULL;
        if (global && ir_mode_has(global->mode, MODE_GLOBAL) &&
            !search->initializers[global->number].first) {
            search->initializers[global->number] = (ir_list){first, statement};
            first = statement->next;
        }
    }
    reach_all(search, &(ir_list){first, search->shader->initializers.last});
}

const bool *
ir_find_live(ir_shader *shader)
{
    static const ir_hierarchical_visitor visitor = {
        .enter_dereference_variable = enter_dereference_variable,
        .enter_call = enter_call,
        .enter_expression = enter_expression,
        .enter_if = enter_if,
        .enter_switch = enter_switch,
    };
    struct search search = {
        .shader = shader,
        .is_live = ARENA_ARRAY(shader->arena, bool, shader->variable_count),
        .is_reached = ARENA_ARRAY(shader->arena, bool, shader->function_count),
        .initializers = ARENA_ARRAY(shader->arena, ir_list, shader->variable_count),
    };
    split_initializers(&search);
    if (ir_find_main(shader))
        reach(&search, ir_find_main(shader));
    while (search.pending.count > 0)
        ir_walk(shader, search.pending.items[--search.pending.count], &visitor, &search);
    return search.is_live;
}
