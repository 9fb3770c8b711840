/*
 * The command line of glslang, or glslangValidator. Here is what no one of its flags decides: the
 * stage of a file, which of three things a run does (check, preprocess or link), and the flags that
 * do not go together.
 */
#include "commands.h"
#include "files.h"
#include "glslang.h"

static void
add_file(struct arguments *arguments, const char *path)
{
    if (has_ending(path, "hlsl"))
        refuse_hlsl(path);
    if (has_ending(path, "conf"))
        read_configuration(arguments, path);
    else if (is_standard_stream(path))
        arguments->reads_standard_input = true;
    else
        PUSH(&arguments->inputs, ((struct input){path, path, .language = GLIR_INPUT_GLSL}));
}

/* -S is for all files, wherever it stands, and --stdin takes the place of them all. */
static void
settle_inputs(struct arguments *arguments)
{
    int stage = arguments->next.stage;
    if (arguments->reads_standard_input) {
        if (stage == GLIR_STAGE_AUTO)
            fail_call("--stdin needs -S, for the stage");
        arguments->inputs.count = 0;
        PUSH(&arguments->inputs, ((struct input){"-", "stdin", .language = GLIR_INPUT_GLSL}));
    }
    if (arguments->inputs.count == 0) {
        print_usage();
        end_command(command->exit_statuses[STATUS_BAD_CALL]);
    }
    for (size_t i = 0; i < arguments->inputs.count; i++) {
        struct input *input = &arguments->inputs.items[i];
        input->stage = stage == GLIR_STAGE_AUTO ? (int)stage_of_path(input->path) : stage;
        if (input->stage == GLIR_STAGE_AUTO)
            fail_call(
                "'%s' has no ending that gives its stage, such as .vert or .frag.glsl; use -S",
                input->path);
    }
}

/* -V and -G have named the rules of the source, if there is to be code. */
static void
settle_task(struct arguments *arguments)
{
    int *options = arguments->options;
    bool makes_code = options[GLIR_OPTION_SOURCE] != GLIR_SOURCE_OF_TARGET;
    bool preprocesses = options[GLIR_OPTION_OUTPUT] == GLIR_OUTPUT_PREPROCESSED;
    arguments->links |= makes_code;
    if (preprocesses && arguments->links)
        fail_call("-E does not go with -l, -V, -G or --target-env");
    if (!makes_code && arguments->output)
        fail_call("-o needs -V or -G, without which there is no code");
    if (!makes_code && options[GLIR_OPTION_SPIRV_VERSION])
        fail_call("a version of SPIR-V needs -V or -G too");

    if (!makes_code) {
        arguments->format = FORMAT_BINARY;
        options[GLIR_OPTION_SOURCE] = GLIR_SOURCE_GL;
        options[GLIR_OPTION_OUTPUT] = preprocesses ? GLIR_OUTPUT_PREPROCESSED : GLIR_OUTPUT_NONE;
    }
    if (options[GLIR_OPTION_SOURCE] != GLIR_SOURCE_VULKAN) {
        options[GLIR_OPTION_TARGET] = GLIR_TARGET_OPENGL;
        arguments->environment = "opengl4.5";
    }
}

static void
settle_options(struct arguments *arguments)
{
    int *options = arguments->options;
    options[GLIR_OPTION_OPTIMIZE] &= !arguments->never_optimizes;
    /* --discard-is-terminate only replaces a demote, which `discard` is from SPIR-V 1.6 on. */
    if (options[GLIR_OPTION_SPIRV_VERSION] ? options[GLIR_OPTION_SPIRV_VERSION] < 16
                                           : options[GLIR_OPTION_TARGET] != GLIR_TARGET_VULKAN_1_3)
        options[GLIR_OPTION_DISCARD] = GLIR_DISCARD_DEFAULT;
    if (arguments->entry_function && !arguments->entry_point)
        fail_call("--source-entrypoint needs -e, for the name that the function is to have");
}

static void
settle_arguments(struct arguments *arguments)
{
    settle_inputs(arguments);
    settle_task(arguments);
    settle_options(arguments);
}

static void
set_defaults(struct arguments *arguments)
{
    arguments->options[GLIR_OPTION_AS_GLSLANG] = true;
    arguments->options[GLIR_OPTION_DEFAULT_VERSION] = 100;
    arguments->environment = "vulkan1.0";
    arguments->threads = 1;
    add_default_limits(arguments);
}

const struct command glslang_command = {
    .name = "glslang",
    .error_word = "Error",
    .warning_word = "Warning",
    .exit_statuses = {[STATUS_BAD_CALL] = 1, [STATUS_BAD_SOURCE] = 2, [STATUS_BAD_LINK] = 3},
    .flags = glslang_flags,
    .ignores_case = true,
    .set_defaults = set_defaults,
    .add_file = add_file,
    .settle = settle_arguments,
    .describe = describe_as_glslang,
};
