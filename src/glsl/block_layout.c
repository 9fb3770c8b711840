/* The offsets of the members of uniform, buffer and push constant blocks. */
#include "glsl/checker.h"

#include "ir/layout.h"

#include <stdlib.h>

struct waiting_block {
    struct waiting_block *next;
    const ir_type *block;
    const struct placement *placements;
};

static uint32_t
offset_of(const ir_field *field)
{
    return field->qualifiers.layout[IR_LAYOUT_OFFSET];
}

static ir_extent
extent_of(const ir_type *block, const ir_field *field)
{
    return ir_buffer_extent(field->type, block->packing,
                            field->qualifiers.flags & IR_FLAG_ROW_MAJOR);
}

static int
compare_offsets(const void *a, const void *b)
{
    const ir_field *first = *(const ir_field *const *)a, *second = *(const ir_field *const *)b;
    if (offset_of(first) != offset_of(second))
        return offset_of(first) < offset_of(second) ? -1 : 1;
    return first < second ? -1 : first > second;
}

/* Explicit offsets may come in any order. */
static void
check_overlaps(struct checker *checker, const ir_type *block)
{
    const ir_field **sorted = ARENA_ARRAY(checker->arena, const ir_field *, block->length);
    for (uint32_t i = 0; i < block->length; i++)
        sorted[i] = &block->fields[i];
    qsort(sorted, block->length, sizeof(const ir_field *), compare_offsets);
    for (uint32_t i = 1; i < block->length; i++) {
        const ir_field *before = sorted[i - 1];
        if (ir_is_unsized(before->type) ||
            offset_of(before) + extent_of(block, before).size > offset_of(sorted[i]))
            ERROR(sorted[i]->place, "'%s', at offset %u, lies within '%s'", sorted[i]->name,
                  offset_of(sorted[i]), before->name);
    }
}

static void
assign_offsets(struct checker *checker, const ir_type *block, const struct placement *placement)
{
    uint64_t end = 0;
    bool is_in_order = true;
    for (ir_field *field = block->fields; field < block->fields + block->length;
         field++, placement++) {
        ir_extent extent = extent_of(block, field);
        if (placement->has_offset && placement->offset % extent.alignment)
            ERROR(field->place, "the offset of '%s' must be a multiple of %u", field->name,
                  extent.alignment);
        uint64_t offset = round_up(placement->has_offset ? placement->offset : end,
                                   MAX(extent.alignment, placement->align));
        is_in_order &= offset >= end;
        end = offset + extent.size;
        if (end > UINT32_MAX)
            report_fatal(checker->diagnostics, field->place, "the block is larger than 4 GiB");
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
