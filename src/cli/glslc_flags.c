/*
 * glirc's own command line: the flags of glslc, with their meanings, and more in the same style.
 * The table is at the end, after the actions that only it has.
 */
#include "glslc_flags.h"

#include <inttypes.h>

static void
set_output_kind(struct parser *parser)
{
    int *current = &parser->arguments->options[GLIR_OPTION_OUTPUT];
    if (*current != GLIR_OUTPUT_CODE && *current != meaning_of_flag(parser))
        fail_call("only one of -E, -M, -fsyntax-only, --print-ir and --print-ssa can be given");
    *current = meaning_of_flag(parser);
}

static void
ask_for_dependencies(struct parser *parser)
{
    set_output_kind(parser);
    parser->arguments->only_lists_dependencies = true;
}

static void
set_language(struct parser *parser)
{
    if (strcmp(parser->value, "hlsl") == 0)
        refuse_hlsl("-x hlsl");
    parser->arguments->next.language = meaning_of_flag(parser);
}

/* NAME=NUMBER */
static void
set_budget(struct parser *parser)
{
    size_t length = strcspn(parser->value, "=");
    glir_budget budget = choose_word(parser, parser->value, length);
    const char *digits = parser->value + length + (parser->value[length] == '=');
    uintmax_t value = strtoumax(digits, NULL, 10);
    if (!*digits || digits[strspn(digits, "0123456789")])
        fail_call("--budget= needs NAME=NUMBER, not '%s'", parser->value);
    parser->arguments->budgets[budget].word = parser->value;
    parser->arguments->budgets[budget].value = value < SIZE_MAX ? (size_t)value : SIZE_MAX;
}

static void
read_limits(struct parser *parser)
{
    struct arguments *arguments = parser->arguments;
    add_limits(arguments, read_settings_file(arguments, parser->value, "the file of limits"));
}

static void
set_limits(struct parser *parser)
{
    add_limits(parser->arguments, parser->value);
}

static void
set_threads(struct parser *parser)
{
    enum { MOST_THREADS = 1024 };
    char *end;
    long count = strtol(parser->value, &end, 10);
    if (*end || count < 1 || count > MOST_THREADS)
        fail_call("-j needs a number from 1 to %d, not '%s'", MOST_THREADS, parser->value);
    parser->arguments->threads = (unsigned)count;
}

/* A,B */
static void
add_lowerings(struct parser *parser)
{
    const char *name = parser->value;
    do {
        size_t length = strcspn(name, ",");
        parser->arguments->options[GLIR_OPTION_LOWER] |= choose_word(parser, name, length);
        name += length;
    } while (*name++);
}

/* [STAGE] NUMBER */
static void
set_binding_base(struct parser *parser)
{
    glir_stage stage = GLIR_STAGE_AUTO;
    if (parser->value[0] >= 'a' && *parser->next) {
        stage = choose_stage(parser, parser->value);
        parser->value = take_word(parser);
    }
    unsigned base = read_number(parser, parser->value);
    PUSH(&parser->arguments->binding_bases,
         ((struct binding_base){stage, parser->flag->value, ALL_SETS, base}));
}

static void
print_passes(struct parser *parser)
{
    (void)parser;
    for (size_t i = 0; glir_pass_name(i); i++)
        printf("%-24s %s\n", glir_pass_name(i), glir_pass_summary(i));
    exit_after_printing();
}

static void
print_extensions(struct parser *parser)
{
    (void)parser;
    for (size_t i = 0; glir_extension_name(i); i++)
        puts(glir_extension_name(i));
    exit_after_printing();
}

/* clang-format off */
#define OUTPUT(kind) set_output_kind, .value = GLIR_OUTPUT_##kind
#define BASE_OF(kind) set_binding_base, .value = GLIR_BINDING_##kind

