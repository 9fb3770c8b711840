/* Linking through the public interface. */
#include "support/support.h"

struct refusal {
    const char *shaders;
    const char *files; /* that the diagnostics point into, in order */
    const char *message;
};

static void
assert_refusals(const struct refusal *rows, size_t count)
{
    for (const struct refusal *row = rows; row < rows + count; row++) {
        const glir_result *result = glir_link(program_from(row->shaders));
        struct text files = {.arena = &bench->arena};
        for (size_t i = 0; glir_result_diagnostic(result, i); i++)
            text_format(&files, "%s%s", i ? " " : "",
                        glir_diagnostic_file(glir_result_diagnostic(result, i)));
        if (glir_result_status(result) != GLIR_STATUS_BAD_SOURCE ||
            !string_equals(text_string(&files), row->files) ||
            !strstr(diagnostics_of(result), row->message))
            fail_test("%sshould say \"%s\" in %s, but says in %s\n%s", row->shaders, row->message,
                      row->files, text_string(&files), diagnostics_of(result));
    }
}

#define REFUSALS(name, ...)                                 \
    TEST(name)                                              \
    {                                                       \
        static const struct refusal rows[] = {__VA_ARGS__}; \
        assert_refusals(rows, COUNT_OF(rows));              \
    }

/* clang-format off */

REFUSALS(the_shaders_of_a_stage_must_agree,
    {SHADER(vert, 120, float x; void main() { gl_Position = vec4(0); })
     SHADER(vert, 120, int x;),
     "1.vert 0.vert", "it is 'float' in one and 'int' in the other"},
    {SHADER(vert, 120, float x = 1.0; void main() { gl_Position = vec4(0); })
     SHADER(vert, 120, float x = 2.0;),
     "1.vert 0.vert", "two different initializers"},
    {SHADER(vert, 120, const int n = 1; void main() { gl_Position = vec4(0); })
     SHADER(vert, 120, const int n = 2;),
     "1.vert 0.vert", "two different initializers"},
    {SHADER(vert, 120, uniform float u; float x = u; void main() { gl_Position = vec4(0); })
     SHADER(vert, 120, uniform float u; float x = u;),
     "1.vert 0.vert", "must all be constant"},
    {SHADER(vert, 120, float a[2]; void main() { gl_Position = vec4(0); })
     SHADER(vert, 120, float a[]; void f() { a[2] = 0.0; }),
     "1.vert 0.vert", "'float[2]' in one and 'float[3]'"},
    {SHADER(vert, 120, struct S { int a; } s; void main() { gl_Position = vec4(0); })
     SHADER(vert, 120, struct S { int b; } s;),
     "1.vert 0.vert", "defined in two ways"},
    {SHADER(vert, 120, void main() { gl_Position = vec4(0); })
     SHADER(vert, 120, void main() { gl_Position = vec4(0); }),
     "1.vert 0.vert", "is defined in two shaders"},
    {SHADER(vert, 120, int f(); void main() { gl_Position = vec4(0); })
     SHADER(vert, 120, void f() {}),
     "1.vert 0.vert", "declared differently"},
    {SHADER(vert, 150, void f(); void main() { f(); }),
     "0.vert", "never defined"},
    {SHADER(vert, 150, void f(); void g() { f(); } void main() {})
     SHADER(vert, 150, void g(); void f() { g(); }),
     "1.vert", "recursive"},
    {SHADER(comp, 430, layout(local_size_x = 2) in; void main() {})
     SHADER(comp, 430, layout(local_size_x = 2, local_size_y = 2) in;),
     "1.comp 0.comp", "the size of a workgroup"},
    {SHADER(frag, 150, layout(origin_upper_left) in vec4 gl_FragCoord; void main() {})
     SHADER(frag, 150, vec4 v = gl_FragCoord;),
     "1.frag 0.frag", "redeclared alike"},
    {SHADER(vert, 150, out B { int i; } a; void main() {})
     SHADER(vert, 150, out B { int i; } b;),
     "1.vert 0.vert", "different instance names"},
    {SHADER(vert, 150, void main() {})
     SHADER(geom, 150, layout(points) in; layout(points, max_vertices = 1) out; void main() {})
     SHADER(geom, 150, in float f[]; float g = f[1];),
     "2.geom 1.geom", "needs 2 elements, but there are 1"})

