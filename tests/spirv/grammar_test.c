/*
 * What glir says of capabilities, against the grammar of SPIRV-Headers. The rows of the tables in
 * src/ir are expanded here as the library expands them, and what a capability brings along is asked
 * of spirv_satisfy() itself, for each version of SPIR-V. So a new row needs no edit here.
 */
#include "spirv/encoder.h"
#include "support/support.h"

#include <ctype.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

enum { OLDEST = 10, NEWEST = 16, NEVER = 99 };

/* ---- The grammar */

static json_t *core, *standard;

static json_t *
load(const char *name)
{
    json_error_t error;
    const char *path = arena_format(&bench->arena, "%s/lavapipe/include/spirv/unified1/%s",
                                    getenv("NEWER_TOOLS"), name);
    json_t *grammar = json_load_file(path, 0, &error);
    if (!grammar)
        fail_test("%s", error.text);
    return grammar;
}

static bool
lists(const json_t *strings, const char *string)
{
    for (size_t i = 0; i < json_array_size(strings); i++) {
        if (string_equals(json_string_value(json_array_get(strings, i)), string))
            return true;
    }
    return false;
}

static const json_t *
entry_named(const json_t *entries, const char *key, const char *name)
{
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        if (string_equals(json_string_value(json_object_get(entry, key)), name) ||
            lists(json_object_get(entry, "aliases"), name))
            return entry;
    }
    fail_test("the grammar has no %s", name);
}

static const json_t *
enumerants(const char *kind)
{
    return json_object_get(entry_named(json_object_get(core, "operand_kinds"), "kind", kind),
                           "enumerants");
}

/* What SPIRV-Headers do not have yet, as its specification gives it. */
static void
add_what_is_unpublished(void)
{
    static const struct {
        const char *name, *extension;
        int value;
    } capabilities[] = {
        {"Float6EXT", "SPV_EXT_ocp_microscaling_types", 4228},
        {"Float8UnsignedE8M0EXT", "SPV_EXT_ocp_microscaling_types", 4230},
        {"MXInt8EXT", "SPV_EXT_ocp_microscaling_types", 4231},
        {"Float4EXT", "SPV_EXT_ocp_microscaling_types", 4229},
        {"BitcastExtractEXT", "SPV_EXT_ocp_microscaling_types", 4232},
        {"RayTracingOpacityMicromapExecutionModeKHR", "SPV_KHR_opacity_micromap", 6032},
        {"CooperativeMatrixDecodeVectorNV", "SPV_NV_cooperative_matrix_decode_vector", 5447},
        {"MultipleWaitQueuesQCOM", "SPV_QCOM_multiple_wait_queues", 4539},
        {"ImageGatherLinearQCOM", "SPV_QCOM_image_processing3", 4543},
        {"ImageGatherExtendedModesQCOM", "SPV_QCOM_image_processing3", 4544},
    };
    for (size_t i = 0; i < COUNT_OF(capabilities); i++)
        json_array_append_new((json_t *)enumerants("Capability"),
                              json_pack("{ss si ss s[s]}", "enumerant", capabilities[i].name,
                                        "value", capabilities[i].value, "version", "None",
                                        "extensions", capabilities[i].extension));
    json_array_append_new(json_object_get(core, "instructions"),
                          json_pack("{ss si ss s[s]}", "opname", "OpBitcastExtractEXT", "opcode",
                                    4195, "version", "None", "capabilities", "BitcastExtractEXT"));
}

static int
open_grammar(void **state)
{
    int status = open_workbench(state);
    core = load("spirv.core.grammar.json");
    standard = load("extinst.glsl.std.450.grammar.json");
    add_what_is_unpublished();
    return status;
}

static int
close_grammar(void **state)
{
    json_decref(core);
    json_decref(standard);
    return close_workbench(state);
}

#define WITH_GRAMMAR(test) cmocka_unit_test_setup_teardown(test, open_grammar, close_grammar)

/* An instruction or an enumerant. Each of its names may have an entry that says a part of this. */
struct item {
    const char *name;
    uint32_t number;
    unsigned core_since;
    VECTOR(const char *) capabilities, extensions; /* any one of each will do */
};

static unsigned
version_of(const json_t *entry)
{
    const char *text = json_string_value(json_object_get(entry, "version"));
    return !text ? OLDEST : isdigit(text[0]) ? 10U * (text[0] - '0') + (text[2] - '0') : NEVER;
}

