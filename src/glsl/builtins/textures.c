/*
 * The texture and image functions. They have hundreds of overloads but few rules, so each overload
 * is worked out from the type of the first argument.
 */
#include "glsl/builtins/functions.h"

#include "ir/texture.h"

#define FLOATS(count) ir_vector_type(IR_BASE_FLOAT, count)
#define INTS(count) ir_vector_type(IR_BASE_INT, count)

static void
add(struct overload_query *query, struct candidate *candidate, enum role role, const ir_type *type)
{
    add_parameter(query, candidate, (struct parameter){.type = type, .role = role});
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

/* GL_OES_EGL_image_external, 8.7, and 8.8 of its two successors: no level, gradient or offset. */
static bool
takes_external(const struct builtin *row, const ir_type *sampler)
{
    if (row->texture_traits == TEXTURE_OLD)
        return sampler == &ir_external_sampler;
    return !row->texture_traits && (row->op <= IR_TEXTURE_FETCH || row->op == IR_TEXTURE_SIZE);
}

static bool
has_overload_for(const struct builtin *row, const ir_type *sampler)
{
    unsigned traits = row->texture_traits;
    ir_type_kind kind = traits & TEXTURE_OF_IMAGE        ? IR_TYPE_IMAGE
                        : traits & TEXTURE_OF_SUBPASS    ? IR_TYPE_SUBPASS
                        : traits & TEXTURE_OF_ATTACHMENT ? IR_TYPE_ATTACHMENT
                                                         : IR_TYPE_SAMPLER;
    bool is_bare = kind == IR_TYPE_SAMPLER && sampler->kind == IR_TYPE_TEXTURE;
    if ((sampler->kind != kind && !is_bare) || !ir_texture_applies(row->op, sampler))
        return false;
    if (ir_is_external(sampler) && !takes_external(row, sampler))
        return false;
    if (ir_has_half_texels(sampler) &&
        (traits & TEXTURE_OLD ||
         (row->form == BUILTIN_TEXEL && row->second_op != INTRINSIC_IMAGE_STORE)))
        return false;
    if (traits & TEXTURE_OLD)
        return is_named_by(row, sampler);
    if (traits & (TEXTURE_OFFSET | TEXTURE_OFFSETS) &&
        (sampler->dimension == IR_DIM_CUBE || sampler->dimension == IR_DIM_BUFFER ||
         sampler->is_multisampled))
        return false;
    if (traits & (TEXTURE_LOD | TEXTURE_CLAMP) && !ir_is_mipmapped(sampler) &&
        !ir_is_image_with_levels(sampler))
        return false;
    if (row->op == IR_TEXTURE_GATHER ? traits & TEXTURE_LOD && sampler->is_shadow
                                     : row->op == IR_TEXTURE_FOOTPRINT && traits & TEXTURE_GRAD &&
                                           sampler->dimension == IR_DIM_3D)
        return false;
    if (traits & TEXTURE_SPARSE && (!ir_can_be_sparse(row->op, sampler) ||
                                    (traits & TEXTURE_LOD && is_crowded_shadow(sampler))))
        return false;
    return row->form != BUILTIN_TEXEL || sampler->sampled != IR_BASE_FLOAT ||
           intrinsic_of(row)->signature.class_bits & IR_FLOATS;
}

/* GL_AMD_gpu_shader_half_float_fetch, 8.9.2: a coordinate of halves leaves the comparator a float
 * of its own. */
static const ir_type *
half_coordinate(const struct overload_query *query, ir_texture_op op, unsigned size)
{
    unsigned rows = op == IR_TEXTURE_SAMPLE_PROJECTED ? 3 : MAX(size, 2);
    bool is_given =
        query->count > 1 && query->arguments[1] == ir_vector_type(IR_BASE_FLOAT16, rows);
    return is_given && language_has(query->language, FEATURE_HALF_FETCH) ? FLOATS(rows) : NULL;
}

static void
add_coordinate(struct overload_query *query, struct candidate *candidate, const ir_type *sampler,
               bool is_wide)
{
    ir_texture_op op = candidate->builtin->op;
    const ir_type *type = ir_texture_coordinate_type(op, sampler);
    if (!type)
        return;
    bool compares = sampler->is_shadow && op != IR_TEXTURE_QUERY_LOD;
    bool is_packed = compares && is_sampling(op) && type->rows < 4;
    if (is_packed && half_coordinate(query, op, type->rows)) {
        add(query, candidate, ROLE_COORDINATE, half_coordinate(query, op, type->rows));
        add(query, candidate, ROLE_COMPARATOR, FLOATS(1));
        return;
    }
    if (op == IR_TEXTURE_SAMPLE_PROJECTED && (is_wide || compares))
        type = FLOATS(4);
    else if (is_packed)
        type = FLOATS(MAX(type->rows + 1, 3));
    add(query, candidate, ROLE_COORDINATE, type);
    if (compares && !is_packed)
        add(query, candidate, ROLE_COMPARATOR, FLOATS(1));
}

static void
add_level_and_offset(struct overload_query *query, struct candidate *candidate,
                     const ir_type *sampler)
{
    ir_texture_op op = candidate->builtin->op;
    unsigned traits = candidate->builtin->texture_traits, size = ir_dimension_size(sampler);
    if ((op == IR_TEXTURE_FETCH || op == IR_TEXTURE_SIZE) && ir_is_mipmapped(sampler))
        add(query, candidate, ROLE_LOD, INTS(1));
    if ((op == IR_TEXTURE_FETCH || op == IR_TEXTURE_TEXEL) && sampler->is_multisampled)
        add(query, candidate, ROLE_SAMPLE, INTS(1));
    if (op == IR_TEXTURE_FRAGMENT)
        add(query, candidate, ROLE_SAMPLE, ir_scalar_type(IR_BASE_UINT));
    if (traits & TEXTURE_LOD)
        add(query, candidate, ROLE_LOD, op == IR_TEXTURE_TEXEL ? INTS(1) : FLOATS(1));
    if (traits & TEXTURE_GRAD) {
        add(query, candidate, ROLE_DDX, FLOATS(size));
        add(query, candidate, ROLE_DDY, FLOATS(size));
    }
    if (traits & TEXTURE_OFFSET)
        add(query, candidate, ROLE_OFFSET, INTS(size));
    if (traits & TEXTURE_OFFSETS)
        add(query, candidate, ROLE_OFFSET, ir_array_type(query->types, INTS(size), 4, NULL));
    if (traits & TEXTURE_CLAMP)
        add(query, candidate, ROLE_MIN_LOD, FLOATS(1));
}

/* Its struct is made for each shader, so the argument's own type stands for it if the name is
 * right. */
static void
add_footprint(struct overload_query *query, struct candidate *candidate, const ir_type *sampler)
{
    const char *name =
        sampler->dimension == IR_DIM_3D ? "gl_TextureFootprint3DNV" : "gl_TextureFootprint2DNV";
    add(query, candidate, ROLE_COMPONENT, INTS(1));
    add(query, candidate, ROLE_SAMPLE, ir_scalar_type(IR_BASE_BOOL));
    const ir_type *type =
        candidate->count < query->count ? query->arguments[candidate->count] : &ir_void_type;
    if (!ir_is_struct(type) || !string_equals(type->name, name) ||
        type->length != IR_FOOTPRINT_MEMBERS)
        type = ir_struct_type(query->arena, name, NULL, 0);
    add_parameter(query, candidate, (struct parameter){type, PASS_OUT, ROLE_TEXEL});
}

/* GL_NV_shader_atomic_fp16_vector, 8.12. NULL unless the call has such data for such an atomic. */
static const ir_type *
halves_of(const struct overload_query *query, const ir_intrinsic_info *info, const ir_type *image)
{
    const ir_type *last = query->count ? query->arguments[query->count - 1] : &ir_void_type;
    bool fits = info->signature.class_bits & IR_VEC2S && image->sampled == IR_BASE_FLOAT &&
                ir_type_in(last, IR_FLOAT16S | IR_HALF_SHAPES);
    return fits ? last : NULL;
}

static void
add_data(struct overload_query *query, struct candidate *candidate, const ir_type *image)
{
    const ir_intrinsic_info *info = intrinsic_of(candidate->builtin);
    const ir_type *data = halves_of(query, info, image);
    data = data ? data
                : ir_vector_type(ir_has_half_texels(image) ? IR_BASE_FLOAT16 : image->sampled,
                                 info->traits & IS_ATOMIC ? 1 : 4);
    for (unsigned i = 1 + ir_is_ordered(info); i < info->signature.count; i++)
        add(query, candidate, ROLE_DATA, data);
    candidate->result = ir_operand_type(info->signature.result, data);
    if (info->id == INTRINSIC_ATOMIC_EXCHANGE && image->sampled == IR_BASE_FLOAT)
        candidate->feature = FEATURE_FLOAT_IMAGE_EXCHANGE;
    else if (info->traits & IS_ATOMIC && !ir_is_wide(data)) /* or else the type is enough */
        candidate->feature = atomic_feature(query->language, image->sampled, candidate->feature);
}

static bool
takes_bias(const struct builtin *row, const ir_type *sampler)
{
    if ((!is_sampling(row->op) && row->op != IR_TEXTURE_FOOTPRINT) ||
        row->texture_traits & (TEXTURE_LOD | TEXTURE_GRAD) || !ir_is_mipmapped(sampler))
        return false;
    if (ir_is_external(sampler))
        return !(row->texture_traits & TEXTURE_OLD);
    return !(is_crowded_shadow(sampler) && sampler->is_arrayed &&
             row->texture_traits & (TEXTURE_SPARSE | TEXTURE_CLAMP));
}

/* GL_AMD_texture_gather_bias_lod, 8.9.3. The bias follows the component. */
static bool
offer_biased_gather(struct overload_query *query, struct candidate *candidate,
                    const ir_type *sampler)
{
    const struct builtin *row = candidate->builtin;
    if (row->op != IR_TEXTURE_GATHER || row->texture_traits & TEXTURE_LOD ||
        !ir_is_mipmapped(sampler) ||
        (query->is_listing && !language_has(query->language, FEATURE_GATHER_LOD)))
        return false;
    add(query, candidate, ROLE_BIAS, FLOATS(1));
    candidate->stages = IN_FRAGMENT;
    if (language_has(query->language, candidate->feature))
        candidate->feature = FEATURE_GATHER_LOD;
    return query->offer(query, candidate);
}

/* Offers the signature with its optional last parameter, if it has one. */
static bool
offer_longer(struct overload_query *query, struct candidate *candidate, const ir_type *sampler)
{
    const struct language *language = query->language;
    const struct builtin *row = candidate->builtin;
    if (takes_bias(row, sampler)) {
        add(query, candidate, ROLE_BIAS, FLOATS(1));
        candidate->stages = derivative_stages(language);
        if (is_crowded_shadow(sampler) && sampler->is_arrayed)
            candidate->feature = FEATURE_SHADOW_LOD;
    } else if (ir_is_gather(row->op) && !sampler->is_shadow) {
        add(query, candidate, ROLE_COMPONENT, INTS(1));
        candidate->feature =
            language_has(language, row->feature) ? FEATURE_GATHER_COMPONENT : row->feature;
        return query->offer(query, candidate) || offer_biased_gather(query, candidate, sampler);
    } else if (sampler->kind == IR_TYPE_ATTACHMENT) {
        add(query, candidate, ROLE_SAMPLE, INTS(1));
    } else {
        return false;
    }
    return query->offer(query, candidate);
}

/* At first, only vertex shaders could name a level. */
static bool
is_lod_out_of_place(const struct language *language, const struct builtin *row)
{
    return row->texture_traits & TEXTURE_OLD && row->texture_traits & TEXTURE_LOD &&
           row->feature != FEATURE_EXT_TEXTURE_LOD && !language_stage_in(language, IN_VERTEX);
}

/* The row's, unless that is there and this sampler needs more. */
static enum feature
feature_for(const struct language *language, const struct builtin *row, const ir_type *sampler)
{
    if (!language_has(language, row->feature))
        return row->feature;
    if (sampler->kind == IR_TYPE_TEXTURE && sampler->dimension != IR_DIM_BUFFER)
        return FEATURE_SAMPLERLESS;
    if (sampler == &ir_external_sampler && !(row->texture_traits & TEXTURE_OLD))
        return FEATURE_EXTERNAL_IMAGES_ES3;
    if (is_lod_out_of_place(language, row))
        return FEATURE_OLD_LOD_ANYWHERE;
    if (row->op == IR_TEXTURE_GATHER && sampler->is_shadow)
        return FEATURE_GATHER_COMPONENT;
    /* No specification gives this one gradients, but glslc does. */
    if (row->texture_traits & TEXTURE_GRAD && sampler->is_shadow &&
        sampler->dimension == IR_DIM_CUBE && sampler->is_arrayed)
        return FEATURE_SPIRV;
    /* GLSL ES 3.20, 8.9.2 has no such textureOffset() either. */
    bool is_rare = row->texture_traits & TEXTURE_LOD ||
                   (row->op == IR_TEXTURE_SAMPLE && row->texture_traits == TEXTURE_OFFSET &&
                    language_is_strict_es(language));
    return is_rare && is_crowded_shadow(sampler) ? FEATURE_SHADOW_LOD : row->feature;
}

/* GL_ARB_sparse_texture_clamp, 8.9: only a level that is worked out can be clamped. */
static bool
needs_derivatives(const struct builtin *row)
{
    return row->op == IR_TEXTURE_QUERY_LOD ||
           (row->op != IR_TEXTURE_FOOTPRINT &&
            (row->texture_traits & (TEXTURE_CLAMP | TEXTURE_GRAD)) == TEXTURE_CLAMP);
}

static bool
offer_for(struct overload_query *query, const struct builtin *row, const ir_type *sampler,
          bool is_wide)
{
    const struct language *language = query->language;
    struct candidate candidate = {.result = ir_texture_result_type(row->op, sampler),
                                  .builtin = row,
                                  .feature = feature_for(language, row, sampler),
                                  .stages = needs_derivatives(row) ? derivative_stages(language)
                                                                   : IN_ALL};
    if (widens_comparison(row))
        candidate.result = FLOATS(4);
    if (ir_has_half_texels(sampler) && row->op < IR_TEXTURE_SIZE)
        candidate.result = ir_with_base(candidate.result, IR_BASE_FLOAT16);
    add(query, &candidate, ROLE_SAMPLER, sampler);
    add_coordinate(query, &candidate, sampler, is_wide);
    add_level_and_offset(query, &candidate, sampler);
    if (row->texture_traits & TEXTURE_SPARSE) {
        add_parameter(query, &candidate,
                      (struct parameter){candidate.result, PASS_OUT, ROLE_TEXEL});
        candidate.result = INTS(1);
    }
    if (row->op == IR_TEXTURE_FOOTPRINT)
        add_footprint(query, &candidate, sampler);
    if (row->form == BUILTIN_TEXEL)
        add_data(query, &candidate, sampler);
    if (row->form == BUILTIN_TEXEL && row->second_op != INTRINSIC_IMAGE_STORE)
        return offer_ordered(query, &candidate);
    return query->offer(query, &candidate) || offer_longer(query, &candidate, sampler);
}

/* For a listing: a type that the function does take. */
static const ir_type *
example_for(const struct builtin *row)
{
    /* clang-format off */
    static const char names[][24] = {
        "sampler2D", "sampler2DMS", "image2D", "uimage2D", "image2DMS", "subpassInput", "sampler1D",
        "sampler3D", "samplerCube", "sampler2DRect", "sampler1DArray", "sampler2DArray",
        "sampler1DShadow", "sampler2DShadow", "sampler2DRectShadow", "sampler1DArrayShadow",
        "sampler2DArrayShadow", "attachmentEXT", "subpassInputMS"};
    /* clang-format on */
    size_t i = 0;
    while (!has_overload_for(row, ir_type_named(names[i])))
        i++;
    return ir_type_named(names[i]);
}

bool
offer_texture_function(struct overload_query *query, const struct builtin *row)
{
    const ir_type *sampler = query->count ? query->arguments[0] : &ir_void_type;
    if (!has_overload_for(row, sampler)) {
        if (!query->is_listing)
            return false;
        sampler = example_for(row);
    }
    /* A projection may have its divisor right after the coordinate, or last in a vec4. */
    bool has_wide_form = row->op == IR_TEXTURE_SAMPLE_PROJECTED && !sampler->is_shadow &&
                         sampler->dimension != IR_DIM_3D;
    return offer_for(query, row, sampler, false) ||
           (has_wide_form && offer_for(query, row, sampler, true));
}
