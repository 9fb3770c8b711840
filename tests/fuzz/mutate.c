/*
 * Changes by words, statements and brackets, beside libFuzzer's by bytes. Few changes of a byte get
 * past the parser, and most of the compiler lies behind it.
 */
#include "util/common.h"

#include <ctype.h>
#include <stdlib.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t room, unsigned seed);

struct span {
    const uint8_t *start, *end;
};

struct draft {
    uint8_t *bytes;
    size_t size, room;
    unsigned seed;
};

/* Any word may be changed for another of its row. */
static const char *const kin[] = {
    " 0 1 2 3 4 7 16 31 32 33 64 255 4095 65536 268435455 2147483647 4294967295 0u 1u 1e38 ",
    " float int uint bool double vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec4 bvec2 bvec4 dvec3"
    " dvec4 mat2 mat3 mat4 mat2x3 dmat2 float16_t int8_t uint16_t int64_t uint64_t void ",
    " sampler2D sampler3D samplerCube sampler2DShadow sampler2DArray sampler2DRect sampler2DMS"
    " samplerBuffer isampler2D texture2D sampler image2D uimage2D subpassInput atomic_uint ",
    " in out inout uniform buffer shared const varying attribute input output private local ",
    " flat smooth noperspective centroid sample patch invariant precise highp mediump coherent"
    " readonly writeonly volatile ",
    " location component index binding set offset align xfb_offset xfb_buffer xfb_stride stream"
    " constant_id input_attachment_index ",
    " std140 std430 scalar packed row_major column_major push_constant buffer_reference ",
    " gl_ScopeDevice gl_ScopeWorkgroup gl_ScopeSubgroup gl_ScopeInvocation gl_ScopeQueueFamily ",
    " gl_SemanticsRelaxed gl_SemanticsAcquire gl_SemanticsRelease gl_SemanticsAcquireRelease ",
    " break continue return discard demote terminate ",
    " vert tesc tese geom frag comp task mesh rgen rint rahit rchit rmiss rcall ",
    " vertex tesscontrol tesseval geometry fragment compute task mesh raygen intersect anyhit "
    "closest miss callable ",
    " 100 110 120 130 140 150 300 310 320 330 400 420 430 450 460 ",
};

/* Any of these may be put in after a word. */
static const char *const additions[] = {
    "[2]",
    "[]",
    "[1][2]",
    ".x",
    ".yx",
    "[0]",
    ".length()",
    "++",
    " flat",
    " patch",
    " precise",
    " invariant",
    " const",
    " coherent",
    " mediump",
    " nonuniformEXT",
    " :flat",
    " :sample",
    " :patch",
    " :precise",
    " :mediump",
    " :readonly",
    " :writeonly",
    " :volatile",
    " :row_major",
    " :nonuniform",
    " :runtime_size",
    " :zeroed",
    " :arb_ballot",
    " :location=1",
    " :component=2",
    " :index=1",
    " :binding=1",
    " :offset=16",
    " :constant_id=1",
    " :xfb_offset=0",
    " :stream=1",
    " :format=r32i",
    " :system=position",
    " :vulkan_memory_model=1",
    " :only_stores_int16=1",
    " :glsl_es=1",
    " :unroll",
    " :dont_unroll",
    " :flatten",
    " :dont_flatten",
    " :dependency_length=2",
    "\n#extension all : warn\n",
};

static size_t
below(struct draft *draft, size_t end)
{
    return end ? (size_t)rand_r(&draft->seed) % end : 0;
}

static size_t
length_of(struct span span)
{
    return (size_t)(span.end - span.start);
}

static struct span
whole(const struct draft *draft)
{
    return (struct span){draft->bytes, draft->bytes + draft->size};
}

static struct span
span_of(const char *string)
{
    return (struct span){(const uint8_t *)string, (const uint8_t *)string + strlen(string)};
}

static bool
is_among(const char *characters, uint8_t byte)
{
    return byte && strchr(characters, byte);
}

static bool
is_of_word(uint8_t byte)
{
    return isalnum(byte) || byte == '_';
}

/* ---- Picking a piece of a text. It may be empty. */

static struct span
word_from(const uint8_t *at, struct span text)
{
    while (at < text.end && !is_of_word(*at))
        at++;
    struct span word = {at, at};
    while (word.start > text.start && is_of_word(word.start[-1]))
        word.start--;
    while (word.end < text.end && is_of_word(*word.end))
        word.end++;
    return word;
}

static struct span
pick_word(struct draft *draft, struct span text)
{
    return word_from(text.start + below(draft, length_of(text)), text);
}

/* From just after one of the `openers`, up to one of the `closers` or the end of its brackets. */
static struct span
pick_run(struct draft *draft, struct span text, const char *openers, const char *closers)
{
    const uint8_t *start = text.start + below(draft, length_of(text));
    while (start > text.start && !is_among(openers, start[-1]))
        start--;
    const uint8_t *end = start;
    for (int depth = 0; end < text.end; end++) {
        depth += is_among("([{", *end) - is_among(")]}", *end);
        if (depth < 0 || (depth == 0 && is_among(closers, *end)))
            return (struct span){start, end + (depth == 0 && is_among(";})\n", *end))};
    }
    return (struct span){start, end};
}

