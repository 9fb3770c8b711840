/* A plain recursion over statements, which never looks into an rvalue. */
#include "ir/search.h"

static bool
may_hold_statements(const ir_instruction *node)
{
#define X(name, id, ...) | BIT(IR_##id)
    _Static_assert(IR_KIND_COUNT <= 32, "a set of kinds is one word");
    return BIT(node->kind) & (BIT(IR_INTRINSIC) IR_CONTROL_FLOW_NODES(X));
#undef X
}

bool
ir_search_list(const ir_list *list, ir_kind kind, ir_search_test *test, void *state)
{
    IR_FOR_EACH (node, list) {
        if ((node->kind == kind && test(node, state)) ||
            (may_hold_statements(node) && ir_search(node, kind, test, state)))
            return true;
    }
    return false;
}

bool
ir_search(const void *root, ir_kind kind, ir_search_test *test, void *state)
{
    for (const ir_slot *slot = ir_kind_infos[IR_NODE(root)->kind].slots; slot->shape; slot++) {
        if (slot->family != IR_FAMILY_RVALUE &&
            ir_search_list(ir_slot_list(root, slot), kind, test, state))
            return true;
    }
    return false;
}

static bool
is_any(const ir_instruction *statement UNUSED, void *state UNUSED)
{
    return true;
}

bool
ir_holds(const void *root, ir_kind kind)
{
    return ir_search(root, kind, is_any, NULL);
}

bool
ir_list_holds(const ir_list *list, ir_kind kind)
{
    return ir_search_list(list, kind, is_any, NULL);
}
