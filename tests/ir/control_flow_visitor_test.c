#include "ir/visitor.h"
#include "ir/walker.h"
#include "support/support.h"

struct tracer {
    ir_control_flow_visitor visitor;
    struct text kinds;
};

#define X(name, id, ...)                                                        \
    static void visit_##name(ir_control_flow_visitor *visitor, ir_##name *node) \
    {                                                                           \
        assert_int_equal(IR_NODE(node)->kind, IR_##id);                         \
        text_add(&((struct tracer *)visitor)->kinds, #name " ");                \
    }
IR_CONTROL_FLOW_NODES(X)
#undef X

static ir_visit_status
offer(ir_walker *walker, ir_instruction *node)
{
    ir_accept_control_flow(node, walker->state);
    return IR_VISIT_CONTINUE;
}

TEST(of_all_nodes_it_sees_only_control_flow)
{
    struct tracer tracer = {IR_CONTROL_FLOW_VISITOR, {.arena = &bench->arena}};
    ir_shader *shader = read_ir(every_kind_of_node);
    ir_walk(shader, shader, &(ir_hierarchical_visitor){.enter = offer}, &tracer);
    assert_string_equal(text_string(&tracer.kinds),
                        "shader function return function loop if arm continue arm discard break "
                        "switch case case terminate return ");
}

RUN_TESTS(WITH(of_all_nodes_it_sees_only_control_flow))
