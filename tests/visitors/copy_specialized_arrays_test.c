#include "support/support.h"
#include "visitors/visitors.h"

#define LIST "(array float 2 n)"

static const char *
shader_with(const char *statements)
{
    return arena_format(&bench->arena,
                        "(declare specialization int n :constant_id=0 2)"
                        " (block B :std430 (member " LIST " a :offset=0))"
                        " (declare buffer B b :binding=0) (declare private " LIST " own)"
                        " (function void reads (parameters (declare in " LIST " x)) (body))"
                        " (function void writes (parameters (declare out " LIST " y)) (body))"
                        " (function void main (body %s))",
                        statements);
}

static const char *
lowered(const char *statements)
{
    ir_shader *shader = read_ir(shader_with(statements));
    ir_copy_specialized_arrays(shader);
    assert_true(ir_validate(shader, &bench->diagnostics));
    return strstr(printed(shader), "void main");
}

TEST(what_is_read_is_copied_before)
{
    const char *text = lowered("(call reads (field b a))");
    assert_int_equal(count_occurrences(text, "(loop"), 1);
    assert_true(strstr(text, "(loop") < strstr(text, "(call"));
    assert_parts(text, "(less bool| n)|!(call reads (field");
    assert_contains(lowered("(assign own (field b a))"), "(loop");
}

TEST(what_is_written_is_copied_afterwards)
{
    const char *text = lowered("(call writes (field b a))");
    assert_int_equal(count_occurrences(text, "(loop"), 1);
    assert_true(strstr(text, "(loop") > strstr(text, "(call"));
    assert_contains(text, "(assign (index (field b a)");
}

TEST(elements_and_arrays_outside_blocks_are_left_alone)
{
    assert_lacks(lowered("(call reads own) (assign (index own 0) (index (field b a) 1))"), "(loop");
}

RUN_TESTS(WITH(what_is_read_is_copied_before), WITH(what_is_written_is_copied_afterwards),
          WITH(elements_and_arrays_outside_blocks_are_left_alone))
