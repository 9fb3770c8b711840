/* What each operation takes and gives. */
#pragma once

#include "ir/operations.def"
#include "ir/type.h"

typedef enum ir_op {
#define X(id, ...) IR_OP_##id,
    IR_OPERATIONS(X)
#undef X
        IR_OP_COUNT,
} ir_op;

enum {
    IR_MAX_OPERANDS = 4,
    IR_ATOMIC_INTEGERS = IR_INTEGERS_32 | IR_INTEGERS_64,
    IR_ATOMIC_NUMBERS = IR_NUMBERS & ~IR_SMALL,
};

typedef enum ir_op_trait {
    IR_TRAIT_SPECIALIZES = BIT(0),     /* on integers, it can form a specialisation constant */
    IR_TRAIT_DIVIDES = BIT(1),         /* on integers, it may trap */
    IR_TRAIT_HIGHP = BIT(2),           /* whatever the precision of its operands */
    IR_TRAIT_FIRST_PRECISION = BIT(3), /* the other operands have no say in it */
    IR_TRAIT_FRAGMENT = BIT(4),        /* only in a fragment shader */
    IR_TRAIT_ADDRESSES = BIT(5),       /* the first operand is a place, not its value */
    IR_TRAIT_EFFECT = BIT(6),          /* a statement, never an expression */
    IR_TRAIT_ATOMIC = BIT(7),
    IR_TRAIT_CONSTANT_LAST = BIT(8), /* see ir/constant_operands.h */
    IR_TRAIT_ON_SCALARS = BIT(9),    /* machines take its first operand one component at a time */
    IR_TRAIT_INTEL = BIT(10),        /* of GL_INTEL_shader_integer_functions2 */
    IR_TRAIT_COMMUTES = BIT(11),
    IR_TRAIT_COMPOSITE = BIT(12), /* it has an expansion into simpler operations */
    IR_TRAIT_ORDERED = BIT(13),   /* see ir/ordering.h */
} ir_op_trait;

typedef struct ir_op_info {
    char name[32];
    char pattern[7];
    uint8_t operand_count;
    uint16_t traits; /* ir_op_trait */
    ir_class class_bits;
} ir_op_info;

extern const ir_op_info ir_op_infos[IR_OP_COUNT];

static inline bool
ir_op_has(ir_op op, ir_op_trait trait)
{
    return ir_op_infos[op].traits & trait;
}

/* interpolateAtCentroid() and its kin. */
static inline bool
ir_op_interpolates(ir_op op)
{
    return ir_op_has(op, IR_TRAIT_ADDRESSES) && ir_op_has(op, IR_TRAIT_FRAGMENT);
}

static inline bool
ir_op_emits_vertex(ir_op op)
{
    return op == IR_OP_EMIT_VERTEX || op == IR_OP_EMIT_STREAM_VERTEX;
}

/*
 * The type of the result, or NULL if the operation does not take these operands. Those that can
 * give more than one type, such as `convert`, give `wanted` if they can.
 */
const ir_type *ir_operation_type(ir_op op, const ir_type *const *operands, const ir_type *wanted);
