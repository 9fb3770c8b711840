/*
 * The command line of glslang and glslangValidator: each of their flags has its meaning, or is
 * refused by name. The table is at the end, after the actions that only it has.
 */
#include "glslang.h"
#include "system/system.h"

#include <ctype.h>

/* ---- What is made */

/* The last of -V, -G, --client and --target-env holds. Each set of rules has only one version. */
static void
set_client(struct parser *parser)
{
    if (!parser->flag->choices && *parser->value && strcmp(parser->value, "100") != 0)
        fail_call("the only version that %s has is 100, not '%s'", parser->name, parser->value);
    parser->arguments->options[GLIR_OPTION_SOURCE] = meaning_of_flag(parser);
}

/* A choice is a glir_target, or this and a version of SPIR-V. */
enum { SPIRV = 100 };

static void
set_environment(struct parser *parser)
{
    int *options = parser->arguments->options, choice = meaning_of_flag(parser);
    if (choice > SPIRV) {
        options[GLIR_OPTION_SPIRV_VERSION] = choice - SPIRV;
    } else if (choice == GLIR_TARGET_OPENGL) {
        options[GLIR_OPTION_SOURCE] = GLIR_SOURCE_GL_SPIRV;
    } else {
        options[GLIR_OPTION_SOURCE] = GLIR_SOURCE_VULKAN;
        options[GLIR_OPTION_TARGET] = choice;
        parser->arguments->environment = parser->value;
    }
}

static void
ask_for_listing(struct parser *parser)
{
    int *source = &parser->arguments->options[GLIR_OPTION_SOURCE];
    *source = *source == GLIR_SOURCE_OF_TARGET ? GLIR_SOURCE_VULKAN : *source;
    parser->arguments->also_prints_assembly = true;
}

/* It goes into C as it stands, so it must be no more than a name, with C++'s :: at most. */
static void
set_array_name(struct parser *parser)
{
    for (const char *at = parser->value; *at; at++) {
        if (isascii(*at) && !isalnum((unsigned char)*at) && !strchr("_$:", *at))
            fail_call("%s needs a name of C, not '%s'", parser->name, parser->value);
    }
    parser->arguments->array_name = parser->value;
    parser->arguments->format = FORMAT_GLSLANG_TEXT;
}

/* The last of -g, -g0, -gV and -gVS holds. */
static void
set_debug_info(struct parser *parser)
{
    parser->arguments->options[GLIR_OPTION_DEBUG_INFO] = parser->flag->value;
    parser->arguments->options[GLIR_OPTION_STRIP_NAMES] =
        parser->flag->value == GLIR_DEBUG_INFO_NONE;
}

static void
use_all_processors(struct parser *parser)
{
    parser->arguments->threads = system_count_processors();
}

/* ---- Numbering */

static bool
is_number(const char *word)
{
    return word && *word && !word[strspn(word, "0123456789")];
}

/* Leaves what follows it as the value. */
static glir_stage
take_optional_stage(struct parser *parser)
{
    if (isdigit((unsigned char)*parser->value))
        return GLIR_STAGE_AUTO;
    glir_stage stage = choose_stage(parser, parser->value);
    parser->value = take_word(parser);
    return stage;
}

enum { NO_KIND_OF_GLSL = -1 };

/* [STAGE] N, or [STAGE] N SET N SET ... To glslang, a shift by 0 in one set is none. */
static void
shift_bindings(struct parser *parser)
{
    glir_stage stage = take_optional_stage(parser);
    bool has_sets = is_number(*parser->next);
    for (const char *word = parser->value; word;) {
        unsigned base = read_number(parser, word);
        int set = has_sets ? (int)read_number(parser, take_word(parser)) : ALL_SETS;
        if (parser->flag->value != NO_KIND_OF_GLSL && (base || !has_sets))
            PUSH(&parser->arguments->binding_bases,
                 ((struct binding_base){stage, parser->flag->value, set, base}));
        word = is_number(*parser->next) ? *parser->next++ : NULL;
    }
}

/* [STAGE] SET, or STAGE NAME SET BINDING ..., which is for HLSL and so is passed over. */
static void
set_descriptor_set(struct parser *parser)
{
    glir_stage stage = take_optional_stage(parser);
    if (isdigit((unsigned char)*parser->value)) {
        struct default_set given = {stage, read_number(parser, parser->value)};
        PUSH(&parser->arguments->default_sets, given);
        return;
    }
    warn_of_call("%s does not move a resource of GLSL by its name, such as '%s'", parser->name,
                 parser->value);
    read_number(parser, take_word(parser));
    read_number(parser, take_word(parser));
    while (parser->next[0] && parser->next[0][0] != '-' && is_number(parser->next[1]) &&
           is_number(parser->next[2]))
        parser->next += 3;
}

