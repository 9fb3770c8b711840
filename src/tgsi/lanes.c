/* Registers, and the lanes that point into them. */
#include "tgsi/code.h"

RARE_FILE

enum { WORD_BITS = 32 };

static const uint32_t sign_bit = BIT(WORD_BITS - 1);

tgsi_lane *
tgsi_new_lanes(tgsi_code *code, uint32_t count)
{
    return ARENA_ARRAY(code->arena, tgsi_lane, count);
}

tgsi_vector
tgsi_scalar(tgsi_code *code, tgsi_lane lane)
{
    return (tgsi_vector){arena_copy(code->arena, &lane, sizeof lane), 1};
}

tgsi_vector
tgsi_integer(tgsi_code *code, uint32_t value)
{
    return tgsi_scalar(code, (tgsi_lane){.bits = value, .kind = TGSI_INTEGER});
}

tgsi_vector
tgsi_real(tgsi_code *code, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return tgsi_scalar(code, (tgsi_lane){.bits = bits, .kind = TGSI_REAL});
}

/* ---- Registers */

tgsi_register *
tgsi_named(tgsi_code *code, const tgsi_name *name)
{
    /* A name has two pointers, and a key only one. So the first lookup makes one of both. */
    const void *space = name->port ? (const void *)name->port : code;
    if (name->address.kind) {
        union map_value *entry = map_at(&code->named, name->address.in, (uintptr_t)space);
        space = entry->pointer = entry->pointer ? entry->pointer : ARENA_NEW(code->arena, char);
    }
    uint64_t key = (uint64_t)name->outer << 40 | (uint64_t)name->index << 8 |
                   (uint64_t)name->file << 2 | name->address.channel;
    union map_value *known = map_at(&code->named, space, key << 1 | 1);
    if (!known->pointer)
        known->pointer =
            arena_copy(code->arena, &(tgsi_register){.name = *name}, sizeof(tgsi_register));
    return known->pointer;
}

tgsi_vector
tgsi_channels(tgsi_code *code, tgsi_register *in, unsigned count)
{
    tgsi_lane *lanes = tgsi_new_lanes(code, count);
    for (unsigned i = 0; i < count; i++)
        lanes[i] = tgsi_channel(in, i);
    return (tgsi_vector){lanes, count};
}

/* Gives each of the lanes, which so far only say whether they are used and wide, a place. */
static tgsi_vector
lay_out(tgsi_code *code, tgsi_file file, tgsi_lane *lanes, uint32_t count)
{
    tgsi_register *in = NULL;
    for (tgsi_lane *lane = lanes; lane < lanes + count; lane++) {
        unsigned size = lane->is_wide ? 2 : 1;
        if (!in || in->width % size || in->width == TGSI_WIDTH) {
            in = ARENA_NEW(code->arena, tgsi_register);
            in->name.file = file;
        }
        lane->in = in;
        lane->channel = in->width;
        in->width += size;
        in->is_pinned |= lane->is_wide;
    }
    return (tgsi_vector){lanes, count};
}

tgsi_vector
tgsi_new(tgsi_code *code, tgsi_file file, uint32_t count, bool is_wide)
{
    tgsi_lane *lanes = tgsi_new_lanes(code, count);
    for (uint32_t i = 0; i < count; i++)
        lanes[i] = (tgsi_lane){.kind = TGSI_CHANNEL, .is_wide = is_wide};
    return lay_out(code, file, lanes, count);
}

tgsi_vector
tgsi_new_like(tgsi_code *code, tgsi_file file, tgsi_vector model)
{
    tgsi_lane *lanes = tgsi_new_lanes(code, model.count);
    for (uint32_t i = 0; i < model.count; i++)
        lanes[i] = (tgsi_lane){.kind = model.lanes[i].kind ? TGSI_CHANNEL : TGSI_UNUSED,
                               .is_wide = model.lanes[i].is_wide};
    return lay_out(code, file, lanes, model.count);
}

/* ---- Other views of the same */

static tgsi_lane *
copy_lanes(tgsi_code *code, tgsi_vector vector)
{
    return arena_copy(code->arena, vector.lanes, vector.count * sizeof *vector.lanes);
}

tgsi_vector
tgsi_negated(tgsi_code *code, tgsi_vector vector)
{
    tgsi_lane *lanes = copy_lanes(code, vector);
    for (tgsi_lane *lane = lanes; lane < lanes + vector.count; lane++) {
        if (tgsi_is_immediate(*lane))
            lane->bits ^= (uint64_t)sign_bit << (lane->is_wide ? WORD_BITS : 0);
        else
            lane->is_negated = !lane->is_negated;
    }
    return (tgsi_vector){lanes, vector.count};
}

tgsi_vector
tgsi_absolute(tgsi_code *code, tgsi_vector vector)
{
    tgsi_lane *lanes = copy_lanes(code, vector);
    for (tgsi_lane *lane = lanes; lane < lanes + vector.count; lane++) {
        lane->is_negated = false;
        if (tgsi_is_immediate(*lane))
            lane->bits &= ~sign_bit;
        else
            lane->is_absolute = true;
    }
    return (tgsi_vector){lanes, vector.count};
}

static tgsi_lane
half_of(tgsi_lane wide, unsigned half)
{
    if (!tgsi_is_immediate(wide))
        return tgsi_channel(wide.in, wide.channel + half);
    return (tgsi_lane){.bits = (uint32_t)(wide.bits >> half * WORD_BITS),
                       .kind = TGSI_INTEGER,
                       .is_undefined = wide.is_undefined};
}

tgsi_vector
tgsi_words(tgsi_code *code, tgsi_vector vector)
{
    uint32_t count = vector.count;
    for (uint32_t i = 0; i < vector.count; i++)
        count += vector.lanes[i].is_wide;
    if (count == vector.count)
        return vector;
    tgsi_lane *words = tgsi_new_lanes(code, count), *next = words;
    for (const tgsi_lane *lane = vector.lanes; lane < vector.lanes + vector.count; lane++) {
        *next++ = lane->is_wide ? half_of(*lane, 0) : *lane;
        if (lane->is_wide)
            *next++ = half_of(*lane, 1);
    }
    return (tgsi_vector){words, count};
}

/* ---- Questions */

bool
tgsi_go_together(tgsi_lane a, tgsi_lane b)
{
    return !a.kind || !b.kind ||
           (tgsi_register_of(a) == tgsi_register_of(b) && a.is_negated == b.is_negated &&
            a.is_absolute == b.is_absolute);
}

bool
tgsi_are_same(tgsi_lane a, tgsi_lane b)
{
    return a.kind == b.kind && tgsi_go_together(a, b) && a.channel == b.channel &&
           (!tgsi_is_immediate(a) || a.bits == b.bits);
}

tgsi_lane
tgsi_first_used(const tgsi_operand *operand)
{
    unsigned at = 0;
    while (at < TGSI_WIDTH - 1 && !operand->lanes[at].kind)
        at++;
    return operand->lanes[at];
}
