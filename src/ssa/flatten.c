/* Branches that have become small. How small is only known once the dead code is gone. */
#include "ssa/walk.h"

/* The values that may run although their arm is not taken. */
enum { MOST_SPECULATED = 8 };

struct branch {
    ssa_id opener, middle; /* SSA_IF, and SSA_ELSE or 0 */
    uint32_t cost;         /* of both arms; too high if anything has to stay where it is */
    bool is_used[2];       /* for each arm, whether there is anything in it */
};

/* A condition may be what keeps an index in range, or what says that a resource is there. */
static bool
is_safe_to_read(const struct walk *walk, ssa_id pointer)
{
    ssa_id root = ssa_root_of(walk, pointer);
    const ssa_value *variable = ssa_at(walk, root);
    const ir_type *type = variable->type;
    ir_mode mode = variable->variable->mode;
    if (!ir_mode_has(mode, MODE_INTERFACE) || ir_mode_has(mode, MODE_WRITABLE) ||
        ir_is_volatile_input(walk->shader->stage, variable->variable->qualifiers.system_value) ||
        type->contains & (IR_OPAQUES | IR_SPECIALIZED_ARRAYS) || ir_is_array(type))
        return false;
    for (uint32_t i = 1; pointer != root && i < ssa_at(walk, pointer)->operand_count; i++) {
        const ir_scalar *index = ssa_known(walk, ssa_operand(walk, pointer, i));
        if (!index || index->u >= ir_part_count(type))
            return false;
        type = ir_part_type(type, (uint32_t)index->u);
    }
    return !ir_is_aggregate(type);
}

static bool
can_speculate(const struct walk *walk, ssa_id id)
{
    const ssa_value *value = ssa_at(walk, id);
    switch (value->kind) {
    case SSA_EXTRACT:
    case SSA_INSERT:
    case SSA_SHUFFLE:
    case SSA_CONSTRUCT:
        return true;
    case SSA_ACCESS:
        return is_safe_to_read(walk, id);
    case SSA_LOAD:
        return is_safe_to_read(walk, ssa_operand(walk, id, 0));
    case SSA_OPERATION:
        return !ir_op_has(value->op, IR_TRAIT_FRAGMENT) && !ir_op_takes_place(value->op) &&
               !ir_is_opaque(value->type) && !ir_is_parametric(value->type) &&
               (!ir_op_has(value->op, IR_TRAIT_DIVIDES) || ir_is_real(value->type));
    default:
        return false;
    }
}

/* The phi at or after `id` that belongs to the marker before, or 0. */
static ssa_id
next_phi(const struct walk *walk, ssa_id id, ssa_id end)
{
    while (id < end && ssa_at(walk, id)->kind < SSA_PHI)
        id++;
    return id < end && ssa_is(walk, id, SSA_PHI) ? id : 0;
}

static void
make_select(struct walk *walk, ssa_id phi, const struct branch *branch, ssa_id closer)
{
    ssa_id *operands = ssa_edit_operands(walk, phi);
    bool is_then_first = operands[1] == (branch->middle ? branch->middle : closer);
    bool is_true_first = is_then_first != ssa_at(walk, branch->opener)->is_negated;
    ssa_id if_true = operands[is_true_first ? 0 : 2], if_false = operands[is_true_first ? 2 : 0];
    operands[0] = ssa_operand(walk, branch->opener, 0);
    operands[1] = if_true;
    operands[2] = if_false;
    ssa_value *select = ssa_at(walk, phi);
    select->kind = SSA_OPERATION;
    select->op = IR_OP_SELECT;
    select->operand_count = 3;
}

/* The edge that came through the empty arm then comes from the branch itself. */
static void
bypass_empty_arm(struct walk *walk, ssa_id phi, const struct branch *branch, ssa_id closer)
{
    ssa_id *operands = ssa_edit_operands(walk, phi);
    for (unsigned i = 1; i < 4; i += 2)
        operands[i] = branch->is_used[operands[i] == closer] ? closer : branch->opener;
}

/* Drivers have an OpSelect for numbers and pointers, but not for the newer types. */
static bool
can_select(const struct walk *walk, ssa_id closer, ssa_id end)
{
    for (ssa_id phi = next_phi(walk, closer + 1, end); phi; phi = next_phi(walk, phi + 1, end)) {
        if (ir_is_parametric(ssa_type(walk, phi)))
            return false;
    }
    return true;
}

/* Returns whether the branch is gone. */
static bool
close_branch(struct walk *walk, const struct branch *branch, ssa_id closer, ssa_id end)
{
    bool is_flat = branch->cost <= MOST_SPECULATED &&
                   !(ssa_at(walk, branch->opener)->hints & IR_HINT_DONT_FLATTEN) &&
                   can_select(walk, closer, end);
    /* Of two empty arms neither can go, or a phi could not tell its edges apart. */
    bool has_empty_arm = branch->middle && branch->is_used[0] != branch->is_used[1];
    if (!is_flat && !has_empty_arm)
        return false;
    for (ssa_id phi = next_phi(walk, closer + 1, end); phi; phi = next_phi(walk, phi + 1, end))
        (is_flat ? make_select : bypass_empty_arm)(walk, phi, branch, closer);
    ssa_value *opener = ssa_at(walk, branch->opener);
    ssa_at(walk, branch->middle)->kind = SSA_NONE;
    /* The notes in an arm go with it. */
    opener->is_live = !is_flat && branch->is_used[0];
    ssa_at(walk, branch->middle)->is_live = !is_flat && branch->is_used[1];
    opener->has_else = false;
    opener->is_negated ^= !branch->is_used[0];
    if (is_flat)
        opener->kind = ssa_at(walk, closer)->kind = SSA_NONE;
    return is_flat;
}

static void
add_to_arm(struct branch *branch, uint32_t cost)
{
    branch->is_used[branch->middle != 0] = true;
    branch->cost = MIN(branch->cost + cost, MOST_SPECULATED + 1);
}

void
ssa_flatten(struct walk *walk, const ssa_function *function)
{
    VECTOR(struct branch) outer = {0};
    struct branch branch = {0};
    VECTOR_RESERVE(walk->arena, &outer, 1);
    for (ssa_id id = function->first; id < function->end; id++) {
        ssa_kind kind = ssa_at(walk, id)->kind;
        if (kind == SSA_IF) {
            VECTOR_PUSH(walk->arena, &outer, branch);
            branch = (struct branch){.opener = id};
        } else if (kind == SSA_ELSE) {
            branch.middle = id;
        } else if (kind == SSA_END_IF) {
            uint32_t cost =
                close_branch(walk, &branch, id, function->end) ? branch.cost : MOST_SPECULATED + 1;
            branch = outer.items[--outer.count];
            add_to_arm(&branch, cost);
        } else if (kind >= SSA_PHI && branch.opener) {
            add_to_arm(&branch, branch.cost <= MOST_SPECULATED && can_speculate(walk, id)
                                    ? 1
                                    : MOST_SPECULATED + 1);
        }
    }
}
