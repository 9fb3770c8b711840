/* The outputs of one stage and the inputs of the next. */
#include "ir/layout.h"
#include "link/interface.h"
#include "link/link.h"

struct edge {
    struct program *program;
    ir_shader *producer, *consumer;
    struct map by_name, by_location;
};

#define TYPE_NAME(type) ir_type_name(edge->program->arena, type)

static union map_value *
at_location(struct edge *edge, const ir_qualifiers *qualifiers)
{
    return map_at(&edge->by_location, edge,
                  (uint64_t)qualifiers->layout[IR_LAYOUT_LOCATION] << 32 |
                      qualifiers->layout[IR_LAYOUT_COMPONENT]);
}

static ir_variable *
output_named(struct edge *edge, const char *name, bool is_block)
{
    return link_entry(edge->program, &edge->by_name, name, is_block)->pointer;
}

/* A fragment shader has one colour, and the stage before it a front one and a back one. */
static const char *
feeding_name(const struct edge *edge, const ir_variable *input, const char *face)
{
    bool is_color =
        string_equals(input->name, "gl_Color") || string_equals(input->name, "gl_SecondaryColor");
    return is_color
               ? arena_format(edge->program->arena, "gl_%s%s", face, input->name + strlen("gl_"))
               : link_name_of(input);
}

static ir_variable *
find_output(struct edge *edge, const ir_variable *input)
{
    ir_variable *namesake =
        output_named(edge, feeding_name(edge, input, "Front"), link_is_block(input));
    /* GLSL ES 3.20, 4.4.1: "the location layout qualifier (if any) must match". */
    if (link_is_gl_es(edge->program) && namesake &&
        link_has_location(namesake) != link_has_location(input))
        namesake = NULL;
    bool goes_by_name = !link_location_of(input) || (edge->program->is_gl && link_is_block(input) &&
                                                     namesake && !link_location_of(namesake));
    return goes_by_name ? namesake : at_location(edge, link_location_of(input))->pointer;
}

/* ---- What a pair must agree on */

static ir_flags
flags_that_must_match(const struct edge *edge, const ir_variable *input)
{
    const struct program *program = edge->program;
    ir_flags flags = IR_FLAG_PATCH | IR_FLAG_PER_PRIMITIVE;
    if (!program->is_gl || program->follows_glslang)
        return flags;
    if (!link_since(program, 440, UINT16_MAX))
        flags |= IR_FLAG_FLAT | IR_FLAG_NOPERSPECTIVE |
                 (ir_is_builtin_name(input->name) ? IR_FLAG_SMOOTH : 0);
    if (!link_since(program, 430, 100))
        flags |= IR_FLAG_SAMPLE | (link_is_block(input) ? IR_FLAG_CENTROID : 0);
    bool is_said = !edge->producer->has_property[IR_PROPERTY_ALL_INVARIANT] &&
                   !edge->consumer->has_property[IR_PROPERTY_ALL_INVARIANT];
    if (!link_since(program, 420, 300) && is_said && !link_is_block(input) &&
        !ir_is_builtin_name(input->name))
        flags |= IR_FLAG_INVARIANT;
    return flags;
}

/*
 * Here a struct or a block may have another name on each side. So may its members, except in GLSL
 * ES (OpenGL ES 3.2, 7.4.1).
 */
static bool
are_alike(const struct edge *edge, const ir_type *a, const ir_type *b)
{
    if (ir_is_array(a) && ir_is_array(b))
        return a->length == b->length && are_alike(edge, a->element, b->element);
    if (!ir_is_struct(a) || !ir_is_struct(b))
        return ir_types_are_alike(a, b);
    bool alike = a->length == b->length;
    for (uint32_t i = 0; alike && i < a->length; i++)
        alike =
            are_alike(edge, a->fields[i].type, b->fields[i].type) &&
            (!link_is_gl_es(edge->program) || string_equals(a->fields[i].name, b->fields[i].name));
    return alike;
}

/* A block may say this of its members one by one. */
static ir_flags
flags_to_match(const ir_variable *variable)
{
    return variable->qualifiers.flags | (link_flags_within(variable) & IR_FLAG_PER_PRIMITIVE);
}

static const char *
qualifier_fault(const struct edge *edge, const ir_variable *output, const ir_variable *input)
{
    ir_flags differing =
        (flags_to_match(output) ^ flags_to_match(input)) & flags_that_must_match(edge, input);
    for (unsigned bit = 0; differing >> bit; bit++) {
        if (differing & IR_FLAG_AT(bit))
            return arena_format(edge->program->arena, "only one of them is '%s'",
                                ir_flag_name(bit));
    }
    return output->qualifiers.layout[IR_LAYOUT_STREAM] ? "only stream 0 reaches the fragment shader"
                                                       : NULL;
}

