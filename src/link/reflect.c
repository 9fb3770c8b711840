/* Listing a program's resources, interface by interface. */
#include "ir/layout.h"
#include "link/interface.h"
#include "link/lister.h"

RARE_FILE

static int32_t
count_of(const struct lister *lister, glir_interface interface)
{
    return (int32_t)lister->reflection->lists[interface].count;
}

static void
begin_variable(struct lister *lister, glir_interface interface, const ir_variable *variable,
               int32_t stages)
{
    *lister = (struct lister){.program = lister->program,
                              .reflection = lister->reflection,
                              .interface = interface,
                              .variable = variable,
                              .qualifiers = variable ? &variable->qualifiers : NULL,
                              .stages = stages};
}

static void
list_whole(struct lister *lister, const char *name, const ir_type *type)
{
    const ir_variable *variable = lister->variable;
    const ir_constant *initial = ir_as_constant(variable->initializer);
    lister_add_parts(lister,
                     (struct part){name, type, variable->qualifiers.layout[IR_LAYOUT_LOCATION], 0,
                                   0, initial ? initial->values : NULL},
                     UINT32_MAX);
}

static const char *
member_name(const struct lister *lister, const ir_field *field)
{
    const char *block = link_name_of(lister->variable);
    return lister->variable->name[0] && !ir_is_builtin_name(block)
               ? arena_format(lister->program->arena, "%s.%s", block, field->name)
               : field->name;
}

/* ---- Uniforms and blocks */

static void
list_members(struct lister *lister, const ir_type *block)
{
    for (const ir_field *field = block->fields; field < block->fields + block->length; field++) {
        lister->qualifiers = &field->qualifiers;
        /* Of such an array in a storage block, which may be endless, GL lists the first element. */
        bool is_top_level = lister->interface == GLIR_INTERFACE_BUFFER_VARIABLE &&
                            ir_is_array(field->type) && ir_is_aggregate(field->type->element);
        lister->top_level_size = is_top_level ? (int32_t)field->type->length : 1;
        lister->top_level_stride =
            is_top_level
                ? (int32_t)ir_array_stride(field->type, lister->packing, is_row_major(lister))
                : 0;
        lister_add_parts(lister,
                         (struct part){.name = member_name(lister, field),
                                       .type = field->type,
                                       .offset = field->qualifiers.layout[IR_LAYOUT_OFFSET]},
                         is_top_level ? 1 : UINT32_MAX);
    }
}

static const char *
element_name(struct arena *arena, const char *name, const ir_type *type, uint32_t element)
{
    for (; ir_is_array(type); type = type->element)
        name = arena_format(arena, "%s[%u]", name,
                            element / ir_element_count(type->element) % MAX(type->length, 1));
    return name;
}

static void
list_block(struct lister *lister)
{
    const ir_variable *variable = lister->variable;
    const ir_type *block = ir_without_arrays(variable->type);
    glir_interface blocks = variable->mode == IR_MODE_BUFFER ? GLIR_INTERFACE_STORAGE_BLOCK
                                                             : GLIR_INTERFACE_UNIFORM_BLOCK;
    int32_t first = count_of(lister, lister->interface),
            binding = layout_or_none(&variable->qualifiers, IR_LAYOUT_BINDING);
    lister->block_index = count_of(lister, blocks);
    lister->packing = block->packing;
    list_members(lister, block);

    glir_resource like = {0};
    for (int32_t member = first; member < count_of(lister, lister->interface); member++)
        VECTOR_PUSH(lister->reflection->arena, &like.members, member);
    for (uint32_t element = 0; element < ir_element_count(variable->type); element++) {
        glir_resource *resource =
            lister_add(lister, blocks,
                       element_name(lister->program->arena, block->name, variable->type, element));
        resource->members = like.members;
        resource->element = element;
        PROPERTY(resource, DATA_SIZE) = (int32_t)MIN(ir_block_size(block), INT32_MAX);
        PROPERTY(resource, IS_PUSH_CONSTANT) = variable->mode == IR_MODE_PUSH_CONSTANT;
        PROPERTY(resource, INDEX) = layout_or_none(&variable->qualifiers, IR_LAYOUT_BANK);
        PROPERTY(resource, OFFSET) = layout_or_none(&variable->qualifiers, IR_LAYOUT_MEMBER_OFFSET);
        if (variable->mode != IR_MODE_PUSH_CONSTANT)
            PROPERTY(resource, BINDING) =
                binding == NO_VALUE ? 0 : binding + (lister->program->is_gl ? (int32_t)element : 0);
    }
}

