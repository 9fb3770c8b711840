/* The instructions that are chosen, their order, their registers, and the counts of them. */
#include "support/machine.h"

#define CODE(...) "#version 120\n" #__VA_ARGS__

static void
assert_color(const char *expression, const char *expected)
{
    assert_string_equal(
        arb_code(GLIR_STAGE_FRAGMENT,
                 arena_format(&bench->arena,
                              "uniform vec4 a, b, c; void main() { gl_FragColor = vec4(%s); }",
                              expression)),
        expected);
}

TEST(one_instruction_does_where_one_can)
{
    assert_color("-a.wzyx", "MOV result.color, -p0.wzyx;");
    assert_color("a * b - c", "MAD result.color, p0, p1, -p2;");
    assert_color("clamp(a + b, 0.0, 1.0)", "ADD_SAT result.color, p0, p1;");
    assert_color("mix(a, b, c.y)", "LRP result.color, p0.y, p1, p2;");
    assert_color("c.x < 0.0 ? a : b", "CMP result.color, p0.x, p1, p2;");
    assert_color("dot(a.xyz, b.xyz)", "DP3 result.color, p0, p1;");
    assert_color("dot(a, b)", "DP4 result.color, p0, p1;");
    assert_color("dot(a, vec4(b.xyz, 1.0))", "DPH result.color, p0, p1;");
    assert_color("a.x, -a.y, 0.0, 1.0", "SWZ result.color, p0, x, -y, 0, 1;");
    assert_color("step(a, b)", "SGE result.color, p0, p1;");
    assert_color("a * vec4(2, 1, 0, 2)", "MUL result.color, p0, c0.xyzx;");
}

TEST(masks_put_a_vector_together)
{
    assert_color("cross(a.xyz, b.xyz), dot(a, b)",
                 "XPD result.color.xyz, p0, p1; DP4 result.color.w, p0, p1;");
    assert_color("normalize(a)", "DP4 r0.x, p0, p0; RSQ r0.x, r0.x; MUL result.color, p0, r0.x;");
}

TEST(what_is_repeated_or_not_needed_is_left_out)
{
    assert_color("(a + b).x * (a + b).x", "ADD r0.x, p0.x, p1.x; MUL result.color, r0.x, r0.x;");
}

TEST(a_precise_product_is_rounded_by_itself)
{
    assert_parts(arb_code(GLIR_STAGE_VERTEX, "#version 400\nuniform vec4 a, b; precise out vec4 v;"
                                             "void main() { v = a * b + a; }"),
                 "MUL|ADD|!MAD");
}

TEST(constants_share_vectors)
{
    const char *source =
        CODE(void main() { gl_FragColor = max((gl_Color * 2.0 + 3.0) * -2.0, vec4(5, 3, 7, 2)); });
    assert_contains(legacy_text(GLIR_STAGE_FRAGMENT, source), "PARAM c0 = {2.0, 3.0, 5.0, 7.0};");
    assert_int_equal(arb_count(GLIR_STAGE_FRAGMENT, source, "parameters"), 1);
}

TEST(a_matrix_is_multiplied_the_way_that_it_lies)
{
    const char *columns =
        CODE(uniform mat4 m; attribute vec3 p; void main() { gl_Position = m * vec4(p, 1); });
    assert_int_equal(count_occurrences(arb_code(GLIR_STAGE_VERTEX, columns), "MAD"), 3);
    assert_int_equal(arb_count(GLIR_STAGE_VERTEX, columns, "instructions"), 3);
    const char *rows =
        CODE(void main() { gl_Position = gl_ProjectionMatrix * (gl_ModelViewMatrix * gl_Vertex); });
    assert_int_equal(count_occurrences(arb_code(GLIR_STAGE_VERTEX, rows), "DP4"), 8);
    assert_int_equal(arb_count(GLIR_STAGE_VERTEX, rows, "instructions"), 8);
}

TEST(a_vertex_program_indexes_parameters)
{
    const char *source =
        CODE(uniform mat4 m[30]; uniform int i; void main() { gl_Position = m[i] * gl_Vertex; });
    assert_parts(legacy_text(GLIR_STAGE_VERTEX, source),
                 "PARAM p1[120] = {program.local[0..119]};|p1[a.x + 3]");
    assert_int_equal(count_occurrences(arb_code(GLIR_STAGE_VERTEX, source), "ARL"), 1);
    assert_int_equal(arb_count(GLIR_STAGE_VERTEX, source, "instructions"), 6);
    assert_int_equal(arb_count(GLIR_STAGE_VERTEX, source, "parameters"), 122);
}

