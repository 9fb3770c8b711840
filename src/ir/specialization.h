/* Expressions that SPIR-V can work out when a pipeline is made. They are never folded. */
#pragma once

#include "ir/builder.h"

/* Whether it consists of constants, specialisation constants and what may be done to those. */
bool ir_is_specialization(const ir_rvalue *value);

/* Whether the constant is worked out from others, so that its default says little. Takes NULL. */
bool ir_is_derived_specialization(const ir_variable *constant);
/* Whether such a one sizes the array, and it lies in memory, so any index may yet be right. */
bool ir_may_be_longer(const ir_rvalue *array);

/*
 * The constant that such an expression gives if nothing is specialised. `defaults` maps each
 * specialisation constant that it names to its own.
 */
ir_rvalue *ir_default_value(ir_builder *builder, const ir_rvalue *value,
                            const struct map *defaults);