static void
list_uniforms(struct lister *lister)
{
    struct program *program = lister->program;
    struct link_uniforms uniforms = link_collect_uniforms(program);
    for (uint32_t i = 0; i < uniforms.count; i++) {
        const struct link_uniform *uniform = &uniforms.items[i];
        bool is_table = false;
        FOR_EACH_STAGE (shader, program)
            is_table |=
                string_equals(uniform->first->name, ir_subroutine_table_name(shader->stage));
        begin_variable(lister,
                       uniform->first->mode == IR_MODE_BUFFER ? GLIR_INTERFACE_BUFFER_VARIABLE
                                                              : GLIR_INTERFACE_UNIFORM,
                       uniform->first, (int32_t)link_active_stages(program, uniform));
        if (link_is_block(uniform->first))
            list_block(lister);
        else if (!is_table)
            list_whole(lister, uniform->first->name, uniform->first->type);
    }
}

static void
list_counter_buffers(struct lister *lister)
{
    struct reflection *reflection = lister->reflection;
    struct map indices = {.arena = lister->program->arena}; /* by binding, from 1 */
    begin_variable(lister, GLIR_INTERFACE_ATOMIC_COUNTER_BUFFER, NULL, 0);
    for (int32_t i = 0; i < count_of(lister, GLIR_INTERFACE_UNIFORM); i++) {
        glir_resource *counter = &reflection->lists[GLIR_INTERFACE_UNIFORM].items[i];
        if (counter->type_name != ir_opaque_type(IR_TYPE_ATOMIC_COUNTER)->keyword)
            continue;
        union map_value *index = map_at(&indices, lister, (uint64_t)PROPERTY(counter, BINDING));
        if (!index->number) {
            PROPERTY(lister_add(lister, lister->interface, ""), BINDING) =
                PROPERTY(counter, BINDING);
            index->number = (uint64_t)count_of(lister, lister->interface);
        }
        glir_resource *buffer = &reflection->lists[lister->interface].items[index->number - 1];
        PROPERTY(counter, BUFFER_INDEX) = (int32_t)index->number - 1;
        PROPERTY(buffer, STAGES) |= PROPERTY(counter, STAGES);
        PROPERTY(buffer, DATA_SIZE) =
            MAX(PROPERTY(buffer, DATA_SIZE),
                PROPERTY(counter, OFFSET) + WORD_SIZE * PROPERTY(counter, ARRAY_SIZE));
        VECTOR_PUSH(reflection->arena, &buffer->members, i);
    }
}

/* ---- Inputs, outputs and feedback */

static void
note_locations(struct program *program, const ir_shader *shader, ir_mode mode)
{
    if (shader->stage == (mode == IR_MODE_INPUT ? GLIR_STAGE_VERTEX : GLIR_STAGE_FRAGMENT))
        return;
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->mode == mode && !link_has_location(variable))
            map_at(&program->unlocated_varyings, variable, 0)->number = true;
    }
}

void
reflect_note_locations(struct program *program)
{
    program->unlocated_varyings = (struct map){.arena = program->arena};
    if (!program->is_linked || program->is_for_vulkan)
        return;
    note_locations(program, link_stage_after(program, GLIR_STAGE_AUTO), IR_MODE_INPUT);
    note_locations(program, link_stage_before(program, GLIR_STAGE_AUTO), IR_MODE_OUTPUT);
}

