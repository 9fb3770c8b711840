/* Reading the value of an attribute, from the arguments of a command or from an array. */
#include "vertices.h"

#include "support.h"

#include <math.h>

bool
is_packed(GLenum type)
{
    return type == GL_INT_2_10_10_10_REV || type == GL_UNSIGNED_INT_2_10_10_10_REV ||
           type == GL_UNSIGNED_INT_10F_11F_11F_REV;
}

static size_t
type_size(GLenum type)
{
    return type == GL_BYTE || type == GL_UNSIGNED_BYTE                              ? 1
           : type == GL_SHORT || type == GL_UNSIGNED_SHORT || type == GL_HALF_FLOAT ? 2
           : type == GL_DOUBLE                                                      ? 8
                                                                                    : 4;
}

static unsigned
component_count(struct format format)
{
    return format.size == GL_BGRA ? 4 : (unsigned)format.size;
}

size_t
format_size(struct format format)
{
    return type_size(format.type) * (is_packed(format.type) ? 1 : component_count(format));
}

/* One that has no sign, and five bits of exponent. */
static double
small_float(uint32_t bits, int fraction_bits)
{
    enum { BIAS = 15, TOP = 31 };
    int exponent = (int)(bits >> fraction_bits & TOP);
    double fraction = ldexp(bits & ((1u << fraction_bits) - 1), -fraction_bits);
    return exponent == TOP ? (fraction != 0 ? NAN : INFINITY)
                           : ldexp((exponent != 0) + fraction, MAX(exponent, 1) - BIAS);
}

static double
packed_component(struct format format, uint32_t word, unsigned index)
{
    if (format.type == GL_UNSIGNED_INT_10F_11F_11F_REV)
        return index < 3 ? small_float(word >> 11 * index, index < 2 ? 6 : 5) : 1;
    int32_t range = index < 3 ? 1 << 10 : 1 << 2;
    int32_t value = (int32_t)(word >> 10 * index) & (range - 1);
    if (format.type == GL_UNSIGNED_INT_2_10_10_10_REV)
        return format.is_normalized ? (double)value / (range - 1) : value;
    value -= value >= range / 2 ? range : 0;
    return format.is_normalized ? fmax(2.0 * value / (range - 2), -1) : value;
}

/* A signed one is normalised as Mesa does for single vertices: by the rule from before GL 4.2. */
static double
integer(struct format format, double value, bool is_signed)
{
    double most = (double)((UINT64_C(1) << 8 * type_size(format.type)) - 1);
    return !format.is_normalized ? value : (is_signed ? 2 * value + 1 : value) / most;
}

static double
component(struct format format, const char *values, unsigned index)
{
    union {
        GLbyte b;
        GLubyte ub;
        GLshort s;
        GLushort us;
        GLint i;
        GLuint ui;
        GLfloat f;
        GLdouble d;
    } value;
    size_t size = type_size(format.type);
    memcpy(&value, values + (is_packed(format.type) ? 0 : index * size), size);
    switch (format.type) {
    case GL_FLOAT:
        return value.f;
    case GL_DOUBLE:
        return value.d;
    case GL_HALF_FLOAT:
        return small_float(value.us, 10) * (value.s < 0 ? -1 : 1);
    case GL_FIXED:
        return ldexp(value.i, -16);
    case GL_BYTE:
        return integer(format, value.b, true);
    case GL_UNSIGNED_BYTE:
        return integer(format, value.ub, false);
    case GL_SHORT:
        return integer(format, value.s, true);
    case GL_UNSIGNED_SHORT:
        return integer(format, value.us, false);
    case GL_INT:
        return integer(format, value.i, true);
    case GL_UNSIGNED_INT:
        return integer(format, value.ui, false);
    default:
        return packed_component(format, value.ui, index);
    }
}

struct vertex_command
decode(enum vertex_kind kind, GLuint index, struct format format, const void *values)
{
    struct vertex_command command = {.kind = (uint16_t)kind, .index = index};
    if (format.type == GL_FLOAT) { /* by far the commonest, and there may be millions */
        command.floats[3] = 1;
        memcpy(command.floats, values, (size_t)format.size * sizeof(GLfloat));
        return command;
    }
    for (unsigned i = 0; i < 4; i++) {
        unsigned source = format.size == GL_BGRA && i % 2 == 0 ? 2 - i : i;
        double value = i < component_count(format) ? component(format, values, source) : i == 3;
        if (kind == VERTEX_DOUBLES)
            command.doubles[i] = value;
        else if (kind == VERTEX_INTS || kind == VERTEX_UINTS)
            command.uints[i] = (GLuint)(int64_t)value;
        else
            command.floats[i] = (GLfloat)value;
    }
    return command;
}
