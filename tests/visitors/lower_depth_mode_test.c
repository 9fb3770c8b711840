#include "support/support.h"
#include "visitors/visitors.h"

static const char luminance[] = "(construct vec4 (swizzle r xxx) 1.0)";

static const char *
assigning(const char *value)
{
    return arena_format(&bench->arena,
                        "(declare private float r) (declare private vec4 v) (function void main"
                        " (body (assign v %s)))",
                        value);
}

static void
assert_becomes(glir_depth_mode mode, bool is_depth_color, const char *value)
{
    ir_shader *shader = read_ir(assigning(luminance));
    ir_as_construct(ir_as_assignment(ir_find_main(shader)->body.first)->value)->is_depth_color =
        is_depth_color;
    ir_lower_depth_mode(shader, mode);
    assert_ir(shader, assigning(value));
}

TEST(each_mode_spreads_the_comparison_in_its_way)
{
    assert_becomes(GLIR_DEPTH_MODE_LUMINANCE, true, luminance);
    assert_becomes(GLIR_DEPTH_MODE_INTENSITY, true, "(swizzle r xxxx)");
    assert_becomes(GLIR_DEPTH_MODE_ALPHA, true, "(construct vec4 (constant vec3 0.0 0.0 0.0) r)");
    assert_becomes(GLIR_DEPTH_MODE_RED, true, "(construct vec4 r (constant vec2 0.0 0.0) 1.0)");
}

TEST(a_vector_of_the_same_shape_is_left_alone)
{
    assert_becomes(GLIR_DEPTH_MODE_ALPHA, false, luminance);
}

RUN_TESTS(WITH(each_mode_spreads_the_comparison_in_its_way),
          WITH(a_vector_of_the_same_shape_is_left_alone))
