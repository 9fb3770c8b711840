/* The overloads that extensions add to atomics and barriers: more numbers, scopes and semantics. */
#include "glsl/builtins/functions.h"

enum feature
atomic_feature(const struct language *language, ir_base base, enum feature of_row)
{
    if (!language_has(language, of_row))
        return of_row;
    if (BIT(base) & IR_REALS)
        return FEATURE_FLOAT_ATOMICS;
    return BIT(base) & IR_INTEGERS_64 ? FEATURE_INT64_ATOMICS : of_row;
}

/* For the overloads that came later than the first of their kind of number. */
static enum feature
later_feature(const struct candidate *candidate, ir_intrinsic_id ordered)
{
    bool is_later = candidate->parameters->type->base == IR_BASE_FLOAT16 ||
                    ordered == INTRINSIC_ORDERED_MIN || ordered == INTRINSIC_ORDERED_MAX;
    if (candidate->feature == FEATURE_FLOAT_ATOMICS && is_later)
        return FEATURE_FLOAT_ATOMICS_2;
    return candidate->feature == FEATURE_INT64_ATOMICS && is_texture_function(candidate->builtin)
               ? FEATURE_INT64_IMAGES
               : candidate->feature;
}

/* GL_NV_shader_atomic_fp16_vector, 8.11 and 8.12 */
static bool
offer_for_vector(struct overload_query *query, struct candidate *candidate)
{
    candidate->feature = FEATURE_HALF_VECTOR_ATOMICS;
    return candidate->result->base == IR_BASE_FLOAT16 && query->offer(query, candidate);
}

/* GL_KHR_memory_scope_semantics: a scope, and then a pair of storage and semantics. */
bool
offer_ordered(struct overload_query *query, struct candidate *candidate)
{
    const ir_intrinsic_info *info = intrinsic_of(candidate->builtin);
    ir_intrinsic_id id = ir_ordered_form(info)->id;
    if (info->traits & IS_ATOMIC && ir_is_vector(candidate->result))
        return offer_for_vector(query, candidate);
    if (info->traits & IS_ATOMIC)
        candidate->feature = later_feature(candidate, id);
    if (!ir_is_ordered(info) && query->offer(query, candidate))
        return true;
    candidate->ordering_count = id == INTRINSIC_ORDERED_COMPARE_SWAP ? 5
                                : ir_has_execution_scope(id)         ? 4
                                                                     : 3;
    for (unsigned i = 0; i < candidate->ordering_count; i++)
        add_parameter(query, candidate, (struct parameter){.type = ir_scalar_type(IR_BASE_INT)});
    /* That extension has its own overloads for 64-bit integers. */
    if (language_has(query->language, candidate->feature) ||
        candidate->feature == FEATURE_INT64_ATOMICS)
        candidate->feature = FEATURE_MEMORY_SCOPES;
    return query->offer(query, candidate);
}
