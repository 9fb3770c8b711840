/*
 * Constructors, casts and initializer lists (GLSL 4.60, 5.4). A vector or a matrix is filled with
 * the components of its arguments in order; an array or a struct takes one argument for each part.
 */
#include "glsl/builtins/yuv.h"
#include "glsl/check/calls.h"
#include "glsl/check/expressions.h"
#include "glsl/check/handles.h"
#include "glsl/check/heaps.h"
#include "glsl/check/interface.h"
#include "glsl/check/parametric.h"
#include "glsl/check/rays.h"
#include "glsl/check/types.h"
#include "ir/minifloats.h"

/* ---- Scalars, vectors and matrices */

/* Pours components into the columns of a matrix, or into a vector. */
struct filling {
    ir_builder *builder;
    const ir_type *type;
    ir_list columns, parts;
    unsigned filled;
    unsigned room; /* the type's components, if it knows their number */
};

static bool
is_full(const struct filling *filling)
{
    return filling->filled == filling->room;
}

static void
pour_vector(struct filling *filling, ir_rvalue *vector)
{
    ir_builder *builder = filling->builder;
    const ir_type *type = filling->type,
                  *column = ir_is_matrix(type) ? ir_part_type(type, 0) : type;
    unsigned rows = ir_is_matrix(type) ? type->rows : filling->room,
             count = MIN(vector->type->rows, filling->room - filling->filled);
    bool straddles = filling->filled % rows + count > rows;
    if (straddles)
        vector = ir_keep(builder, vector);
    for (unsigned first = 0, run; first < count; first += run) {
        run = MIN(count - first, rows - filling->filled % rows);
        ir_rvalue *part =
            ir_build_slice(builder, straddles ? ir_reuse(builder, vector) : vector, first, run);
        ir_append(&filling->parts, ir_build_convert(builder, part, filling->type->base));
        filling->filled += run;
        if (filling->filled % rows == 0) {
            ir_append(&filling->columns, ir_build_construct(builder, column, filling->parts));
            filling->parts = (ir_list){0};
        }
    }
}

static void
pour(struct filling *filling, ir_rvalue *value)
{
    bool takes_runs =
        !(filling->type->contains & (IR_COOPERATIVE_VECTORS | IR_SPECIALIZED_VECTORS));
    if (ir_is_scalar(value->type) || (ir_is_vector(value->type) && takes_runs)) {
        pour_vector(filling, value);
        return;
    }
    value = ir_keep(filling->builder, value);
    uint32_t count = ir_is_uncounted(value->type) ? UINT32_MAX : ir_part_count(value->type);
    for (uint32_t i = 0; i < count && !is_full(filling); i++)
        pour(filling, ir_build_part(filling->builder, ir_reuse(filling->builder, value), i));
}

/* From a scalar on the diagonal, or from the corner of another matrix with the identity around. */
static ir_rvalue *
construct_matrix_from_one(ir_builder *builder, const ir_type *type, ir_rvalue *source)
{
    if (ir_with_base(source->type, type->base) == type)
        return ir_build_convert(builder, source, type->base);
    struct filling filling = {.builder = builder, .type = type, .room = type->components};
    const ir_type *scalar = ir_scalar_type(type->base);
    bool is_diagonal = ir_is_scalar(source->type);
    source = ir_keep(builder, is_diagonal ? ir_build_convert(builder, source, type->base) : source);
    for (unsigned column = 0; column < type->columns; column++) {
        unsigned copied = !is_diagonal && column < source->type->columns
                              ? MIN(source->type->rows, type->rows)
                              : 0;
        if (copied)
            pour_vector(&filling,
                        ir_build_slice(builder,
                                       ir_build_part(builder, ir_reuse(builder, source), column), 0,
                                       copied));
        for (unsigned row = copied; row < type->rows; row++)
            pour_vector(&filling, is_diagonal && row == column
                                      ? ir_reuse(builder, source)
                                      : ir_build_number(builder, scalar, row == column));
    }
    return ir_build_construct(builder, type, filling.columns);
}

