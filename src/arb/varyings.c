/*
 * What passes from a vertex program to a fragment program. The old varyings have their names, and
 * all others go into texture coordinates. Between two linked stages, only the components that the
 * fragment program reads get a place. A stage that is alone goes by the linker's locations.
 */
#include "arb/stage.h"

RARE_FILE

static const struct old_varying {
    char output_name[23], input_name[18], output[29], input[25];
} old_varyings[] = {
    {"gl_FrontColor", "gl_Color", "result.color", "fragment.color"},
    {"gl_BackColor", "gl_Color", "result.color.back", "fragment.color"},
    {"gl_FrontSecondaryColor", "gl_SecondaryColor", "result.color.secondary",
     "fragment.color.secondary"},
    {"gl_BackSecondaryColor", "gl_SecondaryColor", "result.color.back.secondary",
     "fragment.color.secondary"},
    {"gl_FogFragCoord", "gl_FogFragCoord", "result.fogcoord", "fragment.fogcoord"},
    {"gl_Position", "gl_FragCoord", "result.position", "fragment.position"},
    {"gl_PointSize", "", "result.pointsize", ""},
};

static const char coordinates_name[] = "gl_TexCoord";

/* A component of a texture coordinate is 4 times its index, plus 0 to 3. */
typedef int32_t channel;

static const struct old_varying *
find_old(const ir_variable *variable)
{
    for (size_t i = 0; i < COUNT_OF(old_varyings); i++) {
        if (string_equals(variable->name, variable->mode == IR_MODE_INPUT
                                              ? old_varyings[i].input_name
                                              : old_varyings[i].output_name) &&
            *variable->name)
            return &old_varyings[i];
    }
    return NULL;
}

bool
arb_is_old_varying(const ir_variable *variable)
{
    return find_old(variable)
               ? variable->type->class_bits & IR_GENTYPES
               : string_equals(variable->name, coordinates_name) &&
                     ir_without_arrays(variable->type) == ir_vector_type(IR_BASE_FLOAT, 4);
}

static const char *
coordinate_binding(const struct arb_stage *stage, uint32_t index)
{
    return arb_span(stage->arena,
                    stage->graph.is_fragment ? "fragment.texcoord" : "result.texcoord", index, 1);
}

/* The sources of the shader's own varyings are only stand-ins, until those have their places. */
void
arb_read_varying(struct arb_stage *stage, const ir_variable *variable, arb_lane *lanes)
{
    const struct old_varying *old = find_old(variable);
    for (uint32_t offset = 0, row = 0; offset < variable->type->components; row++) {
        const char *binding = old ? old->input
                              : string_equals(variable->name, coordinates_name)
                                  ? coordinate_binding(stage, row)
                                  : arena_format(stage->arena, "%u.%u", variable->number, row);
        uint32_t source = arb_source_for(stage, binding, false);
        for (unsigned i = 0, width = arb_row_width(variable->type, offset); i < width; i++)
            lanes[offset++] = arb_read(&stage->graph, source, i);
    }
}

static bool
is_own(const struct arb_stage *stage, const ir_variable *variable)
{
    return variable->mode == (stage->graph.is_fragment ? IR_MODE_INPUT : IR_MODE_OUTPUT) &&
           stage->lanes_of[variable->number] && !ir_is_builtin_name(variable->name);
}

static channel *
new_channels(const struct arb_stage *stage, const ir_variable *variable)
{
    channel *channels = ARENA_ARRAY(stage->arena, channel, variable->type->components);
    for (uint32_t i = 0; i < variable->type->components; i++)
        channels[i] = ARB_NOWHERE;
    return channels;
}

static channel *
channels_by_location(const struct arb_stage *stage, const ir_variable *variable)
{
    const ir_type *type = variable->type;
    channel *channels = new_channels(stage, variable);
    const ir_qualifiers *qualifiers = &variable->qualifiers;
    uint32_t location = qualifiers->layout[IR_LAYOUT_LOCATION];
    for (uint32_t offset = 0, field = 0; offset < type->components; location++) {
        if (ir_is_block(type) && field < type->length && offset == ir_part_offset(type, field)) {
            qualifiers = &type->fields[field++].qualifiers;
            if (ir_has_layout(qualifiers, IR_LAYOUT_LOCATION))
                location = qualifiers->layout[IR_LAYOUT_LOCATION];
        }
        for (unsigned i = 0, width = arb_row_width(type, offset); i < width; i++)
            channels[offset++] =
                (channel)(location * ARB_WIDTH + qualifiers->layout[IR_LAYOUT_COMPONENT] + i);
    }
    return channels;
}

