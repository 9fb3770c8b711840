/*
 * The rules of GL_KHR_cooperative_matrix, GL_NV_cooperative_matrix and ..._matrix2, 5.9 and 8.X. An
 * argument of a type may be a specialization constant, and is then mostly given the benefit of the
 * doubt.
 */
#include "ir/cooperative.h"

RARE_FILE

/* ---- The arguments of types */

/* Whether the argument of `a` may be `times` that of `b`. */
static bool
may_match(const ir_type *a, unsigned of_a, const ir_type *b, unsigned of_b, uint32_t times)
{
    return b->arguments[of_b].variable ||
           ir_argument_may_be(a, of_a, times * b->arguments[of_b].number);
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
has_use(const ir_type *matrix)
{
    return matrix->length > IR_MATRIX_USE;
}

static bool
is_matrix_for(const ir_type *type, uint32_t use)
{
    return ir_is_cooperative(type) &&
           (!has_use(type) || ir_argument_may_be(type, IR_MATRIX_USE, use));
}

/* ---- Operations */

bool
ir_changes_use(const ir_type *from, const ir_type *to)
{
    return has_use(from) && !are_same(from, IR_MATRIX_USE, to, IR_MATRIX_USE) &&
           ir_argument_may_be(from, IR_MATRIX_USE, IR_USE_ACCUMULATOR) &&
           (to->arguments[IR_MATRIX_USE].variable ||
            !ir_argument_may_be(to, IR_MATRIX_USE, IR_USE_ACCUMULATOR));
}

static bool
converts(const ir_type *from, const ir_type *to)
{
    return to && to != from && ir_is_cooperative(to) && to->constructor == from->constructor &&
           may_share(from, to, IR_MATRIX_SCOPE) && may_share(from, to, IR_MATRIX_ROWS) &&
           may_share(from, to, IR_MATRIX_COLUMNS) &&
           (has_use(from) ? may_share(from, to, IR_MATRIX_USE) || ir_changes_use(from, to)
                          : ir_component_type(from) != ir_component_type(to));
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
    case IR_OP_NV_MATRIX_LENGTH:
        return has_use(matrix) == (op == IR_OP_COOPERATIVE_LENGTH) ? ir_scalar_type(IR_BASE_UINT)
                                                                   : NULL;
    case IR_OP_COOPERATIVE_CONVERT:
        return converts(matrix, wanted) ? wanted : NULL;
    case IR_OP_COOPERATIVE_SATURATE:
        return saturates(matrix, wanted) ? wanted : NULL;
    default:
        return ir_is_minifloat(component) || (op == IR_OP_COOPERATIVE_MUL && !has_use(matrix)) ||
                       (op == IR_OP_COOPERATIVE_SCALE && operands[1] != component)
                   ? NULL
                   : matrix;
    }
}

/* ---- Intrinsics */

/* UINT32_MAX if it is no constant int. */
static uint32_t
mask_at(const ir_intrinsic *intrinsic, unsigned index)
{
    const ir_constant *constant = ir_as_constant(ir_operand_at(intrinsic, index));
    return constant && constant->base.type == ir_scalar_type(IR_BASE_INT)
               ? (uint32_t)constant->values->u
               : UINT32_MAX;
}

static bool
is_for_nv_matrices(const ir_intrinsic *intrinsic)
{
    return intrinsic->info->id >= INTRINSIC_NV_MATRIX_LOAD &&
           intrinsic->info->id <= INTRINSIC_NV_MATRIX_MUL_ADD;
}

static const char *
transfer_fault(const ir_intrinsic *intrinsic)
{
    bool stores = intrinsic->info->traits & NEVER_READS_PLACE;
    const ir_rvalue *layout = ir_operand_at(intrinsic, 1 + stores);
    if (!ir_is_cooperative(stores ? ir_type_at(intrinsic, 1) : ir_result_type(intrinsic)))
        return "it needs a cooperative matrix";
    if (!ir_type_in(ir_type_at(intrinsic, 0), (IR_NUMERICS & ~IR_BOOLS) | IR_GENTYPES))
        return "it needs an array of numbers or of vectors";
    if (is_for_nv_matrices(intrinsic))
        return NULL;
    if (!ir_is_constant_leaf(layout) || !ir_is_int_or_uint(layout->type))
        return "the layout must be a constant, such as gl_CooperativeMatrixLayoutRowMajor";
    return ir_is_int_or_uint(ir_type_at(intrinsic, 2 + stores)) ? NULL
                                                                : "the stride must be an integer";
}

static ir_sort
sort_of(const ir_type *matrix)
{
    return ir_base_infos[ir_component_type(matrix)->base].sort;
}

