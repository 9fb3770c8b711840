/*
 * What a shader says to SPIR-V in SPIR-V's own numbers, by GL_EXT_spirv_intrinsics. glir passes it
 * on. A shader, a function and a set of qualifiers each have a list, which is never changed.
 */
#pragma once

#include "ir/type.h"

/* X(ID, name in IR text, instruction, that for a member) */
/* clang-format off */
#define IR_DIRECTIVES(X) \
    X(CAPABILITY, "capability", Capability, Nop) \
    X(EXTENSION, "extension", Extension, Nop) \
    X(EXECUTION_MODE, "execution_mode", ExecutionMode, Nop) \
    X(EXECUTION_MODE_ID, "execution_mode_id", ExecutionModeId, Nop) \
    /* Those above are about a shader, and the rest about a declaration. */ \
    X(STORAGE_CLASS, "storage_class", Nop, Nop) \
    X(DECORATE, "decorate", Decorate, MemberDecorate) \
    X(DECORATE_ID, "decorate_id", DecorateId, Nop) \
    X(DECORATE_STRING, "decorate_string", DecorateString, MemberDecorateString)

#define X(id, ...) IR_DIRECTIVE_##id,
typedef enum ir_directive_kind { IR_DIRECTIVES(X) IR_DIRECTIVE_COUNT } ir_directive_kind;
#undef X
/* clang-format on */

struct ir_directive {
    ir_directive *next;
    ir_directive_kind kind;
    uint32_t count;
    const ir_argument *arguments;
};

/* What a list belongs to. */
typedef enum ir_owner {
    IR_OWNER_SHADER,
    IR_OWNER_GLOBAL,
    IR_OWNER_OTHER, /* a local variable, a parameter or a function */
    IR_OWNER_MEMBER,
} ir_owner;

const char *ir_directive_name(ir_directive_kind kind);
/* Why the owner cannot have it, or NULL. */
const char *ir_directive_fault(const ir_directive *directive, ir_owner owner);
/* The first of that kind, or NULL. */
const ir_directive *ir_find_directive(const ir_directive *list, ir_directive_kind kind);
/* Whether there is one of that kind for this decoration or mode. */
bool ir_has_directive(const ir_directive *list, ir_directive_kind kind, uint32_t number);

/* Whether a spirv_decorate gives this decoration. A shader that has none pays for no call. */
static inline bool
ir_is_decorated(const ir_qualifiers *qualifiers, uint32_t decoration)
{
    return qualifiers->directives &&
           ir_has_directive(qualifiers->directives, IR_DIRECTIVE_DECORATE, decoration);
}
