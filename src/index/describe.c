/* A symbol's declaration as GLSL, from what the checker made of it, and its value and offset. */
#include "index/entries.h"
#include "ir/layout.h"
#include "printers/printers.h"

RARE_FILE

/* ---- Values */

/* Returns the scalars that follow. What would be too long is left out. */
static const ir_scalar *
spell_value(struct text *out, const ir_type *type, const ir_scalar *values)
{
    enum { LONGEST_VALUE = 400 };
    if (ir_is_scalar(type)) {
        ir_spell_scalar(out, *values, type);
        text_add(out, type->base == IR_BASE_FLOAT ? "" : ir_base_infos[type->base].suffix);
        return values + 1;
    }
    const ir_scalar *end = values + type->components;
    text_format(out, "%s(", ir_type_name(out->arena, type));
    for (uint32_t i = 0; i < ir_part_count(type) && values < end; i++) {
        text_add(out, i ? ", " : "");
        if (out->bytes.count > LONGEST_VALUE) {
            text_add(out, "...");
            break;
        }
        values = spell_value(out, ir_part_type(type, i), values);
    }
    text_add(out, ")");
    return end;
}

static const char *
value_of(struct index *index, const ir_rvalue *value)
{
    const ir_constant *constant = value ? ir_constant_of(value) : NULL;
    if (!constant || ir_is_uncounted(value->type))
        return NULL;
    struct text text = {.arena = index->arena};
    spell_value(&text, value->type, constant->values);
    return text_string(&text);
}

/* ---- Declarations */

static void
spell_typed(struct text *out, const ir_type *type, const char *name)
{
    const char *element = ir_type_name(out->arena, ir_without_arrays(type));
    text_add(out, element);
    text_repeat(out, ' ', *name != '\0');
    text_add(out, name);
    text_add(out, ir_type_name(out->arena, type) + strlen(element));
}

static const char *
storage_of(ir_mode mode)
{
    static const uint8_t storages[IR_MODE_COUNT] = {[IR_MODE_PARAMETER_OUT] = STORAGE_OUT,
                                                    [IR_MODE_PARAMETER_INOUT] = STORAGE_INOUT,
                                                    [IR_MODE_SPECIALIZATION] = STORAGE_CONST,
                                                    [IR_MODE_INPUT] = STORAGE_IN,
                                                    [IR_MODE_OUTPUT] = STORAGE_OUT,
                                                    [IR_MODE_UNIFORM] = STORAGE_UNIFORM,
                                                    [IR_MODE_BUFFER] = STORAGE_BUFFER,
                                                    [IR_MODE_PUSH_CONSTANT] = STORAGE_UNIFORM,
                                                    [IR_MODE_SHARED_BLOCK] = STORAGE_SHARED,
                                                    [IR_MODE_SHADER_RECORD] = STORAGE_BUFFER,
                                                    [IR_MODE_HEAP_DESCRIPTOR] = STORAGE_UNIFORM,
                                                    [IR_MODE_HEAP_UNIFORM] = STORAGE_UNIFORM,
                                                    [IR_MODE_HEAP_BUFFER] = STORAGE_BUFFER};
    return storage_name(storages[mode] ? storages[mode] : STORAGE_OF_MODE + mode);
}

static void
add_word(struct text *out, const char *word)
{
    if (!*word)
        return;
    text_add(out, word);
    text_add(out, " ");
}

/* Those that the IR and GLSL call by the same names. */
static void
spell_qualifiers(struct text *out, const ir_qualifiers *qualifiers, ir_mode mode)
{
    struct text layout = {.arena = out->arena};
    for (ir_layout id = 0; id <= IR_LAYOUT_CONSTANT_ID; id++) {
        if (ir_has_layout(qualifiers, id) && id != IR_LAYOUT_OFFSET)
            text_format(&layout, ", %s = %u", ir_layout_name(id), qualifiers->layout[id]);
    }
    if (qualifiers->format)
        text_format(&layout, ", %s", ir_image_format_name(qualifiers->format));
    text_add(&layout, mode == IR_MODE_PUSH_CONSTANT ? ", push_constant" : "");
    if (layout.bytes.count)
        text_format(out, "layout(%s) ", text_string(&layout) + strlen(", "));
    for (unsigned bit = 0; !qualifiers->system_value && bit <= IR_BIT_OF_WRITEONLY; bit++)
        add_word(out, qualifiers->flags & IR_FLAG_AT(bit) ? ir_flag_name(bit) : "");
    add_word(out, storage_of(mode));
}