static struct item
find_item(const json_t *entries, const char *name_key, const char *number_key, const char *name)
{
    const json_t *number = json_object_get(entry_named(entries, name_key, name), number_key);
    struct item item = {name, (uint32_t)json_integer_value(number), NEVER, {0}, {0}};
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i), *string;
        if (!json_equal(json_object_get(entry, number_key), number))
            continue;
        item.core_since = MIN(item.core_since, version_of(entry));
        for (size_t j = 0; (string = json_array_get(json_object_get(entry, "capabilities"), j));
             j++)
            VECTOR_PUSH(&bench->arena, &item.capabilities, json_string_value(string));
        for (size_t j = 0; (string = json_array_get(json_object_get(entry, "extensions"), j)); j++)
            VECTOR_PUSH(&bench->arena, &item.extensions, json_string_value(string));
    }
    return item;
}

static struct item
enumerant(const char *kind, const char *name)
{
    return find_item(enumerants(kind), "enumerant", "value", name);
}

static struct item
instruction(const json_t *set, const char *name)
{
    return find_item(json_object_get(set, "instructions"), "opname", "opcode", name);
}

/* ---- What the library does */

/* What a row gives as NEEDS(), FROM() and SINCE(). The capability Shader stands for none. */
struct needs {
    const char *capability, *extension;
    unsigned since;
};

static struct needs
just(const char *capability)
{
    return (struct needs){.capability = capability};
}

static NOINLINE bool
can_satisfy(struct encoder *encoder, const ir_needs *needs)
{
    if (setjmp(bench->pool.escape))
        return false;
    spirv_satisfy(encoder, needs, "it");
    return true;
}

/* The strings of a module's OpExtension, or NULL if the version cannot have what is needed. */
static const char *
extensions_for(struct needs needs, unsigned version)
{
    uint32_t capability = enumerant("Capability", needs.capability).number;
    struct arena *arena = &bench->arena;
    struct encoder *encoder = ARENA_NEW(arena, struct encoder);
    encoder->arena = encoder->ids.arena = encoder->instructions.arena = arena;
    encoder->diagnostics = &bench->diagnostics;
    encoder->options.version = version;
    bench->diagnostics.list.count = bench->diagnostics.errors = 0;
    if (!can_satisfy(encoder, &(ir_needs){capability, (uint8_t)needs.since, needs.extension}))
        return NULL;
    const struct spirv_words *words = &encoder->sections[SECTION_EXTENSIONS];
    struct text names = {.arena = arena};
    for (uint32_t at = 0; at < words->count; at += words->items[at] >> SpvWordCountShift)
        text_format(&names, "<%s>", (const char *)&words->items[at + 1]);
    return text_string(&names);
}

static bool
has_extension_of(const char *declared, const struct item *item)
{
    for (uint32_t i = 0; i < item->extensions.count; i++) {
        if (strstr(declared, arena_format(&bench->arena, "<%s>", item->extensions.items[i])))
            return true;
    }
    return false;
}

/* Whether an empty shader of some stage declares it. */
static bool
comes_with_a_stage(uint32_t capability)
{
    enum { HEADER_WORDS = 5 };
    for (unsigned stage = GLIR_STAGE_AUTO + 1; stage < IR_STAGE_END; stage++) {
        ir_shader *shader = read_ir(arena_format(&bench->arena, "(glir-ir 1) (shader %s) %s",
                                                 ir_stage_name((glir_stage)stage), in_main("")));
        const ssa_module *module = ssa_build(shader, &(ssa_options){0}, &bench->diagnostics);
        const uint32_t *word =
            spirv_encode(module, &(struct spirv_options){.version = NEWEST}, &bench->diagnostics)
                .items;
        for (word += HEADER_WORDS; (word[0] & SpvOpCodeMask) == SpvOpCapability; word += 2) {
            if (word[1] == capability)
                return true;
        }
    }
    return false;
}

/* ---- What no row says */

/* Declared with a type or an execution mode that the instruction cannot be without. */
static const char *const declared_elsewhere[] = {"Matrix",
                                                 "Float64",
                                                 "PhysicalStorageBufferAddresses",
                                                 "AtomicFloat32AddEXT",
                                                 "AtomicFloat32MinMaxEXT",
                                                 "FragmentShaderPixelInterlockEXT"};

