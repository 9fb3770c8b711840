/* Programs for GL, drawn by lavapipe. As an engine would, this finds everything by reflection. */
#include "support/device.h"

#include <spirv/unified1/spirv.h>

enum {
    MAX_ATTRIBUTES = 8,
    DEVICE_STORAGE = 0,
    DEVICE_UNIFORMS = 1,
    DEVICE_SAMPLER = 2,
    NO_BINDING = -1
};

static const glir_result *result;
static float attributes[MAX_ATTRIBUTES][3][4], pixels[PICTURE_SIZE][PICTURE_SIZE][4];
static char uniforms[4096];
static uint32_t storage[4];

static int
property_of(glir_interface kind, const char *name, glir_property property)
{
    return glir_resource_property(resource_named(result, kind, name), property);
}

/* Takes an array of vectors, or a matrix by its columns. */
static void
set_uniform(const char *name, const void *values, size_t rows, size_t count)
{
    size_t stride =
        (size_t)MAX(property_of(GLIR_INTERFACE_UNIFORM, name, GLIR_PROPERTY_CODE_MATRIX_STRIDE),
                    property_of(GLIR_INTERFACE_UNIFORM, name, GLIR_PROPERTY_CODE_ARRAY_STRIDE));
    char *start = uniforms + property_of(GLIR_INTERFACE_UNIFORM, name, GLIR_PROPERTY_CODE_OFFSET);
    for (size_t i = 0; i < count; i++)
        memcpy(start + i * stride, (const char *)values + i * rows * sizeof(float),
               rows * sizeof(float));
}

#define FLOATS(...) ((const float[]){__VA_ARGS__})

static void
set_attribute(const char *name, const float *values)
{
    memcpy(attributes[property_of(GLIR_INTERFACE_INPUT, name, GLIR_PROPERTY_CODE_LOCATION)], values,
           sizeof *attributes);
}

static void
port(const char *shaders)
{
    glir_set_option(bench->context, GLIR_OPTION_SOURCE, GLIR_SOURCE_GL);
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, true);
    result = link_well(program_from(shaders));
    memset(uniforms, 0, sizeof uniforms);
    memset(storage, 0, sizeof storage);
    set_attribute("gl_Vertex", FLOATS(-1, -1, 0, 1, 3, -1, 0, 1, -1, 3, 0, 1));
}

static int
binding_of_first(glir_interface kind)
{
    const glir_resource *resource = glir_result_resource(result, kind, 0);
    return resource ? glir_resource_property(resource, GLIR_PROPERTY_CODE_BINDING) : NO_BINDING;
}

/* The device has one layout for all tests, so the bindings are moved to where it has them. */
static struct code
stage_for_device(glir_stage stage)
{
    enum { HEADER_WORDS = 5 };
    size_t size;
    assembly_of(result, stage, "vulkan1.0");
    const void *code = glir_result_stage_data(result, stage, &size);
    uint32_t *words = arena_copy(&bench->arena, code, size);
    for (uint32_t *word = words + HEADER_WORDS; word < words + size / sizeof *word;
         word += *word >> SpvWordCountShift) {
        if ((*word & SpvOpCodeMask) == SpvOpDecorate && word[2] == SpvDecorationBinding)
            word[3] = (int)word[3] == binding_of_first(GLIR_INTERFACE_DEFAULT_BLOCK)
                          ? DEVICE_UNIFORMS
                      : (int)word[3] == binding_of_first(GLIR_INTERFACE_ATOMIC_COUNTER_BUFFER)
                          ? DEVICE_STORAGE
                          : DEVICE_SAMPLER;
    }
    return (struct code){words, size};
}

static void
draw_as(struct run run)
{
    run.storage = storage;
    run.storage_size = sizeof storage;
    run.uniforms = uniforms;
    run.uniforms_size = sizeof uniforms;
    run.attributes = (const float(*)[3][4])attributes;
    run.attribute_count = MAX_ATTRIBUTES;
    run_graphics(stage_for_device(GLIR_STAGE_VERTEX), stage_for_device(GLIR_STAGE_FRAGMENT), &run,
                 pixels);
}

static void
draw(void)
{
    draw_as((struct run){0});
}

