/* What all stages share: uniforms, and blocks in buffers. */
#include "link/link.h"

RARE_FILE

static bool
precisions_differ(const ir_type *a, const ir_type *b)
{
    a = ir_without_arrays(a);
    b = ir_without_arrays(b);
    for (uint32_t i = 0; ir_is_struct(a) && i < a->length; i++) {
        if (a->fields[i].qualifiers.precision != b->fields[i].qualifiers.precision ||
            precisions_differ(a->fields[i].type, b->fields[i].type))
            return true;
    }
    return false;
}

/* GLSL ES 1.00 only minds if both stages use the uniform. */
static void
check_precision(struct program *program, const ir_shader *a, const ir_variable *first,
                const ir_shader *b, const ir_variable *second)
{
    bool matters = program->version >= 300 || (link_is_used(program, a, first, IR_USE_NAMED) &&
                                               link_is_used(program, b, second, IR_USE_NAMED));
    if (program->is_es && matters && !link_is_block(first) &&
        (first->qualifiers.precision != second->qualifiers.precision ||
         precisions_differ(first->type, second->type)))
        link_conflict(program, CODE_DECLARATION_MISMATCH, second->base.place, first->base.place,
                      "in GLSL ES, the uniform '%s' must have the same precision in all stages",
                      first->name);
}

/* The first declaration gathers what the others say, and then hands it all back. */
static void
match_uniform(struct program *program, const struct link_uniform *uniform)
{
    ir_shader *home = NULL;
    bool agree = true;
    FOR_EACH_STAGE (shader, program) {
        ir_variable *own = uniform->in[shader->stage];
        if (own == uniform->first)
            home = shader;
        else if (own && home &&
                 (agree &= link_reconcile(program, home, uniform->first, own, false)))
            check_precision(program, home, uniform->first, shader, own);
    }
    FOR_EACH_STAGE (shader, program) {
        ir_variable *own = uniform->in[shader->stage];
        if (agree && own && own != uniform->first)
            link_reconcile(program, shader, own, uniform->first, false);
    }
}

/* The members of a block without an instance name are named as loose uniforms are. */
static void
claim_name(struct program *program, struct map *owners, const ir_variable *owner, const char *name,
           source_place place)
{
    /* An input is in one interface with the outputs before it. */
    ir_mode interface = owner->mode == IR_MODE_INPUT ? IR_MODE_OUTPUT : owner->mode;
    union map_value *entry = link_entry(program, owners, name, interface);
    const ir_variable *earlier = entry->constant;
    if (earlier && (link_is_block(earlier) != link_is_block(owner) ||
                    !string_equals(link_name_of(earlier), link_name_of(owner))))
        link_conflict(program, CODE_DECLARATION_MISMATCH, place, earlier->base.place,
                      "'%s' is in the block '%s' in one shader, but not in another", name,
                      link_name_of(link_is_block(owner) ? owner : earlier));
    entry->constant = owner;
}

void
link_claim_names(struct program *program, struct map *owners, const ir_variable *variable)
{
    if (!link_is_block(variable))
        claim_name(program, owners, variable, variable->name, variable->base.place);
    for (uint32_t field = 0; !variable->name[0] && field < variable->type->length; field++)
        claim_name(program, owners, variable, variable->type->fields[field].name,
                   variable->type->fields[field].place);
}

static void
check_names(struct program *program, const struct link_uniforms *uniforms)
{
    struct map owners = {.arena = program->arena};
    for (uint32_t i = 0; i < uniforms->count; i++)
        link_claim_names(program, &owners, uniforms->items[i].first);
}

void
link_check_counters(struct program *program, const struct link_uniforms *uniforms)
{
    struct map owners = {.arena = program->arena}; /* by binding and offset */
    for (uint32_t i = 0; i < uniforms->count; i++) {
        const ir_variable *counter = uniforms->items[i].first, *clash = NULL;
        if (!(counter->type->contains & IR_ANY(ATOMIC_COUNTER)))
            continue;
        const uint32_t *layout = counter->qualifiers.layout;
        for (uint64_t at = layout[IR_LAYOUT_OFFSET]; at < link_end_of_counter(counter);
             at += sizeof(uint32_t)) {
            union map_value *owner =
                map_at(&owners, program, (uint64_t)layout[IR_LAYOUT_BINDING] << 32 | at);
            clash = owner->constant ? owner->constant : clash;
            owner->constant = counter;
        }
        if (clash)
            link_conflict(program, CODE_OVERLAP, counter->base.place, clash->base.place,
                          "the atomic counters '%s' and '%s' overlap", clash->name, counter->name);
    }
}

static void
settle_size(struct program *program, ir_variable *variable)
{
    const ir_type *inner = ir_without_arrays(variable->type);
    variable->qualifiers.flags &= ~IR_FLAG_IMPLICIT_SIZE;
    for (uint32_t i = 0; ir_is_block(inner) && i < inner->length; i++) {
        ir_field *field = &inner->fields[i];
        if (field->qualifiers.flags & IR_FLAG_IMPLICIT_SIZE && variable->mode == IR_MODE_BUFFER &&
            !link_since(program, 430, 100))
            report_error(program->diagnostics, CODE_ARRAY_SIZE, field->place,
                         "'%s' has no size, and no constant index gives it one", field->name);
        field->qualifiers.flags &= ~IR_FLAG_IMPLICIT_SIZE;
    }
}

/* GLSL ES only had the order on members without matrices so that the stages could be compared. */
static void
drop_idle_orders(const ir_variable *variable)
{
    const ir_type *inner = ir_without_arrays(variable->type);
    for (uint32_t i = 0; ir_is_block(inner) && i < inner->length; i++) {
        if (!(inner->fields[i].type->contains & IR_MATRICES))
            inner->fields[i].qualifiers.flags &= ~IR_FLAG_ROW_MAJOR;
    }
}

static bool
has_open_size(const ir_shader *shader)
{
    ir_flags flags = 0;
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals)
        flags |= link_flags_within(variable);
    return flags & IR_FLAG_IMPLICIT_SIZE;
}

void
link_match_uniforms(struct program *program)
{
    unsigned stale_stages = 0;
    FOR_EACH_STAGE (shader, program)
        stale_stages |= has_open_size(shader) ? BIT(shader->stage) : 0;

    struct link_uniforms uniforms = link_collect_uniforms(program);
    for (uint32_t i = 0; i < uniforms.count; i++)
        match_uniform(program, &uniforms.items[i]);
    if (program->is_gl && !program->diagnostics->errors) {
        check_names(program, &uniforms);
        link_check_counters(program, &uniforms);
    }

    FOR_EACH_STAGE (shader, program) {
        IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
            settle_size(program, variable);
            drop_idle_orders(variable);
        }
        if (stale_stages & BIT(shader->stage))
            ir_refresh_types(shader);
    }
}
