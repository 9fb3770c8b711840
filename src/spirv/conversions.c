/* From one kind or size of number to another. */
#include "spirv/encoder.h"

static spirv_id
unary(struct encoder *encoder, SpvOp op, const ir_type *type, spirv_id operand)
{
    return spirv_compute(encoder, op, spirv_type(encoder, type), &operand, 1);
}

static spirv_id
change_sign(struct encoder *encoder, spirv_id id, const ir_type *from, const ir_type *to)
{
    if (!encoder->is_specializing)
        return unary(encoder, SpvOpBitcast, to, id);
    /* A specialisation constant cannot be bitcast, but adding zero may change its sign too. */
    spirv_id type = spirv_type(encoder, to);
    return spirv_compute(encoder, SpvOpIAdd, type, WORDS(id, spirv_number(encoder, from, 0)));
}

static spirv_id
extend_with_zeroes(struct encoder *encoder, spirv_id id, const ir_type *from, const ir_type *to)
{
    /* Before SPIR-V 1.4, a specialisation constant can only be extended with its sign. */
    if (encoder->is_specializing) {
        spirv_id extended = unary(encoder, SpvOpSConvert, to, id),
                 low_word = spirv_number(encoder, to, UINT32_MAX >> (32 - ir_bit_size(from->base)));
        return spirv_compute(encoder, SpvOpBitwiseAnd, spirv_type(encoder, to),
                             WORDS(extended, low_word));
    }
    const ir_type *magnitude = ir_with_base(to, ir_unsigned_base(to->base));
    id = unary(encoder, SpvOpUConvert, magnitude, id);
    return to == magnitude ? id : change_sign(encoder, id, magnitude, to);
}

static spirv_id
convert_integer(struct encoder *encoder, spirv_id id, const ir_type *from, const ir_type *to)
{
    if (ir_is_real(to))
        return unary(encoder, ir_is_signed(from) ? SpvOpConvertSToF : SpvOpConvertUToF, to, id);
    if (ir_bit_size(to->base) == ir_bit_size(from->base))
        return change_sign(encoder, id, from, to);
    if (ir_bit_size(to->base) > ir_bit_size(from->base) && !ir_is_signed(from))
        return extend_with_zeroes(encoder, id, from, to);
    return unary(encoder, SpvOpSConvert, to, id);
}

/* That much any device can do with the numbers that it can store. */
static bool
only_resizes(const ir_type *from, const ir_type *to)
{
    return ir_is_real(from) == ir_is_real(to) &&
           (from->class_bits | to->class_bits) & IR_NUMBERS_32 &&
           !((from->class_bits | to->class_bits) & IR_BOOLS);
}

spirv_id
spirv_convert(struct encoder *encoder, spirv_id id, const ir_type *from, const ir_type *to)
{
    /* VUID-StandaloneSpirv-OpConvertFToU-12465 */
    if (from->class_bits & IR_MICROSCALING && !ir_is_real(to)) {
        const ir_type *wide = ir_with_base(from, IR_BASE_FLOAT);
        return spirv_convert(encoder, spirv_convert(encoder, id, from, wide), wide, to);
    }
    if (!only_resizes(from, to)) {
        const ir_type *stored = ir_is_only_stored(encoder->shader, from) ? from : to;
        const ir_type *wide = ir_with_base(from, ir_base_of_32_bits(stored->base));
        if (ir_is_only_stored(encoder->shader, stored))
            return spirv_convert(encoder, spirv_convert(encoder, id, from, wide), wide, to);
        spirv_require_arithmetic(encoder, from);
        spirv_require_arithmetic(encoder, to);
    }
    spirv_id type = spirv_type(encoder, to);
    if (from->base == IR_BASE_BOOL) {
        spirv_id one = spirv_number(encoder, to, 1), zero = spirv_number(encoder, to, 0);
        return spirv_compute(encoder, SpvOpSelect, type, WORDS(id, one, zero));
    }
    if (to->base == IR_BASE_BOOL)
        return spirv_compute(encoder, ir_is_real(from) ? SpvOpFUnordNotEqual : SpvOpINotEqual, type,
                             WORDS(id, spirv_number(encoder, from, 0)));
    if (!ir_is_real(from))
        return convert_integer(encoder, id, from, to);
    if (ir_is_real(to))
        return unary(encoder, SpvOpFConvert, to, id);
    return unary(encoder, ir_is_signed(to) ? SpvOpConvertFToS : SpvOpConvertFToU, to, id);
}
