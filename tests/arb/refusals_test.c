/* What the machine cannot do is an error, with its place. */
#include "support/machine.h"

/* tests/tgsi/refusals_test.c has `demote` itself, for all three backends. */
TEST(a_discard_that_is_to_be_a_demote_is_refused)
{
    const char *source = "void main() { discard; }";
    assert_string_equal(arb_code(GLIR_STAGE_FRAGMENT, source), "KIL c0.x;");
    glir_set_option(bench->context, GLIR_OPTION_DISCARD, GLIR_DISCARD_DEMOTE);
    assert_contains(refusal_of(GLIR_STAGE_FRAGMENT, source), "'demote'");
}

TEST(one_run_reports_each_fault_once)
{
    const char *errors = refusal_of(
        GLIR_STAGE_FRAGMENT, "#version 130\nuniform int n; void main() { gl_FragColor = vec4(0);\n"
                             "for (int i = 0; i < n; i++)\n"
                             "    for (int j = 0; j < n; j++)\n"
                             "        gl_FragColor += dFdx(gl_Color);\n"
                             "gl_FragColor.x += float(n >> 1); }");
    assert_parts(errors, "3:1: error: the target 'arb' does not support a loop with no bound|4:5: "
                         "error|5:25: error|6:27: error");
    assert_int_equal(count_occurrences(errors, "error"), 4);
}

TEST(and_those_of_every_stage)
{
    glir_set_limit(bench->context, "MaxVertexProgramInstructions", 1);
    assert_parts(diagnostics_of(glir_link(program_from(
                     SHADER(vert, 150, void main() { gl_Position = vec4(gl_VertexID) * 2 + 3; gl_PointSize = 1; })
                     SHADER(geom, 150, layout(points) in; layout(points, max_vertices = 1) out; void main() {})
                     SHADER(frag, 150, out vec4 c; void main() { c = vec4(gl_FrontFacing); })))),
                 "'gl_VertexID'|too many instructions|geometry shaders|'gl_FrontFacing'");
}

