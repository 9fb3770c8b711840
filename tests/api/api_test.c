/* The library as an embedder sees it. */
#include "support/support.h"

static const char shader[] = GLSL(void main() {});

TEST(a_result_holds_words_until_it_is_destroyed)
{
    glir_result *first = compile_well(GLIR_STAGE_VERTEX, shader),
                *second = compile_well(GLIR_STAGE_COMPUTE, shader);
    glir_result_destroy(second);
    assert_int_equal(*(const uint32_t *)glir_result_data(first), 0x07230203);
    assert_int_equal(glir_result_size(first) % 4, 0);
    assert_null(glir_result_diagnostic(first, 0));
}

TEST(the_source_needs_no_terminator)
{
    const char source[] = "#version 450\nvoid main() {} garbage";
    assert_int_equal(glir_result_status(glir_compile(bench->context, GLIR_STAGE_VERTEX, "a", source,
                                                     strlen(source) - strlen("garbage"))),
                     GLIR_STATUS_SUCCESS);
    assert_int_equal(
        glir_result_status(glir_compile(bench->context, GLIR_STAGE_VERTEX, NULL, NULL, 0)),
        GLIR_STATUS_BAD_SOURCE);
}

TEST(a_diagnostic_is_data)
{
    glir_result *result =
        compile(GLIR_STAGE_VERTEX, "#version 450\n#line 10 \"lib.h\"\n\tint i = oops;\r\n");
    const glir_diagnostic *error = glir_result_diagnostic(result, 0);
    size_t caret;
    assert_int_equal(glir_result_status(result), GLIR_STATUS_BAD_SOURCE);
    assert_null(glir_result_data(result));
    assert_int_equal(glir_diagnostic_severity(error), GLIR_SEVERITY_ERROR);
    assert_string_equal(glir_diagnostic_file(error), "lib.h");
    assert_int_equal(glir_diagnostic_line(error), 10);
    assert_int_equal(glir_diagnostic_column(error), 10);
    assert_string_equal(glir_diagnostic_excerpt(error, &caret), "\tint i = oops;");
    assert_int_equal(caret, 9);
}

TEST(options_refuse_what_they_do_not_know)
{
    assert_false(glir_set_option(bench->context, (glir_option)999, 0));
    assert_false(glir_set_option(bench->context, GLIR_OPTION_TARGET, 99));
    assert_false(glir_set_option(bench->context, GLIR_OPTION_DISCARD, 99));
    assert_false(glir_set_option(bench->context, GLIR_OPTION_LOWER, 1 << 20));
    assert_false(glir_set_option(bench->context, GLIR_OPTION_SPIRV_VERSION, 17));
    assert_false(glir_set_option(bench->context, GLIR_OPTION_GLSL_VERSION, 451));
    assert_false(glir_trace_pass(bench->context, "nothing"));
    assert_false(glir_define(bench->context, "A\n#error", "1"));
    assert_int_equal(glir_result_status(NULL), GLIR_STATUS_OUT_OF_MEMORY);
}

static const char *
stage_of(glir_stage stage, const char *name, const char *source)
{
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_IR);
    const glir_result *result = glir_compile(bench->context, stage, name, source, strlen(source));
    return glir_result_status(result) == GLIR_STATUS_BAD_CALL ? "bad call"
                                                              : glir_result_data(result);
}

TEST(the_stage_comes_from_the_caller_the_pragma_or_the_name)
{
    const char *with_pragma = "#version 450\n#pragma shader_stage(compute)\n";
    assert_contains(stage_of(GLIR_STAGE_GEOMETRY, "a.frag", with_pragma), "(shader geometry");
    assert_contains(stage_of(GLIR_STAGE_AUTO, "a.frag", with_pragma), "(shader compute");
    assert_contains(stage_of(GLIR_STAGE_AUTO, "a.tese.glsl", shader), "(shader tesseval");
    assert_string_equal(stage_of(GLIR_STAGE_AUTO, "a.glsl", shader), "bad call");
}