REFUSALS(stages_must_go_together,
    {SHADER(geom, 150, layout(points) in; layout(points, max_vertices = 1) out; void main() {}),
     "0.geom", "needs a vertex shader too"},
    {SHADER(vert, 300 es, void main() {}),
     "0.vert", "needs a fragment shader too"},
    {SHADER(vert, 430, void main() {})
     SHADER(comp, 430, layout(local_size_x = 1) in; void main() {}),
     "1.comp", "cannot be linked with other stages"},
    {SHADER(vert, 100, void main() {})
     SHADER(frag, 110, void main() {}),
     "1.frag 0.vert", "cannot be linked together"},
    {SHADER(comp, 430, void main() {}),
     "0.comp", "the size of its workgroups"},
    {SHADER(vert, 130, void main() {}),
     "0.vert", "must write gl_Position"},
    {SHADER(vert, 130,
            void main() { gl_Position = gl_ClipVertex = vec4(0); gl_ClipDistance[0] = 0.0; }),
     "0.vert 0.vert", "cannot write both"},
    {SHADER(vert, 400, void main() {})
     SHADER(geom, 400, layout(points) in; layout(line_strip, max_vertices = 1) out;
            void main() { EmitStreamVertex(1); }),
     "1.geom", "must emit points"})

REFUSALS(uniforms_must_agree_across_stages,
    {SHADER(vert, 150, uniform int u; void main() {})
     SHADER(frag, 150, uniform uint u; void main() {}),
     "1.frag 0.vert", "'int' in one and 'uint'"},
    {SHADER(vert, 150, uniform int u = 1; void main() {})
     SHADER(frag, 150, uniform int u = 2; void main() {}),
     "1.frag 0.vert", "different initializers"},
    {SHADER(vert, 420, layout(binding = 1) uniform sampler2D s; void main() {})
     SHADER(frag, 420, layout(binding = 2) uniform sampler2D s; void main() {}),
     "1.frag 0.vert", "the binding 1 in one and 2"},
    {SHADER(vert, 300 es, uniform highp int u; void main() {})
     SHADER(frag, 300 es, uniform int u; void main() {}),
     "1.frag 0.vert", "the same precision"},
    {SHADER(vert, 150, uniform B { mat4 m; }; void main() {})
     SHADER(frag, 150, uniform B { layout(row_major) mat4 m; }; void main() {}),
     "1.frag 0.vert", "its member 'm' is 'row_major' in only one"},
    {SHADER(vert, 150, uniform B { int i; }; void main() {})
     SHADER(frag, 150, layout(std140) uniform B { int i; }; void main() {}),
     "1.frag 0.vert", "two different layouts"},
    {SHADER(vert, 150, uniform B { int i; }; void main() {})
     SHADER(frag, 150, uniform int i; void main() {}),
     "1.frag 0.vert", "is in the block 'B' in one shader"},
    {SHADER(vert, 430, layout(location = 1) uniform int a[2]; void main() {})
     SHADER(frag, 430, layout(location = 2) uniform int b; void main() {}),
     "1.frag 0.vert", "overlap"},
    {SHADER(vert, 420, layout(binding = 0) uniform atomic_uint a; void main() {})
     SHADER(frag, 420, layout(binding = 0) uniform atomic_uint b; void main() {}),
     "1.frag 0.vert", "overlap"})

