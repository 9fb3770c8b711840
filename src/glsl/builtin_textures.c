/*
 * The texture and image functions. They have hundreds of overloads but few rules, so each signature
 * is worked out from the type of the first argument.
 */
#include "glsl/builtin_functions.h"

#include "ir/pattern.h"
#include "ir/texture.h"

/* What a parameter is for. */
enum role {
    ROLE_SAMPLER,
    ROLE_COORDINATE, /* with the comparator and the divisor, where those are packed into it */
    ROLE_COMPARATOR,
    ROLE_BIAS,
    ROLE_LOD,
    ROLE_DDX,
    ROLE_DDY,
    ROLE_OFFSET,
    ROLE_SAMPLE,
    ROLE_COMPONENT,
    ROLE_DATA,
};

#define FLOATS(count) ir_vector_type(IR_BASE_FLOAT, count)
#define INTS(count) ir_vector_type(IR_BASE_INT, count)

static void
add(struct signature *signature, enum role role, const ir_type *type)
{
    signature->builtin_parameters[signature->count++] =
        (struct parameter){.type = type, .role = role};
}

static bool
is_sampling(ir_texture_op op)
{
    return op == IR_TEXTURE_SAMPLE || op == IR_TEXTURE_SAMPLE_PROJECTED;
}

/* These leave no room in a vec4 beside the comparator, and the language gave them less. */
static bool
is_crowded_shadow(const ir_type *sampler)
{
    return sampler->is_shadow && ir_dimension_size(sampler) + sampler->is_arrayed >= 3;
}

static bool
is_named_by(const struct builtin *row, const ir_type *sampler)
{
    return sampler->sampled == IR_BASE_FLOAT && sampler->dimension == row->second_op &&
           sampler->is_shadow == !!(row->texture_traits & TEXTURE_SHADOW) &&
           sampler->is_arrayed == !!(row->texture_traits & TEXTURE_ARRAYED);
}

static bool
has_overload_for(const struct builtin *row, const ir_type *sampler)
{
    unsigned traits = row->texture_traits;
    ir_type_kind kind = traits & TEXTURE_OF_IMAGE     ? IR_TYPE_IMAGE
                        : traits & TEXTURE_OF_SUBPASS ? IR_TYPE_SUBPASS
                                                      : IR_TYPE_SAMPLER;
    bool is_bare = kind == IR_TYPE_SAMPLER && sampler->kind == IR_TYPE_TEXTURE;
    if ((sampler->kind != kind && !is_bare) || !ir_texture_applies(row->op, sampler))
        return false;
    if (traits & TEXTURE_OLD)
        return is_named_by(row, sampler);
    if (traits & (TEXTURE_OFFSET | TEXTURE_OFFSETS) &&
        (sampler->dimension == IR_DIM_CUBE || sampler->dimension == IR_DIM_BUFFER ||
         sampler->is_multisampled))
        return false;
    if (traits & TEXTURE_LOD && (!ir_is_mipmapped(sampler) || is_crowded_shadow(sampler)))
        return false;
    if (traits & TEXTURE_GRAD && sampler->is_shadow && sampler->dimension == IR_DIM_CUBE &&
        sampler->is_arrayed)
        return false;
    return row->form != BUILTIN_TEXEL || sampler->sampled != IR_BASE_FLOAT ||
           ir_op_infos[row->second_op].class_bits & IR_FLOATS;
}

static void
add_coordinate(struct signature *signature, const ir_type *sampler, bool is_wide)
{
    ir_texture_op op = signature->builtin->op;
    const ir_type *type = ir_texture_coordinate_type(op, sampler);
    if (!type)
        return;
    bool compares = sampler->is_shadow && op != IR_TEXTURE_QUERY_LOD;
    bool is_packed = compares && is_sampling(op) && type->rows < 4;
    if (op == IR_TEXTURE_SAMPLE_PROJECTED && (is_wide || compares))
        type = FLOATS(4);
    else if (is_packed)
        type = FLOATS(MAX(type->rows + 1, 3));
    add(signature, ROLE_COORDINATE, type);
    if (compares && !is_packed)
        add(signature, ROLE_COMPARATOR, FLOATS(1));
}

