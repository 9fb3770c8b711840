/* Inputs, outputs and system values: what each variable means to the machine, and its register. */
#include "link/interface.h"
#include "tgsi/select.h"
#include "util/limits.h"

#include <stdlib.h>

RARE_FILE

enum { INDEXED = BIT(0), COMPACT = BIT(1), AWKWARD = BIT(2), BY_MOVES = BIT(3) };

static const struct {
    char name[19];
    uint8_t traits;
} semantics[] = {
#define X(id, traits) {#id, traits},
    TGSI_SEMANTICS(X)
#undef X
};

#define VALUE(value, semantic, ...)                                 \
    {                                                               \
        SYSTEM_VALUE_##value, TGSI_SEMANTIC_##semantic, __VA_ARGS__ \
    }

static const struct system_value {
    uint8_t value, semantic, channel;
    ir_stages as_input; /* those in which it is an IN, and no SV */
} system_values[] = {
    VALUE(POSITION, POSITION, 0, IN_GL),
    VALUE(POINT_SIZE, PSIZE, 0, IN_GL),
    VALUE(CLIP_DISTANCE, CLIPDIST, 0, IN_GL),
    VALUE(CULL_DISTANCE, CLIPDIST, 0, IN_GL),
    VALUE(VERTEX_ID, VERTEXID, 0, 0),
    VALUE(INSTANCE_ID, INSTANCEID, 0, 0),
    VALUE(PRIMITIVE_ID, PRIM_ID, 0, IN_GEOMETRY | IN_FRAGMENT),
    VALUE(INVOCATION_ID, INVOCATIONID, 0, 0),
    VALUE(LAYER, LAYER, 0, IN_GL),
    VALUE(VIEWPORT_INDEX, VIEWPORT_INDEX, 0, IN_GL),
    VALUE(PATCH_VERTICES, VERTICESIN, 0, 0),
    VALUE(TESS_LEVEL_OUTER, TESSOUTER, 0, 0),
    VALUE(TESS_LEVEL_INNER, TESSINNER, 0, 0),
    VALUE(TESS_COORD, TESSCOORD, 0, 0),
    VALUE(FRAG_COORD, POSITION, 0, IN_GL),
    VALUE(FRONT_FACING, FACE, 0, IN_GL),
    VALUE(POINT_COORD, PCOORD, 0, IN_GL),
    VALUE(SAMPLE_ID, SAMPLEID, 0, 0),
    VALUE(SAMPLE_POSITION, SAMPLEPOS, 0, 0),
    VALUE(SAMPLE_MASK, SAMPLEMASK, 0, 0),
    VALUE(HELPER_INVOCATION, HELPER_INVOCATION, 0, 0),
    VALUE(FRAG_DEPTH, POSITION, 2, 0),
    VALUE(STENCIL_REFERENCE, STENCIL, 1, 0),
    VALUE(NUM_WORKGROUPS, GRID_SIZE, 0, 0),
    VALUE(WORKGROUP_ID, BLOCK_ID, 0, 0),
    VALUE(LOCAL_INVOCATION_ID, THREAD_ID, 0, 0),
    VALUE(GLOBAL_INVOCATION_ID, THREAD_ID, 0, 0),
    VALUE(LOCAL_INVOCATION_INDEX, THREAD_ID, 0, 0),
};

static const struct old_varying {
    char name[23];
    uint8_t semantic, index;
} old_varyings[] = {
    {"gl_FrontColor", TGSI_SEMANTIC_COLOR, 0},
    {"gl_Color", TGSI_SEMANTIC_COLOR, 0},
    {"gl_FrontSecondaryColor", TGSI_SEMANTIC_COLOR, 1},
    {"gl_SecondaryColor", TGSI_SEMANTIC_COLOR, 1},
    {"gl_BackColor", TGSI_SEMANTIC_BCOLOR, 0},
    {"gl_BackSecondaryColor", TGSI_SEMANTIC_BCOLOR, 1},
    {"gl_FogFragCoord", TGSI_SEMANTIC_FOG, 0},
    {"gl_TexCoord", TGSI_SEMANTIC_TEXCOORD, 0},
};

