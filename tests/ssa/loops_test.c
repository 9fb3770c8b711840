/* Loops: their phis, and when they are unrolled. */
#include "support/optimized.h"

TEST(only_what_changes_gets_a_phi)
{
    ASSERT_OPTIMIZATIONS(
        {"float a = x, b = 2.0; for (int n = 0; n < i; n++) a *= b + 1.0; f = a;",
         "loop ^1; %1 = phi float x from ^1, %4 from ^2; "
         "%2 = phi int 0 from ^1, %5 from ^2; %3 = less bool %2 i; break_if not %3; "
         "%4 = mul float %1 3.0; continuing; %5 = add int %2 1; end_loop ^2; "
         "store f %1"},
        {"float a[2] = {x, 1.0}; for (int n = 0; n < i; n++) a[0] = sin(a[0]) * a[1]; "
         "f = a[0];",
         "loop ^1; %1 = phi float x from ^1, %4 from ^2; "
         "%2 = phi int 0 from ^1, %5 from ^2; %3 = less bool %2 i; break_if not %3; "
         "%4 = sin float %1; continuing; %5 = add int %2 1; end_loop ^2; store f %1"},
        {"float a = x; bool never = false; "
         "for (int n = 0; n < i; n++) if (never) a = y; f = a;",
         "store f x"});
}

TEST(a_loop_that_does_nothing_goes_unless_it_has_no_end)
{
    ASSERT_OPTIMIZATIONS({"float a = x; while (a < y) a *= 2.0;", ""},
                         {"for (;;) {}", "loop; continuing; end_loop; unreachable"});
}

TEST(a_loop_of_constants_leaves_no_code)
{
    ASSERT_OPTIMIZATIONS(
        {"int sum = 0; for (int n = 0; n < 100; n++) { if (n % 2 == 0) continue; "
         "sum += n; } k = sum;",
         "store k 2500"},
        {"int n = 27, steps = 0; do { n = n % 2 == 0 ? n / 2 : 3 * n + 1; steps++; } "
         "while (n != 1); k = steps;",
         "store k 111"});
}

TEST(a_short_loop_is_unrolled)
{
    ASSERT_OPTIMIZATIONS(
        {"float a = x; for (int n = 0; n < 3; n++) a = sin(a); f = a;",
         "%1 = sin float x; %2 = sin float %1; %3 = sin float %2; store f %3"},
        {"float a[] = {x, y}, sum = 0.0; for (int n = 0; n < 2; n++) sum += a[n]; "
         "f = sum;",
         "%1 = add float x y; store f %1"},
        {"float a = x; "
         "for (int n = 0; n < 2; n++) for (int m = 0; m < 2; m++) a = sin(a); f = a;",
         "%1 = sin float x; %2 = sin float %1; %3 = sin float %2; %4 = sin float %3; "
         "store f %4"},
        {"do { f = x; } while (false);", "store f x"},
        {"for (int n = 0; n < 0; n++) discard;", ""});
}

TEST(one_that_would_grow_is_not)
{
    ASSERT_OPTIMIZATIONS(
        {"float a = x; for (int n = 0; n < 30; n++) a = sin(a); f = a;",
         "loop ^1; %1 = phi float x from ^1, %4 from ^2; "
         "%2 = phi int 0 from ^1, %5 from ^2; %3 = less bool %2 30; break_if not %3; "
         "%4 = sin float %1; continuing; %5 = add int %2 1; end_loop ^2; store f %1"},
        {"int sum = 0; for (int n = 0; n < 100000; n++) sum += n; k = sum;",
         "loop ^1; %1 = phi int 0 from ^1, %4 from ^2; "
         "%2 = phi int 0 from ^1, %5 from ^2; %3 = less bool %2 100000; "
         "break_if not %3; %4 = add int %1 %2; continuing; %5 = add int %2 1; "
         "end_loop ^2; store k %1"});
}