static void
serve(void *user, glir_include *include, const char *name, const char *includer, bool angled)
{
    static const char outer[] = "#pragma once\n#include <inner>\nint a = N + INNER;",
                      inner[] = "#define INNER 2", broken[] = "\nint b = oops;";
    const char *text = *name == 'o' ? outer : *name == 'i' ? inner : broken;
    text_format(user, "%s<-%s%s ", name, includer, angled ? "(angled)" : "");
    if (string_equals(name, "secret"))
        glir_include_refuse(include, "not for you");
    else if (!string_equals(name, "absent"))
        glir_include_provide(include, arena_format(&bench->arena, "lib/%s", name), text,
                             strlen(text));
}

TEST(includes_and_definitions)
{
    struct text log = {.arena = &bench->arena};
    glir_set_include_callback(bench->context, serve, &log);
    assert_true(glir_define(bench->context, "N", "40"));
    assert_contains(compile_to(GLIR_OUTPUT_IR, GLIR_STAGE_VERTEX,
                               "#version 450\n#include \"outer\"\n#include \"outer\""),
                    "(declare private int a 42)");
    assert_string_equal(text_string(&log), "outer<-test inner<-lib/outer(angled) outer<-test ");
    assert_contains(diagnostics_of(compile(GLIR_STAGE_VERTEX, "#version 450\n#include \"secret\"")),
                    "cannot include 'secret': not for you");
    assert_contains(diagnostics_of(compile(GLIR_STAGE_VERTEX, "#version 450\n#include \"absent\"")),
                    "no such file");
    const glir_diagnostic *error =
        glir_result_diagnostic(compile(GLIR_STAGE_VERTEX, "#version 450\n#include \"broken\""), 0);
    assert_string_equal(glir_diagnostic_file(error), "lib/broken");
    assert_int_equal(glir_diagnostic_line(error), 2);
}

/* Of a run on one stage. */
static const char *
trace_in_order(const glir_result *result)
{
    const char *trace = glir_result_trace(result), *rest = trace;
    size_t passes = 0;
    for (size_t i = 0; glir_pass_name(i); i++) {
        const char *found =
            strstr(rest, arena_format(&bench->arena, "; after %s\n(glir-ir", glir_pass_name(i)));
        passes += found != NULL;
        rest = found ? found : rest;
    }
    assert_int_equal(count_occurrences(trace, "(glir-ir"), passes);
    return trace;
}

TEST(a_trace_has_the_ir_after_each_pass_that_runs)
{
    assert_true(glir_trace_pass(bench->context, "all"));
    assert_parts(trace_in_order(compile_well(GLIR_STAGE_VERTEX, shader)),
                 "after read|after assign-bindings|after split-ladders|!after gather-uniforms");
}

/* clang-format off */
static const char filtering_mesh[] = "@mesh 460\n" ENABLE(EXT_mesh_shader) ENABLE(QCOM_image_processing) IR(
    layout(points, max_vertices = 1, max_primitives = 1) out;
    layout(binding = 0) uniform sampler2D image;
    layout(binding = 1) uniform sampler2DArray weights;
    void main() { gl_MeshVerticesEXT[0].gl_Position = textureWeightedQCOM(image, vec2(0), weights); });
/* clang-format on */

