/* glGetProgramResource*(), which reflection answers nearly word for word. */
#include "objects.h"

static const GLenum plain_interfaces[GLIR_INTERFACE_SUBROUTINE] = {
    GL_UNIFORM,
    GL_UNIFORM_BLOCK,
    GL_ATOMIC_COUNTER_BUFFER,
    GL_PROGRAM_INPUT,
    GL_PROGRAM_OUTPUT,
    GL_BUFFER_VARIABLE,
    GL_SHADER_STORAGE_BLOCK,
    GL_TRANSFORM_FEEDBACK_VARYING,
    GL_TRANSFORM_FEEDBACK_BUFFER,
};

/* Sets of glir_interface */
#define OF(kind) (1u << GLIR_INTERFACE_##kind)
enum {
    IN_BUFFERS = OF(UNIFORM) | OF(BUFFER_VARIABLE),
    VARYINGS = OF(INPUT) | OF(OUTPUT),
    TYPED = IN_BUFFERS | VARYINGS | OF(FEEDBACK_VARYING),
    BLOCKS = OF(UNIFORM_BLOCK) | OF(STORAGE_BLOCK),
    BUFFERS = BLOCKS | OF(ATOMIC_COUNTER_BUFFER),
    WITH_MEMBERS = BUFFERS | OF(FEEDBACK_BUFFER),
    NAMED = TYPED | BLOCKS | OF(SUBROUTINE) | OF(SUBROUTINE_UNIFORM),
    LOCATED = OF(UNIFORM) | VARYINGS | OF(SUBROUTINE_UNIFORM),
    REFERENCED = IN_BUFFERS | VARYINGS | BUFFERS,
};

/* One of GL's interfaces: which of glir's, and for subroutines of which stage. */
struct interface {
    glir_interface kind;
    glir_stage stage;
    unsigned set; /* of that one kind, or empty if GL has no such interface */
};

static struct interface
interface_named(GLenum name)
{
    for (glir_interface kind = 0; kind < COUNT_OF(plain_interfaces); kind++) {
        if (plain_interfaces[kind] == name)
            return (struct interface){kind, GLIR_STAGE_AUTO, 1u << kind};
    }
    glir_stage stage = STAGE_WITH(subroutines, name);
    if (stage)
        return (struct interface){GLIR_INTERFACE_SUBROUTINE, stage, OF(SUBROUTINE)};
    stage = STAGE_WITH(subroutine_uniforms, name);
    return (struct interface){GLIR_INTERFACE_SUBROUTINE_UNIFORM, stage,
                              stage ? OF(SUBROUTINE_UNIFORM) : 0};
}

static size_t
place_of(struct interface interface)
{
    return (size_t)interface.kind + 2 * (size_t)interface.stage;
}

static void
list_interface(struct executable *executable, GLenum name)
{
    struct interface interface = interface_named(name);
    const glir_resource *resource;
    FOR_EACH_RESOURCE (resource, executable->reflection, interface.kind) {
        if (!interface.stage || PROPERTY(resource, STAGES) == 1 << interface.stage)
            APPEND(executable, &executable->interfaces[place_of(interface)], resource);
    }
}

void
list_resources(struct executable *executable)
{
    for (size_t i = 0; i < COUNT_OF(plain_interfaces); i++)
        list_interface(executable, plain_interfaces[i]);
    FOR_EACH_STAGE (stage) {
        list_interface(executable, stage_infos[stage].subroutines);
        list_interface(executable, stage_infos[stage].subroutine_uniforms);
    }
}

const struct resources *
resources_of(const struct executable *executable, GLenum interface)
{
    return &executable->interfaces[place_of(interface_named(interface))];
}

/* A subroutine may have chosen its own. */
static GLuint
index_of(const struct resources *resources, size_t place)
{
    int chosen = PROPERTY(resources->items[place], INDEX);
    return chosen >= 0 ? (GLuint)chosen : (GLuint)place;
}

const glir_resource *
resource_at(struct context *context, const struct executable *executable, GLenum interface,
            GLuint index)
{
    const struct resources *resources = resources_of(executable, interface);
    size_t place = index;
    if (place >= resources->count || index_of(resources, place) != index) {
        for (place = 0; place < resources->count && index_of(resources, place) != index;)
            place++;
    }
    return check(context, place < resources->count, GL_INVALID_VALUE,
                 "the program has no resource of that index")
               ? resources->items[place]
               : NULL;
}

/* Returns the count if there is none. */
static size_t
find_resource(const struct resources *resources, const char *name, unsigned *element)
{
    size_t place = name ? 0 : resources->count;
    while (place < resources->count &&
           !glir_resource_is_named(resources->items[place], name, element))
        place++;
    return place;
}

GLuint
resource_index(const struct executable *executable, GLenum interface, const char *name)
{
    const struct resources *resources = resources_of(executable, interface);
    unsigned element = 0;
    size_t place = find_resource(resources, name, &element);
    return place < resources->count && element == 0 ? index_of(resources, place) : GL_INVALID_INDEX;
}

