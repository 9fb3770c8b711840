/*
 * Where a fixed-function attribute is mirrored depends on the program that a display list comes to
 * run with. So the driver's segment has the commands as they were given, and the layer keeps a
 * script of those for vertices. It plays that in the segment's place if the mirrors need it.
 */
#include "draw.h"

/* The script as a list of the driver's, with the mirrors at certain places. */
struct take {
    struct attribute_places places;
    GLuint segment;
};

struct script {
    LIST(char) bytes;
    uint32_t attributes, locations; /* that it sets */
    bool has_maps, has_calls;
    LIST(struct take) takes;
};

static size_t
stored_size(enum vertex_kind kind)
{
    size_t component = kind == VERTEX_DOUBLES ? sizeof(GLdouble) : sizeof(GLfloat);
    return offsetof(struct vertex_command, floats) + 4 * component;
}

void
add_to_script(const void *owner, struct script **place, const struct vertex_command *command)
{
    if (!*place)
        *place = NEW(owner, struct script);
    struct script *script = *place;
    size_t size = stored_size(command->kind);
    RESERVE(script, &script->bytes, script->bytes.count + size);
    memcpy(script->bytes.items + script->bytes.count, command, size);
    script->bytes.count += size;
    script->attributes |= attributes_of(command);
    script->locations |= is_generic(command->kind) ? 1u << command->index : 0;
    script->has_maps |= command->kind >= VERTEX_MAP_COORDINATES && command->kind <= VERTEX_MAP_MESH;
    script->has_calls |= command->kind == VERTEX_CALL;
}

void
discard_script(struct context *context, struct script *script)
{
    for (size_t i = 0; script && i < script->takes.count; i++)
        delete_segment(context, script->takes.items[i].segment);
    talloc_free(script);
}

void
play_script(struct context *context, const struct script *script)
{
    struct vertex_command command = {0};
    for (size_t at = 0; at < script->bytes.count; at += stored_size(command.kind)) {
        memcpy(&command.kind, script->bytes.items + at, sizeof command.kind);
        memcpy(&command, script->bytes.items + at, stored_size(command.kind));
        issue(context, &command);
    }
}

/* Whether playing it may do something else each time, even with the same places. */
static bool
depends_on_state(const struct mirrors *mirrors, const struct script *script)
{
    bool follows_materials = mirrors->attributes >> ATTRIBUTE_MATERIAL || mirrors->lacks_materials;
    return script->has_calls || (script->has_maps && mirrors->has_maps) ||
           script->locations & mirrors->locations ||
           (script->attributes >> ATTRIBUTE_MATERIAL && follows_materials);
}

bool
needs_script(const struct context *context, const struct script *script)
{
    const struct mirrors *mirrors = &context->borrowed.mirrors;
    return script &&
           (script->attributes & mirrors->attributes || depends_on_state(mirrors, script));
}

static void
reserve_take(UNUSED struct context *context, void *argument)
{
    struct script *script = argument;
    RESERVE(script, &script->takes, script->takes.count + 1);
}

void
draw_script(struct context *context, struct script *script)
{
    const struct mirrors *mirrors = &context->borrowed.mirrors;
    if (depends_on_state(mirrors, script)) {
        play_script(context, script);
        return;
    }
    struct take take = {0};
    FOR_EACH_ATTRIBUTE (attribute)
        take.places.of[attribute] =
            script->attributes >> attribute & 1 ? mirrors->places.of[attribute] : 0;
    for (size_t i = 0; i < script->takes.count; i++) {
        if (memcmp(&script->takes.items[i].places, &take.places, sizeof take.places) == 0) {
            driver.CallList(script->takes.items[i].segment);
            return;
        }
    }
    if (!guard(context, reserve_take, script))
        return;
    take.segment = take_segment(context->group);
    script->takes.items[script->takes.count++] = take;
    driver.NewList(take.segment, GL_COMPILE);
    play_script(context, script);
    driver.EndList();
    driver.CallList(take.segment);
}