REFUSALS(inputs_must_match_outputs,
    {SHADER(vert, 150, out vec3 v; void main() {})
     SHADER(frag, 150, in vec4 v; void main() {}),
     "1.frag 0.vert", "one is 'vec3' and the other 'vec4'"},
    {SHADER(vert, 150, void main() {})
     SHADER(frag, 150, in float f; float g = f; void main() {}),
     "1.frag", "has no output for the input 'f'"},
    {SHADER(vert, 120, varying float f; void main() { gl_Position = vec4(0); })
     SHADER(frag, 120, varying float f; float g = f; void main() {}),
     "1.frag 0.vert", "read, but never written"},
    {SHADER(vert, 330, flat out float f; void main() {})
     SHADER(frag, 330, in float f; void main() {}),
     "1.frag 0.vert", "only one of them is 'flat'"},
    {SHADER(vert, 410, invariant out float f; void main() {})
     SHADER(frag, 410, in float f; void main() {}),
     "1.frag 0.vert", "is 'invariant'"},
    {SHADER(vert, 410, layout(location = 1) out float f; void main() {})
     SHADER(frag, 410, layout(location = 2) in float f; float g = f; void main() {}),
     "1.frag", "at its location"},
    {SHADER(vert, 150, out B { float a, b; }; void main() {})
     SHADER(frag, 150, in B { float b, a; }; void main() {}),
     "1.frag 0.vert", "stands where the other has 'a'"},
    {SHADER(vert, 130, flat out vec4 gl_BackColor;
            void main() { gl_Position = gl_BackColor = vec4(0); })
     SHADER(frag, 130, vec4 v = gl_Color; void main() {}),
     "1.frag 0.vert", "is 'flat'"},
    {SHADER(vert, 150, out gl_PerVertex { vec4 gl_Position; }; void main() {})
     SHADER(geom, 150, layout(points) in; layout(points, max_vertices = 1) out;
            vec4 v = gl_in[0].gl_Position; void main() {}),
     "1.geom 0.vert", "members of gl_PerVertex"},
    {SHADER(vert, 100, void main() { gl_Position = vec4(0); })
     SHADER(frag, 100, invariant gl_FragCoord; void main() {}),
     "1.frag 0.vert", "only be invariant if"})

REFUSALS(the_driver_must_have_room,
    {SHADER(vert, 330, layout(location = 14) in mat3 m; mat3 n = m; void main() {}),
     "0.vert", "MaxVertexAttribs is 16"},
    {SHADER(frag, 330, layout(location = 1, index = 1) out vec4 c; void main() {}),
     "0.frag", "MaxDualSourceDrawBuffersEXT is 1"},
    {SHADER(vert, 150, out vec4 v[33]; void main() {})
     SHADER(frag, 150, in vec4 v[33]; vec4 w = v[0]; void main() {}),
     "0.vert", "MaxVertexOutputComponents is 128"},
    {SHADER(frag, 150, uniform sampler2D s[33]; vec4 v = texture(s[0], vec2(0)); void main() {}),
     "0.frag", "too many samplers"},
    {SHADER(frag, 150, uniform mat4 m[1025]; mat4 n = m[0]; void main() {}),
     "0.frag", "MaxFragmentUniformComponents"},
    {SHADER(frag, 150, uniform B { vec4 v[4097]; }; void main() {}),
     "0.frag", "MaxUniformBlockSize"},
    {SHADER(comp, 430, layout(local_size_x = 1) in; shared int s[8193];
            void main() { s[0] = 1; }),
     "0.comp", "MaxComputeSharedMemorySize"})

TEST(a_limit_counts_under_its_other_names_too)
{
    const char *shaders =
        SHADER(vert, 100, uniform vec4 u[5]; varying vec4 v[3]; void main() { v[0] = u[0]; })
        SHADER(frag, 100, varying lowp vec4 v[3]; void main() { gl_FragColor = v[0]; });
    glir_set_limit(bench->context, "MaxVertexUniformVectors", 4);
    assert_contains(diagnostics_of(glir_link(program_from(shaders))), "UniformComponents is 16");
    glir_set_limit(bench->context, "MaxVertexUniformComponents", 20);
    link_well(program_from(shaders));
    glir_set_limit(bench->context, "MaxVaryingVectors", 2);
    assert_int_equal(glir_get_limit(bench->context, "MaxFragmentInputComponents"), 8);
    assert_contains(diagnostics_of(glir_link(program_from(shaders))), "no room for the input 'v'");
}

