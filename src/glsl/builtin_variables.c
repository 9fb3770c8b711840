/* The gl_ variables. Each is made when the shader first names it. */
#include "glsl/builtin_variables.h"

#define ROW(name, value, mode, stages, feature, traits)                                          \
    {                                                                                            \
        TERMINATED("gl_" name), SYSTEM_VALUE_##value, IR_MODE_##mode, stages, FEATURE_##feature, \
            traits                                                                               \
    }

/* The members of gl_PerVertex come first, in their order. */
static const struct builtin_variable variables[] = {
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
    ROW("Layer", LAYER, OUTPUT, IN_GEOMETRY, ALWAYS, PLAIN),
    ROW("ViewportIndex", VIEWPORT_INDEX, OUTPUT, IN_GEOMETRY, VIEWPORT_ARRAY, PLAIN),

    ROW("Layer", LAYER, OUTPUT, IN_VERTEX | IN_TESS_EVALUATION, VERTEX_LAYER, REDECLARABLE),
    ROW("ViewportIndex", VIEWPORT_INDEX, OUTPUT, IN_VERTEX | IN_TESS_EVALUATION, VERTEX_LAYER,
        REDECLARABLE),
    ROW("ViewIndex", VIEW_INDEX, INPUT, WITH_VARYINGS, MULTIVIEW, PLAIN),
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

    ROW("NumWorkGroups", NUM_WORKGROUPS, INPUT, WITH_WORKGROUPS, ALWAYS, PLAIN),
    ROW("WorkGroupSize", WORKGROUP_SIZE, CONSTANT, WITH_WORKGROUPS, ALWAYS, PLAIN),
    ROW("WorkGroupID", WORKGROUP_ID, INPUT, WITH_WORKGROUPS, ALWAYS, PLAIN),
    ROW("LocalInvocationID", LOCAL_INVOCATION_ID, INPUT, WITH_WORKGROUPS, ALWAYS, PLAIN),
    ROW("GlobalInvocationID", GLOBAL_INVOCATION_ID, INPUT, WITH_WORKGROUPS, ALWAYS, PLAIN),
    ROW("LocalInvocationIndex", LOCAL_INVOCATION_INDEX, INPUT, WITH_WORKGROUPS, ALWAYS, PLAIN),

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

    ROW("in", NONE, INPUT, IN_TESSELLATION | IN_GEOMETRY, ALWAYS, VERTEX_ARRAY),
    ROW("out", NONE, OUTPUT, IN_TESS_CONTROL, ALWAYS, VERTEX_ARRAY),
};

enum { PER_VERTEX_MEMBERS = 11 };

/* Outside gl_out, a tessellation control shader has no gl_Position. */
static ir_stages
stages_of(const struct builtin_variable *row)
{
    return row->traits & PER_VERTEX ? row->stages & ~(unsigned)IN_TESS_CONTROL : row->stages;
}

const struct builtin_variable *
find_builtin_variable(const struct checker *checker, const char *name, ir_stages *stages)
{
    *stages = 0;
    for (const struct builtin_variable *row = variables; row < variables + COUNT_OF(variables);
         row++) {
        if (row->name[3] != name[3] || !string_equals(row->name, name) ||
            language_is_foreign(checker->language, row->feature))
            continue;
        *stages |= stages_of(row);
        if (in_stages(checker, stages_of(row)))
            return row;
    }
    return NULL;
}

void
suggest_builtin_variables(const struct checker *checker, struct suggestion *suggestion)
{
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        if (in_stages(checker, stages_of(&variables[i])) &&
            !language_is_foreign(checker->language, variables[i].feature))
            suggestion_offer(suggestion, variables[i].name);
    }
}

const struct builtin_variable *
find_per_vertex_member(const char *name)
{
    for (const struct builtin_variable *row = variables; row < variables + PER_VERTEX_MEMBERS;
         row++) {
        if (string_equals(row->name, name))
            return row;
    }
    return NULL;
}

