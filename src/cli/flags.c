/* What each flag means. */
#include "cli.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_THREADS = 1024, BY_ENDING = -1 };

struct parser {
    struct arguments *arguments;
    char **next; /* the word after the flag and its value */
    const char *flag, *value;
    glir_stage stage; /* these two hold for the files that follow */
    int language;
};

struct choice {
    const char *word;
    int value;
};

static int
choose(const struct parser *parser, const struct choice *choices, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(choices[i].word, parser->value) == 0)
            return choices[i].value;
    }
    fprintf(stderr, "glirc: error: '%s' is not a value that %s supports; there are", parser->value,
            parser->flag);
    for (size_t i = 0; i < count; i++)
        fprintf(stderr, "%s %s", i ? "," : "", choices[i].word);
    fputc('\n', stderr);
    exit(STATUS_BAD_CALL);
}

#define CHOOSE(parser, ...)                              \
    choose(parser, (const struct choice[]){__VA_ARGS__}, \
           COUNT_OF(((const struct choice[]){__VA_ARGS__})))

static void
set_output(struct arguments *arguments, glir_output output)
{
    int *current = &arguments->options[GLIR_OPTION_OUTPUT];
    if (*current != GLIR_OUTPUT_CODE && *current != (int)output)
        fail_call("only one of -E, -M, -fsyntax-only and --print-ir can be given");
    *current = (int)output;
}

static void
parse_standard(const struct parser *parser)
{
    char *profile;
    long version = strtol(parser->value, &profile, 10);
    bool is_es = strcmp(profile, "es") == 0 || version == 100;
    bool is_compatibility = strcmp(profile, "compatibility") == 0;
    bool is_known = is_es ? version == 100 || (version >= 300 && version <= 320)
                          : version < 300 || version > 320;
    if (version < 100 || version > 999 || !is_known ||
        (*profile && strcmp(profile, is_es              ? "es"
                                     : is_compatibility ? "compatibility"
                                                        : "core") != 0))
        fail_call("-std=%s is not supported; give a version such as 450, 450core or 310es",
                  parser->value);
    parser->arguments->options[GLIR_OPTION_GLSL_VERSION] = (int)version;
    parser->arguments->options[GLIR_OPTION_GLSL_ES] = is_es;
    parser->arguments->options[GLIR_OPTION_GLSL_COMPATIBILITY] = is_compatibility;
}

static unsigned
parse_threads(const char *digits)
{
    char *end;
    long count = strtol(digits, &end, 10);
    if (*end || count < 1 || count > MOST_THREADS)
        fail_call("-j needs a number from 1 to %d, not '%s'", MOST_THREADS, digits);
    return (unsigned)count;
}

bool
wants_colour(void)
{
    const char *terminal = getenv("TERM"), *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0) &&
           isatty(STDERR_FILENO);
}

enum action {
    SET_OPTION,
    SET_OUTPUT_KIND,
    SET_OUTPUT,
    COMPILE_EACH,
    DISASSEMBLE,
    LIST_DEPENDENCIES,
    WRITE_DEPFILE,
    SET_DEPFILE,
    SET_DEPENDENCY_TARGET,
    SET_FORMAT,
    SET_THREADS,
    SET_STAGE,
    SET_LANGUAGE,
    SET_STANDARD,
    DEFINE,
    ADD_INCLUDE_FOLDER,
    SET_COLOUR,
    SET_TARGET,
    SET_SPIRV,
    SET_DISCARD,
    ADD_LOWERINGS,
    SET_SOURCE,
    SET_IR_FORMAT,
    SET_BINDING_BASE,
    READ_LIMITS,
    IGNORE,
    REFUSE_HLSL,
    REFUSE,
    TRACE,
    LIST_PASSES,
    HELP,
    SHOW_VERSION,
    LIST_EXTENSIONS,
    SHOW_LIMITS,
    ADD_LIMITS,
    SET_EXTENSIONS,
    LINK,
    SET_SEPARABLE,
    BIND_ATTRIBUTE,
    BIND_OUTPUT,
    CAPTURE,
    CAPTURE_SEPARATELY,
    REFLECT,
};

enum value_style {
    ALONE,
    JOINED, /* -std=450 */
    EITHER, /* -Idir or -I dir */
    NEXT,   /* -flimit-file FILE */
};

