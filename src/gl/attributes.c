/*
 * SPIR-V reads generic attributes only. So for the length of a draw, the fixed-function ones that
 * a shader reads are mirrored: their arrays, their current values, and what comes after glBegin().
 */
#include "draw.h"

static const struct kind {
    struct array_names array;
    GLenum current;
    bool is_normalized;
} kinds[] = {
    [ATTRIBUTE_COLOR] = {{ARRAY_NAMES(COLOR), GL_COLOR_ARRAY_SIZE}, GL_CURRENT_COLOR, true},
    [ATTRIBUTE_NORMAL] = {{ARRAY_NAMES(NORMAL), 3}, GL_CURRENT_NORMAL, true},
    [ATTRIBUTE_SECONDARY_COLOR] = {{ARRAY_NAMES(SECONDARY_COLOR), GL_SECONDARY_COLOR_ARRAY_SIZE},
                                   GL_CURRENT_SECONDARY_COLOR,
                                   true},
    [ATTRIBUTE_FOG] = {{ARRAY_NAMES(FOG_COORD), 1}, GL_CURRENT_FOG_COORD, false},
    [ATTRIBUTE_TEXTURE] = {{ARRAY_NAMES(TEXTURE_COORD), GL_TEXTURE_COORD_ARRAY_SIZE},
                           GL_CURRENT_TEXTURE_COORDS,
                           false},
};

/* fixed_vertex.c declares those of the materials. */
static const char *const input_names[ATTRIBUTE_COUNT] = {
    "gl_Color",           "gl_Normal",         "gl_SecondaryColor", "gl_FogCoord",
    "gl_MultiTexCoord0",  "gl_MultiTexCoord1", "gl_MultiTexCoord2", "gl_MultiTexCoord3",
    "gl_MultiTexCoord4",  "gl_MultiTexCoord5", "gl_MultiTexCoord6", "gl_MultiTexCoord7",
    "glir_FrontEmission", "glir_FrontAmbient", "glir_FrontDiffuse", "glir_FrontSpecular",
    "glir_BackEmission",  "glir_BackAmbient",  "glir_BackDiffuse",  "glir_BackSpecular",
};

static const GLenum material_parameters[MATERIAL_PARTS] = {GL_EMISSION, GL_AMBIENT, GL_DIFFUSE,
                                                           GL_SPECULAR};

/* The commonest are at the top, where a program's own attributes are least likely to be. */
const struct attribute_places usual_places = {{15, 13, 11, 10, 14, 12, 9, 8, 7, 6, 5, 4}};

static const struct kind *
kind_of(enum attribute attribute)
{
    return &kinds[MIN(attribute, ATTRIBUTE_TEXTURE)];
}

bool
is_normalized(enum attribute attribute)
{
    return kind_of(attribute)->is_normalized;
}

/* ---- Linking */

void
bind_attributes(glir_program *recipe, const struct attribute_places *places)
{
    FOR_EACH_ATTRIBUTE (attribute) {
        if (places->of[attribute] &&
            !glir_program_bind_attribute(recipe, input_names[attribute], places->of[attribute]))
            checked(NULL);
    }
}

/* -1 if the vertex shader does not read it. */
static GLint
location_of(const glir_result *result, enum attribute attribute)
{
    const glir_resource *input;
    FOR_EACH_RESOURCE (input, result, GLIR_INTERFACE_INPUT) {
        if (PROPERTY(input, STAGES) == 1 << GLIR_STAGE_VERTEX &&
            equals(glir_resource_name(input), input_names[attribute]))
            return PROPERTY(input, CODE_LOCATION);
    }
    return -1;
}

/* As a set. Location 0 is always among them, since giving it a value makes a vertex. */
static uint64_t
own_locations(const glir_result *result)
{
    uint64_t own = 1;
    const glir_resource *input;
    FOR_EACH_RESOURCE (input, result, GLIR_INTERFACE_INPUT) {
        if (PROPERTY(input, STAGES) != 1 << GLIR_STAGE_VERTEX || PROPERTY(input, LOCATION) < 0)
            continue;
        unsigned count = shape_of(input).columns * (unsigned)PROPERTY(input, ARRAY_SIZE);
        own |= ((UINT64_C(1) << count) - 1) << PROPERTY(input, LOCATION);
    }
    return own;
}

