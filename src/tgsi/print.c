/* The text of the instructions, and of the immediates that they need. */
#include "ir/scalar.h"
#include "tgsi/code.h"
#include "util/decimal.h"

#include <math.h>

RARE_FILE

/* How many of the latest immediates are searched for a value, or for room. */
enum { SEARCHED_IMMEDIATES = 1024 };

static const char letters[] = "xyzw";

enum type { INTEGERS, FLOATS, DOUBLES };

struct immediate {
    enum type type;
    unsigned count;
    uint32_t bits[TGSI_WIDTH];
};

struct printer {
    struct arena *arena;
    struct tgsi_listing listing;
    VECTOR(struct immediate) immediates;
    struct map exact; /* by bits: 1 + whether it is so in decimal */
};

/* ---- Immediates */

/* virglrenderer hands a float on with 8 digits, and with no point if it is whole. */
static bool
survives_in_decimal(struct printer *printer, uint32_t bits)
{
    enum { DIGITS = 8 };
    union map_value *known = map_at(&printer->exact, printer, bits);
    double value = ir_scalar_from_bits(bits, IR_BASE_FLOAT).f;
    if (!known->number)
        known->number =
            1 + (!bits || (isnormal((float)value) && decimal_digits(value, false) <= DIGITS));
    return known->number - 1;
}

/* Where these words are, after they have been added if need be. TGSI_WIDTH if there is no room. */
static unsigned
find_or_add(struct immediate *immediate, const tgsi_lane *words, unsigned size)
{
    unsigned at = 0;
    while (at < immediate->count &&
           (immediate->bits[at] != words[0].bits || at + size > immediate->count ||
            immediate->bits[at + size - 1] != words[size - 1].bits))
        at += size;
    for (unsigned i = 0; at >= immediate->count && at + i < TGSI_WIDTH && i < size; i++)
        immediate->bits[at + i] = (uint32_t)words[i].bits;
    immediate->count = MIN(MAX(immediate->count, at + size), TGSI_WIDTH);
    return at;
}

/* Gives the lanes their channels; false if there is no room. A double has to be xy or zw. */
static bool
take_in(struct immediate *immediate, tgsi_operand *operand)
{
    unsigned size = operand->is_double ? 2 : 1;
    for (tgsi_lane *lane = operand->lanes; lane < operand->lanes + TGSI_WIDTH; lane += size) {
        unsigned at = lane->kind ? find_or_add(immediate, lane, size) : 0;
        if (at == TGSI_WIDTH)
            return false;
        for (unsigned i = 0; i < size; i++)
            lane[i].channel = (uint8_t)(at + i);
    }
    return true;
}

/* The immediate that has to grow the least to hold the operand. */
static uint32_t
pool(struct printer *printer, tgsi_operand *operand)
{
    bool is_real = true;
    for (const tgsi_lane *lane = operand->lanes; lane < operand->lanes + TGSI_WIDTH; lane++)
        is_real &= !lane->kind ||
                   (lane->kind == TGSI_REAL && survives_in_decimal(printer, (uint32_t)lane->bits));
    enum type type = operand->is_double ? DOUBLES : is_real ? FLOATS : INTEGERS;
    uint32_t count = printer->immediates.count, best = count;
    unsigned least = TGSI_WIDTH + 1;
    for (uint32_t i = count - MIN(count, SEARCHED_IMMEDIATES); least > 0 && i < count; i++) {
        struct immediate grown = printer->immediates.items[i];
        if (grown.type == type && take_in(&grown, operand) &&
            grown.count - printer->immediates.items[i].count < least) {
            least = grown.count - printer->immediates.items[i].count;
            best = i;
        }
    }
    if (best == count)
        VECTOR_PUSH(printer->arena, &printer->immediates, (struct immediate){.type = type});
    take_in(&printer->immediates.items[best], operand);
    return best;
}

static void
print_double(struct text *text, const uint32_t *halves)
{
    double value = ir_scalar_from_bits((uint64_t)halves[1] << 32 | halves[0], IR_BASE_DOUBLE).f;
    if (isfinite(value))
        decimal_write(text, value, true);
    else
        text_add(text, isnan(value) ? "nan" : value < 0 ? "-inf" : "inf");
}

static void
print_immediate(struct text *text, uint32_t number, const struct immediate *immediate)
{
    static const char types[][7] = {"UINT32", "FLT32", "FLT64"};
    text_format(text, "IMM[%u] %s ", number, types[immediate->type]);
    for (unsigned i = 0; i < TGSI_WIDTH; i += immediate->type == DOUBLES ? 2 : 1) {
        text_add(text, i ? ", " : "{");
        if (immediate->type == DOUBLES)
            print_double(text, &immediate->bits[i]);
        else if (immediate->type == FLOATS)
            decimal_write(text, ir_scalar_from_bits(immediate->bits[i], IR_BASE_FLOAT).f, false);
        else
            text_format(text, "%u", immediate->bits[i]);
    }
    text_add(text, "}\n");
}

/* virglrenderer only asks its host for floatBitsToInt() and its kin once it has seen an integer. */
static void
print_immediates(struct printer *printer, bool needs_integer)
{
    for (uint32_t i = 0; i < printer->immediates.count; i++)
        needs_integer &= printer->immediates.items[i].type == FLOATS;
    if (needs_integer)
        VECTOR_PUSH(printer->arena, &printer->immediates, (struct immediate){0});
    printer->listing.immediate_count = printer->immediates.count;
    for (uint32_t i = 0; i < printer->immediates.count; i++)
        print_immediate(&printer->listing.immediates, i, &printer->immediates.items[i]);
}

