/*
 * Works back from each assignment to something `precise`, through the variables that feed it. It
 * heeds neither the order of statements nor which part of a variable is meant, so it may mark more
 * than it must, which the language allows.
 */
#include "ir/search.h"
#include "ir/walker.h"
#include "util/vector.h"
#include "visitors/visitors.h"

struct feed {
    ir_rvalue *value;
    struct feed *next;
};

struct propagation {
    struct feed **feeds; /* for each variable, the values assigned to it that are not yet marked */
    VECTOR(ir_variable *) fed;
    VECTOR(ir_rvalue *) to_mark;
};

static bool
has_precise_member(const ir_type *type)
{
    type = ir_without_arrays(type);
    for (uint32_t i = 0; ir_is_block(type) && i < type->length; i++) {
        if (type->fields[i].qualifiers.flags & IR_FLAG_PRECISE)
            return true;
    }
    return false;
}

static bool
declares_precise(const ir_instruction *statement, void *state UNUSED)
{
    const ir_variable *variable = ir_as_variable(statement);
    return variable->qualifiers.flags & IR_FLAG_PRECISE || has_precise_member(variable->type);
}

/* ---- Marking one value */

static ir_visit_status
mark_expression(ir_walker *walker UNUSED, ir_expression *expression)
{
    expression->is_precise |= ir_is_real(expression->base.type);
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
mark_variable(ir_walker *walker, ir_dereference_variable *name)
{
    struct propagation *propagation = walker->state;
    struct feed **feeds = &propagation->feeds[name->variable->number];
    for (; *feeds; *feeds = (*feeds)->next)
        VECTOR_PUSH(walker->arena, &propagation->to_mark, (*feeds)->value);
    return IR_VISIT_CONTINUE;
}

/* ---- Finding what feeds what */

static void
note_feed(ir_walker *walker, const ir_rvalue *target, ir_rvalue *value)
{
    struct propagation *propagation = walker->state;
    ir_variable *variable = ir_variable_of(target);
    if (ir_flags_of(target) & IR_FLAG_PRECISE) {
        VECTOR_PUSH(walker->arena, &propagation->to_mark, value);
        return;
    }
    struct feed **feeds = &propagation->feeds[variable->number];
    *feeds = arena_copy(walker->arena, &(struct feed){value, *feeds}, sizeof **feeds);
    VECTOR_PUSH(walker->arena, &propagation->fed, variable);
}

static ir_visit_status
enter_assignment(ir_walker *walker, ir_assignment *assignment)
{
    note_feed(walker, assignment->target, assignment->value);
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
enter_intrinsic(ir_walker *walker, ir_intrinsic *intrinsic)
{
    for (unsigned i = 0; intrinsic->result && i < ir_op_infos[intrinsic->op].operand_count; i++)
        note_feed(walker, intrinsic->result, intrinsic->operands[i]);
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
enter_call(ir_walker *walker, ir_call *call)
{
    struct propagation *propagation = walker->state;
    const ir_instruction *parameter = call->callee->parameters.first;
    IR_FOR_EACH_AS (ir_rvalue, argument, &call->arguments) {
        if (ir_as_variable(parameter)->qualifiers.flags & IR_FLAG_PRECISE)
            VECTOR_PUSH(walker->arena, &propagation->to_mark, argument);
        parameter = parameter->next;
    }
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
mark_what_was_found(ir_walker *walker, ir_function *function UNUSED)
{
    static const ir_hierarchical_visitor marker = {.enter_expression = mark_expression,
                                                   .enter_dereference_variable = mark_variable};
    struct propagation *propagation = walker->state;
    while (propagation->to_mark.count > 0)
        ir_walk(walker->shader, propagation->to_mark.items[--propagation->to_mark.count], &marker,
                propagation);
    while (propagation->fed.count > 0)
        propagation->feeds[propagation->fed.items[--propagation->fed.count]->number] = NULL;
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
leave_shader(ir_walker *walker, ir_shader *shader UNUSED)
{
    return mark_what_was_found(walker, NULL);
}

void
ir_propagate_precise(ir_shader *shader)
{
    static const ir_hierarchical_visitor finder = {
        .enter_assignment = enter_assignment,
        .enter_intrinsic = enter_intrinsic,
        .enter_call = enter_call,
        .leave_function = mark_what_was_found,
        .leave_shader = leave_shader,
        .skips_rvalues = true,
    };
    if (!ir_search(shader, IR_VARIABLE, declares_precise, NULL))
        return;
    struct propagation propagation = {
        .feeds = ARENA_ARRAY(shader->arena, struct feed *, shader->variable_count)};
    ir_walk(shader, shader, &finder, &propagation);
}
