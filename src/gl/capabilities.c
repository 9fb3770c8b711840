/* What the driver can do, and what the compiler and the application are told of that. */
#include "context.h"

#include "environment.h"
#include "limits.def"

#include <stdlib.h>

static const char lowered_extension[] = "GL_INTEL_shader_integer_functions2";

static const char *const unserved[] = {
    /* The layer takes no binaries, since it could not answer for their names. */
    "GL_ARB_gl_spirv",
    "GL_ARB_spirv_extensions",
    "GL_OES_get_program_binary",
    /* Nor does it keep named strings. */
    "GL_ARB_shading_language_include",
    /* Mesa crashes on its SPIR-V. */
    "GL_ARB_shader_atomic_counter_ops",
    /* OpenGL's SPIR-V has no handles, views, external samplers or YUV outputs. */
    "GL_ARB_bindless_texture",
    "GL_OVR_multiview",
    "GL_OVR_multiview2",
    "GL_OVR_multiview_multisampled_render_to_texture",
    "GL_OES_EGL_image_external",
    "GL_OES_EGL_image_external_essl3",
    "GL_EXT_YUV_target",
    /* That a driver has these in GLSL does not say that it takes their SPIR-V. */
    "GL_ARB_post_depth_coverage",
    "GL_ARB_sparse_texture2",
    "GL_ARB_sparse_texture_clamp",
    "GL_EXT_fragment_shader_barycentric",
    "GL_EXT_fragment_shading_rate",
    "GL_EXT_post_depth_coverage",
    "GL_NV_compute_shader_derivatives",
    "GL_NV_fragment_shader_barycentric",
    "GL_NV_shader_atomic_int64",
    "GL_NV_viewport_array2",
    /* glir has these for Vulkan alone. */
    "GL_AMD_gpu_shader_half_float",
    "GL_AMD_gpu_shader_int16",
    "GL_EXT_mesh_shader",
    "GL_NV_mesh_shader",
    /* vertex_commands.c does not follow its glColor3hNV() and the like. */
    "GL_NV_half_float",
};

/* Those of Mesa's drivers that add to GLSL. Each is hidden unless glir knows it. */
static const char *const of_the_language[] = {
    "GL_AMD_shader_stencil_export",
    "GL_AMD_texture_texture4",
    "GL_AMD_vertex_shader_layer",
    "GL_AMD_vertex_shader_viewport_index",
    "GL_ARB_compute_variable_group_size",
    "GL_ARB_ES3_2_compatibility",
    "GL_ARM_shader_framebuffer_fetch_depth_stencil",
    "GL_EXT_gpu_shader4",
    "GL_EXT_shader_framebuffer_fetch",
    "GL_EXT_shader_framebuffer_fetch_non_coherent",
    "GL_EXT_shader_image_load_store",
    "GL_EXT_shader_samples_identical",
    "GL_INTEL_conservative_rasterization",
    "GL_INTEL_shader_atomic_float_minmax",
    "GL_KHR_blend_equation_advanced_coherent",
    "GL_NV_fragment_shader_interlock",
    "GL_NV_shader_atomic_float",
};

static bool
is_among(const char *name, const char *const *names, size_t count)
{
    while (count && !equals(name, names[count - 1]))
        count--;
    return count;
}

static bool
can_serve(const char *name)
{
    for (size_t i = 0; glir_extension_name(i); i++) {
        if (equals(name, glir_extension_name(i)))
            return true;
    }
    return !is_among(name, of_the_language, COUNT_OF(of_the_language));
}

static void
advertise(struct context *context, const char *name)
{
    if (is_among(name, context->extensions.items, context->extensions.count))
        return;
    APPEND(context, &context->extensions, checked(talloc_strdup(context, name)));
    add_text(&context->extension_string, "%s ", name);
}

static void
survey_extensions(struct context *context)
{
    context->extension_string = checked(talloc_strdup(context, ""));
    for (GLint i = 0, count = get_integer(GL_NUM_EXTENSIONS); i < count; i++) {
        const char *name = (const char *)driver.GetStringi(GL_EXTENSIONS, (GLuint)i);
        context->takes_code |=
            equals(name, context->uses_assembly ? "GL_ARB_fragment_program" : "GL_ARB_gl_spirv");
        if (can_serve(name) && !is_among(name, unserved, COUNT_OF(unserved)))
            advertise(context, name);
    }
    if (context->takes_code && !context->uses_assembly)
        advertise(context, lowered_extension);
}

