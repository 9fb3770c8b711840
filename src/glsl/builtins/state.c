/* The tables of GL's state, as the compatibility profile has them. */
#include "glsl/builtins/state.h"

#include "glsl/language/device_limits.h"

static const struct state_struct structs[] = {
    {"gl_DepthRangeParameters", FEATURE_GL, {{"near", 1}, {"far", 1}, {"diff", 1}}},
    {"gl_PointParameters",
     FEATURE_FIXED_FUNCTION,
     {{"size", 1},
      {"sizeMin", 1},
      {"sizeMax", 1},
      {"fadeThresholdSize", 1},
      {"distanceConstantAttenuation", 1},
      {"distanceLinearAttenuation", 1},
      {"distanceQuadraticAttenuation", 1}}},
    {"gl_MaterialParameters",
     FEATURE_FIXED_FUNCTION,
     {{"emission", 4}, {"ambient", 4}, {"diffuse", 4}, {"specular", 4}, {"shininess", 1}}},
    {"gl_LightSourceParameters",
     FEATURE_FIXED_FUNCTION,
     {{"ambient", 4},
      {"diffuse", 4},
      {"specular", 4},
      {"position", 4},
      {"halfVector", 4},
      {"spotDirection", 3},
      {"spotExponent", 1},
      {"spotCutoff", 1},
      {"spotCosCutoff", 1},
      {"constantAttenuation", 1},
      {"linearAttenuation", 1},
      {"quadraticAttenuation", 1}}},
    {"gl_LightModelParameters", FEATURE_FIXED_FUNCTION, {{"ambient", 4}}},
    {"gl_LightModelProducts", FEATURE_FIXED_FUNCTION, {{"sceneColor", 4}}},
    {"gl_LightProducts", FEATURE_FIXED_FUNCTION, {{"ambient", 4}, {"diffuse", 4}, {"specular", 4}}},
    {"gl_FogParameters",
     FEATURE_FIXED_FUNCTION,
     {{"color", 4}, {"density", 1}, {"start", 1}, {"end", 1}, {"scale", 1}}},
};

/* clang-format off */
#define EACH(things) (DEVICE_Max##things + 1)
#define FOUR(stem, a, b, c, d, ...) \
    {stem a, __VA_ARGS__}, {stem b, __VA_ARGS__}, {stem c, __VA_ARGS__}, {stem d, __VA_ARGS__}
#define MATRICES(stem, length) \
    FOUR(stem, "", "Inverse", "Transpose", "InverseTranspose", "mat4", length, FEATURE_FIXED_FUNCTION)
#define PLANES(stem) FOUR(stem, "S", "T", "R", "Q", "vec4", EACH(TextureCoords), FEATURE_FIXED_FUNCTION)
/* clang-format on */

static const struct state_uniform uniforms[] = {
    {"gl_DepthRange", "gl_DepthRangeParameters", 0, FEATURE_GL},
    {"gl_NumSamples", "int", 0, FEATURE_NUM_SAMPLES},
    MATRICES("gl_ModelViewMatrix", 0),
    MATRICES("gl_ProjectionMatrix", 0),
    MATRICES("gl_ModelViewProjectionMatrix", 0),
    MATRICES("gl_TextureMatrix", EACH(TextureCoords)),
    {"gl_NormalMatrix", "mat3", 0, FEATURE_FIXED_FUNCTION},
    {"gl_NormalScale", "float", 0, FEATURE_FIXED_FUNCTION},
    {"gl_ClipPlane", "vec4", EACH(ClipPlanes), FEATURE_FIXED_FUNCTION},
    {"gl_Point", "gl_PointParameters", 0, FEATURE_FIXED_FUNCTION},
    {"gl_FrontMaterial", "gl_MaterialParameters", 0, FEATURE_FIXED_FUNCTION},
    {"gl_FrontLightModelProduct", "gl_LightModelProducts", 0, FEATURE_FIXED_FUNCTION},
    {"gl_FrontLightProduct", "gl_LightProducts", EACH(Lights), FEATURE_FIXED_FUNCTION},
    {"gl_BackMaterial", "gl_MaterialParameters", 0, FEATURE_FIXED_FUNCTION},
    {"gl_BackLightModelProduct", "gl_LightModelProducts", 0, FEATURE_FIXED_FUNCTION},
    {"gl_BackLightProduct", "gl_LightProducts", EACH(Lights), FEATURE_FIXED_FUNCTION},
    {"gl_LightSource", "gl_LightSourceParameters", EACH(Lights), FEATURE_FIXED_FUNCTION},
    {"gl_LightModel", "gl_LightModelParameters", 0, FEATURE_FIXED_FUNCTION},
    {"gl_TextureEnvColor", "vec4", EACH(TextureUnits), FEATURE_FIXED_FUNCTION},
    PLANES("gl_EyePlane"),
    PLANES("gl_ObjectPlane"),
    {"gl_Fog", "gl_FogParameters", 0, FEATURE_FIXED_FUNCTION},
};

const struct state_uniform *
find_state_uniform(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(uniforms); i++) {
        if (string_equals(uniforms[i].name, name))
            return &uniforms[i];
    }
    return NULL;
}

const struct state_struct *
find_state_struct(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(structs); i++) {
        if (string_equals(structs[i].name, name))
            return &structs[i];
    }
    return NULL;
}

void
list_builtin_state(const struct language *language, struct name_sink *sink)
{
    for (size_t i = 0; i < COUNT_OF(uniforms); i++) {
        if (language_has(language, uniforms[i].feature))
            sink->take(sink, uniforms[i].name);
    }
}
