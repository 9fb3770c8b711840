/* What a SPIR-V module has to declare, and to be, before it can use something. */
#pragma once

#include <stdint.h>

typedef struct ir_needs {
    uint32_t capability;   /* an SpvCapability, or 0 */
    uint8_t version;       /* the least, such as 14 for SPIR-V 1.4; or 0 */
    const char *extension; /* that the capability comes from, unless spirv/capabilities.c knows */
} ir_needs;

/* For the rows of tables, as initializers of a member `needs`. */
#define NEEDS(name) .needs.capability = SpvCapability##name
#define FROM(name) .needs.extension = (name)
#define SINCE(number) .needs.version = (number)
