#include "support/rules.h"

void
assert_rules(const struct rule *rules, size_t count, const char *severity)
{
    bool is_pedantic = string_equals(severity, "pedantic");
    severity = is_pedantic ? "warning" : severity;
    glir_set_option(bench->context, GLIR_OPTION_OUTPUT, GLIR_OUTPUT_NONE);
    for (const struct rule *rule = rules; rule < rules + count; rule++) {
        int column = (int)strcspn(rule->source, "$");
        unsigned line = 2 + count_occurrences(rule->version, "\n");
        const char *source = arena_format(&bench->arena, "#version %s\n%.*s%s", rule->version,
                                          column, rule->source, rule->source + column + 1);
        glir_set_option(bench->context, GLIR_OPTION_PEDANTIC, false);
        if (is_pedantic)
            assert_string_equal(diagnostics_of(compile(rule->stage, source)), "");
        glir_set_option(bench->context, GLIR_OPTION_PEDANTIC, is_pedantic);
        const char *found = diagnostics_of(compile(rule->stage, source));
        if (!string_starts_with(
                found, arena_format(&bench->arena, "%u:%d: %s: ", line, column + 1, severity)) ||
            !strstr(found, rule->message) ||
            count_occurrences(found, ": error: ") + count_occurrences(found, ": warning: ") != 1)
            fail_test("%s\nshould say \"%s\" at column %d, but says\n%s", source, rule->message,
                      column + 1, found);
    }
}
