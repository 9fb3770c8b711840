/*
 * GL_EXT_vulkan_glsl_relaxed: the blocks that loose uniforms and atomic counters go into. They have
 * glslang's names, offsets and places among the declarations, on which bindings depend.
 */
#include "ir/layout.h"
#include "link/link.h"

RARE_FILE

/* The uniforms of all stages that share a block. */
struct group {
    VECTOR(const ir_variable *) members;
    uint32_t end; /* of the counters so far */
};

static bool
is_gathered(const ir_variable *variable)
{
    const ir_type *inner = ir_without_arrays(variable->type);
    return ir_is_loose_uniform(variable) && (ir_is_counter(inner) || !ir_is_bound_alone(inner));
}

bool
link_has_loose_uniforms(const struct program *program)
{
    FOR_EACH_STAGE (shader, program) {
        IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
            if (is_gathered(variable))
                return true;
        }
    }
    return false;
}

static const struct override *
given(const struct program *program, enum override_kind kind, const char *name)
{
    return override_find(program->overrides, (struct override_key){.kind = kind, .name = name});
}

/* Another block of that name would be taken for this one, by the linker and by an application. */
static void
check_name_is_free(struct program *program, const ir_shader *shader, const ir_variable *block)
{
    IR_FOR_EACH_AS (ir_variable, other, &shader->globals) {
        if (other == block || !link_is_block(other))
            continue;
        if (other->mode == block->mode && string_equals(link_name_of(other), link_name_of(block)))
            report_error(program->diagnostics, CODE_REDECLARATION, other->base.place,
                         "'%s' is also the name of a block that the relaxed rules make",
                         link_name_of(block));
        else if (other->mode == IR_MODE_PUSH_CONSTANT && block->mode == IR_MODE_PUSH_CONSTANT)
            report_error(
                program->diagnostics, CODE_INVALID_BLOCK, other->base.place,
                "a shader can have only one block of push constants, and '%s' is to be one",
                link_name_of(block));
    }
}

/* ---- Atomic counters */

static void
gather_counters(struct program *program, const struct group *group)
{
    const ir_variable *first = group->members.items[0];
    const struct override *named = given(program, OVERRIDE_COUNTER_BLOCKS, NULL);
    const char *stem = named ? named->name : "gl_AtomicCounterBlock";
    ir_gathering plan = {
        arena_format(program->arena, "%s_%u", stem, first->qualifiers.layout[IR_LAYOUT_BINDING]),
        IR_MODE_BUFFER, group->members.items, group->members.count, false};
    const struct override *backing = given(program, OVERRIDE_BACKING, stem);
    backing = backing ? backing : given(program, OVERRIDE_BACKING, plan.name);
    if (backing && backing->number != GLIR_BACKING_BUFFER)
        report_error(program->diagnostics, CODE_INVALID_BLOCK, first->base.place,
                     "atomic counters can only be kept in a buffer");
    FOR_EACH_STAGE (shader, program) {
        ir_variable *block = ir_gather_uniforms(shader, &plan);
        if (!block)
            continue;
        for (uint32_t i = 0; i < plan.count; i++)
            block->type->fields[i].qualifiers.flags |= IR_FLAG_COHERENT | IR_FLAG_VOLATILE;
        /* When bindings are chosen, the counters' own only serves to group them. */
        if (!program->binds_uniforms)
            ir_copy_layout(&block->qualifiers, &first->qualifiers, IR_LAYOUT_BINDING);
        if (named)
            ir_set_layout(&block->qualifiers, IR_LAYOUT_SET, named->set);
        check_name_is_free(program, shader, block);
    }
}

void
link_gather_relaxed_counters(struct program *program)
{
    struct link_uniforms uniforms = link_collect_uniforms(program);
    struct map by_binding = {.arena = program->arena};
    VECTOR(struct group *) groups = {0};
    for (uint32_t i = 0; i < uniforms.count; i++) {
        const ir_variable *counter = uniforms.items[i].first;
        if (!ir_is_counter(ir_without_arrays(counter->type)))
            continue;
        union map_value *entry =
            map_at(&by_binding, program, counter->qualifiers.layout[IR_LAYOUT_BINDING]);
        if (!entry->pointer)
            VECTOR_PUSH(program->arena, &groups,
                        entry->pointer = ARENA_NEW(program->arena, struct group));
        struct group *group = entry->pointer;
        VECTOR_PUSH(program->arena, &group->members, counter);
        if (!ir_has_layout(&counter->qualifiers, IR_LAYOUT_OFFSET))
            link_set_layout(&uniforms.items[i], IR_LAYOUT_OFFSET, group->end);
        group->end = MAX(group->end, (uint32_t)link_end_of_counter(counter));
        if (groups.count > LIMIT_COUNTER_BLOCKS || group->members.count > LIMIT_STRUCT_MEMBERS ||
            group->end > LIMIT_COUNTER_BYTES)
            report_fatal(program->diagnostics, CODE_LIMIT, counter->base.place,
                         "with '%s' there are too many atomic counters, or bindings for them",
                         counter->name);
    }
    link_check_counters(program, &uniforms);
    if (groups.count == 0 || program->diagnostics->errors)
        return;
    FOR_EACH_STAGE (shader, program)
        ir_retype_counters(shader);
    for (uint32_t i = 0; i < groups.count; i++)
        gather_counters(program, groups.items[i]);
}

