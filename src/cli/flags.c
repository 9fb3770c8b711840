/* The flags, and finding them among the words of the command line. */
#include "flags.h"

#include <string.h>

#define CHOICES(...)                   \
    .choices = (const struct choice[]) \
    {                                  \
        __VA_ARGS__,                   \
        {                              \
            0                          \
        }                              \
    }
#define SWITCH(name) set_member_true, .member = offsetof(struct arguments, name)
#define STRING(name) set_member_to_value, .member = offsetof(struct arguments, name)
#define LIST(name) add_value_to_member, .member = offsetof(struct arguments, name)
#define OPTION(name) set_option, .option = GLIR_OPTION_##name
#define BASE_OF(kind) set_binding_base, .value = GLIR_BINDING_##kind

/* clang-format off */
static const struct flag flags[] = {
    /* The output */
    {"-c", ALONE, SWITCH(names_outputs)},
    {"-o", EITHER, STRING(output)},
    {"-S", ALONE, .action = ask_for_assembly},
    {"-E", ALONE, set_output_kind, .value = GLIR_OUTPUT_PREPROCESSED},
    {"-fsyntax-only", ALONE, set_output_kind, .value = GLIR_OUTPUT_NONE},
    {"-mfmt=", JOINED, set_format,
     CHOICES({"bin", FORMAT_BINARY}, {"num", FORMAT_NUMBERS}, {"c", FORMAT_C})},
    {"-M", ALONE, ask_for_dependencies, .value = GLIR_OUTPUT_PREPROCESSED},
    {"-MM", ALONE, ask_for_dependencies, .value = GLIR_OUTPUT_PREPROCESSED},
    {"-MD", ALONE, SWITCH(writes_depfile)},
    {"-MF", EITHER, STRING(depfile)},
    {"-MT", EITHER, STRING(dependency_target)},
    {"-j", EITHER, .action = set_threads},
    {"--reflect=", JOINED, .action = ask_for_reflection},

    /* The source */
    {"-fshader-stage=", JOINED, .action = set_stage},
    {"-x", EITHER, .action = set_language},
    {"-std=", JOINED, .action = set_standard},
    {"--source=", JOINED, OPTION(SOURCE),
     CHOICES({"vulkan", GLIR_SOURCE_VULKAN}, {"gl", GLIR_SOURCE_GL})},
    {"-D", EITHER, LIST(definitions)},
    {"-I", EITHER, LIST(include_folders)},
    {"-w", ALONE, OPTION(WARNINGS), .value = GLIR_WARNINGS_IGNORE},
    {"-Werror", ALONE, OPTION(WARNINGS), .value = GLIR_WARNINGS_AS_ERRORS},
    {"-pedantic", ALONE, OPTION(PEDANTIC), .value = true},
    {"-fdiagnostics-color=", JOINED, .action = set_colour},
    {"--budget=", JOINED, set_budget,
     CHOICES({"source-bytes", GLIR_BUDGET_SOURCE_BYTES}, {"nesting", GLIR_BUDGET_NESTING},
             {"macro-tokens", GLIR_BUDGET_MACRO_TOKENS},
             {"include-depth", GLIR_BUDGET_INCLUDE_DEPTH}, {"includes", GLIR_BUDGET_INCLUDES},
             {"errors", GLIR_BUDGET_ERRORS}, {"memory-bytes", GLIR_BUDGET_MEMORY_BYTES},
             {"steps", GLIR_BUDGET_STEPS})},

    /* The code */
    {"--target-env=", JOINED, OPTION(TARGET),
     CHOICES({"vulkan", GLIR_TARGET_VULKAN_1_0}, {"vulkan1.0", GLIR_TARGET_VULKAN_1_0},
             {"vulkan1.1", GLIR_TARGET_VULKAN_1_1}, {"vulkan1.2", GLIR_TARGET_VULKAN_1_2},
             {"vulkan1.3", GLIR_TARGET_VULKAN_1_3}, {"vulkan1.4", GLIR_TARGET_VULKAN_1_3},
             {"opengl", GLIR_TARGET_OPENGL}, {"opengl4.5", GLIR_TARGET_OPENGL},
             {"arb", GLIR_TARGET_ARB})},
    {"--target-spv=", JOINED, OPTION(SPIRV_VERSION),
     CHOICES({"spv1.0", 10}, {"spv1.1", 11}, {"spv1.2", 12}, {"spv1.3", 13}, {"spv1.4", 14},
             {"spv1.5", 15}, {"spv1.6", 16})},
    {"--discard=", JOINED, OPTION(DISCARD),
     CHOICES({"kill", GLIR_DISCARD_KILL}, {"terminate", GLIR_DISCARD_TERMINATE},
             {"demote", GLIR_DISCARD_DEMOTE})},
    {"--lower=", JOINED, add_lowerings,
     CHOICES({"intel-integer", GLIR_LOWER_INTEL_INTEGER},
             {"subgroup-masks", GLIR_LOWER_SUBGROUP_MASKS}, {"composites", GLIR_LOWER_COMPOSITES})},
    {"-O0", ALONE, OPTION(OPTIMIZE), .value = false},
    {"-O", ALONE, OPTION(OPTIMIZE), .value = true},
    {"-Os", ALONE, OPTION(OPTIMIZE), .value = true},
    {"-g", ALONE, OPTION(DEBUG_INFO), .value = true},
    {"-fauto-map-locations", ALONE, OPTION(AUTO_LOCATIONS), .value = true},
    {"-fauto-bind-uniforms", ALONE, OPTION(AUTO_BINDINGS), .value = true},
    {"-fpreserve-bindings", ALONE, OPTION(KEEP_BINDINGS), .value = true},
    {"-finvert-y", ALONE, OPTION(INVERT_Y), .value = true},
    {"-fremap-depth", ALONE, OPTION(REMAP_DEPTH), .value = true},
    {"-fnan-clamp", ALONE, OPTION(NAN_CLAMP), .value = true},
    {"-fimage-binding-base", NEXT, BASE_OF(IMAGE)},
    {"-fsampler-binding-base", NEXT, BASE_OF(SAMPLER)},
    {"-ftexture-binding-base", NEXT, BASE_OF(TEXTURE)},
    {"-fubo-binding-base", NEXT, BASE_OF(UNIFORM_BLOCK)},
    {"-fcbuffer-binding-base", NEXT, BASE_OF(UNIFORM_BLOCK)},
    {"-fssbo-binding-base", NEXT, BASE_OF(STORAGE_BLOCK)},

    /* Linking */
    {"--link", ALONE, SWITCH(links)},
    {"--separable", ALONE, SWITCH(is_separable)},
    {"--bind-attribute=", JOINED, LIST(attributes)},
    {"--bind-output=", JOINED, LIST(outputs)},
    {"--capture=", JOINED, LIST(captured)},
    {"--capture-separately", ALONE, SWITCH(captures_separately)},

    /* The driver */
    {"-flimit=", JOINED, LIST(limits)},
    {"-flimit-file", NEXT, .action = read_limits},
    {"--show-limits", ALONE, SWITCH(shows_limits)},
    {"--extensions=", JOINED, STRING(extensions)},
    {"--list-extensions", ALONE, print_and_exit, .print = print_extensions},

    /* The IR */
    {"--print-ir", ALONE, set_output_kind, .value = GLIR_OUTPUT_IR},
    {"--print-ir=", JOINED, set_output_kind,
     CHOICES({"text", GLIR_OUTPUT_IR}, {"dot", GLIR_OUTPUT_IR_DOT})},
    {"--print-after=", JOINED, LIST(traced_passes)},
    {"--list-passes", ALONE, print_and_exit, .print = print_passes},

    {"-h", ALONE, print_and_exit, .print = print_usage},
    {"--help", ALONE, print_and_exit, .print = print_usage},
    {"--version", ALONE, print_and_exit, .print = print_version},

    /* It picks a function of HLSL. With glslc too, GLSL starts in main(), under that name. */
    {"-fentry-point=", JOINED, .action = ignore_flag},
    {"-fauto-combined-image-sampler", ALONE, .action = refuse_flag},
    {"-fhlsl-16bit-types", ALONE, .action = refuse_flag_of_hlsl},
    {"-fhlsl_functionality1", ALONE, .action = refuse_flag_of_hlsl},
    {"-fhlsl-functionality1", ALONE, .action = refuse_flag_of_hlsl},
    {"-fhlsl-iomap", ALONE, .action = refuse_flag_of_hlsl},
    {"-fhlsl-offsets", ALONE, .action = refuse_flag_of_hlsl},
    {"-fresource-set-binding", ALONE, .action = refuse_flag_of_hlsl},
    {"-fuav-binding-base", ALONE, .action = refuse_flag_of_hlsl},
};
/* clang-format on */

static void
parse_flag(struct parser *parser, const char *word)
{
    for (const struct flag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
        size_t length = strlen(flag->name);
        if (strncmp(word, flag->name, length) != 0 ||
            ((flag->style == ALONE || flag->style == NEXT) && word[length]))
            continue;
        parser->flag = flag;
        parser->value = flag->style >= EITHER && !word[length] ? *parser->next++ : word + length;
        if (flag->style != ALONE && (!parser->value || !*parser->value))
            fail_call("%s needs a value", flag->name);
        flag->action(parser);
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
}