const struct flag glslc_flags[] = {
    {.help = "Usage: glirc [options] file...\n"
             "Compiles GLSL to SPIR-V. An ending such as .vert or .frag.glsl gives a file's stage.\n"
             "A .ir file is printed IR. '-' is standard input or output. @FILE is the words in FILE.\n"
             "\nOutput"},
    {"-o", EITHER("FILE"), "write to FILE, not to a.spv", STRING(output)},
    {"-c", ALONE, "write each file's code to <its name>.spv", SWITCH(names_outputs)},
    {"-S", ALONE, "write assembly, to <its name>.spvasm (needs spirv-dis)", SWITCH(disassembles)},
    {"-E", ALONE, "only preprocess", OUTPUT(PREPROCESSED)},
    {"-fsyntax-only", ALONE, "only check; no main() is needed", OUTPUT(NONE)},
    {"-mfmt=", JOINED("FORM"), "write the words as bytes, numbers or an initializer",
     NUMBER(format), CHOICES({"bin", FORMAT_BINARY}, {"num", FORMAT_NUMBERS}, {"c", FORMAT_C})},
    {"-M", ALONE, "print a Make rule with the includes",
     ask_for_dependencies, .value = GLIR_OUTPUT_PREPROCESSED},
    {"-MM", ALONE, NULL, ask_for_dependencies, .value = GLIR_OUTPUT_PREPROCESSED},
    {"-MD", ALONE, "also write that rule to <output>.d", SWITCH(writes_depfile)},
    {"-MF", EITHER("FILE"), "where that rule goes", STRING(depfile)},
    {"-MT", EITHER("TARGET"), "its target", STRING(dependency_target)},
    {"-j", EITHER("N"), "compile on N threads", .action = set_threads},
    {"--reflect=", JOINED("FILE"), "describe the interface as JSON", STRING(reflection)},

    {.help = "Source"},
    {"-fshader-stage=", JOINED("STAGE"), "the stage of the files that follow", .action = set_stage},
    {"-x", EITHER("LANGUAGE"), "the language of the files that follow",
     set_language, CHOICES({"glsl", GLIR_INPUT_GLSL}, {"ir", GLIR_INPUT_IR})},
    {"--source=", JOINED("RULES"), "what it is written to, where gl takes every version",
     OPTION(SOURCE), CHOICES({"vulkan", GLIR_SOURCE_VULKAN}, {"gl", GLIR_SOURCE_GL})},
    {"-std=", JOINED("VERSION"), "such as 450core or 310es, in place of #version",
     .action = set_standard},
    {"-D", EITHER("NAME[=VALUE]"), "define a macro", PREAMBLE(DEFINE)},
    {"-I", EITHER("DIR"), "search DIR for includes", STRINGS(include_folders)},
    {"-w", ALONE, "drop warnings", SWITCH(ignores_warnings)},
    {"-Werror", ALONE, "make them errors", OPTION(WARNINGS), .value = GLIR_WARNINGS_AS_ERRORS},
    {"-pedantic", ALONE, "also warn of what the specification forbids and glslc takes",
     OPTION(PEDANTIC), .value = true},
    {"-fdiagnostics-color=", JOINED("WHEN"), "colour the messages",
     OPTION(COLOR), CHOICES({"always", true}, {"never", false}, {"auto", AUTOMATIC})},
    {"-fdiagnostics-format=", JOINED("FORMAT"), "write the messages as",
     NUMBER(diagnostics_format), CHOICES({"text", DIAGNOSTICS_TEXT}, {"sarif", DIAGNOSTICS_SARIF})},
    {"--budget=", JOINED("NAME=N"), "limit one of these", set_budget,
     CHOICES({"source-bytes", GLIR_BUDGET_SOURCE_BYTES}, {"nesting", GLIR_BUDGET_NESTING},
             {"macro-tokens", GLIR_BUDGET_MACRO_TOKENS},
             {"include-depth", GLIR_BUDGET_INCLUDE_DEPTH}, {"includes", GLIR_BUDGET_INCLUDES},
             {"errors", GLIR_BUDGET_ERRORS}, {"memory-bytes", GLIR_BUDGET_MEMORY_BYTES},
             {"steps", GLIR_BUDGET_STEPS})},

    {.help = "Code"},
    {"--target-env=", JOINED("ENV"), "what runs the code, by default vulkan1.0", OPTION(TARGET),
     CHOICES({"vulkan", GLIR_TARGET_VULKAN_1_0}, {"vulkan1.0", GLIR_TARGET_VULKAN_1_0},
             {"vulkan1.1", GLIR_TARGET_VULKAN_1_1}, {"vulkan1.2", GLIR_TARGET_VULKAN_1_2},
             {"vulkan1.3", GLIR_TARGET_VULKAN_1_3}, {"vulkan1.4", GLIR_TARGET_VULKAN_1_3},
             {"opengl", GLIR_TARGET_OPENGL}, {"opengl4.5", GLIR_TARGET_OPENGL},
             {"arb", GLIR_TARGET_ARB}, {"tgsi", GLIR_TARGET_TGSI})},
    {"--target-spv=", JOINED("VERSION"), "of SPIR-V", OPTION(SPIRV_VERSION),
     CHOICES({"spv1.0", 10}, {"spv1.1", 11}, {"spv1.2", 12}, {"spv1.3", 13}, {"spv1.4", 14},
             {"spv1.5", 15}, {"spv1.6", 16})},
    {"--discard=", JOINED("HOW"), "what discard becomes", OPTION(DISCARD),
     CHOICES({"kill", GLIR_DISCARD_KILL}, {"terminate", GLIR_DISCARD_TERMINATE},
             {"demote", GLIR_DISCARD_DEMOTE})},
    {"--lower=", JOINED("A,B"), "make plain code of", add_lowerings,
     CHOICES({"intel-integer", GLIR_LOWER_INTEL_INTEGER},
             {"subgroup-masks", GLIR_LOWER_SUBGROUP_MASKS}, {"composites", GLIR_LOWER_COMPOSITES})},
    {"-O0", ALONE, "do not optimise (the default)", OPTION(OPTIMIZE), .value = false},
    {"-O", ALONE, "optimise", OPTION(OPTIMIZE), .value = true},
    {"-Os", ALONE, "the same", OPTION(OPTIMIZE), .value = true},
    {"-g", ALONE, "record the source, its lines and the names of values",
     OPTION(DEBUG_INFO), .value = GLIR_DEBUG_INFO_LINES},
    {"-gV", ALONE, "record types, scopes and variables, as NonSemantic.Shader.DebugInfo.100",
     OPTION(DEBUG_INFO), .value = GLIR_DEBUG_INFO_VARIABLES},
    {"-gVS", ALONE, "the same, with the text of each file",
     OPTION(DEBUG_INFO), .value = GLIR_DEBUG_INFO_VARIABLES_AND_SOURCE},
    {"-fauto-map-locations", ALONE, "number the inputs and outputs that have no location",
     OPTION(AUTO_LOCATIONS), .value = true},
    {"-fauto-bind-uniforms", ALONE, "number the resources that have no binding",
     OPTION(AUTO_BINDINGS), .value = true},
    {"-fimage-binding-base", NEXT("[STAGE] N"), "add N to the bindings of images", BASE_OF(IMAGE)},
    {"-fsampler-binding-base", NEXT("[STAGE] N"), "of samplers", BASE_OF(SAMPLER)},
    {"-ftexture-binding-base", NEXT("[STAGE] N"), "of textures", BASE_OF(TEXTURE)},
    {"-fubo-binding-base", NEXT("[STAGE] N"), "of uniform blocks", BASE_OF(UNIFORM_BLOCK)},
    {"-fcbuffer-binding-base", NEXT("[STAGE] N"), NULL, BASE_OF(UNIFORM_BLOCK)},
    {"-fssbo-binding-base", NEXT("[STAGE] N"), "of storage blocks", BASE_OF(STORAGE_BLOCK)},
    {"-fpreserve-bindings", ALONE, "keep unused resources when optimising",
     OPTION(KEEP_BINDINGS), .value = true},
    {"-finvert-y", ALONE, "negate the y of gl_Position", OPTION(INVERT_Y), .value = true},
    {"-fremap-depth", ALONE, "take the z of gl_Position from GL's -w..w to Vulkan's 0..w",
     OPTION(REMAP_DEPTH), .value = true},
    {"-fnan-clamp", ALONE, "have min, max and clamp pass over a NaN",
     OPTION(NAN_CLAMP), .value = true},
    {"-fhlsl-offsets", ALONE, "align a vector in a block as its components are",
     OPTION(HLSL_OFFSETS), .value = true},
    {"-fentry-point=", JOINED("NAME"), "no effect: as with glslc, GLSL starts in main",
     .action = ignore_flag},

    {.help = "Relaxed rules (GL_EXT_vulkan_glsl_relaxed)"},
    {"-frelaxed-rules", ALONE, "for Vulkan, take loose uniforms, atomic counters and gl_VertexID",
     OPTION(RELAXED_RULES), .value = true},
    {"-fdefault-uniform-block", NEXT("NAME SET BINDING"), "the block that gets the loose uniforms",
     .action = set_default_block},
    {"-fatomic-counter-block", NEXT("NAME SET"), "those that get the counters",
     .action = set_counter_blocks},
    {"-fblock-backing", NEXT("NAME STORAGE"), "keep the block of that name in", add_backing,
     BACKINGS},

    {.help = "Linking"},
    {"--link", ALONE, "link the files; the folder -o gets vert.spv, frag.spv, ...", SWITCH(links)},
    {"--separable", ALONE, "as GL_PROGRAM_SEPARABLE", SWITCH(is_separable)},
    {"--bind-attribute=", JOINED("NAME=N"), "as glBindAttribLocation", STRINGS(attributes)},
    {"--bind-output=", JOINED("NAME=N[,I]"), "as glBindFragDataLocationIndexed", STRINGS(outputs)},
    {"--capture=", JOINED("NAME"), "add a transform feedback varying", STRINGS(captured)},
    {"--capture-separately", ALONE, "each into a buffer of its own", SWITCH(captures_separately)},

    {.help = "Driver"},
    {"-flimit=", JOINED("'NAME VALUE'"), "set a limit", .action = set_limits},
    {"-flimit-file", NEXT("FILE"), "set the limits in FILE", .action = read_limits},
    {"--show-limits", ALONE, "list the limits", SWITCH(shows_limits)},
    {"--extensions=", JOINED("A,B"), "offer only these extensions", STRING(extensions)},
    {"--list-extensions", ALONE, "list all that there are", .action = print_extensions},

    {.help = "IR"},
    {"--print-ir", ALONE, "print the IR instead of code", OUTPUT(IR)},
    {"--print-ir=", JOINED("FORM"), "the same, or a Graphviz graph of it",
     set_output_kind, CHOICES({"text", GLIR_OUTPUT_IR}, {"dot", GLIR_OUTPUT_IR_DOT})},
    {"--print-ssa", ALONE, "print the SSA form instead of code", OUTPUT(SSA)},
    {"--print-after=", JOINED("PASS|all"), "also print the IR after that pass",
     STRINGS(traced_passes)},
    {"--list-passes", ALONE, "list the passes", .action = print_passes},

    {.help = ""},
    {"-h, --help", ALONE, "show this", .action = show_help},
    {"--version", ALONE, "show the version", .action = show_version},
    {.help = "Exit status: 0 success, 1 errors in the source, 2 a wrong call or trouble with a file."},

    {"-fauto-combined-image-sampler", .action = refuse_flag},
    {"-fhlsl-16bit-types", .action = refuse_flag_of_hlsl},
    {"-fhlsl_functionality1", .action = refuse_flag_of_hlsl},
    {"-fhlsl-functionality1", .action = refuse_flag_of_hlsl},
    {"-fhlsl-iomap", .action = refuse_flag_of_hlsl},
    {"-fresource-set-binding", .action = refuse_flag_of_hlsl},
    {"-fuav-binding-base", .action = refuse_flag_of_hlsl},
    {0},
};
/* clang-format on */