/* ---- Meanings */

uint32_t
tgsi_distance_count(const ir_shader *shader, ir_mode mode, ir_system_value value)
{
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->mode == mode && variable->qualifiers.system_value == value)
            return ir_type_for_one_vertex(shader->stage, variable)->length;
    }
    return 0;
}

uint32_t
tgsi_first_spare(struct program *program, const ir_shader *shader)
{
    struct interface outputs = interface_of(program, shader, IR_MODE_OUTPUT);
    uint32_t end = 0;
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->mode == IR_MODE_OUTPUT && link_takes_location(variable))
            end = MAX(end, (uint32_t)interface_end(&outputs, variable));
    }
    return end;
}

/*
 * The distances for culling follow those for clipping, of which an input need not name any. Except
 * in a fragment shader, virglrenderer goes by the stage's own outputs to tell the two apart. So
 * until the last stage before the rasteriser, they are plain varyings. Neither can be known of
 * another program.
 */
static void
place_distances(struct selector *selector, tgsi_storage *storage, bool culls)
{
    struct program *program = selector->program;
    const ir_shader *shader = selector->shader;
    bool is_input = storage->file == TGSI_IN;
    const ir_shader *writer = is_input ? link_stage_before(program, shader->stage) : shader;
    const ir_shader *reader = is_input ? shader : link_stage_after(program, shader->stage);
    if (!writer) {
        if (culls || tgsi_distance_count(shader, IR_MODE_OUTPUT, SYSTEM_VALUE_CULL_DISTANCE))
            TGSI_REFUSE(
                selector,
                "'%s' from another program, with distances for culling; link the stages together",
                link_name_of(storage->variable));
        return;
    }
    if (culls)
        storage->offset = tgsi_distance_count(writer, IR_MODE_OUTPUT, SYSTEM_VALUE_CLIP_DISTANCE);
    if (reader && reader->stage != GLIR_STAGE_FRAGMENT) {
        storage->semantic = TGSI_SEMANTIC_GENERIC;
        storage->offset += tgsi_first_spare(program, writer) * TGSI_WIDTH;
    }
}

static bool
place_system_value(struct selector *selector, tgsi_storage *storage, ir_system_value value)
{
    glir_stage stage = selector->shader->stage;
    bool picks_layer = value == SYSTEM_VALUE_LAYER || value == SYSTEM_VALUE_VIEWPORT_INDEX;
    if (picks_layer && storage->file == TGSI_OUT && stage != GLIR_STAGE_GEOMETRY)
        return false;
    for (const struct system_value *row = system_values;
         row < system_values + COUNT_OF(system_values); row++) {
        if (row->value != value)
            continue;
        storage->semantic = row->semantic;
        storage->offset = row->channel;
        storage->is_compact = semantics[row->semantic].traits & COMPACT;
        if (storage->file == TGSI_IN && !ir_stage_in(stage, row->as_input))
            storage->file = TGSI_SV;
        if (row->semantic == TGSI_SEMANTIC_CLIPDIST)
            place_distances(selector, storage, value == SYSTEM_VALUE_CULL_DISTANCE);
        return true;
    }
    return false;
}

static void
place_between_stages(const struct selector *selector, tgsi_storage *storage)
{
    const ir_variable *variable = storage->variable;
    storage->semantic =
        variable->qualifiers.flags & IR_FLAG_PATCH ? TGSI_SEMANTIC_PATCH : TGSI_SEMANTIC_GENERIC;
    for (size_t i = 0; i < COUNT_OF(old_varyings); i++) {
        if (string_equals(variable->name, old_varyings[i].name)) {
            storage->semantic = old_varyings[i].semantic;
            storage->offset = old_varyings[i].index * TGSI_WIDTH;
        }
    }
    if (string_equals(variable->name, "gl_ClipVertex") && storage->file == TGSI_OUT &&
        link_feeds_rasterizer(selector->program, selector->shader)) {
        storage->semantic = TGSI_SEMANTIC_CLIPVERTEX;
        storage->offset = 0;
    }
}