/* The endings of those that the encoder only asks for where a module can have them already. */
static const char *const guarded_in_code[] = {
    "ArrayNonUniformIndexing",      /* beside ShaderNonUniform */
    "VulkanMemoryModelDeviceScope", /* beside VulkanMemoryModel */
    "ShaderLayer",                  /* from SPIR-V 1.5 on */
    "ShaderViewportIndex",          /* likewise */
};

/* SPIR-V 1.6 took in its capability without it. spirv-val goes by the capability, as glir does. */
static const char left_out_of_core[] = "OpIsHelperInvocationEXT";

static bool
is_declared_elsewhere(const struct item *item)
{
    for (uint32_t i = 0; i < item->capabilities.count; i++) {
        for (size_t j = 0; j < COUNT_OF(declared_elsewhere); j++) {
            if (string_equals(item->capabilities.items[i], declared_elsewhere[j]))
                return true;
        }
    }
    return false;
}

static bool
is_guarded_in_code(const char *capability)
{
    for (size_t i = 0; i < COUNT_OF(guarded_in_code); i++) {
        const char *ending = strstr(capability, guarded_in_code[i]);
        if (ending && string_equals(ending, guarded_in_code[i]))
            return true;
    }
    return false;
}

/* ---- The checks. Each adds a line to `faults` for what is wrong. */

/* Its extension is declared while it is not core, and no other. With neither, it is refused. */
static void
check_capability(struct text *faults, struct needs needs)
{
    const char *name = needs.capability;
    struct item item = enumerant("Capability", name);
    for (unsigned version = OLDEST; version <= NEWEST; version++) {
        const char *declared = extensions_for(needs, version);
        bool is_core = version >= item.core_since;
        /* One that was always core and still lists an extension means more with it. */
        bool may_have_extension = !is_core || item.core_since == OLDEST;
        bool is_right = !declared     ? !is_core
                        : declared[0] ? may_have_extension && has_extension_of(declared, &item)
                                      : is_core;
        if (!is_right)
            text_format(faults, "%s in SPIR-V 1.%u %s %s\n", name, version - OLDEST,
                        !declared     ? "is refused"
                        : declared[0] ? "declares"
                                      : "lacks an extension",
                        declared ? declared : "");
    }
}

static bool
is_enabled_by(const struct item *item, const char *capability)
{
    uint32_t own = enumerant("Capability", capability).number;
    for (uint32_t i = 0; i < item->capabilities.count; i++) {
        uint32_t listed = enumerant("Capability", item->capabilities.items[i]).number;
        if (listed == own || (own == SpvCapabilityShader && comes_with_a_stage(listed)))
            return true;
    }
    return item->capabilities.count == 0;
}

static void
check_use(struct text *faults, struct item item, struct needs needs)
{
    if (string_equals(needs.capability, "Shader") && is_declared_elsewhere(&item))
        return;
    if (!is_enabled_by(&item, needs.capability))
        text_format(faults, "%s is not enabled by %s\n", item.name, needs.capability);
    /* An execution mode may come from an extension that has no capability. */
    if (!string_equals(needs.capability, "Shader") || !needs.extension)
        check_capability(faults, needs);
    /* What only a stage enables comes with that stage's extension. */
    if (string_equals(item.name, left_out_of_core) ||
        (string_equals(needs.capability, "Shader") && item.core_since == NEVER &&
         item.capabilities.count && !needs.extension))
        return;
    /* If it lists no extension, that of its capability brings it. */
    for (unsigned version = OLDEST; version < MIN(item.core_since, NEWEST + 1U); version++) {
        const char *declared = extensions_for(needs, version);
        if (declared && (item.extensions.count ? !has_extension_of(declared, &item)
                                               : !declared[0] && item.core_since != NEVER))
            text_format(faults, "%s is not in SPIR-V 1.%u with %s\n", item.name, version - OLDEST,
                        needs.capability);
    }
}

static const char *
word_at(const char *text)
{
    size_t length = 0;
    while (isalnum(text[length]) || text[length] == '_')
        length++;
    return arena_string(&bench->arena, text, length);
}

/* The first word in the parentheses of a row's column, or NULL. */
static const char *
column_of(const char *row, const char *opening)
{
    const char *column = strstr(row, opening);
    return column ? word_at(column + strlen(opening)) : NULL;
}

