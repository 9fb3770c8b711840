/*
 * The layout rules std140, std430 and scalar (OpenGL 4.6, 7.6.2.2), and the counting of locations
 * (GLSL 4.60, 4.4.1).
 */
#include "ir/layout.h"

#include <stdlib.h>

enum { VEC4_SIZE = 16 };

static ir_extent
vector_extent(const ir_type *type, uint32_t length, ir_packing packing)
{
    uint32_t size = ir_scalar_size(type);
    return (ir_extent){(uint64_t)size * length,
                       packing == IR_PACKING_SCALAR ? size : size * (length >= 3 ? 4 : length)};
}

/* The extent of a struct or an array's element, once it is padded for whatever follows it. */
static ir_extent
padded(ir_extent extent, ir_packing packing)
{
    if (packing == IR_PACKING_STD140)
        extent.alignment = MAX(extent.alignment, (uint32_t)VEC4_SIZE);
    extent.size = round_up(extent.size, extent.alignment);
    return extent;
}

static ir_extent
repeated(ir_extent extent, uint32_t count)
{
    return (ir_extent){extent.size * MAX(count, 1), extent.alignment};
}

static ir_extent
followed_by(ir_extent first, ir_extent second)
{
    return (ir_extent){round_up(first.size, second.alignment) + second.size,
                       MAX(first.alignment, second.alignment)};
}

static ir_extent
matrix_line_extent(const ir_type *matrix, ir_packing packing, bool row_major)
{
    return padded(vector_extent(matrix, row_major ? matrix->columns : matrix->rows, packing),
                  packing);
}

/* In the scalar layout, a member may lie in the padding of the struct before it. */
static ir_extent
array_extent(const ir_type *array, ir_packing packing, bool row_major)
{
    ir_extent element = ir_buffer_extent(array->element, packing, row_major),
              step = padded(element, packing), whole = repeated(step, array->length);
    if (packing == IR_PACKING_SCALAR)
        whole.size -= step.size - element.size;
    return whole;
}

ir_extent
ir_buffer_extent(const ir_type *type, ir_packing packing, bool row_major)
{
    if (ir_is_array(type))
        return array_extent(type, packing, row_major);
    if (ir_is_matrix(type))
        return repeated(matrix_line_extent(type, packing, row_major),
                        row_major ? type->rows : type->columns);
    if (!ir_is_struct(type))
        return vector_extent(ir_as_laid_out(type), type->components, packing);

    ir_extent extent = {0, 1};
    for (uint32_t i = 0; i < type->length; i++)
        extent = followed_by(extent, ir_buffer_extent(type->fields[i].type, packing, row_major));
    return packing == IR_PACKING_SCALAR ? extent : padded(extent, packing);
}

uint64_t
ir_field_offset(const ir_type *type, uint32_t index, ir_packing packing, bool row_major)
{
    if (type->is_block)
        return type->fields[index].qualifiers.layout[IR_LAYOUT_OFFSET];
    ir_extent so_far = {0, 1}, own = so_far;
    for (uint32_t i = 0; i <= index; i++) {
        own = ir_buffer_extent(type->fields[i].type, packing, row_major);
        so_far = followed_by(so_far, own);
    }
    return so_far.size - own.size;
}

uint32_t
ir_array_stride(const ir_type *array, ir_packing packing, bool row_major)
{
    return (uint32_t)padded(ir_buffer_extent(array->element, packing, row_major), packing).size;
}

uint32_t
ir_matrix_stride(const ir_type *matrix, ir_packing packing, bool row_major)
{
    return (uint32_t)matrix_line_extent(matrix, packing, row_major).size;
}

uint32_t
ir_location_count(const ir_type *type)
{
    if (ir_is_array(type))
        return ir_location_count(type->element) * MAX(type->length, 1);
    if (!ir_is_struct(type))
        return ir_as_laid_out(type)->columns * (ir_is_wide(type) && type->rows > 2 ? 2U : 1U);

    uint32_t count = 0;
    for (uint32_t i = 0; i < type->length; i++)
        count += ir_location_count(type->fields[i].type);
    return count;
}

uint32_t
ir_uniform_location_count(const ir_type *type)
{
    const ir_type *inner = ir_without_arrays(type);
    uint32_t each = !ir_is_struct(inner);
    for (uint32_t i = 0; ir_is_struct(inner) && i < inner->length; i++)
        each += ir_uniform_location_count(inner->fields[i].type);
    return each * ir_element_count(type);
}

ir_extent
ir_feedback_extent(const ir_type *type)
{
    if (ir_is_array(type))
        return repeated(ir_feedback_extent(type->element), type->length);
    type = ir_as_laid_out(type);
    if (!ir_is_struct(type))
        return (ir_extent){(uint64_t)ir_scalar_size(type) * type->components, ir_scalar_size(type)};

    ir_extent extent = {0, 1};
    for (uint32_t i = 0; i < type->length; i++)
        extent = followed_by(extent, ir_feedback_extent(type->fields[i].type));
    return padded(extent, IR_PACKING_NONE);
}

/* ---- The members of a block in a buffer */

