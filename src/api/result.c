/* Results. A result is a talloc context that owns all that it hands out. */
#include "api/context.h"

#include <stdalign.h>
#include <talloc.h>

struct stage_result {
    int32_t properties[IR_PROPERTY_COUNT];
    struct code_counts counts;
    size_t size;
    alignas(max_align_t) char data[]; /* and a NUL */
};

struct glir_result {
    glir_status status;
    const void *data; /* of the one stage, unless it is a program's */
    size_t size;
    const struct stage_result *stages[IR_STAGE_END]; /* NULL for those that there are not */
    const char *trace, *log;
    const char *(*count_name)(unsigned count); /* NULL if the code has no counts */
    struct object object;
    const struct trees *trees;
    const struct reflection *reflection;
    const struct index_tables *tables;
    struct published_diagnostics diagnostics;
};

void *
result_checked(struct compilation *compilation, void *memory)
{
    if (!memory)
        arena_out_of_memory(&compilation->context->arena);
    return memory;
}

const char *
result_keep(struct compilation *compilation, const char *bytes, size_t size)
{
    char *copy = result_checked(compilation, talloc_size(compilation->result, size + 1));
    if (size)
        memcpy(copy, bytes, size);
    copy[size] = '\0';
    return copy;
}

static void
publish_log(struct compilation *compilation)
{
    glir_result *result = compilation->result;
    result->diagnostics = publish_diagnostics(compilation);
    struct text log = {.arena = &compilation->context->arena};
    format_log(result, option_of(compilation, GLIR_OPTION_COLOR), &log);
    if (log.bytes.count)
        result->log = result_keep(compilation, log.bytes.items, log.bytes.count);
}

static const struct stage_result *
publish_stage(struct compilation *compilation, glir_stage stage)
{
    const ir_shader *shader = compilation->program.stages[stage];
    const struct text *text = &compilation->outputs[stage];
    size_t size = text->bytes.count;
    if (!shader && size == 0)
        return NULL;
    struct stage_result *own =
        result_checked(compilation, talloc_size(compilation->result, sizeof *own + size + 1));
    for (ir_property property = 0; property < IR_PROPERTY_COUNT; property++)
        own->properties[property] = shader && shader->has_property[property]
                                        ? (int32_t)shader->properties[property]
                                        : NO_VALUE;
    own->counts = compilation->counts[stage];
    own->size = size;
    if (size)
        memcpy(own->data, text->bytes.items, size);
    own->data[size] = '\0';
    return own;
}

static void
publish_trees(struct compilation *compilation)
{
    struct trees *trees = ARENA_NEW(&compilation->context->arena, struct trees);
    FOR_EACH_STAGE (shader, &compilation->program)
        trees->stages[shader->stage] = shader;
    sources_detach(&compilation->sources);
    trees->sources = compilation->sources;
    compilation->result->trees = trees;
}

static void
publish_object(struct compilation *compilation)
{
    glir_result *result = compilation->result;
    result->object = (struct object){link_stage_after(&compilation->program, GLIR_STAGE_AUTO),
                                     compilation->sources, compilation_lints(compilation)};
}

static void
publish_outputs(struct compilation *compilation)
{
    glir_result *result = compilation->result;
    static const uint32_t nothing = 0;
    result->data = &nothing;
    for (glir_stage stage = GLIR_STAGE_AUTO; stage < (glir_stage)IR_STAGE_END; stage++) {
        const struct stage_result *own = result->stages[stage] = publish_stage(compilation, stage);
        if (own && !compilation->linked) {
            result->data = own->data;
            result->size = own->size;
        }
    }
    if (link_is_for_legacy(&compilation->program) &&
        option_of(compilation, GLIR_OPTION_OUTPUT) == GLIR_OUTPUT_CODE)
        result->count_name = compilation->program.is_for_arb ? arb_count_name : tgsi_count_name;
    result->reflection = compilation->reflection;
    arena_give_away(&compilation->context->reflection_arena, result);
    if (option_of(compilation, GLIR_OPTION_OUTPUT) == GLIR_OUTPUT_OBJECT)
        publish_object(compilation);
    if (option_of(compilation, GLIR_OPTION_OUTPUT) == GLIR_OUTPUT_TREE)
        publish_trees(compilation);
}

void
publish_result(struct compilation *compilation)
{
    struct diagnostics *diagnostics = &compilation->diagnostics;
    glir_result *result = compilation->result =
        result_checked(compilation, talloc_zero(compilation->context, glir_result));
    result->status = diagnostics->is_bad_call ? GLIR_STATUS_BAD_CALL
                     : diagnostics->errors    ? GLIR_STATUS_BAD_SOURCE
                                              : GLIR_STATUS_SUCCESS;
    if (compilation->trace.bytes.count)
        result->trace = result_keep(compilation, compilation->trace.bytes.items,
                                    compilation->trace.bytes.count);
    if (diagnostics->list.count > 0)
        publish_log(compilation);
    if (result->status == GLIR_STATUS_SUCCESS)
        publish_outputs(compilation);
    result->tables = compilation->tables;
    if (result->object.shader || result->trees || result->tables)
        arena_give_away(&compilation->context->arena, result);
}

const struct index_tables *
tables_of(const glir_result *result)
{
    return result ? result->tables : NULL;
}

const struct trees *
trees_of(const glir_result *result)
{
    return result ? result->trees : NULL;
}

const struct object *
object_of(const glir_result *result)
{
    return result && result->object.shader ? &result->object : NULL;
}

const struct reflection *
reflection_of(const glir_result *result)
{
    return result ? result->reflection : NULL;
}

void
glir_result_destroy(glir_result *result)
{
    talloc_free(result);
}

glir_status
glir_result_status(const glir_result *result)
{
    return result ? result->status : GLIR_STATUS_OUT_OF_MEMORY;
}

const void *
glir_result_data(const glir_result *result)
{
    return result ? result->data : NULL;
}

size_t
glir_result_size(const glir_result *result)
{
    return result ? result->size : 0;
}

const void *
glir_result_stage_data(const glir_result *result, glir_stage stage, size_t *size)
{
    const struct stage_result *own =
        result && stage != GLIR_STAGE_AUTO && (unsigned)stage < IR_STAGE_END ? result->stages[stage]
                                                                             : NULL;
    if (size)
        *size = own ? own->size : 0;
    return own ? own->data : NULL;
}

int
glir_result_stage_property(const glir_result *result, glir_stage stage, const char *name)
{
    if (!glir_result_stage_data(result, stage, NULL))
        return NO_VALUE;
    for (ir_property property = 0; property < IR_PROPERTY_COUNT; property++) {
        if (string_equals(name, ir_property_name(property)))
            return result->stages[stage]->properties[property];
    }
    for (unsigned count = 0; result->count_name && result->count_name(count); count++) {
        if (string_equals(name, result->count_name(count)))
            return (int)result->stages[stage]->counts.of[count];
    }
    return NO_VALUE;
}

const char *
glir_result_log(const glir_result *result)
{
    return result && result->log ? result->log : "";
}

const char *
glir_result_trace(const glir_result *result)
{
    return result && result->trace ? result->trace : "";
}

const glir_diagnostic *
glir_result_diagnostic(const glir_result *result, size_t index)
{
    return result ? published_diagnostic(&result->diagnostics, index) : NULL;
}
