/*
 * Types with arguments, such as coopmat<float, 3, 16, 16, 2>. Each is one instruction of SPIR-V,
 * whose operands are the arguments.
 */
#pragma once

#include "ir/modes.h"
#include "ir/type.h"

typedef enum ir_constructor_id {
    IR_COOPERATIVE_MATRIX,
    IR_TENSOR_LAYOUT,
    IR_TENSOR_VIEW,
    IR_SPIRV_TYPE, /* its first argument is its opcode */
    IR_LONG_VECTOR,
    IR_COOPERATIVE_VECTOR,
    IR_NV_MATRIX, /* a cooperative one that has no use */
    IR_TENSOR,
    IR_CONSTRUCTOR_COUNT,
} ir_constructor_id;

/* Where each has its arguments. A view goes on with one for each dimension. */
enum { IR_MATRIX_COMPONENT, IR_MATRIX_SCOPE, IR_MATRIX_ROWS, IR_MATRIX_COLUMNS, IR_MATRIX_USE };
enum { IR_TENSOR_DIMENSIONS, IR_TENSOR_MODE, IR_TENSOR_PERMUTATION };
enum { IR_VECTOR_COMPONENT, IR_VECTOR_LENGTH };
enum { IR_TENSOR_ELEMENT, IR_TENSOR_RANK };

enum { IR_USE_A, IR_USE_B, IR_USE_ACCUMULATOR };
enum { IR_MOST_DIMENSIONS = 5, IR_MOST_ARGUMENTS = 255 };
enum { IR_LONGEST_VECTOR = 65532 }; /* one instruction can list no more components */

struct ir_type_constructor {
    const char *name;
    ir_type_kind kind;
    uint32_t opcode;
    uint32_t shape;        /* its bit of a class, if it is numeric */
    bool starts_with_type; /* that of its components */
    ir_needs needs;
    const char *(*fault)(const ir_argument *arguments, uint32_t count);
};

extern const ir_type_constructor ir_type_constructors[IR_CONSTRUCTOR_COUNT];

static inline bool
ir_is_made_by(const ir_type *type, ir_constructor_id id)
{
    return ir_is_parametric(type) && type->constructor == &ir_type_constructors[id];
}

/* Why these make no type, or NULL. */
const char *ir_arguments_fault(ir_constructor_id id, const ir_argument *arguments, uint32_t count);
/* Keeps `arguments`, which must have no fault. */
const ir_type *ir_parametric_type(ir_types *types, const ir_type_constructor *constructor,
                                  const ir_argument *arguments, uint32_t count);
/* Any number of components, from 1 to IR_LONGEST_VECTOR. */
const ir_type *ir_long_vector_type(ir_types *types, ir_base base, uint32_t length);
/* Why a variable of the mode cannot be or hold the parametric types within this one, or NULL. */
const char *ir_parametric_fault(const ir_type *type, ir_mode mode);