static void
add_level_and_offset(struct checker *checker, struct signature *signature, const ir_type *sampler)
{
    ir_texture_op op = signature->builtin->op;
    unsigned traits = signature->builtin->texture_traits, size = ir_dimension_size(sampler);
    if ((op == IR_TEXTURE_FETCH || op == IR_TEXTURE_SIZE) && ir_is_mipmapped(sampler))
        add(signature, ROLE_LOD, INTS(1));
    if ((op == IR_TEXTURE_FETCH || op == IR_TEXTURE_TEXEL) && sampler->is_multisampled)
        add(signature, ROLE_SAMPLE, INTS(1));
    if (traits & TEXTURE_LOD)
        add(signature, ROLE_LOD, FLOATS(1));
    if (traits & TEXTURE_GRAD) {
        add(signature, ROLE_DDX, FLOATS(size));
        add(signature, ROLE_DDY, FLOATS(size));
    }
    if (traits & TEXTURE_OFFSET)
        add(signature, ROLE_OFFSET, INTS(size));
    if (traits & TEXTURE_OFFSETS)
        add(signature, ROLE_OFFSET, ir_array_type(&checker->shader->types, INTS(size), 4, NULL));
}

static void
add_data(const struct checker *checker, struct signature *signature, const ir_type *image)
{
    ir_op op = signature->builtin->second_op;
    const ir_type *data = ir_vector_type(image->sampled, op == IR_OP_IMAGE_STORE ? 4 : 1);
    for (unsigned i = 1 + ir_op_has(op, IR_TRAIT_ORDERED); i < ir_op_infos[op].operand_count; i++)
        add(signature, ROLE_DATA, data);
    signature->result = ir_pattern_type(ir_op_infos[op].pattern[0], data);
    if (op == IR_OP_ATOMIC_EXCHANGE && image->sampled == IR_BASE_FLOAT)
        signature->feature = FEATURE_FLOAT_IMAGE_EXCHANGE;
    else if (op != IR_OP_IMAGE_STORE)
        signature->feature = atomic_feature(checker, image->sampled, signature->feature);
}

/* Offers the signature with its optional last parameter, if it has one. */
static bool
offer_longer(struct resolution *resolution, struct signature *signature, const ir_type *sampler)
{
    const struct checker *checker = resolution->checker;
    const struct builtin *row = signature->builtin;
    if (is_sampling(row->op) && !(row->texture_traits & (TEXTURE_LOD | TEXTURE_GRAD)) &&
        ir_is_mipmapped(sampler) && !(is_crowded_shadow(sampler) && sampler->is_arrayed)) {
        add(signature, ROLE_BIAS, FLOATS(1));
        signature->stages = IN_FRAGMENT;
    } else if (row->op == IR_TEXTURE_GATHER && !sampler->is_shadow) {
        add(signature, ROLE_COMPONENT, INTS(1));
        signature->feature = HAS(row->feature) ? FEATURE_GATHER_COMPONENT : row->feature;
    } else {
        return false;
    }
    return offer_signature(resolution, signature);
}

/* Only the old functions of desktop GLSL give a vec4 for a comparison. */
static bool
widens_comparison(const struct builtin *row)
{
    return row->texture_traits & TEXTURE_SHADOW && row->feature != FEATURE_EXT_SHADOW;
}

/* At first, only vertex shaders could name a level. */
static bool
is_lod_out_of_place(const struct checker *checker, const struct builtin *row)
{
    return row->texture_traits & TEXTURE_OLD && row->texture_traits & TEXTURE_LOD &&
           row->feature != FEATURE_EXT_TEXTURE_LOD && !in_stages(checker, IN_VERTEX);
}

