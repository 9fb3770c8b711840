/* What glslangValidator's flags ask of the library. The numbers are those that glslang 16.6 gives.
 */
#include "support/rules.h"

#define SET(option, value) assert_true(glir_set_option(bench->context, GLIR_OPTION_##option, value))

static void
follow_glslang(glir_source source, bool numbers_all)
{
    SET(AS_GLSLANG, true);
    SET(SOURCE, source);
    SET(TARGET, source == GLIR_SOURCE_VULKAN ? GLIR_TARGET_VULKAN_1_2 : GLIR_TARGET_OPENGL);
    SET(AUTO_LOCATIONS, numbers_all);
    SET(AUTO_BINDINGS, numbers_all);
}

static void
assert_module(const char *source, const char *parts)
{
    assert_parts(compile_to_assembly(GLIR_STAGE_FRAGMENT, source, "vulkan1.2"), parts);
}

static const char *
link_log(const char *shaders, glir_output output)
{
    glir_program *program = program_from(shaders);
    SET(OUTPUT, output);
    return glir_result_log(glir_link(program));
}

/* clang-format off */

static const char resources[] = "#version 460\n" ENABLE(EXT_ray_query) IR(
    uniform sampler2D combined; uniform texture2D image; uniform sampler state; uniform accelerationStructureEXT scene;
    uniform sampler2D unused; layout(set = 1) uniform sampler2D other; layout(set = 1, binding = 7) uniform sampler2D given;
    void main() { texture(combined, vec2(0)); image; state; scene; other; });

TEST(each_kind_and_each_set_has_its_base)
{
    follow_glslang(GLIR_SOURCE_VULKAN, true);
    glir_set_binding_base(bench->context, GLIR_STAGE_AUTO, GLIR_BINDING_TEXTURE, 100);
    glir_set_binding_base(bench->context, GLIR_STAGE_AUTO, GLIR_BINDING_ACCELERATION_STRUCTURE, 30);
    glir_set_binding_base_in_set(bench->context, GLIR_STAGE_AUTO, GLIR_BINDING_COMBINED_SAMPLER, 1, 50);
    glir_set_binding_base_in_set(bench->context, GLIR_STAGE_VERTEX, GLIR_BINDING_COMBINED_SAMPLER, 1, 60);
    assert_module(resources, "%combined Binding 0\n|%image Binding 100\n|%state Binding 1\n|%scene Binding 30\n|"
                             "%unused Binding 0\n|%other Binding 50\n|%given Binding 57\n");
    SET(AS_GLSLANG, false);
    assert_module(resources, "%combined Binding 100\n|%image Binding 101\n|%unused Binding 102\n|%given Binding 57\n");
}

TEST(kinds_can_count_apart_and_in_another_set)
{
    follow_glslang(GLIR_SOURCE_VULKAN, true);
    SET(BINDINGS_BY_KIND, true);
    glir_set_default_set(bench->context, GLIR_STAGE_FRAGMENT, 3);
    assert_module(resources, "%combined Binding 0\n|%image Binding 0\n|%scene Binding 0\n|%image DescriptorSet 3|%other DescriptorSet 1");
    glir_set_binding_base_in_set(bench->context, GLIR_STAGE_AUTO, GLIR_BINDING_TEXTURE, 0, 10);
    glir_set_binding_base_in_set(bench->context, GLIR_STAGE_AUTO, GLIR_BINDING_SAMPLER, 3, 20);
    assert_module(resources, "%image Binding 10\n|%state Binding 0\n");
}

TEST(unused_uniforms_stay_and_count_from_their_base)
{
    follow_glslang(GLIR_SOURCE_GL_SPIRV, true);
    SET(UNIFORM_BASE, 5);
    glir_set_uniform_location(bench->context, "c", 20);
    glir_set_uniform_location(bench->context, "s", 30);
    assert_parts(compile_to_assembly(GLIR_STAGE_VERTEX, GLSL(
        uniform float a; uniform vec2 b[3]; layout(location = 1) uniform float c; uniform sampler2D s; uniform mat4 d;
        in vec4 p; void main() {}), "opengl4.5"),
        "%a Location 5\n|%b Location 6\n|%c Location 1\n|%s Location 30\n|%d Location 9\n|%p Location 0\n");
}

