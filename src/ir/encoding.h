/*
 * What the row of a table says of SPIR-V. Only spirv/ reads these columns. They are in
 * the row so that nothing can lack them, and so that to add something is to edit one place.
 */
#pragma once

#include <stdint.h>

/* What a module has to declare, and to be, before it can use something. */
typedef struct ir_needs {
    uint32_t capability;   /* an SpvCapability, or 0 */
    uint8_t version;       /* the least, such as 14 for SPIR-V 1.4; or 0 */
    const char *extension; /* that the capability comes from, unless spirv/capabilities.c knows */
} ir_needs;

/* The first operand's type chooses. */
typedef struct ir_opcodes {
    uint16_t real, signed_integer, unsigned_integer, boolean;
} ir_opcodes;
