/*
 * glEvalCoord*() and its kin. The driver gives what it evaluates to the fixed-function attributes
 * only, so the layer evaluates the same maps for their mirrors, and leaves the position to it.
 */
#include "draw.h"

#include <math.h>

enum { MOST_DIMENSIONS = 2 };

struct map {
    unsigned size; /* of a point, or 0 if no such map is enabled */
    GLint orders[MOST_DIMENSIONS];
    GLfloat domain[MOST_DIMENSIONS][2];
    LIST(GLfloat) points;
};

enum { MAP_COLOR, MAP_NORMAL, MAP_TEXTURE, MAP_VERTEX, MAP_KINDS };

static const enum attribute evaluated[MAP_VERTEX] = {ATTRIBUTE_COLOR, ATTRIBUTE_NORMAL,
                                                     ATTRIBUTE_TEXTURE};

/* The maps of one or of two dimensions. */
struct evaluator {
    struct map maps[MAP_KINDS];
    GLint segments[MOST_DIMENSIONS];
    GLfloat grid[MOST_DIMENSIONS][2];
    bool makes_normals;
};

struct evaluators {
    struct evaluator of[MOST_DIMENSIONS];
};

/* Of those of a kind that are enabled, the last counts. */
static const struct target {
    GLenum names[MOST_DIMENSIONS];
    unsigned kind, size;
} targets[] = {
    {{GL_MAP1_COLOR_4, GL_MAP2_COLOR_4}, MAP_COLOR, 4},
    {{GL_MAP1_NORMAL, GL_MAP2_NORMAL}, MAP_NORMAL, 3},
    {{GL_MAP1_TEXTURE_COORD_1, GL_MAP2_TEXTURE_COORD_1}, MAP_TEXTURE, 1},
    {{GL_MAP1_TEXTURE_COORD_2, GL_MAP2_TEXTURE_COORD_2}, MAP_TEXTURE, 2},
    {{GL_MAP1_TEXTURE_COORD_3, GL_MAP2_TEXTURE_COORD_3}, MAP_TEXTURE, 3},
    {{GL_MAP1_TEXTURE_COORD_4, GL_MAP2_TEXTURE_COORD_4}, MAP_TEXTURE, 4},
    {{GL_MAP1_VERTEX_3, GL_MAP2_VERTEX_3}, MAP_VERTEX, 3},
    {{GL_MAP1_VERTEX_4, GL_MAP2_VERTEX_4}, MAP_VERTEX, 4},
};

/* ---- Reading them */

/* A curve is kept as a surface of order 1 in v. */
static void
read_map(const void *owner, struct map *map, GLenum name, unsigned size)
{
    map->size = size;
    map->orders[1] = 1;
    memcpy(map->domain[1], (const GLfloat[]){0, 1}, sizeof map->domain[1]);
    driver.GetMapiv(name, GL_ORDER, map->orders);
    driver.GetMapfv(name, GL_DOMAIN, map->domain[0]);
    RESERVE(owner, &map->points, (size_t)map->orders[0] * (size_t)map->orders[1] * size);
    driver.GetMapfv(name, GL_COEFF, map->points.items);
}

static void
read_evaluator(struct evaluators *evaluators, bool is_surface)
{
    struct evaluator *evaluator = &evaluators->of[is_surface];
    for (unsigned kind = 0; kind < MAP_KINDS; kind++)
        evaluator->maps[kind].size = 0;
    for (const struct target *target = targets; target < targets + COUNT_OF(targets); target++) {
        if (driver.IsEnabled(target->names[is_surface]))
            read_map(evaluators, &evaluator->maps[target->kind], target->names[is_surface],
                     target->size);
    }
    evaluator->segments[1] = 1;
    driver.GetIntegerv(is_surface ? GL_MAP2_GRID_SEGMENTS : GL_MAP1_GRID_SEGMENTS,
                       evaluator->segments);
    driver.GetFloatv(is_surface ? GL_MAP2_GRID_DOMAIN : GL_MAP1_GRID_DOMAIN, evaluator->grid[0]);
    evaluator->makes_normals = is_surface && driver.IsEnabled(GL_AUTO_NORMAL);
}

void
read_maps(struct context *context)
{
    if (!context->borrowed.mirrors.attributes ||
        !(driver.IsEnabled(GL_MAP1_VERTEX_3) || driver.IsEnabled(GL_MAP1_VERTEX_4) ||
          driver.IsEnabled(GL_MAP2_VERTEX_3) || driver.IsEnabled(GL_MAP2_VERTEX_4)))
        return;
    if (!context->evaluators)
        context->evaluators = NEW(context, struct evaluators);
    read_evaluator(context->evaluators, false);
    read_evaluator(context->evaluators, true);
    context->borrowed.mirrors.has_maps = true;
}

