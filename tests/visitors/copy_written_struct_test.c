#include "support/support.h"
#include "visitors/visitors.h"

#define STRUCTS "(struct S (member sampler2D t) (member float f)) "

static bool
copy_parameter(ir_shader *shader)
{
    ir_function *function = ir_as_function(shader->functions.last);
    bool is_copied = ir_copy_if_written(
        shader, function, ir_as_variable(function->parameters.first), &bench->diagnostics);
    ir_refresh_types(shader);
    return is_copied;
}

TEST(plain_members_move_and_samplers_stay)
{
    ir_shader *shader = read_ir(
        STRUCTS
        "(function void g (parameters (declare in sampler2D t) (declare in float x)) (body))"
        " (function void f (parameters (declare in (array S 2) s)) (body"
        " (assign (field (index s 0) f) 1.0) (call g (field (index s 1) t) (field (index s 1) "
        "f))))");
    assert_true(copy_parameter(shader));
    assert_parts(printed(shader), "(assign (field (index s@2 0) f) (field (index s 0) f))"
                                  "|(assign (field (index s@2 1) f) (field (index s 1) f))|(assign "
                                  "(field (index s@2 0) f) 1.0)"
                                  "|(call g (field (index s 1) t) (field (index s@2 1) f))");
}

TEST(one_that_is_only_read_is_left_alone)
{
    const char *text =
        "(declare private float x) " STRUCTS "(function void f (parameters (declare in "
        "S s)) (body (assign x (field s f))))";
    ir_shader *shader = read_ir(text);
    assert_false(copy_parameter(shader));
    assert_ir(shader, text);
}

TEST(one_that_is_written_is_not_passed_on)
{
    glir_set_option(bench->context, GLIR_OPTION_SOURCE, GLIR_SOURCE_GL);
    assert_contains(diagnostics_of(compile(GLIR_STAGE_VERTEX, GLSL(
        struct S { sampler2D t; float f; }; uniform S u;
        float g(S s) { return s.f; } float f(S s) { s.f = 1.0; return g(s); }
        void main() { gl_PointSize = f(u); }))), "'s' holds an opaque type and is written");
}

RUN_TESTS(WITH(plain_members_move_and_samplers_stay), WITH(one_that_is_only_read_is_left_alone),
          WITH(one_that_is_written_is_not_passed_on))
