/* Vulkan counts bits and takes derivatives at 32 bits only, so other sizes go by way of that. */
#include "glsl/check/calls.h"

#define OP(...) IR_BUILD(builder, __VA_ARGS__)

enum { WORD_BITS = 32 };

bool
needs_32_bits(ir_op op, const ir_type *type)
{
    uint32_t bases = ir_op_infos[op].signature.class_bits & IR_NUMERICS & ~IR_BOOLS;
    return type->class_bits & (IR_SMALL | IR_MINIFLOATS | IR_INTEGERS_64) && bases &&
           !(type->class_bits & bases);
}

static ir_rvalue *
count_in_halves(ir_builder *builder, ir_op op, ir_rvalue *value)
{
    value = ir_keep(builder, value);
    if (op == IR_OP_FIND_MSB && ir_is_signed(value->type)) {
        ir_rvalue *sign =
            OP(SHR, ir_reuse(builder, value), ir_build_int(builder, 2 * WORD_BITS - 1));
        value = ir_keep(builder, OP(BIT_XOR, value, sign));
    }
    ir_rvalue *upper = OP(SHR, ir_reuse(builder, value), ir_build_int(builder, WORD_BITS));
    ir_rvalue *low = ir_build_operation(
        builder, op, (ir_rvalue *[]){ir_build_convert(builder, value, IR_BASE_UINT)});
    ir_rvalue *high = ir_build_operation(
        builder, op, (ir_rvalue *[]){ir_build_convert(builder, upper, IR_BASE_UINT)});
    if (op == IR_OP_BIT_COUNT)
        return OP(ADD, low, high);

    /* -1, for no bit at all, stays -1: the least as an int, and the greatest as a uint. */
    high = OP(BIT_OR, high, ir_build_int(builder, WORD_BITS));
    if (op == IR_OP_FIND_MSB)
        return OP(MAX, low, high);
    ir_rvalue *least = OP(MIN, ir_build_convert(builder, low, IR_BASE_UINT),
                          ir_build_convert(builder, high, IR_BASE_UINT));
    return ir_build_convert(builder, least, IR_BASE_INT);
}

static ir_rvalue *
widen_and_apply(ir_builder *builder, ir_op op, ir_rvalue **operands)
{
    ir_base base = operands[0]->type->base;
    if (op == IR_OP_BIT_COUNT) /* it must not gain the bits of a sign */
        operands[0] = ir_build_convert(builder, operands[0], ir_unsigned_base(base));
    for (unsigned i = 0; i < ir_op_arity(op); i++)
        operands[i] =
            ir_build_convert(builder, operands[i], ir_base_of_32_bits(operands[i]->type->base));
    ir_rvalue *wide = ir_build_operation(builder, op, operands);
    return op == IR_OP_BIT_REVERSE
               ? OP(SHR, wide, ir_build_int(builder, (int32_t)(WORD_BITS - ir_bit_size(base))))
               : wide;
}

ir_rvalue *
call_at_32_bits(ir_builder *builder, ir_op op, const ir_type *result, ir_rvalue **operands)
{
    ir_rvalue *value = ir_is_wide(operands[0]->type) ? count_in_halves(builder, op, operands[0])
                                                     : widen_and_apply(builder, op, operands);
    return ir_build_convert(builder, value, result->base);
}
