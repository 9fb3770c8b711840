/* Where each resource is in the code. Lowering keeps names, so those lead from one to the other. */
#include "ir/layout.h"
#include "link/reflection.h"

RARE_FILE

struct finder {
    struct program *program;
    struct map by_name; /* uniforms and blocks, and the members of the default block */
};

enum name_kind { LOOSE, UNIFORM_BLOCK, STORAGE_BLOCK, DEFAULT_MEMBER };

static const void *
find(struct finder *finder, const char *name, enum name_kind kind)
{
    return link_entry(finder->program, &finder->by_name, name, kind)->constant;
}

static void
set_binding(const struct finder *finder, glir_resource *resource, const ir_variable *variable,
            uint32_t element)
{
    if (!variable || !ir_has_layout(&variable->qualifiers, IR_LAYOUT_BINDING))
        return;
    PROPERTY(resource, CODE_BINDING) = (int32_t)variable->qualifiers.layout[IR_LAYOUT_BINDING];
    if (finder->program->is_for_vulkan) {
        PROPERTY(resource, CODE_SET) = (int32_t)variable->qualifiers.layout[IR_LAYOUT_SET];
        PROPERTY(resource, CODE_ELEMENT) = (int32_t)element;
    } else {
        PROPERTY(resource, CODE_BINDING) += (int32_t)element;
    }
}

static void
place_in_default_block(struct finder *finder, glir_resource *resource, const char *path)
{
    struct arena *arena = finder->program->arena;
    const ir_field *member = find(finder, link_take_name(arena, &path), DEFAULT_MEMBER);
    if (!member)
        return;
    const ir_type *type = member->type, *around = type;
    uint64_t offset = member->qualifiers.layout[IR_LAYOUT_OFFSET];
    for (struct link_step step; link_take_step(arena, &path, &step);) {
        uint32_t part = link_part_for_step(type, &step);
        offset += ir_is_array(type)
                      ? (uint64_t)part * ir_array_stride(type, IR_PACKING_STD140, false)
                      : ir_field_offset(type, part, IR_PACKING_STD140, false);
        around = type;
        type = ir_part_type(type, part);
    }
    set_binding(finder, resource, find(finder, ir_default_block_name, UNIFORM_BLOCK), 0);
    PROPERTY(resource, CODE_OFFSET) = (int32_t)offset;
    PROPERTY(resource, CODE_ARRAY_STRIDE) =
        ir_is_array(around) ? (int32_t)ir_array_stride(around, IR_PACKING_STD140, false) : 0;
    PROPERTY(resource, CODE_MATRIX_STRIDE) =
        ir_is_matrix(type) ? (int32_t)ir_matrix_stride(type, IR_PACKING_STD140, false) : 0;
}

static void
place_counters(struct finder *finder, glir_resource *resource)
{
    const char *block =
        ir_counter_block_name(finder->program->arena, (uint32_t)PROPERTY(resource, BINDING));
    PROPERTY(resource, CODE_BINDING) = PROPERTY(resource, BINDING);
    PROPERTY(resource, CODE_OFFSET) = PROPERTY(resource, OFFSET);
    set_binding(finder, resource, find(finder, block, STORAGE_BLOCK), 0);
}

static void
place_uniform(struct finder *finder, glir_resource *resource)
{
    if (PROPERTY(resource, BLOCK_INDEX) != NO_VALUE)
        return;
    if (PROPERTY(resource, BUFFER_INDEX) != NO_VALUE)
        place_counters(finder, resource);
    else if (PROPERTY(resource, BINDING) != NO_VALUE &&
             find(finder, resource->name, LOOSE)) /* which may have indices in its own name */
        set_binding(finder, resource, find(finder, resource->name, LOOSE), 0);
    else if (PROPERTY(resource, BINDING) != NO_VALUE)
        set_binding(
            finder, resource,
            find(finder, link_without_indices(finder->program->arena, resource->name), LOOSE),
            resource->element);
    else
        place_in_default_block(finder, resource, resource->name);
}

static void
place_subroutine_uniform(struct finder *finder, glir_resource *resource)
{
    glir_stage stage = GLIR_STAGE_VERTEX;
    while (BIT(stage) != (unsigned)PROPERTY(resource, STAGES))
        stage++;
    const char *name = ir_subroutine_table_name(stage);
    const ir_variable *table = find(finder, name, LOOSE);
    if (table)
        PROPERTY(resource, CODE_LOCATION) =
            (int32_t)table->qualifiers.layout[IR_LAYOUT_LOCATION] + PROPERTY(resource, LOCATION);
    else
        place_in_default_block(
            finder, resource,
            arena_format(finder->program->arena, "%s[%d]", name, PROPERTY(resource, LOCATION)));
}

static void
place(struct finder *finder, glir_interface interface, glir_resource *resource)
{
    if (interface == GLIR_INTERFACE_UNIFORM)
        place_uniform(finder, resource);
    else if (interface == GLIR_INTERFACE_ATOMIC_COUNTER_BUFFER)
        place_counters(finder, resource);
    else if (interface == GLIR_INTERFACE_SUBROUTINE_UNIFORM)
        place_subroutine_uniform(finder, resource);
    else if (interface == GLIR_INTERFACE_UNIFORM_BLOCK ||
             interface == GLIR_INTERFACE_STORAGE_BLOCK || interface == GLIR_INTERFACE_DEFAULT_BLOCK)
        set_binding(finder, resource,
                    find(finder, link_without_indices(finder->program->arena, resource->name),
                         interface == GLIR_INTERFACE_STORAGE_BLOCK ? STORAGE_BLOCK : UNIFORM_BLOCK),
                    resource->element);
}

static void
list_default_block(struct finder *finder, struct reflection *reflection,
                   const struct link_uniform *uniform)
{
    const ir_type *block = uniform->first->type;
    glir_resource *resource = reflection_add(reflection, GLIR_INTERFACE_DEFAULT_BLOCK, block->name);
    PROPERTY(resource, DATA_SIZE) = (int32_t)ir_block_size(block);
    PROPERTY(resource, STAGES) = 0;
    for (unsigned stage = 0; stage < IR_STAGE_END; stage++)
        PROPERTY(resource, STAGES) |= (uniform->in[stage] != NULL) << stage;
    for (const ir_field *field = block->fields; field < block->fields + block->length; field++)
        link_entry(finder->program, &finder->by_name, field->name, DEFAULT_MEMBER)->constant =
            field;
}

void
reflect_places(struct program *program, struct reflection *reflection)
{
    struct finder finder = {program, {.arena = program->arena}};
    struct link_uniforms uniforms = link_collect_uniforms(program);
    for (uint32_t i = 0; i < uniforms.count; i++) {
        const ir_variable *variable = uniforms.items[i].first;
        enum name_kind kind = !link_is_block(variable)           ? LOOSE
                              : variable->mode == IR_MODE_BUFFER ? STORAGE_BLOCK
                                                                 : UNIFORM_BLOCK;
        link_entry(program, &finder.by_name, link_name_of(variable), kind)->constant = variable;
        if (link_name_of(variable) == ir_default_block_name)
            list_default_block(&finder, reflection, &uniforms.items[i]);
    }
    for (unsigned interface = 0; interface < INTERFACE_COUNT; interface++) {
        for (uint32_t i = 0; i < reflection->lists[interface].count; i++)
            place(&finder, interface, &reflection->lists[interface].items[i]);
    }
}
