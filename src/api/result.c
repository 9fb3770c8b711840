/* Results and their diagnostics. A result is a talloc context that owns all that it hands out. */
#include "api/context.h"

#include <stdalign.h>
#include <stdio.h>
#include <talloc.h>

/* Generated shaders have lines of megabytes. */
enum { EXCERPT_BEFORE = 100, EXCERPT_AFTER = 100 };

struct glir_diagnostic {
    glir_severity severity;
    const char *text, *file, *excerpt;
    unsigned line, column;
    size_t caret;
};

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
    glir_diagnostic *diagnostics;
    size_t diagnostic_count;
};

static void *
checked(struct compilation *compilation, void *memory)
{
    if (!memory)
        arena_out_of_memory(&compilation->context->arena);
    return memory;
}

static const char *
keep(struct compilation *compilation, const char *bytes, size_t size)
{
    char *copy = checked(compilation, talloc_size(compilation->result, size + 1));
    if (size)
        memcpy(copy, bytes, size);
    copy[size] = '\0';
    return copy;
}

static bool
continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static void
publish_diagnostic(struct compilation *compilation, const struct diagnostic *from,
                   glir_diagnostic *to)
{
    struct source_location location = sources_locate(&compilation->sources, from->place);
    size_t caret = MIN(location.column - 1, location.line_length);
    size_t start = caret > EXCERPT_BEFORE ? caret - EXCERPT_BEFORE : 0,
           end = MIN(caret + EXCERPT_AFTER, (size_t)location.line_length);
    while (start > 0 && start < caret && continues_character(location.line_text[start]))
        start++;
    while (end > caret && end < location.line_length &&
           continues_character(location.line_text[end]))
        end--;
    *to = (glir_diagnostic){
        .severity = from->severity, .line = location.line, .column = location.column};
    to->text = keep(compilation, from->message, strlen(from->message));
    /* glslang names a source by the number that a #line has given it. */
    char digits[sizeof "4294967295"];
    if (location.number && compilation->program.follows_glslang) {
        snprintf(digits, sizeof digits, "%u", location.number);
        location.name = digits;
    }
    to->file = keep(compilation, location.name, strlen(location.name));
    to->excerpt = keep(compilation, location.line_text + start, end - start);
    to->caret = MIN(caret - start, strlen(to->excerpt));
}

static void
publish_diagnostics(struct compilation *compilation)
{
    struct diagnostics *diagnostics = &compilation->diagnostics;
    glir_result *result = compilation->result;
    /* A call that was refused before it had a source is at fault as a whole. */
    if (compilation->sources.files.count == 0)
        sources_add(&compilation->sources, compilation->name, "", 0);
    diagnostics_sort(diagnostics);
    result->diagnostics =
        checked(compilation, talloc_array(result, glir_diagnostic, diagnostics->list.count));
    result->diagnostic_count = diagnostics->list.count;
    for (size_t i = 0; i < result->diagnostic_count; i++)
        publish_diagnostic(compilation, &diagnostics->list.items[i], &result->diagnostics[i]);

    struct text log = {.arena = &compilation->context->arena};
    format_log(result, option_of(compilation, GLIR_OPTION_COLOR), &log);
    if (log.bytes.count)
        result->log = keep(compilation, log.bytes.items, log.bytes.count);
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
        checked(compilation, talloc_size(compilation->result, sizeof *own + size + 1));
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
    arena_give_away(&compilation->context->arena, compilation->result);
}

static void
publish_object(struct compilation *compilation)
{
    glir_result *result = compilation->result;
    result->object = (struct object){link_stage_after(&compilation->program, GLIR_STAGE_AUTO),
                                     compilation->sources, compilation_lints(compilation)};
    arena_give_away(&compilation->context->arena, compilation->result);
}

void
publish_result(struct compilation *compilation)
{
    struct diagnostics *diagnostics = &compilation->diagnostics;
    glir_result *result = compilation->result =
        checked(compilation, talloc_zero(compilation->context, glir_result));
    result->status = diagnostics->is_bad_call ? GLIR_STATUS_BAD_CALL
                     : diagnostics->errors    ? GLIR_STATUS_BAD_SOURCE
                                              : GLIR_STATUS_SUCCESS;
    if (compilation->trace.bytes.count)
        result->trace =
            keep(compilation, compilation->trace.bytes.items, compilation->trace.bytes.count);
    if (diagnostics->list.count > 0)
        publish_diagnostics(compilation);
    if (result->status != GLIR_STATUS_SUCCESS)
        return;
    publish_outputs(compilation);
    if (option_of(compilation, GLIR_OPTION_OUTPUT) == GLIR_OUTPUT_OBJECT)
        publish_object(compilation);
    if (option_of(compilation, GLIR_OPTION_OUTPUT) == GLIR_OUTPUT_TREE)
        publish_trees(compilation);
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
    return result && index < result->diagnostic_count ? &result->diagnostics[index] : NULL;
}

glir_severity
glir_diagnostic_severity(const glir_diagnostic *diagnostic)
{
    return diagnostic->severity;
}

const char *
glir_diagnostic_text(const glir_diagnostic *diagnostic)
{
    return diagnostic->text;
}

const char *
glir_diagnostic_file(const glir_diagnostic *diagnostic)
{
    return diagnostic->file;
}

unsigned
glir_diagnostic_line(const glir_diagnostic *diagnostic)
{
    return diagnostic->line;
}

unsigned
glir_diagnostic_column(const glir_diagnostic *diagnostic)
{
    return diagnostic->column;
}

const char *
glir_diagnostic_excerpt(const glir_diagnostic *diagnostic, size_t *caret)
{
    if (caret)
        *caret = diagnostic->caret;
    return diagnostic->excerpt;
}
