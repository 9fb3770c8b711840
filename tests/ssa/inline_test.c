/* Inlining, and the calls that stay. */
#include "support/optimized.h"

TEST(arguments_and_results_need_no_variable)
{
    ASSERT_OPTIMIZATIONS(
        {"float twice(float a) { return a + a; } void main() { f = twice(twice(x)); }",
         "%1 = add float x x; %2 = add float %1 %1; store f %2"},
        {"void split(inout float a, out float b) { b = a; a = sin(a); } "
         "void main() { float a = x, b; split(a, b); f = a * b; }",
         "%1 = sin float x; %2 = mul float %1 x; store f %2"},
        {"float g = 2.0; void grow() { g *= g; } void main() { grow(); grow(); f = g; "
         "}",
         "store f 16.0"},
        {"vec4 tap(sampler2D s) { return textureLod(s, v.xy, 0); } "
         "void main() { color = tap(picture) + tap(picture); }",
         "%1 = load sampler2D picture; %2 = shuffle vec2 v v [0 1]; "
         "%3 = texture sample vec4 %1 %2 (lod 0.0); %4 = add vec4 %3 %3; "
         "store color %4"});
}

TEST(what_follows_a_guard_is_its_else)
{
    ASSERT_OPTIMIZATIONS(
        {"float safe(float a) { if (a < 0.0) return 0.0; return sqrt(a); } "
         "void main() { f = safe(x); }",
         "%1 = less bool x 0.0; %2 = sqrt float x; %3 = select float %1 0.0 %2; "
         "store f %3"},
        {"void put(int n) { if (n > 0) return; k = n; } void main() { put(i); f = x; }",
         "%1 = greater bool i 0; if not %1; store k i; end_if; store f x"});
}

TEST(any_other_early_return_leaves_a_block)
{
    ASSERT_OPTIMIZATIONS(
        {"void put() { if (i > 0) { if (j > 0) return; f = x; } k = 1; } "
         "void main() { put(); }",
         "switch 0; case default; %1 = greater bool i 0; if %1; "
         "%2 = greater bool j 0; if %2; break; end_if; store f x; end_if; store k 1; "
         "end_switch"},
        {"int find() { for (int n = 0; n < i; n++) if (n * n > j) return n; "
         "return -1; } void main() { k = find(); }",
         "switch 0; case default; loop ^1; %1 = phi int 0 from ^1, %5 from ^4; "
         "%2 = less bool %1 i; break_if not %2 ^2; %3 = mul int %1 %1; "
         "%4 = greater bool %3 j; if %4; break ^3; end_if; continuing; "
         "%5 = add int %1 1; end_loop ^4; "
         "%6 = phi int %1 from ^3, (undefined int) from ^2; "
         "%7 = phi bool true from ^3, false from ^2; if %7; break ^5; end_if; "
         "end_switch ^6; %8 = phi int -1 from ^6, %6 from ^5; store k %8"});
}

TEST(a_known_early_return_needs_no_block)
{
    ASSERT_OPTIMIZATIONS({"int find(int wanted) { for (int n = 0; n < 9; n++) if (n * n > wanted) "
                          "return n; return -1; } void main() { k = find(10); }",
                          "store k 4"});
}

TEST(what_may_not_come_back_is_not_inlined_into_a_continuing)
{
    ASSERT_OPTIMIZATIONS(
        {"void check() { if (j > 0) discard; } void main() { for (int n = 0; n < i; "
         "n++, check()) {} }",
         "loop ^1; %1 = phi int 0 from ^1, %3 from ^2; %2 = less bool %1 i; "
         "break_if not %2; continuing; %3 = add int %1 1; call check; end_loop ^2; "
         "function void check; %4 = greater bool j 0; if %4; discard; end_if"});
}

#define TEN(text) text text text text text text text text text text
#define LARGE(body) "float g; float large(float a) {" TEN(TEN("a = sin(a);")) body "return a; }"

static unsigned
calls_in(const char *source)
{
    return count_occurrences(optimized_ssa(source), "call float large");
}

TEST(a_large_function_is_inlined_only_into_a_single_call)
{
    assert_int_equal(calls_in(LARGE("") "void main() { f = large(x); }"), 0);
    assert_int_equal(calls_in(LARGE("") "void main() { f = large(large(x)); }"), 2);
}

TEST(a_call_without_an_effect_or_a_use_goes_with_its_function)
{
    assert_lacks(optimized_ssa(LARGE("") "void main() { large(x); large(y); f = 1.0; }"), "large");
    assert_int_equal(calls_in(LARGE("k = 1;") "void main() { large(x); large(y); }"), 2);
}

TEST(a_global_is_read_again_only_after_a_call_that_may_write_it)
{
    static const char caller[] = "void main() { g = 1.0; f = large(large(x)); color.x = g; }";
    assert_lacks(optimized_ssa(arena_format(&bench->arena, LARGE("") "%s", caller)),
                 "g = variable");
    assert_contains(optimized_ssa(arena_format(&bench->arena, LARGE("g = a;") "%s", caller)),
                    "load float g");
    assert_parts(optimized_ssa(arena_format(&bench->arena, LARGE("a += g;") "%s", caller)),
                 "store g 1.0|load float g");
}

static size_t
size_of_call_tree(unsigned depth)
{
    struct text source = {.arena = &bench->arena};
    text_add(&source, "float f0(float a) { return sin(a); }");
    for (unsigned i = 0; i < depth; i++)
        text_format(&source, "float f%u(float a) { return f%u(a) * f%u(a + 1.0); }", i + 1, i, i);
    text_format(&source, "void main() { f = f%u(x); }", depth);
    return count_occurrences(optimized_ssa(text_string(&source)), "\n");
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
    const char *ssa = optimized_ssa(text_string(&source));
    assert_in_range(count_occurrences(ssa, "call float small"), 1, 1500);
    assert_lacks(ssa, "variable local");
    assert_lacks(ssa, "variable temporary");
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
