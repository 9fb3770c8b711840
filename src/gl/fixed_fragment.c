/* Fixed-function texturing, colour sum and fog, as a fragment shader. */
#include "draw.h"

/* In the order in which they take precedence. */
static const struct target {
    GLenum name, image;
    const char *sampler, *lookup, *swizzle;
    const char *shadow_lookup;
} targets[] = {
    {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_CUBE_MAP_POSITIVE_X, "Cube", "texture", ".stp", NULL},
    {GL_TEXTURE_3D, GL_TEXTURE_3D, "3D", "textureProj", "", NULL},
    {GL_TEXTURE_RECTANGLE, GL_TEXTURE_RECTANGLE, "2DRect", "textureProj", "", "shadow2DRectProj"},
    {GL_TEXTURE_2D, GL_TEXTURE_2D, "2D", "textureProj", "", "shadow2DProj"},
    {GL_TEXTURE_1D, GL_TEXTURE_1D, "1D", "textureProj", "", "shadow1DProj"},
};

struct texture {
    const struct target *target; /* NULL if the unit is off */
    bool has_color, has_alpha, is_intensity, is_compared;
};

static GLint
of_level(const struct target *target, GLint level, GLenum name)
{
    GLint value = 0;
    driver.GetTexLevelParameteriv(target->image, level, name, &value);
    return value;
}

/* A sampler object stands in for the texture's own. */
static GLint
of_sampler(const struct target *target, GLenum name)
{
    GLint sampler = get_integer(GL_SAMPLER_BINDING),
          value = get_texture_integer(target->name, name);
    if (sampler)
        driver.GetSamplerParameteriv((GLuint)sampler, name, &value);
    return value;
}

static GLint
largest_side(const struct target *target, GLint level)
{
    GLint width = of_level(target, level, GL_TEXTURE_WIDTH);
    GLint height = of_level(target, level, GL_TEXTURE_HEIGHT);
    GLint depth = of_level(target, level, GL_TEXTURE_DEPTH);
    return width ? MAX(width, MAX(height, depth)) : 0;
}

static bool
is_complete(const struct target *target, GLint level)
{
    GLint side = largest_side(target, level), filter = of_sampler(target, GL_TEXTURE_MIN_FILTER);
    GLint last = filter == GL_NEAREST || filter == GL_LINEAR ||
                         get_texture_integer(target->name, GL_TEXTURE_IMMUTABLE_FORMAT)
                     ? level
                     : get_texture_integer(target->name, GL_TEXTURE_MAX_LEVEL);
    while (side > 1 && level < last && largest_side(target, level + 1) == side / 2) {
        side /= 2;
        level++;
    }
    return side == 1 || (side && level == last);
}

static struct texture
describe(const struct target *target, GLint level)
{
    struct texture texture = {.target = target};
    if (of_level(target, level, GL_TEXTURE_DEPTH_SIZE)) {
        GLint mode = get_texture_integer(target->name, GL_DEPTH_TEXTURE_MODE);
        texture.is_intensity = mode == GL_INTENSITY;
        texture.has_color = mode != GL_ALPHA;
        texture.has_alpha = texture.is_intensity || mode == GL_ALPHA;
        texture.is_compared = target->shadow_lookup && of_sampler(target, GL_TEXTURE_COMPARE_MODE);
        return texture;
    }
    texture.is_intensity = of_level(target, level, GL_TEXTURE_INTENSITY_SIZE);
    texture.has_color = texture.is_intensity || of_level(target, level, GL_TEXTURE_RED_SIZE) ||
                        of_level(target, level, GL_TEXTURE_LUMINANCE_SIZE);
    texture.has_alpha = texture.is_intensity || of_level(target, level, GL_TEXTURE_ALPHA_SIZE);
    return texture;
}

static struct texture
texture_of(struct context *context, GLuint unit)
{
    select_unit(context, unit);
    for (const struct target *target = targets; target < targets + COUNT_OF(targets); target++) {
        if (!driver.IsEnabled(target->name))
            continue;
        GLint level = get_texture_integer(target->name, GL_TEXTURE_BASE_LEVEL);
        if (is_complete(target, level))
            return describe(target, level);
    }
    return (struct texture){0};
}