TEST(each_lack_is_named)
{
    static const char *const rows[][3] = {
        {"uniform float x;", "while (true) { c *= x; if (c.x > 1) return; }",
         "a loop with no bound"},
        {"", "for (;;) {}", "a loop with no bound"},
        {"uniform uint u;", "c.x = u * 1664525000u;", "integers of more than 24 bits"},
        {"uniform uint u;", "c.x = float(u - 1u < 5u);", "may wrap around"},
        {"uniform float x;", "c.x = floatBitsToInt(x);", "bit operations"},
        {"uniform vec2 v;", "c.x = packUnorm2x16(v);", "bit operations"},
        {"uniform float x;", "c.x = float(isnan(x));", "isnan()"},
        {"uniform double d;", "c.x = float(d);", "numbers of 64 bits, such as 'd'"},
        {ENABLE(ARB_shader_group_vote) "uniform bool b;", "c.x = float(anyInvocationARB(b));",
         "ballots, votes"},
        {"uniform B { vec4 v; };", "c = v;", "uniform blocks, such as 'B'"},
        {"buffer B { vec4 v; };", "v = c;", "buffers"},
        {"layout(binding = 0) uniform atomic_uint n;", "atomicCounterIncrement(n);",
         "atomic operations"},
        {"flat in vec4 v;", "c = v;", "flat varyings, such as 'v'"},
        {"centroid in vec4 v;", "c = v;", "centroid varyings"},
        {"layout(location = 1) out ivec4 v;", "v = ivec4(1);", "outputs that are integers"},
        {"", "c.xy = gl_PointCoord;", "'gl_PointCoord'"},
        {"layout(early_fragment_tests) in;", "", "early_fragment_tests"},
        {"uniform sampler2D s;", "c = textureLod(s, c.xy, 1);", "a level of detail"},
        {"uniform sampler2D s;", "c = textureOffset(s, c.xy, ivec2(1));", "an offset"},
        {"uniform sampler2D s;", "c = texelFetch(s, ivec2(0), 0);", "texelFetch()"},
        {"uniform sampler2DArray s;", "c = texture(s, c.xyz);", "a 'sampler2DArray'"},
        {"uniform sampler2D s[2]; uniform int i;", "c = texture(s[i], c.xy);",
         "chosen at run time"},
        {"layout(binding = 1) uniform sampler2D a; layout(binding = 1) uniform sampler3D b;",
         "c = texture(a, c.xy) + texture(b, c.xyz);", "cannot sample unit 1 as both"},
        {"layout(binding = 32) uniform sampler2D s;", "c = texture(s, c.xy);",
         "no texture unit for 's'"},
        {"subroutine void T(); subroutine(T) void f() {} subroutine uniform T t;", "t();",
         "subroutines"},
        {"", "float a[100000000]; a[int(gl_FragCoord.x)] = 1; c.x = a[5];",
         "too large for the target 'arb'"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_contains(
            refusal_of(GLIR_STAGE_FRAGMENT,
                       arena_format(
                           &bench->arena,
                           "#version 450\n%s\nlayout(location = 0) out vec4 c; void main() { %s }",
                           rows[i][0], rows[i][1])),
            rows[i][2]);
    assert_contains(
        refusal_of(GLIR_STAGE_VERTEX,
                   "uniform sampler2D s; void main() { gl_Position = texture2D(s, vec2(0)); }"),
        "textures in a vertex shader");
    assert_contains(
        refusal_of(GLIR_STAGE_VERTEX, "void main() { gl_Position = gl_ClipVertex = gl_Vertex; }"),
        "'gl_ClipVertex'");
    assert_contains(refusal_of(
        GLIR_STAGE_COMPUTE, GLSL(layout(local_size_x = 1) in; void main() {})), "compute shaders");
}

TEST(what_is_never_reached_is_no_fault)
{
    assert_string_equal(
        arb_code(
            GLIR_STAGE_FRAGMENT,
            "void f(bool is_smooth) { gl_FragColor = is_smooth ? fwidth(gl_Color) : gl_Color; }"
            "void main() { f(false); }"),
        "MOV result.color, fragment.color;");
}

TEST(each_count_has_its_limit)
{
    static const char *const names[][2] = {{"instructions", "Instructions"},
                                           {"temporaries", "Temporaries"},
                                           {"parameters", "Parameters"},
                                           {"locals", "Locals"},
                                           {"texture_indirections", "TextureIndirections"}};
    const char *source = "uniform sampler2D s; uniform vec2 v; void main() { gl_FragColor = "
                         "texture2D(s, v * 3.0); }";
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *limit = arena_format(&bench->arena, "MaxFragmentProgram%s", names[i][1]);
        int count = arb_count(GLIR_STAGE_FRAGMENT, source, names[i][0]);
        assert_true(glir_set_limit(bench->context, limit, count - 1));
        assert_contains(refusal_of(GLIR_STAGE_FRAGMENT, source),
                        arena_format(&bench->arena, ": %d, and %s is %d", count, limit, count - 1));
        glir_set_limit(bench->context, limit, count);
        compile_well(GLIR_STAGE_FRAGMENT, source);
    }
}

TEST(calls_that_multiply_or_nest_without_end_are_given_up)
{
    for (unsigned calls = 1; calls <= 2; calls++) {
        struct text source = {.arena = &bench->arena};
        unsigned depth = calls == 1 ? 5000 : 60;
        text_add(&source, "void f0() {}");
        for (unsigned i = 0; i < depth; i++)
            text_format(&source, "void f%u() { f%u(); f%u(); }", i + 1, i, calls == 2 ? i : 0);
        text_format(&source, "void main() { f%u(); }", depth);
        assert_contains(refusal_of(GLIR_STAGE_FRAGMENT, text_string(&source)),
                        calls == 1 ? "can nest" : "too large");
    }
}

RUN_TESTS(FOR_ARB(a_discard_that_is_to_be_a_demote_is_refused),
          FOR_ARB(one_run_reports_each_fault_once), FOR_ARB(and_those_of_every_stage),
          FOR_ARB(each_lack_is_named), FOR_ARB(what_is_never_reached_is_no_fault),
          FOR_ARB(each_count_has_its_limit),
          FOR_ARB(calls_that_multiply_or_nest_without_end_are_given_up))
