/*
 * Works back from each assignment to something `precise`, through the variables and the arguments
 * that feed it (GLSL 4.60, 4.9). It does not go into a function by way of its result, which is
 * precise only if the function says so. It heeds neither the order of statements nor which part of
 * a variable is meant, so it may mark more than it must, which the language allows.
 */
#include "ir/search.h"
#include "ir/walker.h"
#include "util/vector.h"
#include "visitors/visitors.h"

struct feed {
    ir_instruction *value; /* or a statement, for all its operands */
    struct feed *next;
};

struct propagation {
    struct feed **feeds; /* for each variable, the values assigned to it that are not yet marked */
    VECTOR(ir_instruction *) to_mark;
    struct arena *arena;
    struct map structs;
    ir_instruction *statement; /* whose targets are being noted */
};

/* A few lines make a struct of very many members, so each type is looked into once. */
static bool
has_precise_member(struct propagation *propagation, const ir_type *type)
{
    enum { UNKNOWN, LACKS, HAS };
    type = ir_without_arrays(type);
    if (!ir_is_struct(type))
        return false;
    uint64_t answer = map_get(&propagation->structs, type, 0).number;
    if (answer != UNKNOWN)
        return answer == HAS;
    bool has = false;
    for (uint32_t i = 0; !has && i < type->length; i++)
        has = type->fields[i].qualifiers.flags & IR_FLAG_PRECISE ||
              has_precise_member(propagation, type->fields[i].type);
    map_at(&propagation->structs, type, 0)->number = has ? HAS : LACKS;
    return has;
}

static bool
declares_precise(const ir_instruction *statement, void *state)
{
    const ir_variable *variable = ir_as_variable(statement);
    return variable->qualifiers.flags & IR_FLAG_PRECISE ||
           has_precise_member(state, variable->type);
}

/* ---- Marking one value */

static ir_visit_status
mark_expression(ir_walker *walker UNUSED, ir_expression *expression)
{
    const ir_type *type = expression->base.type;
    expression->is_precise |= ir_is_real(ir_is_cooperative(type) ? ir_part_type(type, 0) : type);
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
note_feed(struct propagation *propagation, const ir_variable *variable, bool is_precise,
          void *value)
{
    struct feed **feeds = &propagation->feeds[variable->number];
    if (is_precise)
        VECTOR_PUSH(propagation->arena, &propagation->to_mark, value);
    else
        *feeds = arena_copy(propagation->arena, &(struct feed){value, *feeds}, sizeof **feeds);
}

static void
note_feed_of(struct propagation *propagation, const ir_rvalue *target, void *value)
{
    note_feed(propagation, ir_variable_of(target),
              ir_flags_of(target) & IR_FLAG_PRECISE ||
                  has_precise_member(propagation, target->type),
              value);
}

static void
note_target(void *state, const ir_rvalue *target)
{
    struct propagation *propagation = state;
    note_feed_of(propagation, target, propagation->statement);
}

static ir_visit_status
enter_assignment(ir_walker *walker, ir_assignment *assignment)
{
    note_feed_of(walker->state, assignment->target, assignment->value);
    return IR_VISIT_CONTINUE;
}

/* Any operand may reach anything that the statement writes. */
static ir_visit_status
note_operands(ir_walker *walker, ir_instruction *statement)
{
    struct propagation *propagation = walker->state;
    propagation->statement = statement;
    ir_each_target(statement, note_target, propagation);
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
enter_call(ir_walker *walker, ir_call *call)
{
    ir_instruction *argument = call->arguments.first;
    IR_FOR_EACH_AS (ir_variable, parameter, &call->callee->parameters) {
        if (!argument) /* it is a callback */
            break;
        if (parameter->mode != IR_MODE_PARAMETER_OUT)
            note_feed(walker->state, parameter, declares_precise(&parameter->base, walker->state),
                      argument);
        argument = argument->next;
    }
    return note_operands(walker, &call->base);
}

/* Where ?: or && has become a branch, its condition is still a part of the expression. */
static ir_visit_status
enter_arm(ir_walker *walker, ir_arm *arm)
{
    const ir_assignment *last = ir_as_assignment(arm->body.last);
    if (last && ir_variable_of(last->target)->mode == IR_MODE_TEMPORARY)
        note_feed_of(walker->state, last->target, arm->condition);
    return IR_VISIT_CONTINUE;
}

void
ir_propagate_precise(ir_shader *shader)
{
    static const ir_hierarchical_visitor finder = {
        .enter_assignment = enter_assignment,
        .enter_call = enter_call,
        .enter_arm = enter_arm,
        .enter = note_operands,
        .skips_rvalues = true,
    };
    static const ir_hierarchical_visitor marker = {.enter_expression = mark_expression,
                                                   .enter_dereference_variable = mark_variable};
    struct propagation propagation = {.arena = shader->arena, .structs.arena = shader->arena};
    if (!ir_search(shader, IR_VARIABLE, declares_precise, &propagation))
        return;
    propagation.feeds = ARENA_ARRAY(shader->arena, struct feed *, shader->variable_count);
    ir_walk(shader, shader, &finder, &propagation);
    while (propagation.to_mark.count > 0)
        ir_walk(shader, propagation.to_mark.items[--propagation.to_mark.count], &marker,
                &propagation);
}