static void
assert_pixel(unsigned x, unsigned y, const float *expected)
{
    for (unsigned i = 0; i < 4; i++)
        assert_float_equal(pixels[y][x][i], expected[i], 1e-4);
}

/* clang-format off */

TEST(a_lit_and_textured_program_of_glsl_120)
{
    port(
        SHADER(vert, 120, attribute float boost; uniform float ambient = 0.25;
               varying float fog;
               void main() {
                   float lit = max(dot(gl_NormalMatrix * gl_Normal,
                                       gl_LightSource[1].position.xyz), 0.0);
                   gl_FrontColor = gl_Color * (lit + ambient);
                   gl_TexCoord[1] = gl_MultiTexCoord0; fog = boost; gl_Position = ftransform(); })
        SHADER(frag, 120, struct Layer { sampler2D map; bool is_on; }; uniform Layer layer;
               uniform float ambient; varying float fog; vec4 paint(Layer own);
               void main() {
                   gl_FragColor = gl_Color * paint(layer) + gl_Fog.color * fog * ambient; })
        SHADER(frag, 120, struct Layer { sampler2D map; bool is_on; };
               vec4 paint(Layer own) {
                   return own.is_on ? texture2D(own.map, gl_TexCoord[1].st) : vec4(9); }));
    /* The matrix doubles x and y, so these cover the picture. */
    set_attribute("gl_Vertex", FLOATS(-0.5F, -0.5F, 0, 1, 1.5F, -0.5F, 0, 1, -0.5F, 1.5F, 0, 1));
    set_attribute("gl_MultiTexCoord0", FLOATS(0, 0, 0, 1, 2, 0, 0, 1, 0, 2, 0, 1));
    set_attribute("gl_Normal", FLOATS(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0));
    set_attribute("gl_Color", FLOATS(1, 0.5F, 4, 1, 1, 0.5F, 4, 1, 1, 0.5F, 4, 1));
    set_attribute("boost", FLOATS(8, 0, 0, 0, 8, 0, 0, 0, 8, 0, 0, 0));
    set_uniform("gl_ModelViewProjectionMatrix",
                FLOATS(2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1), 4, 4);
    set_uniform("gl_NormalMatrix", FLOATS(0, 0, 1, 0, 1, 0, 1, 0, 0), 3, 3);
    set_uniform("gl_LightSource[1].position", FLOATS(7, 7, 0.25F, 0), 4, 1);
    set_uniform("gl_Fog.color", FLOATS(10, 20, 30, 40), 4, 1);
    set_uniform("layer.is_on", &(uint32_t){1}, 1, 1);
    set_uniform("ambient",
                glir_resource_initial_value(
                    resource_named(result, GLIR_INTERFACE_UNIFORM, "ambient"), NULL),
                1, 1);
    draw();

    /* The colour is halved, and its blue is then clamped to 1. The fog is doubled. */
    for (unsigned y = 0; y < PICTURE_SIZE; y++) {
        for (unsigned x = 0; x < PICTURE_SIZE; x++)
            assert_pixel(x, y,
                         FLOATS(0.5F * (float)x + 20, 0.25F * (float)y + 40,
                                (float)(x + PICTURE_SIZE * y) + 60, 80.5F));
    }
}

#define PLAIN_VERTEX SHADER(vert, 110, void main() { gl_Position = gl_Vertex; })

TEST(a_rectangle_is_sampled_in_texels)
{
    port(
        PLAIN_VERTEX
        SHADER(frag, 150, layout(pixel_center_integer) in vec4 gl_FragCoord;
               uniform sampler2DRect r;
               void main() {
                   gl_FragColor = vec4(texture2DRect(r, gl_FragCoord.yx + 0.5).xy,
                                       textureProj(r, vec3(7, 3, 2)).z, gl_FragCoord.x); }));
    draw();
    assert_pixel(1, 3, FLOATS(3, 1, 7, 1));
}

