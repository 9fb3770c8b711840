/* The operations whose last operand is to be a constant, and which constants they take. */
#pragma once

#include "ir/node.h"

/* For an operation with IR_TRAIT_CONSTANT_LAST: what is wrong with that operand, or NULL. */
const char *ir_constant_operand_fault(ir_op op, const ir_rvalue *operand);
