/*
 * From the words of a command to a context, by the very code that glirc and glslang run. So a flag
 * means the same here, and none has to be known twice.
 */
#include "unit.h"

#include "builds.h"
#include "cli/commands.h"
#include "cli/files.h"
#include "cli/flags.h"
#include "cli/settings.h"
#include "paths.h"

#include <setjmp.h>

/* That code ends the program when a call is wrong. Here it comes back. */
static struct {
    jmp_buf point;
    struct unit *unit;
} attempt;

/* The first fault says enough. */
static void
escape(const char *fault)
{
    if (!attempt.unit->fault.size)
        buffer_add(&attempt.unit->fault,
                   fault ? fault : "one asks for something other than a compile");
    longjmp(attempt.point, 1);
}

/* Returns false if the step would have ended the program. */
static bool
try_step(void (*step)(struct parser *parser), struct parser *parser)
{
    if (setjmp(attempt.point))
        return false;
    step(parser);
    return true;
}

bool
is_listed(const struct unit *unit)
{
    return json_is_true(json_object_get(unit->build, "is_listed"));
}

static void
expand_value(struct parser *parser)
{
    expand_word(parser->arguments, parser->value);
}

/*
 * Paths in the words are relative to the folder. A flag that is wrong is left out, since a
 * project's compile_flags.txt may well be meant for its C too.
 */
static void
take_words(struct arguments *arguments, json_t *words, const char *folder)
{
    strings *searched = &arguments->include_folders;
    size_t first_folder = searched->count, first_input = arguments->inputs.count;
    struct parser parser = {.arguments = arguments};
    arguments->folder = folder;
    arguments->words.count = 0;
    for (size_t i = 0; (parser.value = json_string_value(json_array_get(words, i))); i++)
        try_step(expand_value, &parser);
    PUSH(&arguments->words, NULL);
    for (parser.next = arguments->words.items; *parser.next;)
        try_step(parse_next_word, &parser);
    for (size_t i = first_folder; i < searched->count; i++)
        searched->items[i] = keep_path(arguments, searched->items[i]);
    for (size_t i = first_input; i < arguments->inputs.count; i++)
        arguments->inputs.items[i].path = keep_path(arguments, arguments->inputs.items[i].path);
}

/* The input that is this file, or else the first, which may have been a copy of it. */
static glir_stage
stage_in_command(const struct unit *unit)
{
    const struct arguments *arguments = &unit->arguments;
    int stage = arguments->inputs.items[0].stage;
    for (size_t i = 1; i < arguments->inputs.count; i++) {
        char *identity = identity_of(arguments->inputs.items[i].path);
        stage = strcmp(identity, unit->identity) == 0 ? arguments->inputs.items[i].stage : stage;
        free(identity);
    }
    return stage ? stage : arguments->next.stage;
}

/* One that is only preprocessed, or is linked with others, is checked as far as it can be alone. */
static void
choose_output(struct arguments *arguments)
{
    int *options = arguments->options;
    if (options[GLIR_OPTION_OUTPUT] != GLIR_OUTPUT_CODE ||
        (arguments->links && (arguments->inputs.count > 1 || !is_as_glslang(arguments))))
        options[GLIR_OPTION_OUTPUT] = GLIR_OUTPUT_NONE;
    options[GLIR_OPTION_COLOR] = false;
    arguments->traced_passes.count = 0;
}

static void
settle(struct parser *parser)
{
    struct unit *unit = attempt.unit;
    command->settle(parser->arguments);
    unit->stage = stage_in_command(unit);
    choose_output(parser->arguments);
    configure_context(unit->context, parser->arguments);
}

/* Returns false if the flags do not go together. */
static bool
read_command(const struct server *server, struct unit *unit, bool has_flags)
{
    struct arguments *arguments = &unit->arguments;
    bool is_glslang = has_flags && json_is_true(json_object_get(unit->build, "is_glslang"));
    const struct command *own = command = is_glslang ? &glslang_command : &glirc_command;
    free_arguments(arguments);
    *arguments = (struct arguments){0};
    own->set_defaults(arguments);
    if (has_flags) {
        take_words(arguments, json_object_get(unit->build, "words"),
                   json_string_value(json_object_get(unit->build, "folder")));
        command = &glirc_command;
        const char *folder = workspace_folder_of(server, unit->identity);
        take_words(arguments, unit->flags,
                   folder ? folder : json_string_value(json_array_get(server->folders, 0)));
        command = own;
    }
    /* Any other word of those that are for all files is the value of a flag that was left out. */
    if (!is_listed(unit))
        arguments->inputs.count = 0;
    if (arguments->inputs.count == 0 && !arguments->reads_standard_input)
        PUSH(&arguments->inputs,
             ((struct input){unit->path, unit->path, arguments->next.stage, GLIR_INPUT_GLSL}));
    glir_context_destroy(unit->context);
    unit->context = checked(glir_context_create());
    return try_step(settle, &(struct parser){.arguments = arguments});
}

struct unit *
create_unit(const struct server *server, const char *path, json_t *build)
{
    struct unit *unit = checked(calloc(1, sizeof *unit));
    unit->path = copy_of(path, strlen(path));
    unit->identity = identity_of(path);
    unit->build = json_incref(build);
    unit->flags = json_incref(server->flags);

    const struct command *running = command;
    escape_from_command = escape;
    attempt.unit = unit;
    unit->lacks_flags = !read_command(server, unit, true);
    bool is_ready = !unit->lacks_flags || read_command(server, unit, false);
    escape_from_command = NULL;
    command = running;
    return checked(is_ready ? unit : NULL);
}

void
free_unit(struct unit *unit)
{
    if (!unit)
        return;
    glir_context_destroy(unit->context);
    free_arguments(&unit->arguments);
    json_decref(unit->build);
    json_decref(unit->flags);
    buffer_free(&unit->fault);
    free(unit->path);
    free(unit->identity);
    free(unit);
}
