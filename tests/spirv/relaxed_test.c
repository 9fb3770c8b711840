/* GL_EXT_vulkan_glsl_relaxed. The names, offsets and bindings are those that glslang 16.6 gives. */
#include "support/results.h"
#include "support/rules.h"

enum { DEVICE_UNIFORMS = 1 };

static void
relax(bool binds)
{
    glir_set_option(bench->context, GLIR_OPTION_RELAXED_RULES, true);
    glir_set_option(bench->context, GLIR_OPTION_AUTO_BINDINGS, binds);
}

static void
assert_module(glir_stage stage, const char *source, const char *parts)
{
    assert_parts(compile_to_assembly(stage, source, "vulkan1.0"), parts);
}

/* clang-format off */

/* ---- On the device */

TEST(loose_uniforms_are_read_from_each_kind_of_backing)
{
    static const int32_t uniforms[] = {7, 0, 0, 0,  -1, -1, -1, -1,  10, 0, 0, 0,  20, 0, 0, 0,  1, 0, 30, 40};
    relax(false);
    glir_set_default_block(bench->context, "Globals", 0, DEVICE_UNIFORMS);
    for (int is_pushed = 0; is_pushed < 2; is_pushed++) {
        glir_set_block_backing(bench->context, "Globals", is_pushed ? GLIR_BACKING_PUSH_CONSTANT : GLIR_BACKING_UNIFORM);
        expect_results(COMPUTE(
            struct Pair { bool is_set; ivec2 both; };
            uniform int first = 99; uniform vec4 unused; layout(location = 3) uniform int row[2]; uniform Pair pair;
            int sum(Pair p) { return p.is_set ? p.both.x + p.both.y : 0; }
            void main() { put(first); put(row[one]); put(sum(pair)); int copy[2] = row; put(copy[0]); }),
            (struct run){.uniforms = uniforms, .uniforms_size = sizeof uniforms}, RESULTS(7, 20, 70, 10));
    }
}

/* For a default block with one struct in it: the int 2, a sampler's blank, and the int 3. */
static struct run
with_a_picture(void)
{
    static const int32_t uniforms[] = {2, -1, 3, 0};
    relax(true);
    glir_set_default_block(bench->context, "Globals", 0, DEVICE_UNIFORMS);
    return (struct run){.uniforms = uniforms, .uniforms_size = sizeof uniforms};
}

TEST(a_sampler_leaves_a_blank_in_its_struct)
{
    struct run run = with_a_picture();
    expect_results(COMPUTE(
        struct Picture { int x; sampler2D texels; int y; };
        uniform Picture picture;
        int look(Picture p) { return int(texelFetch(p.texels, ivec2(p.x, p.y), 0).z); }
        void main() { put(look(picture)); }),
        run, RESULTS(14));
}

TEST(a_function_writes_its_own_copy_of_such_a_struct)
{
    struct run run = with_a_picture();
    expect_results(COMPUTE(
        struct Picture { int x; sampler2D texels; int y; };
        uniform Picture picture;
        int look(Picture p) { p.y -= p.x; p.x++; return int(texelFetch(p.texels, ivec2(p.x, p.y), 0).z); }
        void main() { put(look(picture)); put(look(picture)); put(picture.y); }),
        run, RESULTS(7, 7, 3));
}

TEST(each_sampler_of_a_struct_that_is_passed_gets_a_binding)
{
    relax(true);
    assert_module(GLIR_STAGE_FRAGMENT, GLSL(
        struct M { sampler2D albedo, normal; float k; };
        uniform M m[2]; uniform sampler2D last; layout(location = 0) out vec4 o;
        vec4 f(M x) { return texture(x.normal, vec2(x.k)); }
        vec4 uncalled() { return f(m[0]); }
        void main() { o = f(m[1]) + texture(last, vec2(0)); }),
        "m_1__albedo Binding 0|m_1__normal Binding 1|%_ Binding 2|last Binding 3");
}

TEST(each_function_of_a_counter_works_on_its_member)
{
    uint32_t storage[16] = {5, 1, 20, 30};
    relax(false);
    run_each_build("#version 460\n" IR(
        layout(binding = 0, offset = 8) uniform atomic_uint pair[2];
        layout(binding = 0, offset = 0) uniform atomic_uint count, one;
        layout(binding = 0, offset = 16) uniform atomic_uint results[12];
        int next;
        void put(uint x) { atomicCounterExchange(results[next++], x); }
        uint bump(atomic_uint counter) { return atomicCounterIncrement(counter); }
        void main() {
            put(bump(count)); put(atomicCounterDecrement(pair[atomicCounter(one)]));
            put(atomicCounterAdd(count, 10)); put(atomicCounterSubtract(count, 4));
            put(atomicCounterMin(count, 9)); put(atomicCounterMax(count, 14)); put(atomicCounterAnd(count, 7));
            put(atomicCounterOr(count, 1)); put(atomicCounterXor(count, 10));
            put(atomicCounterCompSwap(count, 13, 2)); put(atomicCounterCompSwap(count, 13, 3));
            memoryBarrierAtomicCounter();
            put(atomicCounter(pair[0]));
        }),
        (struct run){.storage = storage, .storage_size = sizeof storage},
        (const uint32_t[]){2, 1, 20, 29, 5, 29, 6, 16, 12, 9, 14, 6, 7, 13, 2, 20});
}

