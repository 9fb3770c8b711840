/* What is made of ir_argument: parametric types, and the directives of GL_EXT_spirv_intrinsics. */
#include "ir/cooperative.h"
#include "spirv/encoder.h"

static void
push_argument(struct encoder *encoder, const ir_argument *argument)
{
    if (argument->string) {
        spirv_push_string(encoder, argument->string);
    } else if (argument->base) {
        ir_scalar value = ir_scalar_from_bits(argument->number, argument->base);
        spirv_push(encoder, spirv_constant(encoder, ir_scalar_type(argument->base), &value));
    } else {
        spirv_push(encoder, argument->type       ? spirv_type(encoder, argument->type)
                            : argument->variable ? encoder->globals[argument->variable->number]
                                                 : argument->number);
    }
}

static void
push_arguments(struct encoder *encoder, const ir_argument *arguments, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++)
        push_argument(encoder, &arguments[i]);
}

/* ---- Types */

static spirv_id
define_pushed(struct encoder *encoder, uint32_t opcode, uint32_t base)
{
    size_t count;
    const uint32_t *operands = spirv_pop(encoder, base, &count);
    return spirv_define_once(encoder, (SpvOp)opcode, 0, operands, count);
}

spirv_id
spirv_matrix_type(struct encoder *encoder, const ir_type *matrix, const ir_type *component)
{
    if (!spirv_has_vulkan_model(encoder))
        report_fatal(encoder->diagnostics, CODE_INVALID_IR, encoder->place,
                     "a cooperative matrix needs a shader with :vulkan_memory_model");
    const ir_argument *scope = &matrix->arguments[IR_MATRIX_SCOPE];
    if (!scope->variable && scope->number != SpvScopeSubgroup && scope->number != SpvScopeWorkgroup)
        report_fatal(
            encoder->diagnostics, CODE_UNSUPPORTED_BY_TARGET, encoder->place,
            "Vulkan has cooperative matrices only for gl_ScopeSubgroup and gl_ScopeWorkgroup");
    spirv_require_arithmetic(encoder, component);
    if (ir_is_minifloat(component))
        spirv_require(encoder, component->class_bits & IR_FLOAT8S
                                   ? SpvCapabilityFloat8CooperativeMatrixEXT
                                   : SpvCapabilityBFloat16CooperativeMatrixKHR);
    uint32_t base = encoder->scratch.count;
    spirv_push(encoder, spirv_type(encoder, component));
    push_arguments(encoder, matrix->arguments, IR_MATRIX_SCOPE, matrix->length);
    return define_pushed(encoder, matrix->constructor->opcode, base);
}

/* A module can declare a numeric type only once. Returns GLSL's own, if it has this one. */
static const ir_type *
same_in_glsl(const ir_type *type)
{
    if (!ir_is_foreign(type))
        return type;
    const ir_argument *own = type->arguments;
    ir_base base = IR_BASE_NONE;
    if (type->length == 3 && own[1].type && own[2].number >= 2 && own[2].number <= 4) {
        const ir_type *part = same_in_glsl(own[1].type);
        if (own->number == SpvOpTypeVector && ir_is_scalar(part))
            return ir_vector_type(part->base, own[2].number);
        bool is_column = ir_is_vector(part) && ir_is_real(part) && !ir_is_minifloat(part);
        return own->number == SpvOpTypeMatrix && is_column
                   ? ir_matrix_type(part->base, own[2].number, part->rows)
                   : type;
    }
    if (own->number == SpvOpTypeBool)
        base = IR_BASE_BOOL;
    else if (own->number == SpvOpTypeFloat && type->length == 2)
        base = ir_base_with(IR_SORT_REAL, own[1].number);
    else if (own->number == SpvOpTypeInt && type->length == 3)
        base = ir_base_with(own[2].number ? IR_SORT_SIGNED : IR_SORT_UNSIGNED, own[1].number);
    return base ? ir_scalar_type(base) : type;
}

spirv_id
spirv_parametric_type(struct encoder *encoder, const ir_type *type)
{
    if (same_in_glsl(type) != type)
        return spirv_type(encoder, same_in_glsl(type));
    spirv_satisfy(encoder, &type->constructor->needs, "this type");
    if (ir_is_cooperative(type))
        return spirv_matrix_type(encoder, type, ir_component_type(type));
    const ir_argument *own = type->arguments;
    if (type->kind == IR_TYPE_TENSOR) {
        spirv_require_target(encoder, false, type->keyword);
        spirv_require_arithmetic(encoder, own->type);
    }
    if (type->class_bits & IR_LONG_VECTORS && !ir_is_uncounted(type))
        return spirv_define_once(encoder, SpvOpTypeVector, 0,
                                 WORDS(spirv_type(encoder, own->type), type->components));
    if (ir_is_foreign(type) && own->number == SpvOpTypePointer && type->length == 3 &&
        own[2].type) {
        /* A pointer into a buffer by its address changes how the whole module addresses. */
        encoder->references.are_used |= own[1].number == SpvStorageClassPhysicalStorageBuffer;
        return spirv_pointer_type(encoder, own[1].number, spirv_type(encoder, own[2].type));
    }
    uint32_t base = encoder->scratch.count;
    push_arguments(encoder, own, ir_is_foreign(type), type->length);
    return define_pushed(encoder, ir_is_foreign(type) ? own->number : type->constructor->opcode,
                         base);
}

/* ---- Directives */

#define X(id, name, opcode, of_member) {SpvOp##opcode, SpvOp##of_member},
static const uint16_t opcodes[IR_DIRECTIVE_COUNT][2] = {IR_DIRECTIVES(X)};
#undef X

/* Only once, though a header or a second shader of the stage may say it again. */
static void
emit_directive(struct encoder *encoder, enum section section, const ir_directive *directive,
               struct decorated target)
{
    uint32_t base = encoder->scratch.count;
    spirv_push(encoder, target.id);
    if (target.is_member)
        spirv_push(encoder, target.member);
    push_arguments(encoder, directive->arguments, 0, directive->count);
    size_t count;
    const uint32_t *words = spirv_pop(encoder, base, &count);
    SpvOp opcode = opcodes[directive->kind][target.is_member];
    union map_value *is_emitted = spirv_look_up(encoder, opcode, 0, words, count);
    if (!is_emitted->number)
        spirv_emit(encoder, section, opcode, words, count);
    is_emitted->number = true;
}

void
spirv_decorate_by_directives(struct encoder *encoder, struct decorated target,
                             const ir_directive *list)
{
    for (; list; list = list->next) {
        if (list->kind != IR_DIRECTIVE_STORAGE_CLASS)
            emit_directive(encoder, SECTION_DECORATIONS, list, target);
    }
}

void
spirv_emit_shader_directives(struct encoder *encoder)
{
    for (const ir_directive *own = encoder->shader->directives; own; own = own->next) {
        if (own->kind == IR_DIRECTIVE_CAPABILITY)
            spirv_require(encoder, own->arguments->number);
        else if (own->kind == IR_DIRECTIVE_EXTENSION)
            spirv_require_extension(encoder, own->arguments->string);
        else
            emit_directive(encoder, SECTION_ENTRY, own,
                           (struct decorated){.id = encoder->first_function});
    }
}
