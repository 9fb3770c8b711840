/* The IR as S-expressions: a plain visitor, with a statement on each line. */
#include "ir/visitor.h"
#include "printers/printers.h"
#include "printers/spelling.h"

RARE_FILE

struct printer {
    ir_visitor visitor;
    struct ir_names names;
    struct text *out;
    /* The current top-level form waits here, while the structs that it needs go out before it. */
    struct text form;
    struct map printed_structs;
    unsigned depth;
};

#define PRINTER(visitor) ((struct printer *)(visitor))

static void
put(ir_visitor *visitor, const char *string)
{
    text_add(&PRINTER(visitor)->form, string);
}

static void
put_word(ir_visitor *visitor, const char *word)
{
    put(visitor, " ");
    put(visitor, word);
}

static void
define_structs(struct printer *printer, const ir_type *type)
{
    type = ir_without_arrays(type);
    for (uint32_t i = 0; ir_is_parametric(type) && i < type->length; i++) {
        if (type->arguments[i].type)
            define_structs(printer, type->arguments[i].type);
    }
    if (!(ir_is_struct(type) || ir_is_reference(type)) ||
        map_at(&printer->printed_structs, type, 0)->number++)
        return;
    struct text *out = printer->out;
    if (ir_is_reference(type)) {
        text_format(out, "(reference %s)\n", ir_name_of_struct(&printer->names, type));
        return;
    }
    if (type->reference)
        define_structs(printer, type->reference);
    for (uint32_t i = 0; i < type->length; i++)
        define_structs(printer, type->fields[i].type);

    text_format(out, "(%s %s", type->is_block ? "block" : "struct",
                ir_name_of_struct(&printer->names, type));
    if (type->packing)
        text_format(out, " :%s", ir_packing_name(type->packing));
    if (type->reference)
        text_format(out, " (reference %s %u)", ir_name_of_struct(&printer->names, type->reference),
                    type->alignment);
    for (uint32_t i = 0; i < type->length; i++) {
        text_add(out, "\n  (member ");
        ir_spell_type(&printer->names, out, type->fields[i].type);
        text_format(out, " %s", type->fields[i].name);
        ir_spell_qualifiers(out, &type->fields[i].qualifiers);
        ir_spell_directives(&printer->names, out, type->fields[i].qualifiers.directives);
        text_add(out, ")");
    }
    text_add(out, ")\n");
}

static void
put_type(ir_visitor *visitor, const ir_type *type)
{
    define_structs(PRINTER(visitor), type);
    put(visitor, " ");
    ir_spell_type(&PRINTER(visitor)->names, &PRINTER(visitor)->form, type);
}

static void
put_directives(ir_visitor *visitor, const ir_directive *list)
{
    ir_spell_directives(&PRINTER(visitor)->names, &PRINTER(visitor)->form, list);
}

static void
put_value(ir_visitor *visitor, ir_rvalue *value)
{
    if (value) {
        put(visitor, " ");
        ir_accept(value, visitor);
    }
}

static void
put_values(ir_visitor *visitor, const ir_list *values)
{
    IR_FOR_EACH_AS (ir_rvalue, value, values)
        put_value(visitor, value);
}

static void
put_named_value(ir_visitor *visitor, const char *name, ir_rvalue *value)
{
    if (value) {
        text_format(&PRINTER(visitor)->form, " (%s", name);
        put_value(visitor, value);
        put(visitor, ")");
    }
}

static void
put_type_of(ir_visitor *visitor, const ir_rvalue *value)
{
    put_type(visitor, value->type);
    ir_spell_precision(&PRINTER(visitor)->form, value->precision);
}

static void
indent(ir_visitor *visitor)
{
    PRINTER(visitor)->depth++;
    put(visitor, "\n");
    text_repeat(&PRINTER(visitor)->form, ' ', (size_t)PRINTER(visitor)->depth * 2);
}

static void
put_lines(ir_visitor *visitor, const ir_list *nodes)
{
    IR_FOR_EACH (node, nodes) {
        indent(visitor);
        ir_accept(node, visitor);
        PRINTER(visitor)->depth--;
    }
}

static void
put_group(ir_visitor *visitor, const char *name, const ir_list *nodes)
{
    indent(visitor);
    text_format(&PRINTER(visitor)->form, "(%s", name);
    put_lines(visitor, nodes);
    put(visitor, ")");
    PRINTER(visitor)->depth--;
}

static void
put_group_if_any(ir_visitor *visitor, const char *name, const ir_list *nodes)
{
    if (nodes->first)
        put_group(visitor, name, nodes);
}

/* ---- Rvalues */

static void
visit_constant(ir_visitor *visitor, ir_constant *constant)
{
    define_structs(PRINTER(visitor), constant->base.type);
    ir_spell_constant(&PRINTER(visitor)->names, &PRINTER(visitor)->form, constant);
}

static void
visit_dereference_variable(ir_visitor *visitor, ir_dereference_variable *name)
{
    put(visitor, ir_name_of_variable(&PRINTER(visitor)->names, name->variable));
}

