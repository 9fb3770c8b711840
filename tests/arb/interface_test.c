/* Where uniforms, attributes, varyings and results go, and what is said of that. */
#include "support/machine.h"

static const char *
stage_text(const glir_result *result, glir_stage stage)
{
    return glir_result_stage_data(result, stage, NULL);
}

static int
uniform_property(const glir_result *result, const char *name, glir_property property)
{
    return glir_resource_property(resource_named(result, GLIR_INTERFACE_UNIFORM, name), property);
}

/* clang-format off */
static const char with_uniforms[] =
    SHADER(vert, 120, uniform float both; struct S { mat3 m; vec2 v[2]; }; uniform S s[2];
           void main() { gl_Position = vec4(s[1].v[1], both, gl_DepthRange.far); })
    SHADER(frag, 120, uniform sampler2D first[2], second; uniform float both;
           void main() { gl_FragColor = texture2D(second, vec2(both)) + texture2D(first[1], vec2(gl_DepthRange.far)); });

static const char crowded[] =
    SHADER(vert, 120, varying vec3 v[9]; varying vec4 idle[4];
           void main() { for (int i = 0; i < 9; i++) v[i] = gl_Vertex.xyz + 10 * i; idle[0] = gl_Vertex;
                         gl_Position = gl_TexCoord[0] = gl_TexCoord[1] = gl_Vertex; })
    SHADER(frag, 120, varying vec3 v[9]; varying vec4 idle[4];
           void main() { vec4 sum = gl_TexCoord[1] + idle[0] * 0.0;
                         for (int i = 0; i < 9; i++) sum.xyz += v[i] * (i + 1); gl_FragColor = sum; });

static const char colored[] =
    SHADER(vert, 110, void main() { gl_Position = ftransform(); gl_FrontColor = gl_Color; gl_BackColor = gl_SecondaryColor;
                                    gl_FrontSecondaryColor = gl_Color; gl_FogFragCoord = gl_FogCoord; gl_PointSize = gl_Normal.x; })
    SHADER(frag, 110, void main() { gl_FragData[2] = gl_Color * gl_FogFragCoord; gl_FragDepth = gl_FragCoord.z; });

static const char with_attributes[] =
    SHADER(vert, 110, attribute mat2 m; attribute vec4 own;
           void main() { gl_Position = gl_Vertex + own + vec4(m[1], gl_Normal.xy) + gl_MultiTexCoord3; });
/* clang-format on */

TEST(each_stage_has_locals_of_its_own)
{
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, true);
    const glir_result *result = link_well(program_from(with_uniforms));
    int first = uniform_property(result, "s[0].m", GLIR_PROPERTY_CODE_VERTEX_LOCAL);
    assert_int_equal(uniform_property(result, "s[1].v[0]", GLIR_PROPERTY_CODE_VERTEX_LOCAL),
                     first + 8);
    assert_int_equal(uniform_property(result, "s[1].v[0]", GLIR_PROPERTY_CODE_FRAGMENT_LOCAL), -1);
    assert_int_equal(uniform_property(result, "both", GLIR_PROPERTY_CODE_VERTEX_LOCAL), 10);
    assert_int_equal(uniform_property(result, "both", GLIR_PROPERTY_CODE_FRAGMENT_LOCAL), 0);
    assert_parts(stage_text(result, GLIR_STAGE_VERTEX),
                 "# uniform vec2[2] s[1].v: program.local[8..9]\n| = program.local[9];|! = "
                 "program.local[8];");
    assert_int_equal(glir_result_stage_property(result, GLIR_STAGE_VERTEX, "locals"), 12);

    /* Only a fragment program has a binding for this state. */
    assert_int_equal(uniform_property(result, "gl_DepthRange.far", GLIR_PROPERTY_CODE_VERTEX_LOCAL),
                     11);
    assert_int_equal(
        uniform_property(result, "gl_DepthRange.far", GLIR_PROPERTY_CODE_FRAGMENT_LOCAL), -1);
    assert_contains(stage_text(result, GLIR_STAGE_FRAGMENT), " = state.depth.range;");
}

TEST(samplers_get_units_in_order_unless_they_have_one)
{
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, true);
    const glir_result *result = link_well(program_from(with_uniforms));
    assert_int_equal(uniform_property(result, "first[0]", GLIR_PROPERTY_CODE_BINDING), 0);
    assert_int_equal(uniform_property(result, "second", GLIR_PROPERTY_CODE_BINDING), 2);
    assert_parts(stage_text(result, GLIR_STAGE_FRAGMENT),
                 "second: texture[2]\n|, texture[1], 2D|, texture[2], 2D");
    assert_parts(
        legacy_text(GLIR_STAGE_FRAGMENT,
                    GLSL(uniform sampler2D a; layout(binding = 0) uniform sampler3D b; out vec4 c;
                               void main() { c = texture(a, vec2(0)) + texture(b, vec3(0)); })),
                    "texture[1], 2D|texture[0], 3D");
}

