/*
 * Once `discard` is a demote, the invocation runs on, so that its neighbours can take derivatives.
 * But the shader was written for it to stop: it may be in a loop that only the discard leaves, or
 * come to one that the discard was to keep it from. To leave such loops at once would spoil the
 * derivatives after all those that do end. So a discarded invocation counts its rounds, and after
 * too many it breaks out of each loop. Loops that plainly count up to an end are left as they are.
 */
#include "ir/search.h"
#include "ir/walker.h"
#include "visitors/visitors.h"

RARE_FILE

enum { MOST_ROUNDS = 1024 };

struct limiter {
    bool calls_discard;              /* some function other than main() has one */
    ir_variable *discarded, *rounds; /* NULL while no loop needs them */
};

/* ---- Loops that count */

static const ir_variable *
named_by(const ir_rvalue *value)
{
    const ir_dereference_variable *name = ir_as_dereference_variable(value);
    return name && !ir_mode_has(name->variable->mode, MODE_GLOBAL) ? name->variable : NULL;
}

static double
number_in(const ir_rvalue *constant)
{
    return ir_scalar_convert(ir_as_constant(constant)->values[0], constant->type->base,
                             IR_BASE_DOUBLE)
        .f;
}

/* The `c` of a loop that starts with `if (!c) break;`, or NULL. */
static const ir_expression *
condition_of(const ir_loop *loop)
{
    const ir_if *test = ir_as_if(loop->body.first);
    const ir_arm *arm = test ? ir_as_arm(test->arms.first) : NULL;
    const ir_expression *negation =
        arm && ir_as_break(arm->body.first) ? ir_as_expression(arm->condition) : NULL;
    return negation && negation->op == IR_OP_NOT ? ir_as_expression(negation->operands[0]) : NULL;
}

/* What the statement adds to the counter, if that is a constant; or else 0. */
static double
step_of(const ir_instruction *statement, const ir_variable *counter)
{
    const ir_assignment *step = ir_as_assignment(statement);
    const ir_expression *sum = step ? ir_as_expression(step->value) : NULL;
    if (!sum || (sum->op != IR_OP_ADD && sum->op != IR_OP_SUB) ||
        named_by(step->target) != counter || named_by(sum->operands[0]) != counter ||
        !ir_as_constant(sum->operands[1]))
        return 0;
    return number_in(sum->operands[1]) * (sum->op == IR_OP_ADD ? 1 : -1);
}

/* What a loop does to the variables of its condition. */
struct writes {
    const ir_variable *counter, *bound;
    unsigned count;
};

static void
note_target(void *state, const ir_rvalue *target)
{
    struct writes *writes = state;
    writes->count +=
        ir_variable_of(target) == writes->counter || ir_variable_of(target) == writes->bound;
}

static ir_visit_status
note_writes(ir_walker *walker, ir_instruction *statement)
{
    ir_each_target(statement, note_target, walker->state);
    return IR_VISIT_CONTINUE;
}

/* 1 if the loop ends as its counter rises, -1 if as it falls, and 0 if neither is sure. */
static int
direction_of(const ir_expression *condition)
{
    const ir_rvalue *bound = condition->operands[1];
    /* Every unsigned number is at least 0, and at most what 0 - 1 gives. */
    bool can_be_passed = ir_is_signed(bound->type) ||
                         (ir_as_constant(bound) && (int32_t)ir_as_constant(bound)->values[0].u > 0);
    switch (condition->op) {
    case IR_OP_LESS:
        return 1;
    case IR_OP_GREATER:
        return -1;
    case IR_OP_LESS_EQUAL:
        return can_be_passed;
    case IR_OP_GREATER_EQUAL:
        return -can_be_passed;
    default:
        return 0;
    }
}

