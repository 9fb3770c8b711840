#include "ir/layout.h"
#include "link/link.h"
#include "util/limits.h"

/* What already lies at one location. */
struct occupant {
    const char *name;
    unsigned components; /* a bit for each */
    bool is_real, is_wide;
    unsigned interpolation;
};

struct interface {
    ir_shader *shader;
    struct diagnostics *diagnostics;
    ir_mode mode;
    struct map occupants; /* by location and index */
    uint32_t next_free;
};

/* A variable or a block's member that is being placed. */
struct claim {
    const char *name;
    source_place place;
    const ir_qualifiers *qualifiers;
    uint32_t location;
    bool has_failed;
};

static const char *
direction_of(const struct interface *interface)
{
    return interface->mode == IR_MODE_INPUT ? "input" : "output";
}

static uint64_t
key_of(uint32_t location, uint32_t index)
{
    return (uint64_t)index << 32 | location;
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
    struct occupant wanted = {claim->name, components, ir_is_real(type), ir_is_wide(type),
                              claim->qualifiers->flags & (IR_FLAGS_INTERPOLATION | IR_FLAG_PATCH)};
    union map_value *entry =
        map_at(&interface->occupants, interface,
               key_of(claim->location++, claim->qualifiers->layout[IR_LAYOUT_INDEX]));
    struct occupant *occupant = entry->pointer;
    if (!occupant) {
        entry->pointer = arena_copy(interface->shader->arena, &wanted, sizeof wanted);
        return;
    }
    const char *clash = clash_between(occupant, &wanted);
    if (clash && !claim->has_failed)
        report_error(interface->diagnostics, claim->place, "'%s' %s '%s' at %s location %u",
                     claim->name, clash, occupant->name, direction_of(interface),
                     claim->location - 1);
    claim->has_failed |= clash != NULL;
    occupant->components |= components;
}

static void
occupy_all(struct interface *interface, struct claim *claim, const ir_type *type)
{
    if (!(type->class_bits & IR_GENTYPES)) {
        for (uint32_t i = 0; i < ir_part_count(type); i++)
            occupy_all(interface, claim, ir_part_type(type, i));
        return;
    }
    unsigned count = type->rows * (ir_is_wide(type) ? 2U : 1U);
    for (unsigned bits = (BIT(count) - 1) << claim->qualifiers->layout[IR_LAYOUT_COMPONENT] % 4;
         bits; bits >>= 4)
        occupy(interface, claim, type, bits & 0xf);
}

static void
place(struct interface *interface, struct claim claim, const ir_type *type)
{
    if ((uint64_t)claim.location + ir_location_count(type) > LIMIT_LOCATIONS)
        report_error(interface->diagnostics, claim.place,
                     "'%s' does not fit into the %d locations that there are", claim.name,
                     LIMIT_LOCATIONS);
    else
        occupy_all(interface, &claim, type);
}

/* Without the dimension that counts vertices, which takes no locations. */
static const ir_type *
located_type(const struct interface *interface, const ir_variable *variable)
{
    bool is_per_vertex =
        ir_is_per_vertex(interface->shader->stage, variable->mode, &variable->qualifiers);
    return is_per_vertex && ir_is_array(variable->type) ? variable->type->element : variable->type;
}

/* Returns false if the variable has no location yet. */
static bool
place_variable(struct interface *interface, const ir_variable *variable)
{
    const ir_type *type = located_type(interface, variable);
    if (ir_has_layout(&variable->qualifiers, IR_LAYOUT_LOCATION)) {
        place(interface,
              (struct claim){link_name_of(variable), variable->base.place, &variable->qualifiers,
                             variable->qualifiers.layout[IR_LAYOUT_LOCATION], false},
              type);
        return true;
    }
    if (!ir_is_block(type) || !ir_has_layout(&type->fields[0].qualifiers, IR_LAYOUT_LOCATION))
        return false;
    for (const ir_field *field = type->fields; field < type->fields + type->length; field++)
        place(interface,
              (struct claim){field->name, field->place, &field->qualifiers,
                             field->qualifiers.layout[IR_LAYOUT_LOCATION], false},
              field->type);
    return true;
}

/* In the order of declaration, so that two stages that declare alike get the same numbers. */
static void
choose_location(struct interface *interface, ir_variable *variable)
{
    uint32_t count = ir_location_count(located_type(interface, variable)),
             first = interface->next_free;
    for (uint32_t at = first; at - first < count && at < LIMIT_LOCATIONS; at++) {
        if (map_get(&interface->occupants, interface, key_of(at, 0)).pointer)
            first = at + 1;
    }
    ir_set_layout(&variable->qualifiers, IR_LAYOUT_LOCATION, first);
    interface->next_free = MIN(first + count, (uint32_t)LIMIT_LOCATIONS);
    place_variable(interface, variable);
}

static void
assign_interface(ir_shader *shader, ir_mode mode, bool is_automatic,
                 struct diagnostics *diagnostics)
{
    struct interface interface = {shader, diagnostics, mode, {.arena = shader->arena}, 0};
    VECTOR(ir_variable *) unplaced = {0};
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->mode == mode && !ir_is_system_variable(variable) &&
            !place_variable(&interface, variable))
            VECTOR_PUSH(shader->arena, &unplaced, variable);
    }
    for (uint32_t i = 0; i < unplaced.count; i++) {
        ir_variable *variable = unplaced.items[i];
        if (is_automatic)
            choose_location(&interface, variable);
        else
            report_error(diagnostics, variable->base.place,
                         "the %s '%s' needs layout(location = ...) for SPIR-V; "
                         "-fauto-map-locations picks one",
                         direction_of(&interface), link_name_of(variable));
    }
}

void
link_assign_locations(ir_shader *shader, bool is_automatic, struct diagnostics *diagnostics)
{
    assign_interface(shader, IR_MODE_INPUT, is_automatic, diagnostics);
    assign_interface(shader, IR_MODE_OUTPUT, is_automatic, diagnostics);
}
