/* Where a single shader's resources go. The numbers are those that glslc 2026.3 gives. */
#include "support/support.h"

static void
assert_numbers(glir_stage stage, const char *source, const char *parts)
{
    assert_parts(compile_to_assembly(stage, source, "opengl4.5"), parts);
}

static void
follow_glslc(bool numbers_all)
{
    glir_set_option(bench->context, GLIR_OPTION_SOURCE, GLIR_SOURCE_GL_SPIRV);
    glir_set_option(bench->context, GLIR_OPTION_AUTO_LOCATIONS, numbers_all);
    glir_set_option(bench->context, GLIR_OPTION_AUTO_BINDINGS, numbers_all);
}

/* clang-format off */

TEST(varyings_go_by_their_order_and_unused_ones_count)
{
    static const char source[] = GLSL(
        in vec4 unused, p; out mat2 z; out float a; layout(location = 9) out float given;
        void main() { z = mat2(p); a = given = 1.0; });
    follow_glslc(true);
    assert_numbers(GLIR_STAGE_VERTEX, source, "%p Location 1\n|%z Location 0\n|%a Location 2\n");
    follow_glslc(false);
    assert_numbers(GLIR_STAGE_VERTEX, source, "%p Location 0\n|%z Location 1\n|%a Location 0\n");
}

TEST(only_what_would_overlap_gets_another_location)
{
    static const char source[] = GLSL(
        out float first; layout(location = 1) out float given; out float second, third;
        void main() { first = given = second = third = 1.0; });
    static const char numbers[] = "%first Location 0\n|%second Location 3\n|%third Location 2\n";
    follow_glslc(true);
    assert_numbers(GLIR_STAGE_VERTEX, source, numbers);
    glir_set_option(bench->context, GLIR_OPTION_SOURCE, GLIR_SOURCE_VULKAN);
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_0);
    assert_parts(compile_to_assembly(GLIR_STAGE_VERTEX, source, "vulkan1.0"), numbers);
}

TEST(all_kinds_of_resource_share_one_row_of_bindings)
{
    follow_glslc(true);
    assert_numbers(GLIR_STAGE_FRAGMENT, GLSL(
        struct S { float a, b; }; uniform float unused[3]; uniform S s; uniform sampler2D t[2];
        layout(binding = 1) uniform sampler2D reserved; layout(binding = 0) uniform atomic_uint n;
        buffer B { float x[2], y; } b; uniform U { float x; } u; out float color;
        void main() { color = s.a + textureSize(t[1], 0).x + b.y + u.x + atomicCounter(n); }),
        "%s Location 4\n|%t Location 6\n|!%s Binding|%t Binding 2\n|%b Binding 4\n|%u Binding 5\n|"
        "%B 1 Offset 8\n");
}

TEST(a_resource_that_names_its_set_is_numbered_first)
{
    glir_set_option(bench->context, GLIR_OPTION_AUTO_BINDINGS, true);
    assert_parts(compile_to_assembly(GLIR_STAGE_COMPUTE, GLSL(
        buffer A { int x; } a; layout(set = 0) buffer B { int x; } b;
        void main() { a.x = b.x; }), "vulkan1.0"), "%b Binding 0\n|%a Binding 1\n");
}

TEST(what_glslc_counts_as_dead_takes_no_number)
{
    glir_set_option(bench->context, GLIR_OPTION_AUTO_BINDINGS, true);
    assert_parts(compile_to_assembly(GLIR_STAGE_COMPUTE, GLSL(
        buffer A { int x; } off; uniform sampler2D named; buffer B { int x; } on;
        void main() { named; if (false) off.x = 1; on.x = 1; }), "vulkan1.0"),
        "%named Binding 0\n|%on Binding 1\n|%off Binding 0\n");
}

TEST(samplers_start_at_unit_0_in_what_glslc_takes)
{
    static const char source[] = GLSL(
        uniform sampler2D a, b; %s out vec4 color;
        void main() { color = texture(a, vec2(0)) + texture(b, vec2(0)); });
    follow_glslc(false);
    assert_numbers(GLIR_STAGE_FRAGMENT, arena_format(&bench->arena, source, "layout(location = 0)"),
                   "%a Binding 0\n|%b Binding 0\n");
    assert_numbers(GLIR_STAGE_FRAGMENT, arena_format(&bench->arena, source, ""), "%b Binding 1\n");
}

TEST(specialization_constants_and_set_0_are_taken)
{
    static const char source[] = GLSL(
        layout(constant_id = 4) const int N = 2; layout(local_size_x_id = 5) in;
        layout(set = %d, binding = 1) buffer B { int x[N]; }; layout(location = 0) uniform int u[N];
        int last(int list[N]) { return list[N - 1]; }
        void main() { x[0] = last(u) + last(x) + int(gl_WorkGroupSize.x) + gl_MaxImageUnits; });
    follow_glslc(false);
    assert_numbers(GLIR_STAGE_COMPUTE, arena_format(&bench->arena, source, 0),
                   "SpecId 4|SpecId 5|%int_8");
    assert_contains(
        diagnostics_of(compile(GLIR_STAGE_COMPUTE, arena_format(&bench->arena, source, 1))),
        "only the set 0");
    glir_set_option(bench->context, GLIR_OPTION_SOURCE, GLIR_SOURCE_GL);
    assert_contains(
        diagnostics_of(compile(GLIR_STAGE_COMPUTE, arena_format(&bench->arena, source, 0))),
        "--target-env=opengl with no --source=");
}

/* clang-format on */

RUN_TESTS(WITH(what_glslc_counts_as_dead_takes_no_number),
          FOR_GL(varyings_go_by_their_order_and_unused_ones_count),
          FOR_GL(only_what_would_overlap_gets_another_location),
          FOR_GL(all_kinds_of_resource_share_one_row_of_bindings),
          WITH(a_resource_that_names_its_set_is_numbered_first),
          FOR_GL(samplers_start_at_unit_0_in_what_glslc_takes),
          FOR_GL(specialization_constants_and_set_0_are_taken))
