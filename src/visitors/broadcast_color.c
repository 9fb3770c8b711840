/* A SPIR-V output feeds one draw buffer, so gl_FragColor is copied to an array for the others. */
#include "ir/builder.h"
#include "visitors/visitors.h"

RARE_FILE

void
ir_broadcast_color(ir_shader *shader, uint32_t buffers)
{
    ir_variable *color =
        buffers > 1 ? ir_find_global(shader, IR_MODE_OUTPUT, "gl_FragColor") : NULL;
    if (!color)
        return;
    /* Beside gl_FragColor, GLSL lets a shader declare other colours, but not write them. */
    IR_FOR_EACH_AS (ir_variable, other, &shader->globals) {
        if (other->mode == IR_MODE_OUTPUT && other != color && !other->qualifiers.system_value)
            ir_make_private(shader, other);
    }
    ir_list statements = {0};
    ir_builder builder = ir_builder_for(shader, &statements, color->base.place);
    ir_variable *copies = ir_prepend_global(
        shader, builder.place, "gl_FragColorCopies",
        ir_array_type(&shader->types, color->type, buffers - 1, NULL), IR_MODE_OUTPUT);
    ir_set_layout(&copies->qualifiers, IR_LAYOUT_LOCATION, 1);
    for (uint32_t i = 0; i < buffers - 1; i++)
        ir_emit_assignment(&builder,
                           ir_build_part(&builder, ir_build_dereference(&builder, copies), i),
                           ir_build_dereference(&builder, color));
    ir_run_before_each_vertex(shader, "gl_BroadcastColor", statements);
}
