/*
 * The rules of GL_KHR_cooperative_matrix and GL_NV_cooperative_matrix2, 5.9 and 8.X. An argument of
 * a type may be a specialization constant, and is then mostly given the benefit of the doubt.
 */
#include "ir/cooperative.h"

#include "ir/queries.h"

/* ---- The arguments of types */

static bool
may_be(const ir_type *type, unsigned index, uint32_t number)
{
    return type->arguments[index].variable || type->arguments[index].number == number;
}

/* Whether the argument of `a` may be `times` that of `b`. */
static bool
may_match(const ir_type *a, unsigned of_a, const ir_type *b, unsigned of_b, uint32_t times)
{
    return b->arguments[of_b].variable || may_be(a, of_a, times * b->arguments[of_b].number);
}

static bool
may_share(const ir_type *a, const ir_type *b, unsigned index)
{
    return may_match(a, index, b, index, 1);
}

static bool
are_same(const ir_type *a, unsigned of_a, const ir_type *b, unsigned of_b)
{
    return a->arguments[of_a].variable == b->arguments[of_b].variable &&
           a->arguments[of_a].number == b->arguments[of_b].number;
}

static bool
is_matrix_for(const ir_type *type, uint32_t use)
{
    return ir_is_cooperative(type) && may_be(type, IR_MATRIX_USE, use);
}

/* ---- Operations */

bool
ir_changes_use(const ir_type *from, const ir_type *to)
{
    return !are_same(from, IR_MATRIX_USE, to, IR_MATRIX_USE) &&
           may_be(from, IR_MATRIX_USE, IR_USE_ACCUMULATOR) &&
           (to->arguments[IR_MATRIX_USE].variable ||
            !may_be(to, IR_MATRIX_USE, IR_USE_ACCUMULATOR));
}

static bool
converts(const ir_type *from, const ir_type *to)
{
    return to && to != from && ir_is_cooperative(to) && may_share(from, to, IR_MATRIX_SCOPE) &&
           may_share(from, to, IR_MATRIX_ROWS) && may_share(from, to, IR_MATRIX_COLUMNS) &&
           (may_share(from, to, IR_MATRIX_USE) || ir_changes_use(from, to));
}

static bool
saturates(const ir_type *from, const ir_type *to)
{
    return converts(from, to) && ir_component_type(to)->class_bits & IR_FLOAT8S &&
           ir_component_type(from) != ir_component_type(to);
}

const ir_type *
ir_cooperative_type(ir_op op, const ir_type *const *operands, const ir_type *wanted)
{
    const ir_type *matrix = operands[0], *component = ir_component_type(matrix);
    switch (op) {
    case IR_OP_COOPERATIVE_LENGTH:
        return ir_scalar_type(IR_BASE_UINT);
    case IR_OP_COOPERATIVE_CONVERT:
        return converts(matrix, wanted) ? wanted : NULL;
    case IR_OP_COOPERATIVE_SATURATE:
        return saturates(matrix, wanted) ? wanted : NULL;
    default:
        return ir_is_minifloat(component) ||
                       (op == IR_OP_COOPERATIVE_SCALE && operands[1] != component)
                   ? NULL
                   : matrix;
    }
}

/* ---- Intrinsics */

static const ir_type *
operand_type(const ir_intrinsic *intrinsic, unsigned index)
{
    return ir_operand_at(intrinsic, index) ? ir_operand_at(intrinsic, index)->type : &ir_void_type;
}

static const ir_type *
result_type(const ir_intrinsic *intrinsic)
{
    return intrinsic->result ? intrinsic->result->type : &ir_void_type;
}

/* UINT32_MAX if it is no constant int. */
static uint32_t
mask_at(const ir_intrinsic *intrinsic, unsigned index)
{
    const ir_constant *constant = ir_as_constant(ir_operand_at(intrinsic, index));
    return constant && constant->base.type == ir_scalar_type(IR_BASE_INT)
               ? (uint32_t)constant->values->u
               : UINT32_MAX;
}

