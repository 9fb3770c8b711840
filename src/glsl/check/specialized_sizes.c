/*
 * Array sizes that are expressions of specialization constants. GL_KHR_vulkan_glsl makes two arrays
 * the same type only if one constant sizes both, but glslc also takes two equal expressions for the
 * same size, and shaders rely on that. So each expression has a spelling, in which a name stands
 * for what it was defined as, and the first constant with a spelling sizes all arrays that have it.
 */
#include "glsl/check/types.h"

static const struct atom *spelling_of(struct checker *checker, const ir_rvalue *value);

bool
is_given_by_application(const ir_variable *constant)
{
    return ir_has_layout(&constant->qualifiers, IR_LAYOUT_CONSTANT_ID);
}

/* An atom's address stands for its text, which keeps each spelling short. */
static void
add_operand(struct checker *checker, struct text *text, const ir_rvalue *operand)
{
    text_format(text, " %p", (const void *)spelling_of(checker, operand));
}

static void
add_details(struct text *text, const ir_rvalue *value)
{
    const ir_constant *constant = ir_constant_of(value);
    for (uint32_t i = 0; constant && i < value->type->components; i++)
        text_format(text, " %llx", (unsigned long long)constant->values[i].u);
    const ir_swizzle *swizzle = ir_as_swizzle(value);
    for (unsigned i = 0; swizzle && i < swizzle->count; i++)
        text_format(text, " %d", swizzle->components[i]);
    if (ir_as_dereference_record(value))
        text_format(text, " %u", ir_as_dereference_record(value)->field);
    if (ir_as_expression(value))
        text_format(text, " %d", (int)ir_as_expression(value)->op);
}

static const struct atom *
spelling_of(struct checker *checker, const ir_rvalue *value)
{
    const ir_dereference_variable *name = ir_as_dereference_variable(value);
    if (name && !ir_constant_of(value))
        return map_get(&checker->size_spellings, name->variable, 0).constant;
    struct text text = {.arena = checker->arena};
    text_format(&text, "%d %p", (int)value->base.kind, (const void *)value->type);
    spend_steps(checker->diagnostics, value->base.place, value->type->components);
    add_details(&text, value);
    for (const ir_slot *slot = ir_kind_infos[value->base.kind].slots; slot->shape; slot++) {
        if (slot->shape == IR_SLOT_LIST) {
            IR_FOR_EACH_AS (ir_rvalue, part, ir_slot_list(value, slot))
                add_operand(checker, &text, part);
        } else if (*ir_slot_rvalue(value, slot)) {
            add_operand(checker, &text, *ir_slot_rvalue(value, slot));
        }
    }
    return atom_of(checker->atoms, text_string(&text));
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
        const struct atom *spelling =
            is_given_by_application(constant)
                ? atom_of(checker->atoms, arena_format(checker->arena, "%p", (void *)constant))
                : spelling_of(checker, constant->initializer);
        map_at(&checker->size_spellings, constant, 0)->constant = spelling;
        union map_value *first = map_at(&checker->size_spellings, spelling, 0);
        if (!first->pointer)
            first->pointer = constant;
    }
}

ir_variable *
specialized_size(struct checker *checker, const ir_rvalue *leaf)
{
    spell_constants(checker);
    return map_get(&checker->size_spellings, spelling_of(checker, leaf), 0).pointer;
}
