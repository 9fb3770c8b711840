/*
 * Telling the library what the command line asks for. Each thread has a context of its own, so the
 * flags only note their values, and those that the library must judge are judged here.
 */
#include "settings.h"

#include <limits.h>

static void
define(glir_context *context, const char *definition)
{
    const char *equals = strchr(definition, '=');
    size_t length = equals ? (size_t)(equals - definition) : strlen(definition);
    char *name = copy_of(definition, length);
    bool is_defined = length > 0 && glir_define(context, name, equals ? equals + 1 : "");
    free(name);
    if (!is_defined)
        fail_call("-D needs NAME or NAME=VALUE, not '%s'", definition);
}

static void
add_to_preamble(glir_context *context, struct preamble_line line)
{
    if (line.kind == PREAMBLE_DEFINE) {
        define(context, line.text);
        return;
    }
    struct buffer text = {0};
    buffer_format(&text, "%s%s", line.kind == PREAMBLE_UNDEFINE ? "#undef " : "", line.text);
    checked(glir_add_preamble(context, text.bytes) ? context : NULL);
    buffer_free(&text);
}

bool
is_switch_of_es(const char *limit)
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

static void
set_limit(glir_context *context, struct limit limit)
{
    if (!glir_set_limit(context, limit.name, limit.value) && !is_switch_of_es(limit.name))
        fail_call("there is no limit '%s' that can be %d", limit.name, limit.value);
}

static void
set_numbering(glir_context *context, const struct arguments *arguments)
{
    for (size_t i = 0; i < arguments->binding_bases.count; i++) {
        struct binding_base given = arguments->binding_bases.items[i];
        bool is_set = given.set == ALL_SETS
                          ? glir_set_binding_base(context, given.stage, given.kind, given.base)
                          : glir_set_binding_base_in_set(context, given.stage, given.kind,
                                                         (unsigned)given.set, given.base);
        if (!is_set)
            fail_call("the binding base %u, or its set, is out of range", given.base);
    }
    for (size_t i = 0; i < arguments->default_sets.count; i++) {
        struct default_set given = arguments->default_sets.items[i];
        if (!glir_set_default_set(context, given.stage, given.set))
            fail_call("the descriptor set %u is out of range", given.set);
    }
    for (size_t i = 0; i < arguments->uniform_locations.count; i++) {
        struct uniform_location given = arguments->uniform_locations.items[i];
        if (!glir_set_uniform_location(context, given.name, given.location))
            fail_call("a uniform '%s' cannot have the location %u", given.name, given.location);
    }
}

static void
set_relaxed_blocks(glir_context *context, const struct arguments *arguments)
{
    struct implicit_block uniforms = arguments->default_block, counters = arguments->counter_blocks;
    if (uniforms.name &&
        !glir_set_default_block(context, uniforms.name, uniforms.set, uniforms.binding))
        fail_call("the default block cannot be '%s', in set %u at binding %u", uniforms.name,
                  uniforms.set, uniforms.binding);
    if (counters.name && !glir_set_counter_blocks(context, counters.name, counters.set))
        fail_call("the blocks of counters cannot be '%s', in set %u", counters.name, counters.set);
    for (size_t i = 0; i < arguments->backings.count; i++) {
        struct block_backing given = arguments->backings.items[i];
        if (!glir_set_block_backing(context, given.name, given.backing))
            fail_call("no block can be called '%s'", given.name);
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

void
configure_context(glir_context *context, const struct arguments *arguments)
{
    for (glir_option option = 0; option < COUNT_OF(arguments->options); option++) {
        if (!glir_set_option(context, option, arguments->options[option]))
            fail_call("there is no GLSL version %d", arguments->options[option]);
    }
    for (size_t i = 0; i < arguments->preamble.count; i++)
        add_to_preamble(context, arguments->preamble.items[i]);
    for (size_t i = 0; i < arguments->traced_passes.count; i++) {
        if (!glir_trace_pass(context, arguments->traced_passes.items[i]))
            fail_call("there is no pass '%s'; see glirc --list-passes",
                      arguments->traced_passes.items[i]);
    }
    for (size_t i = 0; i < arguments->limits.count; i++)
        set_limit(context, arguments->limits.items[i]);
    set_numbering(context, arguments);
    set_relaxed_blocks(context, arguments);
    if (arguments->entry_function &&
        !glir_set_entry_point(context, arguments->entry_point, arguments->entry_function))
        fail_call("the function '%s' cannot be the entry point '%s'", arguments->entry_function,
                  arguments->entry_point);
    for (glir_budget budget = 0; budget < COUNT_OF(arguments->budgets); budget++) {
        if (arguments->budgets[budget].word &&
            !glir_set_budget(context, budget, arguments->budgets[budget].value))
            fail_call("--budget=%s is out of range", arguments->budgets[budget].word);
    }
    if (arguments->extensions)
        set_extensions(context, arguments->extensions);
}

glir_context *
create_context(const struct arguments *arguments)
{
    glir_context *context = checked(glir_context_create());
    configure_context(context, arguments);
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

    char *name = copy_of(binding, length);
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
