/*
 * glirc's command line, which is glslc's. Here is what no one of its flags decides: the language of
 * a file, the defaults that depend on other flags, and the flags that do not go together.
 */
#include "commands.h"
#include "files.h"
#include "glslc_flags.h"
#include "job.h"

static glir_input
language_of(const char *path)
{
    if (has_ending(path, "hlsl"))
        refuse_hlsl(path);
    if (has_ending(path, "spvasm"))
        fail_call("'%s' is SPIR-V assembly, which glirc does not take; use spirv-as", path);
    return has_ending(path, "ir") ? GLIR_INPUT_IR : GLIR_INPUT_GLSL;
}

static void
add_input(struct arguments *arguments, const char *path)
{
    struct input input = {path, is_standard_stream(path) ? "<stdin>" : path, arguments->next.stage,
                          arguments->next.language};
    if (input.language == AUTOMATIC)
        input.language = language_of(path);
    PUSH(&arguments->inputs, input);
}

static const char *
conflict_in_linking(const struct arguments *arguments)
{
    bool describes_program = arguments->is_separable || arguments->attributes.count ||
                             arguments->outputs.count || arguments->captured.count ||
                             arguments->captures_separately;
    glir_output output = arguments->options[GLIR_OPTION_OUTPUT];
    bool is_binary = output == GLIR_OUTPUT_CODE && !arguments->disassembles &&
                     arguments->format == FORMAT_BINARY;
    if (!arguments->links && describes_program)
        return "--separable, --bind-... and --capture... need --link";
    if (arguments->links && (output == GLIR_OUTPUT_PREPROCESSED || arguments->writes_depfile))
        return "--link does not go with -E, -M or -MD";
    if (arguments->links && is_binary && is_standard_stream(arguments->output))
        return "with --link, -o names a folder";
    if (arguments->reflection &&
        (output == GLIR_OUTPUT_PREPROCESSED || (arguments->inputs.count > 1 && !arguments->links)))
        return "--reflect= describes one compiled file, or with --link one program";
    if (is_standard_stream(arguments->reflection) && is_standard_stream(arguments->output))
        return "--reflect= and -o cannot both name standard output";
    return NULL;
}

static const char *
conflict_in(const struct arguments *arguments)
{
    bool are_several = arguments->inputs.count > 1 && !arguments->links;
    bool makes_code = arguments->options[GLIR_OPTION_OUTPUT] == GLIR_OUTPUT_CODE;
    bool has_rule = arguments->only_lists_dependencies || arguments->writes_depfile;
    bool describes_blocks = arguments->default_block.name || arguments->counter_blocks.name ||
                            arguments->backings.count;
    if (arguments->inputs.count == 0)
        return "there are no input files; see glirc --help";
    if (are_several && (arguments->output || arguments->depfile || arguments->dependency_target))
        return "-o, -MF and -MT go with one input file only";
    if (are_several && makes_code && !arguments->names_outputs)
        return "to compile several files, each on its own, give -c; to link them, --link";
    if (arguments->format != FORMAT_BINARY && (!makes_code || arguments->disassembles))
        return "-mfmt= is only for binary code";
    if (arguments->options[GLIR_OPTION_TARGET] >= GLIR_TARGET_ARB &&
        (arguments->format != FORMAT_BINARY || arguments->options[GLIR_OPTION_SPIRV_VERSION]))
        return "-mfmt= and --target-spv= are for SPIR-V, and the targets 'arb' and 'tgsi' are text";
    if (describes_blocks && !arguments->options[GLIR_OPTION_RELAXED_RULES])
        return "-fdefault-uniform-block, -fatomic-counter-block and -fblock-backing need "
               "-frelaxed-rules";
    if (arguments->only_lists_dependencies && arguments->writes_depfile)
        return "-M and -MD do not go together";
    if (!has_rule && (arguments->depfile || arguments->dependency_target))
        return "-MF and -MT need -M or -MD";
    if (arguments->traced_passes.count && makes_code && is_standard_stream(arguments->output))
        return "--print-after= and the code cannot both go to standard output";
    return conflict_in_linking(arguments);
}

static bool
wants_colour(void)
{
    const char *terminal = getenv("TERM"), *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0) &&
           system_shows_colours();
}

static void
settle_arguments(struct arguments *arguments)
{
    int *options = arguments->options;
    arguments->names_outputs |= arguments->disassembles;
    options[GLIR_OPTION_REFLECT] = arguments->reflection != NULL;
    if (arguments->ignores_warnings || arguments->only_lists_dependencies)
        options[GLIR_OPTION_WARNINGS] = GLIR_WARNINGS_IGNORE;
    if (options[GLIR_OPTION_COLOR] == AUTOMATIC)
        options[GLIR_OPTION_COLOR] = wants_colour();
    if (options[GLIR_OPTION_TARGET] == GLIR_TARGET_OPENGL && !options[GLIR_OPTION_SOURCE])
        options[GLIR_OPTION_SOURCE] = GLIR_SOURCE_GL_SPIRV;
    if (!arguments->shows_limits && conflict_in(arguments))
        fail_call("%s", conflict_in(arguments));
}

static void
copy_log(struct job *job, const glir_result *result)
{
    if (*glir_result_log(result))
        buffer_add(&job->standard_error, glir_result_log(result));
    if (glir_result_status(result) == GLIR_STATUS_OUT_OF_MEMORY)
        buffer_format(&job->standard_error, "%s:1:1: error: out of memory\n", job->input->name);
}

static void
copy_diagnostics(struct job *job, const glir_result *result)
{
    sarif_add_diagnostics(&job->sarif, result);
    if (glir_result_status(result) != GLIR_STATUS_OUT_OF_MEMORY)
        return;
    struct buffer text = {0};
    buffer_format(&text, "%s: out of memory", job->input->name);
    sarif_add_notification(&job->sarif, "error", text.bytes);
    buffer_free(&text);
}

static void
describe(struct job *job, const glir_result *result, bool is_of_link)
{
    (void)is_of_link;
    (writes_sarif(job->arguments) ? copy_diagnostics : copy_log)(job, result);
}

static void
set_defaults(struct arguments *arguments)
{
    arguments->next.language = arguments->options[GLIR_OPTION_COLOR] = AUTOMATIC;
    arguments->threads = 1;
}

const struct command glirc_command = {
    .name = "glirc",
    .error_word = "error",
    .warning_word = "warning",
    .exit_statuses = {[STATUS_BAD_LINK] = 1, [STATUS_BAD_SOURCE] = 1, [STATUS_BAD_CALL] = 2},
    .flags = glslc_flags,
    .has_response_files = true,
    .set_defaults = set_defaults,
    .add_file = add_input,
    .settle = settle_arguments,
    .describe = describe,
};
