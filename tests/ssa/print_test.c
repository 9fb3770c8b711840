/* The SSA as text, through the public interface. */
#include "support/support.h"

static const char *
ssa_of(const char *source)
{
    return compile_to(GLIR_OUTPUT_SSA, GLIR_STAGE_FRAGMENT, source);
}

/* clang-format off */
static const char powers[] = GLSL(
    layout(location = 0) in float x;
    layout(location = 0) out vec2 color;
    void main() { float a = x; while (a < 9.0) a *= a; color = vec2(a, 1); });
/* clang-format on */

TEST(without_optimizing_variables_are_in_memory)
{
    assert_string_equal(ssa_of(powers), "shader fragment\n"
                                        "x = variable input float :location=0\n"
                                        "color = variable output vec2 :location=0\n"
                                        "\n"
                                        "function void main\n"
                                        "  a = variable local float\n"
                                        "  %1 = load float x\n"
                                        "  store a %1\n"
                                        "  loop\n"
                                        "    %2 = load float a\n"
                                        "    %3 = less bool %2 9.0\n"
                                        "    break_if not %3\n"
                                        "    %4 = load float a\n"
                                        "    %5 = load float a\n"
                                        "    %6 = mul float %4 %5\n"
                                        "    store a %6\n"
                                        "  continuing\n"
                                        "  end_loop\n"
                                        "  %7 = load float a\n"
                                        "  %8 = construct vec2 %7 1.0\n"
                                        "  store color %8\n");
}

TEST(a_phi_names_the_markers_that_control_comes_from)
{
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    assert_contains(ssa_of(powers), "  %1 = load float x\n"
                                    "  loop ^1\n"
                                    "    %2 = phi float %1 from ^1, %4 from ^2\n"
                                    "    %3 = less bool %2 9.0\n"
                                    "    break_if not %3\n"
                                    "    %4 = mul float %2 %2\n"
                                    "  continuing\n"
                                    "  end_loop ^2\n");
    glir_set_option(bench->context, GLIR_OPTION_DEBUG_INFO, true);
    assert_contains(ssa_of(powers), "%4 from ^2 :name=a\n");
}

TEST(what_any_function_may_use_comes_first)
{
    assert_contains(ssa_of(GLSL(
        layout(constant_id = 3) const int N = 2;
        const int M = N + 1;
        const float table[2] = {1, 2};
        layout(location = 0) out float f;
        void main() { f = table[M]; })),
        "N = specialization int 2 :constant_id=3\n%1 = add int N 1\nM = specialization int %1\n"
        "f = variable output float :location=0\n%2 = (constant (array float 2) 1.0 2.0)\n"
        "@1 = variable constant (array float 2) %2\n\nfunction void main\n");
}

TEST(each_instance_of_a_function_has_its_own_name)
{
    assert_parts(ssa_of(GLSL(
        layout(binding = 0, r32f) uniform image1D a;
        layout(binding = 1, rgba8) uniform image1D b;
        void clear(writeonly image1D m) { imageStore(m, 0, vec4(0)); }
        void main() { clear(a); clear(b); })),
        "call clear a\n  call clear@2 b\n|function void clear@2\n"
        "  m@2 = parameter in image1D :format=rgba8 :writeonly :pointer\n|texel_pointer float m@2 0");
}

TEST(details_follow_the_operands)
{
    assert_parts(
        ssa_of("#version 450\n" ENABLE(EXT_control_flow_attributes) ENABLE(
            EXT_debug_printf) "layout(binding = 0) uniform sampler2D s; layout(location = 0) out "
                              "vec4 c;"
                              "void main() { mediump int i; precise float p = c.x * c.y;"
                              "c = textureLod(s, c.zx, (-c).w); [[dont_unroll]] for (;;) {"
                              "switch (i) { case 1: case 2: debugPrintfEXT(\"%d\", i); default: "
                              "break; } } }"),
        ":precise\n|i = variable local int :relaxed\n| [2 0]\n| [3]\n|= texture sample vec4 %"
        "| (lod %|loop :dont_unroll\n|    case 1 2\n      %|debug_print \"%d\" %"
        "|    case default\n      break\n    end_switch\n|  end_loop\n  unreachable\n");
}

TEST(a_program_has_text_for_each_stage)
{
    glir_program *program = program_from(SHADER(vert, 120, void main() { gl_Position = vec4(1); })
                                                    SHADER(frag, 120, void main() { discard; }));
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_SSA);
    const glir_result *result = link_well(program);
    size_t size;
    assert_parts(glir_result_stage_data(result, GLIR_STAGE_VERTEX, &size),
                 "shader vertex\n|store gl_Position (constant vec4 1.0 1.0 1.0 1.0)\n");
    assert_contains(glir_result_stage_data(result, GLIR_STAGE_FRAGMENT, &size), "  discard\n");

    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_ARB);
    assert_int_equal(glir_result_status(glir_link(program)), GLIR_STATUS_BAD_CALL);
}

TEST(it_needs_all_that_code_needs)
{
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_SSA);
    assert_contains(diagnostics_of(compile(GLIR_STAGE_FRAGMENT, GLSL(void f() {}))), "main");
}

RUN_TESTS(WITH(without_optimizing_variables_are_in_memory),
          WITH(a_phi_names_the_markers_that_control_comes_from),
          WITH(what_any_function_may_use_comes_first),
          WITH(each_instance_of_a_function_has_its_own_name), WITH(details_follow_the_operands),
          FOR_GL(a_program_has_text_for_each_stage), WITH(it_needs_all_that_code_needs))
