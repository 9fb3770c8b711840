/* What a stage must declare before it can run, and what it cannot declare together. */
#include "link/link.h"

/* GL_EXT_shared_memory_block, 4.3.9 */
static void
check_shared_memory(const ir_shader *shader, struct diagnostics *diagnostics)
{
    const ir_variable *first = NULL;
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->mode != IR_MODE_SHARED && variable->mode != IR_MODE_SHARED_BLOCK)
            continue;
        first = first ? first : variable;
        if (variable->mode != first->mode) {
            report_error(diagnostics, CODE_CONFLICTING_USE, variable->base.place,
                         "shared variables must all be in blocks, or none: '%s' and '%s' differ",
                         link_name_of(first), link_name_of(variable));
            return;
        }
    }
}

static bool
has_specialized_size(const ir_shader *shader)
{
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->qualifiers.system_value == SYSTEM_VALUE_WORKGROUP_SIZE)
            return true;
    }
    return false;
}

/* Where the layout stands, or for IR text, main(). */
static source_place
place_of(const ir_shader *shader, ir_property property)
{
    return shader->property_places[property] ? shader->property_places[property]
                                             : ir_find_main(shader)->base.place;
}

/* GL_NV_compute_shader_derivatives, 4.4.1.4 */
static void
check_derivative_groups(const ir_shader *shader, struct diagnostics *diagnostics)
{
    ir_property group = ir_given_in_group(shader, IR_GROUP_DERIVATIVES);
    if (group != IR_PROPERTY_COUNT && shader->has_property[IR_PROPERTY_NV_MESHES])
        report_error(diagnostics, CODE_WRONG_STAGE, place_of(shader, group),
                     "GL_NV_mesh_shader has no derivatives");
    if (group == IR_PROPERTY_COUNT || has_specialized_size(shader))
        return;
    const uint32_t *size = &shader->properties[IR_PROPERTY_LOCAL_SIZE_X];
    uint32_t width = MAX(size[0], 1), height = MAX(size[1], 1), depth = MAX(size[2], 1);
    bool has_quads =
        group == IR_PROPERTY_KHR_DERIVATIVE_QUADS || group == IR_PROPERTY_NV_DERIVATIVE_QUADS;
    if (has_quads ? width % 2 || height % 2 : width * height * depth % 4)
        report_error(diagnostics, CODE_INVALID_LAYOUT, place_of(shader, group),
                     "for these groups, %s",
                     has_quads ? "local_size_x and local_size_y must be even"
                               : "the size of a workgroup must be a multiple of 4");
}

/* GL_QCOM_tile_shading, 4.4.1. IR text has no checker to say so. */
static void
check_tile_rates(const ir_shader *shader, struct diagnostics *diagnostics)
{
    for (ir_property axis = IR_PROPERTY_TILE_RATE_X; axis <= IR_PROPERTY_TILE_RATE_Y; axis++) {
        if (shader->properties[axis] & (shader->properties[axis] - 1))
            report_error(diagnostics, CODE_INVALID_LAYOUT, place_of(shader, axis),
                         "a shading rate in x or y must be a power of two");
    }
}

/* Each pair is one variable of SPIR-V, with two types. */
static void
check_twin_inputs(const ir_shader *shader, struct diagnostics *diagnostics)
{
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        ir_system_value value = variable->qualifiers.system_value;
        const ir_variable *twin = value == SYSTEM_VALUE_VIEW_ID
                                      ? ir_find_system_input(shader, SYSTEM_VALUE_VIEW_INDEX)
                                  : value == SYSTEM_VALUE_SIMD_GROUP_SIZE
                                      ? ir_find_system_input(shader, SYSTEM_VALUE_SUBGROUP_SIZE)
                                      : NULL;
        if (twin)
            report_error(diagnostics, CODE_CONFLICTING_USE, variable->base.place,
                         "a shader cannot use both %s and %s", variable->name, twin->name);
    }
}

void
link_check_stage(const struct program *program, const ir_shader *shader)
{
    struct diagnostics *diagnostics = program->diagnostics;
    if (!ir_find_main(shader)) {
        const char *entry = override_name(program->overrides, OVERRIDE_MAIN_FUNCTION);
        report_error(diagnostics, CODE_UNDEFINED_FUNCTION, shader->base.place,
                     "the shader has no function '%s'", entry ? entry : "main");
        return;
    }
    if (ir_stage_in(shader->stage, WITH_WORKGROUPS)) {
        check_shared_memory(shader, diagnostics);
        check_derivative_groups(shader, diagnostics);
        check_tile_rates(shader, diagnostics);
    }
    check_twin_inputs(shader, diagnostics);
    /* GL_EXT_post_depth_coverage, 4.4.1.3 */
    if (shader->has_property[IR_PROPERTY_POST_DEPTH_COVERAGE] &&
        !shader->has_property[IR_PROPERTY_EARLY_FRAGMENT_TESTS])
        report_error(diagnostics, CODE_MISSING_LAYOUT,
                     place_of(shader, IR_PROPERTY_POST_DEPTH_COVERAGE),
                     "'post_depth_coverage' needs 'early_fragment_tests'");
    for (ir_property_group group = 0; group < IR_GROUP_COUNT; group++) {
        /* Vulkan's GLSL has a default for the size of a workgroup, and so has glslang. */
        bool has_default =
            group == IR_GROUP_WORKGROUP_SIZE &&
            (!shader->has_property[IR_PROPERTY_GL_SOURCE] || program->follows_glslang);
        if (ir_stage_in(shader->stage, ir_group_infos[group].required_in) && !has_default &&
            ir_given_in_group(shader, group) == IR_PROPERTY_COUNT)
            report_error(diagnostics, CODE_MISSING_LAYOUT, ir_find_main(shader)->base.place,
                         "this stage must declare %s", ir_group_infos[group].declaration);
    }
}
