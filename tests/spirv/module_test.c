/* What a module declares, in every stage and version. spirv-val sees each one. */
#include "support/support.h"

static void
assert_module(glir_stage stage, const char *source, const char *lines)
{
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_3);
    compile_to_assembly(stage, source, "vulkan1.3");
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_0);
    assert_parts(compile_to_assembly(stage, source, "vulkan1.0"), lines);
}

/* There are enough for the table of definitions to grow. */
TEST(each_constant_is_defined_once)
{
    enum { COUNT = 300 };
    struct text source = {.arena = &bench->arena};
    text_add(&source, "#version 450\nlayout(location = 0) out ivec4 a;\n"
                      "layout(location = 1) out uint b;\nvoid main() {\n");
    for (int i = 0; i < 2 * COUNT; i++)
        text_format(&source, "a = ivec4(%d, 0, 1, 2); b = %du;\n", i % COUNT, i % COUNT);
    text_add(&source, "}");
    const char *assembly =
        compile_to_assembly(GLIR_STAGE_FRAGMENT, text_string(&source), "vulkan1.0");
    assert_int_equal(count_occurrences(assembly, "OpConstant %int "), COUNT);
    assert_int_equal(count_occurrences(assembly, "OpConstant %uint "), COUNT);
    assert_int_equal(count_occurrences(assembly, "OpConstantComposite "), COUNT);
}

TEST(vertex_stage)
{
    assert_module(
        GLIR_STAGE_VERTEX,
        "#version 460\ninvariant gl_Position; void main() { gl_Position = vec4(gl_DrawID); "
        "gl_ClipDistance[2] = 0.0; }",
        "Capability ClipDistance|!Capability CullDistance|Capability "
        "DrawParameters|SPV_KHR_shader_draw_parameters|0 Invariant|OpTypeArray %float %uint_3");
}

TEST(tessellation_stages)
{
    assert_module(GLIR_STAGE_TESS_CONTROL, GLSL(
        layout(location = 0) out vec2 uv[]; layout(location = 1) patch out float weight;
        layout(vertices = 3) out;
        void main() { gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position; barrier(); weight = gl_TessLevelInner[0] = uv[0].x; }),
        "OutputVertices 3|%weight Patch|%gl_TessLevelInner Patch|%v2float %uint_3|OpControlBarrier %uint_2 %uint_4 %uint_0");
    assert_module(GLIR_STAGE_TESS_EVALUATION,
                  GLSL(layout(quads, cw) in; void main() { gl_PointSize = gl_TessCoord.x; }),
                       "Quads|SpacingEqual|VertexOrderCw|TessellationPointSize");
}

TEST(geometry_stage_with_streams_and_feedback)
{
    assert_module(GLIR_STAGE_GEOMETRY, GLSL(
        layout(location = 0) in vec4 tint[];
        layout(lines_adjacency, invocations = 2) in; layout(points, max_vertices = 1) out;
        layout(location = 0, stream = 1, xfb_buffer = 2, xfb_offset = 8) out Block { float a; double b; };
        void main() { a = tint.length(); gl_Layer = 1; EmitStreamVertex(1); }),
        "InputLinesAdjacency|Invocations 2|OutputPoints|Xfb|Stream 1|XfbBuffer 2|XfbStride 24|1 Offset 16|%float_4");
}

TEST(fragment_stage)
{
    assert_module(GLIR_STAGE_FRAGMENT, GLSL(
        layout(early_fragment_tests) in; layout(depth_greater) out float gl_FragDepth;
        layout(input_attachment_index = 1, set = 2, binding = 3) uniform subpassInputMS last;
        layout(location = 0) sample in vec4 v; layout(location = 0, index = 1) out vec4 factor;
        void main() { factor = subpassLoad(last, gl_SampleID); gl_FragDepth = interpolateAtOffset(v.y, vec2(0)); }),
        "EarlyFragmentTests|DepthReplacing|DepthGreater|InputAttachmentIndex 1|DescriptorSet 2|Index 1|%gl_SampleID Flat|InterpolationFunction|SampleRateShading");
    assert_module(GLIR_STAGE_FRAGMENT, GLSL(out float gl_FragDepth; void main() {}),
                                            "!DepthReplacing");
}

TEST(precision_and_precise)
{
    assert_module(GLIR_STAGE_FRAGMENT,
                  "#version 320 es\nprecision mediump float; layout(location = 0) in highp float "
                  "a; layout(location = 0) precise out highp float b;"
                  "void main() { b = a * a + 1.0; }",
                  "NoContraction|!RelaxedPrecision");
    const char *assembly = compile_to_assembly(
        GLIR_STAGE_VERTEX, GLSL(layout(location = 0) in mediump float a; void main() { gl_PointSize = a * 2.0; }), "vulkan1.0");
    assert_int_equal(count_occurrences(assembly, "RelaxedPrecision"),
                     3); /* the variable, its load and the product */
}

