#include "support/support.h"
#include "visitors/visitors.h"

/* A ! stands for the :precise that the visitor has to add. */
static void
assert_marks(const char *text)
{
    struct text before = {.arena = &bench->arena}, after = {.arena = &bench->arena};
    for (; *text; text++) {
        text_append(&before, text, *text != '!');
        text_append(&after, *text == '!' ? " :precise" : text,
                    *text == '!' ? strlen(" :precise") : 1);
    }
    ir_shader *shader = read_ir(text_string(&before));
    ir_propagate_precise(shader);
    assert_ir(shader, text_string(&after));
}

TEST(it_follows_the_variables_that_feed_the_result)
{
    assert_marks(in_main("(declare local float result :precise) (declare local float a) (declare "
                         "local float b) (declare local float other)"
                         " (loop (body (assign a (mul float! a b)) (assign other (mul float a a)) "
                         "(assign b (neg float! a))))"
                         " (assign result (add float! (mul float! a a) 1.0))"));
}

TEST(it_reaches_the_arguments_of_a_call_but_not_the_body)
{
    assert_marks(
        "(declare output float result :precise) (declare private float other)"
        " (function float f (parameters (declare in float a)) (body (return (mul float a a))))"
        " (function void g (parameters (declare in float b) (declare out float c)) (body))"
        " (function void main (body (call f (neg float! 1.0) (result result))"
        " (call f (neg float 2.0) (result other)) (call g (neg float! 3.0) result)))");
}

TEST(it_leaves_a_function_by_its_parameters_and_by_globals)
{
    assert_marks("(declare private float g) (declare output float result :precise)"
                 " (function void f (parameters (declare in float a) (declare in float b))"
                 " (body (assign result (add float! a g))))"
                 " (function void main (body (assign g (neg float! 1.0))"
                 " (call f (neg float! 2.0) (neg float 3.0))))");
}

TEST(the_source_marks_results_members_and_conditions)
{
    static const char *const sources[] = {
        "precise float f() { return a * a; } void main() { r = f(); }",
        "precise float f(); float f() { return a * a; } void main() { r = f(); }",
        "float f() { return r++; } void main() { precise float p = a * a > 1.0 ? f() : 0.0; }",
        "struct S { precise float m; } s; void main() { s.m = a * a; }",
        "out B { precise float m; } o; void main() { o.m = a * a; }",
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        glir_set_option(bench->context, GLIR_OPTION_AUTO_LOCATIONS, true);
        assert_contains(
            compile_to(GLIR_OUTPUT_IR, GLIR_STAGE_VERTEX,
                       arena_format(&bench->arena, "#version 450\nfloat a, r; %s", sources[i])),
            "(mul float :precise a a)");
    }
}

TEST(a_precise_member_does_not_spread_to_its_neighbour)
{
    assert_marks("(block B (member float a :precise) (member float b)) (declare output B o)"
                 " (function void main (body (assign (field o a) (neg float! 1.0)) (assign (field "
                 "o b) (neg float 1.0))))");
}

TEST(an_argument_for_a_precise_parameter_is_precise)
{
    assert_marks("(function void f (parameters (declare in float a :precise) (declare in float "
                 "b))) (function void main (body (call f (neg float! 1.0) (neg float 1.0))))");
}

TEST(it_goes_through_an_intrinsic)
{
    assert_marks(
        in_main("(declare local float result :precise) (declare local float sum) (intrinsic "
                "subgroup_add (neg float! 1.0) (result sum)) (assign result sum)"));
}

RUN_TESTS(WITH(it_goes_through_an_intrinsic), WITH(it_follows_the_variables_that_feed_the_result),
          WITH(it_reaches_the_arguments_of_a_call_but_not_the_body),
          WITH(it_leaves_a_function_by_its_parameters_and_by_globals),
          WITH(the_source_marks_results_members_and_conditions),
          WITH(a_precise_member_does_not_spread_to_its_neighbour),
          WITH(an_argument_for_a_precise_parameter_is_precise))
