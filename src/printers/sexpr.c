/* Parses in one loop with a stack of the open lists, so that deep text needs no recursion. */
#include "printers/sexpr.h"

#include "util/limits.h"

RARE_FILE

struct open_list {
    struct sexpr *list;
    struct sexpr **tail;
};

static bool
is_word_byte(char byte)
{
    return byte > ' ' && byte <= '~' && byte != '(' && byte != ')' && byte != ';';
}

/* Where the next item or parenthesis starts. */
static uint32_t
skip_space(const struct source_file *file, uint32_t at)
{
    for (bool in_comment = false; at < file->size; at++) {
        char byte = file->text[at];
        in_comment = byte == ';' || (in_comment && byte != '\n' && byte != '\r');
        if (!in_comment && byte != ' ' && (byte < '\t' || byte > '\r'))
            break;
    }
    return at;
}

static struct sexpr *
add_item(struct arena *arena, struct open_list *open, source_place place)
{
    struct sexpr *item = ARENA_NEW(arena, struct sexpr);
    item->place = place;
    *open->tail = item;
    open->tail = &item->next;
    return item;
}

struct sexpr *
sexpr_parse(struct atom_table *atoms, struct diagnostics *diagnostics,
            const struct source_file *file)
{
    struct sexpr *top = ARENA_NEW(atoms->arena, struct sexpr);
    VECTOR(struct open_list) open = {0};
    refuse_wide_encodings(diagnostics, file);
    top->place = file->start;
    VECTOR_PUSH(atoms->arena, &open, (struct open_list){top, &top->first});

    for (uint32_t at = skip_space(file, 0), end; at < file->size; at = skip_space(file, end)) {
        source_place place = file->start + at;
        end = at + 1;
        if (file->text[at] == '(') {
            struct sexpr *list = add_item(atoms->arena, &VECTOR_LAST(&open), place);
            if (open.count > budget_for_ir_depth(diagnostics->budgets))
                report_fatal(diagnostics, CODE_BUDGET, place, "lists are nested more than %zu deep",
                             budget_for_ir_depth(diagnostics->budgets));
            VECTOR_PUSH(atoms->arena, &open, (struct open_list){list, &list->first});
        } else if (file->text[at] == ')') {
            if (--open.count == 0)
                report_fatal(diagnostics, CODE_INVALID_IR, place, "this ')' closes nothing");
        } else if (is_word_byte(file->text[at])) {
            while (end < file->size && is_word_byte(file->text[end]))
                end++;
            if (end - at > 2 * LIMIT_GL_NAME_LENGTH)
                report_fatal(diagnostics, CODE_INVALID_IR, place, "this word is too long");
            add_item(atoms->arena, &VECTOR_LAST(&open), place)->word =
                atom_intern(atoms, file->text + at, end - at);
        } else {
            report_fatal(diagnostics, CODE_INVALID_IR, place, "stray byte 0x%02x in IR text",
                         (uint8_t)file->text[at]);
        }
    }
    if (open.count > 1)
        report_fatal(diagnostics, CODE_INVALID_IR, VECTOR_LAST(&open).list->place,
                     "this '(' is never closed");
    return top;
}
