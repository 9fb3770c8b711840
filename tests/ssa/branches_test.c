/* Branches: those that go, those that become selects, and what never moves across one. */
#include "support/optimized.h"

TEST(a_known_condition_leaves_one_arm)
{
    ASSERT_OPTIMIZATIONS(
        {"int n = 2; if (n == 1) f = x; else if (n == 2) f = sin(x); else discard;", "Sin Store"},
        {"bool c = true; if (c) return; f = x;", ""},
        {"int n = 2; switch (n) { case 1: f = x; case 2: f = y; default: k = i; break; case 3: "
         "discard; }",
         "Store Store"},
        {"int n = 7; switch (n) { case 1: discard; }", ""},
        {"int n = 1; switch (n) { case 1: if (i > 0) break; f = x; }",
         "SelectionMerge Switch SGreaterThan SelectionMerge BranchConditional Store"});
}

TEST(a_branch_that_does_nothing_goes)
{
    ASSERT_OPTIMIZATIONS(
        {"float a = x; if (i > 0) a = texture(picture, v.xy).x; switch (j) { case 1: a = y; }", ""},
        {"if (i > 0) { float a = sin(x); } else f = y;",
         "SGreaterThan SelectionMerge BranchConditional Store"});
}

TEST(small_branches_become_selects)
{
    ASSERT_OPTIMIZATIONS(
        {"float a = x; if (i > 0) a = sin(x); f = a;", "SGreaterThan Sin Select Store"},
        {"vec4 a = v, b = w; if (i > 0) { a = w; b = v; } color = a - b;",
         "SGreaterThan CompositeConstruct Select Select FSub Store"},
        {"float a; if (i > 0) a = x; else if (j > 0) a = y; else a = 1.0; f = a;",
         "SGreaterThan SGreaterThan Select Select Store"});
}

TEST(large_or_harmful_ones_keep_their_phis)
{
    ASSERT_OPTIMIZATIONS(
        {"float a = x; if (i > 0) a = sin(cos(tan(sin(cos(tan(sin(cos(tan(x))))))))); f = a;",
         "SGreaterThan SelectionMerge BranchConditional Tan Cos Sin Tan Cos Sin Tan Cos Sin Phi "
         "Store"},
        {"int n = 0; if (i > 0) n = j / i; k = n;",
         "SGreaterThan SelectionMerge BranchConditional SDiv Phi Store"},
        {"layout(binding = 0) uniform U { int u[4]; }; "
         "void main() { int n = 0; if (i > 0) n = u[i]; k = n; }",
         "SGreaterThan SelectionMerge BranchConditional AccessChain Load Phi Store"},
        {"layout(binding = 0) buffer B { int b; }; "
         "void main() { int n = 0; if (i > 0) n = b; k = n; }",
         "SGreaterThan SelectionMerge BranchConditional AccessChain Load Phi Store"});
}

TEST(only_what_differs_gets_a_phi)
{
    ASSERT_OPTIMIZATIONS(
        {"float a = x, b = y; switch (i) { case 0: a = y; b = y; case 1: a += 1.0; } f = a + b;",
         "SelectionMerge Switch Phi FAdd Phi FAdd Store"},
        {"float a = x; if (i > 0) { a = y; discard; } f = a;",
         "SGreaterThan SelectionMerge BranchConditional Kill Store"});
}

TEST(derivatives_stay_where_they_are)
{
    ASSERT_OPTIMIZATIONS(
        {"float a = dFdx(x); if (i > 0) f = a;",
         "DPdx SGreaterThan SelectionMerge BranchConditional Store"},
        {"float a = 0.0; if (i > 0) a = dFdx(x); f = a;",
         "SGreaterThan SelectionMerge BranchConditional DPdx Phi Store"},
        {"f = dFdx(x); if (i > 0) color.x = dFdx(x);",
         "DPdx Store SGreaterThan SelectionMerge BranchConditional AccessChain DPdx Store"},
        {"f = dFdx(x); demote; f += dFdx(x);",
         "DPdx Store DemoteToHelperInvocation DPdx FAdd Store"},
        {"f = dFdx(x) * dFdx(x);", "DPdx FMul Store"});
}

TEST(so_does_texturing_unless_it_names_its_level)
{
    ASSERT_OPTIMIZATIONS(
        {"vec2 p = v.xy; vec4 a = texture(picture, p); demote; color = a + texture(picture, p);",
         "VectorShuffle Load ImageSampleImplicitLod DemoteToHelperInvocation "
         "ImageSampleImplicitLod FAdd Store"},
        {"vec2 p = v.xy; vec4 a = textureLod(picture, p, 0); demote; color = a + "
         "textureLod(picture, p, 0);",
         "VectorShuffle Load ImageSampleExplicitLod DemoteToHelperInvocation FAdd Store"},
        {"vec4 a = v; if (i > 0) a = texture(picture, v.xy); color = a;",
         "SGreaterThan SelectionMerge BranchConditional Load VectorShuffle ImageSampleImplicitLod "
         "Phi Store"});
}

TEST(votes_and_helpers_are_asked_each_time)
{
    ASSERT_OPTIMIZATIONS(
        {"bool c = i > 0, a = subgroupAll(c); if (c) a = subgroupAll(c); k = int(a);",
         "SGreaterThan GroupNonUniformAll SelectionMerge BranchConditional GroupNonUniformAll Phi "
         "Select Store"},
        {"bool a = helperInvocationEXT(); demote; k = int(a != helperInvocationEXT());",
         "IsHelperInvocationEXT DemoteToHelperInvocation IsHelperInvocationEXT LogicalNotEqual "
         "Select Store"},
        {"bool a = gl_HelperInvocation; demote; k = int(a != gl_HelperInvocation);",
         "Load DemoteToHelperInvocation Load LogicalNotEqual Select Store"});
}

TEST(a_combined_sampler_is_made_in_the_block_that_uses_it)
{
    ASSERT_OPTIMIZATIONS(
        {"layout(binding = 0) uniform texture1D t; layout(binding = 1) uniform sampler s; "
         "void main() { color = textureLod(sampler1D(t, s), x, 0); "
         "if (i > 0) color = textureLod(sampler1D(t, s), y, 0); }",
         "Load Load SampledImage ImageSampleExplicitLod Store SGreaterThan SelectionMerge "
         "BranchConditional SampledImage ImageSampleExplicitLod Store"});
}

RUN_TESTS(WITH(a_known_condition_leaves_one_arm), WITH(a_branch_that_does_nothing_goes),
          WITH(small_branches_become_selects), WITH(large_or_harmful_ones_keep_their_phis),
          WITH(only_what_differs_gets_a_phi), WITH(derivatives_stay_where_they_are),
          WITH(so_does_texturing_unless_it_names_its_level),
          WITH(votes_and_helpers_are_asked_each_time),
          WITH(a_combined_sampler_is_made_in_the_block_that_uses_it))
