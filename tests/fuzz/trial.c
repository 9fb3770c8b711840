#include "fuzz/trial.h"

#include "util/common.h"

#include <glir/tools.h>
#include <spirv-tools/libspirv.h>
#include <stdio.h>

/* ---- The input */

enum { MOST_PARTS = 8 };

struct part {
    char heading[80];
    const char *text;
    size_t size;
};

struct input {
    struct part parts[MOST_PARTS];
    size_t count;
};

static const char *
next_line(const char *at, const char *end)
{
    const char *line_end = memchr(at, '\n', (size_t)(end - at));
    return line_end ? line_end + 1 : end;
}

static void
split(const char *at, const char *end, struct input *input)
{
    for (input->count = 0; at < end && input->count < MOST_PARTS; input->count++) {
        struct part *part = &input->parts[input->count];
        part->text = next_line(at, end);
        snprintf(part->heading, sizeof part->heading, "%.*s", (int)(part->text - at), at);
        for (at = part->text; at < end && *at != '@';)
            at = next_line(at, end);
        part->size = (size_t)(at - part->text);
    }
}

static glir_stage
stage_of(const struct part *part)
{
    for (glir_stage stage = GLIR_STAGE_VERTEX; *part->heading == '@' && stage <= GLIR_LAST_STAGE;
         stage++) {
        if (string_starts_with(part->heading + 1, glir_stage_ending(stage)))
            return stage;
    }
    return GLIR_STAGE_AUTO;
}

/* ---- Judging a result */

static const struct way {
    const char *name;
    glir_target target;
    spv_target_env environment;
    bool optimizes, uses_options;
    glir_debug_info debug_info;
} ways[] = {
    {"vulkan1.3", GLIR_TARGET_VULKAN_1_3, SPV_ENV_VULKAN_1_3, false, false, GLIR_DEBUG_INFO_NONE},
    {"vulkan1.2 -O with options", GLIR_TARGET_VULKAN_1_2, SPV_ENV_VULKAN_1_2, true, true,
     GLIR_DEBUG_INFO_VARIABLES_AND_SOURCE},
    {"vulkan1.1 -O", GLIR_TARGET_VULKAN_1_1, SPV_ENV_VULKAN_1_1, true, false, GLIR_DEBUG_INFO_NONE},
    {"vulkan1.0 with options", GLIR_TARGET_VULKAN_1_0, SPV_ENV_VULKAN_1_0, false, true,
     GLIR_DEBUG_INFO_VARIABLES},
    {"opengl -O with options", GLIR_TARGET_OPENGL, SPV_ENV_OPENGL_4_5, true, true,
     GLIR_DEBUG_INFO_LINES},
    {"arb", GLIR_TARGET_ARB, SPV_ENV_MAX, false, false, GLIR_DEBUG_INFO_NONE},
    {"tgsi with options", GLIR_TARGET_TGSI, SPV_ENV_MAX, false, true, GLIR_DEBUG_INFO_NONE},
    {"tgsi", GLIR_TARGET_TGSI, SPV_ENV_MAX, false, false, GLIR_DEBUG_INFO_NONE},
};

static void
choose_way(glir_context *context, const struct way *way)
{
    static const struct {
        glir_option option;
        int value;
    } options[] = {
        {GLIR_OPTION_REFLECT, true},
        {GLIR_OPTION_AUTO_LOCATIONS, true},
        {GLIR_OPTION_AUTO_BINDINGS, true},
        {GLIR_OPTION_INVERT_Y, true},
        {GLIR_OPTION_NAN_CLAMP, true},
        {GLIR_OPTION_DISCARD, GLIR_DISCARD_DEMOTE},
        {GLIR_OPTION_LOWER,
         GLIR_LOWER_INTEL_INTEGER | GLIR_LOWER_SUBGROUP_MASKS | GLIR_LOWER_COMPOSITES},
    };
    glir_set_option(context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_CODE);
    glir_set_option(context, GLIR_OPTION_TARGET, (int)way->target);
    glir_set_option(context, GLIR_OPTION_OPTIMIZE, way->optimizes);
    glir_set_option(context, GLIR_OPTION_DEBUG_INFO, (int)way->debug_info);
    for (size_t i = 0; i < COUNT_OF(options); i++)
        glir_set_option(context, options[i].option, way->uses_options ? options[i].value : 0);
}

