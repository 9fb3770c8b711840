/* The words in which tables are written. They are short, so only a table includes this. */
#pragma once

#include "ir/signature.h"

/* clang-format off */
enum {
    VOID = IR_OPERAND(VOID, 0, 0),
#define X(id, ...) id = IR_OPERAND(NUMERIC, 1, IR_BASE_##id),
    IR_SCALAR_TYPES(X) /* BOOL, INT, UINT64 and so on */
#undef X
#define X(kind, ...) kind = IR_OPERAND(OPAQUE, 0, IR_TYPE_##kind),
    IR_OPAQUE_TYPES(X) /* ATOMIC_COUNTER and so on */
#undef X
#define X(prefix, base) prefix##2 = IR_OPERAND(NUMERIC, 2, base), \
    prefix##3 = IR_OPERAND(NUMERIC, 3, base), prefix##4 = IR_OPERAND(NUMERIC, 4, base),
    X(VEC, IR_BASE_FLOAT) X(IVEC, IR_BASE_INT) X(UVEC, IR_BASE_UINT)
#undef X
    SAMPLER_2D = IR_OPERAND(OPAQUE, 1, IR_TYPE_SAMPLER),
    SAMPLER_2D_ARRAY = IR_OPERAND(OPAQUE, 2, IR_TYPE_SAMPLER),
    SAMPLER_1D_ARRAY = IR_OPERAND(OPAQUE, 3, IR_TYPE_SAMPLER),
    MAT4X3 = IR_WITH_COLUMNS(4, VEC3),
#define X(form) form = IR_OPERAND(form, 0, 0),
    X(T) X(SCALAR_OF_T) X(SUM_OF_T) X(COLUMN_OF_T) X(ROW_OF_T) X(TRANSPOSED_T) X(SIGNED_T) X(UNSIGNED_T)
    X(T_OR_SCALAR) X(CONDITION_FOR_T) X(SHIFT_FOR_T) X(BY_RULE)
#undef X
};

#define T_OF(base) IR_OPERAND(T_OF, 0, IR_BASE_##base)
#define ARRAY(length, operand) IR_ARRAY_OF(length, operand)
#define CONSTANT(operand) IR_PASSED(CONSTANT, operand)
#define PLACE(operand) IR_PASSED(PLACE, operand)
#define OUT(operand) IR_PASSED(OUT, operand)

/* Initializers of a member `signature`. */
#define RETURNS(operand) .signature.result = (operand)
#define TAKES(...) .signature.operands = (const ir_operand[]){__VA_ARGS__}, \
    .signature.count = sizeof((ir_operand[]){__VA_ARGS__}) / sizeof(ir_operand)
#define TAKES_NOTHING .signature.count = 0
#define FOR_T(class) .signature.class_bits = (class)

/* Of a member `needs`. */
#define NEEDS(name) .needs.capability = SpvCapability##name
#define FROM(name) .needs.extension = (name)
#define SINCE(number) .needs.version = (number)

/* Of a member `opcodes`: one for all, or one each for reals, signed and unsigned integers, and bools. */
#define BY_SIGN(s, u) .opcodes.signed_integer = (s), .opcodes.unsigned_integer = (u)
#define OPCODE(number) .opcodes.real = (number), BY_SIGN(number, number), .opcodes.boolean = (number)
#define OP(name) OPCODE(SpvOp##name)
#define OP_BY_SIGN(s, u) BY_SIGN(SpvOp##s, SpvOp##u)
#define OP_BY_KIND(f, s, u) .opcodes.real = SpvOp##f, OP_BY_SIGN(s, u)
#define ON_BOOLS(name) .opcodes.boolean = SpvOp##name
/* clang-format on */
