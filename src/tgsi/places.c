/* Pointers: where each part of a variable lies, and what becomes of an index that is not known. */
#include "ir/layout.h"
#include "tgsi/select.h"

RARE_FILE

tgsi_place
tgsi_place_of(const tgsi_storage *storage, glir_stage stage)
{
    const ir_variable *variable = storage->variable;
    return (tgsi_place){
        .storage = storage,
        .type = variable->type,
        .flags = variable->qualifiers.flags,
        .slot = storage->slot,
        .offset = storage->offset,
        .lacks_vertex =
            storage->file != TGSI_TEMP && ir_type_for_one_vertex(stage, variable) != variable->type,
    };
}

/* ---- Known indices */

static ir_packing
packing_of(const tgsi_storage *storage)
{
    const ir_type *inner = ir_without_arrays(storage->variable->type);
    return storage->file == TGSI_MEMORY ? IR_PACKING_STD430
           : ir_is_block(inner)         ? inner->packing
                                        : IR_PACKING_NONE;
}

static void
step_in_buffer(tgsi_place *part, const ir_type *whole, uint32_t index)
{
    ir_packing packing = packing_of(part->storage);
    bool is_row_major = part->flags & IR_FLAG_ROW_MAJOR;
    if (ir_is_struct(whole)) {
        part->offset +=
            (uint32_t)ir_field_offset(whole, index, packing, is_row_major) / TGSI_WORD_SIZE;
    } else if (ir_is_array(whole)) {
        part->offset += index * (ir_array_stride(whole, packing, is_row_major) / TGSI_WORD_SIZE);
    } else {
        uint32_t stride = ir_matrix_stride(whole, packing, is_row_major) / TGSI_WORD_SIZE;
        part->offset += index * (is_row_major ? ir_scalar_size(whole) / TGSI_WORD_SIZE : stride);
        part->row_stride = is_row_major ? stride : 0;
    }
}

/* Each scalar, vector and column begins a register, as it would begin a location. */
static void
step_in_registers(tgsi_place *part, const ir_type *whole, uint32_t index)
{
    if (!ir_is_struct(whole)) {
        part->offset +=
            index * (part->storage->is_compact ? 1 : TGSI_WIDTH * ir_location_count(part->type));
        return;
    }
    const ir_qualifiers *own = &whole->fields[index].qualifiers;
    bool is_varying = part->storage->file == TGSI_IN || part->storage->file == TGSI_OUT;
    /* A block of which a vertex has just one may say where its members are, and then of all. */
    if (is_varying && ir_has_layout(own, IR_LAYOUT_LOCATION)) {
        part->offset += TGSI_WIDTH * own->layout[IR_LAYOUT_LOCATION] +
                        own->layout[IR_LAYOUT_COMPONENT] - part->storage->offset;
        return;
    }
    for (uint32_t i = 0; i < index; i++)
        part->offset += TGSI_WIDTH * ir_location_count(whole->fields[i].type);
}

tgsi_place
tgsi_step(const tgsi_place *whole, uint32_t index)
{
    const ir_type *type = whole->type, *inner = ir_without_arrays(type);
    tgsi_place part = *whole;
    part.type = ir_part_type(type, index);
    if (ir_is_struct(type))
        part.flags |= type->fields[index].qualifiers.flags;
    if (whole->lacks_vertex) {
        part.lacks_vertex = false;
        part.has_vertex = true;
        part.vertex = index;
    } else if (ir_is_array(type) &&
               (ir_is_opaque(inner) || (ir_is_block(inner) && inner->packing))) {
        part.slot += index * ir_element_count(part.type);
    } else if (type->class_bits & IR_GENTYPES) {
        part.offset +=
            index * (whole->row_stride ? whole->row_stride : ir_scalar_size(type) / TGSI_WORD_SIZE);
    } else {
        (packing_of(whole->storage) ? step_in_buffer : step_in_registers)(&part, type, index);
    }
    return part;
}

/* ---- Other indices */

