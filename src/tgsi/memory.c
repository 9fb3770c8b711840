/* Loads and stores, one scalar, vector or column at a time. */
#include "ir/layout.h"
#include "tgsi/select.h"

RARE_FILE

static bool
is_in_buffer(const tgsi_place *place)
{
    return place->storage->file == TGSI_BUFFER || place->storage->file == TGSI_MEMORY;
}

/* A column of a row-major matrix has gaps, and one instruction has four channels. */
static bool
is_one_piece(const tgsi_place *place)
{
    const ir_type *type = place->type;
    return ir_is_scalar(type) ||
           (ir_is_vector(type) && !place->row_stride &&
            (!is_in_buffer(place) ||
             type->components * ir_scalar_size(type) <= TGSI_WIDTH * TGSI_WORD_SIZE));
}

/* ---- Registers */

static tgsi_register *
register_for(struct selector *selector, const tgsi_place *place, uint32_t word)
{
    tgsi_file file = place->storage->file;
    if (file != TGSI_TEMP && file != TGSI_CONST)
        return tgsi_port_register(selector, place, word);
    tgsi_name name = {.file = file, .index = word / TGSI_WIDTH, .address = place->address};
    *(file == TGSI_TEMP ? &name.array : &name.outer) = place->slot;
    name.has_outer = file == TGSI_CONST;
    return tgsi_named(selector->code, &name);
}

tgsi_vector
tgsi_locate(struct selector *selector, const tgsi_place *place)
{
    tgsi_lane *lanes = tgsi_new_lanes(selector->code, place->type->components);
    for (uint32_t i = 0; i < place->type->components; i++) {
        uint32_t word = place->offset + i * ir_scalar_size(place->type) / TGSI_WORD_SIZE;
        lanes[i] = tgsi_channel(register_for(selector, place, word), word % TGSI_WIDTH);
        lanes[i].is_wide = ir_is_wide(place->type);
    }
    return (tgsi_vector){lanes, place->type->components};
}

void
tgsi_touch(struct selector *selector, const tgsi_place *place)
{
    if (is_one_piece(place)) {
        tgsi_locate(selector, place);
        return;
    }
    for (uint32_t i = 0; i < (place->lacks_vertex ? 1 : ir_part_count(place->type)); i++) {
        tgsi_place part = tgsi_step(place, i);
        tgsi_touch(selector, &part);
    }
}

static tgsi_vector
locate_in_mirror(struct selector *selector, const tgsi_place *place)
{
    tgsi_place mirrored = *place;
    uint32_t offset = place->offset - place->storage->offset;
    mirrored.storage = place->storage->mirror;
    mirrored.offset = mirrored.storage->offset + offset;
    return tgsi_locate(selector, &mirrored);
}

/* ---- Buffers */

tgsi_vector
tgsi_resource(struct selector *selector, const tgsi_place *place, unsigned count)
{
    tgsi_name name = {.file = place->storage->file, .index = place->slot};
    return tgsi_channels(selector->code, tgsi_named(selector->code, &name), count);
}

tgsi_vector
tgsi_byte_address(struct selector *selector, const tgsi_place *place)
{
    tgsi_code *code = selector->code;
    tgsi_vector offset = tgsi_integer(code, place->offset * TGSI_WORD_SIZE);
    if (!place->address.kind)
        return offset;
    tgsi_vector address = tgsi_scalar(code, place->address);
    return place->offset ? TGSI(code, UADD, address, offset) : address;
}

static const char *
qualifier_for(const tgsi_place *place)
{
    return place->flags & (IR_FLAGS_COHERENT | IR_FLAG_VOLATILE) ? ", COHERENT" : NULL;
}

