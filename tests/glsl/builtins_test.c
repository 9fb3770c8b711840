/* The tables of built-in names. */
#include "glsl/builtins/functions.h"
#include "glsl/parse/keywords.h"
#include "support/support.h"

#define NAME(name, ...) name,
#define FUNCTION NAME
#define STAGED NAME
#define REVERSED NAME
#define PAIR NAME
#define FIXED NAME
#define ALIAS NAME
#define REPACK NAME
#define CONVERSION NAME
#define TEXTURE NAME
#define TEXEL NAME
#define OLD NAME
#define SPECIAL NAME
#define ROW NAME

static const char *const functions[] = {
#include "glsl/builtins/functions.def"
};

TEST(the_functions_are_sorted)
{
    for (size_t i = 1; i < COUNT_OF(functions); i++) {
        if (strcmp(functions[i - 1], functions[i]) > 0)
            fail_test("%s must come before %s", functions[i], functions[i - 1]);
    }
}

#define NAME_GLSL NAME
#define NAME_GLSL_ONLY NAME
#define NAME_GLSL_BUT NAME
#define NAME_NO_GLSL "",
#define NAME_OF_INTRINSIC(id, name, glsl, ...) NAME_##glsl

/* A search stops at the first run of rows that has the name. */
TEST(the_rows_of_an_intrinsics_name_stand_together)
{
    static const char *const intrinsics[] = {IR_INTRINSICS(NAME_OF_INTRINSIC)};
    for (size_t i = 0; i < COUNT_OF(intrinsics); i++) {
        for (size_t j = 0; j < COUNT_OF(functions); j++)
            assert_string_not_equal(intrinsics[i], functions[j]);
        for (size_t j = i + 2; *intrinsics[i] && j < COUNT_OF(intrinsics); j++) {
            if (string_equals(intrinsics[i], intrinsics[j]))
                assert_string_equal(intrinsics[i], intrinsics[j - 1]);
        }
    }
}

TEST(every_keyword_is_found)
{
    struct atom_table atoms = {.arena = &bench->arena};
    for (size_t i = 0; keyword_name(i); i++) {
        struct atom *atom = atom_of(&atoms, keyword_name(i));
        keyword_classify(atom, &(struct language){0});
        assert_true(atom->meaning || atom->length == 0);
    }
}

/* Turns `T name(A, B)` into a call with constants of those types, and `it` for an opaque one. */
static void
add_call(struct text *calls, const char *candidate, const char *opaque)
{
    const char *name = strchr(candidate, ' ') + 1, *parameter = strchr(candidate, '(') + 1;
    if (!string_starts_with(parameter, opaque) || !strchr(",)", parameter[strlen(opaque)]))
        return;
    text_format(calls, "%s%.*sit", string_starts_with(candidate, "void") ? "" : "sum += float(",
                (int)(parameter - name), name);
    for (parameter = strchr(parameter, ','); parameter; parameter = strchr(parameter + 1, ',')) {
        int length = (int)strcspn(parameter + 2, ",)");
        if (parameter[length + 1] == ']')
            text_add(calls, ", ivec2[](ivec2(0), ivec2(1), ivec2(2), ivec2(3))");
        else
            text_format(calls, ", %.*s(1)", length, parameter + 2);
    }
    text_add(calls, string_starts_with(candidate, "void") ? ");\n" : "));\n");
}

/* Calls every overload that the compiler itself lists for this type. Returns how many. */
static unsigned
call_all_for(const char *layout, const char *opaque)
{
    const char *head = arena_format(&bench->arena,
                                    "#version 450\nlayout(location = 0) out float "
                                    "sum;\nlayout(binding = 0%s) uniform %s it;\nvoid main() {\n",
                                    layout, opaque);
    struct text calls = {.arena = &bench->arena};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (!strstr(functions[i], "tex") && !strstr(functions[i], "image") &&
            !strstr(functions[i], "subpass"))
            continue;
        glir_result *result =
            compile(GLIR_STAGE_FRAGMENT,
                    arena_format(&bench->arena, "%s%s(it, true); }", head, functions[i]));
        const glir_diagnostic *note;
        for (size_t at = 1; (note = glir_result_diagnostic(result, at)); at++)
            add_call(&calls, glir_diagnostic_text(note) + strlen("candidate: "), opaque);
        glir_result_destroy(result);
    }
    compile_to_assembly(GLIR_STAGE_FRAGMENT,
                        arena_format(&bench->arena, "%s%s}", head, text_string(&calls)),
                        "vulkan1.0");
    return count_occurrences(text_string(&calls), ";");
}