uint32_t
builtin_length_limit(const struct checker *checker, const char *name)
{
    enum { SAMPLES_IN_A_WORD = 32 };
    if (string_equals(name, "gl_TexCoord"))
        return LIMIT_OF(MaxTextureCoords);
    if (string_starts_with(name, "gl_SampleMask"))
        return is_gl(checker) ? (MAX(LIMIT_OF(MaxSamples), 1) - 1) / SAMPLES_IN_A_WORD + 1 : 0;
    return string_equals(name, "gl_ClipDistance")   ? LIMIT_OF(MaxClipDistances)
           : string_equals(name, "gl_CullDistance") ? LIMIT_OF(MaxCullDistances)
                                                    : 0;
}

static const ir_type *
plain_type(struct checker *checker, unsigned traits)
{
    const ir_type *type = ir_vector_type(IR_BASE_FLOAT, traits & OLD_FLOAT  ? 1
                                                        : traits & OLD_VEC3 ? 3
                                                                            : 4);
    if (!(traits & (PER_DRAW_BUFFER | PER_TEXTURE | PER_CORNER)))
        return type;
    uint32_t length = traits & PER_TEXTURE  ? 0
                      : traits & PER_CORNER ? 2
                                            : draw_buffer_count(checker);
    return ir_array_type(&checker->shader->types, type, length, NULL);
}

const ir_type *
builtin_variable_type(struct checker *checker, const struct builtin_variable *row)
{
    if (!row->system_value)
        return plain_type(checker, row->traits);
    const ir_system_value_info *info = &ir_system_value_infos[row->system_value];
    const ir_type *type = ir_type_named(info->type);
    /* One word has room for the samples of any device, and GLSL ES has no implicit sizes. */
    uint32_t length = row->system_value == SYSTEM_VALUE_SAMPLE_MASK && checker->language->is_es
                          ? 1
                          : (uint32_t)MAX(info->length, 0);
    return info->length ? ir_array_type(&checker->shader->types, type, length, NULL) : type;
}

static ir_qualifiers
qualifiers_of(const struct checker *checker, const struct builtin_variable *row,
              const ir_type *type)
{
    ir_qualifiers qualifiers = {.system_value = row->system_value};
    if (type->base != IR_BASE_BOOL)
        qualifiers.precision = row->traits & MEDIUMP_IN_ES && checker->language->is_es
                                   ? IR_PRECISION_MEDIUM
                                   : IR_PRECISION_HIGH;
    if (row->traits & PER_PATCH)
        qualifiers.flags |= IR_FLAG_PATCH;
    if (row->mode == IR_MODE_INPUT && in_stages(checker, IN_FRAGMENT) &&
        type->contains & IR_INTEGERS)
        qualifiers.flags |= IR_FLAG_FLAT;
    if (row->feature == FEATURE_ARB_BALLOT)
        qualifiers.flags |= IR_FLAG_ARB_BALLOT;
    if (row->traits & AT_LOCATION_0)
        ir_set_layout(&qualifiers, IR_LAYOUT_LOCATION, 0);
    return qualifiers;
}

/* ---- gl_PerVertex */

void
bind_per_vertex(struct checker *checker, ir_variable *block, struct atom *instance)
{
    if (instance) {
        bind_builtin(checker, instance, SYMBOL_VARIABLE)->variable = block;
        return;
    }
    checker->per_vertex_output = block;
    for (unsigned i = 0; i < PER_VERTEX_MEMBERS; i++) {
        if (HAS(variables[i].feature))
            bind_builtin(checker, atom_of(checker->atoms, variables[i].name), SYMBOL_LEFT_OUT);
    }
    for (uint32_t i = 0; i < block->type->length; i++) {
        struct symbol *symbol = bind_builtin(
            checker, atom_of(checker->atoms, block->type->fields[i].name), SYMBOL_MEMBER);
        symbol->variable = block;
        symbol->field = i;
    }
}

