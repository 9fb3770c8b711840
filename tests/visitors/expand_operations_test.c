/* The shape of the code. tests/spirv/integer_test.c checks what it computes. */
#include "support/support.h"
#include "visitors/visitors.h"

static void
assert_becomes(const char *before, const char *after)
{
    const char *globals =
        "(declare private uint a) (declare private uint b) (declare private uint low :mediump)";
    ir_shader *shader = read_ir(arena_format(&bench->arena, "%s %s", globals, in_main(before)));
    ir_expand_operations(shader, IR_TRAIT_INTEL, NULL);
    assert_ir(shader, arena_format(&bench->arena, "%s %s", globals, in_main(after)));
}

TEST(only_operations_with_the_trait_are_expanded)
{
    assert_becomes("(assign a (clamp uint (sub_saturate uint a b) 1u 2u))",
                   "(assign a (clamp uint (sub uint a (min uint a b)) 1u 2u))");
}

static bool
is_clamp(ir_op op)
{
    return op == IR_OP_CLAMP;
}

TEST(nor_are_those_that_are_spared)
{
    ir_shader *shader =
        read_ir(arena_format(&bench->arena, "(declare private float a) %s",
                             in_main("(assign a (clamp float (fract float a) a a))")));
    ir_expand_operations(shader, IR_TRAIT_COMPOSITE, is_clamp);
    assert_parts(printed(shader), "(clamp float|(floor float a)|!fract");
}

TEST(an_operand_is_worked_out_once)
{
    assert_becomes("(assign a (sub_saturate uint (sub_saturate uint a b) 3u))",
                   "(declare temporary uint @1) (assign @1 (sub uint a (min uint a b))) (assign a "
                   "(sub uint @1 (min uint @1 3u)))");
}

TEST(and_anew_each_time_round_a_loop)
{
    assert_becomes("(loop (body) (repeat (less bool (sub_saturate uint (neg uint a) b) 9u)))",
                   "(loop (body) (continuing (declare temporary uint @1) (assign @1 (neg uint a))) "
                   "(repeat (less bool (sub uint @1 (min uint @1 b)) 9u)))");
}

TEST(no_step_is_relaxed)
{
    assert_becomes("(assign a (add_saturate uint low low))",
                   "(assign a (add uint low (min uint low (bit_not uint low))))");
}

TEST(every_intel_operation_has_an_expansion)
{
    unsigned count = 0;
    for (ir_op op = 0; op < IR_OP_COUNT; op++) {
        const ir_op_info *info = &ir_op_infos[op];
        if (!ir_op_has(op, IR_TRAIT_INTEL))
            continue;
        ir_shader *shader = read_ir(in_main(
            arena_format(&bench->arena, "(declare local uvec2 v) (assign v (%s uvec2 v %s))",
                         info->name, ir_op_arity(op) > 1 ? "v" : "")));
        ir_expand_operations(shader, IR_TRAIT_INTEL, NULL);
        assert_true(ir_validate(shader, &bench->diagnostics));
        assert_lacks(printed(shader), info->name);
        count++;
    }
    assert_int_equal(count, 8);
}

TEST(what_an_expansion_uses_is_expanded_too)
{
    ir_shader *shader = read_ir(in_main("(declare local vec2 v) (assign v (normalize vec2 v))"));
    ir_expand_operations(shader, IR_TRAIT_COMPOSITE, NULL);
    assert_true(ir_validate(shader, &bench->diagnostics));
    assert_parts(printed(shader), "(mul |!normalize|!length|!dot");
}

RUN_TESTS(WITH(what_an_expansion_uses_is_expanded_too),
          WITH(only_operations_with_the_trait_are_expanded), WITH(nor_are_those_that_are_spared),
          WITH(an_operand_is_worked_out_once), WITH(and_anew_each_time_round_a_loop),
          WITH(no_step_is_relaxed), WITH(every_intel_operation_has_an_expansion))