/* ---- Operands */

static void
print_index(struct text *text, uint32_t index, bool is_indirect)
{
    if (is_indirect)
        text_format(text, index ? "[ADDR[0].x+%u]" : "[ADDR[0].x]", index);
    else
        text_format(text, "[%u]", index);
}

static void
print_register(struct printer *printer, const tgsi_name *name)
{
    static const char files[TGSI_FILE_COUNT][8] = {
        [TGSI_TEMP] = "TEMP",    [TGSI_IN] = "IN",       [TGSI_SV] = "SV",
        [TGSI_OUT] = "OUT",      [TGSI_CONST] = "CONST", [TGSI_ADDR] = "ADDR",
        [TGSI_SAMP] = "SAMP",    [TGSI_IMAGE] = "IMAGE", [TGSI_BUFFER] = "BUFFER",
        [TGSI_MEMORY] = "MEMORY"};
    struct text *text = &printer->listing.instructions;
    bool is_indirect = name->address.kind != TGSI_UNUSED;
    printer->listing.has_address |= is_indirect;
    text_add(text, files[name->file]);
    if (name->has_outer)
        print_index(text, name->outer, is_indirect && name->port);
    print_index(text, name->port ? name->port->number : name->index, is_indirect && !name->port);
    if (is_indirect && name->array)
        text_format(text, "(%u)", name->array);
}

/* A lane that is not used repeats one that is, since some registers have nothing else. */
static void
print_swizzle(struct text *text, const tgsi_operand *operand, unsigned length, bool can_be_left_out)
{
    char swizzle[1 + TGSI_WIDTH] = {'.'};
    tgsi_lane lane = tgsi_first_used(operand);
    for (unsigned i = 0; i < length; i++) {
        lane = operand->lanes[i].kind ? operand->lanes[i] : lane;
        swizzle[1 + i] = letters[lane.channel];
        can_be_left_out &= !operand->lanes[i].kind || lane.channel == i;
    }
    if (!can_be_left_out)
        text_append(text, swizzle, 1 + length);
}

static void
print_operand(struct printer *printer, tgsi_operand operand, unsigned length)
{
    struct text *text = &printer->listing.instructions;
    tgsi_lane first = tgsi_first_used(&operand);
    printer->listing.operand_count++;
    text_add(text, first.is_negated ? "-" : "");
    text_add(text, first.is_absolute ? "|" : "");
    if (tgsi_register_of(first)) {
        print_register(printer, &first.in->name);
    } else {
        text_format(text, "IMM[%u]", pool(printer, &operand));
    }
    if (!tgsi_register_of(first) || first.in->name.file < TGSI_SAMP)
        print_swizzle(text, &operand, length, length == TGSI_WIDTH);
    text_add(text, first.is_absolute ? "|" : "");
}

static void
print_target(struct printer *printer, const tgsi_instruction *instruction)
{
    struct text *text = &printer->listing.instructions;
    printer->listing.operand_count++;
    print_register(printer, &instruction->target->name);
    if (instruction->mask == BIT(TGSI_WIDTH) - 1)
        return;
    text_add(text, ".");
    for (unsigned channel = 0; channel < TGSI_WIDTH; channel++)
        text_append(text, &letters[channel], instruction->mask >> channel & 1);
}

/* ---- Instructions */

static void
print_instruction(struct printer *printer, const tgsi_instruction *instruction)
{
    struct text *text = &printer->listing.instructions;
    tgsi_opcode opcode = instruction->opcode == TGSI_COPY ? TGSI_MOV : instruction->opcode;
    text_add(text, tgsi_opcode_infos[opcode].name);
    text_add(text, instruction->saturates ? "_SAT" : "");
    text_add(text, instruction->is_precise ? "_PRECISE" : "");
    if (instruction->target) {
        text_add(text, " ");
        print_target(printer, instruction);
    }
    unsigned count = instruction->operand_count - instruction->has_offset;
    for (unsigned i = 0; i < count; i++) {
        text_add(text, i || instruction->target ? ", " : " ");
        print_operand(printer, instruction->operands[i], TGSI_WIDTH);
    }
    text_add(text, instruction->suffix ? instruction->suffix : "");
    if (instruction->has_offset) {
        text_add(text, ", ");
        print_operand(printer, instruction->operands[count], 3);
    }
    text_add(text, "\n");
}

struct tgsi_listing
tgsi_print(const tgsi_code *code)
{
    enum { DEEPEST_INDENT = 32 };
    struct printer printer = {
        .arena = code->arena,
        .listing = {.immediates.arena = code->arena, .instructions.arena = code->arena},
        .exact = {.arena = code->arena}};
    size_t depth = 0;
    for (uint32_t i = 0; i < code->instructions.count; i++) {
        const tgsi_instruction *instruction = &code->instructions.items[i];
        depth -= tgsi_has(instruction, TGSI_CLOSES);
        text_format(&printer.listing.instructions, "%3u: ", i);
        text_repeat(&printer.listing.instructions, ' ', 2 * MIN(depth, DEEPEST_INDENT));
        print_instruction(&printer, instruction);
        depth += tgsi_has(instruction, TGSI_OPENS);
    }
    print_immediates(&printer, code->has_integers);
    return printer.listing;
}
