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
        " (switch 1 (case 1 (%s) (intrinsic memory_barrier)))))",
        drop, drop);
}

TEST(each_discard_becomes_a_terminate)
{
    ir_shader *shader = read_ir(shader_with("discard"));
    ir_lower_discard(shader, IR_TERMINATE, IR_TERMINATE);
    assert_ir(shader, shader_with("terminate"));
}

TEST(each_discard_becomes_a_demote)
{
    ir_shader *shader = read_ir(shader_with("discard"));
    ir_lower_discard(shader, IR_DEMOTE, IR_TERMINATE);
    assert_ir(shader, shader_with("demote"));
}

TEST(the_place_in_the_source_stays)
{
    ir_shader *shader = read_ir(in_main("(discard)"));
    const ir_list *body = &ir_find_main(shader)->body;
    source_place place = body->first->place;
    ir_lower_discard(shader, IR_DEMOTE, IR_TERMINATE);
    assert_non_null(ir_as_demote(body->first));
    assert_int_equal(body->first->place, place);
}

TEST(a_discarded_invocation_gets_out_of_a_loop)
{
    ir_shader *shader = read_ir(in_main("(loop (body (discard)))"));
    ir_lower_discard(shader, IR_DEMOTE, IR_DISCARD);
    assert_ir(shader, "(declare private int discarded 0) (declare private int discarded_rounds 0)"
                      " (function void main (body (loop (body"
                      " (assign discarded_rounds (add int discarded_rounds discarded))"
                      " (if (when (greater bool discarded_rounds 1024) (discard)))"
                      " (assign discarded 1) (demote)))))");
}

TEST(only_loops_that_may_not_end_pay_for_that)
{
    static const struct {
        const char *statements;
        bool is_limited;
    } rows[] = {
        {"if (x < 0.0) discard; for (int i = 0; i < n; i++) x *= 2.0;", false},
        {"if (x < 0.0) discard; for (int i = n; i >= 0; i -= 2) x *= 2.0;", false},
        {"for (int i = 0; i < 6; i++) if (x < i) discard;", false},
        {"while (x < 1.0) x *= 2.0;", false},
        {"if (x <= 0.0) discard; while (x < 1.0) x *= 2.0;", true},
        {"for (int i = 0; i < n; i++) if (x < i) discard;", true},
        {"for (int i = 0; i < n; i++) drop(x);", true},
        {"for (int i = 0; i < 6; i--) if (x < i) discard;", true},
        {"for (int i = 0; i < 6; i++) if (x < i--) discard;", true},
        {"if (x < 0.0) discard; for (uint i = 6u; i >= 0u; i--) x *= 2.0;", true},
        {"if (n == 0) discard; uint u = n - 1; for (uint i = 0u; i <= u; i++) x *= 2.0;", true},
        {"if (n == 0) discard; for (int i = 0; i < n + 1; i++) n++;", true},
        {"for (float t = 0.0; t < 1000.0; t += 1e-5) if (t > x) discard;", true},
        {"for (float t = -1.0; t <= 1.0; t += 0.25) if (t > x) discard;", false},
        {"do { if (x < 0.0) discard; } while (x < 0.0);", true},
    };
    glir_set_option(bench->context, GLIR_OPTION_TARGET, GLIR_TARGET_VULKAN_1_3);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *source = arena_format(
            &bench->arena, "#version 450\nfloat x; int n; %s void main() { %s }",
            strstr(rows[i].statements, "drop") ? "void drop(float y) { if (y < 0.0) discard; }"
                                               : "",
            rows[i].statements);
        const char *text = compile_to(GLIR_OUTPUT_IR, GLIR_STAGE_FRAGMENT, source);
        (rows[i].is_limited ? assert_contains : assert_lacks)(text, "(terminate)");
    }
}

RUN_TESTS(WITH(a_discarded_invocation_gets_out_of_a_loop),
          WITH(only_loops_that_may_not_end_pay_for_that), WITH(each_discard_becomes_a_terminate),
          WITH(each_discard_becomes_a_demote), WITH(the_place_in_the_source_stays))
