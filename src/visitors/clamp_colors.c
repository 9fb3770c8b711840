/* Clamps the old colour outputs in the code, since a SPIR-V driver cannot tell them from others. */
#include "ir/builder.h"
#include "visitors/visitors.h"

void
ir_clamp_colors(ir_shader *shader)
{
    static const char names[][24] = {"gl_FrontColor", "gl_BackColor", "gl_FrontSecondaryColor",
                                     "gl_BackSecondaryColor"};
    ir_list statements = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ir_variable *color = ir_find_global(shader, IR_MODE_OUTPUT, names[i]);
        if (!color)
            continue;
        ir_builder builder = ir_builder_for(shader, &statements, color->base.place);
        ir_emit_assignment(&builder, ir_build_dereference(&builder, color),
                           IR_BUILD(&builder, CLAMP, ir_build_dereference(&builder, color),
                                    ir_build_number(&builder, color->type, 0),
                                    ir_build_number(&builder, color->type, 1)));
    }
    ir_run_before_each_vertex(shader, "gl_ClampColors", statements);
}
