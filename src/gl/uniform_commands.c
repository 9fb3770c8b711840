/* glUniform*(), glGetUniform*() and the bindings of blocks. */
#include "objects.h"

#include <limits.h>
#include <math.h>

union value {
    GLfloat f;
    GLdouble d;
    GLint i;
    GLuint u;
    GLint64 i64;
    GLuint64 u64;
};

/* A long double holds every value of each kind. */
static long double
read_scalar(enum scalar scalar, const void *values, size_t index)
{
    union value value;
    memcpy(&value, (const char *)values + index * scalar_size(scalar), scalar_size(scalar));
    return scalar == SCALAR_FLOAT    ? (long double)value.f
           : scalar == SCALAR_DOUBLE ? (long double)value.d
           : scalar == SCALAR_UINT   ? (long double)value.u
           : scalar == SCALAR_INT64  ? (long double)value.i64
           : scalar == SCALAR_UINT64 ? (long double)value.u64
                                     : (long double)value.i;
}

/* GL rounds to the nearest integer that the type has. */
static void
write_scalar(enum scalar scalar, void *values, size_t index, long double number)
{
    union value value;
    long double whole = isnan(number) ? 0 : roundl(number);
    if (scalar == SCALAR_FLOAT)
        value.f = (GLfloat)number;
    else if (scalar == SCALAR_DOUBLE)
        value.d = (GLdouble)number;
    else if (scalar == SCALAR_UINT)
        value.u = (GLuint)fminl(fmaxl(whole, 0), UINT32_MAX);
    else if (scalar == SCALAR_INT64)
        value.i64 = (GLint64)fminl(fmaxl(whole, INT64_MIN), INT64_MAX);
    else if (scalar == SCALAR_UINT64)
        value.u64 = (GLuint64)fminl(fmaxl(whole, 0), UINT64_MAX);
    else
        value.i = (GLint)fminl(fmaxl(whole, INT32_MIN), INT32_MAX);
    memcpy((char *)values + index * scalar_size(scalar), &value, scalar_size(scalar));
}

/* NULL after an error, or if the location is one that commands pass over. */
static struct uniform *
uniform_at(struct context *context, const struct executable *executable, GLint location)
{
    bool is_in_range = location >= 0 && (size_t)location < executable->locations.count;
    struct uniform *uniform = is_in_range ? executable->locations.items[location] : NULL;
    check(context, uniform || location == -1, GL_INVALID_OPERATION,
          "the program has no uniform at that location");
    return uniform && uniform->resource ? uniform : NULL;
}

static bool
takes_shape(struct shape own, struct shape given)
{
    bool takes_scalar = own.scalar == SCALAR_BOOL  ? given.scalar != SCALAR_DOUBLE
                        : own.scalar > SCALAR_BOOL ? given.scalar == SCALAR_INT
                                                   : given.scalar == own.scalar;
    return takes_scalar && own.columns == given.columns && own.rows == given.rows;
}

static bool
check_units(struct context *context, enum scalar scalar, const GLuint *units, size_t count)
{
    bool fits = true;
    for (size_t i = 0; scalar > SCALAR_BOOL && i < count; i++)
        fits &=
            units[i] < limit_of(context, scalar == SCALAR_IMAGE ? "MaxImageUnits"
                                                                : "MaxCombinedTextureImageUnits");
    return check(context, fits, GL_INVALID_VALUE, "there is no such unit");
}

/* For a bool, or a matrix that is given row by row. */
static void
convert_element(struct uniform *uniform, size_t element, struct shape given, const char *values)
{
    GLdouble converted[16];
    size_t size = scalar_size(given.scalar);
    for (size_t i = 0; i < (size_t)given.columns * given.rows; i++) {
        if (uniform->shape.scalar == SCALAR_BOOL)
            write_scalar(SCALAR_INT, converted, i, read_scalar(given.scalar, values, i) != 0);
        else
            memcpy((char *)converted + i * size,
                   values + (i % given.rows * given.columns + i / given.rows) * size, size);
    }
    store_elements(uniform, element, 1, converted);
}

static const struct executable *
executable_to_set(struct context *context, const struct command *command)
{
    const struct program *active = active_program(context);
    if (command->names_program)
        return linked(context, command->names[0]);
    return check(context, active, GL_INVALID_OPERATION, "no program is in use")
               ? linked(context, active->object.name)
               : NULL;
}

static void
set_uniform(struct context *context, const struct command *command)
{
    const struct executable *executable = executable_to_set(context, command);
    struct uniform *uniform = executable && check_size(context, command->count)
                                  ? uniform_at(context, executable, command->location)
                                  : NULL;
    if (!uniform ||
        !check(context, uniform->is_array || command->count <= 1, GL_INVALID_OPERATION,
               "the uniform is not an array") ||
        !check(context, takes_shape(uniform->shape, command->shape), GL_INVALID_OPERATION,
               "the uniform is of another type"))
        return;
    size_t first = (size_t)(command->location - uniform->location);
    size_t count = MIN((size_t)command->count, uniform->elements - first);
    if (uniform->shape.scalar == SCALAR_BOOL || command->is_transposed) {
        for (size_t i = 0; i < count; i++)
            convert_element(uniform, first + i, command->shape,
                            (const char *)command->data + i * element_size(command->shape));
    } else if (check_units(context, uniform->shape.scalar, command->data, count)) {
        store_elements(uniform, first, count, command->data);
    }
}

