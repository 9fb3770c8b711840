/* S-expressions: words, and lists in parentheses. A semicolon starts a comment. */
#pragma once

#include "util/atom.h"
#include "util/diagnostics.h"

struct sexpr {
    struct atom *word; /* NULL for a list */
    source_place place;
    struct sexpr *first; /* of a list's items */
    struct sexpr *next;
};

/* The list of the file's top-level items. A fault in the text is fatal. */
struct sexpr *sexpr_parse(struct atom_table *atoms, struct diagnostics *diagnostics,
                          const struct source_file *file);

/* Whether it is a list that starts with this word. Takes NULL. */
static inline bool
sexpr_is_form(const struct sexpr *item, const char *head)
{
    return item && item->first && item->first->word && atom_is(item->first->word, head);
}