static void
find_fault(struct verdict *verdict, const char *when, const char *what)
{
    if (!*verdict->fault)
        snprintf(verdict->fault, sizeof verdict->fault, "%s: %s", when, what);
}

/* Debian 12's spirv-val looks through one array only, though Vulkan allows any number of them. Nor
 * can it read a module with a capability that is newer than itself. A newer one wants SPIR-V 1.3
 * for Vulkan's memory model, which builds have from glslc before that too. */
static bool
is_mistaken(const struct spv_diagnostic_t *complaint)
{
    return complaint &&
           ((strstr(complaint->error, "Component-04924") && strstr(complaint->error, "[%_arr_")) ||
            strstr(complaint->error, "Invalid capability operand") ||
            strstr(complaint->error, "SPV_KHR_vulkan_memory_model extension requires"));
}

/* With GL_EXT_spirv_intrinsics, it is up to the shader that its module is valid. */
static bool
speaks_spirv(const char *text, size_t size)
{
    static const char words[][15] = {"spirv_", "(instruction", "(decorate", "(storage_class",
                                     "(directives"};
    for (const char *at = text; at < text + size; at++) {
        for (size_t i = 0; i < COUNT_OF(words); i++) {
            size_t length = strlen(words[i]);
            if (length <= (size_t)(text + size - at) && memcmp(at, words[i], length) == 0)
                return true;
        }
    }
    return false;
}

/* Scalar layout is a feature of the device, which a module has no way to ask for. */
static void
validate(const uint32_t *words, size_t size, const struct way *way, struct verdict *verdict)
{
    static spv_context validators[COUNT_OF(ways)];
    spv_context *validator = &validators[way - ways];
    spv_validator_options options = spvValidatorOptionsCreate();
    spv_diagnostic complaint = NULL;
    if (!*validator)
        *validator = spvContextCreate(way->environment);
    spvValidatorOptionsSetScalarBlockLayout(options, true);
    if (spvValidateWithOptions(*validator, options, &(spv_const_binary_t){words, size / 4},
                               &complaint) != SPV_SUCCESS &&
        !is_mistaken(complaint))
        find_fault(verdict, way->name, complaint ? complaint->error : "spirv-val refuses it");
    spvDiagnosticDestroy(complaint);
    spvValidatorOptionsDestroy(options);
}

static const char *
first_message(const glir_result *result, glir_severity severity, const char *start)
{
    const glir_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = glir_result_diagnostic(result, i)); i++) {
        if (glir_diagnostic_severity(diagnostic) == severity &&
            string_starts_with(glir_diagnostic_text(diagnostic), start))
            return glir_diagnostic_text(diagnostic);
    }
    return NULL;
}

static bool
is_accepted(const glir_result *result, const char *when, struct verdict *verdict)
{
    bool is_success = glir_result_status(result) == GLIR_STATUS_SUCCESS;
    const char *error = first_message(result, GLIR_SEVERITY_ERROR, "");
    if (is_success == (error != NULL))
        find_fault(verdict, when, error ? "it has an error, and succeeds" : "no error says why");
    if (first_message(result, GLIR_SEVERITY_NOTE, "this is a fault in glir"))
        find_fault(verdict, when, strstr(glir_result_log(result), " error: "));
    size_t used = strlen(verdict->refusals);
    if (error)
        snprintf(verdict->refusals + used, sizeof verdict->refusals - used, "%s: %s\n", when,
                 error);
    return is_success;
}

static void
judge_code(glir_result *result, const struct way *way, struct verdict *verdict)
{
    bool is_spirv = is_accepted(result, way->name, verdict) && way->target < GLIR_TARGET_ARB;
    verdict->has_code |= glir_result_status(result) == GLIR_STATUS_SUCCESS;
    for (glir_stage stage = GLIR_STAGE_VERTEX; is_spirv && stage <= GLIR_LAST_STAGE; stage++) {
        size_t size;
        const uint32_t *words = glir_result_stage_data(result, stage, &size);
        if (words && !verdict->may_be_invalid)
            validate(words, size, way, verdict);
    }
    glir_result_destroy(result);
}

