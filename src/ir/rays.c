/* Payloads, callable data and the attributes of hit objects, which calls name by their location. */
#include "ir/rays.h"

/* What a shader is handed shares its locations with what it hands on. */
static ir_mode
family_of(ir_mode mode)
{
    return mode == IR_MODE_INCOMING_PAYLOAD         ? IR_MODE_PAYLOAD
           : mode == IR_MODE_INCOMING_CALLABLE_DATA ? IR_MODE_CALLABLE_DATA
                                                    : mode;
}

static const ir_variable *
find(const ir_shader *shader, ir_mode family, uint64_t location, const ir_qualifiers *but_not)
{
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        const ir_qualifiers *own = &variable->qualifiers;
        if (family_of(variable->mode) == family && ir_has_layout(own, IR_LAYOUT_LOCATION) &&
            own->layout[IR_LAYOUT_LOCATION] == location && own != but_not)
            return variable;
    }
    return NULL;
}

const ir_variable *
ir_ray_data_at(const ir_shader *shader, const ir_intrinsic_info *info, ir_scalar location)
{
    if (info->constraint != ATTRIBUTES)
        return find(shader, info->constraint == A_PAYLOAD ? IR_MODE_PAYLOAD : IR_MODE_CALLABLE_DATA,
                    location.u, NULL);
    bool is_nv = ir_operand_type(info->signature.operands[0], NULL)->kind == IR_TYPE_NV_HIT_OBJECT;
    return find(shader, is_nv ? IR_MODE_NV_HIT_OBJECT_ATTRIBUTE : IR_MODE_HIT_OBJECT_ATTRIBUTE,
                location.u, NULL);
}

const ir_variable *
ir_rival_ray_data(const ir_shader *shader, ir_mode mode, const ir_qualifiers *qualifiers)
{
    return ir_has_layout(qualifiers, IR_LAYOUT_LOCATION)
               ? find(shader, family_of(mode), qualifiers->layout[IR_LAYOUT_LOCATION], qualifiers)
               : NULL;
}
