/* From the tree's operations, which take any shape, to ones that a machine has. */
#include "ssa/walk.h"
#include "util/limits.h"

static ssa_id
make_operation(struct walk *walk, ir_op op, const ir_type *type, const ssa_id *operands)
{
    struct operation operation = {op, type, {0}};
    memcpy(operation.operands, operands, ir_op_arity(op) * sizeof *operands);
    ssa_id id = walk->optimizes ? ssa_simplify(walk, &operation) : 0;
    if (id)
        return id;
    id = ssa_make(walk, SSA_OPERATION, type, operation.operands, ir_op_arity(operation.op));
    ssa_at(walk, id)->op = operation.op;
    /* SPIR-V wants a combined sampler used in the block that makes it. */
    if (ir_op_has(op, IR_TRAIT_FRAGMENT) || op == IR_OP_COMBINE)
        ssa_at(walk, id)->epoch = walk->flow_epoch;
    return ssa_share(walk, id);
}

static ssa_id
compare_whole(struct walk *walk, ssa_id a, ssa_id b)
{
    const ir_type *type = ssa_type(walk, a), *boolean = ir_scalar_type(IR_BASE_BOOL);
    if (type->class_bits & IR_GENTYPES) {
        ssa_id each = make_operation(walk, IR_OP_EQUAL, ir_with_base(type, IR_BASE_BOOL),
                                     (const ssa_id[]){a, b});
        return ir_is_scalar(type) ? each : make_operation(walk, IR_OP_ALL, boolean, &each);
    }
    if (type->components > LIMIT_VALUE_COMPONENTS || type->contains & IR_SPECIALIZED_ARRAYS)
        report_fatal(walk->diagnostics, CODE_LIMIT, walk->place,
                     "values of type '%s' are too large to compare; use a loop",
                     ir_type_name(walk->arena, type));
    ssa_id all = 0;
    for (uint32_t i = 0; i < ir_part_count(type); i++) {
        ssa_id a_part = ssa_extract(walk, a, i);
        ssa_id same = compare_whole(walk, a_part, ssa_extract(walk, b, i));
        all = all ? make_operation(walk, IR_OP_AND, boolean, (const ssa_id[]){all, same}) : same;
    }
    return all;
}

static ssa_id
column_by_column(struct walk *walk, ir_op op, const ir_type *type, const ssa_id *operands)
{
    uint32_t base = walk->pending.count;
    for (unsigned column = 0; column < type->columns; column++) {
        ssa_id parts[IR_MAX_OPERANDS] = {0};
        for (unsigned i = 0; i < ir_op_arity(op); i++)
            parts[i] = ssa_extract(walk, operands[i], column);
        ssa_push(walk, ssa_operation(walk, op, ir_part_type(type, 0), parts));
    }
    return ssa_construct(walk, type, base);
}

/* Widens each scalar that stands where the signature also takes a vector. */
static ssa_id
with_splats(struct walk *walk, ir_op op, const ir_type *type, const ssa_id *operands)
{
    ssa_id widened[IR_MAX_OPERANDS] = {0};
    for (unsigned i = 0; i < ir_op_arity(op); i++) {
        bool widens = ir_operand_broadcasts(ir_op_infos[op].signature.operands[i]) &&
                      ir_is_scalar(ssa_type(walk, operands[i]));
        widened[i] = widens ? ssa_splat(walk, operands[i],
                                        ir_with_base(type, ssa_type(walk, operands[i])->base))
                            : operands[i];
    }
    return make_operation(walk, op, type, widened);
}

static bool
is_componentwise(ir_op op)
{
    return (ir_op_infos[op].signature.class_bits & IR_ANY_SHAPE) == IR_ANY_SHAPE;
}

ssa_id
ssa_operation(struct walk *walk, ir_op op, const ir_type *type, const ssa_id *operands)
{
    if (op == IR_OP_ALL_EQUAL)
        return compare_whole(walk, operands[0], operands[1]);
    if (op == IR_OP_DOT && ir_is_scalar(ssa_type(walk, operands[0])))
        return make_operation(walk, IR_OP_MUL, type, operands);
    if (op == IR_OP_MUL && ir_is_real(type) &&
        ssa_type(walk, operands[0]) != ssa_type(walk, operands[1])) {
        bool is_swapped = ir_is_scalar(ssa_type(walk, operands[0]));
        return make_operation(walk, op, type,
                              (const ssa_id[]){operands[is_swapped], operands[!is_swapped]});
    }
    if (ir_is_matrix(type) && is_componentwise(op))
        return column_by_column(walk, op, type, operands);
    return ir_is_vector(type) || ir_is_long(type) ? with_splats(walk, op, type, operands)
                                                  : make_operation(walk, op, type, operands);
}
