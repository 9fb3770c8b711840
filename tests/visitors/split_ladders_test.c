#include "support/support.h"
#include "visitors/visitors.h"

static const char *
arms(int first, int end)
{
    struct text text = {.arena = &bench->arena};
    for (int i = first; i < end; i++)
        text_format(&text, " (when (equal bool i %d) (assign i 0))", i);
    return text_string(&text);
}

static const char *
ladder(int length)
{
    return in_main(arena_format(&bench->arena, "(declare local int i) (if%s (else (discard)))",
                                arms(0, length)));
}

TEST(a_short_ladder_stays)
{
    ir_shader *shader = read_ir(ladder(IR_LONGEST_LADDER));
    ir_split_ladders(shader);
    assert_ir(shader, ladder(IR_LONGEST_LADDER));
}

TEST(a_long_ladder_becomes_a_row)
{
    ir_shader *shader = read_ir(ladder(IR_LONGEST_LADDER + 1));
    ir_split_ladders(shader);
    assert_ir(shader,
              in_main(arena_format(
                  &bench->arena,
                  "(declare local int i) (declare temporary bool @1) (assign @1 true)"
                  " (if (when @1 (assign @1 false) (if%s (else (assign @1 true)))))"
                  " (if (when @1 (assign @1 false) (if%s (else (discard)))))",
                  arms(0, IR_LONGEST_LADDER), arms(IR_LONGEST_LADDER, IR_LONGEST_LADDER + 1))));
}

TEST(two_thousand_arms_are_valid_spirv)
{
    glir_set_option(bench->context, GLIR_OPTION_INPUT, GLIR_INPUT_IR);
    const char *text =
        arena_format(&bench->arena, "(glir-ir 1) (shader fragment) %s", ladder(2000));
    assert_int_equal(
        count_occurrences(compile_to_assembly(GLIR_STAGE_AUTO, text, "vulkan1.0"), "OpIEqual"),
        2000);
}

RUN_TESTS(WITH(a_short_ladder_stays), WITH(a_long_ladder_becomes_a_row),
          WITH(two_thousand_arms_are_valid_spirv))
