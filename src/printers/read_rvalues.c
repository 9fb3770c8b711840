/* Rvalues in IR text. */
#include "ir/builder.h"
#include "printers/reader.h"
#include "printers/spelling.h"
#include "util/decimal.h"
#include "util/limits.h"

#include <errno.h>
#include <stdlib.h>

RARE_FILE

/* These return where the number ends, or NULL if there is none of this type. */
static const char *
parse_integer(const char *text, ir_base base, ir_scalar *value)
{
    char *end;
    errno = 0;
    if (base == IR_BASE_UINT64 && text[0] != '-')
        value->u = strtoull(text, &end, 10);
    else
        value->i = strtoll(text, &end, 10);
    bool fits = errno == 0 && ir_scalar_narrow(*value, base).u == value->u &&
                (BIT(base) & IR_SIGNED || text[0] != '-' || value->u == 0);
    return end > text && fits ? end : NULL;
}

static const char *
parse_scalar(const char *text, ir_base base, ir_scalar *value)
{
    bool is_negative = text[0] == '-';
    char *end;
    if (base == IR_BASE_BOOL) {
        value->u = string_equals(text, "true");
        return value->u || string_equals(text, "false") ? "" : NULL;
    }
    if (string_starts_with(text, "0x")) {
        *value = ir_scalar_from_bits(strtoull(text, &end, 16), base);
        return end;
    }
    if (BIT(base) & IR_INTEGERS)
        return parse_integer(text, base, value);
    const char *stop = decimal_read(text + is_negative, base == IR_BASE_DOUBLE, &value->f);
    if (stop == text + is_negative)
        return NULL;
    *value = ir_scalar_narrow((ir_scalar){.f = is_negative ? -value->f : value->f}, base);
    return stop;
}

static ir_builder
builder_at(struct reader *reader, const struct sexpr *item)
{
    return ir_builder_for(reader->shader, NULL, item->place);
}

/* A scalar, spelt as in GLSL, or a variable. */
static ir_rvalue *
read_word(struct reader *reader, const struct sexpr *item)
{
    const char *text = item->word->text;
    ir_builder builder = builder_at(reader, item);
    for (ir_base base = IR_BASE_NONE + 1; base < IR_BASE_COUNT; base++) {
        ir_scalar value;
        const char *suffix = parse_scalar(text, base, &value);
        bool looks_real = strpbrk(text, ".e") && !string_starts_with(text, "0x");
        if (suffix && string_equals(suffix, ir_base_infos[base].suffix) &&
            (looks_real || !(BIT(base) & IR_FLOATING)))
            return ir_build_splat(&builder, ir_scalar_type(base), value);
    }
    return ir_build_dereference(&builder, reader_look_up(reader, item, READER_VARIABLES));
}

static ir_scalar *
take_components(struct reader *reader, struct items *items, const ir_type *type, ir_scalar *values)
{
    if (!ir_is_scalar(type)) {
        for (uint32_t i = 0; i < ir_part_count(type); i++)
            values = take_components(reader, items, ir_part_type(type, i), values);
        return values;
    }
    const struct sexpr *word = reader_take_word(reader, items, "a component");
    const char *end = parse_scalar(word->word->text, type->base, values);
    if (!end || *end)
        READER_FAIL(reader, word, "'%s' is not a value of type %s", word->word->text,
                    type->keyword);
    return values + 1;
}

/* (constant TYPE COMPONENT...) */
static ir_rvalue *
read_constant(struct reader *reader, struct items *items)
{
    const ir_type *type = reader_take_type(reader, items);
    if (!ir_has_constants(type) || type->components > LIMIT_VALUE_COMPONENTS)
        READER_FAIL(reader, items->list, "there are no constants of this type");
    ir_scalar *values = ARENA_ARRAY(reader->arena, ir_scalar, type->components);
    take_components(reader, items, type, values);
    ir_builder builder = builder_at(reader, items->list);
    return ir_build_constant(&builder, type, values);
}

static ir_rvalue *
finish_selection(struct reader *reader, const struct items *items, ir_rvalue *value)
{
    value->type = ir_selected_type(value);
    if (!value->type)
        READER_FAIL(reader, items->list, "a value of type %s has no such part",
                    ir_type_name(reader->arena, ir_selected_from(value)->type));
    value->precision = ir_selected_from(value)->precision;
    return value;
}

/* (index RVALUE RVALUE) */
static ir_rvalue *
read_index(struct reader *reader, struct items *items)
{
    ir_dereference_array *element = ir_dereference_array_new(reader->arena, items->list->place);
    element->array = reader_take_rvalue(reader, items);
    element->index = reader_take_rvalue(reader, items);
    return finish_selection(reader, items, &element->base);
}

