/* The built-in uniforms, such as gl_ModelViewMatrix, worked out from what the driver has. */
#include "executable.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

struct query {
    struct context *context;
    GLenum name, side;
    GLuint index;
};

typedef void fetcher(struct query query, GLfloat out[16]);

/* ---- Matrices, column by column */

static void
transpose(GLfloat matrix[16])
{
    GLfloat given[16];
    memcpy(given, matrix, sizeof given);
    for (int i = 0; i < 16; i++)
        matrix[i] = given[i % 4 * 4 + i / 4];
}

static double
cofactor(const GLfloat matrix[16], int column, int row)
{
    /* Taking the others in cyclic order keeps the sign of the minor. */
#define AT(c, r) (double)matrix[(column + 1 + (c) % 3) % 4 * 4 + (row + 1 + (r)) % 4]
    double minor = 0;
    for (int c = 0; c < 3; c++)
        minor += AT(c, 0) * (AT(c + 1, 1) * AT(c + 2, 2) - AT(c + 2, 1) * AT(c + 1, 2));
#undef AT
    return (column + row) % 2 ? -minor : minor;
}

/* One that has no inverse gives the identity, as in Mesa. */
static void
invert(GLfloat matrix[16])
{
    double cofactors[16], determinant = 0;
    for (int i = 0; i < 16; i++)
        cofactors[i] = cofactor(matrix, i % 4, i / 4);
    for (size_t i = 0; i < 4; i++)
        determinant += matrix[i] * cofactors[4 * i];
    for (int i = 0; i < 16; i++)
        matrix[i] =
            determinant != 0 ? (GLfloat)(cofactors[i] / determinant) : (GLfloat)(i % 5 == 0);
}

static void
plain(struct query query, GLfloat out[16])
{
    driver.GetFloatv(query.name, out);
}

static void
of_unit(struct query query, GLfloat out[16])
{
    select_unit(query.context, query.index);
    driver.GetFloatv(query.name, out);
}

static void
model_view_projection(UNUSED struct query query, GLfloat out[16])
{
    GLfloat projection[16], view[16];
    driver.GetFloatv(GL_PROJECTION_MATRIX, projection);
    driver.GetFloatv(GL_MODELVIEW_MATRIX, view);
    for (int i = 0; i < 16; i++) {
        for (int k = 0; k < 4; k++)
            out[i] += projection[4 * k + i % 4] * view[i / 4 * 4 + k];
    }
}

/* The mat3, and after it gl_NormalScale. */
static void
normal_matrix(UNUSED struct query query, GLfloat out[16])
{
    GLfloat inverse[16];
    driver.GetFloatv(GL_MODELVIEW_MATRIX, inverse);
    invert(inverse);
    for (int i = 0; i < 9; i++)
        out[i] = inverse[i % 3 * 4 + i / 3];
    GLfloat length = hypotf(hypotf(inverse[2], inverse[6]), inverse[10]);
    out[9] = length > 0 ? 1 / length : 1;
}

/* ---- Lighting */

static void
material(struct query query, GLfloat out[16])
{
    driver.GetMaterialfv(query.side, query.name, out);
}

static void
light(struct query query, GLfloat out[16])
{
    driver.GetLightfv(GL_LIGHT0 + query.index, query.name, out);
}

static void
normalize(GLfloat vector[3])
{
    GLfloat length = hypotf(hypotf(vector[0], vector[1]), vector[2]);
    for (int i = 0; length > 0 && i < 3; i++)
        vector[i] /= length;
}

static void
half_vector(struct query query, GLfloat out[16])
{
    light(query, out);
    normalize(out);
    out[2] += 1;
    normalize(out);
    out[3] = 1;
}

static void
cosine(struct query query, GLfloat out[16])
{
    light(query, out);
    out[0] = (GLfloat)cos(out[0] * M_PI / 180);
}

static void
light_product(struct query query, GLfloat out[16])
{
    GLfloat color[16];
    light(query, color);
    material(query, out);
    for (int i = 0; i < 3; i++)
        out[i] *= color[i];
}

static void
scene_color(struct query query, GLfloat out[16])
{
    GLfloat scene[4], ambient[4], emission[4];
    driver.GetFloatv(GL_LIGHT_MODEL_AMBIENT, scene);
    driver.GetMaterialfv(query.side, GL_AMBIENT, ambient);
    driver.GetMaterialfv(query.side, GL_EMISSION, emission);
    driver.GetMaterialfv(query.side, GL_DIFFUSE, out);
    for (int i = 0; i < 3; i++)
        out[i] = emission[i] + ambient[i] * scene[i];
}

/* ---- The rest */

static void
depth_range(struct query query, GLfloat out[16])
{
    plain(query, out);
    out[2] = out[1] - out[0];
}

