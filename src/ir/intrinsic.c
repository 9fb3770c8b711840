/* The rows of intrinsics.def, and the words that they are written in. */
#include "ir/intrinsic.h"

#include "ir/modes.h"
#include "ir/notation.h"
#include "ir/spirv_names.h"

#include <spirv/unified1/AMD_gcn_shader.h>
#include <spirv/unified1/AMD_shader_ballot.h>
#include <spirv/unified1/AMD_shader_explicit_vertex_parameter.h>

enum {
    BUFFERS = SpvMemorySemanticsUniformMemoryMask,
    SHARED = SpvMemorySemanticsWorkgroupMemoryMask,
    IMAGES = SpvMemorySemanticsImageMemoryMask,
    ALL_MEMORY = BUFFERS | SHARED | IMAGES,
};

/* clang-format off */
#define TRAITS(which) .traits = (which)
#define ONLY(stages) .only_in = (stages)
#define WITH(what) .constraint = (what)
#define IN_SET(name, opcode) .set = (name), OPCODE(opcode)
#define OF_AMD(set, opcode) IN_SET("SPV_AMD_" #set, AMD_##set##opcode), FROM("SPV_AMD_" #set)
#define BEFORE(...) .before = {__VA_ARGS__}
#define AFTER(operand) .after = operand /* NOLINT(bugprone-macro-parentheses): it has braces */
#define NUMBER(value) {IMPLICIT_CONSTANT, value}
#define SCOPE(name) NUMBER(SpvScope##name)
#define GROUP_OPERATION(name) {IMPLICIT_LITERAL, SpvGroupOperation##name}
#define MEMORY_SCOPE(name) {IMPLICIT_MEMORY_SCOPE, SpvScope##name}
#define WIDEST_SCOPE {IMPLICIT_WIDEST_SCOPE, 0}
#define ORDERS(memory) {IMPLICIT_SEMANTICS, memory}
#define THE_VARIABLE(mode) {IMPLICIT_VARIABLE, IR_MODE_##mode}

#define X(own_id, own_name, glsl, ...) {.id = INTRINSIC_##own_id, .name = (own_name), __VA_ARGS__},
const ir_intrinsic_info ir_intrinsic_infos[INTRINSIC_COUNT] = {{.name = ""}, IR_INTRINSICS(X)};
/* clang-format on */

ir_intrinsic_info *
ir_declare_instruction(struct arena *arena, const char *set, uint16_t opcode, bool has_result,
                       const ir_passing *passings, uint16_t count)
{
    ir_operand *operands = ARENA_ARRAY(arena, ir_operand, count);
    for (unsigned i = 0; i < count; i++)
        operands[i] = passings[i] == IR_PASS_PLACE      ? PLACE(BY_RULE)
                      : passings[i] == IR_PASS_CONSTANT ? CONSTANT(BY_RULE)
                                                        : BY_RULE;
    const ir_intrinsic_info info = {.name = "instruction",
                                    .signature = {0, operands, count, has_result ? BY_RULE : VOID},
                                    TRAITS(GIVES_HIGHP),
                                    IN_SET(set, opcode)};
    return arena_copy(arena, &info, sizeof info);
}
