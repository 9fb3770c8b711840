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
            report_error(diagnostics, variable->base.place,
                         "shared variables must all be in blocks, or none: '%s' and '%s' differ",
                         link_name_of(first), link_name_of(variable));
            return;
        }
    }
}

void
link_check_stage(const ir_shader *shader, struct diagnostics *diagnostics)
{
    if (!ir_find_main(shader)) {
        report_error(diagnostics, shader->base.place, "the shader has no function 'main'");
        return;
    }
    if (ir_stage_in(shader->stage, WITH_WORKGROUPS))
        check_shared_memory(shader, diagnostics);
    for (ir_property_group group = 0; group < IR_GROUP_COUNT; group++) {
        /* Vulkan's GLSL has a default for the size of a workgroup. */
        bool has_default =
            group == IR_GROUP_WORKGROUP_SIZE && !shader->has_property[IR_PROPERTY_GL_SOURCE];
        if (ir_stage_in(shader->stage, ir_group_infos[group].required_in) && !has_default &&
            ir_given_in_group(shader, group) == IR_PROPERTY_COUNT)
            report_error(diagnostics, ir_find_main(shader)->base.place,
                         "this stage must declare %s", ir_group_infos[group].declaration);
    }
}
