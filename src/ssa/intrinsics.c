/*
 * Intrinsics. The walk knows nothing of one but its row, so unless that says that it is pure, it
 * stays where it is and ends what is known of the memory that other invocations share.
 */
#include "ssa/walk.h"

/* An atomic on an image works on the first component of a texel. */
static ssa_id
address_of(struct walk *walk, ir_rvalue *place)
{
    if (ir_variable_of(place))
        return ssa_pointer_to(walk, place);
    const ir_texture *texel = ir_as_texture(ir_as_swizzle(place) ? ir_selected_from(place) : place);
    ssa_id image = ssa_pointer_to(walk, texel->sampler);
    ssa_id coordinate = ssa_evaluate(walk, texel->coordinate);
    ssa_id sample = texel->sample ? ssa_evaluate(walk, texel->sample) : 0;
    return SSA_MAKE(walk, SSA_TEXEL_POINTER, ir_part_type(texel->base.type, 0), image, coordinate,
                    sample);
}

static ssa_id
pass(struct walk *walk, ir_passing passing, ir_rvalue *operand)
{
    if (passing == IR_PASS_OUT)
        return ssa_temporary(walk, operand->type);
    return passing == IR_PASS_PLACE ? address_of(walk, operand) : ssa_evaluate(walk, operand);
}

/* What one reads or writes through a pointer is an effect, whatever its row says. */
static bool
is_pure(const ir_intrinsic_info *info)
{
    bool holds = info->traits & IS_PURE;
    for (unsigned i = 0; holds && i < info->signature.count; i++) {
        ir_passing passing = ir_passing_of(info->signature.operands[i]);
        holds = passing != IR_PASS_PLACE && passing != IR_PASS_OUT;
    }
    return holds;
}

static ssa_id
make(struct walk *walk, const ir_intrinsic_info *info, const ir_type *type, const ssa_id *operands)
{
    bool exits = info->traits & ENDS_INVOCATION;
    /* SPIR-V 1.6, 2.11.3: all ways through a loop's continuing have to reach its end. */
    if (exits && walk->is_in_continuing)
        report_fatal(walk->diagnostics, walk->place,
                     "the invocation cannot end in a loop's step, or in the condition of a 'do'");
    ssa_id id = ssa_make(walk, exits ? SSA_EXIT : SSA_INTRINSIC, exits ? NULL : type, operands,
                         info->signature.count);
    ssa_at(walk, id)->intrinsic = info;
    if (is_pure(info))
        return ssa_share(walk, id);
    ssa_at(walk, id)->is_root = true;
    if (info->traits & IS_HINT)
        return id;
    walk->is_reached = !exits;
    return walk->flow_epoch = walk->common_epoch = id;
}

static ssa_id
make_for_each_component(struct walk *walk, const ir_intrinsic_info *info, const ir_type *type,
                        ssa_id *operands)
{
    uint32_t base = walk->pending.count;
    ssa_id whole = operands[0];
    for (unsigned i = 0; i < type->rows; i++) {
        operands[0] = ssa_extract(walk, whole, i);
        ssa_push(walk, make(walk, info, ir_part_type(type, 0), operands));
    }
    return ssa_construct(walk, type, base);
}

static void
write_to(struct walk *walk, ir_rvalue *target, ssa_id value)
{
    ssa_store_target(walk, target, ssa_locate_target(walk, target), value);
}

void
ssa_intrinsic(struct walk *walk, const ir_intrinsic *intrinsic)
{
    const ir_intrinsic_info *info = intrinsic->info;
    const ir_type *type = intrinsic->result ? intrinsic->result->type : &ir_void_type;
    ssa_id *operands = ARENA_ARRAY(walk->arena, ssa_id, info->signature.count);
    ir_rvalue *operand = ir_operand_at(intrinsic, 0);
    for (unsigned i = 0; operand; i++, operand = ir_as_rvalue(operand->base.next))
        operands[i] = pass(walk, ir_passing_of(info->signature.operands[i]), operand);
    ssa_id result = info->traits & ON_SCALARS && ir_is_vector(type)
                        ? make_for_each_component(walk, info, type, operands)
                        : make(walk, info, type, operands);
    for (unsigned i = 0; i < info->signature.count; i++) {
        if (ir_passing_of(info->signature.operands[i]) != IR_PASS_OUT)
            continue;
        walk->own_epoch = result;
        ssa_remember(walk, operands[i], 0);
        write_to(walk, ir_operand_at(intrinsic, i), ssa_load(walk, operands[i]));
    }
    if (intrinsic->result)
        write_to(walk, intrinsic->result, result);
}