bool
find_attributes(const glir_result *result, bool is_fixed, struct attribute_places *places)
{
    uint64_t own = own_locations(result);
    bool are_clear = true;
    FOR_EACH_ATTRIBUTE (attribute) {
        bool is_material = attribute >= ATTRIBUTE_MATERIAL;
        GLint location = !is_material || is_fixed ? location_of(result, attribute) : -1;
        places->of[attribute] = (GLubyte)MAX(location, 0);
        are_clear &= is_material || location < 0 || !(own >> location & 1);
    }
    return are_clear;
}

struct attribute_places
free_places(const glir_result *result)
{
    struct attribute_places places = {0};
    uint64_t own = own_locations(result);
    GLubyte next = usual_places.of[ATTRIBUTE_COLOR];
    for (enum attribute attribute = 0; attribute < ATTRIBUTE_MATERIAL; attribute++) {
        while (next && own >> next & 1)
            next--;
        if (next && location_of(result, attribute) >= 0)
            places.of[attribute] = next--;
    }
    return places;
}

/* ---- What the driver has */

static void
get_material(unsigned index, GLfloat value[4])
{
    GLenum side = index < MATERIAL_PARTS ? GL_FRONT : GL_BACK;
    driver.GetMaterialfv(side, material_parameters[index % MATERIAL_PARTS], value);
    if (index % MATERIAL_PARTS == MATERIAL_SPECULAR)
        driver.GetMaterialfv(side, GL_SHININESS, &value[3]);
}

void
get_current(struct context *context, enum attribute attribute, GLfloat value[4])
{
    memcpy(value, (const GLfloat[]){0, 0, 0, 1}, 4 * sizeof *value);
    if (attribute >= ATTRIBUTE_MATERIAL) {
        get_material(attribute - ATTRIBUTE_MATERIAL, value);
        return;
    }
    if (attribute >= ATTRIBUTE_TEXTURE)
        select_unit(context, attribute - ATTRIBUTE_TEXTURE);
    driver.GetFloatv(kind_of(attribute)->current, value);
}

bool
get_named_array(const struct array_names *names, struct array *array)
{
    if (!driver.IsEnabled(names->array))
        return false;
    void *pointer = NULL;
    driver.GetPointerv(names->pointer, &pointer);
    GLenum type = names->type ? (GLenum)get_integer(names->type) : GL_UNSIGNED_BYTE;
    GLint size = names->size > 4 ? get_integer(names->size) : (GLint)names->size;
    *array = (struct array){{type, size, false},
                            get_integer(names->stride),
                            (GLuint)get_integer(names->buffer),
                            (uintptr_t)pointer};
    return true;
}

bool
get_array(enum attribute attribute, struct array *array)
{
    if (attribute >= ATTRIBUTE_MATERIAL)
        return false;
    if (attribute >= ATTRIBUTE_TEXTURE)
        driver.ClientActiveTexture(GL_TEXTURE0 + attribute - ATTRIBUTE_TEXTURE);
    if (!get_named_array(&kind_of(attribute)->array, array))
        return false;
    array->format.is_normalized = is_normalized(attribute);
    return true;
}

/* ---- Around a draw */

void
mirror_values(struct context *context, struct attribute_places places)
{
    struct mirrors *mirrors = &context->borrowed.mirrors;
    mirrors->places = places;
    FOR_EACH_ATTRIBUTE (attribute) {
        GLuint location = places.of[attribute];
        if (!location)
            continue;
        mirrors->attributes |= 1u << attribute;
        mirrors->locations |= 1u << location;
        struct vertex_command *displaced = &mirrors->displaced[attribute];
        *displaced = (struct vertex_command){.kind = VERTEX_FLOATS, .index = location};
        driver.GetVertexAttribfv(location, GL_CURRENT_VERTEX_ATTRIB, displaced->floats);
        get_current(context, attribute, mirrors->values[attribute]);
        driver.VertexAttrib4fv(location, mirrors->values[attribute]);
    }
}

