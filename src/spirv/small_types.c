/*
 * Numbers of less than 32 bits, and their capabilities. Many devices can store such numbers but not
 * compute with them, so a module asks for arithmetic only if an instruction needs it.
 */
#include "ir/notation.h"
#include "spirv/encoder.h"

#define ENCODING(name) .encoding = SpvFPEncoding##name
#define X(id, keyword, prefix, suffix, sort, bits, fraction, rank, converts, named, computed, \
          specials, ...)                                                                      \
    [IR_BASE_##id] = {__VA_ARGS__},
static const struct {
    ir_needs needs;
    uint32_t encoding;
} bases[] = {IR_SCALAR_TYPES(X)};
#undef X

void
spirv_require_base(struct encoder *encoder, ir_base base)
{
    spirv_satisfy(encoder, &bases[base].needs, ir_scalar_type(base)->keyword);
}

spirv_id
spirv_declare_minifloat(struct encoder *encoder, const ir_type *type)
{
    spirv_require_base(encoder, type->base);
    return spirv_define(encoder, SECTION_GLOBALS, SpvOpTypeFloat, 0,
                        WORDS(ir_bit_size(type->base), bases[type->base].encoding));
}

static void
require_arithmetic_in(struct encoder *encoder, ir_class class_bits)
{
    for (ir_base base = 0; (class_bits & IR_SMALL) >> base; base++) {
        if (class_bits & IR_SMALL & BIT(base))
            spirv_require_base(encoder, base);
    }
}

void
spirv_require_arithmetic(struct encoder *encoder, const ir_type *type)
{
    require_arithmetic_in(encoder, type->contains);
}

bool
spirv_can_use_freely(const struct encoder *encoder, const ir_type *type)
{
    for (ir_base base = 0; (type->contains & IR_SMALL) >> base; base++) {
        if (type->contains & IR_SMALL & BIT(base) &&
            !spirv_is_declared(encoder, bases[base].needs.capability))
            return false;
    }
    return !(type->contains & IR_MINIFLOATS);
}

void
spirv_require_unstored_small_types(struct encoder *encoder)
{
    ir_class stored = encoder->stored_small_types;
    ir_class allowed =
        (stored & IR_NUMBERS_8 ? IR_NUMBERS_8 : 0) | (stored & IR_NUMBERS_16 ? IR_NUMBERS_16 : 0);
    require_arithmetic_in(encoder, encoder->small_types & ~allowed);
}

void
spirv_require_small_storage(struct encoder *encoder, const ir_type *type, SpvStorageClass storage,
                            bool is_buffer_block)
{
    static const struct {
        SpvStorageClass storage;
        SpvCapability of_8_bits, of_16_bits;
    } classes[] = {
        {SpvStorageClassStorageBuffer, SpvCapabilityStorageBuffer8BitAccess,
         SpvCapabilityStorageBuffer16BitAccess},
        {SpvStorageClassPhysicalStorageBuffer, SpvCapabilityStorageBuffer8BitAccess,
         SpvCapabilityStorageBuffer16BitAccess},
        {SpvStorageClassUniform, SpvCapabilityUniformAndStorageBuffer8BitAccess,
         SpvCapabilityUniformAndStorageBuffer16BitAccess},
        {SpvStorageClassPushConstant, SpvCapabilityStoragePushConstant8,
         SpvCapabilityStoragePushConstant16},
        {SpvStorageClassInput, SpvCapabilityInt8, SpvCapabilityStorageInputOutput16},
        {SpvStorageClassOutput, SpvCapabilityInt8, SpvCapabilityStorageInputOutput16},
        {SpvStorageClassWorkgroup, SpvCapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR,
         SpvCapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR},
    };
    /* Of shared memory, only a block is laid out. */
    bool is_loose = storage == SpvStorageClassWorkgroup && !(type->contains & IR_BLOCKS);
    for (size_t i = 0; type->contains & IR_SMALL && i < COUNT_OF(classes); i++) {
        if (classes[i].storage != storage || is_loose)
            continue;
        encoder->stored_small_types |= type->contains;
        if (type->contains & IR_NUMBERS_8)
            spirv_require(encoder, classes[i].of_8_bits);
        if (type->contains & IR_NUMBERS_16)
            spirv_require(encoder, is_buffer_block ? SpvCapabilityStorageBuffer16BitAccess
                                                   : classes[i].of_16_bits);
        return;
    }
    spirv_require_arithmetic(encoder, type);
}

void
spirv_require_arithmetic_for(struct encoder *encoder, const ssa_value *value)
{
    if (value->is_pointer && value->kind != SSA_PARAMETER)
        return;
    const ir_type *moved = value->kind == SSA_LOAD    ? value->type
                           : value->kind == SSA_STORE ? operand_value(encoder, value, 1)->type
                                                      : NULL;
    /* spirv_convert() sees to its own. */
    if ((moved && !ir_is_aggregate(moved)) ||
        (value->kind == SSA_OPERATION && value->op == IR_OP_CONVERT && !encoder->is_specializing))
        return;
    if (value->type)
        spirv_require_arithmetic(encoder, value->type);
    for (uint32_t i = 0; i < value->operand_count; i++) {
        const ssa_value *operand = operand_value(encoder, value, i);
        if (operand->type && !operand->is_pointer)
            spirv_require_arithmetic(encoder, operand->type);
    }
}
