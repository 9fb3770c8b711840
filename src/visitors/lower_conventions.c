/*
 * Gives a shader for GL the values that GL's built-ins have, from those of Vulkan.
 *
 * With a plain viewport, both put the picture's bottom row first in memory. GL counts y from that
 * row and Vulkan does too, so most of what has a y agrees. What GL counts from the top has to be
 * mirrored: gl_PointCoord, and gl_FragCoord with origin_upper_left. If gl_Position is inverted, the
 * top row comes first, and it is just the other way round.
 */
#include "ir/walker.h"
#include "visitors/visitors.h"

struct lowering {
    const ir_uses *uses;
    bool is_inverted, mirrors_frag_coord, has_integer_centers;
    /* Each is made when it is first needed. */
    ir_variable *height, *draws_arrays, *base_instance;
};

/* After the shader's own, so that those keep their places. */
static ir_rvalue *
draw_state(ir_builder *builder, ir_variable **uniform, const char *name, ir_base base)
{
    if (!*uniform) {
        *uniform = ir_variable_create(builder->shader, builder->place, name, ir_scalar_type(base),
                                      IR_MODE_UNIFORM);
        ir_append(&builder->shader->globals, *uniform);
    }
    return ir_build_dereference(builder, *uniform);
}

static ir_rvalue *
mirror_in_unit(ir_builder *builder, ir_rvalue *vector)
{
    return ir_build_mirrored(builder, vector,
                             ir_build_number(builder, ir_scalar_type(IR_BASE_FLOAT), 1));
}

static ir_rvalue *
frag_coord(struct lowering *lowering, ir_builder *builder, ir_rvalue *value)
{
    static const ir_scalar half_a_pixel[4] = {{.f = 0.5}, {.f = 0.5}};
    if (lowering->mirrors_frag_coord)
        value = ir_build_mirrored(
            builder, value,
            draw_state(builder, &lowering->height, "gl_FramebufferHeight", IR_BASE_FLOAT));
    return lowering->has_integer_centers
               ? IR_BUILD(builder, SUB, value,
                          ir_build_constant(builder, value->type, half_a_pixel))
               : value;
}

/* GL's starts at 0 in every draw, and Vulkan's at firstInstance. */
static ir_rvalue *
instance_id(struct lowering *lowering, ir_builder *builder, ir_rvalue *index)
{
    if (!lowering->base_instance) {
        lowering->base_instance = ir_prepend_global(builder->shader, builder->place,
                                                    "gl_BaseInstance", index->type, IR_MODE_INPUT);
        lowering->base_instance->qualifiers.system_value = SYSTEM_VALUE_BASE_INSTANCE;
    }
    return IR_BUILD(builder, SUB, index, ir_build_dereference(builder, lowering->base_instance));
}

/* In a draw without indices, GL's is 0, and Vulkan's is firstVertex. */
static ir_rvalue *
base_vertex(struct lowering *lowering, ir_builder *builder, ir_rvalue *value)
{
    return IR_BUILD(builder, SELECT,
                    draw_state(builder, &lowering->draws_arrays, "gl_DrawsArrays", IR_BASE_BOOL),
                    ir_build_int(builder, 0), value);
}

static ir_rvalue *
value_in_gl(struct lowering *lowering, ir_builder *builder, ir_variable *input)
{
    ir_rvalue *value = ir_build_dereference(builder, input);
    switch (input->qualifiers.system_value) {
    case SYSTEM_VALUE_INSTANCE_ID:
        return instance_id(lowering, builder, value);
    case SYSTEM_VALUE_BASE_VERTEX:
        return base_vertex(lowering, builder, value);
    case SYSTEM_VALUE_FRAG_COORD:
        return frag_coord(lowering, builder, value);
    case SYSTEM_VALUE_POINT_COORD:
        return lowering->is_inverted ? value : mirror_in_unit(builder, value);
    case SYSTEM_VALUE_SAMPLE_POSITION:
        return lowering->is_inverted ? mirror_in_unit(builder, value) : value;
    default:
        return value;
    }
}

static ir_visit_status
enter_dereference_variable(ir_walker *walker, ir_dereference_variable *name)
{
    if (name->variable->qualifiers.system_value) {
        ir_builder builder = ir_builder_before(walker, name->base.base.place);
        ir_replace(walker, value_in_gl(walker->state, &builder, name->variable));
    }
    return IR_VISIT_CONTINUE;
}

/* An interpolant has to stay a place. */
static ir_visit_status
enter_expression(ir_walker *walker UNUSED, ir_expression *expression)
{
    return ir_op_interpolates(expression->op) &&
                   ir_variable_of(expression->operands[0])->qualifiers.system_value
               ? IR_VISIT_CONTINUE_WITH_PARENT
               : IR_VISIT_CONTINUE;
}

static ir_visit_status
leave_expression(ir_walker *walker, ir_expression *expression)
{
    const struct lowering *lowering = walker->state;
    ir_op op = expression->op;
    if (!lowering->is_inverted)
        return IR_VISIT_CONTINUE;
    ir_builder builder = ir_builder_before(walker, expression->base.base.place);
    if (op == IR_OP_AT_OFFSET)
        expression->operands[1] = ir_build_mirrored(&builder, expression->operands[1], NULL);
    else if (op == IR_OP_DDY || op == IR_OP_DDY_FINE || op == IR_OP_DDY_COARSE)
        ir_replace(walker,
                   IR_BUILD(&builder, NEG, ir_build_operation(&builder, op, expression->operands)));
    return IR_VISIT_CONTINUE;
}

/* What main() never reaches must not ask the application for anything. */
static ir_visit_status
enter_function(ir_walker *walker, ir_function *function)
{
    const struct lowering *lowering = walker->state;
    return lowering->uses->is_reached[function->number] ? IR_VISIT_CONTINUE
                                                        : IR_VISIT_CONTINUE_WITH_PARENT;
}

void
ir_lower_conventions(ir_shader *shader, const ir_uses *uses, bool is_inverted)
{
    static const ir_hierarchical_visitor visitor = {
        .enter_function = enter_function,
        .enter_dereference_variable = enter_dereference_variable,
        .enter_expression = enter_expression,
        .leave_expression = leave_expression,
    };
    bool *has = shader->has_property;
    struct lowering lowering = {
        .uses = uses,
        .is_inverted = is_inverted,
        .mirrors_frag_coord = has[IR_PROPERTY_ORIGIN_UPPER_LEFT] != is_inverted,
        .has_integer_centers = has[IR_PROPERTY_PIXEL_CENTER_INTEGER],
        .base_instance = ir_find_system_input(shader, SYSTEM_VALUE_BASE_INSTANCE),
    };
    if (lowering.base_instance && !ir_is_used(uses, lowering.base_instance, IR_USE_ACTIVE))
        lowering.base_instance = NULL; /* it is about to go */
    ir_walk(shader, shader, &visitor, &lowering);
    has[IR_PROPERTY_ORIGIN_UPPER_LEFT] = has[IR_PROPERTY_PIXEL_CENTER_INTEGER] = false;
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        uint8_t *value = &variable->qualifiers.system_value;
        if (*value == SYSTEM_VALUE_VERTEX_ID || *value == SYSTEM_VALUE_INSTANCE_ID)
            *value = *value == SYSTEM_VALUE_VERTEX_ID ? SYSTEM_VALUE_VERTEX_INDEX
                                                      : SYSTEM_VALUE_INSTANCE_INDEX;
    }
}
