/* Vectors, matrices, arrays and structs, taken apart and put together. */
#include "support/optimized.h"

TEST(components_are_taken_from_where_they_began)
{
    ASSERT_OPTIMIZATIONS(
        {"(declare local vec4 a) (assign a (swizzle v wzyx)) (assign color (swizzle a wzyx))",
         "store color v"},
        {"(declare local vec4 a) (assign a (construct vec4 x y 1.0 2.0)) "
         "(assign f (swizzle a y))",
         "store f y"},
        {"(declare local vec4 a) (assign a v) (assign (swizzle a zw) (swizzle w xy)) "
         "(assign (swizzle a x) (swizzle w w)) (assign color a)",
         "%1 = shuffle vec4 w v [3 5 0 1]; store color %1"},
        {"(assign color (construct vec4 (swizzle v x) (swizzle v y) (swizzle v z) "
         "(swizzle v w)))",
         "store color v"},
        {"(assign color (construct vec4 (swizzle v xyz) 1.0))",
         "%1 = shuffle vec4 v (constant vec4 0.0 0.0 0.0 1.0) [0 1 2 7]; "
         "store color %1"},
        {"(assign color (construct vec4 (swizzle v xyz) x))",
         "%1 = insert vec4 x v [3]; store color %1"},
        {"(declare local vec4 a) (assign (swizzle a x) x) (assign (swizzle a y) y) "
         "(assign (swizzle a z) x) (assign (swizzle a w) 1.0) (assign color a)",
         "%1 = construct vec4 x y x 1.0; store color %1"},
        {"(declare local vec4 a) (assign a v) (declare local int n) (assign n 2) "
         "(assign f (index a n))",
         "%1 = extract float v [2]; store f %1"},
        {"(declare local vec4 a) (assign a v) (assign f (index a i))",
         "%1 = component float v i; store f %1"});
}

TEST(three_origins_take_two_steps)
{
    ASSERT_OPTIMIZATIONS(
        {"(declare local vec4 a) (assign a v) (assign (swizzle a x) (swizzle w y)) "
         "(assign (swizzle a z) x) (assign color a)",
         "%1 = shuffle vec4 w v [1 5 6 7]; %2 = insert vec4 x %1 [2]; store color %2"});
}

TEST(aggregates_are_followed_element_by_element)
{
    ASSERT_OPTIMIZATIONS(
        {"struct S { float a; vec4 b[2]; }; S s = S(x, vec4[](v, w)), t = s; "
         "t.b[0] = w * t.a; color = t.b[0] + s.b[0];",
         "%1 = mul vec4 w x; %2 = add vec4 %1 v; store color %2"},
        {"(declare local mat4 m) (assign m (construct mat4 v w v w)) "
         "(assign (index m 1) v) (assign color (add vec4 (index m 1) (index m 3)))",
         "%1 = add vec4 v w; store color %1"},
        {"float a[3] = {x, y, 3.0}; int n = 1; a[n + 1] += a[n]; f = a[2];",
         "%1 = add float y 3.0; store f %1"});
}

TEST(a_copy_of_a_whole_is_that_whole)
{
    ASSERT_OPTIMIZATIONS(
        {"layout(binding = 0) uniform U { mat4 mvp; }; void main() { mat4 m = mvp; "
         "color = m * v; }",
         "%1 = access mat4 @1 0; %2 = load mat4 %1; %3 = matrix_mul vec4 %2 v; "
         "store color %3"});
}

TEST(only_the_members_that_are_used_come_out_of_a_block)
{
    ASSERT_OPTIMIZATIONS({"struct Light { vec4 a, b, c; }; "
                          "layout(binding = 0) uniform U { Light lights[4]; }; "
                          "void main() { Light l = lights[i]; color = l.b; }",
                          "%1 = access vec4 @1 0 i 1; %2 = load vec4 %1; store color %2"});
}

RUN_TESTS(WITH(components_are_taken_from_where_they_began), WITH(three_origins_take_two_steps),
          WITH(aggregates_are_followed_element_by_element), WITH(a_copy_of_a_whole_is_that_whole),
          WITH(only_the_members_that_are_used_come_out_of_a_block))
