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

struct bracket {
    struct word callee;
    unsigned commas;
};

struct scan {
    const char *at, *end;
    struct cursor cursor;
    struct word last; /* the token before, if that is a name */
    VECTOR(struct bracket) open;
    size_t open_before_directive;
};

/* Up to an offset. */
struct scan start_scan(const struct buffer *text, size_t end);
/* The next name, keyword or number outside comments and strings. It is empty at the end. */
struct word next_word(struct scan *scan);
void end_scan(struct scan *scan);

struct cursor read_cursor(const struct buffer *text, glir_position position);
bool word_is(struct word word, const char *text);