static struct needs
needs_of(const char *row)
{
    const char *capability = column_of(row, " NEEDS("), *since = column_of(row, " SINCE(");
    return (struct needs){capability ? capability : "Shader",
                          strstr(row, " IN_SET(") ? NULL : column_of(row, " FROM(\""),
                          since ? (unsigned)strtoul(since, NULL, 10) : 0};
}

/* A row as text, so that its other columns do not matter. Returns how many opcodes it names. */
static unsigned
check_instructions(struct text *faults, const char *row)
{
    static const struct {
        const char *column, *prefix;
        json_t **set;
    } columns[] = {{" OP(", "Op", &core},           {" OP_BY_KIND(", "Op", &core},
                   {" OP_BY_SIGN(", "Op", &core},   {" ON_BOOLS(", "Op", &core},
                   {" STD(", "", &standard},        {" STD_BY_KIND(", "", &standard},
                   {" STD_BY_SIGN(", "", &standard}};
    struct needs needs = needs_of(row);
    unsigned count = 0;
    check_capability(faults, needs);
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        const char *at = strstr(row, columns[i].column);
        for (at = at ? strchr(at, '(') : ")"; *at != ')'; at += strcspn(at, ",)"), count++) {
            at += strspn(at, "(, ");
            const char *name = arena_format(&bench->arena, "%s%s", columns[i].prefix, word_at(at));
            if (!string_equals(name, "Bad")) /* GLSL.std.450's name for no instruction */
                check_use(faults, instruction(*columns[i].set, name), needs);
        }
    }
    return count;
}

static void
check_format(struct text *faults, const char *name, bool is_extended)
{
    check_use(faults, enumerant("ImageFormat", name),
              just(is_extended          ? "StorageImageExtendedFormats"
                   : strstr(name, "64") ? "Int64ImageEXT"
                                        : "Shader"));
}

/* cmocka would cut a long message short. */
static void
assert_no_faults(struct text *faults)
{
    fputs(text_string(faults), stderr);
    assert_int_equal(count_occurrences(text_string(faults), "\n"), 0);
}

/* ---- The tables */

#define AS_TEXT(...) #__VA_ARGS__,

TEST(each_instruction_has_its_capability)
{
    static const char *const rows[] = {IR_OPERATIONS(AS_TEXT) IR_INTRINSICS(AS_TEXT)};
    struct text faults = {.arena = &bench->arena};
    unsigned opcodes = 0;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        opcodes += check_instructions(&faults, rows[i]);
    assert_no_faults(&faults);
    assert_true(opcodes >= COUNT_OF(rows));
}

TEST(each_stage_has_its_capability)
{
#define MODEL(id, name, ending, phrase, macro, traits, feature, model, ...) \
    {#model, " " #__VA_ARGS__},
    static const char *const rows[][2] = {IR_STAGES(MODEL)};
    struct text faults = {.arena = &bench->arena};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        check_use(&faults, enumerant("ExecutionModel", rows[i][0]), needs_of(rows[i][1]));
    assert_no_faults(&faults);
}

TEST(each_type_has_its_capability)
{
#define OPAQUE_ROW(kind, stem, forms, api, feature, stages, binding, precision, opcode, ...) \
    " OP(" #opcode "), " #__VA_ARGS__,
    static const char *const opaques[] = {IR_OPAQUE_TYPES(OPAQUE_ROW)}, *const scalars[] = {
                                                                            IR_SCALAR_TYPES(
                                                                                AS_TEXT)};
    struct text faults = {.arena = &bench->arena};
    for (size_t i = 0; i < COUNT_OF(opaques); i++)
        assert_int_equal(check_instructions(&faults, opaques[i]), 1);
    for (size_t i = 0; i < COUNT_OF(scalars); i++)
        check_capability(&faults, needs_of(scalars[i]));
    assert_no_faults(&faults);
}

TEST(each_execution_mode_has_its_capability)
{
#define MODE_COLUMN(id, name, group, stages, spirv, glsl) #spirv,
    static const char *const rows[] = {IR_PROPERTIES(MODE_COLUMN)};
    struct text faults = {.arena = &bench->arena};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (string_starts_with(rows[i], "ONLY_NEEDING"))
            check_capability(&faults, just(column_of(rows[i], "NEEDS(")));
        else if (!string_equals(rows[i], "NO_MODE"))
            check_use(&faults, enumerant("ExecutionMode", column_of(rows[i], "(")),
                      needs_of(rows[i]));
    }
    assert_no_faults(&faults);
}

