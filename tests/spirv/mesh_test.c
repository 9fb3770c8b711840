/* The conversions of GL_EXT_YUV_target, run on lavapipe. */
#include "support/results.h"

/* clang-format off */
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

RUN_NEWER_TESTS(WITH(yuv_has_the_values_of_the_standards))
