/* Hearing the checker. A thing gets its entry when it is declared, or a built-in one when it is
 * first named. */
#include "glsl/check/types.h"
#include "index/entries.h"

RARE_FILE

/* ---- Entries */

struct entry *
entry_for(struct index *index, const void *key, uint64_t number, glir_symbol_kind kind,
          const char *name, source_place place)
{
    union map_value *known = map_at(&index->known, key, number);
    if (known->pointer)
        return known->pointer;
    struct entry *entry = known->pointer = ARENA_NEW(index->arena, struct entry);
    entry->symbol.kind = kind;
    entry->symbol.index = SIZE_MAX;
    entry->symbol.name = name;
    entry->symbol.offset = entry->symbol.size = -1;
    entry->place = place;
    VECTOR_PUSH(index->arena, &index->entries, entry);
    return entry;
}

struct entry *
entry_of_word(struct index *index, glir_symbol_kind kind, const struct atom *name)
{
    return entry_for(index, name, 1 + kind, kind, name->text, 0);
}

/* One that the shader has not declared belongs to a built-in type. */
struct entry *
entry_of_field(struct index *index, const ir_type *type, const ir_field *field)
{
    struct entry *entry = map_get(&index->known, field->name, field->place).pointer;
    if (!entry || entry->symbol.kind != GLIR_SYMBOL_MEMBER)
        entry = entry_for(index, field, 0, GLIR_SYMBOL_MEMBER, field->name, 0);
    entry->type = type;
    entry->field = field;
    return entry;
}

struct entry *
entry_of_swizzle(struct index *index, const ir_type *type, const char *letters)
{
    struct entry *entry =
        entry_for(index, letters, (uint64_t)1 << 32 | type->base, GLIR_SYMBOL_SWIZZLE, letters, 0);
    entry->type = ir_vector_type(type->base, (unsigned)strlen(letters));
    return entry;
}

struct entry *
entry_of_symbol(struct index *index, const struct symbol *symbol)
{
    static const uint8_t kinds[] = {
        [SYMBOL_CONSTANT] = GLIR_SYMBOL_CONSTANT, [SYMBOL_TYPE] = GLIR_SYMBOL_TYPE,
        [SYMBOL_FUNCTION] = GLIR_SYMBOL_FUNCTION, [SYMBOL_SUBROUTINE_TYPE] = GLIR_SYMBOL_TYPE,
        [SYMBOL_BLOCK] = GLIR_SYMBOL_BLOCK,       [SYMBOL_ERROR] = GLIR_SYMBOL_VARIABLE};
    /* A struct, a block or a member has its entry already. */
    struct entry *entry =
        symbol->place ? map_get(&index->known, symbol->name->text, symbol->place).pointer : NULL;
    if (!entry || entry->place != symbol->place || (entry->declared && entry->declared != symbol))
        entry = entry_for(index, symbol, 0, kinds[symbol->kind], symbol->name->text, symbol->place);
    map_at(&index->known, symbol, 0)->pointer = entry;
    entry->declared = symbol;
    return entry;
}

struct mention *
mention(struct index *index, struct entry *entry, source_place place, bool declares)
{
    VECTOR_PUSH(index->arena, &index->mentions,
                (struct mention){.place = place, .entry = entry, .declares = declares});
    return &VECTOR_LAST(&index->mentions);
}

static void
define(struct index *index, struct entry *entry, source_place place)
{
    entry->place = place;
    mention(index, entry, place, true);
    if (!index->function)
        VECTOR_PUSH(index->arena, &index->external, entry);
    else if (!entry->symbol.parent && entry != index->function)
        entry->symbol.parent = &index->function->symbol;
}

/* ---- Events */

static void
declare(struct observer *observer, const struct symbol *symbol)
{
    struct index *index = index_of(observer);
    if (is_cursor(index, symbol->name))
        complete_in_scope(index);
    if (symbol->kind == SYMBOL_FUNCTION)
        return;
    struct entry *entry = entry_of_symbol(index, symbol);
    if (!entry->type)
        define(index, entry, symbol->place);
}

static void
look_up(struct observer *observer, struct atom *name, const struct symbol *symbol,
        source_place place)
{
    struct index *index = index_of(observer);
    if (is_cursor(index, name))
        complete_in_scope(index);
    /* A name that is unknown gets a symbol too, so that it is reported once. */
    if (!place ||
        (symbol ? symbol->kind > SYMBOL_BLOCK && !map_get(&index->known, symbol, 0).pointer
                : !is_builtin_function_anywhere(name)))
        return;
    struct entry *entry = symbol ? entry_of_symbol(index, symbol) : entry_of_builtin(index, name);
    mention(index, entry, place, false)->is_tentative = entry->symbol.kind == GLIR_SYMBOL_FUNCTION;
}