static unsigned
locations_per_element(const glir_resource *resource, GLenum interface)
{
    if (interface != GL_PROGRAM_INPUT && interface != GL_PROGRAM_OUTPUT)
        return 1;
    struct shape shape = shape_of(resource);
    bool is_attribute =
        interface == GL_PROGRAM_INPUT && PROPERTY(resource, STAGES) == 1 << GLIR_STAGE_VERTEX;
    return shape.columns * (!is_attribute && scalar_size(shape.scalar) * shape.rows > 16 ? 2 : 1);
}

GLint
resource_location(const struct executable *executable, GLenum interface, const char *name,
                  glir_property which)
{
    const struct resources *resources = resources_of(executable, interface);
    unsigned element = 0;
    size_t place = find_resource(resources, name, &element);
    const glir_resource *resource = place < resources->count ? resources->items[place] : NULL;
    GLint first = resource ? glir_resource_property(resource, which) : -1;
    return first < 0 || which != GLIR_PROPERTY_LOCATION
               ? first
               : first + (GLint)(element * locations_per_element(resource, interface));
}

static GLint
name_size(const glir_resource *resource)
{
    return string_size(glir_resource_name(resource));
}

static GLint
count_members(const glir_resource *resource)
{
    GLint count = 0;
    while (glir_resource_member(resource, (size_t)count) >= 0)
        count++;
    return count;
}

static GLint
greatest(const struct resources *resources, GLint (*measure)(const glir_resource *))
{
    GLint most = 0;
    for (size_t i = 0; i < resources->count; i++)
        most = MAX(most, measure(resources->items[i]));
    return most;
}

GLint
longest_name(const struct resources *resources)
{
    return greatest(resources, name_size);
}

/* ---- Properties */

enum { NAME_SIZE = -1, MEMBER_COUNT = -2, MEMBERS = -3 };

static const struct property {
    GLenum name;
    unsigned interfaces;
    int source; /* a glir_property, or one of those above */
} properties[] = {
#define SAME(name, interfaces) GL_##name, interfaces, GLIR_PROPERTY_##name
    {SAME(TYPE, TYPED)},
    {SAME(ARRAY_SIZE, TYPED | OF(SUBROUTINE_UNIFORM))},
    {SAME(OFFSET, IN_BUFFERS | OF(FEEDBACK_VARYING))},
    {SAME(BLOCK_INDEX, IN_BUFFERS)},
    {SAME(ARRAY_STRIDE, IN_BUFFERS)},
    {SAME(MATRIX_STRIDE, IN_BUFFERS)},
    {SAME(IS_ROW_MAJOR, IN_BUFFERS)},
    {SAME(TOP_LEVEL_ARRAY_SIZE, OF(BUFFER_VARIABLE))},
    {SAME(TOP_LEVEL_ARRAY_STRIDE, OF(BUFFER_VARIABLE))},
    {SAME(LOCATION, LOCATED)},
    {SAME(LOCATION_INDEX, OF(OUTPUT))},
    {SAME(LOCATION_COMPONENT, VARYINGS)},
    {SAME(IS_PER_PATCH, VARYINGS)},
    {GL_ATOMIC_COUNTER_BUFFER_INDEX, OF(UNIFORM), GLIR_PROPERTY_BUFFER_INDEX},
    {GL_TRANSFORM_FEEDBACK_BUFFER_INDEX, OF(FEEDBACK_VARYING), GLIR_PROPERTY_BUFFER_INDEX},
    {GL_TRANSFORM_FEEDBACK_BUFFER_STRIDE, OF(FEEDBACK_BUFFER), GLIR_PROPERTY_FEEDBACK_STRIDE},
    {GL_BUFFER_BINDING, WITH_MEMBERS, GLIR_PROPERTY_BINDING},
    {GL_BUFFER_DATA_SIZE, BUFFERS, GLIR_PROPERTY_DATA_SIZE},
    {GL_NAME_LENGTH, NAMED, NAME_SIZE},
    {GL_NUM_ACTIVE_VARIABLES, WITH_MEMBERS, MEMBER_COUNT},
    {GL_ACTIVE_VARIABLES, WITH_MEMBERS, MEMBERS},
    {GL_NUM_COMPATIBLE_SUBROUTINES, OF(SUBROUTINE_UNIFORM), MEMBER_COUNT},
    {GL_COMPATIBLE_SUBROUTINES, OF(SUBROUTINE_UNIFORM), MEMBERS},
};

static const struct property *
find_property(struct context *context, GLenum interface, GLenum name)
{
    static const struct property referenced = {0, REFERENCED, GLIR_PROPERTY_STAGES};
    const struct property *property = STAGE_WITH(referenced, name) ? &referenced : NULL;
    for (size_t i = 0; i < COUNT_OF(properties); i++)
        property = properties[i].name == name ? &properties[i] : property;
    bool is_found = check(context, property, GL_INVALID_ENUM, "there is no such property") &&
                    check(context, property->interfaces & interface_named(interface).set,
                          GL_INVALID_OPERATION, "such a resource has no such property");
    return is_found ? property : NULL;
}

