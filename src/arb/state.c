/* The bindings of GL's built-in uniforms. */
#include "arb/stage.h"

RARE_FILE

enum { VERTEX = BIT(0), FRAGMENT = BIT(1), BOTH = VERTEX | FRAGMENT };

/* A '#' stands for the index of the element. */
static const struct vector_state {
    char name[26], member[29], binding[32];
    uint8_t stages, first_component;
} vectors[] = {
    {"gl_DepthRange", "near", "depth.range", FRAGMENT, 0},
    {"gl_DepthRange", "far", "depth.range", FRAGMENT, 1},
    {"gl_DepthRange", "diff", "depth.range", FRAGMENT, 2},
    {"gl_ClipPlane", "", "clip[#].plane", VERTEX, 0},
    {"gl_Point", "size", "point.size", VERTEX, 0},
    {"gl_Point", "sizeMin", "point.size", VERTEX, 1},
    {"gl_Point", "sizeMax", "point.size", VERTEX, 2},
    {"gl_Point", "fadeThresholdSize", "point.size", VERTEX, 3},
    {"gl_Point", "distanceConstantAttenuation", "point.attenuation", VERTEX, 0},
    {"gl_Point", "distanceLinearAttenuation", "point.attenuation", VERTEX, 1},
    {"gl_Point", "distanceQuadraticAttenuation", "point.attenuation", VERTEX, 2},
    {"gl_LightSource", "ambient", "light[#].ambient", BOTH, 0},
    {"gl_LightSource", "diffuse", "light[#].diffuse", BOTH, 0},
    {"gl_LightSource", "specular", "light[#].specular", BOTH, 0},
    {"gl_LightSource", "position", "light[#].position", BOTH, 0},
    {"gl_LightSource", "halfVector", "light[#].half", BOTH, 0},
    {"gl_LightSource", "spotCosCutoff", "light[#].spot.direction", BOTH, 3},
    {"gl_LightSource", "spotDirection", "light[#].spot.direction", BOTH, 0},
    {"gl_LightSource", "constantAttenuation", "light[#].attenuation", BOTH, 0},
    {"gl_LightSource", "linearAttenuation", "light[#].attenuation", BOTH, 1},
    {"gl_LightSource", "quadraticAttenuation", "light[#].attenuation", BOTH, 2},
    {"gl_LightSource", "spotExponent", "light[#].attenuation", BOTH, 3},
    {"gl_LightModel", "ambient", "lightmodel.ambient", BOTH, 0},
    {"gl_FrontLightModelProduct", "sceneColor", "lightmodel.front.scenecolor", BOTH, 0},
    {"gl_BackLightModelProduct", "sceneColor", "lightmodel.back.scenecolor", BOTH, 0},
    /* Any member of these four, whose name then follows. */
    {"gl_FrontMaterial", "*", "material.front.", BOTH, 0},
    {"gl_BackMaterial", "*", "material.back.", BOTH, 0},
    {"gl_FrontLightProduct", "*", "lightprod[#].front.", BOTH, 0},
    {"gl_BackLightProduct", "*", "lightprod[#].back.", BOTH, 0},
    {"gl_TextureEnvColor", "", "texenv[#].color", FRAGMENT, 0},
    {"gl_EyePlaneS", "", "texgen[#].eye.s", VERTEX, 0},
    {"gl_EyePlaneT", "", "texgen[#].eye.t", VERTEX, 0},
    {"gl_EyePlaneR", "", "texgen[#].eye.r", VERTEX, 0},
    {"gl_EyePlaneQ", "", "texgen[#].eye.q", VERTEX, 0},
    {"gl_ObjectPlaneS", "", "texgen[#].object.s", VERTEX, 0},
    {"gl_ObjectPlaneT", "", "texgen[#].object.t", VERTEX, 0},
    {"gl_ObjectPlaneR", "", "texgen[#].object.r", VERTEX, 0},
    {"gl_ObjectPlaneQ", "", "texgen[#].object.q", VERTEX, 0},
    {"gl_Fog", "color", "fog.color", BOTH, 0},
    {"gl_Fog", "density", "fog.params", BOTH, 0},
    {"gl_Fog", "start", "fog.params", BOTH, 1},
    {"gl_Fog", "end", "fog.params", BOTH, 2},
    {"gl_Fog", "scale", "fog.params", BOTH, 3},
};

/* The name of a matrix is one of the first, and then one of the second. */
struct spelling {
    char glsl[29], binding[26];
};

static const struct spelling matrices[] = {
    {"gl_ModelViewMatrix", "matrix.modelview"},       {"gl_ProjectionMatrix", "matrix.projection"},
    {"gl_ModelViewProjectionMatrix", "matrix.mvp"},   {"gl_TextureMatrix", "matrix.texture[#]"},
    {"gl_NormalMatrix", "matrix.modelview.invtrans"},
};

static const struct spelling modifiers[] = {
    {"", ""},
    {"Inverse", ".inverse"},
    {"Transpose", ".transpose"},
    {"InverseTranspose", ".invtrans"},
};

static uint32_t
state_source(struct arb_stage *stage, const char *pattern, uint32_t element, const char *ending)
{
    const char *mark = strchr(pattern, '#');
    return arb_source_for(stage,
                          mark ? arena_format(stage->arena, "state.%.*s%u%s%s",
                                              (int)(mark - pattern), pattern, element, mark + 1,
                                              ending)
                               : arena_format(stage->arena, "state.%s%s", pattern, ending),
                          true);
}

/* NULL if there is no such matrix. */
static const char *
matrix_binding(struct arena *arena, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(matrices) * COUNT_OF(modifiers); i++) {
        const struct spelling *matrix = &matrices[i / COUNT_OF(modifiers)],
                              *modifier = &modifiers[i % COUNT_OF(modifiers)];
        if (string_starts_with(name, matrix->glsl) &&
            string_equals(name + strlen(matrix->glsl), modifier->glsl))
            return arena_format(arena, "%s%s", matrix->binding, modifier->binding);
    }
    return NULL;
}

/* The bindings are rows, where GLSL has columns. */
static void
read_matrix(struct arb_stage *stage, const char *binding, uint32_t element, unsigned size,
            arb_lane *lanes)
{
    for (unsigned row = 0; row < size; row++) {
        uint32_t source =
            state_source(stage, binding, element, arb_span(stage->arena, ".row", row, 1));
        for (unsigned column = 0; column < size; column++)
            lanes[column * size + row] = arb_read(&stage->graph, source, column);
    }
}

bool
arb_read_state(struct arb_stage *stage, const char *name, uint32_t element, const char *member,
               const ir_type *type, arb_lane *lanes)
{
    const char *matrix =
        type->class_bits & IR_SQUARE_MATRICES ? matrix_binding(stage->arena, name) : NULL;
    if (matrix)
        read_matrix(stage, matrix, element, type->rows, lanes);
    if (!ir_type_in(type, IR_FLOATS | IR_GENTYPES))
        return matrix;
    for (const struct vector_state *row = vectors; row < vectors + COUNT_OF(vectors); row++) {
        bool takes_any = string_equals(row->member, "*");
        if (!string_equals(row->name, name) || row->first_component + type->rows > ARB_WIDTH ||
            !(takes_any || string_equals(row->member, member)) ||
            !(row->stages & (stage->graph.is_fragment ? FRAGMENT : VERTEX)))
            continue;
        uint32_t source = state_source(stage, row->binding, element, takes_any ? member : "");
        for (unsigned i = 0; i < type->rows; i++)
            lanes[i] = arb_read(&stage->graph, source, row->first_component + i);
        return true;
    }
    return false;
}
