/* Inlining, and the calls that stay. */
#include "support/optimized.h"

TEST(arguments_and_results_need_no_variable)
{
    ASSERT_OPTIMIZATIONS(
        {"float twice(float a) { return a + a; } void main() { f = twice(twice(x)); }",
         "FAdd FAdd Store"},
        {"void split(inout float a, out float b) { b = a; a = sin(a); } "
         "void main() { float a = x, b; split(a, b); f = a * b; }",
         "Sin FMul Store"},
        {"float g = 2.0; void grow() { g *= g; } void main() { grow(); grow(); f = g; }", "Store"},
        {"vec4 tap(sampler2D s) { return textureLod(s, v.xy, 0); } "
         "void main() { color = tap(picture) + tap(picture); }",
         "Load VectorShuffle ImageSampleExplicitLod FAdd Store"});
}

TEST(what_follows_a_guard_is_its_else)
{
    ASSERT_OPTIMIZATIONS(
        {"float safe(float a) { if (a < 0.0) return 0.0; return sqrt(a); } void main() { f = "
         "safe(x); }",
         "FOrdLessThan Sqrt Select Store"},
        {"void put(int n) { if (n > 0) return; k = n; } void main() { put(i); f = x; }",
         "SGreaterThan SelectionMerge BranchConditional Store Store"});
}

TEST(any_other_early_return_leaves_a_block)
{
    ASSERT_OPTIMIZATIONS(
        {"void put() { if (i > 0) { if (j > 0) return; f = x; } k = 1; } void main() { put(); }",
         "SelectionMerge Switch SGreaterThan SelectionMerge BranchConditional SGreaterThan "
         "SelectionMerge BranchConditional Store Store"},
        {"int find() { for (int n = 0; n < i; n++) if (n * n > j) return n; return -1; } "
         "void main() { k = find(); }",
         "SelectionMerge Switch Phi SLessThan LoopMerge BranchConditional IMul SGreaterThan "
         "SelectionMerge BranchConditional IAdd Phi Phi SelectionMerge BranchConditional Phi "
         "Store"});
}

TEST(a_known_early_return_needs_no_block)
{
    ASSERT_OPTIMIZATIONS({"int find(int wanted) { for (int n = 0; n < 9; n++) if (n * n > wanted) "
                          "return n; return -1; } "
                          "void main() { k = find(10); }",
                          "Store"});
}

TEST(what_may_not_come_back_is_not_inlined_into_a_continuing)
{
    ASSERT_OPTIMIZATIONS({"void check() { if (j > 0) discard; } void main() { for (int n = 0; n < "
                          "i; n++, check()) {} }",
                          "Phi SLessThan LoopMerge BranchConditional IAdd FunctionCall Return "
                          "Function SGreaterThan SelectionMerge BranchConditional Kill"});
}

#define TEN(text) text text text text text text text text text text
#define LARGE(body) "float g; float large(float a) {" TEN(TEN("a = sin(a);")) body "return a; }"

static unsigned
calls_in(const char *source)
{
    return count_occurrences(optimized_assembly(source), "OpFunctionCall");
}

TEST(a_large_function_is_inlined_only_into_a_single_call)
{
    assert_int_equal(calls_in(LARGE("") "void main() { f = large(x); }"), 0);
    assert_int_equal(calls_in(LARGE("") "void main() { f = large(large(x)); }"), 2);
}

TEST(a_call_without_an_effect_or_a_use_goes_with_its_function)
{
    assert_lacks(optimized_assembly(LARGE("") "void main() { large(x); large(y); f = 1.0; }"),
                 "large");
    assert_int_equal(calls_in(LARGE("k = 1;") "void main() { large(x); large(y); }"), 2);
}

TEST(a_global_is_read_again_only_after_a_call_that_may_write_it)
{
    static const char caller[] = "void main() { g = 1.0; f = large(large(x)); color.x = g; }";
    assert_lacks(optimized_assembly(arena_format(&bench->arena, LARGE("") "%s", caller)), "%g");
    assert_contains(optimized_assembly(arena_format(&bench->arena, LARGE("g = a;") "%s", caller)),
                    "OpLoad %float %g");
    assert_parts(optimized_assembly(arena_format(&bench->arena, LARGE("a += g;") "%s", caller)),
                 "OpStore %g %float_1|OpLoad %float %g");
}

static size_t
size_of_call_tree(unsigned depth)
{
    struct text source = {.arena = &bench->arena};
    text_add(&source, "float f0(float a) { return sin(a); }");
    for (unsigned i = 0; i < depth; i++)
        text_format(&source, "float f%u(float a) { return f%u(a) * f%u(a + 1.0); }", i + 1, i, i);
    text_format(&source, "void main() { f = f%u(x); }", depth);
    return count_occurrences(optimized_assembly(text_string(&source)), "\n");
}

TEST(a_small_function_is_copied_only_while_the_budget_lasts)
{
    struct text source = {.arena = &bench->arena};
    text_add(&source,
             "float small(float a) {" TEN(
                 "a = a * 1.0 * 1.0 * 1.0 * 1.0 * 1.0 * 1.0;") "return a; }"
                                                               "void main() { float a = x;");
    for (unsigned i = 0; i < 2000; i++)
        text_add(&source, "a = small(a);");
    text_add(&source, "f = a; }");
    const char *assembly = optimized_assembly(text_string(&source));
    assert_in_range(count_occurrences(assembly, "OpFunctionCall"), 1, 1500);
    assert_lacks(assembly, "_ptr_Function");
}

TEST(the_code_grows_no_faster_than_the_source)
{
    assert_in_range(size_of_call_tree(200), size_of_call_tree(20), 12 * size_of_call_tree(20));
}

RUN_TESTS(WITH(arguments_and_results_need_no_variable), WITH(what_follows_a_guard_is_its_else),
          WITH(any_other_early_return_leaves_a_block), WITH(a_known_early_return_needs_no_block),
          WITH(what_may_not_come_back_is_not_inlined_into_a_continuing),
          WITH(a_large_function_is_inlined_only_into_a_single_call),
          WITH(a_call_without_an_effect_or_a_use_goes_with_its_function),
          WITH(a_global_is_read_again_only_after_a_call_that_may_write_it),
          WITH(a_small_function_is_copied_only_while_the_budget_lasts),
          WITH(the_code_grows_no_faster_than_the_source))
