/* Texture lookups and queries, and the reading of images. */
#include "ir/texture.h"
#include "tgsi/select.h"

RARE_FILE

enum { Z = 2, W = 3, GATHERED = 4 };

const char *
tgsi_texture_target(const ir_type *type)
{
    /* By the dimension, and then as plain, arrayed, shadow, and both. */
    static const char names[][4][16] = {
        [IR_DIM_1D] = {"1D", "1D_ARRAY", "SHADOW1D", "SHADOW1D_ARRAY"},
        [IR_DIM_2D] = {"2D", "2D_ARRAY", "SHADOW2D", "SHADOW2D_ARRAY"},
        [IR_DIM_3D] = {"3D"},
        [IR_DIM_CUBE] = {"CUBE", "CUBEARRAY", "SHADOWCUBE", "SHADOWCUBEARRAY"},
        [IR_DIM_RECT] = {"RECT", "", "SHADOWRECT"},
        [IR_DIM_BUFFER] = {"BUFFER"},
    };
    if (type->is_multisampled)
        return type->is_arrayed ? "2D_ARRAY_MSAA" : "2D_MSAA";
    return names[type->dimension][type->is_arrayed + 2 * type->is_shadow];
}

/* "rg16f" is R16G16_FLOAT, and so on. */
static void
print_format(struct text *text, const char *name)
{
    static const struct {
        char ending[7], kind[6];
    } kinds[] = {{"", "UNORM"}, {"_snorm", "SNORM"}, {"f", "FLOAT"}, {"i", "SINT"}, {"ui", "UINT"}};
    size_t channels = strspn(name, "rgba"), digits = strspn(name + channels, "0123456789");
    const char *ending = name + channels + digits;
    for (size_t i = 0; i < channels; i++)
        text_format(text, "%c%.*s", "RGBA"[i], (int)digits, name + channels);
    if (string_starts_with(ending, "_a2")) {
        text_add(text, "A2");
        ending += strlen("_a2");
    } else if (string_equals(ending, "f_g11f_b10f")) {
        text_add(text, "G11B10");
        ending = "f";
    }
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (string_equals(ending, kinds[i].ending))
            text_format(text, "_%s", kinds[i].kind);
    }
}

/* virglrenderer knows the type of a texel only by the format, so integers need some format. */
const char *
tgsi_image_suffix(struct selector *selector, const tgsi_storage *image)
{
    const ir_type *type = ir_without_arrays(image->variable->type);
    ir_image_format format = image->variable->qualifiers.format;
    if (!format && type->sampled != IR_BASE_FLOAT)
        format = type->sampled == IR_BASE_INT ? IR_FORMAT_RGBA32I : IR_FORMAT_RGBA32UI;
    struct text text = {.arena = selector->arena};
    text_format(&text, ", %s, PIPE_FORMAT_%s", tgsi_texture_target(type), format ? "" : "NONE");
    if (format)
        print_format(&text, ir_image_format_name(format));
    return text_string(&text);
}

/* ---- An instruction's operands, as they are put together */

struct lookup {
    struct selector *selector;
    const ssa_value *value;
    const tgsi_place *place;
    tgsi_opcode opcode;
    tgsi_lane *coordinate; /* all four channels of the first operand */
    tgsi_vector operands[TGSI_MOST_OPERANDS], offset;
    unsigned count;
};

static tgsi_vector
given(const struct lookup *lookup, ssa_texture_operand operand)
{
    return tgsi_argument(lookup->selector, lookup->value, operand);
}

static void
add_operand(struct lookup *lookup, tgsi_vector operand)
{
    lookup->operands[lookup->count++] = operand;
}

static void
set_coordinate(struct lookup *lookup, tgsi_vector coordinate)
{
    lookup->coordinate = tgsi_new_lanes(lookup->selector->code, TGSI_WIDTH);
    memcpy(lookup->coordinate, coordinate.lanes, coordinate.count * sizeof *coordinate.lanes);
    add_operand(lookup, (tgsi_vector){lookup->coordinate, TGSI_WIDTH});
}

/* Puts it into this channel or the next, or else into an operand of its own: then it returns false.
 */