static const struct flag {
    char name[32];
    unsigned char style, action, option, value;
} flags[] = {
    {"-c", ALONE, COMPILE_EACH, 0, 0},
    {"-o", EITHER, SET_OUTPUT, 0, 0},
    {"-S", ALONE, DISASSEMBLE, 0, 0},
    {"-E", ALONE, SET_OUTPUT_KIND, 0, GLIR_OUTPUT_PREPROCESSED},
    {"-fsyntax-only", ALONE, SET_OUTPUT_KIND, 0, GLIR_OUTPUT_NONE},
    {"--print-ir", ALONE, SET_OUTPUT_KIND, 0, GLIR_OUTPUT_IR},
    {"--print-ir=", JOINED, SET_IR_FORMAT, 0, 0},
    {"--print-after=", JOINED, TRACE, 0, 0},
    {"--list-passes", ALONE, LIST_PASSES, 0, 0},
    {"-mfmt=", JOINED, SET_FORMAT, 0, 0},
    {"-M", ALONE, LIST_DEPENDENCIES, 0, 0},
    {"-MM", ALONE, LIST_DEPENDENCIES, 0, 0},
    {"-MD", ALONE, WRITE_DEPFILE, 0, 0},
    {"-MF", EITHER, SET_DEPFILE, 0, 0},
    {"-MT", EITHER, SET_DEPENDENCY_TARGET, 0, 0},
    {"-j", EITHER, SET_THREADS, 0, 0},
    {"-fshader-stage=", JOINED, SET_STAGE, 0, 0},
    {"-x", EITHER, SET_LANGUAGE, 0, 0},
    {"-std=", JOINED, SET_STANDARD, 0, 0},
    {"--source=", JOINED, SET_SOURCE, 0, 0},
    {"-D", EITHER, DEFINE, 0, 0},
    {"-I", EITHER, ADD_INCLUDE_FOLDER, 0, 0},
    {"-w", ALONE, SET_OPTION, GLIR_OPTION_WARNINGS, GLIR_WARNINGS_IGNORE},
    {"-Werror", ALONE, SET_OPTION, GLIR_OPTION_WARNINGS, GLIR_WARNINGS_AS_ERRORS},
    {"-fdiagnostics-color=", JOINED, SET_COLOUR, 0, 0},
    {"--target-env=", JOINED, SET_TARGET, 0, 0},
    {"--target-spv=", JOINED, SET_SPIRV, 0, 0},
    {"--discard=", JOINED, SET_DISCARD, 0, 0},
    {"--lower=", JOINED, ADD_LOWERINGS, 0, 0},
    {"-O0", ALONE, SET_OPTION, GLIR_OPTION_OPTIMIZE, false},
    {"-O", ALONE, SET_OPTION, GLIR_OPTION_OPTIMIZE, true},
    {"-Os", ALONE, SET_OPTION, GLIR_OPTION_OPTIMIZE, true},
    {"-g", ALONE, SET_OPTION, GLIR_OPTION_DEBUG_INFO, true},
    {"-fauto-map-locations", ALONE, SET_OPTION, GLIR_OPTION_AUTO_LOCATIONS, true},
    {"-fauto-bind-uniforms", ALONE, SET_OPTION, GLIR_OPTION_AUTO_BINDINGS, true},
    {"-fpreserve-bindings", ALONE, SET_OPTION, GLIR_OPTION_KEEP_BINDINGS, true},
    {"-finvert-y", ALONE, SET_OPTION, GLIR_OPTION_INVERT_Y, true},
    {"-fnan-clamp", ALONE, SET_OPTION, GLIR_OPTION_NAN_CLAMP, true},
    {"-fimage-binding-base", NEXT, SET_BINDING_BASE, 0, GLIR_BINDING_IMAGE},
    {"-fsampler-binding-base", NEXT, SET_BINDING_BASE, 0, GLIR_BINDING_SAMPLER},
    {"-ftexture-binding-base", NEXT, SET_BINDING_BASE, 0, GLIR_BINDING_TEXTURE},
    {"-fubo-binding-base", NEXT, SET_BINDING_BASE, 0, GLIR_BINDING_UNIFORM_BLOCK},
    {"-fcbuffer-binding-base", NEXT, SET_BINDING_BASE, 0, GLIR_BINDING_UNIFORM_BLOCK},
    {"-fssbo-binding-base", NEXT, SET_BINDING_BASE, 0, GLIR_BINDING_STORAGE_BLOCK},
    {"-flimit-file", NEXT, READ_LIMITS, 0, 0},
    /* It picks a function of HLSL. With glslc too, GLSL starts in main(), under that name. */
    {"-fentry-point=", JOINED, IGNORE, 0, 0},
    {"-fauto-combined-image-sampler", ALONE, REFUSE, 0, 0},
    {"-fhlsl-16bit-types", ALONE, REFUSE_HLSL, 0, 0},
    {"-fhlsl_functionality1", ALONE, REFUSE_HLSL, 0, 0},
    {"-fhlsl-functionality1", ALONE, REFUSE_HLSL, 0, 0},
    {"-fhlsl-iomap", ALONE, REFUSE_HLSL, 0, 0},
    {"-fhlsl-offsets", ALONE, REFUSE_HLSL, 0, 0},
    {"-fresource-set-binding", ALONE, REFUSE_HLSL, 0, 0},
    {"-fuav-binding-base", ALONE, REFUSE_HLSL, 0, 0},
    {"-h", ALONE, HELP, 0, 0},
    {"--help", ALONE, HELP, 0, 0},
    {"--version", ALONE, SHOW_VERSION, 0, 0},
    {"-flimit=", JOINED, ADD_LIMITS, 0, 0},
    {"--show-limits", ALONE, SHOW_LIMITS, 0, 0},
    {"--extensions=", JOINED, SET_EXTENSIONS, 0, 0},
    {"--list-extensions", ALONE, LIST_EXTENSIONS, 0, 0},
    {"--link", ALONE, LINK, 0, 0},
    {"--separable", ALONE, SET_SEPARABLE, 0, 0},
    {"--bind-attribute=", JOINED, BIND_ATTRIBUTE, 0, 0},
    {"--bind-output=", JOINED, BIND_OUTPUT, 0, 0},
    {"--capture=", JOINED, CAPTURE, 0, 0},
    {"--capture-separately", ALONE, CAPTURE_SEPARATELY, 0, 0},
    {"--reflect=", JOINED, REFLECT, 0, 0},
};

