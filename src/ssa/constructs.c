/* What all constructs are made of: markers, regions and jumps. */
#include "ssa/walk.h"

/* ---- Markers */

static ssa_id
enter_region(struct walk *walk, ssa_id marker)
{
    ssa_at(walk, marker)->is_open = true;
    return walk->region = marker;
}

ssa_id
ssa_open(struct walk *walk, ssa_kind kind, ssa_id operand)
{
    walk->depth++;
    return enter_region(walk, ssa_mark(walk, kind, operand));
}

static ssa_id
end_region(struct walk *walk, ssa_id opener, ssa_kind kind, ssa_id operand)
{
    ssa_at(walk, walk->region)->is_open = false;
    walk->region = opener;
    ssa_id marker = ssa_mark(walk, kind, operand);
    ssa_tie(walk, opener, marker);
    return marker;
}

ssa_id
ssa_divide(struct walk *walk, ssa_id opener, ssa_kind kind)
{
    return enter_region(walk, end_region(walk, opener, kind, 0));
}

ssa_id
ssa_close(struct walk *walk, ssa_id opener, ssa_kind kind, ssa_id operand)
{
    ssa_id marker = end_region(walk, opener, kind, operand);
    walk->region = ssa_at(walk, opener)->region;
    walk->depth--;
    return marker;
}

void
ssa_leave(struct walk *walk, struct join *exit)
{
    ssa_merge(walk, exit);
    if (!walk->is_reached)
        ssa_tie(walk, exit->opener, ssa_mark(walk, SSA_UNREACHABLE, 0));
}

/* ---- Blocks: SPIR-V's cheapest is a switch that has only a default */

void
ssa_open_block(struct walk *walk, struct join *exit)
{
    static const ir_case branch = {.base.kind = IR_CASE, .is_default = true};
    static const ir_list only_default = {IR_NODE(&branch), IR_NODE(&branch)};
    ssa_id opener = ssa_open(walk, SSA_SWITCH, ssa_index(walk, 0));
    ssa_at(walk, opener)->cases = &only_default;
    ssa_open_join(walk, exit, opener);
    exit->can_skip = true;
    exit->home = ssa_divide(walk, opener, SSA_CASE);
}

/* The values within still lead by way of it to the region around. */
static void
dissolve(struct walk *walk, ssa_id marker)
{
    *ssa_at(walk, marker) = (ssa_value){.kind = SSA_NONE, .region = ssa_at(walk, marker)->region};
}

void
ssa_close_block(struct walk *walk, struct join *exit)
{
    bool has_jumps = exit->edge_count > 0;
    walk->is_reached |= exit->is_skipping;
    ssa_id end = ssa_close(walk, exit->opener, SSA_END_SWITCH, 0);
    ssa_arrive(walk, exit, end);
    ssa_close_join(walk, exit);
    if (has_jumps) {
        ssa_leave(walk, exit);
        return;
    }
    dissolve(walk, exit->opener);
    dissolve(walk, exit->home);
    dissolve(walk, end);
    ssa_merge(walk, exit);
}

/* ---- Jumps */

ssa_id
ssa_mark_jump(struct walk *walk, ssa_kind kind, struct join *target, ssa_id condition)
{
    ssa_id jump = ssa_mark(walk, kind, condition);
    ssa_tie(walk, target->opener, jump);
    ssa_arrive(walk, target, jump);
    return jump;
}

void
ssa_jump(struct walk *walk, ssa_kind kind, struct join *target)
{
    if (target->can_skip && walk->region == target->home)
        target->is_skipping = true;
    else if (target->opener)
        ssa_mark_jump(walk, kind, target, 0);
    else
        walk->trial_has_failed = true;
    walk->is_reached = false;
}

void
ssa_exit(struct walk *walk, ssa_kind kind, ssa_id operand)
{
    ssa_id id = ssa_mark(walk, kind, operand);
    ssa_at(walk, id)->is_root = true;
    walk->is_reached = false;
}
