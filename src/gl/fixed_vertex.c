/* Fixed-function transformation, lighting and texture coordinates, as a vertex shader. */
#include "draw.h"

static const char lighting[] =
    "vec3 ambient, diffuse, specular;\n"
    "void add_light(gl_LightSourceParameters light, vec3 normal, vec3 at, vec3 to_viewer,\n"
    "               float shininess) {\n"
    "    vec3 to_light = light.position.xyz;\n"
    "    float strength = 1.0;\n"
    "    if (light.position.w != 0.0) {\n"
    "        to_light = to_light / light.position.w - at;\n"
    "        float d = length(to_light);\n"
    "        strength /= light.constantAttenuation + light.linearAttenuation * d +\n"
    "                    light.quadraticAttenuation * d * d;\n"
    "    }\n"
    "    to_light = normalize(to_light);\n"
    "    if (light.spotCutoff != 180.0) {\n"
    "        float cosine = dot(-to_light, normalize(light.spotDirection));\n"
    "        strength *= cosine < light.spotCosCutoff ? 0.0 : power(cosine, light.spotExponent);\n"
    "    }\n"
    "    float facing = max(dot(normal, to_light), 0.0);\n"
    "    float highlight = power(dot(normal, normalize(to_light + to_viewer)), shininess);\n"
    "    ambient += strength * light.ambient.rgb;\n"
    "    diffuse += strength * facing * light.diffuse.rgb;\n"
    "    specular += facing > 0.0 ? strength * highlight * light.specular.rgb : vec3(0.0);\n"
    "}\n";

static const char power[] =
    "float power(float x, float y) { return y == 0.0 ? 1.0 : x > 0.0 ? pow(x, y) : 0.0; }\n";

/* glMaterial() may come between vertices, so after glBegin() a material is four attributes. */
static void
write_material_inputs(char **source, const char *side)
{
    add_text(source,
             "in vec4 glir_%sEmission, glir_%sAmbient, glir_%sDiffuse, glir_%sSpecular;\n"
             "gl_MaterialParameters given%s = gl_MaterialParameters(glir_%sEmission,\n"
             "    glir_%sAmbient, glir_%sDiffuse, glir_%sSpecular, glir_%sSpecular.w);\n",
             side, side, side, side, side, side, side, side, side, side);
}

static void
write_material(char **source, GLenum side, const char *side_name, bool is_per_vertex)
{
    static const struct {
        GLenum name, other_name;
        const char *member;
    } colors[] = {{GL_EMISSION, 0, "emission"},
                  {GL_AMBIENT, GL_AMBIENT_AND_DIFFUSE, "ambient"},
                  {GL_DIFFUSE, GL_AMBIENT_AND_DIFFUSE, "diffuse"},
                  {GL_SPECULAR, 0, "specular"}};
    add_text(source,
             is_per_vertex ? "    material = given%s;\n" : "    material = gl_%sMaterial;\n",
             side_name);
    GLenum face = (GLenum)get_integer(GL_COLOR_MATERIAL_FACE);
    GLenum tracked = (GLenum)get_integer(GL_COLOR_MATERIAL_PARAMETER);
    if (!driver.IsEnabled(GL_COLOR_MATERIAL) || (face != side && face != GL_FRONT_AND_BACK))
        return;
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        if (tracked == colors[i].name || tracked == colors[i].other_name)
            add_text(source, "    material.%s = gl_Color;\n", colors[i].member);
    }
}

