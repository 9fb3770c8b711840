#include "printers/printers.h"
#include "support/support.h"

static const char *
graph_of(const char *ir)
{
    struct text text = {.arena = &bench->arena};
    ir_print_dot(read_ir(ir), &text);
    return text_string(&text);
}

TEST(nodes_are_boxes_and_slots_are_edges)
{
    assert_string_equal(strstr(graph_of("(declare private int i 7)"), "  n0 "),
                        "  n0 [label=\"shader\\nfragment\"];\n"
                        "  n1 [label=\"variable\\nprivate i : int\"];\n"
                        "  n0 -> n1 [label=\"globals\"];\n"
                        "  n2 [label=\"constant\\n7 : int\", style=rounded];\n"
                        "  n1 -> n2 [label=\"initializer\"];\n"
                        "}\n");
}

TEST(the_graph_is_a_tree_with_every_kind)
{
    const char *graph = graph_of(every_kind_of_node);
    for (ir_kind kind = 0; kind < IR_KIND_COUNT; kind++)
        assert_contains(graph, arena_format(&bench->arena, "\"%s\\n", ir_kind_infos[kind].name));
    assert_int_equal(count_occurrences(graph, " -> ") + 1, count_occurrences(graph, "\\n"));
}

RUN_TESTS(WITH(nodes_are_boxes_and_slots_are_edges), WITH(the_graph_is_a_tree_with_every_kind))
