#include "support/support.h"
#include "visitors/visitors.h"

TEST(a_discarded_invocation_gets_out_of_a_loop)
{
    ir_shader *shader = read_ir(in_main("(loop (body (discard)))"));
    ir_limit_discarded_loops(shader);
    assert_ir(shader, "(declare private int discarded 0) (declare private int discarded_rounds 0)"
                      " (function void main (body (loop (body"
                      " (assign discarded_rounds (add int discarded_rounds discarded))"
                      " (if (when (greater bool discarded_rounds 1024) (break)))"
                      " (assign discarded 1) (discard)))))");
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
        (rows[i].is_limited ? assert_contains : assert_lacks)(text, "discarded_rounds");
    }
}

RUN_TESTS(WITH(a_discarded_invocation_gets_out_of_a_loop),
          WITH(only_loops_that_may_not_end_pay_for_that))
