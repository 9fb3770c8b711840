#include "support/support.h"
#include "visitors/visitors.h"

TEST(only_the_old_colours_are_clamped)
{
    ir_shader *shader = read_ir("(glir-ir 1) (shader vertex) (declare output vec4 gl_BackColor)"
                                " (declare output vec4 color) (function void main (body))");
    ir_clamp_colors(shader);
    assert_ir(shader,
              "(glir-ir 1) (shader vertex) (declare output vec4 gl_BackColor)"
              " (declare output vec4 color) (function void main (body (call gl_ClampColors)))"
              " (function void gl_ClampColors (body (assign gl_BackColor"
              " (clamp vec4 gl_BackColor (constant vec4 0.0 0.0 0.0 0.0)"
              " (constant vec4 1.0 1.0 1.0 1.0)))))");
}

TEST(without_them_nothing_changes)
{
    const char *text = "(glir-ir 1) (shader vertex) (declare output vec4 color) (function void main"
                       " (body))";
    ir_shader *shader = read_ir(text);
    ir_clamp_colors(shader);
    assert_ir(shader, text);
}

RUN_TESTS(WITH(only_the_old_colours_are_clamped), WITH(without_them_nothing_changes))
