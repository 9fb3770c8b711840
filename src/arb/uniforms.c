/* Uniforms: local parameters for numbers, and texture units for samplers. */
#include "arb/stage.h"

RARE_FILE

struct reader {
    struct arb_stage *stage;
    const ir_variable *variable;
    arb_lane *lanes;         /* the next to fill */
    struct arb_table *table; /* of the whole variable, unless that is built in */
    uint32_t row;
    uint32_t element; /* of a built-in array of structs */
};

static void
read_samplers(struct reader *reader, struct arb_uniform *uniform)
{
    struct arb_stage *stage = reader->stage;
    const ir_qualifiers *qualifiers = &reader->variable->qualifiers;
    uniform->first = stage->samplers.count;
    if (ir_has_layout(qualifiers, IR_LAYOUT_BINDING) && !stage->program->separates_blocks)
        uniform->binding = (int32_t)(qualifiers->layout[IR_LAYOUT_BINDING] + reader->element);
    for (uint32_t i = 0; i < uniform->type->components; i++, reader->element++) {
        *reader->lanes++ = arb_constant(&stage->graph, stage->samplers.count);
        VECTOR_PUSH(stage->arena, &stage->samplers,
                    (struct arb_sampler){.type = ir_without_arrays(uniform->type)});
    }
}

static void
read_locals(struct reader *reader, struct arb_uniform *uniform)
{
    uint32_t rows = arb_row_count(uniform->type);
    uniform->table = reader->table ? reader->table : arb_add_table(reader->stage, rows);
    uniform->first = uniform->table->first + (reader->table ? reader->row : 0);
    reader->row += rows;
    for (uint32_t row = 0; row < rows; row++) {
        for (unsigned i = 0; i < ir_without_arrays(uniform->type)->rows; i++)
            *reader->lanes++ = arb_read(&reader->stage->graph, uniform->first + row, i);
    }
}

static bool
read_state(struct reader *reader, const ir_type *type, const char *member)
{
    const ir_type *inner = ir_without_arrays(type);
    for (uint32_t i = 0; i < ir_element_count(type); i++, reader->lanes += inner->components) {
        if (!arb_read_state(reader->stage, reader->variable->name, reader->element + i, member,
                            inner, reader->lanes))
            return false;
    }
    return true;
}

/* The names are those that reflection has. */
static void
read_parts(struct reader *reader, const char *name, const ir_type *type, const char *member)
{
    struct arb_stage *stage = reader->stage;
    if (ir_is_aggregate(ir_is_array(type) ? type->element : type)) {
        for (uint32_t i = 0; i < type->length; i++) {
            if (ir_is_array(type) && !reader->table)
                reader->element = i;
            const char *field = ir_is_array(type) ? "" : type->fields[i].name;
            read_parts(reader,
                       *field ? arena_format(stage->arena, "%s.%s", name, field)
                              : arena_format(stage->arena, "%s[%u]", name, i),
                       ir_part_type(type, i), field);
        }
    } else if (reader->table || !read_state(reader, type, member)) {
        struct arb_uniform uniform = {.name = name,
                                      .type = type,
                                      .variable = reader->variable,
                                      .binding = ARB_NOWHERE,
                                      .position = ARB_NOWHERE};
        (type->contains & IR_OPAQUES ? read_samplers : read_locals)(reader, &uniform);
        VECTOR_PUSH(stage->arena, &stage->uniforms, uniform);
    }
}

void
arb_read_uniform(struct arb_stage *stage, const ir_variable *variable, arb_lane *lanes)
{
    struct reader reader = {.stage = stage, .variable = variable};
    reader.lanes = lanes;
    if (!ir_is_builtin_name(variable->name))
        reader.table = arb_add_table(stage, arb_row_count(variable->type));
    read_parts(&reader, variable->name, variable->type, "");
}

/* ---- Placing */

static void
note_uses(struct arb_stage *stage)
{
    for (uint32_t i = 0; i < stage->graph.values.count; i++) {
        const arb_value *value = &stage->graph.values.items[i];
        arb_opcode opcode = value->recipe.opcode;
        if (value->uses && arb_is_texture_instruction(opcode))
            stage->samplers.items[value->recipe.source].is_used = true;
        if (!value->uses || (opcode != ARB_READ && opcode != ARB_INDEXED))
            continue;
        struct arb_table *table = stage->sources.items[value->recipe.source].table;
        if (table) {
            table->is_used = true;
            table->is_indexed |= opcode == ARB_INDEXED;
        }
    }
}

