/* What validate.c asks about a single node. Each check gives what is wrong, or NULL. */
#pragma once

#include "ir/queries.h"

/* Its children are known to be sound. */
const char *ir_rvalue_fault(const ir_shader *shader, const ir_rvalue *value);
const char *ir_intrinsic_fault(const ir_shader *shader, const ir_intrinsic *intrinsic);
const char *ir_variable_fault(const ir_shader *shader, const ir_variable *variable);
const char *ir_properties_fault(const ir_shader *shader);
const char *ir_texture_fault(const ir_shader *shader, const ir_texture *texture);
/* For what only these stages have. */
const char *ir_stage_fault(const ir_shader *shader, ir_stages stages);
