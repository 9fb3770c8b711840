/* Vertex and fragment shaders, drawn by lavapipe. */
#include "support/device.h"

/* Covers the picture. `uv` runs from 0 to 1 across it. */
static const char vertex_shader[] = GLSL(
    layout(location = 0) out vec2 uv;
    layout(location = 1) out Extra { flat ivec2 tag; float third; } extra;
    const vec2 corners[] = {{0, 0}, {2, 0}, {0, 2}};
    void main() {
        uv = corners[gl_VertexIndex];
        extra.tag = ivec2(gl_VertexIndex + 7, gl_InstanceIndex);
        extra.third = 3.0;
        gl_Position = vec4(uv * 2.0 - 1.0, 0, 1);
    });

#define FRAGMENT(...)                    \
    "#version 450\n"                     \
    "layout(location = 0) in vec2 uv;\n" \
    "layout(location = 0) out vec4 color;\n" #__VA_ARGS__

static float pixels[PICTURE_SIZE][PICTURE_SIZE][4];

static void
draw(const char *fragment_shader)
{
    compile_to_assembly(GLIR_STAGE_FRAGMENT, fragment_shader, "vulkan1.3");
    struct code vertex = code_of(compile_well(GLIR_STAGE_VERTEX, vertex_shader));
    run_graphics(vertex, code_of(compile_well(GLIR_STAGE_FRAGMENT, fragment_shader)),
                 &(struct run){0}, pixels);
}

static void
assert_pixel(unsigned x, unsigned y, const float *expected)
{
    for (unsigned i = 0; i < 4; i++)
        assert_float_equal(pixels[y][x][i], expected[i], 1e-4);
}

#define ASSERT_PIXEL(x, y, ...) assert_pixel(x, y, (const float[]){__VA_ARGS__})

TEST(inputs_are_interpolated)
{
    draw(FRAGMENT(void main() { color = vec4(uv, gl_FragCoord.xy); }));
    ASSERT_PIXEL(0, 0, 0.125F, 0.125F, 0.5F, 0.5F);
    ASSERT_PIXEL(3, 1, 0.875F, 0.375F, 3.5F, 1.5F);
}

TEST(blocks_and_flat_inputs)
{
    draw(FRAGMENT(
        layout(location = 1) in Extra { flat ivec2 tag; float third; };
        void main() { color.wzy = vec3(tag, third); color.x = float(gl_HelperInvocation); }));
    ASSERT_PIXEL(2, 3, 0, 3, 0, 7);
}

TEST(discard_in_a_function_drops_the_fragment)
{
    const char *source = FRAGMENT(
        float keep(float x) { if (x > 0.5) discard; return x; }
        void main() { color = vec4(1); color.x = keep(uv.x); });
    for (int target = GLIR_TARGET_VULKAN_1_0; target <= GLIR_TARGET_VULKAN_1_3; target++) {
        glir_set_option(bench->context, GLIR_OPTION_TARGET, target);
        draw(source);
        ASSERT_PIXEL(1, 2, 0.375F, 1, 1, 1);
        ASSERT_PIXEL(2, 2, -1, -1, -1, -1);
    }
}

TEST(derivatives)
{
    draw(FRAGMENT(void main() { color = vec4(dFdx(uv.x * 8.0), dFdy(uv.x), dFdyFine(-uv.y), fwidth(uv.x - uv.y)); }));
    ASSERT_PIXEL(1, 1, 2, 0, -0.25F, 0.5F);
}

TEST(sampling)
{
    draw(FRAGMENT(
        layout(binding = 2) uniform sampler2D picture;
        void main() {
            color = vec4(texture(picture, uv).z, textureOffset(picture, uv, ivec2(-1, 1)).z, textureProj(picture, vec3(uv, 2), 0.0).z, textureGrad(picture, uv.yx, vec2(0), vec2(0)).z);
        }));
    ASSERT_PIXEL(3, 2, 11, 14, 5, 14);
}

TEST(an_es_shader_with_medium_precision)
{
    draw("#version 310 es\n"
         "precision mediump float;\n"
         "layout(location = 0) in highp vec2 uv;\n"
         "layout(location = 0) out lowp vec4 color;\n"
         "void main() { float half_way = 0.5; color = vec4(uv * half_way, half_way + half_way, 0); "
         "}");
    ASSERT_PIXEL(1, 0, 0.1875F, 0.0625F, 1, 0);
}

RUN_TESTS(WITH(inputs_are_interpolated), WITH(blocks_and_flat_inputs),
          WITH(discard_in_a_function_drops_the_fragment), WITH(derivatives), WITH(sampling),
          WITH(an_es_shader_with_medium_precision))
