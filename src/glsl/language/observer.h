/*
 * Whoever wants to know what the front end finds out about names. A plain compile has no observer,
 * and pays one test for each event.
 */
#pragma once

#include "ir/type.h"
#include "util/atom.h"

struct ast_declaration;
struct candidate;
struct checker;
struct ir_function;
struct token;

enum macro_event {
    MACRO_DEFINED,
    MACRO_TESTED, /* or undefined. It need not exist */
    MACRO_EXPANDED,
    MACRO_EXPANDED_WITHIN, /* another, or that one's arguments */
};

struct observer {
    struct checker *checker; /* which sets this */

    /* ---- The preprocessor */

    /* It may shorten the file, which is the last so far. Returns whether all input ends with it. */
    bool (*open_file)(struct observer *observer, struct source_file *file);
    void (*include)(struct observer *observer, source_place place, const struct atom *path);
    void (*name_macro)(struct observer *observer, const struct token *name, enum macro_event event);
    /* A token for the parser, which the last MACRO_EXPANDED has made. */
    void (*expand_to)(struct observer *observer, const struct token *token);
    /* Whole lines: from that of the one place, up to that of the other. */
    void (*skip)(struct observer *observer, source_place from, source_place to);

    /* ---- The checker */

    /* What the symbol stands for is filled in afterwards. */
    void (*declare)(struct observer *observer, const struct symbol *symbol);
    /* `symbol` is NULL for a name that has no declaration, as a built-in function has none. */
    void (*look_up)(struct observer *observer, struct atom *name, const struct symbol *symbol,
                    source_place place);
    /* A struct or a block, whose name is at the place. */
    void (*declare_members)(struct observer *observer, const ir_type *type, source_place place);
    /* whole . name */
    void (*select)(struct observer *observer, const ir_type *whole, const struct atom *name,
                   source_place place);
    void (*declare_function)(struct observer *observer, const struct ir_function *function,
                             const struct ast_declaration *declaration);
    void (*call)(struct observer *observer, struct atom *name, const struct candidate *chosen,
                 source_place place);
    /* A statement that the end of the input broke off has been checked, and its scope is still
     * open. */
    void (*reach_end)(struct observer *observer, source_place place);
    /* A declaration outside functions has been checked. These are its first token and its last. */
    void (*end_external)(struct observer *observer, source_place first, source_place last);
};

/* For a preprocessor or a checker. */
#define OBSERVE(phase, event, ...)              \
    (__builtin_expect(!(phase)->observer, true) \
         ? (void)0                              \
         : (phase)->observer->event((phase)->observer, __VA_ARGS__))