/* With no attachments, Mesa works the number out only as it draws or clears. */
static void
samples(struct query query, GLfloat out[16])
{
    GLint width = 0;
    if (get_integer(GL_DRAW_FRAMEBUFFER_BINDING))
        driver.GetFramebufferParameteriv(GL_DRAW_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_WIDTH, &width);
    if (width && driver.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        driver.Clear(0);
    GLint count = MAX(1, get_integer(query.name));
    memcpy(out, &count, sizeof count);
}

static void
clip_plane(struct query query, GLfloat out[16])
{
    GLdouble plane[4];
    driver.GetClipPlane(GL_CLIP_PLANE0 + query.index, plane);
    for (int i = 0; i < 4; i++)
        out[i] = (GLfloat)plane[i];
}

static void
environment(struct query query, GLfloat out[16])
{
    select_unit(query.context, query.index);
    driver.GetTexEnvfv(GL_TEXTURE_ENV, query.name, out);
}

/* Those for S, T, R and Q. */
static void
planes(struct query query, GLfloat out[16])
{
    select_unit(query.context, query.index);
    for (size_t i = 0; i < 4; i++)
        driver.GetTexGenfv(GL_S + (GLenum)i, query.name, out + 4 * i);
}

static void
fog_scale(UNUSED struct query query, GLfloat out[16])
{
    driver.GetFloatv(GL_FOG_START, out + 1);
    driver.GetFloatv(GL_FOG_END, out + 2);
    out[0] = out[2] != out[1] ? 1 / (out[2] - out[1]) : FLT_MAX;
}

/* ---- Pixel rectangles */

/* From the window to the image: the scale, and after it the bias. */
static void
pixel_mapping(UNUSED struct query query, GLfloat out[16])
{
    GLfloat origin[4], zoom[2];
    driver.GetFloatv(GL_CURRENT_RASTER_POSITION, origin);
    driver.GetFloatv(GL_ZOOM_X, &zoom[0]);
    driver.GetFloatv(GL_ZOOM_Y, &zoom[1]);
    for (int i = 0; i < 2; i++) {
        out[i] = zoom[i] != 0 ? 1 / zoom[i] : 0;
        out[2 + i] = -roundf(origin[i]) * out[i];
    }
}

static void
image_unit(struct query query, GLfloat out[16])
{
    memcpy(out, &query.context->borrowed.image.unit, sizeof(GLuint));
}

/* A name is without its "gl_", side, index, "Inverse" and "Transpose". */
static const struct state_row {
    const char *name;
    fetcher *fetch;
    GLenum parameter;
    unsigned first; /* of the numbers that it fetches */
} rows[] = {
    {"DepthRange.near", depth_range, GL_DEPTH_RANGE, 0},
    {"DepthRange.far", depth_range, GL_DEPTH_RANGE, 1},
    {"DepthRange.diff", depth_range, GL_DEPTH_RANGE, 2},
    {"NumSamples", samples, GL_SAMPLES, 0},
#define CORE_ROWS 4
    {"ModelViewMatrix", plain, GL_MODELVIEW_MATRIX, 0},
    {"ProjectionMatrix", plain, GL_PROJECTION_MATRIX, 0},
    {"ModelViewProjectionMatrix", model_view_projection, 0, 0},
    {"TextureMatrix", of_unit, GL_TEXTURE_MATRIX, 0},
    {"NormalMatrix", normal_matrix, 0, 0},
    {"NormalScale", normal_matrix, 0, 9},
    {"ClipPlane", clip_plane, 0, 0},
    {"Point.size", plain, GL_POINT_SIZE, 0},
    {"Point.sizeMin", plain, GL_POINT_SIZE_MIN, 0},
    {"Point.sizeMax", plain, GL_POINT_SIZE_MAX, 0},
    {"Point.fadeThresholdSize", plain, GL_POINT_FADE_THRESHOLD_SIZE, 0},
    {"Point.distanceConstantAttenuation", plain, GL_POINT_DISTANCE_ATTENUATION, 0},
    {"Point.distanceLinearAttenuation", plain, GL_POINT_DISTANCE_ATTENUATION, 1},
    {"Point.distanceQuadraticAttenuation", plain, GL_POINT_DISTANCE_ATTENUATION, 2},
    {"Material.emission", material, GL_EMISSION, 0},
    {"Material.ambient", material, GL_AMBIENT, 0},
    {"Material.diffuse", material, GL_DIFFUSE, 0},
    {"Material.specular", material, GL_SPECULAR, 0},
    {"Material.shininess", material, GL_SHININESS, 0},
    {"LightSource.ambient", light, GL_AMBIENT, 0},
    {"LightSource.diffuse", light, GL_DIFFUSE, 0},
    {"LightSource.specular", light, GL_SPECULAR, 0},
    {"LightSource.position", light, GL_POSITION, 0},
    {"LightSource.halfVector", half_vector, GL_POSITION, 0},
    {"LightSource.spotDirection", light, GL_SPOT_DIRECTION, 0},
    {"LightSource.spotExponent", light, GL_SPOT_EXPONENT, 0},
    {"LightSource.spotCutoff", light, GL_SPOT_CUTOFF, 0},
    {"LightSource.spotCosCutoff", cosine, GL_SPOT_CUTOFF, 0},
    {"LightSource.constantAttenuation", light, GL_CONSTANT_ATTENUATION, 0},
    {"LightSource.linearAttenuation", light, GL_LINEAR_ATTENUATION, 0},
    {"LightSource.quadraticAttenuation", light, GL_QUADRATIC_ATTENUATION, 0},
    {"LightModel.ambient", plain, GL_LIGHT_MODEL_AMBIENT, 0},
    {"LightModelProduct.sceneColor", scene_color, 0, 0},
    {"LightProduct.ambient", light_product, GL_AMBIENT, 0},
    {"LightProduct.diffuse", light_product, GL_DIFFUSE, 0},
    {"LightProduct.specular", light_product, GL_SPECULAR, 0},
    {"TextureEnvColor", environment, GL_TEXTURE_ENV_COLOR, 0},
    {"EyePlaneS", planes, GL_EYE_PLANE, 0},
    {"EyePlaneT", planes, GL_EYE_PLANE, 4},
    {"EyePlaneR", planes, GL_EYE_PLANE, 8},
    {"EyePlaneQ", planes, GL_EYE_PLANE, 12},
    {"ObjectPlaneS", planes, GL_OBJECT_PLANE, 0},
    {"ObjectPlaneT", planes, GL_OBJECT_PLANE, 4},
    {"ObjectPlaneR", planes, GL_OBJECT_PLANE, 8},
    {"ObjectPlaneQ", planes, GL_OBJECT_PLANE, 12},
    {"Fog.color", plain, GL_FOG_COLOR, 0},
    {"Fog.density", plain, GL_FOG_DENSITY, 0},
    {"Fog.start", plain, GL_FOG_START, 0},
    {"Fog.end", plain, GL_FOG_END, 0},
    {"Fog.scale", fog_scale, 0, 0},
    {"RasterColor", plain, GL_CURRENT_RASTER_COLOR, 0},
    {"RasterSecondaryColor", plain, GL_CURRENT_RASTER_SECONDARY_COLOR, 0},
    {"RasterTexCoord", of_unit, GL_CURRENT_RASTER_TEXTURE_COORDS, 0},
    {"RasterDistance", plain, GL_CURRENT_RASTER_DISTANCE, 0},
    {"PixelScale", pixel_mapping, 0, 0},
    {"PixelBias", pixel_mapping, 0, 2},
    {"PixelImage", image_unit, 0, 0},
};

static void
cut(char *at, size_t length)
{
    memmove(at, at + length, strlen(at + length) + 1);
}

static bool
take_word(char *name, const char *word)
{
    char *at = strstr(name, word);
    if (at)
        cut(at, strlen(word));
    return at;
}

bool
find_state_source(const struct context *context, const char *name, struct state_source *source)
{
    char *key = checked(talloc_strdup(scratch(), name + strlen("gl_")));
    take_word(key, "Front");
    source->is_back = take_word(key, "Back");
    source->is_inverse = take_word(key, "Inverse");
    source->is_transpose = take_word(key, "Transpose");
    char *bracket = strchr(key, '[');
    if (bracket) {
        source->index = (unsigned)strtoul(bracket + 1, NULL, 10);
        cut(bracket, strcspn(bracket, "]") + 1);
    }
    for (size_t i = 0; i < (context->is_compatibility ? COUNT_OF(rows) : CORE_ROWS); i++)
        source->row = equals(rows[i].name, key) ? &rows[i] : source->row;
    return source->row;
}

void
refresh_state_uniforms(struct context *context, struct executable *executable)
{
    for (size_t i = 0; i < executable->uniforms.count; i++) {
        struct uniform *uniform = &executable->uniforms.items[i];
        struct state_source source = uniform->source;
        for (unsigned element = 0; source.row && element < uniform->elements; element++) {
            GLfloat values[16] = {0};
            source.row->fetch((struct query){context, source.row->parameter,
                                             source.is_back ? GL_BACK : GL_FRONT,
                                             source.index + element},
                              values);
            if (source.is_inverse)
                invert(values);
            if (source.is_transpose)
                transpose(values);
            store_elements(uniform, element, 1, values + source.row->first);
        }
    }
}