TEST(members_after_an_implicit_size_move_along)
{
    assert_module(GLIR_STAGE_COMPUTE, GLSL(layout(binding = 0) coherent buffer B { vec2 early[]; readonly float late; }; void main() { early[2].x = late; }), "1 Offset 24|1 NonWritable|0 Coherent");
}

TEST(wide_integers_take_the_room_of_doubles)
{
    assert_module(GLIR_STAGE_VERTEX,
                  "#version 450\n" ENABLE(
                      ARB_gpu_shader_int64) "layout(binding = 0) buffer B { int a; int64_t b; "
                                            "u64vec3 c; i64vec2 d[2]; };"
                                            "layout(location = 0) out Out { layout(location = 0) "
                                            "u64vec4 e; int64_t f; }; void main() { f = b; }",
                  "Capability Int64|%B 1 Offset 8|%B 2 Offset 32|%B 3 Offset 64|ArrayStride "
                  "16|%Out 1 Location 2");
}

TEST(each_version_has_its_own_forms)
{
    static const struct {
        int version;
        const char *environment, *lines;
    } rows[] = {
        {10, "vulkan1.0", "Version: 1.0|BufferBlock|OpKill|\"main\"\n|OpTypeSampledImage"},
        {11, "spv1.1", "Version: 1.1"},
        {12, "spv1.2", "Version: 1.2|BufferBlock"},
        {13, "vulkan1.1", "Version: 1.3|!BufferBlock|StorageBuffer|\"main\"\n"},
        {14, "vulkan1.1spv1.4", "Version: 1.4|\"main\" %data %texels\n"},
        {15, "vulkan1.2", "Version: 1.5|OpKill"},
        {16, "vulkan1.3", "Version: 1.6|OpDemoteToHelperInvocation|!OpTypeSampledImage"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        glir_set_option(bench->context, GLIR_OPTION_SPIRV_VERSION, rows[i].version);
        assert_parts(compile_to_assembly(GLIR_STAGE_FRAGMENT, GLSL(
            layout(binding = 0) buffer B { vec4 v; } data; layout(binding = 1) uniform samplerBuffer texels;
            void main() { data.v = texelFetch(texels, 0); discard; }), rows[i].environment), rows[i].lines);
    }
}

TEST(code_that_is_never_reached_is_still_well_formed)
{
    assert_module(GLIR_STAGE_FRAGMENT, GLSL(
        int f(int n) { for (;;) { switch (n) { default: if (n > 0) return 1; else discard; } } }
        int g(int n) { do { if (n > 0) return 1; } while (false); }
        void main() { f(g(1)); while (true) {} }), "OpUndef");
}

TEST(lines_are_recorded_when_asked_for)
{
    const char *source = "#version 450\nvoid main() {\n#line 7 \"other.h\"\ngl_PointSize = 1.0; }";
    assert_module(GLIR_STAGE_VERTEX, source, "!OpLine");
    glir_set_option(bench->context, GLIR_OPTION_DEBUG_INFO, true);
    assert_module(GLIR_STAGE_VERTEX, source, "OpString \"other.h\"| 7 0\n");
}

TEST(no_index_is_a_negative_constant)
{
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    const char *assembly = compile_to_assembly(GLIR_STAGE_COMPUTE, GLSL(
        layout(binding = 0) buffer B { vec4 v; mat2 m; int n; float t[]; };
        float at(int i) { return t[i] + v[i] + m[i][i] + t[uint(i)]; }
        void main() { if (n > 0) t[0] = at(-1); }), "vulkan1.0");
    assert_contains(assembly, "OpCopyObject %int %int_n1");
    for (const char *line = assembly; (line = strstr(line + 1, "OpAccessChain"));)
        assert_parts(arena_string(&bench->arena, line, strcspn(line, "\n")), "!int_n1|!4294967295");
}

RUN_TESTS(WITH(no_index_is_a_negative_constant), WITH(each_constant_is_defined_once),
          WITH(vertex_stage), WITH(tessellation_stages),
          WITH(geometry_stage_with_streams_and_feedback), WITH(fragment_stage),
          WITH(precision_and_precise), WITH(members_after_an_implicit_size_move_along),
          WITH(wide_integers_take_the_room_of_doubles), WITH(each_version_has_its_own_forms),
          WITH(code_that_is_never_reached_is_still_well_formed),
          WITH(lines_are_recorded_when_asked_for))
