#include "support/support.h"
#include "visitors/visitors.h"

TEST(the_block_has_the_members_of_other_stages_too)
{
    const ir_shader *other =
        read_ir("(declare uniform vec3 a) (declare uniform (array float 2) b)");
    ir_shader *shader =
        read_ir("(declare uniform (array float 2) b :location=1) (declare uniform sampler2D s)"
                " (declare private float x) (function void main (body (assign x (index b 1))))");
    const ir_variable *members[] = {ir_as_variable(other->globals.first),
                                    ir_as_variable(other->globals.last)};
    ir_gather_uniforms(shader,
                       &(ir_gathering){ir_default_block_name, IR_MODE_UNIFORM, members, 2, true});
    assert_ir(shader, "(block gl_DefaultUniformBlock :std140 (member vec3 a :offset=0) (member"
                      " (array float 2) b :offset=16)) (declare uniform gl_DefaultUniformBlock @1)"
                      " (declare uniform sampler2D s) (declare private float x) (function void main"
                      " (body (assign x (index (field @1 b) 1))))");
}

TEST(a_stage_without_loose_uniforms_gets_no_block)
{
    const char *text = "(declare uniform sampler2D s)";
    ir_shader *shader = read_ir(text);
    const ir_variable *foreign = ir_as_variable(read_ir("(declare uniform vec3 a)")->globals.first);
    assert_null(
        ir_gather_uniforms(shader, &(ir_gathering){"B", IR_MODE_UNIFORM, &foreign, 1, true}));
    assert_ir(shader, text);
}

RUN_TESTS(WITH(the_block_has_the_members_of_other_stages_too),
          WITH(a_stage_without_loose_uniforms_gets_no_block))