static void
list_varying_block(struct lister *lister, const ir_type *block)
{
    uint32_t location = lister->variable->qualifiers.layout[IR_LAYOUT_LOCATION];
    for (const ir_field *field = block->fields; field < block->fields + block->length; field++) {
        lister->qualifiers = &field->qualifiers;
        if (ir_has_layout(&field->qualifiers, IR_LAYOUT_LOCATION))
            location = field->qualifiers.layout[IR_LAYOUT_LOCATION];
        lister_add_parts(lister,
                         (struct part){.name = member_name(lister, field),
                                       .type = field->type,
                                       .location = location},
                         UINT32_MAX);
        location += ir_location_count(field->type);
    }
}

static void
list_varyings(struct lister *lister, const ir_shader *shader, ir_mode mode)
{
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->mode != mode || variable->qualifiers.flags & IR_FLAG_PER_TASK ||
            string_starts_with(variable->name, "gl_Captured"))
            continue;
        begin_variable(lister, mode == IR_MODE_INPUT ? GLIR_INTERFACE_INPUT : GLIR_INTERFACE_OUTPUT,
                       variable, (int32_t)BIT(shader->stage));
        lister->stage = shader->stage;
        const ir_type *one = interface_type(shader, variable);
        if (link_is_block(variable))
            list_varying_block(lister, ir_without_arrays(one));
        else if (ir_is_builtin_name(variable->name) && one != variable->type &&
                 shader->stage != GLIR_STAGE_MESH)
            /* gl_in and gl_out are instances, so their members go by the block's name. */
            list_whole(lister,
                       arena_format(lister->program->arena, "gl_PerVertex.%s", variable->name),
                       one);
        else /* the dimension that counts vertices shows only on a plain value */
            list_whole(lister, variable->name, ir_is_aggregate(one) ? one : variable->type);
    }
}

static void
list_capture(struct lister *lister, const struct link_capture *capture)
{
    if (capture->type) {
        lister_add_parts(
            lister,
            (struct part){.name = capture->name, .type = capture->type, .offset = capture->offset},
            UINT32_MAX);
        return;
    }
    glir_resource *resource = lister_add(lister, lister->interface, capture->name);
    PROPERTY(resource, TYPE) = 0;
    PROPERTY(resource, ARRAY_SIZE) = (int32_t)capture->skipped;
}

static void
list_feedback(struct lister *lister)
{
    const struct program *program = lister->program;
    int32_t indices[LIMIT_FEEDBACK_BUFFERS] = {0}; /* by binding */
    begin_variable(lister, GLIR_INTERFACE_FEEDBACK_VARYING, NULL, NO_VALUE);
    for (unsigned binding = 0; binding < LIMIT_FEEDBACK_BUFFERS; binding++) {
        if (program->feedback_strides[binding] == 0)
            continue;
        indices[binding] = count_of(lister, GLIR_INTERFACE_FEEDBACK_BUFFER);
        glir_resource *buffer = lister_add(lister, GLIR_INTERFACE_FEEDBACK_BUFFER, "");
        PROPERTY(buffer, BINDING) = (int32_t)binding;
        PROPERTY(buffer, FEEDBACK_STRIDE) = (int32_t)program->feedback_strides[binding];
    }
    for (uint32_t i = 0; i < program->captures.count; i++) {
        const struct link_capture *capture = &program->captures.items[i];
        int32_t member = count_of(lister, lister->interface);
        lister->buffer_index = indices[capture->buffer];
        list_capture(lister, capture);
        for (; capture->type && member < count_of(lister, lister->interface); member++)
            VECTOR_PUSH(lister->reflection->arena,
                        &lister->reflection->lists[GLIR_INTERFACE_FEEDBACK_BUFFER]
                             .items[lister->buffer_index]
                             .members,
                        member);
    }
}

/* ---- The rest */

