/* Reading what reflection has listed. */
#include "api/context.h"

const glir_resource *
glir_result_resource(const glir_result *result, glir_interface kind, size_t index)
{
    const struct reflection *reflection = reflection_of(result);
    bool exists =
        reflection && (unsigned)kind < INTERFACE_COUNT && index < reflection->lists[kind].count;
    return exists ? &reflection->lists[kind].items[index] : NULL;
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
