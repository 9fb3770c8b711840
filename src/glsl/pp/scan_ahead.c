/*
 * Scanning a run of tokens at once. Flex pays a table lookup for each byte, which has to wait for
 * the one before, and a jump for each match. So what needs no automaton is taken here: space,
 * comments, names, most numbers, and signs of one or two characters. Whatever else there is, or
 * might be, is left to the rules of scanner.l. Text that #if drops is mostly not scanned at all.
 */
#include "glsl/pp/runs.h"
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
    ['+'] = TOKEN_PLUS,  ['-'] = TOKEN_MINUS,    ['*'] = TOKEN_STAR,    ['/'] = TOKEN_SLASH,
    ['<'] = TOKEN_LESS,  ['>'] = TOKEN_GREATER,  ['%'] = TOKEN_PERCENT, ['!'] = TOKEN_BANG,
    ['|'] = TOKEN_BAR,   ['^'] = TOKEN_CARET,    ['&'] = TOKEN_AMPERSAND,
};

/* A sign is a whole token unless a byte of its group follows it. */
enum { EQUALS = BIT(0), DOUBLING = BIT(1), COMMENTING = BIT(2), FRACTION = BIT(3) };

static const uint8_t groups_of_sign[256] = {
    ['='] = EQUALS, ['*'] = EQUALS, ['%'] = EQUALS, ['!'] = EQUALS,
    ['/'] = EQUALS | COMMENTING, ['.'] = FRACTION,
    ['+'] = EQUALS | DOUBLING, ['-'] = EQUALS | DOUBLING, ['<'] = EQUALS | DOUBLING,
    ['>'] = EQUALS | DOUBLING, ['&'] = EQUALS | DOUBLING, ['|'] = EQUALS | DOUBLING,
    ['^'] = EQUALS | DOUBLING,
};
static const uint8_t group_of_follower[256] = {
    ['='] = EQUALS, ['/'] = COMMENTING, ['*'] = COMMENTING, EIGHT('0', FRACTION), TWO('8', FRACTION),
    ['+'] = DOUBLING, ['-'] = DOUBLING, ['<'] = DOUBLING, ['>'] = DOUBLING, ['&'] = DOUBLING,
    ['|'] = DOUBLING, ['^'] = DOUBLING,
};

/* The signs of two characters, by the first. */
static const struct {
    uint8_t with_equals, doubled;
} pairs[BLANK] = {
    [TOKEN_ASSIGN] = {TOKEN_EQUAL, FOR_FLEX},
    [TOKEN_BANG] = {TOKEN_NOT_EQUAL, FOR_FLEX},
    [TOKEN_STAR] = {TOKEN_STAR_ASSIGN, FOR_FLEX},
    [TOKEN_SLASH] = {TOKEN_SLASH_ASSIGN, FOR_FLEX},
    [TOKEN_PLUS] = {TOKEN_PLUS_ASSIGN, TOKEN_INCREMENT},
    [TOKEN_MINUS] = {TOKEN_MINUS_ASSIGN, TOKEN_DECREMENT},
    [TOKEN_LESS] = {TOKEN_LESS_EQUAL, TOKEN_SHIFT_LEFT},
    [TOKEN_GREATER] = {TOKEN_GREATER_EQUAL, TOKEN_SHIFT_RIGHT},
    [TOKEN_AMPERSAND] = {TOKEN_AMPERSAND_ASSIGN, TOKEN_AND},
    [TOKEN_BAR] = {TOKEN_BAR_ASSIGN, TOKEN_OR},
};
/* clang-format on */

static unsigned
start_at(const char *at)
{
    return starts[(uint8_t)*at];
}

static source_place
place_of(const struct scanner *scanner, const char *at)
{
    return scanner->start + (source_place)(at - scanner->text);
}

static bool
is_sign(unsigned start)
{
    return start != FOR_FLEX && start < BLANK;
}

static bool
is_whole_sign(const char *at)
{
    return !(groups_of_sign[(uint8_t)at[0]] & group_of_follower[(uint8_t)at[1]]);
}

/* FOR_FLEX unless it is a sign of just two characters. */
static unsigned
pair_at(const char *at, unsigned first)
{
    if (at[1] == '=')
        return pairs[first].with_equals;
    return at[1] == at[0] && at[2] != '=' ? pairs[first].doubled : FOR_FLEX;
}

/* NULL if no comment starts here, or it is never closed. */
static char *
after_comment(char *at)
{
    if (at[0] == '/' && at[1] == '/')
        return first_of(at, '\r', '\n', '\n');
    char *close = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return close ? close + 2 : NULL;
}