static const char *
pair_fault(const struct edge *edge, const ir_variable *output, const ir_variable *input,
           source_place places[2])
{
    const ir_type *given = interface_type(edge->producer, output),
                  *taken = ir_type_for_one_vertex(edge->consumer->stage, input);
    const char *fault = qualifier_fault(edge, output, input);
    if (!fault && edge->program->is_gl && link_is_block(output) && link_is_block(input))
        fault =
            link_block_difference(edge->program, ir_without_arrays(given), ir_without_arrays(taken),
                                  flags_that_must_match(edge, input), places);
    if (fault || are_alike(edge, given, taken))
        return fault;
    /* Vulkan lets an input take the first components of a longer vector. */
    if (!edge->program->is_gl && ir_is_vector(given) && given->base == taken->base &&
        taken->columns == 1 && taken->rows > 0 && taken->rows < given->rows)
        return NULL;
    if (string_equals(TYPE_NAME(given), TYPE_NAME(taken)))
        return "their types have the same name, but other members";
    return arena_format(edge->program->arena, "one is '%s' and the other '%s'", TYPE_NAME(given),
                        TYPE_NAME(taken));
}

static void
check_pair(const struct edge *edge, const ir_variable *output, const ir_variable *input)
{
    source_place places[] = {output->base.place, input->base.place};
    const char *fault = pair_fault(edge, output, input, places);
    if (fault)
        link_conflict(edge->program, CODE_INTERFACE_MISMATCH, places[1], places[0],
                      "the %s input '%s' does not match the %s output '%s': %s",
                      ir_stage_description(edge->consumer->stage), link_name_of(input),
                      ir_stage_description(edge->producer->stage), link_name_of(output), fault);
}

/* ---- The old varyings */

static const ir_type *
for_each_vertex(ir_shader *shader, ir_mode mode, const ir_type *type, uint32_t vertices)
{
    return ir_is_per_vertex(shader->stage, mode, &(ir_qualifiers){0})
               ? ir_array_type(&shader->types, type, vertices, NULL)
               : type;
}

/* The two sides may give gl_TexCoord any sizes. */
static void
lengthen(ir_shader *shader, ir_variable *variable, uint32_t length)
{
    const ir_type *own = ir_type_for_one_vertex(shader->stage, variable);
    if (ir_is_array(own) && own->length < length) {
        variable->type = for_each_vertex(shader, variable->mode,
                                         ir_array_type(&shader->types, own->element, length, NULL),
                                         variable->type->length);
        ir_refresh_types(shader);
    }
}

/* To read one that was not written gives any value, but Vulkan wants an output for each input. */
static ir_variable *
match_old_varying(struct edge *edge, ir_variable *output, ir_variable *input)
{
    ir_shader *producer = edge->producer;
    const ir_type *type = ir_type_for_one_vertex(edge->consumer->stage, input);
    const ir_variable *back = output_named(edge, feeding_name(edge, input, "Back"), false);
    if (back != output && link_is_used(edge->program, producer, back, IR_USE_WRITTEN))
        check_pair(edge, back, input);
    if (!output) {
        type = ir_with_element(&producer->types, type, ir_without_arrays(type));
        return ir_prepend_global(producer, input->base.place, feeding_name(edge, input, "Front"),
                                 for_each_vertex(producer, IR_MODE_OUTPUT, type,
                                                 ir_vertex_count(producer, IR_MODE_OUTPUT)),
                                 IR_MODE_OUTPUT);
    }
    lengthen(producer, output, type->length);
    lengthen(edge->consumer, input, ir_type_for_one_vertex(producer->stage, output)->length);
    if (link_is_used(edge->program, producer, output, IR_USE_WRITTEN))
        check_pair(edge, output, input);
    return output;
}

/* In GLSL ES 1.00, these inputs can be invariant only if what they come from is. */
static void
check_invariant_source(struct edge *edge, const char *input_name, const char *output_name)
{
    const ir_variable *input = ir_find_global(edge->consumer, IR_MODE_INPUT, input_name),
                      *output = ir_find_global(edge->producer, IR_MODE_OUTPUT, output_name);
    bool is_invariant = edge->producer->has_property[IR_PROPERTY_ALL_INVARIANT] ||
                        (output && output->qualifiers.flags & IR_FLAG_INVARIANT);
    if (input && input->qualifiers.flags & IR_FLAG_INVARIANT && !is_invariant)
        link_conflict(edge->program, CODE_INTERFACE_MISMATCH, input->base.place,
                      output ? output->base.place : edge->producer->base.place,
                      "'%s' can only be invariant if '%s' is", input_name, output_name);
}

/* ---- The whole edge */

/* GLSL ES 3.20, 9.2: only the resulting locations count, so both blocks are to give them alike. */
static void
locate_members_like(ir_variable *block, const ir_variable *other)
{
    if (!link_is_block(block) || !link_is_block(other) ||
        !ir_has_layout(&block->qualifiers, IR_LAYOUT_LOCATION) ||
        ir_has_layout(&other->qualifiers, IR_LAYOUT_LOCATION) || !link_has_location(other))
        return;
    const ir_type *type = ir_without_arrays(block->type);
    uint32_t location = block->qualifiers.layout[IR_LAYOUT_LOCATION];
    for (uint32_t i = 0; i < type->length; i++) {
        ir_set_layout(&type->fields[i].qualifiers, IR_LAYOUT_LOCATION, location);
        location += ir_location_count(type->fields[i].type);
    }
    ir_clear_layout(&block->qualifiers, IR_LAYOUT_LOCATION);
}

