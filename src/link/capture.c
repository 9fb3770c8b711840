/* Transform feedback: what the last stage before the rasteriser writes into buffers. */
#include "ir/builder.h"
#include "ir/layout.h"
#include "link/link.h"
#include "link/numbering.h"

RARE_FILE

enum { WORD_SIZE = 4, WIDE_SIZE = 8 };

struct capturer {
    struct program *program;
    ir_shader *shader;
    struct buffer {
        struct numbering bytes;
        uint64_t end;
        uint32_t alignment; /* of its widest number, or 0 */
        const ir_variable *first;
    } buffers[LIMIT_FEEDBACK_BUFFERS];
    ir_list copies;
};

static void
clear_layouts(ir_qualifiers *qualifiers)
{
    for (ir_layout layout = IR_LAYOUT_XFB_BUFFER; layout <= IR_LAYOUT_XFB_STRIDE; layout++)
        ir_clear_layout(qualifiers, layout);
}

static void
capture_nothing(ir_shader *shader)
{
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        const ir_type *inner = ir_without_arrays(variable->type);
        clear_layouts(&variable->qualifiers);
        for (uint32_t i = 0; ir_is_block(inner) && i < inner->length; i++)
            clear_layouts(&inner->fields[i].qualifiers);
    }
    shader->has_property[IR_PROPERTY_TRANSFORM_FEEDBACK] = false;
}

static void
add_capture(struct capturer *capturer, const ir_variable *output, struct link_capture capture)
{
    struct program *program = capturer->program;
    if (capture.buffer >= LINK_LIMIT(program, MaxTransformFeedbackBuffers))
        report_fatal(program->diagnostics, CODE_LIMIT, output->base.place,
                     "'%s' would go to feedback buffer %u, but the driver has %u", capture.name,
                     capture.buffer, LINK_LIMIT(program, MaxTransformFeedbackBuffers));
    struct buffer *buffer = &capturer->buffers[capture.buffer];
    ir_extent extent = ir_feedback_extent(capture.type);
    const ir_variable *clash =
        numbering_take(&buffer->bytes, capture.offset, (uint32_t)extent.size, output);
    if (clash)
        link_conflict(program, CODE_OVERLAP, output->base.place, clash->base.place,
                      "'%s' overlaps another output in feedback buffer %u", capture.name,
                      capture.buffer);
    if (capture.offset % extent.alignment)
        report_error(program->diagnostics, CODE_TRANSFORM_FEEDBACK, output->base.place,
                     "'%s' has 64-bit numbers, so it must be captured at a multiple of %d bytes",
                     capture.name, WIDE_SIZE);
    if (buffer->first && buffer->first->qualifiers.layout[IR_LAYOUT_STREAM] !=
                             output->qualifiers.layout[IR_LAYOUT_STREAM])
        link_conflict(program, CODE_TRANSFORM_FEEDBACK, output->base.place,
                      buffer->first->base.place,
                      "feedback buffer %u cannot take outputs of two streams", capture.buffer);
    buffer->first = buffer->first ? buffer->first : output;
    buffer->end = MAX(buffer->end, capture.offset + extent.size);
    buffer->alignment = MAX(buffer->alignment, extent.alignment);
    capture.output = output;
    VECTOR_PUSH(program->arena, &program->captures, capture);
}

/* ---- As the shader says */

/* Each element of an array of blocks goes to a buffer of its own. */
static void
capture_block(struct capturer *capturer, const ir_variable *output)
{
    struct arena *arena = capturer->program->arena;
    const ir_type *block = ir_without_arrays(output->type);
    for (uint32_t element = 0; element < ir_element_count(output->type); element++) {
        const char *prefix = !output->name[0] ? ""
                             : ir_is_array(output->type)
                                 ? arena_format(arena, "%s[%u].", block->name, element)
                                 : arena_format(arena, "%s.", block->name);
        bool has_any = false;
        for (const ir_field *field = block->fields; field < block->fields + block->length;
             field++) {
            if (!ir_has_layout(&field->qualifiers, IR_LAYOUT_XFB_OFFSET))
                continue;
            has_any = true;
            add_capture(
                capturer, output,
                (struct link_capture){arena_format(arena, "%s%s", prefix, field->name), field->type,
                                      output->qualifiers.layout[IR_LAYOUT_XFB_BUFFER] + element,
                                      field->qualifiers.layout[IR_LAYOUT_XFB_OFFSET], 0, NULL});
        }
        if (!has_any)
            return;
    }
}

