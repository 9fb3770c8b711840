#include "support/support.h"
#include "visitors/visitors.h"

TEST(named_written_and_active_differ)
{
    ir_shader *shader =
        read_ir("(declare private int unnamed) (declare private int read)"
                " (declare private int written) (declare private int passed)"
                " (declare private int dead) (declare input float sampled) (function void f"
                " (parameters (declare out int p)) (body (declare local float x) (assign x"
                " (at_centroid float sampled)))) (function void g (body (assign dead 1)))"
                " (function void main (body (assign written read) (call f passed)))");
    enum { ACTIVE = IR_USE_NAMED | IR_USE_ACTIVE };
    static const uint8_t expected[] = {0,
                                       ACTIVE,
                                       ACTIVE | IR_USE_WRITTEN,
                                       ACTIVE | IR_USE_WRITTEN,
                                       IR_USE_NAMED | IR_USE_WRITTEN,
                                       ACTIVE | IR_USE_INTERPOLATED};
    ir_uses uses = ir_find_uses(shader);
    assert_memory_equal(uses.variables, expected, sizeof expected);
    assert_memory_equal(uses.is_reached, ((bool[]){true, false, true}), 3);
}

TEST(initializers_and_subroutines_reach_functions)
{
    ir_shader *shader =
        read_ir("(initializers (call early)) (function void early (body)) (function void T"
                " (subroutine :type) (parameters (declare in uint i))) (function void picked"
                " (subroutine T) (body)) (function void other (subroutine U) (body))"
                " (function void main (body (call T 0u)))");
    assert_memory_equal(ir_find_uses(shader).is_reached, ((bool[]){true, true, true, false, true}),
                        5);
}

RUN_TESTS(WITH(named_written_and_active_differ), WITH(initializers_and_subroutines_reach_functions))
