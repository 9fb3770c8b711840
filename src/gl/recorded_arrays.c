/* A display list keeps what the arrays hold as it is recorded. These copy that into its script. */
#include "draw.h"

struct source {
    enum vertex_kind kind;
    GLuint index;
    struct array array;
};

/* The arrays that are enabled. The position is the last, since it makes the vertex. */
struct sources {
    struct source items[ATTRIBUTE_COUNT + MOST_GENERICS];
    size_t count;
};

static void
add_source(struct sources *sources, enum vertex_kind kind, GLuint index, struct array array)
{
    sources->items[sources->count++] = (struct source){kind, index, array};
}

static GLint
of_generic(GLuint location, GLenum name)
{
    GLint value = 0;
    driver.GetVertexAttribiv(location, name, &value);
    return value;
}

static uintptr_t
start_of_generic(GLuint location, GLuint binding, GLuint buffer)
{
    if (!buffer) {
        void *pointer = NULL;
        driver.GetVertexAttribPointerv(location, GL_VERTEX_ATTRIB_ARRAY_POINTER, &pointer);
        return (uintptr_t)pointer;
    }
    GLint64 offset = 0;
    driver.GetInteger64i_v(GL_VERTEX_BINDING_OFFSET, binding, &offset);
    return (uintptr_t)(offset + of_generic(location, GL_VERTEX_ATTRIB_RELATIVE_OFFSET));
}

/* False if it is not enabled. */
static bool
add_generic(struct sources *sources, GLuint location)
{
    if (!of_generic(location, GL_VERTEX_ATTRIB_ARRAY_ENABLED))
        return false;
    struct array array = {{(GLenum)of_generic(location, GL_VERTEX_ATTRIB_ARRAY_TYPE),
                           of_generic(location, GL_VERTEX_ATTRIB_ARRAY_SIZE),
                           of_generic(location, GL_VERTEX_ATTRIB_ARRAY_NORMALIZED)},
                          .buffer =
                              (GLuint)of_generic(location, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING)};
    GLuint binding = (GLuint)of_generic(location, GL_VERTEX_ATTRIB_BINDING);
    driver.GetIntegeri_v(GL_VERTEX_BINDING_STRIDE, binding, &array.stride);
    array.start = start_of_generic(location, binding, array.buffer);
    GLenum type = array.format.type;
    enum vertex_kind kind = of_generic(location, GL_VERTEX_ATTRIB_ARRAY_LONG)       ? VERTEX_DOUBLES
                            : !of_generic(location, GL_VERTEX_ATTRIB_ARRAY_INTEGER) ? VERTEX_FLOATS
                            : type == GL_BYTE || type == GL_SHORT || type == GL_INT ? VERTEX_INTS
                                                                                    : VERTEX_UINTS;
    add_source(sources, kind, location, array);
    return true;
}

static void
find_sources(struct sources *sources)
{
    static const struct array_names edge_flags = {GL_EDGE_FLAG_ARRAY,
                                                  GL_NONE,
                                                  GL_EDGE_FLAG_ARRAY_STRIDE,
                                                  GL_EDGE_FLAG_ARRAY_POINTER,
                                                  GL_EDGE_FLAG_ARRAY_BUFFER_BINDING,
                                                  1},
                                    positions = {ARRAY_NAMES(VERTEX), GL_VERTEX_ARRAY_SIZE};
    struct array array;
    sources->count = 0;
    GLenum own_unit = (GLenum)get_integer(GL_CLIENT_ACTIVE_TEXTURE);
    FOR_EACH_ATTRIBUTE (attribute) {
        if (get_array(attribute, &array))
            add_source(sources, VERTEX_ATTRIBUTE, attribute, array);
    }
    driver.ClientActiveTexture(own_unit);
    if (get_named_array(&edge_flags, &array))
        add_source(sources, VERTEX_EDGE_FLAG, 0, array);
    for (GLint i = MIN(get_integer(GL_MAX_VERTEX_ATTRIBS), MOST_GENERICS) - 1; i > 0; i--)
        add_generic(sources, (GLuint)i);
    if (!add_generic(sources, 0) && get_named_array(&positions, &array))
        add_source(sources, VERTEX_POSITION, 0, array);
}

