/* The walk itself. It recurses through a node's slots, so it has no code for any kind of node. */
#include "ir/walker.h"

static ir_visit_status walk_node(ir_walker *walker, ir_instruction *node);

#define DISPATCH(prefix, name, id)                                   \
    case IR_##id:                                                    \
        if (visitor->prefix##name)                                   \
            return visitor->prefix##name(walker, (ir_##name *)node); \
        break;
#define ENTER(name, id, ...) DISPATCH(enter_, name, id)
#define LEAVE(name, id, ...) DISPATCH(leave_, name, id)

static ir_visit_status
enter(ir_walker *walker, ir_instruction *node)
{
    const ir_hierarchical_visitor *visitor = walker->visitor;
    switch (node->kind) {
        IR_NODES(ENTER)
    case IR_KIND_COUNT:
        break;
    }
    return visitor->enter ? visitor->enter(walker, node) : IR_VISIT_CONTINUE;
}

static ir_visit_status
leave(ir_walker *walker, ir_instruction *node)
{
    const ir_hierarchical_visitor *visitor = walker->visitor;
    switch (node->kind) {
        IR_NODES(LEAVE)
    case IR_KIND_COUNT:
        break;
    }
    return visitor->leave ? visitor->leave(walker, node) : IR_VISIT_CONTINUE;
}

static ir_list
take_inserted(ir_walker *walker, ir_list instead)
{
    ir_list inserted = walker->inserted;
    walker->inserted = instead;
    return inserted;
}

/* The list is linked anew as it is walked, since a callback may move a node elsewhere. */
static ir_visit_status
walk_list(ir_walker *walker, ir_list *list, bool holds_statements)
{
    ir_list outer = holds_statements ? take_inserted(walker, (ir_list){0}) : (ir_list){0};
    ir_list done = {0}, rest = *list;
    ir_visit_status status = IR_VISIT_CONTINUE;
    while (rest.first && status == IR_VISIT_CONTINUE) {
        ir_instruction *node = rest.first;
        rest.first = node->next;
        status = walk_node(walker, node);
        if (holds_statements && walker->inserted.first)
            ir_splice(&done, done.last, take_inserted(walker, (ir_list){0}));
        ir_instruction *kept = walker->is_replaced ? walker->replacement : node;
        walker->is_replaced = false;
        if (kept) {
            *(done.last ? &done.last->next : &done.first) = kept;
            done.last = kept;
        }
    }
    if (done.last)
        done.last->next = NULL;
    ir_splice(&done, done.last, rest);
    *list = done;
    if (holds_statements)
        walker->inserted = outer;
    return status;
}

/* The statements that run just before this slot's rvalue, if those are not the parent's own. */
static ir_list *
prelude_of(ir_instruction *parent)
{
    if (ir_as_arm(parent))
        return &ir_as_arm(parent)->setup;
    return ir_as_loop(parent) ? &ir_as_loop(parent)->continuing : NULL;
}

static ir_visit_status
walk_rvalue(ir_walker *walker, ir_instruction *parent, ir_rvalue **slot)
{
    ir_list *prelude = prelude_of(parent);
    ir_list outer = prelude ? take_inserted(walker, (ir_list){0}) : (ir_list){0};
    ir_visit_status status = walk_node(walker, &(*slot)->base);
    if (walker->is_replaced)
        *slot = (ir_rvalue *)walker->replacement;
    walker->is_replaced = false;
    if (prelude)
        ir_splice(prelude, prelude->last, take_inserted(walker, outer));
    return status;
}

static ir_visit_status
walk_children(ir_walker *walker, ir_instruction *node)
{
    ir_instruction *parent = walker->parent;
    const ir_slot *parents_slot = walker->slot;
    ir_visit_status status = IR_VISIT_CONTINUE;
    walker->parent = node;
    for (const ir_slot *slot = ir_kind_infos[node->kind].slots;
         slot->shape && status == IR_VISIT_CONTINUE; slot++) {
        if (slot->family == IR_FAMILY_RVALUE && walker->visitor->skips_rvalues)
            continue;
        walker->slot = slot;
        if (slot->shape == IR_SLOT_LIST)
            status =
                walk_list(walker, ir_slot_list(node, slot), slot->family == IR_FAMILY_STATEMENT);
        else if (*ir_slot_rvalue(node, slot))
            status = walk_rvalue(walker, node, ir_slot_rvalue(node, slot));
    }
    walker->parent = parent;
    walker->slot = parents_slot;
    return status;
}

/* Returns what the parent is to do about the node's siblings. */
static ir_visit_status
walk_node(ir_walker *walker, ir_instruction *node)
{
    if (node->kind == IR_FUNCTION)
        walker->function = (ir_function *)node;
    ir_visit_status status = enter(walker, node);
    if (status == IR_VISIT_CONTINUE && !walker->is_replaced)
        status = walk_children(walker, node) == IR_VISIT_STOP ? IR_VISIT_STOP : leave(walker, node);
    else if (status != IR_VISIT_STOP)
        status = IR_VISIT_CONTINUE;
    if (node->kind == IR_FUNCTION)
        walker->function = NULL;
    return status;
}

ir_visit_status
ir_walk(ir_shader *shader, void *root, const ir_hierarchical_visitor *visitor, void *state)
{
    ir_walker walker = {.visitor = visitor,
                        .state = state,
                        .shader = shader,
                        .arena = shader ? shader->arena : NULL};
    return walk_node(&walker, root) == IR_VISIT_STOP ? IR_VISIT_STOP : IR_VISIT_CONTINUE;
}

void
ir_replace(ir_walker *walker, void *replacement)
{
    walker->is_replaced = true;
    walker->replacement = replacement;
}

void
ir_remove(ir_walker *walker)
{
    ir_replace(walker, NULL);
}

ir_builder
ir_builder_before(ir_walker *walker, source_place place)
{
    return ir_builder_for(walker->shader, &walker->inserted, place);
}
