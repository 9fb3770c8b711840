#include "support/support.h"
#include "visitors/visitors.h"

TEST(samplers_leave_their_struct)
{
    ir_shader *shader =
        read_ir("(struct S (member (array sampler2D 3) t) (member sampler2D one))"
                " (declare uniform (array S 2) s) (declare private int i) (function void main"
                " (body (declare local ivec2 v) (assign v (texture size ivec2 (sampler (index"
                " (field (index s i) t) 2)) (lod 0)))))");
    ir_flatten_resources(shader);
    assert_ir(shader,
              "(struct S (member (array sampler2D 3) t) (member sampler2D one))"
              " (declare uniform (array S 2) s) (declare private int i) (declare uniform"
              " (array sampler2D 6) s.t) (declare uniform (array sampler2D 2) s.one)"
              " (function void main (body (declare local ivec2 v) (assign v (texture size ivec2"
              " (sampler (index s.t (add int (mul int i 3) 2))) (lod 0)))))");
}

TEST(arrays_of_arrays_of_blocks_get_one_dimension)
{
    ir_shader *shader =
        read_ir("(block B :std430 (member int a :offset=0)) (declare buffer (array"
                " (array B 3) 2) b :binding=4) (function void main (body (assign (field (index"
                " (index b 1) 2u) a) 0)))");
    ir_flatten_resources(shader);
    assert_ir(shader, "(block B :std430 (member int a :offset=0)) (declare buffer"
                      " (array B 6) b :binding=4) (function void main (body (assign (field"
                      " (index b 5) a) 0)))");
}

TEST(a_plain_array_stays)
{
    const char *text =
        "(declare uniform (array sampler2D 2) s) (function void main (body"
        " (declare local ivec2 v) (assign v (texture size ivec2 (sampler (index s 1))"
        " (lod 0)))))";
    ir_shader *shader = read_ir(text);
    ir_flatten_resources(shader);
    assert_ir(shader, text);
}

#define SIZE_OF_ELEMENT(index)                                                                 \
    "(struct S (member sampler2D t)) (declare uniform (array S 2) u) (declare private int i) " \
    "(function void main (body"                                                                \
    " (declare local ivec2 v) (assign v (texture size ivec2 (sampler (field (index u " index   \
    ") t)) (lod 0)))))"

TEST(scattered_resources_stand_before_their_struct_unless_an_index_is_not_constant)
{
    ir_shader *shader = read_ir(SIZE_OF_ELEMENT("1"));
    ir_scatter_resources(shader, &(ir_arguments){0});
    assert_parts(printed(shader), "(declare uniform sampler2D u[0].t)\n(declare uniform sampler2D "
                                  "u[1].t)\n|(sampler u[1].t)");
    shader = read_ir(SIZE_OF_ELEMENT("i"));
    ir_scatter_resources(shader, &(ir_arguments){0});
    assert_parts(printed(shader),
                 "(declare uniform (array sampler2D 2) u.t)|(sampler (index u.t i))");
}

RUN_TESTS(WITH(samplers_leave_their_struct), WITH(arrays_of_arrays_of_blocks_get_one_dimension),
          WITH(a_plain_array_stays),
          WITH(scattered_resources_stand_before_their_struct_unless_an_index_is_not_constant))