/* NULL if it may go on with the sign of an exponent. */
static char *
after_number(char *at)
{
    while (start_at(at) == DIGIT)
        at++;
    at = after_word(at + (*at == '.'));
    return (at[-1] | ('a' ^ 'A')) == 'e' && (*at == '+' || *at == '-') ? NULL : at;
}

/* Fills in tokens up to `limit`, as far as it can. Returns the first that it did not. */
static struct token *
scan_plain(struct scanner *scanner, struct token *token, const struct token *limit)
{
    struct atom_table *atoms = scanner->atoms;
    char *at = scanner->at, *after;
    unsigned flags = scanner->flags;
    while (token < limit) {
        bool is_spaced = *at == ' '; /* so often that a branch would cost more */
        at += is_spaced;
        flags |= is_spaced * TOKEN_AFTER_SPACE;

        unsigned start = start_at(at), pair;
        source_place place = place_of(scanner, at);
        if (start >= DIGIT) {
            if (!(after = start == LETTER ? after_word(at) : after_number(at)))
                break;
            *token =
                (struct token){start == LETTER ? TOKEN_NAME : TOKEN_NUMBER, flags, place, NULL};
            token++->atom = atom_intern_padded(atoms, at, (size_t)(after - at));
            at = after;
            flags = 0;
        } else if (is_sign(start) && is_whole_sign(at)) {
            *token++ = (struct token){start, flags, place, NULL};
            at++;
            flags = 0;
        } else if (start == BLANK || (start == LINE_END && !scanner->is_in_directive)) {
            flags |= TOKEN_AFTER_SPACE | (start == LINE_END ? TOKEN_STARTS_LINE : 0);
            at = after_blanks(at + 1);
        } else if ((after = after_comment(at))) {
            at = after;
            flags |= TOKEN_AFTER_SPACE;
        } else if (is_sign(start) && (pair = pair_at(at, start))) {
            *token++ = (struct token){pair, flags, place, NULL};
            at += 2;
            flags = 0;
        } else {
            break;
        }
    }
    scanner->at = at;
    scanner->flags = (uint8_t)flags;
    return token;
}

/* Each directive has these two, and the scanning stops after them. */
static bool
scan_edge_of_directive(struct scanner *scanner, struct token *token)
{
    char *at = scanner->at, *after = at[0] == '\n' ? after_blanks(at + 1) : at + 1;
    bool is_hash = at[0] == '#' && *after != '#';
    if (!is_hash && (at[0] != '\n' || *after == '\v' || *after == '\f'))
        return false;
    *token = (struct token){is_hash ? TOKEN_HASH : TOKEN_NEWLINE, scanner->flags,
                            place_of(scanner, at), NULL};
    scanner->at = after;
    scanner->flags = 0;
    return true;
}

static bool
concerns_preprocessor(const struct token *token)
{
    return token->kind == TOKEN_END || token->kind >= TOKEN_HASH;
}

static void
scan_up_to(struct scanner *scanner, size_t count)
{
    struct token *token = scanner->ahead;
    const struct token *limit = token + count;
    while ((token = scan_plain(scanner, token, limit)) < limit) {
        if (!scan_edge_of_directive(scanner, token))
            scanner_match(scanner, token);
        if (concerns_preprocessor(token++))
            break;
    }
    scanner->next = scanner->ahead;
    scanner->end = token;
}

void
scanner_scan_ahead(struct scanner *scanner)
{
    scan_up_to(scanner, scanner->is_in_directive ? 1 : SCANNER_MOST_AHEAD);
}

void
scanner_scan_line(struct scanner *scanner)
{
    scan_up_to(scanner, SCANNER_MOST_AHEAD);
}

/* ---- Text that is dropped. Only a comment can hide a line's end, or a '#' at its start. */

void
scanner_pass_line(struct scanner *scanner)
{
    char *stop = first_of(scanner->at, '/', '\r', '\n');
    if (*stop != '/' && scanner->next == scanner->end)
        scanner->at = stop;
}

/* `at` is at a '#' or a '/'. Each conditional directive begins with one of two letters. */
static bool
may_matter(char *at)
{
    if (*at == '/')
        return at[1] == '*';
    at = after_blanks(at + 1);
    return start_at(at) != LETTER || *at == 'i' || *at == 'e';
}

void
scanner_pass_plain_lines(struct scanner *scanner)
{
    char *stop = first_of(scanner->at, '#', '/', '/');
    while (*stop && !may_matter(stop))
        stop = first_of(stop + 1, '#', '/', '/');
    while (stop > scanner->at && start_at(stop - 1) != LINE_END)
        stop--;
    scanner->at = stop;
}