TEST(images_buffers_and_colors_share_one_limit)
{
    const char *shaders =
        SHADER(vert, 430, buffer B { vec4 v; }; void main() { gl_Position = v; })
        SHADER(frag, 430, layout(r32f) uniform image2D i; out vec4 c[2];
               void main() { c[0] = imageLoad(i, ivec2(0)); });
    glir_set_limit(bench->context, "MaxCombinedShaderOutputResources", 4);
    link_well(program_from(shaders));
    glir_set_limit(bench->context, "MaxCombinedShaderOutputResources", 3);
    assert_contains(diagnostics_of(glir_link(program_from(shaders))), "OutputResources is 3");
}

static const char *
stage_of(const glir_result *result, glir_stage stage)
{
    return assembly_of(result, stage, "opengl4.5");
}

TEST(shaders_share_globals_structs_and_functions)
{
    const glir_result *result = link_well(program_from(
        SHADER(vert, 120, struct S { float f; }; uniform float u[]; float g(S s);
               void main() { gl_Position = vec4(g(S(u[1]))); })
        SHADER(vert, 120, struct S { float f; }; uniform float u[];
               float g(S s) { return s.f + u[4]; })
        SHADER(frag, 120, uniform float u[] = float[](1, 2, 3, 4, 5, 6);
               void main() { gl_FragColor = vec4(u[0]); })));
    const char *vertex = stage_of(result, GLIR_STAGE_VERTEX);
    assert_parts(
        vertex,
        "%_ptr_UniformConstant__arr_float_uint_6 UniformConstant %|OpDecorate %u Location 0");
    assert_int_equal(count_occurrences(vertex, "OpTypeStruct"), 1);
    assert_parts(stage_of(result, GLIR_STAGE_FRAGMENT),
                 "OpDecorate %u Location 0|OriginLowerLeft|OpDecorate %gl_FragColor Location 0");
    assert_null(glir_result_stage_data(result, GLIR_STAGE_GEOMETRY, NULL));
}