static bool
offer_for(struct resolution *resolution, const struct builtin *row, const ir_type *sampler,
          bool is_wide)
{
    struct checker *checker = resolution->checker;
    struct signature signature = {.result = ir_texture_result_type(row->op, sampler),
                                  .builtin = row,
                                  .feature = row->feature,
                                  .stages = row->op == IR_TEXTURE_QUERY_LOD ? IN_FRAGMENT : IN_ALL};
    if (row->op == IR_TEXTURE_GATHER && sampler->is_shadow && HAS(row->feature))
        signature.feature = FEATURE_GATHER_COMPONENT;
    if (is_lod_out_of_place(checker, row) && HAS(row->feature))
        signature.feature = FEATURE_OLD_LOD_ANYWHERE;
    if (sampler->kind == IR_TYPE_TEXTURE && sampler->dimension != IR_DIM_BUFFER &&
        HAS(row->feature))
        signature.feature = FEATURE_SAMPLERLESS;
    /* GLSL ES 3.20, 8.9.2 has no such textureOffset(). */
    if (row->op == IR_TEXTURE_SAMPLE && row->texture_traits == TEXTURE_OFFSET &&
        is_crowded_shadow(sampler) && is_gl_es(checker))
        signature.feature = FEATURE_DESKTOP;
    if (widens_comparison(row))
        signature.result = FLOATS(4);
    add(&signature, ROLE_SAMPLER, sampler);
    add_coordinate(&signature, sampler, is_wide);
    add_level_and_offset(checker, &signature, sampler);
    if (row->form == BUILTIN_TEXEL)
        add_data(checker, &signature, sampler);
    if (row->form == BUILTIN_TEXEL && row->second_op != IR_OP_IMAGE_STORE)
        return offer_ordered(resolution, &signature, row->second_op);
    return offer_signature(resolution, &signature) || offer_longer(resolution, &signature, sampler);
}

/* For a listing: a type that the function does take. */
static const ir_type *
example_for(const struct builtin *row)
{
    static const char names[][24] = {
        "sampler2D",
        "sampler2DMS",
        "image2D",
        "uimage2D",
        "image2DMS",
        "subpassInput",
        "sampler1D",
        "sampler3D",
        "samplerCube",
        "sampler2DRect",
        "sampler1DArray",
        "sampler2DArray",
        "sampler1DShadow",
        "sampler2DShadow",
        "sampler2DRectShadow",
        "sampler1DArrayShadow",
        "sampler2DArrayShadow",
    };
    size_t i = 0;
    while (!has_overload_for(row, ir_type_named(names[i])))
        i++;
    return ir_type_named(names[i]);
}

bool
offer_texture_function(struct resolution *resolution, const struct builtin *row)
{
    const ir_type *sampler =
        resolution->arguments->count ? resolution->arguments->items[0].value->type : &ir_void_type;
    if (!has_overload_for(row, sampler)) {
        if (!resolution->is_listing)
            return false;
        sampler = example_for(row);
    }
    /* A projection may have its divisor right after the coordinate, or last in a vec4. */
    bool has_wide_form = row->op == IR_TEXTURE_SAMPLE_PROJECTED && !sampler->is_shadow &&
                         sampler->dimension != IR_DIM_3D;
    return offer_for(resolution, row, sampler, false) ||
           (has_wide_form && offer_for(resolution, row, sampler, true));
}