static void
set_uniform_base(struct parser *parser)
{
    parser->arguments->options[GLIR_OPTION_UNIFORM_BASE] = (int)read_number(parser, parser->value);
}

/* NAME:LOCATION */
static void
set_uniform_location(struct parser *parser)
{
    const char *colon = strchr(parser->value, ':');
    unsigned location = read_number(parser, colon ? colon + 1 : "");
    const char *name = keep_copy(parser->arguments, parser->value, strcspn(parser->value, ":"));
    PUSH(&parser->arguments->uniform_locations, ((struct uniform_location){name, location}));
}

/* ---- What it says of itself */

/* As glslang does, it ends with the status of a wrong call. */
static void
print_help(struct parser *parser)
{
    (void)parser;
    print_usage();
    end_command(command->exit_statuses[STATUS_BAD_CALL]);
}

/* Builds take the version from the first line by its colons and spaces, so glir's comes later. */
static void
print_version(struct parser *parser)
{
    (void)parser;
    printf("Glslang Version: " GLSLANG_VERSION "\n"
           "ESSL Version: OpenGL ES GLSL 3.20 glir %s\n"
           "GLSL Version: 4.60 glir %s\n"
           "SPIR-V Version 0x00010600, Revision 1\n"
           "GLSL.std.450 Version 100, Revision 1\n"
           "Khronos Tool ID 0\n"
           "SPIR-V Generator Version 0\n"
           "GL_KHR_vulkan_glsl version 100\n"
           "ARB_GL_gl_spirv version 100\n"
           "This is glir %s, which takes the command line of that version of glslang.\n",
           glir_version(), glir_version(), glir_version());
    exit_after_printing();
}

static void
print_bare_version(struct parser *parser)
{
    (void)parser;
    puts(GLSLANG_VERSION);
    exit_after_printing();
}

/* clang-format off */
#define ON(name) OPTION(name), .value = true
#define CLIENT(rules) set_client, .value = GLIR_SOURCE_##rules
#define DEBUG_INFO(level) set_debug_info, .value = GLIR_DEBUG_INFO_##level
#define SHIFT NEXT("[STAGE] N [SET]...")
#define BASE_OF(kind) shift_bindings, .value = GLIR_BINDING_##kind
#define ENVIRONMENTS \
    CHOICES({"vulkan1.0", GLIR_TARGET_VULKAN_1_0}, {"vulkan1.1", GLIR_TARGET_VULKAN_1_1}, \
            {"vulkan1.2", GLIR_TARGET_VULKAN_1_2}, {"vulkan1.3", GLIR_TARGET_VULKAN_1_3}, \
            {"vulkan1.4", GLIR_TARGET_VULKAN_1_3}, {"opengl", GLIR_TARGET_OPENGL}, \
            {"spirv1.0", SPIRV + 10}, {"spirv1.1", SPIRV + 11}, {"spirv1.2", SPIRV + 12}, \
            {"spirv1.3", SPIRV + 13}, {"spirv1.4", SPIRV + 14}, {"spirv1.5", SPIRV + 15}, \
            {"spirv1.6", SPIRV + 16})