/* What glir prints, it must read. */
static void
judge_printed(glir_context *context, const glir_result *printed, struct verdict *verdict)
{
    const char *text = glir_result_data(printed);
    if (!text)
        return;
    glir_set_option(context, GLIR_OPTION_INPUT, GLIR_INPUT_IR);
    const glir_result *again =
        glir_compile(context, GLIR_STAGE_AUTO, "printed", text, strlen(text));
    if (!glir_result_data(again))
        find_fault(verdict, "reading the printed IR", glir_result_log(again));
}

/* ---- The trials */

static bool
is_gl(const struct input *input)
{
    const char *word = strstr(input->parts[0].heading, " gl");
    return word && !string_starts_with(word, " glslang");
}

static size_t
count_ways(bool takes_gl_targets)
{
    size_t count = 0;
    while (count < COUNT_OF(ways) && (takes_gl_targets || ways[count].target < GLIR_TARGET_OPENGL))
        count++;
    return count;
}

static void
include_last_part(void *user, glir_include *include, const char *name, const char *includer UNUSED,
                  bool angled UNUSED)
{
    const struct input *input = user;
    const struct part *last = &input->parts[input->count - 1];
    glir_include_provide(include, name, last->text, last->size);
}

/* With all that only glslang's command asks for. For GL, that makes it a mere check. */
static void
follow_glslang(glir_context *context)
{
    static const glir_option switches[] = {GLIR_OPTION_AS_GLSLANG,   GLIR_OPTION_RELAXED_ERRORS,
                                           GLIR_OPTION_HLSL_OFFSETS, GLIR_OPTION_BINDINGS_BY_KIND,
                                           GLIR_OPTION_MATCH_INPUTS, GLIR_OPTION_KEEP_FUNCTIONS};
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        glir_set_option(context, switches[i], true);
    glir_set_option(context, GLIR_OPTION_DEFAULT_VERSION, 100);
    glir_set_entry_point(context, "entry", NULL);
    glir_set_default_set(context, GLIR_STAGE_FRAGMENT, 2);
    glir_set_binding_base_in_set(context, GLIR_STAGE_AUTO, GLIR_BINDING_COMBINED_SAMPLER, 0, 100);
    glir_set_default_block(context, "Globals", 1, 0);
    glir_set_counter_blocks(context, "Counters", 3);
    glir_set_block_backing(context, "U", GLIR_BACKING_BUFFER);
    glir_set_block_backing(context, "B", GLIR_BACKING_PUSH_CONSTANT);
}

static glir_context *
context_for(struct input *input)
{
    glir_context *context = glir_context_create();
    glir_set_option(context, GLIR_OPTION_SOURCE,
                    is_gl(input) ? GLIR_SOURCE_GL : GLIR_SOURCE_VULKAN);
    glir_set_include_callback(context, include_last_part, input);
    if (strstr(input->parts[0].heading, " relaxed"))
        glir_set_option(context, GLIR_OPTION_RELAXED_RULES, true);
    if (strstr(input->parts[0].heading, " glslang"))
        follow_glslang(context);
    return context;
}

static glir_result *
compile_part(glir_context *context, const struct part *part)
{
    return glir_compile(context, stage_of(part), "part", part->text, part->size);
}

static glir_result *
compile_part_to(glir_output output, glir_context *context, const struct part *part)
{
    glir_set_option(context, GLIR_OPTION_OUTPUT, (int)output);
    return compile_part(context, part);
}

static void
try_every_way(glir_context *context, const struct part *part, bool takes_gl_targets,
              struct verdict *verdict)
{
    if (!is_accepted(compile_part_to(GLIR_OUTPUT_NONE, context, part), "checking", verdict))
        return;
    for (size_t i = 0; i < count_ways(takes_gl_targets); i++) {
        choose_way(context, &ways[i]);
        judge_code(compile_part(context, part), &ways[i], verdict);
    }
    choose_way(context, &ways[0]);
    is_accepted(compile_part_to(GLIR_OUTPUT_IR_DOT, context, part), "drawing", verdict);
    judge_printed(context, compile_part_to(GLIR_OUTPUT_IR, context, part), verdict);
}

/* An editor's text is broken in every way. The size picks the cursor, so that the fuzzer moves it.
 */
