/*
 * Calls of the texture and image functions (GLSL 4.60, 8.9 and 8.12). Each parameter has a role,
 * which is the slot of ir_texture that its argument goes to. A store or an atomic is then an
 * intrinsic on that node.
 */
#include "glsl/check/calls.h"
#include "glsl/check/expressions.h"
#include "glsl/check/scope.h"
#include "glsl/check/types.h"
#include "ir/texture.h"
#include "visitors/visitors.h"

static void
unpack_coordinate(ir_builder *builder, ir_texture *texture, ir_rvalue *packed)
{
    const ir_type *sampler = texture->sampler->type;
    unsigned count = ir_texture_coordinate_type(texture->op, sampler)->rows,
             last = packed->type->rows - 1U;
    uint8_t components[] = {0, 1, 2, 3};
    bool is_projected = texture->op == IR_TEXTURE_SAMPLE_PROJECTED;
    if (is_projected)
        components[count - 1] = (uint8_t)last;
    if (sampler->is_shadow && !texture->comparator) {
        packed = ir_keep(builder, packed);
        texture->comparator =
            ir_build_part(builder, ir_reuse(builder, packed), is_projected ? 2 : last);
    }
    texture->coordinate = ir_build_swizzle(builder, packed, components, count);
}

static bool
is_within(const ir_constant *constant, int64_t least, int64_t greatest)
{
    for (uint32_t i = 0; constant && i < constant->base.type->components; i++) {
        if (constant->values[i].i < least || constant->values[i].i > greatest)
            return false;
    }
    return true;
}

/* GLSL 4.60, 8.9.2 and 8.9.4: only a gather's single offset may vary, without an extension. */
static ir_rvalue *
check_offset(struct checker *checker, const ir_texture *texture, const struct argument *offset)
{
    source_place place = ast_start(offset->source);
    ir_rvalue *leaf = as_constant_leaf(checker, offset->value);
    if (!leaf && ir_is_gather(texture->op) && texture->op != IR_TEXTURE_GATHER)
        return offset->value;
    if (ir_is_gather(texture->op) && !ir_is_array(offset->value->type))
        return leaf ? leaf
               : REQUIRE(checker, FEATURE_GATHER_OFFSETS, place, "an offset that is not constant")
                   ? offset->value
                   : ir_build_error(&checker->builder);
    if (!leaf &&
        HAS(checker, ir_is_gather(texture->op) ? FEATURE_NV_GPU_SHADER5 : FEATURE_COMPUTED_OFFSETS))
        return offset->value;
    if (!leaf)
        return FAIL_IN(checker, NOT_CONSTANT, offset->source,
                       "the offset must be a constant expression");
    int32_t least = checker->job->limits->of[DEVICE_MinProgramTexelOffset],
            greatest = checker->job->limits->of[DEVICE_MaxProgramTexelOffset];
    if (!ir_is_gather(texture->op) && !is_within(ir_constant_of(leaf), least, greatest))
        return FAIL_IN(checker, OUT_OF_RANGE, offset->source, "an offset must be from %d to %d",
                       least, greatest);
    return leaf;
}

static ir_rvalue *
check_component(struct checker *checker, const struct argument *component)
{
    ir_rvalue *leaf = as_constant_leaf(checker, component->value);
    return leaf && is_within(ir_constant_of(leaf), 0, 3)
               ? leaf
               : FAIL_IN(checker, INVALID_ARGUMENT, component->source,
                         "the component must be a constant from 0 to 3");
}

/* GLSL 4.60, 4.10 and 8.12 */
static const char *
image_access_fault(const struct candidate *candidate, const ir_rvalue *image)
{
    const struct builtin *row = candidate->builtin;
    unsigned traits = intrinsic_of(row) ? intrinsic_of(row)->traits : NEVER_WRITES_PLACE;
    bool is_atomic = traits & IS_ATOMIC, writes = !(traits & NEVER_WRITES_PLACE),
         reads = !(traits & NEVER_READS_PLACE);
    const ir_variable *variable = ir_variable_of(image);
    if (writes && ir_flags_of(image) & IR_FLAG_READONLY)
        return "this image is readonly";
    if (reads && ir_flags_of(image) & IR_FLAG_WRITEONLY)
        return "this image is writeonly";
    if (is_atomic && variable && variable->mode == IR_MODE_UNIFORM &&
        ir_is_opaque(ir_without_arrays(variable->type)))
        return ir_atomic_format_fault(variable->qualifiers.format, candidate->result->rows);
    return NULL;
}

