/* Choosing the locations of inputs and outputs. */
#include "link/interface.h"
#include "link/link.h"

#include <stdlib.h>

/* An output and its input, or just one of the two, that need a location. */
struct varying {
    ir_variable *sides[2];
    uint32_t order;
};

/* Between two stages, or at an end of the program, where one of the two has no shader. */
struct boundary {
    struct program *program;
    struct interface sides[2]; /* the outputs and the inputs */
    VECTOR(struct varying) varyings;
    struct map partners;
    uint32_t room;       /* how many locations the driver has here */
    uint32_t first_free; /* no location before it is worth a try */
};

enum { OUTPUTS, INPUTS };

static ir_variable *
variable_of(const struct varying *varying)
{
    /* It is the input that says how the two are interpolated. */
    return varying->sides[INPUTS] ? varying->sides[INPUTS] : varying->sides[OUTPUTS];
}

static struct interface *
interface_for(struct boundary *boundary, const struct varying *varying)
{
    return &boundary->sides[varying->sides[INPUTS] ? INPUTS : OUTPUTS];
}

static bool
is_attribute_or_color(const struct interface *interface)
{
    return interface->shader->stage ==
           (interface->mode == IR_MODE_INPUT ? GLIR_STAGE_VERTEX : GLIR_STAGE_FRAGMENT);
}

static bool
is_open(const struct boundary *boundary)
{
    return !boundary->sides[OUTPUTS].shader || !boundary->sides[INPUTS].shader;
}

/* ---- Locations that are given */

/* GL also takes the name of an array with [0] after it. */
static void
apply_binding(const struct program *program, ir_variable *variable)
{
    size_t length = strlen(variable->name);
    for (size_t i = program->request.binding_count; i-- > 0;) {
        const struct link_binding *binding = &program->request.bindings[i];
        if (binding->mode != variable->mode || !string_starts_with(binding->name, variable->name) ||
            (binding->name[length] &&
             !(ir_is_array(variable->type) && string_equals(binding->name + length, "[0]"))))
            continue;
        ir_set_layout(&variable->qualifiers, IR_LAYOUT_LOCATION, binding->location);
        if (binding->index)
            ir_set_layout(&variable->qualifiers, IR_LAYOUT_INDEX, binding->index);
        return;
    }
}

struct fixed_location {
    char name[23];
    uint8_t location;
};

/* Where the other side is in another program, each old varying needs a place of its own. */
static const struct fixed_location old_varyings[] = {
    {"gl_FrontColor", 16},
    {"gl_Color", 16},
    {"gl_FrontSecondaryColor", 17},
    {"gl_SecondaryColor", 17},
    {"gl_BackColor", 18},
    {"gl_BackSecondaryColor", 19},
    {"gl_FogFragCoord", 20},
    {"gl_ClipVertex", 21},
    {"gl_TexCoord", 22},
    {"", 0},
};

/* An ARB program may not read both an old attribute and the generic one that it aliases. */
static const struct fixed_location arb_attributes[] = {
    {"gl_Normal", 2},
    {"gl_Color", 3},
    {"gl_SecondaryColor", 4},
    {"gl_FogCoord", 5},
    {"gl_MultiTexCoord0", 8},
    {"gl_MultiTexCoord1", 9},
    {"gl_MultiTexCoord2", 10},
    {"gl_MultiTexCoord3", 11},
    {"gl_MultiTexCoord4", 12},
    {"gl_MultiTexCoord5", 13},
    {"gl_MultiTexCoord6", 14},
    {"gl_MultiTexCoord7", 15},
    {"", 0},
};

static void
apply_fixed_location(ir_variable *variable, const struct fixed_location *fixed)
{
    for (; *fixed->name; fixed++) {
        if (string_equals(variable->name, fixed->name))
            ir_set_layout(&variable->qualifiers, IR_LAYOUT_LOCATION, fixed->location);
    }
}

static void
copy_location(ir_variable *to, const ir_variable *from)
{
    const ir_type *own = ir_without_arrays(to->type), *other = ir_without_arrays(from->type);
    for (ir_layout layout = IR_LAYOUT_LOCATION; layout <= IR_LAYOUT_COMPONENT; layout++) {
        ir_copy_layout(&to->qualifiers, &from->qualifiers, layout);
        for (uint32_t i = 0; ir_is_block(own) && ir_is_block(other) && i < own->length; i++)
            ir_copy_layout(&own->fields[i].qualifiers, &other->fields[i].qualifiers, layout);
    }
}

