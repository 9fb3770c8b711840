/*
 * Declaring a gl_ input or output, when the shader first names it. Those that are members of
 * gl_PerVertex are declared together, as that block.
 */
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
    return string_equals(name, "gl_ClipDistance")   ? LIMIT_OF(checker, MaxClipDistances)
           : string_equals(name, "gl_CullDistance") ? LIMIT_OF(checker, MaxCullDistances)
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
        if (HAS(checker, builtin_variables[i].feature))
            bind_builtin(checker, atom_of(checker->atoms, builtin_variables[i].name),
                         SYMBOL_LEFT_OUT);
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
    for (const struct builtin_variable *row = builtin_variables;
         row < builtin_variables + PER_VERTEX_MEMBERS; row++) {
        if (!HAS(checker, row->feature))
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
        (void)REQUIRE(checker,
                      in_stages(checker, IN_GEOMETRY) ? FEATURE_GEOMETRY_POINT_SIZE
                                                      : FEATURE_TESSELLATION_POINT_SIZE,
                      place, "gl_PointSize in this stage");
}

/* ---- The others */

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
    symbol->is_transposed = row->traits & TRANSPOSED;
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
    if (!row)
        require_stages(checker, stages, place, name->text);
    else if (row->feature == FEATURE_OLD_OUTPUTS && !HAS(checker, row->feature))
        ERROR(checker, place,
              "this version has no '%s'; declare an output, such as 'layout(location = 0) out vec4 "
              "color;'",
              name->text);
    else if (REQUIRE(checker, row->feature, place, "'%s'", name->text))
        return declare_row(checker, row, name, place);
    return bind_builtin(checker, name, SYMBOL_ERROR);
}