TEST(temporaries_are_used_again)
{
    const char *source = CODE(void main() { vec4 v = gl_Color;
        for (int i = 0; i < 100; i++) { if (v.x > 9.0) break; v = v.yzwx * v + 0.5; } gl_FragColor = v; });
    assert_in_range(arb_count(GLIR_STAGE_FRAGMENT, source, "temporaries"), 2, 4);
}

static const char blur[] = CODE(uniform sampler2D s; uniform vec4 step; void main() { vec4 sum = vec4(0);
    for (int i = 2; i < 10; i++) sum += texture2D(s, gl_Color.xy + step.xy * i); gl_FragColor = sum; });

TEST(independent_lookups_are_one_indirection)
{
    assert_int_equal(arb_count(GLIR_STAGE_FRAGMENT, blur, "texture_indirections"), 2);
    assert_int_equal(arb_count(GLIR_STAGE_FRAGMENT, CODE(uniform sampler2D s; void main() {
        gl_FragColor = texture2D(s, texture2D(s, texture2D(s, gl_Color.xy).xy).zw); }), "texture_indirections"), 3);
}

TEST(indirections_are_traded_for_temporaries_under_a_limit)
{
    assert_true(glir_set_limit(bench->context, "MaxFragmentProgramTemporaries", 3));
    assert_in_range(arb_count(GLIR_STAGE_FRAGMENT, blur, "temporaries"), 1, 3);
    assert_int_equal(arb_count(GLIR_STAGE_FRAGMENT, blur, "texture_indirections"), 9);
}

static void
assert_lookup(const char *type, const char *call, const char *parts)
{
    assert_parts(
        legacy_text(GLIR_STAGE_FRAGMENT,
                    arena_format(&bench->arena,
                                 ENABLE(ARB_texture_rectangle) "uniform %s s; uniform vec4 v; "
                                                               "void main() { gl_FragColor = %s; }",
                                 type, call)),
        parts);
}

TEST(each_kind_of_lookup_has_its_instruction)
{
    assert_lookup("sampler1D", "texture1D(s, v.y)", "TEX result.color, p0.y, texture[0], 1D;");
    assert_lookup("sampler2D", "texture2DProj(s, v.xyz)",
                  "TXP result.color, p0.xyzz, texture[0], 2D;");
    assert_lookup("sampler3D", "texture3D(s, v.xyz, v.w)", "TXB result.color, p0, texture[0], 3D;");
    assert_lookup("samplerCube", "textureCube(s, -v.xyz)",
                  "TEX result.color, -p0, texture[0], CUBE;");
    assert_lookup("sampler2DRect", "texture2DRect(s, v.xy)",
                  "TEX result.color, p0, texture[0], RECT;");
    assert_lookup("sampler2D", "texture2DProj(s, v, 2.0)", "RCP|MUL|TXB|!TXP");
    assert_lookup(
        "sampler1DShadow", "shadow1D(s, v.xyz)",
        "OPTION ARB_fragment_program_shadow;|TEX result.color, p0, texture[0], SHADOW1D;");
    assert_lookup("sampler2DShadow", "shadow2DProj(s, v)",
                  "TXP result.color, p0, texture[0], SHADOW2D;");
}

RUN_TESTS(FOR_ARB(one_instruction_does_where_one_can), FOR_ARB(masks_put_a_vector_together),
          FOR_ARB(what_is_repeated_or_not_needed_is_left_out),
          FOR_ARB(a_precise_product_is_rounded_by_itself), FOR_ARB(constants_share_vectors),
          FOR_ARB(a_matrix_is_multiplied_the_way_that_it_lies),
          FOR_ARB(a_vertex_program_indexes_parameters), FOR_ARB(temporaries_are_used_again),
          FOR_ARB(independent_lookups_are_one_indirection),
          FOR_ARB(indirections_are_traded_for_temporaries_under_a_limit),
          FOR_ARB(each_kind_of_lookup_has_its_instruction))
