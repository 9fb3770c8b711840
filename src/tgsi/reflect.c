/* Tells reflection which register or slot of a stage has each resource. They are found by name. */
#include "tgsi/select.h"

RARE_FILE

struct finder {
    struct selector *selector;
    struct map by_name; /* and by the mode, and whether it is a block */
};

static union map_value *
entry_for(struct finder *finder, const char *name, ir_mode mode, bool is_block)
{
    return link_entry(finder->selector->program, &finder->by_name, name,
                      (uint64_t)mode << 1 | is_block);
}

static void
set_slot(const struct finder *finder, glir_resource *resource, const tgsi_storage *storage)
{
    if (storage)
        resource->slots[finder->selector->shader->stage] =
            (int32_t)(storage->slot + resource->element);
}

static int32_t
stride_of(const tgsi_place *place, bool has_one)
{
    return has_one ? (int32_t)(tgsi_step(place, 1).offset - place->offset) * TGSI_WORD_SIZE : 0;
}

/* `path` leads on from the place to the resource, or to its first element. */
static void
set_register(struct finder *finder, glir_resource *resource, tgsi_place place, const char *path)
{
    struct selector *selector = finder->selector;
    int32_t array_stride = 0;
    for (struct link_step step = {0};
         link_take_step(selector->arena, &path, &step) || ir_is_array(place.type);
         step = (struct link_step){0}) {
        array_stride = stride_of(&place, ir_is_array(place.type));
        place = tgsi_step(&place, link_part_for_step(place.type, &step));
    }
    PROPERTY(resource, CODE_OFFSET) = (int32_t)(place.offset % TGSI_WIDTH * TGSI_WORD_SIZE);
    PROPERTY(resource, CODE_ARRAY_STRIDE) = array_stride;
    PROPERTY(resource, CODE_MATRIX_STRIDE) = stride_of(&place, ir_is_matrix(place.type));
    resource->slots[selector->shader->stage] =
        (int32_t)(place.storage->file == TGSI_CONST
                      ? place.offset / TGSI_WIDTH
                      : tgsi_port_register(selector, &place, place.offset)->name.port->number);
}

static void
find_register(struct finder *finder, glir_resource *resource, ir_mode mode, const char *path)
{
    const tgsi_storage *storage =
        entry_for(finder, link_take_name(finder->selector->arena, &path), mode, false)->constant;
    if (storage && storage->is_used)
        set_register(finder, resource, tgsi_place_of(storage, finder->selector->shader->stage),
                     path);
}

static void
find_slot(struct finder *finder, glir_resource *resource, ir_mode mode, bool is_block)
{
    const char *name = link_without_indices(finder->selector->arena, resource->name);
    set_slot(finder, resource, entry_for(finder, name, mode, is_block)->constant);
}

/* A part of an output that is captured has been copied to an output of its own. */
static void
find_captured(struct finder *finder, glir_resource *resource)
{
    struct selector *selector = finder->selector;
    const struct link_capture *capture = selector->program->captures.items;
    while (!ir_name_is_within(resource->name, capture->name))
        capture++;
    const ir_variable *output = capture->output;
    if (!output)
        return;
    const tgsi_storage *storage =
        entry_for(finder, link_name_of(output), IR_MODE_OUTPUT, link_is_block(output))->constant;
    const char *path = resource->name + strlen(capture->name);
    if (link_is_block(output))
        path = output->name[0] ? resource->name + strlen(link_name_of(output))
                               : arena_format(selector->arena, ".%s", resource->name);
    if (storage)
        set_register(finder, resource, tgsi_place_of(storage, selector->shader->stage), path);
    PROPERTY(resource, CODE_STREAM) = (int32_t)output->qualifiers.layout[IR_LAYOUT_STREAM];
}

static void
find(struct finder *finder, glir_interface interface, glir_resource *resource)
{
    struct selector *selector = finder->selector;
    glir_stage stage = selector->shader->stage;
    switch (interface) {
    case GLIR_INTERFACE_UNIFORM:
        if (PROPERTY(resource, BLOCK_INDEX) != NO_VALUE ||
            PROPERTY(resource, BUFFER_INDEX) != NO_VALUE)
            break;
        if (PROPERTY(resource, BINDING) != NO_VALUE)
            find_slot(finder, resource, IR_MODE_UNIFORM, false);
        else
            find_register(finder, resource, IR_MODE_UNIFORM, resource->name);
        break;
    case GLIR_INTERFACE_UNIFORM_BLOCK:
    case GLIR_INTERFACE_STORAGE_BLOCK:
        find_slot(finder, resource,
                  interface == GLIR_INTERFACE_UNIFORM_BLOCK ? IR_MODE_UNIFORM : IR_MODE_BUFFER,
                  true);
        break;
    case GLIR_INTERFACE_ATOMIC_COUNTER_BUFFER: {
        const char *name =
            ir_counter_block_name(selector->arena, (uint32_t)PROPERTY(resource, BINDING));
        set_slot(finder, resource, entry_for(finder, name, IR_MODE_BUFFER, true)->constant);
        break;
    }
    case GLIR_INTERFACE_SUBROUTINE_UNIFORM:
        if (PROPERTY(resource, STAGES) == (int32_t)BIT(stage))
            find_register(finder, resource, IR_MODE_UNIFORM,
                          arena_format(selector->arena, "%s[%d]", ir_subroutine_table_name(stage),
                                       PROPERTY(resource, LOCATION)));
        break;
    case GLIR_INTERFACE_INPUT:
        if (stage == GLIR_STAGE_VERTEX && PROPERTY(resource, CODE_LOCATION) != NO_VALUE)
            find_register(finder, resource, IR_MODE_INPUT, resource->name);
        break;
    case GLIR_INTERFACE_FEEDBACK_VARYING:
        if (selector->shader == link_last_vertex_stage(selector->program))
            find_captured(finder, resource);
        break;
    default:
        break;
    }
}

void
tgsi_reflect(struct selector *selector, struct reflection *reflection)
{
    struct finder finder = {selector, {.arena = selector->arena}};
    for (uint32_t i = 0; i < selector->storages.count; i++) {
        const ir_variable *variable = selector->storages.items[i]->variable;
        entry_for(&finder, link_name_of(variable), variable->mode, link_is_block(variable))
            ->constant = selector->storages.items[i];
    }
    for (unsigned interface = 0; interface < INTERFACE_COUNT; interface++) {
        for (uint32_t i = 0; i < reflection->lists[interface].count; i++)
            find(&finder, interface, &reflection->lists[interface].items[i]);
    }
}
