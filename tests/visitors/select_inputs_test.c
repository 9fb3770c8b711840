#include "support/support.h"
#include "visitors/visitors.h"

#define EMPTY_MAIN " (function void main (body))"

TEST(a_colour_is_chosen_by_the_side)
{
    ir_shader *shader = read_ir("(declare input vec4 c :flat)" EMPTY_MAIN);
    ir_select_by_side(shader, ir_find_global(shader, IR_MODE_INPUT, "c"), "back");
    assert_ir(shader,
              "(declare input vec4 back :flat) (declare input vec4 c :flat)"
              " (declare input bool gl_FrontFacing :system=front_facing)"
              " (declare private vec4 c@2)"
              " (initializers (assign c@2 (select vec4 gl_FrontFacing c back)))" EMPTY_MAIN);
}

TEST(the_shader_keeps_its_own_system_value)
{
    ir_shader *shader =
        read_ir("(declare input vec4 c) (declare input bool own :system=front_facing)" EMPTY_MAIN);
    ir_select_by_side(shader, ir_find_global(shader, IR_MODE_INPUT, "c"), "back");
    assert_true(ir_validate(shader, &bench->diagnostics));
    assert_parts(printed(shader), "(declare private bool own)|(assign own gl_FrontFacing)");
}

TEST(only_the_named_coordinates_are_replaced)
{
    ir_shader *shader = read_ir("(declare input (array vec4 2) t)" EMPTY_MAIN);
    ir_select_point_coordinates(shader, ir_find_global(shader, IR_MODE_INPUT, "t"), 0x6);
    assert_ir(shader, "(declare input (array vec4 2) t)"
                      " (declare input vec2 gl_PointCoord :system=point_coord)"
                      " (declare private (array vec4 2) t@2) (initializers"
                      " (assign (index t@2 0) (index t 0))"
                      " (assign (index t@2 1) (construct vec4 gl_PointCoord 0.0 1.0)))" EMPTY_MAIN);
}

RUN_TESTS(WITH(a_colour_is_chosen_by_the_side), WITH(the_shader_keeps_its_own_system_value),
          WITH(only_the_named_coordinates_are_replaced))
