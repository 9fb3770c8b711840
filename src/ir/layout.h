/* How much room a type takes: in a buffer, among the locations, and in transform feedback. */
#pragma once

#include "ir/type.h"

typedef struct ir_extent {
    uint64_t size;
    uint32_t alignment;
} ir_extent;

/* An array without a size counts as one element. */
ir_extent ir_buffer_extent(const ir_type *type, ir_packing packing, bool row_major);
uint64_t ir_field_offset(const ir_type *type, uint32_t index, ir_packing packing, bool row_major);
uint32_t ir_array_stride(const ir_type *array, ir_packing packing, bool row_major);
uint32_t ir_matrix_stride(const ir_type *matrix, ir_packing packing, bool row_major);

/* For the members of a block in a buffer, whose offsets may come in any order. */
ir_extent ir_field_extent(const ir_type *block, const ir_field *field);
/* Gives each member the first offset after the one before it. */
void ir_assign_offsets(const ir_type *block);
/*
 * In Vulkan's relaxed block layout, as in HLSL: for a member that is to lie at `from` or after it.
 * A vector need only be aligned as its components are, as long as it stays within one row of 16
 * bytes.
 */
uint32_t ir_relaxed_alignment(const ir_type *block, const ir_field *field, uint64_t from);
/* Why that alone would not put the member where HLSL does, or NULL. */
const char *ir_hlsl_fault(const ir_type *block, const ir_field *field);
/* What GL calls its data size: an array without a size counts as one element. */
uint64_t ir_block_size(const ir_type *block);
/* How far a reference to it moves when 1 is added. */
uint64_t ir_referent_size(const ir_type *block);
const ir_field **ir_fields_by_offset(struct arena *arena, const ir_type *block);
bool ir_fields_overlap(const ir_type *block, const ir_field *lower, const ir_field *higher);

uint32_t ir_location_count(const ir_type *type);
/* A uniform outside a block takes one for each scalar, vector, matrix or opaque value in it. */
uint32_t ir_uniform_location_count(const ir_type *type);

/* Components lie tightly there, each aligned to its own size. */
ir_extent ir_feedback_extent(const ir_type *type);

/* In a buffer and between stages, a sampler or an image is a handle of 64 bits. */
static inline const ir_type *
ir_as_laid_out(const ir_type *type)
{
    return ir_is_opaque(type) ? ir_scalar_type(IR_BASE_UINT64) : type;
}