/*
 * The counts are those of the specification's prototypes, with an optional parameter counted twice.
 */
TEST(every_texture_and_image_overload_is_valid_spirv)
{
    static const struct {
        const char *layout, *type;
        unsigned count;
    } rows[] = {
        {"", "sampler1D", 30},
        {"", "sampler2D", 36},
        {"", "isampler3D", 22},
        {"", "usamplerCube", 10},
        {"", "sampler1DArray", 14},
        {"", "sampler2DArray", 20},
        {"", "samplerCubeArray", 10},
        {"", "samplerBuffer", 2},
        {"", "textureBuffer", 2},
        {"", "isampler2DMS", 3},
        {"", "sampler2DMSArray", 3},
        {"", "sampler1DShadow", 20},
        {"", "sampler2DShadow", 23},
        {"", "samplerCubeShadow", 8},
        {"", "sampler1DArrayShadow", 12},
        {"", "sampler2DArrayShadow", 11},
        {"", "samplerCubeArrayShadow", 7}, /* with the textureGrad() that glslc adds */
        {", r32f", "image1D", 4},
        {", r32i", "iimage2D", 11},
        {", r32ui", "uimage3D", 11},
        {", r32ui", "uimageCube", 11},
        {", r32i", "iimageBuffer", 11},
        {", r32f", "image1DArray", 4},
        {", r32f", "image2DArray", 4},
        {", r32i", "iimageCubeArray", 11},
        {", r32i", "iimage2DMS", 12},
        {", r32f", "image2DMSArray", 5},
        {", input_attachment_index = 0", "subpassInput", 1},
        {", input_attachment_index = 0", "usubpassInputMS", 1},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        unsigned count = call_all_for(rows[i].layout, rows[i].type);
        if (count != rows[i].count)
            fail_test("%s has %u overloads, not %u", rows[i].type, count, rows[i].count);
    }
}

static const char *
chosen_for(const char *version, const char *overloads, const char *call)
{
    const char *ir = compile_to(
        GLIR_OUTPUT_IR, GLIR_STAGE_VERTEX,
        arena_format(&bench->arena, "#version %s\n%s int i; uint u; float f; void main() { %s; }",
                     version, overloads, call));
    return strstr(ir, "(function void main");
}

TEST(the_best_overload_wins)
{
    assert_contains(chosen_for("450", "void g(double a); void g(float a);", "g(i)"),
                    "(call g@2 (convert float i))");
    assert_contains(
        chosen_for("450", "void g(double a, double b); void g(double a, float b);", "g(f, f)"),
        "(call g@2 (convert double f) f)");
    assert_contains(chosen_for("450", "", "u = max(u, i)"), "(max uint u (convert uint i))");
    assert_contains(chosen_for("330", "", "f = max(u, i)"),
                    "(max float (convert float u) (convert float i))");
    assert_contains(chosen_for("450", "float sin(float x);", "f = sin(i)"),
                    "(call sin (convert float i)");
    assert_contains(chosen_for("450", "float sin(bool x);", "f = sin(f)"), "(sin float f)");
}

/* A function with an `out` parameter is no constant expression, but its parts fold all the same. */
TEST(each_result_of_a_function_folds)
{
    static const char *const rows[][2] = {
        {"f = frexp(-12.0, i);", " 4)| -0.75)"},
        {"f = modf(-2.25, g);", " -2.0)| -0.25)"},
        {"u = uaddCarry(0xffffffffu, 3u, v);", " 1u)| 2u)"},
        {"u = usubBorrow(1u, 3u, v);", " 1u)| 4294967294u)"},
        {"umulExtended(0x80000001u, 6u, u, v);", " 3u)| 6u)"},
        {"imulExtended(-2, 3, i, j);", " -1)| -6)"},
        {"i = int(isnan(0.0 / 0.0)) + 2 * int(isnan(1.0));", "(assign i 1)"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *source = arena_format(
            &bench->arena, "#version 450\nfloat f, g; int i, j; uint u, v; void main() { %s }",
            rows[i][0]);
        assert_parts(compile_to(GLIR_OUTPUT_IR, GLIR_STAGE_FRAGMENT, source), rows[i][1]);
    }
}

RUN_TESTS(WITH(each_result_of_a_function_folds), WITH(the_functions_are_sorted),
          WITH(the_rows_of_an_intrinsics_name_stand_together), WITH(every_keyword_is_found),
          WITH(every_texture_and_image_overload_is_valid_spirv), WITH(the_best_overload_wins))
