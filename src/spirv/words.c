/* Writing instructions. */
#include "spirv/encoder.h"

enum { MOST_WORDS = 0xffff, FIRST_SECTION_SIZE = 64 };

static size_t
words_of_string(size_t length)
{
    return length / sizeof(uint32_t) + 1;
}

/* The first byte is the lowest of its word, whatever the machine's own order is. */
static void
pack_string(uint32_t *words, const char *string, size_t length)
{
    const uint8_t *at = (const uint8_t *)string, *end = at + length;
    for (; end - at >= 4; at += 4)
        *words++ = at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
    uint32_t last = 0;
    while (end > at)
        last = last << 8 | *--end;
    *words = last;
}

void
spirv_push_string(struct encoder *encoder, const char *string)
{
    size_t length = strlen(string);
    VECTOR_RESERVE(encoder->arena, &encoder->scratch, words_of_string(length));
    pack_string(encoder->scratch.items + encoder->scratch.count, string, length);
    encoder->scratch.count += (uint32_t)words_of_string(length);
}

/* Nothing points into a section while it grows, so its old room can go to the next. */
void
spirv_reserve(struct encoder *encoder, enum section section, size_t count)
{
    struct spirv_words *words = &encoder->sections[section];
    const uint32_t *old = words->items;
    VECTOR_RESERVE(encoder->arena, words, count);
    if (old && old != words->items)
        arena_release(encoder->arena, old);
}

void
spirv_append(struct encoder *encoder, struct spirv_words *to, const uint32_t *words, size_t count)
{
    if (count == 0)
        return;
    VECTOR_RESERVE(encoder->arena, to, count);
    memcpy(to->items + to->count, words, count * sizeof *words);
    to->count += (uint32_t)count;
}

RARE static void
make_room(struct encoder *encoder, enum section section, size_t count)
{
    if (count >= MOST_WORDS)
        report_fatal(encoder->diagnostics, CODE_LIMIT, encoder->place,
                     "this is too large for SPIR-V, which has %d words for an instruction",
                     MOST_WORDS);
    spirv_reserve(encoder, section, count + FIRST_SECTION_SIZE);
}

/* Adds an instruction, and returns where its `count` operands go. */
static inline uint32_t *
start_instruction(struct encoder *encoder, enum section section, SpvOp op, size_t count)
{
    struct spirv_words *words = &encoder->sections[section];
    if (count >= MOST_WORDS || !VECTOR_HAS_ROOM(words, count + 1))
        make_room(encoder, section, count);
    uint32_t *start = words->items + words->count;
    words->count += (uint32_t)count + 1;
    *start = ((uint32_t)count + 1) << SpvWordCountShift | op;
    return start + 1;
}

static void
copy_words(uint32_t *to, const uint32_t *from, size_t count)
{
    while (count-- > 0)
        *to++ = *from++;
}

void
spirv_emit(struct encoder *encoder, enum section section, SpvOp op, const uint32_t *operands,
           size_t count)
{
    copy_words(start_instruction(encoder, section, op, count), operands, count);
}

void
spirv_emit_pushed(struct encoder *encoder, enum section section, SpvOp op, uint32_t base)
{
    size_t count;
    const uint32_t *operands = spirv_pop(encoder, base, &count);
    spirv_emit(encoder, section, op, operands, count);
}

WORTH_INLINING spirv_id
spirv_define(struct encoder *encoder, enum section section, SpvOp op, spirv_id type,
             const uint32_t *operands, size_t count)
{
    uint32_t *words = start_instruction(encoder, section, op, count + 1 + (type != 0));
    spirv_id id = spirv_new_id(encoder);
    if (type)
        *words++ = type;
    *words = id;
    copy_words(words + 1, operands, count);
    return id;
}

union map_value *
spirv_look_up(struct encoder *encoder, SpvOp op, spirv_id type, const uint32_t *operands,
              size_t count)
{
    const struct atom *key = atom_intern(
        &encoder->instructions, count ? (const char *)operands : "", count * sizeof *operands);
    return map_at(&encoder->ids, key, (uint64_t)type << 32 | op);
}

RARE static spirv_id
specialize(struct encoder *encoder, SpvOp op, spirv_id type, const uint32_t *operands, size_t count)
{
    if (op == SpvOpCompositeConstruct)
        return spirv_define(encoder, SECTION_GLOBALS, SpvOpSpecConstantComposite, type, operands,
                            count);
    uint32_t *words = start_instruction(encoder, SECTION_GLOBALS, SpvOpSpecConstantOp, count + 3);
    words[0] = type;
    words[1] = spirv_new_id(encoder);
    words[2] = op;
    copy_words(words + 3, operands, count);
    return words[1];
}

spirv_id
spirv_compute(struct encoder *encoder, SpvOp op, spirv_id type, const uint32_t *operands,
              size_t count)
{
    return encoder->is_specializing
               ? specialize(encoder, op, type, operands, count)
               : spirv_define(encoder, SECTION_BODY, op, type, operands, count);
}

spirv_id
spirv_compute_pushed(struct encoder *encoder, SpvOp op, spirv_id type, uint32_t base)
{
    size_t count;
    const uint32_t *operands = spirv_pop(encoder, base, &count);
    return spirv_compute(encoder, op, type, operands, count);
}

void
spirv_emit_with_string(struct encoder *encoder, enum section section, SpvOp op,
                       const uint32_t *operands, size_t count, const char *string)
{
    size_t length = strlen(string);
    uint32_t *words = start_instruction(encoder, section, op, count + words_of_string(length));
    copy_words(words, operands, count);
    pack_string(words + count, string, length);
}

spirv_id
spirv_string(struct encoder *encoder, const char *string)
{
    union map_value *known =
        map_at(&encoder->ids, atom_of(&encoder->instructions, string), SpvOpString);
    if (!known->number) {
        spirv_id id = spirv_new_id(encoder);
        known->number = id;
        spirv_emit_with_string(encoder, SECTION_STRINGS, SpvOpString, &id, 1, string);
    }
    return (spirv_id)known->number;
}

void
spirv_name(struct encoder *encoder, spirv_id id, const char *name)
{
    spirv_emit_with_string(encoder, SECTION_NAMES, SpvOpName, &id, 1, name);
}

void
spirv_decorate(struct encoder *encoder, struct decorated target, const uint32_t *decoration,
               size_t count)
{
    uint32_t *words = start_instruction(encoder, SECTION_DECORATIONS,
                                        target.is_member ? SpvOpMemberDecorate : SpvOpDecorate,
                                        count + 1 + target.is_member);
    *words++ = target.id;
    if (target.is_member)
        *words++ = target.member;
    copy_words(words, decoration, count);
}
