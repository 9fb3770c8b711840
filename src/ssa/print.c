/*
 * The SSA as text for people, a value on each line; docs/optimizer.md says how to read it. A first
 * pass numbers the values that are left and labels the markers that a phi names, since a loop's
 * phi refers forward. Then come the values that belong to the whole module, and each function.
 * Small constants get no line, and are spelled where they are used.
 */
#include "printers/spelling.h"
#include "ssa/ssa.h"

RARE_FILE

struct printer {
    const ssa_module *module;
    struct text *out;
    struct ir_names names;
    const char **value_names;    /* by id: %1, a variable's name, or a marker's label */
    const char **source_names;   /* by id: the variable that it is named after, with -g */
    const char **function_names; /* by number */
    uint32_t value_count, label_count;
    /* For each construct that is open: if it is a switch, its next case. */
    VECTOR(const ir_instruction *) open;
};

static const ssa_value *
at(const struct printer *printer, ssa_id id)
{
    return &printer->module->values.items[id];
}

/* ---- Names */

static bool
is_spelled_in_place(const ssa_value *value)
{
    return value->kind == SSA_UNDEFINED || value->kind == SSA_ZEROES ||
           (value->kind == SSA_CONSTANT && !ir_is_aggregate(value->type));
}

static bool
has_line(const ssa_value *value)
{
    return value->kind != SSA_NONE && !is_spelled_in_place(value);
}

/* Inlining and unrolling make several of one local, and each needs a name of its own. */
static const char *
name_of_variable(struct printer *printer, const ir_variable *variable)
{
    if (!ir_mode_has(variable->mode, MODE_GLOBAL))
        variable = arena_copy(printer->out->arena, variable, sizeof *variable);
    return ir_name_of_variable(&printer->names, variable);
}

static void
name_value(struct printer *printer, ssa_id id)
{
    const ssa_value *value = at(printer, id);
    if (ssa_kind_has(value->kind, SSA_TRAIT_NAMED))
        printer->value_names[id] = name_of_variable(printer, value->variable);
    else if (has_line(value) && value->type && value->type != &ir_void_type)
        printer->value_names[id] =
            arena_format(printer->out->arena, "%%%u", ++printer->value_count);
}

static void
label_edges(struct printer *printer)
{
    const ssa_module *module = printer->module;
    bool *is_edge = ARENA_ARRAY(printer->out->arena, bool, module->values.count);
    for (ssa_id id = 0; id < module->values.count; id++) {
        const ssa_value *value = at(printer, id);
        for (uint32_t i = 1; value->kind == SSA_PHI && i < value->operand_count; i += 2)
            is_edge[ssa_operands(module, value)[i]] = true;
    }
    for (ssa_id id = 0; id < module->values.count; id++) {
        if (is_edge[id])
            printer->value_names[id] =
                arena_format(printer->out->arena, "^%u", ++printer->label_count);
    }
}

static void
name_everything(struct printer *printer)
{
    const ssa_module *module = printer->module;
    for (ssa_id id = 0; id < module->values.count; id++) {
        if (ssa_is_global(module, id))
            name_value(printer, id);
    }
    for (ssa_id id = 0; id < module->values.count; id++) {
        if (!ssa_is_global(module, id))
            name_value(printer, id);
    }
    label_edges(printer);
    for (uint32_t i = module->names.count; i-- > 0;)
        printer->source_names[module->names.items[i].value] = module->names.items[i].name;
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const ir_function *source = module->functions.items[i]->source;
        printer->function_names[i] = ir_name_of_function(
            &printer->names, arena_copy(printer->out->arena, source, sizeof *source));
    }
}

/* ---- The parts of a line. Each begins with a space. */

static void
put_word(struct printer *printer, const char *word)
{
    text_format(printer->out, " %s", word);
}

static void
put_type(struct printer *printer, const ir_type *type)
{
    text_add(printer->out, " ");
    ir_spell_type(&printer->names, printer->out, type);
}

static void
put_constant(struct printer *printer, const ir_type *type, const ir_scalar *values)
{
    text_add(printer->out, " ");
    ir_spell_constant(&printer->names, printer->out,
                      &(ir_constant){.base.type = type, .values = values});
}

/* A `?` is a value that is not there, which only a fault in glir can cause. */
static void
put_operand(struct printer *printer, ssa_id id)
{
    const ssa_value *value = at(printer, id);
    if (!is_spelled_in_place(value)) {
        put_word(printer, printer->value_names[id] ? printer->value_names[id] : "?");
    } else if (value->kind == SSA_CONSTANT) {
        put_constant(printer, value->type, value->constant);
    } else {
        text_format(printer->out, " (%s", ssa_kind_infos[value->kind].name);
        put_type(printer, value->type);
        text_add(printer->out, ")");
    }
}

static void
put_operands(struct printer *printer, const ssa_value *value)
{
    const ssa_id *operands = ssa_operands(printer->module, value);
    for (uint32_t i = 0; i < value->operand_count; i++) {
        bool is_tagged = value->kind == SSA_TEXTURE && i > SSA_TEXTURE_COORDINATE;
        if (!operands[i])
            continue;
        if (is_tagged)
            text_format(printer->out, " (%s", ir_kind_infos[IR_TEXTURE].slots[i].name);
        if (value->kind == SSA_PHI && i > 0)
            text_add(printer->out, i % 2 ? " from" : ",");
        put_operand(printer, operands[i]);
        if (is_tagged)
            text_add(printer->out, ")");
    }
}

static void
put_case_labels(struct printer *printer)
{
    const ir_case *branch = (const ir_case *)VECTOR_LAST(&printer->open);
    VECTOR_LAST(&printer->open) = branch->base.next;
    IR_FOR_EACH_AS (ir_constant, label, &branch->labels)
        put_constant(printer, label->base.type, label->values);
    if (branch->is_default)
        put_word(printer, "default");
}

