/* Types and qualifiers in IR text. */
#include "printers/reader.h"
#include "printers/spelling.h"

RARE_FILE

static const ir_type *
within_limits(struct reader *reader, const struct sexpr *item, const ir_type *type)
{
    if (ir_type_excess(type))
        READER_FAIL(reader, item, "%s", ir_type_excess(type));
    return type;
}

static ir_variable *
take_length_variable(struct reader *reader, struct items *items)
{
    const struct sexpr *name = reader_take_word(reader, items, "a specialization constant");
    ir_variable *variable = reader_look_up(reader, name, READER_VARIABLES);
    if (variable->mode != IR_MODE_SPECIALIZATION || !ir_is_int_or_uint(variable->type))
        READER_FAIL(reader, name, "'%s' is not an integer specialization constant",
                    name->word->text);
    return variable;
}

/* (array TYPE [LENGTH [VARIABLE]]) */
static const ir_type *
read_array(struct reader *reader, const struct sexpr *form)
{
    struct items items = reader_open(reader, form);
    const ir_type *element = reader_take_type(reader, &items);
    if (element == &ir_void_type || ir_is_unsized(element))
        READER_FAIL(reader, form, "there are no arrays of this type");
    uint32_t length = 0;
    if (items.next) {
        const struct sexpr *digits = reader_take_word(reader, &items, "a length");
        length = reader_count(reader, digits, digits->word->text);
        if (length == 0)
            READER_FAIL(reader, digits, "an array's length cannot be 0");
    }
    ir_variable *length_variable = items.next ? take_length_variable(reader, &items) : NULL;
    reader_close(reader, &items);
    return within_limits(reader, form,
                         ir_array_type(&reader->shader->types, element, length, length_variable));
}

const ir_type *
reader_take_type(struct reader *reader, struct items *items)
{
    const struct sexpr *array = reader_take_form(items, "array");
    if (array)
        return read_array(reader, array);
    const struct sexpr *name = reader_take(reader, items, "a type");
    if (!name->word)
        return within_limits(reader, name, read_parametric_type(reader, name));
    /* A stored struct may have the name that a later release gave to a type of the language. */
    bool is_struct = map_get(&reader->names, name->word, READER_STRUCTS).pointer;
    const ir_type *type = is_struct ? NULL : ir_type_named(name->word->text);
    type = type ? type : reader_look_up(reader, name, READER_STRUCTS);
    spend_steps(reader->diagnostics, name->place, type->members);
    return type;
}

static bool
read_numbered_qualifier(struct reader *reader, const struct sexpr *attribute,
                        ir_qualifiers *qualifiers)
{
    for (ir_layout layout = 0; layout < IR_LAYOUT_COUNT; layout++) {
        const char *digits = reader_attribute_value(attribute, ir_layout_name(layout));
        if (digits) {
            ir_set_layout(qualifiers, layout, reader_count(reader, attribute, digits));
            return true;
        }
    }
    return false;
}

static void
read_qualifier(struct reader *reader, const struct sexpr *attribute, ir_qualifiers *qualifiers)
{
    const char *name = attribute->word->text + 1;
    const char *system = reader_attribute_value(attribute, "system");
    const char *format = reader_attribute_value(attribute, "format");
    unsigned bit;
    if (system) {
        READER_CHOOSE(reader, attribute, system, qualifiers->system_value, 1, SYSTEM_VALUE_COUNT,
                      ir_system_value_name, "a system value");
    } else if (format) {
        READER_CHOOSE(reader, attribute, format, qualifiers->format, 1, IR_FORMAT_COUNT,
                      ir_image_format_name, "an image format");
    } else if (string_equals(name, "lowp") || string_equals(name, "mediump")) {
        qualifiers->precision = name[0] == 'l' ? IR_PRECISION_LOW : IR_PRECISION_MEDIUM;
    } else if (!read_numbered_qualifier(reader, attribute, qualifiers)) {
        READER_CHOOSE(reader, attribute, name, bit, 0, IR_FLAG_COUNT, ir_flag_name, "a qualifier");
        qualifiers->flags |= IR_FLAG_AT(bit);
    }
}

void
reader_take_qualifiers(struct reader *reader, struct items *items, ir_qualifiers *qualifiers)
{
    for (const struct sexpr *attribute; (attribute = reader_take_attribute(items));)
        read_qualifier(reader, attribute, qualifiers);
}

