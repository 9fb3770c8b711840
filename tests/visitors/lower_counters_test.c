#include "support/support.h"
#include "visitors/visitors.h"

TEST(each_binding_becomes_a_buffer)
{
    ir_shader *shader =
        read_ir("(declare uniform atomic_uint a :binding=2 :offset=8) (declare uniform"
                " (array atomic_uint 3) b :binding=2 :offset=16)"
                " (declare uniform atomic_uint c :binding=0 :offset=0) (declare private uint x)"
                " (function void main (body (intrinsic counter_read a (result x))"
                " (intrinsic counter_decrement (index b 1) (result x)) (intrinsic counter_sub c x"
                " (result x)) (intrinsic counter_compare_swap c 1u 2u (result x))))");
    ir_lower_counters(shader);
    assert_ir(shader,
              "(declare private uint x) (block gl_AtomicCounters2 :std430 (member"
              " (array uint) counters :offset=0)) (declare buffer gl_AtomicCounters2 @1)"
              " (block gl_AtomicCounters0 :std430 (member (array uint) counters :offset=0))"
              " (declare buffer gl_AtomicCounters0 @2) (function void main (body"
              " (intrinsic atomic_add (index (field @1 counters) 2) 0u (result x))"
              " (intrinsic atomic_add (index (field @1 counters) 5) 4294967295u (result x))"
              " (intrinsic atomic_add (index (field @2 counters) 0) (neg uint x) (result x))"
              " (intrinsic atomic_compare_swap (index (field @2 counters) 0) 1u 2u"
              " (result x))))");
}

TEST(retyped_counters_keep_their_names_and_offsets_in_a_block)
{
    ir_shader *shader = read_ir(
        "(declare private uint x) (declare uniform (array atomic_uint 3) b :binding=2 :offset=16)"
        " (function void main (body (intrinsic counter_increment (index b 1) (result x))))");
    const ir_variable *counter = ir_as_variable(shader->globals.last);
    ir_retype_counters(shader);
    ir_gather_uniforms(shader, &(ir_gathering){"C", IR_MODE_BUFFER, &counter, 1, false});
    assert_ir(
        shader,
        "(declare private uint x) (block C :std430 (member (array uint 3) b :offset=16)) (declare "
        "buffer C @1)"
        " (function void main (body (intrinsic atomic_add (index (field @1 b) 1) 1u (result x))))");
}

RUN_TESTS(WITH(each_binding_becomes_a_buffer),
          WITH(retyped_counters_keep_their_names_and_offsets_in_a_block))
