/* A variable's resources. GL has one for each scalar, vector or matrix, or array of them. */
#include "ir/layout.h"
#include "ir/parametric.h"
#include "link/lister.h"

RARE_FILE

glir_resource *
reflection_add(struct reflection *reflection, glir_interface interface, const char *name)
{
    glir_resource resource = {.name = arena_string(reflection->arena, name, strlen(name)),
                              .type_name = ""};
    for (unsigned i = 0; i < PROPERTY_COUNT; i++)
        resource.properties[i] = NO_VALUE;
    for (size_t i = 0; i < COUNT_OF(resource.slots); i++)
        resource.slots[i] = NO_VALUE;
    VECTOR_PUSH(reflection->arena, &reflection->lists[interface], resource);
    reflection->count++;
    return &VECTOR_LAST(&reflection->lists[interface]);
}

glir_resource *
lister_add(struct lister *lister, glir_interface interface, const char *name)
{
    if (lister->reflection->count == LIMIT_RESOURCES)
        report_fatal(lister->program->diagnostics, CODE_LIMIT,
                     lister->variable ? lister->variable->base.place : 0,
                     "reflection can list %d resources at most", LIMIT_RESOURCES);
    glir_resource *resource = reflection_add(lister->reflection, interface, name);
    PROPERTY(resource, STAGES) = lister->stages;
    return resource;
}

/* ---- One resource */

static void
set_initial_value(struct reflection *reflection, glir_resource *resource, const ir_type *type,
                  const ir_scalar *values)
{
    const ir_type *inner = ir_without_arrays(type);
    /* A scalar is held at the greatest width, so a small one is one of 32 bits as it is. */
    ir_base base = ir_bit_size(inner->base) < 32 ? ir_base_of_32_bits(inner->base) : inner->base;
    size_t size = ir_bit_size(base) / 8;
    char *bytes = arena_alloc(reflection->arena, type->components * size);
    for (uint32_t i = 0; i < type->components; i++) {
        uint64_t wide = ir_scalar_bits(values[i], base);
        uint32_t narrow = (uint32_t)wide;
        memcpy(bytes + i * size, size == sizeof wide ? (const void *)&wide : &narrow, size);
    }
    resource->initial_value = bytes;
    resource->initial_size = type->components * size;
}

static void
describe_in_buffer(const struct lister *lister, glir_resource *resource, const struct part *part)
{
    const ir_type *inner = ir_without_arrays(part->type);
    PROPERTY(resource, BLOCK_INDEX) = lister->block_index;
    PROPERTY(resource, OFFSET) = (int32_t)part->offset;
    PROPERTY(resource, ARRAY_STRIDE) =
        ir_is_array(part->type)
            ? (int32_t)ir_array_stride(part->type, lister->packing, is_row_major(lister))
            : 0;
    PROPERTY(resource, MATRIX_STRIDE) =
        ir_is_matrix(inner)
            ? (int32_t)ir_matrix_stride(inner, lister->packing, is_row_major(lister))
            : 0;
    PROPERTY(resource, IS_ROW_MAJOR) = ir_is_matrix(inner) && is_row_major(lister);
    if (lister->interface == GLIR_INTERFACE_BUFFER_VARIABLE) {
        PROPERTY(resource, TOP_LEVEL_ARRAY_SIZE) = lister->top_level_size;
        PROPERTY(resource, TOP_LEVEL_ARRAY_STRIDE) = lister->top_level_stride;
    }
}

static void
describe_location(const struct lister *lister, glir_resource *resource, const struct part *part)
{
    bool is_builtin = ir_is_builtin_name(part->name);
    bool has_location = ir_has_layout(lister->qualifiers, IR_LAYOUT_LOCATION) ||
                        ir_has_layout(&lister->variable->qualifiers, IR_LAYOUT_LOCATION);
    /* ARB text has names for what is built in. */
    bool is_in_code = lister->interface == GLIR_INTERFACE_UNIFORM
                          ? !lister->program->is_for_vulkan && !link_is_for_legacy(lister->program)
                          : !(is_builtin && lister->program->is_for_arb);
    PROPERTY(resource, IS_BUILT_IN) = is_builtin;
    PROPERTY(resource, LOCATION) = has_location && !is_builtin ? (int32_t)part->location : NO_VALUE;
    PROPERTY(resource, CODE_LOCATION) =
        has_location && is_in_code ? (int32_t)part->location : NO_VALUE;
}

/* The elements of an array count up from a layout's binding, but all start at 0 without one. */
static void
set_initial_units(struct reflection *reflection, glir_resource *resource)
{
    int32_t count = PROPERTY(resource, ARRAY_SIZE);
    int32_t *units = ARENA_ARRAY(reflection->arena, int32_t, (size_t)count);
    for (int32_t i = 0; i < count; i++)
        units[i] = PROPERTY(resource, BINDING) + i;
    resource->initial_value = units;
    resource->initial_size = (size_t)count * sizeof *units;
}

