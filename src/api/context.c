/* Contexts and their settings. */
#include "api/context.h"

#include <talloc.h>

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
        arena_init(&context->arena, context, &context->escape);
        arena_init(&context->syntax_arena, context, &context->escape);
        arena_init(&context->macro_arena, context, &context->escape);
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
    switch (option) {
    case GLIR_OPTION_INPUT:
        return value <= GLIR_INPUT_IR;
    case GLIR_OPTION_OUTPUT:
        return value <= GLIR_OUTPUT_IR_DOT;
    case GLIR_OPTION_TARGET:
        return value <= GLIR_TARGET_VULKAN_1_3;
    case GLIR_OPTION_WARNINGS:
        return value <= GLIR_WARNINGS_AS_ERRORS;
    case GLIR_OPTION_DISCARD:
        return value <= GLIR_DISCARD_DEMOTE;
    case GLIR_OPTION_LOWER:
        return value <= (GLIR_LOWER_INTEL_INTEGER | GLIR_LOWER_SUBGROUP_MASKS);
    case GLIR_OPTION_SPIRV_VERSION:
        return value == 0 || (value >= 10 && value <= 16);
    case GLIR_OPTION_GLSL_VERSION:
        return value == 0 || glsl_version_exists((unsigned)value, false) ||
               glsl_version_exists((unsigned)value, true);
    default:
        return value <= 1;
    }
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
glir_define(glir_context *context, const char *name, const char *value)
{
    value = value ? value : "";
    if (strpbrk(name, "\r\n") || strpbrk(value, "\r\n"))
        return false;
    /* The last space keeps a backslash from joining the next definition to this one. */
    char *longer = talloc_asprintf(context, "%s#define %s %s \n",
                                   context->definitions ? context->definitions : "", name, value);
    if (!longer)
        return false;
    talloc_free(context->definitions);
    context->definitions = longer;
    return true;
}

void
glir_set_include_callback(glir_context *context, glir_include_callback *callback, void *user)
{
    context->include = callback;
    context->include_user = user;
}
