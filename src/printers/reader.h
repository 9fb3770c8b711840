/* What the parts of the IR reader share. It builds just what the text says, and folds nothing. */
#pragma once

#include "ir/directive.h"
#include "ir/queries.h"
#include "printers/sexpr.h"

enum reader_space { READER_VARIABLES, READER_FUNCTIONS, READER_STRUCTS };

struct reader {
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct atom_table atoms;
    struct map names;  /* from an atom and a reader_space */
    struct map fields; /* from a struct and an atom to the field's index, from 1 */
    ir_shader *shader;
};

/* The items of a list that are still to be read. */
struct items {
    const struct sexpr *list, *next;
};

#define READER_FAIL(reader, item, ...) \
    report_fatal((reader)->diagnostics, CODE_INVALID_IR, (item)->place, __VA_ARGS__)

/* ---- read_words.c */

/* The items after the head of a form. */
struct items reader_open(struct reader *reader, const struct sexpr *form);
void reader_close(struct reader *reader, const struct items *items);
const struct sexpr *reader_take(struct reader *reader, struct items *items, const char *what);
const struct sexpr *reader_take_word(struct reader *reader, struct items *items, const char *what);
/* The next item if it is a form with this head, or else NULL. */
const struct sexpr *reader_take_form(struct items *items, const char *head);
/* The next item if it starts with a colon, or else NULL. */
const struct sexpr *reader_take_attribute(struct items *items);
/* What follows `:name=` in the attribute, "" for `:name` alone, and NULL for any other. */
const char *reader_attribute_value(const struct sexpr *attribute, const char *name);
uint32_t reader_count(struct reader *reader, const struct sexpr *item, const char *digits);

/* As ir_spell_string() writes it. */
const char *reader_take_string(struct reader *reader, struct items *items);
/* Binds a word such as x@2, and returns the name in it. */
const char *reader_bind(struct reader *reader, const struct sexpr *word, enum reader_space space,
                        void *thing);
void *reader_look_up(struct reader *reader, const struct sexpr *word, enum reader_space space);

/* Sets `result` to the number from `first` to before `count` that `name_of` calls `text`. */
#define READER_CHOOSE(reader, item, text, result, first, count, name_of, what)                 \
    do {                                                                                       \
        for ((result) = (first); (result) < (count) && !string_equals(name_of(result), text);) \
            (result)++;                                                                        \
        if ((result) == (count))                                                               \
            READER_FAIL(reader, item, "'%s' is not %s", text, what);                           \
    } while (0)

/* ---- read_types.c */

const ir_type *reader_take_type(struct reader *reader, struct items *items);
void reader_take_qualifiers(struct reader *reader, struct items *items, ir_qualifiers *qualifiers);
void read_reference(struct reader *reader, const struct sexpr *form);
void read_struct(struct reader *reader, const struct sexpr *form);

/* ---- read_arguments.c */

const ir_type *read_parametric_type(struct reader *reader, const struct sexpr *form);
/* Those that come next, if any. */
ir_directive *reader_take_directives(struct reader *reader, struct items *items, ir_owner owner);
const ir_intrinsic_info *read_instruction(struct reader *reader, const struct sexpr *form,
                                          bool has_result);

/* ---- read_rvalues.c */

ir_rvalue *reader_take_rvalue(struct reader *reader, struct items *items);
/* The rvalue of a `(name rvalue)` that comes next, or else NULL. */
ir_rvalue *reader_take_named_rvalue(struct reader *reader, struct items *items, const char *name);
