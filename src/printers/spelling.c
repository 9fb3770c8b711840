/* The words that IR text and the graph share. Names are made unique as they are first asked for. */
#include "printers/spelling.h"

#include "ir/directive.h"
#include "ir/parametric.h"
#include "printers/printers.h"
#include "util/decimal.h"

#include <inttypes.h>
#include <math.h>

RARE_FILE

enum name_space { VARIABLES, FUNCTIONS, STRUCTS };

void
ir_names_init(struct ir_names *names, struct arena *arena)
{
    *names = (struct ir_names){arena, {.arena = arena}, {.arena = arena}, {.arena = arena}};
}

static const char *
unique_name(struct ir_names *names, const void *thing, const char *name, enum name_space space)
{
    union map_value *given = map_at(&names->given, thing, 0);
    if (!given->constant) {
        uint64_t use = ++map_at(&names->uses, atom_of(&names->atoms, name), space)->number;
        bool stands_alone = use == 1 && name[0] && !(space == STRUCTS && ir_type_named(name));
        given->constant =
            stands_alone ? name : arena_format(names->arena, "%s@%" PRIu64, name, use);
    }
    return given->constant;
}

const char *
ir_name_of_variable(struct ir_names *names, const ir_variable *variable)
{
    return unique_name(names, variable, variable->name, VARIABLES);
}

const char *
ir_name_of_function(struct ir_names *names, const ir_function *function)
{
    return unique_name(names, function, function->name, FUNCTIONS);
}

const char *
ir_name_of_struct(struct ir_names *names, const ir_type *type)
{
    return unique_name(names, type, type->name, STRUCTS);
}

static void
spell_argument(struct ir_names *names, struct text *out, const ir_argument *argument, bool is_bare)
{
    if (argument->string) {
        text_add(out, " (string");
        ir_spell_string(out, argument->string);
        text_add(out, ")");
    } else if (argument->type) {
        text_add(out, is_bare ? " " : " (type ");
        ir_spell_type(names, out, argument->type);
        text_add(out, is_bare ? "" : ")");
    } else if (argument->variable) {
        text_format(out, " %s", ir_name_of_variable(names, argument->variable));
    } else if (argument->base) {
        ir_scalar value = ir_scalar_from_bits(argument->number, argument->base);
        text_add(out, " ");
        ir_spell_constant(
            names, out,
            &(ir_constant){.base.type = ir_scalar_type(argument->base), .values = &value});
    } else {
        text_format(out, is_bare ? " %" PRIu32 : " (literal %" PRIu32 ")", argument->number);
    }
}

/* What the first argument must be is known, so that one goes without its word. */
static void
spell_form(struct ir_names *names, struct text *out, const char *head, const ir_argument *arguments,
           uint32_t count)
{
    text_format(out, "(%s", head);
    for (uint32_t i = 0; i < count; i++)
        spell_argument(names, out, &arguments[i], i == 0);
    text_add(out, ")");
}

void
ir_spell_directives(struct ir_names *names, struct text *out, const ir_directive *list)
{
    for (; list; list = list->next) {
        text_add(out, " ");
        spell_form(names, out, ir_directive_name(list->kind), list->arguments, list->count);
    }
}

void
ir_spell_type(struct ir_names *names, struct text *out, const ir_type *type)
{
    if (ir_is_parametric(type)) {
        spell_form(names, out, type->constructor->name, type->arguments, type->length);
        return;
    }
    if (!ir_is_array(type)) {
        text_add(out, ir_is_struct(type) || ir_is_reference(type) ? ir_name_of_struct(names, type)
                                                                  : ir_type_name(out->arena, type));
        return;
    }
    text_add(out, "(array ");
    ir_spell_type(names, out, type->element);
    if (type->length)
        text_format(out, " %" PRIu32, type->length);
    if (type->length_variable)
        text_format(out, " %s", ir_name_of_variable(names, type->length_variable));
    text_add(out, ")");
}

const char *
ir_packing_name(ir_packing packing)
{
    static const char names[][8] = {"", "std140", "std430", "scalar"};
    return names[packing];
}

