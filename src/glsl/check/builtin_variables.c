/* Declaring a gl_ input or output, when the shader first names it. */
#include "glsl/check/interface.h"
#include "glsl/check/scope.h"
#include "glsl/check/types.h"

uint32_t
builtin_length_limit(const struct checker *checker, const char *name)
{
    enum { SAMPLES_IN_A_WORD = 32 };
    if (string_equals(name, "gl_TexCoord"))
        return LIMIT_OF(checker, MaxTextureCoords);
    if (string_starts_with(name, "gl_SampleMask"))
        return is_gl(checker) ? (MAX(LIMIT_OF(checker, MaxSamples), 1) - 1) / SAMPLES_IN_A_WORD + 1
                              : 0;
    return string_starts_with(name, "gl_ClipDistance")   ? LIMIT_OF(checker, MaxClipDistances)
           : string_starts_with(name, "gl_CullDistance") ? LIMIT_OF(checker, MaxCullDistances)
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

/* Of a system value that is an array. 0 leaves it to the indices. */
static uint32_t
system_array_length(const struct checker *checker, ir_system_value value)
{
    /* One word has room for the samples of any device, and GLSL ES has no implicit sizes. */
    if (value == SYSTEM_VALUE_SAMPLE_MASK && checker->language->is_es)
        return 1;
    return value == SYSTEM_VALUE_VIEW_INDICES
               ? LIMIT_OF(checker, MaxMeshViewCountNV)
               : (uint32_t)MAX(ir_system_value_infos[value].length, 0);
}

const ir_type *
builtin_variable_type(struct checker *checker, const struct builtin_variable *row)
{
    ir_system_value value = row->system_value;
    if (!value)
        return plain_type(checker, row->traits);
    ir_types *types = &checker->shader->types;
    const ir_type *type = ir_type_named(ir_system_value_infos[value].type);
    if (ir_system_value_infos[value].length || ir_is_mesh_index(value))
        type = ir_array_type(types, type, system_array_length(checker, value), NULL);
    return ir_is_view_value(value)
               ? ir_array_type(types, type, LIMIT_OF(checker, MaxMeshViewCountNV), NULL)
               : type;
}

ir_qualifiers
builtin_qualifiers(const struct checker *checker, const struct builtin_variable *row,
                   const ir_type *type)
{
    ir_qualifiers qualifiers = {.system_value =
                                    row->mode == IR_MODE_PRIVATE ? 0 : row->system_value};
    if (type->base != IR_BASE_BOOL)
        qualifiers.precision = row->traits & MEDIUMP_IN_ES && checker->language->is_es
                                   ? IR_PRECISION_MEDIUM
                                   : IR_PRECISION_HIGH;
    if (row->traits & PER_PATCH)
        qualifiers.flags |= IR_FLAG_PATCH;
    if (ir_is_view_value(row->system_value))
        qualifiers.flags |= IR_FLAG_PER_VIEW;
    if (row->mode == IR_MODE_INPUT && in_stages(checker, IN_FRAGMENT) &&
        type->contains & IR_INTEGERS)
        qualifiers.flags |= IR_FLAG_FLAT;
    if (row->feature == FEATURE_ARB_BALLOT)
        qualifiers.flags |= IR_FLAG_ARB_BALLOT;
    if (row->traits & AT_LOCATION_0)
        ir_set_layout(&qualifiers, IR_LAYOUT_LOCATION, 0);
    return qualifiers;
}

/* GL_EXT_primitive_bounding_box: its name is an alias of GLSL ES 3.20's. */
static ir_variable *
find_bounding_box(struct checker *checker)
{
    for (const struct builtin_variable *row = builtin_variables;
         row < builtin_variables + builtin_variable_count; row++) {
        const struct symbol *symbol =
            row->traits & PER_CORNER ? atom_of(checker->atoms, row->name)->symbol : NULL;
        if (symbol && symbol->kind == SYMBOL_VARIABLE && symbol->variable)
            return symbol->variable;
    }
    return NULL;
}

/* One variable may have several names, and is to be declared only once. */
static ir_variable *
variable_for(struct checker *checker, const struct builtin_variable *row, source_place place)
{
    /* GL_EXT_vulkan_glsl_relaxed, 7.1.1 */
    if (!is_gl(checker) &&
        (row->feature == FEATURE_VERTEX_ID || row->feature == FEATURE_INSTANCE_ID))
        row = find_builtin_variable(checker->language,
                                    row->feature == FEATURE_VERTEX_ID ? "gl_VertexIndex"
                                                                      : "gl_InstanceIndex",
                                    &(ir_stages){0});
    const ir_type *type = builtin_variable_type(checker, row);
    ir_qualifiers qualifiers = builtin_qualifiers(checker, row, type);
    ir_variable *variable = row->system_value && row->mode == IR_MODE_INPUT
                                ? ir_find_system_input(checker->shader, row->system_value)
                            : row->traits & PER_CORNER ? find_bounding_box(checker)
                                                       : NULL;
    if (variable)
        qualifiers.flags |= variable->qualifiers.flags;
    else
        variable = add_global(checker, place, row->name, type, row->mode);
    variable->qualifiers = qualifiers;
    return variable;
}

static struct symbol *
declare_row(struct checker *checker, const struct builtin_variable *row, struct atom *name,
            source_place place)
{
    if (row->system_value == SYSTEM_VALUE_WORKGROUP_SIZE)
        return declare_workgroup_size(checker, name, place);
    if (row->traits & PER_VERTEX && checker->per_vertex_output)
        return bind_builtin(checker, name, SYMBOL_LEFT_OUT);
    if (row->traits & (PER_VERTEX | BLOCK_ARRAY)) {
        declare_builtin_block(checker, row->traits & BLOCK_ARRAY ? name : NULL, place);
        return name->symbol;
    }
    struct symbol *symbol = bind_builtin(checker, name, SYMBOL_VARIABLE);
    symbol->variable = variable_for(checker, row, place);
    symbol->is_transposed = row->traits & TRANSPOSED;
    if (row->feature == FEATURE_NV_SHADING_RATE && !HAS(checker, FEATURE_INVOCATION_DENSITY))
        ir_set_property(checker->shader, IR_PROPERTY_NV_SHADING_RATE, 1);
    if (ir_is_mesh_index(row->system_value))
        size_per_vertex_array(checker, symbol->variable);
    return symbol;
}

struct symbol *
declare_builtin_variable(struct checker *checker, struct atom *name, source_place place)
{
    ir_stages stages;
    const struct builtin_variable *row =
        find_builtin_variable(checker->language, name->text, &stages);
    if (!stages)
        return NULL;
    if (row && checker->job->relaxes_errors)
        language_lend(checker->language, row->feature);
    if (!row)
        require_stages(checker, stages, place, name->text);
    else if (row->feature == FEATURE_OLD_OUTPUTS && !HAS(checker, row->feature))
        ERROR(checker, REMOVED_FEATURE, place,
              "this version has no '%s'; declare an output, such as 'layout(location = 0) out vec4 "
              "color;'",
              name->text);
    else if (REQUIRE(checker, row->feature, place, "'%s'", name->text))
        return declare_row(checker, row, name, place);
    return bind_builtin(checker, name, SYMBOL_ERROR);
}
