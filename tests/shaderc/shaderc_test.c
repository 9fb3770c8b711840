/* libshaderc, through shaderc's own header. */
#include "support/support.h"

#include <pthread.h>
#include <shaderc/shaderc.h>
#include <signal.h>
#include <stdlib.h>

static shaderc_compiler_t compiler;
static shaderc_compile_options_t options;

#define SET(name, ...) shaderc_compile_options_set_##name(options, __VA_ARGS__)
/* Debian 12's header is older than this function. */
void shaderc_compile_options_set_vulkan_rules_relaxed(shaderc_compile_options_t options,
                                                      bool enable);

#define EMPTY GLSL(void main() {})

static int
open_compiler(void **state)
{
    compiler = shaderc_compiler_initialize();
    options = shaderc_compile_options_initialize();
    return open_workbench(state);
}

static int
close_compiler(void **state)
{
    shaderc_compile_options_release(options);
    shaderc_compiler_release(compiler);
    return close_workbench(state);
}

/* Releases the result. Returns its output as text, and then its messages. */
static const char *
text_of(shaderc_compilation_result_t result, shaderc_compilation_status status)
{
    const char *text = arena_format(
        &bench->arena, "%.*s%s%zu errors, %zu warnings", (int)shaderc_result_get_length(result),
        status ? "" : shaderc_result_get_bytes(result), shaderc_result_get_error_message(result),
        shaderc_result_get_num_errors(result), shaderc_result_get_num_warnings(result));
    shaderc_compilation_status own = shaderc_result_get_compilation_status(result);
    shaderc_result_release(result);
    if (own != status)
        fail_test("the status is %d, not %d: %s", own, status, text);
    return text;
}

static const char *
outcome(shaderc_shader_kind kind, const char *source, shaderc_compilation_status status)
{
    return text_of(shaderc_compile_into_spv_assembly(compiler, source, strlen(source), kind,
                                                     "shader", "main", options),
                   status);
}

static const char *
assembly(shaderc_shader_kind kind, const char *source)
{
    return outcome(kind, source, shaderc_compilation_status_success);
}

TEST(the_code_is_that_of_glir)
{
    shaderc_compilation_result_t result =
        shaderc_compile_into_spv(compiler, EMPTY "beyond the end", strlen(EMPTY),
                                 shaderc_compute_shader, "shader", "main", NULL);
    const glir_result *own = compile_well(GLIR_STAGE_COMPUTE, EMPTY);
    assert_int_equal(shaderc_result_get_length(result), glir_result_size(own));
    assert_memory_equal(shaderc_result_get_bytes(result), glir_result_data(own),
                        glir_result_size(own));
    assert_string_equal(shaderc_result_get_error_message(result), "");
    shaderc_result_release(result);
}