/* ---- The texture environment */

static GLenum
setting(GLenum name)
{
    return (GLenum)get_environment_integer(GL_TEXTURE_ENV, name);
}

/* `a` is the colour so far, `b` the texel and `c` the environment's colour. */
static void
write_plain_function(char **source, GLuint unit, GLenum mode, struct texture texture)
{
    const char *whole = mode == GL_REPLACE ? "b"
                        : mode == GL_DECAL ? "mix(a, b, b.a)"
                        : mode == GL_BLEND ? "mix(a, c, b)"
                        : mode == GL_ADD   ? "a + b"
                                           : "a * b";
    const char *alpha = !texture.has_alpha || mode == GL_DECAL       ? "a"
                        : mode == GL_REPLACE || texture.is_intensity ? whole
                                                                     : "a * b";
    add_text(source,
             "    a = color, b = texel%u, c = gl_TextureEnvColor[%u];\n"
             "    color = vec4((%s).rgb, (%s).a);\n",
             unit, unit, texture.has_color ? whole : "a", alpha);
}

static void
write_operand(char **source, GLuint unit, GLenum origin, GLenum operand)
{
    if (operand == GL_ONE_MINUS_SRC_COLOR || operand == GL_ONE_MINUS_SRC_ALPHA)
        add_text(source, "1.0 - ");
    if (origin == GL_TEXTURE || origin - GL_TEXTURE0 < TEXTURE_COORDINATES)
        add_text(source, "texel%u", origin == GL_TEXTURE ? unit : origin - GL_TEXTURE0);
    else if (origin == GL_CONSTANT)
        add_text(source, "gl_TextureEnvColor[%u]", unit);
    else
        add_text(source, "%s",
                 origin == GL_PRIMARY_COLOR ? "gl_Color"
                 : origin == GL_PREVIOUS    ? "color"
                 : origin == GL_ONE         ? "vec4(1.0)"
                                            : "vec4(0.0)");
    add_text(source, operand == GL_SRC_ALPHA || operand == GL_ONE_MINUS_SRC_ALPHA ? ".aaaa" : "");
}

static const char *
combiner(GLenum mode, GLenum function)
{
    static const struct {
        GLenum name;
        const char *formula;
    } functions[] = {
        {GL_MODULATE, "a * b"},
        {GL_ADD, "a + b"},
        {GL_ADD_SIGNED, "a + b - 0.5"},
        {GL_SUBTRACT, "a - b"},
        {GL_INTERPOLATE, "mix(b, a, c)"},
        {GL_DOT3_RGB, "vec4(4.0 * dot(a.rgb - 0.5, b.rgb - 0.5))"},
        {GL_DOT3_RGBA, "vec4(4.0 * dot(a.rgb - 0.5, b.rgb - 0.5))"},
        {GL_DOT3_RGB_EXT, "vec4(4.0 * dot(a.rgb - 0.5, b.rgb - 0.5))"},
        {GL_DOT3_RGBA_EXT, "vec4(4.0 * dot(a.rgb - 0.5, b.rgb - 0.5))"},
        {GL_MODULATE_ADD_ATI, "a * c + b"},
        {GL_MODULATE_SIGNED_ADD_ATI, "a * c + b - 0.5"},
        {GL_MODULATE_SUBTRACT_ATI, "a * c - b"},
    };
    if (mode == GL_COMBINE4_NV && (function == GL_ADD || function == GL_ADD_SIGNED))
        return function == GL_ADD ? "a * b + c * d" : "a * b + c * d - 0.5";
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (functions[i].name == function)
            return functions[i].formula;
    }
    return "a";
}

