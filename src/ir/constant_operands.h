/* The operands of intrinsics that a signature marks as CONSTANT(). */
#pragma once

#include "ir/node.h"

/* Why the value cannot be such an operand of this intrinsic, or NULL. */
const char *ir_constant_operand_fault(const ir_intrinsic_info *info, const ir_rvalue *operand);
