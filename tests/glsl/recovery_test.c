/* What one run reports of a source with syntax errors: each mistake once, and nothing else. */
#include "support/support.h"

/* A $ marks each place that is to have an error. */
static void
assert_errors_at_marks(const char *marked)
{
    struct text source = {.arena = &bench->arena}, expected = source, found = source;
    unsigned line = 2, column = 1;
    text_add(&source, "#version 450\n");
    for (const char *at = marked; *at; at++) {
        if (*at == '$') {
            text_format(&expected, "%u:%u ", line, column);
            continue;
        }
        text_append(&source, at, 1);
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + 1;
    }
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_NONE);
    const glir_result *result = compile(GLIR_STAGE_FRAGMENT, text_string(&source));
    const glir_diagnostic *each;
    for (size_t i = 0; (each = glir_result_diagnostic(result, i)); i++) {
        if (glir_diagnostic_severity(each) == GLIR_SEVERITY_ERROR)
            text_format(&found, "%u:%u ", glir_diagnostic_line(each), glir_diagnostic_column(each));
    }
    if (!string_equals(text_string(&found), text_string(&expected)))
        fail_test("%s\nshould have errors at %s, but says\n%s", text_string(&source),
                  text_string(&expected), diagnostics_of(result));
}

#define SOURCES(name, ...)                                  \
    TEST(name)                                              \
    {                                                       \
        static const char *const sources[] = {__VA_ARGS__}; \
        for (size_t i = 0; i < COUNT_OF(sources); i++)      \
            assert_errors_at_marks(sources[i]);             \
    }

/* clang-format off */
SOURCES(each_broken_statement_has_one_error,
    "void f() {\nint a = $;\nint b = (1 $2);\nb = a +$/ 3;\n}\nint c = $);\nvoid g() { $oops; }",
    "void f() {\nf(1,\n$,\n2,\n3);\n$oops;\n}",
    "void f() {\n$]\nreturn $1;\n}",
    "void f() { int a = $}\nvoid g() { $oops; }",
    "$}\n$}\nvoid g() { $oops; }")

SOURCES(a_missing_semicolon_costs_neither_statement,
    "void f() {\nint a = 1$\nint b = 2$\nb = a$\nif (b > a) b = $true;\nbool c = $a;\n}",
    "const int n = 2$\nfloat a[n]$\nvoid f() { a[$2]; }",
    "void f(bool c) {\nif (c) c = false$\nelse c = $1;\n}",
    "struct S { int a; }$\nvoid f(S s) { s.$b; }",
    "layout(binding = 0) uniform U { int a; } u$\nvoid f() { bool c = $u.a; }",
    "int g(int a)$\nvoid f() { bool c = $g(1); }",
    "precision mediump float$\nvoid f() { $oops; }",
    "struct S { int a$\nint b; };\nvoid f(S s) { s.a; bool c = $s.b; }")

SOURCES(what_a_broken_statement_declares_keeps_its_type,
    "void f() {\nint a = 1, b = 2 +$;\nbool c = $a, d = $b;\n}",
    "void f() {\nint a[] = {1, 2 $3};\nconst int b = $;\nint c[b] = a;\n$oops;\n}")

SOURCES(the_head_of_a_loop_or_a_branch_is_one_mistake,
    "void f() {\nfor (int i = $;\ni < 2;\ni++)\nbreak;\n$oops;\n}",
    "void f() {\nfor (int i = 0; i < $; i++) {\nint a = $;\ncontinue;\n}\nint i;\n}",
    "void f() {\nif (1 +$) {\nf();\n} else if (true) {\n}\nelse f();\n$oops;\n}",
    "void f() {\nfor (int i = 0; i < 2; i++\n$f();\n$oops;\n}",
    "void f() {\nswitch (1) {\ncase $:\nbreak;\ncase 2: $oops;\n}\n}",
    "void f() {\nswitch (1 $2) {\ncase 1: break;\n}\n$oops;\n}",
    "void f() {\ndo {\n$oops;\n} while (1 +$);\n$other;\n}",
    "void f() {\ndo {\n}\n$}\nvoid g() { $oops; }")

SOURCES(a_broken_prototype_does_not_spoil_the_calls,
    "int f(int a, $) { return a; }\nint f(int a) { return a; }\nvoid g() { f(1, 2); $oops; }")

SOURCES(a_broken_block_leaves_its_names_in_doubt,
    "layout(std140 $binding = 0) uniform U {\nint a;\n};\nvoid f() { a; $oops; }",
    "layout(std140 $binding = 0) uniform U {\nint a;\n} u;\nvoid f() { u.a; $oops; }",
    "f() ${\nint a;\n}\nvoid g() { $oops; }")

SOURCES(a_missing_brace_is_one_mistake,
    "void f() {\n$oops;\nvoid g() ${\n}\nlayout(location = 0) out vec4 c;\nvoid main() {\n}\n",
    "struct S {\n int a;\nvoid f$() {\n}\nvoid g(S s) {\ns.a;\n}\nvoid h() { $oops; }",
    "struct S {\n int f$() {\n }\n int a;\n};\nvoid h(S s) { s.a; $oops; }",
    "void f() {\nvoid g() ${ }\n}\nvoid h() { $oops; }")

SOURCES(what_the_end_of_the_file_breaks_off_is_checked,
    "void f() {\n$oops;\nif (true) {\ndo {\nf(1, ($",
    "int f() {\nint a = $true;\n$",
    "struct S {\nint a;\n$",
    "uniform U { buffer {$",
    "int a[] = {1, {$")
/* clang-format on */

/* Recovery puts tokens in, so a slip in the grammar can make it go round for ever. */
TEST(any_tokens_come_to_an_end)
{
    enum { ROUNDS = 20000, MOST_WORDS = 12, AMPLE_MEMORY = 4 << 20 };
    static const char *const words[] = {
        "{",    "{",     "}",          "(",    ")",      "[",      ";",        "=",      ",",
        "\n",   "\n",    "a",          "int",  "in",     "struct", "do",       "while",  "if (a)",
        "else", "for (", "switch (a)", "case", "return", "layout", "void f()", "in U {", "[[a]]"};
    uint64_t seed = 1;
    glir_set_budget(bench->context, GLIR_BUDGET_MEMORY_BYTES, AMPLE_MEMORY);
    for (unsigned round = 0; round < ROUNDS; round++) {
        struct text source = {.arena = &bench->arena};
        text_add(&source, round % 2 ? "#version 450\n" : "#version 450\nvoid g() {");
        for (uint64_t count = next_random(&seed) % MOST_WORDS; count > 0; count--)
            text_format(&source, " %s", words[next_random(&seed) % COUNT_OF(words)]);
        glir_result *result = glir_compile(bench->context, GLIR_STAGE_FRAGMENT, "test",
                                           source.bytes.items, source.bytes.count);
        if (strstr(glir_result_log(result), "bytes of memory"))
            fail_test("this does not end:\n%s", text_string(&source));
        glir_result_destroy(result);
    }
}

RUN_TESTS(WITH(each_broken_statement_has_one_error),
          WITH(a_missing_semicolon_costs_neither_statement),
          WITH(what_a_broken_statement_declares_keeps_its_type),
          WITH(the_head_of_a_loop_or_a_branch_is_one_mistake),
          WITH(a_broken_prototype_does_not_spoil_the_calls), WITH(a_missing_brace_is_one_mistake),
          WITH(a_broken_block_leaves_its_names_in_doubt), WITH(any_tokens_come_to_an_end),
          WITH(what_the_end_of_the_file_breaks_off_is_checked))
