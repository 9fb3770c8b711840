/* Options are only noted here. Each compilation applies them to a context of its own. */
#include "shaderc/shim.h"

#include <stdlib.h>
#include <string.h>
#include <talloc.h>

struct options *
shaderc_compile_options_initialize(void)
{
    return talloc_zero(NULL, struct options);
}

struct options *
shaderc_compile_options_clone(const struct options *options)
{
    struct options *copy = shaderc_compile_options_initialize();
    if (!copy || !options)
        return copy;
    *copy = *options;
    copy->macros = NULL;
    copy->macro_count = 0;
    for (size_t i = 0; i < options->macro_count; i++) {
        const struct macro *macro = &options->macros[i];
        shaderc_compile_options_add_macro_definition(copy, macro->name, strlen(macro->name),
                                                     macro->value, strlen(macro->value));
    }
    return copy;
}

void
shaderc_compile_options_release(struct options *options)
{
    talloc_free(options);
}

/* ---- Macros */

static struct macro *
place_for(struct options *options, const char *name)
{
    for (size_t i = 0; i < options->macro_count; i++) {
        if (strcmp(options->macros[i].name, name) == 0)
            return &options->macros[i];
    }
    struct macro *more =
        talloc_realloc(options, options->macros, struct macro, options->macro_count + 1);
    if (!more)
        return NULL;
    options->macros = more;
    more[options->macro_count] = (struct macro){0};
    return &more[options->macro_count++];
}

/* A second definition takes the place of the first. */
void
shaderc_compile_options_add_macro_definition(struct options *options, const char *name,
                                             size_t name_size, const char *value, size_t value_size)
{
    struct macro macro = {talloc_strndup(options, name, name_size),
                          talloc_strndup(options, value ? value : "", value_size)};
    struct macro *place = macro.name && macro.value ? place_for(options, macro.name) : NULL;
    options->is_refused[REFUSED_MEMORY] |= !place;
    if (!place)
        return;
    talloc_free(place->name);
    talloc_free(place->value);
    *place = macro;
}

/* ---- Switches */

#define SWITCH(name, effect)                                              \
    void SETTER(name)(struct options * options UNUSED, bool is_on UNUSED) \
    {                                                                     \
        effect;                                                           \
    }

SWITCH(auto_bind_uniforms, options->of_glir[GLIR_OPTION_AUTO_BINDINGS] = is_on)
SWITCH(auto_map_locations, options->of_glir[GLIR_OPTION_AUTO_LOCATIONS] = is_on)
SWITCH(preserve_bindings, options->of_glir[GLIR_OPTION_KEEP_BINDINGS] = is_on)
SWITCH(invert_y, options->of_glir[GLIR_OPTION_INVERT_Y] = is_on)
SWITCH(nan_clamp, options->of_glir[GLIR_OPTION_NAN_CLAMP] = is_on)
SWITCH(auto_combined_image_sampler, options->is_refused[REFUSED_COMBINING] = is_on)
SWITCH(vulkan_rules_relaxed, options->of_glir[GLIR_OPTION_RELAXED_RULES] = is_on)
SWITCH(hlsl_io_mapping, options->is_refused[REFUSED_HLSL_BINDINGS] = is_on)
SWITCH(hlsl_offsets, options->of_glir[GLIR_OPTION_HLSL_OFFSETS] = is_on)

/* These change nothing about GLSL, in shaderc either. */
SWITCH(hlsl_functionality1, )
SWITCH(hlsl_16bit_types, )

void
SETTER(hlsl_register_set_and_binding)(struct options *options UNUSED, const char *name UNUSED,
                                      const char *set UNUSED, const char *binding UNUSED)
{
}

void
SETTER(hlsl_register_set_and_binding_for_stage)(struct options *options UNUSED,
                                                enum shader_kind kind UNUSED,
                                                const char *name UNUSED, const char *set UNUSED,
                                                const char *binding UNUSED)
{
}

