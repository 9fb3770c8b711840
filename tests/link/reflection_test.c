/* What reflection says, against values worked out from GL's specification. */
#include "support/support.h"

enum { VERTEX = 1 << GLIR_STAGE_VERTEX, FRAGMENT_STAGE = 1 << GLIR_STAGE_FRAGMENT };

struct fact {
    glir_property property;
    int value;
};

static const glir_result *result;

static void
reflect(glir_program *program)
{
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, true);
    result = link_well(program);
}

static void
expect(glir_interface kind, const char *name, const struct fact *facts, size_t count)
{
    for (const struct fact *fact = facts; fact < facts + count; fact++) {
        int found = glir_resource_property(resource_named(result, kind, name), fact->property);
        if (found != fact->value)
            fail_test("property %d of '%s' is %d, not %d", fact->property, name, found,
                      fact->value);
    }
}

#define EXPECT(kind, name, ...)                                             \
    expect(GLIR_INTERFACE_##kind, name, (const struct fact[]){__VA_ARGS__}, \
           sizeof((const struct fact[]){__VA_ARGS__}) / sizeof(struct fact))

static const char *
names_in(glir_interface kind)
{
    struct text names = {.arena = &bench->arena};
    for (size_t i = 0; glir_result_resource(result, kind, i); i++)
        text_format(&names, "%s ", glir_resource_name(glir_result_resource(result, kind, i)));
    return text_string(&names);
}

/* clang-format off */

static const char loose_uniforms[] =
    SHADER(vert, 430 compatibility, struct S { sampler2D t[2]; float f; mat3 m; };
           layout(location = 4) uniform S s[2]; uniform int idle;
           uniform bvec2 b[] = {bvec2(true, false), bvec2(false, true)};
           void main() { gl_Position = texture(s[1].t[1], vec2(b[1])) * gl_Fog.end; })
    SHADER(frag, 430, layout(binding = 3) uniform samplerCube c[2][2];
           layout(binding = 3) uniform B { int i; } blocks[2]; uniform bvec2 b[2];
           out vec4 color; void main() { color = texture(c[1][0], vec3(b[0], blocks[1].i)); });

TEST(loose_uniforms_are_listed_leaf_by_leaf)
{
    reflect(program_from(loose_uniforms));
    assert_string_equal(names_in(GLIR_INTERFACE_UNIFORM),
                        "s[0].t[0] s[0].f s[0].m s[1].t[0] s[1].f s[1].m b[0] gl_Fog.color "
                        "gl_Fog.density gl_Fog.start gl_Fog.end gl_Fog.scale c[0][0] c[1][0] B.i ");
    EXPECT(UNIFORM, "s[1].t[0]", {GLIR_PROPERTY_TYPE, 0x8B5E}, {GLIR_PROPERTY_ARRAY_SIZE, 2},
           {GLIR_PROPERTY_LOCATION, 8}, {GLIR_PROPERTY_BINDING, 0}, {GLIR_PROPERTY_STAGES, VERTEX},
           {GLIR_PROPERTY_OFFSET, -1}, {GLIR_PROPERTY_BLOCK_INDEX, -1});
    EXPECT(UNIFORM, "s[1].m", {GLIR_PROPERTY_TYPE, 0x8B5B}, {GLIR_PROPERTY_LOCATION, 11},
           {GLIR_PROPERTY_CODE_LOCATION, 11}, {GLIR_PROPERTY_MATRIX_STRIDE, -1});
    EXPECT(UNIFORM, "b[0]", {GLIR_PROPERTY_TYPE, 0x8B57}, {GLIR_PROPERTY_LOCATION, 0},
           {GLIR_PROPERTY_STAGES, VERTEX | FRAGMENT_STAGE});
    EXPECT(UNIFORM, "gl_Fog.end", {GLIR_PROPERTY_IS_BUILT_IN, true}, {GLIR_PROPERTY_LOCATION, -1},
           {GLIR_PROPERTY_CODE_LOCATION, 15});
    EXPECT(UNIFORM, "c[1][0]", {GLIR_PROPERTY_BINDING, 5}, {GLIR_PROPERTY_CODE_BINDING, 5});
    EXPECT(UNIFORM_BLOCK, "B[1]", {GLIR_PROPERTY_BINDING, 4}, {GLIR_PROPERTY_CODE_BINDING, 4},
           {GLIR_PROPERTY_DATA_SIZE, 16});

    size_t size;
    const void *initial =
        glir_resource_initial_value(resource_named(result, GLIR_INTERFACE_UNIFORM, "b[0]"), &size);
    assert_int_equal(size, 4 * sizeof(uint32_t));
    assert_memory_equal(initial, ((uint32_t[]){1, 0, 0, 1}), size);
}

