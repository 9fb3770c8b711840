#include "support/support.h"
#include "visitors/visitors.h"

TEST(a_coordinate_is_divided_by_the_size)
{
    ir_shader *shader =
        read_ir("(declare uniform sampler2DRect r) (declare private vec4 v)"
                " (declare private vec3 p) (declare private ivec2 i) (function void main (body"
                " (assign v (texture sample vec4 (sampler r) (coordinate (swizzle p xy))))))");
    ir_lower_rectangles(shader);
    assert_ir(shader,
              "(declare uniform sampler2D r) (declare private vec4 v) (declare private vec3 p)"
              " (declare private ivec2 i) (function void main (body (assign v"
              " (texture sample vec4 (sampler r) (coordinate (div vec2 (swizzle p xy)"
              " (convert vec2 (texture size ivec2 (sampler r) (lod 0)))))))))");
}

TEST(a_projection_keeps_its_divisor)
{
    ir_shader *shader =
        read_ir("(declare uniform sampler2DRect r) (declare private vec4 v)"
                " (declare private vec3 p) (declare private ivec2 i) (function void main (body"
                " (assign v (texture sample_projected vec4 (sampler r) (coordinate p)))))");
    ir_lower_rectangles(shader);
    assert_ir(shader,
              "(declare uniform sampler2D r) (declare private vec4 v) (declare private vec3 p)"
              " (declare private ivec2 i) (function void main (body (assign v"
              " (texture sample_projected vec4 (sampler r) (coordinate (div vec3 p"
              " (construct vec3 (convert vec2 (texture size ivec2 (sampler r)"
              " (lod 0))) 1.0)))))))");
}

TEST(a_fetch_gets_a_level)
{
    ir_shader *shader =
        read_ir("(declare uniform sampler2DRect r) (declare private vec4 v)"
                " (declare private vec3 p) (declare private ivec2 i) (function void main (body"
                " (assign v (texture fetch vec4 (sampler r) (coordinate i)))))");
    ir_lower_rectangles(shader);
    assert_ir(shader,
              "(declare uniform sampler2D r) (declare private vec4 v) (declare private vec3 p)"
              " (declare private ivec2 i) (function void main (body (assign v"
              " (texture fetch vec4 (sampler r) (coordinate i) (lod 0)))))");
}

TEST(an_image_only_changes_its_type)
{
    ir_shader *shader =
        read_ir("(declare uniform image2DRect r) (declare private vec4 v)"
                " (declare private vec3 p) (declare private ivec2 i) (function void main (body"
                " (assign v (texture texel vec4 (sampler r) (coordinate i)))))");
    ir_lower_rectangles(shader);
    assert_ir(shader,
              "(declare uniform image2D r) (declare private vec4 v) (declare private vec3 p)"
              " (declare private ivec2 i) (function void main (body (assign v"
              " (texture texel vec4 (sampler r) (coordinate i)))))");
}

RUN_TESTS(WITH(a_coordinate_is_divided_by_the_size), WITH(a_projection_keeps_its_divisor),
          WITH(a_fetch_gets_a_level), WITH(an_image_only_changes_its_type))