/* For a vector that a specialization constant sizes: as many as are given, or 0 if that is open. */
static unsigned
components_given(const struct arguments *arguments)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < arguments->count; i++) {
        if (ir_is_uncounted(arguments->items[i].value->type))
            return 0;
        count += arguments->items[i].value->type->components;
    }
    return count <= IR_LONGEST_VECTOR ? (unsigned)count : 0;
}

/* GLSL 4.60, 5.4.2: each argument must give at least one component. */
static ir_rvalue *
construct_from_components(struct checker *checker, const ir_type *type,
                          const struct arguments *arguments, source_place place)
{
    struct filling filling = {.builder = &checker->builder,
                              .type = type,
                              .room = ir_is_uncounted(type) ? components_given(arguments)
                                                            : type->components};
    if (ir_is_uncounted(type) && filling.room < 2)
        return FAIL(checker, INVALID_CONSTRUCTOR, place,
                    "%s cannot be made from a vector of another size", A_TYPE(checker, type));
    for (const struct argument *argument = arguments->items;
         argument < arguments->items + arguments->count; argument++) {
        if (is_full(&filling))
            return FAIL_IN(checker, INVALID_CONSTRUCTOR, argument->source,
                           "this argument is one too many for %s", A_TYPE(checker, type));
        if (ir_is_matrix(type) && ir_is_matrix(argument->value->type))
            return FAIL_IN(checker, INVALID_CONSTRUCTOR, argument->source,
                           "a matrix that is made from a matrix takes no other arguments");
        pour(&filling, argument->value);
    }
    if (!is_full(&filling))
        return FAIL(checker, INVALID_CONSTRUCTOR, place, "%s needs %u components, but there are %u",
                    A_TYPE(checker, type), type->components, filling.filled);
    return ir_build_construct(filling.builder, type, filling.columns);
}

/* GL_EXT_bfloat16 and its kin, 5.4.1 */
static bool
check_components(struct checker *checker, const ir_type *type, const struct argument *argument)
{
    const ir_type *own = argument->value->type;
    bool needs_constant =
        type->class_bits & IR_MICROSCALING && own->class_bits & IR_NUMERICS & ~IR_BOOLS;
    /* With GL_EXT_long_vector, a vec4 may have been spelt as vector<float, 4>. */
    bool is_shut_in = own->class_bits & IR_COOPERATIVE_VECTORS &&
                      !(type->class_bits & IR_COOPERATIVE_VECTORS) &&
                      !(type->class_bits & IR_VECTORS && HAS(checker, FEATURE_LONG_VECTORS));
    if ((ir_is_numeric(own) && !is_shut_in && ir_base_converts(own->base, type->base)) ||
        (needs_constant && ir_constant_of(argument->value)))
        return true;
    ERROR_IN(checker, INVALID_CONSTRUCTOR, argument->source, "%s cannot be made from %s%s",
             A_TYPE(checker, type), A_TYPE(checker, own),
             needs_constant ? " that is not a constant" : "");
    return false;
}

/* GL_EXT_long_vector, 4.1.5, and GL_NV_cooperative_vector, 5.4.X. NULL if the sizes differ. */
static ir_rvalue *
construct_long_from_one(ir_builder *builder, const ir_type *type, ir_rvalue *value)
{
    if (ir_is_scalar(value->type))
        return ir_build_filled(builder, type, ir_build_convert(builder, value, type->base));
    const ir_type *converted = ir_with_base(value->type, type->base);
    if (converted != type && !ir_operation_type(IR_OP_RECAST, &converted, type))
        return NULL;
    value = ir_build_convert(builder, value, type->base);
    return converted == type ? value : ir_build_typed(builder, IR_OP_RECAST, type, &value);
}