tgsi_vector
tgsi_array_length(struct selector *selector, const tgsi_place *block, const ssa_value *value UNUSED)
{
    tgsi_code *code = selector->code;
    tgsi_place array = tgsi_step(block, block->type->length - 1);
    uint32_t stride = (tgsi_step(&array, 1).offset - array.offset) * TGSI_WORD_SIZE;
    tgsi_vector size = tgsi_new(code, TGSI_VALUE, 1, false),
                start = tgsi_integer(code, 0 - array.offset * TGSI_WORD_SIZE);
    tgsi_emit(code, TGSI_RESQ, size, TGSI_OPERANDS(tgsi_resource(selector, block, 1)));
    if (array.offset)
        size = TGSI(code, IMAX, TGSI(code, UADD, size, start), tgsi_integer(code, 0));
    return TGSI(code, UDIV, size, tgsi_integer(code, stride));
}

/* ---- Loads */

/* What cannot change needs no instruction until it is used. */
static tgsi_vector
load_piece(struct selector *selector, const tgsi_place *place)
{
    tgsi_code *code = selector->code;
    tgsi_file file = place->storage->file;
    const ir_type *type = place->type;
    tgsi_vector value = file == TGSI_IN || file == TGSI_SV
                            ? tgsi_derived_input(selector, place->storage)
                            : tgsi_nothing;
    if (value.count)
        return tgsi_slice(value, place->offset, type->components);
    if (is_in_buffer(place)) {
        value = tgsi_new(code, TGSI_VALUE, type->components, ir_is_wide(type));
        tgsi_vector address = tgsi_byte_address(selector, place);
        tgsi_emit(code, TGSI_LOAD, value, TGSI_OPERANDS(tgsi_resource(selector, place, 1), address))
            ->suffix = qualifier_for(place);
    } else {
        value = (place->storage->mirror ? locate_in_mirror : tgsi_locate)(selector, place);
        if (file == TGSI_TEMP || file == TGSI_OUT || value.lanes[0].in->is_awkward)
            value = tgsi_copy(code, value);
    }
    /* Outside the shader, any bit makes a bool true. */
    bool is_loose_bool = type->base == IR_BASE_BOOL && file != TGSI_TEMP;
    return is_loose_bool ? TGSI(code, USNE, value, tgsi_integer(code, 0)) : value;
}

static tgsi_lane *
load_into(struct selector *selector, const tgsi_place *place, tgsi_lane *lanes)
{
    if (is_one_piece(place)) {
        tgsi_vector piece = load_piece(selector, place);
        return (tgsi_lane *)memcpy(lanes, piece.lanes, piece.count * sizeof *lanes) + piece.count;
    }
    for (uint32_t i = 0; i < ir_part_count(place->type); i++) {
        tgsi_place part = tgsi_step(place, i);
        lanes = load_into(selector, &part, lanes);
    }
    return lanes;
}

tgsi_vector
tgsi_load(struct selector *selector, const tgsi_place *place)
{
    tgsi_lane *lanes = tgsi_new_lanes(selector->code, place->type->components);
    load_into(selector, place, lanes);
    return (tgsi_vector){lanes, place->type->components};
}

/* ---- Stores */

static void
store_piece(struct selector *selector, const tgsi_place *place, tgsi_vector value)
{
    tgsi_code *code = selector->code;
    if (!is_in_buffer(place)) {
        tgsi_move(code, tgsi_locate(selector, place), value);
        if (place->storage->mirror)
            tgsi_move(code, locate_in_mirror(selector, place), value);
        return;
    }
    value = place->type->base == IR_BASE_BOOL ? TGSI(code, AND, value, tgsi_integer(code, 1))
                                              : tgsi_words(code, value);
    tgsi_vector address = tgsi_byte_address(selector, place);
    tgsi_emit(code, TGSI_STORE, tgsi_resource(selector, place, value.count),
              TGSI_OPERANDS(address, value))
        ->suffix = qualifier_for(place);
}

void
tgsi_store(struct selector *selector, const tgsi_place *place, tgsi_vector value)
{
    if (is_one_piece(place)) {
        store_piece(selector, place, value);
        return;
    }
    for (uint32_t i = 0, first = 0; i < ir_part_count(place->type); i++) {
        tgsi_place part = tgsi_step(place, i);
        tgsi_store(selector, &part, tgsi_slice(value, first, part.type->components));
        first += part.type->components;
    }
}
