#include "support/support.h"

TEST(faults_in_the_text_are_named)
{
    static const char *const rows[][2] = {
        {"(glir-ir 2) (shader vertex)", "version 2"},
        {"(glir-ir 1)", "expected (shader"},
        {"(glir-ir 1) (shader pixel)", "not a stage"},
        {"(glir-ir 1) (shader vertex :fast)", "not a property"},
        {"(declare", "never closed"},
        {")", "closes nothing"},
        {"\x01", "stray byte"},
        {"word", "expected a type"},
        {"(declare private int)", "lacks a name"},
        {"(declare static int i)", "not a mode"},
        {"(declare private Thing i)", "no type 'Thing'"},
        {"(declare private int i :shiny)", "not a qualifier"},
        {"(declare private int i :location=x)", "expected a number"},
        {"(declare private int i) (declare private int i)", "declared twice"},
        {"(declare private int 9)", "not a name"},
        {"(declare private int i j)", "no variable 'j'"},
        {"(declare private int i 1 2)", "unexpected item"},
        {"(declare private int i 4294967296)", "no variable"},
        {"(declare private int64_t i 9223372036854775808l)", "no variable"},
        {"(declare private uint64_t i 18446744073709551616ul)", "no variable"},
        {"(declare private uint64_t i -1ul)", "no variable"},
        {"(declare private vec2 v (constant vec2 1.0))", "lacks a component"},
        {"(declare private ivec2 v (constant ivec2 1 1.5))", "not a value of type int"},
        {"(declare private (array int 0) a)", "cannot be 0"},
        {"(struct S)", "needs a member"},
        {"(struct S (member S s))", "no type 'S'"},
        {"(struct S (member int a) (member int a))", "cannot be the name"},
        {"(initializers (jump))", "not a statement"},
        {"(initializers (call f))", "no function 'f'"},
        {"(declare private int i (index 1 0))", "no such part"},
        {"(declare private int i (swizzle 1 y))", "no such part"},
        {"(declare private int i (field 1 a))", "no such part"},
        {"(declare private int i (frobnicate int))", "not an operation"},
        {"(declare private int i (atomic_add int i 1))", "not an operation"},
        {"(function void main (body (intrinsic neg 1)))", "not an intrinsic"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_null(try_to_read_ir(rows[i][0]));
        assert_contains(first_message(), rows[i][1]);
    }
}

TEST(a_fault_has_a_place)
{
    glir_set_option(bench->context, GLIR_OPTION_INPUT, GLIR_INPUT_IR);
    assert_contains(diagnostics_of(compile(GLIR_STAGE_AUTO,
                                           "(glir-ir 1) ; a comment (\n(shader "
                                           "vertex)\r\n(function void main\n  (body (break)))")),
                    "4:9: error: invalid IR: break");
}

TEST(nesting_has_a_limit)
{
    struct text text = {.arena = &bench->arena};
    text_repeat(&text, '(', 100000);
    assert_null(try_to_read_ir(text_string(&text)));
    assert_contains(first_message(), "nested more than");
}

TEST(it_folds_nothing_and_keeps_every_bit)
{
    const char *text =
        "(declare private vec4 odd (constant vec4 0x7fa00001 0xff800000 -0.0 1.4013e-45)) (declare "
        "private double d 1e+300lf)"
        " (declare private int64_t l -9223372036854775808l) (declare private uint64_t q "
        "18446744073709551615ul)"
        " (declare private uint u 4294967295u) (initializers (assign u (add uint 1u 2u)))";
    assert_ir(read_ir(text), text);
}

/* It was printed before the language had a type of that name. */
TEST(a_stored_struct_keeps_its_name)
{
    assert_ir(read_ir("(struct i64vec2 (member int low)) (declare private i64vec2 v)"),
              "(struct i64vec2@1 (member int low)) (declare private i64vec2@1 v)");
}

/* Whatever is left when one byte is changed must be refused, or else compile without harm. */
TEST(damaged_text_does_no_harm)
{
    const char *sound = printed(read_ir(every_kind_of_node));
    size_t size = strlen(sound), refused = 0;
    glir_set_option(bench->context, GLIR_OPTION_INPUT, GLIR_INPUT_IR);
    for (size_t at = 0; at < size; at++) {
        char *damaged = arena_string(&bench->arena, sound, size);
        damaged[at] = "() 2x"[at % 5];
        glir_result *result = compile(GLIR_STAGE_AUTO, damaged);
        assert_int_equal(glir_result_status(result) != GLIR_STATUS_SUCCESS,
                         glir_result_diagnostic(result, 0) != NULL);
        refused += glir_result_status(result) != GLIR_STATUS_SUCCESS;
        glir_result_destroy(result);
    }
    assert_true(refused > size / 2);
}

RUN_TESTS(WITH(faults_in_the_text_are_named), WITH(a_fault_has_a_place), WITH(nesting_has_a_limit),
          WITH(it_folds_nothing_and_keeps_every_bit), WITH(a_stored_struct_keeps_its_name),
          WITH(damaged_text_does_no_harm))
