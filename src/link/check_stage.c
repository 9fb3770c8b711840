#include "link/link.h"

/* The stage must have one of the properties from `first` to `last`. */
static const struct requirement {
    glir_stage stage;
    ir_property first, last;
    const char *declaration;
} requirements[] = {
    {GLIR_STAGE_TESS_CONTROL, IR_PROPERTY_PATCH_VERTICES, IR_PROPERTY_PATCH_VERTICES,
     "the size of its patch: layout(vertices = ...) out;"},
    {GLIR_STAGE_TESS_EVALUATION, IR_PROPERTY_TESS_TRIANGLES, IR_PROPERTY_TESS_ISOLINES,
     "its primitive, such as layout(triangles) in;"},
    {GLIR_STAGE_GEOMETRY, IR_PROPERTY_IN_POINTS, IR_PROPERTY_IN_TRIANGLES_ADJACENCY,
     "its input primitive, such as layout(triangles) in;"},
    {GLIR_STAGE_GEOMETRY, IR_PROPERTY_OUT_POINTS, IR_PROPERTY_OUT_TRIANGLE_STRIP,
     "its output primitive, such as layout(triangle_strip) out;"},
    {GLIR_STAGE_GEOMETRY, IR_PROPERTY_MAX_VERTICES, IR_PROPERTY_MAX_VERTICES,
     "how much it emits: layout(max_vertices = ...) out;"},
};

static bool
is_met(const ir_shader *shader, const struct requirement *requirement)
{
    bool met = shader->stage != requirement->stage;
    for (ir_property property = requirement->first; property <= requirement->last; property++)
        met |= shader->has_property[property];
    return met;
}

void
link_check_stage(const ir_shader *shader, struct diagnostics *diagnostics)
{
    const ir_function *main_function = ir_find_main(shader);
    if (!main_function)
        report_error(diagnostics, shader->base.place, "the shader has no function 'main'");
    for (size_t i = 0; main_function && i < COUNT_OF(requirements); i++) {
        if (!is_met(shader, &requirements[i]))
            report_error(diagnostics, main_function->base.place, "this stage must declare %s",
                         requirements[i].declaration);
    }
}