static void
capture_as_declared(struct capturer *capturer)
{
    IR_FOR_EACH_AS (ir_variable, output, &capturer->shader->globals) {
        const ir_qualifiers *qualifiers = &output->qualifiers;
        if (output->mode == IR_MODE_OUTPUT && link_is_block(output))
            capture_block(capturer, output);
        else if (ir_has_layout(qualifiers, IR_LAYOUT_XFB_OFFSET))
            add_capture(capturer, output,
                        (struct link_capture){output->name, output->type,
                                              qualifiers->layout[IR_LAYOUT_XFB_BUFFER],
                                              qualifiers->layout[IR_LAYOUT_XFB_OFFSET], 0, NULL});
    }
}

/* ---- As the application says */

/* The output or the part of one that has this name, or NULL. */
static ir_rvalue *
find_output(ir_builder *builder, const char *path)
{
    struct link_step step = {.member = link_take_name(builder->arena, &path)};
    ir_rvalue *value = NULL;
    IR_FOR_EACH_AS (ir_variable, output, &builder->shader->globals) {
        if (output->mode != IR_MODE_OUTPUT)
            continue;
        uint32_t member = output->name[0] ? UINT32_MAX : link_part_for_step(output->type, &step);
        if (member != UINT32_MAX)
            value = ir_build_part(builder, ir_build_dereference(builder, output), member);
        else if (string_equals(link_name_of(output), step.member))
            value = ir_build_dereference(builder, output);
    }
    while (value && link_take_step(builder->arena, &path, &step)) {
        uint32_t part = link_part_for_step(value->type, &step);
        value = part == UINT32_MAX ? NULL : ir_build_part(builder, value, part);
    }
    return *path ? NULL : value;
}

/* SPIR-V captures only whole variables and members, so a part gets an output of its own. */
static ir_variable *
output_for(struct capturer *capturer, ir_builder *builder, ir_rvalue *value)
{
    ir_variable *whole = ir_variable_of(value);
    if (ir_as_dereference_variable(value) && !string_equals(whole->name, "gl_ClipVertex"))
        return whole;
    ir_variable *copy = ir_prepend_global(
        builder->shader, whole->base.place,
        arena_format(builder->arena, "gl_Captured%u", capturer->program->captures.count),
        value->type, IR_MODE_OUTPUT);
    ir_copy_layout(&copy->qualifiers, &whole->qualifiers, IR_LAYOUT_STREAM);
    ir_emit_assignment(builder, ir_build_dereference(builder, copy), value);
    return copy;
}

static const char *
naming_fault(const struct program *program, size_t index, const ir_rvalue *value)
{
    const char *const *names = program->request.captured;
    if (!value)
        return "the last stage before the rasteriser has no such output";
    if (value->type->contains & IR_ANY(STRUCT))
        return "a struct or a block is captured member by member";
    for (size_t i = 0; i < index; i++) {
        if (ir_name_is_within(names[i], names[index]) || ir_name_is_within(names[index], names[i]))
            return "it is named twice";
    }
    return program->request.captures_separately &&
                   ir_feedback_extent(value->type).size / WORD_SIZE >
                       LINK_LIMIT(program, MaxTransformFeedbackSeparateComponents)
               ? "it is larger than the driver's MaxTransformFeedbackSeparateComponents"
               : NULL;
}

static void
capture_by_name(struct capturer *capturer, size_t index, uint32_t buffer)
{
    struct program *program = capturer->program;
    const char *name = program->request.captured[index];
    ir_builder builder =
        ir_builder_for(capturer->shader, &capturer->copies, capturer->shader->base.place);
    ir_rvalue *value = find_output(&builder, name);
    const char *fault = naming_fault(program, index, value);
    if (fault) {
        report_error(program->diagnostics, CODE_TRANSFORM_FEEDBACK,
                     value ? ir_variable_of(value)->base.place : builder.place,
                     "'%s' cannot be captured: %s", name, fault);
        return;
    }
    ir_variable *output = output_for(capturer, &builder, value);
    uint32_t offset = buffer < LIMIT_FEEDBACK_BUFFERS ? (uint32_t)capturer->buffers[buffer].end : 0;
    ir_set_layout(&output->qualifiers, IR_LAYOUT_XFB_BUFFER, buffer);
    ir_set_layout(&output->qualifiers, IR_LAYOUT_XFB_OFFSET, offset);
    add_capture(capturer, output,
                (struct link_capture){name, output->type, buffer, offset, 0, NULL});
}

/* 0 unless the name is gl_SkipComponents1 to gl_SkipComponents4. */
static uint32_t
components_to_skip(const char *name)
{
    static const char stem[] = "gl_SkipComponents";
    const char *digit = string_starts_with(name, stem) ? name + strlen(stem) : "";
    return *digit >= '1' && *digit <= '4' && !digit[1] ? (uint32_t)(*digit - '0') : 0;
}