/* What stands between the name of the kind and the operands. */
static void
put_head(struct printer *printer, const ssa_value *value)
{
    if (value->kind == SSA_VARIABLE || value->kind == SSA_PARAMETER)
        put_word(printer, ir_mode_name(value->variable->mode));
    if (value->kind == SSA_INTRINSIC && ir_is_declared(value->intrinsic))
        text_format(printer->out, " %u", value->intrinsic->opcodes.real);
    if (value->kind == SSA_TEXTURE)
        put_word(printer, ir_texture_op_name(value->op));
    if (value->type && value->type != &ir_void_type)
        put_type(printer, value->type);
    if (value->kind == SSA_CALL || value->kind == SSA_FUNCTION)
        put_word(printer, printer->function_names[value->callee->number]);
    if (value->kind == SSA_DEBUG_PRINT)
        ir_spell_string(printer->out, value->format_text);
    if ((value->kind == SSA_IF || value->kind == SSA_BREAK_IF) && value->is_negated)
        put_word(printer, "not");
    if (value->kind == SSA_CASE)
        put_case_labels(printer);
}

static void
put_attributes(struct printer *printer, const ssa_value *value)
{
    struct text *out = printer->out;
    if (value->kind == SSA_EXTRACT || value->kind == SSA_INSERT)
        text_format(out, " [%u]", value->index);
    for (unsigned i = 0; value->kind == SSA_SHUFFLE && i < value->type->rows; i++)
        text_format(out, "%s%u%s", i ? " " : " [", value->components[i],
                    i + 1 < value->type->rows ? "" : "]");
    ir_spell_hints(out, value->kind == SSA_LOOP ? *value->loop_hints
                                                : (ir_hints){.flags = value->hints});
    if (ssa_kind_has(value->kind, SSA_TRAIT_NAMED)) {
        ir_qualifiers qualifiers = value->variable->qualifiers;
        qualifiers.format =
            value->type->contains & IR_ANY(FOREIGN) ? IR_FORMAT_NONE : value->format;
        qualifiers.precision = IR_PRECISION_NONE;
        ir_spell_qualifiers(out, &qualifiers);
    }
    if (value->kind == SSA_PARAMETER && value->is_pointer)
        put_word(printer, ":pointer");
    if (value->is_relaxed && value->type)
        put_word(printer, ":relaxed");
    if (value->is_precise)
        put_word(printer, ":precise");
}

/* ---- Lines */

static void
put_instruction(struct printer *printer, const ssa_value *value, const char *name)
{
    if (name && value->type)
        text_format(printer->out, "%s =%s", name, value->kind == SSA_CONSTANT ? "" : " ");
    if (value->kind == SSA_CONSTANT) {
        put_constant(printer, value->type, value->constant);
        return;
    }
    text_add(printer->out, value->kind == SSA_OPERATION ? ir_op_infos[value->op].name
                           : value->kind == SSA_INTRINSIC || value->kind == SSA_EXIT
                               ? value->intrinsic->name
                               : ssa_kind_infos[value->kind].name);
    put_head(printer, value);
    put_operands(printer, value);
    put_attributes(printer, value);
    if (name && !value->type)
        put_word(printer, name);
}

static void
put_line(struct printer *printer, ssa_id id)
{
    const ssa_value *value = at(printer, id);
    bool opens = ssa_kind_has(value->kind, SSA_TRAIT_OPENS);
    bool closes = ssa_kind_has(value->kind, SSA_TRAIT_CLOSES);
    /* A long ladder of `else if` would take space by the square of its length. */
    enum { DEEPEST_INDENT = 64 };
    text_repeat(printer->out, ' ', 2 * (size_t)MIN(printer->open.count - closes, DEEPEST_INDENT));
    put_instruction(printer, value, printer->value_names[id]);
    if (printer->source_names[id])
        text_format(printer->out, " :name=%s", printer->source_names[id]);
    text_add(printer->out, "\n");
    if (opens && !closes)
        VECTOR_PUSH(printer->out->arena, &printer->open,
                    value->kind == SSA_SWITCH ? value->cases->first : NULL);
    printer->open.count -= closes && !opens;
}

static void
put_function(struct printer *printer, const ssa_function *function)
{
    text_add(printer->out, "\nfunction");
    put_type(printer, function->source->return_type);
    text_format(printer->out, " %s\n", printer->function_names[function->number]);
    VECTOR_PUSH(printer->out->arena, &printer->open, NULL);
    for (ssa_id id = function->first; id < function->end; id++) {
        if (has_line(at(printer, id)) && !ssa_is_global(printer->module, id))
            put_line(printer, id);
    }
    printer->open.count = 0;
}

void
ssa_print(const ssa_module *module, struct text *out)
{
    struct printer printer = {
        .module = module,
        .out = out,
        .value_names = ARENA_ARRAY(out->arena, const char *, module->values.count),
        .source_names = ARENA_ARRAY(out->arena, const char *, module->values.count),
        .function_names = ARENA_ARRAY(out->arena, const char *, module->functions.count),
    };
    ir_names_init(&printer.names, out->arena);
    name_everything(&printer);
    text_format(out, "shader %s\n", ir_stage_name(module->shader->stage));
    for (ssa_id id = 0; id < module->values.count; id++) {
        if (has_line(at(&printer, id)) && ssa_is_global(module, id))
            put_line(&printer, id);
    }
    for (uint32_t i = 0; i < module->functions.count; i++) {
        if (!module->functions.items[i]->is_dropped)
            put_function(&printer, module->functions.items[i]);
    }
}
