/* Loops that stay loops. Whatever one writes gets a phi at its head, before its body is walked. */
#include "ir/walker.h"
#include "ssa/walk.h"

/* A part of a variable. */
struct extent {
    uint32_t offset;
    const ir_type *type;
    bool is_exact; /* or else the target lies somewhere in it */
};

static struct extent
extent_of(const ir_rvalue *target)
{
    const ir_rvalue *whole = ir_selected_from(target);
    if (!whole)
        return (struct extent){0, target->type, true};
    struct extent extent = extent_of(whole);
    const ir_dereference_array *element = ir_as_dereference_array(target);
    if (ir_is_parametric(whole->type)) {
        extent.is_exact &= ir_as_constant(element->index) != NULL;
        return extent;
    }
    const ir_constant *known = element ? ir_as_constant(element->index) : NULL;
    extent.is_exact &= !element || (known && known->values[0].u < ir_part_count(whole->type));
    if (!extent.is_exact || whole->type->class_bits & IR_GENTYPES)
        return extent;
    uint32_t index = known ? (uint32_t)known->values[0].u : ir_as_dereference_record(target)->field;
    return (struct extent){extent.offset + ir_part_offset(whole->type, index), target->type, true};
}

struct head {
    struct walk *walk;
    ssa_id opener;
    bool calls_write_globals;
};

/* What is written at an unknown index will be unknown the next time round, so needs no phi. */
static void
make_phis(const struct head *head, const ir_variable *variable, struct extent extent)
{
    struct walk *walk = head->walk;
    uint32_t first = ssa_at(walk, walk->variables[variable->number])->first_cell;
    for (uint32_t i = 0; first && i < ssa_cell_count(extent.type);
         i++, fuel_spend(&walk->fuel, 1)) {
        uint32_t cell = first + extent.offset + i, base = walk->pending.count;
        ssa_id entering = walk->cells.items[cell].value;
        bool needs_phi = entering && entering < head->opener;
        if (!extent.is_exact || (needs_phi && !ssa_can_afford_phis(walk, 2))) {
            ssa_set_cell(walk, cell, 0);
        } else if (needs_phi) {
            const ssa_id operands[] = {entering, head->opener, 0, 0};
            for (size_t j = 0; j < COUNT_OF(operands); j++)
                ssa_push(walk, operands[j]);
            ssa_set_cell(walk, cell, ssa_phi(walk, cell, base));
        }
    }
}

static void
note_target(void *state, const ir_rvalue *target)
{
    make_phis(state, ir_variable_of(target), extent_of(target));
}

static ir_visit_status
enter_statement(ir_walker *walker, ir_instruction *node)
{
    struct head *head = walker->state;
    struct walk *walk = head->walk;
    if (ir_as_variable(node)) /* it may still be that of an earlier copy of this code */
        walk->variables[ir_as_variable(node)->number] = 0;
    if (ir_as_call(node))
        head->calls_write_globals |= ssa_facts(walk, ir_as_call(node)->callee)->writes_globals;
    ir_each_target(node, note_target, head);
    fuel_spend(&walk->fuel, 1);
    return ssa_follows_variables(walk) ? IR_VISIT_CONTINUE : IR_VISIT_STOP;
}

static void
make_head(struct walk *walk, ir_loop *loop, ssa_id opener)
{
    static const ir_hierarchical_visitor visitor = {.enter = enter_statement,
                                                    .skips_rvalues = true};
    struct head head = {walk, opener, false};
    ir_walk(walk->shader, loop, &visitor, &head);
    for (uint32_t i = 0; head.calls_write_globals && i < walk->survey.written_in_calls.count; i++) {
        const ir_variable *variable = walk->survey.written_in_calls.items[i];
        make_phis(&head, variable, (struct extent){0, variable->type, true});
        fuel_spend(&walk->fuel, 1);
    }
}

/* Gives each phi what comes round. One that gets nothing new is a copy of what came in. */
static void
complete_phis(struct walk *walk, ssa_id first, ssa_id end, bool comes_round)
{
    for (ssa_id phi = first; phi < end; phi++) {
        ssa_id value =
            comes_round ? ssa_resolve(walk, ssa_read_cell(walk, ssa_at(walk, phi)->index)) : phi;
        ssa_edit_operands(walk, phi)[2] = value;
        if (value == phi || value == ssa_resolve(walk, ssa_operand(walk, phi, 0))) {
            ssa_at(walk, phi)->kind = SSA_COPY;
            ssa_at(walk, phi)->operand_count = 1;
        }
    }
}

static void
walk_body(struct walk *walk, const ir_loop *loop, struct join *exit)
{
    struct join next, *breaks = walk->breaks, *continues = walk->continues;
    ssa_open_join(walk, &next, exit->opener);
    walk->breaks = exit;
    walk->continues = &next;
    ssa_walk_from(walk, loop->body.first);
    walk->breaks = breaks;
    walk->continues = continues;
    walk->place = loop->base.place;
    ssa_arrive(walk, &next, ssa_divide(walk, exit->opener, SSA_CONTINUING));
    ssa_close_join(walk, &next);
    ssa_merge(walk, &next);
}

ssa_id
ssa_walk_continuing(struct walk *walk, const ir_loop *loop)
{
    bool was_in_continuing = walk->is_in_continuing;
    walk->is_in_continuing = true;
    ssa_walk_from(walk, loop->continuing.first);
    walk->is_in_continuing = was_in_continuing;
    if (!loop->repeat || !walk->is_reached)
        return 0;
    walk->place = loop->repeat->base.place;
    ssa_id repeat = ssa_evaluate(walk, loop->repeat);
    return ssa_known(walk, repeat) && ssa_known(walk, repeat)->u ? 0 : repeat;
}

/* Leaves the edges out of the loop in `exit`, and the cells as they were before it. */
static void
walk_loop(struct walk *walk, ir_loop *loop, struct join *exit)
{
    ssa_id opener = walk->own_epoch = walk->common_epoch = ssa_open(walk, SSA_LOOP, 0);
    ssa_at(walk, opener)->loop_hints = &loop->hints;
    ssa_open_join(walk, exit, opener);
    if (ssa_follows_variables(walk))
        make_head(walk, loop, opener);
    ssa_id phis_end = ssa_next_id(walk);
    walk_body(walk, loop, exit);
    ssa_id repeat = ssa_walk_continuing(walk, loop);
    complete_phis(walk, opener + 1, phis_end, walk->is_reached && !ssa_known(walk, repeat));
    ssa_id end = ssa_close(walk, opener, SSA_END_LOOP, repeat);
    for (ssa_id phi = opener + 1; phi < phis_end; phi++)
        ssa_edit_operands(walk, phi)[3] = end;
    if (repeat)
        ssa_arrive(walk, exit, end);
    ssa_close_join(walk, exit);
    /* It may be left out if it does nothing, unless it never ends, or may wait for another. */
    ssa_at(walk, opener)->is_root = exit->edge_count == 0 || walk->last_poll >= opener;
}

void
ssa_loop(struct walk *walk, ir_loop *loop)
{
    uint32_t deep_returns = ssa_deep_returns(walk);
    if (walk->trial) {
        ssa_unroll(walk, loop);
    } else {
        struct join exit;

        walk_loop(walk, loop, &exit);
        if (!ssa_replace_loop(walk, loop, exit.opener))
            ssa_leave(walk, &exit);
    }
    walk->place = loop->base.place;
    ssa_go_on_returning(walk, deep_returns);
}