bool
tgsi_place_port(struct selector *selector, tgsi_storage *storage)
{
    const ir_variable *variable = storage->variable;
    const uint32_t *layout = variable->qualifiers.layout;
    glir_stage stage = selector->shader->stage;
    storage->file = variable->mode == IR_MODE_INPUT ? TGSI_IN : TGSI_OUT;
    storage->offset = layout[IR_LAYOUT_LOCATION] * TGSI_WIDTH + layout[IR_LAYOUT_COMPONENT];
    if (ir_is_system_variable(variable)) {
        if (place_system_value(selector, storage, variable->qualifiers.system_value))
            return true;
        TGSI_REFUSE(selector, "'%s' in a %s shader", link_name_of(variable),
                    ir_stage_description(stage));
        return false;
    }
    if (stage == GLIR_STAGE_VERTEX && storage->file == TGSI_IN) {
        storage->semantic = TGSI_SEMANTIC_ATTRIBUTE;
        storage->offset = layout[IR_LAYOUT_COMPONENT];
    } else if (stage == GLIR_STAGE_FRAGMENT && storage->file == TGSI_OUT) {
        storage->semantic = TGSI_SEMANTIC_COLOR;
        storage->offset += layout[IR_LAYOUT_INDEX] * TGSI_WIDTH;
    } else {
        place_between_stages(selector, storage);
    }
    return true;
}

/* ---- Registers */

/* Attributes go by their locations, of which a dvec4 has only one for its two registers. */
static uint64_t
order_of(const tgsi_storage *storage, uint32_t index)
{
    if (storage->semantic == TGSI_SEMANTIC_ATTRIBUTE) {
        const ir_type *inner = ir_without_arrays(storage->variable->type);
        bool takes_two = ir_is_wide(inner) && inner->rows > 2;
        index = 2 * storage->variable->qualifiers.layout[IR_LAYOUT_LOCATION] +
                (takes_two ? index : 2 * index);
    }
    return (uint64_t)storage->file << 40 | (uint64_t)storage->semantic << 32 | index;
}

static const tgsi_port *
port_for(struct selector *selector, const tgsi_place *place, uint32_t index)
{
    const tgsi_storage *storage = place->storage;
    union map_value *known = map_at(&selector->ports_by_name, selector, order_of(storage, index));
    if (!known->pointer) {
        tgsi_port port = {.file = storage->file,
                          .semantic = storage->semantic,
                          .index = index,
                          .order = order_of(storage, index),
                          .is_per_vertex = place->has_vertex};
        if (storage->variable)
            port.stream = storage->variable->qualifiers.layout[IR_LAYOUT_STREAM];
        known->pointer = arena_copy(selector->arena, &port, sizeof port);
        VECTOR_PUSH(selector->arena, &selector->ports, known->pointer);
        if (index >= LIMIT_TGSI_PORTS || selector->ports.count > 3 * LIMIT_TGSI_PORTS)
            tgsi_refuse_ports(selector);
    }
    tgsi_port *port = known->pointer;
    port->flags |= place->flags;
    return port;
}

/* An output of integers has that type on the host, to which virglrenderer converts only in a MOV.
 */