static const char *
transfer_fault(const ir_intrinsic *intrinsic)
{
    bool stores = intrinsic->info->id == INTRINSIC_COOPERATIVE_STORE;
    const ir_rvalue *layout = ir_operand_at(intrinsic, 1 + stores);
    if (!ir_is_cooperative(stores ? operand_type(intrinsic, 1) : result_type(intrinsic)))
        return "it needs a cooperative matrix";
    if (!ir_type_in(operand_type(intrinsic, 0), (IR_NUMERICS & ~IR_BOOLS) | IR_GENTYPES))
        return "it needs an array of numbers or of vectors";
    if (!ir_is_constant_leaf(layout) || !ir_is_int_or_uint(layout->type))
        return "the layout must be a constant, such as gl_CooperativeMatrixLayoutRowMajor";
    return ir_is_int_or_uint(operand_type(intrinsic, 2 + stores)) ? NULL
                                                                  : "the stride must be an integer";
}

/* As in glslc, sizes that are specialized have to be the very same. */
static const char *
mul_add_fault(const ir_intrinsic *intrinsic)
{
    const ir_type *a = operand_type(intrinsic, 0), *b = operand_type(intrinsic, 1),
                  *c = operand_type(intrinsic, 2);
    if (!is_matrix_for(a, IR_USE_A) || !is_matrix_for(b, IR_USE_B) ||
        !is_matrix_for(c, IR_USE_ACCUMULATOR))
        return "it needs matrices for gl_MatrixUseA, gl_MatrixUseB and gl_MatrixUseAccumulator";
    if (!may_share(a, b, IR_MATRIX_SCOPE) || !may_share(a, c, IR_MATRIX_SCOPE))
        return "the matrices must have one scope";
    if (!are_same(a, IR_MATRIX_COLUMNS, b, IR_MATRIX_ROWS))
        return "A must have as many columns as B has rows";
    if (!are_same(a, IR_MATRIX_ROWS, c, IR_MATRIX_ROWS) ||
        !are_same(b, IR_MATRIX_COLUMNS, c, IR_MATRIX_COLUMNS) || result_type(intrinsic) != c)
        return "the accumulator must have the rows of A and the columns of B";
    return mask_at(intrinsic, 3) < 2 * IR_SATURATING_ACCUMULATION
               ? NULL
               : "the last argument must be 0 or gl_MatrixOperandsSaturatingAccumulation";
}

static bool
have_like_components(const ir_type *a, const ir_type *b)
{
    return ir_component_type(a) == ir_component_type(b) && may_share(a, b, IR_MATRIX_SCOPE);
}

static const char *
reduce_fault(const ir_intrinsic *intrinsic)
{
    const ir_type *from = operand_type(intrinsic, 0), *to = result_type(intrinsic);
    uint32_t mask = mask_at(intrinsic, 1), times = mask == IR_REDUCE_2X2 ? 2 : 1;
    if (!is_matrix_for(from, IR_USE_ACCUMULATOR) || !is_matrix_for(to, IR_USE_ACCUMULATOR) ||
        !have_like_components(from, to))
        return "it needs two accumulators with one scope and one type of component";
    if (mask == 0 || mask > IR_REDUCE_2X2)
        return "the mask must be one of gl_CooperativeMatrixReduce...";
    bool fits =
        (mask & IR_REDUCE_COLUMNS || may_match(from, IR_MATRIX_ROWS, to, IR_MATRIX_ROWS, times)) &&
        (mask & IR_REDUCE_ROWS || may_match(from, IR_MATRIX_COLUMNS, to, IR_MATRIX_COLUMNS, times));
    return fits ? NULL : "the result does not have the size that this reduction gives";
}

static const char *
per_element_fault(const ir_intrinsic *intrinsic)
{
    const ir_type *matrix = result_type(intrinsic);
    bool fits = ir_is_cooperative(matrix) && operand_type(intrinsic, 0) == matrix;
    IR_FOR_EACH_AS (ir_rvalue, operand, &intrinsic->operands) {
        if (!ir_is_storable(operand->type))
            return "it can only pass on what can be copied";
        fits &= !ir_is_cooperative(operand->type) || operand->type == matrix;
    }
    return fits ? NULL : "it needs cooperative matrices that are all of one type";
}