static void
capture_as_asked(struct capturer *capturer)
{
    struct program *program = capturer->program;
    const struct link_request *request = &program->request;
    uint32_t buffer = 0;
    for (size_t i = 0; i < request->captured_count; i++) {
        const char *name = request->captured[i];
        uint32_t skipped = components_to_skip(name);
        if (!skipped && !string_equals(name, "gl_NextBuffer")) {
            capture_by_name(capturer, i, request->captures_separately ? (uint32_t)i : buffer);
            continue;
        }
        if (request->captures_separately ||
            buffer + !skipped >= LINK_LIMIT(program, MaxTransformFeedbackBuffers))
            report_fatal(
                program->diagnostics, CODE_TRANSFORM_FEEDBACK, capturer->shader->base.place,
                "'%s' needs interleaved capturing, and a feedback buffer that the driver has",
                name);
        VECTOR_PUSH(program->arena, &program->captures,
                    (struct link_capture){name, NULL, buffer,
                                          (uint32_t)capturer->buffers[buffer].end, skipped, NULL});
        capturer->buffers[buffer].end += (uint64_t)skipped * WORD_SIZE;
        buffer += !skipped;
    }
    ir_run_before_each_vertex(capturer->shader, "gl_CopyCaptured", capturer->copies);
    ir_set_property(capturer->shader, IR_PROPERTY_TRANSFORM_FEEDBACK, 1);
}

/* ---- Strides */

static uint32_t
stride_of(const struct capturer *capturer, unsigned number)
{
    struct program *program = capturer->program;
    const ir_shader *shader = capturer->shader;
    const struct buffer *buffer = &capturer->buffers[number];
    ir_property given = IR_PROPERTY_XFB_STRIDE_0 + number;
    uint32_t alignment = buffer->alignment ? buffer->alignment : WORD_SIZE;
    uint64_t stride =
        shader->has_property[given]
            ? shader->properties[given]
            : MAX(round_up(buffer->end, alignment),
                  buffer->first ? buffer->first->qualifiers.layout[IR_LAYOUT_XFB_STRIDE] : 0);
    if (shader->has_property[given] && (stride < buffer->end || stride % alignment))
        report_error(program->diagnostics, CODE_TRANSFORM_FEEDBACK, shader->property_places[given],
                     "this xfb_stride must be a multiple of %u, and %u at least", alignment,
                     (unsigned)buffer->end);
    if (stride / WORD_SIZE > LINK_LIMIT(program, MaxTransformFeedbackInterleavedComponents))
        report_error(program->diagnostics, CODE_LIMIT,
                     buffer->first ? buffer->first->base.place : shader->base.place,
                     "a vertex can take %u components of a feedback buffer at most",
                     LINK_LIMIT(program, MaxTransformFeedbackInterleavedComponents));
    return (uint32_t)stride;
}

static void
settle_strides(struct capturer *capturer)
{
    uint32_t *strides = capturer->program->feedback_strides;
    for (unsigned i = 0; i < LIMIT_FEEDBACK_BUFFERS; i++)
        strides[i] = stride_of(capturer, i);
    IR_FOR_EACH_AS (ir_variable, output, &capturer->shader->globals) {
        ir_qualifiers *qualifiers = &output->qualifiers;
        uint32_t buffer = qualifiers->layout[IR_LAYOUT_XFB_BUFFER];
        if (ir_has_layout(qualifiers, IR_LAYOUT_XFB_BUFFER) && buffer < LIMIT_FEEDBACK_BUFFERS &&
            strides[buffer])
            ir_set_layout(qualifiers, IR_LAYOUT_XFB_STRIDE, strides[buffer]);
    }
}

void
link_capture(struct program *program)
{
    struct capturer capturer = {.program = program, .shader = link_last_vertex_stage(program)};
    for (unsigned i = 0; i < LIMIT_FEEDBACK_BUFFERS; i++)
        capturer.buffers[i].bytes.arena = program->arena;
    FOR_EACH_STAGE (shader, program) {
        if (shader != capturer.shader && shader->has_property[IR_PROPERTY_TRANSFORM_FEEDBACK])
            capture_nothing(shader);
    }

    bool is_declared =
        capturer.shader && capturer.shader->has_property[IR_PROPERTY_TRANSFORM_FEEDBACK];
    if (!is_declared && program->request.captured_count == 0)
        return;
    if (!capturer.shader || capturer.shader->stage == GLIR_STAGE_TESS_CONTROL) {
        if (program->request.captured_count > 0)
            report_error(program->diagnostics, CODE_TRANSFORM_FEEDBACK, 0,
                         "the program has no stage whose outputs can be captured");
        return;
    }
    (is_declared ? capture_as_declared : capture_as_asked)(&capturer);
    settle_strides(&capturer);
}
