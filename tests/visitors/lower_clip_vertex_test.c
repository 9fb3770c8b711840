#include "support/support.h"
#include "visitors/visitors.h"

TEST(each_plane_gives_a_distance)
{
    ir_shader *shader = read_ir("(glir-ir 1) (shader vertex) (declare output vec4 gl_ClipVertex)"
                                " (function void main (body))");
    ir_lower_clip_vertex(shader, 2);
    assert_ir(shader,
              "(glir-ir 1) (shader vertex) (declare output"
              " (array float 2) gl_ClipDistance :system=clip_distance) (declare uniform"
              " (array vec4 2) gl_ClipPlane) (declare output vec4 gl_ClipVertex)"
              " (function void main (body (call gl_ClipToPlanes)))"
              " (function void gl_ClipToPlanes (body (assign (index gl_ClipDistance 0)"
              " (dot float gl_ClipVertex (index gl_ClipPlane 0))) (assign"
              " (index gl_ClipDistance 1) (dot float gl_ClipVertex (index gl_ClipPlane 1)))))");
}

TEST(without_the_vertex_nothing_changes)
{
    const char *text = "(glir-ir 1) (shader vertex) (declare uniform (array vec4 2) gl_ClipPlane)"
                       " (function void main (body))";
    ir_shader *shader = read_ir(text);
    ir_lower_clip_vertex(shader, 2);
    assert_ir(shader, text);
}

RUN_TESTS(WITH(each_plane_gives_a_distance), WITH(without_the_vertex_nothing_changes))