/* The members of one element are often read one after another, so a block keeps its products. */
static tgsi_lane
scaled(struct selector *selector, tgsi_vector index, uint32_t stride)
{
    tgsi_code *code = selector->code;
    tgsi_lane lane = index.lanes[0];
    if (stride == 1 && tgsi_register_of(lane) && !lane.in->name.address.kind && !lane.is_negated &&
        !lane.is_absolute)
        return lane;
    uint64_t key = (uint64_t)code->block << 32 | stride;
    const tgsi_lane *known = map_get(&selector->products, index.lanes, key).constant;
    if (!known) {
        known = TGSI(code, UMUL, index, tgsi_integer(code, stride)).lanes;
        map_at(&selector->products, index.lanes, key)->constant = known;
    }
    return *known;
}

/* What one of its address stands for, in words; 0 for bytes. UINT32_MAX if it has none. */
static uint32_t
address_unit(tgsi_file file)
{
    return file == TGSI_BUFFER || file == TGSI_MEMORY ? 0
           : file == TGSI_TEMP || file == TGSI_CONST  ? TGSI_WIDTH
                                                      : UINT32_MAX;
}

/*
 * virglrenderer makes arrays of inputs, outputs and resources by rules that hold for few shaders.
 * So those are not indexed: each element that could be meant gets the instructions of its own.
 */
static tgsi_place
step_by(struct selector *selector, const tgsi_place *whole, tgsi_vector index)
{
    tgsi_code *code = selector->code;
    tgsi_place first = tgsi_step(whole, 0), second = tgsi_step(whole, 1);
    uint32_t stride = second.offset - first.offset, unit = address_unit(whole->storage->file);
    if (whole->lacks_vertex) {
        first.address = scaled(selector, index, 1);
    } else if (second.slot != first.slot || (unit && stride % unit)) {
        tgsi_choice choice = {first.choices, index, ir_part_count(whole->type),
                              second.slot - first.slot, stride};
        first.choices = arena_copy(selector->arena, &choice, sizeof choice);
    } else {
        stride = unit ? stride / unit : stride * TGSI_WORD_SIZE;
        first.address = first.address.kind ? TGSI(code, UMAD, index, tgsi_integer(code, stride),
                                                  tgsi_scalar(code, first.address))
                                                 .lanes[0]
                                           : scaled(selector, index, stride);
    }
    return first;
}

/* An index that is out of range may read anything, but must not name a register that is not there.
 */
static uint32_t
within_range(const tgsi_place *whole, uint64_t index)
{
    uint32_t count = ir_part_count(whole->type);
    if (count == 0 && whole->storage->file == TGSI_BUFFER)
        count = (INT32_MAX / TGSI_WORD_SIZE - whole->offset) /
                MAX(tgsi_step(whole, 1).offset - whole->offset, 1);
    return index < count ? (uint32_t)index : 0;
}

const tgsi_place *
tgsi_access(struct selector *selector, const ssa_value *access)
{
    tgsi_place place = *selector->values[tgsi_operand_id(selector, access, 0)].place;
    for (uint32_t i = 1; i < access->operand_count; i++) {
        tgsi_vector index = tgsi_argument(selector, access, i);
        place = tgsi_is_immediate(index.lanes[0])
                    ? tgsi_step(&place, within_range(&place, index.lanes[0].bits))
                    : step_by(selector, &place, index);
    }
    return arena_copy(selector->arena, &place, sizeof place);
}

/* Without a place, the variable was refused. */
tgsi_vector
tgsi_act(struct selector *selector, const tgsi_place *place, tgsi_action *action,
         const ssa_value *value)
{
    if (!place || !place->choices)
        return place ? action(selector, place, value) : tgsi_nothing;
    tgsi_code *code = selector->code;
    const tgsi_choice *choice = place->choices;
    tgsi_place chosen = *place;
    tgsi_vector result = tgsi_nothing;
    tgsi_matcher matcher = tgsi_index_matcher(code, choice->index, choice->count);
    chosen.choices = choice->next;
    for (uint32_t i = 0; i < choice->count; i++) {
        tgsi_open_if(code, tgsi_match(code, &matcher, i));
        tgsi_vector own = tgsi_act(selector, &chosen, action, value);
        result = i == 0 && own.count ? tgsi_new_like(code, TGSI_JOINED, own) : result;
        tgsi_move(code, result, own);
        tgsi_mark(code, TGSI_ENDIF);
        chosen.slot += choice->slot_stride;
        chosen.offset += choice->word_stride;
    }
    return result;
}
