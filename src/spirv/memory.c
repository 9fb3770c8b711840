/* Pointers, loads and stores. A value that comes from or goes to a buffer changes its variant. */
#include "spirv/encoder.h"
#include "util/limits.h"

/* Moves the pointer, but for its id, on to a part. Returns the type of that. */
static const ir_type *
step_into(struct encoder *encoder, struct encoded *pointer, const ir_type *whole,
          const ssa_value *index)
{
    uint32_t field = ir_is_struct(whole) ? (uint32_t)index->constant->u : 0;
    if (ir_is_struct(whole) && whole->fields[field].qualifiers.system_value)
        spirv_use_system_value(encoder, &whole->fields[field].qualifiers);
    if (ir_is_struct(whole))
        pointer->flags |= whole->fields[field].qualifiers.flags;
    if (pointer->alignment)
        pointer->alignment = spirv_part_alignment(whole, index, pointer);
    pointer->variant = spirv_part_variant(whole, field, pointer->variant);
    return ir_part_type(whole, field);
}

/*
 * A module is invalid if it has a negative constant for an index, even where that never runs. Where
 * it does, the access has to stay out of bounds, or reach behind a buffer reference.
 */
static spirv_id
index_id(struct encoder *encoder, const ssa_value *access, uint32_t position)
{
    const ssa_value *index = operand_value(encoder, access, position);
    spirv_id id = operand_id(encoder, access, position);
    bool is_negative = index->kind == SSA_CONSTANT && !ir_is_reference(index->type) &&
                       index->constant->u >> (ir_bit_size(index->type->base) - 1) & 1;
    return is_negative
               ? spirv_compute(encoder, SpvOpCopyObject, spirv_type(encoder, index->type), &id, 1)
               : id;
}

/* spirv-val looks for these on the very pointer that is loaded through. */
static void
mark_filter(struct encoder *encoder, const struct encoded *pointer)
{
    if (pointer->flags & IR_FLAGS_FILTER)
        spirv_decorate_qualifiers(encoder, (struct decorated){.id = pointer->id},
                                  &(ir_qualifiers){.flags = pointer->flags & IR_FLAGS_FILTER});
}

/* The chain of the operands from `first` on. */
static struct encoded
follow(struct encoder *encoder, const ssa_value *access, uint32_t first, struct encoded pointer,
       const ir_type *type)
{
    spirv_id whole = pointer.is_untyped ? spirv_type_variant(encoder, type, pointer.variant) : 0;
    for (uint32_t i = first; i < access->operand_count; i++)
        type = step_into(encoder, &pointer, type, operand_value(encoder, access, i));

    spirv_id pointer_type =
        whole ? spirv_untyped_pointer_type(encoder, pointer.storage)
              : spirv_pointer_type(encoder, pointer.storage,
                                   spirv_type_variant(encoder, type, pointer.variant));
    uint32_t base = encoder->scratch.count;
    if (whole)
        spirv_push(encoder, whole);
    spirv_push(encoder, pointer.id);
    for (uint32_t i = first; i < access->operand_count; i++)
        spirv_push(encoder, index_id(encoder, access, i));
    pointer.id = spirv_compute_pushed(
        encoder, whole ? SpvOpUntypedAccessChainKHR : SpvOpAccessChain, pointer_type, base);
    spirv_mark_nonuniform(encoder, pointer.id, pointer.flags);
    mark_filter(encoder, &pointer);
    return pointer;
}

struct encoded
spirv_access(struct encoder *encoder, const ssa_value *value)
{
    struct encoded pointer = encoder->values[operand_of(encoder, value, 0)];
    const ssa_value *start = operand_value(encoder, value, 0),
                    *first = operand_value(encoder, value, 1);
    const ir_type *type = start->type;
    /* Addressed memory is no variable in SPIR-V: the chain starts from its index. */
    bool is_addressed = ir_is_reference(first->type);
    if (is_addressed) {
        type = type->element;
        pointer.alignment = type->alignment;
    } else if (first->kind == SSA_OPERATION && first->op == IR_OP_NONUNIFORM &&
               start->kind != SSA_ACCESS) {
        pointer.flags |= IR_FLAG_NONUNIFORM;
        spirv_require_indexing(encoder, start->variable, true);
    } else if (ir_is_opaque(value->type) && first->kind != SSA_CONSTANT &&
               first->kind != SSA_SPECIALIZATION && !encoder->options.is_for_gl) {
        spirv_require_dynamic_indexing(encoder, value->type);
    }
    if (is_addressed)
        pointer.id = operand_id(encoder, value, 1);
    if (start->kind != SSA_VARIABLE || !ir_mode_has(start->variable->mode, MODE_HEAP))
        return follow(encoder, value, 1 + is_addressed, pointer, type);
    spirv_enter_heap(encoder, start, index_id(encoder, value, 1), &pointer);
    mark_filter(encoder, &pointer);
    return value->operand_count > 2 ? follow(encoder, value, 2, pointer, type->element) : pointer;
}

static uint32_t
largest_scalar_size(const ir_type *type)
{
    return type->contains & IR_REFERENCES ? sizeof(uint64_t) : ir_largest_scalar_size(type);
}

/* What a load or a store works on. */
struct access {
    struct encoded pointer;
    const ir_type *type;
};

