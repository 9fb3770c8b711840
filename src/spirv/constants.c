/* Constants and specialisation constants. */
#include "spirv/encoder.h"

/* Each specialization constant is its own, whatever its default. */
static spirv_id
define_scalar(struct encoder *encoder, const ir_type *type, ir_scalar value, bool is_special)
{
    static const SpvOp ops[2][3] = {
        {SpvOpConstant, SpvOpConstantFalse, SpvOpConstantTrue},
        {SpvOpSpecConstant, SpvOpSpecConstantFalse, SpvOpSpecConstantTrue}};
    bool is_bool = type->base == IR_BASE_BOOL;
    SpvOp op = ops[is_special][is_bool ? 1 + (value.u != 0) : 0];
    spirv_id type_id = spirv_type(encoder, type);
    /* An integer of less than a word fills that with its sign. */
    uint64_t bits = ir_is_real(type) ? ir_scalar_bits(value, type->base) : value.u;
    const uint32_t words[] = {(uint32_t)bits, (uint32_t)(bits >> 32)};
    size_t count = is_bool ? 0 : ir_is_wide(type) ? 2 : 1;
    return is_special ? spirv_define(encoder, SECTION_GLOBALS, op, type_id, words, count)
                      : spirv_define_once(encoder, op, type_id, words, count);
}

bool
spirv_replicates(struct encoder *encoder, const ir_type *type, const uint32_t *parts, size_t count)
{
    bool replicates = encoder->shader->has_property[IR_PROPERTY_REPLICATED_COMPOSITES] ||
                      (ir_is_long(type) && ir_is_uncounted(type));
    for (size_t i = 1; replicates && i < count; i++)
        replicates = parts[i] == parts[0];
    if (replicates)
        spirv_require(encoder, SpvCapabilityReplicatedCompositesEXT);
    return replicates;
}

NOINLINE static spirv_id
composite(struct encoder *encoder, const ir_type *type, const ir_scalar *values,
          struct type_variant variant)
{
    spirv_id type_id = spirv_type_variant(encoder, type, variant);
    uint32_t base = encoder->scratch.count;
    for (uint32_t i = 0, count = ir_part_count(type); i < count; i++) {
        const ir_type *part = ir_part_type(type, i);
        spirv_push(encoder, spirv_constant_variant(encoder, part, values, variant));
        values += part->components;
    }
    size_t count;
    const uint32_t *parts = spirv_pop(encoder, base, &count);
    if (spirv_replicates(encoder, type, parts, count))
        return spirv_define_once(encoder, SpvOpConstantCompositeReplicateEXT, type_id, parts, 1);
    return spirv_define_once(encoder, SpvOpConstantComposite, type_id, parts, count);
}

spirv_id
spirv_constant_variant(struct encoder *encoder, const ir_type *type, const ir_scalar *values,
                       struct type_variant variant)
{
    if (type->base == IR_BASE_BOOL && holds_bools_as_words(variant))
        type = ir_with_base(type, IR_BASE_UINT);
    return ir_is_scalar(type) ? define_scalar(encoder, type, *values, false)
                              : composite(encoder, type, values, variant);
}

NOINLINE static spirv_id
long_number(struct encoder *encoder, const ir_type *type, ir_scalar value)
{
    ir_scalar *values = arena_alloc(encoder->arena, type->components * sizeof *values);
    for (uint32_t i = 0; i < type->components; i++)
        values[i] = value;
    return spirv_constant(encoder, type, values);
}

spirv_id
spirv_number(struct encoder *encoder, const ir_type *type, uint32_t value)
{
    ir_scalar x = ir_scalar_convert((ir_scalar){.u = value}, IR_BASE_UINT, type->base);
    return ir_is_long(type) ? long_number(encoder, type, x)
                            : spirv_constant(encoder, type, (const ir_scalar[]){x, x, x, x});
}

spirv_id
spirv_specialization(struct encoder *encoder, const ssa_value *value)
{
    const ir_variable *variable = value->variable;
    const ssa_value *initial = operand_value(encoder, value, 0);
    spirv_id id = operand_id(encoder, value, 0);
    /* Otherwise the id is that of some other constant, and has its own name or none. */
    bool is_own_id = initial->kind != SSA_CONSTANT && initial->kind != SSA_SPECIALIZATION;
    if (ir_has_layout(&variable->qualifiers, IR_LAYOUT_CONSTANT_ID)) {
        id = define_scalar(encoder, value->type, *initial->constant, true);
        DECORATE(encoder, id, SpvDecorationSpecId,
                 variable->qualifiers.layout[IR_LAYOUT_CONSTANT_ID]);
        is_own_id = true;
    }
    if (is_own_id)
        spirv_decorate_by_directives(encoder, (struct decorated){.id = id},
                                     variable->qualifiers.directives);
    if (is_own_id && variable->name[0])
        spirv_name(encoder, id, variable->name);
    if (is_own_id && variable->qualifiers.system_value == SYSTEM_VALUE_WORKGROUP_SIZE)
        DECORATE(encoder, id, SpvDecorationBuiltIn, SpvBuiltInWorkgroupSize);
    return encoder->globals[variable->number] = id;
}