static void
write_lit_side(struct context *context, char **source, GLenum side, bool is_per_vertex)
{
    const char *name = side == GL_FRONT ? "Front" : "Back";
    write_material(source, side, name, is_per_vertex);
    add_text(source, "    ambient = gl_LightModel.ambient.rgb;\n"
                     "    diffuse = specular = vec3(0.0);\n");
    for (GLuint i = 0; i < limit_of(context, "MaxLights"); i++) {
        if (driver.IsEnabled(GL_LIGHT0 + i))
            add_text(source,
                     "    add_light(gl_LightSource[%u], %snormal, eye.xyz / eye.w, %s,\n"
                     "              material.shininess);\n",
                     i, side == GL_FRONT ? "" : "-",
                     get_integer(GL_LIGHT_MODEL_LOCAL_VIEWER) ? "-normalize(eye.xyz)"
                                                              : "vec3(0.0, 0.0, 1.0)");
    }
    bool is_separate = get_integer(GL_LIGHT_MODEL_COLOR_CONTROL) == GL_SEPARATE_SPECULAR_COLOR;
    add_text(source,
             "    specular *= material.specular.rgb;\n"
             "    gl_%sColor = vec4(material.emission.rgb + ambient * material.ambient.rgb +\n"
             "        diffuse * material.diffuse.rgb%s, material.diffuse.a);\n"
             "    gl_%sSecondaryColor = vec4(%s, 1.0);\n",
             name, is_separate ? "" : " + specular", name, is_separate ? "specular" : "vec3(0.0)");
}

static void
write_colors(struct context *context, char **source, bool is_lit, bool is_per_vertex)
{
    if (!is_lit) {
        add_text(source, "    gl_FrontColor = gl_Color;\n"
                         "    gl_FrontSecondaryColor = gl_SecondaryColor;\n");
        return;
    }
    add_text(source, "    gl_MaterialParameters material;\n");
    write_lit_side(context, source, GL_FRONT, is_per_vertex);
    if (get_integer(GL_LIGHT_MODEL_TWO_SIDE))
        write_lit_side(context, source, GL_BACK, is_per_vertex);
}

/* Returns whether it needs the normal. */
static bool
write_generated(char **source, GLuint unit, GLuint axis)
{
    GLint mode = 0;
    driver.GetTexGeniv(GL_S + axis, GL_TEXTURE_GEN_MODE, &mode);
    add_text(source, "    coordinates[%u] = ", axis);
    if (mode == GL_OBJECT_LINEAR)
        add_text(source, "dot(gl_Vertex, gl_ObjectPlane%c[%u]);\n", "STRQ"[axis], unit);
    else if (mode == GL_EYE_LINEAR)
        add_text(source, "dot(eye, gl_EyePlane%c[%u]);\n", "STRQ"[axis], unit);
    else if (mode == GL_SPHERE_MAP)
        add_text(source, "reflected[%u] / (2.0 * length(reflected + vec3(0.0, 0.0, 1.0))) + 0.5;\n",
                 axis);
    else
        add_text(source, "%s[%u];\n", mode == GL_NORMAL_MAP ? "normal" : "reflected", axis);
    return mode != GL_OBJECT_LINEAR && mode != GL_EYE_LINEAR;
}

static bool
write_coordinates(struct context *context, char **source, GLuint unit)
{
    bool needs_normal = false;
    select_unit(context, unit);
    add_text(source, "    coordinates = gl_MultiTexCoord%u;\n", unit);
    for (GLuint axis = 0; axis < 4; axis++) {
        if (driver.IsEnabled(GL_TEXTURE_GEN_S + axis))
            needs_normal |= write_generated(source, unit, axis);
    }
    add_text(source, "    gl_TexCoord[%u] = gl_TextureMatrix[%u] * coordinates;\n", unit, unit);
    return needs_normal;
}

static void
write_fog(char **source)
{
    GLint distance = get_integer(GL_FOG_DISTANCE_MODE_NV);
    add_text(source, "    gl_FogFragCoord = %s;\n",
             get_integer(GL_FOG_COORD_SRC) == GL_FOG_COORD ? "abs(gl_FogCoord)"
             : distance == GL_EYE_RADIAL_NV                ? "length(eye.xyz)"
             : distance == GL_EYE_PLANE                    ? "eye.z"
                                                           : "abs(eye.z)");
}