static void
declare_members(struct observer *observer, const ir_type *type, source_place place)
{
    struct index *index = index_of(observer);
    if (ir_is_builtin_name(type->name))
        return;
    /* A block that references point to has been declared as a type, maybe long before. */
    const struct symbol *earlier =
        type->reference ? atom_of(observer->checker->atoms, type->name)->symbol : NULL;
    struct entry *whole =
        earlier && earlier->kind == SYMBOL_TYPE
            ? entry_of_symbol(index, earlier)
            : entry_for(index, type->name, place,
                        type->is_block ? GLIR_SYMBOL_BLOCK : GLIR_SYMBOL_TYPE, type->name, place);
    whole->type = type;
    if (*type->name)
        define(index, whole, place);
    for (uint32_t i = 0; i < type->length; i++) {
        const ir_field *field = &type->fields[i];
        entry_for(index, field->name, field->place, GLIR_SYMBOL_MEMBER, field->name, field->place);
        struct entry *member = entry_of_field(index, type, field);
        member->symbol.parent = &whole->symbol;
        mention(index, member, field->place, true);
    }
}

static void
select_from(struct observer *observer, const ir_type *whole, const struct atom *name,
            source_place place)
{
    struct index *index = index_of(observer);
    if (is_cursor(index, name))
        complete_selection(index, whole);
    uint32_t field = ir_is_struct(whole) ? find_field(observer->checker, whole, name) : 0;
    bool is_swizzle = whole->class_bits & IR_GENTYPES && name->length <= 4 &&
                      strspn(name->text, "xyzwrgbastpq") == name->length;
    uint64_t before = map_at(&index->selections, name->text, place)->number++;
    if (field || is_swizzle)
        mention(index,
                field ? entry_of_field(index, whole, &whole->fields[field - 1])
                      : entry_of_swizzle(index, whole, name->text),
                place, false)
            ->selection = (uint32_t)before + 1;
}

static void
declare_function(struct observer *observer, const ir_function *function,
                 const struct ast_declaration *declaration)
{
    struct index *index = index_of(observer);
    source_place place = declaration->node.place;
    struct entry *entry =
        entry_for(index, function, 0, GLIR_SYMBOL_FUNCTION, declaration->name->text, place);
    /* The name alone stands for the first overload, and the others follow that. */
    const struct symbol *symbol = find_callee(observer->checker, declaration->name);
    union map_value *first = map_at(&index->known, symbol, 0);
    struct entry *last = first->pointer = first->pointer ? first->pointer : entry;
    if (!entry->function && last != entry) {
        while (last->symbol.overload)
            last = (struct entry *)last->symbol.overload;
        last->symbol.overload = &entry->symbol;
    }
    entry->function = function;
    if (!declaration->body && entry->place != place) {
        mention(index, entry, place, true);
        return;
    }
    define(index, entry, place);
    if (declaration->body)
        index->function = entry;
}

static void
call(struct observer *observer, struct atom *name, const struct candidate *chosen,
     source_place place)
{
    struct index *index = index_of(observer);
    struct entry *entry = chosen->overload
                              ? map_get(&index->known, chosen->overload->function, 0).pointer
                              : entry_of_call(index, name, chosen);
    if (!entry) /* a subroutine uniform, which was looked up as a variable */
        return;
    map_at(&index->calls, name->text, place)->number = true;
    mention(index, entry, place, false);
}

static void
reach_end(struct observer *observer, source_place place UNUSED)
{
    if (index_of(observer)->cursor)
        complete_in_scope(index_of(observer));
}

static void
end_external(struct observer *observer, source_place first, source_place last)
{
    struct index *index = index_of(observer);
    for (; index->external.count > 0; index->external.count--) {
        VECTOR_LAST(&index->external)->first = first;
        VECTOR_LAST(&index->external)->last = last;
    }
    index->function = NULL;
}

struct index *
index_create(struct glsl_job *job, const glir_range *cursor)
{
    struct index *index = ARENA_NEW(job->arena, struct index);
    struct observer *observer = job->observer = &index->observer;
    index->arena = index->known.arena = index->calls.arena = index->selections.arena =
        index->bodies.arena = index->first_readings.arena = index->macros.arena =
            index->tables.macros.arena = job->arena;
    index->diagnostics = job->diagnostics;
    index->sources = job->diagnostics->sources;
    index->cursor = cursor;
    job->diagnostics->reads_on = true;
    job->diagnostics->muted = cursor != NULL;

    listen_to_preprocessor(observer);
    observer->declare = declare;
    observer->look_up = look_up;
    observer->declare_members = declare_members;
    observer->select = select_from;
    observer->declare_function = declare_function;
    observer->call = call;
    observer->reach_end = reach_end;
    observer->end_external = end_external;
    return index;
}