TEST(a_kind_forces_a_stage_or_yields_to_a_pragma)
{
    static const char pragma[] = "#version 450\n#pragma shader_stage(compute)\nvoid main() {}";
    assert_contains(assembly(shaderc_fragment_shader, pragma), "OpEntryPoint Fragment");
    assert_contains(assembly(shaderc_glsl_default_fragment_shader, pragma),
                    "OpEntryPoint GLCompute");
    assert_contains(assembly(shaderc_glsl_default_vertex_shader, EMPTY), "OpEntryPoint Vertex");
    assert_contains(assembly(shaderc_glsl_infer_from_source, pragma), "OpEntryPoint GLCompute");
    assert_contains(assembly(shaderc_tess_control_shader,
                             GLSL(layout(vertices = 1) out; void main() {})),
                             "TessellationControl");
    assert_contains(assembly(shaderc_glsl_default_tess_evaluation_shader,
                             GLSL(layout(quads) in; void main() {})), "TessellationEvaluation");
    SET(target_env, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
    assert_contains(
        assembly(shaderc_task_shader, "#version 450\n" ENABLE(EXT_mesh_shader) "void main() {}"),
        "OpEntryPoint TaskEXT");
    assert_contains(assembly(shaderc_mesh_shader,
                             "#version 450\n" ENABLE(
                                 EXT_mesh_shader) "layout(points, max_vertices = 1, max_primitives "
                                                  "= 1) out; void main() {}"),
                    "OpEntryPoint MeshEXT");
    outcome(shaderc_glsl_infer_from_source, EMPTY, shaderc_compilation_status_invalid_stage);
    assert_contains(
        outcome(shaderc_spirv_assembly, EMPTY, shaderc_compilation_status_invalid_stage),
        "does not support this kind");
}

TEST(messages_are_located_and_counted)
{
    static const char warns[] = "#version 450\n#extension GL_none : enable\nvoid main() {}";
    assert_parts(outcome(shaderc_vertex_shader, GLSL(void main() { a; b; }), shaderc_compilation_status_compilation_error), "shader:2: error: there is no variable 'a'|2 errors, 0 warnings");
    assert_parts(assembly(shaderc_vertex_shader, warns),
                 "shader:2: warning: |0 errors, 1 warnings");
    shaderc_compile_options_set_warnings_as_errors(options);
    outcome(shaderc_vertex_shader, warns, shaderc_compilation_status_compilation_error);
    shaderc_compile_options_set_suppress_warnings(options);
    assert_contains(assembly(shaderc_vertex_shader, warns), "0 errors, 0 warnings");
}

TEST(a_clone_keeps_its_macros)
{
    static const char source[] = "#version 450\nA B C";
    shaderc_compile_options_add_macro_definition(options, "AX", 1, "12", 1);
    shaderc_compile_options_add_macro_definition(options, "B", 1, NULL, 0);
    shaderc_compile_options_t clone = shaderc_compile_options_clone(options);
    shaderc_compile_options_release(options);
    options = clone;
    shaderc_compile_options_add_macro_definition(options, "C", 1, "2", 1);
    shaderc_compile_options_add_macro_definition(options, "C", 1, "3 \\\n+ 4", 7);
    assert_contains(text_of(shaderc_compile_into_preprocessed_text(compiler, source, strlen(source),
                                                                   shaderc_glsl_infer_from_source,
                                                                   "shader", "main", options),
                            shaderc_compilation_status_success),
                    "1 3 + 4");
}

TEST(options_reach_the_code)
{
    static const char source[] = GLSL(uniform sampler2D used, unused; buffer B { float x[gl_MaxSamples][gl_MaxComputeWorkGroupSize.y]; }; out float y; void main() { y = max(x[0][0], textureSize(used, 0).x); gl_Position = vec4(y); });
    SET(auto_bind_uniforms, true);
    SET(auto_map_locations, true);
    SET(binding_base, shaderc_uniform_kind_texture, 10);
    SET(binding_base_for_stage, shaderc_vertex_shader, shaderc_uniform_kind_storage_buffer, 20);
    SET(binding_base_for_stage, shaderc_fragment_shader, shaderc_uniform_kind_storage_buffer, 30);
    SET(limit, shaderc_limit_max_samples, 7);
    SET(limit, shaderc_limit_max_compute_work_group_size_y, 9);
    SET(target_env, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
    SET(invert_y, true);
    SET(nan_clamp, true);
    assert_parts(assembly(shaderc_vertex_shader, source),
                 "Version: 1.5|%used Binding 10|%unused Binding 11|Binding "
                 "20|float_uint_9_uint_7|OpFNegate|NMax|!OpLine");
    SET(target_spirv, shaderc_spirv_version_1_3);
    SET(optimization_level, shaderc_optimization_level_performance);
    SET(forced_version_profile, 460, shaderc_profile_core);
    shaderc_compile_options_set_generate_debug_info(options);
    assert_parts(assembly(shaderc_vertex_shader, source),
                 "Version: 1.3|!Binding 11|OpLine|OpSource GLSL 460|void main()");
}

TEST(what_is_not_there_is_refused_by_name)
{
    SET(source_language, shaderc_source_language_hlsl);
    assert_contains(
        outcome(shaderc_vertex_shader, EMPTY, shaderc_compilation_status_configuration_error),
        "HLSL");
    SET(source_language, shaderc_source_language_glsl);
    SET(hlsl_io_mapping, true);
    assert_contains(
        outcome(shaderc_vertex_shader, EMPTY, shaderc_compilation_status_configuration_error),
        "hlsl_io_mapping");
}

TEST(relaxed_rules_and_the_offsets_of_hlsl)
{
    static const char source[] =
        GLSL(uniform float scale; uniform vec3 shift; void main() { gl_Position = vec4(shift, scale * gl_VertexID); });
    SET(auto_bind_uniforms, true);
    assert_contains(
        outcome(shaderc_vertex_shader, source, shaderc_compilation_status_compilation_error),
        "must be in a block");
    SET(vulkan_rules_relaxed, true);
    assert_parts(assembly(shaderc_vertex_shader, source),
                 "%gl_DefaultUniformBlock 1 Offset 16|BuiltIn VertexIndex");
    SET(hlsl_offsets, true);
    assert_contains(assembly(shaderc_vertex_shader, source), "%gl_DefaultUniformBlock 1 Offset 4");
}

static shaderc_include_result *
resolve(void *user, const char *name, int type, const char *includer, size_t depth)
{
    text_format(user, "%s %s %s %zu;", name, type == shaderc_include_type_standard ? "<>" : "''",
                includer, depth);
    const char *text = string_equals(name, "a")      ? "#include <b>\n#include \"c\"\n"
                       : string_equals(name, "none") ? "it is lost"
                                                     : "";
    bool is_lost = string_equals(name, "none") ||
                   (string_equals(name, "far") && type != shaderc_include_type_standard);
    const char *path = is_lost ? "" : arena_format(&bench->arena, "/%s", name);
    shaderc_include_result *result = malloc(sizeof *result);
    *result = (shaderc_include_result){path, strlen(path), text, strlen(text), NULL};
    return result;
}

static void
release(void *user, shaderc_include_result *result)
{
    text_format(user, "released %s;", result->source_name);
    free(result);
}

TEST(includes_come_from_the_callbacks)
{
    struct text calls = {.arena = &bench->arena};
    SET(include_callbacks, resolve, release, &calls);
    assembly(shaderc_vertex_shader,
             "#version 450\n#include \"a\"\n#include \"far\"\nvoid main() {}");
    assert_string_equal(text_string(&calls),
                        "a '' shader 1;b <> /a 2;released /b;c '' /a 2;released /c;released /a;"
                        "far '' shader 1;released ;far <> shader 1;released /far;");
    assert_parts(outcome(shaderc_vertex_shader, "#version 450\n#include \"none\"\n",
                         shaderc_compilation_status_compilation_error),
                 "shader:2: error: |it is lost");
}

TEST(assembly_goes_both_ways_even_if_the_host_ignores_its_children)
{
    signal(SIGCHLD, SIG_IGN);
    const char *text = assembly(shaderc_vertex_shader, EMPTY);
    shaderc_compilation_result_t result = shaderc_assemble_into_spv(
        compiler, text, (size_t)(strstr(text, "0 errors") - text), options);
    assert_int_equal(shaderc_result_get_length(result),
                     glir_result_size(compile_well(GLIR_STAGE_VERTEX, EMPTY)));
    assert_memory_equal(shaderc_result_get_bytes(result), ((const uint32_t[]){0x07230203, 0x10000}),
                        8);
    shaderc_result_release(result);
    assert_contains(text_of(shaderc_assemble_into_spv(compiler, "OpOops", 6, NULL),
                            shaderc_compilation_status_invalid_assembly),
                    "OpOops");
    signal(SIGCHLD, SIG_DFL);
}

TEST(versions_and_profiles)
{
    int version;
    shaderc_profile profile;
    assert_true(shaderc_parse_version_profile("310es", &version, &profile));
    assert_true(version == 310 && profile == shaderc_profile_es);
    assert_true(shaderc_parse_version_profile("450", &version, &profile));
    assert_true(version == 450 && profile == shaderc_profile_none);
    assert_false(shaderc_parse_version_profile("451", &version, &profile));
    assert_false(shaderc_parse_version_profile("450foo", &version, &profile));
}

/* Counts how many results are like the first. */
static void *
compile_often(void *user)
{
    static const char source[] =
        GLSL(layout(location = 0) out float x; void main() { x = sin(N); });
    shaderc_compilation_result_t results[100];
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        results[i] = shaderc_compile_into_spv(compiler, source, strlen(source),
                                              shaderc_fragment_shader, "shader", "main", options);
        size_t size = shaderc_result_get_length(results[i]);
        *(unsigned *)user += size && size == shaderc_result_get_length(results[0]) &&
                             memcmp(shaderc_result_get_bytes(results[i]),
                                    shaderc_result_get_bytes(results[0]), size) == 0;
    }
    for (size_t i = 0; i < COUNT_OF(results); i++)
        shaderc_result_release(results[i]);
    return NULL;
}

TEST(threads_share_a_compiler_and_its_options)
{
    pthread_t threads[4];
    unsigned alike[COUNT_OF(threads)] = {0};
    shaderc_compile_options_add_macro_definition(options, "N", 1, "2.0", 3);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, compile_often, &alike[i]), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(alike[i], 100);
    }
}

TEST(source_for_opengl_is_read_as_glslc_reads_it)
{
    SET(target_env, shaderc_target_env_opengl, shaderc_env_version_opengl_4_5);
    assert_parts(assembly(shaderc_compute_shader,
                          GLSL(layout(constant_id = 1) const int n = GL_SPIRV; void main() {})),
                          "SpecId 1|OpSpecConstant %int 100");
}

#define CASE(test) cmocka_unit_test_setup_teardown(test, open_compiler, close_compiler)

RUN_TESTS(CASE(source_for_opengl_is_read_as_glslc_reads_it), CASE(the_code_is_that_of_glir),
          CASE(a_kind_forces_a_stage_or_yields_to_a_pragma), CASE(messages_are_located_and_counted),
          CASE(a_clone_keeps_its_macros), CASE(options_reach_the_code),
          CASE(what_is_not_there_is_refused_by_name), CASE(relaxed_rules_and_the_offsets_of_hlsl),
          CASE(includes_come_from_the_callbacks),
          CASE(assembly_goes_both_ways_even_if_the_host_ignores_its_children),
          CASE(versions_and_profiles), CASE(threads_share_a_compiler_and_its_options))
