/* Declarations, and what reflection says of them. */
#include "support/tgsi.h"

static const glir_result *
linked(const char *shaders)
{
    glir_program *program = program_from(shaders);
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, true);
    return link_well(program);
}

static const char *
text_of(const glir_result *result, glir_stage stage)
{
    return glir_result_stage_data(result, stage, NULL);
}

#define SLOT(result, kind, name, stage) \
    glir_resource_slot(resource_named(result, GLIR_INTERFACE_##kind, name), GLIR_STAGE_##stage)
#define CODE_OF(result, kind, name, what)                                       \
    glir_resource_property(resource_named(result, GLIR_INTERFACE_##kind, name), \
                           GLIR_PROPERTY_CODE_##what)

TEST(each_stage_numbers_the_uniforms_that_it_reads)
{
    const glir_result *result = linked(
        SHADER(vert, 400, struct L { vec3 p; dmat3 m[2]; sampler2D t; }; uniform float k; uniform L l[2]; uniform vec4 dead;
               void main() { gl_Position = vec4(l[1].p * k, l[0].m[1][2].z) + texture(l[1].t, vec2(0)); if (false) gl_Position = dead; })
        SHADER(frag, 400, uniform vec4 own; uniform float k; out vec4 c; void main() { c = own * k; }));
    assert_int_equal(SLOT(result, UNIFORM, "k", VERTEX), 0);
    assert_int_equal(SLOT(result, UNIFORM, "k", FRAGMENT), 1);
    assert_int_equal(SLOT(result, UNIFORM, "own", VERTEX), -1);
    assert_int_equal(SLOT(result, UNIFORM, "l[1].p", VERTEX), 14);
    assert_int_equal(SLOT(result, UNIFORM, "l[1].m[0]", VERTEX), 15);
    assert_int_equal(CODE_OF(result, UNIFORM, "l[1].m[0]", ARRAY_STRIDE), 96);
    assert_int_equal(CODE_OF(result, UNIFORM, "l[1].m[0]", MATRIX_STRIDE), 32);
    assert_int_equal(SLOT(result, UNIFORM, "l[1].t", VERTEX), 1);
    assert_parts(text_of(result, GLIR_STAGE_VERTEX),
                 "DCL CONST[0][0..26]|CONST[0][14]|CONST[0][13].xyxy|SAMP[1], 2D");
    assert_int_equal(glir_result_stage_property(result, GLIR_STAGE_VERTEX, "constants"), 27);
    assert_int_equal(glir_result_stage_property(result, GLIR_STAGE_VERTEX, "locals"), -1);
}

TEST(a_buffer_or_an_image_has_one_slot_in_all_stages)
{
    const glir_result *result = linked(
        SHADER(vert, 430, buffer A { int a; }; buffer B { int b; }; uniform U { vec4 u; } us[2]; void main() { gl_Position = us[1].u * a * b; })
                   SHADER(frag, 430, buffer B { int b; }; layout(binding = 3) uniform atomic_uint n; layout(rg16_snorm) readonly uniform image2DArray i;
               out vec4 c; void main() { c = imageLoad(i, ivec3(b)) + atomicCounterIncrement(n); }));
    assert_int_equal(SLOT(result, STORAGE_BLOCK, "B", VERTEX),
                     SLOT(result, STORAGE_BLOCK, "B", FRAGMENT));
    assert_int_equal(SLOT(result, ATOMIC_COUNTER_BUFFER, "", FRAGMENT), 1);
    assert_int_equal(SLOT(result, STORAGE_BLOCK, "A", VERTEX), 2);
    assert_int_equal(SLOT(result, UNIFORM_BLOCK, "U[1]", VERTEX), 2);
    assert_parts(text_of(result, GLIR_STAGE_VERTEX),
                 "DCL BUFFER[0]|!BUFFER[1]|DCL BUFFER[2]|DCL CONST[2][0..0]");
    assert_contains(text_of(result, GLIR_STAGE_FRAGMENT),
                    "DCL IMAGE[0], 2D_ARRAY, PIPE_FORMAT_R16G16_SNORM\n");
}

TEST(every_kind_of_image_format_has_its_name)
{
    static const char *const cases[][3] = {{"r11f_g11f_b10f", "", "R11G11B10_FLOAT"},
                                           {"rgb10_a2", "", "R10G10B10A2_UNORM"},
                                           {"rgb10_a2ui", "u", "R10G10B10A2_UINT"},
                                           {"rgba8", "", "R8G8B8A8_UNORM"},
                                           {"r32i", "i", "R32_SINT"},
                                           {"rg16f", "", "R16G16_FLOAT"},
                                           {"binding = 0", "", "NONE"},
                                           {"binding = 0", "u", "R32G32B32A32_UINT"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *source = arena_format(&bench->arena,
                                          "#version 430\nlayout(%s) writeonly uniform %simage1D i; "
                                          "void main() { imageStore(i, 0, %svec4(1)); }",
                                          cases[i][0], cases[i][1], cases[i][1]);
        assert_contains(legacy_text(GLIR_STAGE_FRAGMENT, source),
                        arena_format(&bench->arena, "1D, PIPE_FORMAT_%s, WR\n", cases[i][2]));
    }
}

TEST(attributes_are_dense_in_the_order_of_their_locations)
{
    const glir_result *result =
        linked(SHADER(vert, 440, layout(location = 9) in vec4 last; layout(location = 2) in dvec3 wide;
        layout(location = 5, component = 2) in vec2 high; layout(location = 5) in float low; layout(location = 0) in vec4 unread;
        void main() { gl_Position = last + vec4(wide.z, high, low); }));
    assert_int_equal(SLOT(result, INPUT, "wide", VERTEX), 0);
    assert_int_equal(SLOT(result, INPUT, "low", VERTEX), 2);
    assert_int_equal(SLOT(result, INPUT, "high", VERTEX), 2);
    assert_int_equal(CODE_OF(result, INPUT, "high", OFFSET), 8);
    assert_int_equal(SLOT(result, INPUT, "last", VERTEX), 3);
    assert_lacks(text_of(result, GLIR_STAGE_VERTEX), "IN[4]");
}

TEST(the_old_varyings_have_galliums_semantics)
{
    const glir_result *result = linked(
        SHADER(vert, 120, varying float v; void main() { gl_Position = gl_ClipVertex = gl_Vertex; gl_FrontColor = gl_BackColor = gl_Color;
               gl_TexCoord[2] = gl_Vertex; gl_FogFragCoord = v = gl_Vertex.z; gl_PointSize = 2.0; })
        SHADER(frag, 120, centroid varying float v; void main() { gl_FragData[1] = gl_Color * gl_TexCoord[2] * gl_FogFragCoord * v; gl_FragDepth = v; }));
    assert_parts(text_of(result, GLIR_STAGE_VERTEX),
                 "DCL OUT[0], POSITION|PSIZE|CLIPVERTEX|, "
                 "COLOR[0]|BCOLOR[0]|FOG|TEXCOORD[2]|GENERIC[|MOV_SAT|!CLIPDIST");
    assert_parts(text_of(result, GLIR_STAGE_FRAGMENT),
                 "COLOR[0], COLOR|FOG, PERSPECTIVE|TEXCOORD[2]|!TEXCOORD[1]|PERSPECTIVE, CENTROID|"
                 "DCL OUT[0], POSITION\nDCL OUT[1], COLOR[1]\n|MOV OUT[0].z|!ALL_CBUFS");
}

TEST(what_is_captured_has_its_register_and_channel)
{
    static const char *const names[] = {"Block.m", "gl_ClipDistance", "t[1]", "gl_SkipComponents1"};
    glir_program *program = program_from(SHADER(vert, 400, out Block { float f; mat2 m; } b; out vec2 t[2]; out float gl_ClipDistance[2]; in float x;
        void main() { b.f = x; b.m = mat2(x); t = vec2[](vec2(x), vec2(1)); gl_ClipDistance = float[](x, x); gl_Position = vec4(x); }));
    glir_program_capture(program, names, COUNT_OF(names), false);
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, true);
    const glir_result *result = link_well(program);
    const char *text = text_of(result, GLIR_STAGE_VERTEX);
    assert_contains(text, arena_format(&bench->arena, "DCL OUT[%d], CLIPDIST[0]",
                                       SLOT(result, FEEDBACK_VARYING, "gl_ClipDistance", VERTEX)));
    assert_int_equal(CODE_OF(result, FEEDBACK_VARYING, "gl_ClipDistance", ARRAY_STRIDE), 4);
    assert_contains(text, arena_format(&bench->arena, "MOV OUT[%d].xy, IMM",
                                       SLOT(result, FEEDBACK_VARYING, "t[1]", VERTEX)));
    assert_contains(text, arena_format(&bench->arena, "MOV OUT[%d].y, IN[0].xxxx",
                                       SLOT(result, FEEDBACK_VARYING, "Block.m", VERTEX) + 1));
    assert_int_equal(SLOT(result, FEEDBACK_VARYING, "gl_SkipComponents1", VERTEX), -1);
}

TEST(a_compute_shader_says_what_it_needs)
{
    const glir_result *result = compile_well(GLIR_STAGE_COMPUTE, GLSL(layout(local_size_x = 8, local_size_z = 2) in; shared vec3 v[5]; shared float f;
        buffer B { float b; }; void main() { v[gl_LocalInvocationIndex].x = f = 1; barrier(); b = v[1].x + f; }));
    assert_parts(
        glir_result_data(result),
        "COMP\n|CS_FIXED_BLOCK_WIDTH 8|HEIGHT 1|DEPTH 2|DCL MEMORY[0], SHARED|THREAD_ID|BARRIER");
    assert_int_equal(glir_result_stage_property(result, GLIR_STAGE_COMPUTE, "shared_bytes"), 84);
}

RUN_TESTS(FOR_TGSI(each_stage_numbers_the_uniforms_that_it_reads),
          FOR_TGSI(a_buffer_or_an_image_has_one_slot_in_all_stages),
          FOR_TGSI(every_kind_of_image_format_has_its_name),
          FOR_TGSI(attributes_are_dense_in_the_order_of_their_locations),
          FOR_TGSI(the_old_varyings_have_galliums_semantics),
          FOR_TGSI(what_is_captured_has_its_register_and_channel),
          FOR_TGSI(a_compute_shader_says_what_it_needs))