TEST(for_vulkan_it_says_where_they_went)
{
    glir_program *program = program_from(loose_uniforms);
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_0);
    reflect(program);
    EXPECT(DEFAULT_BLOCK, "gl_DefaultUniformBlock", {GLIR_PROPERTY_CODE_SET, 0},
           {GLIR_PROPERTY_CODE_BINDING, 0}, {GLIR_PROPERTY_DATA_SIZE, 192},
           {GLIR_PROPERTY_STAGES, VERTEX | FRAGMENT_STAGE});
    EXPECT(UNIFORM, "s[1].m", {GLIR_PROPERTY_LOCATION, 11}, {GLIR_PROPERTY_CODE_LOCATION, -1},
           {GLIR_PROPERTY_CODE_BINDING, 0}, {GLIR_PROPERTY_CODE_OFFSET, 80},
           {GLIR_PROPERTY_CODE_MATRIX_STRIDE, 16});
    EXPECT(UNIFORM, "b[0]", {GLIR_PROPERTY_CODE_OFFSET, 128},
           {GLIR_PROPERTY_CODE_ARRAY_STRIDE, 16});
    EXPECT(UNIFORM, "gl_Fog.end", {GLIR_PROPERTY_CODE_OFFSET, 184});
    EXPECT(UNIFORM, "s[1].t[0]", {GLIR_PROPERTY_CODE_BINDING, 1}, {GLIR_PROPERTY_CODE_ELEMENT, 2});
    /* These two had the same binding. */
    EXPECT(UNIFORM_BLOCK, "B[1]", {GLIR_PROPERTY_BINDING, 4}, {GLIR_PROPERTY_CODE_BINDING, 3},
           {GLIR_PROPERTY_CODE_ELEMENT, 1});
    EXPECT(UNIFORM, "c[1][0]", {GLIR_PROPERTY_BINDING, 5}, {GLIR_PROPERTY_CODE_BINDING, 2},
           {GLIR_PROPERTY_CODE_ELEMENT, 2});
    assert_parts(assembly_of(result, GLIR_STAGE_FRAGMENT, "vulkan1.0"),
                 "%blocks Binding 3|%c Binding 2|%gl_DefaultUniformBlock 1 Offset 128");
}

TEST(blocks_have_offsets_and_strides)
{
    reflect(program_from(
        SHADER(comp, 440, layout(local_size_x = 1) in; struct S { vec3 p; float w[2]; };
               layout(std140, row_major) uniform U { float f; mat2x3 m[2]; };
               layout(std430, binding = 2) buffer B { int n; layout(offset = 32) S s[]; } b;
               void main() { b.n = 1; })));
    assert_string_equal(names_in(GLIR_INTERFACE_BUFFER_VARIABLE), "B.n B.s[0].p B.s[0].w[0] ");
    EXPECT(UNIFORM, "m[0]", {GLIR_PROPERTY_TYPE, 0x8B65}, {GLIR_PROPERTY_BLOCK_INDEX, 0},
           {GLIR_PROPERTY_OFFSET, 16}, {GLIR_PROPERTY_ARRAY_STRIDE, 48},
           {GLIR_PROPERTY_MATRIX_STRIDE, 16}, {GLIR_PROPERTY_IS_ROW_MAJOR, true},
           {GLIR_PROPERTY_LOCATION, -1}, {GLIR_PROPERTY_STAGES, 0});
    EXPECT(BUFFER_VARIABLE, "B.s[0].w[0]", {GLIR_PROPERTY_OFFSET, 44},
           {GLIR_PROPERTY_ARRAY_STRIDE, 4}, {GLIR_PROPERTY_TOP_LEVEL_ARRAY_SIZE, 0},
           {GLIR_PROPERTY_TOP_LEVEL_ARRAY_STRIDE, 32});
    EXPECT(STORAGE_BLOCK, "B", {GLIR_PROPERTY_BINDING, 2}, {GLIR_PROPERTY_DATA_SIZE, 64});
    const glir_resource *block = resource_named(result, GLIR_INTERFACE_STORAGE_BLOCK, "B");
    assert_int_equal(glir_resource_member(block, 2), 2);
    assert_int_equal(glir_resource_member(block, 3), -1);
}