static const char *
transpose_fault(const ir_intrinsic *intrinsic)
{
    const ir_type *from = operand_type(intrinsic, 0), *to = result_type(intrinsic);
    if (!is_matrix_for(from, IR_USE_ACCUMULATOR) || !is_matrix_for(to, IR_USE_B) ||
        !have_like_components(from, to))
        return "it makes a matrix for gl_MatrixUseB of an accumulator with its scope and "
               "components";
    return may_match(from, IR_MATRIX_ROWS, to, IR_MATRIX_COLUMNS, 1) &&
                   may_match(from, IR_MATRIX_COLUMNS, to, IR_MATRIX_ROWS, 1)
               ? NULL
               : "each matrix must have as many rows as the other has columns";
}

static const char *
tensor_fault(const ir_intrinsic *intrinsic)
{
    const ir_type *matrix = operand_type(intrinsic, 1), *view = operand_type(intrinsic, 3);
    bool loads = intrinsic->info->id == INTRINSIC_TENSOR_LOAD;
    if (!ir_is_cooperative(matrix) || (loads && result_type(intrinsic) != matrix))
        return "it needs a cooperative matrix";
    if (intrinsic->callbacks.first && ir_variable_of(ir_operand_at(intrinsic, 0)) &&
        !ir_mode_is_buffer(ir_variable_of(ir_operand_at(intrinsic, 0))->mode))
        return "only what lies in a buffer can be decoded";
    return ir_is_made_by(operand_type(intrinsic, 2), IR_TENSOR_LAYOUT) &&
                   (view == &ir_void_type || ir_is_made_by(view, IR_TENSOR_VIEW)) &&
                   !ir_operand_at(intrinsic, 4)
               ? NULL
               : "it needs a tensorLayoutNV, which a tensorViewNV may follow";
}

static bool
has_right_count(ir_intrinsic_id id, const ir_type *tensor, uint32_t count)
{
    switch (id) {
    case INTRINSIC_LAYOUT_CLAMP_VALUE:
        return count == 1;
    case INTRINSIC_VIEW_CLIP:
        return count == 4;
    case INTRINSIC_LAYOUT_SLICE:
        return count % 2 == 0 && may_be(tensor, IR_TENSOR_DIMENSIONS, count / 2);
    default:
        return may_be(tensor, IR_TENSOR_DIMENSIONS, count);
    }
}

static const char *
addressing_fault(const ir_intrinsic *intrinsic)
{
    const ir_type *tensor = result_type(intrinsic);
    bool is_view = intrinsic->info->id >= INTRINSIC_VIEW_CREATE;
    const ir_rvalue *first = ir_operand_at(intrinsic, 0);
    if (!ir_is_made_by(tensor, is_view ? IR_TENSOR_VIEW : IR_TENSOR_LAYOUT) ||
        (first && first->type != tensor))
        return is_view ? "it needs a tensorViewNV" : "it needs a tensorLayoutNV";
    IR_FOR_EACH_AS (ir_rvalue, operand, &intrinsic->operands) {
        if (operand != first && !ir_is_int_or_uint(operand->type))
            return "the arguments after the first must be integers";
    }
    return !first || has_right_count(intrinsic->info->id, tensor,
                                     ir_list_length(&intrinsic->operands) - 1)
               ? NULL
               : "this is the wrong number of arguments for such a tensor";
}

static bool
has_right_callbacks(const ir_intrinsic *intrinsic)
{
    ir_intrinsic_id id = intrinsic->info->id;
    uint32_t count = ir_list_length(&intrinsic->callbacks);
    return id == INTRINSIC_TENSOR_LOAD ? count <= 2
                                       : count == (id == INTRINSIC_COOPERATIVE_REDUCE ||
                                                   id == INTRINSIC_COOPERATIVE_PER_ELEMENT);
}

