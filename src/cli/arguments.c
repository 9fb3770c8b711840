/* The command line as a whole, and the flags that do not go together. */
#include "cli.h"

#include <stdlib.h>
#include <string.h>

_Noreturn void
fail_call(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fputs("glirc: error: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    exit(STATUS_BAD_CALL);
}

static bool
is_standard_output(const char *path)
{
    return path && strcmp(path, "-") == 0;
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
    if (arguments->links && is_binary && is_standard_output(arguments->output))
        return "with --link, -o names a folder";
    if (arguments->reflection &&
        (output == GLIR_OUTPUT_PREPROCESSED || (arguments->input_count > 1 && !arguments->links)))
        return "--reflect= describes one compiled file, or with --link one program";
    if (is_standard_output(arguments->reflection) && is_standard_output(arguments->output))
        return "--reflect= and -o cannot both name standard output";
    return NULL;
}

static const char *
conflict_in(const struct arguments *arguments)
{
    bool are_several = arguments->input_count > 1 && !arguments->links;
    bool makes_code = arguments->options[GLIR_OPTION_OUTPUT] == GLIR_OUTPUT_CODE;
    bool has_rule = arguments->only_lists_dependencies || arguments->writes_depfile;
    if (arguments->input_count == 0)
        return "there are no input files; see glirc --help";
    if (are_several && (arguments->output || arguments->depfile || arguments->dependency_target))
        return "-o, -MF and -MT go with one input file only";
    if (are_several && makes_code && !arguments->names_outputs)
        return "to compile several files, each on its own, give -c; to link them, --link";
    if (arguments->format != FORMAT_BINARY && (!makes_code || arguments->disassembles))
        return "-mfmt= is only for binary code";
    if (arguments->options[GLIR_OPTION_TARGET] == GLIR_TARGET_ARB &&
        (arguments->format != FORMAT_BINARY || arguments->options[GLIR_OPTION_SPIRV_VERSION]))
        return "-mfmt= and --target-spv= are for SPIR-V, and the target 'arb' is text";
    if (arguments->only_lists_dependencies && arguments->writes_depfile)
        return "-M and -MD do not go together";
    if (!has_rule && (arguments->depfile || arguments->dependency_target))
        return "-MF and -MT need -M or -MD";
    if (arguments->traced_passes.count && makes_code && is_standard_output(arguments->output))
        return "--print-after= and the code cannot both go to standard output";
    return conflict_in_linking(arguments);
}

void
parse_arguments(struct arguments *arguments, int count, char **words)
{
    struct words expanded = {0};
    expand_words(&expanded, count, words);
    *arguments = (struct arguments){
        .inputs = checked(calloc(expanded.count + 1, sizeof *arguments->inputs)),
        .words = expanded,
        .threads = 1,
        .options[GLIR_OPTION_COLOR] = wants_colour(),
    };
    parse_words(arguments);
    int *options = arguments->options;
    if (options[GLIR_OPTION_TARGET] == GLIR_TARGET_OPENGL && !options[GLIR_OPTION_SOURCE])
        options[GLIR_OPTION_SOURCE] = GLIR_SOURCE_GL_SPIRV;
    if (!arguments->shows_limits && conflict_in(arguments))
        fail_call("%s", conflict_in(arguments));
}

void
free_arguments(struct arguments *arguments)
{
    for (size_t i = 0; i < arguments->limit_texts.count; i++)
        free((char *)arguments->limit_texts.items[i]);
    free_words(&arguments->words);
    free(arguments->inputs);
    const struct strings *lists[] = {&arguments->definitions,   &arguments->include_folders,
                                     &arguments->traced_passes, &arguments->limits,
                                     &arguments->limit_texts,   &arguments->attributes,
                                     &arguments->outputs,       &arguments->captured};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]->items);
}
