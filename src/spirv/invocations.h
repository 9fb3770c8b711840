/* The instructions in which invocations wait for one another, or pass values among them. */
#pragma once

#include "spirv/encoder.h"

/* Encodes an operation whose row names it. Returns the result, or 0 if there is none. */
typedef spirv_id spirv_special_encoder(struct encoder *encoder, const ssa_value *value,
                                       unsigned opcode);

/* ---- barriers.c */

enum {
    BUFFERS = SpvMemorySemanticsUniformMemoryMask,
    SHARED = SpvMemorySemanticsWorkgroupMemoryMask,
    IMAGES = SpvMemorySemanticsImageMemoryMask,
    ALL_MEMORY = BUFFERS | SHARED | IMAGES,
};

spirv_special_encoder spirv_control_barrier, spirv_ordered_barrier, spirv_interlock;
/* These get kinds of memory in place of an opcode. */
spirv_special_encoder spirv_device_fence, spirv_workgroup_fence, spirv_subgroup_fence,
    spirv_subgroup_barrier;

/* ---- atomics.c and nonuniform.c */

spirv_special_encoder spirv_atomic, spirv_nonuniform_index;

/* ---- subgroups.c */

spirv_special_encoder spirv_in_subgroup, spirv_broadcast, spirv_quad_swap, spirv_low_words;
spirv_special_encoder spirv_reduce, spirv_inclusive_scan, spirv_exclusive_scan,
    spirv_clustered_reduce;
