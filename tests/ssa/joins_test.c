/* Code that would need phis by the square of its size. */
#include "support/results.h"

#define FIVE(text) text text text text text

/* The body of a function of `s`, which is 7. `each` is repeated, with a number for every #. */
static const struct shape {
    const char *before, *each, *after;
    int32_t sum, sum_for_each; /* of the variables, afterwards */
} shapes[] = {
    {"switch (s) {", "case #: v# = s; break;", "}", 7, 0},
    {"switch (s) {", "case #: v# += one;", "}", -7, 1},
    {"", "if (s == #) v# = s; else ", "{}", 7, 0},
    {"for (int i = 0; i < s; i++) {", "v# += one; if (s == #) break;", "}", 8, 0},
    {"for (int i = 0; i < s; i++) {", "v# += one; if (s == #) continue;", "}", 7 * 8, 0},
    {"", "v# += one; if (s == #) return;", "", 8, 0},
    {FIVE(FIVE("for (int i = 0; i < one; i++)")) "{", "v# += one;", "}", 0, 1},
};

static void
repeat(struct text *out, const char *pattern, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        for (const char *at = pattern; *at; at++) {
            if (*at == '#')
                text_format(out, "%u", i);
            else
                text_format(out, "%c", *at);
        }
    }
}

static const char *
source_of(const struct shape *shape, unsigned count)
{
    struct text out = {.arena = &bench->arena};
    text_add(&out, COMPUTE());
    repeat(&out, "int v# = 0;", count);
    text_format(&out, "void change(int s) { %s", shape->before);
    repeat(&out, shape->each, count);
    text_format(&out, "%s } void main() { change(7 * one); int sum = 0;", shape->after);
    repeat(&out, "sum += v#;", count);
    text_add(&out, "for (int later = 0; later < one; later++) put(sum); }");
    return text_string(&out);
}

static size_t
size_of(const char *source, bool optimizes)
{
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, optimizes);
    const glir_result *result = compile(GLIR_STAGE_COMPUTE, source);
    assert_string_equal(diagnostics_of(result), "");
    return glir_result_size(result);
}

TEST(the_module_stays_near_its_size_without_the_optimizer)
{
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        for (unsigned count = 200; count <= 600; count += 200) {
            const char *source = source_of(&shapes[i], count);
            assert_in_range(size_of(source, true), 1, 2 * size_of(source, false) + 40000);
        }
    }
}

TEST(what_is_left_to_memory_is_right)
{
    enum { COUNT = 200 };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const char *source = source_of(&shapes[i], COUNT);
        EXPECT(source, shapes[i].sum + COUNT * shapes[i].sum_for_each);
        assert_contains(compile_to(GLIR_OUTPUT_SSA, GLIR_STAGE_COMPUTE, source),
                        "variable private");
    }
}

TEST(within_the_budget_nothing_is_left_to_memory)
{
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        assert_lacks(compile_to(GLIR_OUTPUT_SSA, GLIR_STAGE_COMPUTE, source_of(&shapes[i], 40)),
                     "variable private");
}

TEST(the_code_after_it_has_phis_again)
{
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    assert_parts(compile_to(GLIR_OUTPUT_SSA, GLIR_STAGE_COMPUTE, source_of(&shapes[0], 600)),
                 "v599 = variable|= phi int|!later = variable");
}

RUN_TESTS(WITH(the_module_stays_near_its_size_without_the_optimizer),
          WITH(what_is_left_to_memory_is_right), WITH(within_the_budget_nothing_is_left_to_memory),
          WITH(the_code_after_it_has_phis_again))