/* `program` is NULL for the one that is in use. */
static void
submit_uniform(const GLuint *program, GLint location, GLsizei count, struct shape shape,
               bool is_transposed, const void *values)
{
    submit(&(struct command){set_uniform, .names = {program ? *program : 0},
                             .names_program = program, .location = location, .count = count,
                             .shape = shape, .is_transposed = is_transposed, .data = values,
                             .size = (size_t)MAX(count, 0) * element_size(shape)});
}

/* clang-format off */
#define DEFINE_VECTOR(name, vendor, rows, type, scalar) \
    void glUniform##name##v##vendor(GLint at, GLsizei count, const type *values) \
    { submit_uniform(NULL, at, count, (struct shape){SCALAR_##scalar, 1, rows}, false, values); } \
    void glProgramUniform##name##v##vendor(GLuint in, GLint at, GLsizei count, const type *values) \
    { submit_uniform(&in, at, count, (struct shape){SCALAR_##scalar, 1, rows}, false, values); } \
    void glUniform##name##vendor(GLint at, PARAMETERS_##rows(type)) \
    { glUniform##name##v##vendor(at, 1, (const type[]){ARGUMENTS_##rows}); } \
    void glProgramUniform##name##vendor(GLuint in, GLint at, PARAMETERS_##rows(type)) \
    { glProgramUniform##name##v##vendor(in, at, 1, (const type[]){ARGUMENTS_##rows}); }

#define DEFINE_MATRIX(name, columns, rows, type, scalar) \
    void glUniformMatrix##name(GLint at, GLsizei count, GLboolean by_rows, const type *values) \
    { submit_uniform(NULL, at, count, (struct shape){SCALAR_##scalar, columns, rows}, by_rows, \
                     values); } \
    void glProgramUniformMatrix##name(GLuint in, GLint at, GLsizei count, GLboolean by_rows, \
                                      const type *values) \
    { submit_uniform(&in, at, count, (struct shape){SCALAR_##scalar, columns, rows}, by_rows, \
                     values); }

UNIFORM_VECTORS(DEFINE_VECTOR)
UNIFORM_MATRICES(DEFINE_MATRIX)
/* clang-format on */

static void
get_uniform(GLuint program, GLint location, GLsizei room, enum scalar scalar, void *out)
{
    ENTER();
    const struct executable *executable = linked(context, program);
    const struct uniform *uniform =
        executable && check(context, location != -1, GL_INVALID_OPERATION, "-1 is no location")
            ? uniform_at(context, executable, location)
            : NULL;
    if (!uniform)
        return;
    size_t count = (size_t)uniform->shape.columns * uniform->shape.rows;
    size_t first = (size_t)(location - uniform->location) * count;
    if (!check(context, room >= 0 && count * scalar_size(scalar) <= (size_t)room,
               GL_INVALID_OPERATION, "the value does not fit"))
        return;
    for (size_t i = 0; i < count; i++)
        write_scalar(scalar, out, i,
                     read_scalar(uniform->shape.scalar, uniform->values, first + i));
}

/* clang-format off */
#define DEFINE_QUERY(name, vendor, type, scalar) \
    void glGetUniform##name##vendor(GLuint program, GLint location, type out[]) \
    { get_uniform(program, location, INT_MAX, SCALAR_##scalar, out); } \
    void glGetnUniform##name##vendor(GLuint program, GLint location, GLsizei room, type out[]) \
    { get_uniform(program, location, room, SCALAR_##scalar, out); }

UNIFORM_QUERIES(DEFINE_QUERY)
/* clang-format on */

static void
bind_block(struct context *context, const struct command *command)
{
    bool is_storage = command->choice == GL_SHADER_STORAGE_BLOCK;
    GLuint index = (GLuint)command->location, binding = command->names[1];
    const struct executable *executable = inspected(context, command->names[0]);
    if (executable && resource_at(context, executable, command->choice, index) &&
        check(context,
              binding < limit_of(context, is_storage ? "MaxShaderStorageBufferBindings"
                                                     : "MaxUniformBufferBindings"),
              GL_INVALID_VALUE, "there is no such binding"))
        executable->bindings[is_storage][index] = binding;
}

void
glUniformBlockBinding(GLuint program, GLuint index, GLuint binding)
{
    submit(&(struct command){bind_block, .names = {program, binding}, .location = (GLint)index,
                             .choice = GL_UNIFORM_BLOCK});
}

void
glShaderStorageBlockBinding(GLuint program, GLuint index, GLuint binding)
{
    submit(&(struct command){bind_block, .names = {program, binding}, .location = (GLint)index,
                             .choice = GL_SHADER_STORAGE_BLOCK});
}