/* An array of arrays is one resource for each innermost array. */
static void
list_subroutine_uniform(struct lister *lister, const struct link_subroutines *own,
                        const char *subroutine_type, struct part part)
{
    if (ir_is_array(part.type) && ir_is_array(part.type->element)) {
        for (uint32_t i = 0; i < part.type->length; i++)
            list_subroutine_uniform(
                lister, own, subroutine_type,
                (struct part){.name = arena_format(lister->program->arena, "%s[%u]", part.name, i),
                              .type = part.type->element,
                              .location =
                                  part.location + i * ir_element_count(part.type->element)});
        return;
    }
    glir_resource *resource = lister_add_typed(lister, part.name, part.type);
    resource->type_name = arena_format(lister->reflection->arena, "%s", subroutine_type);
    PROPERTY(resource, TYPE) = NO_VALUE;
    PROPERTY(resource, LOCATION) = (int32_t)part.location;
    for (uint32_t i = 0; i < own->functions.count; i++) {
        if (ir_implements(&own->functions.items[i], subroutine_type))
            VECTOR_PUSH(lister->reflection->arena, &resource->members,
                        (int32_t)own->functions.items[i].subroutine->index);
    }
}

static void
list_subroutines(struct lister *lister, glir_stage stage)
{
    const struct link_subroutines *own = &lister->program->subroutines[stage];
    begin_variable(lister, GLIR_INTERFACE_SUBROUTINE_UNIFORM, NULL, (int32_t)BIT(stage));
    for (uint32_t i = 0; i < own->functions.count; i++)
        PROPERTY(lister_add(lister, GLIR_INTERFACE_SUBROUTINE, own->functions.items[i].name),
                 INDEX) = (int32_t)own->functions.items[i].subroutine->index;
    for (uint32_t i = 0; i < own->uniforms.count; i++) {
        const ir_variable *uniform = own->uniforms.items[i];
        list_subroutine_uniform(
            lister, own, uniform->subroutine_type,
            (struct part){.name = uniform->name,
                          .type = uniform->type,
                          .location = uniform->qualifiers.layout[IR_LAYOUT_LOCATION]});
    }
}

static void
list_specializations(struct lister *lister, const ir_shader *shader)
{
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (ir_has_layout(&variable->qualifiers, IR_LAYOUT_CONSTANT_ID)) {
            begin_variable(lister, GLIR_INTERFACE_SPECIALIZATION_CONSTANT, variable,
                           (int32_t)BIT(shader->stage));
            list_whole(lister, variable->name, variable->type);
        }
    }
}

/* They are opaque, as uniforms are, but have a location in place of a binding. */
static void
list_tile_images(struct lister *lister, const ir_shader *shader)
{
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->mode == IR_MODE_TILE_IMAGE) {
            begin_variable(lister, GLIR_INTERFACE_UNIFORM, variable, (int32_t)BIT(shader->stage));
            PROPERTY(lister_add_typed(lister, variable->name, variable->type), LOCATION) =
                layout_or_none(&variable->qualifiers, IR_LAYOUT_LOCATION);
        }
    }
}

static void
list_unused_uniforms(struct lister *lister)
{
    for (uint32_t i = 0; i < lister->program->unused_uniforms.count; i++) {
        const ir_variable *uniform = lister->program->unused_uniforms.items[i];
        begin_variable(lister, GLIR_INTERFACE_UNUSED_UNIFORM, uniform, 0);
        glir_resource *resource = lister_add(lister, lister->interface, uniform->name);
        PROPERTY(resource, LOCATION) = layout_or_none(&uniform->qualifiers, IR_LAYOUT_LOCATION);
        PROPERTY(resource, ARRAY_SIZE) = (int32_t)ir_uniform_location_count(uniform->type);
    }
}

void
reflect_program(struct program *program, struct reflection *reflection)
{
    struct lister lister = {.program = program, .reflection = reflection};
    list_uniforms(&lister);
    list_unused_uniforms(&lister);
    list_counter_buffers(&lister);
    list_varyings(&lister, link_stage_after(program, GLIR_STAGE_AUTO), IR_MODE_INPUT);
    list_varyings(&lister, link_stage_before(program, GLIR_STAGE_AUTO), IR_MODE_OUTPUT);
    list_feedback(&lister);
    FOR_EACH_STAGE (shader, program) {
        list_subroutines(&lister, shader->stage);
        list_specializations(&lister, shader);
        list_tile_images(&lister, shader);
    }
}