const char *
ir_cooperative_fault(const ir_intrinsic *intrinsic)
{
    if (!has_right_callbacks(intrinsic))
        return "it is given the wrong number of functions";
    switch (intrinsic->info->id) {
    case INTRINSIC_COOPERATIVE_LOAD:
    case INTRINSIC_COOPERATIVE_STORE:
        return transfer_fault(intrinsic);
    case INTRINSIC_COOPERATIVE_MUL_ADD:
        return mul_add_fault(intrinsic);
    case INTRINSIC_COOPERATIVE_REDUCE:
        return reduce_fault(intrinsic);
    case INTRINSIC_COOPERATIVE_PER_ELEMENT:
        return per_element_fault(intrinsic);
    case INTRINSIC_COOPERATIVE_TRANSPOSE:
        return transpose_fault(intrinsic);
    case INTRINSIC_TENSOR_LOAD:
    case INTRINSIC_TENSOR_STORE:
        return tensor_fault(intrinsic);
    default:
        return addressing_fault(intrinsic);
    }
}

/* ---- The functions that they call */

/* Takes the next parameter, if it is `in`. Returns its type, or else void. */
static const ir_type *
take_parameter(const ir_instruction **next)
{
    const ir_variable *parameter = ir_as_variable(*next);
    if (!parameter || parameter->mode != IR_MODE_PARAMETER_IN)
        return &ir_void_type;
    *next = parameter->base.next;
    return parameter->type;
}

static bool
combines(const ir_type *component, const ir_instruction *next)
{
    const ir_type *first = take_parameter(&next), *second = take_parameter(&next);
    return first == component && second == component && !next;
}

static bool
takes_elements(const ir_intrinsic *intrinsic, const ir_instruction *next)
{
    const ir_type *row = take_parameter(&next), *column = take_parameter(&next);
    bool fits = ir_is_int_or_uint(row) && ir_is_int_or_uint(column);
    IR_FOR_EACH_AS (ir_rvalue, operand, &intrinsic->operands)
        fits &=
            take_parameter(&next) ==
            (ir_is_cooperative(operand->type) ? ir_component_type(operand->type) : operand->type);
    return fits && !next;
}

static bool
is_coordinate(const ir_type *type, const ir_type *layout)
{
    return ir_is_array(type) && ir_is_int_or_uint(type->element) &&
           (type->length_variable || may_be(layout, IR_TENSOR_DIMENSIONS, type->length));
}

static bool
decodes(const ir_type *layout, const ir_instruction *next)
{
    const ir_type *block = take_parameter(&next), *of_block = take_parameter(&next),
                  *within_block = take_parameter(&next);
    return ir_is_reference(block) && is_coordinate(of_block, layout) &&
           is_coordinate(within_block, layout) && !next;
}

const char *
ir_callback_fault(const ir_intrinsic *intrinsic, unsigned index, const ir_function *function)
{
    const ir_type *component = ir_component_type(result_type(intrinsic)),
                  *result = function->return_type;
    const ir_instruction *parameters = function->parameters.first;
    if (index == 0 && result != component)
        return "must return a component of the matrix";
    /* GL_NV_cooperative_matrix_decode_vector */
    if (index > 0 &&
        !(result->class_bits & (IR_VEC2S | IR_VEC4S) && result->base == component->base))
        return "must return a vector of 2 or 4 components of the matrix";
    if (intrinsic->info->id == INTRINSIC_COOPERATIVE_REDUCE)
        return combines(component, parameters) ? NULL : "must take two components of the matrix";
    if (intrinsic->info->id == INTRINSIC_COOPERATIVE_PER_ELEMENT)
        return takes_elements(intrinsic, parameters)
                   ? NULL
                   : "must take a row, a column, a component and then each further argument";
    return decodes(operand_type(intrinsic, 2), parameters)
               ? NULL
               : "must take a buffer reference, and two arrays with a uint for each dimension";
}