TEST(counters_and_subroutines)
{
    reflect(program_from(
        SHADER(frag, 430, layout(binding = 2, offset = 4) uniform atomic_uint a[3], b;
               subroutine void T(); subroutine void U();
               layout(index = 4) subroutine(T) void f() { atomicCounter(a[0]); }
               subroutine(U, T) void g() { atomicCounter(b); }
               layout(location = 1) subroutine uniform T t[2]; subroutine uniform U u;
               void main() { t[1](); u(); })));
    assert_string_equal(names_in(GLIR_INTERFACE_UNIFORM), "a[0] b ");
    EXPECT(UNIFORM, "a[0]", {GLIR_PROPERTY_TYPE, 0x92DB}, {GLIR_PROPERTY_BUFFER_INDEX, 0},
           {GLIR_PROPERTY_OFFSET, 4}, {GLIR_PROPERTY_ARRAY_STRIDE, 4},
           {GLIR_PROPERTY_LOCATION, -1});
    EXPECT(SUBROUTINE, "f", {GLIR_PROPERTY_INDEX, 4}, {GLIR_PROPERTY_STAGES, FRAGMENT_STAGE});
    EXPECT(SUBROUTINE, "g", {GLIR_PROPERTY_INDEX, 0});
    EXPECT(SUBROUTINE_UNIFORM, "t[0]", {GLIR_PROPERTY_LOCATION, 1}, {GLIR_PROPERTY_ARRAY_SIZE, 2},
           {GLIR_PROPERTY_CODE_LOCATION, 1});
    EXPECT(SUBROUTINE_UNIFORM, "u", {GLIR_PROPERTY_LOCATION, 0});
    EXPECT(ATOMIC_COUNTER_BUFFER, "", {GLIR_PROPERTY_BINDING, 2}, {GLIR_PROPERTY_DATA_SIZE, 20});
    const glir_resource *picker = resource_named(result, GLIR_INTERFACE_SUBROUTINE_UNIFORM, "t[0]");
    assert_int_equal(glir_resource_member(picker, 0), 4);
    assert_int_equal(glir_resource_member(picker, 1), 0);
}

TEST(inputs_outputs_and_feedback)
{
    reflect(program_from(
        SHADER(vert, 440 compatibility, in vec4 idle; layout(location = 2) in mat2 m;
               struct S { float f; dvec2 d; };
               layout(xfb_buffer = 2, xfb_offset = 8, location = 1) out S s;
               layout(location = 5) out B { int i; vec2 v[2]; } b;
               void main() { gl_Position = gl_Vertex * m[0][gl_VertexID]; })));
    assert_string_equal(names_in(GLIR_INTERFACE_INPUT), "m gl_Vertex gl_VertexID ");
    EXPECT(INPUT, "m", {GLIR_PROPERTY_LOCATION, 2}, {GLIR_PROPERTY_ARRAY_SIZE, 1});
    EXPECT(INPUT, "gl_Vertex", {GLIR_PROPERTY_LOCATION, -1}, {GLIR_PROPERTY_CODE_LOCATION, 0},
           {GLIR_PROPERTY_IS_BUILT_IN, true});
    EXPECT(OUTPUT, "s.d", {GLIR_PROPERTY_LOCATION, 2});
    EXPECT(OUTPUT, "B.v[0]", {GLIR_PROPERTY_LOCATION, 6}, {GLIR_PROPERTY_ARRAY_SIZE, 2});
    EXPECT(FEEDBACK_VARYING, "s.d", {GLIR_PROPERTY_OFFSET, 16}, {GLIR_PROPERTY_BUFFER_INDEX, 0},
           {GLIR_PROPERTY_TYPE, 0x8FFC});
    EXPECT(FEEDBACK_BUFFER, "", {GLIR_PROPERTY_BINDING, 2}, {GLIR_PROPERTY_FEEDBACK_STRIDE, 32});
}

TEST(one_shader_for_vulkan_is_described_too)
{
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_0);
    const char *source =
        GLSL(layout(constant_id = 7) const int n = 3; layout(push_constant) uniform P { int p; };
             layout(set = 1, binding = 2) uniform texture2D t; void main() { gl_FragDepth = n + p; });
    assert_null(
        glir_result_resource(compile_well(GLIR_STAGE_FRAGMENT, source), GLIR_INTERFACE_UNIFORM, 0));
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, true);
    result = compile_well(GLIR_STAGE_FRAGMENT, source);
    EXPECT(SPECIALIZATION_CONSTANT, "n", {GLIR_PROPERTY_INDEX, 7});
    EXPECT(UNIFORM_BLOCK, "P", {GLIR_PROPERTY_IS_PUSH_CONSTANT, true},
           {GLIR_PROPERTY_CODE_BINDING, -1});
    EXPECT(UNIFORM, "t", {GLIR_PROPERTY_TYPE, -1}, {GLIR_PROPERTY_CODE_SET, 1},
           {GLIR_PROPERTY_CODE_BINDING, 2}, {GLIR_PROPERTY_STAGES, 0});
}

