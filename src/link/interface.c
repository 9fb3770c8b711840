/* Splits a variable into what it takes of each location, and holds that against what is there. */
#include "link/interface.h"

#include "ir/layout.h"

/* What already lies at one location. */
struct occupant {
    const char *name;
    source_place place;
    unsigned components; /* a bit for each */
    bool is_real, is_wide;
    ir_flags interpolation;
};

/* A variable or a block's member that is being placed. */
struct claim {
    const char *name;
    source_place place;
    const ir_qualifiers *qualifiers;
    uint32_t location, component;
    enum { TAKES, TRIES_ALONE, TRIES_TO_SHARE } intent;
    bool has_failed;
    bool is_in_struct; /* SPIR-V gives its members whole locations */
};

struct interface
interface_of(struct program *program, const ir_shader *shader, ir_mode mode)
{
    return (struct interface){program, shader, mode, {.arena = program->arena}, false};
}

const ir_type *
interface_type(const ir_shader *shader, const ir_variable *variable)
{
    const ir_type *type = ir_type_for_one_vertex(shader->stage, variable);
    if (!shader->has_property[IR_PROPERTY_NV_MESHES] || !ir_is_block(type))
        return ir_type_for_one_view(type, &variable->qualifiers);
    ir_field *fields = arena_copy(shader->arena, type->fields, type->length * sizeof *fields);
    for (ir_field *field = fields; field < fields + type->length; field++)
        field->type = ir_type_for_one_view(field->type, &field->qualifiers);
    return ir_block_type(shader->arena, type->name, fields, type->length, type->packing);
}

static bool
holds_gl_attributes(const struct interface *interface)
{
    return interface->mode == IR_MODE_INPUT && interface->shader->stage == GLIR_STAGE_VERTEX &&
           !interface->program->is_for_vulkan;
}

/* In OpenGL, an attribute has room for a dvec4. */
static uint32_t
location_count(const struct interface *interface, const ir_type *type)
{
    return holds_gl_attributes(interface)
               ? ir_element_count(type) * ir_as_laid_out(ir_without_arrays(type))->columns
               : ir_location_count(type);
}

uint32_t
interface_location_count(const struct interface *interface, const ir_variable *variable)
{
    return location_count(interface, interface_type(interface->shader, variable));
}

static const char *
clash_between(const struct occupant *first, const struct occupant *second)
{
    if (first->components & second->components)
        return "overlaps";
    if (first->is_real != second->is_real || first->is_wide != second->is_wide)
        return "differs in its kind of number from";
    return first->interpolation != second->interpolation ? "differs in interpolation from" : NULL;
}

static void
occupy(struct interface *interface, struct claim *claim, const ir_type *type, unsigned components)
{
    struct occupant wanted = {
        claim->name,      claim->place,
        components,       ir_is_real(type),
        ir_is_wide(type), claim->qualifiers->flags & (IR_FLAGS_INTERPOLATION | IR_FLAG_PATCH)};
    uint64_t plane = interface->counts_patches_apart ? claim->qualifiers->flags & IR_FLAG_PATCH
                                                     : claim->qualifiers->layout[IR_LAYOUT_INDEX];
    uint64_t key = plane << 32 | claim->location++;
    struct occupant *occupant = map_get(&interface->occupants, interface->shader, key).pointer;
    const char *clash = occupant ? clash_between(occupant, &wanted) : NULL;
    if (claim->intent != TAKES) {
        claim->has_failed |= clash || (occupant && claim->intent == TRIES_ALONE);
        return;
    }
    if (!occupant) {
        map_at(&interface->occupants, interface->shader, key)->pointer =
            arena_copy(interface->program->arena, &wanted, sizeof wanted);
        return;
    }

    /* Desktop GL lets attributes alias, for a shader that reads only one of them on each path. */
    bool may_alias =
        holds_gl_attributes(interface) && !link_since(interface->program, UINT16_MAX, 300);
    if (clash && !claim->has_failed && !may_alias)
        link_conflict(interface->program, CODE_OVERLAP, claim->place, occupant->place,
                      "'%s' %s '%s' at %s location %u", claim->name, clash, occupant->name,
                      ir_mode_name(interface->mode), claim->location - 1);
    claim->has_failed |= clash != NULL;
    occupant->components |= components;
}

static void
occupy_all(struct interface *interface, struct claim *claim, const ir_type *type)
{
    type = ir_as_laid_out(type);
    if (!(type->class_bits & IR_GENTYPES)) {
        claim->is_in_struct |= ir_is_struct(type);
        for (uint32_t i = 0;
             i < ir_part_count(type) && !(claim->has_failed && claim->intent != TAKES); i++)
            occupy_all(interface, claim, ir_part_type(type, i));
        return;
    }
    unsigned count = type->components * (ir_is_wide(type) ? 2U : 1U);
    if (holds_gl_attributes(interface))
        count = MIN(count, 4);
    if (claim->is_in_struct)
        count = (unsigned)round_up(count, 4);
    for (unsigned bits = (BIT(count) - 1) << claim->component % 4; bits; bits >>= 4)
        occupy(interface, claim, type, bits & 0xf);
}

static void
place(struct interface *interface, const char *name, source_place where,
      const ir_qualifiers *qualifiers, const ir_type *type)
{
    struct claim claim = {.name = name,
                          .place = where,
                          .qualifiers = qualifiers,
                          .location = qualifiers->layout[IR_LAYOUT_LOCATION],
                          .component = qualifiers->layout[IR_LAYOUT_COMPONENT],
                          .intent = TAKES};
    if ((uint64_t)claim.location + location_count(interface, type) > LIMIT_LOCATIONS)
        report_error(interface->program->diagnostics, CODE_LIMIT, where,
                     "'%s' does not fit into the %d locations that there are", name,
                     LIMIT_LOCATIONS);
    else
        occupy_all(interface, &claim, type);
}

static bool
has_located_members(const ir_type *type)
{
    return ir_is_block(type) && ir_has_layout(&type->fields[0].qualifiers, IR_LAYOUT_LOCATION);
}

bool
interface_place(struct interface *interface, const ir_variable *variable)
{
    const ir_type *type = interface_type(interface->shader, variable);
    if (ir_has_layout(&variable->qualifiers, IR_LAYOUT_LOCATION)) {
        place(interface, link_name_of(variable), variable->base.place, &variable->qualifiers, type);
        return true;
    }
    for (uint32_t i = 0; has_located_members(type) && i < type->length; i++)
        place(interface, type->fields[i].name, type->fields[i].place, &type->fields[i].qualifiers,
              type->fields[i].type);
    return has_located_members(type);
}

bool
interface_has_room(struct interface *interface, const ir_variable *variable, uint32_t location,
                   uint32_t component, bool packs)
{
    struct claim claim = {.name = "",
                          .qualifiers = &variable->qualifiers,
                          .location = location,
                          .component = component,
                          .intent = packs ? TRIES_TO_SHARE : TRIES_ALONE};
    occupy_all(interface, &claim, interface_type(interface->shader, variable));
    return !claim.has_failed;
}

uint64_t
interface_end(const struct interface *interface, const ir_variable *variable)
{
    const ir_type *type = interface_type(interface->shader, variable);
    uint64_t end = has_located_members(type)
                       ? 0
                       : (uint64_t)variable->qualifiers.layout[IR_LAYOUT_LOCATION] +
                             location_count(interface, type);
    for (uint32_t i = 0; has_located_members(type) && i < type->length; i++)
        end = MAX(end, type->fields[i].qualifiers.layout[IR_LAYOUT_LOCATION] +
                           ir_location_count(type->fields[i].type));
    return end;
}
