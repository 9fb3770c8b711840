/*
 * Fails each allocation in turn. The linker sends the library's calls of talloc through this file.
 * Under AddressSanitizer an arena takes a block for each node, so there every one of those fails
 * too.
 */
#include "api/context.h"
#include "support/support.h"

#include <talloc.h>

static struct {
    bool is_armed, has_struck;
    unsigned spared; /* how many more succeed */
} failure;

static bool
strikes(void)
{
    bool is_due = failure.is_armed && !failure.has_struck && failure.spared-- == 0;
    failure.has_struck |= is_due;
    return is_due;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): these are the names that --wrap wants. */
#define FAILING(name, parameters, arguments)               \
    void *__real_##name parameters;                        \
    void *__wrap_##name parameters;                        \
    void *__wrap_##name parameters                         \
    {                                                      \
        return strikes() ? NULL : __real_##name arguments; \
    }

#ifndef TALLOC_VERSION_MAJOR /* it is src/talloc */
FAILING(malloc, (size_t size), (size))
FAILING(realloc, (void *old, size_t size), (old, size))
#else
FAILING(talloc_named_const, (const void *owner, size_t size, const char *name), (owner, size, name))
FAILING(_talloc_zero, (const void *owner, size_t size, const char *name), (owner, size, name))
FAILING(_talloc_array, (const void *owner, size_t size, unsigned count, const char *name),
        (owner, size, count, name))
FAILING(_talloc_realloc_array,
        (const void *owner, void *old, size_t size, unsigned count, const char *name),
        (owner, old, size, count, name))
FAILING(talloc_strdup, (const void *owner, const char *text), (owner, text))
#endif
/* NOLINTEND(bugprone-reserved-identifier) */

/* ---- What is tried. Each gives NULL if a call says that memory ran out. */

typedef glir_result *attempt(glir_context *context);

static const char *source_at_hand;

static void
include_constant(void *user UNUSED, glir_include *include, const char *name,
                 const char *includer UNUSED, bool angled UNUSED)
{
    static const char text[] = "const float half_of_it = 0.5;";
    if (string_equals(name, "secret"))
        glir_include_refuse(include, "not for you");
    else
        glir_include_provide(include, name, text, strlen(text));
}

static glir_result *
compile_text(glir_context *context, glir_stage stage, const char *source)
{
    return glir_compile(context, stage, "test", source, strlen(source));
}

static glir_result *
compile_source_at_hand(glir_context *context)
{
    return compile_text(context, GLIR_STAGE_FRAGMENT, source_at_hand);
}

static glir_result *
analyze_source_at_hand(glir_context *context)
{
    return glir_analyze(context, GLIR_STAGE_FRAGMENT, "test", source_at_hand,
                        strlen(source_at_hand));
}

static glir_result *
link_old_program(glir_context *context)
{
    int output = context->options[GLIR_OPTION_OUTPUT];
    glir_set_option(context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_OBJECT);
    glir_result *vertex = compile_text(context, GLIR_STAGE_VERTEX,
                                       "attribute vec4 p; varying vec2 uv; uniform vec2 u;"
                                       "void main() { gl_Position = p; uv = p.xy * u; }");
    glir_result *fragment = compile_text(
        context, GLIR_STAGE_FRAGMENT,
        "varying vec2 uv; uniform sampler2D s; void main() { gl_FragColor = texture2D(s, uv); }");
    glir_set_option(context, GLIR_OPTION_OUTPUT, output);
    glir_program *program = glir_program_create(context);
    size_t captured = context->options[GLIR_OPTION_TARGET] != GLIR_TARGET_ARB;
    bool is_ready = vertex && fragment && program && glir_program_attach(program, vertex) &&
                    glir_program_attach(program, fragment) &&
                    glir_program_bind_attribute(program, "p", 1) &&
                    glir_program_capture(program, (const char *[]){"uv"}, captured, false);
    glir_result *result = is_ready ? glir_link(program) : NULL;
    glir_program_destroy(program);
    glir_result_destroy(vertex);
    glir_result_destroy(fragment);
    return result;
}

/* ---- Trying it */