GLint
resource_property(struct context *context, const struct executable *executable, GLenum interface,
                  GLuint index, GLenum name, GLsizei room, GLint *values)
{
    const glir_resource *resource = resource_at(context, executable, interface, index);
    const struct property *property = resource ? find_property(context, interface, name) : NULL;
    if (!property)
        return -1;
    GLint count = MIN(room, property->source == MEMBERS ? count_members(resource) : 1);
    for (GLint i = 0; i < count; i++) {
        if (property->source == MEMBERS)
            values[i] = glir_resource_member(resource, (size_t)i);
        else if (property->source < 0)
            values[i] = (property->source == NAME_SIZE ? name_size : count_members)(resource);
        else if (property->source == GLIR_PROPERTY_STAGES)
            values[i] = PROPERTY(resource, STAGES) >> STAGE_WITH(referenced, name) & 1;
        else if (name == GL_BUFFER_BINDING && interface_named(interface).set & BLOCKS)
            values[i] = (GLint)executable->bindings[interface == GL_SHADER_STORAGE_BLOCK][index];
        else
            values[i] = glir_resource_property(resource, (glir_property)property->source);
    }
    return count;
}

/* ---- Commands */

static bool
check_interface(struct context *context, GLenum interface, unsigned allowed)
{
    return check(context, interface_named(interface).set & allowed, GL_INVALID_ENUM,
                 "the command takes no such interface");
}

void
glGetProgramInterfaceiv(GLuint program, GLenum interface, GLenum parameter, GLint *value)
{
    static const struct {
        GLenum name;
        unsigned interfaces;
        GLint (*measure)(const glir_resource *);
    } parameters[] = {
        {GL_ACTIVE_RESOURCES, ~0u, NULL},
        {GL_MAX_NAME_LENGTH, NAMED, name_size},
        {GL_MAX_NUM_ACTIVE_VARIABLES, WITH_MEMBERS, count_members},
        {GL_MAX_NUM_COMPATIBLE_SUBROUTINES, OF(SUBROUTINE_UNIFORM), count_members},
    };
    ENTER();
    const struct executable *executable = inspected(context, program);
    if (!executable || !check_interface(context, interface, ~0u))
        return;
    const struct resources *resources = resources_of(executable, interface);
    size_t i = 0;
    while (i < COUNT_OF(parameters) && parameters[i].name != parameter)
        i++;
    if (check(context, i < COUNT_OF(parameters), GL_INVALID_ENUM, "there is no such parameter") &&
        check(context, value && parameters[i].interfaces & interface_named(interface).set,
              GL_INVALID_OPERATION, "that interface has no such parameter"))
        *value = parameters[i].measure ? greatest(resources, parameters[i].measure)
                                       : (GLint)resources->count;
}

GLuint
glGetProgramResourceIndex(GLuint program, GLenum interface, const GLchar *name)
{
    ENTER(GL_INVALID_INDEX);
    const struct executable *executable = inspected(context, program);
    bool is_marker =
        name && (equals(name, "gl_NextBuffer") || starts_with(name, "gl_SkipComponents"));
    return executable && check_interface(context, interface, NAMED) && !is_marker
               ? resource_index(executable, interface, name)
               : GL_INVALID_INDEX;
}

void
glGetProgramResourceName(GLuint program, GLenum interface, GLuint index, GLsizei room,
                         GLsizei *length, GLchar *name)
{
    ENTER();
    const struct executable *executable = inspected(context, program);
    const glir_resource *resource =
        executable && check_interface(context, interface, NAMED) && check_size(context, room)
            ? resource_at(context, executable, interface, index)
            : NULL;
    if (resource)
        copy_string(glir_resource_name(resource), room, length, name);
}

void
glGetProgramResourceiv(GLuint program, GLenum interface, GLuint index, GLsizei count,
                       const GLenum *names, GLsizei room, GLsizei *length, GLint *values)
{
    ENTER();
    const struct executable *executable = inspected(context, program);
    if (!executable || !check_interface(context, interface, ~0u) || !check_size(context, room) ||
        !check(context, count > 0, GL_INVALID_VALUE, "no property is asked for") ||
        !resource_at(context, executable, interface, index))
        return;
    /* After an error nothing must have been written. */
    for (GLsizei i = 0; i < count; i++) {
        if (!find_property(context, interface, names[i]))
            return;
    }
    GLsizei written = 0;
    for (GLsizei i = 0; i < count && written < room; i++)
        written += resource_property(context, executable, interface, index, names[i],
                                     room - written, values + written);
    if (length)
        *length = written;
}

GLint
glGetProgramResourceLocation(GLuint program, GLenum interface, const GLchar *name)
{
    ENTER(-1);
    const struct executable *executable = linked(context, program);
    return executable && check_interface(context, interface, LOCATED)
               ? resource_location(executable, interface, name, GLIR_PROPERTY_LOCATION)
               : -1;
}

GLint
glGetProgramResourceLocationIndex(GLuint program, GLenum interface, const GLchar *name)
{
    ENTER(-1);
    const struct executable *executable = linked(context, program);
    return executable && check_interface(context, interface, OF(OUTPUT))
               ? resource_location(executable, interface, name, GLIR_PROPERTY_LOCATION_INDEX)
               : -1;
}
