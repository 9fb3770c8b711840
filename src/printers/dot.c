/* The tree as a Graphviz graph: a box for each node, and each edge named after its slot. */
#include "ir/walker.h"
#include "printers/printers.h"
#include "printers/spelling.h"

RARE_FILE

/* A longer constant would only be a smear in the picture. */
enum { MOST_COMPONENTS_SHOWN = 16 };

struct graph {
    struct text *out;
    struct ir_names names;
    unsigned node_count;
    VECTOR(unsigned) ancestors;
};

/* Names hold no quote or backslash, so nothing needs escaping. */
static void
spell_detail(struct graph *graph, const ir_instruction *node)
{
    struct text *out = graph->out;
    const ir_dereference_record *member = ir_as_dereference_record(node);
    switch (node->kind) {
    case IR_CONSTANT:
        if (ir_as_rvalue(node)->type->components <= MOST_COMPONENTS_SHOWN)
            ir_spell_constant(&graph->names, out, ir_as_constant(node));
        break;
    case IR_DEREFERENCE_VARIABLE:
        text_add(out, ir_name_of_variable(&graph->names, ir_variable_of(ir_as_rvalue(node))));
        break;
    case IR_DEREFERENCE_RECORD:
        text_add(out, member->record->type->fields[member->field].name);
        break;
    case IR_SWIZZLE:
        ir_spell_swizzle(out, ir_as_swizzle(node));
        break;
    case IR_EXPRESSION:
        text_add(out, ir_op_infos[ir_as_expression(node)->op].name);
        break;
    case IR_INTRINSIC:
        text_add(out, ir_as_intrinsic(node)->info->name);
        break;
    case IR_TEXTURE:
        text_add(out, ir_texture_op_name(ir_as_texture(node)->op));
        break;
    case IR_VARIABLE:
        text_format(out, "%s %s", ir_mode_name(ir_as_variable(node)->mode),
                    ir_name_of_variable(&graph->names, ir_as_variable(node)));
        break;
    case IR_CALL:
        text_add(out, ir_name_of_function(&graph->names, ir_as_call(node)->callee));
        break;
    case IR_CASE:
        text_add(out, ir_as_case(node)->is_default ? "default" : "");
        break;
    case IR_FUNCTION:
        text_add(out, ir_name_of_function(&graph->names, ir_as_function(node)));
        break;
    case IR_SHADER:
        text_add(out, ir_stage_name(ir_as_shader(node)->stage));
        break;
    default:
        break;
    }
}

static const ir_type *
type_of(const ir_instruction *node)
{
    if (ir_as_variable(node))
        return ir_as_variable(node)->type;
    return ir_as_rvalue(node) ? ir_as_rvalue(node)->type : NULL;
}

static ir_visit_status
enter_any(ir_walker *walker, ir_instruction *node)
{
    struct graph *graph = walker->state;
    unsigned number = graph->node_count++;
    text_format(graph->out, "  n%u [label=\"%s\\n", number, ir_kind_infos[node->kind].name);
    spell_detail(graph, node);
    if (type_of(node)) {
        text_add(graph->out, " : ");
        ir_spell_type(&graph->names, graph->out, type_of(node));
    }
    text_format(graph->out, "\"%s];\n", ir_as_rvalue(node) ? ", style=rounded" : "");
    if (walker->parent)
        text_format(graph->out, "  n%u -> n%u [label=\"%s\"];\n", VECTOR_LAST(&graph->ancestors),
                    number, walker->slot->name);
    VECTOR_PUSH(graph->out->arena, &graph->ancestors, number);
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
leave_any(ir_walker *walker, ir_instruction *node UNUSED)
{
    struct graph *graph = walker->state;
    graph->ancestors.count--;
    return IR_VISIT_CONTINUE;
}

void
ir_print_dot(ir_shader *shader, struct text *out)
{
    static const ir_hierarchical_visitor visitor = {.enter = enter_any, .leave = leave_any};
    struct graph graph = {.out = out};
    ir_names_init(&graph.names, out->arena);
    text_add(out, "digraph ir {\n  ordering=out;\n  node [shape=box, fontname=monospace];\n  edge "
                  "[fontsize=10];\n");
    ir_walk(shader, shader, &visitor, &graph);
    text_add(out, "}\n");
}
