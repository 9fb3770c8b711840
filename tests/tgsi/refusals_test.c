/* What the machine cannot do is an error, with its place. */
#include "support/tgsi.h"

TEST(demote_becomes_spirv_and_neither_legacy_backend_takes_it)
{
    const char *source = "#version 450\n" ENABLE(
        EXT_demote_to_helper_invocation) "layout(location = 0) in float x; layout(location = 0) "
                                         "out vec4 color;\n"
                                         "void main() {\n"
                                         "    if (x < 0.5) demote;\n"
                                         "    color = vec4(helperInvocationEXT());\n"
                                         "}\n";
    assert_string_equal(refusal_of(GLIR_STAGE_FRAGMENT, source),
                        "5:18: error: the target 'tgsi' does not support 'demote': its kill ends "
                        "the fragment, so use 'discard'\n"
                        "6:18: error: the target 'tgsi' does not support 'helperInvocationEXT()': "
                        "it has no 'demote'\n");
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_ARB);
    assert_string_equal(refusal_of(GLIR_STAGE_FRAGMENT, source),
                        "5:18: error: the target 'arb' does not support 'demote': it has no helper "
                        "invocations, so use 'discard'\n"
                        "6:18: error: the target 'arb' does not support 'helperInvocationEXT()': "
                        "it has no helper invocations\n");
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_1);
    assert_parts(compile_to_assembly(GLIR_STAGE_FRAGMENT, source, "vulkan1.1"),
                 "OpDemoteToHelperInvocation|OpIsHelperInvocationEXT|!OpKill");
}

TEST(nor_a_discard_that_is_to_be_a_demote)
{
    glir_set_option(bench->context, GLIR_OPTION_DISCARD, GLIR_DISCARD_DEMOTE);
    assert_contains(refusal_of(GLIR_STAGE_FRAGMENT, "void main() { discard; }"),
                    "1:15: error: the target 'tgsi' does not support 'demote'");
}

