/*
 * The capabilities for 8 and 16 bits. Many devices can store such numbers but not compute with
 * them, so a module asks for arithmetic only if an instruction needs it.
 */
#include "spirv/encoder.h"

static void
require_arithmetic_in(struct encoder *encoder, uint32_t class_bits)
{
    if (class_bits & IR_INTEGERS_8)
        spirv_require(encoder, SpvCapabilityInt8);
    if (class_bits & IR_INTEGERS_16)
        spirv_require(encoder, SpvCapabilityInt16);
    if (class_bits & IR_FLOAT16S)
        spirv_require(encoder, SpvCapabilityFloat16);
}

void
spirv_require_arithmetic(struct encoder *encoder, const ir_type *type)
{
    require_arithmetic_in(encoder, type->contains);
}

void
spirv_require_unstored_small_types(struct encoder *encoder)
{
    uint32_t stored = encoder->stored_small_types;
    uint32_t allowed =
        (stored & IR_INTEGERS_8 ? IR_INTEGERS_8 : 0) | (stored & IR_NUMBERS_16 ? IR_NUMBERS_16 : 0);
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
    };
    for (size_t i = 0; type->contains & IR_SMALL && i < COUNT_OF(classes); i++) {
        if (classes[i].storage != storage)
            continue;
        encoder->stored_small_types |= type->contains;
        if (type->contains & IR_INTEGERS_8)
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