/* As a depth texture reads in GL's default mode, which is luminance. */
static ir_rvalue *
as_luminance(ir_builder *builder, ir_rvalue *comparison)
{
    static const uint8_t xxx[3] = {0};
    ir_list parts = {0};
    ir_append(&parts, ir_build_swizzle(builder, comparison, xxx, 3));
    ir_append(&parts, ir_build_number(builder, ir_vector_type(IR_BASE_FLOAT, 1), 1));
    ir_rvalue *color = ir_build_construct(builder, ir_vector_type(IR_BASE_FLOAT, 4), parts);
    ir_as_construct(color)->is_depth_color = true;
    return color;
}

/* One struct serves all the lookups that give this texel. */
static const ir_type *
sparse_result_type(struct checker *checker, const ir_type *texel)
{
    union map_value *known = map_at(&checker->sparse_results, texel, 0);
    if (!known->pointer) {
        const ir_field fields[] = {
            [IR_SPARSE_CODE] = {.name = "code", .type = ir_scalar_type(IR_BASE_INT)},
            [IR_SPARSE_TEXEL] = {.name = "texel", .type = texel}};
        known->pointer = ir_struct_type(
            checker->arena, arena_format(checker->arena, "gl_Sparse_%s", texel->keyword),
            arena_copy(checker->arena, fields, sizeof fields), COUNT_OF(fields));
    }
    return known->pointer;
}

/* GL_ARB_sparse_texture2: the texel goes to the `out` argument, and the code is the result. */
static ir_rvalue *
make_sparse(struct checker *checker, ir_rvalue *lookup, ir_rvalue *out)
{
    ir_builder *builder = &checker->builder;
    lookup->type = sparse_result_type(checker, lookup->type);
    lookup->precision = IR_PRECISION_NONE;
    ir_rvalue *both = ir_spill(builder, lookup);
    ir_rvalue *texel = ir_build_part(builder, ir_reuse(builder, both), IR_SPARSE_TEXEL);
    ir_emit_assignment(builder, out, ir_build_convert(builder, texel, out->type->base));
    checker->run_time_uses++;
    return ir_build_part(builder, both, IR_SPARSE_CODE);
}

/* ---- GL_NV_shader_texture_footprint */

/* With `single`, it is the struct that the operation gives. */
static const ir_type *
footprint_type(struct checker *checker, const char *name, unsigned dimensions, bool has_single)
{
    ir_field *fields = ARENA_ARRAY(checker->arena, ir_field, 1 + IR_FOOTPRINT_MEMBERS);
    fields[0] = (ir_field){.name = "single", .type = ir_scalar_type(IR_BASE_BOOL)};
    for (unsigned i = 0; i < IR_FOOTPRINT_MEMBERS; i++) {
        fields[1 + i] = ir_footprint_member(dimensions, i);
        fields[1 + i].name = atom_of(checker->atoms, fields[1 + i].name)->text;
    }
    return ir_struct_type(checker->arena, name, fields + !has_single,
                          IR_FOOTPRINT_MEMBERS + has_single);
}

struct symbol *
declare_footprint(struct checker *checker, struct atom *name, source_place place)
{
    unsigned dimensions = atom_is(name, "gl_TextureFootprint2DNV")   ? 2
                          : atom_is(name, "gl_TextureFootprint3DNV") ? 3
                                                                     : 0;
    if (!dimensions)
        return NULL;
    if (!REQUIRE(checker, FEATURE_FOOTPRINTS, place, "'%s'", name->text))
        return bind_builtin(checker, name, SYMBOL_ERROR);
    struct symbol *symbol = bind_builtin(checker, name, SYMBOL_TYPE);
    symbol->type = footprint_type(checker, name->text, dimensions, false);
    register_fields(checker, symbol->type);
    return symbol;
}

static ir_rvalue *
footprint_of_level(struct checker *checker, const ir_texture *lookup, ir_rvalue *is_coarse)
{
    ir_texture *copy = ir_clone(checker->shader, lookup);
    unsigned dimensions = ir_dimension_size(lookup->sampler->type);
    union map_value *known = map_at(&checker->sparse_results, checker, dimensions);
    if (!known->constant)
        known->constant = footprint_type(
            checker, dimensions == 2 ? "gl_Footprint2D" : "gl_Footprint3D", dimensions, true);
    copy->sample = is_coarse;
    copy->base.type = known->constant;
    copy->base.precision = IR_PRECISION_NONE;
    return ir_spill(&checker->builder, &copy->base);
}