/* (field RVALUE NAME) */
static ir_rvalue *
read_field(struct reader *reader, struct items *items)
{
    ir_dereference_record *member = ir_dereference_record_new(reader->arena, items->list->place);
    member->record = reader_take_rvalue(reader, items);
    const struct atom *name = reader_take_word(reader, items, "a member's name")->word;
    member->field =
        (uint32_t)map_get(&reader->fields, member->record->type, (uintptr_t)name).number - 1;
    finish_selection(reader, items, &member->base);
    member->base.precision = member->record->type->fields[member->field].qualifiers.precision;
    return &member->base;
}

/* (swizzle RVALUE LETTERS) */
static ir_rvalue *
read_swizzle(struct reader *reader, struct items *items)
{
    static const char names[] = "xyzw";
    ir_swizzle *swizzle = ir_swizzle_new(reader->arena, items->list->place);
    swizzle->value = reader_take_rvalue(reader, items);
    const struct sexpr *letters = reader_take_word(reader, items, "components");
    const char *text = letters->word->text;
    if (strlen(text) > COUNT_OF(swizzle->components) || strspn(text, names) != strlen(text))
        READER_FAIL(reader, letters, "expected up to four of x, y, z and w");
    for (; *text; text++)
        swizzle->components[swizzle->count++] = (uint8_t)(strchr(names, *text) - names);
    return finish_selection(reader, items, &swizzle->base);
}

/* TYPE [:precise] [:PRECISION]. Returns whether it is precise. */
static bool
take_result_type(struct reader *reader, struct items *items, ir_rvalue *value)
{
    ir_qualifiers qualifiers = {0};
    value->type = reader_take_type(reader, items);
    reader_take_qualifiers(reader, items, &qualifiers);
    value->precision = qualifiers.precision;
    return qualifiers.flags & IR_FLAG_PRECISE;
}

/* (construct TYPE RVALUE...) */
static ir_rvalue *
read_construct(struct reader *reader, struct items *items)
{
    ir_construct *construct = ir_construct_new(reader->arena, items->list->place);
    take_result_type(reader, items, &construct->base);
    while (items->next)
        ir_append(&construct->parts, reader_take_rvalue(reader, items));
    return &construct->base;
}

/* (texture OPERATION TYPE (SLOT RVALUE)...) */
static ir_rvalue *
read_texture(struct reader *reader, struct items *items)
{
    ir_texture *texture = ir_texture_new(reader->arena, items->list->place);
    const struct sexpr *name = reader_take_word(reader, items, "an operation");
    READER_CHOOSE(reader, name, name->word->text, texture->op, 0, IR_TEXTURE_OP_COUNT,
                  ir_texture_op_name, "a texture operation");
    take_result_type(reader, items, &texture->base);
    for (const ir_slot *slot = ir_kind_infos[IR_TEXTURE].slots; slot->shape; slot++)
        *ir_slot_rvalue(texture, slot) = reader_take_named_rvalue(reader, items, slot->name);
    return &texture->base;
}

static const char *
operation_name(ir_op op)
{
    return ir_op_infos[op].name;
}

/* (OPERATION TYPE RVALUE...) */
static ir_rvalue *
read_expression(struct reader *reader, struct items *items)
{
    ir_expression *expression = ir_expression_new(reader->arena, items->list->place);
    const struct sexpr *word = items->list->first;
    READER_CHOOSE(reader, word, word->word->text, expression->op, 0, IR_OP_COUNT, operation_name,
                  "an operation");
    expression->is_precise = take_result_type(reader, items, &expression->base);
    for (unsigned i = 0; i < ir_op_arity(expression->op); i++)
        expression->operands[i] = reader_take_rvalue(reader, items);
    if (expression->op == IR_OP_ALL_EQUAL)
        spend_steps(reader->diagnostics, items->list->place,
                    ir_steps_to_compare(expression->operands[0]->type));
    return &expression->base;
}

static ir_rvalue *
read_rvalue(struct reader *reader, const struct sexpr *item)
{
    static const struct {
        const char *head;
        ir_rvalue *(*read)(struct reader *, struct items *);
    } forms[] = {
        {"constant", read_constant}, {"index", read_index},         {"field", read_field},
        {"swizzle", read_swizzle},   {"construct", read_construct}, {"texture", read_texture},
        {NULL, read_expression},
    };
    if (item->word)
        return read_word(reader, item);
    struct items items = reader_open(reader, item);
    size_t form = 0;
    while (forms[form].head && !sexpr_is_form(item, forms[form].head))
        form++;
    ir_rvalue *value = forms[form].read(reader, &items);
    reader_close(reader, &items);
    return value;
}

ir_rvalue *
reader_take_rvalue(struct reader *reader, struct items *items)
{
    return read_rvalue(reader, reader_take(reader, items, "a value"));
}

ir_rvalue *
reader_take_named_rvalue(struct reader *reader, struct items *items, const char *name)
{
    const struct sexpr *form = reader_take_form(items, name);
    if (!form)
        return NULL;
    struct items inner = reader_open(reader, form);
    ir_rvalue *value = reader_take_rvalue(reader, &inner);
    reader_close(reader, &inner);
    return value;
}
