/* What the checker, the validator and the encoder all need to know of ray tracing. */
#pragma once

#include "ir/node.h"

/* Whether its last CONSTANT() is the location of a payload, of callable data or of attributes. */
static inline bool
ir_takes_ray_data(const ir_intrinsic_info *info)
{
    return info->constraint == A_PAYLOAD || info->constraint == CALLABLE_DATA ||
           info->constraint == ATTRIBUTES;
}

/* The variable that this constant names for such an intrinsic, or NULL. */
const ir_variable *ir_ray_data_at(const ir_shader *shader, const ir_intrinsic_info *info,
                                  ir_scalar location);
/* Another global that a call could mean by the same location, or NULL. */
const ir_variable *ir_rival_ray_data(const ir_shader *shader, ir_mode mode,
                                     const ir_qualifiers *qualifiers);
/* Whether the variable's mode is one that this stage can only read, though another writes it. */
static inline bool
ir_is_handed_down(const ir_shader *shader, const ir_variable *variable)
{
    return variable->mode == IR_MODE_HIT_ATTRIBUTE && shader->stage != GLIR_STAGE_INTERSECTION;
}