TEST(varyings_meet_by_name_and_the_unread_go)
{
    const glir_result *result = link_well(program_from(
        SHADER(vert, 130, out float unread; out vec2 a;
               void main() { gl_Position = gl_FrontColor = gl_Vertex; a.x = unread = 1.0;
                   gl_TexCoord[1] = gl_Color; })
        SHADER(frag, 130, in vec2 a; in float idle;
               void main() { gl_FragColor = gl_Color * gl_TexCoord[2] * a.x *
                   gl_FogFragCoord; })));
    const char *vertex = stage_of(result, GLIR_STAGE_VERTEX),
               *fragment = stage_of(result, GLIR_STAGE_FRAGMENT);
    static const char *const pairs[][2] = {{"a", "a"},
                                           {"gl_FrontColor", "gl_Color"},
                                           {"gl_TexCoord", "gl_TexCoord"},
                                           {"gl_FogFragCoord", "gl_FogFragCoord"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const char *decoration =
            strstr(vertex, arena_format(&bench->arena, "OpDecorate %%%s Location", pairs[i][0]));
        assert_non_null(decoration);
        decoration = strstr(decoration, "Location");
        assert_contains(fragment, arena_format(&bench->arena, "%%%s %.*s\n", pairs[i][1],
                                               (int)strcspn(decoration, "\n"), decoration));
    }
    assert_parts(vertex,
                 "%gl_Vertex Location 0|!%unread Location|%_ptr_Output__arr_v4float_uint_3");
    assert_lacks(fragment, "idle");
}

TEST(separable_programs_agree_whatever_the_order)
{
    glir_program *first = program_from(
        SHADER(vert, 150 compatibility, out float b; out mat2 a;
               void main() { gl_FrontColor = vec4(1); }));
    glir_program *second = program_from(
        SHADER(geom, 150 compatibility, layout(points) in; layout(points, max_vertices = 1) out;
               in mat2 a[]; in float b[]; vec4 v = gl_in[0].gl_FrontColor; void main() {}));
    glir_program_set_separable(second, true);
    const char *places = "%a Location 0|%b Location 2|%gl_FrontColor Location 16";
    assert_parts(stage_of(link_well(first), GLIR_STAGE_VERTEX), places);
    assert_parts(stage_of(link_well(second), GLIR_STAGE_GEOMETRY), places);
}

TEST(a_layout_wins_over_a_binding_and_that_over_chance)
{
    glir_program *program = program_from(
        SHADER(vert, 330, layout(location = 1) in vec4 a; in vec4 b, c;
               void main() { gl_Position = a + b + c; })
        SHADER(frag, 330, out vec4 x[1], y; void main() { x[0] = y = vec4(0); }));
    glir_program_bind_attribute(program, "a", 7);
    glir_program_bind_attribute(program, "c", 9);
    glir_program_bind_attribute(program, "c", 0);
    glir_program_bind_output(program, "x[0]", 0, 1);
    const glir_result *result = link_well(program);
    assert_parts(stage_of(result, GLIR_STAGE_VERTEX), "%a Location 1|%b Location 2|%c Location 0");
    assert_parts(stage_of(result, GLIR_STAGE_FRAGMENT),
                 "%x Location 0|%x Index 1|%y Location 0|!%y Index");
}

TEST(tessellation_varyings_share_locations_when_they_must)
{
    glir_set_limit(bench->context, "MaxTessControlOutputComponents", 8);
    const glir_result *result = link_well(program_from(
        SHADER(vert, 400, void main() {})
        SHADER(tesc, 400, layout(vertices = 1) out; out float a[]; out vec3 b[]; out vec4 c[];
               void main() {})
        SHADER(tese, 400, layout(quads) in; in float a[]; in vec3 b[]; in vec4 c[];
               void main() { gl_Position = vec4(a[0], b[0]) + c[0]; })));
    for (glir_stage stage = GLIR_STAGE_TESS_CONTROL; stage <= GLIR_STAGE_TESS_EVALUATION; stage++)
        assert_parts(stage_of(result, stage),
                     "%c Location 0|%b Location 1|%a Location 1|%a Component 3");
}

static const char captured_program[] =
    SHADER(vert, 400, out vec2 a[3]; out B { double d; } b; out float f;
           void main() { gl_Position = vec4(f = 1.0); })
    SHADER(frag, 400, void main() {});

static glir_result *
link_capturing(const char *const *names, size_t count, bool separately)
{
    glir_program *program = program_from(captured_program);
    assert_true(glir_program_capture(program, names, count, separately));
    return glir_link(program);
}

#define CAPTURING(separately, ...)                \
    link_capturing((const char *[]){__VA_ARGS__}, \
                   sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *), separately)

TEST(the_application_says_what_is_captured)
{
    assert_parts(stage_of(CAPTURING(false, "f", "gl_SkipComponents2", "a[1]", "gl_NextBuffer",
                                    "B.d", "gl_Position"),
                          GLIR_STAGE_VERTEX),
                 "Xfb|%f Offset 0|%f XfbStride 20|%gl_Captured2 Offset 12|%gl_Captured4 XfbBuffer "
                 "1|%gl_Position Offset 8|%gl_Position XfbStride 24");
    assert_parts(stage_of(CAPTURING(true, "a", "f"), GLIR_STAGE_VERTEX),
                 "%a XfbStride 24|%f XfbBuffer 1|%f Offset 0");
    assert_contains(diagnostics_of(CAPTURING(false, "a[3]")), "no such output");
    assert_contains(diagnostics_of(CAPTURING(false, "a[1]", "a")), "named twice");
    assert_contains(diagnostics_of(CAPTURING(false, "B")), "member by member");
    assert_contains(diagnostics_of(CAPTURING(false, "f", "B.d")), "multiple of 8");
    assert_contains(diagnostics_of(CAPTURING(true, "f", "gl_NextBuffer")), "needs interleaved");
    assert_contains(diagnostics_of(CAPTURING(true, "f", "a[0]", "a[1]", "a[2]", "B.d")),
                    "the driver has 4");
}

