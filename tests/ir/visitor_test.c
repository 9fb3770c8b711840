/* The plain visitor. */
#include "ir/visitor.h"
#include "support/support.h"

struct counter {
    ir_visitor visitor;
    bool descends;
    unsigned counts[IR_KIND_COUNT];
};

static void
count(ir_visitor *visitor, ir_instruction *node, ir_kind kind)
{
    struct counter *counter = (struct counter *)visitor;
    assert_int_equal(node->kind, kind);
    counter->counts[kind]++;
    for (const ir_slot *slot = ir_kind_infos[kind].slots; counter->descends && slot->shape;
         slot++) {
        if (slot->shape == IR_SLOT_LIST) {
            IR_FOR_EACH (child, ir_slot_list(node, slot))
                ir_accept(child, visitor);
        } else if (*ir_slot_rvalue(node, slot)) {
            ir_accept(*ir_slot_rvalue(node, slot), visitor);
        }
    }
}

#define X(name, id, ...)                                           \
    static void visit_##name(ir_visitor *visitor, ir_##name *node) \
    {                                                              \
        count(visitor, IR_NODE(node), IR_##id);                    \
    }
IR_NODES(X)
#undef X

TEST(each_kind_reaches_its_own_member)
{
    struct counter counter = {.visitor = IR_VISITOR, .descends = true};
    ir_accept(read_ir(every_kind_of_node), &counter.visitor);
    for (ir_kind kind = 0; kind < IR_KIND_COUNT; kind++)
        assert_true(counter.counts[kind] > 0);
    assert_int_equal(counter.counts[IR_ARM], 2);
    assert_int_equal(counter.counts[IR_VARIABLE], 5);
}

TEST(it_visits_no_children_of_its_own_accord)
{
    struct counter counter = {.visitor = IR_VISITOR};
    ir_accept(read_ir(every_kind_of_node), &counter.visitor);
    for (ir_kind kind = 0; kind < IR_KIND_COUNT; kind++)
        assert_int_equal(counter.counts[kind], kind == IR_SHADER);
}

TEST(a_cast_gives_null_for_another_kind)
{
    ir_instruction *loop = &ir_loop_new(&bench->arena, 0)->base;
    assert_ptr_equal(ir_as_loop(loop), loop);
    assert_null(ir_as_if(loop));
    assert_null(ir_as_rvalue(loop));
    assert_null(ir_as_loop(NULL));
}

RUN_TESTS(WITH(each_kind_reaches_its_own_member), WITH(it_visits_no_children_of_its_own_accord),
          WITH(a_cast_gives_null_for_another_kind))
