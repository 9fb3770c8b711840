/* The commands that give the values of a vertex. The driver gets each as it is. */
#include "draw.h"

void
set_current(enum attribute attribute, const GLfloat value[4])
{
    if (attribute >= ATTRIBUTE_TEXTURE)
        driver.MultiTexCoord4fv(GL_TEXTURE0 + attribute - ATTRIBUTE_TEXTURE, value);
    else
        (attribute == ATTRIBUTE_COLOR    ? driver.Color4fv
         : attribute == ATTRIBUTE_NORMAL ? driver.Normal3fv
         : attribute == ATTRIBUTE_FOG    ? driver.FogCoordfv
                                         : driver.SecondaryColor3fv)(value);
}

static void
send(struct context *context, const struct vertex_command *command)
{
    switch ((enum vertex_kind)command->kind) {
    case VERTEX_FLOATS:
        driver.VertexAttrib4fv(command->index, command->floats);
        break;
    case VERTEX_INTS:
        driver.VertexAttribI4iv(command->index, command->ints);
        break;
    case VERTEX_UINTS:
        driver.VertexAttribI4uiv(command->index, command->uints);
        break;
    case VERTEX_DOUBLES:
        driver.VertexAttribL4dv(command->index, command->doubles);
        break;
    case VERTEX_ATTRIBUTE:
        set_current(command->index, command->floats);
        break;
    case VERTEX_POSITION:
        driver.Vertex4fv(command->floats);
        break;
    case VERTEX_EDGE_FLAG:
        driver.EdgeFlagv(&(GLboolean){command->floats[0] != 0});
        break;
    case VERTEX_COLOR_INDEX:
        driver.Indexfv(command->floats);
        break;
    case VERTEX_MATERIAL:
        driver.Materialfv(command->mode, command->index, command->floats);
        break;
    case VERTEX_MAP_COORDINATES:
    case VERTEX_MAP_POINT:
    case VERTEX_MAP_MESH:
        evaluate(context, command);
        break;
    case VERTEX_CALL:
        run_list(context, command->index + (command->mode ? context->list_base : 0));
        break;
    case VERTEX_BEGIN:
        driver.Begin(command->mode);
        context->is_in_primitive = true;
        break;
    case VERTEX_RESTART:
        driver.PrimitiveRestartNV();
        break;
    case VERTEX_END:
        driver.End();
        context->is_in_primitive = false;
        break;
    }
}

void
issue(struct context *context, const struct vertex_command *command)
{
    send(context, command);
    mirror_command(context, command);
}

/* ---- The application's commands */

static void
follow(struct context *context, const struct vertex_command *command)
{
    if (context->recording)
        record_command(context, command);
    else
        mirror_command(context, command);
}

/* Most often neither a list nor a mirror needs the value, and it is not even read. */
static void
observe(enum vertex_kind kind, GLuint index, struct format format, const void *values)
{
    struct context *context = current_context();
    if (!context || index >= MOST_GENERICS)
        return;
    const struct mirrors *mirrors = &context->borrowed.mirrors;
    uint32_t mirrored = is_generic(kind)           ? mirrors->locations
                        : kind == VERTEX_ATTRIBUTE ? mirrors->attributes
                                                   : 0;
    if (context->recording || mirrored >> index & 1) {
        struct vertex_command command = decode(kind, index, format, values);
        follow(context, &command);
    }
}

static void
observe_attribute(enum attribute attribute, GLenum unit, struct format format, const void *values)
{
    format.is_normalized = is_normalized(attribute);
    if (unit - GL_TEXTURE0 < TEXTURE_COORDINATES)
        observe(VERTEX_ATTRIBUTE, attribute + (unit - GL_TEXTURE0), format, values);
}