static void
visit_dereference_array(ir_visitor *visitor, ir_dereference_array *element)
{
    put(visitor, "(index");
    put_value(visitor, element->array);
    put_value(visitor, element->index);
    put(visitor, ")");
}

static void
visit_dereference_record(ir_visitor *visitor, ir_dereference_record *member)
{
    put(visitor, "(field");
    put_value(visitor, member->record);
    put_word(visitor, member->record->type->fields[member->field].name);
    put(visitor, ")");
}

static void
visit_swizzle(ir_visitor *visitor, ir_swizzle *swizzle)
{
    put(visitor, "(swizzle");
    put_value(visitor, swizzle->value);
    put(visitor, " ");
    ir_spell_swizzle(&PRINTER(visitor)->form, swizzle);
    put(visitor, ")");
}

static void
visit_construct(ir_visitor *visitor, ir_construct *construct)
{
    put(visitor, "(construct");
    put_type_of(visitor, &construct->base);
    put_values(visitor, &construct->parts);
    put(visitor, ")");
}

static void
visit_expression(ir_visitor *visitor, ir_expression *expression)
{
    put(visitor, "(");
    put(visitor, ir_op_infos[expression->op].name);
    put_type_of(visitor, &expression->base);
    put(visitor, expression->is_precise ? " :precise" : "");
    for (unsigned i = 0; i < IR_MAX_OPERANDS; i++)
        put_value(visitor, expression->operands[i]);
    put(visitor, ")");
}

static void
visit_texture(ir_visitor *visitor, ir_texture *texture)
{
    put(visitor, "(texture");
    put_word(visitor, ir_texture_op_name(texture->op));
    put_type_of(visitor, &texture->base);
    for (const ir_slot *slot = ir_kind_infos[IR_TEXTURE].slots; slot->shape; slot++)
        put_named_value(visitor, slot->name, *ir_slot_rvalue(texture, slot));
    put(visitor, ")");
}

/* ---- Statements */

static void
visit_variable(ir_visitor *visitor, ir_variable *variable)
{
    put(visitor, "(declare");
    put_word(visitor, ir_mode_name(variable->mode));
    put_type(visitor, variable->type);
    put_word(visitor, ir_name_of_variable(&PRINTER(visitor)->names, variable));
    ir_spell_qualifiers(&PRINTER(visitor)->form, &variable->qualifiers);
    put_directives(visitor, variable->qualifiers.directives);
    if (variable->subroutine_type)
        text_format(&PRINTER(visitor)->form, " (subroutine %s)", variable->subroutine_type);
    put_value(visitor, variable->initializer);
    put(visitor, ")");
}

static void
visit_assignment(ir_visitor *visitor, ir_assignment *assignment)
{
    put(visitor, "(assign");
    put_value(visitor, assignment->target);
    put_value(visitor, assignment->value);
    put(visitor, ")");
}

static void
visit_call(ir_visitor *visitor, ir_call *call)
{
    put(visitor, "(call");
    put_word(visitor, ir_name_of_function(&PRINTER(visitor)->names, call->callee));
    put_values(visitor, &call->arguments);
    put_named_value(visitor, "result", call->result);
    put(visitor, ")");
}

static void
put_declared_instruction(ir_visitor *visitor, const ir_intrinsic_info *info)
{
    text_format(&PRINTER(visitor)->form, " (instruction %u", info->opcodes.real);
    if (info->set)
        ir_spell_string(&PRINTER(visitor)->form, info->set);
    for (unsigned i = 0; i < info->signature.count; i++)
        text_format(&PRINTER(visitor)->form, " :%s", ir_passing_name(ir_passing_at(info, i)));
    put(visitor, ")");
}

static void
visit_intrinsic(ir_visitor *visitor, ir_intrinsic *intrinsic)
{
    put(visitor, "(intrinsic");
    if (ir_is_declared(intrinsic->info))
        put_declared_instruction(visitor, intrinsic->info);
    else
        put_word(visitor, intrinsic->info->name);
    put_values(visitor, &intrinsic->operands);
    IR_FOR_EACH (callback, &intrinsic->callbacks) {
        put(visitor, " ");
        ir_accept(callback, visitor);
    }
    put_named_value(visitor, "result", intrinsic->result);
    put(visitor, ")");
}

static void
visit_debug_print(ir_visitor *visitor, ir_debug_print *print)
{
    put(visitor, "(debug_print");
    ir_spell_string(&PRINTER(visitor)->form, print->format);
    put_values(visitor, &print->arguments);
    put(visitor, ")");
}

static void
visit_if(ir_visitor *visitor, ir_if *branch)
{
    put(visitor, "(if");
    put_lines(visitor, &branch->arms);
    put_group_if_any(visitor, "else", &branch->otherwise);
    put(visitor, ")");
}