/* Such as `fragment.texcoord[7].xy`, for each vector in turn. A component that is left out is _. */
static void
explain(struct arb_stage *stage, const ir_variable *variable, const channel *channels)
{
    struct text where = {.arena = stage->arena};
    for (uint32_t offset = 0; offset < variable->type->components;) {
        uint32_t end = offset + arb_row_width(variable->type, offset);
        channel named = ARB_NOWHERE;
        text_add(&where, offset ? ", " : "");
        for (uint32_t i = offset; i < end; i++) {
            uint32_t next = i;
            while (named == ARB_NOWHERE && next + 1 < end && channels[next] == ARB_NOWHERE)
                next++;
            if (channels[next] != ARB_NOWHERE && channels[next] / ARB_WIDTH != named) {
                named = channels[next] / ARB_WIDTH;
                text_format(&where, "%s%s.", i == offset ? "" : " ",
                            coordinate_binding(stage, (uint32_t)named));
            }
            text_append(&where, channels[i] == ARB_NOWHERE ? "_" : &"xyzw"[channels[i] % ARB_WIDTH],
                        1);
        }
        offset = end;
    }
    arb_explain(stage, "varying", variable->type, link_name_of(variable), text_string(&where));
}

static void
report_no_room(struct arb_stage *stage, const ir_variable *variable)
{
    stage->lacks_room = true;
    report_error(stage->program->diagnostics, CODE_LIMIT, variable->base.place,
                 "the target 'arb' has no room for the varying '%s': it passes varyings in texture "
                 "coordinates, and MaxTextureCoords is %u",
                 link_name_of(variable), LINK_LIMIT(stage->program, MaxTextureCoords));
}

/* Reads or writes the varying there. */
static void
settle(struct arb_stage *stage, const ir_variable *variable, const channel *channels)
{
    bool has_place = false;
    for (uint32_t i = 0; i < variable->type->components; i++) {
        if (channels[i] == ARB_NOWHERE)
            continue;
        if ((uint32_t)channels[i] / ARB_WIDTH >= LINK_LIMIT(stage->program, MaxTextureCoords)) {
            report_no_room(stage, variable);
            return;
        }
        has_place = true;
        arb_lane lane = stage->lanes_of[variable->number][i];
        const char *binding = coordinate_binding(stage, (uint32_t)channels[i] / ARB_WIDTH);
        if (variable->mode == IR_MODE_OUTPUT) {
            arb_write_output(stage, binding, (unsigned)channels[i] % ARB_WIDTH, lane);
            continue;
        }
        arb_recipe *recipe = &arb_value_of(&stage->graph, lane)->recipe;
        recipe->source = arb_source_for(stage, binding, false);
        recipe->component = (uint8_t)(channels[i] % ARB_WIDTH);
    }
    if (has_place && !ir_is_builtin_name(variable->name))
        explain(stage, variable, channels);
}

/* ---- The fragment program */

struct packer {
    struct arb_stage *stage;
    uint8_t *filled; /* how many components of each texture coordinate */
    uint32_t count;
};

static bool
is_needed(const struct arb_stage *stage, const ir_variable *input, uint32_t offset)
{
    const arb_lane *lanes = input ? stage->lanes_of[input->number] : NULL;
    return lanes && offset < input->type->components &&
           arb_value_of(&stage->graph, lanes[offset])->uses;
}

/*
 * From the last one down, away from those that point sprites replace. Past the last if none fits.
 */
static uint32_t
find_room(const struct packer *packer, unsigned width)
{
    for (uint32_t index = packer->count; index-- > 0;) {
        if (packer->filled[index] + width <= ARB_WIDTH)
            return index;
    }
    return packer->count;
}

/* Those vectors of which this many components are needed. One is split only if it has to be. */
static void
pack_vectors(struct packer *packer, const ir_variable *input, unsigned width, channel *channels)
{
    for (uint32_t start = 0, end; start < input->type->components; start = end) {
        end = start + arb_row_width(input->type, start);
        unsigned needed = 0;
        for (uint32_t i = start; i < end; i++)
            needed += is_needed(packer->stage, input, i);
        uint32_t whole = needed == width ? find_room(packer, width) : 0;
        for (uint32_t i = start; needed == width && i < end; i++) {
            if (!is_needed(packer->stage, input, i))
                continue;
            uint32_t index = whole < packer->count ? whole : find_room(packer, 1);
            channels[i] = (channel)(index * ARB_WIDTH + packer->filled[index]);
            packer->filled[index] += index < packer->count;
        }
    }
}

