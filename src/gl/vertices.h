/*
 * The commands that may come between glBegin() and glEnd(), each brought into one form. The layer
 * follows them to mirror the fixed-function attributes, and keeps them for display lists.
 */
#pragma once

#include "driver.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct context;

enum {
    TEXTURE_COORDINATES = 8, /* as many as GLSL has gl_MultiTexCoord for */
    MOST_GENERICS = 32,      /* attributes that the layer reckons with */
};

/* The specular colour has the shininess in place of its alpha, which nothing reads. */
enum { MATERIAL_EMISSION, MATERIAL_AMBIENT, MATERIAL_DIFFUSE, MATERIAL_SPECULAR, MATERIAL_PARTS };

/* The fixed-function attributes, but for gl_Vertex, which is the same as generic attribute 0. */
enum attribute {
    ATTRIBUTE_COLOR,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_SECONDARY_COLOR,
    ATTRIBUTE_FOG,
    ATTRIBUTE_TEXTURE,
    /* The front's parts, and then the back's. Only the layer's own lighting reads them. */
    ATTRIBUTE_MATERIAL = ATTRIBUTE_TEXTURE + TEXTURE_COORDINATES,
    ATTRIBUTE_COUNT = ATTRIBUTE_MATERIAL + 2 * MATERIAL_PARTS,
};

#define FOR_EACH_ATTRIBUTE(attribute) \
    for (enum attribute attribute = 0; (attribute) < ATTRIBUTE_COUNT; (attribute)++)

/* The generic location of each, or 0 for none. */
struct attribute_places {
    GLubyte of[ATTRIBUTE_COUNT];
};

enum vertex_kind {
    /* Generic attributes, whose location is the index */
    VERTEX_FLOATS,
    VERTEX_INTS,
    VERTEX_UINTS,
    VERTEX_DOUBLES,

    VERTEX_ATTRIBUTE, /* the index is an enum attribute */
    VERTEX_POSITION,
    VERTEX_EDGE_FLAG,
    VERTEX_COLOR_INDEX,
    VERTEX_MATERIAL, /* the index is the parameter, and the mode is the face */
    /* For these three the index is the number of dimensions */
    VERTEX_MAP_COORDINATES,
    VERTEX_MAP_POINT,
    VERTEX_MAP_MESH,
    VERTEX_CALL, /* the index is a display list, and the mode says whether the base is added */
    VERTEX_BEGIN,
    VERTEX_RESTART,
    VERTEX_END,
};

struct vertex_command {
    uint16_t kind; /* enum vertex_kind */
    uint16_t mode;
    GLuint index;
    union {
        GLfloat floats[4];
        GLint ints[4];
        GLuint uints[4];
        GLdouble doubles[4];
    };
};

static inline bool
is_generic(enum vertex_kind kind)
{
    return kind <= VERTEX_DOUBLES;
}

/* Generic attributes that stand for fixed-function ones, for the length of a draw. */
struct mirrors {
    struct attribute_places places;
    uint32_t attributes, locations; /* the two sides of that, as sets */
    GLfloat values[ATTRIBUTE_COUNT][4];
    struct vertex_command displaced[ATTRIBUTE_COUNT]; /* what the generic ones are to have after */
    bool has_arrays, has_maps;
    bool lacks_materials, has_missed_material; /* there was no room, and one came all the same */
};

/* ---- vertex_formats.c */

/* As in glVertexAttribPointer(). */
struct format {
    GLenum type;
    GLint size;
    bool is_normalized;
};

/* clang-format off */
#define FORMAT(values, size, is_normalized) ((struct format){_Generic(*(values), \
    GLbyte: GL_BYTE, GLubyte: GL_UNSIGNED_BYTE, GLshort: GL_SHORT, GLushort: GL_UNSIGNED_SHORT, \
    GLint: GL_INT, GLuint: GL_UNSIGNED_INT, GLfloat: GL_FLOAT, GLdouble: GL_DOUBLE), \
    size, is_normalized})
/* clang-format on */

/* Whether all components are in one word. */
bool is_packed(GLenum type);
/* In bytes. */
size_t format_size(struct format format);
struct vertex_command decode(enum vertex_kind kind, GLuint index, struct format format,
                             const void *values);

/* ---- vertex_commands.c */

/* Gives it to the driver, and to the mirrors. */
void issue(struct context *context, const struct vertex_command *command);
void set_current(enum attribute attribute, const GLfloat value[4]);

/* ---- attributes.c */

/* An array of the application's. */
struct array {
    struct format format;
    GLsizei stride;
    GLuint buffer;
    uintptr_t start; /* in the buffer, or else in memory */
};

/* What to ask the driver about one. */
struct array_names {
    GLenum array, type, stride, pointer, buffer; /* with no type, it has Booleans */
    GLenum size;                                 /* or the size itself, where that is fixed */
};

#define ARRAY_NAMES(name)                                                \
    GL_##name##_ARRAY, GL_##name##_ARRAY_TYPE, GL_##name##_ARRAY_STRIDE, \
        GL_##name##_ARRAY_POINTER, GL_##name##_ARRAY_BUFFER_BINDING

bool is_normalized(enum attribute attribute);
void get_current(struct context *context, enum attribute attribute, GLfloat value[4]);
/* These give false if it is not enabled. The second may change the client's active texture. */
bool get_named_array(const struct array_names *names, struct array *array);
bool get_array(enum attribute attribute, struct array *array);
/* Those that the command sets, as a set. */
uint32_t attributes_of(const struct vertex_command *command);

void mirror_values(struct context *context, struct attribute_places places);
void mirror_arrays(struct context *context);
/* After the driver has had the command. */
void mirror_command(struct context *context, const struct vertex_command *command);
void restore_attributes(struct context *context);

/* ---- evaluators.c */

/* Before glBegin(), after which the driver cannot be asked for them. */
void read_maps(struct context *context);
/* As issue(), for the three kinds that evaluate maps. */
void evaluate(struct context *context, const struct vertex_command *command);

/* ---- recorded_arrays.c */

/* What a command such as glMultiDrawElementsBaseVertex() draws. */
struct batches {
    GLenum mode;
    GLsizei count;
    const GLsizei *counts;
    const GLint *firsts; /* are added to each index; NULL for zeroes */
    GLenum type;
    const void *const *indices; /* NULL if they count from 0 */
};

/* If a display list is being recorded, adds their vertices to it. */
void record_batches(const struct batches *batches);
