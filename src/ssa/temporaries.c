/*
 * The tree's temporaries, when the walk does not optimise. Each call, intrinsic and early operand
 * has one, and most are written once and read right after, which needs no memory. So a temporary
 * and its stores begin *dormant*: they have their places in the buffer, but as SSA_NONE. They wake
 * if anything needs more than the last value.
 */
#include "ssa/walk.h"

ssa_id
ssa_locate_temporary(struct walk *walk, const ir_variable *temporary)
{
    if (!walk->variables[temporary->number])
        ssa_at(walk, ssa_variable(walk, temporary))->kind = SSA_NONE;
    return walk->variables[temporary->number];
}

void
ssa_hold(struct walk *walk, ssa_id temporary, ssa_id store)
{
    ssa_at(walk, store)->kind = SSA_NONE;
    ssa_tie(walk, temporary, store);
}

ssa_id
ssa_held(const struct walk *walk, const ir_rvalue *value)
{
    if (!ssa_may_be_dormant(walk, value))
        return 0;
    ssa_id temporary = walk->variables[ir_as_dereference_variable(value)->variable->number];
    ssa_id store = ssa_is(walk, temporary, SSA_NONE) ? ssa_at(walk, temporary)->tied : 0;
    /* From another region, the store may not have run, or a later one may have, in a loop. */
    if (!store || ssa_at(walk, store)->region != walk->region)
        return 0;
    /* The encoder holds a constant to rules that do not go for what the source has here. */
    ssa_id held = ssa_operand(walk, store, 1);
    return ssa_is(walk, held, SSA_CONSTANT) ? 0 : held;
}

RARE void
ssa_wake(struct walk *walk, ssa_id temporary)
{
    ssa_at(walk, temporary)->kind = SSA_VARIABLE;
    for (ssa_id store = ssa_at(walk, temporary)->tied; store; store = ssa_at(walk, store)->tied)
        ssa_at(walk, store)->kind = SSA_STORE;
}
