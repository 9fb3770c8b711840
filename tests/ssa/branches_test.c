/* Branches: those that go, those that become selects, and what never moves across one. */
#include "support/optimized.h"

TEST(a_known_condition_leaves_one_arm)
{
    ASSERT_OPTIMIZATIONS(
        {"int n = 2; if (n == 1) f = x; else if (n == 2) f = sin(x); else discard;",
         "%1 = sin float x; store f %1"},
        {"bool c = true; if (c) return; f = x;", "return"},
        {"int n = 2; switch (n) { case 1: f = x; case 2: f = y; default: k = i; "
         "break; case 3: discard; }",
         "store f y; store k i"},
        {"int n = 7; switch (n) { case 1: discard; }", ""},
        {"int n = 1; switch (n) { case 1: if (i > 0) break; f = x; }",
         "switch 0; case default; %1 = greater bool i 0; if %1; break; end_if; "
         "store f x; end_switch"});
}

TEST(a_branch_that_does_nothing_goes)
{
    ASSERT_OPTIMIZATIONS({"float a = x; if (i > 0) a = texture(picture, v.xy).x; "
                          "switch (j) { case 1: a = y; }",
                          ""},
                         {"if (i > 0) { float a = sin(x); } else f = y;",
                          "%1 = greater bool i 0; if not %1; store f y; end_if"});
}

TEST(small_branches_become_selects)
{
    ASSERT_OPTIMIZATIONS(
        {"float a = x; if (i > 0) a = sin(x); f = a;",
         "%1 = greater bool i 0; %2 = sin float x; %3 = select float %1 %2 x; "
         "store f %3"},
        {"vec4 a = v, b = w; if (i > 0) { a = w; b = v; } color = a - b;",
         "%1 = greater bool i 0; %2 = select vec4 %1 w v; %3 = select vec4 %1 v w; "
         "%4 = sub vec4 %2 %3; store color %4"},
        {"float a; if (i > 0) a = x; else if (j > 0) a = y; else a = 1.0; f = a;",
         "%1 = greater bool i 0; %2 = greater bool j 0; %3 = select float %2 y 1.0; "
         "%4 = select float %1 x %3; store f %4"});
}

TEST(large_or_harmful_ones_keep_their_phis)
{
    ASSERT_OPTIMIZATIONS(
        {"float a = x; if (i > 0) a = sin(cos(tan(sin(cos(tan(sin(cos(tan(x))))))))); "
         "f = a;",
         "%1 = greater bool i 0; if %1 ^1; %2 = tan float x; %3 = cos float %2; "
         "%4 = sin float %3; %5 = tan float %4; %6 = cos float %5; %7 = sin float %6; "
         "%8 = tan float %7; %9 = cos float %8; %10 = sin float %9; end_if ^2; "
         "%11 = phi float x from ^1, %10 from ^2; store f %11"},
        {"int n = 0; if (i > 0) n = j / i; k = n;",
         "%1 = greater bool i 0; if %1 ^1; %2 = div int j i; end_if ^2; "
         "%3 = phi int 0 from ^1, %2 from ^2; store k %3"},
        {"layout(binding = 0) uniform U { int u[4]; }; void main() { int n = 0; "
         "if (i > 0) n = u[i]; k = n; }",
         "%1 = greater bool i 0; if %1 ^1; %2 = access int @1 0 i; %3 = load int %2; "
         "end_if ^2; %4 = phi int 0 from ^1, %3 from ^2; store k %4"},
        {"layout(binding = 0) buffer B { int b; }; void main() { int n = 0; "
         "if (i > 0) n = b; k = n; }",
         "%1 = greater bool i 0; if %1 ^1; %2 = access int @1 0; %3 = load int %2; "
         "end_if ^2; %4 = phi int 0 from ^1, %3 from ^2; store k %4"});
}

TEST(only_what_differs_gets_a_phi)
{
    ASSERT_OPTIMIZATIONS(
        {"float a = x, b = y; switch (i) { case 0: a = y; b = y; case 1: a += 1.0; } "
         "f = a + b;",
         "switch i ^1; case 0; case 1 ^2; %1 = phi float x from ^1, y from ^2; "
         "%2 = add float %1 1.0; end_switch ^3; %3 = phi float x from ^1, %2 from ^3; "
         "%4 = add float %3 y; store f %4"},
        {"float a = x; if (i > 0) { a = y; discard; } f = a;",
         "%1 = greater bool i 0; if %1; discard; end_if; store f x"});
}