static void
pack_inputs(struct arb_stage *stage, channel **channels_of)
{
    struct packer packer = {stage, NULL, LINK_LIMIT(stage->program, MaxTextureCoords)};
    packer.filled = ARENA_ARRAY(stage->arena, uint8_t, packer.count + 1);
    const ir_variable *coordinates = ir_find_global(stage->shader, IR_MODE_INPUT, coordinates_name);
    for (uint32_t i = 0; i < packer.count * ARB_WIDTH; i++) {
        if (is_needed(stage, coordinates, i))
            packer.filled[i / ARB_WIDTH] = ARB_WIDTH;
    }
    for (unsigned width = ARB_WIDTH; width > 0; width--) {
        IR_FOR_EACH_AS (ir_variable, input, &stage->shader->globals) {
            if (!is_own(stage, input))
                continue;
            if (!channels_of[input->number])
                channels_of[input->number] = new_channels(stage, input);
            pack_vectors(&packer, input, width, channels_of[input->number]);
        }
    }
}

void
arb_place_varying_inputs(struct arb_stage *stage)
{
    const ir_shader *shader = stage->shader;
    bool is_fed = stage->program->stages[GLIR_STAGE_VERTEX];
    stage->channels_of = ARENA_ARRAY(stage->arena, channel *, shader->variable_count);
    if (is_fed)
        pack_inputs(stage, stage->channels_of);
    IR_FOR_EACH_AS (ir_variable, input, &shader->globals) {
        if (!arb_is_read(stage, input))
            continue;
        if (is_own(stage, input))
            settle(stage, input,
                   is_fed ? stage->channels_of[input->number] : channels_by_location(stage, input));
        if (input->qualifiers.system_value != SYSTEM_VALUE_FRAG_COORD)
            continue;
        if (shader->has_property[IR_PROPERTY_ORIGIN_UPPER_LEFT])
            text_add(&stage->options, "OPTION ARB_fragment_coord_origin_upper_left;\n");
        if (shader->has_property[IR_PROPERTY_PIXEL_CENTER_INTEGER])
            text_add(&stage->options, "OPTION ARB_fragment_coord_pixel_center_integer;\n");
    }
}

/* ---- The vertex program */

/* Whether it is ftransform(), which has to match the fixed-function pipeline to the bit. */
static bool
is_usual_position(struct arb_stage *stage, const arb_lane *lanes)
{
    arb_graph *graph = &stage->graph;
    for (unsigned row = 0; row < ARB_WIDTH; row++) {
        const arb_recipe *dot = &arb_value_of(graph, lanes[row])->recipe;
        if (dot->opcode != ARB_DP4 || arb_is_negated(lanes[row]))
            return false;
        const char *bindings[] = {arb_span(stage->arena, "state.matrix.mvp.row", row, 1),
                                  "vertex.position"};
        for (unsigned i = 0; i < 2 * ARB_WIDTH; i++) {
            const arb_recipe *read = &arb_value_of(graph, dot->operands[i])->recipe;
            if (read->opcode != ARB_READ || arb_is_negated(dot->operands[i]) ||
                read->component != i % ARB_WIDTH ||
                read->source != arb_source_for(stage, bindings[i / ARB_WIDTH], i < ARB_WIDTH))
                return false;
        }
    }
    return true;
}

static void
write_old(struct arb_stage *stage, const ir_variable *output, const struct arb_stage *reader)
{
    const struct old_varying *old = find_old(output);
    const arb_lane *lanes = stage->lanes_of[output->number];
    if (output->qualifiers.system_value == SYSTEM_VALUE_POSITION &&
        is_usual_position(stage, lanes)) {
        text_add(&stage->options, "OPTION ARB_position_invariant;\n");
        stage->is_position_invariant = true;
        return;
    }
    bool writes_all = !reader || output->qualifiers.system_value;
    const ir_variable *input = writes_all
                                   ? NULL
                                   : ir_find_global(reader->shader, IR_MODE_INPUT,
                                                    old ? old->input_name : coordinates_name);
    for (uint32_t i = 0; i < output->type->components; i++) {
        if (writes_all || is_needed(reader, input, i))
            arb_write_output(stage, old ? old->output : coordinate_binding(stage, i / ARB_WIDTH),
                             i % ARB_WIDTH, lanes[i]);
    }
}

void
arb_place_varying_outputs(struct arb_stage *stage, const struct arb_stage *reader)
{
    const struct program *program = stage->program;
    IR_FOR_EACH_AS (ir_variable, output, &stage->shader->globals) {
        if (output->mode != IR_MODE_OUTPUT || !stage->lanes_of[output->number])
            continue;
        if (find_old(output) || string_equals(output->name, coordinates_name))
            write_old(stage, output, reader);
        else if (is_own(stage, output) && !reader && program->request.is_separable)
            settle(stage, output, channels_by_location(stage, output));
    }
    for (uint32_t i = 0; reader && i < program->pairs.count; i++) {
        const struct link_pair *pair = &program->pairs.items[i];
        if (pair->producer == GLIR_STAGE_VERTEX && is_own(stage, pair->output) &&
            reader->channels_of[pair->input->number] && !reader->lacks_room)
            settle(stage, pair->output, reader->channels_of[pair->input->number]);
    }
}