TEST(state_has_its_bindings)
{
    assert_parts(
        legacy_text(
            GLIR_STAGE_VERTEX,
            "void main() { gl_Position = gl_TextureMatrixInverse[2] * gl_LightSource[1].position"
            " + gl_BackLightProduct[3].diffuse * gl_NormalMatrix[0].y + gl_Fog.end; }"),
        "state.matrix.texture[2].inverse.row[3];|state.light[1].position;|"
        "state.lightprod[3].back.diffuse;|state.matrix.modelview.invtrans.row[1];|"
        "state.fog.params;|!invtrans.row[0]|!program.local");
}

TEST(the_old_names_have_theirs)
{
    const glir_result *result = link_well(program_from(colored));
    assert_parts(
        stage_text(result, GLIR_STAGE_VERTEX),
        "OPTION ARB_position_invariant;|!result.position|MOV result.color, vertex.color;|"
        "MOV result.color.back, vertex.color.secondary;|!result.color.secondary|"
        "MOV result.fogcoord.x, vertex.fogcoord.x;|MOV result.pointsize.x, vertex.normal.x;");
    assert_parts(
        stage_text(result, GLIR_STAGE_FRAGMENT),
        "OPTION ARB_draw_buffers;|MUL result.color[2], fragment.color, fragment.fogcoord.x;|"
        "MOV result.depth.z, fragment.position.z;");
}

TEST(attributes_keep_clear_of_the_old_ones_that_alias_them)
{
    assert_parts(stage_text(link_well(program_from(with_attributes)), GLIR_STAGE_VERTEX),
                 "m: vertex.attrib[3..4]\n|own: vertex.attrib[1]\n|vertex.texcoord[3]");
    glir_program *program = program_from(with_attributes);
    glir_program_bind_attribute(program, "own", 2);
    assert_contains(diagnostics_of(glir_link(program)),
                    "'own' cannot have location 2, which is that of 'gl_Normal'");
}

TEST(linked_varyings_are_packed_to_the_last_component)
{
    const glir_result *result = link_well(program_from(crowded));
    struct machine *vertex = new_machine(), *fragment = new_machine();
    set_register(vertex, "vertex.position", (float[]){1, 2, 3, 4});
    run_program(vertex, stage_text(result, GLIR_STAGE_VERTEX));
    for (int i = 0; i < 8; i++)
        set_register(fragment, arena_format(&bench->arena, "fragment.texcoord[%d]", i),
                     register_of(vertex, arena_format(&bench->arena, "result.texcoord[%d]", i)));
    run_program(fragment, stage_text(result, GLIR_STAGE_FRAGMENT));
    assert_memory_equal(register_of(fragment, "result.color"), ((float[]){2446, 2492, 2538, 4}),
                        sizeof(float[4]));

    glir_set_limit(bench->context, "MaxTextureCoords", 7);
    const char *errors = diagnostics_of(glir_link(program_from(crowded)));
    assert_int_equal(count_occurrences(errors, "has no room for the varying 'v'"), 1);
}

TEST(stages_that_are_compiled_apart_agree)
{
    assert_parts(
        legacy_text(
            GLIR_STAGE_VERTEX,
            "varying vec2 a; varying vec3 b; varying float c; void main() "
            "{ a = vec2(1); b = vec3(2); c = 3.0; gl_Position = gl_TexCoord[0] = gl_Vertex; }"),
        "a: result.texcoord[6].xy\n|b: result.texcoord[7].xyz\n|c: result.texcoord[7].w\n");
    assert_parts(legacy_text(GLIR_STAGE_FRAGMENT, "varying float c; varying vec3 b; varying vec2 a;"
                                                  "void main() { gl_FragColor = vec4(a, c, c); }"),
                 "a: fragment.texcoord[6].xy\n|c: fragment.texcoord[7].w\n");
}

TEST(the_conventions_of_the_fragment_coordinate_are_options)
{
    assert_parts(
        legacy_text(GLIR_STAGE_FRAGMENT, GLSL(layout(origin_upper_left) in vec4 gl_FragCoord; out vec4 c;
                               void main() { c = gl_FragCoord; })),
                    "OPTION ARB_fragment_coord_origin_upper_left;|!pixel_center|!ARB_draw_buffers");
}

TEST(printed_ir_gives_the_same_text)
{
    const char *source =
        "uniform samplerCube s; varying vec3 v;"
        "void main() { gl_FragColor = textureCube(s, normalize(v)) * gl_Fog.color; }";
    const char *expected = legacy_text(GLIR_STAGE_FRAGMENT, source);
    const char *ir = compile_to(GLIR_OUTPUT_IR, GLIR_STAGE_FRAGMENT, source);
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_CODE);
    glir_set_option(bench->context, GLIR_OPTION_INPUT, GLIR_INPUT_IR);
    assert_string_equal(legacy_text(GLIR_STAGE_AUTO, ir), expected);
}

RUN_TESTS(FOR_ARB(each_stage_has_locals_of_its_own),
          FOR_ARB(samplers_get_units_in_order_unless_they_have_one),
          FOR_ARB(state_has_its_bindings), FOR_ARB(the_old_names_have_theirs),
          FOR_ARB(attributes_keep_clear_of_the_old_ones_that_alias_them),
          FOR_ARB(linked_varyings_are_packed_to_the_last_component),
          FOR_ARB(stages_that_are_compiled_apart_agree),
          FOR_ARB(the_conventions_of_the_fragment_coordinate_are_options),
          FOR_ARB(printed_ir_gives_the_same_text))
