/* Results, which outlive the compiler and the options that made them. */
#include "shaderc/shim.h"

#include <string.h>
#include <talloc.h>

struct result {
    enum status status;
    char *bytes, *messages;
    size_t size, errors, warnings;
};

static struct result *
unless_lacking(struct result *result, const void *part)
{
    if (part)
        return result;
    talloc_free(result);
    return NULL;
}

struct result *
result_of_success(void)
{
    return talloc_zero(NULL, struct result);
}

struct result *
result_of_failure(enum status status, const char *name, const char *message)
{
    struct result *result = talloc_zero(NULL, struct result);
    if (!result)
        return NULL;
    *result =
        (struct result){.status = status,
                        .errors = 1,
                        .messages = talloc_asprintf(result, "%s: error: %s\n", name, message)};
    return unless_lacking(result, result->messages);
}

/* As shaderc has them, with no column, since programs pick them apart. */
static void
add_message(struct result *result, const glir_diagnostic *diagnostic)
{
    static const char *const words[] = {[GLIR_SEVERITY_ERROR] = "error",
                                        [GLIR_SEVERITY_WARNING] = "warning",
                                        [GLIR_SEVERITY_NOTE] = "note"};
    glir_severity severity = glir_diagnostic_severity(diagnostic);
    result->errors += severity == GLIR_SEVERITY_ERROR;
    result->warnings += severity == GLIR_SEVERITY_WARNING;
    result->messages = talloc_asprintf_append_buffer(
        result->messages, "%s:%u: %s: %s\n", glir_diagnostic_file(diagnostic),
        glir_diagnostic_line(diagnostic), words[severity], glir_diagnostic_text(diagnostic));
}

struct result *
result_of(const glir_result *compiled)
{
    static const enum status statuses[] = {[GLIR_STATUS_SUCCESS] = STATUS_SUCCESS,
                                           [GLIR_STATUS_BAD_SOURCE] = STATUS_COMPILATION_ERROR,
                                           [GLIR_STATUS_BAD_CALL] = STATUS_INVALID_STAGE,
                                           [GLIR_STATUS_OUT_OF_MEMORY] = STATUS_INTERNAL_ERROR};
    struct result *result = talloc_zero(NULL, struct result);
    if (!result)
        return NULL;
    result->status = statuses[glir_result_status(compiled)];
    result->messages = talloc_strdup(
        result, result->status == STATUS_INTERNAL_ERROR ? "error: out of memory\n" : "");
    for (size_t i = 0; result->messages && glir_result_diagnostic(compiled, i); i++)
        add_message(result, glir_result_diagnostic(compiled, i));
    return unless_lacking(result, result->messages);
}

struct result *
result_with_bytes(struct result *result, const void *bytes, size_t size)
{
    if (!result)
        return NULL;
    result->size = size;
    result->bytes = talloc_size(result, size + 1);
    if (result->bytes) {
        memcpy(result->bytes, bytes, size);
        result->bytes[size] = '\0';
    }
    return unless_lacking(result, result->bytes);
}

void
shaderc_result_release(struct result *result)
{
    talloc_free(result);
}

enum status
shaderc_result_get_compilation_status(const struct result *result)
{
    return result ? result->status : STATUS_NO_RESULT;
}

const char *
shaderc_result_get_bytes(const struct result *result)
{
    return result ? result->bytes : NULL;
}

size_t
shaderc_result_get_length(const struct result *result)
{
    return result ? result->size : 0;
}

const char *
shaderc_result_get_error_message(const struct result *result)
{
    return result && result->messages ? result->messages : "";
}

size_t
shaderc_result_get_num_errors(const struct result *result)
{
    return result ? result->errors : 0;
}

size_t
shaderc_result_get_num_warnings(const struct result *result)
{
    return result ? result->warnings : 0;
}
