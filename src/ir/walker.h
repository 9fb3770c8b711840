/*
 * The hierarchical visitor. One walker knows the children of every node from its slots, and calls
 * back before (enter) and after (leave) them. A visitor fills in only the callbacks that it needs.
 */
#pragma once

#include "ir/builder.h"

typedef enum ir_visit_status {
    IR_VISIT_CONTINUE,
    /*
     * From enter: skip this node's children and its leave, and go on with its next sibling.
     * From leave: skip the rest of its siblings, and go on with the parent's leave.
     */
    IR_VISIT_CONTINUE_WITH_PARENT,
    /* End the walk, with no further callback. */
    IR_VISIT_STOP,
} ir_visit_status;

typedef struct ir_walker ir_walker;

typedef struct ir_hierarchical_visitor {
#define X(name, id, ...)                                                   \
    ir_visit_status (*enter_##name)(ir_walker * walker, ir_##name * node); \
    ir_visit_status (*leave_##name)(ir_walker * walker, ir_##name * node);
    IR_NODES(X)
#undef X
    /* For each node whose kind has no callback of its own. */
    ir_visit_status (*enter)(ir_walker *walker, ir_instruction *node);
    ir_visit_status (*leave)(ir_walker *walker, ir_instruction *node);
    /* Passes all rvalues by, which is several times quicker. */
    bool skips_rvalues;
} ir_hierarchical_visitor;

struct ir_walker {
    const ir_hierarchical_visitor *visitor;
    void *state; /* the visitor's own */
    ir_shader *shader;
    struct arena *arena;
    ir_function *function;  /* around the node, or NULL */
    ir_instruction *parent; /* of the node, or NULL */
    const ir_slot *slot;    /* of the parent, that holds the node */

    bool is_replaced;
    ir_instruction *replacement;
    ir_list inserted;
};

/* Walks `root` and all below it. The root cannot be replaced. To only read, no shader is needed. */
ir_visit_status ir_walk(ir_shader *shader, void *root, const ir_hierarchical_visitor *visitor,
                        void *state);

/*
 * From a callback: puts another node of its family where the current one is. That node is not
 * walked, and after an enter neither are the old one's children.
 */
void ir_replace(ir_walker *walker, void *replacement);
/* From a callback: takes the current node out of its list, or out of its optional slot. */
void ir_remove(ir_walker *walker);
/*
 * A builder whose statements will run just before the current statement, or just before the
 * condition of the arm or loop that holds the current rvalue. They are not walked.
 */
ir_builder ir_builder_before(ir_walker *walker, source_place place);
