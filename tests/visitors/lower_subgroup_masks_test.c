/* The shape of the code. tests/spirv/subgroup_test.c checks what it computes. */
#include "support/support.h"
#include "visitors/visitors.h"

#define RESULTS "(declare private uint64_t word) (declare private uvec4 words) "
#define GE_64 "(declare input uint64_t ge :system=subgroup_ge_mask :flat :arb_ballot) "
#define GE_32 "(declare input uvec4 ge4 :system=subgroup_ge_mask_32bit :flat) "
#define MAIN(statements) "(function void main (body " statements "))"

static ir_shader *
lowered(const char *text, ir_mask_form form)
{
    ir_shader *shader = read_ir(text);
    ir_lower_subgroup_masks(shader, form);
    assert_true(ir_validate(shader, &bench->diagnostics));
    return shader;
}

TEST(one_word_becomes_the_low_two_of_four)
{
    assert_ir(lowered(RESULTS GE_64 MAIN("(assign word ge)"), IR_MASKS_32BIT), RESULTS
              "(declare input uvec4 subgroup_ge_mask_32bit :system=subgroup_ge_mask_32bit :flat "
              ":arb_ballot) " MAIN(
                  "(assign word (pack_uint_2x32 uint64_t (swizzle subgroup_ge_mask_32bit xy)))"));
}

TEST(four_words_become_one_and_two_zeroes)
{
    assert_ir(lowered(RESULTS GE_32 MAIN("(assign words ge4)"), IR_MASKS_64BIT), RESULTS
              "(declare input uint64_t subgroup_ge_mask :system=subgroup_ge_mask :flat) " MAIN(
                  "(assign words (construct uvec4 (unpack_uint_2x32 uvec2 subgroup_ge_mask) "
                  "(constant uvec2 0 0)))"));
}

TEST(a_mask_in_both_forms_is_left_with_one_input)
{
    const char *both = RESULTS GE_64 GE_32 MAIN("(assign word ge) (assign words ge4)");
    assert_parts(printed(lowered(both, IR_MASKS_32BIT)),
                 "(swizzle ge4 xy)|(assign words ge4)|!uint64_t ge|!uvec4 subgroup");
    assert_parts(printed(lowered(both, IR_MASKS_64BIT)),
                 "(assign word ge)|uvec2 ge)|!_32bit|!uint64_t subgroup");
}

TEST(the_wanted_form_stays)
{
    const char *text = RESULTS GE_32 MAIN("(assign words ge4)");
    assert_ir(lowered(text, IR_MASKS_32BIT), text);
}

TEST(a_mask_that_is_never_read_just_goes)
{
    assert_ir(lowered(GE_64 GE_32 MAIN(""), IR_MASKS_COMPUTED), MAIN(""));
}

TEST(computed_masks_read_only_what_they_need)
{
    assert_parts(
        printed(lowered(RESULTS GE_64 "(initializers (assign word ge))", IR_MASKS_COMPUTED)),
        "!_mask|:system=subgroup_size :flat :arb_ballot|:system=subgroup_invocation :flat "
        ":arb_ballot");
    assert_parts(
        printed(lowered(
            "(declare private uvec4 words) (declare input uint own :system=subgroup_invocation) "
            "(declare input uvec4 lt :system=subgroup_lt_mask_32bit) " MAIN("(assign words lt)"),
            IR_MASKS_COMPUTED)),
        "(max uvec4 own |!_mask|!subgroup_size|!uint subgroup_invocation|!64_t");
}

RUN_TESTS(WITH(one_word_becomes_the_low_two_of_four), WITH(four_words_become_one_and_two_zeroes),
          WITH(a_mask_in_both_forms_is_left_with_one_input), WITH(the_wanted_form_stays),
          WITH(a_mask_that_is_never_read_just_goes), WITH(computed_masks_read_only_what_they_need))