static void
find_location(struct boundary *boundary, unsigned side, ir_variable *variable,
              const ir_variable *partner)
{
    bool is_old = ir_is_builtin_name(variable->name), is_arb = boundary->program->is_for_arb;
    bool is_at_end = is_attribute_or_color(&boundary->sides[side]);
    if (partner)
        copy_location(variable, partner);
    else if (is_at_end && is_old && is_arb)
        apply_fixed_location(variable, arb_attributes);
    else if (is_at_end)
        apply_binding(boundary->program, variable);
    else if (is_open(boundary) && is_arb && string_equals(variable->name, "gl_TexCoord"))
        ir_set_layout(&variable->qualifiers, IR_LAYOUT_LOCATION, 0);
    else if (is_open(boundary) && is_old)
        apply_fixed_location(variable, old_varyings);
}

/* GL's attributes may alias, and a dvec4 takes only one location there. Vulkan has neither. */
static bool
must_move(struct interface *interface, const ir_variable *variable)
{
    const struct program *program = interface->program;
    const uint32_t *layout = variable->qualifiers.layout;
    bool is_ported_attribute =
        program->is_gl && program->is_for_vulkan && interface->mode == IR_MODE_INPUT &&
        is_attribute_or_color(interface) && !link_since(program, UINT16_MAX, 300);
    return is_ported_attribute && link_has_location(variable) &&
           interface_end(interface, variable) <= LIMIT_LOCATIONS &&
           !interface_has_room(interface, variable, layout[IR_LAYOUT_LOCATION],
                               layout[IR_LAYOUT_COMPONENT], true);
}

static void
give_up_location(const struct program *program, ir_variable *variable)
{
    report_warning(program->diagnostics, CODE_OVERLAP, variable->base.place,
                   "for Vulkan, '%s' has to move from location %u, which another attribute takes",
                   variable->name, variable->qualifiers.layout[IR_LAYOUT_LOCATION]);
    ir_clear_layout(&variable->qualifiers, IR_LAYOUT_LOCATION);
    ir_clear_layout(&variable->qualifiers, IR_LAYOUT_COMPONENT);
}

/* Places the variables of one side that have a location, and makes varyings for the others. */
static void
place_given(struct boundary *boundary, unsigned side)
{
    struct interface *interface = &boundary->sides[side];
    IR_FOR_EACH_AS (ir_variable, variable, &interface->shader->globals) {
        if (variable->mode != interface->mode || !link_takes_location(variable))
            continue;
        ir_variable *partner = map_get(&boundary->partners, variable, 0).pointer;
        if (!link_has_location(variable))
            find_location(boundary, side, variable, partner);
        if (must_move(interface, variable))
            give_up_location(boundary->program, variable);
        if (interface_place(interface, variable) || (partner && side == INPUTS))
            continue;
        struct varying varying = {.order = boundary->varyings.count};
        varying.sides[side] = variable;
        varying.sides[!side] = partner;
        VECTOR_PUSH(boundary->program->arena, &boundary->varyings, varying);
    }
}

/* ---- The others */

/* In components, or 4 for what cannot share its locations. */
static unsigned
width_of(const struct varying *varying)
{
    const ir_type *inner = ir_without_arrays(variable_of(varying)->type);
    return inner->class_bits & IR_GENTYPES
               ? MIN(inner->components * (ir_is_wide(inner) ? 2U : 1U), 4)
               : 4;
}

static int
compare_names(const void *a, const void *b)
{
    const struct varying *first = a, *second = b;
    int order = strcmp(link_name_of(variable_of(a)), link_name_of(variable_of(b)));
    order = order ? order : link_is_block(variable_of(a)) - link_is_block(variable_of(b));
    return order ? order : COMPARE(first->order, second->order);
}

static int
compare_widths(const void *a, const void *b)
{
    const struct varying *first = a, *second = b;
    int order = COMPARE(width_of(second), width_of(first));
    return order ? order : COMPARE(first->order, second->order);
}

static void
sort_varyings(struct boundary *boundary, int (*compare)(const void *, const void *))
{
    if (boundary->varyings.count > 1)
        qsort(boundary->varyings.items, boundary->varyings.count, sizeof(struct varying), compare);
    for (uint32_t i = 0; i < boundary->varyings.count; i++)
        boundary->varyings.items[i].order = i;
}

