/* Instruction selection: the walk over the values, and those of them that only regroup lanes. */
#include "tgsi/select.h"

RARE_FILE

/* ---- Constants */

/* Without values, they are all 0. */
static tgsi_lane *
fill(tgsi_lane *lane, const ir_type *type, const ir_scalar *values)
{
    for (uint32_t i = 0; ir_is_aggregate(type) && i < type->length; i++) {
        tgsi_lane *next = fill(lane, ir_part_type(type, i), values);
        values = values ? values + (next - lane) : NULL;
        lane = next;
    }
    for (uint32_t i = 0; !ir_is_aggregate(type) && i < type->components; i++) {
        uint64_t bits = values ? ir_scalar_bits(values[i], type->base) : 0;
        *lane++ = (tgsi_lane){.bits = type->base == IR_BASE_BOOL && bits ? UINT32_MAX : bits,
                              .kind = ir_is_real(type) ? TGSI_REAL : TGSI_INTEGER,
                              .is_wide = ir_is_wide(type)};
    }
    return lane;
}

/* A value that was refused counts as 0, so that the rest of the shader can still be looked at. */
tgsi_vector
tgsi_lanes_of(struct selector *selector, ssa_id id)
{
    tgsi_vector *known = &selector->values[id].lanes;
    const ssa_value *value = tgsi_ssa(selector, id);
    if (!known->lanes) {
        tgsi_lane *lanes = tgsi_new_lanes(selector->code, value->type->components);
        fill(lanes, value->type, value->kind == SSA_CONSTANT ? value->constant : NULL);
        for (uint32_t i = 0; i < value->type->components; i++)
            lanes[i].is_undefined = value->kind == SSA_UNDEFINED;
        *known = (tgsi_vector){lanes, value->type->components};
    }
    return *known;
}

tgsi_vector
tgsi_argument(struct selector *selector, const ssa_value *value, uint32_t index)
{
    ssa_id id = index < value->operand_count ? tgsi_operand_id(selector, value, index) : 0;
    return id ? tgsi_lanes_of(selector, id) : tgsi_nothing;
}

/* ---- Parts and wholes */

static tgsi_vector
extract(struct selector *selector, const ssa_value *value)
{
    const ir_type *whole = tgsi_ssa(selector, tgsi_operand_id(selector, value, 0))->type;
    if (value->index >= ir_part_count(whole))
        return tgsi_nothing;
    return tgsi_slice(tgsi_argument(selector, value, 0), ir_part_offset(whole, value->index),
                      value->type->components);
}

static tgsi_lane *
concatenate(struct selector *selector, const ssa_value *value)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < value->operand_count; i++)
        count += tgsi_argument(selector, value, i).count;
    tgsi_lane *lanes = tgsi_new_lanes(selector->code, count), *next = lanes;
    for (uint32_t i = 0; i < value->operand_count; i++) {
        tgsi_vector part = tgsi_argument(selector, value, i);
        memcpy(next, part.lanes, part.count * sizeof *next);
        next += part.count;
    }
    return lanes;
}

static tgsi_vector
regroup(struct selector *selector, const ssa_value *value)
{
    tgsi_lane *all = concatenate(selector, value), *lanes = all;
    if (value->kind == SSA_INSERT) {
        lanes = all + 1;
        lanes[value->index] = all[0];
    } else if (value->kind == SSA_SHUFFLE) {
        lanes = tgsi_new_lanes(selector->code, value->type->components);
        for (uint32_t i = 0; i < value->type->components; i++)
            lanes[i] = all[value->components[i]];
    }
    return (tgsi_vector){lanes, value->type->components};
}

static tgsi_vector
component(struct selector *selector, const ssa_value *value)
{
    tgsi_code *code = selector->code;
    tgsi_vector vector = tgsi_argument(selector, value, 0), chosen = tgsi_slice(vector, 0, 1);
    tgsi_matcher matcher =
        tgsi_index_matcher(code, tgsi_argument(selector, value, 1), vector.count);
    for (uint32_t i = 0; i < vector.count; i++) {
        tgsi_vector is_it = tgsi_match(code, &matcher, i);
        chosen = i ? tgsi_choose(code, is_it, tgsi_slice(vector, i, 1), chosen) : chosen;
    }
    return chosen;
}

/* ---- Pointers */

static tgsi_vector
load(struct selector *selector, const tgsi_place *place, const ssa_value *value UNUSED)
{
    return tgsi_load(selector, place);
}

