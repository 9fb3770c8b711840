/*
 * NonSemantic.Shader.DebugInfo.100. Each thing is described when it is first needed, since nothing
 * may refer forwards. All operands are ids, so even a line is a constant. An instruction is put
 * together on the scratch stack, between debug_begin() and debug_end().
 */
#pragma once

#include "ir/outline.h"
#include "spirv/encoder.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#define DEBUG(name) NonSemanticShaderDebugInfo100##name

/* What a DebugScope says. */
struct debug_scope {
    spirv_id scope, inlined_at;
};

struct debug_info {
    const ir_outline *outline;
    struct map ids;
    spirv_id set, void_type, unit, none, plain_expression;

    const ssa_function *function;
    uint32_t next_note, next_inlining; /* of that function */
    const ssa_inlining *inlining;

    /* These hold until the block ends. */
    spirv_id block;
    struct debug_scope scope;
    source_place place;
};

/* ---- debug_info.c */

uint32_t debug_begin(struct encoder *encoder, enum DEBUG(Instructions) instruction);
spirv_id debug_end(struct encoder *encoder, enum section section, uint32_t base);
/* Both steps, for operands that are at hand. */
spirv_id debug_emit(struct encoder *encoder, enum section section,
                    enum DEBUG(Instructions) instruction, const uint32_t *operands, size_t count);
void debug_push_number(struct encoder *encoder, uint32_t number);
void debug_push_string(struct encoder *encoder, const char *string);

struct debug_location {
    spirv_id source;
    uint32_t line, column;
};

struct debug_location debug_locate(struct encoder *encoder, source_place place);
/* Its source, line and column. */
void debug_push_place(struct encoder *encoder, source_place place);

/* ---- debug_types.c */

spirv_id debug_type(struct encoder *encoder, const ir_type *type);

/* ---- debug_scopes.c */

/* The innermost around the place, in the function that was inlined so, or else the current one. */
struct debug_scope debug_scope_at(struct encoder *encoder, source_place place,
                                  const ssa_inlining *inlining);
/* For the instructions that follow. Without a place, a debugger does not stop at them.
 */
void debug_enter(struct encoder *encoder, struct debug_scope scope, source_place place);

/* ---- debug_variables.c */

/* In the current scope. */
void debug_define_constant(struct encoder *encoder, const ir_named_constant *constant);
/* Those that stand before this value. Returns whether there were any. */
bool debug_emit_notes(struct encoder *encoder, ssa_id id);