static bool
has_room(struct boundary *boundary, const struct varying *varying, uint32_t location,
         uint32_t component, bool packs)
{
    bool fits = true;
    for (unsigned side = OUTPUTS; side <= INPUTS; side++) {
        if (varying->sides[side])
            fits = fits && interface_has_room(&boundary->sides[side], varying->sides[side],
                                              location, component, packs);
    }
    return fits;
}

static void
settle(struct boundary *boundary, const struct varying *varying, uint32_t location,
       uint32_t component)
{
    for (unsigned side = OUTPUTS; side <= INPUTS; side++) {
        if (!varying->sides[side])
            continue;
        ir_set_layout(&varying->sides[side]->qualifiers, IR_LAYOUT_LOCATION, location);
        if (component)
            ir_set_layout(&varying->sides[side]->qualifiers, IR_LAYOUT_COMPONENT, component);
        interface_place(&boundary->sides[side], varying->sides[side]);
    }
}

/* False if it fits at no component of the location. */
static bool
try_location(struct boundary *boundary, const struct varying *varying, uint32_t location,
             bool packs)
{
    unsigned last_component = packs ? 4 - width_of(varying) : 0,
             step = ir_is_wide(ir_without_arrays(variable_of(varying)->type)) ? 2 : 1;
    for (unsigned component = 0; component <= last_component; component += step) {
        if (has_room(boundary, varying, location, component, packs)) {
            settle(boundary, varying, location, component);
            return true;
        }
    }
    return false;
}

/*
 * An ARB varying's location is a texture coordinate. They are taken from the last one down, so that
 * two stages agree even if only one of them uses gl_TexCoord.
 */
static bool
choose_texture_coordinate(struct boundary *boundary, const struct varying *varying)
{
    uint32_t count =
        interface_location_count(interface_for(boundary, varying), variable_of(varying));
    for (uint32_t end = LINK_LIMIT(boundary->program, MaxTextureCoords); end >= MAX(count, 1);
         end--) {
        if (try_location(boundary, varying, end - count, true))
            return true;
    }
    return false;
}

static void
choose_location(struct boundary *boundary, const struct varying *varying, bool packs)
{
    const struct program *program = boundary->program;
    uint32_t count =
        interface_location_count(interface_for(boundary, varying), variable_of(varying));
    /* For Vulkan's GLSL they ascend, so that two stages that declare alike get the same numbers. */
    bool fills_gaps = program->is_gl && boundary->varyings.count <= boundary->room * 4;
    uint32_t location = fills_gaps ? 0 : boundary->first_free;
    for (; (uint64_t)location + count <= LIMIT_LOCATIONS; location++) {
        if (try_location(boundary, varying, location, packs)) {
            boundary->first_free = location + count;
            return;
        }
    }
    boundary->first_free = LIMIT_LOCATIONS;
    settle(boundary, varying, LIMIT_LOCATIONS, 0);
}

static void
choose_locations(struct boundary *boundary)
{
    const struct interface *side = interface_for(boundary, &boundary->varyings.items[0]);
    bool is_varying = boundary->program->is_gl && !is_attribute_or_color(side);
    /* Two programs that declare the same varyings, in whatever order, then agree. */
    if (is_varying && is_open(boundary))
        sort_varyings(boundary, compare_names);

    /* GL counts components, so varyings that would not fit otherwise must share locations. */
    uint64_t needed = side->occupants.count;
    for (const struct varying *varying = boundary->varyings.items;
         varying < boundary->varyings.items + boundary->varyings.count; varying++)
        needed += interface_location_count(interface_for(boundary, varying), variable_of(varying));
    bool takes_coordinates = is_varying && is_open(boundary) && boundary->program->is_for_arb;
    bool packs = takes_coordinates || (is_varying && needed > boundary->room);
    if (packs)
        sort_varyings(boundary, compare_widths);
    if (packs && !boundary->program->is_for_vulkan && side->occupants.count == 0)
        boundary->sides[OUTPUTS].counts_patches_apart =
            boundary->sides[INPUTS].counts_patches_apart = true;
    for (uint32_t i = 0; i < boundary->varyings.count; i++) {
        if (!takes_coordinates ||
            !choose_texture_coordinate(boundary, &boundary->varyings.items[i]))
            choose_location(boundary, &boundary->varyings.items[i], packs);
    }
}

