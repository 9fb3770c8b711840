/*
 * Telling the library what the command line asks for. Each thread has a context of its own, so the
 * flags only note their values, and those that the library must judge are judged here.
 */
#include "settings.h"

#include <limits.h>

static void
define(glir_context *context, const char *definition)
{
    size_t length = strcspn(definition, "=");
    char *name = checked(strndup(definition, length));
    bool is_defined =
        length > 0 && glir_define(context, name, definition + length + (definition[length] == '='));
    free(name);
    if (!is_defined)
        fail_call("-D needs NAME or NAME=VALUE, not '%s'", definition);
}

/*
 * A file of glslang's also has switches for the loops and indices that GLSL ES 1.00 lets a driver
 * refuse. glir takes all of those.
 */
static bool
is_passed_over(const char *limit)
{
    static const char *const switches[] = {
        "nonInductiveForLoops",
        "whileLoops",
        "doWhileLoops",
        "generalUniformIndexing",
        "generalAttributeMatrixVectorIndexing",
        "generalVaryingIndexing",
        "generalSamplerIndexing",
        "generalVariableIndexing",
        "generalConstantMatrixVectorIndexing",
    };
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        if (strcmp(limit, switches[i]) == 0)
            return true;
    }
    return false;
}

/* As glslc takes them: NAME VALUE, with white space between, as often as need be. */
static void
set_limits(glir_context *context, const char *settings)
{
    static const char spaces[] = " \t\r\n";
    for (const char *at = settings + strspn(settings, spaces); *at; at += strspn(at, spaces)) {
        size_t length = strcspn(at, " \t\r\n=");
        char *name = checked(strndup(at, length)), *end;
        const char *digits = at + length + (at[length] == '=');
        long long value = strtoll(digits, &end, 10);
        bool is_set = end != digits && value >= INT_MIN && value <= INT_MAX &&
                      (is_passed_over(name) || glir_set_limit(context, name, (int)value));
        free(name);
        if (!is_set)
            fail_call("-flimit= needs a limit and a value that it can have, not '%.*s'; see glirc "
                      "--show-limits",
                      (int)strcspn(at, "\r\n"), at);
        at = end;
    }
}

static void
set_extensions(glir_context *context, const char *list)
{
    char *names = checked(strdup(list));
    for (char *comma = names; (comma = strchr(comma, ','));)
        *comma = ' ';
    glir_set_extensions(context, names);
    free(names);
}

glir_context *
create_context(const struct arguments *arguments)
{
    glir_context *context = checked(glir_context_create());
    for (glir_option option = 0; option < COUNT_OF(arguments->options); option++) {
        if (!glir_set_option(context, option, arguments->options[option]))
            fail_call("there is no GLSL version %d", arguments->options[option]);
    }
    for (size_t i = 0; i < arguments->definitions.count; i++)
        define(context, arguments->definitions.items[i]);
    for (size_t i = 0; i < arguments->traced_passes.count; i++) {
        if (!glir_trace_pass(context, arguments->traced_passes.items[i]))
            fail_call("there is no pass '%s'; see glirc --list-passes",
                      arguments->traced_passes.items[i]);
    }
    for (size_t i = 0; i < arguments->limits.count; i++)
        set_limits(context, arguments->limits.items[i]);
    for (size_t i = 0; i < arguments->binding_bases.count; i++) {
        struct binding_base given = arguments->binding_bases.items[i];
        glir_set_binding_base(context, given.stage, given.kind, given.base);
    }
    for (glir_budget budget = 0; budget < COUNT_OF(arguments->budgets); budget++) {
        if (arguments->budgets[budget].word &&
            !glir_set_budget(context, budget, arguments->budgets[budget].value))
            fail_call("--budget=%s is out of range", arguments->budgets[budget].word);
    }
    if (arguments->extensions)
        set_extensions(context, arguments->extensions);
    return context;
}

/* NAME=LOCATION, and for an output also NAME=LOCATION,INDEX */
static void
bind(glir_program *program, const char *binding, bool is_output)
{
    size_t length = strcspn(binding, "=");
    const char *digits = binding + length + (binding[length] == '=');
    char *end;
    unsigned long location = strtoul(digits, &end, 10);
    bool has_index = is_output && (strcmp(end, ",0") == 0 || strcmp(end, ",1") == 0);
    if (length == 0 || end == digits || location > INT_MAX || (*end && !has_index))
        fail_call("expected NAME=LOCATION%s, not '%s'", is_output ? "[,INDEX]" : "", binding);

    char *name = checked(strndup(binding, length));
    bool is_bound = is_output ? glir_program_bind_output(program, name, (unsigned)location,
                                                         has_index && end[1] == '1')
                              : glir_program_bind_attribute(program, name, (unsigned)location);
    free(name);
    checked(is_bound ? program : NULL);
}

glir_program *
create_program(const struct arguments *arguments, glir_context *context)
{
    glir_program *program = checked(glir_program_create(context));
    for (size_t i = 0; i < arguments->attributes.count; i++)
        bind(program, arguments->attributes.items[i], false);
    for (size_t i = 0; i < arguments->outputs.count; i++)
        bind(program, arguments->outputs.items[i], true);
    glir_program_set_separable(program, arguments->is_separable);
    return checked(glir_program_capture(program, arguments->captured.items,
                                        arguments->captured.count, arguments->captures_separately)
                       ? program
                       : NULL);
}
