/* The final visitor: IR in, values out. */
#include "ssa/ssa.h"
#include "support/support.h"

static const char *const kind_names[] = {
    [SSA_ACCESS] = "access",
    [SSA_TEXEL_POINTER] = "texel",
    [SSA_LOAD] = "load",
    [SSA_STORE] = "store",
    [SSA_EXTRACT] = "extract",
    [SSA_COMPONENT] = "component",
    [SSA_SHUFFLE] = "shuffle",
    [SSA_CONSTRUCT] = "construct",
    [SSA_TEXTURE] = "texture",
    [SSA_CALL] = "call",
    [SSA_IF] = "if",
    [SSA_ELSE] = "else",
    [SSA_END_IF] = "end_if",
    [SSA_LOOP] = "loop",
    [SSA_CONTINUING] = "continuing",
    [SSA_END_LOOP] = "end_loop",
    [SSA_SWITCH] = "switch",
    [SSA_CASE] = "case",
    [SSA_END_SWITCH] = "end_switch",
    [SSA_BREAK] = "break",
    [SSA_BREAK_IF] = "break_if",
    [SSA_CONTINUE] = "continue",
    [SSA_RETURN] = "return",
    [SSA_DISCARD] = "discard",
    [SSA_TERMINATE] = "terminate",
    [SSA_DEMOTE] = "demote",
    [SSA_UNREACHABLE] = "unreachable",
};

static const ssa_module *
build(const char *ir)
{
    return ssa_build(read_ir(ir), &(ssa_options){0}, &bench->diagnostics);
}

/* What main() does, without its constants and variables. Also checks that each use follows its
 * definition. */
static const char *
steps_of(const char *globals, const char *statements)
{
    const ssa_module *module =
        build(arena_format(&bench->arena, "%s %s", globals, in_main(statements)));
    struct text steps = {.arena = &bench->arena};
    for (ssa_id id = module->functions.items[0]->first; id < module->functions.items[0]->end;
         id++) {
        const ssa_value *value = &module->values.items[id];
        for (uint32_t i = 0; i < value->operand_count; i++)
            assert_true(ssa_operands(module, value)[i] < id);
        if (value->kind >= SSA_ACCESS)
            text_format(&steps, "%s%s", steps.bytes.count ? " " : "",
                        value->kind == SSA_OPERATION ? ir_op_infos[value->op].name
                                                     : kind_names[value->kind]);
    }
    return text_string(&steps);
}

TEST(control_flow_stays_structured)
{
    assert_string_equal(steps_of("", "(if (when true (discard)) (when false) (else (return)))"),
                        "if discard else if else return end_if end_if");
    assert_string_equal(
        steps_of("", "(loop (body (if (when (not bool true) (break))) (continue)))"),
        "loop break_if continue continuing end_loop");
    assert_string_equal(
        steps_of("", "(loop (body (switch 1 (case 1 (if (when true (break)))))))"),
        "loop switch case if break end_if end_switch continuing end_loop unreachable");
}

TEST(matrices_go_column_by_column_but_for_scaling)
{
    assert_string_equal(steps_of("(declare private mat2 m)", "(assign m (neg mat2 m))"),
                        "load extract neg extract neg construct store");
    assert_string_equal(steps_of("(declare private mat2 m)", "(assign m (mul mat2 2.0 m))"),
                        "load mul store");
}

TEST(a_read_of_another_invocation_goes_component_by_component)
{
    assert_string_equal(
        steps_of("(declare private vec2 v)", "(intrinsic read_invocation v 1u (result v))"),
        "load extract read_invocation extract read_invocation construct store");
    assert_string_equal(
        steps_of("(declare private vec2 v)", "(intrinsic subgroup_add v (result v))"),
        "load subgroup_add store");
}

TEST(a_helper_is_asked_again_after_a_demote)
{
    assert_string_equal(
        steps_of("(declare output float f) (declare private bool a) (declare private bool b)",
                 "(intrinsic is_helper (result a)) (demote) (intrinsic is_helper (result b)) "
                 "(assign f (convert float (equal bool a b)))"),
        "is_helper store demote is_helper store load load equal convert store");
}

TEST(a_swizzled_store_leaves_shared_components_alone)
{
    const char *store = "(assign (swizzle v zx) (constant vec2 1.0 2.0))";
    assert_string_equal(steps_of("(declare private vec4 v)", store), "load shuffle store");
    assert_string_equal(steps_of("(declare shared vec4 v)", store),
                        "access extract store access extract store");
}

TEST(a_constant_needs_memory_only_for_a_variable_index)
{
    const char *globals = "(declare constant (array int 2) table (constant (array int 2) 5 6)) "
                          "(declare private int i)";
    assert_string_equal(steps_of(globals, "(assign i (index table 1))"), "extract store");
    assert_string_equal(steps_of(globals, "(assign i (index table i))"), "load access load store");
}

TEST(a_target_is_found_before_the_call_and_written_after)
{
    assert_string_equal(steps_of("(declare private (array int 2) a) (declare private int i) "
                                 "(function void f (parameters (declare inout int x)) (body))",
                                 "(call f (index a i))"),
                        "load access load store call load store");
}

TEST(a_function_is_made_once_for_each_image_format)
{
    const ssa_module *module =
        build("(declare uniform image2D a :format=rgba8) (declare uniform image2D b :format=r32f) "
              "(declare uniform image2D c :format=rgba8)"
              " (function void unused (body)) (function void f (parameters (declare in image2D x)) "
              "(body))"
              " (function void main (body (call f a) (call f b) (call f c)))");
    assert_int_equal(module->functions.count, 3);
    assert_int_equal(module->functions.items[1]->formats[0], IR_FORMAT_RGBA8);
    assert_int_equal(module->functions.items[2]->formats[0], IR_FORMAT_R32F);
}

RUN_TESTS(WITH(control_flow_stays_structured), WITH(matrices_go_column_by_column_but_for_scaling),
          WITH(a_read_of_another_invocation_goes_component_by_component),
          WITH(a_helper_is_asked_again_after_a_demote),
          WITH(a_swizzled_store_leaves_shared_components_alone),
          WITH(a_constant_needs_memory_only_for_a_variable_index),
          WITH(a_target_is_found_before_the_call_and_written_after),
          WITH(a_function_is_made_once_for_each_image_format))