TEST(stages_share_one_block_and_the_ids_count_from_the_first)
{
    static const float uniforms[] = {100, 0, 0, 0, 0.5F, 0.25F, 0, 0};
    float pixels[PICTURE_SIZE][PICTURE_SIZE][4];
    relax(false);
    glir_set_default_block(bench->context, "Globals", 0, DEVICE_UNIFORMS);
    for (int optimizes = 0; optimizes < 2; optimizes++) {
        glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, optimizes);
        const glir_result *result = link_well(program_from(
            SHADER(vert, 450, uniform float base; layout(location = 0) flat out float id;
                void main() { int i = gl_VertexID - 3; id = base + gl_InstanceID;
                              gl_Position = vec4(i == 1 ? 3 : -1, i == 2 ? 3 : -1, 0, 1); })
            SHADER(frag, 450, uniform vec4 tint; uniform float base; layout(location = 0) flat in float id;
                layout(location = 0) out vec4 color; void main() { color = vec4(tint.xy, id, base); })));
        struct code vertex, fragment;
        vertex.words = glir_result_stage_data(result, GLIR_STAGE_VERTEX, &vertex.size);
        fragment.words = glir_result_stage_data(result, GLIR_STAGE_FRAGMENT, &fragment.size);
        assert_contains(assembly_of(result, GLIR_STAGE_VERTEX, "vulkan1.0"), "%Globals 1 \"tint\"");
        run_graphics(vertex, fragment, &(struct run){.uniforms = uniforms, .uniforms_size = sizeof uniforms,
                                                     .first_vertex = 3, .first_instance = 2}, pixels);
        assert_memory_equal(pixels[1][1], ((const float[]){0.5F, 0.25F, 102, 100}), sizeof pixels[1][1]);
    }
}

/* ---- The interface */

static const char mixed[] = GLSL(
    struct S { float a; sampler2D t; vec2 b; };
    uniform vec4 c; uniform mat3 m; uniform float unused[3]; uniform S s[2];
    layout(binding = 2, offset = 8) uniform atomic_uint x; layout(binding = 0) uniform atomic_uint z;
    layout(binding = 1, shared) uniform U { vec4 q; } u;
    void main() { gl_Position = c + texture(s[0].t, s[1].b) + texture(s[1].t, m[0].xy) + u.q +
                                atomicCounterIncrement(x) + atomicCounter(z); });

static int
binding_of(const glir_result *result, glir_interface kind, const char *name)
{
    return glir_resource_property(resource_named(result, kind, name), GLIR_PROPERTY_CODE_BINDING);
}

TEST(blocks_stand_where_their_first_members_did)
{
    relax(true);
    assert_module(GLIR_STAGE_VERTEX, mixed,
                  "%gl_DefaultUniformBlock 2 \"unused\"|%gl_DefaultUniformBlock 3 Offset 112|%S 1 \"/*t*/\"|%S 2 Offset 8|"
                  "%gl_AtomicCounterBlock_2 0 Offset 8|%gl_AtomicCounterBlock_2 0 Coherent");
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, true);
    const glir_result *result = compile_well(GLIR_STAGE_VERTEX, mixed);
    assert_int_equal(binding_of(result, GLIR_INTERFACE_UNIFORM_BLOCK, "gl_DefaultUniformBlock"), 0);
    assert_int_equal(binding_of(result, GLIR_INTERFACE_UNIFORM, "s[0].t"), 2);
    assert_int_equal(binding_of(result, GLIR_INTERFACE_UNIFORM, "s[1].t"), 3);
    assert_int_equal(binding_of(result, GLIR_INTERFACE_STORAGE_BLOCK, "gl_AtomicCounterBlock_2"), 4);
    assert_int_equal(binding_of(result, GLIR_INTERFACE_STORAGE_BLOCK, "gl_AtomicCounterBlock_0"), 5);
    assert_int_equal(glir_resource_property(resource_named(result, GLIR_INTERFACE_UNIFORM, "s[1].b"), GLIR_PROPERTY_OFFSET), 136);
}

TEST(the_printed_ir_is_plain_vulkan)
{
    relax(true);
    const char *text = compile_to(GLIR_OUTPUT_IR, GLIR_STAGE_VERTEX, mixed);
    glir_set_option(bench->context, GLIR_OPTION_RELAXED_RULES, false);
    glir_set_option(bench->context, GLIR_OPTION_INPUT, GLIR_INPUT_IR);
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_CODE);
    assert_module(GLIR_STAGE_AUTO, text, "\"s[1].t\"|%S 1 \"/*t*/\"|%gl_AtomicCounterBlock_2 0 Offset 8");
}