static void
try_tools(glir_context *context, const struct part *part, struct verdict *verdict)
{
    glir_position cursor = {0};
    for (size_t i = 0; i < part->size - part->size % 13 * part->size / 13; i++)
        cursor = part->text[i] == '\n' ? (glir_position){cursor.line + 1, 0}
                                       : (glir_position){cursor.line, cursor.column + 1};
    const glir_result *plain = compile_part_to(GLIR_OUTPUT_NONE, context, part);
    const glir_result *results[] = {
        glir_analyze(context, stage_of(part), "part", part->text, part->size),
        glir_complete(context, stage_of(part), "part", part->text, part->size, "part", cursor)};
    if (!string_equals(glir_result_log(results[0]), glir_result_log(plain)) &&
        !strstr(glir_result_log(results[0]), "bytes of memory"))
        find_fault(verdict, "an analysis has other diagnostics", glir_result_log(results[0]));
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        const glir_symbol *symbol;
        for (size_t at = 0; (symbol = glir_result_symbol(results[i], at)); at++) {
            if (symbol->index != at || !symbol->name || !symbol->declaration)
                find_fault(verdict, "a symbol is not whole", symbol->name ? symbol->name : "");
        }
    }
}

void
try_compiling(const char *text, size_t size, struct verdict *verdict)
{
    struct input input;
    verdict->may_be_invalid = speaks_spirv(text, size);
    split(text, text + size, &input);
    if (input.count == 0)
        return;
    glir_context *context = context_for(&input);
    is_accepted(compile_part_to(GLIR_OUTPUT_PREPROCESSED, context, input.parts), "-E", verdict);
    try_tools(context, input.parts, verdict);
    try_every_way(context, input.parts, is_gl(&input), verdict);
    glir_context_destroy(context);
}

void
try_reading_ir(const char *text, size_t size, struct verdict *verdict)
{
    glir_context *context = glir_context_create();
    verdict->may_be_invalid = speaks_spirv(text, size);
    glir_set_option(context, GLIR_OPTION_INPUT, GLIR_INPUT_IR);
    try_every_way(context, &(struct part){.text = text, .size = size}, true, verdict);
    glir_context_destroy(context);
}

static void
describe_program(glir_program *program, struct input *input)
{
    const char *captured[MOST_PARTS];
    size_t count = 0;
    glir_program_set_separable(program, strstr(input->parts[0].heading, " separable"));
    for (struct part *part = input->parts; part < input->parts + input->count; part++) {
        char *word = strstr(part->heading, " capture=");
        if (word) {
            word[1 + strcspn(word + 1, " \n")] = '\0';
            captured[count++] = word + strlen(" capture=");
        }
    }
    glir_program_capture(program, captured, count, false);
}

/* Each can have the value 1 or 2. */
static void
set_states(glir_program *program, bool are_set)
{
    for (glir_state state = 0; state <= GLIR_STATE_DEPTH_MODE; state++) {
        if (!glir_program_set_state(program, state, are_set ? 2 : 0))
            glir_program_set_state(program, state, 1);
    }
}

void
try_linking(const char *text, size_t size, struct verdict *verdict)
{
    struct input input;
    verdict->may_be_invalid = speaks_spirv(text, size);
    split(text, text + size, &input);
    if (input.count == 0)
        return;
    glir_context *context = context_for(&input);
    glir_program *program = glir_program_create(context);
    size_t way_count = count_ways(is_gl(&input));
    for (size_t i = 0; i < input.count && way_count; i++) {
        const glir_result *object = compile_part_to(GLIR_OUTPUT_OBJECT, context, &input.parts[i]);
        way_count = is_accepted(object, "compiling", verdict) ? way_count : 0;
        glir_program_attach(program, object);
    }
    describe_program(program, &input);
    glir_set_option(context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_NONE);
    if (way_count && strstr(input.parts[0].heading, " glslang"))
        is_accepted(glir_link(program), "checking", verdict);
    for (size_t i = 0; i < way_count; i++) {
        choose_way(context, &ways[i]);
        set_states(program, ways[i].uses_options);
        judge_code(glir_link(program), &ways[i], verdict);
    }
    glir_context_destroy(context);
}