const char *
ir_passing_name(ir_passing passing)
{
    static const char names[][8] = {
        [IR_PASS_VALUE] = "value", [IR_PASS_CONSTANT] = "literal", [IR_PASS_PLACE] = "place"};
    return names[passing];
}

void
ir_spell_scalar(struct text *out, ir_scalar value, const ir_type *type)
{
    if (type->base == IR_BASE_BOOL)
        text_add(out, value.u ? "true" : "false");
    else if (!ir_is_signed(type))
        text_format(out, "%" PRIu64, value.u);
    else if (!ir_is_real(type))
        text_format(out, "%" PRId64, value.i);
    else if (isfinite(value.f))
        decimal_write(out, value.f, type->base == IR_BASE_DOUBLE);
    else
        text_format(out, "0x%" PRIx64, ir_scalar_bits(value, type->base));
}

static const ir_scalar *
spell_components(struct text *out, const ir_scalar *values, const ir_type *type)
{
    if (ir_is_scalar(type)) {
        text_add(out, " ");
        ir_spell_scalar(out, *values, type);
        return values + 1;
    }
    for (uint32_t i = 0; i < ir_part_count(type); i++)
        values = spell_components(out, values, ir_part_type(type, i));
    return values;
}

void
ir_spell_constant(struct ir_names *names, struct text *out, const ir_constant *constant)
{
    const ir_type *type = constant->base.type;
    if (ir_is_scalar(type) && (!ir_is_real(type) || isfinite(constant->values[0].f))) {
        ir_spell_scalar(out, constant->values[0], type);
        text_add(out, ir_base_infos[type->base].suffix);
        return;
    }
    text_add(out, "(constant ");
    ir_spell_type(names, out, type);
    spell_components(out, constant->values, type);
    text_add(out, ")");
}

void
ir_spell_swizzle(struct text *out, const ir_swizzle *swizzle)
{
    for (unsigned i = 0; i < swizzle->count; i++)
        text_append(out, &"xyzw"[swizzle->components[i]], 1);
}

/* No backend tells highp from no precision, so neither is written. */
void
ir_spell_precision(struct text *out, ir_precision precision)
{
    if (ir_is_relaxed(precision))
        text_format(out, " :%s", ir_precision_name(precision));
}

void
ir_spell_qualifiers(struct text *out, const ir_qualifiers *qualifiers)
{
    if (qualifiers->system_value)
        text_format(out, " :system=%s", ir_system_value_name(qualifiers->system_value));
    for (ir_layout layout = 0; layout < IR_LAYOUT_COUNT; layout++) {
        if (ir_has_layout(qualifiers, layout))
            text_format(out, " :%s=%" PRIu32, ir_layout_name(layout), qualifiers->layout[layout]);
    }
    if (qualifiers->format)
        text_format(out, " :format=%s", ir_image_format_name(qualifiers->format));
    for (unsigned bit = 0; bit < IR_FLAG_COUNT; bit++) {
        if (qualifiers->flags & IR_FLAG_AT(bit))
            text_format(out, " :%s", ir_flag_name(bit));
    }
    ir_spell_precision(out, qualifiers->precision);
}

void
ir_spell_hints(struct text *out, ir_hints hints)
{
    for (unsigned bit = 0; bit < IR_HINT_COUNT; bit++) {
        if (hints.flags & BIT(bit))
            text_format(out, " :%s", ir_hint_name(bit));
    }
    for (ir_loop_count count = 0; count < IR_LOOP_COUNTS; count++) {
        if (hints.counts[count])
            text_format(out, " :%s=%" PRIu32, ir_loop_count_name(count), hints.counts[count]);
    }
}

void
ir_spell_string(struct text *out, const char *string)
{
    enum { BYTES_IN_A_WORD = 256 };
    text_add(out, " \"");
    for (size_t i = 0; string[i]; i++) {
        if (i > 0 && i % BYTES_IN_A_WORD == 0)
            text_add(out, "\" \"");
        bool is_plain = string[i] > ' ' && string[i] <= '~' && !strchr("();\"\\", string[i]);
        text_format(out, is_plain ? "%c" : "\\%02x", (uint8_t)string[i]);
    }
    text_add(out, "\"");
}
