/* A compile that the index listens to, and its tables in the result. */
#include "api/context.h"

RARE_FILE

static void
start_index(struct compilation *compilation, struct glsl_job *job)
{
    if (option_of(compilation, GLIR_OPTION_INPUT) == GLIR_INPUT_GLSL)
        compilation->index = index_create(job, compilation->tool->cursor);
}

static void
finish_index(struct compilation *compilation)
{
    struct index *index = compilation->index;
    compilation->index = NULL;
    compilation->diagnostics.reads_on = false;
    if (index)
        compilation->tables = index_finish(index);
}

glir_result *
glir_analyze(glir_context *context, glir_stage stage, const char *name, const char *source,
             size_t size)
{
    const struct tool tool = {start_index, finish_index, NULL};
    return compile_with(&tool, context, stage, name, source, size);
}

glir_result *
glir_complete(glir_context *context, glir_stage stage, const char *name, const char *source,
              size_t size, const char *file, glir_position position)
{
    const struct tool tool = {start_index, finish_index,
                              &(glir_range){file ? file : "", .start = position}};
    return compile_with(&tool, context, stage, name, source, size);
}

const glir_symbol *
glir_result_symbol(const glir_result *result, size_t index)
{
    const struct index_tables *tables = tables_of(result);
    return tables && index < tables->symbols.count ? tables->symbols.items[index] : NULL;
}

const glir_occurrence *
glir_result_occurrence(const glir_result *result, size_t index)
{
    const struct index_tables *tables = tables_of(result);
    return tables && index < tables->occurrences.count ? &tables->occurrences.items[index] : NULL;
}

const glir_range *
glir_result_skipped(const glir_result *result, size_t index)
{
    const struct index_tables *tables = tables_of(result);
    return tables && index < tables->skipped.count ? &tables->skipped.items[index] : NULL;
}
