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

TEST(an_unknown_state_or_value_is_refused)
{
    glir_program *program = program_from(old_program);
    assert_false(glir_program_set_state(program, (glir_state)99, 0));
    assert_false(glir_program_set_state(program, GLIR_STATE_FLAT_COLORS, 2));
    assert_false(glir_program_set_state(program, GLIR_STATE_DEPTH_MODE, 4));
}

RUN_TESTS(FOR_GL(each_state_changes_the_code_and_moves_no_uniform),
          FOR_GL(an_unknown_state_or_value_is_refused))
