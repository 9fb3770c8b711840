/* The two ends of the pipeline: a vertex's attributes, and a fragment's results. */
#include "arb/stage.h"

RARE_FILE

bool
arb_is_read(const struct arb_stage *stage, const ir_variable *input)
{
    const arb_lane *lanes = input->mode == IR_MODE_INPUT ? stage->lanes_of[input->number] : NULL;
    for (uint32_t i = 0; lanes && i < input->type->components; i++) {
        if (arb_value_of(&stage->graph, lanes[i])->uses)
            return true;
    }
    return false;
}

void
arb_write_output(struct arb_stage *stage, const char *binding, unsigned component, arb_lane lane)
{
    if (lane == ARB_UNDEFINED)
        return;
    uint32_t index = 0;
    while (index < stage->outputs.count &&
           !string_equals(stage->outputs.items[index].binding, binding))
        index++;
    if (index == stage->outputs.count)
        VECTOR_PUSH(stage->arena, &stage->outputs, (struct arb_output){.binding = binding});
    stage->outputs.items[index].lanes[component] = lane;
    arb_value_of(&stage->graph, lane)->uses++;
}

/* ---- Attributes */

static uint32_t
location_of(const ir_variable *variable)
{
    return variable->qualifiers.layout[IR_LAYOUT_LOCATION];
}

/* By the location that each aliases, which is where the linker has put it. */
static const char old_attributes[][23] = {"vertex.position",
                                          "",
                                          "vertex.normal",
                                          "vertex.color",
                                          "vertex.color.secondary",
                                          "vertex.fogcoord",
                                          "",
                                          ""};

bool
arb_is_old_end(const ir_variable *variable)
{
    uint32_t location = location_of(variable);
    if (variable->mode == IR_MODE_OUTPUT)
        return variable->qualifiers.system_value == SYSTEM_VALUE_FRAG_DEPTH ||
               string_equals(variable->name, "gl_FragColor") ||
               string_equals(variable->name, "gl_FragData");
    return !ir_is_system_variable(variable) &&
           (location >= COUNT_OF(old_attributes) || *old_attributes[location]);
}

static const char *
attribute_binding(struct arena *arena, const ir_variable *variable, uint32_t row, uint32_t count)
{
    uint32_t location = location_of(variable) + row, named = COUNT_OF(old_attributes);
    if (!ir_is_builtin_name(variable->name))
        return arb_span(arena, "vertex.attrib", location, count);
    return location < named ? old_attributes[location]
                            : arb_span(arena, "vertex.texcoord", location - named, 1);
}

void
arb_read_attribute(struct arb_stage *stage, const ir_variable *variable, arb_lane *lanes)
{
    unsigned width = ir_without_arrays(variable->type)->rows;
    for (uint32_t row = 0; row < arb_row_count(variable->type); row++) {
        uint32_t source =
            arb_source_for(stage, attribute_binding(stage->arena, variable, row, 1), false);
        for (unsigned i = 0; i < width; i++)
            *lanes++ = arb_read(&stage->graph, source,
                                variable->qualifiers.layout[IR_LAYOUT_COMPONENT] + i);
    }
}

/* A driver must refuse a program that reads both. */
static void
check_aliases(struct arb_stage *stage, const ir_variable *old)
{
    IR_FOR_EACH_AS (ir_variable, own, &stage->shader->globals) {
        if (arb_is_read(stage, own) && !ir_is_builtin_name(own->name) &&
            location_of(old) - location_of(own) < arb_row_count(own->type))
            report_error(
                stage->program->diagnostics, CODE_OVERLAP, own->base.place,
                "for the target 'arb', '%s' cannot have location %u, which is that of '%s'",
                own->name, location_of(old), old->name);
    }
}

void
arb_place_attributes(struct arb_stage *stage)
{
    IR_FOR_EACH_AS (ir_variable, variable, &stage->shader->globals) {
        if (!arb_is_read(stage, variable))
            continue;
        if (ir_is_builtin_name(variable->name))
            check_aliases(stage, variable);
        else
            arb_explain(
                stage, "attribute", variable->type, variable->name,
                attribute_binding(stage->arena, variable, 0, arb_row_count(variable->type)));
    }
}

/* ---- Results */

static bool
is_color(const struct arb_stage *stage, const ir_variable *variable)
{
    return variable->mode == IR_MODE_OUTPUT && stage->lanes_of[variable->number] &&
           !variable->qualifiers.system_value;
}

static bool
needs_draw_buffers(const struct arb_stage *stage)
{
    IR_FOR_EACH_AS (ir_variable, variable, &stage->shader->globals) {
        for (uint32_t i = 0; is_color(stage, variable) && i < variable->type->components; i++) {
            if (stage->lanes_of[variable->number][i] != ARB_UNDEFINED &&
                location_of(variable) + i / ir_without_arrays(variable->type)->rows > 0)
                return true;
        }
    }
    return false;
}

static void
place_color(struct arb_stage *stage, const ir_variable *variable, bool is_numbered)
{
    unsigned width = ir_without_arrays(variable->type)->rows;
    const char *binding = "result.color";
    for (uint32_t i = 0; i < variable->type->components; i++)
        arb_write_output(stage,
                         is_numbered
                             ? arb_span(stage->arena, binding, location_of(variable) + i / width, 1)
                             : binding,
                         variable->qualifiers.layout[IR_LAYOUT_COMPONENT] + i % width,
                         stage->lanes_of[variable->number][i]);
    if (is_numbered)
        binding =
            arb_span(stage->arena, binding, location_of(variable), arb_row_count(variable->type));
    if (!ir_is_builtin_name(variable->name))
        arb_explain(stage, "out", variable->type, variable->name, binding);
}

void
arb_place_results(struct arb_stage *stage)
{
    enum { DEPTH_COMPONENT = 2 };
    bool is_numbered = needs_draw_buffers(stage);
    if (is_numbered)
        text_add(&stage->options, "OPTION ARB_draw_buffers;\n");
    IR_FOR_EACH_AS (ir_variable, variable, &stage->shader->globals) {
        const arb_lane *lanes = stage->lanes_of[variable->number];
        if (is_color(stage, variable))
            place_color(stage, variable, is_numbered);
        else if (lanes && variable->qualifiers.system_value == SYSTEM_VALUE_FRAG_DEPTH)
            arb_write_output(stage, "result.depth", DEPTH_COMPONENT, lanes[0]);
    }
}
