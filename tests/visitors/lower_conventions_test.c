#include "support/support.h"
#include "visitors/visitors.h"

TEST(ids_become_indices)
{
    ir_shader *shader =
        read_ir("(glir-ir 1) (shader vertex) (declare input int v :system=vertex_id)"
                " (declare input int i :system=instance_id)");
    ir_lower_conventions(shader);
    assert_ir(shader, "(glir-ir 1) (shader vertex) (declare input int v :system=vertex_index)"
                      " (declare input int i :system=instance_index)");
}

TEST(integer_centres_are_half_a_pixel_less)
{
    ir_shader *shader =
        read_ir("(glir-ir 1) (shader fragment :pixel_center_integer)"
                " (declare input vec4 c :system=frag_coord) (declare private float x)"
                " (function void main (body (assign x (swizzle c y))))");
    ir_lower_conventions(shader);
    assert_ir(shader, "(declare input vec4 c :system=frag_coord) (declare private float x)"
                      " (function void main (body (assign x (swizzle (sub vec4 c"
                      " (constant vec4 0.5 0.5 0.0 0.0)) y))))");
}

TEST(other_centres_stay)
{
    const char *text = "(declare input vec4 c :system=frag_coord) (declare private float x)"
                       " (function void main (body (assign x (swizzle c y))))";
    ir_shader *shader = read_ir(text);
    ir_lower_conventions(shader);
    assert_ir(shader, text);
}

RUN_TESTS(WITH(ids_become_indices), WITH(integer_centres_are_half_a_pixel_less),
          WITH(other_centres_stay))
