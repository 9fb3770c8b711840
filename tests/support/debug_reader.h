/* Reads NonSemantic.Shader.DebugInfo.100 back from a module, as a debugger would. */
#pragma once

#include "support/support.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>
#include <spirv/unified1/spirv.h>

#define DEBUG(name) NonSemanticShaderDebugInfo100Debug##name

struct instruction {
    SpvOp op;
    int debug_op; /* or -1 */
    uint32_t id;  /* or 0 */
    /* After the result, or of debug information after its number. */
    const uint32_t *operands;
    uint32_t count;
    const struct instruction *line,
        *scope; /* the DebugLine and the DebugScope that hold, or NULL */
};

struct module {
    VECTOR(struct instruction) instructions;
    const struct instruction **by_id;
    uint32_t id_bound;
};

/* It must pass spirv-val. The stage is GLIR_STAGE_AUTO for a shader that was not linked. */
const struct module *read_module(const glir_result *result, glir_stage stage);

/* The OpString or the OpConstant that an operand names. */
const char *string_at(const struct module *module, const struct instruction *user, uint32_t index);
uint32_t number_at(const struct module *module, const struct instruction *user, uint32_t index);

/*
 * A line for each function and variable, such as "float x in main{4} at a.comp:5:15". After a
 * function's name, braces have the line of each block that leads to the scope.
 */
const char *declarations_in(const struct module *module);
/*
 * The code, with "; " between the events: "5" when it comes to another line, "x=1" or "v[0]=1" for
 * a constant, "x=@5" for what that line worked out, "x=?" for no value, and "x in memory".
 */
const char *steps_in(const struct module *module);
/* Such as "twice in main{4}:5": the scope, and then the scope and the line of each inlined call. */
const char *scope_of(const struct module *module, const struct instruction *instruction);
/* What the module has of that file, with its parts joined. */
const char *text_of_file(const struct module *module, const char *name);
/* The opcodes of its capabilities and its functions, less all debug information. */
const char *code_of_module(const struct module *module);