static void
add_string(struct strings *strings, const char *string)
{
    strings->items[strings->count++] = string;
}

static void
set_option(struct arguments *arguments, const struct flag *flag)
{
    /* -w wins over -Werror, whatever their order. */
    if (flag->option != GLIR_OPTION_WARNINGS ||
        arguments->options[flag->option] != GLIR_WARNINGS_IGNORE)
        arguments->options[flag->option] = flag->value;
}

static glir_stage
parse_stage(const struct parser *parser)
{
    return CHOOSE(parser, {"vert", GLIR_STAGE_VERTEX}, {"vertex", GLIR_STAGE_VERTEX},
                  {"tesc", GLIR_STAGE_TESS_CONTROL}, {"tesscontrol", GLIR_STAGE_TESS_CONTROL},
                  {"tese", GLIR_STAGE_TESS_EVALUATION}, {"tesseval", GLIR_STAGE_TESS_EVALUATION},
                  {"geom", GLIR_STAGE_GEOMETRY}, {"geometry", GLIR_STAGE_GEOMETRY},
                  {"frag", GLIR_STAGE_FRAGMENT}, {"fragment", GLIR_STAGE_FRAGMENT},
                  {"comp", GLIR_STAGE_COMPUTE}, {"compute", GLIR_STAGE_COMPUTE});
}

/* A,B */
static int
parse_lowerings(struct parser parser)
{
    char *names = checked(strdup(parser.value));
    int lowerings = 0;
    for (char *name = names, *comma; name; name = comma ? comma + 1 : NULL) {
        comma = strchr(name, ',');
        if (comma)
            *comma = '\0';
        parser.value = name;
        lowerings |= CHOOSE(&parser, {"intel-integer", GLIR_LOWER_INTEL_INTEGER},
                            {"subgroup-masks", GLIR_LOWER_SUBGROUP_MASKS},
                            {"composites", GLIR_LOWER_COMPOSITES});
    }
    free(names);
    return lowerings;
}

static _Noreturn void
refuse_hlsl(const char *what)
{
    fail_call("'%s' is for HLSL, which glirc does not support", what);
}