const struct flag glslang_flags[] = {
    {.help = "Usage: glslang [option]... [file]...\n"
             "glir, with the command line of glslang. It checks GLSL, and with -V or -G compiles it to SPIR-V.\n"
             "An ending such as .vert or .frag.glsl gives a file's stage. A .conf file sets limits.\n"
             "\nWhat is made"},
    {"-V", ALONE, "SPIR-V for Vulkan, as vert.spv, frag.spv, ...; also -V100", CLIENT(VULKAN)},
    {"-V", JOINED("VERSION"), NULL, CLIENT(VULKAN)},
    {"-G", ALONE, "the same for OpenGL; also -G100", CLIENT(GL_SPIRV)},
    {"-G", JOINED("VERSION"), NULL, CLIENT(GL_SPIRV)},
    {"--client", NEXT("API"), "as -V or -G", set_client,
     CHOICES({"vulkan100", GLIR_SOURCE_VULKAN}, {"opengl100", GLIR_SOURCE_GL_SPIRV})},
    {"--target-env", NEXT("ENV"), "the API, or given again the version of SPIR-V", set_environment, ENVIRONMENTS},
    {"--target-env=", JOINED("ENV"), NULL, set_environment, ENVIRONMENTS}, /* as messages spell it */
    {"-l", ALONE, "link the files, as -V and -G do too", SWITCH(links)},
    {"--validate-io", ALONE, "refuse an input that the stage before lacks", ON(MATCH_INPUTS)},
    {"-E", ALONE, "only preprocess", OPTION(OUTPUT), .value = GLIR_OUTPUT_PREPROCESSED},
    {"-o", NEXT("FILE"), "write the code to FILE", STRING(output)},
    {"-x", ALONE, "write it as hexadecimal numbers", NUMBER(format), .value = FORMAT_GLSLANG_TEXT},
    {"--vn, --variable-name", NEXT("NAME"), "write it as a C header, with an array of that name",
     .action = set_array_name},
    {"--depfile", NEXT("FILE"), "also write a Make rule with the includes", STRING(depfile)},
    {"--spirv-dis", ALONE, "also print the assembly (needs spirv-dis)", SWITCH(also_prints_assembly)},
    {"-H", ALONE, "the same, and -V unless -G is given", .action = ask_for_listing},
    {"--spirv-val", ALONE, "print what spirv-val finds", SWITCH(validates)},

    {.help = "Source"},
    {"-S", NEXT("STAGE"), "the stage of all files, such as vert", .action = set_stage},
    {"--stdin", ALONE, "read standard input; needs -S", SWITCH(reads_standard_input)},
    {"-D", .action = refuse_flag_of_hlsl},
    {"-D", JOINED("NAME[=VALUE]"), "define a macro", PREAMBLE(DEFINE)},
    {"--D, --define-macro", NEXT("NAME[=VALUE]"), "the same", PREAMBLE(DEFINE)},
    {"-U", JOINED("NAME"), "undefine one", PREAMBLE(UNDEFINE)},
    {"--U, --undef-macro", NEXT("NAME"), "the same", PREAMBLE(UNDEFINE)},
    {"-P", JOINED("TEXT"), "read TEXT after the #version", PREAMBLE(TEXT)},
    {"--P, --preamble-text", NEXT("TEXT"), "the same", PREAMBLE(TEXT)},
    {"-I", JOINED("DIR"), "search DIR for includes", STRINGS(include_folders)},
    {"-d", ALONE, "a source without #version is GLSL 1.10, not ES 1.00",
     OPTION(DEFAULT_VERSION), .value = 110},
    {"--glsl-version", NEXT("VERSION"), "such as 450 or 310es, in place of #version",
     .action = set_standard},
    {"-c", ALONE, "print the default limits, as a .conf file", .action = print_configuration},

    {.help = "Code"},
    {"-O, -Os", ALONE, "optimise, and drop the resources that nothing uses", ON(OPTIMIZE)},
    {"-Od", ALONE, "do not, even with those (the default)", SWITCH(never_optimizes)},
    {"-g", ALONE, "record the source, its lines and the names of values", DEBUG_INFO(LINES)},
    {"-gV", ALONE, "record types, scopes and variables, as NonSemantic.Shader.DebugInfo.100",
     DEBUG_INFO(VARIABLES)},
    {"-gVS", ALONE, "the same, with the text of each file", DEBUG_INFO(VARIABLES_AND_SOURCE)},
    {"-g0", ALONE, "record no names at all", DEBUG_INFO(NONE)},
    {"-e, --entry-point", NEXT("NAME"), "the entry point's name, if --sep is given too",
     STRING(entry_point)},
    {"--sep, --source-entrypoint", NEXT("FUNCTION"), "the function that it is, such as main",
     STRING(entry_function)},
    {"--ku, --keep-uncalled", ALONE, "keep the functions that nothing calls", ON(KEEP_FUNCTIONS)},
    {"--iy, --invert-y", ALONE, "negate the y of gl_Position", ON(INVERT_Y)},
    {"--nan-clamp", ALONE, "have min, max and clamp pass over a NaN", ON(NAN_CLAMP)},
    {"--discard-is-terminate", ALONE, "from SPIR-V 1.6 on, discard terminates and does not demote",
     OPTION(DISCARD), .value = GLIR_DISCARD_TERMINATE},
    {"--nsf, --no-storage-format", ALONE, "no effect: in GLSL an image has the format that it names",
     .action = ignore_flag},
    {"--hlsl-offsets", ALONE, "align a vector in a block as its components are", ON(HLSL_OFFSETS)},

    {.help = "Locations and bindings"},
    {"--aml, --auto-map-locations", ALONE, "number what has no location", ON(AUTO_LOCATIONS)},
    {"--uniform-base", NEXT("N"), "the first location that this gives a uniform",
     .action = set_uniform_base},
    {"-u", JOINED("NAME:N"), "the one that it gives that uniform", .action = set_uniform_location},
    {"--amb, --auto-map-bindings, --auto-map-binding", ALONE, "number what has no binding",
     ON(AUTO_BINDINGS)},
    {"--bindings-per-resource-type", ALONE, "number each kind of resource apart",
     ON(BINDINGS_BY_KIND)},
    {"--sub, --shift-ubo-binding, --shift-ubo-bindings", SHIFT,
     "add N to the bindings of uniform blocks: in all sets, or by pairs of N and SET",
     BASE_OF(UNIFORM_BLOCK)},
    {"--scb, --shift-cbuffer-binding, --shift-cbuffer-bindings", SHIFT, "the same",
     BASE_OF(UNIFORM_BLOCK)},
    {"--sbb, --shift-ssbo-binding, --shift-ssbo-bindings", SHIFT, "of storage blocks",
     BASE_OF(STORAGE_BLOCK)},
    {"--sib, --shift-image-binding, --shift-image-bindings", SHIFT, "of images", BASE_OF(IMAGE)},
    {"--ssb, --shift-sampler-binding, --shift-sampler-bindings", SHIFT, "of samplers",
     BASE_OF(SAMPLER)},
    {"--stb, --shift-texture-binding, --shift-texture-bindings", SHIFT, "of textures",
     BASE_OF(TEXTURE)},
    {"--scsb, --shift-combined-sampler-binding, --shift-combined-sampler-bindings", SHIFT,
     "of combined samplers, such as a sampler2D", BASE_OF(COMBINED_SAMPLER)},
    {"--sab, --shift-as-binding, --shift-as-bindings", SHIFT, "of acceleration structures",
     BASE_OF(ACCELERATION_STRUCTURE)},
    {"--suavb, --shift-uav-binding, --shift-uav-bindings", SHIFT, "of UAVs, which GLSL does not have",
     shift_bindings, .value = NO_KIND_OF_GLSL},
    {"--rsb, --resource-set-binding, --resource-set-bindings", NEXT("[STAGE] SET"),
     "the descriptor set of the resources that have none", .action = set_descriptor_set},
    {"--relax-set-binding-limits", ALONE, "no effect: glir takes large numbers anyway",
     .action = ignore_flag},

    {.help = "Relaxed rules (GL_EXT_vulkan_glsl_relaxed)"},
    {"-R", ALONE, "with -V, take loose uniforms, atomic counters and gl_VertexID", ON(RELAXED_RULES)},
    {"--sdub, --set-default-uniform-block", NEXT("NAME SET BINDING"),
     "the block that gets the loose uniforms", .action = set_default_block},
    {"--sacb, --set-atomic-counter-block", NEXT("NAME SET"), "those that get the counters",
     .action = set_counter_blocks},
    {"--sbs, --set-block-backing, --set-block-storage", NEXT("NAME STORAGE"), "keep the block of that name in",
     add_backing, BACKINGS},

    {.help = "Messages"},
    {"--quiet", ALONE, "do not list the files that are linked", SWITCH(is_quiet)},
    {"-s", ALONE, "print no errors or warnings either", SWITCH(is_silent)},
    {"-w, --suppress-warnings", ALONE, "drop warnings",
     OPTION(WARNINGS), .value = GLIR_WARNINGS_IGNORE},
    {"--error-column", ALONE, "give the column after the line", SWITCH(shows_columns)},
    {"--absolute-path", ALONE, "name files by their absolute paths", SWITCH(shows_absolute_paths)},
    {"-C, --enhanced-msgs", ALONE, "no effect: glir always goes on after an error, and has one wording",
     .action = ignore_flag},
    {"-r, --relaxed-errors", ALONE, "to lack an #extension or a default precision only warns",
     ON(RELAXED_ERRORS)},

    {.help = ""},
    {"-t", ALONE, "check the files on several threads", .action = use_all_processors},
    {"-h, --help", ALONE, "show this", .action = print_help},
    {"-v, --version", ALONE, "show the versions", .action = print_version},
    {"-dumpversion, -dumpfullversion", ALONE, "show only that of glslang's command line",
     .action = print_bare_version},
    {.help = "Exit status: 0 success, 1 a wrong call or trouble with a file, 2 errors in a source, 3 in linking."},

    {"-i, -m, -q, --dump-builtin-symbols, --lto, --no-link, --auto-sampled-textures, "
     "--reflect-all-block-variables, --reflect-basic-array-suffix, --reflect-intermediate-io, "
     "--reflect-separate-buffers, --reflect-strict-array-suffix, --reflect-unwrap-io-blocks",
     .action = refuse_flag},
    {"-fhlsl_functionality1, --fua, --flatten-uniform-array, --flatten-uniform-arrays, "
     "--hlsl-dx-position-w, --hlsl-dx9-compatible, --hlsl-enable-16bit-types, --hlsl-iomap, "
     "--hlsl-iomapper, --hlsl-iomapping",
     .action = refuse_flag_of_hlsl},
    {0},
};
/* clang-format on */
