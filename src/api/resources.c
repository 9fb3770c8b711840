/* Reading what reflection has listed. */
#include "api/context.h"

RARE_FILE

const glir_resource *
glir_result_resource(const glir_result *result, glir_interface kind, size_t index)
{
    const struct reflection *reflection = reflection_of(result);
    bool exists =
        reflection && (unsigned)kind < INTERFACE_COUNT && index < reflection->lists[kind].count;
    return exists ? &reflection->lists[kind].items[index] : NULL;
}

/* GL takes no sign, no space and no leading zero. */
static bool
read_index(const char *text, unsigned *index)
{
    struct link_step step;
    if (text[0] != '[' || (text[1] == '0' && text[2] != ']') || !link_take_step(NULL, &text, &step))
        return false;
    *index = step.index;
    return !*text;
}

bool
glir_resource_is_named(const glir_resource *resource, const char *name, unsigned *element)
{
    size_t length = strlen(resource->name), stem = length - MIN(length, strlen("[0]"));
    int32_t size = PROPERTY(resource, ARRAY_SIZE);
    unsigned index = 0;
    bool is_named = length > 0 && string_equals(name, resource->name);
    if (!is_named && string_equals(resource->name + stem, "[0]") &&
        strncmp(name, resource->name, stem) == 0)
        is_named = !name[stem] ||
                   (read_index(name + stem, &index) && (size == 0 || (int32_t)index < size));
    if (is_named && element)
        *element = index;
    return is_named;
}

const char *
glir_resource_name(const glir_resource *resource)
{
    return resource->name;
}

const char *
glir_resource_type_name(const glir_resource *resource)
{
    return resource->type_name;
}

int
glir_resource_property(const glir_resource *resource, glir_property property)
{
    return (unsigned)property < PROPERTY_COUNT ? resource->properties[property] : NO_VALUE;
}

int
glir_resource_slot(const glir_resource *resource, glir_stage stage)
{
    return (unsigned)stage < COUNT_OF(resource->slots) ? resource->slots[stage] : NO_VALUE;
}

int
glir_resource_member(const glir_resource *resource, size_t index)
{
    return index < resource->members.count ? resource->members.items[index] : NO_VALUE;
}

const void *
glir_resource_initial_value(const glir_resource *resource, size_t *size)
{
    if (size)
        *size = resource->initial_size;
    return resource->initial_value;
}
