/* Transform feedback (GLSL 4.60, 4.4.2.1): offsets as they come, and strides at the end. */
#include "glsl/check/interface.h"
#include "ir/layout.h"

RARE_FILE

enum { WORD_SIZE = 4, WIDE_SIZE = 8 };

#define GREATEST_STRIDE(checker) \
    (LIMIT_OF(checker, MaxTransformFeedbackInterleavedComponents) * WORD_SIZE)

void
declare_feedback_stride(struct checker *checker, uint32_t number, uint32_t stride,
                        source_place place)
{
    struct feedback_buffer *buffer = &checker->feedback[number];
    ir_set_property(checker->shader, IR_PROPERTY_TRANSFORM_FEEDBACK, 1);
    if (buffer->has_stride && buffer->stride != stride) {
        ERROR(checker, CONFLICTING_LAYOUT, place, "buffer %u already has the stride %u", number,
              buffer->stride);
        return;
    }
    /* For the linker, since another shader may have the outputs. */
    if (is_gl(checker) || checker->job->will_be_linked) {
        ir_set_property(checker->shader, IR_PROPERTY_XFB_STRIDE_0 + number, stride);
        checker->shader->property_places[IR_PROPERTY_XFB_STRIDE_0 + number] = place;
    }
    buffer->has_stride = true;
    buffer->stride = stride;
    buffer->place = place;
}

/* GLSL 4.60, 4.4.2.1. Returns where the captured value ends. */
static uint64_t
capture(struct checker *checker, uint32_t number, uint64_t offset, const ir_type *type,
        source_place place)
{
    struct feedback_buffer *buffer = &checker->feedback[number];
    ir_extent extent = ir_feedback_extent(type);
    uint64_t end = offset + extent.size;
    if (type->contains & IR_UNSIZED_ARRAYS) {
        ERROR(checker, ARRAY_SIZE, place, "an array needs a size to be captured");
    } else if (offset % extent.alignment) {
        ERROR(checker, INVALID_OFFSET, place, "this xfb_offset must be a multiple of %u",
              extent.alignment);
    } else if (end > GREATEST_STRIDE(checker)) {
        ERROR(checker, LIMIT, place, "a vertex can take %u bytes of a feedback buffer at most",
              GREATEST_STRIDE(checker));
    } else {
        bool is_free = true;
        unsigned step =
            HAS(checker, FEATURE_EXPLICIT_TYPES) || type->contains & IR_SMALL ? 1 : WORD_SIZE;
        for (uint64_t at = offset; at < end; at += step)
            is_free &= take_number(checker, buffer, at);
        if (!is_free)
            ERROR(checker, OVERLAP, place, "this overlaps another output in feedback buffer %u",
                  number);
        buffer->end = MAX(buffer->end, (uint32_t)end);
        buffer->alignment = MAX(buffer->alignment, extent.alignment);
    }
    return end;
}

/* Moves a stride to its buffer. A member's buffer has to be its block's. */
static void
take_buffer_layouts(struct checker *checker, ir_qualifiers *qualifiers, uint32_t number,
                    source_place place)
{
    if (ir_has_layout(qualifiers, IR_LAYOUT_XFB_BUFFER) &&
        qualifiers->layout[IR_LAYOUT_XFB_BUFFER] != number)
        ERROR(checker, TRANSFORM_FEEDBACK, place,
              "a member must be in the feedback buffer of its block");
    if (ir_has_layout(qualifiers, IR_LAYOUT_XFB_STRIDE))
        declare_feedback_stride(checker, number, qualifiers->layout[IR_LAYOUT_XFB_STRIDE], place);
    ir_clear_layout(qualifiers, IR_LAYOUT_XFB_BUFFER);
    ir_clear_layout(qualifiers, IR_LAYOUT_XFB_STRIDE);
}

