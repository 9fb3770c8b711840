/* Derivatives in workgroups, run on lavapipe. */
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
/* clang-format on */

RUN_NEWER_TESTS(WITH(derivatives_are_taken_over_the_group_that_is_named))
