/*
 * The plain visitor: one call for one node, which visits the children itself, as it sees fit.
 * To carry state, embed the visitor as the first member of a struct of your own.
 */
#pragma once

#include "ir/node.h"

typedef struct ir_visitor ir_visitor;

struct ir_visitor {
#define X(name, id, ...) void (*visit_##name)(ir_visitor * visitor, ir_##name * node);
    IR_NODES(X)
#undef X
};

/* Initialises a visitor from the functions visit_constant, visit_if, ... All of them must exist. */
#define IR_VISITOR_MEMBER(name, id, ...) .visit_##name = visit_##name,
#define IR_VISITOR                  \
    {                               \
        IR_NODES(IR_VISITOR_MEMBER) \
    }

void ir_accept(void *node, ir_visitor *visitor);

/*
 * The control-flow visitor is the same, but has no members for the other nodes: it passes them by.
 */
typedef struct ir_control_flow_visitor ir_control_flow_visitor;

struct ir_control_flow_visitor {
#define X(name, id, ...) void (*visit_##name)(ir_control_flow_visitor * visitor, ir_##name * node);
    IR_CONTROL_FLOW_NODES(X)
#undef X
};

#define IR_CONTROL_FLOW_VISITOR                  \
    {                                            \
        IR_CONTROL_FLOW_NODES(IR_VISITOR_MEMBER) \
    }

void ir_accept_control_flow(void *node, ir_control_flow_visitor *visitor);
