/* A control-flow visitor: it follows control through a function, and no other node concerns it. */
#include "ir/visitor.h"
#include "visitors/visitors.h"

struct flow {
    ir_control_flow_visitor visitor;
    bool is_reached;        /* the point just after the last node visited */
    bool breaks, continues; /* some reachable jump leaves the innermost construct that takes it */
};

static struct flow *
flow_of(ir_control_flow_visitor *visitor)
{
    return (struct flow *)visitor;
}

/* A declaration stays, since a later case of a switch may use it. */
static void
follow_list(struct flow *flow, ir_list *list)
{
    ir_instruction *node = list->first;
    *list = (ir_list){0};
    for (ir_instruction *next; node; node = next) {
        next = node->next;
        if (flow->is_reached || ir_as_variable(node))
            ir_append(list, node);
        if (flow->is_reached)
            ir_accept_control_flow(node, &flow->visitor);
    }
}

static void
visit_arm(ir_control_flow_visitor *visitor, ir_arm *arm)
{
    flow_of(visitor)->is_reached = true;
    follow_list(flow_of(visitor), &arm->setup);
    follow_list(flow_of(visitor), &arm->body);
}

static void
visit_if(ir_control_flow_visitor *visitor, ir_if *branch)
{
    struct flow *flow = flow_of(visitor);
    bool some_arm_ends = false;
    IR_FOR_EACH (arm, &branch->arms) {
        ir_accept_control_flow(arm, visitor);
        some_arm_ends |= flow->is_reached;
    }
    flow->is_reached = true;
    follow_list(flow, &branch->otherwise);
    flow->is_reached |= some_arm_ends;
}

static void
visit_loop(ir_control_flow_visitor *visitor, ir_loop *loop)
{
    struct flow *flow = flow_of(visitor), outer = *flow;
    flow->breaks = flow->continues = false;
    follow_list(flow, &loop->body);
    flow->is_reached |= flow->continues;
    follow_list(flow, &loop->continuing);
    if (!flow->is_reached)
        loop->repeat = NULL;
    outer.is_reached = flow->breaks || loop->repeat;
    *flow = outer;
}

static void
visit_case(ir_control_flow_visitor *visitor, ir_case *branch)
{
    flow_of(visitor)->is_reached = true;
    follow_list(flow_of(visitor), &branch->body);
}

static void
visit_switch(ir_control_flow_visitor *visitor, ir_switch *choice)
{
    struct flow *flow = flow_of(visitor);
    bool outer_breaks = flow->breaks, has_default = false;
    flow->breaks = false;
    IR_FOR_EACH_AS (ir_case, branch, &choice->cases) {
        has_default |= branch->is_default;
        ir_accept_control_flow(branch, visitor);
    }
    flow->is_reached |= flow->breaks || !has_default;
    flow->breaks = outer_breaks;
}

static void
visit_break(ir_control_flow_visitor *visitor, ir_break *jump UNUSED)
{
    flow_of(visitor)->breaks = true;
    flow_of(visitor)->is_reached = false;
}

static void
visit_continue(ir_control_flow_visitor *visitor, ir_continue *jump UNUSED)
{
    flow_of(visitor)->continues = true;
    flow_of(visitor)->is_reached = false;
}

static void
visit_return(ir_control_flow_visitor *visitor, ir_return *jump UNUSED)
{
    flow_of(visitor)->is_reached = false;
}

static void
visit_discard(ir_control_flow_visitor *visitor, ir_discard *jump UNUSED)
{
    flow_of(visitor)->is_reached = false;
}

static void
visit_terminate(ir_control_flow_visitor *visitor, ir_terminate *jump UNUSED)
{
    flow_of(visitor)->is_reached = false;
}

static void
visit_function(ir_control_flow_visitor *visitor, ir_function *function)
{
    flow_of(visitor)->is_reached = true;
    follow_list(flow_of(visitor), &function->body);
}

static void
visit_shader(ir_control_flow_visitor *visitor, ir_shader *shader)
{
    IR_FOR_EACH (function, &shader->functions)
        ir_accept_control_flow(function, visitor);
}

void
ir_remove_unreachable(ir_shader *shader)
{
    struct flow flow = {.visitor = IR_CONTROL_FLOW_VISITOR};
    ir_accept_control_flow(shader, &flow.visitor);
}