TEST(an_object_can_be_linked_again_and_in_another_context)
{
    char source[] = "uniform vec4 u[]; void main() { gl_Position = u[1] * TWO; }";
    glir_define(bench->context, "TWO", "2.0");
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_OBJECT);
    const glir_result *object = compile_well(GLIR_STAGE_VERTEX, source);
    memset(source, 0, sizeof source);

    glir_context *other = glir_context_create();
    glir_program *program = glir_program_create(other);
    glir_program_attach(program, object);
    const char *ported = assembly_of(link_well(program), GLIR_STAGE_VERTEX, "vulkan1.0");
    glir_set_option(other, GLIR_OPTION_TARGET, GLIR_TARGET_OPENGL);
    assert_contains(stage_of(link_well(program), GLIR_STAGE_VERTEX), "%u Location 0");
    glir_set_option(other, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_0);
    assert_string_equal(assembly_of(link_well(program), GLIR_STAGE_VERTEX, "vulkan1.0"), ported);

    glir_program_attach(program, object);
    assert_contains(glir_diagnostic_excerpt(glir_result_diagnostic(glir_link(program), 0), NULL),
                    "void main()");
    glir_context_destroy(other);
}

TEST(only_objects_can_be_linked)
{
    glir_program *program = glir_program_create(bench->context);
    assert_int_equal(glir_result_status(glir_link(program)), GLIR_STATUS_BAD_CALL);
    glir_program_attach(program, compile_well(GLIR_STAGE_FRAGMENT, "void main() {}"));
    assert_contains(diagnostics_of(glir_link(program)), "GLIR_OUTPUT_OBJECT");
    glir_program_destroy(program);
}

TEST(shaders_for_vulkan_link_too)
{
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_0);
    glir_set_option(bench->context, GLIR_OPTION_AUTO_BINDINGS, true);
    const glir_result *result = link_well(program_from(
        SHADER(vert, 450, uniform A { int a; }; uniform B { int b; };
               layout(location = 3) out vec4 x; void main() { x = vec4(a + b); })
        SHADER(frag, 450, uniform B { int b; } own; layout(location = 3) in vec2 y;
               void main() { gl_FragDepth = y.x + own.b; })));
    assert_contains(assembly_of(result, GLIR_STAGE_FRAGMENT, "vulkan1.0"), "%own Binding 1");
    assert_contains(diagnostics_of(glir_link(program_from(
        SHADER(vert, 450, layout(location = 0) out int x; void main() {})
        SHADER(frag, 450, layout(location = 0) in float y; void main() {})))),
        "does not match");
}

/* clang-format on */

/* clang-format off */

static const char undeclared_per_vertex[] =
    SHADER(vert, 150, void main() { gl_Position = vec4(0); })
    SHADER(frag, 150, void main() {});

/* clang-format on */

TEST(a_separable_program_redeclares_what_passes_between_its_stages)
{
    glir_program *program = program_from(undeclared_per_vertex);
    link_well(program);
    glir_program_set_separable(program, true);
    assert_contains(diagnostics_of(glir_link(program)), "must redeclare gl_PerVertex");
}

/* clang-format off */

REFUSALS(distances_count_even_if_they_are_not_written,
    {SHADER(vert, 450, out float gl_ClipDistance[5]; out float gl_CullDistance[5]; void main() {}),
     "0.vert 0.vert", "8 clip and cull distances together"})

#define PAIR(version, vertex, fragment)                       \
    "@vert " version "\n" vertex " void main() {}\n"          \
    "@frag " version "\nprecision highp float; " fragment " void main() {}\n"
#define READS(name) " float f() { return " name "; }"

REFUSALS(es_blocks_and_images_agree_in_everything,
    {PAIR("300 es", "uniform B { float a; } b;", "uniform B { float a; };"),
     "1.frag 0.vert", "an instance name in only one"},
    {PAIR("310 es", "buffer B { float a; };", "buffer B { float a; } b;"),
     "1.frag 0.vert", "an instance name in only one"},
    {PAIR("310 es", "layout(row_major) uniform B { vec4 a; };", "uniform B { vec4 a; };"),
     "1.frag 0.vert", "is 'row_major' in only one"},
    {PAIR("310 es", "layout(binding = 1) uniform B { float a; };", "uniform B { float a; };"),
     "1.frag 0.vert", "two different bindings"},
    {PAIR("310 es", "layout(r32f) uniform highp image2D i;",
          "layout(r32f) readonly uniform highp image2D i;"),
     "1.frag 0.vert", "is 'readonly' in only one"})

