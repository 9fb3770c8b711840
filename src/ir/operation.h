/* What each operation takes and gives. */
#pragma once

#include "ir/operations.def"
#include "ir/signature.h"

typedef enum ir_op {
#define X(id, ...) IR_OP_##id,
    IR_OPERATIONS(X)
#undef X
        IR_OP_COUNT,
} ir_op;

enum { IR_MAX_OPERANDS = 4 };

typedef enum ir_op_trait {
    IR_TRAIT_SPECIALIZES = BIT(0),     /* on integers, it can form a specialisation constant */
    IR_TRAIT_DIVIDES = BIT(1),         /* on integers, it may trap */
    IR_TRAIT_HIGHP = BIT(2),           /* whatever the precision of its operands */
    IR_TRAIT_FIRST_PRECISION = BIT(3), /* the other operands have no say in it */
    IR_TRAIT_FRAGMENT = BIT(4),        /* only in a fragment shader */
    IR_TRAIT_INTEL = BIT(5),           /* of GL_INTEL_shader_integer_functions2 */
    IR_TRAIT_COMMUTES = BIT(6),
    IR_TRAIT_COMPOSITE = BIT(7), /* it has an expansion into simpler operations */
} ir_op_trait;

typedef struct ir_op_info {
    ir_signature signature;
    uint16_t traits; /* ir_op_trait */
    char name[22];
} ir_op_info;

extern const ir_op_info ir_op_infos[IR_OP_COUNT];

static inline bool
ir_op_has(ir_op op, ir_op_trait trait)
{
    return ir_op_infos[op].traits & trait;
}

static inline unsigned
ir_op_arity(ir_op op)
{
    return ir_op_infos[op].signature.count;
}

/* Only the first operand can be one. */
static inline bool
ir_op_takes_place(ir_op op)
{
    return ir_passing_of(ir_op_infos[op].signature.operands[0]) == IR_PASS_PLACE;
}

/* interpolateAtCentroid() and its kin. */
static inline bool
ir_op_interpolates(ir_op op)
{
    return ir_op_has(op, IR_TRAIT_FRAGMENT) && ir_op_takes_place(op);
}

/*
 * The type of the result, or NULL if the operation does not take these operands. Those that can
 * give more than one type, such as `convert`, give `wanted` if they can.
 */
const ir_type *ir_operation_type(ir_op op, const ir_type *const *operands, const ir_type *wanted);
