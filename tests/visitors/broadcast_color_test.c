#include "support/support.h"
#include "visitors/visitors.h"

static const char before[] =
    "(declare output vec4 gl_FragColor :location=0) (function void main (body))";

TEST(the_colour_is_copied_to_the_other_buffers_at_the_end)
{
    ir_shader *shader = read_ir(before);
    ir_broadcast_color(shader, 3);
    assert_ir(shader, "(declare output (array vec4 2) gl_FragColorCopies :location=1)"
                      " (declare output vec4 gl_FragColor :location=0)"
                      " (function void main (body (call gl_BroadcastColor)))"
                      " (function void gl_BroadcastColor (body"
                      " (assign (index gl_FragColorCopies 0) gl_FragColor)"
                      " (assign (index gl_FragColorCopies 1) gl_FragColor)))");
}

TEST(one_buffer_or_another_output_needs_nothing)
{
    ir_shader *shader = read_ir(before);
    ir_broadcast_color(shader, 1);
    assert_ir(shader, before);

    const char *own = "(declare output vec4 color :location=0) (function void main (body))";
    shader = read_ir(own);
    ir_broadcast_color(shader, 3);
    assert_ir(shader, own);
}

RUN_TESTS(WITH(the_colour_is_copied_to_the_other_buffers_at_the_end),
          WITH(one_buffer_or_another_output_needs_nothing))