/* The driver takes a shader's point size only if it is told to. */
static void
write_point_size(struct context *context, char **source)
{
    GLfloat factors[4] = {0};
    driver.GetFloatv(GL_POINT_DISTANCE_ATTENUATION, factors);
    bool is_attenuated = factors[0] != 1 || factors[1] != 0 || factors[2] != 0;
    bool is_taken = driver.IsEnabled(GL_PROGRAM_POINT_SIZE);
    if (is_attenuated || is_taken)
        add_text(source, "    float depth = abs(eye.z);\n"
                         "    gl_PointSize = clamp(gl_Point.size * inversesqrt(\n"
                         "        gl_Point.distanceConstantAttenuation +\n"
                         "        gl_Point.distanceLinearAttenuation * depth +\n"
                         "        gl_Point.distanceQuadraticAttenuation * depth * depth),\n"
                         "        gl_Point.sizeMin, gl_Point.sizeMax);\n");
    if (is_attenuated && !is_taken) {
        driver.Enable(GL_PROGRAM_POINT_SIZE);
        context->borrowed.has_point_size = true;
    }
}

static bool
has_clip_planes(struct context *context)
{
    bool has_any = false;
    for (GLuint i = 0; i < limit_of(context, "MaxClipPlanes"); i++)
        has_any |= driver.IsEnabled(GL_CLIP_PLANE0 + i);
    return has_any;
}

/* Returns false, and writes nothing, if the driver has too few attributes for them. */
static bool
write_materials(struct context *context, const struct executable *reader, char **source)
{
    enum { POSITION_AND_NORMAL = 2 };
    bool is_two_sided = get_integer(GL_LIGHT_MODEL_TWO_SIDE);
    unsigned needed = POSITION_AND_NORMAL + driver.IsEnabled(GL_COLOR_MATERIAL) +
                      varying_size(reader, GL_PROGRAM_INPUT, "gl_TexCoord") +
                      varying_size(reader, GL_PROGRAM_INPUT, "gl_FogFragCoord") +
                      MATERIAL_PARTS * (is_two_sided ? 2 : 1);
    context->borrowed.mirrors.lacks_materials = needed > limit_of(context, "MaxVertexAttribs");
    if (context->borrowed.mirrors.lacks_materials)
        return false;
    write_material_inputs(source, "Front");
    if (is_two_sided)
        write_material_inputs(source, "Back");
    return true;
}

void
write_fixed_vertex(struct context *context, struct draw draw, const struct executable *reader,
                   char **source)
{
    bool has_colors = varying_size(reader, GL_PROGRAM_INPUT, "gl_Color") ||
                      varying_size(reader, GL_PROGRAM_INPUT, "gl_SecondaryColor");
    bool is_lit = has_colors && driver.IsEnabled(GL_LIGHTING), needs_normal = is_lit;
    char *body = checked(talloc_strdup(scratch(), ""));
    if (has_colors)
        write_colors(context, &body, is_lit,
                     is_lit && draw.is_immediate && write_materials(context, reader, source));
    for (GLuint unit = 0; unit < varying_size(reader, GL_PROGRAM_INPUT, "gl_TexCoord"); unit++)
        needs_normal |= write_coordinates(context, &body, unit);
    if (varying_size(reader, GL_PROGRAM_INPUT, "gl_FogFragCoord"))
        write_fog(&body);
    write_point_size(context, &body);
    if (has_clip_planes(context))
        add_text(&body, "    gl_ClipVertex = eye;\n");

    add_text(source,
             "%s%svoid main() {\n"
             "    gl_Position = ftransform();\n"
             "    vec4 eye = gl_ModelViewMatrix * gl_Vertex, coordinates;\n",
             is_lit ? power : "", is_lit ? lighting : "");
    if (needs_normal)
        add_text(source,
                 "    vec3 normal = %s(gl_NormalMatrix * gl_Normal);\n"
                 "    vec3 reflected = reflect(normalize(eye.xyz), normal);\n",
                 driver.IsEnabled(GL_NORMALIZE)        ? "normalize"
                 : driver.IsEnabled(GL_RESCALE_NORMAL) ? "gl_NormalScale * "
                                                       : "");
    add_text(source, "%s}\n", body);
}
