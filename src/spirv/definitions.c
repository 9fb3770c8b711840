/*
 * The types and constants that must stand only once. The table holds just where each is among the
 * globals, since the instruction there is its own key.
 */
#include "spirv/encoder.h"
#include "util/hash.h"

struct definition {
    uint32_t hash;
    uint32_t start; /* of its words, from 1; 0 in a free slot */
};

static void
grow(struct encoder *encoder)
{
    enum { FIRST_CAPACITY = 128 };
    struct definitions old = encoder->definitions, *table = &encoder->definitions;
    table->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    while (table->capacity < encoder->module->values.count / 4)
        table->capacity *= 2;
    table->slots = ARENA_ARRAY(encoder->arena, struct definition, table->capacity);
    for (const struct definition *each = old.slots; old.count > 0; each++) {
        if (!each->start)
            continue;
        uint32_t at = each->hash;
        while (table->slots[at & (table->capacity - 1)].start)
            at++;
        table->slots[at & (table->capacity - 1)] = *each;
        old.count--;
    }
}

/* The id of the instruction at `words`, if it is this one; or else 0. */
static spirv_id
id_if_equal(const uint32_t *words, SpvOp op, spirv_id type, const uint32_t *operands, size_t count)
{
    const uint32_t *id = words + 1 + (type != 0);
    bool is_equal = words[0] == ((count + 2 + (type != 0)) << SpvWordCountShift | op) &&
                    (!type || words[1] == type);
    for (size_t i = 0; is_equal && i < count; i++)
        is_equal = id[i + 1] == operands[i];
    return is_equal ? *id : 0;
}

spirv_id
spirv_define_once(struct encoder *encoder, SpvOp op, spirv_id type, const uint32_t *operands,
                  size_t count)
{
    struct definitions *table = &encoder->definitions;
    const struct spirv_words *globals = &encoder->sections[SECTION_GLOBALS];
    if (table->count >= table->capacity / 4 * 3)
        grow(encoder);
    uint64_t mixed = hash_key(encoder) + ((uint64_t)type << 32 | op);
    for (size_t i = 0; i < count; i++)
        mixed = hash_mix(mixed) + operands[i];
    uint32_t hash = (uint32_t)(hash_mix(mixed) >> 32);

    for (uint32_t at = hash;; at++) {
        struct definition *slot = &table->slots[at & (table->capacity - 1)];
        if (!slot->start) {
            *slot = (struct definition){hash, globals->count + 1};
            table->count++;
            return spirv_define(encoder, SECTION_GLOBALS, op, type, operands, count);
        }
        spirv_id id = slot->hash == hash
                          ? id_if_equal(globals->items + slot->start - 1, op, type, operands, count)
                          : 0;
        if (id)
            return id;
    }
}