TEST(a_subroutine_is_picked_by_its_uniform)
{
    port(
        PLAIN_VERTEX
        SHADER(frag, 400, subroutine float T(inout float x);
               subroutine(T) float twice(inout float x) { return x *= 2.0; }
               subroutine(T) float less(inout float x) { return x -= 1.0; }
               subroutine uniform T steps[2]; out vec4 color;
               void main() { float x = 5.0; color = vec4(steps[0](x), steps[1](x), x, twice(x)); }));
    const uint32_t picks[] = {
        (uint32_t)property_of(GLIR_INTERFACE_SUBROUTINE, "less", GLIR_PROPERTY_INDEX),
        (uint32_t)property_of(GLIR_INTERFACE_SUBROUTINE, "twice", GLIR_PROPERTY_INDEX)};
    for (int i = 0; i < 2; i++)
        memcpy(&uniforms[property_of(GLIR_INTERFACE_SUBROUTINE_UNIFORM, "steps[0]",
                                     GLIR_PROPERTY_CODE_OFFSET) +
                         i * property_of(GLIR_INTERFACE_SUBROUTINE_UNIFORM, "steps[0]",
                                         GLIR_PROPERTY_CODE_ARRAY_STRIDE)],
               &picks[i], sizeof *picks);
    draw();
    assert_pixel(0, 0, FLOATS(4, 8, 8, 16));
}

TEST(counters_count_fragments)
{
    port(
        PLAIN_VERTEX
        SHADER(frag, 460, layout(binding = 3, offset = 4) uniform atomic_uint c[2];
               layout(binding = 3) uniform atomic_uint once; out vec4 color;
               void main() { atomicCounterIncrement(c[0]); atomicCounterSubtract(c[1], 2u);
                   color = vec4(gl_FragCoord.x + gl_FragCoord.y < 1.5
                                ? atomicCounterDecrement(once) : 0u); }));
    storage[2] = 100;
    storage[3] = 7;
    draw();
    assert_memory_equal(storage, ((uint32_t[]){0, 16, 68, 6}), sizeof storage);
    assert_pixel(0, 0, FLOATS(6, 6, 6, 6));
}

TEST(the_clip_vertex_is_held_against_each_plane)
{
    port(
        SHADER(vert, 110,
               void main() { gl_Position = gl_Vertex; gl_ClipVertex = gl_Vertex.yxzw; })
        SHADER(frag, 110, void main() { gl_FragColor = vec4(1); }));
    set_uniform("gl_ClipPlane[0]", FLOATS(0, 0, 0, 0, 1, 0, 0, 0), 4, 2);
    draw();
    assert_pixel(0, 2, FLOATS(1, 1, 1, 1));
    assert_pixel(3, 1, FLOATS(-1, -1, -1, -1));
}

TEST(more_varyings_than_locations_all_arrive)
{
    port(
        SHADER(vert, 130, out float f[70]; flat out int n[40];
               void main() { gl_Position = gl_Vertex;
                   for (int i = 0; i < 70; i++) f[i] = i + gl_Vertex.x;
                   for (int i = 0; i < 40; i++) n[i] = -i; })
        SHADER(frag, 130, in float f[70]; flat in int n[40];
               void main() { gl_FragColor = vec4(f[0], f[69], n[1], n[39]); }));
    draw();
    assert_pixel(3, 0, FLOATS(0.75F, 69.75F, -1, -39));
}

TEST(ids_do_not_depend_on_where_the_draw_starts)
{
    port(
        SHADER(vert, 460 compatibility, flat out ivec4 ids;
               void main() { int corner = gl_VertexID - 5;
                   gl_Position = gl_Vertex * 0.0 + vec4(corner == 1 ? 3 : -1, corner == 2 ? 3 : -1, 0, 1);
                   ids = ivec4(gl_InstanceID, gl_BaseInstance, gl_BaseVertex, gl_VertexID); })
        SHADER(frag, 460, flat in ivec4 ids; out vec4 color; void main() { color = ids; }));
    set_uniform("gl_DrawsArrays", &(uint32_t){1}, 1, 1);
    draw_as((struct run){.first_vertex = 5, .first_instance = 7});
    assert_pixel(1, 1, FLOATS(0, 7, 0, 5));
}

/* As GL has it: counted from the picture's bottom. */
static void
assert_window_pixel(bool is_inverted, unsigned x, unsigned y, const float *expected)
{
    assert_pixel(x, is_inverted ? PICTURE_SIZE - 1 - y : y, expected);
}

