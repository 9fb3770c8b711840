/*
 * The parts of a command line that no one flag decides: the files that it names, the words of its
 * response files, the defaults that depend on other flags, and the flags that do not go together.
 */
#include "arguments.h"

#include "files.h"

#include <unistd.h>

_Noreturn void
refuse_hlsl(const char *what)
{
    fail_call("'%s' is for HLSL, which glirc does not support", what);
}

static glir_input
language_of(const char *path)
{
    const char *dot = strrchr(path, '.'), *ending = dot ? dot : "";
    if (strcmp(ending, ".hlsl") == 0)
        refuse_hlsl(path);
    if (strcmp(ending, ".spvasm") == 0)
        fail_call("'%s' is SPIR-V assembly, which glirc does not take; use spirv-as", path);
    return strcmp(ending, ".ir") == 0 ? GLIR_INPUT_IR : GLIR_INPUT_GLSL;
}

void
add_input(struct arguments *arguments, const char *path)
{
    struct input input = {path, arguments->next.stage, arguments->next.language};
    if (input.language == AUTOMATIC)
        input.language = language_of(path);
    PUSH(&arguments->inputs, input);
}

char *
read_settings_file(struct arguments *arguments, const char *path, const char *what)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    struct buffer text = {0};
    if (!read_file(path, &text))
        fail_call("cannot read %s '%s': %s", what, path, strerror(errno));
    PUSH(&arguments->settings_files, ((struct settings_file){path, text.bytes}));
    if (strlen(text.bytes) + 1 < text.size)
        fail_call("%s '%s' has NUL bytes; if it is UTF-16, save it as UTF-8", what, path);
    if (strncmp(text.bytes, byte_order_mark, strlen(byte_order_mark)) == 0)
        memset(text.bytes, ' ', strlen(byte_order_mark));
    return text.bytes;
}

/* ---- @FILE, as gcc reads it: white space parts words, except in quotes or after a backslash. */

static const char spaces[] = " \t\r\n\v\f";

/* Makes a string of the word where it stands. Returns the rest, or NULL if a quote is left open. */
static char *
unquote_word(char *word)
{
    char quote = '\0', *at = word;
    for (; *at && (quote || !strchr(spaces, *at)); at++) {
        if (*at == '\\' && at[1])
            *word++ = *++at;
        else if (quote ? *at == quote : *at == '"' || *at == '\'')
            quote = (char)(quote ? '\0' : *at);
        else
            *word++ = *at;
    }
    at += *at != '\0';
    *word = '\0';
    return quote ? NULL : at;
}

void
expand_word(struct arguments *arguments, const char *word)
{
    enum { MOST_FILES = 256 }; /* far beyond any use, but it ends a file that names itself */
    if (word[0] != '@' || !word[1]) {
        PUSH(&arguments->words, word);
        return;
    }
    if (arguments->settings_files.count >= MOST_FILES)
        fail_call("there are more than %d response files; does '%s' name itself?", MOST_FILES,
                  word + 1);
    char *at = read_settings_file(arguments, word + 1, "the response file");
    while (*(at += strspn(at, spaces))) {
        const char *inner = at;
        at = unquote_word(at);
        if (!at)
            fail_call("a quote is never closed in the response file '%s'", word + 1);
        expand_word(arguments, inner);
    }
}

/* ---- The whole */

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
    if (arguments->inputs.count == 0)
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
    if (arguments->traced_passes.count && makes_code && is_standard_stream(arguments->output))
        return "--print-after= and the code cannot both go to standard output";
    return conflict_in_linking(arguments);
}

static bool
wants_colour(void)
{
    const char *terminal = getenv("TERM"), *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0) &&
           isatty(STDERR_FILENO);
}

void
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
