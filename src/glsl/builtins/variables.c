/*
 * The gl_ inputs and outputs (GLSL 4.60, 7.1). A name has a row for each set of stages in which it
 * means the same. Its type is that of its system value.
 */
#include "glsl/builtins/variables.h"

#define ROW(name, value, mode, stages, feature, traits)                                          \
    {                                                                                            \
        TERMINATED("gl_" name), SYSTEM_VALUE_##value, IR_MODE_##mode, stages, FEATURE_##feature, \
            traits                                                                               \
    }

#define LAST_BEFORE_RASTER (BEFORE_RASTER & ~IN_TESS_CONTROL)

/* How many of the first rows are members of gl_PerVertex, of gl_in and of gl_out. */
enum { PER_VERTEX_MEMBERS = 11, INPUT_MEMBERS = 13, OUTPUT_MEMBERS = 16 };

const struct builtin_variable builtin_variables[] = {
    ROW("Position", POSITION, OUTPUT, BEFORE_RASTER, ALWAYS, PER_VERTEX),
    ROW("PointSize", POINT_SIZE, OUTPUT, BEFORE_RASTER, ALWAYS, PER_VERTEX),
    ROW("ClipDistance", CLIP_DISTANCE, OUTPUT, BEFORE_RASTER, CLIP_DISTANCE,
        PER_VERTEX | REDECLARABLE),
    ROW("CullDistance", CULL_DISTANCE, OUTPUT, BEFORE_RASTER, CULL_DISTANCE,
        PER_VERTEX | REDECLARABLE),

    ROW("ClipVertex", NONE, OUTPUT, BEFORE_RASTER, FIXED_FUNCTION, PER_VERTEX),
    ROW("FrontColor", NONE, OUTPUT, BEFORE_RASTER, FIXED_FUNCTION, PER_VERTEX | OLD_COLOR),
    ROW("BackColor", NONE, OUTPUT, BEFORE_RASTER, FIXED_FUNCTION, PER_VERTEX | OLD_COLOR),
    ROW("FrontSecondaryColor", NONE, OUTPUT, BEFORE_RASTER, FIXED_FUNCTION, PER_VERTEX | OLD_COLOR),
    ROW("BackSecondaryColor", NONE, OUTPUT, BEFORE_RASTER, FIXED_FUNCTION, PER_VERTEX | OLD_COLOR),
    ROW("TexCoord", NONE, OUTPUT, BEFORE_RASTER, FIXED_FUNCTION,
        PER_VERTEX | PER_TEXTURE | REDECLARABLE),
    ROW("FogFragCoord", NONE, OUTPUT, BEFORE_RASTER, FIXED_FUNCTION, PER_VERTEX | OLD_FLOAT),

    ROW("SecondaryPositionNV", SECONDARY_POSITION, OUTPUT, LAST_BEFORE_RASTER, STEREO_VIEWS,
        LISTABLE),
    ROW("PositionPerViewNV", POSITIONS, OUTPUT, LAST_BEFORE_RASTER, PER_VIEW_ATTRIBUTES,
        LISTABLE | REDECLARABLE),
    ROW("ViewportMask", VIEWPORT_MASK, OUTPUT, LAST_BEFORE_RASTER, VIEWPORT_MASK,
        LISTABLE | REDECLARABLE),
    ROW("SecondaryViewportMaskNV", SECONDARY_VIEWPORT_MASK, OUTPUT, LAST_BEFORE_RASTER,
        STEREO_VIEWS, LISTABLE | REDECLARABLE),
    ROW("ViewportMaskPerViewNV", VIEWPORT_MASKS, OUTPUT, LAST_BEFORE_RASTER, PER_VIEW_ATTRIBUTES,
        LISTABLE | REDECLARABLE),

    ROW("VertexID", VERTEX_ID, INPUT, IN_VERTEX, VERTEX_ID, PLAIN),
    ROW("InstanceID", INSTANCE_ID, INPUT, IN_VERTEX, INSTANCE_ID, PLAIN),
    ROW("InstanceIDARB", INSTANCE_ID, INPUT, IN_VERTEX, ARB_DRAW_INSTANCED, PLAIN),
    ROW("InstanceIDEXT", INSTANCE_ID, INPUT, IN_VERTEX, EXT_DRAW_INSTANCED, PLAIN),
    ROW("BaseVertexARB", BASE_VERTEX, INPUT, IN_VERTEX, ARB_DRAW_PARAMETERS, PLAIN),
    ROW("BaseInstanceARB", BASE_INSTANCE, INPUT, IN_VERTEX, ARB_DRAW_PARAMETERS, PLAIN),
    ROW("DrawIDARB", DRAW_INDEX, INPUT, WITH_DRAW_INDEX, ARB_DRAW_PARAMETERS, PLAIN),
    ROW("VertexIndex", VERTEX_INDEX, INPUT, IN_VERTEX, VULKAN, PLAIN),
    ROW("InstanceIndex", INSTANCE_INDEX, INPUT, IN_VERTEX, VULKAN, PLAIN),
    ROW("BaseVertex", BASE_VERTEX, INPUT, IN_VERTEX, GLSL_460, PLAIN),
    ROW("BaseInstance", BASE_INSTANCE, INPUT, IN_VERTEX, GLSL_460, PLAIN),
    ROW("DrawID", DRAW_INDEX, INPUT, WITH_DRAW_INDEX, GLSL_460, PLAIN),

    ROW("PatchVerticesIn", PATCH_VERTICES, INPUT, IN_TESSELLATION, ALWAYS, PLAIN),
    ROW("PrimitiveID", PRIMITIVE_ID, INPUT, IN_TESSELLATION, ALWAYS, PLAIN),
    ROW("InvocationID", INVOCATION_ID, INPUT, IN_TESS_CONTROL, ALWAYS, PLAIN),
    ROW("TessLevelOuter", TESS_LEVEL_OUTER, OUTPUT, IN_TESS_CONTROL, ALWAYS, PER_PATCH),
    ROW("TessLevelInner", TESS_LEVEL_INNER, OUTPUT, IN_TESS_CONTROL, ALWAYS, PER_PATCH),
    ROW("TessLevelOuter", TESS_LEVEL_OUTER, INPUT, IN_TESS_EVALUATION, ALWAYS, PER_PATCH),
    ROW("TessLevelInner", TESS_LEVEL_INNER, INPUT, IN_TESS_EVALUATION, ALWAYS, PER_PATCH),
    /* Only a hint to the driver, for which SPIR-V has no word. */
    ROW("BoundingBox", NONE, PRIVATE, IN_TESS_CONTROL, BOUNDING_BOX, PER_CORNER),
    ROW("BoundingBoxEXT", NONE, PRIVATE, IN_TESS_CONTROL, EXT_BOUNDING_BOX, PER_CORNER),
    ROW("BoundingBoxOES", NONE, PRIVATE, IN_TESS_CONTROL, OES_BOUNDING_BOX, PER_CORNER),
    ROW("TessCoord", TESS_COORD, INPUT, IN_TESS_EVALUATION, ALWAYS, PLAIN),

    ROW("PrimitiveIDIn", PRIMITIVE_ID, INPUT, IN_GEOMETRY, ALWAYS, PLAIN),
    ROW("InvocationID", INVOCATION_ID, INPUT, IN_GEOMETRY, INVOCATIONS, PLAIN),
    ROW("PrimitiveID", PRIMITIVE_ID, OUTPUT, IN_GEOMETRY, ALWAYS, PLAIN),
    ROW("Layer", LAYER, OUTPUT, IN_GEOMETRY, ALWAYS, REDECLARABLE),
    ROW("ViewportIndex", VIEWPORT_INDEX, OUTPUT, IN_GEOMETRY, VIEWPORT_ARRAY, PLAIN),

    ROW("Layer", LAYER, OUTPUT, IN_VERTEX | IN_TESS_EVALUATION, VERTEX_LAYER,
        LISTABLE | REDECLARABLE),
    ROW("ViewportIndex", VIEWPORT_INDEX, OUTPUT, IN_VERTEX | IN_TESS_EVALUATION, VERTEX_LAYER,
        LISTABLE | REDECLARABLE),
    /* Only the last stage before the rasteriser has a say in these, so here they go nowhere. */
    ROW("Layer", LAYER, PRIVATE, IN_TESS_CONTROL, VIEWPORT_MASK, REDECLARABLE),
    ROW("ViewportIndex", VIEWPORT_INDEX, PRIVATE, IN_TESS_CONTROL, VIEWPORT_MASK, REDECLARABLE),
    ROW("ViewIndex", VIEW_INDEX, INPUT, WITH_VARYINGS, MULTIVIEW, PLAIN),
    ROW("ViewID_OVR", VIEW_ID, INPUT, WITH_VARYINGS, OVR_MULTIVIEW, MEDIUMP_IN_ES),
    ROW("DeviceIndex", DEVICE_INDEX, INPUT, IN_ALL, DEVICE_GROUP, PLAIN),
    ROW("FragCoord", FRAG_COORD, INPUT, IN_FRAGMENT, ALWAYS, REDECLARABLE),
    ROW("FrontFacing", FRONT_FACING, INPUT, IN_FRAGMENT, ALWAYS, PLAIN),
    ROW("PointCoord", POINT_COORD, INPUT, IN_FRAGMENT, ALWAYS, MEDIUMP_IN_ES),
    ROW("ClipDistance", CLIP_DISTANCE, INPUT, IN_FRAGMENT, CLIP_DISTANCE, REDECLARABLE),
    ROW("CullDistance", CULL_DISTANCE, INPUT, IN_FRAGMENT, CULL_DISTANCE, REDECLARABLE),
    ROW("PrimitiveID", PRIMITIVE_ID, INPUT, IN_FRAGMENT, GEOMETRY, PLAIN),
    ROW("Layer", LAYER, INPUT, IN_FRAGMENT, FRAGMENT_LAYER, PLAIN),
    ROW("ViewportIndex", VIEWPORT_INDEX, INPUT, IN_FRAGMENT, FRAGMENT_VIEWPORT, PLAIN),
    ROW("SampleID", SAMPLE_ID, INPUT, IN_FRAGMENT, SAMPLE_VARIABLES, MEDIUMP_IN_ES),
    ROW("SamplePosition", SAMPLE_POSITION, INPUT, IN_FRAGMENT, SAMPLE_VARIABLES, MEDIUMP_IN_ES),
    ROW("SampleMaskIn", SAMPLE_MASK, INPUT, IN_FRAGMENT, SAMPLE_MASK_IN, REDECLARABLE),
    ROW("HelperInvocation", HELPER_INVOCATION, INPUT, IN_FRAGMENT, HELPER_INVOCATION, PLAIN),
    ROW("FragDepth", FRAG_DEPTH, OUTPUT, IN_FRAGMENT, FRAG_DEPTH, REDECLARABLE),
    ROW("FragDepthEXT", FRAG_DEPTH, OUTPUT, IN_FRAGMENT, EXT_FRAG_DEPTH, PLAIN),
    ROW("FragStencilRefARB", STENCIL_REFERENCE, OUTPUT, IN_FRAGMENT, STENCIL_EXPORT, REDECLARABLE),
    ROW("SampleMask", SAMPLE_MASK, OUTPUT, IN_FRAGMENT, SAMPLE_VARIABLES, REDECLARABLE),
    ROW("FragColor", NONE, OUTPUT, IN_FRAGMENT, OLD_OUTPUTS, AT_LOCATION_0 | MEDIUMP_IN_ES),
    ROW("FragData", NONE, OUTPUT, IN_FRAGMENT, OLD_OUTPUTS,
        AT_LOCATION_0 | MEDIUMP_IN_ES | PER_DRAW_BUFFER),

    ROW("PrimitiveShadingRateEXT", PRIMITIVE_SHADING_RATE, OUTPUT, IN_VERTEX | IN_GEOMETRY,
        SHADING_RATE, PLAIN),
    ROW("ShadingRateEXT", SHADING_RATE, INPUT, IN_FRAGMENT, SHADING_RATE, PLAIN),
    ROW("FragSizeEXT", FRAG_SIZE, INPUT, IN_FRAGMENT, INVOCATION_DENSITY, PLAIN),
    ROW("FragInvocationCountEXT", FRAG_INVOCATION_COUNT, INPUT, IN_FRAGMENT, INVOCATION_DENSITY,
        PLAIN),
    ROW("BaryCoordEXT", BARY_COORD, INPUT, IN_FRAGMENT, EXT_BARYCENTRICS, REDECLARABLE),
    ROW("BaryCoordNoPerspEXT", BARY_COORD_NOPERSPECTIVE, INPUT, IN_FRAGMENT, EXT_BARYCENTRICS,
        REDECLARABLE),
    ROW("BaryCoordNV", BARY_COORD, INPUT, IN_FRAGMENT, NV_BARYCENTRICS, PLAIN),
    ROW("BaryCoordNoPerspNV", BARY_COORD_NOPERSPECTIVE, INPUT, IN_FRAGMENT, NV_BARYCENTRICS, PLAIN),
    ROW("BaryCoordNoPerspAMD", LINEAR_IJ, INPUT, IN_FRAGMENT, AMD_BARYCENTRICS, PLAIN),
    ROW("BaryCoordNoPerspCentroidAMD", LINEAR_CENTROID_IJ, INPUT, IN_FRAGMENT, AMD_BARYCENTRICS,
        PLAIN),
    ROW("BaryCoordNoPerspSampleAMD", LINEAR_SAMPLE_IJ, INPUT, IN_FRAGMENT, AMD_BARYCENTRICS, PLAIN),
    ROW("BaryCoordSmoothAMD", SMOOTH_IJ, INPUT, IN_FRAGMENT, AMD_BARYCENTRICS, PLAIN),
    ROW("BaryCoordSmoothCentroidAMD", SMOOTH_CENTROID_IJ, INPUT, IN_FRAGMENT, AMD_BARYCENTRICS,
        PLAIN),
    ROW("BaryCoordSmoothSampleAMD", SMOOTH_SAMPLE_IJ, INPUT, IN_FRAGMENT, AMD_BARYCENTRICS, PLAIN),
    ROW("BaryCoordPullModelAMD", PULL_MODEL, INPUT, IN_FRAGMENT, AMD_BARYCENTRICS, PLAIN),
    ROW("FragmentSizeNV", FRAG_SIZE, INPUT, IN_FRAGMENT, NV_SHADING_RATE, PLAIN),
    ROW("InvocationsPerPixelNV", FRAG_INVOCATION_COUNT, INPUT, IN_FRAGMENT, NV_SHADING_RATE, PLAIN),
    ROW("FragFullyCoveredNV", FULLY_COVERED, INPUT, IN_FRAGMENT, FULLY_COVERED, PLAIN),
    ROW("TileOffsetQCOM", TILE_OFFSET, INPUT, IN_FRAGMENT | IN_COMPUTE, TILE_SHADING, PLAIN),
    ROW("TileDimensionQCOM", TILE_SIZE, INPUT, IN_FRAGMENT | IN_COMPUTE, TILE_SHADING, PLAIN),
    ROW("TileApronSizeQCOM", TILE_APRON, INPUT, IN_FRAGMENT | IN_COMPUTE, TILE_SHADING, PLAIN),

    ROW("NumWorkGroups", NUM_WORKGROUPS, INPUT, IN_COMPUTE, ALWAYS, PLAIN),
    ROW("NumWorkGroups", NUM_WORKGROUPS, INPUT, IN_TASK | IN_MESH, MESH_SHADING, PLAIN),
    ROW("WorkGroupSize", WORKGROUP_SIZE, CONSTANT, WITH_WORKGROUPS, ALWAYS, PLAIN),
    ROW("WorkGroupID", WORKGROUP_ID, INPUT, WITH_WORKGROUPS, ALWAYS, PLAIN),
    ROW("LocalInvocationID", LOCAL_INVOCATION_ID, INPUT, WITH_WORKGROUPS, ALWAYS, PLAIN),
    ROW("GlobalInvocationID", GLOBAL_INVOCATION_ID, INPUT, WITH_WORKGROUPS, ALWAYS, PLAIN),
    ROW("LocalInvocationIndex", LOCAL_INVOCATION_INDEX, INPUT, WITH_WORKGROUPS, ALWAYS, PLAIN),

    ROW("MeshVerticesEXT", NONE, OUTPUT, IN_MESH, MESH_SHADING, BLOCK_ARRAY),
    ROW("MeshPrimitivesEXT", NONE, OUTPUT, IN_MESH, MESH_SHADING, BLOCK_ARRAY),
    ROW("PrimitivePointIndicesEXT", POINT_INDICES, OUTPUT, IN_MESH, MESH_SHADING, REDECLARABLE),
    ROW("PrimitiveLineIndicesEXT", LINE_INDICES, OUTPUT, IN_MESH, MESH_SHADING, REDECLARABLE),
    ROW("PrimitiveTriangleIndicesEXT", TRIANGLE_INDICES, OUTPUT, IN_MESH, MESH_SHADING,
        REDECLARABLE),
    ROW("MeshVerticesNV", NONE, OUTPUT, IN_MESH, NV_MESH_SHADING, BLOCK_ARRAY),
    ROW("MeshPrimitivesNV", NONE, OUTPUT, IN_MESH, NV_MESH_SHADING, BLOCK_ARRAY),
    ROW("PrimitiveIndicesNV", CORNER_INDICES, OUTPUT, IN_MESH, NV_MESH_SHADING, REDECLARABLE),
    ROW("PrimitiveCountNV", PRIMITIVE_COUNT, OUTPUT, IN_MESH, NV_MESH_SHADING, PLAIN),
    ROW("TaskCountNV", TASK_COUNT, OUTPUT, IN_TASK, NV_MESH_SHADING, PLAIN),
    ROW("MeshViewCountNV", VIEW_COUNT, INPUT, IN_TASK | IN_MESH, NV_MESH_SHADING, PLAIN),
    ROW("MeshViewIndicesNV", VIEW_INDICES, INPUT, IN_TASK | IN_MESH, NV_MESH_SHADING, PLAIN),

    ROW("NumSubgroups", NUM_SUBGROUPS, INPUT, WITH_WORKGROUPS, SUBGROUP_BASIC, PLAIN),
    ROW("SubgroupID", SUBGROUP_ID, INPUT, WITH_WORKGROUPS, SUBGROUP_BASIC, PLAIN),
    ROW("SubgroupSize", SUBGROUP_SIZE, INPUT, IN_ALL, SUBGROUP_BASIC, MEDIUMP_IN_ES),
    ROW("SubgroupInvocationID", SUBGROUP_INVOCATION, INPUT, IN_ALL, SUBGROUP_BASIC, MEDIUMP_IN_ES),
    ROW("SubgroupEqMask", SUBGROUP_EQ_MASK_32BIT, INPUT, IN_ALL, SUBGROUP_BALLOT, PLAIN),
    ROW("SubgroupGeMask", SUBGROUP_GE_MASK_32BIT, INPUT, IN_ALL, SUBGROUP_BALLOT, PLAIN),
    ROW("SubgroupGtMask", SUBGROUP_GT_MASK_32BIT, INPUT, IN_ALL, SUBGROUP_BALLOT, PLAIN),
    ROW("SubgroupLeMask", SUBGROUP_LE_MASK_32BIT, INPUT, IN_ALL, SUBGROUP_BALLOT, PLAIN),
    ROW("SubgroupLtMask", SUBGROUP_LT_MASK_32BIT, INPUT, IN_ALL, SUBGROUP_BALLOT, PLAIN),

    ROW("SubGroupSizeARB", SUBGROUP_SIZE, INPUT, IN_ALL, ARB_BALLOT, PLAIN),
    ROW("SubGroupInvocationARB", SUBGROUP_INVOCATION, INPUT, IN_ALL, ARB_BALLOT, PLAIN),
    ROW("SubGroupEqMaskARB", SUBGROUP_EQ_MASK, INPUT, IN_ALL, ARB_BALLOT, PLAIN),
    ROW("SubGroupGeMaskARB", SUBGROUP_GE_MASK, INPUT, IN_ALL, ARB_BALLOT, PLAIN),
    ROW("SubGroupGtMaskARB", SUBGROUP_GT_MASK, INPUT, IN_ALL, ARB_BALLOT, PLAIN),
    ROW("SubGroupLeMaskARB", SUBGROUP_LE_MASK, INPUT, IN_ALL, ARB_BALLOT, PLAIN),
    ROW("SubGroupLtMaskARB", SUBGROUP_LT_MASK, INPUT, IN_ALL, ARB_BALLOT, PLAIN),

    ROW("SIMDGroupSizeAMD", SIMD_GROUP_SIZE, INPUT, IN_ALL, AMD_GCN, PLAIN),
    ROW("SMIDNV", SM_ID, INPUT, IN_ALL, SM_BUILTINS, PLAIN),
    ROW("SMCountNV", SM_COUNT, INPUT, IN_ALL, SM_BUILTINS, PLAIN),
    ROW("WarpIDNV", SM_WARP_ID, INPUT, IN_ALL, SM_BUILTINS, PLAIN),
    ROW("WarpsPerSMNV", SM_WARP_COUNT, INPUT, IN_ALL, SM_BUILTINS, PLAIN),
    ROW("CoreIDARM", CORE_ID, INPUT, IN_ALL, ARM_CORES, PLAIN),
    ROW("CoreCountARM", CORE_COUNT, INPUT, IN_ALL, ARM_CORES, PLAIN),
    ROW("CoreMaxIDARM", CORE_MAX_ID, INPUT, IN_ALL, ARM_CORES, PLAIN),
    ROW("WarpIDARM", CORE_WARP_ID, INPUT, IN_ALL, ARM_CORES, PLAIN),
    ROW("WarpMaxIDARM", CORE_WARP_MAX_ID, INPUT, IN_ALL, ARM_CORES, PLAIN),

    ROW("Vertex", NONE, INPUT, IN_VERTEX, FIXED_FUNCTION, AT_LOCATION_0),
    ROW("Normal", NONE, INPUT, IN_VERTEX, FIXED_FUNCTION, OLD_VEC3),
    ROW("Color", NONE, INPUT, IN_VERTEX, FIXED_FUNCTION, PLAIN),
    ROW("SecondaryColor", NONE, INPUT, IN_VERTEX, FIXED_FUNCTION, PLAIN),
    ROW("FogCoord", NONE, INPUT, IN_VERTEX, FIXED_FUNCTION, OLD_FLOAT),
    ROW("MultiTexCoord0", NONE, INPUT, IN_VERTEX, FIXED_FUNCTION, PLAIN),
    ROW("MultiTexCoord1", NONE, INPUT, IN_VERTEX, FIXED_FUNCTION, PLAIN),
    ROW("MultiTexCoord2", NONE, INPUT, IN_VERTEX, FIXED_FUNCTION, PLAIN),
    ROW("MultiTexCoord3", NONE, INPUT, IN_VERTEX, FIXED_FUNCTION, PLAIN),
    ROW("MultiTexCoord4", NONE, INPUT, IN_VERTEX, FIXED_FUNCTION, PLAIN),
    ROW("MultiTexCoord5", NONE, INPUT, IN_VERTEX, FIXED_FUNCTION, PLAIN),
    ROW("MultiTexCoord6", NONE, INPUT, IN_VERTEX, FIXED_FUNCTION, PLAIN),
    ROW("MultiTexCoord7", NONE, INPUT, IN_VERTEX, FIXED_FUNCTION, PLAIN),
    ROW("Color", NONE, INPUT, IN_FRAGMENT, FIXED_FUNCTION, OLD_COLOR),
    ROW("SecondaryColor", NONE, INPUT, IN_FRAGMENT, FIXED_FUNCTION, OLD_COLOR),
    ROW("TexCoord", NONE, INPUT, IN_FRAGMENT, FIXED_FUNCTION, PER_TEXTURE | REDECLARABLE),
    ROW("FogFragCoord", NONE, INPUT, IN_FRAGMENT, FIXED_FUNCTION, OLD_FLOAT),

#include "glsl/builtins/ray_variables.def"

    ROW("in", NONE, INPUT, IN_TESSELLATION | IN_GEOMETRY, ALWAYS, BLOCK_ARRAY),
    ROW("out", NONE, OUTPUT, IN_TESS_CONTROL, ALWAYS, BLOCK_ARRAY),
};