static void
mirror_array(enum attribute attribute, GLuint location)
{
    struct array array;
    if (!get_array(attribute, &array)) {
        driver.DisableVertexAttribArray(location);
        return;
    }
    struct format format = array.format;
    const void *pointer = (const void *)array.start; /* NOLINT(performance-no-int-to-ptr) */
    driver.BindBuffer(GL_ARRAY_BUFFER, array.buffer);
    driver.VertexAttribPointer(location, is_packed(format.type) ? MAX(format.size, 4) : format.size,
                               format.type, format.is_normalized, array.stride, pointer);
    driver.VertexAttribDivisor(location, 0);
    driver.EnableVertexAttribArray(location);
}

void
mirror_arrays(struct context *context)
{
    struct mirrors *mirrors = &context->borrowed.mirrors;
    mirrors->has_arrays = mirrors->attributes;
    if (mirrors->has_arrays)
        driver.PushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
    FOR_EACH_ATTRIBUTE (attribute) {
        if (mirrors->places.of[attribute])
            mirror_array(attribute, mirrors->places.of[attribute]);
    }
}

void
restore_attributes(struct context *context)
{
    struct mirrors *mirrors = &context->borrowed.mirrors;
    uint32_t mirrored = mirrors->attributes;
    bool has_missed_material = mirrors->has_missed_material;
    if (mirrors->has_arrays)
        driver.PopClientAttrib();
    mirrors->attributes = mirrors->locations = 0;
    mirrors->has_arrays = mirrors->has_maps = false;
    mirrors->lacks_materials = mirrors->has_missed_material = false;
    for (enum attribute attribute = 0; mirrored >> attribute; attribute++) {
        if (mirrored >> attribute & 1)
            issue(context, &mirrors->displaced[attribute]);
    }
    check(context, !has_missed_material, GL_INVALID_OPERATION,
          "the driver has too few attributes for glMaterial() after glBegin(), with two-sided "
          "lighting and a fragment shader that reads so many texture coordinates");
}

/* ---- After glBegin() */

uint32_t
attributes_of(const struct vertex_command *command)
{
    if (command->kind != VERTEX_MATERIAL)
        return command->kind == VERTEX_ATTRIBUTE ? 1u << command->index : 0;
    uint32_t parts = command->index == GL_SHININESS ? 1u << MATERIAL_SPECULAR
                     : command->index == GL_AMBIENT_AND_DIFFUSE
                         ? 1u << MATERIAL_AMBIENT | 1u << MATERIAL_DIFFUSE
                         : 0;
    for (unsigned part = 0; part < MATERIAL_PARTS; part++)
        parts |= command->index == material_parameters[part] ? 1u << part : 0;
    uint32_t front = command->mode == GL_BACK ? 0 : parts;
    uint32_t back = command->mode == GL_FRONT ? 0 : parts;
    return (front | back << MATERIAL_PARTS) << ATTRIBUTE_MATERIAL;
}

static void
update_value(GLfloat value[4], const struct vertex_command *command)
{
    bool is_material = command->kind == VERTEX_MATERIAL;
    if (is_material && command->index == GL_SHININESS)
        value[3] = command->floats[0];
    else
        memcpy(value, command->floats,
               (is_material && command->index == GL_SPECULAR ? 3 : 4) * sizeof *value);
}

/* A value for a generic attribute that is a mirror is one that the shader does not read. */
static void
put_off(struct mirrors *mirrors, const struct vertex_command *command)
{
    FOR_EACH_ATTRIBUTE (attribute) {
        if (mirrors->places.of[attribute] == command->index) {
            mirrors->displaced[attribute] = *command;
            driver.VertexAttrib4fv(command->index, mirrors->values[attribute]);
        }
    }
}

void
mirror_command(struct context *context, const struct vertex_command *command)
{
    struct mirrors *mirrors = &context->borrowed.mirrors;
    if (is_generic(command->kind) && mirrors->locations >> command->index & 1)
        put_off(mirrors, command);
    mirrors->has_missed_material |= mirrors->lacks_materials && command->kind == VERTEX_MATERIAL;
    uint32_t changed = attributes_of(command) & mirrors->attributes;
    for (; changed; changed &= changed - 1) {
        int attribute = __builtin_ctz(changed);
        update_value(mirrors->values[attribute], command);
        driver.VertexAttrib4fv(mirrors->places.of[attribute], mirrors->values[attribute]);
    }
}
