/* `if` and `switch`. Where the walk knows which way they go, it walks only that. */
#include "ssa/walk.h"

/* ---- If */

/* A branch can take the opposite of a condition for nothing. */
static struct condition
without_not(const struct walk *walk, struct condition condition)
{
    const ssa_value *value = ssa_at(walk, condition.value);
    if (!walk->optimizes || value->kind != SSA_OPERATION || value->op != IR_OP_NOT)
        return condition;
    return (struct condition){ssa_operand(walk, condition.value, 0), !condition.is_negated};
}

static struct condition
evaluate_condition(struct walk *walk, const ir_arm *arm)
{
    const ir_expression *test = ir_as_expression(arm->condition);
    bool is_negated = test && test->op == IR_OP_NOT;
    walk->place = arm->base.place;
    ssa_id value = ssa_evaluate(walk, is_negated ? test->operands[0] : arm->condition);
    return without_not(walk, (struct condition){value, is_negated});
}

static bool
is_known_to_be(const struct walk *walk, struct condition condition, bool truth)
{
    const ir_scalar *known = ssa_known(walk, condition.value);
    return known && (known->u != condition.is_negated) == truth;
}

static void
open_if(struct walk *walk, struct join *join, struct condition condition)
{
    ssa_open_join(walk, join, ssa_open(walk, SSA_IF, condition.value));
    ssa_at(walk, join->opener)->is_negated = condition.is_negated;
}

static void
take_other_way(struct walk *walk, struct join *join, ssa_id end_of_first)
{
    ssa_arrive(walk, join, end_of_first);
    ssa_rewind(walk, join);
    walk->is_reached = true;
}

static void
begin_else(struct walk *walk, struct join *join)
{
    ssa_at(walk, join->opener)->has_else = true;
    take_other_way(walk, join, ssa_divide(walk, join->opener, SSA_ELSE));
}

static void
close_if(struct walk *walk, struct join *join)
{
    ssa_id end = ssa_close(walk, join->opener, SSA_END_IF, 0);
    bool has_else = ssa_at(walk, join->opener)->has_else;
    if (!has_else)
        take_other_way(walk, join, end);
    ssa_arrive(walk, join, has_else ? end : join->opener);
    ssa_close_join(walk, join);
    ssa_leave(walk, join);
}

/* Out of a loop, which is how every loop tests, it needs no construct of its own. */
void
ssa_break_if(struct walk *walk, struct condition condition)
{
    struct join *target = walk->breaks, join;
    if (is_known_to_be(walk, condition, false))
        return;
    if (is_known_to_be(walk, condition, true)) {
        ssa_jump(walk, SSA_BREAK, target);
    } else if (ssa_is(walk, target->opener, SSA_LOOP)) {
        ssa_id jump = ssa_mark_jump(walk, SSA_BREAK_IF, target, condition.value);
        ssa_at(walk, jump)->is_negated = condition.is_negated;
    } else {
        open_if(walk, &join, condition);
        ssa_jump(walk, SSA_BREAK, target);
        close_if(walk, &join);
    }
}

/* The arms of a ladder nest, but it is walked by iteration. */
struct rung {
    struct join join;
    struct rung *outer;
};

/* Returns whether the arms after it can be reached. */
static bool
walk_arm(struct walk *walk, ir_arm *arm, struct rung **innermost, bool has_else)
{
    ssa_walk_from(walk, arm->setup.first);
    if (!walk->is_reached)
        return false;
    struct condition condition = evaluate_condition(walk, arm);
    if (is_known_to_be(walk, condition, false))
        return true;
    if (!has_else && ir_as_break(arm->body.first)) {
        ssa_break_if(walk, condition);
        return false;
    }
    if (is_known_to_be(walk, condition, true)) {
        ir_accept(arm, &walk->visitor);
        return false;
    }
    struct rung *rung = arena_alloc(walk->arena, sizeof *rung);
    rung->outer = *innermost;
    *innermost = rung;
    open_if(walk, &rung->join, condition);
    ssa_at(walk, rung->join.opener)->hints = arm->hints.flags;
    ir_accept(arm, &walk->visitor);
    if (has_else)
        begin_else(walk, &rung->join);
    return has_else;
}

