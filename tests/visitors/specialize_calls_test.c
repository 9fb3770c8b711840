#include "support/support.h"
#include "visitors/visitors.h"

TEST(a_copy_names_the_uniform_and_takes_its_indices)
{
    ir_shader *shader =
        read_ir("(struct S (member sampler2D t) (member float f)) (declare uniform (array S 2) u)"
                " (declare private float x) (declare private int i) (function void f (parameters"
                " (declare in S s) (declare in float y)) (body (assign x (add float"
                " (field s f) y)))) (function void main (body (call f (index u i) 1.0) (call f"
                " (index u (add int i 1)) 2.0) (call f (index u 1) 3.0)))");
    ir_specialize_calls(shader, &bench->diagnostics);
    assert_ir(shader,
              "(struct S (member sampler2D t) (member float f)) (declare uniform (array S 2) u)"
              " (declare private float x) (declare private int i) (function void main (body"
              " (call f i 1.0) (call f (add int i 1) 2.0) (call f@2 3.0))) (function void f"
              " (parameters (declare in int @1) (declare in float y)) (body (assign x"
              " (add float (field (index u @1) f) y)))) (function void f@2 (parameters"
              " (declare in float y@2)) (body (assign x (add float (field"
              " (index u 1) f) y@2))))");
}

TEST(a_counter_is_followed_through_several_calls)
{
    ir_shader *shader =
        read_ir("(declare uniform atomic_uint c) (declare private uint x) (function void g"
                " (parameters (declare in atomic_uint b)) (body (intrinsic counter_read b"
                " (result x)))) (function void f (parameters (declare in atomic_uint a)) (body"
                " (call g a))) (function void main (body (call f c)))");
    ir_specialize_calls(shader, &bench->diagnostics);
    assert_ir(shader, "(declare uniform atomic_uint c) (declare private uint x) (function void main"
                      " (body (call f))) (function void f (body (call g))) (function void g (body"
                      " (intrinsic counter_read c (result x))))");
}

TEST(a_plain_sampler_is_passed_as_it_is)
{
    const char *text = "(declare uniform sampler2D u) (function void f (parameters"
                       " (declare in sampler2D s)) (body)) (function void main (body (call f u)))";
    ir_shader *shader = read_ir(text);
    ir_specialize_calls(shader, &bench->diagnostics);
    assert_ir(shader, text);
}

TEST(a_ray_query_that_is_passed_becomes_a_global)
{
    ir_shader *shader = read_ir(
        "(declare private bool more) (function void f (parameters (declare in rayQueryEXT q))"
        " (body (intrinsic query_proceed q (result more))))"
        " (function void main (body (declare local rayQueryEXT r) (call f r)))");
    ir_specialize_calls(shader, &bench->diagnostics);
    assert_ir(
        shader,
        "(declare private bool more) (declare private rayQueryEXT r) (function void main"
        " (body (call f))) (function void f (body (intrinsic query_proceed r (result more))))");
}

RUN_TESTS(WITH(a_ray_query_that_is_passed_becomes_a_global),
          WITH(a_copy_names_the_uniform_and_takes_its_indices),
          WITH(a_counter_is_followed_through_several_calls),
          WITH(a_plain_sampler_is_passed_as_it_is))
