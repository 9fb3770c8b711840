/* An input becomes a plain global, which the shader fills from other inputs before main(). */
#include "ir/builder.h"
#include "visitors/visitors.h"

RARE_FILE

static ir_rvalue *
input_like(ir_builder *builder, const ir_variable *model, const char *name)
{
    ir_variable *input =
        ir_prepend_global(builder->shader, builder->place, name, model->type, IR_MODE_INPUT);
    input->qualifiers = model->qualifiers;
    return ir_build_dereference(builder, input);
}

static ir_rvalue *
system_input(ir_builder *builder, ir_system_value value, const char *name)
{
    ir_variable *input =
        ir_prepend_global(builder->shader, builder->place, name,
                          ir_type_named(ir_system_value_infos[value].type), IR_MODE_INPUT);
    ir_variable *declared = ir_find_system_input(builder->shader, value);
    input->qualifiers.system_value = (uint8_t)value;
    /* The shader's own may be about to go as unused, so it too is filled from the new one. */
    if (declared) {
        ir_make_private(builder->shader, declared);
        ir_emit_assignment(builder, ir_build_dereference(builder, declared),
                           ir_build_dereference(builder, input));
    }
    return ir_build_dereference(builder, input);
}

void
ir_select_by_side(ir_shader *shader, ir_variable *color, const char *back_name)
{
    ir_list statements = {0};
    ir_builder builder = ir_builder_for(shader, &statements, color->base.place);
    ir_rvalue *is_front = system_input(&builder, SYSTEM_VALUE_FRONT_FACING, "gl_FrontFacing");
    ir_rvalue *front = input_like(&builder, color, color->name);
    ir_rvalue *back = input_like(&builder, color, back_name);
    ir_make_private(shader, color);
    ir_emit_assignment(&builder, ir_build_dereference(&builder, color),
                       IR_BUILD(&builder, SELECT, is_front, front, back));
    ir_splice(&shader->initializers, NULL, statements);
}

static ir_rvalue *
as_texture_coordinate(ir_builder *builder, ir_rvalue *point)
{
    ir_list parts = {0};
    ir_append(&parts, ir_reuse(builder, point));
    ir_append(&parts, ir_build_number(builder, ir_scalar_type(IR_BASE_FLOAT), 0));
    ir_append(&parts, ir_build_number(builder, ir_scalar_type(IR_BASE_FLOAT), 1));
    return ir_build_construct(builder, ir_vector_type(IR_BASE_FLOAT, 4), parts);
}

/* Element by element, since the input will grow if the stage before has a longer gl_TexCoord. */
void
ir_select_point_coordinates(ir_shader *shader, ir_variable *coordinates, uint32_t replaced)
{
    ir_list statements = {0};
    ir_builder builder = ir_builder_for(shader, &statements, coordinates->base.place);
    ir_rvalue *point = system_input(&builder, SYSTEM_VALUE_POINT_COORD, "gl_PointCoord");
    ir_rvalue *given = input_like(&builder, coordinates, coordinates->name);
    ir_make_private(shader, coordinates);
    for (uint32_t i = 0; i < coordinates->type->length; i++, replaced >>= 1)
        ir_emit_assignment(&builder,
                           ir_build_part(&builder, ir_build_dereference(&builder, coordinates), i),
                           replaced & 1 ? as_texture_coordinate(&builder, point)
                                        : ir_build_part(&builder, ir_reuse(&builder, given), i));
    ir_splice(&shader->initializers, NULL, statements);
}
