#include "ir/walker.h"
#include "util/text.h"
#include "visitors/visitors.h"

struct lowering {
    struct map buffers; /* by binding */
    ir_list made;
};

/* In the order of the operations on counters. */
static const struct {
    ir_op op;
    int operand; /* for those that have none */
} replacements[] = {
    {IR_OP_ATOMIC_ADD, 0}, {IR_OP_ATOMIC_ADD, 1},      {IR_OP_ATOMIC_ADD, -1},
    {IR_OP_ATOMIC_ADD, 0}, {IR_OP_ATOMIC_ADD, 0},      {IR_OP_ATOMIC_MIN, 0},
    {IR_OP_ATOMIC_MAX, 0}, {IR_OP_ATOMIC_AND, 0},      {IR_OP_ATOMIC_OR, 0},
    {IR_OP_ATOMIC_XOR, 0}, {IR_OP_ATOMIC_EXCHANGE, 0}, {IR_OP_ATOMIC_COMPARE_SWAP, 0},
};
_Static_assert(COUNT_OF(replacements) == IR_OP_COUNTER_COMPARE_SWAP - IR_OP_COUNTER_READ + 1,
               "each operation on a counter needs a replacement");

const char *
ir_counter_block_name(struct arena *arena, uint32_t binding)
{
    return arena_format(arena, "gl_AtomicCounters%u", binding);
}

static ir_variable *
buffer_of(ir_walker *walker, const ir_variable *counter)
{
    struct lowering *lowering = walker->state;
    uint32_t binding = counter->qualifiers.layout[IR_LAYOUT_BINDING];
    union map_value *known = map_at(&lowering->buffers, lowering, binding);
    if (!known->pointer) {
        ir_field *field = ARENA_NEW(walker->arena, ir_field);
        field->name = "counters";
        field->type = ir_array_type(&walker->shader->types, ir_scalar_type(IR_BASE_UINT), 0, NULL);
        ir_set_layout(&field->qualifiers, IR_LAYOUT_OFFSET, 0);
        known->pointer = ir_variable_create(
            walker->shader, counter->base.place, "",
            ir_block_type(walker->arena, ir_counter_block_name(walker->arena, binding), field, 1,
                          IR_PACKING_STD430),
            IR_MODE_BUFFER);
        ir_append(&lowering->made, known->pointer);
    }
    return known->pointer;
}

static ir_visit_status
enter_variable(ir_walker *walker, ir_variable *variable)
{
    if (variable->type->contains & IR_ANY(ATOMIC_COUNTER))
        ir_remove(walker);
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
enter_intrinsic(ir_walker *walker, ir_intrinsic *intrinsic)
{
    if (intrinsic->op < IR_OP_COUNTER_READ || intrinsic->op > IR_OP_COUNTER_COMPARE_SWAP)
        return IR_VISIT_CONTINUE;
    ir_builder builder = ir_builder_before(walker, intrinsic->base.place);
    ir_rvalue **operands = intrinsic->operands;
    const ir_variable *counter = ir_variable_of(operands[0]);
    ir_rvalue *first = ir_build_int(
        &builder, (int32_t)(counter->qualifiers.layout[IR_LAYOUT_OFFSET] / sizeof(uint32_t)));
    ir_rvalue *counters =
        ir_build_part(&builder, ir_build_dereference(&builder, buffer_of(walker, counter)), 0);
    operands[0] =
        ir_build_index(&builder, counters,
                       IR_BUILD(&builder, ADD, first, ir_build_flat_index(&builder, operands[0])));

    unsigned row = intrinsic->op - IR_OP_COUNTER_READ;
    if (!operands[1])
        operands[1] = ir_build_convert(&builder, ir_build_int(&builder, replacements[row].operand),
                                       IR_BASE_UINT);
    if (intrinsic->op == IR_OP_COUNTER_SUB)
        operands[1] = IR_BUILD(&builder, NEG, operands[1]);
    intrinsic->op = replacements[row].op;
    return IR_VISIT_CONTINUE;
}

void
ir_lower_counters(ir_shader *shader)
{
    static const ir_hierarchical_visitor visitor = {.enter_variable = enter_variable,
                                                    .enter_intrinsic = enter_intrinsic,
                                                    .skips_rvalues = true};
    struct lowering lowering = {.buffers = {.arena = shader->arena}};
    ir_walk(shader, shader, &visitor, &lowering);
    ir_splice(&shader->globals, shader->globals.last, lowering.made);
}
