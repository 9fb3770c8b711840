/* Numbering the resources that have no binding. */
#include "link/link.h"
#include "link/numbering.h"

struct binder {
    struct program *program;
    struct map numberings; /* by descriptor set, or in OpenGL by kind of resource */
    bool is_as_glslc;      /* which has sets in OpenGL too */
};

static bool
is_resource(const ir_variable *variable)
{
    return variable->mode != IR_MODE_PUSH_CONSTANT &&
           (link_is_block(variable) || ir_is_bound_alone(ir_without_arrays(variable->type)));
}

/* glslc also counts a loose struct, as it does a uniform block, and leaves atomic counters out. */
static bool
is_numbered(const struct binder *binder, const ir_variable *variable)
{
    const ir_type *inner = ir_without_arrays(variable->type);
    if (binder->is_as_glslc && ir_is_loose_uniform(variable) &&
        (ir_is_struct(inner) || ir_is_counter(inner)))
        return ir_is_struct(inner);
    return is_resource(variable);
}

static glir_binding_kind
kind_of(const ir_variable *variable)
{
    const ir_type *inner = ir_without_arrays(variable->type);
    if (ir_is_foreign(inner))
        return GLIR_BINDING_TEXTURE;
    if (!ir_is_opaque(inner))
        return variable->mode == IR_MODE_BUFFER ? GLIR_BINDING_STORAGE_BLOCK
                                                : GLIR_BINDING_UNIFORM_BLOCK;
    return ir_opaque_infos[inner->kind].binding;
}

/* All stages share one binding, so the first that has the resource decides. */
static glir_stage
stage_of(const struct link_uniform *uniform)
{
    glir_stage stage = GLIR_STAGE_VERTEX;
    while (!uniform->in[stage])
        stage++;
    return stage;
}

static uint32_t
base_for_kind(const struct program *program, const struct link_uniform *uniform,
              glir_binding_kind kind)
{
    const struct override *in_set =
        !program->overrides
            ? NULL
            : override_find(program->overrides,
                            (struct override_key){OVERRIDE_BINDING_BASE, stage_of(uniform), kind,
                                                  uniform->first->qualifiers.layout[IR_LAYOUT_SET],
                                                  NULL});
    return in_set ? in_set->number : program->binding_bases->of[stage_of(uniform)][kind];
}

static uint32_t
base_of(const struct program *program, const struct link_uniform *uniform)
{
    if (uniform->first->type->contains & (IR_ANY(ATOMIC_COUNTER) | IR_ANY(TENSOR)))
        return 0;
    glir_binding_kind kind = kind_of(uniform->first);
    uint32_t base = base_for_kind(program, uniform, kind);
    return !base && kind == GLIR_BINDING_COMBINED_SAMPLER && !program->follows_glslang
               ? base_for_kind(program, uniform, GLIR_BINDING_TEXTURE)
               : base;
}

/* NULL unless the caller's default set is for this resource. */
static const struct override *
default_set_for(const struct program *program, const struct link_uniform *uniform)
{
    if (!program->overrides || ir_has_layout(&uniform->first->qualifiers, IR_LAYOUT_SET))
        return NULL;
    return override_find(program->overrides, (struct override_key){.kind = OVERRIDE_DEFAULT_SET,
                                                                   .stage = stage_of(uniform)});
}

/* This comes last since, as in glslang, a base goes by the set that the source gives. */
RARE static void
give_default_sets(struct program *program)
{
    struct link_uniforms uniforms = link_collect_uniforms(program);
    for (uint32_t i = 0; i < uniforms.count; i++) {
        const struct override *given = default_set_for(program, &uniforms.items[i]);
        if (given && is_resource(uniforms.items[i].first))
            link_set_layout(&uniforms.items[i], IR_LAYOUT_SET, given->set);
    }
}

static void
add_base(const struct program *program, const struct link_uniform *uniform)
{
    const ir_qualifiers *qualifiers = &uniform->first->qualifiers;
    if (ir_has_layout(qualifiers, IR_LAYOUT_BINDING) && base_of(program, uniform))
        link_set_layout(uniform, IR_LAYOUT_BINDING,
                        qualifiers->layout[IR_LAYOUT_BINDING] + base_of(program, uniform));
}

static struct numbering *
numbering_for(struct binder *binder, const struct link_uniform *uniform)
{
    struct program *program = binder->program;
    const ir_variable *variable = uniform->first;
    const struct override *moved = default_set_for(program, uniform);
    uint32_t set = moved ? moved->set : variable->qualifiers.layout[IR_LAYOUT_SET];
    uint64_t key = program->is_for_vulkan || binder->is_as_glslc
                       ? set
                       : device_binding_limit(variable->mode, variable->type);
    if (program->binds_by_kind)
        key = key * BINDING_KIND_COUNT + kind_of(variable);
    union map_value *entry = map_at(&binder->numberings, binder, key);
    if (!entry->pointer)
        entry->pointer = arena_copy(program->arena, &(struct numbering){.arena = program->arena},
                                    sizeof(struct numbering));
    return entry->pointer;
}

/* Vulkan binds a whole array at once. */
static uint32_t
bindings_taken_by(const struct program *program, const ir_variable *variable)
{
    return program->is_for_vulkan ? 1 : ir_element_count(variable->type);
}

/*
 * Resources may share a binding on purpose. But GL counts each kind apart and Vulkan does not, so
 * in a program that is ported, the later of two with one number has to move.
 */
