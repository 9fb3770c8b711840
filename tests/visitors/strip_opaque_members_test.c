#include "support/support.h"
#include "visitors/visitors.h"

TEST(the_other_members_close_up)
{
    ir_shader *shader =
        read_ir("(struct S (member sampler2D t) (member float f)) (struct O"
                " (member samplerCube c) (member S inner)) (declare uniform (array O 2) u)"
                " (declare private float x) (function void main (body (assign x (field (field"
                " (index u 1) inner) f))))");
    ir_strip_opaque_members(shader);
    assert_ir(shader,
              "(struct S (member float f)) (struct O (member S inner)) (declare uniform"
              " (array O 2) u) (declare private float x) (function void main (body (assign x"
              " (field (field (index u 1) inner) f))))");
}

TEST(a_struct_of_samplers_alone_goes)
{
    ir_shader *shader = read_ir("(struct S (member (array sampler2D 3) t) (member sampler2D one))"
                                " (declare uniform S s) (declare uniform sampler2D t)");
    ir_strip_opaque_members(shader);
    assert_ir(shader, "(declare uniform sampler2D t)");
}

TEST(a_blank_keeps_the_place_of_each)
{
    ir_shader *shader =
        read_ir("(struct S (member (array sampler2D 3) t) (member float f)) (declare uniform S s)"
                " (declare private float x) (function void main (body (assign x (field s f))))");
    ir_blank_opaque_members(shader);
    assert_ir(shader,
              "(struct S (member (array int 3) /*t*/) (member float f)) (declare uniform S s)"
              " (declare private float x) (function void main (body (assign x (field s f))))");
}

RUN_TESTS(WITH(the_other_members_close_up), WITH(a_struct_of_samplers_alone_goes),
          WITH(a_blank_keeps_the_place_of_each))