/* [STAGE] NUMBER */
static void
set_binding_base(struct parser *parser, glir_binding_kind kind)
{
    glir_stage stage = GLIR_STAGE_AUTO;
    if (parser->value[0] >= 'a' && *parser->next) {
        stage = parse_stage(parser);
        parser->value = *parser->next++;
    }
    char *end;
    bool is_hex = strncmp(parser->value, "0x", 2) == 0;
    long long base = strtoll(parser->value, &end, is_hex ? 16 : 10);
    if (*end || end == parser->value || base < 0 || base > INT_MAX)
        fail_call("%s needs a number, after a stage or alone, not '%s'", parser->flag,
                  parser->value);
    for (glir_stage each = GLIR_STAGE_VERTEX; each <= GLIR_STAGE_COMPUTE; each++) {
        if (stage == each || stage == GLIR_STAGE_AUTO)
            parser->arguments->binding_bases[each][kind] = (unsigned)base;
    }
}

static void
read_limits(struct arguments *arguments, const char *path)
{
    struct buffer text = {0};
    if (!read_file(path, &text))
        fail_call("cannot read the limits in '%s': %s", path, strerror(errno));
    add_string(&arguments->limit_texts, text.bytes);
    add_string(&arguments->limits, text.bytes);
}

static void
apply_choice(struct parser *parser, enum action action)
{
    struct arguments *arguments = parser->arguments;
    switch (action) {
    case SET_STAGE:
        parser->stage = parse_stage(parser);
        break;
    case SET_FORMAT:
        arguments->format =
            CHOOSE(parser, {"bin", FORMAT_BINARY}, {"num", FORMAT_NUMBERS}, {"c", FORMAT_C});
        break;
    case SET_LANGUAGE:
        if (strcmp(parser->value, "hlsl") == 0)
            refuse_hlsl("-x hlsl");
        parser->language = CHOOSE(parser, {"glsl", GLIR_INPUT_GLSL}, {"ir", GLIR_INPUT_IR});
        break;
    case SET_COLOUR:
        arguments->options[GLIR_OPTION_COLOR] =
            CHOOSE(parser, {"always", true}, {"never", false}, {"auto", wants_colour()});
        break;
    case SET_IR_FORMAT:
        set_output(arguments,
                   CHOOSE(parser, {"text", GLIR_OUTPUT_IR}, {"dot", GLIR_OUTPUT_IR_DOT}));
        break;
    case SET_TARGET:
        arguments->options[GLIR_OPTION_TARGET] =
            CHOOSE(parser, {"vulkan", GLIR_TARGET_VULKAN_1_0},
                   {"vulkan1.0", GLIR_TARGET_VULKAN_1_0}, {"vulkan1.1", GLIR_TARGET_VULKAN_1_1},
                   {"vulkan1.2", GLIR_TARGET_VULKAN_1_2}, {"vulkan1.3", GLIR_TARGET_VULKAN_1_3},
                   {"vulkan1.4", GLIR_TARGET_VULKAN_1_3}, {"opengl", GLIR_TARGET_OPENGL},
                   {"opengl4.5", GLIR_TARGET_OPENGL}, {"arb", GLIR_TARGET_ARB});
        break;
    case SET_SPIRV:
        arguments->options[GLIR_OPTION_SPIRV_VERSION] =
            CHOOSE(parser, {"spv1.0", 10}, {"spv1.1", 11}, {"spv1.2", 12}, {"spv1.3", 13},
                   {"spv1.4", 14}, {"spv1.5", 15}, {"spv1.6", 16});
        break;
    case SET_DISCARD:
        arguments->options[GLIR_OPTION_DISCARD] =
            CHOOSE(parser, {"kill", GLIR_DISCARD_KILL}, {"terminate", GLIR_DISCARD_TERMINATE},
                   {"demote", GLIR_DISCARD_DEMOTE});
        break;
    default:
        arguments->options[GLIR_OPTION_SOURCE] =
            CHOOSE(parser, {"vulkan", GLIR_SOURCE_VULKAN}, {"gl", GLIR_SOURCE_GL});
        break;
    }
}

/* The flags that describe a driver, or a program for it. */
static void
apply_program_flag(struct parser *parser, enum action action)
{
    struct arguments *arguments = parser->arguments;
    arguments->shows_limits |= action == SHOW_LIMITS;
    arguments->links |= action == LINK;
    arguments->is_separable |= action == SET_SEPARABLE;
    arguments->captures_separately |= action == CAPTURE_SEPARATELY;
    if (action == SET_EXTENSIONS) {
        arguments->extensions = parser->value;
    } else if (action == REFLECT) {
        arguments->reflection = parser->value;
        arguments->options[GLIR_OPTION_REFLECT] = true;
    } else if (action == ADD_LIMITS || action == CAPTURE) {
        add_string(action == CAPTURE ? &arguments->captured : &arguments->limits, parser->value);
    } else if (action == BIND_ATTRIBUTE || action == BIND_OUTPUT) {
        add_string(action == BIND_OUTPUT ? &arguments->outputs : &arguments->attributes,
                   parser->value);
    }
}

