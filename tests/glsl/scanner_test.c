/* The way round Flex gives what Flex's rules do. */
#include "glsl/pp/runs.h"
#include "glsl/pp/scanner.h"
#include "support/support.h"

static const char *
random_text(uint64_t *seed)
{
    static const char *const pieces[] = {
        " ",          "  ",       "\t", "\n", "\r", "\r\n", "\v",     "a",   "e",   "f",  "_",
        "long_name_", "0",        "19", ".",  "+",  "-",    "*",      "/",   "=",   "//", "/*",
        "*/",         "(",        ")",  "[",  "]",  "{",    "}",      ",",   ";",   ":",  "?",
        "<",          ">",        "&",  "|",  "^",  "!",    "%",      "~",   "#",   "\"", "\\",
        "@",          "\xc3\xa9", "E",  "x",  "if", "else", "define", "\n#", "\n# "};
    struct text text = {.arena = &bench->arena};
    for (uint64_t count = next_random(seed) % 200; count > 0; count--)
        text_add(&text, pieces[next_random(seed) % COUNT_OF(pieces)]);
    return text_string(&text);
}

static void
open_copy(struct scanner *scanner, struct atom_table *atoms, const char *text)
{
    size_t size = strlen(text);
    char *copy = memcpy(arena_zalloc(&bench->arena, size + SOURCE_PADDING), text, size);
    scanner_open(scanner, atoms, copy, size, 1);
}

/* Returns how many tokens it has. */
static unsigned
compare_scanners(const char *text, bool is_in_directive)
{
    struct atom_table atoms = {.arena = &bench->arena};
    struct scanner quick = {0}, plain = {0};
    open_copy(&quick, &atoms, text);
    open_copy(&plain, &atoms, text);
    quick.is_in_directive = plain.is_in_directive = is_in_directive;
    for (unsigned count = 0;; count++) {
        struct token got, wanted;
        scanner_next(&quick, &got);
        scanner_match(&plain, &wanted);
        if (got.kind != wanted.kind || got.flags != wanted.flags || got.place != wanted.place ||
            got.atom != wanted.atom)
            fail_test("the token at %u differs in:\n%s", wanted.place, text);
        if (got.kind == TOKEN_END)
            return count;
    }
}

TEST(scanning_ahead_agrees_with_the_rules)
{
    uint64_t seed = 1;
    unsigned tokens = 0;
    for (int i = 0; i < 2000; i++)
        tokens += compare_scanners(random_text(&seed), i % 2);
    assert_true(tokens > 50000);
}

/* What follows may be a directive, which decides how the rest is scanned. */
TEST(nothing_is_scanned_beyond_a_hash)
{
    struct atom_table atoms = {.arena = &bench->arena};
    struct scanner scanner = {0};
    open_copy(&scanner, &atoms, "a + 1\n#include <b>\n");
    scanner_scan_ahead(&scanner);
    assert_int_equal(scanner.end - scanner.next, 4);
    assert_int_equal(scanner.end[-1].kind, TOKEN_HASH);
}

static bool
is_hash_of_directive(const struct token *token)
{
    return token->kind == TOKEN_HASH && token->flags & TOKEN_STARTS_LINE;
}

static bool
is_conditional(const struct token *name)
{
    return name->kind == TOKEN_NAME && (atom_is(name->atom, "if") || atom_is(name->atom, "else"));
}

/* By the rules, what is passed has no conditional, and ends where nothing is open. */
TEST(the_lines_that_are_passed_have_no_conditional)
{
    uint64_t seed = 2;
    size_t passed = 0;
    for (int i = 0; i < 4000; i++) {
        const char *text = random_text(&seed);
        struct atom_table atoms = {.arena = &bench->arena};
        struct scanner quick = {0}, plain = {0};
        open_copy(&quick, &atoms, text);
        open_copy(&plain, &atoms, text);
        scanner_pass_plain_lines(&quick);
        source_place stop = quick.start + (source_place)(quick.at - quick.text);
        passed += stop - quick.start;

        struct token before = {0}, wanted, got;
        for (scanner_match(&plain, &wanted); wanted.place < stop; scanner_match(&plain, &wanted)) {
            if (is_hash_of_directive(&before) && is_conditional(&wanted) &&
                !(wanted.flags & TOKEN_STARTS_LINE))
                fail_test("the directive at %u is passed in:\n%s", before.place, text);
            before = wanted;
        }
        scanner_match(&quick, &got);
        if (got.place != wanted.place || (got.flags ^ wanted.flags) & TOKEN_STARTS_LINE)
            fail_test("the scanner is out of step at %u in:\n%s", stop, text);
    }
    assert_true(passed > 20000);
}

static source_place
end_of_directive(const char *text, bool passes)
{
    struct atom_table atoms = {.arena = &bench->arena};
    struct scanner scanner = {0};
    struct token token;
    open_copy(&scanner, &atoms, text);
    scanner.is_in_directive = true;
    if (passes)
        scanner_pass_line(&scanner);
    do
        scanner_match(&scanner, &token);
    while (token.kind != TOKEN_NEWLINE && token.kind != TOKEN_END);
    return token.place;
}

TEST(a_line_that_is_passed_ends_where_it_would_have)
{
    uint64_t seed = 3;
    for (int i = 0; i < 2000; i++) {
        const char *text = random_text(&seed);
        assert_int_equal(end_of_directive(text, true), end_of_directive(text, false));
    }
}

/* Each byte, after a run of each length. Without SSE2, the two sides are one. */
TEST(vector_code_finds_the_ends_that_plain_code_does)
{
    enum { LONGEST = 34 };
    static const char fillers[][8] = {"azAZ09_", " \t \t  \t", "a(\x80*\" ."};
    for (size_t kind = 0; kind < COUNT_OF(fillers); kind++) {
        for (size_t length = 0; length <= LONGEST; length++) {
            char *text = arena_zalloc(&bench->arena, length + 1 + SOURCE_PADDING);
            for (size_t i = 0; i < length; i++)
                text[i] = fillers[kind][i % (sizeof fillers[kind] - 1)];
            for (unsigned byte = 0; byte <= UINT8_MAX; byte++) {
                text[length] = (char)byte;
                assert_ptr_equal(after_word(text), after_word_plainly(text));
                assert_ptr_equal(after_blanks(text), after_blanks_plainly(text));
                assert_ptr_equal(first_of(text, '/', '\r', '\n'),
                                 first_of_plainly(text, '/', '\r', '\n'));
            }
        }
    }
}

RUN_TESTS(WITH(scanning_ahead_agrees_with_the_rules), WITH(nothing_is_scanned_beyond_a_hash),
          WITH(the_lines_that_are_passed_have_no_conditional),
          WITH(a_line_that_is_passed_ends_where_it_would_have),
          WITH(vector_code_finds_the_ends_that_plain_code_does))
