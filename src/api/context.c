/* Contexts and their settings. */
#include "api/context.h"

#include <talloc.h>

RARE_FILE

const char *
glir_version(void)
{
    return PACKAGE_VERSION;
}

glir_context *
glir_context_create(void)
{
    glir_context *context = talloc_zero(NULL, glir_context);
    if (context) {
        arena_init(&context->arena, context, &context->pool);
        arena_init(&context->syntax_arena, context, &context->pool);
        arena_init(&context->macro_arena, context, &context->pool);
        arena_init(&context->reflection_arena, context, &context->pool);
        context->budgets = default_budgets;
        context->gl_limits = device_limits_for_gl;
        context->vulkan_limits = device_limits_for_vulkan;
    }
    return context;
}

void
glir_context_destroy(glir_context *context)
{
    talloc_free(context);
}

static bool
takes_value(glir_option option, int value)
{
    /* An option that has no row is a switch. */
    static const int most[OPTION_COUNT] = {
        [GLIR_OPTION_INPUT] = GLIR_INPUT_IR,
        [GLIR_OPTION_OUTPUT] = GLIR_OUTPUT_SSA,
        [GLIR_OPTION_TARGET] = GLIR_TARGET_TGSI,
        [GLIR_OPTION_SOURCE] = GLIR_SOURCE_GL_SPIRV,
        [GLIR_OPTION_DEFAULT_STAGE] = GLIR_LAST_STAGE,
        [GLIR_OPTION_WARNINGS] = GLIR_WARNINGS_AS_ERRORS,
        [GLIR_OPTION_DEBUG_INFO] = GLIR_DEBUG_INFO_VARIABLES_AND_SOURCE,
        [GLIR_OPTION_DISCARD] = GLIR_DISCARD_DEMOTE,
        [GLIR_OPTION_UNIFORM_BASE] = INT32_MAX,
        [GLIR_OPTION_LOWER] =
            GLIR_LOWER_INTEL_INTEGER | GLIR_LOWER_SUBGROUP_MASKS | GLIR_LOWER_COMPOSITES,
    };
    if (option == GLIR_OPTION_SPIRV_VERSION)
        return value == 0 || (value >= 10 && value <= 16);
    if (option == GLIR_OPTION_GLSL_VERSION || option == GLIR_OPTION_DEFAULT_VERSION)
        return value == 0 || language_version_exists((unsigned)value, false) ||
               language_version_exists((unsigned)value, true);
    return value <= MAX(most[option], 1);
}

bool
glir_set_option(glir_context *context, glir_option option, int value)
{
    if ((unsigned)option >= OPTION_COUNT || value < 0 || !takes_value(option, value))
        return false;
    context->options[option] = value;
    return true;
}

bool
glir_set_budget(glir_context *context, glir_budget budget, size_t value)
{
    if (!budget_takes(budget, value))
        return false;
    context->budgets.of[budget] = value;
    return true;
}

size_t
glir_get_budget(const glir_context *context, glir_budget budget)
{
    return (unsigned)budget < BUDGET_COUNT ? context->budgets.of[budget] : 0;
}

bool
glir_set_binding_base(glir_context *context, glir_stage stage, glir_binding_kind kind,
                      unsigned base)
{
    if ((unsigned)stage >= IR_STAGE_END || (unsigned)kind >= BINDING_KIND_COUNT || base > INT32_MAX)
        return false;
    for (glir_stage each = GLIR_STAGE_VERTEX; each <= GLIR_LAST_STAGE; each++) {
        if (stage == each || stage == GLIR_STAGE_AUTO)
            context->binding_bases.of[each][kind] = base;
    }
    return true;
}

/*
 * The last space of a line keeps a backslash from joining the next to it. Most builds define
 * macros, and a first printf() would cost each of their runs several page faults.
 */
static bool
add_line_to_preamble(glir_context *context, const char *const *pieces, size_t count)
{
    static const char ending[] = " \n";
    size_t length = context->preamble ? strlen(context->preamble) : 0,
           size = length + sizeof ending;
    for (size_t i = 0; i < count; i++)
        size += strlen(pieces[i]);
    char *longer = talloc_realloc(context, context->preamble, char, size);
    if (!longer)
        return false;
    context->preamble = longer;
    for (size_t i = 0; i < count; length += strlen(pieces[i++]))
        memcpy(longer + length, pieces[i], strlen(pieces[i]));
    memcpy(longer + length, ending, sizeof ending);
    return true;
}

