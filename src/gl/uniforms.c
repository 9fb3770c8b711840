/* The storage of an executable's uniforms, laid out from reflection. */
#include "executable.h"

size_t
scalar_size(enum scalar scalar)
{
    return scalar == SCALAR_DOUBLE || scalar == SCALAR_INT64 || scalar == SCALAR_UINT64 ? 8 : 4;
}

size_t
element_size(struct shape shape)
{
    return scalar_size(shape.scalar) * shape.columns * shape.rows;
}

void
store_elements(struct uniform *uniform, size_t first, size_t count, const void *values)
{
    size_t size = element_size(uniform->shape);
    if (count && memcmp(uniform->values + first * size, values, count * size) != 0) {
        memcpy(uniform->values + first * size, values, count * size);
        uniform->changes++;
    }
}

struct shape
shape_of(const glir_resource *resource)
{
    const char *type = glir_resource_type_name(resource);
    static const struct {
        const char *scalar, *prefix;
    } names[] = {
        [SCALAR_FLOAT] = {"float", ""},      [SCALAR_DOUBLE] = {"double", "d"},
        [SCALAR_INT] = {"int", "i"},         [SCALAR_UINT] = {"uint", "u"},
        [SCALAR_INT64] = {"int64_t", "i64"}, [SCALAR_UINT64] = {"uint64_t", "u64"},
        [SCALAR_BOOL] = {"bool", "b"},
    };
    for (enum scalar scalar = 0; scalar < COUNT_OF(names); scalar++) {
        if (equals(type, names[scalar].scalar))
            return (struct shape){scalar, 1, 1};
        const char *rest =
            starts_with(type, names[scalar].prefix) ? type + strlen(names[scalar].prefix) : "";
        if (starts_with(rest, "vec") || starts_with(rest, "mat"))
            return (struct shape){scalar, *rest == 'm' ? (unsigned)(rest[3] - '0') : 1,
                                  (unsigned)(rest[strlen(rest) - 1] - '0')};
    }
    return (struct shape){strstr(type, "image") ? SCALAR_IMAGE : SCALAR_SAMPLER, 1, 1};
}

static struct uniform *
add_uniform(struct executable *executable, struct uniform uniform)
{
    uniform.values = NEW_ARRAY(executable, char, element_size(uniform.shape) * uniform.elements);
    uniform.changes = 1;
    APPEND(executable, &executable->uniforms, uniform);
    return &executable->uniforms.items[executable->uniforms.count - 1];
}

static struct uniform *
add_listed_uniform(struct executable *executable, const glir_resource *resource)
{
    const char *name = glir_resource_name(resource);
    struct uniform *uniform =
        add_uniform(executable, (struct uniform){
                                    .resource = resource,
                                    .shape = shape_of(resource),
                                    .elements = (unsigned)PROPERTY(resource, ARRAY_SIZE),
                                    .is_array = name[strlen(name) - 1] == ']',
                                    .location = PROPERTY(resource, LOCATION),
                                    .code_location = PROPERTY(resource, CODE_LOCATION),
                                });
    size_t size;
    const void *value = glir_resource_initial_value(resource, &size);
    if (value)
        memcpy(uniform->values, value, MIN(size, talloc_get_size(uniform->values)));
    /* ARB code has a unit for just these. For SPIR-V, it is the driver that knows. */
    if (uniform->shape.scalar == SCALAR_SAMPLER && uniform->code_location < 0 &&
        PROPERTY(resource, CODE_BINDING) >= 0)
        uniform->sampled = uniform->elements;
    return uniform;
}

/* In the code they are one array of indices. Returns false if the stage has none. */
static bool
add_subroutine_uniforms(struct executable *executable, glir_stage stage)
{
    struct uniform all = {.shape = {SCALAR_UINT, 1, 1}, .location = -1};
    const glir_resource *resource;
    FOR_EACH_RESOURCE (resource, executable->reflection, GLIR_INTERFACE_SUBROUTINE_UNIFORM) {
        if (PROPERTY(resource, STAGES) != 1 << stage)
            continue;
        all.code_location = PROPERTY(resource, CODE_LOCATION) - PROPERTY(resource, LOCATION);
        all.elements = MAX(all.elements, (unsigned)(PROPERTY(resource, LOCATION) +
                                                    PROPERTY(resource, ARRAY_SIZE)));
    }
    return all.elements && add_uniform(executable, all);
}

static void
take_locations(struct executable *executable, struct uniform *uniform)
{
    size_t first = (size_t)uniform->location;
    for (size_t i = first; uniform->location >= 0 && i < first + uniform->elements; i++) {
        while (executable->locations.count <= i)
            APPEND(executable, &executable->locations, NULL);
        executable->locations.items[i] = uniform;
    }
}

/* The application may set those that the source gave a location, though they are not active. */
static void
reserve_locations(struct executable *executable)
{
    const glir_resource *resource;
    FOR_EACH_RESOURCE (resource, executable->reflection, GLIR_INTERFACE_UNUSED_UNIFORM) {
        struct uniform *unused = NEW(executable, struct uniform);
        unused->location = PROPERTY(resource, LOCATION);
        unused->elements = (unsigned)PROPERTY(resource, ARRAY_SIZE);
        take_locations(executable, unused);
    }
}

static void
create_bindings(struct executable *executable)
{
    for (size_t kind = 0; kind < BLOCK_KINDS; kind++) {
        const struct resources *blocks = resources_of(executable, block_interfaces[kind]);
        executable->bindings[kind] = NEW_ARRAY(executable, GLuint, blocks->count);
        for (size_t i = 0; i < blocks->count; i++)
            executable->bindings[kind][i] = (GLuint)PROPERTY(blocks->items[i], BINDING);
    }
}

/* Not if it is in a buffer, or is state that an assembly program reads for itself. */
static bool
needs_storage(const glir_resource *uniform)
{
    return PROPERTY(uniform, BUFFER_INDEX) < 0 &&
           (PROPERTY(uniform, LOCATION) >= 0 || PROPERTY(uniform, CODE_LOCATION) >= 0 ||
            PROPERTY(uniform, CODE_VERTEX_LOCAL) >= 0 ||
            PROPERTY(uniform, CODE_FRAGMENT_LOCAL) >= 0);
}

bool
create_uniforms(const struct context *context, struct executable *executable, char **log)
{
    const glir_resource *resource;
    FOR_EACH_RESOURCE (resource, executable->reflection, GLIR_INTERFACE_UNIFORM) {
        if (!needs_storage(resource))
            continue;
        struct uniform *uniform = add_listed_uniform(executable, resource);
        if (PROPERTY(resource, IS_BUILT_IN) <= 0)
            continue;
        executable->has_state = true;
        if (!find_state_source(context, glir_resource_name(resource), &uniform->source)) {
            add_text(log, "error: '%s' needs a compatibility context\n",
                     glir_resource_name(resource));
            return false;
        }
    }
    size_t ends[STAGE_END] = {0};
    FOR_EACH_STAGE (stage)
        ends[stage] = add_subroutine_uniforms(executable, stage) ? executable->uniforms.count : 0;

    /* From here on the uniforms do not move. */
    FOR_EACH_STAGE (stage)
        executable->subroutines[stage] =
            ends[stage] ? &executable->uniforms.items[ends[stage] - 1] : NULL;
    reserve_locations(executable);
    for (size_t i = 0; i < executable->uniforms.count; i++)
        take_locations(executable, &executable->uniforms.items[i]);
    create_bindings(executable);
    return true;
}