static void
declare_per_vertex(struct checker *checker, ir_mode mode, struct atom *instance, source_place place)
{
    ir_field *fields = ARENA_ARRAY(checker->arena, ir_field, PER_VERTEX_MEMBERS);
    uint32_t count = 0;
    for (const struct builtin_variable *row = variables; row < variables + PER_VERTEX_MEMBERS;
         row++) {
        if (!HAS(row->feature))
            continue;
        const ir_type *type = builtin_variable_type(checker, row);
        fields[count++] = (ir_field){atom_of(checker->atoms, row->name)->text, type, place,
                                     qualifiers_of(checker, row, type)};
    }
    const ir_type *type =
        ir_block_type(checker->arena, "gl_PerVertex", fields, count, IR_PACKING_NONE);
    if (instance) {
        register_fields(checker, type);
        type = ir_array_type(&checker->shader->types, type, 0, NULL);
    }
    ir_variable *block = add_global(checker, place, instance ? instance->text : "", type, mode);
    bind_per_vertex(checker, block, instance);
    if (instance)
        size_per_vertex_array(checker, block);
}

void
check_system_field(struct checker *checker, const ir_field *field, source_place place)
{
    if (field->qualifiers.system_value == SYSTEM_VALUE_POINT_SIZE && !in_stages(checker, IN_VERTEX))
        (void)REQUIRE(in_stages(checker, IN_GEOMETRY) ? FEATURE_GEOMETRY_POINT_SIZE
                                                      : FEATURE_TESSELLATION_POINT_SIZE,
                      place, "gl_PointSize in this stage");
}

/* ---- The others */

/* GL_EXT_primitive_bounding_box: its name is an alias of GLSL ES 3.20's. */
static ir_variable *
find_bounding_box(struct checker *checker)
{
    for (const struct builtin_variable *row = variables; row < variables + COUNT_OF(variables);
         row++) {
        const struct symbol *symbol =
            row->traits & PER_CORNER ? atom_of(checker->atoms, row->name)->symbol : NULL;
        if (symbol && symbol->kind == SYMBOL_VARIABLE && symbol->variable)
            return symbol->variable;
    }
    return NULL;
}

/* One variable may have several names, and is to be declared only once. */
static ir_variable *
variable_for(struct checker *checker, const struct builtin_variable *row, const struct atom *name,
             source_place place)
{
    const ir_type *type = builtin_variable_type(checker, row);
    ir_qualifiers qualifiers = qualifiers_of(checker, row, type);
    ir_variable *variable = row->system_value && row->mode == IR_MODE_INPUT
                                ? ir_find_system_input(checker->shader, row->system_value)
                            : row->traits & PER_CORNER ? find_bounding_box(checker)
                                                       : NULL;
    if (variable)
        qualifiers.flags |= variable->qualifiers.flags;
    else
        variable = add_global(checker, place, name->text, type, row->mode);
    variable->qualifiers = qualifiers;
    return variable;
}

static struct symbol *
declare_row(struct checker *checker, const struct builtin_variable *row, struct atom *name,
            source_place place)
{
    if (row->system_value == SYSTEM_VALUE_WORKGROUP_SIZE)
        return declare_workgroup_size(checker, name, place);
    if (row->traits & (PER_VERTEX | VERTEX_ARRAY)) {
        if (row->traits & PER_VERTEX && checker->per_vertex_output)
            return bind_builtin(checker, name, SYMBOL_LEFT_OUT);
        declare_per_vertex(checker, row->mode, row->traits & VERTEX_ARRAY ? name : NULL, place);
        return name->symbol;
    }
    struct symbol *symbol = bind_builtin(checker, name, SYMBOL_VARIABLE);
    symbol->variable = variable_for(checker, row, name, place);
    return symbol;
}

struct symbol *
declare_builtin_variable(struct checker *checker, struct atom *name, source_place place)
{
    ir_stages stages;
    const struct builtin_variable *row = find_builtin_variable(checker, name->text, &stages);
    if (!stages)
        return NULL;
    if (!row)
        require_stages(checker, stages, place, name->text);
    else if (row->feature == FEATURE_OLD_OUTPUTS && !HAS(row->feature))
        ERROR(place,
              "this version has no '%s'; declare an output, such as 'layout(location = 0) out vec4 "
              "color;'",
              name->text);
    else if (REQUIRE(row->feature, place, "'%s'", name->text))
        return declare_row(checker, row, name, place);
    return bind_builtin(checker, name, SYMBOL_ERROR);
}