static bool
keeps_binding(struct binder *binder, const struct link_uniform *uniform)
{
    const ir_variable *variable = uniform->first;
    const struct program *program = binder->program;
    if (!ir_has_layout(&variable->qualifiers, IR_LAYOUT_BINDING))
        return false;
    return !(program->binds_uniforms || program->is_gl) ||
           !numbering_take(numbering_for(binder, uniform),
                           variable->qualifiers.layout[IR_LAYOUT_BINDING],
                           bindings_taken_by(program, variable), variable) ||
           !(program->is_gl &&
             (program->is_for_vulkan || (program->separates_blocks && link_is_block(variable))));
}

/* glslc lets a tensor go without one, and anything in a shader that has descriptor heaps. */
static void
report_unbound(const struct program *program, const struct link_uniform *uniform)
{
    const ir_variable *first = uniform->first;
    FOR_EACH_STAGE (shader, program) {
        if (uniform->in[shader->stage] && !shader->has_property[IR_PROPERTY_DESCRIPTOR_HEAPS] &&
            !(first->type->contains & IR_ANY(TENSOR))) {
            report_error(program->diagnostics, CODE_MISSING_BINDING, first->base.place,
                         "'%s' needs layout(binding = ...) for Vulkan; %s picks one",
                         link_name_of(first),
                         program->follows_glslang ? "--amb" : "-fauto-bind-uniforms");
            return;
        }
    }
    report_warning(program->diagnostics, CODE_MISSING_BINDING, first->base.place,
                   "'%s' has no layout(binding = ...), so its binding is 0", link_name_of(first));
    link_set_layout(uniform, IR_LAYOUT_BINDING, 0);
}

static void
bind(struct binder *binder, const struct link_uniform *uniform)
{
    struct program *program = binder->program;
    const ir_variable *first = uniform->first;
    if (!program->binds_uniforms && !program->is_gl) {
        report_unbound(program, uniform);
        return;
    }
    uint64_t binding =
        program->leaves_units_to_gl
            ? 0
            : numbering_choose(numbering_for(binder, uniform), base_of(program, uniform),
                               bindings_taken_by(program, first), first);
    if (is_resource(first))
        link_set_layout(uniform, IR_LAYOUT_BINDING, (uint32_t)binding);
}

/*
 * glslc numbers only what is live, and leaves the rest at 0. That stays so for what dead code
 * names, since a pipeline's layout has to have its binding. What nothing names comes last,
 * unless all is to be as glslang has it.
 */
static void
bind_as_glslc(struct binder *binder, const struct link_uniform *uniforms, uint32_t count)
{
    ir_shader *shader = link_stage_after(binder->program, GLIR_STAGE_AUTO);
    const bool *is_live = ir_find_live(shader);
    ir_uses uses = ir_find_uses(shader);
    for (uint32_t i = 0; i < count; i++) {
        const ir_variable *variable = uniforms[i].first;
        if (is_live[variable->number] || variable->is_mentioned)
            bind(binder, &uniforms[i]);
        else if (is_resource(variable) &&
                 (binder->program->follows_glslang || ir_is_used(&uses, variable, IR_USE_ACTIVE)))
            link_set_layout(&uniforms[i], IR_LAYOUT_BINDING, 0);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (is_resource(uniforms[i].first) &&
            !ir_has_layout(&uniforms[i].first->qualifiers, IR_LAYOUT_BINDING))
            bind(binder, &uniforms[i]);
    }
}

/*
 * A stage that is ported apart cannot know which bindings the others take, so it gets a set of its
 * own. The commonest stages have the lowest, since a device need only have four.
 */
static void
give_own_set(const struct program *program, struct link_uniforms uniforms)
{
    static const uint8_t sets[IR_STAGE_END] = {[GLIR_STAGE_FRAGMENT] = 1,
                                               [GLIR_STAGE_TESS_CONTROL] = 2,
                                               [GLIR_STAGE_TESS_EVALUATION] = 3,
                                               [GLIR_STAGE_GEOMETRY] = 4};
    uint32_t set = sets[link_stage_after(program, GLIR_STAGE_AUTO)->stage];
    for (uint32_t i = 0; set && i < uniforms.count; i++) {
        if (is_resource(uniforms.items[i].first))
            link_set_layout(&uniforms.items[i], IR_LAYOUT_SET, set);
    }
}

void
link_assign_bindings(struct program *program)
{
    struct binder binder = {
        program, {.arena = program->arena}, program->follows_glslc && program->binds_uniforms};
    struct link_uniforms uniforms =
        binder.is_as_glslc ? program->glslc_order : link_collect_uniforms(program);
    if (program->is_gl && program->is_for_vulkan && program->request.is_separable)
        give_own_set(program, uniforms);
    uint32_t unbound = 0;
    for (uint32_t i = 0; i < uniforms.count; i++) {
        if (!is_numbered(&binder, uniforms.items[i].first))
            continue;
        add_base(program, &uniforms.items[i]);
        if (!keeps_binding(&binder, &uniforms.items[i]))
            uniforms.items[unbound++] = uniforms.items[i];
    }
    if (unbound > 0 && binder.is_as_glslc && !program->diagnostics->errors) {
        bind_as_glslc(&binder, uniforms.items, unbound);
    } else {
        for (uint32_t i = 0; i < unbound; i++)
            bind(&binder, &uniforms.items[i]);
    }
    if (program->overrides)
        give_default_sets(program);
}