static void
describe_loose_uniform(const struct lister *lister, glir_resource *resource,
                       const struct part *part)
{
    const ir_type *inner = ir_without_arrays(part->type);
    int32_t binding = layout_or_none(lister->qualifiers, IR_LAYOUT_BINDING);
    describe_location(lister, resource, part);
    PROPERTY(resource, IS_ROW_MAJOR) = false;
    resource->element = part->element * ir_element_count(part->type);
    if (ir_is_counter(inner)) {
        PROPERTY(resource, BINDING) = binding;
        PROPERTY(resource, OFFSET) =
            (int32_t)(lister->qualifiers->layout[IR_LAYOUT_OFFSET] + resource->element * WORD_SIZE);
        PROPERTY(resource, ARRAY_STRIDE) = ir_is_array(part->type) ? WORD_SIZE : 0;
        PROPERTY(resource, MATRIX_STRIDE) = 0;
    } else if (ir_is_bound_alone(inner)) {
        PROPERTY(resource, BINDING) =
            binding == NO_VALUE ? 0 : binding + (int32_t)resource->element;
        if (binding != NO_VALUE && lister->program->is_gl)
            set_initial_units(lister->reflection, resource);
    }
}

static void
describe_varying(const struct lister *lister, glir_resource *resource, const struct part *part)
{
    describe_location(lister, resource, part);
    PROPERTY(resource, LOCATION_COMPONENT) =
        (int32_t)lister->qualifiers->layout[IR_LAYOUT_COMPONENT];
    if (map_get(&lister->program->unlocated_varyings, lister->variable, 0).number)
        PROPERTY(resource, LOCATION) = NO_VALUE;
    PROPERTY(resource, IS_PER_PATCH) = (lister->variable->qualifiers.flags & IR_FLAG_PATCH) != 0;
    if (lister->qualifiers->flags & IR_FLAG_PER_PRIMITIVE)
        PROPERTY(resource, IS_PER_PRIMITIVE) = true;
    if (lister->interface == GLIR_INTERFACE_OUTPUT && lister->stage == GLIR_STAGE_FRAGMENT &&
        !PROPERTY(resource, IS_BUILT_IN))
        PROPERTY(resource, LOCATION_INDEX) = (int32_t)lister->qualifiers->layout[IR_LAYOUT_INDEX];
}

glir_resource *
lister_add_typed(struct lister *lister, const char *name, const ir_type *type)
{
    /* A feedback varying goes by the name that it was asked for by. */
    bool marks_array = ir_is_array(type) && lister->interface != GLIR_INTERFACE_FEEDBACK_VARYING;
    glir_resource *resource =
        lister_add(lister, lister->interface,
                   marks_array ? arena_format(lister->program->arena, "%s[0]", name) : name);
    const ir_type *inner = ir_without_arrays(type);
    resource->type_name = ir_is_reference(inner) ? "reference"
                          : ir_is_foreign(inner) ? inner->constructor->name
                          : ir_is_parametric(inner)
                              ? arena_format(lister->reflection->arena, "%s",
                                             ir_type_name(lister->program->arena, inner))
                              : inner->keyword;
    PROPERTY(resource, TYPE) = gl_type_of(ir_without_arrays(type));
    PROPERTY(resource, ARRAY_SIZE) = ir_is_array(type) ? (int32_t)type->length : 1;
    return resource;
}

static void
list_leaf(struct lister *lister, const struct part *part)
{
    glir_resource *resource = lister_add_typed(lister, part->name, part->type);
    if (part->values)
        set_initial_value(lister->reflection, resource, part->type, part->values);
    if (lister->packing) {
        describe_in_buffer(lister, resource, part);
    } else if (lister->interface == GLIR_INTERFACE_UNIFORM) {
        describe_loose_uniform(lister, resource, part);
    } else if (lister->interface == GLIR_INTERFACE_FEEDBACK_VARYING) {
        PROPERTY(resource, OFFSET) = (int32_t)part->offset;
        PROPERTY(resource, BUFFER_INDEX) = lister->buffer_index;
    } else if (lister->interface == GLIR_INTERFACE_SPECIALIZATION_CONSTANT) {
        PROPERTY(resource, INDEX) = layout_or_none(lister->qualifiers, IR_LAYOUT_CONSTANT_ID);
    } else {
        describe_varying(lister, resource, part);
    }
}

/* ---- The parts of a variable */

static ir_extent
extent_of(const struct lister *lister, const ir_type *type)
{
    if (lister->packing)
        return ir_buffer_extent(type, lister->packing, is_row_major(lister));
    return lister->interface == GLIR_INTERFACE_FEEDBACK_VARYING ? ir_feedback_extent(type)
                                                                : (ir_extent){0, 1};
}

static uint32_t
locations_of(const struct lister *lister, const ir_type *type)
{
    return lister->interface == GLIR_INTERFACE_UNIFORM ? ir_uniform_location_count(type)
                                                       : ir_location_count(type);
}

void
lister_add_parts(struct lister *lister, struct part whole, uint32_t most)
{
    const ir_type *type = whole.type;
    if (!ir_is_aggregate(ir_is_array(type) ? type->element : type)) {
        list_leaf(lister, &whole);
        return;
    }
    struct part part = whole;
    for (uint32_t i = 0; i < MIN(MAX(type->length, 1), most); i++) {
        part.type = ir_part_type(type, i);
        ir_extent extent = extent_of(lister, part.type);
        part.name =
            ir_is_array(type)
                ? arena_format(lister->program->arena, "%s[%u]", whole.name, i)
                : arena_format(lister->program->arena, "%s.%s", whole.name, type->fields[i].name);
        part.element = ir_is_array(type) ? whole.element * type->length + i : whole.element;
        part.offset =
            whole.offset + (uint32_t)round_up(part.offset - whole.offset, extent.alignment);
        lister_add_parts(lister, part, UINT32_MAX);
        part.offset += (uint32_t)extent.size;
        part.location += locations_of(lister, part.type);
        part.values = part.values ? part.values + part.type->components : NULL;
    }
}
