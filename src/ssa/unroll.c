/*
 * Unrolling, by trying it. A loop is first walked as a loop, and then again as what it does, round
 * by round. That fails as soon as a jump depends on something unknown, or the code is no smaller.
 * So nothing has to recognise a counter, and a loop that only works out constants leaves no code.
 */
#include "ssa/walk.h"

enum { MOST_ROUNDS = 256 };

/* In instructions, as far as can be told before the sweep. */
static uint32_t
cost_of(const struct walk *walk, ssa_id id)
{
    static const uint8_t of_markers[] = {
        [SSA_IF] = 3,         [SSA_ELSE] = 2,     [SSA_END_IF] = 2, [SSA_LOOP] = 3,
        [SSA_CONTINUING] = 2, [SSA_END_LOOP] = 2, [SSA_SWITCH] = 2, [SSA_CASE] = 1,
        [SSA_END_SWITCH] = 2, [SSA_BREAK_IF] = 2,
    };
    ssa_kind kind = ssa_at(walk, id)->kind;
    if (kind < SSA_PHI || kind == SSA_COPY)
        return 0;
    if (kind == SSA_STORE || kind == SSA_ACCESS) {
        const ssa_value *variable = ssa_at(walk, ssa_root_of(walk, ssa_operand(walk, id, 0)));
        /* An array may still be needed in memory, for an index that is not known. */
        return !variable->first_cell || variable->is_root ||
               variable->type->contains & IR_ANY(ARRAY);
    }
    return kind < COUNT_OF(of_markers) && of_markers[kind] ? of_markers[kind] : 1;
}

static bool
is_promising(struct walk *walk)
{
    struct trial *trial = walk->trial;
    for (; trial->counted < ssa_next_id(walk); trial->counted++)
        trial->cost += cost_of(walk, trial->counted);
    walk->trial_has_failed |= trial->cost >= trial->cost_to_beat || !ssa_can_afford_copies(walk);
    return !walk->trial_has_failed;
}

/* Returns whether there is another round. */
static bool
walk_round(struct walk *walk, const ir_loop *loop)
{
    fuel_spend(&walk->fuel, 1);
    walk->continues->is_skipping = false;
    ssa_walk_from(walk, loop->body.first);
    walk->is_reached |= walk->continues->is_skipping;
    ssa_id repeat = ssa_walk_continuing(walk, loop);
    walk->trial_has_failed |= repeat && !ssa_known(walk, repeat);
    return is_promising(walk) && walk->is_reached && !repeat;
}

void
ssa_unroll(struct walk *walk, const ir_loop *loop)
{
    struct join *breaks = walk->breaks, *continues = walk->continues;
    struct join exit = {.can_skip = true, .home = walk->region}, next = exit;
    walk->breaks = &exit;
    walk->continues = &next;
    for (unsigned rounds = 1; walk_round(walk, loop); rounds++)
        walk->trial_has_failed |= rounds == MOST_ROUNDS;
    walk->is_reached |= exit.is_skipping;
    walk->breaks = breaks;
    walk->continues = continues;
}

/* Or 0 if there is a loop in it: what could not be unrolled once is not tried again. */
static uint32_t
cost_of_loop(const struct walk *walk, ssa_id opener)
{
    uint32_t cost = cost_of(walk, opener);
    for (ssa_id id = opener + 1; id < ssa_next_id(walk); id++) {
        if (ssa_is(walk, id, SSA_LOOP))
            return 0;
        cost += cost_of(walk, id);
    }
    return cost;
}

bool
ssa_replace_loop(struct walk *walk, const ir_loop *loop, ssa_id first)
{
    ssa_id end = ssa_next_id(walk);
    struct trial trial = {.cost_to_beat =
                              ssa_can_afford_copies(walk) ? cost_of_loop(walk, first) : 0,
                          .counted = end};
    if (!trial.cost_to_beat || loop->hints.flags & IR_HINT_DONT_UNROLL)
        return false;
    struct join attempt;
    uint32_t notes_of_loop = walk->notes ? walk->notes->count : 0;
    ssa_open_join(walk, &attempt, 0);
    walk->trial = &trial;
    walk->is_reached = true;
    ssa_unroll(walk, loop);
    ssa_arrive(walk, &attempt, 0);
    ssa_close_join(walk, &attempt);
    walk->trial = NULL;
    if (walk->trial_has_failed) {
        walk->trial_has_failed = false;
        ssa_drop(walk, end, ssa_next_id(walk));
        if (walk->notes)
            walk->notes->count = notes_of_loop;
        return false;
    }
    ssa_drop(walk, first, end);
    if (walk->notes)
        ssa_drop_notes(walk, first, notes_of_loop);
    ssa_merge(walk, &attempt);
    return true;
}
