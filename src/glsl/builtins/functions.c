/*
 * From a name to its rows, and from a row to the overloads that a call may mean. The arguments give
 * T its shape, so only its base is left to range over. functions.def is sorted, to be searched; the
 * functions that are rows of ir/intrinsics.def come after it.
 */
#include "glsl/builtins/functions.h"
#include "glsl/builtins/yuv.h"

#include "ir/notation.h"
#include "ir/parametric.h"
#include "util/packed.h"

enum {
    IR_WHOLES_32 = IR_INTEGERS_32 | IR_BOOLS,
    IR_SMALL_INTEGERS = IR_SMALL & IR_INTEGERS,
    IR_SIZED_INTEGERS = IR_INTEGERS & ~IR_INTEGERS_32,
    IR_NUMBERS_16_AND_32 = IR_NUMBERS_16 | IR_NUMBERS_32,
    IR_INTEGERS_FROM_16 = IR_INTEGERS & ~IR_INTEGERS_8,
};

/* clang-format off */
#define STAGED(name, result, parameters, bases, shapes, op, feature, stages) \
    ROW(name, OPERATION, IR_OP_##op, 0, feature, stages, result, parameters, FOR_T(IR_##bases | IR_##shapes))
#define FUNCTION(name, result, parameters, bases, shapes, op, feature) \
    ROW(name, OPERATION, IR_OP_##op, 0, feature, IN_ALL, result, parameters, FOR_T(IR_##bases | IR_##shapes))
#define REVERSED(name, result, parameters, bases, shapes, op, feature) \
    ROW(name, REVERSED, IR_OP_##op, 0, feature, IN_ALL, result, parameters, FOR_T(IR_##bases | IR_##shapes))
#define PAIR(name, result, parameters, bases, first, second, feature) \
    ROW(name, PAIR, IR_OP_##first, IR_OP_##second, feature, IN_ALL, result, parameters, FOR_T(IR_##bases | IR_GENTYPES))
#define CONVERSION(name, op, feature) ROW(name, CONVERSION, IR_OP_##op, 0, feature, IN_ALL, )
#define REPACK(name, from, count, to, feature) \
    ROW(name, REPACK, IR_OP_REPACK, IR_BASE_##to, feature, IN_ALL, .repacked = (count), TAKES(T), \
        FOR_T(IR_##from##S | ((count) > 4 ? IR_LONG_VECTORS : IR_SCALARS << ((count) - 1) % 4)))
#define FIXED(name, result, parameters, op, feature) ROW(name, OPERATION, IR_OP_##op, 0, feature, IN_ALL, result, parameters)
#define ALIAS(name, id, feature) ROW(name, INTRINSIC, INTRINSIC_##id, 0, feature, IN_ALL, )
#define TEXTURE(name, op, traits, feature) ROW(name, TEXTURE, IR_TEXTURE_##op, 0, feature, IN_ALL, .texture_traits = (traits))
#define OLD(name, op, dimension, traits, feature) \
    ROW(name, TEXTURE, IR_TEXTURE_##op, IR_DIM_##dimension, feature, IN_ALL, .texture_traits = TEXTURE_OLD | (traits))
#define SPECIAL(name, result, parameters, class, form, feature, stages) \
    ROW(name, form, 0, 0, feature, stages, result, parameters, FOR_T(class))
#define TEXEL(name, id, feature) \
    ROW(name, TEXEL, IR_TEXTURE_TEXEL, INTRINSIC_##id, feature, IN_ALL, .texture_traits = TEXTURE_OF_IMAGE)

/* The third column of ir/intrinsics.def. */
#define NAME_IN_GLSL(name, ...) name
#define NAME_IN_GLSL_ONLY NAME_IN_GLSL
#define NAME_IN_GLSL_BUT NAME_IN_GLSL
#define NAME_IN_NO_GLSL ""
#define AS_GLSL_ONLY(name, needed, in) .feature = FEATURE_##needed, .stages = (in)
#define AS_GLSL(name, feature) AS_GLSL_ONLY(name, feature, IN_ALL)
#define AS_GLSL_BUT(name, feature, class) AS_GLSL(name, feature), .but_not = (class)
#define AS_NO_GLSL AS_GLSL("", NONE)

#define ROW(name, ...) PACKED_NAME(__LINE__, name)
#define OF_INTRINSIC(id, name, glsl, ...) PACKED_NAME(id, NAME_IN_##glsl)
static const struct names {
#include "glsl/builtins/functions.def"
    IR_INTRINSICS(OF_INTRINSIC)
} names = {
#undef ROW
#undef OF_INTRINSIC
#define ROW(name, ...) name,
#define OF_INTRINSIC(id, name, glsl, ...) NAME_IN_##glsl,
#include "glsl/builtins/functions.def"
    IR_INTRINSICS(OF_INTRINSIC)
};
#undef ROW
#undef OF_INTRINSIC

#define ROW(spelling, kind, first, second, needed, in, ...) \
    {.name = PACKED_OFFSET(struct names, __LINE__), .form = BUILTIN_##kind, .op = (first), .second_op = (second), \
     .feature = FEATURE_##needed, .stages = (in), __VA_ARGS__},
#define OF_INTRINSIC(id, own, glsl, ...) \
    {.name = PACKED_OFFSET(struct names, id), .form = BUILTIN_INTRINSIC, .op = INTRINSIC_##id, AS_##glsl},
static const struct builtin builtins[] = {
#include "glsl/builtins/functions.def"
    IR_INTRINSICS(OF_INTRINSIC)
};

/* So that a search among those reads few of their rows. */
#define SIZE_OF_NAME(id, name, glsl, ...) sizeof(NAME_IN_##glsl),
static const uint8_t name_sizes[] = {IR_INTRINSICS(SIZE_OF_NAME)};
/* clang-format on */

enum { SORTED_COUNT = COUNT_OF(builtins) - COUNT_OF(name_sizes) };

static const struct builtin *const builtins_end = builtins + COUNT_OF(builtins);

_Static_assert(sizeof names <= UINT16_MAX, "a row can hold the offset of its name");

WORTH_INLINING const char *
builtin_name(const struct builtin *row)
{
    return packed_at(&names, row->name);
}

/* As sorted_find(). */
static const struct builtin *
find_sorted_row(const char *name)
{
    const struct builtin *row = builtins;
    uint64_t key = sort_key(name);
    for (size_t count = SORTED_COUNT; count > 1; count -= count / 2)
        row += count / 2 & -(size_t)(sort_key(builtin_name(row + count / 2 - 1)) < key);
    for (; row < builtins + SORTED_COUNT && sort_key(builtin_name(row)) == key; row++) {
        if (string_equals(builtin_name(row), name))
            return row;
    }
    return NULL;
}

static const struct builtin *
find_row(const struct atom *name)
{
    const struct builtin *row = find_sorted_row(name->text);
    const uint8_t *size = name_sizes, *end = name_sizes + COUNT_OF(name_sizes);
    for (; !row && (size = memchr(size, (uint8_t)(name->length + 1), (size_t)(end - size)));
         size++) {
        if (atom_is(name, builtin_name(&builtins[SORTED_COUNT + (size - name_sizes)])))
            row = &builtins[SORTED_COUNT + (size - name_sizes)];
    }
    return row ? row : builtins_end;
}

/* The first row of this name, or the end. The atom remembers it. */
static const struct builtin *
first_row(struct atom *name)
{
    if (!name->builtin)
        name->builtin = (uint16_t)(find_row(name) - builtins + 1);
    return &builtins[name->builtin - 1];
}

static ir_class
class_of(const struct builtin *row)
{
    return signature_of(row)->class_bits & ~(ir_class)row->but_not;
}

static ir_stages
stages_of(const struct language *language, const struct builtin *row)
{
    if (row->stages == (WITH_WORKGROUPS | IN_FRAGMENT))
        return derivative_stages(language);
    return intrinsic_of(row) ? row->stages & ir_intrinsic_stages(intrinsic_of(row)) : row->stages;
}

static const struct builtin *
next_row(const struct builtin *row)
{
    return row + 1 < builtins_end && string_equals(builtin_name(row), builtin_name(row + 1))
               ? row + 1
               : builtins_end;
}

bool
is_builtin_function_anywhere(struct atom *name)
{
    return first_row(name) < builtins_end;
}

enum feature
builtin_function_feature(const struct language *language, struct atom *name)
{
    for (const struct builtin *row = first_row(name); row < builtins_end; row = next_row(row)) {
        if (language_has(language, row->feature))
            return FEATURE_ALWAYS;
    }
    return first_row(name)->feature;
}

/* A row for doubles or float16_t alone is not there for a shader that has no such numbers. */
static bool
has_types_of(const struct language *language, const struct builtin *row)
{
    bool has = !(class_of(row) & IR_NUMERICS);
    for (unsigned base = 0; base < IR_BASE_COUNT; base++)
        has |= class_of(row) & BIT(base) && language_has(language, language_feature_of(base));
    return has;
}

bool
is_builtin_function(const struct language *language, struct atom *name)
{
    for (const struct builtin *row = first_row(name); row < builtins_end; row = next_row(row)) {
        if (language_has(language, row->feature) && has_types_of(language, row) &&
            language_stage_in(language, stages_of(language, row)))
            return true;
    }
    return false;
}

void
list_builtin_functions(const struct language *language, struct name_sink *sink)
{
    for (const struct builtin *row = builtins; row < builtins_end; row++) {
        if (!language_is_foreign(language, row->feature))
            sink->take(sink, builtin_name(row));
    }
}

/* ---- From a row to candidates */

static const ir_type *
vector_of(const struct overload_query *query, ir_base base, uint32_t count)
{
    return count > 4 ? ir_long_vector_type(query->types, base, count) : ir_vector_type(base, count);
}

static const ir_type *
result_of(const struct overload_query *query, const struct builtin *row, const ir_type *generic)
{
    if (row->form != BUILTIN_REPACK)
        return ir_operand_type(signature_of(row)->result, generic);
    return vector_of(query, row->second_op,
                     row->repacked * ir_bit_size(generic->base) / ir_bit_size(row->second_op));
}

static bool
has_int64_argument(const struct overload_query *query)
{
    ir_class classes = 0;
    for (uint32_t i = 0; i < query->count; i++)
        classes |= query->arguments[i]->class_bits;
    return classes & IR_INTEGERS_64;
}

/* Whether the overload lacks nothing but 64-bit integers, or the names that repack them. */
static bool
needs_only_int64(const struct overload_query *query, const struct builtin *row, ir_class classes)
{
    if (row->feature == FEATURE_INT64)
        return true;
    if (!(classes & IR_INTEGERS_64) || classes & IR_SMALL)
        return false;
    /* It is to be no rival to the overloads that narrower arguments already have. */
    bool is_rival = class_of(row) & IR_INTEGERS_32 && !has_int64_argument(query);
    return row->form == BUILTIN_REPACK ||
           (!is_rival && language_has(query->language, row->feature));
}

/* The first that is missing, of the features of the row and of its types. */
static enum feature
feature_of(const struct overload_query *query, const struct builtin *row, const ir_type *generic,
           const ir_type *result)
{
    const struct language *language = query->language;
    if (language_has(language, FEATURE_INT64_FUNCTIONS) &&
        needs_only_int64(query, row, generic->class_bits | result->class_bits))
        return FEATURE_INT64_FUNCTIONS;
    if (!language_has(language, row->feature) ||
        !((generic->class_bits | result->class_bits) & (IR_WIDE | IR_SMALL)))
        return row->feature;
    if (ir_is_small(result) && !language_has(language, language_feature_of(result->base)))
        return language_feature_of(result->base);
    return ir_is_wide(generic) || ir_is_small(generic) ? language_feature_of(generic->base)
                                                       : row->feature;
}

static const ir_type *
parameter_type(const struct overload_query *query, ir_operand operand, const ir_type *generic)
{
    const ir_type *type = ir_operand_type(operand, generic);
    return ir_length_of(operand) ? ir_array_type(query->types, type, ir_length_of(operand), NULL)
                                 : type;
}

static bool
offer_instance(struct overload_query *query, const struct builtin *row, const ir_type *generic)
{
    static const uint8_t passings[] = {[IR_PASS_VALUE] = PASS_IN,
                                       [IR_PASS_CONSTANT] = PASS_IN,
                                       [IR_PASS_PLACE] = PASS_PLACE,
                                       [IR_PASS_OUT] = PASS_OUT};
    const ir_signature *signature = signature_of(row);
    const ir_intrinsic_info *info = intrinsic_of(row);
    struct candidate candidate = {.result = result_of(query, row, generic),
                                  .builtin = row,
                                  .stages = stages_of(query->language, row)};
    candidate.feature = feature_of(query, row, generic, candidate.result);
    /* GLSL spells an ordering as several arguments, which offer_ordered() adds. */
    unsigned count = signature->count - (info && ir_is_ordered(info));
    for (const ir_operand *operand = signature->operands; candidate.count < count; operand++)
        add_parameter(query, &candidate,
                      (struct parameter){parameter_type(query, *operand, generic),
                                         passings[ir_passing_of(*operand)], 0});
    if (!info || !(ir_is_ordered(info) || info->traits & HAS_ORDERED_FORM))
        return query->offer(query, &candidate);
    candidate.feature = atomic_feature(query->language, generic->base, candidate.feature);
    return offer_ordered(query, &candidate);
}

/* The shape that the arguments give T, or NULL if they give it none that the row has. */
static const ir_type *
shape_of_call(const struct overload_query *query, const struct builtin *row)
{
    const ir_signature *signature = signature_of(row);
    /* An atomic may have more, for its scope and semantics. */
    bool may_have_more = intrinsic_of(row) && intrinsic_of(row)->traits & IS_ATOMIC;
    if (query->count < signature->count || (query->count > signature->count && !may_have_more))
        return NULL;
    const ir_type *shape = ir_infer_generic(signature, query->arguments);
    if (row->form == BUILTIN_REPACK && shape->components != row->repacked)
        return NULL;
    return shape->class_bits & signature->class_bits & IR_ANY_SHAPE ? shape : NULL;
}

/* In a list of candidates, one shape stands for all of a row's: the widest that the call has. */
static const ir_type *
shape_to_list(const struct overload_query *query, const struct builtin *row)
{
    if (row->form == BUILTIN_REPACK)
        return vector_of(query, IR_BASE_FLOAT, row->repacked);
    const ir_type *widest = NULL;
    for (uint32_t i = 0; i < query->count; i++) {
        const ir_type *type = query->arguments[i];
        if (type->class_bits & class_of(row) & IR_ANY_SHAPE &&
            (!widest || type->components > widest->components))
            widest = type;
    }
    if (widest)
        return widest;
    if (class_of(row) & IR_MATRICES)
        return ir_matrix_type(IR_BASE_FLOAT, 4, 4);
    return ir_vector_type(IR_BASE_FLOAT, class_of(row) & IR_VEC3S ? 3 : 1);
}

/* No implicit conversion is to come before it or after it, so the call checks the types itself. */
static bool
offer_conversion(struct overload_query *query, const struct builtin *row)
{
    struct candidate candidate = {
        .result = &ir_void_type, .builtin = row, .stages = row->stages, .feature = row->feature};
    if (query->count != 2)
        return false;
    add_parameter(query, &candidate, (struct parameter){query->arguments[0], PASS_OUT, 0});
    add_parameter(query, &candidate, (struct parameter){query->arguments[1], PASS_IN, 0});
    return query->offer(query, &candidate);
}

static bool
offer_row(struct overload_query *query, const struct builtin *row)
{
    if (is_texture_function(row))
        return offer_texture_function(query, row);
    if (row->form == BUILTIN_TO_YUV || row->form == BUILTIN_TO_RGB)
        return offer_yuv_conversion(query, row);
    if (!class_of(row))
        return row->form == BUILTIN_CONVERSION ? offer_conversion(query, row)
                                               : offer_instance(query, row, &ir_void_type);
    const ir_type *shape = (query->is_listing ? shape_to_list : shape_of_call)(query, row);
    if (!shape)
        return false;
    ir_class bases =
        query->is_listing ? IR_NUMERICS : BIT(shape->base) | ir_base_infos[shape->base].converts_to;
    for (bases &= class_of(row); bases; bases &= bases - 1) {
        if (offer_instance(query, row, ir_with_base(shape, (ir_base)__builtin_ctzll(bases))))
            return true;
    }
    return false;
}

void
offer_builtin_functions(struct overload_query *query, struct atom *name)
{
    const struct builtin *row = first_row(name);
    while (row < builtins_end && !offer_row(query, row))
        row = next_row(row);
}
