/* The plain visitor's dispatch: one case for each row of nodes.def. */
#include "ir/visitor.h"

#define DISPATCH(name, id, ...)               \
    case IR_##id:                             \
        visitor->visit_##name(visitor, node); \
        break;

void
ir_accept(void *node, ir_visitor *visitor)
{
    switch (IR_NODE(node)->kind) {
        IR_NODES(DISPATCH)
    case IR_KIND_COUNT:
        break;
    }
}

void
ir_accept_control_flow(void *node, ir_control_flow_visitor *visitor)
{
    switch (IR_NODE(node)->kind) {
        IR_CONTROL_FLOW_NODES(DISPATCH)
    default:
        break;
    }
}
