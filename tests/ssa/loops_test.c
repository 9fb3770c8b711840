/* Loops: their phis, and when they are unrolled. */
#include "support/optimized.h"

TEST(only_what_changes_gets_a_phi)
{
    ASSERT_OPTIMIZATIONS(
        {"float a = x, b = 2.0; for (int n = 0; n < i; n++) a *= b + 1.0; f = a;",
         "Phi Phi SLessThan LoopMerge BranchConditional FMul IAdd Store"},
        {"float a[2] = {x, 1.0}; for (int n = 0; n < i; n++) a[0] = sin(a[0]) * a[1]; f = a[0];",
         "Phi Phi SLessThan LoopMerge BranchConditional Sin IAdd Store"},
        {"float a = x; bool never = false; for (int n = 0; n < i; n++) if (never) a = y; f = a;",
         "Store"});
}

TEST(a_loop_that_does_nothing_goes_unless_it_has_no_end)
{
    ASSERT_OPTIMIZATIONS({"float a = x; while (a < y) a *= 2.0;", ""},
                         {"for (;;) {}", "LoopMerge Unreachable"});
}

TEST(a_loop_of_constants_leaves_no_code)
{
    ASSERT_OPTIMIZATIONS({"int sum = 0; for (int n = 0; n < 100; n++) { if (n % 2 == 0) continue; "
                          "sum += n; } k = sum;",
                          "Store"},
                         {"int n = 27, steps = 0; do { n = n % 2 == 0 ? n / 2 : 3 * n + 1; "
                          "steps++; } while (n != 1); k = steps;",
                          "Store"});
}

TEST(a_short_loop_is_unrolled)
{
    ASSERT_OPTIMIZATIONS(
        {"float a = x; for (int n = 0; n < 3; n++) a = sin(a); f = a;", "Sin Sin Sin Store"},
        {"float a[] = {x, y}, sum = 0.0; for (int n = 0; n < 2; n++) sum += a[n]; f = sum;",
         "FAdd Store"},
        {"float a = x; for (int n = 0; n < 2; n++) for (int m = 0; m < 2; m++) a = sin(a); f = a;",
         "Sin Sin Sin Sin Store"},
        {"do { f = x; } while (false);", "Store"}, {"for (int n = 0; n < 0; n++) discard;", ""});
}

TEST(one_that_would_grow_is_not)
{
    ASSERT_OPTIMIZATIONS({"float a = x; for (int n = 0; n < 30; n++) a = sin(a); f = a;",
                          "Phi Phi SLessThan LoopMerge BranchConditional Sin IAdd Store"},
                         {"int sum = 0; for (int n = 0; n < 100000; n++) sum += n; k = sum;",
                          "Phi Phi SLessThan LoopMerge BranchConditional IAdd IAdd Store"});
}

TEST(nor_is_one_whose_jumps_are_not_known)
{
    ASSERT_OPTIMIZATIONS(
        {"float a = x; for (int n = 0; n < 2; n++) { if (a > y) break; a = sin(a); } f = a;",
         "Phi Phi SLessThan LoopMerge BranchConditional FOrdGreaterThan BranchConditional Sin IAdd "
         "Store"},
        {"layout(constant_id = 0) const int N = 1; "
         "void main() { float a = x; for (int n = 0; n < N; n++) a = sin(a); f = a; }",
         "Phi Phi SLessThan LoopMerge BranchConditional Sin IAdd Store"});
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
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *source = arena_format(&bench->arena, "#version 450\n%s", rows[i].source);
        assert_parts(compile_to_assembly(rows[i].stage, source, "vulkan1.0"), "OpLoopMerge|OpLoad");
    }
}

TEST(it_also_stays_in_a_function_that_is_too_large_to_inline)
{
    struct text source = {.arena = &bench->arena};
    text_add(&source, "#version 450\nshared int ready; void wait() { while (ready == 0) {} int x;");
    for (int i = 0; i < 200; i++)
        text_add(&source, "x = 1;");
    text_add(&source, "} void main() { wait(); wait(); }");
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    const char *assembly =
        compile_to_assembly(GLIR_STAGE_COMPUTE, text_string(&source), "vulkan1.0");
    assert_int_equal(count_occurrences(assembly, "OpFunctionCall"), 2);
    assert_contains(assembly, "OpLoopMerge");
}

RUN_TESTS(WITH(a_loop_that_waits_for_another_invocation_stays),
          WITH(it_also_stays_in_a_function_that_is_too_large_to_inline),
          WITH(a_variable_stays_in_memory_if_its_phi_would_be_too_long),
          WITH(only_what_changes_gets_a_phi),
          WITH(a_loop_that_does_nothing_goes_unless_it_has_no_end),
          WITH(a_loop_of_constants_leaves_no_code), WITH(a_short_loop_is_unrolled),
          WITH(one_that_would_grow_is_not), WITH(nor_is_one_whose_jumps_are_not_known))