REFUSALS(es_varyings_agree_in_names_and_locations,
    {PAIR("300 es", "struct S { float a; }; out S s;", "struct S { float b; }; in S s;"),
     "1.frag 0.vert", "other members"},
    {PAIR("310 es", "layout(location = 0) out float a;", "in float a;" READS("a")),
     "1.frag", "so this needs it too"},
    {PAIR("320 es", "out B { float a; };", "layout(location = 0) in B { float a; };" READS("a")),
     "1.frag", "at its location"},
    {PAIR("320 es", "out B { layout(location = 1) float a; layout(location = 3) float b; };",
          "layout(location = 1) in B { float a, b; };"),
     "1.frag 0.vert", "has the location 3 in one and 2 in the other"},
    {PAIR("320 es", "out B { float a; };", "in float a;"),
     "1.frag 0.vert", "is in the block 'B' in one shader"},
    {PAIR("310 es", "layout(location = 0) out float a, b;", ""),
     "0.vert 0.vert", "'b' overlaps 'a' at output location 0"},
    {PAIR("300 es", "layout(location = 0) in mat2 a; layout(location = 1) in float b;", ""),
     "0.vert 0.vert", "'b' overlaps 'a' at input location 1"})

TEST(what_stages_may_disagree_on)
{
    static const char *const programs[] = {
        PAIR("320 es", "layout(row_major) uniform B { vec4 a; };", "uniform B { vec4 a; };"),
        PAIR("300 es", "layout(row_major) uniform B { vec4 a; } b;",
             "uniform B { layout(row_major) vec4 a; } c;"),
        PAIR("310 es", "layout(binding = 0) uniform B { float a; };", "uniform B { float a; };"),
        PAIR("300 es", "struct S { float a; }; out S s;", "struct T { float a; }; in T s;"),
        PAIR("320 es", "out B { float a; };", "in B { float a; };" READS("a")),
        PAIR("320 es", "layout(location = 1) out B { mat2 m; float a; };",
             "in B { layout(location = 1) mat2 m; layout(location = 3) float a; };" READS("a")),
        PAIR("430", "layout(row_major, binding = 1) uniform B { vec4 a; } b;",
             "uniform B { vec4 a; };"),
    };
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_OPENGL);
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        assert_lacks(stage_of(link_well(program_from(programs[i])), GLIR_STAGE_VERTEX), "RowMajor");
}

/* clang-format on */

RUN_TESTS(FOR_GL(distances_count_even_if_they_are_not_written),
          FOR_GL(es_blocks_and_images_agree_in_everything),
          FOR_GL(es_varyings_agree_in_names_and_locations), FOR_GL(what_stages_may_disagree_on),
          FOR_GL(a_separable_program_redeclares_what_passes_between_its_stages),
          FOR_GL(the_shaders_of_a_stage_must_agree), FOR_GL(stages_must_go_together),
          FOR_GL(uniforms_must_agree_across_stages), FOR_GL(inputs_must_match_outputs),
          FOR_GL(the_driver_must_have_room), FOR_GL(a_limit_counts_under_its_other_names_too),
          FOR_GL(images_buffers_and_colors_share_one_limit),
          FOR_GL(shaders_share_globals_structs_and_functions),
          FOR_GL(varyings_meet_by_name_and_the_unread_go),
          FOR_GL(separable_programs_agree_whatever_the_order),
          FOR_GL(a_layout_wins_over_a_binding_and_that_over_chance),
          FOR_GL(tessellation_varyings_share_locations_when_they_must),
          FOR_GL(the_application_says_what_is_captured),
          FOR_GL(an_object_can_be_linked_again_and_in_another_context),
          FOR_GL(only_objects_can_be_linked), FOR_GL(shaders_for_vulkan_link_too))