/* An offset on the block gives each member one. Returns whether any member is captured. */
static bool
capture_members(struct checker *checker, ir_variable *variable, const ir_type *block,
                uint32_t number)
{
    bool captures_all = ir_has_layout(&variable->qualifiers, IR_LAYOUT_XFB_OFFSET),
         captures_any = false;
    uint64_t next = variable->qualifiers.layout[IR_LAYOUT_XFB_OFFSET];
    if (block->contains & IR_WIDE && next % WIDE_SIZE)
        ERROR(checker, INVALID_OFFSET, variable->base.place,
              "the xfb_offset of a block with 64-bit numbers must be a multiple of %d", WIDE_SIZE);
    ir_clear_layout(&variable->qualifiers, IR_LAYOUT_XFB_OFFSET);
    for (ir_field *field = block->fields; field < block->fields + block->length; field++) {
        take_buffer_layouts(checker, &field->qualifiers, number, field->place);
        if (captures_all && !ir_has_layout(&field->qualifiers, IR_LAYOUT_XFB_OFFSET))
            ir_set_layout(&field->qualifiers, IR_LAYOUT_XFB_OFFSET,
                          (uint32_t)(captures_any
                                         ? round_up(next, ir_feedback_extent(field->type).alignment)
                                         : next));
        if (ir_has_layout(&field->qualifiers, IR_LAYOUT_XFB_OFFSET)) {
            next = capture(checker, number, field->qualifiers.layout[IR_LAYOUT_XFB_OFFSET],
                           field->type, field->place);
            captures_any = true;
        }
    }
    return captures_any;
}

void
capture_output(struct checker *checker, ir_variable *variable)
{
    ir_qualifiers *qualifiers = &variable->qualifiers;
    const ir_type *inner = ir_without_arrays(variable->type);
    bool names_buffer = ir_has_layout(qualifiers, IR_LAYOUT_XFB_BUFFER) ||
                        ir_has_layout(qualifiers, IR_LAYOUT_XFB_STRIDE);
    uint32_t number =
        (ir_has_layout(qualifiers, IR_LAYOUT_XFB_BUFFER) ? qualifiers
                                                         : &checker->output_defaults.ir)
            ->layout[IR_LAYOUT_XFB_BUFFER];
    take_buffer_layouts(checker, qualifiers, number, variable->base.place);

    bool is_captured = ir_has_layout(qualifiers, IR_LAYOUT_XFB_OFFSET);
    if (ir_is_block(inner))
        is_captured = capture_members(checker, variable, inner, number);
    else if (is_captured)
        capture(checker, number, qualifiers->layout[IR_LAYOUT_XFB_OFFSET], variable->type,
                variable->base.place);
    if (is_captured || names_buffer) {
        ir_set_layout(qualifiers, IR_LAYOUT_XFB_BUFFER, number);
        ir_set_property(checker->shader, IR_PROPERTY_TRANSFORM_FEEDBACK, 1);
    }
}

static void
settle_stride(struct checker *checker, struct feedback_buffer *buffer)
{
    uint32_t alignment = buffer->alignment ? buffer->alignment : WORD_SIZE;
    if (!buffer->has_stride)
        buffer->stride = (uint32_t)round_up(buffer->end, alignment);
    else if (buffer->stride % alignment || buffer->stride < buffer->end ||
             buffer->stride > GREATEST_STRIDE(checker))
        ERROR(checker, TRANSFORM_FEEDBACK, buffer->place,
              "this xfb_stride must be a multiple of %u from %u to %u", alignment, buffer->end,
              GREATEST_STRIDE(checker));
}

void
finish_feedback(struct checker *checker)
{
    if (!checker->shader->has_property[IR_PROPERTY_TRANSFORM_FEEDBACK])
        return;
    for (unsigned i = 0; i < LIMIT_FEEDBACK_BUFFERS; i++)
        settle_stride(checker, &checker->feedback[i]);
    IR_FOR_EACH_AS (ir_variable, variable, &checker->shader->globals) {
        if (ir_has_layout(&variable->qualifiers, IR_LAYOUT_XFB_BUFFER))
            ir_set_layout(
                &variable->qualifiers, IR_LAYOUT_XFB_STRIDE,
                checker->feedback[variable->qualifiers.layout[IR_LAYOUT_XFB_BUFFER]].stride);
    }
}
