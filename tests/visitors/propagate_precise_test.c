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

TEST(it_stays_within_a_function)
{
    assert_marks("(declare private float g) (declare output float result :precise)"
                 " (function void f (body (assign g (mul float g g)))) (function void main (body "
                 "(call f) (assign result (add float! g g))))");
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
          WITH(it_stays_within_a_function), WITH(a_precise_member_does_not_spread_to_its_neighbour),
          WITH(an_argument_for_a_precise_parameter_is_precise))