TEST(y_runs_as_in_gl_whichever_row_comes_first)
{
    static const struct { const char *layout; float y; } rows[] = {
        {"", 0.5F}, {"layout(origin_upper_left)", 3.5F},
        {"layout(origin_upper_left, pixel_center_integer)", 3}};
    for (unsigned i = 0; i < 2 * COUNT_OF(rows); i++) {
        glir_set_option(bench->context, GLIR_OPTION_INVERT_Y, (int)i % 2);
        port(arena_format(&bench->arena,
            SHADER(vert, 110, varying float up; void main() { gl_Position = gl_Vertex; up = gl_Vertex.y; })
            SHADER(frag, 400, %s in vec4 gl_FragCoord; in float up; out vec4 color;
                   void main() { color = vec4(gl_FragCoord.y, up, dFdy(up),
                                              interpolateAtOffset(up, vec2(0, 0.25))); }),
            rows[i / 2].layout));
        if (glir_result_resource(result, GLIR_INTERFACE_UNIFORM, 0))
            set_uniform("gl_FramebufferHeight", FLOATS(PICTURE_SIZE), 1, 1);
        draw();
        assert_window_pixel(i % 2, 2, 0, FLOATS(rows[i / 2].y, -0.75F, 0.5F, -0.625F));
    }
}

TEST(a_point_is_textured_from_its_top)
{
    for (int is_inverted = 0; is_inverted <= 1; is_inverted++) {
        glir_set_option(bench->context, GLIR_OPTION_INVERT_Y, is_inverted);
        port(
            SHADER(vert, 120, void main() { gl_Position = gl_Vertex.zzzw; gl_PointSize = 4.0; })
            SHADER(frag, 120, void main() { gl_FragColor = gl_PointCoord.stst; }));
        draw_as((struct run){.draws_points = true});
        assert_window_pixel(is_inverted, 0, 0, FLOATS(0.125F, 0.875F, 0.125F, 0.875F));
    }
}

TEST(depth_can_be_remapped_so_that_nothing_is_clipped)
{
    glir_set_option(bench->context, GLIR_OPTION_REMAP_DEPTH, true);
    port(
        SHADER(vert, 110, void main() { gl_Position = vec4(gl_Vertex.xy, -0.5, 1) * 2.0; })
        SHADER(frag, 110, void main() { gl_FragColor = gl_FragCoord.zzww; }));
    draw();
    assert_pixel(1, 1, FLOATS(0.25F, 0.25F, 0.5F, 0.5F));
}

TEST(stages_that_are_ported_apart_have_sets_of_their_own)
{
    static const char source[] = GLSL(
        uniform float loose; layout(binding = 0) buffer B { float x; }; void main() { x = loose; });
    glir_set_option(bench->context, GLIR_OPTION_SOURCE, GLIR_SOURCE_GL);
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, true);
    assert_lacks(compile_to_assembly(GLIR_STAGE_VERTEX, source, "vulkan1.0"), "DescriptorSet 1");
    assert_lacks(compile_to_assembly(GLIR_STAGE_FRAGMENT, source, "vulkan1.0"), "DescriptorSet 0");
    for (int is_separable = 0; is_separable <= 1; is_separable++) {
        glir_program *program = program_from(
            SHADER(frag, 110, uniform vec4 loose; void main() { gl_FragColor = loose; }));
        glir_program_set_separable(program, is_separable);
        result = link_well(program);
        assert_int_equal(property_of(GLIR_INTERFACE_UNIFORM, "loose", GLIR_PROPERTY_CODE_SET),
                         is_separable);
    }
}

/* clang-format on */

RUN_TESTS(WITH(ids_do_not_depend_on_where_the_draw_starts),
          WITH(y_runs_as_in_gl_whichever_row_comes_first), WITH(a_point_is_textured_from_its_top),
          WITH(depth_can_be_remapped_so_that_nothing_is_clipped),
          WITH(stages_that_are_ported_apart_have_sets_of_their_own),
          WITH(a_lit_and_textured_program_of_glsl_120), WITH(a_rectangle_is_sampled_in_texels),
          WITH(a_subroutine_is_picked_by_its_uniform), WITH(counters_count_fragments),
          WITH(the_clip_vertex_is_held_against_each_plane),
          WITH(more_varyings_than_locations_all_arrive))