TEST(every_list_keeps_to_the_order_of_the_passes_and_each_pass_is_in_one)
{
    static const struct {
        glir_source source;
        glir_target target;
    } runs[] = {{GLIR_SOURCE_VULKAN, GLIR_TARGET_VULKAN_1_0},
                {GLIR_SOURCE_GL, GLIR_TARGET_VULKAN_1_0},
                {GLIR_SOURCE_GL, GLIR_TARGET_OPENGL},
                {GLIR_SOURCE_GL, GLIR_TARGET_ARB},
                {GLIR_SOURCE_GL, GLIR_TARGET_TGSI}};
    struct text all = {.arena = &bench->arena};
    glir_trace_pass(bench->context, "all");
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, true);
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        glir_set_option(bench->context, GLIR_OPTION_SOURCE, runs[i].source);
        glir_set_option(bench->context, GLIR_OPTION_TARGET, runs[i].target);
        text_add(&all, trace_in_order(link_well(program_from("@vert 450\nvoid main() {}"))));
        text_add(&all, trace_in_order(compile_well(GLIR_STAGE_VERTEX, GLSL(void main(){}))));
    }
    /* Some passes run only for a stage or an extension that asks for them. */
    glir_set_option(bench->context, GLIR_OPTION_SOURCE, GLIR_SOURCE_VULKAN);
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_3);
    text_add(&all, trace_in_order(link_well(program_from(filtering_mesh))));
    glir_set_option(bench->context, GLIR_OPTION_SOURCE, GLIR_SOURCE_GL);
    glir_set_option(bench->context, GLIR_OPTION_AS_GLSLANG, true);
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, false);
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_NONE);
    text_add(&all, trace_in_order(compile_well(GLIR_STAGE_VERTEX, GLSL(void main(){}))));
    for (size_t i = 0; glir_pass_name(i); i++)
        assert_contains(text_string(&all),
                        arena_format(&bench->arena, "; after %s\n", glir_pass_name(i)));
}

TEST(the_log_is_all_diagnostics_as_text)
{
    const char source[] = "#version 450\nint i = oops;";
    assert_string_equal(
        glir_result_log(
            glir_compile(bench->context, GLIR_STAGE_AUTO, "a.vert", source, strlen(source))),
        "a.vert:2:9: error: there is no variable 'oops'\nint i = oops;\n        ^\n");
    assert_string_equal(glir_result_log(compile_well(GLIR_STAGE_VERTEX, GLSL(void main(){}))), "");
    glir_set_option(bench->context, GLIR_OPTION_COLOR, true);
    assert_contains(glir_result_log(compile(GLIR_STAGE_VERTEX, source)), "\033[");
}

TEST(a_stage_tells_its_layout)
{
    const glir_result *result =
        compile_well(GLIR_STAGE_GEOMETRY,
                     GLSL(layout(lines) in; layout(points, max_vertices = 7) out; void main(){}));
    assert_int_equal(glir_result_stage_property(result, GLIR_STAGE_GEOMETRY, "max_vertices"), 7);
    assert_int_equal(glir_result_stage_property(result, GLIR_STAGE_GEOMETRY, "in_lines"), 1);
    assert_int_equal(glir_result_stage_property(result, GLIR_STAGE_GEOMETRY, "in_points"), -1);
    assert_int_equal(glir_result_stage_property(result, GLIR_STAGE_VERTEX, "max_vertices"), -1);
}

TEST(a_stage_has_a_name_and_an_ending)
{
    for (glir_stage stage = GLIR_STAGE_AUTO + 1; stage <= GLIR_LAST_STAGE; stage++) {
        assert_int_equal(glir_stage_named(glir_stage_name(stage)), stage);
        assert_int_equal(glir_stage_named(glir_stage_ending(stage)), stage);
    }
    assert_string_equal(glir_stage_name(GLIR_STAGE_TESS_CONTROL), "tesscontrol");
    assert_string_equal(glir_stage_ending(GLIR_STAGE_TESS_CONTROL), "tesc");
    assert_null(glir_stage_name(GLIR_STAGE_AUTO));
    assert_null(glir_stage_ending(GLIR_LAST_STAGE + 1));
    assert_int_equal(glir_stage_named("glsl"), GLIR_STAGE_AUTO);
}

RUN_TESTS(WITH(a_stage_has_a_name_and_an_ending), WITH(the_log_is_all_diagnostics_as_text),
          WITH(a_stage_tells_its_layout), WITH(a_result_holds_words_until_it_is_destroyed),
          WITH(the_source_needs_no_terminator), WITH(a_diagnostic_is_data),
          WITH(options_refuse_what_they_do_not_know),
          WITH(the_stage_comes_from_the_caller_the_pragma_or_the_name),
          WITH(includes_and_definitions),
          WITH(every_list_keeps_to_the_order_of_the_passes_and_each_pass_is_in_one),
          WITH(a_trace_has_the_ir_after_each_pass_that_runs))