enum piece { WORD, STATEMENT, LINE, OPERAND, LIST, PIECE_COUNT };

static struct span
pick(struct draft *draft, struct span text, enum piece piece)
{
    static const char *const bounds[PIECE_COUNT][2] = {
        [STATEMENT] = {";{}", ";}"},
        [LINE] = {"\n", "\n"},
        [OPERAND] = {"(,=[", ","},
        [LIST] = {" ", " )"},
    };
    return piece == WORD ? pick_word(draft, text)
                         : pick_run(draft, text, bounds[piece][0], bounds[piece][1]);
}

static struct span
pick_kin(struct draft *draft, struct span word)
{
    for (size_t i = 0; i < COUNT_OF(kin); i++) {
        struct span row = span_of(kin[i]);
        for (struct span each = word_from(row.start, row); length_of(each);
             each = word_from(each.end, row)) {
            if (length_of(each) == length_of(word) &&
                memcmp(each.start, word.start, length_of(word)) == 0)
                return pick_word(draft, row);
        }
    }
    return pick_word(draft, whole(draft));
}

/* ---- Changing the draft */

enum { LONGEST_PIECE = 1024 };

static bool
replace(struct draft *draft, struct span old, struct span new)
{
    uint8_t copy[LONGEST_PIECE], *at = draft->bytes + (old.start - draft->bytes);
    size_t size = draft->size - length_of(old) + length_of(new);
    if (length_of(new) > sizeof copy || size > draft->room)
        return false;
    memcpy(copy, new.start, length_of(new));
    memmove(at + length_of(new), old.end, (size_t)(whole(draft).end - old.end));
    memcpy(at, copy, length_of(new));
    draft->size = size;
    return true;
}

/* A shader whose every `float` has become `uvec2` is quite likely to compile. */
static void
replace_every(struct draft *draft, struct span old, struct span new)
{
    uint8_t from[LONGEST_PIECE], to[LONGEST_PIECE];
    size_t from_length = length_of(old), to_length = length_of(new);
    if (from_length > sizeof from || to_length > sizeof to || !to_length)
        return;
    memcpy(from, old.start, from_length);
    memcpy(to, new.start, to_length);
    for (struct span word = word_from(draft->bytes, whole(draft)); length_of(word);
         word = word_from(word.end, whole(draft))) {
        if (length_of(word) == from_length && memcmp(word.start, from, from_length) == 0 &&
            replace(draft, word, (struct span){to, to + to_length}))
            word.end = word.start + to_length;
        if (word.end == whole(draft).end)
            return;
    }
}

static bool
start_alike(struct span a, struct span b)
{
    enum { ALIKE = 3 };
    return length_of(a) >= ALIKE && length_of(b) >= ALIKE && memcmp(a.start, b.start, ALIKE) == 0;
}

/* Puts a piece of the donor in place of one of the draft's, or before it. */
static void
graft(struct draft *draft, struct span donor)
{
    enum piece piece = (enum piece)below(draft, PIECE_COUNT);
    struct span old = pick(draft, whole(draft), piece), new = pick(draft, donor, piece);
    /* What starts alike, as gl_FragCoord and gl_FragDepth do, is the more likely to fit. */
    for (size_t tries = below(draft, 2) * 50; tries > 0 && !start_alike(old, new); tries--)
        new = pick(draft, donor, piece);
    if (below(draft, 2))
        replace(draft, old, new);
    else if (piece == WORD)
        replace_every(draft, old, new);
    else
        replace(draft, (struct span){old.start, old.start}, new);
}

size_t
LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    struct draft draft = {data, size, room, seed};
    struct span word = pick_word(&draft, whole(&draft));
    switch (below(&draft, 9)) {
    case 0:
    case 1:
        return LLVMFuzzerMutate(data, size, room);
    case 2:
        replace(&draft, word, pick_kin(&draft, word));
        break;
    case 3:
        replace_every(&draft, word, pick_kin(&draft, word));
        break;
    case 4:
        replace(&draft, pick(&draft, whole(&draft), (enum piece)below(&draft, PIECE_COUNT)),
                (struct span){data, data});
        break;
    case 5:
        replace(&draft, (struct span){word.end, word.end},
                span_of(additions[below(&draft, COUNT_OF(additions))]));
        break;
    default:
        graft(&draft, whole(&draft));
        break;
    }
    return draft.size;
}

size_t
LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                          size_t second_size, uint8_t *out, size_t room, unsigned seed)
{
    struct draft draft = {out, MIN(first_size, room), room, seed};
    memcpy(out, first, draft.size);
    graft(&draft, (struct span){second, second + second_size});
    return draft.size;
}