TEST(the_entry_point_may_have_another_name_and_function)
{
    static const char source[] = GLSL(layout(location = 0) out int o; int main(int i) { return i; } void start() { o = main(7); });
    SET(TARGET, GLIR_TARGET_VULKAN_1_2);
    assert_true(glir_set_entry_point(bench->context, "entry", "start"));
    assert_module(source, "OpEntryPoint Fragment %main \"entry\"|OpFunctionCall");
    assert_contains(diagnostics_of(compile(FRAG, GLSL(void main() {}))), "no function 'start'");
    assert_contains(diagnostics_of(compile(FRAG, GLSL(void start(int i) {}))), "as 'void start()'");
    SET(AS_GLSLANG, true);
    assert_module(GLSL(void entry() {}), "OpEntryPoint Fragment %main \"entry\"");
    assert_true(glir_set_entry_point(bench->context, NULL, NULL));
    assert_module(GLSL(void main() {}), "OpEntryPoint Fragment %main \"main\"");
}

TEST(a_setting_that_is_out_of_range_is_refused)
{
    assert_false(glir_set_entry_point(bench->context, "", NULL));
    assert_false(glir_set_entry_point(bench->context, "entry", "two words"));
    assert_false(glir_set_default_block(bench->context, "1st", 0, 0));
    assert_false(glir_set_default_block(bench->context, "B", 0, UINT32_MAX));
    assert_false(glir_set_counter_blocks(bench->context, NULL, 0));
    assert_false(glir_set_block_backing(bench->context, "B", GLIR_BACKING_PUSH_CONSTANT + 1));
    assert_false(glir_set_default_set(bench->context, GLIR_LAST_STAGE + 1, 0));
    assert_false(glir_set_option(bench->context, GLIR_OPTION_DEFAULT_VERSION, 105));
}

TEST(the_preamble_is_read_in_its_turn)
{
    glir_define(bench->context, "A", "1");
    glir_add_preamble(bench->context, "#undef A\n#define B 2 \\");
    glir_define(bench->context, "C", "B");
    assert_contains(compile_to(GLIR_OUTPUT_PREPROCESSED, VERT, GLSL(A C)), "A 2");
}

TEST(hlsl_offsets_only_keep_a_vector_within_its_row)
{
    follow_glslang(GLIR_SOURCE_VULKAN, true);
    SET(HLSL_OFFSETS, true);
    assert_module(GLSL(uniform U { float a; vec3 b; float c; vec2 d, e; float f; vec4 g; };
                       layout(std140) uniform V { float h; vec2 i; }; void main() {}),
                  "%U 1 Offset 4\n|%U 3 Offset 20\n|%U 4 Offset 32\n|%U 6 Offset 48\n|%V 1 Offset 8\n");
    assert_contains(diagnostics_of(compile(FRAG, GLSL(struct S { float a; vec2 b; }; uniform U { S s; };))), "within a struct");
    assert_contains(diagnostics_of(compile(FRAG, GLSL(uniform U { mat3 m; float f; };))), "into the padding");
}

TEST(uncalled_functions_can_stay)
{
    static const char source[] = GLSL(
        layout(location = 0) out vec4 o; void idle(int i) { o = gl_FragCoord; } void main() {});
    SET(KEEP_FUNCTIONS, true);
    follow_glslang(GLIR_SOURCE_GL_SPIRV, false);
    assert_parts(compile_to_assembly(FRAG, source, "opengl4.5"), "%idle = OpFunction|BuiltIn FragCoord");
    follow_glslang(GLIR_SOURCE_VULKAN, false);
    assert_module(source, "%idle = OpFunction|BuiltIn FragCoord");
    assert_contains(diagnostics_of(compile(FRAG, GLSL(void f(); void g() { f(); } void main() {}))), "'f'");
    SET(OPTIMIZE, true);
    assert_module(source, "!%idle");
}

