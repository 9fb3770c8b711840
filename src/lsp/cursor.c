/* A scan from the start of the file, which knows of comments, directives and brackets alone. */
#include "cursor.h"

bool
word_is(struct word word, const char *text)
{
    return word.length == strlen(text) && (!*text || memcmp(word.start, text, word.length) == 0);
}

/* Past `closer`, or up to a line's end if that closes it. At the cursor, that is within it. */
static void
pass_prose(struct scan *scan, const char *closer, bool ends_with_line)
{
    size_t length = strlen(closer);
    for (; scan->at < scan->end; scan->at++) {
        if (ends_with_line && (*scan->at == '\n' || *scan->at == '\r'))
            return;
        if (length && scan->at + length <= scan->end && memcmp(scan->at, closer, length) == 0) {
            scan->at += length;
            return;
        }
    }
    scan->cursor.is_in_prose = true;
}

static void
pass_word(struct scan *scan)
{
    struct cursor *cursor = &scan->cursor;
    struct word word = {.start = scan->at};
    bool is_number = *scan->at >= '0' && *scan->at <= '9';
    while (scan->at < scan->end && (is_name_byte(*scan->at) || (is_number && *scan->at == '.')))
        scan->at++;
    word.length = (size_t)(scan->at - word.start);
    cursor->is_in_prose = scan->at == scan->end && is_number;
    if (scan->at == scan->end)
        return;
    if (cursor->is_in_directive && !cursor->directive.length)
        cursor->directive = word;
    scan->last = is_number ? (struct word){0} : word;
    cursor->sign = '\0';
}

static void
pass_sign(struct scan *scan)
{
    struct cursor *cursor = &scan->cursor;
    char sign = cursor->sign = *scan->at++;
    size_t floor = cursor->is_in_directive ? scan->open_before_directive : 0;
    if (sign == '#' && !cursor->is_in_directive) {
        cursor->is_in_directive = true;
        scan->open_before_directive = scan->open.count;
    } else if (sign == '(' || sign == '[') {
        PUSH(&scan->open,
             ((struct bracket){.callee = sign == '(' ? scan->last : (struct word){0}}));
    } else if (sign == ';' || sign == '{' || sign == '}') {
        scan->open.count = floor;
    } else if (scan->open.count > floor) {
        scan->open.items[scan->open.count - 1].commas += sign == ',';
        scan->open.count -= sign == ')' || sign == ']';
    }
    scan->last = (struct word){0};
}

static void
pass_line_end(struct scan *scan)
{
    scan->at++;
    if (!scan->cursor.is_in_directive)
        return;
    scan->open.count = scan->open_before_directive;
    scan->cursor = (struct cursor){0};
    scan->last = (struct word){0};
}

static void
pass_token(struct scan *scan)
{
    const char *at = scan->at;
    if (at[0] == '/' && at + 1 < scan->end && (at[1] == '/' || at[1] == '*')) {
        scan->at += 2;
        pass_prose(scan, at[1] == '*' ? "*/" : "", at[1] == '/');
    } else if (*at == '"') {
        scan->at++;
        pass_prose(scan, "\"", true);
    } else if (*at == '\\' && (at[1] == '\n' || at[1] == '\r')) {
        scan->at += at[1] == '\r' && at[2] == '\n' ? 3 : 2;
    } else if (*at == '\n' || *at == '\r') {
        pass_line_end(scan);
    } else if (*at == ' ' || *at == '\t') {
        scan->at++;
    } else {
        (is_name_byte(*at) ? pass_word : pass_sign)(scan);
    }
}

struct scan
start_scan(const struct buffer *text, size_t end)
{
    return (struct scan){text->bytes, .end = text->bytes + end};
}

struct word
next_word(struct scan *scan)
{
    while (scan->at < scan->end) {
        const char *start = scan->at;
        pass_token(scan);
        if (is_name_byte(*start))
            return (struct word){start, (size_t)(scan->at - start)};
    }
    return (struct word){0};
}

void
end_scan(struct scan *scan)
{
    free(scan->open.items);
}

struct cursor
read_cursor(const struct buffer *text, glir_position position)
{
    struct scan scan = start_scan(text, offset_at(text, position));
    while (scan.at < scan.end)
        pass_token(&scan);
    size_t depth = scan.open.count;
    while (depth > 0 && !scan.open.items[depth - 1].callee.length)
        depth--;
    if (depth > 0) {
        scan.cursor.callee = scan.open.items[depth - 1].callee;
        scan.cursor.commas = scan.open.items[depth - 1].commas;
        scan.cursor.is_directly_in_call = depth == scan.open.count;
    }
    end_scan(&scan);
    return scan.cursor;
}
