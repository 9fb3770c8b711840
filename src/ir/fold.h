/* The values of the simple operations on constants. */
#pragma once

#include "ir/node.h"

/* The components of the result; or NULL if the operation is a composite, or is never folded. */
const ir_scalar *ir_evaluate(struct arena *arena, ir_op op, const ir_type *type,
                             const ir_constant *const *operands);