/* It lets spirv-opt go beyond the ids that every driver takes, which glir never does. */
void
SETTER(max_id_bound)(struct options *options UNUSED, uint32_t bound UNUSED)
{
}

void
SETTER(generate_debug_info)(struct options *options)
{
    options->of_glir[GLIR_OPTION_DEBUG_INFO] = true;
}

void
SETTER(suppress_warnings)(struct options *options)
{
    options->of_glir[GLIR_OPTION_WARNINGS] = GLIR_WARNINGS_IGNORE;
}

void
SETTER(warnings_as_errors)(struct options *options)
{
    if (options->of_glir[GLIR_OPTION_WARNINGS] != GLIR_WARNINGS_IGNORE)
        options->of_glir[GLIR_OPTION_WARNINGS] = GLIR_WARNINGS_AS_ERRORS;
}

/* ---- Values */

void
SETTER(source_language)(struct options *options, enum source_language language)
{
    options->is_refused[REFUSED_HLSL] = language != LANGUAGE_GLSL;
}

void
SETTER(optimization_level)(struct options *options, enum optimization level)
{
    options->of_glir[GLIR_OPTION_OPTIMIZE] =
        level == OPTIMIZATION_SIZE || level == OPTIMIZATION_SPEED;
}

void
SETTER(forced_version_profile)(struct options *options, int version, enum profile profile)
{
    options->of_glir[GLIR_OPTION_GLSL_VERSION] = version;
    options->of_glir[GLIR_OPTION_GLSL_ES] = profile == PROFILE_ES || version == 100;
    options->of_glir[GLIR_OPTION_GLSL_COMPATIBILITY] = profile == PROFILE_COMPATIBILITY;
}

void
SETTER(include_callbacks)(struct options *options, include_resolver *resolve,
                          include_releaser *release, void *user)
{
    options->resolve = resolve;
    options->release = release;
    options->user = user;
}

/* The version is as Vulkan packs it, with a patch level or without; or 0. */
void
SETTER(target_env)(struct options *options, enum environment environment, uint32_t version)
{
    enum { MINOR_SHIFT = 12, MINOR_MASK = 0x3ff };
    uint32_t minor = version >> MINOR_SHIFT & MINOR_MASK;
    options->is_refused[REFUSED_ENVIRONMENT] = environment >= ENVIRONMENT_WEBGPU;
    options->of_glir[GLIR_OPTION_SOURCE] =
        environment == ENVIRONMENT_VULKAN ? GLIR_SOURCE_VULKAN : GLIR_SOURCE_GL_SPIRV;
    options->of_glir[GLIR_OPTION_TARGET] = environment != ENVIRONMENT_VULKAN ? GLIR_TARGET_OPENGL
                                           : minor < GLIR_TARGET_VULKAN_1_3
                                               ? (int)minor
                                               : GLIR_TARGET_VULKAN_1_3;
}

/* The version is as a module's header has it. */
void
SETTER(target_spirv)(struct options *options, uint32_t version)
{
    uint32_t major = version >> 16, minor = version >> 8 & 0xff;
    options->is_refused[REFUSED_SPIRV] = major != 1 || minor > 6;
    options->of_glir[GLIR_OPTION_SPIRV_VERSION] = (int)(10 + minor);
}

void
SETTER(limit)(struct options *options, unsigned limit, int value)
{
    if (limit < LIMIT_COUNT) {
        options->limits[limit].is_set = true;
        options->limits[limit].value = value;
    }
}

