/* Finding the built-in functions that a call may mean. */
#include "glsl/builtin_functions.h"

#include "ir/pattern.h"

enum {
    IR_WHOLES = IR_INTEGERS | IR_BOOLS,
    IR_WHOLES_32 = IR_INTEGERS_32 | IR_BOOLS,
    IR_SMALL_INTEGERS = IR_SMALL & IR_INTEGERS,
    IR_SIZED_INTEGERS = IR_INTEGERS & ~IR_INTEGERS_32,
    IR_INTEGERS_FROM_16 = IR_INTEGERS & ~IR_INTEGERS_8,
    IR_NUMBERS_FROM_16 = IR_NUMBERS & ~IR_INTEGERS_8,
};

#define ROW(name, pattern, form, op, second, feature, stages, traits, class_bits) \
    {name, pattern, op, second, BUILTIN_##form, FEATURE_##feature, stages, traits, class_bits},
#define STAGED(name, pattern, bases, shapes, op, feature, stages) \
    ROW(name, pattern, OPERATION, IR_OP_##op, 0, feature, stages, 0, IR_##bases | IR_##shapes)
#define FUNCTION(name, pattern, bases, shapes, op, feature) \
    STAGED(name, pattern, bases, shapes, op, feature, IN_ALL)
#define REVERSED(name, pattern, bases, shapes, op, feature) \
    ROW(name, pattern, REVERSED, IR_OP_##op, 0, feature, IN_ALL, 0, IR_##bases | IR_##shapes)
#define PAIR(name, pattern, bases, first, second, feature)                      \
    ROW(name, pattern, PAIR, IR_OP_##first, IR_OP_##second, feature, IN_ALL, 0, \
        IR_##bases | IR_GENTYPES)
#define REPACK(name, from, shape, to)                                               \
    ROW(name, "*:T", REPACK, IR_OP_REPACK, IR_BASE_##to, EXPLICIT_TYPES, IN_ALL, 0, \
        BIT(IR_BASE_##from) | IR_##shape)
#define FIXED(name, pattern, op, feature, stages) \
    ROW(name, pattern, OPERATION, IR_OP_##op, 0, feature, stages, 0, 0)
#define TEXTURE(name, op, traits, feature) \
    ROW(name, "", TEXTURE, IR_TEXTURE_##op, 0, feature, IN_ALL, traits, 0)
#define OLD(name, op, dimension, traits, feature)                                \
    ROW(name, "", TEXTURE, IR_TEXTURE_##op, IR_DIM_##dimension, feature, IN_ALL, \
        TEXTURE_OLD | (traits), 0)
#define SPECIAL(name, pattern, class_bits, form, feature, stages) \
    ROW(name, pattern, form, 0, 0, feature, stages, 0, class_bits)
#define TEXEL(name, op, feature) \
    ROW(name, "", TEXEL, IR_TEXTURE_TEXEL, IR_OP_##op, feature, IN_ALL, TEXTURE_OF_IMAGE, 0)

static const struct builtin builtins[] = {
#include "glsl/builtin_functions.def"
};

static const struct builtin *const builtins_end = builtins + COUNT_OF(builtins);

/* The first row of this name, or the end. The atom remembers it. */
static const struct builtin *
first_row(struct atom *name)
{
    if (!name->builtin) {
        const struct builtin *row = SORTED_FIND(builtins, name->text);
        name->builtin = (uint16_t)((row ? row : builtins_end) - builtins + 1);
    }
    return &builtins[name->builtin - 1];
}

static const struct builtin *
next_row(const struct builtin *row)
{
    return row + 1 < builtins_end && memcmp(row->name, row[1].name, sizeof row->name) == 0
               ? row + 1
               : builtins_end;
}

bool
is_builtin_function_anywhere(struct atom *name)
{
    return first_row(name) < builtins_end;
}

/* A row for doubles or float16_t alone is not there for a shader that has no such numbers. */
static bool
has_types_of(const struct checker *checker, const struct builtin *row)
{
    bool has = !(row->class_bits & IR_NUMERICS);
    for (unsigned base = 0; base < IR_BASE_COUNT; base++)
        has |= row->class_bits & BIT(base) && HAS(language_feature_of(base));
    return has;
}

bool
is_builtin_function(const struct checker *checker, struct atom *name)
{
    for (const struct builtin *row = first_row(name); row < builtins_end; row = next_row(row)) {
        if (HAS(row->feature) && has_types_of(checker, row) && in_stages(checker, row->stages))
            return true;
    }
    return false;
}

void
suggest_builtin_functions(const struct checker *checker, struct suggestion *suggestion)
{
    for (const struct builtin *row = builtins; row < builtins_end; row++) {
        if (!language_is_foreign(checker->language, row->feature))
            suggestion_offer(suggestion, row->name);
    }
}

/* ---- From a pattern to signatures */

static const ir_type *
result_of(const struct builtin *row, const ir_type *generic)
{
    if (row->form != BUILTIN_REPACK)
        return ir_pattern_type(row->pattern[0], generic);
    return ir_vector_type(row->second_op,
                          generic->rows * ir_bit_size(generic->base) / ir_bit_size(row->second_op));
}

static bool
has_int64_argument(const struct arguments *arguments)
{
    ir_class classes = 0;
    for (uint32_t i = 0; i < arguments->count; i++)
        classes |= arguments->items[i].value->type->class_bits;
    return classes & IR_INTEGERS_64;
}

/* Whether the overload lacks nothing but 64-bit integers, or the names that repack them. */
static bool
needs_only_int64(const struct resolution *resolution, const struct builtin *row, ir_class classes)
{
    if (row->feature == FEATURE_INT64)
        return true;
    if (!(classes & IR_INTEGERS_64) || classes & IR_SMALL)
        return false;
    /* It is to be no rival to the overloads that narrower arguments already have. */
    bool is_rival = row->class_bits & IR_INTEGERS_32 && !has_int64_argument(resolution->arguments);
    return row->form == BUILTIN_REPACK ||
           (!is_rival && language_has(resolution->checker->language, row->feature));
}

/* The first that is missing, of the features of the row and of its types. */
static enum feature
feature_of(const struct resolution *resolution, const struct builtin *row, const ir_type *generic,
           const ir_type *result)
{
    const struct checker *checker = resolution->checker;
    if (HAS(FEATURE_INT64_FUNCTIONS) &&
        needs_only_int64(resolution, row, generic->class_bits | result->class_bits))
        return FEATURE_INT64_FUNCTIONS;
    if (!HAS(row->feature) || !((generic->class_bits | result->class_bits) & (IR_WIDE | IR_SMALL)))
        return row->feature;
    if (ir_is_small(result) && !HAS(language_feature_of(result->base)))
        return language_feature_of(result->base);
    return ir_is_wide(generic) || ir_is_small(generic) ? language_feature_of(generic->base)
                                                       : row->feature;
}

static bool
offer_instance(struct resolution *resolution, const struct builtin *row, const ir_type *generic)
{
    const struct checker *checker = resolution->checker;
    struct signature signature = {
        .result = result_of(row, generic), .builtin = row, .stages = row->stages};
    signature.feature = feature_of(resolution, row, generic, signature.result);
    for (const char *letter = row->pattern + IR_PATTERN_OPERANDS; *letter;
         letter++, signature.count++) {
        struct parameter *parameter = &signature.builtin_parameters[signature.count];
        parameter->type = ir_pattern_type(*letter, generic);
        if (row->form == BUILTIN_PAIR && signature.count >= ir_op_infos[row->op].operand_count)
            parameter->passing = PASS_OUT;
        else if (signature.count == 0 && ir_op_has(row->op, IR_TRAIT_ADDRESSES))
            parameter->passing = PASS_PLACE;
    }
    if (!ir_op_has(row->op, IR_TRAIT_ATOMIC | IR_TRAIT_ORDERED) || strchr(row->pattern, 'a'))
        return offer_signature(resolution, &signature);
    signature.feature = atomic_feature(checker, generic->base, signature.feature);
    return offer_ordered(resolution, &signature, row->op);
}

/* The shape that the arguments give T, or NULL if they give it none that the row has. */
static const ir_type *
shape_of_call(const struct resolution *resolution, const struct builtin *row)
{
    const char *letters = row->pattern + IR_PATTERN_OPERANDS;
    const ir_type *types[MOST_BUILTIN_PARAMETERS];
    size_t count = strlen(letters);
    /* An atomic may have more, for its scope and semantics. */
    if (resolution->arguments->count < count ||
        (resolution->arguments->count > count && !ir_op_has(row->op, IR_TRAIT_ATOMIC)))
        return NULL;
    for (size_t i = 0; i < count; i++)
        types[i] = resolution->arguments->items[i].value->type;
    const ir_type *shape = ir_pattern_generic(letters, types);
    return shape->class_bits & row->class_bits & IR_ANY_SHAPE ? shape : NULL;
}

/* In a list of candidates, one shape stands for all of a row's: the widest that the call has. */
static const ir_type *
shape_to_list(const struct resolution *resolution, const struct builtin *row)
{
    const ir_type *widest = NULL;
    for (uint32_t i = 0; i < resolution->arguments->count; i++) {
        const ir_type *type = resolution->arguments->items[i].value->type;
        if (type->class_bits & row->class_bits & IR_ANY_SHAPE &&
            (!widest || type->components > widest->components))
            widest = type;
    }
    if (widest)
        return widest;
    if (row->form == BUILTIN_REPACK && !(row->class_bits & IR_SCALARS))
        return ir_vector_type(IR_BASE_FLOAT, row->class_bits & IR_VEC2S ? 2 : 4);
    if (row->class_bits & IR_MATRICES)
        return ir_matrix_type(IR_BASE_FLOAT, 4, 4);
    return ir_vector_type(IR_BASE_FLOAT, row->class_bits & IR_VEC3S ? 3 : 1);
}

static bool
offer_row(struct resolution *resolution, const struct builtin *row)
{
    if (row->form >= BUILTIN_TEXTURE)
        return offer_texture_function(resolution, row);
    if (!row->class_bits)
        return offer_instance(resolution, row, &ir_void_type);
    const ir_type *shape =
        (resolution->is_listing ? shape_to_list : shape_of_call)(resolution, row);
    if (!shape)
        return false;
    ir_class bases = resolution->is_listing
                         ? IR_NUMERICS
                         : BIT(shape->base) | ir_base_infos[shape->base].converts_to;
    for (ir_base base = 0; base < IR_BASE_COUNT; base++) {
        if (row->class_bits & bases & BIT(base) &&
            offer_instance(resolution, row, ir_with_base(shape, base)))
            return true;
    }
    return false;
}

void
offer_builtin_functions(struct resolution *resolution, struct atom *name)
{
    const struct builtin *row = first_row(name);
    while (row < builtins_end && !offer_row(resolution, row))
        row = next_row(row);
}