/* All that the result says, to compare. */
static const char *
digest_of(glir_result *result)
{
    uint64_t sum = glir_result_status(result);
    for (glir_stage stage = GLIR_STAGE_AUTO; stage <= GLIR_LAST_STAGE; stage++) {
        size_t size = glir_result_size(result);
        const uint8_t *bytes =
            stage ? glir_result_stage_data(result, stage, &size) : glir_result_data(result);
        for (size_t i = 0; i < size; i++)
            sum = sum * 31 + bytes[i];
    }
    const char *digest =
        arena_format(&bench->arena, "%ju %s", (uintmax_t)sum, glir_result_log(result));
    glir_result_destroy(result);
    return digest;
}

/* Also has the next attempt ask for the same memory anew. */
static size_t
blocks_without_spares(glir_context *context)
{
    arena_give_away(&context->arena, NULL);
    arena_give_away(&context->syntax_arena, NULL);
    arena_give_away(&context->macro_arena, NULL);
    arena_free_spare(&context->pool, SIZE_MAX);
    return talloc_total_blocks(context);
}

static void
fail_each_allocation(attempt *try, glir_status expected_status)
{
    enum { FEWEST_ALLOCATIONS = 4 };
    glir_context *context = bench->context;
    glir_result *first = try(context);
    assert_int_equal(glir_result_status(first), expected_status);
    const char *expected = digest_of(first);
    size_t blocks = blocks_without_spares(context);
    for (unsigned spared = 0;; spared++) {
        failure.spared = spared;
        failure.has_struck = false;
        failure.is_armed = true;
        glir_result *result = try(context);
        failure.is_armed = false;
        if (!failure.has_struck) {
            assert_true(spared >= FEWEST_ALLOCATIONS);
            assert_string_equal(digest_of(result), expected);
            return;
        }
        assert_int_equal(glir_result_status(result), GLIR_STATUS_OUT_OF_MEMORY);
        assert_string_equal(digest_of(try(context)), expected);
        assert_int_equal(blocks_without_spares(context), blocks);
    }
}

static const char shader[] =
    "#version 450\n#include \"half\"\n#define SCALE(x) ((x) * half_of_it)\n"
    "layout(binding = 0) uniform U { vec4 v[2]; }; layout(location = 0) out vec4 c;"
    "vec4 f(int i) { return SCALE(v[i]); }"
    "void main() { for (int i = 0; i < 2; i++) if (v[i].x > 0.0) c += f(i); }";

TEST(compiling_to_each_output)
{
    source_at_hand = shader;
    glir_set_include_callback(bench->context, include_constant, NULL);
    for (int output = GLIR_OUTPUT_CODE; output <= GLIR_OUTPUT_TREE; output++) {
        glir_set_option(bench->context, GLIR_OPTION_OUTPUT, output);
        fail_each_allocation(compile_source_at_hand, GLIR_STATUS_SUCCESS);
    }
}

TEST(analyzing_sound_and_broken_source)
{
    glir_set_include_callback(bench->context, include_constant, NULL);
    source_at_hand = shader;
    fail_each_allocation(analyze_source_at_hand, GLIR_STATUS_SUCCESS);
    source_at_hand = "#version 450\n#define M(x) x\nvoid f(int a) { a = ; M(abs(a), ";
    fail_each_allocation(analyze_source_at_hand, GLIR_STATUS_BAD_SOURCE);
}

TEST(optimizing_with_reflection_and_a_trace)
{
    source_at_hand = shader;
    glir_set_include_callback(bench->context, include_constant, NULL);
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    glir_set_option(bench->context, GLIR_OPTION_DEBUG_INFO, GLIR_DEBUG_INFO_VARIABLES_AND_SOURCE);
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, true);
    glir_trace_pass(bench->context, "read");
    fail_each_allocation(compile_source_at_hand, GLIR_STATUS_SUCCESS);
}

TEST(types_with_arguments_and_directives)
{
    source_at_hand =
        "#version 450\n#extension GL_EXT_spirv_intrinsics : require\n"
        "#extension GL_KHR_cooperative_matrix : require\n"
        "spirv_instruction(capabilities = [11], id = 116) float f(float x);"
        "layout(binding = 0) buffer B { spirv_decorate(0) float x[]; };"
        "void main() { coopMatStore(coopmat<float, 3, 8, 8, 2>(f(x[0])), x, 0, 8, 0); }";
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_3);
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    fail_each_allocation(compile_source_at_hand, GLIR_STATUS_SUCCESS);
}

/* clang-format off */
#define STAGED(stage, extensions, ...) \
    "#version 460\n#pragma shader_stage(" #stage ")\n" extensions #__VA_ARGS__
