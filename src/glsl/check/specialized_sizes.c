/*
 * Array sizes that are expressions of specialization constants. GL_KHR_vulkan_glsl makes two arrays
 * the same type only if one constant sizes both, but glslc also takes two equal expressions for the
 * same size, and shaders rely on that. So each expression has a spelling, in which a name stands
 * for what it was defined as, and the first constant with a spelling sizes all arrays that have it.
 */
#include "glsl/check/types.h"

/* A spelling is a row of numbers. Its address stands for it, which keeps each one short. */
typedef VECTOR(uint64_t) numbers;

/* What `size_spellings` can be asked for. */
enum { SPELLING_OF_CONSTANT, FIRST_WITH_SPELLING };

static const void *spelling_of(struct checker *checker, const ir_rvalue *value);

bool
is_given_by_application(const ir_variable *constant)
{
    return ir_has_layout(&constant->qualifiers, IR_LAYOUT_CONSTANT_ID);
}

static void
add_number(const struct checker *checker, numbers *row, uint64_t number)
{
    VECTOR_PUSH(checker->job->syntax_arena, row, number);
}

static void
add_details(const struct checker *checker, numbers *row, const ir_rvalue *value)
{
    const ir_constant *constant = ir_constant_of(value);
    for (uint32_t i = 0; constant && i < value->type->components; i++)
        add_number(checker, row, constant->values[i].u);
    const ir_swizzle *swizzle = ir_as_swizzle(value);
    for (unsigned i = 0; swizzle && i < swizzle->count; i++)
        add_number(checker, row, swizzle->components[i]);
    if (ir_as_dereference_record(value))
        add_number(checker, row, ir_as_dereference_record(value)->field);
    if (ir_as_expression(value))
        add_number(checker, row, ir_as_expression(value)->op);
}

static const void *
spelling_of(struct checker *checker, const ir_rvalue *value)
{
    const ir_dereference_variable *name = ir_as_dereference_variable(value);
    if (name && !ir_constant_of(value))
        return map_get(&checker->size_spellings, name->variable, SPELLING_OF_CONSTANT).constant;
    numbers row = {0};
    add_number(checker, &row, value->base.kind);
    add_number(checker, &row, (uintptr_t)value->type);
    spend_steps(checker->diagnostics, value->base.place, value->type->components);
    add_details(checker, &row, value);
    for (const ir_slot *slot = ir_kind_infos[value->base.kind].slots; slot->shape; slot++) {
        if (slot->shape == IR_SLOT_LIST) {
            IR_FOR_EACH_AS (ir_rvalue, part, ir_slot_list(value, slot))
                add_number(checker, &row, (uintptr_t)spelling_of(checker, part));
        } else if (*ir_slot_rvalue(value, slot)) {
            add_number(checker, &row,
                       (uintptr_t)spelling_of(checker, *ir_slot_rvalue(value, slot)));
        }
    }
    return atom_intern(checker->atoms, (const char *)row.items, row.count * sizeof *row.items);
}

/*
 * Of those that were declared since the last time. Each names only earlier ones, so a long chain of
 * them takes no recursion, and a shader with no such array pays nothing.
 */
static void
spell_constants(struct checker *checker)
{
    for (; checker->spelt_count < checker->specializations.count; checker->spelt_count++) {
        ir_variable *constant = checker->specializations.items[checker->spelt_count];
        const void *spelling = is_given_by_application(constant)
                                   ? constant
                                   : spelling_of(checker, constant->initializer);
        map_at(&checker->size_spellings, constant, SPELLING_OF_CONSTANT)->constant = spelling;
        union map_value *first = map_at(&checker->size_spellings, spelling, FIRST_WITH_SPELLING);
        if (!first->pointer)
            first->pointer = constant;
    }
}

ir_variable *
specialized_size(struct checker *checker, const ir_rvalue *leaf)
{
    spell_constants(checker);
    return map_get(&checker->size_spellings, spelling_of(checker, leaf), FIRST_WITH_SPELLING)
        .pointer;
}
