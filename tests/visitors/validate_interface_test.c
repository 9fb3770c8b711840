#include "support/support.h"
#include "visitors/visitors.h"

static bool
is_valid(const char *stage, const char *globals, bool is_for_vulkan)
{
    ir_shader *shader = read_ir(
        arena_format(&bench->arena, "(glir-ir 1) (shader %s) %s %s", stage, globals, in_main("")));
    return ir_validate_interface(shader, is_for_vulkan, &bench->diagnostics);
}

TEST(a_declaration_suits_one_stage_and_not_another)
{
    /* The declaration, a stage that takes it, one that does not, and why. */
    static const char *const rows[][4] = {
        {"(declare input int i :location=0 :flat)", "fragment", "vertex", "cannot have :flat"},
        {"(declare input int i :location=0)", "vertex", "fragment", "must be :flat"},
        {"(declare input float f :location=0)", "vertex", "compute", "no inputs but system values"},
        {"(declare output float f :location=0 :stream=1)", "geometry", "vertex", "have :stream"},
        {"(declare output float f :system=point_size)", "vertex", "fragment", "no such system"},
        {"(declare shared float f)", "compute", "vertex", "no variables of this mode"},
        {"(declare uniform subpassInput s :binding=0 :input_attachment_index=0)", "fragment",
         "vertex", "needs a fragment shader"},
        {"(declare output (array float 3) f :location=0)", "mesh :max_vertices=3",
         "mesh :max_vertices=4", "its size is not"},
        {"", "fragment :depth_less=1", "fragment :depth_less=1 :depth_any=1", "exclude each other"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_true(is_valid(rows[i][1], rows[i][0], true));
        assert_false(is_valid(rows[i][2], rows[i][0], true));
        assert_contains(first_message(), rows[i][3]);
    }
}

TEST(declarations_that_suit_no_stage)
{
    static const char *const rows[][2] = {
        {"(declare output vec3 v :location=0 :component=2)", "does not fit into its location"},
        {"(declare output bool b :location=0)", "cannot have this type"},
        {"(declare output vec4 v :location=0 :index=2)", "an index is 0 or 1"},
        {"(declare output vec4 v :location=0 :binding=0)", "cannot have :binding"},
        {"(block B (member vec4 v :location=0)) (declare input B b :location=1)",
         "either the block has a location, or each member"},
        {"(block B :std430 (member int i :offset=0)) (declare push_constant B a) "
         "(declare push_constant B b)",
         "one variable of this mode at most"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_false(is_valid("fragment", rows[i][0], true));
        assert_contains(first_message(), rows[i][1]);
    }
}

TEST(only_opengl_has_arrays_of_arrays_of_resources)
{
    const char *samplers = "(declare uniform (array (array sampler2D 2) 3) s :binding=0)";
    assert_true(is_valid("fragment", samplers, false));
    assert_false(is_valid("fragment", samplers, true));
    assert_contains(first_message(), "no arrays of arrays");
}

RUN_TESTS(WITH(a_declaration_suits_one_stage_and_not_another),
          WITH(declarations_that_suit_no_stage),
          WITH(only_opengl_has_arrays_of_arrays_of_resources))