static void
place_locals(struct arb_stage *stage, struct arb_uniform *uniform)
{
    struct arb_table *table = uniform->table;
    uint32_t *locals = &stage->counts.of[ARB_COUNT_LOCALS];
    if (uniform->first == table->first) {
        table->first_local = *locals;
        *locals += table->count;
    }
    uniform->position = (int32_t)(table->first_local + uniform->first - table->first);
    arb_explain(stage, "uniform", uniform->type, uniform->name,
                arb_span(stage->arena, "program.local", (uint32_t)uniform->position,
                         arb_row_count(uniform->type)));
}

static bool
has_used_sampler(const struct arb_stage *stage, const struct arb_uniform *uniform)
{
    for (uint32_t i = 0; !uniform->table && i < uniform->type->components; i++) {
        if (stage->samplers.items[uniform->first + i].is_used)
            return true;
    }
    return false;
}

/* `holders` has the uniform that is in each unit. */
static uint32_t
first_free_units(const struct map *holders, uint32_t count)
{
    uint32_t first = 0;
    for (uint32_t unit = 0; unit < first + count; unit++)
        first = map_get(holders, holders, unit).constant ? unit + 1 : first;
    return first;
}

static void
place_samplers(struct arb_stage *stage, struct arb_uniform *uniform, struct map *holders)
{
    struct program *program = stage->program;
    uint32_t count = uniform->type->components;
    uint32_t first = uniform->binding == ARB_NOWHERE ? first_free_units(holders, count)
                                                     : (uint32_t)uniform->binding;
    if (first + count > LINK_LIMIT(program, MaxTextureImageUnits))
        report_error(program->diagnostics, CODE_LIMIT, uniform->variable->base.place,
                     "the target 'arb' has no texture unit for '%s': MaxTextureImageUnits is %u",
                     uniform->name, LINK_LIMIT(program, MaxTextureImageUnits));
    for (uint32_t i = 0; i < count; i++) {
        union map_value *holder = map_at(holders, holders, first + i);
        const struct arb_uniform *other = holder->constant;
        if (other && ir_without_arrays(other->type) != ir_without_arrays(uniform->type))
            link_conflict(program, CODE_OVERLAP, uniform->variable->base.place,
                          other->variable->base.place,
                          "the target 'arb' cannot sample unit %u as both '%s' and '%s'", first + i,
                          other->name, uniform->name);
        holder->constant = uniform;
        stage->samplers.items[uniform->first + i].unit = first + i;
    }
    uniform->position = (int32_t)first;
    arb_explain(stage, "uniform", uniform->type, uniform->name,
                arb_span(stage->arena, "texture", first, count));
}

void
arb_place_uniforms(struct arb_stage *stage)
{
    struct map holders = {.arena = stage->arena};
    note_uses(stage);
    for (uint32_t i = 0; i < stage->uniforms.count; i++) {
        struct arb_uniform *uniform = &stage->uniforms.items[i];
        if (uniform->table && uniform->table->is_used)
            place_locals(stage, uniform);
        else if (uniform->binding != ARB_NOWHERE && has_used_sampler(stage, uniform))
            place_samplers(stage, uniform, &holders);
    }
    /* In the order of their declarations, which is what an application will guess. */
    IR_FOR_EACH_AS (ir_variable, variable, &stage->shader->globals) {
        for (uint32_t i = 0; variable->type->contains & IR_OPAQUES && i < stage->uniforms.count;
             i++) {
            struct arb_uniform *uniform = &stage->uniforms.items[i];
            if (uniform->variable == variable && uniform->position == ARB_NOWHERE &&
                has_used_sampler(stage, uniform))
                place_samplers(stage, uniform, &holders);
        }
    }
}

void
arb_reflect_uniforms(const struct arb_stage *stage, struct reflection *reflection)
{
    struct map by_name = {.arena = stage->arena};
    for (uint32_t i = 0; i < stage->uniforms.count; i++) {
        const struct arb_uniform *uniform = &stage->uniforms.items[i];
        link_entry(stage->program, &by_name,
                   arena_format(stage->arena, "%s%s", uniform->name,
                                ir_is_array(uniform->type) ? "[0]" : ""),
                   0)
            ->constant = uniform;
    }
    for (uint32_t i = 0; i < reflection->lists[GLIR_INTERFACE_UNIFORM].count; i++) {
        glir_resource *resource = &reflection->lists[GLIR_INTERFACE_UNIFORM].items[i];
        const struct arb_uniform *uniform =
            link_entry(stage->program, &by_name, resource->name, 0)->constant;
        if (uniform)
            resource->properties[!uniform->table            ? GLIR_PROPERTY_CODE_BINDING
                                 : stage->graph.is_fragment ? GLIR_PROPERTY_CODE_FRAGMENT_LOCAL
                                                            : GLIR_PROPERTY_CODE_VERTEX_LOCAL] =
                uniform->position;
    }
}
