/*
 * The scanner of one piece of text. scanner.l has the rules, and scan_ahead.c the way round them
 * for the commonest tokens.
 */
#pragma once

#include "glsl/pp/token.h"

enum { SCANNER_MOST_AHEAD = 64 };

_Static_assert((int)SOURCE_PADDING >= SORT_KEY_SIZE, "for atom_intern_padded()");

struct scanner {
    struct atom_table *atoms;
    void *flex;
    char *text, *at;
    uint32_t size;
    source_place start;
    uint8_t flags;        /* of the token at `at` */
    bool is_in_directive; /* so a line's end is a token. It changes only where nothing is ahead */

    /* Scanned but not yet taken. Any that the parser cannot take as it is comes last. */
    const struct token *next, *end;
    struct token ahead[SCANNER_MOST_AHEAD];
};

/* `text` has SOURCE_PADDING after it, and is written to. `flex` starts as NULL, or is reused. */
void scanner_open(struct scanner *scanner, struct atom_table *atoms, char *text, size_t size,
                  source_place start);
/* Scans one token ahead, where <name> is a string. Nothing may be ahead yet. */
void scanner_scan_header(struct scanner *scanner);
/* The token at `at`, by Flex's rules alone. */
void scanner_match(struct scanner *scanner, struct token *token);
void scanner_scan_ahead(struct scanner *scanner);
/* In a directive, tokens are scanned one at a time, but for this. Nothing may be ahead yet. */
void scanner_scan_line(struct scanner *scanner);
/* These two drop text unscanned. This goes to the end of the line, if it can. */
void scanner_pass_line(struct scanner *scanner);
/* From the start of a line, to that of the first which may be a conditional or open a comment. */
void scanner_pass_plain_lines(struct scanner *scanner);

static inline void
scanner_next(struct scanner *scanner, struct token *token)
{
    if (scanner->next == scanner->end)
        scanner_scan_ahead(scanner);
    *token = *scanner->next++;
}