/* GL has one number for an address and for an offset into a buffer. */
static void
read_bytes(GLuint buffer, uintptr_t at, size_t size, void *bytes)
{
    if (buffer)
        driver.GetNamedBufferSubData(buffer, (GLintptr)at, (GLsizeiptr)size, bytes);
    else if (at)
        memcpy(bytes, (const void *)at, size); /* NOLINT(performance-no-int-to-ptr) */
}

static bool
record_element(struct context *context, const struct sources *sources, GLint element)
{
    for (const struct source *source = sources->items; source < sources->items + sources->count;
         source++) {
        const struct array *array = &source->array;
        size_t size = format_size(array->format);
        size_t stride = array->stride || is_generic(source->kind) ? (size_t)array->stride : size;
        GLdouble bytes[4] = {0};
        read_bytes(array->buffer, array->start + (size_t)element * stride, size, bytes);
        struct vertex_command command = decode(source->kind, source->index, array->format, bytes);
        if (!record_command(context, &command))
            return false;
    }
    return true;
}

/* 0 for a type that indices cannot have. */
static size_t
index_size(GLenum type)
{
    return type == GL_UNSIGNED_INT ? 4 : type == GL_UNSIGNED_SHORT ? 2 : type == GL_UNSIGNED_BYTE;
}

/* -1 if none restarts a primitive. */
static int64_t
restart_index(GLenum type)
{
    if (driver.IsEnabled(GL_PRIMITIVE_RESTART_FIXED_INDEX))
        return (INT64_C(1) << 8 * index_size(type)) - 1;
    return driver.IsEnabled(GL_PRIMITIVE_RESTART)
               ? (int64_t)(GLuint)get_integer(GL_PRIMITIVE_RESTART_INDEX)
               : -1;
}

static GLuint
index_at(const struct batches *batches, GLuint buffer, GLsizei batch, GLsizei position)
{
    if (!batches->indices)
        return (GLuint)position;
    GLuint bytes = 0;
    size_t size = index_size(batches->type);
    read_bytes(buffer, (uintptr_t)batches->indices[batch] + (size_t)position * size, size, &bytes);
    return decode(VERTEX_UINTS, 0, (struct format){batches->type, 1, false}, &bytes).uints[0];
}

static bool
record_batch(struct context *context, const struct sources *sources, const struct batches *batches,
             GLsizei batch)
{
    GLuint buffer = (GLuint)get_integer(GL_ELEMENT_ARRAY_BUFFER_BINDING);
    GLuint first = batches->firsts ? (GLuint)batches->firsts[batch] : 0;
    int64_t restart = batches->indices ? restart_index(batches->type) : -1;
    bool is_recorded = record_command(
        context, &(struct vertex_command){.kind = VERTEX_BEGIN, .mode = (uint16_t)batches->mode});
    for (GLsizei i = 0; is_recorded && i < batches->counts[batch]; i++) {
        GLuint index = index_at(batches, buffer, batch, i);
        is_recorded =
            index == restart
                ? record_command(context, &(struct vertex_command){.kind = VERTEX_RESTART})
                : record_element(context, sources, (GLint)(first + index));
    }
    return is_recorded && record_command(context, &(struct vertex_command){.kind = VERTEX_END});
}

/* Else the driver has recorded an error, and no vertex. */
static bool
are_valid(const struct batches *batches)
{
    bool is_valid = batches->mode <= GL_PATCHES && (!batches->indices || index_size(batches->type));
    for (GLsizei i = 0; i < batches->count; i++)
        is_valid &= batches->counts[i] >= 0 && (batches->indices || batches->firsts[i] >= 0);
    return is_valid;
}

void
record_batches(const struct batches *batches)
{
    struct context *context = current_context();
    if (!context->recording || context->uses_assembly || is_recording_primitive(context) ||
        !are_valid(batches))
        return;
    struct sources sources;
    find_sources(&sources);
    for (GLsizei i = 0; i < batches->count && record_batch(context, &sources, batches, i);)
        i++;
}

void
glArrayElement(GLint element)
{
    struct context *context = current_context();
    driver.ArrayElement(element);
    if (!context || !context->recording)
        return;
    struct sources sources;
    find_sources(&sources);
    if (element == restart_index(GL_UNSIGNED_INT))
        record_command(context, &(struct vertex_command){.kind = VERTEX_RESTART});
    else
        record_element(context, &sources, element);
}
