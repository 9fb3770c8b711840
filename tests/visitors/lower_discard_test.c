#include "support/support.h"
#include "visitors/visitors.h"

/* Discards at every depth, beside the two statements that must stay as they are. */
static const char *
shader_with(const char *drop)
{
    return arena_format(
        &bench->arena,
        "(function void f (body (%s)))"
        " (function void main (body (if (when true (demote)) (when false (terminate)))"
        " (loop (body (switch 1 (case 1 (%s) (intrinsic memory_barrier)))))))",
        drop, drop);
}

TEST(each_discard_becomes_a_terminate)
{
    ir_shader *shader = read_ir(shader_with("discard"));
    ir_lower_discard(shader, IR_TERMINATE);
    assert_ir(shader, shader_with("terminate"));
}

TEST(each_discard_becomes_a_demote)
{
    ir_shader *shader = read_ir(shader_with("discard"));
    ir_lower_discard(shader, IR_DEMOTE);
    assert_ir(shader, shader_with("demote"));
}

TEST(the_place_in_the_source_stays)
{
    ir_shader *shader = read_ir(in_main("(discard)"));
    const ir_list *body = &ir_find_main(shader)->body;
    source_place place = body->first->place;
    ir_lower_discard(shader, IR_DEMOTE);
    assert_non_null(ir_as_demote(body->first));
    assert_int_equal(body->first->place, place);
}

RUN_TESTS(WITH(each_discard_becomes_a_terminate), WITH(each_discard_becomes_a_demote),
          WITH(the_place_in_the_source_stays))
