/*
 * Diagnostics in glslang's form, for the editors and builds that parse it:
 *
 *     ERROR: file:line: 'token' : text
 *
 * A mere check prints them to standard output, with 0 for the file. All else uses standard error.
 */
#include "glslang.h"
#include "system/system.h"

#include <ctype.h>

struct report {
    const struct job *job;
    struct buffer *out;
    bool is_mere_check, is_of_link;
};

/* A source must not be able to steer the terminal, or to start a line of its own. */
static void
add_printable(struct buffer *out, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        buffer_append(out, iscntrl((unsigned char)text[i]) ? "?" : &text[i], 1);
}

static void
add_text(struct buffer *out, const char *text)
{
    add_printable(out, text, strlen(text));
}

static void
add_file(const struct report *report, const char *file)
{
    char *absolute =
        report->job->arguments->shows_absolute_paths ? system_absolute_path(file) : NULL;
    bool is_numbered = report->is_mere_check && strcmp(file, report->job->input->name) == 0;
    add_text(report->out, absolute ? absolute : is_numbered ? "0" : file);
    free(absolute);
}

static void
add_place(const struct report *report, const glir_diagnostic *diagnostic)
{
    add_file(report, glir_diagnostic_file(diagnostic));
    buffer_format(report->out, ":%u", glir_diagnostic_line(diagnostic));
    if (report->job->arguments->shows_columns)
        buffer_format(report->out, ":%u", glir_diagnostic_column(diagnostic));
    buffer_add(report->out, ": ");
}

/* Editors underline this: the word at the place, or else one sign. */
static void
add_token(struct buffer *out, const glir_diagnostic *diagnostic)
{
    size_t caret, length;
    const char *token = glir_diagnostic_excerpt(diagnostic, &caret);
    token += strnlen(token, caret);
    for (length = *token == '#'; isalnum((unsigned char)token[length]) || token[length] == '_';)
        length++;
    buffer_add(out, "'");
    buffer_append(out, token, length ? length : ispunct((unsigned char)*token) && *token != '\'');
    buffer_add(out, "' : ");
}

/* An included file does not tell which stage it is of, unless there is only one. */
static void
add_what_is_linked(const struct report *report, const char *file)
{
    const struct arguments *arguments = report->job->arguments;
    for (size_t i = 0; i < arguments->inputs.count; i++) {
        const struct input *input = &arguments->inputs.items[i];
        if (arguments->inputs.count == 1 || strcmp(input->name, file) == 0) {
            buffer_format(report->out, "Linking %s stage: ", glir_stage_name(input->stage));
            return;
        }
    }
    buffer_add(report->out, "Linking program: ");
}

/* glslang has no notes. Its messages go on in lines that are indented. */
static void
add_diagnostic(const struct report *report, const glir_diagnostic *diagnostic)
{
    static const char *const starts[] = {[GLIR_SEVERITY_ERROR] = "ERROR: ",
                                         [GLIR_SEVERITY_WARNING] = "WARNING: ",
                                         [GLIR_SEVERITY_NOTE] = "    "};
    glir_severity severity = glir_diagnostic_severity(diagnostic);
    buffer_add(report->out, starts[severity]);
    if (severity != GLIR_SEVERITY_NOTE && report->is_of_link)
        add_what_is_linked(report, glir_diagnostic_file(diagnostic));
    add_place(report, diagnostic);
    if (severity != GLIR_SEVERITY_NOTE && !report->is_of_link)
        add_token(report->out, diagnostic);
    add_text(report->out, glir_diagnostic_text(diagnostic));
    buffer_add(report->out, "\n");
}

static void
add_diagnostics(const struct report *report, const glir_result *result)
{
    size_t count = 0, errors = 0;
    for (const glir_diagnostic *one; (one = glir_result_diagnostic(result, count)); count++) {
        add_diagnostic(report, one);
        errors += glir_diagnostic_severity(one) == GLIR_SEVERITY_ERROR;
    }
    if (glir_result_status(result) == GLIR_STATUS_OUT_OF_MEMORY)
        buffer_add(report->out, "ERROR: out of memory\n");
    if (errors && !report->is_of_link)
        buffer_format(report->out, "ERROR: %zu compilation errors.  No code generated.\n\n",
                      errors);
    if (count)
        buffer_add(report->out, "\n");
}

static bool
names_input(const struct report *report, const glir_result *result)
{
    const struct arguments *arguments = report->job->arguments;
    if (report->is_mere_check)
        return arguments->inputs.count > 1 || glir_result_diagnostic(result, 0);
    return arguments->links && !report->is_of_link && !arguments->is_quiet;
}

void
describe_as_glslang(struct job *job, const glir_result *result, bool is_of_link)
{
    const struct arguments *arguments = job->arguments;
    bool is_mere_check =
        !arguments->links && arguments->options[GLIR_OPTION_OUTPUT] == GLIR_OUTPUT_NONE;
    struct report report = {job, is_mere_check ? &job->standard_output : &job->standard_error,
                            is_mere_check, is_of_link};
    if (arguments->is_silent)
        return;
    if (names_input(&report, result)) {
        add_text(report.out, job->input->name);
        buffer_add(report.out, "\n");
    }
    add_diagnostics(&report, result);
}
