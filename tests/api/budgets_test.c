/* The limits that an embedder can set, and the stack that they keep the compiler within. */
#include "support/support.h"

#include <pthread.h>

static const char *
repeated(const char *text, size_t count)
{
    struct text all = {.arena = &bench->arena};
    for (size_t i = 0; i < count; i++)
        text_add(&all, text);
    return text_string(&all);
}

/* Each file includes one with a shorter name, down to none. */
static void
include_shorter(void *user UNUSED, glir_include *include, const char *name,
                const char *includer UNUSED, bool angled UNUSED)
{
    const char *text = name[1] ? arena_format(&bench->arena, "#include \"%s\"\n", name + 1) : "";
    glir_include_provide(include, name, text, strlen(text));
}

TEST(each_budget_takes_as_much_as_it_says_and_no_more)
{
    static const struct row {
        glir_budget budget;
        size_t needed;
        const char *source, *refusal;
    } rows[] = {
        {GLIR_BUDGET_SOURCE_BYTES, 15, "void main() {}\n",
         "1:1: error: there are more than 14 bytes"},
        {GLIR_BUDGET_SOURCE_BYTES, 27, "#include \"ab\"\n",
         "1:10: error: there are more than 26 bytes"},
        {GLIR_BUDGET_NESTING, 4, "void main() { {{{{}}}} }",
         "1:18: error: this is nested more than 3 deep"},
        {GLIR_BUDGET_MACRO_TOKENS, 3, "#define A int a;\nA",
         "2:1: error: macros expand to more than 2"},
        {GLIR_BUDGET_INCLUDE_DEPTH, 3, "#include \"abc\"\n",
         "1:10: error: #include is nested more than 2"},
        {GLIR_BUDGET_INCLUDE_DEPTH, 1, "#include \"a\"\n",
         "1:10: error: #include is nested more than 0"},
        {GLIR_BUDGET_STEPS, 1, "void f(); void f();void g() { f(); }",
         "error: compiling this takes more than 0 steps"},
        {GLIR_BUDGET_STEPS, 2, "struct S { int a, b; }; void f(S s);",
         "1:32: error: compiling this takes more"},
        {GLIR_BUDGET_STEPS, 12, "int a[3]; bool b = a == a;",
         "1:22: error: compiling this takes more"},
        {GLIR_BUDGET_INCLUDES, 2, "#include \"a\"\n#include \"a\"\n",
         "2:10: error: there are more than 1 #include"},
    };
    glir_set_option(bench->context, GLIR_OPTION_GLSL_VERSION, 450);
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_NONE);
    glir_set_include_callback(bench->context, include_shorter, NULL);
    for (const struct row *row = rows; row < rows + COUNT_OF(rows); row++) {
        size_t usual = glir_get_budget(bench->context, row->budget);
        assert_true(glir_set_budget(bench->context, row->budget, row->needed - 1));
        assert_contains(diagnostics_of(compile(GLIR_STAGE_VERTEX, row->source)), row->refusal);
        assert_true(glir_set_budget(bench->context, row->budget, row->needed));
        compile_well(GLIR_STAGE_VERTEX, row->source);
        assert_true(glir_set_budget(bench->context, row->budget, usual));
    }
}

TEST(errors_stop_at_their_budget)
{
    glir_set_budget(bench->context, GLIR_BUDGET_ERRORS, 2);
    assert_parts(diagnostics_of(compile(GLIR_STAGE_VERTEX, GLSL(int i = p, j = q, k = r, l = s;))),
                                "'p'|'q'|too many errors|!'r'");
}

TEST(a_program_counts_all_its_sources)
{
    glir_program *program =
        program_from(SHADER(vert, 450, void main() {}) SHADER(frag, 450, void main() {}));
    glir_set_budget(bench->context, GLIR_BUDGET_SOURCE_BYTES, 2 * strlen(GLSL(void main() {})) - 1);
    assert_contains(diagnostics_of(glir_link(program)), "bytes of source");
    glir_set_budget(bench->context, GLIR_BUDGET_SOURCE_BYTES, 2 * strlen(GLSL(void main() {})));
    link_well(program);
}