/* ---- Bézier patches */

static double
bernstein(int degree, int index, double t)
{
    if (index < 0 || index > degree)
        return 0;
    double weight = 1;
    for (int i = 0; i < degree; i++)
        weight *= i < index ? t * (degree - i) / (i + 1) : 1 - t;
    return weight;
}

static double
weight_of(const struct map *map, int axis, int index, const GLfloat at[2], bool is_derivative)
{
    const GLfloat *ends = map->domain[axis];
    double t = ((double)at[axis] - ends[0]) / ((double)ends[1] - ends[0]);
    int degree = map->orders[axis] - 1;
    return is_derivative
               ? degree * (bernstein(degree - 1, index - 1, t) - bernstein(degree - 1, index, t))
               : bernstein(degree, index, t);
}

enum { VALUE = -1 };

/* Its VALUE, or its derivative along an axis. */
static void
evaluate_map(const struct map *map, const GLfloat at[2], int axis, double result[4])
{
    for (unsigned c = 0; c < 4; c++)
        result[c] = c == 3 && map->size < 4 && axis == VALUE;
    const GLfloat *point = map->points.items;
    for (int i = 0; i < map->orders[0]; i++) {
        double row_weight = weight_of(map, 0, i, at, axis == 0);
        for (int j = 0; j < map->orders[1]; j++) {
            double weight = row_weight * weight_of(map, 1, j, at, axis == 1);
            for (unsigned c = 0; c < map->size; c++)
                result[c] += weight * *point++;
        }
    }
}

/* GL_AUTO_NORMAL: the cross product of the derivatives, after the division by w. */
static void
make_normal(const struct map *map, const GLfloat at[2], double normal[4])
{
    double point[4], slopes[MOST_DIMENSIONS][4];
    evaluate_map(map, at, VALUE, point);
    for (int axis = 0; axis < MOST_DIMENSIONS; axis++) {
        evaluate_map(map, at, axis, slopes[axis]);
        for (int c = 0; c < 3; c++)
            slopes[axis][c] = slopes[axis][c] * point[3] - slopes[axis][3] * point[c];
    }
    for (int c = 0; c < 3; c++)
        normal[c] = slopes[0][(c + 1) % 3] * slopes[1][(c + 2) % 3] -
                    slopes[0][(c + 2) % 3] * slopes[1][(c + 1) % 3];
    double length = hypot(hypot(normal[0], normal[1]), normal[2]);
    for (int c = 0; length > 0 && c < 3; c++)
        normal[c] /= length;
    normal[3] = 1;
}

/* ---- Vertices */

/* False if the attribute is not evaluated. */
static bool
evaluate_attribute(const struct evaluator *evaluator, unsigned kind, const GLfloat at[2],
                   GLfloat value[4])
{
    double result[4];
    if (!evaluator->maps[MAP_VERTEX].size)
        return false;
    if (kind == MAP_NORMAL && evaluator->makes_normals)
        make_normal(&evaluator->maps[MAP_VERTEX], at, result);
    else if (evaluator->maps[kind].size)
        evaluate_map(&evaluator->maps[kind], at, VALUE, result);
    else
        return false;
    for (int c = 0; c < 4; c++)
        value[c] = (GLfloat)result[c];
    return true;
}

static void
send(const struct vertex_command *command)
{
    const GLint *ints = command->ints;
    bool is_surface = command->index == 2;
    if (command->kind == VERTEX_MAP_COORDINATES)
        (is_surface ? driver.EvalCoord2fv : driver.EvalCoord1fv)(command->floats);
    else if (command->kind == VERTEX_MAP_POINT && is_surface)
        driver.EvalPoint2(ints[0], ints[1]);
    else if (command->kind == VERTEX_MAP_POINT)
        driver.EvalPoint1(ints[0]);
    else if (is_surface)
        driver.EvalMesh2(command->mode, ints[0], ints[1], ints[2], ints[3]);
    else
        driver.EvalMesh1(command->mode, ints[0], ints[1]);
}