static void
match_input(struct edge *edge, ir_variable *input)
{
    struct program *program = edge->program;
    ir_variable *output = find_output(edge, input);
    bool is_read = link_is_used(program, edge->consumer, input, IR_USE_NAMED);
    if (ir_is_builtin_name(input->name)) {
        output = is_read ? match_old_varying(edge, output, input) : NULL;
    } else if (output) {
        if (program->is_gl) {
            locate_members_like(output, input);
            locate_members_like(input, output);
        }
        check_pair(edge, output, input);
        if (is_read && !link_since(program, 130, 100) &&
            !link_is_used(program, edge->producer, output, IR_USE_WRITTEN))
            link_conflict(program, CODE_INTERFACE_MISMATCH, input->base.place, output->base.place,
                          "the varying '%s' is read, but never written", input->name);
    } else if (is_read) {
        report_error(program->diagnostics, CODE_INTERFACE_MISMATCH, input->base.place,
                     "the %s shader has no output for the input '%s'%s",
                     ir_stage_description(edge->producer->stage), link_name_of(input),
                     link_location_of(input) ? " at its location"
                     : output_named(edge, link_name_of(input), link_is_block(input))
                         ? ": the one of that name has a location, so this needs it too"
                         : "");
    }
    if (output)
        VECTOR_PUSH(program->arena, &program->pairs,
                    (struct link_pair){edge->producer->stage, output, input});
}

/* glslang goes by names, even in Vulkan, and by default does not mind an input that nothing feeds.
 */
RARE static void
compare_as_glslang(struct edge *edge, ir_variable *input)
{
    const ir_variable *output = output_named(edge, link_name_of(input), link_is_block(input));
    if (ir_is_builtin_name(link_name_of(input)) || edge->consumer->stage == GLIR_STAGE_VERTEX)
        return;
    if (!output && edge->program->matches_inputs)
        match_input(edge, input);
    else if (output && link_has_location(output) && link_has_location(input) &&
             link_location_of(output)->layout[IR_LAYOUT_LOCATION] !=
                 link_location_of(input)->layout[IR_LAYOUT_LOCATION])
        link_conflict(edge->program, CODE_INTERFACE_MISMATCH, input->base.place, output->base.place,
                      "'%s' has another location in the stage before", link_name_of(input));
    else if (output)
        check_pair(edge, output, input);
}

/* GLSL ES 3.20, 4.3.9: a name means one thing on both sides, unless locations do the matching. */
static void
claim_names(struct edge *edge, struct map *owners, const ir_shader *shader, ir_mode mode)
{
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->mode == mode && !link_has_location(variable) &&
            !ir_is_builtin_name(link_name_of(variable)))
            link_claim_names(edge->program, owners, variable);
    }
}

static void
match_edge(struct edge *edge)
{
    struct program *program = edge->program;
    IR_FOR_EACH_AS (ir_variable, output, &edge->producer->globals) {
        bool goes_on =
            output->mode == IR_MODE_OUTPUT ||
            (output->mode == IR_MODE_INPUT && link_flags_within(output) & IR_FLAG_PASSTHROUGH);
        if (!goes_on || !link_takes_location(output))
            continue;
        link_entry(program, &edge->by_name, link_name_of(output), link_is_block(output))->pointer =
            output;
        if (link_location_of(output))
            at_location(edge, link_location_of(output))->pointer = output;
    }
    if (!program->follows_glslang) {
        link_require_per_vertex(program, edge->producer, IR_MODE_OUTPUT);
        link_require_per_vertex(program, edge->consumer, IR_MODE_INPUT);
        link_match_per_vertex(program, edge->producer, IR_MODE_OUTPUT, edge->consumer,
                              IR_MODE_INPUT);
    }
    IR_FOR_EACH_AS (ir_variable, input, &edge->consumer->globals) {
        if (input->mode == IR_MODE_INPUT && link_takes_location(input))
            (program->follows_glslang ? compare_as_glslang : match_input)(edge, input);
    }
    if (link_is_gl_es(program) && !program->diagnostics->errors) {
        struct map owners = {.arena = program->arena};
        claim_names(edge, &owners, edge->producer, IR_MODE_OUTPUT);
        claim_names(edge, &owners, edge->consumer, IR_MODE_INPUT);
    }
    if (program->is_es && program->version == 100) {
        check_invariant_source(edge, "gl_FragCoord", "gl_Position");
        check_invariant_source(edge, "gl_PointCoord", "gl_PointSize");
    }
}

void
link_match_varyings(struct program *program)
{
    FOR_EACH_STAGE (producer, program) {
        ir_shader *consumer = link_stage_after(program, producer->stage);
        if (consumer)
            match_edge(&(struct edge){
                program, producer, consumer, {.arena = program->arena}, {.arena = program->arena}});
    }
}
