/* Implicit conversions, as far as both ir/scalars.def and the shader's language have them. */
#include "glsl/check/expressions.h"
#include "glsl/check/handles.h"
#include "glsl/check/types.h"

/* GLSL 4.60, 4.1.10 */
static bool
base_converts(const struct checker *checker, ir_base from, ir_base to)
{
    bool is_explicit = BIT(from) & IR_SMALL || (from == IR_BASE_UINT && to == IR_BASE_INT64);
    return ir_base_infos[from].converts_to & BIT(to) &&
           HAS(checker, BIT(from) & IR_MINIFLOATS ? FEATURE_ALWAYS
                        : is_explicit             ? FEATURE_EXPLICIT_TYPES
                        : to == IR_BASE_UINT      ? FEATURE_INT_TO_UINT
                                                  : FEATURE_IMPLICIT_CONVERSIONS);
}

bool
converts_implicitly(const struct checker *checker, const ir_type *from, const ir_type *to)
{
    return from == to ||
           (ir_is_numeric(from) && ir_is_numeric(to) && ir_with_base(from, to->base) == to &&
            !(from->class_bits & IR_COOPERATIVE_VECTORS) &&
            base_converts(checker, from->base, to->base));
}

ir_rvalue *
try_to_convert(struct checker *checker, ir_rvalue *value, const ir_type *type)
{
    if (value->type == type || is_error(value))
        return value;
    if (ir_is_error(type))
        return ir_build_error(&checker->builder);
    if (!converts_implicitly(checker, value->type, type))
        return NULL;
    return ir_build_convert(builder_at(checker, value->base.place), value, type->base);
}

const char *
describe_mismatch(struct checker *checker, const ir_rvalue *value, const ir_type *type,
                  const char *what)
{
    bool only_base_differs = ir_is_numeric(value->type) && ir_is_numeric(type) &&
                             ir_with_base(value->type, type->base) == type;
    const char *hint = only_base_differs ? arena_format(checker->arena, "; convert it with %s(...)",
                                                        TYPE_NAME(checker, type))
                                         : "";
    const char *wanted = A_TYPE(checker, type), *found = A_TYPE(checker, value->type);
    if (string_equals(wanted, found))
        hint = ", which is another type of the same name";
    return arena_format(checker->arena, "%s is %s, but this is %s%s", what, wanted, found, hint);
}

ir_rvalue *
report_mismatch(struct checker *checker, const ir_rvalue *value, const ir_type *type,
                const struct ast_expression *source, const char *what)
{
    return FAIL_IN(checker, TYPE_MISMATCH, source, "%s",
                   describe_mismatch(checker, value, type, what));
}

ir_rvalue *
promote(struct checker *checker, ir_rvalue *value)
{
    if (!ir_type_in(value->type, IR_INTEGERS_8 | IR_INTEGERS_16 | IR_SCALARS))
        return value;
    return ir_build_convert(builder_at(checker, value->base.place), value, IR_BASE_INT);
}

void
balance(struct checker *checker, ir_rvalue **left, ir_rvalue **right)
{
    const ir_type *a = (*left)->type, *b = (*right)->type;
    if (a->base == b->base || !ir_is_numeric(a) || !ir_is_numeric(b) ||
        (a->class_bits | b->class_bits) & IR_COOPERATIVE_VECTORS)
        return;
    if (base_converts(checker, a->base, b->base))
        *left = ir_build_convert(builder_at(checker, (*left)->base.place), *left, b->base);
    else if (base_converts(checker, b->base, a->base))
        *right = ir_build_convert(builder_at(checker, (*right)->base.place), *right, a->base);
}

bool
check_copied_whole(struct checker *checker, const ir_type *type, source_place place,
                   const char *action)
{
    if (!ir_is_storable(type) || !(type->contains & IR_SPECIALIZED_ARRAYS))
        return check_whole(checker, type, place, action);
    TOLERATE(checker, ARRAY_SIZE, place,
             "%s should not be %s: a specialization constant gives its size", A_TYPE(checker, type),
             action);
    return true;
}

/* GLSL 4.60, 4.1.7, 4.1.9 and 5.7: what cannot be assigned or compared as a whole. */
bool
check_whole(struct checker *checker, const ir_type *type, source_place place, const char *action)
{
    const char *reason = NULL;
    if (type->contains & IR_OPAQUES && !use_as_handles(checker, type, place))
        reason = "it is or holds an opaque type";
    else if (type->contains & IR_BLOCKS)
        reason = "it is a block";
    else if (type->contains & IR_UNSIZED_ARRAYS)
        reason = "it has no size";
    else if (type->contains & IR_SPECIALIZED_ARRAYS)
        reason = "a specialization constant gives its size";
    else if (!HAS(checker, FEATURE_GLSL_120) &&
             (checker->language->is_es ? type->contains : type->class_bits) & IR_ANY(ARRAY))
        reason = "in this version, no array can";
    if (reason)
        ERROR(checker, INVALID_OPERANDS, place, "%s cannot be %s: %s", A_TYPE(checker, type),
              action, reason);
    return !reason &&
           (!ir_is_aggregate(type) ||
            require_arithmetic(checker, type, place, "an array or a struct that is taken whole"));
}
