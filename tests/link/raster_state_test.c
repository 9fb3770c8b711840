/* glir_program_set_state(). tests/gl has what the code then draws. */
#include "support/support.h"

/* clang-format off */
static const char old_program[] =
    SHADER(vert, 120, uniform float u; void main() {
        gl_Position = gl_Vertex; gl_FrontColor = gl_Color; gl_BackColor = vec4(u); gl_TexCoord[0] = gl_Vertex; })
    SHADER(frag, 120, uniform sampler2DShadow s; void main() {
        gl_FragColor = gl_Color * shadow2D(s, gl_TexCoord[0].xyz); });
/* clang-format on */

static const glir_result *
linked_for(glir_state state, unsigned value)
{
    glir_program *program = program_from(old_program);
    assert_true(glir_program_set_state(program, state, value));
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, true);
    return link_well(program);
}

TEST(each_state_changes_the_code_and_moves_no_uniform)
{
    static const struct {
        glir_state state;
        unsigned value;
        glir_stage stage;
        const char *mark;
    } rows[] = {
        {GLIR_STATE_FLAT_COLORS, 1, GLIR_STAGE_FRAGMENT, "Flat"},
        {GLIR_STATE_TWO_SIDED_COLORS, 1, GLIR_STAGE_FRAGMENT, "FrontFacing"},
        {GLIR_STATE_TWO_SIDED_COLORS, 1, GLIR_STAGE_VERTEX, "%gl_BackColor Location"},
        {GLIR_STATE_UNCLAMPED_COLORS, 1, GLIR_STAGE_VERTEX, "FClamp"},
        {GLIR_STATE_SPRITE_COORDINATES, 1, GLIR_STAGE_FRAGMENT, "PointCoord"},
        {GLIR_STATE_DRAW_BUFFERS, 4, GLIR_STAGE_FRAGMENT, "Copies Location 1"},
        {GLIR_STATE_DEPTH_MODE, GLIR_DEPTH_MODE_INTENSITY, GLIR_STAGE_FRAGMENT,
         "OpConstant %float 1"},
        {GLIR_STATE_KEPT_OUTPUTS, 1, GLIR_STAGE_VERTEX, "%gl_BackColor Location"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const glir_result *results[] = {linked_for(rows[i].state, 0),
                                        linked_for(rows[i].state, rows[i].value)};
        bool has_mark[2];
        int locations[2];
        for (size_t j = 0; j < 2; j++) {
            has_mark[j] = count_occurrences(assembly_of(results[j], rows[i].stage, "opengl4.5"),
                                            rows[i].mark);
            locations[j] =
                glir_resource_property(resource_named(results[j], GLIR_INTERFACE_UNIFORM, "s"),
                                       GLIR_PROPERTY_CODE_LOCATION);
        }
        if (has_mark[0] == has_mark[1])
            fail_test("the state makes no difference to \"%s\"", rows[i].mark);
        assert_int_equal(locations[0], locations[1]);
    }
}

static const char *
fragment_code(glir_program *program)
{
    glir_set_option(bench->context, GLIR_OPTION_REFLECT, true);
    return assembly_of(link_well(program), GLIR_STAGE_FRAGMENT, "opengl4.5");
}

TEST(a_swizzle_is_chosen_at_run_time_only_if_the_sampler_is)
{
    static const char *const lookups[] = {"shadow2D(s[1], vec3(0))", "look(s[i])"};
    for (size_t i = 0; i < COUNT_OF(lookups); i++) {
        glir_program *program = program_from(
            arena_format(&bench->arena,
                         "@frag 430 compatibility\n"
                         "layout(location = 3) uniform sampler2DShadow s[2]; uniform int i;\n"
                         "vec4 look(sampler2DShadow map) { return shadow2D(map, vec3(0)); }\n"
                         "void main() { gl_FragColor = %s; }\n",
                         lookups[i]));
        assert_true(glir_program_set_shadow_swizzle(program, 4, "0000"));
        assert_true(glir_program_set_shadow_swizzle(program, 4, "r0r1"));
        assert_int_equal(count_occurrences(fragment_code(program), "OpIEqual"), i);
    }
}

TEST(the_fragments_of_a_rectangle_have_uniforms_for_inputs)
{
    static const char *const colors[] = {
        [GLIR_FRAGMENTS_OF_BITMAP] = "gl_RasterColor", [GLIR_FRAGMENTS_OF_IMAGE] = "gl_PixelImage"};
    for (unsigned source = GLIR_FRAGMENTS_OF_BITMAP; source < COUNT_OF(colors); source++) {
        glir_program *program = program_from(old_program);
        assert_true(glir_program_set_option(program, GLIR_PROGRAM_FRAGMENT_SOURCE, source));
        assert_lacks(fragment_code(program), "%gl_Color Location");
        const glir_result *result = link_well(program);
        const char *names[] = {colors[source], "gl_RasterTexCoord[0]"};
        for (size_t i = 0; i < COUNT_OF(names); i++)
            assert_int_equal(
                glir_resource_property(resource_named(result, GLIR_INTERFACE_UNIFORM, names[i]),
                                       GLIR_PROPERTY_IS_BUILT_IN),
                1);
    }
}

TEST(a_shared_block_is_std430_if_asked_to)
{
    for (unsigned is_packed = 0; is_packed <= 1; is_packed++) {
        glir_program *program = program_from(
            SHADER(
            frag, 430, buffer B { float a[2], b; }; out float c; void main() { c = b; }));
        assert_true(glir_program_set_option(program, GLIR_PROGRAM_SHARED_AS_STD430, is_packed));
        assert_parts(fragment_code(program),
                     is_packed ? "ArrayStride 4|1 Offset 8" : "ArrayStride 16|1 Offset 32");
    }
}

TEST(an_unknown_state_or_value_is_refused)
{
    glir_program *program = program_from(old_program);
    assert_false(glir_program_set_state(program, (glir_state)99, 0));
    assert_false(glir_program_set_state(program, GLIR_STATE_FLAT_COLORS, 2));
    assert_false(glir_program_set_state(program, GLIR_STATE_DEPTH_MODE, 4));
    assert_false(glir_program_set_option(program, (glir_program_option)99, 0));
    assert_false(glir_program_set_option(program, GLIR_PROGRAM_FRAGMENT_SOURCE, 3));
    assert_false(glir_program_set_shadow_swizzle(program, 0, "rrr"));
    assert_false(glir_program_set_shadow_swizzle(program, 0, "rrrrx"));
    assert_false(glir_program_set_shadow_swizzle(program, 0, "rgb1"));
}

RUN_TESTS(FOR_GL(each_state_changes_the_code_and_moves_no_uniform),
          FOR_GL(a_swizzle_is_chosen_at_run_time_only_if_the_sampler_is),
          FOR_GL(the_fragments_of_a_rectangle_have_uniforms_for_inputs),
          FOR_GL(a_shared_block_is_std430_if_asked_to),
          FOR_GL(an_unknown_state_or_value_is_refused))