TEST(nor_is_one_whose_jumps_are_not_known)
{
    ASSERT_OPTIMIZATIONS(
        {"float a = x; for (int n = 0; n < 2; n++) { if (a > y) break; a = sin(a); } "
         "f = a;",
         "loop ^1; %1 = phi float x from ^1, %5 from ^2; "
         "%2 = phi int 0 from ^1, %6 from ^2; %3 = less bool %2 2; break_if not %3; "
         "%4 = greater bool %1 y; break_if %4; %5 = sin float %1; continuing; "
         "%6 = add int %2 1; end_loop ^2; store f %1"},
        {"layout(constant_id = 0) const int N = 1; void main() { float a = x; "
         "for (int n = 0; n < N; n++) a = sin(a); f = a; }",
         "loop ^1; %1 = phi float x from ^1, %4 from ^2; "
         "%2 = phi int 0 from ^1, %5 from ^2; %3 = less bool %2 N; break_if not %3; "
         "%4 = sin float %1; continuing; %5 = add int %2 1; end_loop ^2; store f %1"});
}

/* spirv-val would take minutes over so many blocks. */
TEST(a_variable_stays_in_memory_if_its_phi_would_be_too_long)
{
    struct text source = {.arena = &bench->arena};
    text_add(&source, "#version 450\nlayout(binding = 0) buffer B { int b; };"
                      "void main() { int n = b; for (;;) {");
    for (unsigned i = 0; i < 33000; i++)
        text_add(&source, "n *= n; if (n == 1) break;");
    text_add(&source, "} b = n; }");
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    assert_string_equal(diagnostics_of(compile(GLIR_STAGE_COMPUTE, text_string(&source))), "");
    assert_contains(compile_to(GLIR_OUTPUT_SSA, GLIR_STAGE_COMPUTE, text_string(&source)),
                    "n = variable local int");
}

TEST(a_loop_that_waits_for_another_invocation_stays)
{
    static const struct {
        glir_stage stage;
        const char *source;
    } rows[] = {
        {GLIR_STAGE_COMPUTE, "shared int ready; void main() { while (ready == 0) {} }"},
        {GLIR_STAGE_COMPUTE, "shared int ready[2]; bool is_set(int i) { return ready[i] != 0; }"
                             "void main() { do {} while (!is_set(0) || !is_set(1)); }"},
        {GLIR_STAGE_TESS_CONTROL,
         "layout(vertices = 2) out; layout(location = 0) patch out int ready;"
         "void main() { for (;;) if (ready != 0) break; }"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *source = arena_format(&bench->arena, "#version 450\n%s", rows[i].source);
        assert_parts(optimized_ssa_of(rows[i].stage, source), "end_loop|= load int");
    }
}

TEST(it_also_stays_in_a_function_that_is_too_large_to_inline)
{
    struct text source = {.arena = &bench->arena};
    text_add(&source, "#version 450\nshared int ready; void wait() { while (ready == 0) {} int x;");
    for (int i = 0; i < 200; i++)
        text_add(&source, "x = 1;");
    text_add(&source, "} void main() { wait(); wait(); }");
    assert_parts(code_in(optimized_ssa_of(GLIR_STAGE_COMPUTE, text_string(&source))),
                 "call wait; call wait; function void wait; loop; %1 = load int ready;");
}

RUN_TESTS(WITH(a_loop_that_waits_for_another_invocation_stays),
          WITH(it_also_stays_in_a_function_that_is_too_large_to_inline),
          WITH(a_variable_stays_in_memory_if_its_phi_would_be_too_long),
          WITH(only_what_changes_gets_a_phi),
          WITH(a_loop_that_does_nothing_goes_unless_it_has_no_end),
          WITH(a_loop_of_constants_leaves_no_code), WITH(a_short_loop_is_unrolled),
          WITH(one_that_would_grow_is_not), WITH(nor_is_one_whose_jumps_are_not_known))
