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
        {"#extension GL_X : require", "2:12: error: the extension GL_X is not supported"},
        {"#extension GL_X : enable", "2:12: warning: the extension GL_X"},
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

RUN_TESTS(WITH(macros_expand_as_in_cpp), WITH(conditions),
          WITH(pasting_still_works_after_other_macros_have_come_and_gone),
          WITH(preprocessed_text_keeps_lines_and_directives), WITH(errors))
