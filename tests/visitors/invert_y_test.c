#include "support/support.h"
#include "visitors/visitors.h"

#define POSITION "(declare output vec4 p :system=position)"
#define NEGATE "(assign (swizzle p y) (neg float (swizzle p y)))"

static void
assert_inverted(const char *before, const char *after)
{
    ir_shader *shader = read_ir(before);
    ir_invert_y(shader);
    assert_ir(shader, after);
}

TEST(it_happens_when_main_ends)
{
    assert_inverted(
        "(glir-ir 1) (shader vertex) " POSITION " (function void main (body))",
        "(glir-ir 1) (shader vertex) " POSITION
        " (function void main (body (call invert_y))) (function void invert_y (body " NEGATE "))");
}

TEST(a_position_that_is_emitted_twice_is_inverted_once)
{
    assert_inverted("(glir-ir 1) (shader geometry) " POSITION
                    " (function void main (body (intrinsic emit_vertex)))",
                    "(glir-ir 1) (shader geometry) " POSITION
                    " (function void main (body (call invert_y) (intrinsic emit_vertex) " NEGATE
                    ")) (function void invert_y (body " NEGATE "))");
}

TEST(without_a_position_nothing_changes)
{
    static const char text[] = "(glir-ir 1) (shader geometry) (declare output vec4 p :location=0) "
                               "(function void main (body (intrinsic emit_vertex)))";
    assert_inverted(text, text);
}

RUN_TESTS(WITH(it_happens_when_main_ends), WITH(a_position_that_is_emitted_twice_is_inverted_once),
          WITH(without_a_position_nothing_changes))