/* A reference that is only known to be aligned as a word is has to be taken as two of those. */
static struct access
access_through(struct encoder *encoder, ssa_id pointer)
{
    struct access access = {encoder->values[pointer], encoder->module->values.items[pointer].type};
    uint32_t alignment = access.pointer.alignment;
    if (!alignment || alignment >= sizeof(uint64_t) || !(access.type->contains & IR_REFERENCES))
        return access;
    if (!ir_is_reference(access.type))
        report_fatal(
            encoder->diagnostics, CODE_INVALID_OFFSET, encoder->place,
            "%s holds a reference, and needs 'buffer_reference_align = 8' to be copied whole",
            ir_type_with_article(encoder->arena, access.type));
    access.type = ir_vector_type(IR_BASE_UINT, 2);
    spirv_id to_words =
        spirv_pointer_type(encoder, access.pointer.storage, spirv_type(encoder, access.type));
    access.pointer.id = spirv_compute(encoder, SpvOpBitcast, to_words, &access.pointer.id, 1);
    return access;
}

/* Adds the optional operands of a load or a store to `words`, and returns how many it then has. */
static size_t
add_memory_operands(struct encoder *encoder, const struct access *access, bool writes,
                    uint32_t *words, size_t count)
{
    const struct encoded *own = &access->pointer;
    if (!own->alignment && !spirv_has_vulkan_model(encoder) && !(own->flags & IR_FLAG_NONTEMPORAL))
        return count;
    struct coherence coherence = spirv_pointer_coherence(encoder, own, writes);
    if (own->flags & IR_FLAG_NONTEMPORAL && own->variant.packing)
        coherence.mask |= SpvMemoryAccessNontemporalMask;
    if (coherence.mask || own->alignment)
        words[count++] = coherence.mask | (own->alignment ? SpvMemoryAccessAlignedMask : 0);
    /* Each scalar is aligned to its own size, even where nothing more is known. */
    if (own->alignment)
        words[count++] = MAX(own->alignment, largest_scalar_size(access->type));
    if (coherence.scope)
        words[count++] = coherence.scope;
    return count;
}

size_t
spirv_memory_operands(struct encoder *encoder, ssa_id pointer, bool writes, uint32_t *words)
{
    const struct access access = {encoder->values[pointer],
                                  encoder->module->values.items[pointer].type};
    return add_memory_operands(encoder, &access, writes, words, 0);
}

static spirv_id
convert_booleans(struct encoder *encoder, spirv_id id, const ir_type *type, bool into_buffer)
{
    const ir_type *stored = ir_with_base(type, IR_BASE_UINT);
    return into_buffer ? spirv_convert(encoder, id, type, stored)
                       : spirv_convert(encoder, id, stored, type);
}

/* One of the two variants is the plain one. */
static spirv_id
convert(struct encoder *encoder, spirv_id id, const ir_type *type, struct type_variant from,
        struct type_variant to)
{
    if (!ir_is_aggregate(type))
        return type->base == IR_BASE_BOOL
                   ? convert_booleans(encoder, id, type, holds_bools_as_words(to))
                   : id;
    if (!from.packing && !to.packing && !(type->contains & IR_BOOLS))
        return id;
    if (type->components > LIMIT_VALUE_COMPONENTS || type->contains & IR_SPECIALIZED_ARRAYS)
        report_fatal(encoder->diagnostics, CODE_UNSUPPORTED_BY_TARGET, encoder->place,
                     "%s cannot be copied whole into or out of a buffer; use a loop",
                     ir_type_with_article(encoder->arena, type));

    spirv_id result_type = spirv_type_variant(encoder, type, to);
    uint32_t base = encoder->scratch.count;
    for (uint32_t i = 0; i < type->length; i++) {
        const ir_type *part_type = ir_part_type(type, i);
        spirv_id part = spirv_compute(encoder, SpvOpCompositeExtract,
                                      spirv_type_variant(encoder, part_type, from), WORDS(id, i));
        spirv_push(encoder, convert(encoder, part, part_type, from, to));
    }
    return spirv_compute_pushed(encoder, SpvOpCompositeConstruct, result_type, base);
}

spirv_id
spirv_load(struct encoder *encoder, ssa_id pointer)
{
    const struct access access = access_through(encoder, pointer);
    const struct encoded *from = &access.pointer;
    const ir_type *type = encoder->module->values.items[pointer].type;
    uint32_t words[4] = {from->id};
    size_t count = add_memory_operands(encoder, &access, false, words, 1);
    spirv_id id = spirv_compute(
        encoder, SpvOpLoad, spirv_type_variant(encoder, access.type, from->variant), words, count);
    spirv_mark_nonuniform(encoder, id, from->flags);
    if (access.type != type)
        return spirv_compute(encoder, SpvOpBitcast, spirv_type(encoder, type), &id, 1);
    bool differs =
        from->variant.packing || (from->variant.is_loose_uniform && type->contains & IR_BOOLS);
    return differs ? convert(encoder, id, type, from->variant, (struct type_variant){0}) : id;
}

void
spirv_store(struct encoder *encoder, ssa_id pointer, ssa_id value)
{
    const struct access access = access_through(encoder, pointer);
    const struct encoded *to = &access.pointer;
    spirv_id id = encoder->values[value].id;
    if (access.type != encoder->module->values.items[pointer].type)
        id = spirv_compute(encoder, SpvOpBitcast, spirv_type(encoder, access.type), &id, 1);
    else if (to->variant.packing)
        id = convert(encoder, id, encoder->module->values.items[value].type,
                     (struct type_variant){0}, to->variant);
    uint32_t words[5] = {to->id, id};
    spirv_emit(encoder, SECTION_BODY, SpvOpStore, words,
               add_memory_operands(encoder, &access, true, words, 2));
}