static ir_rvalue *
construct_numeric(struct checker *checker, const ir_type *type, const struct arguments *arguments,
                  source_place place)
{
    static const uint8_t xxxx[4] = {0};
    for (const struct argument *argument = arguments->items;
         argument < arguments->items + arguments->count; argument++) {
        ir_class classes = argument->value->type->class_bits | type->class_bits;
        if (classes & ~(ir_class)(IR_COMPARABLES | IR_GENTYPES | IR_MATRICES) &&
            !check_components(checker, type, argument))
            return ir_build_error(&checker->builder);
    }
    ir_builder *builder = builder_at(checker, place);
    ir_rvalue *first = arguments->items[0].value;
    if (ir_is_matrix(type) && ir_is_matrix(first->type))
        (void)REQUIRE(checker, FEATURE_MATRIX_FROM_MATRIX, place,
                      "a matrix that is made from a matrix");
    if (arguments->count == 1 && ir_is_matrix(type) &&
        first->type->class_bits & (IR_SCALARS | IR_MATRICES))
        return construct_matrix_from_one(builder, type, first);
    ir_rvalue *whole = arguments->count == 1 && ir_is_long(type)
                           ? construct_long_from_one(builder, type, first)
                           : NULL;
    if (whole)
        return whole;
    if (arguments->count == 1 && ir_is_scalar(first->type))
        return ir_build_swizzle(builder, ir_build_convert(builder, first, type->base), xxxx,
                                type->rows);
    return construct_from_components(checker, type, arguments, place);
}

/* What the shader can only store is taken apart and put together at 32 bits. */
static ir_rvalue *
construct_stored(struct checker *checker, const ir_type *type, const struct arguments *arguments,
                 source_place place)
{
    for (struct argument *argument = arguments->items;
         argument < arguments->items + arguments->count; argument++) {
        const ir_type *own = argument->value->type;
        if (ir_is_only_stored(checker->shader, own))
            argument->value = ir_build_convert(builder_at(checker, place), argument->value,
                                               ir_base_of_32_bits(own->base));
    }
    if (!ir_is_only_stored(checker->shader, type))
        return construct_numeric(checker, type, arguments, place);
    ir_rvalue *wide = construct_numeric(checker, ir_with_base(type, ir_base_of_32_bits(type->base)),
                                        arguments, place);
    return is_error(wide) ? wide : ir_build_convert(&checker->builder, wide, type->base);
}

/* ---- Whole parts: arrays, structs, and anything in braces */

/* Whether a value's type is the wanted one, with sizes wherever that has none. */
static bool
supplies_sizes(const ir_type *wanted, const ir_type *type)
{
    for (; ir_is_array(wanted) && ir_is_array(type);
         wanted = wanted->element, type = type->element) {
        if (ir_is_unsized(type) ||
            (!ir_is_unsized(wanted) &&
             (wanted->length != type->length || wanted->length_variable != type->length_variable)))
            return false;
    }
    return wanted == type;
}

static ir_rvalue *
fit_to(struct checker *checker, ir_rvalue *value, const ir_type *type)
{
    if (type->contains & IR_UNSIZED_ARRAYS && !is_error(value))
        return supplies_sizes(type, value->type) ? value : NULL;
    return try_to_convert(checker, value, type);
}

static const char *
describe_part(struct checker *checker, const ir_type *whole, uint32_t index)
{
    if (ir_is_struct(whole))
        return arena_format(checker->arena, "the member '%s'", whole->fields[index].name);
    return arena_format(checker->arena, "each part of %s", A_TYPE(checker, whole));
}