TEST(each_feature_is_named)
{
    static const struct {
        glir_stage stage;
        const char *extension, *source, *words;
    } cases[] = {
        {GLIR_STAGE_VERTEX, "ARB_gpu_shader_int64",
         "uniform int64_t n; void main() { gl_Position.x = float(n * n); }",
         "integers of 64 bits, as of 'n'"},
        {GLIR_STAGE_VERTEX, "ARB_gpu_shader_int64",
         "uniform int n; void main() { gl_Position.x = float(int64_t(n) * n); }",
         "integers of 64 bits"},
        {GLIR_STAGE_VERTEX, "ARB_shader_draw_parameters",
         "void main() { gl_Position.x = gl_DrawIDARB; }", "'gl_DrawIDARB' in a vertex shader"},
        {GLIR_STAGE_VERTEX, "ARB_shader_viewport_layer_array", "void main() { gl_Layer = 1; }",
         "'gl_Layer' in a vertex shader"},
        {GLIR_STAGE_VERTEX, "ARB_shader_group_vote",
         "in float f; void main() { gl_Position.x = float(anyInvocationARB(f > 0)); }",
         "subgroup operations"},
        {GLIR_STAGE_FRAGMENT, "ARB_cull_distance",
         "out float c; void main() { c = gl_CullDistance[0]; }",
         "'gl_CullDistance' from another program"},
        {GLIR_STAGE_FRAGMENT, "ARB_post_depth_coverage",
         "layout(post_depth_coverage) in; void main() {}", "'post_depth_coverage'"},
        {GLIR_STAGE_FRAGMENT, "ARB_fragment_shader_interlock",
         "void main() { beginInvocationInterlockARB(); endInvocationInterlockARB(); }",
         "interlocks"},
        {GLIR_STAGE_FRAGMENT, "EXT_shader_image_load_formatted",
         "uniform image2D i; out vec4 c; void main() { c = imageLoad(i, ivec2(0)); }",
         "an image that has no format"},
        {GLIR_STAGE_FRAGMENT, "ARB_shader_image_size",
         "writeonly uniform image2DMS i; void main() { imageStore(i, ivec2(0), 1, vec4(1)); }",
         "multisampled image"},
        {GLIR_STAGE_FRAGMENT, "ARB_sparse_texture2",
         "uniform sampler2D s; out vec4 c; void main() { sparseTextureARB(s, vec2(0), c); }",
         "sparse textures"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *errors =
            refusal_of(cases[i].stage,
                       arena_format(&bench->arena, "#version 450\n#extension GL_%s : require\n%s",
                                    cases[i].extension, cases[i].source));
        assert_parts(errors,
                     arena_format(&bench->arena, "3:|error: the target 'tgsi' does not support |%s",
                                  cases[i].words));
    }
}

TEST(so_is_one_that_only_ir_can_have)
{
    glir_set_option(bench->context, GLIR_OPTION_INPUT, GLIR_INPUT_IR);
    assert_contains(refusal_of(GLIR_STAGE_FRAGMENT,
                               "(glir-ir 1) (shader fragment :glsl_version=450)"
                               "(block B :std430 (member float f :offset=0))"
                               "(declare buffer B @1 :binding=0)"
                               "(function void main (body (declare temporary float @2)"
                               "(intrinsic atomic_add (field @1 f) 1.0 (result @2))))"),
                    "does not support atomic arithmetic on real numbers");
}

TEST(one_run_reports_each_fault_once_in_every_stage)
{
    const char *errors = diagnostics_of(
        glir_link(program_from("@vert 460\nvoid main() { gl_Position = vec4(gl_BaseVertex); }\n"
                               "@frag 460\nin float x; out vec4 c;\n"
                               "bool f() { return anyInvocation(gl_FragCoord.x > 1); }\n"
                               "void main() { c = vec4(f(), f(), 0, 0);\n"
                               "c.z = float(allInvocations(c.x > 0)); }\n")));
    assert_parts(errors, "'gl_BaseVertex'|3:19: error|5:13: error");
    assert_int_equal(count_occurrences(errors, "error"), 3);
}

static const char *
chain_of_calls(unsigned length, const char *calls)
{
    struct text source = {.arena = &bench->arena};
    text_add(&source, "#version 450\nout float c; in float x; void f0() { c += x; }\n");
    for (unsigned i = 1; i <= length; i++)
        text_format(&source, "void f%u() { f%u(); if (%s) f%u(); }\n", i, i - 1, calls, i - 1);
    text_format(&source, "void main() { c = 0; f%u(); }\n", length);
    return text_string(&source);
}

TEST(so_is_what_has_no_room)
{
    assert_contains(refusal_of(GLIR_STAGE_FRAGMENT, chain_of_calls(300, "false")),
                    "too deep with 'f");
    assert_contains(refusal_of(GLIR_STAGE_FRAGMENT, chain_of_calls(40, "true")),
                    "too large with 'f");
    assert_contains(refusal_of(GLIR_STAGE_VERTEX, GLSL(uniform int n; void main() { float t[40000]; t[n] = 1; gl_Position.x = t[0]; })),
                    "32767 temporaries at most");
    glir_set_limit(bench->context, "MaxTextureImageUnits", 64);
    assert_contains(refusal_of(
        GLIR_STAGE_FRAGMENT,
        GLSL(uniform sampler2D s[33]; out vec4 c; void main() { c = texture(s[0], vec2(0)); })),
        "32 samplers at most");
}

RUN_TESTS(FOR_TGSI(demote_becomes_spirv_and_neither_legacy_backend_takes_it),
          FOR_TGSI(nor_a_discard_that_is_to_be_a_demote), FOR_TGSI(each_feature_is_named),
          FOR_TGSI(so_is_one_that_only_ir_can_have),
          FOR_TGSI(one_run_reports_each_fault_once_in_every_stage),
          FOR_TGSI(so_is_what_has_no_room))
