/* What glslang finds in one GL shader, and a driver only when it links. */
#include "link/interface.h"
#include "link/link.h"

RARE_FILE

static void
check_draw_buffers(struct program *program, const ir_shader *shader)
{
    struct interface outputs = interface_of(program, shader, IR_MODE_OUTPUT);
    IR_FOR_EACH_AS (ir_variable, output, &shader->globals) {
        if (output->mode == IR_MODE_OUTPUT && link_has_location(output) &&
            !ir_is_builtin_name(output->name) &&
            interface_end(&outputs, output) > LINK_LIMIT(program, MaxDrawBuffers))
            report_error(program->diagnostics, CODE_LIMIT, output->base.place,
                         "there is no room for the output '%s': the driver's MaxDrawBuffers is %u",
                         output->name, LINK_LIMIT(program, MaxDrawBuffers));
    }
}

void
link_lint(struct program *program, const ir_shader *shader)
{
    struct link_uniforms uniforms = link_collect_uniforms(program);
    link_check_counters(program, &uniforms);
    link_check_uniform_locations(program, &uniforms);
    if (!ir_stage_in(shader->stage, WITH_VARYINGS))
        return;
    link_check_overlaps(program, shader, IR_MODE_INPUT);
    link_check_overlaps(program, shader, IR_MODE_OUTPUT);
    if (shader->stage == GLIR_STAGE_FRAGMENT)
        check_draw_buffers(program, shader);
}