const size_t builtin_variable_count = COUNT_OF(builtin_variables);

#define MEMBER(name, value, feature) ROW(name, value, OUTPUT, IN_MESH, feature, PLAIN)

static const struct builtin_variable of_vertices[] = {
    MEMBER("Position", POSITION, ALWAYS),
    MEMBER("PointSize", POINT_SIZE, ALWAYS),
    MEMBER("ClipDistance", CLIP_DISTANCE, ALWAYS),
    MEMBER("CullDistance", CULL_DISTANCE, ALWAYS),
    MEMBER("PositionPerViewNV", VIEW_POSITION, NV_MESH_SHADING),
    MEMBER("ClipDistancePerViewNV", VIEW_CLIP_DISTANCE, NV_MESH_SHADING),
    MEMBER("CullDistancePerViewNV", VIEW_CULL_DISTANCE, NV_MESH_SHADING),
};

static const struct builtin_variable of_primitives[] = {
    MEMBER("PrimitiveID", PRIMITIVE_ID, ALWAYS),
    MEMBER("Layer", LAYER, ALWAYS),
    MEMBER("ViewportIndex", VIEWPORT_INDEX, ALWAYS),
    MEMBER("CullPrimitiveEXT", CULL_PRIMITIVE, MESH_SHADING),
    MEMBER("PrimitiveShadingRateEXT", PRIMITIVE_SHADING_RATE, SHADING_RATE),
    MEMBER("ViewportMask", VIEWPORT_MASK, NV_MESH_SHADING),
    MEMBER("LayerPerViewNV", VIEW_LAYER, NV_MESH_SHADING),
    MEMBER("ViewportMaskPerViewNV", VIEW_VIEWPORT_MASK, NV_MESH_SHADING),
};

