/* What goes from a module at -O, from a linked program, and what -g keeps. */
#include "support/optimized.h"

TEST(unused_variables_go_with_their_types)
{
    assert_parts(optimized_assembly(CODE(
        struct Spare { double d; };
        layout(binding = 0) uniform Unread { Spare spare; };
        layout(binding = 1) uniform Read { float scale; };
        layout(constant_id = 4) const int setting = 1;
        void main() { double unused = spare.d * y; f = x * scale; })),
        "!Spare|!Unread|!Float64|!%picture|!%y|\"Read\"|\"scale\"|\"x\"|\"color\"|SpecId 4");
}

TEST(what_makes_a_shader_run_for_each_sample_stays)
{
    assert_parts(optimized_ssa("int unused = gl_SampleID + int(gl_FragCoord.x);"),
                 "gl_SampleID = variable|!gl_FragCoord");
    assert_contains(optimized_ssa("if (false) k = gl_SampleID;"), "gl_SampleID = variable");
    assert_contains(optimized_ssa("layout(location = 9) sample in float s; void main() {}"),
                    "s = variable input float :location=9 :sample");
}

TEST(debug_information_names_values_and_gives_their_lines)
{
    static const char source[] =
        "float wave(float angle) {\n"
        "    float height = sin(angle);\n"
        "    return height; }\n"
        "void main() { float total = 0.0;\n"
        "    for (int round = 0; round < i; round++) total += wave(total);\n"
        "    f = total; }";
    const char *plain = optimized_assembly(source);
    assert_parts(plain, "!OpLine|!height|!total");
    glir_set_option(bench->context, GLIR_OPTION_DEBUG_INFO, true);
    const char *assembly = optimized_assembly(source);
    assert_parts(
        assembly,
        "%total = OpPhi|%round = OpPhi| 6 0\n%height = OpExtInst| 10 0\nOpStore %f %total");
    assert_int_equal(count_occurrences(assembly, " = Op"), count_occurrences(plain, " = Op") + 1);
}

/* clang-format off */
static const char two_stages[] =
    SHADER(vert, 450,
        layout(location = 0) in vec4 position;
        out gl_PerVertex { vec4 gl_Position; };
        layout(location = 0) out float needed;
        layout(location = 1) out float unread;
        layout(location = 2) out float read_in_vain;
        void main() {
            needed = sin(position.x); unread = cos(position.x); read_in_vain = tan(position.x);
            gl_Position = position; })
    SHADER(frag, 450,
        layout(location = 0) in float needed;
        layout(location = 2) in float read_in_vain;
        layout(location = 0) out float color;
        void main() { float unused = read_in_vain; color = needed; });

static const char three_stages[] =
    SHADER(vert, 450,
        layout(location = 0) out float a;
        layout(location = 1) out float b;
        void main() { a = sin(float(gl_VertexID)); b = cos(float(gl_VertexID)); })
    SHADER(geom, 450,
        layout(points) in;
        layout(points, max_vertices = 1) out;
        layout(location = 0) in float a[];
        layout(location = 1) in float b[];
        layout(location = 0) out float c;
        layout(location = 1) out float d;
        void main() { c = a[0]; d = b[0]; EmitVertex(); })
    SHADER(frag, 450,
        uniform float idle;
        layout(location = 0) in float c;
        layout(location = 1) in float d;
        out float color;
        void main() { bool never = false; color = never ? d * idle : c; });
/* clang-format on */

/* The stage's SSA, once spirv-val has taken its code. */
static const char *
linked(glir_program *program, glir_stage stage, const char *environment)
{
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    assembly_of(link_well(program), stage, environment);
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_SSA);
    return glir_result_stage_data(link_well(program), stage, NULL);
}

TEST(an_output_that_the_next_stage_does_not_read_goes_with_its_code)
{
    assert_parts(linked(program_from(two_stages), GLIR_STAGE_VERTEX, "vulkan1.0"),
                 "needed = variable output float :location=0|= sin |store gl_Position|!unread|!= "
                 "cos |!read_in_vain|!= tan ");
    assert_parts(linked(program_from(two_stages), GLIR_STAGE_FRAGMENT, "vulkan1.0"),
                 "needed = variable input float :location=0|!read_in_vain");
}

TEST(that_goes_back_through_all_stages)
{
    assert_parts(linked(program_from(three_stages), GLIR_STAGE_VERTEX, "opengl4.5"),
                 "= sin |!= cos |!\nb = ");
    assert_parts(linked(program_from(three_stages), GLIR_STAGE_GEOMETRY, "opengl4.5"),
                 "\nc = variable output|!\nd = |!\nb = ");
    assert_parts(linked(program_from(three_stages), GLIR_STAGE_FRAGMENT, "opengl4.5"),
                 "!\nd = |idle = variable uniform float :location");
}

TEST(a_separable_program_keeps_its_outputs)
{
    glir_program *program = program_from(two_stages);
    glir_program_set_separable(program, true);
    assert_parts(linked(program, GLIR_STAGE_VERTEX, "vulkan1.0"), "= cos |= tan ");
    glir_set_option(bench->context, GLIR_OPTION_SOURCE, GLIR_SOURCE_GL);
    program = program_from(two_stages);
    glir_program_set_separable(program, true);
    assert_parts(linked(program, GLIR_STAGE_VERTEX, "vulkan1.0"), "= cos |= tan ");
}

TEST(a_captured_output_stays)
{
    glir_program *program = program_from(two_stages);
    glir_program_capture(program, (const char *const[]){"read_in_vain"}, 1, false);
    assert_parts(linked(program, GLIR_STAGE_VERTEX, "opengl4.5"),
                 "= tan |store read_in_vain|:xfb_offset=0|!= cos ");
}

RUN_TESTS(WITH(unused_variables_go_with_their_types),
          WITH(what_makes_a_shader_run_for_each_sample_stays),
          WITH(debug_information_names_values_and_gives_their_lines),
          WITH(an_output_that_the_next_stage_does_not_read_goes_with_its_code),
          FOR_GL(that_goes_back_through_all_stages), WITH(a_separable_program_keeps_its_outputs),
          FOR_GL(a_captured_output_stays))