static void
spell_variable(struct text *out, const ir_variable *variable, const char *name)
{
    spell_qualifiers(out, &variable->qualifiers, variable->mode);
    if (variable->subroutine_type)
        text_format(out, "%s %s", variable->subroutine_type, name);
    else
        spell_typed(out, variable->type, name);
}

static void
spell_function(struct text *out, const ir_function *function, const char *name)
{
    const ir_instruction *first = function->parameters.first;
    /* A subroutine type has the index ahead of its own. */
    first = ir_is_subroutine_type(function) ? first->next : first;
    text_format(out, "%s %s(", ir_type_name(out->arena, function->return_type), name);
    for (const ir_instruction *each = first; each; each = each->next) {
        text_add(out, each == first ? "" : ", ");
        spell_variable(out, ir_as_variable(each), ir_as_variable(each)->name);
    }
    text_add(out, ")");
}

static void
spell_members(struct text *out, const ir_type *type)
{
    enum { MOST_MEMBERS_SHOWN = 64 };
    text_format(out, "%s%s {", type->is_block ? "" : "struct ", type->name);
    for (uint32_t i = 0; i < MIN(type->length, (uint32_t)MOST_MEMBERS_SHOWN); i++) {
        text_add(out, " ");
        spell_typed(out, type->fields[i].type, type->fields[i].name);
        text_add(out, ";");
    }
    text_add(out, type->length > MOST_MEMBERS_SHOWN ? " ... }" : " }");
}

static void
describe_member(struct text *out, glir_symbol *symbol, const ir_type *whole, const ir_field *field)
{
    spell_qualifiers(out, &field->qualifiers, IR_MODE_LOCAL);
    spell_typed(out, field->type, field->name);
    if (!whole->packing || !ir_has_layout(&field->qualifiers, IR_LAYOUT_OFFSET) ||
        whole->contains & IR_ANY(ERROR))
        return;
    symbol->offset = field->qualifiers.layout[IR_LAYOUT_OFFSET];
    if (!ir_is_unsized(field->type))
        symbol->size = (long long)ir_field_extent(whole, field).size;
}

static void
describe_variable(struct index *index, struct text *out, glir_symbol *symbol,
                  const struct symbol *declared)
{
    const ir_variable *variable = declared->variable;
    if (declared->kind == SYMBOL_MEMBER) {
        add_word(out, storage_of(variable->mode));
        spell_typed(out, variable->type->fields[declared->field].type, symbol->name);
        return;
    }
    add_word(out, declared->is_read_only ? "const" : "");
    spell_variable(out, variable, symbol->name);
    if (ir_mode_has(variable->mode, MODE_PARAMETER))
        symbol->kind = GLIR_SYMBOL_PARAMETER;
    if (variable->mode == IR_MODE_SPECIALIZATION) {
        symbol->kind = GLIR_SYMBOL_CONSTANT;
        symbol->value =
            value_of(index, map_get(&index->observer.checker->defaults, variable, 0).constant);
    }
}

/* If the front end gave up halfway through a declaration, its symbol stands for nothing. */
static void
describe_declared(struct index *index, struct text *out, glir_symbol *symbol,
                  const struct symbol *declared)
{
    if (declared->kind <= SYMBOL_MEMBER && declared->variable) {
        describe_variable(index, out, symbol, declared);
    } else if (declared->kind == SYMBOL_CONSTANT && declared->constant) {
        add_word(out, "const");
        spell_typed(out, declared->constant->type, symbol->name);
        symbol->value = value_of(index, declared->constant);
    } else if (declared->kind == SYMBOL_SUBROUTINE_TYPE && declared->overloads) {
        add_word(out, "subroutine");
        spell_function(out, declared->overloads->function, symbol->name);
    } else if (declared->kind == SYMBOL_TYPE && declared->type && ir_is_struct(declared->type)) {
        spell_members(out, declared->type);
    }
}

void
describe(struct index *index, struct entry *entry)
{
    glir_symbol *symbol = &entry->symbol;
    struct text text = {.arena = index->arena};
    if (symbol->declaration)
        return;
    if (entry->macro)
        describe_macro(&text, entry);
    else if (entry->function)
        spell_function(&text, entry->function, symbol->name);
    else if (entry->field)
        describe_member(&text, symbol, entry->type, entry->field);
    else if (symbol->kind == GLIR_SYMBOL_SWIZZLE)
        spell_typed(&text, entry->type, symbol->name);
    else if (entry->type)
        spell_members(&text, entry->type);
    else if (entry->declared)
        describe_declared(index, &text, symbol, entry->declared);
    symbol->declaration = text_string(&text);
}
