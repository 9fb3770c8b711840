/* The shape of the instructions. shaders/ and random_test.c check what they compute. */
#include "support/tgsi.h"

static const char *
code_for(const char *body)
{
    return tgsi_instructions(
        GLIR_STAGE_FRAGMENT,
        arena_format(&bench->arena, "#version 450\nin vec4 a, b; flat in ivec4 n; out vec4 c;\n%s",
                     body));
}

#define CODE(...) code_for(#__VA_ARGS__)
#define TEXT(...) legacy_text(GLIR_STAGE_FRAGMENT, GLSL(__VA_ARGS__))

TEST(swizzles_and_modifiers_cost_nothing)
{
    assert_string_equal(CODE(void main() { c = -abs(a.wzyx) * b.xxyy; }),
                             "MUL OUT[0], -|IN[0].wzyx|, IN[1].xxyy");
    assert_string_equal(CODE(void main() { c = clamp(a * b - a, 0.0, 1.0); }),
                             "MAD_SAT OUT[0], IN[0], IN[1], -IN[0]");
}

TEST(but_an_integer_instruction_takes_no_modifier)
{
    assert_parts(CODE(void main() { c = vec4(floatBitsToInt(-a) & n); }),
                      "MOV TEMP[0], -IN[0]; AND TEMP[0], TEMP[0], IN[1]");
}

TEST(parts_are_written_where_they_belong)
{
    assert_string_equal(
        CODE(void main() { c = vec4(a.xy + b.xy, dot(a, b), sin(a.w)); }),
             "ADD OUT[0].xy, IN[0], IN[1]; DP4 OUT[0].z, IN[0], IN[1]; SIN OUT[0].w, IN[0].wwww");
}

TEST(only_the_channels_that_are_needed_are_worked_out)
{
    assert_string_equal(
        CODE(void main() { c = cos(a * b).yyyy; }),
             "MUL TEMP[0].y, IN[0], IN[1]; COS TEMP[0].y, TEMP[0].yyyy; MOV OUT[0], TEMP[0].yyyy");
}

TEST(an_output_that_is_read_back_stays_in_values)
{
    assert_string_equal(CODE(void main() { c.rgb = a.rgb; c.a = 1.0; c *= b; }),
                        "MUL OUT[0].xyz, IN[0], IN[1]; MUL OUT[0].w, IMM[0].xxxx, IN[1]");
}

TEST(an_array_of_uniforms_is_not_copied_for_a_callee_that_only_reads_it)
{
    assert_string_equal(CODE(uniform vec4 u[64]; vec4 at(vec4 all[64], int i) { return all[i]; }
                             vec4 first(vec4 all[64]) { return at(all, n.x); }
                             void main() { c = first(u); }),
        "UARL ADDR[0].x, IN[0].xxxx; MOV OUT[0], CONST[0][ADDR[0].x]");
}

TEST(no_literal_is_the_reference_of_a_gather_in_a_cube_array)
{
    assert_parts(CODE(uniform samplerCubeArrayShadow s; void main() { c = textureGather(s, a, 0.100000024); }),
                      "MOV TEMP[0].x, IMM[0]; TG4 OUT[0], IN[0], TEMP[0].xxxx");
}

TEST(scalars_share_a_temporary)
{
    assert_contains(TEXT(in vec4 a; out vec4 c; void main() {
                        float p = sin(a.x), q = cos(a.y), r = exp2(a.z), s = log2(a.w);
                        c = vec4(p * q + r * s) + p * s;
                    }), "DCL TEMP[0..0], LOCAL");
}

TEST(what_is_precise_or_invariant_is_not_fused)
{
    assert_string_equal(CODE(void main() { precise vec4 p = a * b + a; c = p; }),
                        "MUL_PRECISE TEMP[0], IN[0], IN[1]; ADD_PRECISE OUT[0], TEMP[0], IN[0]");
    assert_parts(legacy_text(GLIR_STAGE_VERTEX, GLSL(in vec4 a; invariant gl_Position; void main() { gl_Position = a * a + a; })),
                             "DCL OUT[0], POSITION, INVARIANT|!MAD");
}

TEST(discard_is_a_kill)
{
    assert_string_equal(CODE(void main() { if (a.x < b.x) discard; }), "SLT TEMP[0].x, IN[0], IN[1]; KILL_IF -TEMP[0].xxxx");
    assert_string_equal(CODE(void main() { discard; }), "KILL");
}

TEST(a_loop_counts_in_place)
{
    assert_string_equal(CODE(void main() { vec4 s = a; for (int i = 0; i < n.x; i++) s *= b; c = s; }),
                        "MOV TEMP[0].x, IMM[0]; MOV TEMP[1], IN[0]; BGNLOOP; ISGE TEMP[0].y, TEMP[0].xxxx, IN[2].xxxx; UIF TEMP[0].yyyy; BRK; ENDIF; MUL TEMP[1], TEMP[1], IN[1]; UADD TEMP[0].x, TEMP[0], IMM[0].yyyy; ENDLOOP; MOV OUT[0], TEMP[1]");
}

