/* The rows of operations.def, and the rules for the types that no signature can express. */
#include "ir/operation.h"

#include "ir/cooperative.h"
#include "ir/minifloats.h"
#include "ir/notation.h"

enum {
    PLAIN = 0,
    SPECIALIZES = IR_TRAIT_SPECIALIZES,
    DIVIDES = IR_TRAIT_DIVIDES,
    COMMUTES = IR_TRAIT_COMMUTES,
    HIGHP = IR_TRAIT_HIGHP,
    FIRST_PRECISION = IR_TRAIT_FIRST_PRECISION,
    FRAGMENT = IR_TRAIT_FRAGMENT,
    INTEL = IR_TRAIT_INTEL | HIGHP,
};

const ir_op_info ir_op_infos[IR_OP_COUNT] = {
#define EXPANSION(name) IR_TRAIT_COMPOSITE
#define EACH(name) 0
#define WHOLE(name) 0
#define NO_FOLDER 0
#define X(id, own_name, result, operands, class_bits, own_traits, folder, ...) \
    {result, operands, FOR_T(class_bits), .traits = (own_traits) | (folder),   \
     .name = TERMINATED(own_name)},
    IR_OPERATIONS(X)
#undef X
};

/* A vector counts as a row on the left, and as a column on the right. */
static const ir_type *
matrix_product_type(const ir_type *left, const ir_type *right)
{
    if (left->base != right->base || ir_is_scalar(right) ||
        !(ir_is_matrix(left) || ir_is_matrix(right)))
        return NULL;
    if (ir_is_vector(left))
        return left->rows == right->rows ? ir_vector_type(left->base, right->columns) : NULL;
    return left->columns == right->rows ? ir_matrix_type(left->base, right->columns, left->rows)
                                        : NULL;
}

static bool
only_base_differs(const ir_type *from, const ir_type *to, ir_class class_bits)
{
    return to && to != from && ir_type_in(to, class_bits) && ir_with_base(from, to->base) == to;
}

/* Signed, unless both factors are unsigned. */
static const ir_type *
integer_dot_type(ir_op op, const ir_type *const *operands)
{
    const ir_type *a = operands[0], *b = operands[1];
    if (!ir_type_in(b, IR_INTEGERS | IR_GENTYPES) || (ir_is_scalar(a) && !ir_is_int_or_uint(a)) ||
        ir_operand_type(UNSIGNED_T, a) != ir_operand_type(UNSIGNED_T, b))
        return NULL;
    const ir_type *sum = ir_operand_type(SUM_OF_T, ir_is_signed(a) ? a : b);
    return op == IR_OP_INTEGER_DOT || operands[2] == sum ? sum : NULL;
}

static bool
combines(const ir_type *texture, const ir_type *state, const ir_type *sampler)
{
    return sampler && sampler->kind == IR_TYPE_SAMPLER && state->kind == IR_TYPE_SAMPLER_STATE &&
           ir_texture_of_sampler(sampler) == texture;
}

static bool
repacks(const ir_type *from, const ir_type *to)
{
    return to && ir_type_in(to, IR_NUMBERS | IR_MINIFLOATS | IR_GENTYPES) &&
           !ir_is_uncounted(from) && !ir_is_uncounted(to) && from->components != to->components &&
           from->components * ir_bit_size(from->base) == to->components * ir_bit_size(to->base);
}

/* Whether the one is a long vector, and the other the cooperative vector with its arguments. */
static bool
are_twins(const ir_type *a, const ir_type *b)
{
    return b && (a->class_bits ^ b->class_bits) == IR_ANY_LONG && a->components == b->components &&
           a->arguments[IR_VECTOR_LENGTH].variable == b->arguments[IR_VECTOR_LENGTH].variable;
}

static bool
is_address(const ir_type *type)
{
    return type == ir_scalar_type(IR_BASE_UINT64) || type == ir_vector_type(IR_BASE_UINT, 2);
}

static bool
refers(const ir_type *from, const ir_type *to)
{
    return to && to != from && ir_is_reference(to) && (is_address(from) || ir_is_reference(from));
}

static bool
changes_base(ir_op op, const ir_type *from, const ir_type *to)
{
    if (op == IR_OP_CONVERT_SATURATE)
        return only_base_differs(from, to, IR_FLOAT8S | IR_GENTYPES);
    if (op == IR_OP_BITCAST_EXTRACT)
        return only_base_differs(from, to, IR_SUB_BYTE | IR_GENTYPES);
    if (!only_base_differs(from, to, ir_op_infos[op].signature.class_bits))
        return false;
    return op == IR_OP_BITCAST ? ir_bit_size(to->base) == ir_bit_size(from->base)
                               : ir_base_converts(from->base, to->base);
}

static const ir_type *
irregular_type(ir_op op, const ir_type *const *operands, const ir_type *wanted)
{
    if (op == IR_OP_MATRIX_MUL)
        return matrix_product_type(operands[0], operands[1]);
    if (op == IR_OP_COMBINE)
        return combines(operands[0], operands[1], wanted) ? wanted : NULL;
    if (op == IR_OP_REPACK)
        return repacks(operands[0], wanted) ? wanted : NULL;
    if (op == IR_OP_ARRAY_LENGTH)
        return wanted == ir_scalar_type(IR_BASE_INT64) ? wanted : ir_scalar_type(IR_BASE_INT);
    if (op == IR_OP_RECAST)
        return are_twins(operands[0], wanted) ? wanted : NULL;
    if (op == IR_OP_ADDRESS_OF)
        return is_address(wanted) ? wanted : NULL;
    if (op == IR_OP_SCENE_AT)
        return is_address(operands[0]) ? ir_opaque_type(IR_TYPE_ACCELERATION_STRUCTURE) : NULL;
    if (op == IR_OP_REFERENCE_TO)
        return refers(operands[0], wanted) ? wanted : NULL;
    if (op == IR_OP_INTEGER_DOT || op == IR_OP_INTEGER_DOT_SATURATE)
        return integer_dot_type(op, operands);
    return changes_base(op, operands[0], wanted) ? wanted : NULL;
}

const ir_type *
ir_operation_type(ir_op op, const ir_type *const *operands, const ir_type *wanted)
{
    const ir_signature *signature = &ir_op_infos[op].signature;
    const ir_type *type = ir_signature_result(signature, operands);
    if (type && ir_is_cooperative(operands[0]))
        return ir_cooperative_type(op, operands, wanted);
    return type && ir_form_of(signature->result) == IR_FORM_BY_RULE
               ? irregular_type(op, operands, wanted)
               : type;
}