TEST(counters_keep_their_binding_and_follow_those_of_the_stage_before)
{
    relax(false);
    glir_set_counter_blocks(bench->context, "Counters", 2);
    const glir_result *result = link_well(program_from(
        SHADER(vert, 450, layout(binding = 3) uniform atomic_uint a[2]; void main() { atomicCounterIncrement(a[0]); })
        SHADER(frag, 450, layout(binding = 3) uniform atomic_uint b; void main() { atomicCounterIncrement(b); })));
    assert_parts(assembly_of(result, GLIR_STAGE_FRAGMENT, "vulkan1.0"),
                 "%Counters_3 0 \"a\"|%Counters_3 1 Offset 8|Binding 3|DescriptorSet 2");
}

TEST(a_block_is_read_as_if_declared_with_its_new_backing)
{
    static const char source[] = GLSL(layout(binding = 1) uniform U { float u[2]; }; void main() { gl_Position.x = u[1]; });
    glir_set_block_backing(bench->context, "U", GLIR_BACKING_BUFFER);
    assert_module(GLIR_STAGE_VERTEX, source, "%U Block|ArrayStride 16");
    relax(false);
    assert_module(GLIR_STAGE_VERTEX, source, "%U BufferBlock|ArrayStride 4|Binding 1");
    glir_set_block_backing(bench->context, "U", GLIR_BACKING_PUSH_CONSTANT);
    assert_module(GLIR_STAGE_VERTEX, source, "PushConstant|ArrayStride 4|!Binding");
    glir_set_block_backing(bench->context, "U", GLIR_BACKING_UNIFORM);
    assert_module(GLIR_STAGE_VERTEX, GLSL(layout(binding = 1, std430) readonly buffer U { float u[2]; }; void main() {}),
                  "%U Block|ArrayStride 16");
}

TEST(a_later_constant_may_size_a_member)
{
    relax(true);
    assert_module(GLIR_STAGE_VERTEX, GLSL(uniform float a; layout(constant_id = 0) const int N = 2; uniform float b[N];
                                          void main() { gl_Position.x = b[1]; }), "OpTypeArray %float %N");
}

/* ---- Messages */

TEST(what_is_passed_over_gets_a_warning)
{
    static const struct rule rules[] = {
        {VERT, "450", "uniform float $f = 1.0;", "its initializer is ignored"},
        {VERT, "310 es", "uniform float $f[] = float[](1.0);", "its initializer is ignored"},
        {VERT, "330", "layout(location = 1) uniform float $f;", "its location is ignored"},
        {VERT, "450", "layout(binding = 0, set = 1) uniform atomic_uint $n;", "its set is ignored"},
    };
    relax(true);
    assert_rules(rules, COUNT_OF(rules), "warning");
}

TEST(what_the_rules_do_not_relax_is_refused)
{
    static const struct rule rules[] = {
        {VERT, "450", "layout(binding = 1) uniform float $f;", "only a block, a sampler"},
        {VERT, "450", "uniform atomic_uint $n;", "'gl_AtomicCounterBlock_0' needs layout(binding"},
        {VERT, "450", "layout(binding = 0) uniform atomic_uint a; layout(binding = 0, offset = 0) uniform atomic_uint $b;", "overlap"},
        {VERT, "450", "layout(binding = 7) uniform atomic_uint $n;", "can only be kept in a buffer"},
        {VERT, "450", "uniform float f; layout(push_constant) uniform $P { float p; };", "only one block of push constants"},
        {VERT, "450", "uniform float f; layout(push_constant) uniform $Globals { float p; };", "'Globals' is also the name"},
        {VERT, "450", "struct S { sampler2D t; }; uniform S $s[];", "needs a size"},
        {FRAG, "450", "struct S { subpassInput t; }; uniform S $s;", "cannot hold a subpass input"},
        {VERT, "450", "struct S { sampler2D t; int i; }; void f(S s, S t) { $s = t; }", "stands for the uniform"},
        {VERT, "450", "float f = $gl_DepthRange.near;", "has no 'gl_DepthRange'"},
    };
    relax(false);
    glir_set_default_block(bench->context, "Globals", 0, 0);
    glir_set_block_backing(bench->context, "Globals", GLIR_BACKING_PUSH_CONSTANT);
    glir_set_block_backing(bench->context, "gl_AtomicCounterBlock_7", GLIR_BACKING_UNIFORM);
    assert_rules(rules, COUNT_OF(rules), "error");
}

RUN_TESTS(WITH(loose_uniforms_are_read_from_each_kind_of_backing), WITH(a_sampler_leaves_a_blank_in_its_struct), WITH(a_function_writes_its_own_copy_of_such_a_struct),
          WITH(each_sampler_of_a_struct_that_is_passed_gets_a_binding),
          WITH(each_function_of_a_counter_works_on_its_member), WITH(stages_share_one_block_and_the_ids_count_from_the_first), WITH(blocks_stand_where_their_first_members_did), WITH(the_printed_ir_is_plain_vulkan), WITH(counters_keep_their_binding_and_follow_those_of_the_stage_before), WITH(a_block_is_read_as_if_declared_with_its_new_backing), WITH(a_later_constant_may_size_a_member), WITH(what_is_passed_over_gets_a_warning), WITH(what_the_rules_do_not_relax_is_refused))