/* Wherever the work is cut short, the refusal is whole and the context goes on. */
TEST(memory_runs_out_of_its_budget_at_any_point)
{
    const char *source = arena_format(&bench->arena, "#version 450\nfloat x; void main() {%s}",
                                      repeated("x = sin(x) + 1.0;", 200));
    size_t budget = 1;
    for (;; budget += budget / 4 + 1) {
        glir_context *context = glir_context_create();
        glir_set_budget(context, GLIR_BUDGET_MEMORY_BYTES, budget);
        const glir_result *result =
            glir_compile(context, GLIR_STAGE_VERTEX, "a", source, strlen(source));
        bool is_enough = glir_result_status(result) == GLIR_STATUS_SUCCESS;
        if (!is_enough)
            assert_contains(glir_result_log(result),
                            "a:1:1: error: compiling this takes more than");
        glir_set_budget(context, GLIR_BUDGET_MEMORY_BYTES, SIZE_MAX);
        assert_non_null(glir_result_data(
            glir_compile(context, GLIR_STAGE_VERTEX, "a", source, strlen(source))));
        glir_context_destroy(context);
        if (is_enough)
            break;
    }
    /* The validator's tables count too, once for each pass. */
    assert_in_range(budget, 100 << 10, (GLIR_VALIDATES_IR ? 16 : 4) << 20);
}

TEST(budgets_refuse_what_they_cannot_keep_to)
{
    assert_false(glir_set_budget(bench->context, (glir_budget)99, 1));
    assert_false(glir_set_budget(bench->context, GLIR_BUDGET_ERRORS, 0));
    assert_false(glir_set_budget(bench->context, GLIR_BUDGET_SOURCE_BYTES, SIZE_MAX));
    assert_int_equal(glir_get_budget(bench->context, GLIR_BUDGET_ERRORS), 100);
    assert_int_equal(glir_get_budget(bench->context, (glir_budget)99), 0);
}

/* ---- The stack */

struct task {
    const char *source;
    const glir_result *result;
};

static void *
run_task(void *user)
{
    struct task *task = user;
    task->result =
        glir_compile(bench->context, GLIR_STAGE_FRAGMENT, "a", task->source, strlen(task->source));
    return NULL;
}

/* As glir.h has it. */
static const glir_result *
compile_on_promised_stack(const char *source)
{
    size_t levels = glir_get_budget(bench->context, GLIR_BUDGET_NESTING);
    struct task task = {source, NULL};
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstacksize(&attributes, MAX(levels * 2, 256) << 10), 0);
    assert_int_equal(pthread_create(&thread, &attributes, run_task, &task), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    return task.result;
}

static const char *
nested(const char *const parts[3], size_t depth)
{
    return arena_format(&bench->arena,
                        "#version 450\n#define F(x) x\n"
                        "float x; float f(float y) { return y; } void main() { %s%s%s; }",
                        repeated(parts[0], depth), parts[1], repeated(parts[2], depth));
}

TEST(the_deepest_nesting_fits_the_stack_that_is_promised)
{
    static const char *const kinds[][3] = {
        {"if (x > 0.0) ", "x++", ""}, {"sin(", "x", ")"}, {"x > 0.0 ? f(x) : ", "x", ""},
        {"for (;;) ", "x++", ""},     {"f(", "x", ")"},   {"F(", "x", ")"},
    };
    static const size_t budgets[] = {32, 128, 256, 1000};
    for (size_t i = 0; i < COUNT_OF(budgets) * 2; i++) {
        size_t budget = budgets[i / 2];
        glir_set_budget(bench->context, GLIR_BUDGET_NESTING, budget);
        glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, i % 2);
        for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
            assert_string_equal(
                glir_result_log(compile_on_promised_stack(nested(kinds[kind], budget - 4))), "");
            assert_contains(
                glir_result_log(compile_on_promised_stack(nested(kinds[kind], budget + 1))),
                "nested more than");
        }
    }
}

TEST(the_deepest_ir_text_fits_that_stack_when_it_is_unrolled)
{
    size_t depth = 3 * glir_get_budget(bench->context, GLIR_BUDGET_NESTING) + 256 - 8;
    const char *text =
        arena_format(&bench->arena,
                     "(glir-ir 1) (shader fragment) (declare private (array int 2) a) "
                     "(declare output float x :location=0) "
                     "(function void main (body (assign x (convert float %s0%s))))",
                     repeated("(index a ", depth), repeated(")", depth));
    glir_set_option(bench->context, GLIR_OPTION_INPUT, GLIR_INPUT_IR);
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_ARB);
    assert_string_equal(glir_result_log(compile_on_promised_stack(text)), "");
}

RUN_TESTS(WITH(each_budget_takes_as_much_as_it_says_and_no_more), WITH(errors_stop_at_their_budget),
          WITH(a_program_counts_all_its_sources), WITH(memory_runs_out_of_its_budget_at_any_point),
          WITH(budgets_refuse_what_they_cannot_keep_to),
          WITH(the_deepest_nesting_fits_the_stack_that_is_promised),
          WITH(the_deepest_ir_text_fits_that_stack_when_it_is_unrolled))