/* clang-format off */
#define VERTEX_BLOCK(instance, mode, stages, count) \
    {"gl_PerVertex", instance, IR_MODE_##mode, false, stages, FEATURE_ALWAYS, count, builtin_variables}
#define MESH_BLOCK(name, instance, is_per_primitive, feature, members) \
    {TERMINATED("gl_MeshPer" name), TERMINATED("gl_Mesh" instance), IR_MODE_OUTPUT, is_per_primitive, IN_MESH, \
     FEATURE_##feature, COUNT_OF(members), members}
/* clang-format on */

static const struct builtin_block blocks[] = {
    VERTEX_BLOCK("", OUTPUT, LAST_BEFORE_RASTER, PER_VERTEX_MEMBERS),
    VERTEX_BLOCK("gl_in", INPUT, READS_VERTICES, INPUT_MEMBERS),
    VERTEX_BLOCK("gl_out", OUTPUT, IN_TESS_CONTROL, OUTPUT_MEMBERS),
    MESH_BLOCK("VertexEXT", "VerticesEXT", false, MESH_SHADING, of_vertices),
    MESH_BLOCK("PrimitiveEXT", "PrimitivesEXT", true, MESH_SHADING, of_primitives),
    MESH_BLOCK("VertexNV", "VerticesNV", false, NV_MESH_SHADING, of_vertices),
    MESH_BLOCK("PrimitiveNV", "PrimitivesNV", true, NV_MESH_SHADING, of_primitives),
};

/* Outside gl_out, a tessellation control shader has no gl_Position. */
static ir_stages
stages_of(const struct builtin_variable *row)
{
    return row->traits & PER_VERTEX ? row->stages & ~(unsigned)IN_TESS_CONTROL : row->stages;
}

const struct builtin_variable *
find_builtin_variable(const struct language *language, const char *name, ir_stages *stages)
{
    *stages = 0;
    for (const struct builtin_variable *row = builtin_variables;
         row < builtin_variables + COUNT_OF(builtin_variables); row++) {
        if (row->name[3] != name[3] || !string_equals(row->name, name) ||
            language_is_foreign(language, row->feature))
            continue;
        *stages |= stages_of(row);
        if (language_stage_in(language, stages_of(row)))
            return row;
    }
    return NULL;
}

void
list_builtin_variables(const struct language *language, struct name_sink *sink)
{
    for (size_t i = 0; i < COUNT_OF(builtin_variables); i++) {
        if (language_stage_in(language, stages_of(&builtin_variables[i])) &&
            !language_is_foreign(language, builtin_variables[i].feature))
            sink->take(sink, builtin_variables[i].name);
    }
}

const char *
builtin_variable_name(ir_system_value value)
{
    const struct builtin_variable *row = builtin_variables;
    while (row->system_value != value)
        row++;
    return row->name;
}

const struct builtin_block *
find_builtin_instance(const char *instance)
{
    const struct builtin_block *block = blocks;
    while (!string_equals(block->instance, instance))
        block++;
    return block;
}

const struct builtin_block *
find_builtin_block(const struct language *language, const char *name, ir_mode mode)
{
    for (const struct builtin_block *block = blocks; block < blocks + COUNT_OF(blocks); block++) {
        if (block->mode == mode && language_stage_in(language, block->stages) &&
            string_equals(block->name, name))
            return block;
    }
    return NULL;
}

bool
is_builtin_block_name(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        if (string_equals(blocks[i].name, name))
            return true;
    }
    return false;
}

const struct builtin_variable *
find_builtin_member(const struct builtin_block *block, const char *name)
{
    for (const struct builtin_variable *row = block->members; row < block->members + block->count;
         row++) {
        if (string_equals(row->name, name))
            return row;
    }
    return NULL;
}