/* SPIR-V wants a constant for the level. If the shader has none, it picks from both footprints. */
static ir_rvalue *
make_footprint(struct checker *checker, const ir_texture *lookup, ir_rvalue *out)
{
    ir_builder *builder = &checker->builder;
    ir_rvalue *leaf = as_constant_leaf(checker, lookup->sample);
    ir_rvalue *is_coarse =
        leaf ? NULL : ir_keep(builder, ir_clone(checker->shader, lookup->sample));
    ir_rvalue *first =
        footprint_of_level(checker, lookup, leaf ? leaf : ir_build_bool(builder, true));
    ir_rvalue *fine =
        leaf ? NULL : footprint_of_level(checker, lookup, ir_build_bool(builder, false));
    ir_list members = {0};
    for (unsigned i = 1; i <= IR_FOOTPRINT_MEMBERS; i++) {
        ir_rvalue *member = ir_build_part(builder, ir_reuse(builder, first), i);
        ir_append(&members, leaf ? member
                                 : IR_BUILD(builder, SELECT, ir_reuse(builder, is_coarse), member,
                                            ir_build_part(builder, ir_reuse(builder, fine), i)));
    }
    ir_emit_assignment(builder, out, ir_build_construct(builder, out->type, members));
    checker->run_time_uses++;
    return ir_build_part(builder, first, 0);
}

/* ---- The call */

/* GL_NV_shader_atomic_fp16_vector */
static const ir_intrinsic_info *
on_halves(ir_intrinsic_id id)
{
    return &ir_intrinsic_infos[id == INTRINSIC_ATOMIC_ADD   ? INTRINSIC_TEXEL_ADD
                               : id == INTRINSIC_ATOMIC_MIN ? INTRINSIC_TEXEL_MIN
                               : id == INTRINSIC_ATOMIC_MAX ? INTRINSIC_TEXEL_MAX
                                                            : INTRINSIC_TEXEL_EXCHANGE];
}

static ir_rvalue **
slot_for(ir_texture *texture, enum role role)
{
    /* The roles are in the order of the node's slots. */
    return ir_slot_rvalue(texture, &ir_kind_infos[IR_TEXTURE].slots[role]);
}

ir_rvalue *
call_texture_function(struct checker *checker, const struct candidate *candidate,
                      const struct arguments *arguments, source_place place)
{
    const struct builtin *row = candidate->builtin;
    ir_texture *texture = ir_texture_new(checker->arena, place);
    ir_list operands = {0};
    ir_rvalue *out = NULL;
    texture->op = row->op;
    for (uint32_t i = 0; i < arguments->count - candidate->ordering_count; i++) {
        const struct argument *argument = &arguments->items[i];
        enum role role = candidate->parameters[i].role;
        ir_rvalue *value = role == ROLE_OFFSET ? check_offset(checker, texture, argument)
                           : role == ROLE_COMPONENT && ir_is_gather(row->op)
                               ? check_component(checker, argument)
                               : argument->value;
        if (is_error(value))
            return value;
        if (role == ROLE_DATA)
            ir_append(&operands, ir_has_half_texels(texture->sampler->type)
                                     ? ir_build_convert(&checker->builder, value, IR_BASE_FLOAT)
                                     : value);
        else if (role == ROLE_TEXEL)
            out = value;
        else
            *slot_for(texture, role) = value;
    }
    const char *fault =
        row->op == IR_TEXTURE_TEXEL ? image_access_fault(candidate, texture->sampler) : NULL;
    if (fault)
        return FAIL_IN(checker, INVALID_ARGUMENT, arguments->items[0].source, "%s", fault);

    ir_builder *builder = builder_at(checker, place);
    if (is_sampling(row->op))
        unpack_coordinate(builder, texture, texture->coordinate);
    if (ir_is_gather(row->op) && !texture->comparator && !texture->component)
        texture->component = ir_build_int(builder, 0);
    ir_rvalue *texel = ir_finish_texture(texture);
    /* GL_AMD_texture_gather_bias_lod, issue 2 */
    if (row->op == IR_TEXTURE_GATHER && HAS(checker, FEATURE_GATHER_LOD) &&
        in_stages(checker, IN_FRAGMENT))
        ir_set_property(checker->shader, IR_PROPERTY_GATHER_LEVELS, 1);
    if (out)
        return row->op == IR_TEXTURE_FOOTPRINT ? make_footprint(checker, texture, out)
                                               : make_sparse(checker, texel, out);
    if (row->form == BUILTIN_TEXTURE)
        return widens_comparison(row) ? as_luminance(builder, texel)
                                      : ir_build_convert(builder, texel, candidate->result->base);
    if (intrinsic_of(row)->traits & IS_ATOMIC)
        texel = ir_build_part(builder, texel, 0);
    ir_splice(&operands, NULL, (ir_list){&texel->base, &texel->base});
    if (ir_is_vector(candidate->result))
        return ir_emit_intrinsic(builder, on_halves(row->second_op), candidate->result, operands);
    return emit_intrinsic(checker, candidate, arguments, operands);
}