TEST(a_switch_needs_a_loop_only_to_be_left_early)
{
    const char *plain = CODE(void main() { switch (n.x) { case 1: c = a; break; case 2: c = b; break; case 5: c = a + b; } });
    assert_parts(plain, "!BGNLOOP|!BRK|!SWITCH");
    assert_int_equal(count_occurrences(plain, "USEQ"), 1);
    assert_contains(CODE(void main() { c = b; switch (n.x) { case 1: if (a.x > 0) break; c = a; } }), "BGNLOOP");
}

TEST(no_call_return_or_continue_is_left)
{
    assert_parts(CODE(vec4 f(int k) { for (int i = 0; i < k; i++) { if (a[i] > 0) return a; if (b[i] > 0) continue; k--; } return b; }
                      void main() { c = f(n.x); if (c.x > 0) return; for (int i = 0; i < n.y; i += int(f(i).x)) c += f(i); }),
                 "BGNLOOP|!CAL|!RET|!CONT");
}

TEST(an_index_goes_through_the_address_register_once)
{
    const char *code = CODE(uniform mat4 bones[9]; void main() { c = bones[n.x] * a; });
    assert_parts(code, "UARL ADDR[0].x|CONST[0][ADDR[0].x+3]|!MOV");
    assert_int_equal(count_occurrences(code, "UARL"), 1);
    assert_parts(TEXT(flat in int n; out vec4 c; void main() { vec4 t[3] = {vec4(1), vec4(2), vec4(3)}; t[n] += 1; c = t[1]; }),
                 "DCL TEMP[0..2], ARRAY(1), LOCAL|DCL ADDR[0]|TEMP[ADDR[0].x](1)");
}

/* It prints a float with 8 digits, and takes the halves of a double for floats. */
TEST(immediates_reach_virglrenderers_host_whole)
{
    assert_contains(TEXT(in float a; out float c; void main() { c = a * 0.1; }), "FLT32 {0.1, ");
    assert_contains(TEXT(in float a; out float c; void main() { c = a * 1000.00006; }),
                         "UINT32 {1148846081, ");
    assert_contains(TEXT(out float c; void main() { c = -0.0; }), "UINT32 {2147483648, ");
    assert_contains(TEXT(uniform double a; out float c; void main() { c = float(a - 0.1lf); }),
                         "FLT64 {-0.1, ");
}

TEST(the_level_of_optimisation_changes_nothing)
{
    const char *source = GLSL(in vec4 a; out vec4 c; vec4 f(vec4 v) { return v * v; } void main() { c = f(a) + f(a.yxwz); });
    const char *plain = legacy_text(GLIR_STAGE_FRAGMENT, source);
    glir_set_option(bench->context, GLIR_OPTION_OPTIMIZE, true);
    assert_string_equal(plain, legacy_text(GLIR_STAGE_FRAGMENT, source));
}

TEST(printed_ir_gives_the_same_text)
{
    const char *source = GLSL(struct S { sampler2D t; float f; }; uniform S s[2]; layout(binding = 0) uniform atomic_uint k;
                              in vec2 p; out vec4 c; void main() { c = texture(s[1].t, p) * atan(s[0].f) + atomicCounterIncrement(k); });
    const char *text = legacy_text(GLIR_STAGE_FRAGMENT, source),
               *ir = compile_to(GLIR_OUTPUT_IR, GLIR_STAGE_FRAGMENT, source);
    glir_set_option(bench->context, GLIR_OPTION_INPUT, GLIR_INPUT_IR);
    assert_string_equal(compile_to(GLIR_OUTPUT_CODE, GLIR_STAGE_FRAGMENT, ir), text);
}

RUN_TESTS(FOR_TGSI(swizzles_and_modifiers_cost_nothing),
          FOR_TGSI(but_an_integer_instruction_takes_no_modifier),
          FOR_TGSI(parts_are_written_where_they_belong),
          FOR_TGSI(only_the_channels_that_are_needed_are_worked_out),
          FOR_TGSI(an_output_that_is_read_back_stays_in_values),
          FOR_TGSI(an_array_of_uniforms_is_not_copied_for_a_callee_that_only_reads_it),
          FOR_TGSI(no_literal_is_the_reference_of_a_gather_in_a_cube_array),
          FOR_TGSI(scalars_share_a_temporary), FOR_TGSI(what_is_precise_or_invariant_is_not_fused),
          FOR_TGSI(discard_is_a_kill), FOR_TGSI(a_loop_counts_in_place),
          FOR_TGSI(a_switch_needs_a_loop_only_to_be_left_early),
          FOR_TGSI(no_call_return_or_continue_is_left),
          FOR_TGSI(an_index_goes_through_the_address_register_once),
          FOR_TGSI(immediates_reach_virglrenderers_host_whole),
          FOR_TGSI(the_level_of_optimisation_changes_nothing),
          FOR_TGSI(printed_ir_gives_the_same_text))