static void
write_combiner(char **source, GLuint unit, GLenum mode, bool is_alpha)
{
    GLenum function = setting(is_alpha ? GL_COMBINE_ALPHA : GL_COMBINE_RGB);
    for (GLenum i = 0; i < (mode == GL_COMBINE4_NV ? 4 : 3); i++) {
        add_text(source, "    %c = ", "abcd"[i]);
        write_operand(source, unit, setting((is_alpha ? GL_SRC0_ALPHA : GL_SRC0_RGB) + i),
                      setting((is_alpha ? GL_OPERAND0_ALPHA : GL_OPERAND0_RGB) + i));
        add_text(source, ";\n");
    }
    bool is_scaled = function != GL_DOT3_RGB_EXT && function != GL_DOT3_RGBA_EXT;
    add_text(source,
             is_alpha ? "    combined.a = (%s).a * %u.0;\n" : "    combined = (%s) * %u.0;\n",
             combiner(mode, function),
             is_scaled ? setting(is_alpha ? GL_ALPHA_SCALE : GL_RGB_SCALE) : 1);
}

static void
write_environment(struct context *context, char **source, GLuint unit, struct texture texture)
{
    select_unit(context, unit);
    GLenum mode = setting(GL_TEXTURE_ENV_MODE);
    if (mode == GL_COMBINE || mode == GL_COMBINE4_NV) {
        write_combiner(source, unit, mode, false);
        if (setting(GL_COMBINE_RGB) != GL_DOT3_RGBA && setting(GL_COMBINE_RGB) != GL_DOT3_RGBA_EXT)
            write_combiner(source, unit, mode, true);
        add_text(source, "    color = combined;\n");
    } else {
        write_plain_function(source, unit, mode, texture);
    }
    if (get_integer(GL_CLAMP_FRAGMENT_COLOR) == GL_TRUE || !get_integer(GL_RGBA_FLOAT_MODE_ARB))
        add_text(source, "    color = clamp(color, 0.0, 1.0);\n");
}

/* A combiner may name any unit, and one that is off gives it zeroes. */
static void
write_texel(char **source, GLuint unit, struct texture texture)
{
    const struct target *target = texture.target;
    if (!target) {
        add_text(source, "const vec4 texel%u = vec4(0.0);\n", unit);
        return;
    }
    add_text(source,
             "layout(binding = %u) uniform sampler%s%s unit%u;\n"
             "vec4 texel%u = %s(unit%u, gl_TexCoord[%u]%s);\n",
             unit, target->sampler, texture.is_compared ? "Shadow" : "", unit, unit,
             texture.is_compared ? target->shadow_lookup : target->lookup, unit, unit,
             target->swizzle);
}

static void
write_fog(char **source)
{
    GLint mode = get_integer(GL_FOG_MODE);
    add_text(source,
             "    float depth = gl_Fog.density * gl_FogFragCoord;\n"
             "    color.rgb = mix(gl_Fog.color.rgb, color.rgb, clamp(%s, 0.0, 1.0));\n",
             mode == GL_LINEAR ? "(gl_Fog.end - gl_FogFragCoord) * gl_Fog.scale"
             : mode == GL_EXP  ? "exp(-depth)"
                               : "exp(-depth * depth)");
}

void
write_fixed_fragment(struct context *context, char **source)
{
    struct texture textures[TEXTURE_COORDINATES] = {0};
    for (GLuint unit = 0; unit < TEXTURE_COORDINATES; unit++) {
        if (unit < limit_of(context, "MaxTextureUnits"))
            textures[unit] = texture_of(context, unit);
        write_texel(source, unit, textures[unit]);
    }
    add_text(source, "void main() {\n"
                     "    vec4 color = gl_Color, a, b, c, d, combined;\n");
    for (GLuint unit = 0; unit < TEXTURE_COORDINATES; unit++) {
        if (textures[unit].target)
            write_environment(context, source, unit, textures[unit]);
    }
    if (driver.IsEnabled(GL_COLOR_SUM) ||
        (driver.IsEnabled(GL_LIGHTING) &&
         get_integer(GL_LIGHT_MODEL_COLOR_CONTROL) == GL_SEPARATE_SPECULAR_COLOR))
        add_text(source, "    color.rgb = min(color.rgb + gl_SecondaryColor.rgb, 1.0);\n");
    if (driver.IsEnabled(GL_FOG))
        write_fog(source);
    add_text(source, "    gl_FragColor = color;\n"
                     "}\n");
}
