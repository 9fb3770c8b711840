/* The types that the rows of cooperative.def take and give. The checker and the validator ask. */
#pragma once

#include "ir/parametric.h"
#include "ir/queries.h"

enum { IR_SATURATING_ACCUMULATION = 0x10 };
enum { IR_REDUCE_ROWS = 1, IR_REDUCE_COLUMNS = 2, IR_REDUCE_2X2 = 4 };
enum { IR_TENSOR_NONTEMPORAL = 1, IR_TENSOR_HAS_DEFAULT = 2 };

static inline const ir_type *
ir_component_type(const ir_type *matrix)
{
    return matrix->arguments[IR_MATRIX_COMPONENT].type;
}

/* A specialization constant is given the benefit of the doubt. */
static inline bool
ir_argument_may_be(const ir_type *type, unsigned index, uint32_t number)
{
    return type->arguments[index].variable || type->arguments[index].number == number;
}

/* These two are void if there is none. */
static inline const ir_type *
ir_type_at(const ir_intrinsic *intrinsic, unsigned index)
{
    const ir_rvalue *operand = ir_operand_at(intrinsic, index);
    return operand ? operand->type : &ir_void_type;
}

static inline const ir_type *
ir_result_type(const ir_intrinsic *intrinsic)
{
    return intrinsic->result ? intrinsic->result->type : &ir_void_type;
}

/* Whether the one is an accumulator, and the other is for another use. */
bool ir_changes_use(const ir_type *from, const ir_type *to);
/* As ir_operation_type(), once the first operand is known to be a cooperative matrix. */
const ir_type *ir_cooperative_type(ir_op op, const ir_type *const *operands, const ir_type *wanted);

/* What is wrong with the operands and the result of one that IS_COOPERATIVE, or NULL. */
const char *ir_cooperative_fault(const ir_intrinsic *intrinsic);
/* Its parts, which have files of their own. */
const char *ir_array_conversion_fault(const ir_intrinsic *intrinsic);
const char *ir_cooperative_vector_fault(const ir_intrinsic *intrinsic);
const char *ir_tensor_fault(const ir_intrinsic *intrinsic);
/* For one that has no such fault: why the function cannot be its callback of this index. */
const char *ir_callback_fault(const ir_intrinsic *intrinsic, unsigned index,
                              const ir_function *function);
