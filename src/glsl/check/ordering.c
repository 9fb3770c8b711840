/*
 * Left-to-right evaluation. An rvalue is only worked out by the statement that holds it, which may
 * come after the statements that a later operand needed. Those could change what it reads, so the
 * earlier operand is put into a temporary, back at the point where the source has it.
 */
#include "glsl/check/expressions.h"

/* A temporary is written before its one expression uses it, and not again. */
static bool
never_changes(const ir_variable *variable)
{
    if (variable->qualifiers.system_value == SYSTEM_VALUE_HELPER_INVOCATION ||
        variable->qualifiers.system_value == SYSTEM_VALUE_RAY_T_MAX)
        return false; /* a demote changes the one, and a reported hit the other */
    return variable->mode == IR_MODE_TEMPORARY || !ir_mode_has(variable->mode, MODE_WRITABLE);
}

static bool
is_fixed_leaf(const ir_rvalue *value)
{
    return ir_as_constant(value) ||
           (ir_as_dereference_variable(value) && never_changes(ir_variable_of(value)));
}

static void
spill_indices(ir_builder *builder, ir_rvalue *place, bool spares_variables)
{
    for (; place; place = ir_selected_from(place)) {
        ir_dereference_array *element = ir_as_dereference_array(place);
        if (!element)
            continue;
        ir_rvalue **index = ir_unmarked_index(element);
        if (!is_fixed_leaf(*index) && !(spares_variables && ir_as_dereference_variable(*index)))
            *index = ir_spill(builder, *index);
    }
}

static ir_rvalue *
freeze(ir_builder *builder, ir_rvalue *value)
{
    const ir_variable *variable = ir_variable_of(value);
    ir_expression *expression = ir_as_expression(value);
    if (expression && ir_is_opaque(value->type)) {
        for (unsigned i = 0; i < ir_op_arity(expression->op); i++)
            expression->operands[i] = freeze(builder, expression->operands[i]);
    } else if (variable &&
               (never_changes(variable) || !ir_can_store(builder->shader, value->type))) {
        spill_indices(builder, value, false);
    } else if (!ir_as_constant(value) && ir_can_store(builder->shader, value->type)) {
        return ir_spill(builder, value);
    }
    return value;
}

NOINLINE static ir_rvalue *
freeze_at(struct checker *checker, ir_rvalue *value, ir_instruction *mark)
{
    ir_list statements = {0};
    ir_builder builder = ir_builder_for(checker->shader, &statements, value->base.place);
    value = freeze(&builder, value);
    ir_splice(checker->builder.list, mark, statements);
    return value;
}

ir_rvalue *
value_as_of(struct checker *checker, ir_rvalue *value, ir_instruction *mark)
{
    return mark == current_mark(checker) ? value : freeze_at(checker, value, mark);
}

void
place_as_of(struct checker *checker, ir_rvalue *place, ir_instruction *mark)
{
    if (mark == current_mark(checker))
        return;
    ir_list statements = {0};
    ir_builder builder = ir_builder_for(checker->shader, &statements, place->base.place);
    spill_indices(&builder, place, false);
    ir_splice(checker->builder.list, mark, statements);
}

void
settle_all_indices(ir_builder *builder, ir_rvalue *place)
{
    spill_indices(builder, place, false);
}

void
settle_indices(struct checker *checker, ir_rvalue *place)
{
    spill_indices(builder_at(checker, place->base.place), place, true);
}

static bool
may_do_harm(const ir_rvalue *value)
{
    const ir_dereference_array *element = ir_as_dereference_array(value);
    const ir_expression *expression = ir_as_expression(value);
    /* The condition may be what keeps an index within its array. */
    if (element)
        return !ir_as_constant(element->index) ||
               element->array->type->contains &
                   (IR_UNSIZED_ARRAYS | IR_SPECIALIZED_ARRAYS | IR_SPECIALIZED_VECTORS);
    if (expression)
        return ir_op_has(expression->op, IR_TRAIT_DIVIDES) && !ir_is_real(value->type);
    if (ir_as_dereference_variable(value))
        return ir_mode_is_exposed(ir_variable_of(value)->mode);
    return ir_as_texture(value);
}

/* Spends one of the budget on each node. */
static bool
is_harmless_within(const ir_rvalue *value, int *budget)
{
    if (--*budget < 0 || may_do_harm(value))
        return false;
    bool harmless = true;
    for (const ir_slot *slot = ir_kind_infos[value->base.kind].slots; harmless && slot->shape;
         slot++) {
        if (slot->shape != IR_SLOT_LIST) {
            harmless = !*ir_slot_rvalue(value, slot) ||
                       is_harmless_within(*ir_slot_rvalue(value, slot), budget);
            continue;
        }
        IR_FOR_EACH_AS (ir_rvalue, part, ir_slot_list(value, slot))
            harmless = harmless && is_harmless_within(part, budget);
    }
    return harmless;
}

bool
is_harmless(const ir_rvalue *value)
{
    enum { NODES_CHEAPER_THAN_A_BRANCH = 12 };
    int budget = NODES_CHEAPER_THAN_A_BRANCH;
    return is_harmless_within(value, &budget);
}