#define MESH ENABLE(EXT_mesh_shader)
#define BUFFER "layout(binding = 0) buffer B { float x[]; };\n"

static const char task_shader[] = STAGED(task, MESH,
    taskPayloadSharedEXT int n; void main() { n = 1; EmitMeshTasksEXT(1, 1, 1); });
static const char mesh_shader[] = STAGED(mesh, MESH,
    layout(points, max_vertices = 1, max_primitives = 1) out; taskPayloadSharedEXT int n;
    layout(location = 0) perprimitiveEXT out vec4 tint[];
    void main() { SetMeshOutputsEXT(1, 1); tint[0] = vec4(n); gl_MeshVerticesEXT[0].gl_Position = vec4(1); });
static const char shader_after_mesh[] = STAGED(fragment, MESH,
    layout(location = 0) perprimitiveEXT in vec4 tint; layout(location = 0) out vec4 c; void main() { c = tint; });

static const char *const newer_shaders[] = {
    mesh_shader,
    STAGED(mesh, ENABLE(NV_mesh_shader),
        layout(points, max_vertices = 1, max_primitives = 1) out; taskNV in T { int n; };
        perviewNV layout(location = 0) out vec4 v[][4]; void main() { v[0][1] = vec4(n); gl_PrimitiveCountNV = 1; }),
    STAGED(closest, ENABLE(EXT_ray_tracing) ENABLE(EXT_ray_query) ENABLE(EXT_shader_invocation_reorder),
        layout(binding = 0) uniform accelerationStructureEXT scene; hitAttributeEXT vec2 uv;
        layout(location = 0) rayPayloadEXT vec2 p; layout(shaderRecordEXT) buffer R { float far; };
        bool more(rayQueryEXT q) { return rayQueryProceedEXT(q); }
        void main() { rayQueryEXT q; hitObjectEXT h; hitObjectRecordEmptyEXT(h); p = uv;
                      if (more(q)) traceRayEXT(scene, 0, 1, 0, 0, 0, vec3(0), 0, vec3(1), far, 0); }),
    STAGED(compute, ENABLE(EXT_descriptor_heap) ENABLE(EXT_structured_descriptor_heap) ENABLE(EXT_samplerless_texture_functions),
        layout(descriptor_heap) buffer B { vec4 v; } b[2]; resourceheap H { int i; texture2D t; };
        void main() { b[1].v = texelFetch(t, ivec2(i), 0); }),
    STAGED(compute, ENABLE(EXT_long_vector) ENABLE(NV_cooperative_vector) ENABLE(ARM_tensors) ENABLE(EXT_abort) BUFFER,
        layout(binding = 1) uniform tensorARM<int, 2> t;
        void main() { vector<float, 6> v = vector<float, 6>(x[0]); x[1] = dot(v, v);
                      coopVecStoreNV(coopvecNV<float, 8>(x[2]), x, 0);
                      if (tensorSizeARM(t, 0) == 0) abortEXT("%f", x[3]); }),
};
/* clang-format on */

static glir_result *
compile_any_stage(glir_context *context)
{
    return compile_text(context, GLIR_STAGE_AUTO, source_at_hand);
}

TEST(newer_stages_and_vendors_extensions)
{
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_3);
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, true);
    for (size_t i = 0; i < COUNT_OF(newer_shaders); i++) {
        source_at_hand = newer_shaders[i];
        glir_set_option(bench->context, GLIR_OPTION_INPUT, GLIR_INPUT_GLSL);
        glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
        fail_each_allocation(compile_any_stage, GLIR_STATUS_SUCCESS);
        glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, false);
        source_at_hand = compile_to(GLIR_OUTPUT_IR, GLIR_STAGE_AUTO, source_at_hand);
        glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_CODE);
        glir_set_option(bench->context, GLIR_OPTION_INPUT, GLIR_INPUT_IR);
        fail_each_allocation(compile_any_stage, GLIR_STATUS_SUCCESS);
    }
}

static glir_result *
link_sources(glir_context *context, const char *const *sources, size_t count)
{
    enum { MOST_SOURCES = 3 };
    glir_program *program = glir_program_create(context);
    glir_result *objects[MOST_SOURCES] = {0};
    bool is_ready = program;
    glir_set_option(context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_OBJECT);
    for (size_t i = 0; is_ready && i < count; i++) {
        objects[i] = compile_text(context, GLIR_STAGE_AUTO, sources[i]);
        is_ready = objects[i] && glir_program_attach(program, objects[i]);
    }
    glir_set_option(context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_CODE);
    glir_result *result = is_ready ? glir_link(program) : NULL;
    glir_program_destroy(program);
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        glir_result_destroy(objects[i]);
    return result;
}

