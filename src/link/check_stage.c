/* What a stage must declare before it can run. */
#include "link/link.h"

void
link_check_stage(const ir_shader *shader, struct diagnostics *diagnostics)
{
    if (!ir_find_main(shader)) {
        report_error(diagnostics, shader->base.place, "the shader has no function 'main'");
        return;
    }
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
