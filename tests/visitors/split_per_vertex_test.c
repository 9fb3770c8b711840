#include "support/support.h"
#include "visitors/visitors.h"

TEST(each_member_that_is_named_gets_a_variable)
{
    ir_shader *shader =
        read_ir("(glir-ir 1) (shader geometry) (block gl_PerVertex"
                " (member vec4 gl_Position :system=position)"
                " (member float gl_PointSize :system=point_size)) (declare input"
                " (array gl_PerVertex 3) gl_in) (declare private vec4 v) (declare private int i)"
                " (function void main (body (assign v (field (index gl_in i) gl_Position))))");
    ir_split_per_vertex(shader);
    assert_ir(shader, "(glir-ir 1) (shader geometry) (declare input"
                      " (array vec4 3) gl_Position :system=position) (declare private vec4 v)"
                      " (declare private int i) (function void main (body (assign v"
                      " (index gl_Position i))))");
}

TEST(listed_members_stay_with_their_feedback)
{
    ir_shader *shader = read_ir("(glir-ir 1) (shader vertex) (block gl_PerVertex"
                                " (member vec4 gl_Position :system=position :xfb_offset=4)"
                                " (member float gl_PointSize :system=point_size))"
                                " (declare output gl_PerVertex b :xfb_buffer=1 :redeclared)");
    ir_split_per_vertex(shader);
    assert_ir(
        shader,
        "(glir-ir 1) (shader vertex)"
        " (declare output vec4 gl_Position :system=position :xfb_buffer=1 :xfb_offset=4 :listed)"
        " (declare output float gl_PointSize :system=point_size :listed)");
}

RUN_TESTS(WITH(each_member_that_is_named_gets_a_variable),
          WITH(listed_members_stay_with_their_feedback))