TEST(a_line_directive_numbers_the_source)
{
    follow_glslang(GLIR_SOURCE_VULKAN, false);
    assert_contains(glir_result_log(compile(FRAG, "#version 450\n#line 20 3\nint i = oops;")), "3:20:9: error");
}

/* ---- Several stages */

TEST(each_linked_stage_is_numbered_as_if_alone)
{
    follow_glslang(GLIR_SOURCE_VULKAN, true);
    const glir_result *result = link_well(program_from(
        SHADER(vert, 450, out vec4 a, b, c; uniform sampler2D own, both; void main() { own; both; })
        SHADER(frag, 310 es, in highp vec4 c, a, unfed; uniform highp sampler2D both; void main() { both; unfed; })
        SHADER(comp, 450, void main() {})));
    assert_parts(assembly_of(result, VERT, "vulkan1.2"), "%b Location 1\n|%c Location 2\n|%both Binding 1\n");
    assert_parts(assembly_of(result, FRAG, "vulkan1.2"), "%c Location 0\n|%both Binding 0\n");
    assert_contains(assembly_of(result, COMP, "vulkan1.2"), "LocalSize 1 1 1");
}

#define FEEDING(...) SHADER(vert, 450, layout(location = 0) out vec4 a; void main() {}) SHADER(frag, 450, __VA_ARGS__)

TEST(stages_are_compared_by_name)
{
    static const char unfed[] = FEEDING(layout(location = 5) in vec4 z; vec4 v = z; void main() {});
    for (glir_source source = GLIR_SOURCE_VULKAN; source <= GLIR_SOURCE_GL_SPIRV; source++) {
        glir_output output = source == GLIR_SOURCE_GL ? GLIR_OUTPUT_NONE : GLIR_OUTPUT_CODE;
        follow_glslang(source, false);
        SET(MATCH_INPUTS, false);
        assert_string_equal(link_log(FEEDING(layout(location = 0) in mat2 z; void main() {}), output), "");
        assert_contains(link_log(FEEDING(layout(location = 0) in mat2 a; void main() {}), output), "does not match");
        assert_contains(link_log(FEEDING(layout(location = 1) in vec4 a; void main() {}), output), "another location");
        assert_string_equal(link_log(unfed, output), "");
        SET(MATCH_INPUTS, true);
        assert_contains(link_log(unfed, output), "no output for the input 'z'");
    }
}

/* ---- The mere check */

TEST(the_check_takes_what_glslang_does_and_a_driver_does_not)
{
    static const struct rule taken[] = {
        {FRAG, "450", "layout(set = 0, binding = 900) uniform U { float f; }; in B { int i; } b;", ""},
        {FRAG, "460\n" ENABLE(EXT_ray_query), "layout(binding = 0) uniform accelerationStructureEXT scene;", ""},
        {GLIR_STAGE_MISS, "460\n" ENABLE(EXT_ray_tracing), "layout(location = 0) rayPayloadInEXT uint p; uint q = gl_RayFlagsOpaqueEXT;", ""},
        {COMP, "450\n" ENABLE(EXT_shader_explicit_arithmetic_types), "float16_t h;", ""},
        {VERT, "140", "vec4 v = ftransform(); uniform U { int i; } u; void f(int) {}", ""},
        {COMP, "450", "layout(local_size_x = 64, local_size_y = 64) in;", ""},
    };
    follow_glslang(GLIR_SOURCE_GL, false);
    SET(OUTPUT, GLIR_OUTPUT_NONE);
    for (size_t i = 0; i < COUNT_OF(taken); i++)
        compile_well(taken[i].stage, arena_format(&bench->arena, "#version %s\n%s", taken[i].version, taken[i].source));
    assert_string_equal(link_log(SHADER(tesc, 450, layout(vertices = 1) out; void main() {}) SHADER(comp, 450, void main() {}), GLIR_OUTPUT_NONE), "");
    assert_contains(link_log(SHADER(vert, 450, void main() {}), GLIR_OUTPUT_CODE), "can only be checked");
    assert_int_equal(glir_result_status(compile(VERT, GLSL(void main() {}))), GLIR_STATUS_BAD_CALL);
}