bool
glir_add_preamble(glir_context *context, const char *text)
{
    return add_line_to_preamble(context, &text, 1);
}

bool
glir_define(glir_context *context, const char *name, const char *value)
{
    const char *const pieces[] = {"#define ", name, " ", value ? value : ""};
    return !strchr(name, '\r') && !strchr(name, '\n') &&
           add_line_to_preamble(context, pieces, COUNT_OF(pieces));
}

void
glir_set_include_callback(glir_context *context, glir_include_callback *callback, void *user)
{
    context->include = callback;
    context->include_user = user;
}

bool
context_takes_gl_source(const glir_context *context)
{
    glir_source source = context->options[GLIR_OPTION_SOURCE];
    return source ? source != GLIR_SOURCE_VULKAN
                  : context->options[GLIR_OPTION_TARGET] >= GLIR_TARGET_OPENGL;
}

/* ---- The driver */

/* A driver of GLSL ES, or an old one, knows some limits by these names only. */
static const struct {
    enum device_limit limit, other_name;
    int32_t scale;
} synonyms[] = {
    {DEVICE_MaxVertexUniformComponents, DEVICE_MaxVertexUniformVectors, 4},
    {DEVICE_MaxFragmentUniformComponents, DEVICE_MaxFragmentUniformVectors, 4},
    {DEVICE_MaxVertexOutputComponents, DEVICE_MaxVertexOutputVectors, 4},
    {DEVICE_MaxFragmentInputComponents, DEVICE_MaxFragmentInputVectors, 4},
    {DEVICE_MaxFragmentInputComponents, DEVICE_MaxVaryingVectors, 4},
    {DEVICE_MaxFragmentInputComponents, DEVICE_MaxVaryingComponents, 1},
    {DEVICE_MaxFragmentInputComponents, DEVICE_MaxVaryingFloats, 1},
    {DEVICE_MaxCombinedShaderOutputResources, DEVICE_MaxCombinedImageUnitsAndFragmentOutputs, 1},
};

/* Backwards, so that of two names that are set, the earlier row holds. */
static void
follow_synonyms(glir_context *context)
{
    int32_t *limits = context->gl_limits.of;
    for (size_t i = COUNT_OF(synonyms); i-- > 0;) {
        if (!context->has_limit[synonyms[i].limit] && context->has_limit[synonyms[i].other_name])
            limits[synonyms[i].limit] = (int32_t)MIN(
                (int64_t)limits[synonyms[i].other_name] * synonyms[i].scale, INT32_MAX);
    }
}

const struct device_limits *
context_limits(const glir_context *context, bool is_gl)
{
    return is_gl ? &context->gl_limits : &context->vulkan_limits;
}

const char *
glir_limit_name(size_t index)
{
    return index < DEVICE_LIMIT_COUNT ? device_limit_name((enum device_limit)index) : NULL;
}

bool
glir_set_limit(glir_context *context, const char *name, int value)
{
    enum device_limit limit = device_limit_named(name);
    if (limit == DEVICE_LIMIT_COUNT || !device_limit_takes(limit, value))
        return false;
    context->gl_limits.of[limit] = context->vulkan_limits.of[limit] = value;
    context->has_limit[limit] = true;
    follow_synonyms(context);
    return true;
}

int
glir_get_limit(const glir_context *context, const char *name)
{
    enum device_limit limit = device_limit_named(name);
    if (limit == DEVICE_LIMIT_COUNT)
        return 0;
    return context_limits(context, context_takes_gl_source(context))->of[limit];
}

const char *
glir_extension_name(size_t index)
{
    return language_extension_name(index);
}

static bool
has_word(const char *words, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = words; (at = strstr(at, word)); at += length) {
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    }
    return false;
}

void
glir_set_extensions(glir_context *context, const char *names)
{
    context->has_extensions = names != NULL;
    for (enum extension extension = 0; names && extension < EXTENSION_COUNT; extension++) {
        /* These are the compiler's own doing, so no driver lists them. */
        const char *name = language_extension_name(extension);
        context->extensions.has[extension] =
            has_word(names, name) || string_starts_with(name, "GL_GOOGLE_");
    }
}

const char *
glir_stage_name(glir_stage stage)
{
    return stage && (unsigned)stage <= GLIR_LAST_STAGE ? ir_stage_name(stage) : NULL;
}

const char *
glir_stage_ending(glir_stage stage)
{
    return glir_stage_name(stage) ? ir_stage_ending(stage) : NULL;
}

glir_stage
glir_stage_named(const char *word)
{
    return ir_stage_named(word);
}
