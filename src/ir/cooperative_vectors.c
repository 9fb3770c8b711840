/* The rules of GL_NV_cooperative_vector, 8.X. Which types go together is up to the device. */
#include "ir/cooperative.h"

RARE_FILE

static bool
is_vector(const ir_type *type)
{
    return type->class_bits & IR_COOPERATIVE_VECTORS;
}

static bool
is_packed(uint64_t interpretation)
{
    enum { SIGNED_BYTES = 1000491000, UNSIGNED_BYTES };
    return interpretation == SIGNED_BYTES || interpretation == UNSIGNED_BYTES;
}

static const char *
product_fault(const ir_intrinsic *intrinsic)
{
    enum { FROM_M_TO_END = 5 };
    const ir_type *input = ir_type_at(intrinsic, 0), *result = ir_result_type(intrinsic);
    if (!is_vector(input) || !is_vector(result))
        return "it needs two cooperative vectors";
    if (!(result->class_bits & (IR_NUMBERS_32 | IR_FLOAT16S)))
        return "the components of the result must be 'float16_t', 'float', 'int' or 'uint'";
    unsigned of_m = intrinsic->info->signature.count - FROM_M_TO_END;
    const ir_constant *m = ir_constant_of(ir_operand_at(intrinsic, of_m)),
                      *k = ir_constant_of(ir_operand_at(intrinsic, of_m + 1)),
                      *interpretation = ir_constant_of(ir_operand_at(intrinsic, 1));
    if (m && !ir_argument_may_be(result, IR_VECTOR_LENGTH, (uint32_t)m->values->u))
        return "the result must have M components";
    if (interpretation && is_packed(interpretation->values->u))
        return input->class_bits & IR_INTEGERS_32 ? NULL
                                                  : "a packed input must be of 32-bit integers";
    return !k || !interpretation ||
                   ir_argument_may_be(input, IR_VECTOR_LENGTH, (uint32_t)k->values->u)
               ? NULL
               : "the input must have K components";
}

/* Of the array at this index, and the offset after it. */
static const char *
bytes_fault(const ir_intrinsic *intrinsic, unsigned index)
{
    const ir_type *array = ir_type_at(intrinsic, index);
    if (!ir_is_array(array) || !ir_type_in(array->element, (IR_NUMERICS & ~IR_BOOLS) | IR_GENTYPES))
        return "it needs an array of numbers or of vectors";
    return ir_type_in(ir_type_at(intrinsic, index + 1),
                      IR_INTEGERS_32 | IR_INTEGERS_64 | IR_SCALARS)
               ? NULL
               : "an offset must be an integer";
}

const char *
ir_cooperative_vector_fault(const ir_intrinsic *intrinsic)
{
    for (unsigned i = 0; i < intrinsic->info->signature.count; i++) {
        if (ir_passing_at(intrinsic->info, i) == IR_PASS_PLACE && bytes_fault(intrinsic, i))
            return bytes_fault(intrinsic, i);
    }
    const ir_type *vector = intrinsic->result ? intrinsic->result->type : ir_type_at(intrinsic, 2);
    switch (intrinsic->info->id) {
    case INTRINSIC_VECTOR_MUL:
    case INTRINSIC_VECTOR_MUL_ADD:
        return product_fault(intrinsic);
    case INTRINSIC_VECTOR_ADD_OUTER:
        return is_vector(vector) && ir_type_at(intrinsic, 3)->class_bits == vector->class_bits
                   ? NULL
                   : "it needs two cooperative vectors with one type of component";
    default:
        return is_vector(vector) ? NULL : "it needs a cooperative vector";
    }
}
