/* What SPIR-V and Vulkan do not let a minifloat do. The checker and the validator ask. */
#pragma once

#include "ir/modes.h"
#include "ir/type.h"

/* Whether `convert` goes from the one to the other at run time. */
bool ir_base_converts(ir_base from, ir_base to);
/* Why a variable of the mode cannot be or hold the minifloats of the type, or NULL. */
const char *ir_minifloat_fault(const ir_type *type, ir_mode mode);