/* ---- Calls */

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
    if (sampler->is_shadow && count <= last) {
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

static ir_rvalue *
check_offset(struct checker *checker, const ir_texture *texture, const struct argument *offset)
{
    source_place place = ast_start(offset->source);
    ir_rvalue *leaf = as_constant_leaf(checker, offset->value);
    if (texture->op == IR_TEXTURE_GATHER && !ir_is_array(offset->value->type))
        return leaf ? leaf
               : REQUIRE(FEATURE_GATHER_OFFSETS, place, "an offset that is not constant")
                   ? offset->value
                   : ir_build_error(&checker->builder);
    if (!leaf)
        return FAIL(place, "the offset must be a constant expression");
    int32_t least = checker->job->limits->of[DEVICE_MinProgramTexelOffset],
            greatest = checker->job->limits->of[DEVICE_MaxProgramTexelOffset];
    if (texture->op != IR_TEXTURE_GATHER && !is_within(ir_constant_of(leaf), least, greatest))
        return FAIL(place, "an offset must be from %d to %d", least, greatest);
    return leaf;
}

static ir_rvalue *
check_component(struct checker *checker, const struct argument *component)
{
    ir_rvalue *leaf = as_constant_leaf(checker, component->value);
    return leaf && is_within(ir_constant_of(leaf), 0, 3)
               ? leaf
               : FAIL(ast_start(component->source), "the component must be a constant from 0 to 3");
}

static const char *
image_access_fault(const struct builtin *row, const ir_rvalue *image)
{
    bool is_atomic = row->form == BUILTIN_TEXEL && row->second_op != IR_OP_IMAGE_STORE;
    bool writes = row->form == BUILTIN_TEXEL && row->second_op != IR_OP_ORDERED_LOAD;
    bool reads = !writes || (is_atomic && row->second_op != IR_OP_ORDERED_STORE);
    const ir_variable *variable = ir_variable_of(image);
    if (writes && ir_flags_of(image) & IR_FLAG_READONLY)
        return "this image is readonly";
    if (reads && ir_flags_of(image) & IR_FLAG_WRITEONLY)
        return "this image is writeonly";
    if (is_atomic && variable->mode == IR_MODE_UNIFORM &&
        !ir_image_format_is_atomic(variable->qualifiers.format))
        return "an atomic needs an image of format r32i, r32ui or r32f";
    return NULL;
}

/* As a depth texture reads in GL's default mode, which is luminance. */
static ir_rvalue *
as_luminance(ir_builder *builder, ir_rvalue *comparison)
{
    static const uint8_t xxx[3] = {0};
    ir_list parts = {0};
    ir_append(&parts, ir_build_swizzle(builder, comparison, xxx, 3));
    ir_append(&parts, ir_build_number(builder, FLOATS(1), 1));
    ir_rvalue *color = ir_build_construct(builder, FLOATS(4), parts);
    ir_as_construct(color)->is_depth_color = true;
    return color;
}

static ir_rvalue **
slot_for(ir_texture *texture, enum role role)
{
    /* The roles are in the order of the node's slots. */
    return ir_slot_rvalue(texture, &ir_kind_infos[IR_TEXTURE].slots[role]);
}

ir_rvalue *
call_texture_function(struct checker *checker, const struct signature *signature,
                      const struct arguments *arguments, source_place place)
{
    const struct builtin *row = signature->builtin;
    ir_texture *texture = ir_texture_new(checker->arena, place);
    ir_rvalue *operands[IR_MAX_OPERANDS] = {0}, **data = operands + 1;
    texture->op = row->op;
    for (uint32_t i = 0; i < arguments->count - signature->ordering_count; i++) {
        const struct argument *argument = &arguments->items[i];
        enum role role = signature->builtin_parameters[i].role;
        ir_rvalue *value = role == ROLE_OFFSET      ? check_offset(checker, texture, argument)
                           : role == ROLE_COMPONENT ? check_component(checker, argument)
                                                    : argument->value;
        if (is_error(value))
            return value;
        *(role == ROLE_DATA ? data++ : slot_for(texture, role)) = value;
    }
    const char *fault =
        row->op == IR_TEXTURE_TEXEL ? image_access_fault(row, texture->sampler) : NULL;
    if (fault)
        return FAIL(ast_start(arguments->items[0].source), "%s", fault);

    ir_builder *builder = builder_at(checker, place);
    if (is_sampling(row->op))
        unpack_coordinate(builder, texture, texture->coordinate);
    if (row->op == IR_TEXTURE_GATHER && !texture->comparator && !texture->component)
        texture->component = ir_build_int(builder, 0);
    operands[0] = ir_finish_texture(texture);
    if (row->form == BUILTIN_TEXTURE)
        return widens_comparison(row) ? as_luminance(builder, operands[0]) : operands[0];
    if (row->second_op != IR_OP_IMAGE_STORE)
        operands[0] = ir_build_part(builder, operands[0], 0);
    ir_op op = row->second_op;
    return apply_ordering(checker, signature, arguments, &op, operands)
               ? ir_emit_intrinsic(builder, op, signature->result, operands)
               : ir_build_error(builder);
}
