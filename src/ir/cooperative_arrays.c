/* The rules of GL_QCOM_cooperative_matrix_conversion, 8.X. */
#include "ir/cooperative.h"
#include "ir/ordering.h"

RARE_FILE

enum { ELEMENTS = IR_NUMBERS_32 | IR_FLOAT16S, BITS_OF_A_FACTOR = 256 };

static bool
is_array_of(const ir_type *type, ir_class bases)
{
    return ir_is_array(type) && !ir_is_unsized(type) &&
           ir_type_in(type->element, bases | IR_SCALARS);
}

static uint64_t
bits_of(const ir_type *array)
{
    return (uint64_t)array->length * ir_bit_size(array->element->base);
}

/* The array is a row of the matrix, or a column of one for gl_MatrixUseB. */
static const char *
line_fault(const ir_type *matrix, const ir_type *array)
{
    if (!ir_is_cooperative(matrix) ||
        !ir_argument_may_be(matrix, IR_MATRIX_SCOPE, IR_SCOPE_SUBGROUP) ||
        matrix->arguments[IR_MATRIX_USE].variable)
        return "it needs a matrix for gl_ScopeSubgroup whose use is known";
    uint32_t use = matrix->arguments[IR_MATRIX_USE].number;
    const ir_type *component = ir_component_type(matrix);
    const ir_argument *length =
        &matrix->arguments[use == IR_USE_B ? IR_MATRIX_ROWS : IR_MATRIX_COLUMNS];
    bool is_factor = use != IR_USE_ACCUMULATOR;
    if (!(component->class_bits & (IR_SHORT_REALS | (is_factor ? IR_INTEGERS_8 : IR_INTEGERS_32))))
        return "a component must be a float of 16 or 32 bits, or an integer of 8 in a factor and "
               "of 32 in an accumulator";
    if (!is_array_of(array, BIT(component->base) | IR_UINTS))
        return "it needs an array of the matrix's components, or of 'uint'";
    uint64_t of_line = (uint64_t)length->number * ir_bit_size(component->base),
             bits = is_factor ? BITS_OF_A_FACTOR : of_line;
    if (!length->variable && of_line != bits)
        return "a row of A, and a column of B, must have 256 bits";
    return array->length_variable || (length->variable && !is_factor) || bits_of(array) == bits
               ? NULL
               : "the array must have the size of a row, or for gl_MatrixUseB of a column";
}

const char *
ir_array_conversion_fault(const ir_intrinsic *intrinsic)
{
    const ir_type *from = ir_type_at(intrinsic, 0), *to = ir_result_type(intrinsic);
    ir_intrinsic_id id = intrinsic->info->id;
    if (id == INTRINSIC_ARRAY_TO_MATRIX)
        return line_fault(to, from);
    if (id == INTRINSIC_MATRIX_TO_ARRAY)
        return line_fault(from, to);
    if (!is_array_of(from, ELEMENTS) || !is_array_of(to, ELEMENTS))
        return "it needs two arrays of 'int', 'uint', 'float' or 'float16_t' that have sizes";
    if (id == INTRINSIC_ARRAY_BITCAST)
        return from->length_variable || to->length_variable || bits_of(from) == bits_of(to)
                   ? NULL
                   : "the arrays must have as many bits";
    if (from->element != to->element)
        return "the arrays must have one type of element";
    return ir_is_int_or_uint(ir_type_at(intrinsic, 1)) ? NULL : "the index must be an integer";
}