/* clang-format off */
#define INDEXED_WITHOUT_V(name, count, type) \
    void gl##name(GLuint index, PARAMETERS_##count(type)) \
    { gl##name##v(index, (const type[]){ARGUMENTS_##count}); }
#define PACKED_WITHOUT_V(name) \
    void gl##name##v(GLenum type, const GLuint *word) { gl##name(type, *word); }

#define DEFINE_PLAIN(name, count, type, kind) \
    void gl##name##v(const type *values) \
    { driver.name##v(values); observe(VERTEX_##kind, 0, FORMAT(values, count, false), values); } \
    WITHOUT_V(name, count, type)

#define DEFINE_ATTRIBUTE(name, count, type, attribute) \
    void gl##name##v(const type *values) \
    { driver.name##v(values); \
      observe_attribute(ATTRIBUTE_##attribute, GL_TEXTURE0, \
                        FORMAT(values, count, false), values); } \
    WITHOUT_V(name, count, type)

#define DEFINE_WITH_UNIT(name, count, type, attribute) \
    void gl##name##v(GLenum unit, const type *values) \
    { driver.name##v(unit, values); \
      observe_attribute(ATTRIBUTE_##attribute, unit, FORMAT(values, count, false), values); } \
    INDEXED_WITHOUT_V(name, count, type)

#define DEFINE_GENERIC_VECTOR(name, count, type, kind, is_normalized) \
    void gl##name##v(GLuint index, const type *values) \
    { driver.name##v(index, values); \
      observe(VERTEX_##kind, index, FORMAT(values, count, is_normalized), values); }

#define DEFINE_GENERIC(name, count, type, kind, is_normalized) \
    DEFINE_GENERIC_VECTOR(name, count, type, kind, is_normalized) \
    INDEXED_WITHOUT_V(name, count, type)

#define DEFINE_PACKED_POSITION(name, count) \
    void gl##name(GLenum type, GLuint word) \
    { driver.name(type, word); \
      if (is_packed(type)) \
          observe(VERTEX_POSITION, 0, (struct format){type, count, false}, &word); } \
    PACKED_WITHOUT_V(name)

#define DEFINE_PACKED(name, count, attribute) \
    void gl##name(GLenum type, GLuint word) \
    { driver.name(type, word); \
      if (is_packed(type)) observe_attribute(ATTRIBUTE_##attribute, GL_TEXTURE0, \
                                             (struct format){type, count, false}, &word); } \
    PACKED_WITHOUT_V(name)

#define DEFINE_PACKED_WITH_UNIT(name, count, attribute) \
    void gl##name(GLenum unit, GLenum type, GLuint word) \
    { driver.name(unit, type, word); \
      if (is_packed(type)) observe_attribute(ATTRIBUTE_##attribute, unit, \
                                             (struct format){type, count, false}, &word); } \
    void gl##name##v(GLenum unit, GLenum type, const GLuint *word) { gl##name(unit, type, *word); }

#define DEFINE_PACKED_GENERIC(name, count) \
    void gl##name(GLuint index, GLenum type, GLboolean normalizes, GLuint word) \
    { driver.name(index, type, normalizes, word); \
      if (is_packed(type)) \
          observe(VERTEX_FLOATS, index, (struct format){type, count, normalizes}, &word); } \
    void gl##name##v(GLuint index, GLenum type, GLboolean normalizes, const GLuint *word) \
    { gl##name(index, type, normalizes, *word); }

PLAIN_VERTEX_COMMANDS(DEFINE_PLAIN)
ATTRIBUTE_COMMANDS(DEFINE_ATTRIBUTE)
UNIT_ATTRIBUTE_COMMANDS(DEFINE_WITH_UNIT)
GENERIC_COMMANDS(DEFINE_GENERIC)
GENERIC_VECTOR_COMMANDS(DEFINE_GENERIC_VECTOR)
PACKED_POSITION_COMMANDS(DEFINE_PACKED_POSITION)
PACKED_ATTRIBUTE_COMMANDS(DEFINE_PACKED)
PACKED_UNIT_ATTRIBUTE_COMMANDS(DEFINE_PACKED_WITH_UNIT)
PACKED_GENERIC_COMMANDS(DEFINE_PACKED_GENERIC)
/* clang-format on */

/* 0 for a parameter that a material does not have. */
static GLint
material_size(GLenum parameter)
{
    bool is_color = parameter == GL_EMISSION || parameter == GL_AMBIENT ||
                    parameter == GL_DIFFUSE || parameter == GL_SPECULAR ||
                    parameter == GL_AMBIENT_AND_DIFFUSE;
    return is_color ? 4 : parameter == GL_COLOR_INDEXES ? 3 : parameter == GL_SHININESS;
}

static void
observe_material(GLenum face, GLenum parameter, GLenum type, const void *values)
{
    enum { MOST_SHININESS = 128 };
    struct context *context = current_context();
    GLint size = material_size(parameter);
    if (!context || !size || (face != GL_FRONT && face != GL_BACK && face != GL_FRONT_AND_BACK))
        return;
    struct vertex_command command =
        decode(VERTEX_MATERIAL, parameter, (struct format){type, size, size == 4}, values);
    command.mode = (uint16_t)face;
    if (parameter != GL_SHININESS ||
        (command.floats[0] >= 0 && command.floats[0] <= MOST_SHININESS))
        follow(context, &command);
}

void
glMaterialfv(GLenum face, GLenum parameter, const GLfloat *values)
{
    driver.Materialfv(face, parameter, values);
    observe_material(face, parameter, GL_FLOAT, values);
}

void
glMaterialiv(GLenum face, GLenum parameter, const GLint *values)
{
    driver.Materialiv(face, parameter, values);
    observe_material(face, parameter, GL_INT, values);
}

void
glMaterialf(GLenum face, GLenum parameter, GLfloat value)
{
    glMaterialfv(face, parameter, (const GLfloat[4]){value});
}

void
glMateriali(GLenum face, GLenum parameter, GLint value)
{
    glMaterialf(face, parameter, (GLfloat)value);
}

void
glPrimitiveRestartNV(void)
{
    struct context *context = current_context();
    driver.PrimitiveRestartNV();
    if (context)
        follow(context, &(struct vertex_command){.kind = VERTEX_RESTART});
}