tgsi_register *
tgsi_port_register(struct selector *selector, const tgsi_place *place, uint32_t word)
{
    const tgsi_storage *storage = place->storage;
    tgsi_name name = {.file = storage->file,
                      .has_outer = place->has_vertex,
                      .outer = place->vertex,
                      .address = place->address,
                      .port = port_for(selector, place, word / TGSI_WIDTH)};
    tgsi_register *in = tgsi_named(selector->code, &name);
    bool is_fragment_output =
        selector->shader->stage == GLIR_STAGE_FRAGMENT && storage->file == TGSI_OUT;
    in->is_awkward = semantics[storage->semantic].traits & AWKWARD ||
                     (is_fragment_output && storage->semantic == TGSI_SEMANTIC_POSITION);
    in->takes_moves = semantics[storage->semantic].traits & BY_MOVES ||
                      (is_fragment_output && !ir_is_real(place->type));
    return in;
}

/* ---- Inputs that take instructions */

static tgsi_vector
read_id(struct selector *selector, tgsi_semantic semantic)
{
    tgsi_storage storage = {.file = TGSI_SV, .semantic = semantic};
    tgsi_place place = {.storage = &storage, .type = ir_vector_type(IR_BASE_UINT, 3)};
    return tgsi_copy(selector->code, tgsi_locate(selector, &place));
}

static tgsi_vector
invocation_id(struct selector *selector, bool is_global)
{
    tgsi_code *code = selector->code;
    tgsi_lane *lanes = tgsi_new_lanes(code, 3);
    for (unsigned i = 0; i < 3; i++)
        lanes[i] =
            tgsi_integer(code, MAX(selector->shader->properties[IR_PROPERTY_LOCAL_SIZE_X + i], 1))
                .lanes[0];
    tgsi_vector size = {lanes, 3}, local = read_id(selector, TGSI_SEMANTIC_THREAD_ID);
    if (is_global)
        return TGSI(code, UMAD, read_id(selector, TGSI_SEMANTIC_BLOCK_ID), size, local);
    tgsi_vector index = tgsi_slice(local, 2, 1);
    for (unsigned i = 2; i-- > 0;)
        index = TGSI(code, UMAD, index, tgsi_slice(size, i, 1), tgsi_slice(local, i, 1));
    return index;
}

tgsi_vector
tgsi_derived_input(struct selector *selector, const tgsi_storage *storage)
{
    ir_system_value value = storage->variable->qualifiers.system_value;
    if (value == SYSTEM_VALUE_GLOBAL_INVOCATION_ID || value == SYSTEM_VALUE_LOCAL_INVOCATION_INDEX)
        return invocation_id(selector, value == SYSTEM_VALUE_GLOBAL_INVOCATION_ID);
    if (value != SYSTEM_VALUE_FRONT_FACING)
        return tgsi_nothing;
    tgsi_place face = tgsi_place_of(storage, selector->shader->stage);
    return TGSI(selector->code, FSLT, tgsi_real(selector->code, 0), tgsi_locate(selector, &face));
}

/* virglrenderer wants the whole register, and the second operand in a temporary. */
tgsi_vector
tgsi_interpolate(struct selector *selector, const tgsi_place *place, const ssa_value *value)
{
    tgsi_code *code = selector->code;
    tgsi_register *input = tgsi_port_register(selector, place, place->offset);
    tgsi_vector operands[] = {tgsi_channels(code, input, TGSI_WIDTH),
                              tgsi_argument(selector, value, 1)};
    tgsi_vector result = tgsi_new(code, TGSI_VALUE, TGSI_WIDTH, false);
    if (value->operand_count > 1)
        operands[1] = tgsi_copy(code, operands[1]);
    tgsi_emit(code, TGSI_INTERP_CENTROID + value->op - IR_OP_AT_CENTROID, result, operands,
              value->operand_count);
    return tgsi_slice(result, place->offset % TGSI_WIDTH, value->type->components);
}

/* ---- Declarations */