static tgsi_vector
store(struct selector *selector, const tgsi_place *place, const ssa_value *value)
{
    tgsi_store(selector, place, tgsi_argument(selector, value, 1));
    return tgsi_nothing;
}

static const tgsi_place *
first_place(const struct selector *selector, const ssa_value *value)
{
    return selector->values[tgsi_operand_id(selector, value, 0)].place;
}

static tgsi_vector
act(struct selector *selector, tgsi_action *action, const ssa_value *value)
{
    return tgsi_act(selector, first_place(selector, value), action, value);
}

/* ---- The walk */

/* A sampler, an image or a texel is known by its place alone. */
static tgsi_vector
select_value(struct selector *selector, const ssa_value *value, struct tgsi_value *own)
{
    switch (value->kind) {
    case SSA_ACCESS:
        own->place = first_place(selector, value) ? tgsi_access(selector, value) : NULL;
        return tgsi_nothing;
    case SSA_TEXEL_POINTER:
    case SSA_LOAD:
        if (value->kind == SSA_LOAD && !ir_is_opaque(value->type))
            return act(selector, load, value);
        own->place = first_place(selector, value);
        return tgsi_nothing;
    case SSA_STORE:
        return act(selector, store, value);
    case SSA_EXTRACT:
        return extract(selector, value);
    case SSA_INSERT:
    case SSA_SHUFFLE:
    case SSA_CONSTRUCT: {
        tgsi_vector lanes = regroup(selector, value);
        bool is_shared = own->uses > 1 && ir_is_vector(value->type) && !ir_is_wide(value->type);
        return is_shared ? tgsi_gather(selector->code, lanes) : lanes;
    }
    case SSA_COMPONENT:
        return component(selector, value);
    case SSA_OPERATION:
        return tgsi_select_operation(selector, value);
    case SSA_INTRINSIC:
    case SSA_EXIT:
        return tgsi_select_intrinsic(selector, value);
    case SSA_TEXTURE:
        return tgsi_check_texture(selector, value) ? act(selector, tgsi_select_texture, value)
                                                   : tgsi_nothing;
    default:
        TGSI_REFUSE(selector, "%s",
                    value->kind == SSA_DEMOTE
                        ? "'demote': its kill ends the fragment, so use 'discard'"
                        : "debugPrintfEXT()");
        return tgsi_nothing;
    }
}

/* Those of what was refused would only repeat the error. */
static bool
has_good_types(struct selector *selector, const ssa_value *value)
{
    for (uint32_t i = 0; i < value->operand_count; i++) {
        ssa_id id = tgsi_operand_id(selector, value, i);
        const ssa_value *operand = tgsi_ssa(selector, id);
        if (operand->kind <= SSA_ZEROES && id && !tgsi_check_type(selector, operand->type))
            return false;
        if (operand->type && !operand->is_pointer && !tgsi_check_type(NULL, operand->type))
            return false;
    }
    bool names_its_own = value->kind == SSA_INTRINSIC || value->kind == SSA_TEXTURE;
    return !value->type || value->is_pointer || names_its_own ||
           tgsi_check_type(value->kind == SSA_LOAD ? NULL : selector, value->type);
}

static void
count_uses(struct selector *selector)
{
    const ssa_module *module = selector->module;
    for (const ssa_value *value = module->values.items;
         value < module->values.items + module->values.count; value++) {
        for (uint32_t i = 0; value->kind != SSA_NONE && i < value->operand_count; i++)
            selector->values[tgsi_operand_id(selector, value, i)].uses++;
        if (value->kind > SSA_VARIABLE && value->type && !value->is_pointer)
            selector->code->has_integers |= (value->type->contains & (IR_INTEGERS | IR_BOOLS)) != 0;
    }
}

void
tgsi_select(struct selector *selector)
{
    const ssa_function *main = selector->module->functions.items[0];
    tgsi_code *code = selector->code;
    count_uses(selector);
    tgsi_place_variables(selector);
    tgsi_survey_flow(selector);
    for (ssa_id id = main->first; id < main->end; id++) {
        const ssa_value *value = tgsi_ssa(selector, id);
        if (value->kind < SSA_ACCESS)
            continue;
        code->place = value->place;
        code->is_precise = value->is_precise;
        tgsi_open_round(selector, id);
        if (value->kind >= SSA_IF && value->kind != SSA_EXIT)
            id = tgsi_select_flow(selector, id);
        else if (has_good_types(selector, value))
            selector->values[id].lanes = select_value(selector, value, &selector->values[id]);
    }
    tgsi_flush_outputs(selector);
    tgsi_mark(code, TGSI_END);
}