/* As in glslc, sizes that are specialized have to be the very same. */
static const char *
mul_add_fault(const ir_intrinsic *intrinsic)
{
    const ir_type *a = ir_type_at(intrinsic, 0), *b = ir_type_at(intrinsic, 1),
                  *c = ir_type_at(intrinsic, 2);
    if (!is_matrix_for(a, IR_USE_A) || !is_matrix_for(b, IR_USE_B) ||
        !is_matrix_for(c, IR_USE_ACCUMULATOR))
        return is_for_nv_matrices(intrinsic) ? "it needs three cooperative matrices"
                                             : "it needs matrices for gl_MatrixUseA, gl_MatrixUseB "
                                               "and gl_MatrixUseAccumulator";
    if (!may_share(a, b, IR_MATRIX_SCOPE) || !may_share(a, c, IR_MATRIX_SCOPE))
        return "the matrices must have one scope";
    if (!are_same(a, IR_MATRIX_COLUMNS, b, IR_MATRIX_ROWS))
        return "A must have as many columns as B has rows";
    if (!are_same(a, IR_MATRIX_ROWS, c, IR_MATRIX_ROWS) ||
        !are_same(b, IR_MATRIX_COLUMNS, c, IR_MATRIX_COLUMNS) || ir_result_type(intrinsic) != c)
        return "the accumulator must have the rows of A and the columns of B";
    if (is_for_nv_matrices(intrinsic))
        return sort_of(a) == sort_of(c) && sort_of(b) == sort_of(c)
                   ? NULL
                   : "the components must be all floats, all signed or all unsigned";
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
    const ir_type *from = ir_type_at(intrinsic, 0), *to = ir_result_type(intrinsic);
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
    const ir_type *matrix = ir_result_type(intrinsic);
    bool fits = ir_is_cooperative(matrix) && ir_type_at(intrinsic, 0) == matrix;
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
    const ir_type *from = ir_type_at(intrinsic, 0), *to = ir_result_type(intrinsic);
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
tensor_transfer_fault(const ir_intrinsic *intrinsic)
{
    const ir_type *matrix = ir_type_at(intrinsic, 1), *view = ir_type_at(intrinsic, 3);
    bool loads = intrinsic->info->id == INTRINSIC_TENSOR_LOAD;
    if (!ir_is_cooperative(matrix) || (loads && ir_result_type(intrinsic) != matrix))
        return "it needs a cooperative matrix";
    if (intrinsic->callbacks.first && ir_variable_of(ir_operand_at(intrinsic, 0)) &&
        !ir_mode_is_buffer(ir_variable_of(ir_operand_at(intrinsic, 0))->mode))
        return "only what lies in a buffer can be decoded";
    return ir_is_made_by(ir_type_at(intrinsic, 2), IR_TENSOR_LAYOUT) &&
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
        return count % 2 == 0 && ir_argument_may_be(tensor, IR_TENSOR_DIMENSIONS, count / 2);
    default:
        return ir_argument_may_be(tensor, IR_TENSOR_DIMENSIONS, count);
    }
}

static const char *
addressing_fault(const ir_intrinsic *intrinsic)
{
    const ir_type *tensor = ir_result_type(intrinsic);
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

static bool
mixes_extensions(const ir_intrinsic *intrinsic)
{
    const ir_type *result = ir_result_type(intrinsic);
    bool is_nv = is_for_nv_matrices(intrinsic),
         mixes = ir_is_cooperative(result) && has_use(result) == is_nv;
    IR_FOR_EACH_AS (ir_rvalue, operand, &intrinsic->operands)
        mixes |= ir_is_cooperative(operand->type) && has_use(operand->type) == is_nv;
    return mixes;
}

static const char *
own_fault(const ir_intrinsic *intrinsic)
{
    if (intrinsic->info->id >= INTRINSIC_TENSOR_READ)
        return ir_tensor_fault(intrinsic);
    if (intrinsic->info->id >= INTRINSIC_VECTOR_LOAD)
        return ir_cooperative_vector_fault(intrinsic);
    if (intrinsic->info->id >= INTRINSIC_ARRAY_BITCAST)
        return ir_array_conversion_fault(intrinsic);
    switch (intrinsic->info->id) {
    case INTRINSIC_NV_MATRIX_LOAD:
    case INTRINSIC_NV_MATRIX_STORE:
    case INTRINSIC_COOPERATIVE_LOAD:
    case INTRINSIC_COOPERATIVE_STORE:
        return transfer_fault(intrinsic);
    case INTRINSIC_NV_MATRIX_MUL_ADD:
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
        return tensor_transfer_fault(intrinsic);
    default:
        return addressing_fault(intrinsic);
    }
}

const char *
ir_cooperative_fault(const ir_intrinsic *intrinsic)
{
    if (!has_right_callbacks(intrinsic))
        return "it is given the wrong number of functions";
    if (mixes_extensions(intrinsic))
        return "it is for the cooperative matrices of another extension";
    const char *fault = own_fault(intrinsic);
    for (unsigned i = 0; !fault && i < intrinsic->info->signature.count; i++) {
        if (ir_passing_at(intrinsic->info, i) == IR_PASS_CONSTANT &&
            !ir_is_constant_leaf(ir_operand_at(intrinsic, i)))
            fault = "an operand that must be constant is not";
    }
    return fault;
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
           (type->length_variable ||
            ir_argument_may_be(layout, IR_TENSOR_DIMENSIONS, type->length));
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
    const ir_type *component = ir_component_type(ir_result_type(intrinsic)),
                  *result = function->return_type;
    const ir_instruction *parameters = function->parameters.first;
    if (index == 0 && result != component)
        return "must return a component of the matrix";
    /* GL_NV_cooperative_matrix_decode_vector */
    bool has_right_length =
        result->components == 2 || result->components == 4 || result->components == 8;
    if (index > 0 &&
        !(result->class_bits & IR_VECTORS && has_right_length && result->base == component->base))
        return "must return a vector of 2, 4 or 8 components of the matrix";
    if (intrinsic->info->id == INTRINSIC_COOPERATIVE_REDUCE)
        return combines(component, parameters) ? NULL : "must take two components of the matrix";
    if (intrinsic->info->id == INTRINSIC_COOPERATIVE_PER_ELEMENT)
        return takes_elements(intrinsic, parameters)
                   ? NULL
                   : "must take a row, a column, a component and then each further argument";
    return decodes(ir_type_at(intrinsic, 2), parameters)
               ? NULL
               : "must take a buffer reference, and two arrays with a uint for each dimension";
}
