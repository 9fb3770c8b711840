#include "support/support.h"
#include "visitors/visitors.h"

/* `(intrinsic memory_barrier)` stands for any statement. */
#define S "(intrinsic memory_barrier)"

static void
assert_becomes(const char *before, const char *after)
{
    ir_shader *shader = read_ir(in_main(before));
    ir_remove_unreachable(shader);
    assert_ir(shader, in_main(after));
}

static void
assert_falls_through(const char *statement, bool falls_through)
{
    const char *followed = arena_format(&bench->arena, "%s " S, statement);
    assert_becomes(followed, falls_through ? followed : statement);
}

TEST(nothing_follows_a_jump)
{
    assert_falls_through("(return)", false);
    assert_falls_through("(discard)", false);
    assert_becomes("(loop (body (continue) " S "))", "(loop (body (continue)))");
}

TEST(a_demote_is_no_jump_but_a_terminate_is)
{
    assert_falls_through("(demote)", true);
    assert_falls_through("(terminate)", false);
}

TEST(an_if_ends_if_any_way_through_it_does)
{
    assert_falls_through("(if (when true (return)))", true);
    assert_falls_through("(if (when true (return)) (when false) (else (return)))", true);
    assert_falls_through("(if (when true (return)) (when false (discard)) (else (return)))", false);
}

TEST(a_loop_ends_by_a_break_or_by_its_test)
{
    assert_falls_through("(loop (body))", false);
    assert_falls_through("(loop (body) (repeat false))", true);
    assert_falls_through("(loop (body (if (when true (break)))))", true);
    assert_falls_through("(loop (body (loop (body (break)))))", false);
    assert_falls_through("(loop (body (switch 1 (case 1 (break)))))", false);
}

TEST(continuing_runs_only_if_the_body_leads_to_it)
{
    assert_becomes("(loop (body (return)) (continuing " S ") (repeat true)) " S,
                   "(loop (body (return)))");
    assert_falls_through("(loop (body (switch 1 (case 1 (continue))) (return)) (continuing " S
                         ") (repeat true))",
                         true);
}

TEST(a_switch_ends_unless_every_case_leaves)
{
    assert_falls_through("(switch 1 (case 1 (return)))", true);
    assert_falls_through("(switch 1 (case 1 (break)) (case :default (return)))", true);
    assert_falls_through("(switch 1 (case 1) (case :default (return)))", false);
}

TEST(a_declaration_stays_for_a_later_case)
{
    assert_becomes(
        "(switch 1 (case 1 (break) (declare local int i) (assign i 1)) (case 2 (assign i 2)))",
        "(switch 1 (case 1 (break) (declare local int i)) (case 2 (assign i 2)))");
}

RUN_TESTS(WITH(nothing_follows_a_jump), WITH(a_demote_is_no_jump_but_a_terminate_is),
          WITH(an_if_ends_if_any_way_through_it_does), WITH(a_loop_ends_by_a_break_or_by_its_test),
          WITH(continuing_runs_only_if_the_body_leads_to_it),
          WITH(a_switch_ends_unless_every_case_leaves), WITH(a_declaration_stays_for_a_later_case))