TEST(derivatives_stay_where_they_are)
{
    ASSERT_OPTIMIZATIONS(
        {"float a = dFdx(x); if (i > 0) f = a;",
         "%1 = ddx float x; %2 = greater bool i 0; if %2; store f %1; end_if"},
        {"float a = 0.0; if (i > 0) a = dFdx(x); f = a;",
         "%1 = greater bool i 0; if %1 ^1; %2 = ddx float x; end_if ^2; "
         "%3 = phi float 0.0 from ^1, %2 from ^2; store f %3"},
        {"f = dFdx(x); if (i > 0) color.x = dFdx(x);",
         "%1 = ddx float x; store f %1; %2 = greater bool i 0; if %2; "
         "%3 = access float color 0; %4 = ddx float x; store %3 %4; end_if"},
        {"(assign f (ddx float x)) (demote) (assign f (add float f (ddx float x)))",
         "%1 = ddx float x; store f %1; demote; %2 = ddx float x; "
         "%3 = add float %1 %2; store f %3"},
        {"(assign f (mul float (ddx float x) (ddx float x)))",
         "%1 = ddx float x; %2 = mul float %1 %1; store f %2"});
}

TEST(so_does_texturing_unless_it_names_its_level)
{
    ASSERT_OPTIMIZATIONS({"vec2 p = v.xy; vec4 a = texture(picture, p); demote; "
                          "color = a + texture(picture, p);",
                          "%1 = shuffle vec2 v v [0 1]; %2 = load sampler2D picture; "
                          "%3 = texture sample vec4 %2 %1; demote; %4 = texture sample vec4 %2 %1; "
                          "%5 = add vec4 %3 %4; store color %5"},
                         {"vec2 p = v.xy; vec4 a = textureLod(picture, p, 0); demote; "
                          "color = a + textureLod(picture, p, 0);",
                          "%1 = shuffle vec2 v v [0 1]; %2 = load sampler2D picture; "
                          "%3 = texture sample vec4 %2 %1 (lod 0.0); demote; %4 = add vec4 %3 %3; "
                          "store color %4"},
                         {"vec4 a = v; if (i > 0) a = texture(picture, v.xy); color = a;",
                          "%1 = greater bool i 0; if %1 ^1; %2 = load sampler2D picture; "
                          "%3 = shuffle vec2 v v [0 1]; %4 = texture sample vec4 %2 %3; end_if ^2; "
                          "%5 = phi vec4 v from ^1, %4 from ^2; store color %5"});
}

TEST(votes_and_helpers_are_asked_each_time)
{
    ASSERT_OPTIMIZATIONS(
        {"bool c = i > 0, a = subgroupAll(c); if (c) a = subgroupAll(c); k = int(a);",
         "%1 = greater bool i 0; %2 = subgroup_all bool %1; if %1 ^1; "
         "%3 = subgroup_all bool %1; end_if ^2; %4 = phi bool %2 from ^1, %3 from ^2; "
         "%5 = convert int %4; store k %5"},
        {"bool a = helperInvocationEXT(); demote; k = int(a != helperInvocationEXT());",
         "%1 = is_helper bool; demote; %2 = is_helper bool; "
         "%3 = not_equal bool %1 %2; %4 = convert int %3; store k %4"},
        {"bool a = gl_HelperInvocation; demote; k = int(a != gl_HelperInvocation);",
         "%1 = load bool gl_HelperInvocation; demote; "
         "%2 = load bool gl_HelperInvocation; %3 = not_equal bool %1 %2; "
         "%4 = convert int %3; store k %4"});
}

TEST(a_combined_sampler_is_made_in_the_block_that_uses_it)
{
    ASSERT_OPTIMIZATIONS(
        {"layout(binding = 0) uniform texture1D t; "
         "layout(binding = 1) uniform sampler s; "
         "void main() { color = textureLod(sampler1D(t, s), x, 0); "
         "if (i > 0) color = textureLod(sampler1D(t, s), y, 0); }",
         "%1 = load texture1D t; %2 = load sampler s; %3 = combine sampler1D %1 %2; "
         "%4 = texture sample vec4 %3 x (lod 0.0); store color %4; "
         "%5 = greater bool i 0; if %5; %6 = combine sampler1D %1 %2; "
         "%7 = texture sample vec4 %6 y (lod 0.0); store color %7; end_if"});
}

TEST(the_encoder_widens_a_condition_once_for_all_its_selects)
{
    const char *assembly =
        optimized_assembly("vec4 a = v, b = w; if (i > 0) { a = w; b = v; } color = a - b;");
    assert_int_equal(count_occurrences(assembly, "OpCompositeConstruct"), 1);
    assert_int_equal(count_occurrences(assembly, "OpSelect "), 2);
}

RUN_TESTS(WITH(the_encoder_widens_a_condition_once_for_all_its_selects),
          WITH(a_known_condition_leaves_one_arm), WITH(a_branch_that_does_nothing_goes),
          WITH(small_branches_become_selects), WITH(large_or_harmful_ones_keep_their_phis),
          WITH(only_what_differs_gets_a_phi), WITH(derivatives_stay_where_they_are),
          WITH(so_does_texturing_unless_it_names_its_level),
          WITH(votes_and_helpers_are_asked_each_time),
          WITH(a_combined_sampler_is_made_in_the_block_that_uses_it))