/* clang-format on */

/* clang-format off */

static const char idle_uniforms[] =
    SHADER(vert, 430, layout(location = 3) uniform mat2 reserved[2]; uniform float set = 1.0, idle;
           uniform B { int b; }; layout(binding = 0) uniform C { int c; }; layout(binding = 0) uniform D { int d; };
           void main() { gl_Position = vec4(b, c, d, 0); });

/* clang-format on */

TEST(an_idle_uniform_keeps_its_locations_or_its_value)
{
    reflect(program_from(idle_uniforms));
    assert_string_equal(names_in(GLIR_INTERFACE_UNIFORM), "set b c d ");
    EXPECT(UNUSED_UNIFORM, "reserved", {GLIR_PROPERTY_LOCATION, 3}, {GLIR_PROPERTY_ARRAY_SIZE, 2});
}

TEST(a_member_of_gl_in_has_the_name_of_its_block)
{
    glir_program *program =
        program_from(SHADER(geom, 410, layout(points) in; layout(points, max_vertices = 1) out;
        void main() { gl_Position = gl_in[0].gl_Position; }));
    glir_program_set_separable(program, true);
    reflect(program);
    assert_string_equal(names_in(GLIR_INTERFACE_INPUT), "gl_PerVertex.gl_Position ");
    assert_string_equal(names_in(GLIR_INTERFACE_OUTPUT), "gl_Position ");
}

TEST(blocks_can_be_told_apart_by_their_binding_in_the_code)
{
    glir_set_option(bench->context, GLIR_OPTION_DISTINCT_BINDINGS, true);
    reflect(program_from(idle_uniforms));
    unsigned bindings = 0;
    for (size_t i = 0; i < 3; i++) {
        const glir_resource *block = glir_result_resource(result, GLIR_INTERFACE_UNIFORM_BLOCK, i);
        assert_int_equal(glir_resource_property(block, GLIR_PROPERTY_BINDING), 0);
        bindings |= 1u << glir_resource_property(block, GLIR_PROPERTY_CODE_BINDING);
    }
    assert_int_equal(bindings, 0x7);
}

TEST(a_sampler_array_starts_at_its_binding)
{
    reflect(program_from(loose_uniforms));
    size_t size;
    const void *units = glir_resource_initial_value(
        resource_named(result, GLIR_INTERFACE_UNIFORM, "c[1][0]"), &size);
    assert_int_equal(size, 2 * sizeof(int32_t));
    assert_memory_equal(units, ((const int32_t[]){5, 6}), size);
}

TEST(an_array_answers_to_the_names_that_gl_takes)
{
    reflect(program_from(loose_uniforms));
    const glir_resource *array = resource_named(result, GLIR_INTERFACE_UNIFORM, "c[1][0]");
    unsigned element = 9;
    assert_true(glir_resource_is_named(array, "c[1]", &element));
    assert_int_equal(element, 0);
    assert_true(glir_resource_is_named(array, "c[1][1]", &element));
    assert_int_equal(element, 1);
    static const char *const others[] = {"c",        "c[0][1]", "c[1][2]", "c[1][01]",
                                         "c[1][ 1]", "c[1][]",  "c[1][1]x"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_false(glir_resource_is_named(array, others[i], &element));
}

RUN_TESTS(FOR_GL(a_member_of_gl_in_has_the_name_of_its_block),
          FOR_GL(an_idle_uniform_keeps_its_locations_or_its_value),
          FOR_GL(blocks_can_be_told_apart_by_their_binding_in_the_code),
          FOR_GL(a_sampler_array_starts_at_its_binding),
          FOR_GL(an_array_answers_to_the_names_that_gl_takes),
          FOR_GL(loose_uniforms_are_listed_leaf_by_leaf),
          FOR_GL(for_vulkan_it_says_where_they_went), FOR_GL(blocks_have_offsets_and_strides),
          FOR_GL(counters_and_subroutines), FOR_GL(inputs_outputs_and_feedback),
          FOR_GL(one_shader_for_vulkan_is_described_too))
