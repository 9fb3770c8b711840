/*
 * The last operand of an intrinsic WITH(AN_ORDERING) is a constant uvec3, whose numbers are
 * those of GL_KHR_memory_scope_semantics, and of SPIR-V.
 */
#pragma once

#include "ir/node.h"

enum ir_ordering_part {
    IR_ORDERING_SCOPE,     /* of memory */
    IR_ORDERING_SEMANTICS, /* with the kinds of storage */
    /* The semantics of a compare-and-swap that fails, or the scope that a barrier waits for. */
    IR_ORDERING_OTHER,
};

enum ir_scope {
    IR_SCOPE_DEVICE = 1,
    IR_SCOPE_WORKGROUP,
    IR_SCOPE_SUBGROUP,
    IR_SCOPE_INVOCATION,
    IR_SCOPE_QUEUE_FAMILY,
    IR_SCOPE_SHADER_CALL,
};

enum ir_semantics {
    IR_ACQUIRE = 0x2,
    IR_RELEASE = 0x4,
    IR_ACQUIRE_RELEASE = 0x8,
    IR_MAKE_AVAILABLE = 0x2000,
    IR_MAKE_VISIBLE = 0x4000,
    IR_VOLATILE = 0x8000,
    IR_OF_BUFFERS = 0x40,
    IR_OF_SHARED = 0x100,
    IR_OF_IMAGES = 0x800,
    IR_OF_OUTPUTS = 0x1000,

    IR_ANY_ORDER = IR_ACQUIRE | IR_RELEASE | IR_ACQUIRE_RELEASE,
    IR_ANY_SEMANTICS = IR_ANY_ORDER | IR_MAKE_AVAILABLE | IR_MAKE_VISIBLE | IR_VOLATILE,
    IR_ANY_STORAGE = IR_OF_BUFFERS | IR_OF_SHARED | IR_OF_IMAGES | IR_OF_OUTPUTS,
};

/* Why the operation cannot be ordered so, or NULL. */
const char *ir_ordering_fault(ir_intrinsic_id id, const ir_scalar *ordering);
/* Vulkan wants an order and a kind of storage together or not at all; GLSL does not. */
uint32_t ir_paired_semantics(ir_scalar semantics);
bool ir_ordering_needs_vulkan_model(ir_intrinsic_id id, const ir_scalar *ordering);
