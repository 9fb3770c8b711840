/* The uniforms that GL fills from its own state, and their types. Each is made when first named. */
#include "glsl/checker.h"

enum { MOST_MEMBERS = 12 };

static const struct state_struct {
    char name[25];
    uint16_t feature;
    struct {
        char name[29];
        uint8_t floats;
    } members[MOST_MEMBERS];
} structs[] = {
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

#define EACH(things) (DEVICE_Max##things + 1)

static const struct state_uniform {
    char name[45], type[25];
    uint8_t length; /* of an array: the limit that gives it, plus 1 */
    uint16_t feature;
} uniforms[] = {
    {"gl_DepthRange", "gl_DepthRangeParameters", 0, FEATURE_GL},
    {"gl_NumSamples", "int", 0, FEATURE_NUM_SAMPLES},
    {"gl_ModelViewMatrix", "mat4", 0, FEATURE_FIXED_FUNCTION},
    {"gl_ModelViewMatrixInverse", "mat4", 0, FEATURE_FIXED_FUNCTION},
    {"gl_ModelViewMatrixTranspose", "mat4", 0, FEATURE_FIXED_FUNCTION},
    {"gl_ModelViewMatrixInverseTranspose", "mat4", 0, FEATURE_FIXED_FUNCTION},
    {"gl_ProjectionMatrix", "mat4", 0, FEATURE_FIXED_FUNCTION},
    {"gl_ProjectionMatrixInverse", "mat4", 0, FEATURE_FIXED_FUNCTION},
    {"gl_ProjectionMatrixTranspose", "mat4", 0, FEATURE_FIXED_FUNCTION},
    {"gl_ProjectionMatrixInverseTranspose", "mat4", 0, FEATURE_FIXED_FUNCTION},
    {"gl_ModelViewProjectionMatrix", "mat4", 0, FEATURE_FIXED_FUNCTION},
    {"gl_ModelViewProjectionMatrixInverse", "mat4", 0, FEATURE_FIXED_FUNCTION},
    {"gl_ModelViewProjectionMatrixTranspose", "mat4", 0, FEATURE_FIXED_FUNCTION},
    {"gl_ModelViewProjectionMatrixInverseTranspose", "mat4", 0, FEATURE_FIXED_FUNCTION},
    {"gl_TextureMatrix", "mat4", EACH(TextureCoords), FEATURE_FIXED_FUNCTION},
    {"gl_TextureMatrixInverse", "mat4", EACH(TextureCoords), FEATURE_FIXED_FUNCTION},
    {"gl_TextureMatrixTranspose", "mat4", EACH(TextureCoords), FEATURE_FIXED_FUNCTION},
    {"gl_TextureMatrixInverseTranspose", "mat4", EACH(TextureCoords), FEATURE_FIXED_FUNCTION},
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
    {"gl_EyePlaneS", "vec4", EACH(TextureCoords), FEATURE_FIXED_FUNCTION},
    {"gl_EyePlaneT", "vec4", EACH(TextureCoords), FEATURE_FIXED_FUNCTION},
    {"gl_EyePlaneR", "vec4", EACH(TextureCoords), FEATURE_FIXED_FUNCTION},
    {"gl_EyePlaneQ", "vec4", EACH(TextureCoords), FEATURE_FIXED_FUNCTION},
    {"gl_ObjectPlaneS", "vec4", EACH(TextureCoords), FEATURE_FIXED_FUNCTION},
    {"gl_ObjectPlaneT", "vec4", EACH(TextureCoords), FEATURE_FIXED_FUNCTION},
    {"gl_ObjectPlaneR", "vec4", EACH(TextureCoords), FEATURE_FIXED_FUNCTION},
    {"gl_ObjectPlaneQ", "vec4", EACH(TextureCoords), FEATURE_FIXED_FUNCTION},
    {"gl_Fog", "gl_FogParameters", 0, FEATURE_FIXED_FUNCTION},
};

static struct symbol *
declare_struct(struct checker *checker, const struct state_struct *row, struct atom *name,
               source_place place)
{
    ir_field *fields = ARENA_ARRAY(checker->arena, ir_field, MOST_MEMBERS);
    uint32_t count = 0;
    for (; count < MOST_MEMBERS && row->members[count].floats; count++)
        fields[count] = (ir_field){atom_of(checker->atoms, row->members[count].name)->text,
                                   ir_vector_type(IR_BASE_FLOAT, row->members[count].floats),
                                   place,
                                   {.precision = IR_PRECISION_HIGH}};

    struct symbol *symbol = bind_builtin(checker, name, SYMBOL_TYPE);
    symbol->type = ir_struct_type(checker->arena, name->text, fields, count);
    register_fields(checker, symbol->type);
    return symbol;
}

static struct symbol *
declare_uniform(struct checker *checker, const struct state_uniform *row, struct atom *name,
                source_place place)
{
    const ir_type *type = ir_type_named(row->type);
    if (!type)
        type = find_symbol(checker, atom_of(checker->atoms, row->type), place)->type;
    if (row->length)
        type = ir_array_type(&checker->shader->types, type,
                             (uint32_t)checker->job->limits->of[row->length - 1], NULL);

    struct symbol *symbol = bind_builtin(checker, name, SYMBOL_VARIABLE);
    symbol->variable = add_global(checker, place, name->text, type, IR_MODE_UNIFORM);
    symbol->variable->qualifiers.precision =
        ir_is_numeric(ir_without_arrays(type)) ? IR_PRECISION_HIGH : IR_PRECISION_NONE;
    return symbol;
}

struct symbol *
declare_builtin_state(struct checker *checker, struct atom *name, source_place place)
{
    if (!is_gl(checker))
        return NULL;
    for (const struct state_uniform *row = uniforms; row < uniforms + COUNT_OF(uniforms); row++) {
        if (atom_is(name, row->name))
            return REQUIRE(row->feature, place, "'%s'", row->name)
                       ? declare_uniform(checker, row, name, place)
                       : bind_builtin(checker, name, SYMBOL_ERROR);
    }
    for (const struct state_struct *row = structs; row < structs + COUNT_OF(structs); row++) {
        if (atom_is(name, row->name))
            return REQUIRE(row->feature, place, "'%s'", row->name)
                       ? declare_struct(checker, row, name, place)
                       : bind_builtin(checker, name, SYMBOL_ERROR);
    }
    return NULL;
}

void
suggest_builtin_state(const struct checker *checker, struct suggestion *suggestion)
{
    for (size_t i = 0; i < COUNT_OF(uniforms); i++) {
        if (HAS(uniforms[i].feature))
            suggestion_offer(suggestion, uniforms[i].name);
    }
}