TEST(each_built_in_variable_has_its_capability)
{
#define BUILT_IN(id, name, type, length, built_in, capability, ...) {#built_in, #capability},
    static const char *const rows[][2] = {IR_SYSTEM_VALUES(BUILT_IN)};
    struct text faults = {.arena = &bench->arena};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct needs needs = just(rows[i][1]);
        /* These have no capability, so the encoder names their extension in code. */
        if (string_starts_with(rows[i][0], "BaryCoord") && strstr(rows[i][0], "AMD"))
            needs.extension = "SPV_AMD_shader_explicit_vertex_parameter";
        check_use(&faults, enumerant("BuiltIn", rows[i][0]), needs);
    }
    assert_no_faults(&faults);
}

TEST(each_image_format_is_extended_if_the_grammar_says_so)
{
#define FORMAT(id, name, base, is_extended, spirv) {#spirv, is_extended},
    static const struct {
        const char *name;
        bool is_extended;
    } rows[] = {IR_IMAGE_FORMATS(FORMAT)};
    struct text faults = {.arena = &bench->arena};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        check_format(&faults, rows[i].name, rows[i].is_extended);
    assert_no_faults(&faults);
}

/* This covers the rows of capabilities.c, and what the encoder asks for in code. */
TEST(each_capability_that_the_source_names_brings_its_extension)
{
    struct text names = {.arena = &bench->arena}, faults = names;
    assert_true(
        run_command("cd \"${srcdir:-.}\"/src && grep -rohE 'SpvCapability[A-Z][A-Za-z0-9]*' "
                    "--exclude=spirv_names.h ir spirv | sort -u",
                    &names));
    assert_contains(text_string(&names), "SpvCapabilityDrawParameters\n");
    for (const char *line = text_string(&names); *line; line = strchr(line, '\n') + 1) {
        const char *name = word_at(line + strlen("SpvCapability"));
        if (!is_guarded_in_code(name))
            check_capability(&faults, just(name));
    }
    assert_no_faults(&faults);
}

TEST(a_wrong_row_is_found)
{
    struct text faults = {.arena = &bench->arena};
    check_instructions(&faults, "A, OP(DPdxFine)");
    check_instructions(&faults, "B, STD(InterpolateAtSample), NEEDS(SampleRateShading)");
    check_instructions(&faults, "C, OP_BY_SIGN(IAdd, GroupNonUniformElect), NEEDS(Int64)");
    check_instructions(&faults, "D, OP(CopyLogical)");
    check_use(&faults, enumerant("BuiltIn", "SampleId"), just("Shader"));
    check_format(&faults, "Rg8", false);
    check_format(&faults, "Rgba8", true);
    check_capability(&faults, just("FPGAMemoryAttributesINTEL"));
    check_instructions(&faults,
                       "E, OP(ReadClockKHR), NEEDS(ShaderClockKHR), FROM(\"SPV_KHR_clock\")");
    assert_parts(text_string(&faults),
                 "OpDPdxFine is not enabled by Shader|InterpolateAtSample is not enabled by"
                 "|OpGroupNonUniformElect is not enabled by Int64|!OpIAdd"
                 "|OpCopyLogical is not in SPIR-V 1.3|!OpCopyLogical is not in SPIR-V 1.4"
                 "|SampleId is not enabled|Rg8 is not enabled|Rgba8 is not enabled"
                 "|FPGAMemoryAttributesINTEL in SPIR-V 1.6 lacks an extension"
                 "|ShaderClockKHR in SPIR-V 1.6 declares <SPV_KHR_clock>");
}

RUN_NEWER_TESTS(WITH_GRAMMAR(each_instruction_has_its_capability),
                WITH_GRAMMAR(each_stage_has_its_capability),
                WITH_GRAMMAR(each_type_has_its_capability),
                WITH_GRAMMAR(each_execution_mode_has_its_capability),
                WITH_GRAMMAR(each_built_in_variable_has_its_capability),
                WITH_GRAMMAR(each_image_format_is_extended_if_the_grammar_says_so),
                WITH_GRAMMAR(each_capability_that_the_source_names_brings_its_extension),
                WITH_GRAMMAR(a_wrong_row_is_found))
