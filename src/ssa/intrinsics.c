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
    /* An image with several samples has no levels, so one operand serves for either. */
    ir_rvalue *which = texel->sample ? texel->sample : texel->lod;
    ssa_id sample = which ? ssa_evaluate(walk, which) : 0;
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

/* What one reads or writes through a pointer is an effect, unless that is an input. */
static bool
is_pure(const ir_intrinsic_info *info)
{
    bool holds = info->traits & IS_PURE;
    for (unsigned i = 0; holds && info->constraint != A_CORNER && i < info->signature.count; i++) {
        ir_passing passing = ir_passing_at(info, i);
        holds = passing != IR_PASS_PLACE && passing != IR_PASS_OUT;
    }
    return holds;
}

static ssa_id
make(struct walk *walk, const ir_intrinsic_info *info, const ir_type *type, const ssa_id *operands,
     uint32_t count)
{
    bool exits = info->traits & ENDS_INVOCATION;
    /* SPIR-V 1.6, 2.11.3: all ways through a loop's continuing have to reach its end. */
    if (exits && walk->is_in_continuing)
        report_fatal(walk->diagnostics, CODE_MISPLACED_STATEMENT, walk->place,
                     "the invocation cannot end in a loop's step, or in the condition of a 'do'");
    ssa_id id =
        ssa_make(walk, exits ? SSA_EXIT : SSA_INTRINSIC, exits ? NULL : type, operands, count);
    ssa_at(walk, id)->intrinsic = info;
    if (is_pure(info))
        return ssa_share(walk, id);
    ssa_at(walk, id)->is_root = !(info->traits & READS_OBJECT);
    if (info->traits & (IS_HINT | CHANGES_OBJECT | READS_OBJECT))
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
        ssa_push(walk, make(walk, info, ir_part_type(type, 0), operands, info->signature.count));
    }
    return ssa_construct(walk, type, base);
}

static void
write_to(struct walk *walk, ir_rvalue *target, ssa_id value)
{
    ssa_store_target(walk, target, ssa_locate_target(walk, target), value);
}

/* A spirv_type may be one that no variable can hold, so its temporary is not made. */
static void
write_result(struct walk *walk, ir_rvalue *target, ssa_id value)
{
    const ir_dereference_variable *name = ir_as_dereference_variable(target);
    if (ir_is_foreign(target->type) && name && name->variable->mode == IR_MODE_TEMPORARY)
        map_at(&walk->results, name->variable, 0)->number = value;
    else
        write_to(walk, target, value);
}

static ssa_id
name_function(struct walk *walk, const ir_function *function)
{
    ssa_function *instance = ssa_instance(walk, function, NULL);
    ssa_id id = ssa_make(walk, SSA_FUNCTION, function->return_type, NULL, 0);
    ssa_at(walk, id)->callee = instance;
    return id;
}

/* It may have written the invocation's own memory: by a pointer, or in a function that it runs. */
static void
forget_own_memory(struct walk *walk, const ir_intrinsic *intrinsic, const ssa_id *operands,
                  ssa_id id)
{
    const ir_intrinsic_info *info = intrinsic->info;
    for (unsigned i = 0; i < info->signature.count; i++) {
        if (ir_passing_at(info, i) == IR_PASS_OUT ||
            (ir_passing_at(info, i) == IR_PASS_PLACE && ir_is_declared(info))) {
            walk->own_epoch = id;
            ssa_remember(walk, operands[i], 0);
        }
    }
    if (walk->survey.keeps_pointers)
        walk->own_epoch = id;
    IR_FOR_EACH_AS (ir_call, callback, &intrinsic->callbacks)
        ssa_forget_calls(walk, id, callback->callee);
}

void
ssa_intrinsic(struct walk *walk, const ir_intrinsic *intrinsic)
{
    const ir_intrinsic_info *info = intrinsic->info;
    const ir_type *type = intrinsic->result ? intrinsic->result->type : &ir_void_type;
    ssa_id *operands =
        ARENA_ARRAY(walk->arena, ssa_id,
                    ir_list_length(&intrinsic->operands) + ir_list_length(&intrinsic->callbacks));
    uint32_t count = 0;
    IR_FOR_EACH_AS (ir_rvalue, operand, &intrinsic->operands) {
        operands[count] = pass(walk, ir_passing_at(info, count), operand);
        count++;
    }
    IR_FOR_EACH_AS (ir_call, callback, &intrinsic->callbacks)
        operands[count++] = name_function(walk, callback->callee);
    ssa_id result = info->traits & ON_SCALARS && ir_is_vector(type)
                        ? make_for_each_component(walk, info, type, operands)
                        : make(walk, info, type, operands, count);
    if (walk->optimizes && !is_pure(info))
        forget_own_memory(walk, intrinsic, operands, result);
    for (unsigned i = 0; i < info->signature.count; i++) {
        if (ir_passing_at(info, i) == IR_PASS_OUT)
            write_to(walk, ir_operand_at(intrinsic, i), ssa_load(walk, operands[i]));
    }
    if (intrinsic->result)
        write_result(walk, intrinsic->result, result);
}