void
ssa_if(struct walk *walk, const ir_if *branch)
{
    ir_instruction *rest = ssa_takes_the_rest(walk, &branch->base) ? branch->base.next : NULL;
    struct rung *innermost = NULL;
    bool goes_on = true;
    for (ir_instruction *arm = branch->arms.first; arm && goes_on; arm = arm->next)
        goes_on =
            walk_arm(walk, (ir_arm *)arm, &innermost, arm->next || branch->otherwise.first || rest);
    if (goes_on) {
        ssa_walk_from(walk, branch->otherwise.first);
        ssa_walk_from(walk, rest);
    }
    walk->place = branch->base.place;
    for (; innermost; innermost = innermost->outer)
        close_if(walk, &innermost->join);
}

/* ---- Switch */

/* Or NULL. */
static const ir_case *
case_for(const ir_switch *choice, ir_scalar selector)
{
    const ir_case *otherwise = NULL;
    IR_FOR_EACH_AS (ir_case, branch, &choice->cases) {
        IR_FOR_EACH_AS (ir_constant, label, &branch->labels) {
            if ((uint32_t)label->values[0].u == (uint32_t)selector.u)
                return branch;
        }
        otherwise = branch->is_default ? branch : otherwise;
    }
    return otherwise;
}

/* The cases before it are walked too, unreached, for their declarations. */
static void
walk_known_case(struct walk *walk, const ir_switch *choice, const ir_case *start, struct join *exit)
{
    ssa_open_block(walk, exit);
    walk->is_reached = false;
    IR_FOR_EACH_AS (ir_case, branch, &choice->cases) {
        walk->is_reached |= branch == start;
        ir_accept(branch, &walk->visitor);
    }
    ssa_close_block(walk, exit);
}

static void
walk_all_cases(struct walk *walk, const ir_switch *choice, ssa_id selector, struct join *exit)
{
    ssa_id opener = ssa_open(walk, SSA_SWITCH, selector);
    struct join entry; /* of each case in turn: from the one before, and from the switch */
    bool has_default = false;
    ssa_at(walk, opener)->cases = &choice->cases;
    ssa_at(walk, opener)->hints = choice->hints.flags;
    ssa_open_join(walk, exit, opener);
    ssa_open_join(walk, &entry, opener);
    walk->is_reached = false;
    IR_FOR_EACH_AS (ir_case, branch, &choice->cases) {
        take_other_way(walk, &entry, ssa_divide(walk, opener, SSA_CASE));
        ssa_arrive(walk, &entry, opener);
        ssa_merge(walk, &entry);
        ir_accept(branch, &walk->visitor);
        has_default |= branch->is_default;
    }
    ssa_arrive(walk, exit, ssa_close(walk, opener, SSA_END_SWITCH, 0));
    ssa_close_join(walk, &entry);
    walk->is_reached = !has_default;
    ssa_arrive(walk, exit, opener);
    ssa_close_join(walk, exit);
    ssa_leave(walk, exit);
}

void
ssa_switch(struct walk *walk, const ir_switch *choice)
{
    struct join exit, *outer = walk->breaks;
    uint32_t deep_returns = ssa_deep_returns(walk);
    ssa_id selector = ssa_evaluate(walk, choice->selector);
    const ir_scalar *known = ssa_known(walk, selector);
    const ir_case *start = known ? case_for(choice, *known) : NULL;
    walk->breaks = &exit;
    if (start)
        walk_known_case(walk, choice, start, &exit);
    else if (!known)
        walk_all_cases(walk, choice, selector, &exit);
    walk->breaks = outer;
    walk->place = choice->base.place;
    ssa_go_on_returning(walk, deep_returns);
}