/* (member TYPE NAME QUALIFIERS) */
static ir_field
read_member(struct reader *reader, const struct sexpr *form, const ir_type *owner, uint32_t index)
{
    struct items items = reader_open(reader, form);
    ir_field field = {.type = reader_take_type(reader, &items), .place = form->place};
    const struct sexpr *name = reader_take_word(reader, &items, "a name");
    union map_value *known = map_at(&reader->fields, owner, (uintptr_t)name->word);
    field.name = name->word->text;
    if (known->number || strpbrk(field.name, "\"\\:"))
        READER_FAIL(reader, name, "'%s' cannot be the name of this member", field.name);
    known->number = index + 1;
    reader_take_qualifiers(reader, &items, &field.qualifiers);
    field.qualifiers.directives = reader_take_directives(reader, &items, IR_OWNER_MEMBER);
    reader_close(reader, &items);
    return field;
}

/* (reference NAME) */
void
read_reference(struct reader *reader, const struct sexpr *form)
{
    struct items items = reader_open(reader, form);
    ir_type *type = ir_reference_type(reader->arena, "");
    type->name =
        reader_bind(reader, reader_take_word(reader, &items, "a name"), READER_STRUCTS, type);
    reader_close(reader, &items);
}

/* (reference TYPE ALIGNMENT), in a block */
static void
read_reference_of(struct reader *reader, const struct sexpr *form, ir_type *block)
{
    struct items items = reader_open(reader, form);
    block->reference = reader_take_type(reader, &items);
    const struct sexpr *digits = reader_take_word(reader, &items, "an alignment");
    block->alignment = reader_count(reader, digits, digits->word->text);
    reader_close(reader, &items);
    if (!ir_is_reference(block->reference) ||
        map_at(&reader->fields, block->reference, 0)->number++)
        READER_FAIL(reader, form, "this needs a reference that no other block has");
    if (!block->alignment || block->alignment & (block->alignment - 1))
        READER_FAIL(reader, digits, "an alignment must be a power of two");
}

static bool
is_for_interface(const ir_qualifiers *qualifiers)
{
    return qualifiers->layouts_given || qualifiers->system_value ||
           qualifiers->flags &
               (IR_FLAGS_INTERPOLATION | IR_FLAG_PATCH | IR_FLAG_INVARIANT | IR_FLAGS_MEMORY);
}

/* (struct NAME MEMBER...) or (block NAME [:PACKING] [REFERENCE] MEMBER...) */
void
read_struct(struct reader *reader, const struct sexpr *form)
{
    struct items items = reader_open(reader, form);
    const struct sexpr *word = reader_take_word(reader, &items, "a name");
    bool is_block = sexpr_is_form(form, "block");
    const struct sexpr *attribute = is_block ? reader_take_attribute(&items) : NULL;
    ir_packing packing = IR_PACKING_NONE;
    if (attribute)
        READER_CHOOSE(reader, attribute, attribute->word->text + 1, packing, 1,
                      IR_PACKING_SCALAR + 1, ir_packing_name, "a packing");

    const struct sexpr *reference = is_block ? reader_take_form(&items, "reference") : NULL;
    /* Its address is its members' key, but its name is bound last, so it cannot hold itself. */
    ir_type *type = ARENA_NEW(reader->arena, ir_type);
    VECTOR(ir_field) fields = {0};
    for (const struct sexpr *member; (member = reader_take_form(&items, "member"));) {
        ir_field field = read_member(reader, member, type, fields.count);
        bool is_handle = field.type->contains & IR_ANY(IMAGE) &&
                         reader->shader->has_property[IR_PROPERTY_HANDLES];
        if (!is_block && !is_handle && is_for_interface(&field.qualifiers))
            READER_FAIL(reader, member, "only the member of a block can have such qualifiers");
        VECTOR_PUSH(reader->arena, &fields, field);
    }
    reader_close(reader, &items);
    if (fields.count == 0)
        READER_FAIL(reader, form, "a struct needs a member");

    const char *name = reader_bind(reader, word, READER_STRUCTS, type);
    *type = is_block ? *ir_block_type(reader->arena, name, fields.items, fields.count, packing)
                     : *ir_struct_type(reader->arena, name, fields.items, fields.count);
    if (reference)
        read_reference_of(reader, reference, type);
    within_limits(reader, form, type);
}
