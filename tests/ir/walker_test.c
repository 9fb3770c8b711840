/* The hierarchical visitor. */
#include "ir/walker.h"
#include "support/support.h"

struct event {
    const ir_instruction *node, *parent;
    bool is_leave;
};

/* Logs every callback, and gives `status` at the one numbered `at`. */
struct recorder {
    VECTOR(struct event) events;
    uint32_t at;
    ir_visit_status status;
};

static ir_visit_status
record(ir_walker *walker, const ir_instruction *node, bool is_leave)
{
    struct recorder *recorder = walker->state;
    VECTOR_PUSH(&bench->arena, &recorder->events, (struct event){node, walker->parent, is_leave});
    return recorder->events.count - 1 == recorder->at ? recorder->status : IR_VISIT_CONTINUE;
}

#define X(name, id, ...)                                                    \
    static ir_visit_status enter_##name(ir_walker *walker, ir_##name *node) \
    {                                                                       \
        assert_int_equal(IR_NODE(node)->kind, IR_##id);                     \
        return record(walker, IR_NODE(node), false);                        \
    }                                                                       \
    static ir_visit_status leave_##name(ir_walker *walker, ir_##name *node) \
    {                                                                       \
        assert_int_equal(IR_NODE(node)->kind, IR_##id);                     \
        return record(walker, IR_NODE(node), true);                         \
    }
IR_NODES(X)
#undef X

static struct recorder
walk_with(ir_shader *shader, uint32_t at, ir_visit_status status)
{
#define X(name, id, ...) .enter_##name = enter_##name, .leave_##name = leave_##name,
    static const ir_hierarchical_visitor visitor = {IR_NODES(X)};
#undef X
    struct recorder recorder = {.at = at, .status = status};
    assert_int_equal(ir_walk(shader, shader, &visitor, &recorder),
                     status == IR_VISIT_STOP ? IR_VISIT_STOP : IR_VISIT_CONTINUE);
    return recorder;
}

static uint32_t
leave_of(const struct recorder *full, const ir_instruction *node)
{
    uint32_t at = 0;
    while (at < full->events.count &&
           !(full->events.items[at].node == node && full->events.items[at].is_leave))
        at++;
    return at;
}

/* The walk is the full one, less the events after `last` and before `resumed`. */
static void
assert_skips(const struct recorder *full, const struct recorder *cut, uint32_t last,
             uint32_t resumed)
{
    assert_int_equal(cut->events.count, last + 1 + full->events.count - resumed);
    for (uint32_t i = 0; i < cut->events.count; i++) {
        const struct event *expected = &full->events.items[i <= last ? i : i - last - 1 + resumed];
        assert_ptr_equal(cut->events.items[i].node, expected->node);
        assert_int_equal(cut->events.items[i].is_leave, expected->is_leave);
    }
}

TEST(continue_enters_and_leaves_every_kind_once)
{
    struct recorder full = walk_with(read_ir(every_kind_of_node), 0, IR_VISIT_CONTINUE);
    unsigned enters[IR_KIND_COUNT] = {0};
    const ir_instruction *open[32] = {NULL};
    size_t depth = 0;
    for (const struct event *event = full.events.items;
         event < full.events.items + full.events.count; event++) {
        if (event->is_leave)
            assert_ptr_equal(open[depth--], event->node);
        assert_ptr_equal(open[depth], event->parent);
        if (!event->is_leave) {
            open[++depth] = event->node;
            enters[event->node->kind]++;
        }
    }
    assert_int_equal(depth, 0);
    for (ir_kind kind = 0; kind < IR_KIND_COUNT; kind++) {
        if (!enters[kind])
            fail_test("no %s was entered", ir_kind_infos[kind].name);
    }
}

TEST(stop_ends_the_walk_at_every_node)
{
    ir_shader *shader = read_ir(every_kind_of_node);
    struct recorder full = walk_with(shader, 0, IR_VISIT_CONTINUE);
    for (uint32_t at = 0; at < full.events.count; at++) {
        struct recorder cut = walk_with(shader, at, IR_VISIT_STOP);
        assert_skips(&full, &cut, at, full.events.count);
    }
    assert_ir(shader, every_kind_of_node);
}

TEST(continue_with_parent_skips_children_or_siblings_at_every_node)
{
    ir_shader *shader = read_ir(every_kind_of_node);
    struct recorder full = walk_with(shader, 0, IR_VISIT_CONTINUE);
    for (uint32_t at = 0; at < full.events.count; at++) {
        const struct event *event = &full.events.items[at];
        struct recorder cut = walk_with(shader, at, IR_VISIT_CONTINUE_WITH_PARENT);
        assert_skips(&full, &cut, at,
                     event->is_leave ? leave_of(&full, event->parent)
                                     : leave_of(&full, event->node) + 1);
    }
    assert_ir(shader, every_kind_of_node);
}

static ir_visit_status
note_kind(ir_walker *walker, ir_instruction *node)
{
    text_format(walker->state, "%s ", ir_kind_infos[node->kind].name);
    return IR_VISIT_CONTINUE;
}

static const char *
kinds_in(ir_shader *shader, bool skips_rvalues)
{
    struct text kinds = {.arena = &bench->arena};
    ir_walk(shader, shader,
            &(ir_hierarchical_visitor){.leave = note_kind, .skips_rvalues = skips_rvalues}, &kinds);
    return text_string(&kinds);
}

TEST(children_come_in_the_order_of_their_slots)
{
    ir_shader *shader = read_ir(in_main("(declare local int i) (loop (body (break)) (continuing "
                                        "(assign i (neg int 1))) (repeat true))"));
    assert_string_equal(kinds_in(shader, false),
                        "variable break dereference_variable constant expression assignment "
                        "constant loop function shader ");
    assert_string_equal(kinds_in(shader, true), "variable break assignment loop function shader ");
}

static ir_visit_status
discard_to_return(ir_walker *walker, ir_discard *discard)
{
    ir_replace(walker, ir_return_new(walker->arena, discard->base.place));
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
drop_intrinsic(ir_walker *walker, ir_intrinsic *intrinsic UNUSED)
{
    ir_remove(walker);
    return IR_VISIT_CONTINUE;
}

TEST(nodes_are_replaced_and_removed_anywhere_in_a_list)
{
    ir_shader *shader = read_ir(
        in_main("(intrinsic memory_barrier) (discard) (intrinsic memory_barrier) (if (when true "
                "(intrinsic memory_barrier))) (discard) (intrinsic memory_barrier)"));
    ir_walk(shader, shader,
            &(ir_hierarchical_visitor){.leave_discard = discard_to_return,
                                       .enter_intrinsic = drop_intrinsic},
            NULL);
    ir_append(&ir_find_main(shader)->body, ir_discard_new(&bench->arena, 0));
    assert_ir(shader, in_main("(return) (if (when true)) (return) (discard)"));
}

static ir_visit_status
spill_expression(ir_walker *walker, ir_expression *expression)
{
    ir_builder builder = ir_builder_before(walker, expression->base.base.place);
    ir_replace(walker, ir_spill(&builder, &expression->base));
    return IR_VISIT_CONTINUE;
}

TEST(inserted_statements_run_just_before_their_rvalue)
{
    ir_shader *shader = read_ir(in_main(IR(
        (declare local bvec2 b)
        (assign b (construct bvec2 (not bool true) false))
        (if (when true) (when (not bool false)))
        (loop (body) (continuing (intrinsic memory_barrier)) (repeat (any bool b))))));
    ir_walk(shader, shader, &(ir_hierarchical_visitor){.leave_expression = spill_expression}, NULL);
    assert_ir(shader,
              in_main("(declare local bvec2 b)"
                      " (declare temporary bool @1) (assign @1 (not bool true)) (assign b "
                      "(construct bvec2 @1 false))"
                      " (if (when true) (when (setup (declare temporary bool @2) (assign "
                      "@2 (not bool false))) @2))"
                      " (loop (body) (continuing (intrinsic memory_barrier) (declare temporary "
                      "bool @3) (assign @3 (any bool b))) (repeat @3))"));
}

RUN_TESTS(WITH(continue_enters_and_leaves_every_kind_once), WITH(stop_ends_the_walk_at_every_node),
          WITH(continue_with_parent_skips_children_or_siblings_at_every_node),
          WITH(children_come_in_the_order_of_their_slots),
          WITH(nodes_are_replaced_and_removed_anywhere_in_a_list),
          WITH(inserted_statements_run_just_before_their_rvalue))
