/*
 * SPIR-V reads generic attributes only. So for the length of a draw, the fixed-function ones that
 * a shader reads are mirrored: their arrays, their current values, and what comes after glBegin().
 */
#include "draw.h"

#define ARRAY(name)                                                      \
    GL_##name##_ARRAY, GL_##name##_ARRAY_TYPE, GL_##name##_ARRAY_STRIDE, \
        GL_##name##_ARRAY_POINTER, GL_##name##_ARRAY_BUFFER_BINDING

static const struct kind {
    GLenum array, type, stride, pointer, buffer;
    GLenum size; /* or the size itself, where that is fixed */
    GLenum current;
    bool is_normalized;
} kinds[] = {
    [ATTRIBUTE_COLOR] = {ARRAY(COLOR), GL_COLOR_ARRAY_SIZE, GL_CURRENT_COLOR, true},
    [ATTRIBUTE_NORMAL] = {ARRAY(NORMAL), 3, GL_CURRENT_NORMAL, true},
    [ATTRIBUTE_SECONDARY_COLOR] = {ARRAY(SECONDARY_COLOR), GL_SECONDARY_COLOR_ARRAY_SIZE,
                                   GL_CURRENT_SECONDARY_COLOR, true},
    [ATTRIBUTE_FOG] = {ARRAY(FOG_COORD), 1, GL_CURRENT_FOG_COORD, false},
    [ATTRIBUTE_TEXTURE] = {ARRAY(TEXTURE_COORD), GL_TEXTURE_COORD_ARRAY_SIZE,
                           GL_CURRENT_TEXTURE_COORDS, false},
};

static const char *const names[ATTRIBUTE_COUNT] = {
    "gl_Color",          "gl_Normal",         "gl_SecondaryColor", "gl_FogCoord",
    "gl_MultiTexCoord0", "gl_MultiTexCoord1", "gl_MultiTexCoord2", "gl_MultiTexCoord3",
    "gl_MultiTexCoord4", "gl_MultiTexCoord5", "gl_MultiTexCoord6", "gl_MultiTexCoord7",
};

/* The commonest are at the top, where a program's own attributes are least likely to be. */
static const struct attribute_places usual = {{15, 13, 11, 10, 14, 12, 9, 8, 7, 6, 5, 4}};

#define FOR_EACH_ATTRIBUTE(attribute) \
    for (enum attribute attribute = 0; (attribute) < ATTRIBUTE_COUNT; (attribute)++)

static const struct kind *
kind_of(enum attribute attribute)
{
    return &kinds[MIN(attribute, ATTRIBUTE_TEXTURE)];
}

/* ---- Linking */

void
bind_usual_attributes(glir_program *recipe)
{
    FOR_EACH_ATTRIBUTE (attribute)
        checked(glir_program_bind_attribute(recipe, names[attribute], usual.of[attribute]) ? recipe
                                                                                           : NULL);
}

bool
find_attributes(const glir_result *result, struct attribute_places *places)
{
    uint64_t fixed = 0, own = 0;
    *places = (struct attribute_places){0};
    const glir_resource *input;
    FOR_EACH_RESOURCE (input, result, GLIR_INTERFACE_INPUT) {
        if (PROPERTY(input, STAGES) != 1 << GLIR_STAGE_VERTEX)
            continue;
        unsigned count = shape_of(input).columns * (unsigned)PROPERTY(input, ARRAY_SIZE);
        if (PROPERTY(input, LOCATION) >= 0)
            own |= ((UINT64_C(1) << count) - 1) << PROPERTY(input, LOCATION);
        FOR_EACH_ATTRIBUTE (attribute) {
            if (!equals(glir_resource_name(input), names[attribute]))
                continue;
            places->of[attribute] = (GLubyte)PROPERTY(input, CODE_LOCATION);
            fixed |= UINT64_C(1) << places->of[attribute];
        }
    }
    return !(fixed & own);
}

/* ---- Around a draw */

void
mirror_values(struct context *context, struct attribute_places places)
{
    struct borrowed *borrowed = &context->borrowed;
    borrowed->places = places;
    FOR_EACH_ATTRIBUTE (attribute) {
        if (!places.of[attribute])
            continue;
        GLfloat value[4] = {0, 0, 0, 1};
        if (attribute >= ATTRIBUTE_TEXTURE)
            select_unit(context, attribute - ATTRIBUTE_TEXTURE);
        driver.GetFloatv(kind_of(attribute)->current, value);
        driver.GetVertexAttribfv(places.of[attribute], GL_CURRENT_VERTEX_ATTRIB,
                                 borrowed->values[attribute]);
        driver.VertexAttrib4fv(places.of[attribute], value);
    }
}

/* Returns false if the array is not enabled. */
static bool
mirror_array(struct context *context, enum attribute attribute, GLuint location)
{
    const struct kind *kind = kind_of(attribute);
    if (!context->borrowed.has_arrays)
        driver.PushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
    context->borrowed.has_arrays = true;
    if (attribute >= ATTRIBUTE_TEXTURE)
        driver.ClientActiveTexture(GL_TEXTURE0 + attribute - ATTRIBUTE_TEXTURE);
    if (!driver.IsEnabled(kind->array))
        return false;

    GLenum type = (GLenum)get_integer(kind->type);
    GLint size = kind->size > 4 ? get_integer(kind->size) : (GLint)kind->size;
    if (type == GL_INT_2_10_10_10_REV || type == GL_UNSIGNED_INT_2_10_10_10_REV)
        size = MAX(size, 4);
    void *pointer = NULL;
    driver.GetPointerv(kind->pointer, &pointer);
    driver.BindBuffer(GL_ARRAY_BUFFER, (GLuint)get_integer(kind->buffer));
    driver.VertexAttribPointer(location, size, type, kind->is_normalized, get_integer(kind->stride),
                               pointer);
    driver.VertexAttribDivisor(location, 0);
    driver.EnableVertexAttribArray(location);
    return true;
}

