/* What the survey finds out about functions. */
#include "ssa/survey.h"
#include "support/support.h"

static struct survey survey;
static ir_shader *shader;

static void
survey_of(const char *source)
{
    shader = read_ir(compile_to(GLIR_OUTPUT_IR, GLIR_STAGE_FRAGMENT, source));
    survey = ssa_survey(shader);
}

static const struct function_facts *
facts_of(const char *name)
{
    IR_FOR_EACH_AS (ir_function, function, &shader->functions) {
        if (string_equals(function->name, name))
            return &survey.functions[function->number];
    }
    fail_test("there is no function %s", name);
}

static bool
returns_early(const char *body)
{
    survey_of(arena_format(&bench->arena,
                           "#version 450\nvoid f(int n) { %s } void main() { f(1); }", body));
    return facts_of("f")->returns_early;
}

TEST(a_return_is_early_unless_guards_can_make_it_last)
{
    assert_false(returns_early("n++; return;"));
    assert_false(returns_early("if (n > 0) return; n++; if (n > 1) return; else n--; n++;"));
    assert_false(returns_early("if (n > 0) { if (n > 1) return; n++; }"));
    assert_true(returns_early("if (n > 0) { if (n > 1) return; } n++;"));
    assert_true(returns_early("if (n > 0) n++; else return; n++;"));
    assert_true(returns_early("while (n > 0) return;"));
    assert_true(returns_early("switch (n) { case 0: return; }"));
}

TEST(only_calls_that_main_reaches_count)
{
    survey_of(GLSL(
        void leaf() {}
        void unused() { leaf(); }
        void middle() { leaf(); leaf(); }
        void main() { middle(); }));
    assert_int_equal(facts_of("leaf")->callers, 2);
    assert_int_equal(facts_of("middle")->callers, 1);
    assert_int_equal(facts_of("unused")->callers, 0);
    assert_int_equal(facts_of("middle")->size, 3 + 2 * facts_of("leaf")->size);
}

TEST(effects_come_up_from_the_callees)
{
    survey_of(GLSL(
        int written, by_main, unwritten;
        void set(out int n) { n = unwritten; }
        void writes() { set(written); }
        void kills() { discard; }
        void both() { writes(); kills(); }
        void main() { both(); by_main = 1; }));
    assert_false(facts_of("set")->has_effects);
    assert_true(facts_of("kills")->has_effects && !facts_of("kills")->writes_globals);
    assert_true(facts_of("both")->writes_globals);
    assert_true(facts_of("both")->is_straight && !facts_of("kills")->is_straight);
    assert_int_equal(survey.written_in_calls.count, 1);
    assert_string_equal(survey.written_in_calls.items[0]->name, "written");
    assert_true(survey.is_written[ir_find_global(shader, IR_MODE_PRIVATE, "by_main")->number]);
    assert_false(survey.is_written[ir_find_global(shader, IR_MODE_PRIVATE, "unwritten")->number]);
}

TEST(each_arm_of_a_ladder_is_one_deeper)
{
    survey_of(GLSL(void main() { int n; for (;;) if (n == 1) n++; else if (n == 2) break; }));
    assert_int_equal(facts_of("main")->depth, 3);
}

RUN_TESTS(WITH(a_return_is_early_unless_guards_can_make_it_last),
          WITH(only_calls_that_main_reaches_count), WITH(effects_come_up_from_the_callees),
          WITH(each_arm_of_a_ladder_is_one_deeper))