static const char *
interpolation_of(const tgsi_port *port)
{
    if (port->flags & IR_FLAG_FLAT || port->semantic == TGSI_SEMANTIC_FACE ||
        (port->semantic >= TGSI_SEMANTIC_PRIM_ID && port->semantic <= TGSI_SEMANTIC_VIEWPORT_INDEX))
        return "CONSTANT";
    if (port->flags & IR_FLAG_NOPERSPECTIVE || port->semantic == TGSI_SEMANTIC_POSITION ||
        port->semantic == TGSI_SEMANTIC_PCOORD)
        return "LINEAR";
    /* That is, as the rasteriser's state says. */
    return port->semantic == TGSI_SEMANTIC_COLOR && !(port->flags & IR_FLAG_SMOOTH) ? "COLOR"
                                                                                    : "PERSPECTIVE";
}

/* virglrenderer redeclares a built-in output for it, which its host takes for few of them. */
static bool
is_invariant(const ir_shader *shader, const tgsi_port *port)
{
    bool can_be = port->semantic <= TGSI_SEMANTIC_PSIZE
                      ? shader->stage != GLIR_STAGE_TESS_CONTROL
                      : !(semantics[port->semantic].traits & AWKWARD);
    return can_be && shader->stage != GLIR_STAGE_FRAGMENT &&
           (port->flags & IR_FLAG_INVARIANT || shader->has_property[IR_PROPERTY_ALL_INVARIANT]);
}

static void
declare(const struct selector *selector, const tgsi_port *port, struct text *out)
{
    bool is_fragment = selector->shader->stage == GLIR_STAGE_FRAGMENT;
    text_format(out, "DCL %s%s[%u]",
                port->file == TGSI_IN   ? "IN"
                : port->file == TGSI_SV ? "SV"
                                        : "OUT",
                port->is_per_vertex ? "[]" : "", port->number);
    if (port->semantic != TGSI_SEMANTIC_ATTRIBUTE)
        text_format(out, semantics[port->semantic].traits & INDEXED ? ", %s[%u]" : ", %s",
                    semantics[port->semantic].name, port->index);
    if (port->file == TGSI_IN && is_fragment)
        text_format(out, ", %s%s", interpolation_of(port),
                    port->flags & IR_FLAG_SAMPLE     ? ", SAMPLE"
                    : port->flags & IR_FLAG_CENTROID ? ", CENTROID"
                                                     : "");
    if (port->file == TGSI_OUT && port->stream)
        text_format(out, ", STREAM(%u, %u, %u, %u)", port->stream, port->stream, port->stream,
                    port->stream);
    text_add(out, port->file == TGSI_OUT && is_invariant(selector->shader, port) ? ", INVARIANT\n"
                                                                                 : "\n");
}

static int
compare_ports(const void *a, const void *b)
{
    return COMPARE((*(const tgsi_port *const *)a)->order, (*(const tgsi_port *const *)b)->order);
}

/* virglrenderer sends a fragment's only output to the first buffer, whatever its number is. */
static void
pair_lone_color(struct selector *selector)
{
    static const tgsi_storage first = {.file = TGSI_OUT, .semantic = TGSI_SEMANTIC_COLOR};
    unsigned outputs = 0, others = 0;
    for (uint32_t i = 0; i < selector->ports.count; i++) {
        outputs += selector->ports.items[i]->file == TGSI_OUT;
        others += selector->ports.items[i]->file == TGSI_OUT && selector->ports.items[i]->index > 0;
    }
    if (outputs == 1 && others == 1)
        port_for(selector, &(tgsi_place){.storage = &first}, 0);
}

void
tgsi_declare_ports(struct selector *selector, struct text *out)
{
    if (selector->shader->stage == GLIR_STAGE_FRAGMENT)
        pair_lone_color(selector);
    uint32_t counts[TGSI_FILE_COUNT] = {0};
    if (selector->ports.count > 1)
        qsort(selector->ports.items, selector->ports.count, sizeof(tgsi_port *), compare_ports);
    for (uint32_t i = 0; i < selector->ports.count; i++) {
        tgsi_port *port = selector->ports.items[i];
        port->number = counts[port->file]++;
        if (port->number == LIMIT_TGSI_PORTS)
            tgsi_refuse_ports(selector);
        declare(selector, port, out);
    }
}
