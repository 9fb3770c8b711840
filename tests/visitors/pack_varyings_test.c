#include "support/support.h"
#include "visitors/visitors.h"

static void
pack_all(ir_shader *shader, ir_base base)
{
    ir_variable *varyings[] = {ir_as_variable(shader->globals.first),
                               ir_as_variable(shader->globals.last)};
    ir_pack_varyings(shader, varyings, ir_list_length(&shader->globals), "p", base);
}

TEST(outputs_are_copied_out_without_gaps)
{
    ir_shader *shader =
        read_ir("(glir-ir 1) (shader vertex) (declare output vec3 a) (declare output"
                " (array int 2) b :flat) (function void main (body))");
    pack_all(shader, IR_BASE_UINT);
    assert_ir(shader,
              "(glir-ir 1) (shader vertex) (declare output (array uvec4 2) p)"
              " (declare private vec3 a) (declare private (array int 2) b) (function void main"
              " (body (call gl_PackVaryings))) (function void gl_PackVaryings (body (assign"
              " (swizzle (index p 0) x) (bitcast uint (swizzle a x))) (assign (swizzle"
              " (index p 0) y) (bitcast uint (swizzle a y))) (assign (swizzle (index p 0) z)"
              " (bitcast uint (swizzle a z))) (assign (swizzle (index p 0) w) (bitcast uint"
              " (index b 0))) (assign (swizzle (index p 1) x) (bitcast uint (index b 1)))))");
}

TEST(a_block_is_copied_in_for_each_vertex)
{
    ir_shader *shader =
        read_ir("(glir-ir 1) (shader geometry) (block B (member float f :flat)) (declare input"
                " (array B 2) b) (function void main (body))");
    pack_all(shader, IR_BASE_FLOAT);
    assert_ir(shader,
              "(glir-ir 1) (shader geometry) (declare input (array (array vec4 1) 2) p)"
              " (struct B (member float f)) (declare private (array B 2) b) (initializers"
              " (assign (field (index b 0) f) (swizzle (index (index p 0) 0) x)) (assign (field"
              " (index b 1) f) (swizzle (index (index p 1) 0) x))) (function void main (body))");
}

RUN_TESTS(WITH(outputs_are_copied_out_without_gaps), WITH(a_block_is_copied_in_for_each_vertex))