static uint32_t
offset_of(const ir_field *field)
{
    return field->qualifiers.layout[IR_LAYOUT_OFFSET];
}

ir_extent
ir_field_extent(const ir_type *block, const ir_field *field)
{
    return ir_buffer_extent(field->type, block->packing,
                            field->qualifiers.flags & IR_FLAG_ROW_MAJOR);
}

void
ir_assign_offsets(const ir_type *block)
{
    uint64_t end = 0;
    for (ir_field *field = block->fields; field < block->fields + block->length; field++) {
        ir_extent extent = ir_field_extent(block, field);
        uint64_t offset = round_up(end, extent.alignment);
        ir_set_layout(&field->qualifiers, IR_LAYOUT_OFFSET, (uint32_t)offset);
        end = offset + extent.size;
    }
}

static uint32_t
alignment_in_row(const ir_type *type, ir_extent extent, uint64_t from)
{
    if (!ir_is_vector(type) || ir_is_wide(type) || extent.alignment <= ir_scalar_size(type))
        return extent.alignment;
    bool fits = round_up(from, ir_scalar_size(type)) % VEC4_SIZE + extent.size <= VEC4_SIZE;
    return fits ? ir_scalar_size(type) : VEC4_SIZE;
}

RARE uint32_t
ir_relaxed_alignment(const ir_type *block, const ir_field *field, uint64_t from)
{
    return alignment_in_row(field->type, ir_field_extent(block, field), from);
}

/* Whether the type would start in the padding that std140 gives an array or a matrix. */
static bool
fits_into_tail(const ir_type *before, const ir_type *type, ir_packing packing, bool row_major)
{
    const ir_type *inner = ir_without_arrays(before);
    if (packing != IR_PACKING_STD140 || !ir_is_numeric(inner) ||
        (inner == before && !ir_is_matrix(inner)) || !ir_type_in(type, IR_NUMERICS | IR_GENTYPES))
        return false;
    ir_extent last = vector_extent(
        inner, ir_is_matrix(inner) && row_major ? inner->columns : inner->rows, packing);
    return last.size + ir_buffer_extent(type, packing, false).size <= padded(last, packing).size;
}

static bool
moves_in_hlsl(const ir_type *type, ir_packing packing, bool row_major)
{
    type = ir_without_arrays(type);
    uint64_t end = 0;
    for (uint32_t i = 0; ir_is_struct(type) && i < type->length; i++) {
        const ir_type *own = type->fields[i].type;
        ir_extent extent = ir_buffer_extent(own, packing, row_major);
        if (round_up(end, alignment_in_row(own, extent, end)) != round_up(end, extent.alignment) ||
            (i > 0 && fits_into_tail(type->fields[i - 1].type, own, packing, row_major)) ||
            moves_in_hlsl(own, packing, row_major))
            return true;
        end = round_up(end, extent.alignment) + extent.size;
    }
    return false;
}

RARE const char *
ir_hlsl_fault(const ir_type *block, const ir_field *field)
{
    if (moves_in_hlsl(field->type, block->packing, field->qualifiers.flags & IR_FLAG_ROW_MAJOR))
        return "glir does not support HLSL's offsets within a struct";
    return field > block->fields && !ir_has_layout(&field->qualifiers, IR_LAYOUT_OFFSET) &&
                   fits_into_tail(field[-1].type, field->type, block->packing,
                                  field[-1].qualifiers.flags & IR_FLAG_ROW_MAJOR)
               ? "HLSL's offsets put it into the padding of the member before, which Vulkan forbids"
               : NULL;
}

static uint64_t
end_of(const ir_type *block)
{
    uint64_t end = 0;
    for (const ir_field *field = block->fields; field < block->fields + block->length; field++)
        end = MAX(end, offset_of(field) + ir_field_extent(block, field).size);
    return end;
}

uint64_t
ir_block_size(const ir_type *block)
{
    return block->packing == IR_PACKING_SCALAR ? end_of(block) : round_up(end_of(block), VEC4_SIZE);
}

uint64_t
ir_referent_size(const ir_type *block)
{
    return round_up(end_of(block), block->alignment);
}

static int
compare_offsets(const void *a, const void *b)
{
    const ir_field *first = *(const ir_field *const *)a, *second = *(const ir_field *const *)b;
    int order = COMPARE(offset_of(first), offset_of(second));
    return order ? order : COMPARE(first, second);
}

const ir_field **
ir_fields_by_offset(struct arena *arena, const ir_type *block)
{
    const ir_field **sorted = ARENA_ARRAY(arena, const ir_field *, block->length);
    for (uint32_t i = 0; i < block->length; i++)
        sorted[i] = &block->fields[i];
    qsort(sorted, block->length, sizeof(const ir_field *), compare_offsets);
    return sorted;
}

bool
ir_fields_overlap(const ir_type *block, const ir_field *lower, const ir_field *higher)
{
    bool is_endless = lower == &block->fields[block->length - 1] && ir_is_unsized(lower->type);
    return is_endless || offset_of(lower) + ir_field_extent(block, lower).size > offset_of(higher);
}
