/* Diagnostics as people read them: the message, the line, and a caret. */
#include "api/context.h"

RARE_FILE

#define BOLD "\033[1m"
#define GREEN "\033[1;32m"
#define PLAIN "\033[0m"

static const struct {
    char word[8], colour[8];
} severities[] = {
    [GLIR_SEVERITY_ERROR] = {"error", "\033[1;31m"},
    [GLIR_SEVERITY_WARNING] = {"warning", "\033[1;35m"},
    [GLIR_SEVERITY_NOTE] = {"note", "\033[1;36m"},
};

/* A source must not be able to steer the terminal. */
static void
add_printable(struct text *out, const char *text)
{
    for (; *text; text++)
        text_append(out,
                    (*text > 0 && *text < ' ' && *text != '\t') || *text == '\177' ? "?" : text, 1);
}

/* Tabs stay tabs, and a character of several bytes takes one column. */
static void
add_indent(struct text *out, const char *line, size_t caret)
{
    for (size_t i = 0; i < caret; i++) {
        if ((line[i] & 0xc0) != 0x80)
            text_add(out, line[i] == '\t' ? "\t" : " ");
    }
}

static void
format_message(const glir_diagnostic *diagnostic, bool has_colour, struct text *out)
{
    glir_severity severity = glir_diagnostic_severity(diagnostic);
    const char *bold = has_colour ? BOLD : "", *plain = has_colour ? PLAIN : "";
    text_add(out, bold);
    add_printable(out, glir_diagnostic_file(diagnostic));
    text_format(out, ":%u:%u: %s%s: %s%s", glir_diagnostic_line(diagnostic),
                glir_diagnostic_column(diagnostic), has_colour ? severities[severity].colour : "",
                severities[severity].word, plain, bold);
    add_printable(out, glir_diagnostic_text(diagnostic));
    text_format(out, "%s\n", plain);
}

static void
format_excerpt(const glir_diagnostic *diagnostic, bool has_colour, struct text *out)
{
    size_t caret;
    const char *line = glir_diagnostic_excerpt(diagnostic, &caret);
    add_printable(out, line);
    text_add(out, "\n");
    add_indent(out, line, caret);
    text_add(out, has_colour ? GREEN "^" PLAIN "\n" : "^\n");
}

static bool
is_at_same_place(const glir_diagnostic *a, const glir_diagnostic *b)
{
    return glir_diagnostic_line(a) == glir_diagnostic_line(b) &&
           glir_diagnostic_column(a) == glir_diagnostic_column(b) &&
           strcmp(glir_diagnostic_file(a), glir_diagnostic_file(b)) == 0;
}

void
format_log(const glir_result *result, bool has_colour, struct text *out)
{
    const glir_diagnostic *previous = NULL, *diagnostic;
    for (size_t i = 0; (diagnostic = glir_result_diagnostic(result, i));
         i++, previous = diagnostic) {
        format_message(diagnostic, has_colour, out);
        /* A list of candidates would otherwise show the call again under each. */
        if (!previous || glir_diagnostic_severity(diagnostic) != GLIR_SEVERITY_NOTE ||
            !is_at_same_place(previous, diagnostic))
            format_excerpt(diagnostic, has_colour, out);
    }
}
