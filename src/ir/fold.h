/* Working out operations at compile time, and rewriting them in simpler ones. */
#pragma once

#include "ir/builder.h"

/* The constant that the operation gives, or NULL if it cannot be known yet. */
ir_rvalue *ir_fold(ir_builder *builder, ir_op op, const ir_type *type, ir_rvalue *const *operands);

/*
 * Builds a composite operation from simpler ones, or returns NULL if it is not one. The operands
 * must be leaves (see ir_keep), and are only copied.
 */
ir_rvalue *ir_expand(ir_builder *builder, ir_op op, const ir_type *type,
                     ir_rvalue *const *operands);
