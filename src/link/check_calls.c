/* Finding recursion, and calls of what is never defined. */
#include "ir/search.h"
#include "link/link.h"

/* A function in the call graph. */
struct caller {
    VECTOR(const ir_call *) calls;
    uint32_t calls_followed;
    enum { UNSEEN, ON_PATH, DONE } state;
};

struct call_graph {
    struct diagnostics *diagnostics;
    struct arena *arena;
    struct caller *callers; /* by function number, and one more for the initializers */
    struct caller *current; /* while the calls are found */
    VECTOR(struct caller *) path;
    bool has_subroutines; /* whose types a later pass will define */
};

static bool
note_call(const ir_instruction *call, void *state)
{
    struct call_graph *graph = state;
    VECTOR_PUSH(graph->arena, &graph->current->calls, ir_as_call(call));
    return false;
}

static void
find_calls(struct call_graph *graph, const ir_shader *shader)
{
    graph->current = &graph->callers[shader->function_count];
    ir_search_list(&shader->initializers, IR_CALL, note_call, graph);
    IR_FOR_EACH_AS (ir_function, function, &shader->functions) {
        graph->current = &graph->callers[function->number];
        ir_search_list(&function->body, IR_CALL, note_call, graph);
    }
}

static void
step_into(struct call_graph *graph, struct caller *caller)
{
    if (caller->state == UNSEEN) {
        caller->state = ON_PATH;
        VECTOR_PUSH(graph->arena, &graph->path, caller);
    }
}

static void
follow(struct call_graph *graph, const ir_call *call, bool needs_body)
{
    struct caller *callee = &graph->callers[call->callee->number];
    if (callee->state == ON_PATH)
        report_error(graph->diagnostics, CODE_RECURSION, call->base.place,
                     "this call makes '%s' recursive, which GLSL does not allow",
                     call->callee->name);
    if (callee->state == UNSEEN && needs_body && !call->callee->is_defined &&
        !(graph->has_subroutines && call->callee->subroutine))
        report_error(graph->diagnostics, CODE_UNDEFINED_FUNCTION, call->base.place,
                     "'%s' is declared but never defined", call->callee->name);
    step_into(graph, callee);
}

/* Depth first, but with a stack of its own, as chains of calls can be long. */
static void
search(struct call_graph *graph, uint32_t root, bool needs_bodies)
{
    step_into(graph, &graph->callers[root]);
    while (graph->path.count > 0) {
        struct caller *caller = VECTOR_LAST(&graph->path);
        if (caller->calls_followed < caller->calls.count) {
            follow(graph, caller->calls.items[caller->calls_followed++], needs_bodies);
        } else {
            caller->state = DONE;
            graph->path.count--;
        }
    }
}

/* A call through a subroutine uniform may go to any function of its type. */
static void
add_subroutine_calls(struct call_graph *graph, const ir_shader *shader, const ir_function *type)
{
    IR_FOR_EACH_AS (ir_function, function, &shader->functions) {
        spend_steps(graph->diagnostics, type->base.place,
                    1 + (function->subroutine ? function->subroutine->types.count : 0));
        if (ir_implements(function, type->name)) {
            ir_call *call = ir_call_new(graph->arena, function->base.place);
            call->callee = function;
            VECTOR_PUSH(graph->arena, &graph->callers[type->number].calls, call);
        }
    }
}

void
link_check_calls(ir_shader *shader, enum link_bodies needed, struct diagnostics *diagnostics)
{
    uint32_t initializers = shader->function_count;
    struct call_graph graph = {
        .diagnostics = diagnostics,
        .arena = shader->arena,
        .callers = ARENA_ARRAY(shader->arena, struct caller, initializers + 1),
        .has_subroutines = shader->has_property[IR_PROPERTY_GL_SOURCE],
    };
    find_calls(&graph, shader);
    IR_FOR_EACH_AS (ir_function, function, &shader->functions) {
        if (ir_is_subroutine_type(function))
            add_subroutine_calls(&graph, shader, function);
    }

    const ir_function *main_function = ir_find_main(shader);
    if (main_function) {
        /* The initializers run as a part of main(). */
        struct caller *caller = &graph.callers[main_function->number],
                      *first = &graph.callers[initializers];
        for (uint32_t i = 0; i < first->calls.count; i++)
            VECTOR_PUSH(shader->arena, &caller->calls, first->calls.items[i]);
        search(&graph, main_function->number, needed != LINK_NO_BODIES);
    }
    IR_FOR_EACH_AS (ir_function, function, &shader->functions) {
        if (function->is_defined || needed != LINK_ALL_BODIES)
            search(&graph, function->number, needed == LINK_ALL_BODIES);
    }
}