struct kind_meaning
meaning_of(enum shader_kind kind)
{
    /* In shaderc's order. A kind is forced, or else the default for a pragma. */
    static const struct {
        char ending[6];
        uint8_t forced, by_default;
    } kinds[] = {{"vert", 0, 7},    {"frag", 1, 8},    {"comp", 2, 9},   {"geom", 3, 10},
                 {"tesc", 4, 11},   {"tese", 5, 12},   {"rgen", 14, 20}, {"rahit", 15, 21},
                 {"rchit", 16, 22}, {"rmiss", 17, 23}, {"rint", 18, 24}, {"rcall", 19, 25},
                 {"task", 26, 28},  {"mesh", 27, 29}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (kind == kinds[i].forced || kind == kinds[i].by_default)
            return (struct kind_meaning){glir_stage_named(kinds[i].ending),
                                         kind == kinds[i].forced};
    }
    return (struct kind_meaning){GLIR_STAGE_AUTO, false};
}

void
SETTER(binding_base_for_stage)(struct options *options, enum shader_kind kind, unsigned resource,
                               uint32_t base)
{
    if (resource < COUNT_OF(options->binding_bases[0]))
        options->binding_bases[meaning_of(kind).stage][resource] = base;
}

void
SETTER(binding_base)(struct options *options, unsigned resource, uint32_t base)
{
    for (glir_stage stage = GLIR_STAGE_VERTEX;
         stage <= GLIR_LAST_STAGE && resource < COUNT_OF(options->binding_bases[0]); stage++)
        options->binding_bases[stage][resource] = base;
}

/* ---- Applying them */

const char *
apply_options(const struct options *options, glir_context *context)
{
    static const char *const refusals[REFUSAL_COUNT] = {
        [REFUSED_HLSL] = "glir does not support HLSL",
        [REFUSED_HLSL_BINDINGS] = "glir does not support the option hlsl_io_mapping",
        [REFUSED_COMBINING] = "glir does not support the option auto_combined_image_sampler",
        [REFUSED_ENVIRONMENT] = "the target must be Vulkan or OpenGL",
        [REFUSED_SPIRV] = "the version of SPIR-V must be from 1.0 to 1.6",
        [REFUSED_MEMORY] = "a macro was lost, since memory ran out",
    };
    for (enum refusal refusal = 0; refusal < REFUSAL_COUNT; refusal++) {
        if (options->is_refused[refusal])
            return refusals[refusal];
    }
    for (glir_option option = 0; option < COUNT_OF(options->of_glir); option++) {
        if (!glir_set_option(context, option, options->of_glir[option]))
            return "there is no such version of GLSL as was asked for";
    }
    for (size_t i = 0; i < options->macro_count; i++) {
        if (!glir_define(context, options->macros[i].name, options->macros[i].value))
            return "a macro's name must be on one line";
    }
    for (glir_stage stage = GLIR_STAGE_VERTEX; stage <= GLIR_LAST_STAGE; stage++) {
        for (glir_binding_kind kind = 0; kind < COUNT_OF(options->binding_bases[0]); kind++) {
            if (!glir_set_binding_base(context, stage, kind, options->binding_bases[stage][kind]))
                return "a binding base is too large";
        }
    }
    /* Programs pass on whatever their device says. Beyond what glir can use, its default stays. */
    for (unsigned limit = 0; limit < LIMIT_COUNT; limit++) {
        if (options->limits[limit].is_set)
            glir_set_limit(context, limit_names[limit], options->limits[limit].value);
    }
    return NULL;
}

bool
shaderc_parse_version_profile(const char *text, int *version, enum profile *profile)
{
    static const char *const profiles[] = {"", "core", "compatibility", "es"};
    static const char versions[] =
        "100 110 120 130 140 150 300 310 320 330 400 410 420 430 440 450 460";
    char *rest, digits[4] = {0};
    long number = strtol(text, &rest, 10);
    if (rest != text + 3 || number < 100 || !strstr(versions, memcpy(digits, text, 3)))
        return false;
    for (enum profile each = 0; each < COUNT_OF(profiles); each++) {
        if (strcmp(rest, profiles[each]) == 0) {
            *version = (int)number;
            *profile = each;
            return true;
        }
    }
    return false;
}
