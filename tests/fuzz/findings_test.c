/*
 * What the fuzzers have found, each cut down to its cause. In a file of findings, an input follows
 * a line `== ok`, or `== MESSAGE` if it must be refused so, for one target at least.
 */
#include "fuzz/trial.h"
#include "support/support.h"

static bool
is_as_expected(trial *try, const char *expected, const char *input, size_t size)
{
    struct verdict verdict = {0};
    try(input, size, &verdict);
    bool is_right = !*verdict.fault &&
                    (string_equals(expected, "ok") ? verdict.has_code
                                                   : strstr(verdict.refusals, expected) != NULL);
    if (!is_right)
        print_error("%.*s\nshould give \"%s\", but gives \"%s\"\n%s\n\n", (int)size, input,
                    expected, verdict.refusals, verdict.fault);
    return is_right;
}

static void
replay(trial *try, const char *name)
{
    static const char mark[] = "\n== ";
    unsigned count = 0, failures = 0;
    for (const char *at = strstr(read_test_file(name), mark); at; count++) {
        const char *expected = at + strlen(mark), *input = strchr(expected, '\n') + 1;
        at = strstr(input, mark);
        failures += !is_as_expected(
            try, arena_string(&bench->arena, expected, (size_t)(input - 1 - expected)), input,
            at ? (size_t)(at - input) : strlen(input));
    }
    assert_int_not_equal(count, 0);
    assert_int_equal(failures, 0);
}

TEST(findings_in_compiling)
{
    replay(try_compiling, "fuzz/compile.findings");
}

TEST(findings_in_linking)
{
    replay(try_linking, "fuzz/link.findings");
}

TEST(findings_in_reading_ir)
{
    replay(try_reading_ir, "fuzz/ir.findings");
}

RUN_TESTS(WITH(findings_in_compiling), WITH(findings_in_linking), WITH(findings_in_reading_ir))
