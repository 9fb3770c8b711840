/* What the text before the cursor says of the place, with no need for that text to parse. */
#pragma once

#include "positions.h"

/* A name in the text. It is empty if there is none. */
struct word {
    const char *start;
    size_t length;
};

struct cursor {
    bool is_in_prose; /* a comment, a string or a number */
    bool is_in_directive;
    struct word directive; /* its name, unless the cursor is on that */
    char sign;             /* the last one before the name that the cursor is on; 0 after a name */
    struct word callee; /* before the innermost parenthesis that is open, and that follows a name */
    unsigned commas;    /* in that */
    bool is_directly_in_call; /* with no other bracket open within it */
};

struct cursor read_cursor(const struct buffer *text, glir_position position);
bool word_is(struct word word, const char *text);
