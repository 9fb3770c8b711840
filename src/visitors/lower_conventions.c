#include "ir/walker.h"
#include "visitors/visitors.h"

static ir_visit_status
enter_dereference_variable(ir_walker *walker, ir_dereference_variable *name)
{
    static const ir_scalar half_a_pixel[4] = {{.f = 0.5}, {.f = 0.5}};
    const ir_expression *user = ir_as_expression(walker->parent);
    bool is_place =
        user && ir_op_has(user->op, IR_TRAIT_ADDRESSES) && user->operands[0] == &name->base;
    if (name->variable->qualifiers.system_value == SYSTEM_VALUE_FRAG_COORD && !is_place) {
        ir_builder builder = ir_builder_before(walker, name->base.base.place);
        ir_replace(walker, IR_BUILD(&builder, SUB, ir_build_dereference(&builder, name->variable),
                                    ir_build_constant(&builder, name->base.type, half_a_pixel)));
    }
    return IR_VISIT_CONTINUE;
}

void
ir_lower_conventions(ir_shader *shader)
{
    static const ir_hierarchical_visitor visitor = {.enter_dereference_variable =
                                                        enter_dereference_variable};
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        uint8_t *value = &variable->qualifiers.system_value;
        if (*value == SYSTEM_VALUE_VERTEX_ID || *value == SYSTEM_VALUE_INSTANCE_ID)
            *value = *value == SYSTEM_VALUE_VERTEX_ID ? SYSTEM_VALUE_VERTEX_INDEX
                                                      : SYSTEM_VALUE_INSTANCE_INDEX;
    }
    if (shader->has_property[IR_PROPERTY_PIXEL_CENTER_INTEGER])
        ir_walk(shader, shader, &visitor, NULL);
    shader->has_property[IR_PROPERTY_PIXEL_CENTER_INTEGER] = false;
}
