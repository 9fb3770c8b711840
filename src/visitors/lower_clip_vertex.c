/* SPIR-V has no gl_ClipVertex, so its dot product with each plane becomes a clip distance. */
#include "ir/builder.h"
#include "visitors/visitors.h"

RARE_FILE

static ir_variable *
array_named(ir_builder *builder, ir_mode mode, const char *name, unsigned floats, uint32_t length)
{
    const ir_type *type =
        ir_array_type(&builder->shader->types, ir_vector_type(IR_BASE_FLOAT, floats), length, NULL);
    ir_variable *variable = ir_find_global(builder->shader, mode, name);
    if (!variable)
        return ir_prepend_global(builder->shader, builder->place, name, type, mode);
    if (variable->type->length < length) {
        variable->type = type;
        ir_refresh_types(builder->shader);
    }
    return variable;
}

/* GL ignores the distance to a plane that is off, and so does Vulkan if the plane is all zeroes. */
void
ir_lower_clip_vertex(ir_shader *shader, uint32_t planes)
{
    ir_variable *vertex = ir_find_global(shader, IR_MODE_OUTPUT, "gl_ClipVertex");
    if (!vertex)
        return;
    ir_list statements = {0};
    ir_builder builder = ir_builder_for(shader, &statements, vertex->base.place);
    ir_variable *plane = array_named(&builder, IR_MODE_UNIFORM, "gl_ClipPlane", 4, planes);
    ir_variable *distance = array_named(&builder, IR_MODE_OUTPUT, "gl_ClipDistance", 1, planes);
    distance->qualifiers.system_value = SYSTEM_VALUE_CLIP_DISTANCE;
    for (uint32_t i = 0; i < planes; i++)
        ir_emit_assignment(
            &builder, ir_build_part(&builder, ir_build_dereference(&builder, distance), i),
            IR_BUILD(&builder, DOT, ir_build_dereference(&builder, vertex),
                     ir_build_part(&builder, ir_build_dereference(&builder, plane), i)));
    ir_run_before_each_vertex(shader, "gl_ClipToPlanes", statements);
}
