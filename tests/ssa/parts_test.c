/* Vectors, matrices, arrays and structs, taken apart and put together. */
#include "support/optimized.h"

TEST(components_are_taken_from_where_they_began)
{
    ASSERT_OPTIMIZATIONS(
        {"color = v.wzyx.wzyx;", "Store"}, {"vec4 a = vec4(x, y, 1, 2); f = a.y;", "Store"},
        {"vec4 a = v; a.zw = w.xy; a.x = w.w; color = a;", "VectorShuffle Store"},
        {"color = vec4(v.x, v.y, v.z, v.w);", "Store"},
        {"color = vec4(v.xyz, 1);", "VectorShuffle Store"},
        {"color = vec4(v.xyz, x);", "CompositeInsert Store"},
        {"vec4 a; a.x = x; a.y = y; a.z = x; a.w = 1.0; color = a;", "CompositeConstruct Store"},
        {"vec4 a = v; int n = 2; f = a[n];", "CompositeExtract Store"},
        {"vec4 a = v; f = a[i];", "VectorExtractDynamic Store"});
}

TEST(three_origins_take_two_steps)
{
    ASSERT_OPTIMIZATIONS(
        {"vec4 a = v; a.x = w.y; a.z = x; color = a;", "VectorShuffle CompositeInsert Store"});
}

TEST(aggregates_are_followed_element_by_element)
{
    ASSERT_OPTIMIZATIONS(
        {"struct S { float a; vec4 b[2]; }; S s = S(x, vec4[](v, w)), t = s; "
         "t.b[0] = w * t.a; color = t.b[0] + s.b[0];",
         "VectorTimesScalar FAdd Store"},
        {"mat4 m = mat4(v, w, v, w); m[1] = v; color = m[1] + m[3];", "FAdd Store"},
        {"float a[3] = {x, y, 3.0}; int n = 1; a[n + 1] += a[n]; f = a[2];", "FAdd Store"});
}

TEST(a_copy_of_a_whole_is_that_whole)
{
    ASSERT_OPTIMIZATIONS({"layout(binding = 0) uniform U { mat4 mvp; }; "
                          "void main() { mat4 m = mvp; color = m * v; }",
                          "AccessChain Load MatrixTimesVector Store"});
}

TEST(only_the_members_that_are_used_come_out_of_a_block)
{
    ASSERT_OPTIMIZATIONS(
        {"struct Light { vec4 a, b, c; }; layout(binding = 0) uniform U { Light lights[4]; }; "
         "void main() { Light l = lights[i]; color = l.b; }",
         "AccessChain Load Store"});
}

RUN_TESTS(WITH(components_are_taken_from_where_they_began), WITH(three_origins_take_two_steps),
          WITH(aggregates_are_followed_element_by_element), WITH(a_copy_of_a_whole_is_that_whole),
          WITH(only_the_members_that_are_used_come_out_of_a_block))
