/*
 * What an operation, an intrinsic or a built-in function takes and gives. As in chapter 8 of GLSL
 * 4.60, one signature stands for many overloads: it has a generic type T, which ranges over a
 * class, and its other types are fixed or follow from T. ir/notation.h has the words that tables
 * use.
 */
#pragma once

#include "ir/type.h"

typedef enum ir_form {
    IR_FORM_VOID,
    IR_FORM_NUMERIC, /* of the base and the rows that the operand names */
    IR_FORM_OPAQUE,  /* of the kind that it names. With rows, one of a few samplers */
    IR_FORM_T,
    IR_FORM_T_OF, /* T's shape, of the base that it names */
    IR_FORM_SCALAR_OF_T,
    IR_FORM_SUM_OF_T, /* its scalar, widened to 32 bits if it has fewer */
    IR_FORM_COLUMN_OF_T,
    IR_FORM_ROW_OF_T,
    IR_FORM_TRANSPOSED_T,
    IR_FORM_SIGNED_T,
    IR_FORM_UNSIGNED_T,
    /* Each of these is a scalar, or else has T's shape. */
    IR_FORM_T_OR_SCALAR,
    IR_FORM_CONDITION_FOR_T, /* of bools */
    IR_FORM_SHIFT_FOR_T,     /* of any integers */
    IR_FORM_BY_RULE,         /* code says what it is */
} ir_form;

typedef enum ir_passing {
    IR_PASS_VALUE,
    IR_PASS_CONSTANT,
    IR_PASS_PLACE, /* the operation works on it where it lies */
    IR_PASS_OUT,
} ir_passing;

/* An operand or a result. It is a number, so that a table can write PLACE(T). */
typedef uint32_t ir_operand;

#define IR_OPERAND(form, rows, base) (IR_FORM_##form | (rows) << 6 | (base) << 9)
#define IR_WITH_COLUMNS(columns, operand) ((operand) | ((columns)-1) << 16)
#define IR_ARRAY_OF(length, operand) ((operand) | (length) << 18)
#define IR_PASSED(passing, operand) ((operand) | IR_PASS_##passing << 4)

static inline ir_form
ir_form_of(ir_operand operand)
{
    return operand & 15;
}

static inline ir_passing
ir_passing_of(ir_operand operand)
{
    return operand >> 4 & 3;
}

/* 0 unless it is an array. ir_operand_type() then gives the type of an element. */
static inline unsigned
ir_length_of(ir_operand operand)
{
    return operand >> 18 & 7;
}

typedef struct ir_signature {
    ir_class class_bits; /* of T; 0 if there is none */
    const ir_operand *operands;
    uint16_t count;
    ir_operand result;
} ir_signature;

/* Whether a scalar can stand where T is a vector. */
static inline bool
ir_operand_broadcasts(ir_operand operand)
{
    ir_form form = ir_form_of(operand);
    return form == IR_FORM_T_OR_SCALAR || form == IR_FORM_CONDITION_FOR_T ||
           form == IR_FORM_SHIFT_FOR_T;
}

const ir_type *ir_operand_type(ir_operand operand, const ir_type *generic);
/* What T would be for operands of these types. Void if the signature has no T. */
const ir_type *ir_infer_generic(const ir_signature *signature, const ir_type *const *types);
/* The type of the result, or NULL if it does not take operands of these types. */
const ir_type *ir_signature_result(const ir_signature *signature, const ir_type *const *types);
