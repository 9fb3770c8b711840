/*
 * Completion. The source is cut off at the cursor, and a name of the index's own is put there. The
 * parser closes what is open, as at the end of any file. When the checker meets that name, it has
 * the very scope, or the type before the dot, that the user sees.
 */
#include "glsl/check/interface.h"
#include "glsl/check/parametric.h"
#include "glsl/check/types.h"
#include "index/entries.h"

RARE_FILE

static const char cursor_name[] = "__cursor_of_glir";

bool
is_cursor(const struct index *index, const struct atom *name)
{
    return index->cursor && atom_is(name, cursor_name);
}

bool
cut_at_cursor(struct index *index, struct source_file *file)
{
    if (!string_equals(file->name, index->cursor->file))
        return false;
    uint32_t size = source_start_of_name(file, index->cursor->start);
    index->follows_dot = size > 0 && file->text[size - 1] == '.';
    struct text text = {.arena = index->arena};
    text_append(&text, file->text, size);
    text_add(&text, cursor_name);
    file->text = text_string(&text);
    file->size = text.bytes.count;
    index->sources->end = file->start + file->size;
    return true;
}

/* ---- Names */

struct lister {
    struct name_sink sink;
    struct index *index;
};

static void
list_word(struct index *index, glir_symbol_kind kind, const char *word)
{
    list_entry(index, entry_of_word(index, kind, atom_of(index->observer.checker->atoms, word)));
}

/* A variable is there if the checker takes it without an error. None is reported in this run. */
static void
take_builtin(struct name_sink *sink, const char *spelling)
{
    struct index *index = ((struct lister *)sink)->index;
    struct checker *checker = index->observer.checker;
    struct atom *name = *spelling ? atom_of(checker->atoms, spelling) : NULL;
    uint32_t errors = index->diagnostics->errors;
    if (!name || name->macro)
        return;
    if (is_builtin_name(name)) {
        const struct symbol *symbol = find_symbol(checker, name, 0);
        if (symbol && symbol->kind < SYMBOL_BLOCK && errors == index->diagnostics->errors)
            list_entry(index, entry_of_symbol(index, symbol));
    } else if (is_keyword_here(checker, name)) {
        list_word(index, name->token == TOKEN_TYPE ? GLIR_SYMBOL_TYPE : GLIR_SYMBOL_KEYWORD,
                  spelling);
    } else if (!name->symbol && is_builtin_function(checker->language, name)) {
        list_entry(index, entry_of_builtin(index, name));
    }
}

/* One that has rules of its own in place of a signature. */
static void
take_special(struct name_sink *sink, const char *name)
{
    list_word(((struct lister *)sink)->index, GLIR_SYMBOL_FUNCTION, name);
}

static void
take_layout(struct name_sink *sink, const char *name)
{
    list_word(((struct lister *)sink)->index, GLIR_SYMBOL_LAYOUT, name);
}

static void
list_declared(struct index *index, const struct checker *checker)
{
    for (uint32_t i = checker->symbols.count; i-- > 0;) {
        const struct symbol *symbol = checker->symbols.items[i];
        struct entry *entry = map_get(&index->known, symbol, 0).pointer;
        if (entry && symbol->kind != SYMBOL_BLOCK && symbol->name->symbol == symbol)
            list_entry(index, entry);
    }
}

void
list_scope(struct index *index)
{
    struct checker *checker = index->observer.checker;
    index->has_completed = true;
    if (index->follows_dot) /* and the checker has not come as far as that */
        return;
    if (checker)
        list_declared(index, checker);
    for (uint32_t i = 0; i < index->entries.count; i++) {
        struct entry *entry = index->entries.items[i];
        if (entry->macro && entry->macro == entry->atom->macro && !is_cursor(index, entry->atom))
            list_entry(index, entry);
    }
    if (!checker || !checker->shader)
        return;
    /* If the checker has given up, its own list may have been on the stack. */
    divert(checker, &checker->shader->initializers);
    struct lister lister = {{take_builtin}, index};
    list_builtin_names(checker, &lister.sink);
    for (size_t i = 0; ir_builtin_type(i); i++)
        take_builtin(&lister.sink, ir_builtin_type(i)->keyword);
    keyword_list_aliases(&lister.sink);
    lister.sink.take = take_special;
    list_cooperative_functions(checker, &lister.sink);
    if (HAS(checker, FEATURE_DEBUG_PRINTF))
        take_special(&lister.sink, "debugPrintfEXT");
    if (HAS(checker, FEATURE_ABORT))
        take_special(&lister.sink, "abortEXT");
    lister.sink.take = take_layout;
    list_layout_ids(checker, &lister.sink);
}

void
complete_in_scope(struct index *index)
{
    list_scope(index);
    diagnostics_give_up(index->diagnostics);
}

/* ---- After a dot */

/* Each letter, and each run of them in order. There are hundreds more, which nobody looks up. */
static void
list_swizzles(struct index *index, const ir_type *type)
{
    static const char sets[][5] = {"xyzw", "rgba", "stpq"};
    struct atom_table *atoms = index->observer.checker->atoms;
    for (size_t set = 0; set < COUNT_OF(sets); set++) {
        for (unsigned length = 1; length <= type->rows; length++) {
            for (unsigned first = 0; first + length <= type->rows; first++)
                list_entry(index,
                           entry_of_swizzle(index, type,
                                            atom_intern(atoms, sets[set] + first, length)->text));
        }
    }
}

void
complete_selection(struct index *index, const ir_type *whole)
{
    struct checker *checker = index->observer.checker;
    index->has_completed = true;
    for (uint32_t i = 0; ir_is_struct(whole) && i < whole->length; i++)
        list_entry(index, entry_of_field(index, whole, &whole->fields[i]));
    if (ir_is_vector(whole) || (ir_is_scalar(whole) && HAS(checker, FEATURE_PACK_420)))
        list_swizzles(index, whole);
    if (HAS(checker, ir_is_array(whole) ? FEATURE_GLSL_120 : FEATURE_VECTOR_LENGTH) &&
        !ir_is_struct(whole) && !ir_is_scalar(whole) && ir_part_count(whole) + ir_is_array(whole)) {
        struct entry *method = entry_for(index, index, 0, GLIR_SYMBOL_FUNCTION, "length", 0);
        method->symbol.declaration = "int length()";
        list_entry(index, method);
    }
    diagnostics_give_up(index->diagnostics);
}
