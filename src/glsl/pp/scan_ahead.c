/*
 * Scanning a run of tokens at once. Flex pays a table lookup for each byte, which has to wait for
 * the one before, and a jump for each match. So what needs no automaton is taken here: space,
 * comments, names, plain numbers and signs of one character. Whatever else there is, or might be,
 * is left to the rules of scanner.l.
 */
#include "glsl/pp/scanner.h"

/* What a byte may begin. For a sign, that is its kind of token, which is less than any of these. */
enum start { FOR_FLEX = 0, BLANK = TOKEN_PARAMETER + 1, LINE_END, DIGIT, LETTER };

#define TWO(at, start) [at] = (start), [(at) + 1] = (start)
#define EIGHT(at, start) \
    TWO(at, start), TWO((at) + 2, start), TWO((at) + 4, start), TWO((at) + 6, start)
#define ALPHABET(at) \
    EIGHT(at, LETTER), EIGHT((at) + 8, LETTER), EIGHT((at) + 16, LETTER), TWO((at) + 24, LETTER)

/* clang-format off */
static const uint8_t starts[256] = {
    ALPHABET('a'), ALPHABET('A'), ['_'] = LETTER, EIGHT('0', DIGIT), TWO('8', DIGIT),
    [' '] = BLANK, ['\t'] = BLANK, ['\n'] = LINE_END, ['\r'] = LINE_END,
    ['('] = TOKEN_LEFT_PAREN,   [')'] = TOKEN_RIGHT_PAREN,
    ['['] = TOKEN_LEFT_BRACKET, [']'] = TOKEN_RIGHT_BRACKET,
    ['{'] = TOKEN_LEFT_BRACE,   ['}'] = TOKEN_RIGHT_BRACE,
    ['.'] = TOKEN_DOT,   [','] = TOKEN_COMMA,    [';'] = TOKEN_SEMICOLON,
    [':'] = TOKEN_COLON, ['?'] = TOKEN_QUESTION, ['='] = TOKEN_ASSIGN,
    ['+'] = TOKEN_PLUS,  ['-'] = TOKEN_MINUS,    ['*'] = TOKEN_STAR, ['/'] = TOKEN_SLASH,
};

/* A sign is a whole token unless a byte of its group follows it. */
enum { EQUALS = BIT(0), ADDING = BIT(1), COMMENTING = BIT(2), FRACTION = BIT(3) };

static const uint8_t groups_of_sign[256] = {
    ['='] = EQUALS, ['*'] = EQUALS, ['/'] = EQUALS | COMMENTING,
    ['+'] = EQUALS | ADDING, ['-'] = EQUALS | ADDING, ['.'] = FRACTION,
};
static const uint8_t group_of_follower[256] = {
    ['='] = EQUALS, ['+'] = ADDING, ['-'] = ADDING, ['/'] = COMMENTING, ['*'] = COMMENTING,
    EIGHT('0', FRACTION), TWO('8', FRACTION),
};
/* clang-format on */

static unsigned
start_at(const char *at)
{
    return starts[(uint8_t)*at];
}

static bool
is_whole_sign(const char *at)
{
    return !(groups_of_sign[(uint8_t)at[0]] & group_of_follower[(uint8_t)at[1]]);
}

/* NULL if no comment starts here, or it is never closed. */
static char *
after_comment(char *at)
{
    if (at[0] == '/' && at[1] == '/')
        return at + strcspn(at, "\r\n");
    char *close = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return close ? close + 2 : NULL;
}

static char *
after_name(char *at)
{
    while (start_at(++at) >= DIGIT)
        continue;
    return at;
}

static char *
after_digits(char *at)
{
    while (start_at(at) == DIGIT)
        at++;
    return at;
}

/* NULL if there is more to it than digits and a point. */
static char *
after_plain_number(char *at)
{
    at = after_digits(at);
    if (*at == '.')
        at = after_digits(at + 1);
    return start_at(at) == LETTER ? NULL : at;
}

static struct atom *
atom_for(const struct scanner *scanner, const char *start, const char *end)
{
    return scanner->is_skipping ? NULL
                                : atom_intern_padded(scanner->atoms, start, (size_t)(end - start));
}

/* Fills in tokens up to `limit`, or to one that takes Flex. Returns the first that it did not. */
static struct token *
scan_plain(struct scanner *scanner, struct token *token, const struct token *limit)
{
    char *at = scanner->at, *after;
    unsigned flags = scanner->flags;
    while (token < limit) {
        bool is_spaced = *at == ' '; /* so often that a branch would cost more */
        at += is_spaced;
        flags |= is_spaced * TOKEN_AFTER_SPACE;

        unsigned start = start_at(at);
        source_place place = scanner->start + (source_place)(at - scanner->text);
        if (start >= DIGIT) {
            after = start == LETTER ? after_name(at) : after_plain_number(at);
            if (!after)
                break;
            *token++ = (struct token){start == LETTER ? TOKEN_NAME : TOKEN_NUMBER, flags, place,
                                      atom_for(scanner, at, after)};
            at = after;
            flags = 0;
        } else if (start != FOR_FLEX && start < BLANK && is_whole_sign(at)) {
            *token++ = (struct token){start, flags, place, NULL};
            at++;
            flags = 0;
        } else if (start == BLANK || (start == LINE_END && !scanner->is_in_directive)) {
            flags |= TOKEN_AFTER_SPACE | (start == LINE_END ? TOKEN_STARTS_LINE : 0);
            while (start_at(++at) == BLANK)
                continue;
        } else if ((after = after_comment(at))) {
            at = after;
            flags |= TOKEN_AFTER_SPACE;
        } else {
            break;
        }
    }
    scanner->at = at;
    scanner->flags = (uint8_t)flags;
    return token;
}

static bool
concerns_preprocessor(const struct token *token)
{
    return token->kind == TOKEN_END || token->kind >= TOKEN_HASH;
}

void
scanner_scan_ahead(struct scanner *scanner)
{
    struct token *token = scanner->ahead;
    const struct token *limit = token + (scanner->is_in_directive ? 1 : SCANNER_MOST_AHEAD);
    while ((token = scan_plain(scanner, token, limit)) < limit) {
        scanner_match(scanner, token);
        if (concerns_preprocessor(token++))
            break;
    }
    scanner->next = scanner->ahead;
    scanner->end = token;
}