/* ---- The default block */

/* It stands where its first member did, but a constant from further on may size a later one. */
static void
put_constants_first(ir_shader *shader)
{
    ir_list constants = {0}, others = {0};
    for (ir_instruction *node, *next = shader->globals.first; (node = next);) {
        next = node->next;
        ir_mode mode = ir_as_variable(node)->mode;
        ir_append(mode == IR_MODE_SPECIALIZATION || mode == IR_MODE_CONSTANT ? &constants : &others,
                  node);
    }
    ir_splice(&constants, constants.last, others);
    shader->globals = constants;
}

static void
give_hlsl_offsets(struct program *program, const ir_type *block)
{
    uint64_t end = 0;
    for (ir_field *field = block->fields; field < block->fields + block->length; field++) {
        ir_clear_layout(&field->qualifiers, IR_LAYOUT_OFFSET);
        if (ir_hlsl_fault(block, field))
            report_error(program->diagnostics, CODE_INVALID_OFFSET, field->place, "'%s': %s",
                         field->name, ir_hlsl_fault(block, field));
        uint64_t offset = round_up(end, ir_relaxed_alignment(block, field, end));
        ir_set_layout(&field->qualifiers, IR_LAYOUT_OFFSET, (uint32_t)offset);
        end = offset + ir_field_extent(block, field).size;
    }
}

void
link_gather_relaxed_uniforms(struct program *program)
{
    static const uint8_t modes[] = {[GLIR_BACKING_UNIFORM] = IR_MODE_UNIFORM,
                                    [GLIR_BACKING_BUFFER] = IR_MODE_BUFFER,
                                    [GLIR_BACKING_PUSH_CONSTANT] = IR_MODE_PUSH_CONSTANT};
    struct link_uniforms uniforms = link_collect_uniforms(program);
    struct group group = {0};
    bool has_several_stages =
        link_stage_after(program, GLIR_STAGE_AUTO) != link_stage_before(program, GLIR_STAGE_AUTO);
    for (uint32_t i = 0; i < uniforms.count; i++) {
        const ir_variable *uniform = uniforms.items[i].first;
        if (!is_gathered(uniform))
            continue;
        VECTOR_PUSH(program->arena, &group.members, uniform);
        if (has_several_stages && uniform->type->contains & IR_SPECIALIZED_ARRAYS)
            report_fatal(
                program->diagnostics, CODE_ARRAY_SIZE, uniform->base.place,
                "a specialization constant cannot size '%s', since all stages share its block",
                uniform->name);
    }
    const struct override *named = given(program, OVERRIDE_DEFAULT_BLOCK, NULL);
    /* A copy, since reflection knows the block of a ported program by its name's address. */
    const char *name =
        arena_format(program->arena, "%s", named ? named->name : ir_default_block_name);
    const struct override *backing = given(program, OVERRIDE_BACKING, name);
    ir_gathering plan = {name, modes[backing ? backing->number : GLIR_BACKING_UNIFORM],
                         group.members.items, group.members.count, false};
    FOR_EACH_STAGE (shader, program) {
        ir_variable *block = ir_gather_uniforms(shader, &plan);
        if (!block)
            continue;
        put_constants_first(shader);
        if (ir_type_excess(block->type))
            report_fatal(program->diagnostics, CODE_LIMIT, block->base.place,
                         "the loose uniforms do not fit into one block: %s",
                         ir_type_excess(block->type));
        if (program->has_hlsl_offsets)
            give_hlsl_offsets(program, block->type);
        if (named && plan.mode != IR_MODE_PUSH_CONSTANT) {
            ir_set_layout(&block->qualifiers, IR_LAYOUT_SET, named->set);
            ir_set_layout(&block->qualifiers, IR_LAYOUT_BINDING, named->number);
        }
        check_name_is_free(program, shader, block);
    }
}
