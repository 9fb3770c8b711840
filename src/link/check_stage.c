/* What a stage must declare before it can run. */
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

static const struct requirement workgroup_size = {
    GLIR_STAGE_COMPUTE, IR_PROPERTY_LOCAL_SIZE_X, IR_PROPERTY_LOCAL_SIZE_Z,
    "the size of its workgroups: layout(local_size_x = ...) in;"};

static bool
is_met(const ir_shader *shader, const struct requirement *requirement)
{
    bool met = shader->stage != requirement->stage;
    for (ir_property property = requirement->first; property <= requirement->last; property++)
        met |= shader->has_property[property];
    return met;
}

static void
require(const ir_shader *shader, const struct requirement *requirement,
        struct diagnostics *diagnostics)
{
    if (!is_met(shader, requirement))
        report_error(diagnostics, ir_find_main(shader)->base.place, "this stage must declare %s",
                     requirement->declaration);
}

void
link_check_stage(const ir_shader *shader, struct diagnostics *diagnostics)
{
    if (!ir_find_main(shader)) {
        report_error(diagnostics, shader->base.place, "the shader has no function 'main'");
        return;
    }
    for (size_t i = 0; i < COUNT_OF(requirements); i++)
        require(shader, &requirements[i], diagnostics);
    /* Vulkan's GLSL has a default. */
    if (shader->has_property[IR_PROPERTY_GL_SOURCE])
        require(shader, &workgroup_size, diagnostics);
}
