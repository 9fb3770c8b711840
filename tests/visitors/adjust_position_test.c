#include "support/support.h"
#include "visitors/visitors.h"

#define POSITION "(declare output vec4 p :system=position)"
#define NEGATE "(assign (swizzle p y) (neg float (swizzle p y)))"
#define REMAP "(assign (swizzle p z) (mul float (add float (swizzle p z) (swizzle p w)) 0.5))"

static void
assert_adjusted(unsigned adjustments, const char *before, const char *after)
{
    ir_shader *shader = read_ir(before);
    ir_adjust_position(shader, adjustments);
    assert_ir(shader, after);
}

TEST(it_happens_when_main_ends)
{
    static const struct {
        unsigned adjustments;
        const char *statements;
    } rows[] = {{IR_INVERT_Y, NEGATE},
                {IR_REMAP_DEPTH, REMAP},
                {IR_INVERT_Y | IR_REMAP_DEPTH, NEGATE " " REMAP}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_adjusted(rows[i].adjustments,
                        "(glir-ir 1) (shader vertex) " POSITION " (function void main (body))",
                        arena_format(&bench->arena,
                                     "(glir-ir 1) (shader vertex) " POSITION
                                     " (function void main (body (call adjust_position)))"
                                     " (function void adjust_position (body %s))",
                                     rows[i].statements));
}

TEST(a_position_that_is_emitted_twice_is_adjusted_once)
{
    assert_adjusted(IR_REMAP_DEPTH,
                    "(glir-ir 1) (shader geometry) " POSITION
                    " (function void main (body (intrinsic emit_vertex)))",
                    "(glir-ir 1) (shader geometry) (declare private vec4 unadjusted) " POSITION
                    " (function void main (body (call adjust_position) (intrinsic emit_vertex)"
                    " (assign p unadjusted)))"
                    " (function void adjust_position (body (assign unadjusted p) " REMAP "))");
}

TEST(without_a_position_nothing_changes)
{
    static const char text[] = "(glir-ir 1) (shader geometry) (declare output vec4 p :location=0) "
                               "(function void main (body (intrinsic emit_vertex)))";
    assert_adjusted(IR_INVERT_Y, text, text);
}

RUN_TESTS(WITH(it_happens_when_main_ends), WITH(a_position_that_is_emitted_twice_is_adjusted_once),
          WITH(without_a_position_nothing_changes))
