/*
 * glBitmap(), glDrawPixels() and glRasterPos() run one stage, and Mesa exchanges only its own old
 * varyings with that. So the stage is linked once more, by itself, with other ways in or out.
 */
#include "draw.h"

/* Each attribute or colour stays where the application knows it to be. */
static void
bind_as_before(struct request *request, const struct executable *whole, GLenum interface)
{
    const struct resources *resources = resources_of(whole, interface);
    for (size_t i = 0; i < resources->count; i++) {
        const glir_resource *resource = resources->items[i];
        if (PROPERTY(resource, LOCATION) >= 0)
            APPEND(scratch(), &request->bindings,
                   (struct binding){glir_resource_name(resource),
                                    (GLuint)PROPERTY(resource, LOCATION),
                                    (GLuint)MAX(0, PROPERTY(resource, LOCATION_INDEX)),
                                    interface == GL_PROGRAM_OUTPUT});
    }
}

static struct executable *
link_stage(struct context *context, const struct executable *whole, glir_stage stage,
           const struct request *request)
{
    LIST(struct unit *) units = {0};
    for (size_t i = 0; i < whole->units.count; i++) {
        if (whole->units.items[i]->stage == stage)
            APPEND(scratch(), &units, whole->units.items[i]);
    }
    char *log = NULL;
    struct executable *part =
        link_executable(context, whole->name, units.items, units.count, request, &log);
    check(context, part, GL_INVALID_OPERATION, log);
    return part;
}

/* It captures those of the raster position's values that the shader has. */
static struct executable *
link_for_position(struct context *context, const struct executable *whole)
{
    struct request request = {.is_separable = true};
    bind_as_before(&request, whole, GL_PROGRAM_INPUT);
    struct executable *part = link_stage(context, whole, GLIR_STAGE_VERTEX, &request);
    for (size_t i = 0; part && i < RASTER_OUTPUT_COUNT; i++) {
        if (varying_size(part, GL_PROGRAM_OUTPUT, raster_outputs[i].name))
            APPEND(scratch(), &request.captured, raster_outputs[i].name);
    }
    if (!request.captured.count)
        return part;
    return check(context, !resources_of(part, GL_TRANSFORM_FEEDBACK_VARYING)->count,
                 GL_INVALID_OPERATION,
                 "the driver cannot return the colours or texture coordinates of a vertex shader "
                 "that has xfb_offset layouts")
               ? link_stage(context, whole, GLIR_STAGE_VERTEX, &request)
               : NULL;
}

static struct executable *
link_for_rectangle(struct context *context, const struct executable *whole, enum part kind)
{
    struct request request = {.is_separable = true,
                              .fragment_source = kind == PART_FOR_IMAGE ? GLIR_FRAGMENTS_OF_IMAGE
                                                                        : GLIR_FRAGMENTS_OF_BITMAP};
    bind_as_before(&request, whole, GL_PROGRAM_OUTPUT);
    return link_stage(context, whole, GLIR_STAGE_FRAGMENT, &request);
}

static void
find_originals(struct executable *part, const struct executable *whole)
{
    for (size_t i = 0; i < part->uniforms.count; i++) {
        struct uniform *uniform = &part->uniforms.items[i];
        GLint location =
            uniform->location < 0
                ? -1
                : resource_location(whole, GL_UNIFORM, glir_resource_name(uniform->resource),
                                    GLIR_PROPERTY_LOCATION);
        uniform->original = location < 0 ? NULL : whole->locations.items[location];
    }
}

static void
copy_values(struct executable *part, const struct executable *whole)
{
    for (size_t i = 0; i < part->uniforms.count; i++) {
        struct uniform *uniform = &part->uniforms.items[i];
        if (uniform->original)
            store_elements(uniform, 0, MIN(uniform->elements, uniform->original->elements),
                           uniform->original->values);
    }
    for (size_t kind = 0; kind < BLOCK_KINDS; kind++) {
        const struct resources *blocks = resources_of(part, block_interfaces[kind]);
        for (size_t i = 0; i < blocks->count; i++) {
            GLuint index =
                resource_index(whole, block_interfaces[kind], glir_resource_name(blocks->items[i]));
            if (index != GL_INVALID_INDEX)
                part->bindings[kind][i] = whole->bindings[kind][index];
        }
    }
}

struct executable *
part_of(struct context *context, struct executable *whole, enum part kind)
{
    if (!whole->parts[kind]) {
        struct executable *part = kind == PART_FOR_POSITION
                                      ? link_for_position(context, whole)
                                      : link_for_rectangle(context, whole, kind);
        if (!part)
            return NULL;
        find_originals(part, whole);
        whole->parts[kind] = adopt(whole, part);
    }
    copy_values(whole->parts[kind], whole);
    return whole->parts[kind];
}
