#include "ir/queries.h"
#include "ir/search.h"
#include "support/support.h"

static const char nested[] = "(declare local int a) (loop (body (declare local int b) "
                             "(if (when true (declare local int c)) (else (declare local int d))) "
                             "(break)) (continuing (declare local int e))) (declare local int f)";

struct finding {
    struct text names;
    char last; /* the name that ends the search */
};

static bool
note_name(const ir_instruction *statement, void *state)
{
    struct finding *finding = state;
    text_add(&finding->names, ir_as_variable(statement)->name);
    return ir_as_variable(statement)->name[0] == finding->last;
}

TEST(it_finds_nested_statements_in_order)
{
    struct finding finding = {.names = {.arena = &bench->arena}};
    assert_false(ir_search(read_ir(in_main(nested)), IR_VARIABLE, note_name, &finding));
    assert_string_equal(text_string(&finding.names), "abcdef");
}

TEST(a_test_ends_it_from_any_depth)
{
    struct finding finding = {.names = {.arena = &bench->arena}, .last = 'c'};
    assert_true(ir_search(read_ir(in_main(nested)), IR_VARIABLE, note_name, &finding));
    assert_string_equal(text_string(&finding.names), "abc");
}

TEST(it_tells_whether_there_is_any)
{
    const ir_shader *shader = read_ir(in_main(nested));
    assert_true(ir_holds(shader, IR_BREAK));
    assert_false(ir_holds(shader, IR_DISCARD));
    assert_true(ir_list_holds(&ir_find_main(shader)->body, IR_LOOP));
    assert_false(ir_list_holds(&ir_find_main(shader)->body, IR_CALL));
}

RUN_TESTS(WITH(it_finds_nested_statements_in_order), WITH(a_test_ends_it_from_any_depth),
          WITH(it_tells_whether_there_is_any))
