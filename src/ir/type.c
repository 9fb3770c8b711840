/*
 * The types that a shader makes for itself, and the questions that can be put to any type. Each
 * sums up its parts when it is made, so that "does it hold a sampler?" is one test of a bit.
 */
#include "ir/type.h"

#include "ir/node.h"
#include "ir/parametric.h"
#include "util/limits.h"
#include "util/text.h"

static uint32_t
saturate(uint64_t count)
{
    return (uint32_t)MIN(count, (uint64_t)LIMIT_TYPE_COMPONENTS + 1);
}

const ir_type *
ir_array_type(ir_types *types, const ir_type *element, uint32_t length,
              ir_variable *length_variable)
{
    if (ir_is_error(element))
        return element;
    union map_value *known =
        length_variable ? map_at(&types->specialized_arrays, element, (uintptr_t)length_variable)
                        : map_at(&types->arrays, element, length);
    if (known->constant)
        return known->constant;

    ir_type *array = ARENA_NEW(types->arrays.arena, ir_type);
    array->kind = IR_TYPE_ARRAY;
    array->class_bits = IR_ANY(ARRAY);
    array->contains = array->class_bits | element->contains | (length ? 0 : IR_UNSIZED_ARRAYS) |
                      (length_variable ? IR_SPECIALIZED_ARRAYS : 0);
    array->depth = element->depth + 1;
    array->components = saturate((uint64_t)element->components * MAX(length, 1));
    array->members = element->members;
    array->length = length;
    array->element = element;
    array->length_variable = length_variable;
    return known->constant = array;
}

static void
summarise_fields(ir_type *type)
{
    type->contains = type->class_bits | (type->is_block ? IR_BLOCKS : 0);
    type->components = type->members = 0;
    for (uint32_t i = 0; i < type->length; i++) {
        const ir_type *field = type->fields[i].type;
        type->contains |= field->contains;
        type->depth = MAX(type->depth, field->depth + 1);
        type->components = saturate((uint64_t)type->components + field->components);
        type->members = saturate((uint64_t)type->members + field->members + 1);
    }
}

ir_type *
ir_struct_type(struct arena *arena, const char *name, ir_field *fields, uint32_t count)
{
    ir_type *type = ARENA_NEW(arena, ir_type);
    type->kind = IR_TYPE_STRUCT;
    type->class_bits = IR_ANY(STRUCT);
    type->name = name;
    type->fields = fields;
    type->length = count;
    summarise_fields(type);
    return type;
}

ir_type *
ir_block_type(struct arena *arena, const char *name, ir_field *fields, uint32_t count,
              ir_packing packing)
{
    ir_type *type = ir_struct_type(arena, name, fields, count);
    type->is_block = true;
    type->packing = packing;
    type->contains |= IR_BLOCKS;
    return type;
}

ir_type *
ir_reference_type(struct arena *arena, const char *name)
{
    ir_type *type = ARENA_NEW(arena, ir_type);
    type->kind = IR_TYPE_REFERENCE;
    type->class_bits = type->contains = IR_REFERENCES;
    type->components = type->rows = type->columns = 1;
    type->name = name;
    return type;
}

void
ir_resize_field(const ir_type *block, uint32_t index, const ir_type *type)
{
    block->fields[index].type = type;
    /* Blocks are never among the static types. */
    summarise_fields((ir_type *)block);
}

const char *
ir_type_excess(const ir_type *type)
{
    if (type->depth > LIMIT_TYPE_DEPTH)
        return "arrays and structs are nested too deeply";
    if (type->members > LIMIT_TYPE_MEMBERS ||
        (ir_is_struct(type) && type->length > LIMIT_STRUCT_MEMBERS))
        return "the type has too many members";
    return type->components > LIMIT_TYPE_COMPONENTS ? "the type is too large" : NULL;
}

uint32_t
ir_steps_to_compare(const ir_type *type)
{
    enum { STEPS_FOR_A_SCALAR = 4 };
    return STEPS_FOR_A_SCALAR * MIN(type->components, (uint32_t)LIMIT_VALUE_COMPONENTS);
}

unsigned
ir_largest_scalar_size(const ir_type *type)
{
    return type->contains & IR_NUMBERS_64                    ? 8
           : type->contains & (IR_NUMBERS_32 | IR_BOOLS)     ? 4
           : type->contains & (IR_NUMBERS_16 | IR_BFLOAT16S) ? 2
                                                             : 1;
}

const ir_type *
ir_without_arrays(const ir_type *type)
{
    while (ir_is_array(type))
        type = type->element;
    return type;
}

uint32_t
ir_element_count(const ir_type *type)
{
    uint32_t count = 1;
    for (; ir_is_array(type); type = type->element)
        count *= MAX(type->length, 1);
    return count;
}

const ir_type *
ir_with_element(ir_types *types, const ir_type *type, const ir_type *element)
{
    if (!ir_is_array(type))
        return element;
    return ir_array_type(types, ir_with_element(types, type->element, element), type->length,
                         type->length_variable);
}

