/* What several link passes need: the order of stages, their common uniforms, and paths of names. */
#include "link/program.h"

void
link_note_language(struct program *program, const ir_shader *shader)
{
    program->is_gl = shader->has_property[IR_PROPERTY_GL_SOURCE];
    program->is_es = shader->has_property[IR_PROPERTY_GLSL_ES];
    program->version = MAX(program->version, shader->properties[IR_PROPERTY_GLSL_VERSION]);
}

void
link_clear_stages(struct program *program)
{
    memset((void *)program->stages, 0, sizeof program->stages);
    memset(program->before, 0, sizeof program->before);
    memset(program->after, 0, sizeof program->after);
    program->version = program->pairs.count = program->captures.count = program->glslc_order.count =
        0;
    memset(program->feedback_strides, 0, sizeof program->feedback_strides);
}

void
link_add_stage(struct program *program, ir_shader *shader)
{
    glir_stage stage = shader->stage, other = stage;
    program->stages[stage] = shader;
    do
        program->before[other = ir_stage_after(other)] = (uint8_t)stage;
    while (other && !program->stages[other]);
    other = stage;
    do
        program->after[other = ir_stage_before(other)] = (uint8_t)stage;
    while (other && !program->stages[other]);
}

static bool
is_shared_by_stages(const ir_variable *variable)
{
    return ir_mode_has(variable->mode, MODE_RESOURCE) && !variable->subroutine_type;
}

/* That of an earlier stage's declaration of the same uniform, or else `next`. */
static uint64_t
position_of(struct program *program, struct map *positions, const ir_variable *variable,
            uint64_t next)
{
    union map_value *entry = link_entry(program, positions, link_name_of(variable),
                                        2 * variable->mode + link_is_block(variable));
    if (!entry->number)
        entry->number = next + 1;
    return entry->number - 1;
}

struct link_uniforms
link_collect_uniforms(struct program *program)
{
    struct link_uniforms uniforms = {0};
    struct map positions = {.arena = program->arena};
    FOR_EACH_STAGE (shader, program) {
        IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
            if (!is_shared_by_stages(variable))
                continue;
            uint64_t position = uniforms.count;
            if (program->is_linked)
                position = position_of(program, &positions, variable, position);
            if (position >= uniforms.count)
                VECTOR_PUSH(program->arena, &uniforms, (struct link_uniform){.first = variable});
            uniforms.items[position].in[shader->stage] = variable;
        }
    }
    return uniforms;
}

unsigned
link_active_stages(const struct program *program, const struct link_uniform *uniform)
{
    ir_stages stages = 0;
    FOR_EACH_STAGE (shader, program) {
        if (link_is_used(program, shader, uniform->in[shader->stage], IR_USE_ACTIVE))
            stages |= BIT(shader->stage);
    }
    return stages;
}

void
link_set_layout(const struct link_uniform *uniform, ir_layout layout, uint32_t value)
{
    for (unsigned stage = 0; stage < IR_STAGE_END; stage++) {
        if (uniform->in[stage])
            ir_set_layout(&uniform->in[stage]->qualifiers, layout, value);
    }
}

void
link_conflict(struct program *program, enum diagnostic_code code, source_place place,
              source_place other, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(program->diagnostics, GLIR_SEVERITY_ERROR, code, place, format, arguments);
    va_end(arguments);
    report_note(program->diagnostics, other, "the other declaration is here");
}

/* ---- Names with steps */

const char *
link_take_name(struct arena *arena, const char **path)
{
    size_t length = strcspn(*path, ".[");
    *path += length;
    return arena_string(arena, *path - length, length);
}

bool
link_take_step(struct arena *arena, const char **path, struct link_step *step)
{
    enum { MOST_DIGITS = 9 };
    *step = (struct link_step){0};
    if (**path == '.') {
        ++*path;
        step->member = link_take_name(arena, path);
        return true;
    }
    size_t digits = **path == '[' ? strspn(*path + 1, "0123456789") : 0;
    if (digits == 0 || digits > MOST_DIGITS || (*path)[1 + digits] != ']')
        return false;
    for (size_t i = 1; i <= digits; i++)
        step->index = step->index * 10 + (uint32_t)((*path)[i] - '0');
    *path += digits + 2;
    return true;
}

uint32_t
link_part_for_step(const ir_type *type, const struct link_step *step)
{
    if (!step->member)
        return ir_is_array(type) && step->index < type->length ? step->index : UINT32_MAX;
    for (uint32_t i = 0; ir_is_struct(type) && i < type->length; i++) {
        if (string_equals(type->fields[i].name, step->member))
            return i;
    }
    return UINT32_MAX;
}

const char *
link_without_indices(struct arena *arena, const char *path)
{
    const char *name = link_take_name(arena, &path);
    for (struct link_step step; link_take_step(arena, &path, &step);)
        name = step.member ? arena_format(arena, "%s.%s", name, step.member) : name;
    return name;
}
