/*
 * Each use of a mask is rewritten where it stands, so one that never runs asks for no capability.
 */
#include "ir/walker.h"
#include "visitors/visitors.h"

RARE_FILE

enum { WORD_BITS = 32, MASK_WORDS = 4 };

/* In the order of the system values of either form. */
enum relation { EQ, GE, GT, LE, LT, RELATION_COUNT };

/* A mask has the bits from one of these up to another, which is not included. */
enum bound { ZERO, OWN_INDEX, NEXT_INDEX, SIZE };

static const struct range {
    enum bound from, to;
} ranges[RELATION_COUNT] = {
    [EQ] = {OWN_INDEX, NEXT_INDEX}, [GE] = {OWN_INDEX, SIZE}, [GT] = {NEXT_INDEX, SIZE},
    [LE] = {ZERO, NEXT_INDEX},      [LT] = {ZERO, OWN_INDEX},
};

struct lowering {
    ir_mask_form wanted;
    ir_variable *inputs[SYSTEM_VALUE_COUNT];
};

#define OP(...) IR_BUILD(builder, __VA_ARGS__)
#define UINT(value) ir_build_number(builder, ir_scalar_type(IR_BASE_UINT), value)

static ir_mask_form
form_of(const ir_variable *mask)
{
    return ir_is_scalar(mask->type) ? IR_MASKS_64BIT : IR_MASKS_32BIT;
}

static ir_system_value
first_of(ir_mask_form form)
{
    return form == IR_MASKS_64BIT ? SYSTEM_VALUE_SUBGROUP_EQ_MASK
                                  : SYSTEM_VALUE_SUBGROUP_EQ_MASK_32BIT;
}

static enum relation
relation_of(const ir_variable *mask)
{
    return mask->qualifiers.system_value - first_of(form_of(mask));
}

static bool
must_go(const ir_variable *variable, ir_mask_form wanted)
{
    ir_system_value value = variable->qualifiers.system_value;
    return value >= SYSTEM_VALUE_SUBGROUP_EQ_MASK && value <= SYSTEM_VALUE_SUBGROUP_LT_MASK_32BIT &&
           form_of(variable) != wanted;
}

/* Reads an input that stands in for the mask, and so comes from the same extension. */
static ir_rvalue *
read_input(struct lowering *lowering, ir_builder *builder, ir_system_value value,
           const ir_variable *mask)
{
    ir_variable *input = lowering->inputs[value];
    if (!input) {
        const ir_system_value_info *info = &ir_system_value_infos[value];
        input = ir_variable_create(builder->shader, mask->base.place, info->name,
                                   ir_type_named(info->type), IR_MODE_INPUT);
        input->qualifiers.system_value = value;
        ir_append(&builder->shader->globals, input);
        lowering->inputs[value] = input;
    }
    input->qualifiers.flags |= mask->qualifiers.flags;
    return ir_build_dereference(builder, input);
}

/* ---- From one form to the other */

static ir_rvalue *
pack_low_words(ir_builder *builder, ir_rvalue *words)
{
    return OP(PACK_UINT_2X32, ir_build_slice(builder, words, 0, 2));
}

static ir_rvalue *
unpack_to_words(ir_builder *builder, ir_rvalue *packed)
{
    ir_list parts = {0};
    ir_append(&parts, OP(UNPACK_UINT_2X32, packed));
    ir_append(&parts, ir_build_number(builder, ir_vector_type(IR_BASE_UINT, 2), 0));
    return ir_build_construct(builder, ir_vector_type(IR_BASE_UINT, MASK_WORDS), parts);
}

/* ---- From the invocation's index */

static ir_rvalue *
value_of_bound(struct lowering *lowering, ir_builder *builder, enum bound bound,
               const ir_variable *mask)
{
    ir_rvalue *value = read_input(
        lowering, builder,
        bound == SIZE ? SYSTEM_VALUE_SUBGROUP_SIZE : SYSTEM_VALUE_SUBGROUP_INVOCATION, mask);
    return bound == NEXT_INDEX ? OP(ADD, value, UINT(1)) : value;
}

/* In each word (1 << count) - 1, but 0 - 1 in a full one, since a shift by 32 is undefined. */
static ir_rvalue *
bits_below(ir_builder *builder, ir_rvalue *bound)
{
    static const ir_scalar starts[MASK_WORDS] = {{0}, {32}, {64}, {96}};
    ir_rvalue *start = ir_build_constant(builder, ir_vector_type(IR_BASE_UINT, MASK_WORDS), starts);
    ir_rvalue *count = ir_spill(builder, OP(SUB, OP(MAX, bound, ir_reuse(builder, start)), start));
    ir_rvalue *one = ir_build_convert(builder, OP(LESS, ir_reuse(builder, count), UINT(WORD_BITS)),
                                      IR_BASE_UINT);
    return OP(SUB, OP(SHL, one, OP(BIT_AND, count, UINT(WORD_BITS - 1))), UINT(1));
}

static ir_rvalue *
compute_words(struct lowering *lowering, ir_builder *builder, const ir_variable *mask)
{
    struct range range = ranges[relation_of(mask)];
    ir_rvalue *below_end = bits_below(builder, value_of_bound(lowering, builder, range.to, mask));
    if (range.from == ZERO)
        return below_end;
    return OP(BIT_XOR, below_end,
              bits_below(builder, value_of_bound(lowering, builder, range.from, mask)));
}

/* ---- The visitor */

static ir_rvalue *
mask_as_words(struct lowering *lowering, ir_builder *builder, const ir_variable *mask)
{
    ir_mask_form wanted = lowering->wanted;
    if (wanted == IR_MASKS_COMPUTED)
        return compute_words(lowering, builder, mask);
    ir_rvalue *other = read_input(lowering, builder, first_of(wanted) + relation_of(mask), mask);
    return wanted == IR_MASKS_64BIT ? unpack_to_words(builder, other) : other;
}

static ir_visit_status
leave_use(ir_walker *walker, ir_dereference_variable *use)
{
    struct lowering *lowering = walker->state;
    if (!must_go(use->variable, lowering->wanted))
        return IR_VISIT_CONTINUE;
    ir_builder builder = ir_builder_before(walker, use->base.base.place);
    ir_rvalue *words = mask_as_words(lowering, &builder, use->variable);
    ir_replace(walker,
               form_of(use->variable) == IR_MASKS_64BIT ? pack_low_words(&builder, words) : words);
    return IR_VISIT_CONTINUE;
}

static ir_visit_status
leave_declaration(ir_walker *walker, ir_variable *variable)
{
    struct lowering *lowering = walker->state;
    if (must_go(variable, lowering->wanted))
        ir_remove(walker);
    else if (ir_is_ballot_value(variable->qualifiers.system_value))
        lowering->inputs[variable->qualifiers.system_value] = variable;
    return IR_VISIT_CONTINUE;
}

void
ir_lower_subgroup_masks(ir_shader *shader, ir_mask_form wanted)
{
    static const ir_hierarchical_visitor visitor = {.leave_dereference_variable = leave_use,
                                                    .leave_variable = leave_declaration};
    bool has_work = false;
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals)
        has_work |= must_go(variable, wanted);
    if (has_work)
        ir_walk(shader, shader, &visitor, &(struct lowering){.wanted = wanted});
}
