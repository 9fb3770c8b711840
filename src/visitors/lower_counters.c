/*
 * Vulkan has no atomic counters. Those of each binding become one array of uints in a buffer, and
 * each operation on a counter becomes the atomic on its element. Under the relaxed rules they keep
 * their names, so only their type changes here.
 */
#include "ir/walker.h"
#include "util/text.h"
#include "visitors/visitors.h"

RARE_FILE

struct lowering {
    struct map buffers; /* by binding */
    ir_list made;
};

static const struct {
    uint16_t id;    /* ir_intrinsic_id */
    int8_t operand; /* for those that have none */
} replacements[INTRINSIC_COUNT] = {
    [INTRINSIC_COUNTER_READ] = {INTRINSIC_ATOMIC_ADD, 0},
    [INTRINSIC_COUNTER_INCREMENT] = {INTRINSIC_ATOMIC_ADD, 1},
    [INTRINSIC_COUNTER_DECREMENT] = {INTRINSIC_ATOMIC_ADD, -1},
    [INTRINSIC_COUNTER_ADD] = {INTRINSIC_ATOMIC_ADD, 0},
    [INTRINSIC_COUNTER_SUB] = {INTRINSIC_ATOMIC_ADD, 0},
    [INTRINSIC_COUNTER_MIN] = {INTRINSIC_ATOMIC_MIN, 0},
    [INTRINSIC_COUNTER_MAX] = {INTRINSIC_ATOMIC_MAX, 0},
    [INTRINSIC_COUNTER_AND] = {INTRINSIC_ATOMIC_AND, 0},
    [INTRINSIC_COUNTER_OR] = {INTRINSIC_ATOMIC_OR, 0},
    [INTRINSIC_COUNTER_XOR] = {INTRINSIC_ATOMIC_XOR, 0},
    [INTRINSIC_COUNTER_EXCHANGE] = {INTRINSIC_ATOMIC_EXCHANGE, 0},
    [INTRINSIC_COUNTER_COMPARE_SWAP] = {INTRINSIC_ATOMIC_COMPARE_SWAP, 0},
};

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

static ir_rvalue *
element_for(ir_walker *walker, ir_builder *builder, const ir_rvalue *place)
{
    const ir_variable *counter = ir_variable_of(place);
    ir_rvalue *first = ir_build_int(
        builder, (int32_t)(counter->qualifiers.layout[IR_LAYOUT_OFFSET] / sizeof(uint32_t)));
    ir_rvalue *counters =
        ir_build_part(builder, ir_build_dereference(builder, buffer_of(walker, counter)), 0);
    return ir_build_index(builder, counters,
                          IR_BUILD(builder, ADD, first, ir_build_flat_index(builder, place)));
}

/* Without a lowering as its state, it leaves the counter where it is. */
static ir_visit_status
enter_intrinsic(ir_walker *walker, ir_intrinsic *intrinsic)
{
    ir_intrinsic_id id = intrinsic->info->id;
    if (!replacements[id].id)
        return IR_VISIT_CONTINUE;
    ir_builder builder = ir_builder_before(walker, intrinsic->base.place);
    ir_rvalue *place = ir_operand_at(intrinsic, 0), *data = ir_operand_at(intrinsic, 1),
              *last = ir_operand_at(intrinsic, 2);
    if (walker->state)
        place = element_for(walker, &builder, place);
    if (!data)
        data = ir_build_convert(&builder, ir_build_int(&builder, replacements[id].operand),
                                IR_BASE_UINT);
    data->base.next = NULL;

    intrinsic->info = &ir_intrinsic_infos[replacements[id].id];
    intrinsic->operands = (ir_list){0};
    ir_append(&intrinsic->operands, place);
    ir_append(&intrinsic->operands,
              id == INTRINSIC_COUNTER_SUB ? IR_BUILD(&builder, NEG, data) : data);
    if (last)
        ir_append(&intrinsic->operands, last);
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

void
ir_retype_counters(ir_shader *shader)
{
    static const ir_hierarchical_visitor visitor = {.enter_intrinsic = enter_intrinsic,
                                                    .skips_rvalues = true};
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->type->contains & IR_ANY(ATOMIC_COUNTER))
            variable->type =
                ir_with_element(&shader->types, variable->type, ir_scalar_type(IR_BASE_UINT));
    }
    ir_refresh_types(shader);
    ir_walk(shader, shader, &visitor, NULL);
}