static void
visit_arm(ir_visitor *visitor, ir_arm *arm)
{
    put(visitor, "(when");
    ir_spell_hints(&PRINTER(visitor)->form, arm->hints);
    if (arm->setup.first) {
        put_group(visitor, "setup", &arm->setup);
        indent(visitor);
        ir_accept(arm->condition, visitor);
        PRINTER(visitor)->depth--;
    } else {
        put_value(visitor, arm->condition);
    }
    put_lines(visitor, &arm->body);
    put(visitor, ")");
}

static void
visit_loop(ir_visitor *visitor, ir_loop *loop)
{
    put(visitor, "(loop");
    ir_spell_hints(&PRINTER(visitor)->form, loop->hints);
    put_group(visitor, "body", &loop->body);
    put_group_if_any(visitor, "continuing", &loop->continuing);
    if (loop->repeat) {
        indent(visitor);
        put(visitor, "(repeat");
        put_value(visitor, loop->repeat);
        put(visitor, ")");
        PRINTER(visitor)->depth--;
    }
    put(visitor, ")");
}

static void
visit_switch(ir_visitor *visitor, ir_switch *choice)
{
    put(visitor, "(switch");
    ir_spell_hints(&PRINTER(visitor)->form, choice->hints);
    put_value(visitor, choice->selector);
    put_lines(visitor, &choice->cases);
    put(visitor, ")");
}

static void
visit_case(ir_visitor *visitor, ir_case *branch)
{
    put(visitor, branch->is_default ? "(case :default" : "(case");
    put_values(visitor, &branch->labels);
    put_lines(visitor, &branch->body);
    put(visitor, ")");
}

#define X(name, id, ...)                                                  \
    static void visit_##name(ir_visitor *visitor, ir_##name *node UNUSED) \
    {                                                                     \
        put(visitor, "(" #name ")");                                      \
    }
IR_BARE_NODES(X)
#undef X

static void
visit_return(ir_visitor *visitor, ir_return *jump)
{
    put(visitor, "(return");
    put_value(visitor, jump->value);
    put(visitor, ")");
}

/* ---- Top-level forms */

static void
put_subroutine(ir_visitor *visitor, const ir_subroutine *subroutine)
{
    put(visitor, subroutine->is_type ? " (subroutine :type" : " (subroutine");
    if (subroutine->has_index)
        text_format(&PRINTER(visitor)->form, " :index=%u", subroutine->index);
    for (uint32_t i = 0; i < subroutine->types.count; i++)
        put_word(visitor, subroutine->types.items[i]);
    put(visitor, ")");
}

static void
visit_function(ir_visitor *visitor, ir_function *function)
{
    put(visitor, "(function");
    put_type(visitor, function->return_type);
    put_word(visitor, ir_name_of_function(&PRINTER(visitor)->names, function));
    ir_spell_precision(&PRINTER(visitor)->form, function->return_precision);
    if (function->hints) {
        put(visitor, " (hints");
        ir_spell_hints(&PRINTER(visitor)->form, (ir_hints){.flags = function->hints});
        put(visitor, ")");
    }
    put_directives(visitor, function->directives);
    if (function->subroutine)
        put_subroutine(visitor, function->subroutine);
    put_group_if_any(visitor, "parameters", &function->parameters);
    if (function->is_defined)
        put_group(visitor, "body", &function->body);
    put(visitor, ")");
}

static void
end_form(struct printer *printer)
{
    text_append(printer->out, printer->form.bytes.items, printer->form.bytes.count);
    text_add(printer->out, "\n");
    printer->form.bytes.count = 0;
}

static void
put_forms(ir_visitor *visitor, const ir_list *nodes)
{
    IR_FOR_EACH (node, nodes) {
        ir_accept(node, visitor);
        end_form(PRINTER(visitor));
    }
}

static void
visit_shader(ir_visitor *visitor, ir_shader *shader)
{
    text_format(PRINTER(visitor)->out, "(glir-ir %d)\n(shader %s", IR_TEXT_VERSION,
                ir_stage_name(shader->stage));
    for (ir_property property = 0; property < IR_PROPERTY_COUNT; property++) {
        if (shader->has_property[property])
            text_format(PRINTER(visitor)->out, " :%s=%u", ir_property_name(property),
                        shader->properties[property]);
    }
    text_add(PRINTER(visitor)->out, ")\n");

    put_forms(visitor, &shader->globals);
    if (shader->directives) {
        put(visitor, "(directives");
        put_directives(visitor, shader->directives);
        put(visitor, ")");
        end_form(PRINTER(visitor));
    }
    if (shader->initializers.first) {
        put(visitor, "(initializers");
        put_lines(visitor, &shader->initializers);
        put(visitor, ")");
        end_form(PRINTER(visitor));
    }
    put_forms(visitor, &shader->functions);
}

void
ir_print(ir_shader *shader, struct text *out)
{
    struct printer printer = {.visitor = IR_VISITOR,
                              .out = out,
                              .form = {.arena = out->arena},
                              .printed_structs = {.arena = out->arena}};
    ir_names_init(&printer.names, out->arena);
    ir_accept(shader, &printer.visitor);
}