static glir_result *
link_mesh_program(glir_context *context)
{
    static const char *const sources[] = {task_shader, mesh_shader, shader_after_mesh};
    return link_sources(context, sources, COUNT_OF(sources));
}

TEST(linking_a_mesh_program)
{
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_3);
    fail_each_allocation(link_mesh_program, GLIR_STATUS_SUCCESS);
}

TEST(reporting_errors)
{
    source_at_hand = "#version 450\nvec4 tint; vec4 c = tnit + sin(1, 2);\n#include \"secret\"\n";
    glir_set_include_callback(bench->context, include_constant, NULL);
    fail_each_allocation(compile_source_at_hand, GLIR_STATUS_BAD_SOURCE);
}

TEST(reading_ir)
{
    source_at_hand = "(glir-ir 1) (shader fragment) (declare output vec4 c :location=0)"
                     "(function void main (body (assign c (constant vec4 0.0 1.0 0.0 1.0))))";
    glir_set_option(bench->context, GLIR_OPTION_INPUT, GLIR_INPUT_IR);
    fail_each_allocation(compile_source_at_hand, GLIR_STATUS_SUCCESS);
}

TEST(linking_for_each_kind_of_target)
{
    glir_set_option(bench->context, GLIR_OPTION_SOURCE, GLIR_SOURCE_GL);
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, true);
    for (int target = GLIR_TARGET_VULKAN_1_3; target <= GLIR_TARGET_ARB; target++) {
        glir_set_option(bench->context, GLIR_OPTION_TARGET, target);
        fail_each_allocation(link_old_program, GLIR_STATUS_SUCCESS);
    }
}

TEST(making_a_context_and_defining)
{
    failure.spared = 0;
    failure.is_armed = true;
    failure.has_struck = false;
    assert_null(glir_context_create());
    assert_true(glir_define(bench->context, "A", "1"));
    failure.spared = 0;
    failure.has_struck = false;
    assert_false(glir_define(bench->context, "B", "2"));
    failure.is_armed = false;
    assert_contains(compile_to(GLIR_OUTPUT_PREPROCESSED, GLIR_STAGE_VERTEX, GLSL(A B)), "1 B");
}

/* clang-format off */
static const char *const relaxed_shaders[] = {
    STAGED(vertex, "", struct S { sampler2D t; vec2 at; }; uniform S s[2]; uniform float f = 1;
        vec4 look(S one) { return texture(one.t, one.at); } void main() { gl_Position = look(s[1]) * gl_VertexID; }),
    STAGED(fragment, "", uniform float f; layout(binding = 0) uniform atomic_uint n; void main() { atomicCounterIncrement(n); }),
};
/* clang-format on */

static glir_result *
link_relaxed_program(glir_context *context)
{
    bool is_set = glir_set_entry_point(context, "entry", "main") &&
                  glir_set_default_block(context, "Globals", 1, 2) &&
                  glir_set_default_set(context, GLIR_STAGE_AUTO, 3);
    return is_set ? link_sources(context, relaxed_shaders, COUNT_OF(relaxed_shaders)) : NULL;
}

TEST(relaxed_rules_with_overrides)
{
    glir_set_option(bench->context, GLIR_OPTION_RELAXED_RULES, true);
    glir_set_option(bench->context, GLIR_OPTION_AUTO_BINDINGS, true);
    fail_each_allocation(link_relaxed_program, GLIR_STATUS_SUCCESS);
    glir_set_option(bench->context, GLIR_OPTION_AS_GLSLANG, true);
    fail_each_allocation(link_relaxed_program, GLIR_STATUS_SUCCESS);
}

RUN_TESTS(WITH(compiling_to_each_output), WITH(analyzing_sound_and_broken_source),
          WITH(optimizing_with_reflection_and_a_trace), WITH(types_with_arguments_and_directives),
          WITH(newer_stages_and_vendors_extensions), WITH(linking_a_mesh_program),
          WITH(reporting_errors), WITH(reading_ir), WITH(linking_for_each_kind_of_target),
          WITH(making_a_context_and_defining), WITH(relaxed_rules_with_overrides))