void
mirror_arrays(struct context *context, struct attribute_places places)
{
    FOR_EACH_ATTRIBUTE (attribute) {
        if (places.of[attribute] && !mirror_array(context, attribute, places.of[attribute]))
            driver.DisableVertexAttribArray(places.of[attribute]);
    }
}

static bool
is_generic_array_enabled(GLuint location)
{
    GLint is_enabled = GL_FALSE;
    driver.GetVertexAttribiv(location, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &is_enabled);
    return is_enabled;
}

void
mirror_enabled_arrays(struct context *context)
{
    FOR_EACH_ATTRIBUTE (attribute) {
        if (!is_generic_array_enabled(usual.of[attribute]))
            mirror_array(context, attribute, usual.of[attribute]);
    }
}

void
restore_attributes(struct context *context)
{
    struct borrowed *borrowed = &context->borrowed;
    if (borrowed->has_arrays)
        driver.PopClientAttrib();
    FOR_EACH_ATTRIBUTE (attribute) {
        if (borrowed->places.of[attribute])
            driver.VertexAttrib4fv(borrowed->places.of[attribute], borrowed->values[attribute]);
    }
    borrowed->has_arrays = false;
    borrowed->places = (struct attribute_places){0};
}

/* ---- After glBegin(), and in display lists */

/* 0 if the attribute is not being mirrored. */
static GLuint
mirror_of(enum attribute attribute, GLenum unit)
{
    const struct context *context = current_context();
    GLuint index = unit - GL_TEXTURE0;
    if (!context || context->uses_assembly || index >= TEXTURE_COORDINATES)
        return 0;
    return (context->recording ? usual : context->borrowed.places).of[attribute + index];
}

/* clang-format off */
#define NORMALIZED(value) _Generic((value), \
    GLbyte: (2.0 * (value) + 1) / UINT8_MAX, GLubyte: (double)(value) / UINT8_MAX, \
    GLshort: (2.0 * (value) + 1) / UINT16_MAX, GLushort: (double)(value) / UINT16_MAX, \
    GLint: (2.0 * (value) + 1) / UINT32_MAX, GLuint: (double)(value) / UINT32_MAX, \
    default: (double)(value))

#define MIRROR(attribute, unit, count, values) \
    GLfloat all[4] = {0, 0, 0, 1}; \
    GLuint location = mirror_of(attribute, unit); \
    for (int i = 0; location && i < (count); i++) \
        all[i] = (GLfloat)(kinds[attribute].is_normalized ? NORMALIZED((values)[i]) \
                                                          : (double)(values)[i]); \
    if (location) \
        driver.VertexAttrib4fv(location, all)

#define MIRROR_PACKED(attribute, unit, count, type, word) \
    if (mirror_of(attribute, unit)) \
        driver.VertexAttribP##count##ui(mirror_of(attribute, unit), type, \
                                        kinds[attribute].is_normalized, word)

#define DEFINE_PLAIN(name, count, type, attribute) \
    void gl##name##v(const type *values) \
    { driver.name##v(values); MIRROR(ATTRIBUTE_##attribute, GL_TEXTURE0, count, values); } \
    void gl##name(PARAMETERS_##count(type)) { gl##name##v((const type[]){ARGUMENTS_##count}); }

#define DEFINE_WITH_UNIT(name, count, type, attribute) \
    void gl##name##v(GLenum unit, const type *values) \
    { driver.name##v(unit, values); MIRROR(ATTRIBUTE_##attribute, unit, count, values); } \
    void gl##name(GLenum unit, PARAMETERS_##count(type)) \
    { gl##name##v(unit, (const type[]){ARGUMENTS_##count}); }

#define DEFINE_PACKED(name, count, attribute) \
    void gl##name(GLenum type, GLuint word) \
    { driver.name(type, word); \
      MIRROR_PACKED(ATTRIBUTE_##attribute, GL_TEXTURE0, count, type, word); } \
    void gl##name##v(GLenum type, const GLuint *word) { gl##name(type, *word); }

#define DEFINE_PACKED_WITH_UNIT(name, count, attribute) \
    void gl##name(GLenum unit, GLenum type, GLuint word) \
    { driver.name(unit, type, word); \
      MIRROR_PACKED(ATTRIBUTE_##attribute, unit, count, type, word); } \
    void gl##name##v(GLenum unit, GLenum type, const GLuint *word) { gl##name(unit, type, *word); }

ATTRIBUTE_COMMANDS(DEFINE_PLAIN)
UNIT_ATTRIBUTE_COMMANDS(DEFINE_WITH_UNIT)
PACKED_ATTRIBUTE_COMMANDS(DEFINE_PACKED)
PACKED_UNIT_ATTRIBUTE_COMMANDS(DEFINE_PACKED_WITH_UNIT)