/* One that the context does not have, as a core one has no lights, keeps glir's default. */
static void
survey_limits(struct context *context)
{
#define X(name, parameter, index, divisor) {#name, parameter, index, divisor},
    static const struct {
        const char *name;
        GLenum parameter;
        int index, divisor;
    } limits[] = {LIMITS(X)};
#undef X
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        GLint value = 0;
        if (limits[i].index < 0)
            driver.GetIntegerv(limits[i].parameter, &value);
        else
            driver.GetIntegeri_v(limits[i].parameter, (GLuint)limits[i].index, &value);
        if (driver.GetError() == GL_NO_ERROR)
            APPEND(context, &context->limits,
                   (struct limit){limits[i].name, value / limits[i].divisor});
    }
}

static void
survey_assembly_limits(struct context *context)
{
#define X(name, stage, parameter) \
    {"Max" #name, GL_##stage##_PROGRAM_ARB, GL_MAX_PROGRAM_##parameter##_ARB},
    static const struct {
        const char *name;
        GLenum target, parameter;
    } limits[] = {ASSEMBLY_LIMITS(X)};
#undef X
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        GLint value = 0;
        driver.GetProgramivARB(limits[i].target, limits[i].parameter, &value);
        APPEND(context, &context->limits, (struct limit){limits[i].name, value});
    }
}

/* It starts afresh, since memory may have run out in an earlier one. */
static void
survey(void *argument)
{
    struct context *context = argument;
    context->extensions.count = context->limits.count = 0;
    context->uses_assembly = getenv(ARB_VARIABLE) != NULL;
    context->packs_blocks = starts_with((const char *)driver.GetString(GL_RENDERER), "llvmpipe");
    survey_extensions(context);
    context->is_compatibility =
        context->takes_code &&
        (is_among("GL_ARB_compatibility", context->extensions.items, context->extensions.count) ||
         get_integer(GL_MAJOR_VERSION) * 10 + get_integer(GL_MINOR_VERSION) <= 30);
    driver.GetError();
    survey_limits(context);
    if (context->uses_assembly && context->takes_code)
        survey_assembly_limits(context);
}

/* A debug context logs the errors of asking, which the application must not see. */
bool
survey_driver(struct context *context)
{
    if (context->is_surveyed)
        return true;
    keep_driver_error(context);
    bool is_logging = driver.IsEnabled(GL_DEBUG_OUTPUT);
    driver.Disable(GL_DEBUG_OUTPUT);
    context->is_surveyed = attempt(survey, context);
    if (is_logging)
        driver.Enable(GL_DEBUG_OUTPUT);
    return check_memory(context, context->is_surveyed ? context : NULL);
}

static void
configure(glir_context *compiler, const struct context *context)
{
    glir_set_option(compiler, GLIR_OPTION_SOURCE, GLIR_SOURCE_GL);
    glir_set_option(compiler, GLIR_OPTION_TARGET,
                    context->uses_assembly ? GLIR_TARGET_ARB : GLIR_TARGET_OPENGL);
    glir_set_option(compiler, GLIR_OPTION_OPTIMIZE, getenv(OPTIMIZE_VARIABLE) != NULL);
    glir_set_option(compiler, GLIR_OPTION_LOWER, GLIR_LOWER_INTEL_INTEGER);
    glir_set_option(compiler, GLIR_OPTION_DISTINCT_BINDINGS, true);
    glir_set_extensions(compiler, context->extension_string);
    for (size_t i = 0; i < context->limits.count; i++)
        glir_set_limit(compiler, context->limits.items[i].name, context->limits.items[i].value);
}

static glir_context *
configured_compiler(struct context *context)
{
    if (context->group->configured_for != context)
        configure(context->group->compiler, context);
    context->group->configured_for = context;
    return context->group->compiler;
}

glir_context *
compiler_for(struct context *context, glir_output output)
{
    glir_context *compiler = configured_compiler(context);
    glir_set_option(compiler, GLIR_OPTION_OUTPUT, (int)output);
    glir_set_option(compiler, GLIR_OPTION_REFLECT, output == GLIR_OUTPUT_CODE);
    return compiler;
}

GLuint
limit_of(struct context *context, const char *name)
{
    return (GLuint)glir_get_limit(configured_compiler(context), name);
}
