#include "support/support.h"
#include "visitors/visitors.h"

static ir_shader *
lowered(const char *text, bool is_inverted)
{
    ir_shader *shader = read_ir(text);
    ir_uses uses = ir_find_uses(shader);
    ir_lower_conventions(shader, &uses, is_inverted);
    assert_true(ir_validate(shader, &bench->diagnostics));
    return shader;
}

/* A fragment shader with these properties, which reads the expression. */
static const char *
reading(const char *properties, const char *expression)
{
    return arena_format(
        &bench->arena,
        "(glir-ir 1) (shader fragment %s) (declare input vec4 c :system=frag_coord)"
        " (declare input vec2 p :system=point_coord) (declare input vec2 s :system=sample_position)"
        " (declare input float v :location=0) (declare private float x)"
        " (function void main (body (assign x %s)))",
        properties, expression);
}

TEST(the_instance_is_counted_from_the_first_of_the_draw)
{
    assert_ir(
        lowered("(glir-ir 1) (shader vertex) (declare input int v :system=vertex_id)"
                " (declare input int i :system=instance_id) (declare private int x)"
                " (function void main (body (assign x (add int v i))))",
                false),
        "(glir-ir 1) (shader vertex) (declare input int gl_BaseInstance :system=base_instance)"
        " (declare input int v :system=vertex_index)"
        " (declare input int i :system=instance_index) (declare private int x)"
        " (function void main (body (assign x (add int v (sub int i gl_BaseInstance)))))");
}

TEST(integer_centres_are_half_a_pixel_less)
{
    assert_ir(lowered(reading(":pixel_center_integer", "(swizzle c y)"), false),
              reading("", "(swizzle (sub vec4 c (constant vec4 0.5 0.5 0.0 0.0)) y)"));
}

TEST(y_is_mirrored_where_gl_counts_it_from_the_other_side)
{
    static const struct {
        const char *properties, *expression;
        bool is_mirrored[2]; /* if gl_Position is not inverted, and if it is */
        const char *sign;
    } rows[] = {
        {"", "(swizzle c y)", {false, true}, "(sub float gl_FramebufferHeight (swizzle c y))"},
        {":origin_upper_left", "(swizzle c y)", {true, false}, "gl_FramebufferHeight"},
        {"", "(swizzle p y)", {true, false}, "(sub float 1.0 (swizzle p y))"},
        {"", "(swizzle s y)", {false, true}, "(sub float 1.0 (swizzle s y))"},
        {":origin_upper_left",
         "(ddy_fine float v)",
         {false, true},
         "(neg float (ddy_fine float v))"},
        {"", "(ddx float v)", {false, false}, "neg"},
        {"", "(at_offset float v (constant vec2 0.25 0.5))", {false, true}, "0.25 -0.5"},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(rows); i++) {
        const char *text =
            printed(lowered(reading(rows[i / 2].properties, rows[i / 2].expression), i % 2));
        (rows[i / 2].is_mirrored[i % 2] ? assert_contains : assert_lacks)(text, rows[i / 2].sign);
        assert_lacks(text, "origin_upper_left");
    }
}

TEST(what_main_never_reaches_needs_no_uniform)
{
    assert_lacks(printed(lowered("(glir-ir 1) (shader fragment :origin_upper_left)"
                                 " (declare input vec4 c :system=frag_coord)"
                                 " (function vec4 f (body (return c))) (function void main (body))",
                                 false)),
                 "uniform");
}

RUN_TESTS(WITH(the_instance_is_counted_from_the_first_of_the_draw),
          WITH(integer_centres_are_half_a_pixel_less),
          WITH(y_is_mirrored_where_gl_counts_it_from_the_other_side),
          WITH(what_main_never_reaches_needs_no_uniform))
