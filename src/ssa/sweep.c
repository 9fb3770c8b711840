/*
 * Dead code. What has an effect is live, and so is whatever a live value uses, stands in or has
 * tied to it. So a branch, a loop, a variable or a function goes once nothing in it or from it is
 * needed.
 */
#include "ssa/walk.h"

static void
mark(struct walk *walk, ssa_id id)
{
    if (!ssa_at(walk, id)->is_live) {
        ssa_at(walk, id)->is_live = true;
        ssa_push(walk, id);
    }
}

static void
mark_roots(struct walk *walk, ssa_id first, ssa_id end)
{
    for (ssa_id id = first; id < end; id++) {
        if (ssa_at(walk, id)->is_root)
            mark(walk, id);
    }
}

static void
mark_function(struct walk *walk, ssa_function *function)
{
    if (function->is_dropped) {
        function->is_dropped = false;
        mark_roots(walk, function->first, function->end);
    }
}

static void
mark_what_it_needs(struct walk *walk, ssa_id id)
{
    const ssa_value *value = ssa_at(walk, id);
    ssa_id *operands = ssa_edit_operands(walk, id);
    for (uint32_t i = 0; i < value->operand_count; i++)
        mark(walk, operands[i] = ssa_resolve(walk, operands[i]));
    mark(walk, value->tied);
    if (value->kind != SSA_VARIABLE && value->kind != SSA_PARAMETER)
        mark(walk, value->region);
    if (value->kind == SSA_CALL || value->kind == SSA_FUNCTION)
        mark_function(walk, value->callee);
}

static void
propagate(struct walk *walk)
{
    while (walk->pending.count > 0)
        mark_what_it_needs(walk, walk->pending.items[--walk->pending.count]);
}

/* By id: whether it is dead, and may be the only use of an input or a resource. */
static const bool *
find_last_uses(const struct walk *walk)
{
    bool *is_last_use = ARENA_ARRAY(walk->arena, bool, ssa_next_id(walk));
    for (ssa_id id = 0; id < ssa_next_id(walk); id++) {
        const ssa_value *value = ssa_at(walk, id);
        if (value->is_live)
            continue;
        /* These also depend on what is no operand of theirs. */
        is_last_use[id] =
            value->kind == SSA_VARIABLE || value->kind == SSA_PHI || value->kind == SSA_CALL;
        for (uint32_t i = 0; i < value->operand_count; i++)
            is_last_use[id] |= is_last_use[ssa_operand(walk, id, i)];
    }
    return is_last_use;
}

/*
 * A store that is overwritten stays if the module would lose an input or a resource with it. That
 * is there with other compilers, and an application that reflects on the module may look for it.
 */
static void
keep_the_interface(struct walk *walk)
{
    const bool *is_last_use = walk->overwritten.count ? find_last_uses(walk) : NULL;
    for (uint32_t i = 0; i < walk->overwritten.count; i++) {
        if (is_last_use[walk->overwritten.items[i]])
            mark(walk, walk->overwritten.items[i]);
    }
    propagate(walk);
}

static void
drop_the_dead(struct walk *walk, ssa_id first, ssa_id end, bool is_all_dead)
{
    for (ssa_id id = first; id < end; id++) {
        if (!ssa_at(walk, id)->is_live || (is_all_dead && !ssa_is_global(walk->module, id)))
            ssa_at(walk, id)->kind = SSA_NONE;
    }
}

static const bool *
list_globals(const struct walk *walk)
{
    bool *has_global = ARENA_ARRAY(walk->arena, bool, walk->shader->variable_count);
    IR_FOR_EACH_AS (ir_variable, variable, &walk->shader->globals)
        has_global[variable->number] = !ssa_is(walk, walk->variables[variable->number], SSA_NONE);
    return has_global;
}

void
ssa_sweep(struct walk *walk)
{
    const ssa_module *module = walk->module;
    for (uint32_t i = 0; i < module->functions.count; i++)
        module->functions.items[i]->is_dropped = true;
    mark_roots(walk, 0, module->prologue_end);
    mark_function(walk, module->functions.items[0]);
    propagate(walk);
    keep_the_interface(walk);
    for (uint32_t i = 0; walk->notes && i < module->functions.count; i++)
        ssa_resolve_notes(walk, module->functions.items[i]);

    drop_the_dead(walk, 0, module->prologue_end, false);
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const ssa_function *function = module->functions.items[i];
        drop_the_dead(walk, function->first, function->end, function->is_dropped);
        ssa_flatten(walk, function);
    }
    walk->module->has_global = list_globals(walk);
}