/* GLSL 4.60, 5.4.3 and 5.4.4: one argument for each member or element. */
static ir_rvalue *
construct_from_parts(struct checker *checker, const ir_type *type,
                     const struct arguments *arguments, source_place place)
{
    if (ir_is_array(type) && supplies_sizes(type->element, arguments->items[0].value->type))
        type = ir_array_type(&checker->shader->types, arguments->items[0].value->type, type->length,
                             type->length_variable);
    if (ir_is_unsized(type))
        type = check_type_limits(
            checker, ir_array_type(&checker->shader->types, type->element, arguments->count, NULL),
            place);
    if (ir_is_error(type))
        return ir_build_error(&checker->builder);
    if (arguments->count != ir_part_count(type))
        return FAIL(checker, INVALID_CONSTRUCTOR, place, "%s has %u parts, but there are %u",
                    A_TYPE(checker, type), ir_part_count(type), arguments->count);

    ir_list parts = {0};
    for (uint32_t i = 0; i < arguments->count; i++) {
        const struct argument *argument = &arguments->items[i];
        ir_rvalue *part = fit_to(checker, argument->value, ir_part_type(type, i));
        if (!part)
            return report_mismatch(checker, argument->value, ir_part_type(type, i),
                                   argument->source, describe_part(checker, type, i));
        ir_append(&parts, part);
    }
    if (!(ir_is_struct(type) ? check_copied_whole : check_whole)(checker, type, place,
                                                                 "constructed"))
        return ir_build_error(&checker->builder);
    if (type->components > LIMIT_VALUE_COMPONENTS)
        return FAIL(checker, LIMIT, place,
                    "a value that is constructed can have %d components at most",
                    LIMIT_VALUE_COMPONENTS);
    return ir_build_construct(builder_at(checker, place), type, parts);
}

/* GL_EXT_null_initializer */
bool
check_null_initializer(struct checker *checker, const ir_type *type, source_place place)
{
    if (ir_is_error(type) ||
        !REQUIRE(checker, FEATURE_NULL_INITIALIZERS, place, "an empty initializer"))
        return false;
    bool has_zero = ir_has_constants(type);
    if (!has_zero)
        ERROR(checker, INVALID_INITIALIZER, place, "%s cannot have an empty initializer",
              A_TYPE(checker, type));
    return has_zero;
}

static ir_rvalue *
construct_null(struct checker *checker, const ir_type *type, source_place place)
{
    if (!check_null_initializer(checker, type, place) ||
        !check_whole(checker, type, place, "constructed"))
        return ir_build_error(&checker->builder);
    if (type->components > LIMIT_VALUE_COMPONENTS)
        return FAIL(checker, LIMIT, place,
                    "a value that is constructed can have %d components at most",
                    LIMIT_VALUE_COMPONENTS);
    return ir_build_splat(builder_at(checker, place), type, (ir_scalar){0});
}

/* GLSL 4.60, 4.1.11 */
static ir_rvalue *
check_initializer_list(struct checker *checker, struct ast_expression *list, const ir_type *type)
{
    source_place place = list->node.place;
    if (!list->right)
        return construct_null(checker, type, place);
    if (ir_is_error(type) || !REQUIRE(checker, FEATURE_PACK_420, place, "an initializer in braces"))
        return ir_build_error(&checker->builder);
    if ((!ir_is_array(type) && ir_part_count(type) == 0) || ir_is_uncounted(type))
        return FAIL(checker, INVALID_INITIALIZER, place, "%s has no parts, so it takes no braces",
                    A_TYPE(checker, type));

    struct arguments parts = make_room_for_arguments(checker, list->right);
    uint32_t index = 0;
    enter_nesting(checker, place);
    AST_FOR_EACH (ast_expression, item, list->right) {
        const ir_type *part = !ir_is_struct(type) || index < type->length
                                  ? ir_part_type(type, index)
                                  : &ir_error_type;
        ir_rvalue *value = item->kind == AST_LIST ? check_initializer_list(checker, item, part)
                                                  : check_expression(checker, item);
        parts.items[index++] = (struct argument){value, item, current_mark(checker)};
    }
    leave_nesting(checker);
    if (ir_is_struct(type) && parts.count > type->length)
        return FAIL(checker, INVALID_INITIALIZER, place, "%s has %u parts, but there are %u",
                    A_TYPE(checker, type), type->length, parts.count);
    read_arguments(checker, &parts);
    return parts.has_error ? ir_build_error(&checker->builder)
                           : construct_from_parts(checker, type, &parts, place);
}

