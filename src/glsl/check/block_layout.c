/* The offsets of the members of uniform, buffer and push constant blocks. */
#include "glsl/check/interface.h"
#include "glsl/check/types.h"
#include "ir/layout.h"

struct waiting_block {
    struct waiting_block *next;
    const ir_type *block;
    const struct placement *placements;
};

/* Explicit offsets may come in any order. */
static void
check_overlaps(struct checker *checker, const ir_type *block)
{
    const ir_field **sorted = ir_fields_by_offset(checker->arena, block);
    for (uint32_t i = 1; i < block->length; i++) {
        if (ir_fields_overlap(block, sorted[i - 1], sorted[i]))
            ERROR(checker, OVERLAP, sorted[i]->place, "'%s', at offset %u, lies within '%s'",
                  sorted[i]->name, sorted[i]->qualifiers.layout[IR_LAYOUT_OFFSET],
                  sorted[i - 1]->name);
    }
}

RARE static uint32_t
hlsl_alignment(struct checker *checker, const ir_type *block, const ir_field *field, uint64_t from)
{
    if (ir_hlsl_fault(block, field))
        ERROR(checker, INVALID_OFFSET, field->place, "'%s': %s", field->name,
              ir_hlsl_fault(block, field));
    return ir_relaxed_alignment(block, field, from);
}

/* GLSL 4.60, 4.4.5: `offset` and `align`. */
static void
assign_offsets(struct checker *checker, const ir_type *block, const struct placement *placement)
{
    uint64_t end = 0;
    bool is_in_order = true;
    for (ir_field *field = block->fields; field < block->fields + block->length;
         field++, placement++) {
        ir_extent extent = ir_field_extent(block, field);
        if (placement->is_as_in_hlsl)
            extent.alignment = hlsl_alignment(checker, block, field,
                                              placement->has_offset ? placement->offset : end);
        if (placement->has_offset && placement->offset % extent.alignment)
            ERROR(checker, INVALID_OFFSET, field->place,
                  "the offset of '%s' must be a multiple of %u", field->name, extent.alignment);
        uint64_t offset = round_up(placement->has_offset ? placement->offset : end,
                                   MAX(extent.alignment, placement->align));
        if ((!is_as_in_glslc(checker) || checker->language->is_linted) && offset < end)
            ERROR(checker, INVALID_OFFSET, field->place,
                  "'%s' cannot lie before the end of the member before it", field->name);
        else
            is_in_order &= offset >= end;
        end = offset + extent.size;
        if (end > UINT32_MAX)
            report_fatal(checker->diagnostics, CODE_LIMIT, field->place,
                         "the block is larger than 4 GiB");
        ir_set_layout(&field->qualifiers, IR_LAYOUT_OFFSET, (uint32_t)offset);
    }
    if (!is_in_order)
        check_overlaps(checker, block);
}

/* The last member's size moves no other. */
void
lay_out_block(struct checker *checker, const ir_type *block, const struct placement *placements)
{
    bool must_wait = false;
    for (uint32_t i = 0; i + 1 < block->length; i++)
        must_wait |= ir_is_unsized(block->fields[i].type);
    if (must_wait)
        checker->waiting_blocks = arena_copy(
            checker->arena, &(struct waiting_block){checker->waiting_blocks, block, placements},
            sizeof(struct waiting_block));
    else
        assign_offsets(checker, block, placements);
}

void
lay_out_waiting_blocks(struct checker *checker)
{
    for (const struct waiting_block *waiting = checker->waiting_blocks; waiting;
         waiting = waiting->next) {
        const ir_type *block = waiting->block;
        for (uint32_t i = 0; i + 1 < block->length; i++) {
            const ir_field *field = &block->fields[i];
            uint32_t length = (uint32_t)MAX(map_get(&checker->used_lengths, field, 0).number, 1);
            /*
             * No other shader can add to this size, so the flag only tells that nothing gave one.
             */
            if (ir_is_unsized(field->type) && is_gl(checker) &&
                !map_get(&checker->used_lengths, field, 0).number)
                block->fields[i].qualifiers.flags |= IR_FLAG_IMPLICIT_SIZE;
            if (ir_is_unsized(field->type))
                ir_resize_field(
                    block, i,
                    ir_array_type(&checker->shader->types, field->type->element, length, NULL));
        }
        if (!ir_is_error(check_type_limits(checker, block, block->fields[0].place)))
            assign_offsets(checker, block, waiting->placements);
        checker->has_stale_types = true;
    }
}
