/* The way round Flex gives what Flex's rules do. */
#include "glsl/pp/scanner.h"
#include "support/support.h"

static const char *
random_text(uint64_t *seed)
{
    static const char *const pieces[] = {
        " ", "  ", "\t", "\n", "\r", "\r\n", "\v", "a",  "e",  "f",       "_",  "long_name_",
        "0", "19", ".",  "+",  "-",  "*",    "/",  "=",  "//", "/*",      "*/", "(",
        ")", "[",  "]",  "{",  "}",  ",",    ";",  ":",  "?",  "<",       ">",  "&",
        "|", "^",  "!",  "%",  "~",  "#",    "\"", "\\", "@",  "\xc3\xa9"};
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

RUN_TESTS(WITH(scanning_ahead_agrees_with_the_rules), WITH(nothing_is_scanned_beyond_a_hash))