/* Of for (...; i < bound; i += step) and its like, where nothing else writes those; or else 0. */
static double
step_towards_bound(ir_loop *loop, const ir_expression *condition)
{
    static const ir_hierarchical_visitor visitor = {.enter = note_writes, .skips_rvalues = true};
    if (!condition->operands[1] || !direction_of(condition))
        return 0;
    struct writes writes = {named_by(condition->operands[0]),
                            ir_variable_of(condition->operands[1]), 0};
    if (!writes.counter || (!writes.bound && !ir_as_constant(condition->operands[1])))
        return 0;
    double step = 0;
    IR_FOR_EACH (statement, &loop->continuing)
        step += step_of(statement, writes.counter) * direction_of(condition);
    ir_walk(NULL, loop, &visitor, &writes);
    return writes.count == 1 && step > 0 ? step : 0;
}

/*
 * A distant bound may never be reached by a real counter, which stalls. And if the loop itself may
 * discard, such a bound may only be there for the form.
 */
static bool
ends_by_itself(const struct limiter *limiter, ir_loop *loop)
{
    const ir_expression *condition = condition_of(loop);
    double step = condition ? step_towards_bound(loop, condition) : 0;
    if (step == 0)
        return false;
    const ir_rvalue *bound = condition->operands[1];
    if (ir_as_constant(bound) && number_in(bound) > 0 && number_in(bound) <= MOST_ROUNDS * step)
        return true;
    return !ir_is_real(bound->type) && !ir_holds(loop, IR_DISCARD) &&
           !(limiter->calls_discard && ir_holds(loop, IR_CALL));
}

/* ---- The others */

static ir_variable *
add_counter(ir_builder *builder, const char *name)
{
    ir_variable *counter = ir_prepend_global(builder->shader, builder->place, name,
                                             ir_scalar_type(IR_BASE_INT), IR_MODE_PRIVATE);
    counter->initializer = ir_build_int(builder, 0);
    return counter;
}

static ir_visit_status
limit_rounds(ir_walker *walker, ir_loop *loop)
{
    struct limiter *limiter = walker->state;
    if (ends_by_itself(limiter, loop))
        return IR_VISIT_CONTINUE;
    ir_list check = {0}, end = {0};
    ir_builder builder = ir_builder_for(walker->shader, &check, loop->base.place);
    if (!limiter->rounds) {
        limiter->rounds = add_counter(&builder, "discarded_rounds");
        limiter->discarded = add_counter(&builder, "discarded");
    }
    ir_emit_assignment(&builder, ir_build_dereference(&builder, limiter->rounds),
                       IR_BUILD(&builder, ADD, ir_build_dereference(&builder, limiter->rounds),
                                ir_build_dereference(&builder, limiter->discarded)));
    ir_append(&end, ir_break_new(walker->arena, loop->base.place));
    ir_emit_if(&builder,
               IR_BUILD(&builder, GREATER, ir_build_dereference(&builder, limiter->rounds),
                        ir_build_int(&builder, MOST_ROUNDS)),
               end);
    ir_splice(&loop->body, condition_of(loop) ? loop->body.first : NULL, check);
    return IR_VISIT_CONTINUE;
}

static bool
discards_outside_main(const ir_shader *shader)
{
    const ir_function *main_function = ir_find_main(shader);
    IR_FOR_EACH_AS (ir_function, function, &shader->functions) {
        if (function != main_function && ir_holds(function, IR_DISCARD))
            return true;
    }
    return false;
}

static ir_visit_status
note_discard(ir_walker *walker, ir_discard *discard)
{
    const struct limiter *limiter = walker->state;
    ir_builder builder = ir_builder_before(walker, discard->base.place);
    ir_emit_assignment(&builder, ir_build_dereference(&builder, limiter->discarded),
                       ir_build_int(&builder, 1));
    return IR_VISIT_CONTINUE;
}

void
ir_limit_discarded_loops(ir_shader *shader)
{
    static const ir_hierarchical_visitor at_loops = {.enter_loop = limit_rounds,
                                                     .skips_rvalues = true};
    static const ir_hierarchical_visitor at_discards = {.leave_discard = note_discard,
                                                        .skips_rvalues = true};
    if (shader->stage != GLIR_STAGE_FRAGMENT || !ir_holds(shader, IR_DISCARD))
        return;
    struct limiter limiter = {.calls_discard = discards_outside_main(shader)};
    ir_walk(shader, shader, &at_loops, &limiter);
    if (limiter.discarded)
        ir_walk(shader, shader, &at_discards, &limiter);
}