static bool
tuck_in(struct lookup *lookup, unsigned channel, tgsi_vector scalar)
{
    while (channel < TGSI_WIDTH && lookup->coordinate[channel].kind)
        channel++;
    if (channel < TGSI_WIDTH)
        lookup->coordinate[channel] = scalar.lanes[0];
    else
        add_operand(lookup, scalar);
    return channel < TGSI_WIDTH;
}

static tgsi_vector
emit_lookup(struct lookup lookup, unsigned channels)
{
    tgsi_code *code = lookup.selector->code;
    add_operand(&lookup, tgsi_resource(lookup.selector, lookup.place, 1));
    /* An offset can only be an immediate or a temporary. */
    if (lookup.offset.count) {
        tgsi_vector offset = tgsi_gather(code, lookup.offset);
        add_operand(&lookup, tgsi_is_immediate(offset.lanes[0]) ? offset : tgsi_copy(code, offset));
    }
    tgsi_vector result = tgsi_new(code, TGSI_VALUE, channels, false);
    tgsi_instruction *instruction =
        tgsi_emit(code, lookup.opcode, result, lookup.operands, lookup.count);
    instruction->suffix =
        arena_format(code->arena, ", %s", tgsi_texture_target(lookup.place->type));
    instruction->has_offset = lookup.offset.count > 0;
    return result;
}

/* ---- Each kind */

/* TXP has no room for a level, and takes no gradients. */
static void
project(struct lookup *lookup, tgsi_vector *coordinate, tgsi_vector *comparator, bool is_plain)
{
    tgsi_code *code = lookup->selector->code;
    tgsi_vector divisor = tgsi_slice(*coordinate, --coordinate->count, 1);
    if (!is_plain) {
        *coordinate = TGSI(code, DIV, *coordinate, divisor);
        *comparator = comparator->count ? TGSI(code, DIV, *comparator, divisor) : *comparator;
    }
    set_coordinate(lookup, *coordinate);
    if (is_plain) {
        lookup->opcode = TGSI_TXP;
        tuck_in(lookup, W, divisor);
    }
}

static tgsi_vector
sample(struct lookup *lookup)
{
    tgsi_vector coordinate = given(lookup, SSA_TEXTURE_COORDINATE),
                ddx = given(lookup, SSA_TEXTURE_DDX),
                comparator = given(lookup, SSA_TEXTURE_COMPARATOR),
                bias = given(lookup, SSA_TEXTURE_BIAS);
    tgsi_vector level = bias.count ? bias : given(lookup, SSA_TEXTURE_LOD);
    lookup->opcode = ddx.count ? TGSI_TXD : TGSI_TEX;
    if (lookup->value->op == IR_TEXTURE_SAMPLE_PROJECTED)
        project(lookup, &coordinate, &comparator, !level.count && !ddx.count);
    else
        set_coordinate(lookup, coordinate);
    if (comparator.count && !tuck_in(lookup, Z, comparator))
        lookup->opcode = TGSI_TEX2;
    if (level.count) {
        bool fits = tuck_in(lookup, W, level);
        lookup->opcode = bias.count ? (fits ? TGSI_TXB : TGSI_TXB2) : fits ? TGSI_TXL : TGSI_TXL2;
    }
    if (ddx.count) {
        add_operand(lookup, ddx);
        add_operand(lookup, given(lookup, SSA_TEXTURE_DDY));
    }
    return emit_lookup(*lookup, lookup->value->type->components);
}