/* What is evaluated is for this vertex only, and does not become current. */
static void
evaluate_vertex(const struct context *context, const struct vertex_command *command)
{
    const struct mirrors *mirrors = &context->borrowed.mirrors;
    const struct evaluator *evaluator = &context->evaluators->of[command->index - 1];
    GLfloat at[MOST_DIMENSIONS], value[4];
    for (int axis = 0; axis < MOST_DIMENSIONS; axis++) {
        const GLfloat *ends = evaluator->grid[axis];
        GLfloat step = (ends[1] - ends[0]) / (GLfloat)evaluator->segments[axis];
        at[axis] = command->kind == VERTEX_MAP_POINT ? ends[0] + (GLfloat)command->ints[axis] * step
                                                     : command->floats[axis];
    }
    for (unsigned kind = 0; kind < COUNT_OF(evaluated); kind++) {
        GLuint location = mirrors->places.of[evaluated[kind]];
        if (location && evaluate_attribute(evaluator, kind, at, value))
            driver.VertexAttrib4fv(location, value);
    }
    send(command);
    for (unsigned kind = 0; kind < COUNT_OF(evaluated); kind++) {
        if (mirrors->places.of[evaluated[kind]])
            driver.VertexAttrib4fv(mirrors->places.of[evaluated[kind]],
                                   mirrors->values[evaluated[kind]]);
    }
}

/* One primitive for each line of the grid along the axis, or for each band between two lines. */
static void
evaluate_strips(const struct context *context, const struct vertex_command *mesh, GLenum primitive,
                size_t axis)
{
    const GLint *along = &mesh->ints[2 * axis], *across = &mesh->ints[2 * !axis];
    int width = primitive == GL_TRIANGLE_STRIP;
    struct vertex_command point = {.kind = VERTEX_MAP_POINT, .index = mesh->index};
    for (int64_t line = across[0]; line + width <= across[1]; line++) {
        driver.Begin(primitive);
        for (int64_t step = along[0]; step <= along[1]; step++) {
            for (int side = 0; side <= width; side++) {
                point.ints[axis] = (GLint)step;
                point.ints[!axis] = (GLint)(line + side);
                evaluate_vertex(context, &point);
            }
        }
        driver.End();
    }
}

/* GL_PATCHES, which is no mesh's, for a mode that it does not have. */
static GLenum
primitive_of(const struct vertex_command *mesh)
{
    return mesh->mode == GL_POINT                      ? GL_POINTS
           : mesh->mode == GL_LINE                     ? GL_LINE_STRIP
           : mesh->mode == GL_FILL && mesh->index == 2 ? GL_TRIANGLE_STRIP
                                                       : GL_PATCHES;
}

void
evaluate(struct context *context, const struct vertex_command *command)
{
    bool is_mesh = command->kind == VERTEX_MAP_MESH;
    if (!context->borrowed.mirrors.has_maps ||
        (is_mesh && (context->is_in_primitive || primitive_of(command) == GL_PATCHES))) {
        send(command);
    } else if (is_mesh) {
        evaluate_strips(context, command, primitive_of(command), 0);
        if (command->mode == GL_LINE && command->index == 2)
            evaluate_strips(context, command, GL_LINE_STRIP, 1);
    } else {
        evaluate_vertex(context, command);
    }
}

/* ---- The commands */

static void
submit_evaluation(struct vertex_command command)
{
    struct context *context = current_context();
    if (!context)
        return;
    evaluate(context, &command);
    if (context->recording)
        record_command(context, &command);
}

/* clang-format off */
#define DEFINE_COORDINATES(name, count, type) \
    void gl##name##v(const type *values) \
    { submit_evaluation( \
          decode(VERTEX_MAP_COORDINATES, count, FORMAT(values, count, false), values)); } \
    WITHOUT_V(name, count, type)

MAP_COORDINATE_COMMANDS(DEFINE_COORDINATES)
/* clang-format on */

void
glEvalPoint1(GLint i)
{
    submit_evaluation((struct vertex_command){VERTEX_MAP_POINT, .index = 1, .ints = {i}});
}

void
glEvalPoint2(GLint i, GLint j)
{
    submit_evaluation((struct vertex_command){VERTEX_MAP_POINT, .index = 2, .ints = {i, j}});
}

static void
submit_mesh(GLenum mode, struct vertex_command mesh)
{
    mesh.mode = (uint16_t)MIN(mode, UINT16_MAX);
    if (begin_draw((struct draw){WORK_VERTICES, primitive_of(&mesh), .is_immediate = true})) {
        submit_evaluation(mesh);
        end_draw();
    }
}

void
glEvalMesh1(GLenum mode, GLint i1, GLint i2)
{
    submit_mesh(mode, (struct vertex_command){VERTEX_MAP_MESH, .index = 1, .ints = {i1, i2}});
}

void
glEvalMesh2(GLenum mode, GLint i1, GLint i2, GLint j1, GLint j2)
{
    submit_mesh(mode,
                (struct vertex_command){VERTEX_MAP_MESH, .index = 2, .ints = {i1, i2, j1, j2}});
}
