/* What a shader can say, and some target cannot do. The rest is refused as it is encoded. */
#include "link/link.h"

RARE void
link_refuse(struct program *program, source_place place, const char *format, ...)
{
    struct text what = {.arena = program->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&what, format, arguments);
    va_end(arguments);
    program->refused.arena = program->arena;
    if (link_entry(program, &program->refused, text_string(&what), place)->number++)
        return;
    report_error(program->diagnostics, CODE_UNSUPPORTED_BY_TARGET, place,
                 "the target '%s' does not support %s",
                 program->is_for_vulkan ? "vulkan"
                 : program->is_for_arb  ? "arb"
                 : program->is_for_tgsi ? "tgsi"
                                        : "opengl",
                 text_string(&what));
}

static const struct {
    ir_property property;
    bool vulkan_can;
    const char *what;
} needs[] = {
    {IR_PROPERTY_HANDLES, false, "samplers and images as values (GL_ARB_bindless_texture)"},
    /* In Vulkan, such a uniform is a descriptor like any other. */
    {IR_PROPERTY_BINDLESS_UNIFORMS, true, "uniforms that take handles (GL_ARB_bindless_texture)"},
    {IR_PROPERTY_NUM_VIEWS, true, "views (GL_OVR_multiview)"},
    {IR_PROPERTY_YUV_OUTPUT, false, "'yuv' outputs (GL_EXT_YUV_target)"},
};

static void
check_stage(struct program *program, const ir_shader *shader)
{
    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        source_place place = shader->property_places[needs[i].property];
        if (shader->has_property[needs[i].property] &&
            !(needs[i].vulkan_can && program->is_for_vulkan))
            link_refuse(program, place ? place : shader->base.place, "%s", needs[i].what);
    }
}

void
link_check_target(struct program *program)
{
    FOR_EACH_STAGE (shader, program)
        check_stage(program, shader);
}
