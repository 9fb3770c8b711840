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

static uint32_t storage[2];

static void
draw_once(const char *fragment_shader, bool optimizes)
{
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, optimizes);
    memset(storage, 0, sizeof storage);
    compile_to_assembly(GLIR_STAGE_FRAGMENT, fragment_shader, "vulkan1.3");
    struct code vertex = code_of(compile_well(GLIR_STAGE_VERTEX, vertex_shader));
    run_graphics(vertex, code_of(compile_well(GLIR_STAGE_FRAGMENT, fragment_shader)),
                 &(struct run){.storage = storage, .storage_size = sizeof storage}, pixels);
}

/* The optimiser must make no difference. */
static void
draw(const char *fragment_shader)
{
    draw_once(fragment_shader, true);
    const void *optimized_pixels = arena_copy(&bench->arena, pixels, sizeof pixels);
    const void *optimized_storage = arena_copy(&bench->arena, storage, sizeof storage);
    draw_once(fragment_shader, false);
    assert_memory_equal(optimized_pixels, pixels, sizeof pixels);
    assert_memory_equal(optimized_storage, storage, sizeof storage);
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

/* `odd` holds for the right half of each quad. */
#define DROPPING(...)                                              \
    "#version 450\n"                                               \
    "#extension GL_EXT_demote_to_helper_invocation : require\n"    \
    "#extension GL_EXT_terminate_invocation : require\n"           \
    "layout(location = 0) out vec4 color;\n"                       \
    "layout(binding = 0) buffer Counts { uint before, after; };\n" \
    "bool odd = (int(gl_FragCoord.x) & 1) == 1;\n" #__VA_ARGS__

static void
assert_odd_columns_dropped(const char *source, const float *elsewhere)
{
    for (int is_new = 0; is_new <= 1; is_new++) {
        glir_set_option(bench->context, GLIR_OPTION_TARGET,
                        is_new ? GLIR_TARGET_VULKAN_1_3 : GLIR_TARGET_VULKAN_1_0);
        draw(source);
        for (unsigned at = 0; at < PICTURE_SIZE * PICTURE_SIZE; at++)
            assert_pixel(at % PICTURE_SIZE, at / PICTURE_SIZE,
                         at % 2 ? (const float[]){-1, -1, -1, -1} : elsewhere);
    }
}

TEST(a_dropped_fragment_writes_nothing_more)
{
    static const struct {
        const char *statement;
        glir_discard meaning;
    } rows[] = {
        {"demote", GLIR_DISCARD_DEFAULT}, {"terminateInvocation", GLIR_DISCARD_DEFAULT},
        {"discard", GLIR_DISCARD_KILL},   {"discard", GLIR_DISCARD_TERMINATE},
        {"discard", GLIR_DISCARD_DEMOTE},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        glir_set_option(bench->context, GLIR_OPTION_DISCARD, (int)rows[i].meaning);
        assert_odd_columns_dropped(arena_format(&bench->arena, DROPPING(
            void main() { atomicAdd(before, 1u); color = vec4(7); if (odd) %s; atomicAdd(after, 1u); }), rows[i].statement), (const float[]){7, 7, 7, 7});
        assert_int_equal(storage[0], PICTURE_SIZE * PICTURE_SIZE);
        assert_int_equal(storage[1], PICTURE_SIZE * PICTURE_SIZE / 2);
    }
}

/* A helper's own answer can only be seen by its neighbours, through a derivative. */
TEST(a_demoted_fragment_knows_that_it_is_a_helper)
{
    assert_odd_columns_dropped(DROPPING(
        void drop() { if (odd) demote; }
        void main() {
            vec2 is_helper = vec2(helperInvocationEXT(), (drop(), helperInvocationEXT()));
            vec2 slope = dFdxFine(is_helper);
            color = vec4(is_helper, slope.y, 0);
            if (slope.x == 0.0) atomicAdd(before, 1u);
        }), (const float[]){0, 0, 1, 0});
    /* Where clipping has cut the triangle, some neighbours were helpers from the start. */
    assert_true(storage[0] >= PICTURE_SIZE);
}

TEST(neighbours_see_what_a_demoted_fragment_goes_on_to_compute)
{
    static const char source[] = DROPPING(
        void main() {
            float height = 1.0;
            if (odd) { %s; height = 5.0; }
            color = vec4(dFdx(height), dFdxFine(height * height), dFdy(height), dFdy(gl_FragCoord.y));
        });
    const float slopes[] = {4, 24, 0, 1};
    assert_odd_columns_dropped(arena_format(&bench->arena, source, "demote"), slopes);
    glir_set_option(bench->context, GLIR_OPTION_DISCARD, GLIR_DISCARD_DEMOTE);
    assert_odd_columns_dropped(arena_format(&bench->arena, source, "discard"), slopes);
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

TEST(from_spirv_1_6_on_derivatives_hold_after_a_discard)
{
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_3);
    draw(DROPPING(
        void main() {
            float height = odd ? 3.0 : 1.0;
            while (true) { if (odd) discard; if (height > 20.0) break; height *= 2.0; }
            color = vec4(dFdxFine(height));
        }));
    ASSERT_PIXEL(2, 1, 24 - 32, 24 - 32, 24 - 32, 24 - 32);
    ASSERT_PIXEL(3, 1, -1, -1, -1, -1);
}

/* Lavapipe gives up on any loop in the end, so the neighbour says how many rounds there were. */
TEST(and_a_loop_that_only_discard_leaves_still_ends)
{
    glir_set_option(bench->context, GLIR_OPTION_DISCARD, GLIR_DISCARD_DEMOTE);
    assert_odd_columns_dropped(DROPPING(
        void main() {
            float rounds = 0.0;
            while (odd) { atomicAdd(before, 1u); rounds++; discard; }
            color = vec4(dFdxFine(rounds));
        }), (const float[]){1025, 1025, 1025, 1025});
    assert_int_equal(storage[0], PICTURE_SIZE * PICTURE_SIZE / 2);
}

RUN_TESTS(WITH(from_spirv_1_6_on_derivatives_hold_after_a_discard),
          WITH(and_a_loop_that_only_discard_leaves_still_ends), WITH(inputs_are_interpolated),
          WITH(blocks_and_flat_inputs), WITH(discard_in_a_function_drops_the_fragment),
          WITH(a_dropped_fragment_writes_nothing_more),
          WITH(a_demoted_fragment_knows_that_it_is_a_helper),
          WITH(neighbours_see_what_a_demoted_fragment_goes_on_to_compute), WITH(derivatives),
          WITH(sampling), WITH(an_es_shader_with_medium_precision))
