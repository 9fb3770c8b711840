/* From a signature and a T to types, and from types back to T. */
#include "ir/signature.h"

const ir_type *
ir_operand_type(ir_operand operand, const ir_type *generic)
{
    static const char samplers[][16] = {"sampler2D", "sampler2DArray", "sampler1DArray"};
    unsigned rows = operand >> 6 & 7, named = operand >> 9 & 127, columns = (operand >> 16 & 3) + 1;
    switch (ir_form_of(operand)) {
    case IR_FORM_NUMERIC:
        return ir_matrix_type(named, columns, rows);
    case IR_FORM_OPAQUE:
        return rows ? ir_type_named(samplers[rows - 1]) : ir_opaque_type(named);
    case IR_FORM_T:
        return generic;
    case IR_FORM_T_OF:
        return ir_with_base(generic, named);
    case IR_FORM_SCALAR_OF_T:
        return ir_scalar_type(generic->base);
    case IR_FORM_SUM_OF_T:
        return ir_scalar_type(ir_is_small(generic) ? ir_base_of_32_bits(generic->base)
                                                   : generic->base);
    case IR_FORM_COLUMN_OF_T:
        return ir_vector_type(generic->base, generic->rows);
    case IR_FORM_ROW_OF_T:
        return ir_vector_type(generic->base, generic->columns);
    case IR_FORM_TRANSPOSED_T:
        return ir_matrix_type(generic->base, generic->rows, generic->columns);
    case IR_FORM_SIGNED_T:
        return ir_with_base(generic, ir_base_with(IR_SORT_SIGNED, ir_bit_size(generic->base)));
    case IR_FORM_UNSIGNED_T:
        return ir_with_base(generic, ir_unsigned_base(generic->base));
    default:
        return &ir_void_type;
    }
}

static bool
matches(ir_operand operand, const ir_type *generic, const ir_type *type)
{
    switch (ir_form_of(operand)) {
    case IR_FORM_T: /* the commonest */
        return type == generic;
    case IR_FORM_T_OR_SCALAR:
        return type == generic || type == ir_scalar_type(generic->base);
    case IR_FORM_CONDITION_FOR_T:
        return type == ir_scalar_type(IR_BASE_BOOL) ||
               (ir_is_numeric(generic) && type == ir_with_base(generic, IR_BASE_BOOL));
    case IR_FORM_SHIFT_FOR_T:
        return type->class_bits & IR_INTEGERS &&
               (ir_is_scalar(type) || type == ir_with_base(generic, type->base));
    default:
        if (ir_length_of(operand))
            return ir_is_array(type) && type->length == ir_length_of(operand) &&
                   !type->length_variable && type->element == ir_operand_type(operand, generic);
        return type == ir_operand_type(operand, generic);
    }
}

/* Integers give the narrowest matrix, from which a conversion leads to any other. */
static const ir_type *
matrix_of(const ir_type *column, const ir_type *row)
{
    if (!ir_is_vector(column) || !ir_is_vector(row))
        return &ir_error_type;
    return ir_matrix_type(column->class_bits & IR_REALS ? column->base : IR_BASE_FLOAT16, row->rows,
                          column->rows);
}

WORTH_INLINING const ir_type *
ir_infer_generic(const ir_signature *signature, const ir_type *const *types)
{
    const ir_type *widest = &ir_void_type;
    for (unsigned i = 0; i < signature->count; i++) {
        ir_form form = ir_form_of(signature->operands[i]);
        if (form == IR_FORM_T || (form == IR_FORM_T_OR_SCALAR && !ir_is_scalar(types[i])))
            return types[i];
        if (form == IR_FORM_T_OR_SCALAR)
            widest = types[i];
        if (form == IR_FORM_ROW_OF_T)
            return matrix_of(types[i - 1], types[i]);
    }
    return widest;
}

const ir_type *
ir_signature_result(const ir_signature *signature, const ir_type *const *types)
{
    const ir_type *generic = ir_infer_generic(signature, types);
    if (signature->class_bits && !ir_type_in(generic, signature->class_bits))
        return NULL;
    for (unsigned i = 0; i < signature->count; i++) {
        if (ir_form_of(signature->operands[i]) != IR_FORM_BY_RULE &&
            !matches(signature->operands[i], generic, types[i]))
            return NULL;
    }
    return ir_operand_type(signature->result, generic);
}