/* With an offset for each texel, it takes the last of what each of those would gather. */
static tgsi_vector
gather(struct lookup *lookup)
{
    tgsi_code *code = lookup->selector->code;
    tgsi_vector comparator = given(lookup, SSA_TEXTURE_COMPARATOR), offsets = lookup->offset,
                component = given(lookup, SSA_TEXTURE_COMPONENT);
    lookup->opcode = TGSI_TG4;
    set_coordinate(lookup, given(lookup, SSA_TEXTURE_COORDINATE));
    /* virglrenderer takes an immediate in the component's place for an integer. */
    if (comparator.count && lookup->coordinate[W].kind)
        comparator = tgsi_copy(code, comparator);
    if (!comparator.count || tuck_in(lookup, Z, comparator))
        add_operand(lookup, component.count ? component : tgsi_integer(code, 0));
    if (offsets.count < 2 * GATHERED)
        return emit_lookup(*lookup, GATHERED);
    tgsi_lane *texels = tgsi_new_lanes(code, GATHERED);
    for (uint32_t i = 0; i < GATHERED; i++) {
        lookup->offset = tgsi_slice(offsets, 2 * i, 2);
        texels[i] = emit_lookup(*lookup, GATHERED).lanes[W];
    }
    return (tgsi_vector){texels, GATHERED};
}

static tgsi_vector
fetch(struct lookup *lookup)
{
    tgsi_vector which =
        given(lookup, lookup->place->type->is_multisampled ? SSA_TEXTURE_SAMPLE : SSA_TEXTURE_LOD);
    lookup->opcode = TGSI_TXF;
    set_coordinate(lookup, given(lookup, SSA_TEXTURE_COORDINATE));
    tuck_in(lookup, W, which.count ? which : tgsi_integer(lookup->selector->code, 0));
    return emit_lookup(*lookup, TGSI_WIDTH);
}

/* The number of levels is the last channel of the size. */
static tgsi_vector
query(struct lookup *lookup)
{
    ir_texture_op op = lookup->value->op;
    tgsi_vector operand =
        given(lookup, op == IR_TEXTURE_QUERY_LOD ? SSA_TEXTURE_COORDINATE : SSA_TEXTURE_LOD);
    lookup->opcode = op == IR_TEXTURE_QUERY_LOD       ? TGSI_LODQ
                     : op == IR_TEXTURE_QUERY_SAMPLES ? TGSI_TXQS
                                                      : TGSI_TXQ;
    if (op != IR_TEXTURE_QUERY_SAMPLES)
        add_operand(lookup, operand.count ? operand : tgsi_integer(lookup->selector->code, 0));
    return op == IR_TEXTURE_QUERY_LEVELS ? tgsi_slice(emit_lookup(*lookup, TGSI_WIDTH), W, 1)
                                         : emit_lookup(*lookup, lookup->value->type->components);
}

/* And the number of an image's samples is the last channel of its size. */
static tgsi_vector
read_image(struct lookup *lookup)
{
    struct selector *selector = lookup->selector;
    const tgsi_place *place = lookup->place;
    bool loads = lookup->value->op == IR_TEXTURE_TEXEL;
    tgsi_vector result = tgsi_new(selector->code, TGSI_VALUE, TGSI_WIDTH, false);
    tgsi_vector operands[] = {tgsi_resource(selector, place, 1),
                              given(lookup, SSA_TEXTURE_COORDINATE)};
    bool is_coherent = loads && place->flags & (IR_FLAGS_COHERENT | IR_FLAG_VOLATILE);
    const char *suffix = arena_format(selector->arena, "%s%s", is_coherent ? ", COHERENT" : "",
                                      tgsi_image_suffix(selector, place->storage));
    tgsi_emit(selector->code, loads ? TGSI_LOAD : TGSI_RESQ, result, operands, 1U + loads)->suffix =
        suffix;
    return tgsi_slice(result, lookup->value->op == IR_TEXTURE_QUERY_SAMPLES ? W : 0,
                      lookup->value->type->components);
}

tgsi_vector
tgsi_select_texture(struct selector *selector, const tgsi_place *place, const ssa_value *value)
{
    struct lookup lookup = {.selector = selector, .value = value, .place = place};
    lookup.offset = given(&lookup, SSA_TEXTURE_OFFSET);
    if (place->storage->file == TGSI_IMAGE)
        return read_image(&lookup);
    switch (value->op) {
    case IR_TEXTURE_SAMPLE:
    case IR_TEXTURE_SAMPLE_PROJECTED:
        return sample(&lookup);
    case IR_TEXTURE_GATHER:
        return gather(&lookup);
    case IR_TEXTURE_FETCH:
        return fetch(&lookup);
    default:
        return query(&lookup);
    }
}
