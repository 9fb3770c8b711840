/* The scanner of one piece of text. scanner.l has the rules. */
#pragma once

#include "glsl/token.h"

struct scanner {
    struct atom_table *atoms;
    void *flex;
    const char *text;
    uint32_t size;
    source_place start;
    uint8_t flags;        /* of the token to come */
    bool is_in_directive; /* so a line's end is a token */
    bool is_skipping;     /* so nothing needs an atom */
    bool is_at_end;
};

/* `text` has two NULs after it, and is written to. The scanner starts as zeroes, or is reused. */
void scanner_open(struct scanner *scanner, struct atom_table *atoms, char *text, size_t size,
                  source_place start);
/* Makes <name> a string, or ends that. */
void scanner_expect_header(struct scanner *scanner, bool expects);
void scanner_next(struct scanner *scanner, struct token *token);