static bool
arguments_are_alike(const ir_argument *a, const ir_argument *b)
{
    if (a->type && b->type)
        return ir_types_are_alike(a->type, b->type);
    if (a->variable && b->variable)
        return string_equals(a->variable->name, b->variable->name);
    return a->type == b->type && a->variable == b->variable && a->number == b->number &&
           a->base == b->base;
}

bool
ir_types_are_alike(const ir_type *a, const ir_type *b)
{
    if (ir_is_parametric(a) && b->kind == a->kind) {
        bool alike = a->constructor == b->constructor && a->length == b->length;
        for (uint32_t i = 0; alike && i < a->length; i++)
            alike = arguments_are_alike(&a->arguments[i], &b->arguments[i]);
        return alike;
    }
    if (ir_is_reference(a) && ir_is_reference(b))
        return string_equals(a->name, b->name);
    if (a == b || !ir_is_aggregate(a) || a->kind != b->kind || a->length != b->length)
        return a == b;
    if (ir_is_array(a))
        return ir_types_are_alike(a->element, b->element);

    bool alike = string_equals(a->name, b->name);
    for (uint32_t i = 0; alike && i < a->length; i++)
        alike = string_equals(a->fields[i].name, b->fields[i].name) &&
                ir_types_are_alike(a->fields[i].type, b->fields[i].type);
    return alike;
}

uint32_t
ir_part_count(const ir_type *type)
{
    if (ir_is_aggregate(type))
        return type->length;
    if (ir_is_matrix(type))
        return type->columns;
    return type->class_bits & (IR_SHORT_VECTORS | IR_ANY_LONG | IR_ANY(COOPERATIVE))
               ? type->components
               : 0;
}

const ir_type *
ir_part_type(const ir_type *type, uint32_t index)
{
    if (ir_is_aggregate(type))
        return ir_is_array(type) ? type->element : type->fields[index].type;
    if (ir_is_cooperative(type))
        return type->arguments[IR_MATRIX_COMPONENT].type;
    return ir_vector_type(type->base, ir_is_matrix(type) ? type->rows : 1);
}

static const char *
name_of_constant(const ir_variable *constant)
{
    return constant->name[0] ? constant->name : "<specialized>";
}

static const char *
parametric_name(struct arena *arena, const ir_type *type)
{
    struct text name = {.arena = arena};
    /* NV's matrices, which are those without a use, are spelt as in fcoopmatNV<16, ...>. */
    const ir_type *in_name =
        ir_is_cooperative(type) && type->length == IR_MATRIX_USE ? type->arguments->type : NULL;
    if (in_name)
        text_format(&name, "%c%s<%u", in_name->base == IR_BASE_DOUBLE ? 'f' : in_name->keyword[0],
                    type->constructor->name, ir_bit_size(in_name->base));
    else
        text_format(&name, ir_is_foreign(type) ? "%s(id = " : "%s<", type->constructor->name);
    for (const ir_argument *own = type->arguments + (in_name != NULL);
         own < type->arguments + type->length; own++) {
        text_add(&name, own > type->arguments ? ", " : "");
        if (own->type || own->variable)
            text_add(&name,
                     own->type ? ir_type_name(arena, own->type) : name_of_constant(own->variable));
        else if (own->base == IR_BASE_BOOL)
            text_add(&name, own->number ? "true" : "false");
        else
            text_format(&name, "%u", own->number);
    }
    text_add(&name, ir_is_foreign(type) ? ")" : ">");
    return text_string(&name);
}

const char *
ir_type_name(struct arena *arena, const ir_type *type)
{
    if (ir_is_parametric(type))
        return parametric_name(arena, type);
    if (!ir_is_aggregate(type))
        return ir_is_reference(type) ? type->name : type->keyword;
    if (ir_is_struct(type))
        return type->name[0] ? type->name : "<unnamed struct>";

    struct text name = {.arena = arena};
    text_add(&name, ir_type_name(arena, ir_without_arrays(type)));
    for (; ir_is_array(type); type = type->element) {
        if (type->length_variable)
            text_format(&name, "[%s]", name_of_constant(type->length_variable));
        else if (type->length)
            text_format(&name, "[%u]", type->length);
        else
            text_add(&name, "[]");
    }
    return text_string(&name);
}

const char *
ir_type_with_article(struct arena *arena, const ir_type *type)
{
    const char *name = ir_type_name(arena, type);
    /* Not u, as in uint. */
    return arena_format(arena, "%s '%s'", strchr("aeioAEIO", name[0]) ? "an" : "a", name);
}

uint32_t
ir_part_offset(const ir_type *type, uint32_t index)
{
    if (!ir_is_struct(type))
        return index * ir_part_type(type, 0)->components;
    uint32_t offset = 0;
    for (uint32_t i = 0; i < index; i++)
        offset += type->fields[i].type->components;
    return offset;
}

uint32_t
ir_part_at(const ir_type *type, uint32_t *offset)
{
    uint32_t index = 0;
    while (*offset >= ir_part_type(type, index)->components)
        *offset -= ir_part_type(type, index++)->components;
    return index;
}