static _Noreturn void
inform(enum action action)
{
    if (action == SHOW_VERSION)
        printf("glirc %s\n", glir_version());
    else
        (action == HELP ? print_usage : action == LIST_PASSES ? print_passes : print_extensions)();
    exit(fflush(stdout) == 0 ? STATUS_SUCCESS : STATUS_BAD_CALL);
}

static void
apply(struct parser *parser, const struct flag *flag)
{
    struct arguments *arguments = parser->arguments;
    switch (flag->action) {
    case SET_OPTION:
        set_option(arguments, flag);
        break;
    case SET_OUTPUT_KIND:
        set_output(arguments, flag->value);
        break;
    case SET_OUTPUT:
        arguments->output = parser->value;
        break;
    case COMPILE_EACH:
        arguments->names_outputs = true;
        break;
    case DISASSEMBLE:
        arguments->names_outputs = arguments->disassembles = true;
        break;
    case LIST_DEPENDENCIES:
        arguments->only_lists_dependencies = true;
        break;
    case WRITE_DEPFILE:
        arguments->writes_depfile = true;
        break;
    case SET_DEPFILE:
        arguments->depfile = parser->value;
        break;
    case SET_DEPENDENCY_TARGET:
        arguments->dependency_target = parser->value;
        break;
    case SET_THREADS:
        arguments->threads = parse_threads(parser->value);
        break;
    case ADD_LOWERINGS:
        arguments->options[GLIR_OPTION_LOWER] |= parse_lowerings(*parser);
        break;
    case SET_STANDARD:
        parse_standard(parser);
        break;
    case DEFINE:
        add_string(&arguments->definitions, parser->value);
        break;
    case ADD_INCLUDE_FOLDER:
        add_string(&arguments->include_folders, parser->value);
        break;
    case SET_BINDING_BASE:
        set_binding_base(parser, flag->value);
        break;
    case READ_LIMITS:
        read_limits(arguments, parser->value);
        break;
    case IGNORE:
        break;
    case REFUSE_HLSL:
        refuse_hlsl(flag->name);
    case REFUSE:
        fail_call("'%s' is not supported", flag->name);
    case TRACE:
        add_string(&arguments->traced_passes, parser->value);
        break;
    case LIST_PASSES:
    case LIST_EXTENSIONS:
    case HELP:
    case SHOW_VERSION:
        inform(flag->action);
    default:
        (flag->action >= SHOW_LIMITS ? apply_program_flag : apply_choice)(parser, flag->action);
        break;
    }
}

static void
parse_flag(struct parser *parser, const char *word)
{
    for (const struct flag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
        size_t length = strlen(flag->name);
        if (strncmp(word, flag->name, length) != 0 ||
            ((flag->style == ALONE || flag->style == NEXT) && word[length]))
            continue;
        parser->flag = flag->name;
        parser->value = flag->style >= EITHER && !word[length] ? *parser->next++ : word + length;
        if (flag->style != ALONE && (!parser->value || !*parser->value))
            fail_call("%s needs a value", flag->name);
        apply(parser, flag);
        return;
    }
    fail_call("there is no option '%s'; see glirc --help", word);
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
parse_words(struct arguments *arguments)
{
    struct parser parser = {
        .arguments = arguments, .next = arguments->words.items, .language = BY_ENDING};
    while (parser.next && *parser.next) {
        const char *word = *parser.next++;
        if (word[0] == '-' && word[1])
            parse_flag(&parser, word);
        else
            arguments->inputs[arguments->input_count++] = (struct input){
                word, parser.stage,
                parser.language == BY_ENDING ? language_of(word) : (glir_input)parser.language};
    }
    if (arguments->only_lists_dependencies) {
        set_output(arguments, GLIR_OUTPUT_PREPROCESSED);
        arguments->options[GLIR_OPTION_WARNINGS] = GLIR_WARNINGS_IGNORE;
    }
}
