/* Derivatives in workgroups and the conversions of YUV, run on lavapipe. */
#include "support/results.h"

/* clang-format off */
TEST(derivatives_are_taken_over_the_group_that_is_named)
{
    EXPECT(COMPUTE_WITH(ENABLE(KHR_compute_shader_derivatives),
        layout(local_size_x = 4, local_size_y = 2, derivative_group_quadsKHR) in;
        void main() {
            float index = float(gl_LocalInvocationIndex);
            vec2 slopes = vec2(dFdxFine(index), dFdyFine(index));
            if (index == 0) { put(int(slopes.x)); put(int(slopes.y)); }
        }),
        1, 4);
    EXPECT(COMPUTE_WITH(ENABLE(NV_compute_shader_derivatives),
        layout(local_size_x = 4, local_size_y = 2, derivative_group_linearNV) in;
        void main() {
            float index = float(gl_LocalInvocationIndex);
            vec2 slopes = vec2(dFdxFine(index), dFdyFine(index));
            if (index == 0) { put(int(slopes.x)); put(int(slopes.y)); }
        }),
        1, 2);
    EXPECT(COMPUTE_WITH(ENABLE(NV_compute_shader_derivatives), void main() { put(int(fwidth(float(one)))); }), 0);
}

/* The colours of the bars, as BT.601 and BT.709 tabulate them. */
TEST(yuv_has_the_values_of_the_standards)
{
    EXPECT("#version 310 es\n" ENABLE(EXT_YUV_target) RESULTS_BUFFER IR(
        void bytes(vec3 color) { for (int i = 0; i < 3; i++) put(int(round(color[i] * 255.0))); }
        void there_and_back(vec3 color, yuvCscStandardEXT standard) {
            bytes(rgb_2_yuv(color, standard));
            bytes(yuv_2_rgb(rgb_2_yuv(color, standard), standard));
        }
        const vec3 red = rgb_2_yuv(vec3(1, 0, 0), itu_709);
        void main() {
            yuvCscStandardEXT standard = itu_709;
            if (one == 1) standard = itu_601;
            there_and_back(vec3(one, 0, 0), standard);
            there_and_back(vec3(0, one, 0), itu_601_full_range);
            there_and_back(vec3(0, 0, one), itu_709);
            bytes(red);
        }),
        81, 90, 240, 255, 0, 0, 150, 44, 21, 0, 255, 0, 32, 240, 118, 0, 0, 255, 63, 102, 240);
}
/* clang-format on */

RUN_NEWER_TESTS(WITH(derivatives_are_taken_over_the_group_that_is_named),
                WITH(yuv_has_the_values_of_the_standards))
