/*
 * Value numbering: a value that equals an earlier one is that one. Nothing ever leaves the table.
 * An entry whose region has ended is found out when it is next asked for, and is then replaced.
 */
#include "ssa/walk.h"
#include "util/hash.h"

struct numbered {
    uint32_t hash;
    ssa_id id;
};

bool
ssa_is_available(const struct walk *walk, ssa_id id)
{
    const ssa_value *value = ssa_at(walk, id);
    if (value->kind < SSA_PHI)
        return true;
    ssa_id region = ssa_resolve_region(walk, value->region);
    return id >= walk->function->first && (!region || ssa_at(walk, region)->is_open);
}

static uint64_t
mix(uint64_t hash, uint64_t word)
{
    hash = hash_mix(hash ^ word);
    return hash ^ hash >> 32;
}

/* The operands are left in the order of the source, which a driver's own rules may go by. */
static bool
commutes(const ssa_value *value)
{
    return value->kind == SSA_OPERATION && ir_op_has(value->op, IR_TRAIT_COMMUTES);
}

static uint32_t
hash_of(const ssa_module *module, const ssa_value *value)
{
    uint64_t hash = mix(hash_key(module) + value->kind, (uintptr_t)value->type);
    if (value->kind == SSA_CONSTANT) {
        for (uint32_t i = 0; i < value->type->components; i++)
            hash = mix(hash, value->constant[i].u);
        return (uint32_t)hash;
    }
    const ssa_id *operands = ssa_operands(module, value);
    unsigned swap = commutes(value) && operands[0] > operands[1];
    for (uint32_t i = 0; i < value->operand_count; i++)
        hash = mix(hash, operands[i ^ swap]);
    return (uint32_t)mix(hash, value->details);
}

static bool
are_equal(const ssa_module *module, const ssa_value *a, const ssa_value *b)
{
    if (a->kind != b->kind || a->type != b->type)
        return false;
    if (a->kind == SSA_CONSTANT)
        return memcmp(a->constant, b->constant, a->type->components * sizeof(ir_scalar)) == 0;
    bool same = a->details == b->details && a->operand_count == b->operand_count &&
                a->is_relaxed == b->is_relaxed && a->is_precise == b->is_precise;
    unsigned swap = same && commutes(a) && ssa_operands(module, a)[0] != ssa_operands(module, b)[0];
    for (uint32_t i = 0; same && i < a->operand_count; i++)
        same = ssa_operands(module, a)[i] == ssa_operands(module, b)[i ^ swap];
    return same;
}

static void
grow(struct walk *walk)
{
    enum { LEAST_CAPACITY = 64 };
    struct numbering_table old = walk->numbering, *table = &walk->numbering;
    table->capacity = MAX(2 * old.capacity, (uint32_t)LEAST_CAPACITY);
    while (table->capacity < walk->survey.size / 2)
        table->capacity *= 2;
    table->entries = ARENA_ARRAY(walk->arena, struct numbered, table->capacity);
    for (uint32_t i = 0; i < old.capacity; i++) {
        uint32_t at = old.entries[i].hash;
        while (old.entries[i].id && table->entries[at & (table->capacity - 1)].id)
            at++;
        if (old.entries[i].id)
            table->entries[at & (table->capacity - 1)] = old.entries[i];
    }
}

/* The entry of an equal value, or the free one where that belongs. */
static struct numbered *
probe(const struct walk *walk, const ssa_value *value, uint32_t hash)
{
    for (uint32_t at = hash;; at++) {
        struct numbered *entry = &walk->numbering.entries[at & (walk->numbering.capacity - 1)];
        if (!entry->id ||
            (entry->hash == hash && are_equal(walk->module, value, ssa_at(walk, entry->id))))
            return entry;
    }
}

NOINLINE static ssa_id
share(struct walk *walk, ssa_id id)
{
    if (walk->numbering.count >= walk->numbering.capacity / 2)
        grow(walk);
    const ssa_value *value = ssa_at(walk, id);
    uint32_t hash = hash_of(walk->module, value);
    struct numbered *entry = probe(walk, value, hash);
    if (entry->id && ssa_is_available(walk, entry->id)) {
        walk->module->operands.count = value->first_operand;
        walk->module->values.count = id;
        return entry->id;
    }
    walk->numbering.count += !entry->id;
    *entry = (struct numbered){hash, id};
    return id;
}

ssa_id
ssa_share(struct walk *walk, ssa_id id)
{
    return walk->optimizes ? share(walk, id) : id;
}
