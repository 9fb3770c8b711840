/* The final visitor, without optimising: IR in, SSA out. */
#include "ssa/ssa.h"
#include "support/optimized.h"

static const ssa_module *
build(const char *ir)
{
    const ssa_module *module = ssa_build(read_ir(ir), &(ssa_options){0}, &bench->diagnostics);
    if (!ssa_validate(module, &bench->diagnostics))
        fail_test("%s", first_message());
    return module;
}

static void
assert_code(const char *globals, const char *statements, const char *expected)
{
    struct text ssa = {.arena = &bench->arena};
    ssa_print(build(arena_format(&bench->arena, "%s %s", globals, in_main(statements))), &ssa);
    assert_string_equal(code_in(text_string(&ssa)), expected);
}

TEST(control_flow_stays_structured)
{
    assert_code("", "(if (when true (discard)) (when false) (else (return)))",
                "if true; discard; else; if false; else; return; end_if; end_if");
    assert_code("", "(loop (body (if (when (not bool true) (break))) (continue)))",
                "loop; break_if not true; continue; continuing; end_loop");
    assert_code("", "(loop (body (switch 1 (case 1 (if (when true (break)))))))",
                "loop; switch 1; case 1; if true; break; end_if; end_switch; continuing; end_loop; "
                "unreachable");
}

TEST(matrices_go_column_by_column_but_for_scaling)
{
    assert_code("(declare private mat2 m)", "(assign m (neg mat2 m))",
                "%1 = load mat2 m; %2 = extract vec2 %1 [0]; %3 = neg vec2 %2; %4 = extract vec2 "
                "%1 [1]; %5 = neg vec2 %4; %6 = construct mat2 %3 %5; store m %6");
    assert_code("(declare private mat2 m)", "(assign m (mul mat2 2.0 m))",
                "%1 = load mat2 m; %2 = mul mat2 %1 2.0; store m %2");
}

TEST(a_read_of_another_invocation_goes_component_by_component)
{
    assert_code("(declare private vec2 p)", "(intrinsic read_invocation p 1u (result p))",
                "%1 = load vec2 p; %2 = extract float %1 [0]; %3 = read_invocation float %2 1u; %4 "
                "= extract float %1 [1]; %5 = read_invocation float %4 1u; %6 = construct vec2 %3 "
                "%5; store p %6");
    assert_code("(declare private vec2 p)", "(intrinsic subgroup_add p (result p))",
                "%1 = load vec2 p; %2 = subgroup_add vec2 %1; store p %2");
}

#define WITH_T(statements) "(declare temporary vec2 t)" statements

TEST(a_temporary_that_is_read_where_it_was_written_needs_no_memory)
{
    const char *globals = "(declare private vec2 p) (declare private float f)";
    assert_code(globals, WITH_T("(intrinsic subgroup_add p (result t)) (assign p (add vec2 t t))"),
                "%1 = load vec2 p; %2 = subgroup_add vec2 %1; %3 = add vec2 %2 %2; store p %3");
    assert_code(
        globals, WITH_T("(assign t p) (if (when true (discard))) (assign f (swizzle t y))"),
        "%1 = load vec2 p; if true; discard; end_if; %2 = extract float %1 [1]; store f %2");
}

TEST(any_other_temporary_keeps_all_its_stores)
{
    const char *globals = "(declare private vec2 p) (declare private float f)";
    assert_code(
        globals, WITH_T("(assign t p) (if (when true (assign t (neg vec2 p)))) (assign p t)"),
        "t = variable temporary vec2; %1 = load vec2 p; store t %1; if true; %2 = load vec2 "
        "p; %3 = neg vec2 %2; store t %3; end_if; %4 = load vec2 t; store p %4");
    assert_code(
        globals, WITH_T("(assign t p) (loop (body (assign t (neg vec2 t))))"),
        "t = variable temporary vec2; %1 = load vec2 p; store t %1; loop; %2 = load vec2 t; "
        "%3 = neg vec2 %2; store t %3; continuing; end_loop; unreachable");
    assert_code(globals, WITH_T("(assign t p) (assign (swizzle t x) f) (assign p t)"),
                "t = variable temporary vec2; %1 = load vec2 p; store t %1; %2 = access float t 0; "
                "%3 = load float f; store %2 %3; %4 = load vec2 t; store p %4");
}

TEST(a_helper_is_asked_again_after_a_demote)
{
    assert_code(
        "(declare output float f) (declare private bool a) (declare private bool b)",
        "(intrinsic is_helper (result a)) (demote) (intrinsic is_helper (result b)) "
        "(assign f (convert float (equal bool a b)))",
        "%1 = is_helper bool; store a %1; demote; %2 = is_helper bool; store b %2; %3 = load bool "
        "a; %4 = load bool b; %5 = equal bool %3 %4; %6 = convert float %5; store f %6");
}

TEST(a_swizzled_store_leaves_shared_components_alone)
{
    const char *store = "(assign (swizzle p zx) (constant vec2 1.0 2.0))";
    assert_code(
        "(declare private vec4 p)", store,
        "%1 = load vec4 p; %2 = shuffle vec4 %1 (constant vec2 1.0 2.0) [5 1 4 3]; store p %2");
    assert_code(
        "(declare shared vec4 p)", store,
        "%1 = access float p 2; %2 = extract float (constant vec2 1.0 2.0) [0]; store %1 %2; %3 = "
        "access float p 0; %4 = extract float (constant vec2 1.0 2.0) [1]; store %3 %4");
}

TEST(a_constant_needs_memory_only_for_a_variable_index)
{
    const char *globals = "(declare constant (array int 2) table (constant (array int 2) 5 6)) "
                          "(declare private int n)";
    assert_code(globals, "(assign n (index table 1))", "%2 = extract int %1 [1]; store n %2");
    assert_code(globals, "(assign n (index table n))",
                "%2 = load int n; %3 = access int @1 %2; %4 = load int %3; store n %4");
}

TEST(a_target_is_found_before_the_call_and_written_after)
{
    assert_code("(declare private (array int 2) a) (declare private int n) "
                "(function void f (parameters (declare inout int x)) (body))",
                "(call f (index a n))",
                "%1 = load int n; %2 = access int a %1; @1 = variable temporary int; %3 = load int "
                "%2; store @1 %3; call f @1; %4 = load int @1; store %2 %4; function void f; x = "
                "parameter inout int :pointer");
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
          WITH(a_temporary_that_is_read_where_it_was_written_needs_no_memory),
          WITH(any_other_temporary_keeps_all_its_stores),
          WITH(a_helper_is_asked_again_after_a_demote),
          WITH(a_swizzled_store_leaves_shared_components_alone),
          WITH(a_constant_needs_memory_only_for_a_variable_index),
          WITH(a_target_is_found_before_the_call_and_written_after),
          WITH(a_function_is_made_once_for_each_image_format))