ir_rvalue *
check_initializer(struct checker *checker, struct ast_expression *initializer, const ir_type *type,
                  const char *name)
{
    if (initializer->kind == AST_LIST)
        return check_initializer_list(checker, initializer, type);
    source_place place = ast_start(initializer);
    ir_rvalue *value = check_value(checker, initializer), *fitted = fit_to(checker, value, type);
    if (!fitted)
        return report_mismatch(checker, value, type, initializer,
                               arena_format(checker->arena, "'%s'", name));
    return check_copied_whole(checker, fitted->type, place, "an initializer")
               ? fitted
               : ir_build_error(&checker->builder);
}

/* ---- sampler2D(texture, sampler) */

/* GLSL 4.60, 5.4.5 */
static ir_rvalue *
construct_sampler(struct checker *checker, const ir_type *type, const struct arguments *arguments,
                  source_place place)
{
    if (arguments->count == 2) {
        ir_rvalue *operands[] = {arguments->items[0].value, arguments->items[1].value};
        if (ir_operation_type(IR_OP_COMBINE,
                              (const ir_type *[]){operands[0]->type, operands[1]->type}, type))
            return ir_build_typed(builder_at(checker, place), IR_OP_COMBINE, type, operands);
    }
    return FAIL(checker, INVALID_CONSTRUCTOR, place, "%s is made from %s and a 'sampler'",
                A_TYPE(checker, type), A_TYPE(checker, ir_texture_of_sampler(type)));
}

ir_rvalue *
check_constructor(struct checker *checker, struct ast_expression *call)
{
    source_place place = ast_start(call);
    const ir_type *type = check_type(checker, call->left);
    struct arguments arguments = check_arguments(checker, call->right);
    read_arguments(checker, &arguments);
    if (arguments.has_error || ir_is_error(type) || refuses_buffer_type(checker, type, place))
        return ir_build_error(&checker->builder);
    /* GL_NV_explicit_typecast, 5.11 */
    if (call->kind == AST_CAST && !ir_is_numeric(type) && !ir_is_reference(type))
        return FAIL(checker, INVALID_CONSTRUCTOR, place, "nothing can be cast to %s",
                    A_TYPE(checker, type));
    if (type->kind == IR_TYPE_TEXTURE)
        return FAIL(checker, MISUSED_NAME, place,
                    "in GLSL for Vulkan '%s' is a type, not a function; use texture()",
                    type->keyword);
    if (type->kind == IR_TYPE_ACCELERATION_STRUCTURE)
        return construct_acceleration_structure(checker, &arguments, place);
    if (type->kind == IR_TYPE_SAMPLER && !is_gl(checker))
        return construct_sampler(checker, type, &arguments, place);
    ir_rvalue *handle =
        HAS(checker, FEATURE_BINDLESS) ? convert_handle(checker, type, &arguments, place) : NULL;
    if (handle)
        return handle;
    if (ir_is_reference(type) || (ir_is_numeric(type) && arguments.count > 0 &&
                                  ir_is_reference(arguments.items[0].value->type)))
        return convert_reference(checker, type, &arguments, place);
    if (ir_is_cooperative(type))
        return construct_cooperative(checker, type, &arguments, place);
    if ((!ir_is_numeric(type) && !ir_is_aggregate(type)) || type == &yuv_standard_type)
        return FAIL(checker, INVALID_CONSTRUCTOR, place, "%s cannot be constructed",
                    A_TYPE(checker, type));
    if (arguments.count == 0)
        return FAIL(checker, INVALID_CONSTRUCTOR, place, "the constructor of '%s' needs arguments",
                    TYPE_NAME(checker, type));
    return (ir_is_numeric(type) ? construct_stored : construct_from_parts)(checker, type,
                                                                           &arguments, place);
}