TEST(the_check_finds_what_glslang_does)
{
    static const char *const rows[][2] = {
        {GLSL(layout(set = 1) uniform sampler2D s;), "only the set 0"},
        {GLSL(layout(constant_id = 1) const int n = 1;), "only for source that becomes SPIR-V"},
        {GLSL(layout(push_constant) uniform P { int i; };), "only a part of GLSL for Vulkan"},
        {GLSL(layout(location = 0) out vec4 a; layout(location = 0) out vec4 b;), "overlaps"},
        {GLSL(layout(location = 40) out vec4 a;), "MaxDrawBuffers"},
        {GLSL(layout(location = 0) uniform vec4 a; layout(location = 0) uniform vec4 b;), "overlap"},
        {GLSL(layout(binding = 0, offset = 0) uniform atomic_uint a; layout(binding = 0, offset = 0) uniform atomic_uint b;), "overlap"},
        {"#version 450\n#include \"a\"", "needs the extension GL_GOOGLE_include_directive"},
        {"#version 450\n#if 1\n#endif X", "expected the end of the line"},
        {"// A comment\n#version 300 es", "must be on the first line"},
        {"float f;", "needs a precision"},
    };
    follow_glslang(GLIR_SOURCE_GL, false);
    SET(OUTPUT, GLIR_OUTPUT_NONE);
    SET(DEFAULT_VERSION, 100);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_parts(diagnostics_of(compile(FRAG, rows[i][0])), arena_format(&bench->arena, "error|%s", rows[i][1]));
}

TEST(relaxed_errors_are_warnings)
{
    follow_glslang(GLIR_SOURCE_GL, false);
    SET(OUTPUT, GLIR_OUTPUT_NONE);
    SET(RELAXED_ERRORS, true);
    assert_parts(diagnostics_of(compile_well(FRAG, "#version 100\nfloat y; float x = y; void main() { dFdx(x); }")),
                 "needs a precision|non_constant_global_initializers|GL_OES_standard_derivatives");
    assert_contains(diagnostics_of(compile(FRAG, "#version 100\nvoid main() { 1 % 2; }")), "error");
    follow_glslang(GLIR_SOURCE_VULKAN, true);
    SET(OUTPUT, GLIR_OUTPUT_CODE);
    assert_module(GLSL(out uint o; void main() { o = subgroupAdd(gl_SubgroupSize); }), "OpGroupNonUniformIAdd|BuiltIn SubgroupSize");
    assert_contains(diagnostics_of(compile(FRAG, GLSL(int64_t i; void main() {}))), "error");
}

RUN_TESTS(WITH(each_kind_and_each_set_has_its_base), WITH(kinds_can_count_apart_and_in_another_set), WITH(unused_uniforms_stay_and_count_from_their_base), WITH(the_entry_point_may_have_another_name_and_function), WITH(a_setting_that_is_out_of_range_is_refused), WITH(the_preamble_is_read_in_its_turn), WITH(hlsl_offsets_only_keep_a_vector_within_its_row), WITH(uncalled_functions_can_stay), WITH(a_line_directive_numbers_the_source),
          WITH(each_linked_stage_is_numbered_as_if_alone), WITH(stages_are_compared_by_name), WITH(the_check_takes_what_glslang_does_and_a_driver_does_not), WITH(the_check_finds_what_glslang_does), WITH(relaxed_errors_are_warnings))
