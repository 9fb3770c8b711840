#include "support/support.h"

/* The tokens that come out, with single spaces where the output has any. */
static const char *
expanded(const char *source)
{
    const char *text = compile_to(GLIR_OUTPUT_PREPROCESSED, GLIR_STAGE_AUTO, source);
    struct text out = {.arena = &bench->arena};
    for (text += strspn(text, " \n"); *text; text += strspn(text, " \n")) {
        size_t length = strcspn(text, " \n");
        text_format(&out, "%s%.*s", out.bytes.count ? " " : "", (int)length, text);
        text += length;
    }
    return text_string(&out);
}

TEST(macros_expand_as_in_cpp)
{
    static const char *const rows[][2] = {
        {"#define A B\n#define B A\nA B", "A B"},
        {"#define f(x) x + f(x)\nf(f(1))", "1 + f(1) + f(1 + f(1))"},
        {"#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 *g"},
        {"#define f(x) [x]\nf + f\n((1, 2))", "f + [ (1, 2)]"},
        {"#define f (x)\nf", "(x)"},
        {"#define f() 1\n#define g(x) <x>\nf() g()", "1 < >"},
        {"#define cat(a, b) a ## b\n#define X 1\n#define XY 2\ncat(X, Y) cat(, X) cat(X, ) cat(,) "
         "cat(+, =) cat(1., 5f)",
         "2 1 1 += 1.5f"},
        {"#define cat(a, b) a ## b\n#define both(a, b) cat(a, b)\n#define N 4\nboth(vec, N) "
         "cat(vec, N)",
         "vec4 vecN"},
        {"#define NEG -\n#define E\n-NEG 1 +E+", "- - 1 + +"},
        {"#define A 1\n#define A /* same */ 1\n#undef A\nA", "A"},
        {"#define f(x) x\nf(\n#ifdef f\n1\n#else\n2\n#endif\n)", "1"},
        {"a/**/b // c \\\n d\ne\\\nf", "a b ef"},
        {"#define HERE __LINE__\n\nHERE __FILE__ VULKAN", "3 0 100"},
        {"#define L __LINE__\n#define f(a) L a\nf(\n__LINE__ L\n) L", "5 4 4 5"},
        {"#define s(a) #a\n#define N 1 +2\ns(N) s(f( \"\\n\",b)) s()",
         "\"1 +2\" \"f( \\\"\\\\n\\\",b)\" \"\""},
        {"#extension GL_X : require\n", "#extension GL_X : require"},
        {"#line 40 2\n__LINE__ __FILE__", "#line 40 41 2"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(expanded(rows[i][0]), rows[i][1]);
}

TEST(conditions)
{
    static const char *const true_ones[] = {
        "1 + 2 * 3 == 7",
        "-1 < 0 && ~0 == -1",
        "(1 << 4 | 1) == 0x11 && 010 == 8",
        "7 / 2 == 3 && -7 % 2 == -1",
        "1 || 1 / 0",
        "!(0 && 1 % 0)",
        "defined ONE && defined(ONE) && !defined TWO",
        "UNKNOWN == 0",
        "SUM(ONE, 2u) == 3",
        "__VERSION__ == 450",
        "GL_core_profile && !defined GL_ES",
        "GL_ARB_gpu_shader5 && !defined GL_EXT_geometry_shader",
        "4294967296 > 1",
    };
    for (size_t i = 0; i < COUNT_OF(true_ones); i++)
        assert_string_equal(expanded(arena_format(&bench->arena,
                                                  "#version 450\n#define ONE 1\n#define SUM(a, b) "
                                                  "(a + b)\n#if %s\nyes\n#else\nno\n#endif",
                                                  true_ones[i])),
                            "#version 450 yes");
    assert_string_equal(expanded("#if 0\n#if 1 /\n#else\n#bogus it's\n#endif\n#elif 1\na\n#elif 1 "
                                 "/ 0\nb\n#else\nc\n#endif"),
                        "a");
}

TEST(pasting_still_works_after_other_macros_have_come_and_gone)
{
    struct text source = {.arena = &bench->arena};
    text_add(&source, "#define cat(a, b) a ## b\n");
    for (int i = 0; i < 50; i++)
        text_format(&source, "; cat(%.*s, y)\n", 50 - i,
                    "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx");
    assert_int_equal(count_occurrences(expanded(text_string(&source)), "xy"), 50);
}

TEST(preprocessed_text_keeps_lines_and_directives)
{
    assert_string_equal(
        compile_to(
            GLIR_OUTPUT_PREPROCESSED, GLIR_STAGE_AUTO,
            "#version 310 es\n#define N 2\n#extension all : warn\n\n#pragma debug(on)\nint a[N];"),
        "#version 310 es\n\n#extension all : warn\n\n#pragma debug(on)\nint a[2];\n");
}

TEST(errors)
{
    static const char *const rows[][2] = {
        {"#if 1\n", "2:2: error: this conditional has no #endif"},
        {"#endif", "2:2: error: #endif without #if"},
        {"#if 0\n#else\n#elif 1\n#endif", "4:2: error: #elif after #else"},
        {"#if 1 +\n#endif", "2:8: error: expected a value, not the end of the line"},
        {"#if 1 / 0\n#endif", "2:7: error: division by zero"},
        {"#if 1.0\n#endif", "2:5: error: the preprocessor has only integers"},
        {"#define A 1\n#define A 2", "3:9: error: the macro 'A' is already defined differently"},
        {"#define GL_X", "2:9: error: macro names that start with GL_"},
        {"#undef __LINE__", "2:8: error: '__LINE__' is built into"},
        {"#define f(a, a)", "2:14: error: expected the name of a new parameter"},
        {"#define f(a) a ##", "2:9: error: '##' needs a token on each side"},
        {"#define f(a) a\nf(1, 2)", "3:1: error: the macro 'f' takes 1 argument, not 2"},
        {"#define f(a) a\nf(1", "3:1: error: the arguments of the macro 'f' have no closing"},
        {"#define f(a) a ## +\nf(x)", "3:3: error: '##' makes no single token"},
        {"#error no  way", "2:2: error: #error no way"},
        {"#defien A", "did you mean 'define'?"},
        {"#version 450", "2:2: error: #version must come before"},
        {"#extension all : enable", "2:12: error: 'all' only goes with"},
        {"#include \"x\"", "2:10: error: cannot include 'x'"},
        {"/* open", "2:1: error: this comment is never closed"},
        {"#define A A A\n#define B(x) x "
         "x\nB(B(B(B(B(B(B(B(B(B(B(B(B(B(B(B(B(B(B(B(B(B(B(A)))))))))))))))))))))))",
         "macros expand to more than"},
    };
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_PREPROCESSED);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_contains(
            diagnostics_of(compile(GLIR_STAGE_AUTO,
                                   arena_format(&bench->arena, "#version 450\n%s", rows[i][0]))),
            rows[i][1]);
    assert_contains(
        diagnostics_of(compile(GLIR_STAGE_AUTO, "#version 310 es\n#if UNKNOWN\n#endif")),
        "2:5: error: 'UNKNOWN' is not a macro");
    assert_contains(
        diagnostics_of(glir_compile(bench->context, GLIR_STAGE_AUTO, "test", "\xff\xfe#\0v\0e", 7)),
        "UTF-16");
    assert_contains(
        diagnostics_of(glir_compile(bench->context, GLIR_STAGE_AUTO, "test", "abc\0d", 5)),
        "1:4: error: the source has a NUL");
}

static bool
is_defined(const char *version, glir_stage stage, const char *name)
{
    return strstr(compile_to(GLIR_OUTPUT_PREPROCESSED, stage,
                             arena_format(&bench->arena, "#version %s\n#if defined %s\nyes\n#endif",
                                          version, name)),
                  "yes");
}

TEST(checking_goes_on_after_an_old_version_and_an_overlong_paste)
{
    const char *source =
        arena_format(&bench->arena,
                     "#version 110\n#define P(a, b) a##b\nint P(x%01020d, 12345);\n"
                     "void main() { atomicCounter(missing); }",
                     0);
    assert_parts(
        diagnostics_of(compile(GLIR_STAGE_VERTEX, source)),
        "needs #version 140|token longer than|'missing'|'atomicCounter' is not a part|!expected");
}

TEST(the_predefined_macros_are_those_of_glslc)
{
    static const struct {
        const char *version, *name;
        bool in_vulkan, in_gl_spirv, in_gl;
    } rows[] = {
        {"450", "GL_FRAGMENT_SHADER", true, true, false},
        {"450", "GL_VERTEX_SHADER", false, false, false},
        {"310 es", "GL_FRAGMENT_SHADER", false, false, false},
        {"450", "GL_SPIRV", false, true, false},
        {"450", "VULKAN", true, false, false},
        {"450", "GL_ARB_texture_rectangle", true, true, true},
        {"450", "GL_ARB_cull_distance", false, false, true},
        {"450", "GL_KHR_shader_subgroup_rotate", false, false, true},
        {"450", "GL_ARB_shading_language_include", false, false, true},
        {"450", "GL_EXT_nontemporal_keyword", false, false, false},
        {"460", "GL_EXT_nontemporal_keyword", true, true, false},
        {"460", "GL_EXT_ray_query", true, false, false},
        {"320 es", "GL_EXT_mesh_shader", false, false, false},
        {"450", "GL_EXT_bfloat16", true, true, false},
        {"310 es", "GL_EXT_bfloat16", false, false, false},
        {"310 es", "GL_KHR_shader_subgroup_vote", false, false, true},
        {"310 es", "GL_OES_texture_3D", true, true, false},
    };
    for (size_t i = 0; i < 3 * COUNT_OF(rows); i++) {
        static const glir_source sources[] = {GLIR_SOURCE_VULKAN, GLIR_SOURCE_GL_SPIRV,
                                              GLIR_SOURCE_GL};
        const bool expected[] = {rows[i / 3].in_vulkan, rows[i / 3].in_gl_spirv, rows[i / 3].in_gl};
        glir_set_option(bench->context, GLIR_OPTION_SOURCE, (int)sources[i % 3]);
        glir_set_option(bench->context, GLIR_OPTION_TARGET,
                        i % 3 ? GLIR_TARGET_OPENGL : GLIR_TARGET_VULKAN_1_0);
        if (is_defined(rows[i / 3].version, GLIR_STAGE_FRAGMENT, rows[i / 3].name) !=
            expected[i % 3])
            fail_test("%s is wrong in source %d", rows[i / 3].name, (int)sources[i % 3]);
    }
}

TEST(a_stage_macro_holds_before_the_pragma_that_names_the_stage)
{
    static const char source[] = "#version 450\n#ifdef GL_COMPUTE_SHADER\n#define SIZE 7\n#else\n"
                                 "#error\n#endif\n#pragma shader_stage(compute)\n"
                                 "layout(local_size_x = SIZE) in; void main() {}";
    glir_set_option(bench->context, GLIR_OPTION_DEFAULT_STAGE, GLIR_STAGE_VERTEX);
    assert_contains(compile_to_assembly(GLIR_STAGE_AUTO, source, "vulkan1.0"), "LocalSize 7 1 1");
    assert_contains(expanded(source), "= 7");
}

TEST(definitions_from_outside_may_be_repeated_and_have_several_lines)
{
    glir_define(bench->context, "A", "1");
    glir_define(bench->context, "f(x)", "x + \\\n 2");
    glir_define(bench->context, "A", "3\n#define B 4\nconst int c = __VERSION__;");
    assert_false(glir_define(bench->context, "A\nB", ""));
    assert_contains(compile_to(GLIR_OUTPUT_IR, GLIR_STAGE_COMPUTE, GLSL(int i = f(A) * B + c;)),
                               "int i 461");
    assert_contains(diagnostics_of(compile(GLIR_STAGE_COMPUTE, "#version 450\n#define A 1")),
                    "already defined");
}

TEST(an_unsupported_extension_is_reported_in_the_words_of_glslc)
{
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_NONE);
    assert_string_equal(diagnostics_of(compile(GLIR_STAGE_VERTEX,
                                               "#version 450\n#extension GL_X : require\n"
                                               "#extension GL_Y : enable\n"
                                               "#extension GL_ARB_shader_texture_lod : require")),
                        "2:12: error: extension not supported: GL_X\n3:12: warning: extension not "
                        "supported: GL_Y\n");
}

RUN_TESTS(WITH(the_predefined_macros_are_those_of_glslc),
          WITH(a_stage_macro_holds_before_the_pragma_that_names_the_stage),
          WITH(definitions_from_outside_may_be_repeated_and_have_several_lines),
          WITH(an_unsupported_extension_is_reported_in_the_words_of_glslc),
          WITH(macros_expand_as_in_cpp), WITH(conditions),
          WITH(pasting_still_works_after_other_macros_have_come_and_gone),
          WITH(preprocessed_text_keeps_lines_and_directives), WITH(errors),
          WITH(checking_goes_on_after_an_old_version_and_an_overlong_paste))
