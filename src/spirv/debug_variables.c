/* Debug information: variables and named constants, and where their values are. */
#include "spirv/debug_info.h"

RARE_FILE

static uint32_t
begin_variable(struct encoder *encoder, enum DEBUG(Instructions) instruction, const char *name,
               const ir_type *type, source_place place, spirv_id scope)
{
    uint32_t base = debug_begin(encoder, instruction);
    debug_push_string(encoder, name);
    spirv_push(encoder, debug_type(encoder, type));
    debug_push_place(encoder, place);
    spirv_push(encoder, scope);
    return base;
}

/* ---- Globals */

/* Older validators take only an OpVariable or an OpConstant, so for the others `id` is 0. */
static void
describe_global(struct encoder *encoder, const char *name, const ir_type *type, source_place place,
                spirv_id id)
{
    uint32_t base = begin_variable(encoder, DEBUG(DebugGlobalVariable), name, type, place,
                                   encoder->debug->unit);
    debug_push_string(encoder, name);
    spirv_push(encoder, id ? id : encoder->debug->none);
    debug_push_number(encoder, DEBUG(FlagIsDefinition));
    debug_end(encoder, SECTION_GLOBALS, base);
}

RARE void
spirv_describe_globals(struct encoder *encoder)
{
    for (ssa_id id = 0; id < encoder->module->values.count; id++) {
        const ssa_value *value = &encoder->module->values.items[id];
        if (!ssa_kind_has(value->kind, SSA_TRAIT_NAMED) || !ssa_is_global(encoder->module, id))
            continue;
        const ir_variable *variable = value->variable;
        if (encoder->values[id].id && (variable->name[0] || variable->type->contains & IR_BLOCKS))
            describe_global(encoder, variable->name, variable->type, variable->base.place,
                            value->kind == SSA_VARIABLE ? encoder->values[id].id : 0);
    }
    const ir_lexical_scope *scope = encoder->debug->outline->scopes.items;
    for (uint32_t i = 0; i < scope->constants.count; i++) {
        const ir_named_constant *constant = &scope->constants.items[i];
        describe_global(encoder, constant->name, constant->type, constant->place,
                        ir_type_in(constant->type, IR_NUMBERS | IR_SCALARS)
                            ? spirv_constant(encoder, constant->type, constant->values)
                            : 0);
    }
}

/* ---- Locals */

/* 0 where it might take a capability that the code does not. */
static spirv_id
constant_for(struct encoder *encoder, const ir_type *type, const ir_scalar *values)
{
    bool may_replicate = encoder->shader->has_property[IR_PROPERTY_REPLICATED_COMPOSITES];
    return ir_is_scalar(type) || !may_replicate ? spirv_constant(encoder, type, values) : 0;
}

/* `argument` counts from 1, and is 0 for what is no parameter. */
static spirv_id
describe_local(struct encoder *encoder, const void *key, const char *name, const ir_type *type,
               source_place place, spirv_id scope, uint32_t argument)
{
    spirv_id id = (spirv_id)map_get(&encoder->debug->ids, key, scope).number;
    if (id)
        return id;
    uint32_t base = begin_variable(encoder, DEBUG(DebugLocalVariable), name, type, place, scope);
    debug_push_number(encoder, DEBUG(FlagIsLocal));
    if (argument)
        debug_push_number(encoder, argument);
    id = debug_end(encoder, SECTION_GLOBALS, base);
    map_at(&encoder->debug->ids, key, scope)->number = id;
    return id;
}

RARE void
debug_define_constant(struct encoder *encoder, const ir_named_constant *constant)
{
    spirv_id local = describe_local(encoder, constant, constant->name, constant->type,
                                    constant->place, encoder->debug->scope.scope, 0),
             value = constant_for(encoder, constant->type, constant->values);
    if (value)
        debug_emit(encoder, SECTION_BODY, DEBUG(DebugValue),
                   WORDS(local, value, encoder->debug->plain_expression));
}

static uint32_t
argument_number(const struct encoder *encoder, const ssa_local *local)
{
    const ir_function *function =
        local->inlining ? local->inlining->callee : encoder->debug->function->source;
    uint32_t number = 1;
    IR_FOR_EACH_AS (ir_variable, parameter, &function->parameters) {
        if (parameter == local->variable)
            return number;
        number++;
    }
    return 0;
}

/* What SPIR-V has for the note: a pointer if it is a declaration, or else a value. Or 0. */
static spirv_id
operand_for(struct encoder *encoder, const ssa_note *note)
{
    if (note->constant)
        return constant_for(encoder, note->type, note->constant);
    ssa_kind kind = encoder->module->values.items[note->value].kind;
    bool can_be_named = note->is_declaration ? kind == SSA_VARIABLE || kind == SSA_PARAMETER
                                             : kind && spirv_can_use_freely(encoder, note->type);
    return can_be_named ? encoder->values[note->value].id : 0;
}

/*
 * It stands in its variable's own scope. RenderDoc forgets what was said in a scope when that ends,
 * and would go back to an older value.
 */
static void
emit_note(struct encoder *encoder, const ssa_note *note)
{
    struct debug_info *debug = encoder->debug;
    const ir_variable *variable = note->local->variable;
    struct debug_scope scope = debug_scope_at(encoder, variable->base.place, note->local->inlining);
    spirv_id local = describe_local(encoder, variable, variable->name, variable->type,
                                    variable->base.place, scope.scope,
                                    argument_number(encoder, note->local)),
             operand = operand_for(encoder, note);
    union map_value *has_value = map_at(&debug->ids, debug->function, (uint64_t)local << 32);
    if (!operand && !has_value->number)
        return;
    has_value->number = operand || note->type != variable->type;

    debug_enter(encoder, scope, note->place);
    uint32_t base = debug_begin(encoder, operand && note->is_declaration ? DEBUG(DebugDeclare)
                                                                         : DEBUG(DebugValue));
    spirv_append(encoder, &encoder->scratch,
                 WORDS(local, operand ? operand : debug->none, debug->plain_expression));
    uint32_t offset = note->offset;
    for (const ir_type *type = variable->type; type != note->type;) {
        uint32_t index = ir_part_at(type, &offset);
        debug_push_number(encoder, index);
        type = ir_part_type(type, index);
    }
    debug_end(encoder, SECTION_BODY, base);
}

RARE bool
debug_emit_notes(struct encoder *encoder, ssa_id id)
{
    struct debug_info *debug = encoder->debug;
    const ssa_notes *notes = &debug->function->notes;
    uint32_t size = encoder->sections[SECTION_BODY].count;
    for (; debug->next_note < notes->count && notes->items[debug->next_note].position <= id;
         debug->next_note++) {
        if (notes->items[debug->next_note].local && encoder->is_in_block)
            emit_note(encoder, &notes->items[debug->next_note]);
    }
    return encoder->sections[SECTION_BODY].count > size;
}