static void
report_unplaced(const struct boundary *boundary)
{
    for (uint32_t i = 0; i < boundary->varyings.count; i++) {
        const ir_variable *variable = variable_of(&boundary->varyings.items[i]);
        report_error(boundary->program->diagnostics, CODE_MISSING_LOCATION, variable->base.place,
                     "the %s '%s' needs layout(location = ...) for SPIR-V; %s picks one",
                     ir_mode_name(variable->mode), link_name_of(variable),
                     boundary->program->follows_glslang ? "--aml" : "-fauto-map-locations");
    }
}

/* ---- Limits */

static enum device_limit
limit_of(const struct interface *interface, const ir_variable *variable)
{
    glir_stage stage = interface->shader->stage;
    if (interface->mode == IR_MODE_INPUT)
        return stage == GLIR_STAGE_VERTEX
                   ? DEVICE_MaxVertexAttribs
                   : DEVICE_MaxTessControlInputComponents + stage - GLIR_STAGE_TESS_CONTROL;
    if (stage != GLIR_STAGE_FRAGMENT)
        return DEVICE_MaxVertexOutputComponents + stage - GLIR_STAGE_VERTEX;
    return variable && variable->qualifiers.layout[IR_LAYOUT_INDEX]
               ? DEVICE_MaxDualSourceDrawBuffersEXT
               : DEVICE_MaxDrawBuffers;
}

static uint32_t
room_in(const struct interface *interface, const ir_variable *variable)
{
    if (!interface->shader || !ir_stage_in(interface->shader->stage, IN_GL))
        return LIMIT_LOCATIONS;
    uint32_t limit = (uint32_t)interface->program->limits->of[limit_of(interface, variable)];
    return is_attribute_or_color(interface) ? limit : limit / 4;
}

static void
check_room(const struct interface *interface)
{
    const struct program *program = interface->program;
    IR_FOR_EACH_AS (ir_variable, variable, &interface->shader->globals) {
        if (variable->mode != interface->mode || !link_takes_location(variable) ||
            interface_end(interface, variable) <= room_in(interface, variable))
            continue;
        enum device_limit limit = limit_of(interface, variable);
        report_error(program->diagnostics, CODE_LIMIT, variable->base.place,
                     "there is no room for the %s '%s': the driver's %s is %d",
                     ir_mode_name(variable->mode), link_name_of(variable), device_limit_name(limit),
                     program->limits->of[limit]);
        return;
    }
}

static void
assign_boundary(struct program *program, const ir_shader *producer, const ir_shader *consumer)
{
    struct boundary boundary = {.program = program,
                                .sides = {interface_of(program, producer, IR_MODE_OUTPUT),
                                          interface_of(program, consumer, IR_MODE_INPUT)},
                                .partners = {.arena = program->arena}};
    boundary.room =
        MIN(room_in(&boundary.sides[OUTPUTS], NULL), room_in(&boundary.sides[INPUTS], NULL));
    for (uint32_t i = 0; producer && i < program->pairs.count; i++) {
        const struct link_pair *pair = &program->pairs.items[i];
        if (pair->producer == producer->stage) {
            map_at(&boundary.partners, pair->output, 0)->pointer = pair->input;
            map_at(&boundary.partners, pair->input, 0)->pointer = pair->output;
        }
    }
    uint32_t errors = program->diagnostics->errors;
    /* glslc's numbers count what is unused, and are not held to any driver's. */
    bool has_limits = program->is_gl && !program->follows_glslang &&
                      !(program->follows_glslc && program->maps_locations);
    for (unsigned side = OUTPUTS; side <= INPUTS; side++) {
        if (boundary.sides[side].shader)
            place_given(&boundary, side);
    }
    if (!program->maps_locations && !program->is_gl)
        report_unplaced(&boundary);
    else if (boundary.varyings.count > 0)
        choose_locations(&boundary);
    for (unsigned side = OUTPUTS; side <= INPUTS; side++) {
        if (boundary.sides[side].shader && has_limits && program->diagnostics->errors == errors)
            check_room(&boundary.sides[side]);
    }
}

void
link_assign_locations(struct program *program)
{
    FOR_EACH_STAGE (shader, program) {
        if (!ir_stage_in(shader->stage, WITH_VARYINGS))
            continue;
        if (!link_stage_before(program, shader->stage))
            assign_boundary(program, NULL, shader);
        assign_boundary(program, shader, link_stage_after(program, shader->stage));
    }
}
