/*
 * Source files, and places in them. A place is one number: the files lie end to end in one range.
 * Lines and columns are worked out only when somebody asks.
 */
#pragma once

#include "glir/tools.h"
#include "util/vector.h"

typedef uint32_t source_place; /* 0 is no place */

/* A backslash and line end that were taken out before scanning. */
struct source_splice {
    uint32_t offset;  /* in the scanned text */
    uint32_t removed; /* bytes, by this splice and those before it */
};

/* From this physical line on, a #line directive holds. */
struct source_mark {
    uint32_t physical_line, line, number;
    const char *name;
};

struct source_file {
    const char *name;
    const char *text;    /* as given, less any byte order mark */
    const char *padding; /* of a copy. While the text ends there, the scanner can do with that */
    uint32_t size;
    source_place start;
    source_place included_at; /* the name in the #include that opened it, or 0 */
    VECTOR(struct source_splice) splices;
    VECTOR(struct source_mark) marks;
    VECTOR(uint32_t) line_starts;
};

/* The last position that was asked for. The next one in its line is counted from there. */
struct source_cursor {
    const struct source_file *file;
    uint32_t offset;
    glir_position position;
};

struct sources {
    struct arena *arena;
    VECTOR(struct source_file *) files;
    source_place end;
    size_t room; /* for further text, in bytes */
    struct source_cursor cursor;
};

struct source_location {
    const char *name;
    uint32_t number; /* of the source string, as __FILE__ gives it */
    uint32_t line, column, physical_line;
    const char *line_text; /* not terminated */
    uint32_t line_length;
};

/* The name and the text must outlive the sources. Returns NULL if there is too much text. */
struct source_file *sources_add(struct sources *sources, const char *name, const char *text,
                                size_t size);
/* The same, but the text need not last. */
struct source_file *sources_add_copy(struct sources *sources, const char *name, const char *text,
                                     size_t size);
/*
 * Adds the files of another compilation, which must outlive these sources. Its places then lie
 * `*shift` further on. Returns false if there is too much text.
 */
bool sources_append(struct sources *sources, const struct sources *other, source_place *shift);

/* Copies what the files have elsewhere, after which sources_locate() only reads. */
void sources_detach(struct sources *sources);

/* The scanner reads this far past the end of its text, and wants NULs there. */
enum { SOURCE_PADDING = 16 };

/* The text for the scanner, with its continued lines joined, and padding. */
char *source_join_lines(struct sources *sources, struct source_file *file, size_t *size);
/* Renumbers the lines after the one that holds `place`. */
void sources_mark_line(struct sources *sources, source_place place, struct source_mark mark);
struct source_file *sources_file_at(const struct sources *sources, source_place place);
/* No place counts as the start of the first file. */
struct source_location sources_locate(struct sources *sources, source_place place);

/* Where the place is in the text as given, which still has its continued lines. */
uint32_t source_offset_of(const struct source_file *file, source_place place);
/* The physical line, from 1, that holds such an offset. */
uint32_t source_line_at(struct sources *sources, struct source_file *file, uint32_t offset);
/* The length of the line end at such an offset, or 0. */
uint32_t source_line_end_at(const struct source_file *file, uint32_t offset);

/* ---- ranges.c. The first three move the cursor, so they write even to detached sources. */

glir_position sources_position(struct sources *sources, source_place place);
/*
 * From the start of the token at `first` to the end of that at `last`; only the first token if the
 * two are out of order or in different files. Where no token starts, or for no place, it is empty.
 */
glir_range sources_range(struct sources *sources, source_place first, source_place last);
/* The same for the ends of an expression: it also takes in the brackets that those leave out. */
glir_range sources_balanced_range(struct sources *sources, source_place first, source_place last);
/* Whether the text there is this name. It is not if the body of a macro made the token. */
bool sources_spell(const struct sources *sources, source_place place, const char *name);
/* The bytes of the UTF-8 character at the offset. A byte that starts none is one. */
uint32_t source_character_length(const struct source_file *file, uint32_t at);
/* The offset of the name that ends at the position, or of the position itself if none does. */
uint32_t source_start_of_name(const struct source_file *file, glir_position position);
