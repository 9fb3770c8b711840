/* Several shaders of one stage become one. */
#include "ir/directive.h"
#include "ir/outline.h"
#include "ir/walker.h"
#include "link/link.h"

struct merger {
    struct program *program;
    ir_shader *stage;
    struct map globals;      /* by name and kind */
    struct map replacements; /* from a variable to the earlier declaration of the same one */
    ir_known known;
    VECTOR(const ir_shader *) parts;
};

/* ---- Layout declarations */

static void
merge_properties(struct merger *merger, const ir_shader *part)
{
    ir_shader *stage = merger->stage;
    for (ir_property own = 0; own < IR_PROPERTY_COUNT; own++) {
        ir_property old = part->has_property[own] ? ir_rival_of(stage, own, part->properties[own])
                                                  : IR_PROPERTY_COUNT;
        if (old != IR_PROPERTY_COUNT) {
            link_conflict(merger->program, CODE_CONFLICTING_LAYOUT, part->property_places[own],
                          stage->property_places[old], "two %s shaders disagree on %s",
                          ir_stage_description(stage->stage),
                          ir_group_infos[ir_property_infos[own].group].subject);
            return;
        }
    }
    for (ir_property property = 0; property < IR_PROPERTY_COUNT; property++) {
        if (part->has_property[property]) {
            ir_set_property(stage, property,
                            MAX(stage->properties[property], part->properties[property]));
            stage->property_places[property] = part->property_places[property];
        }
    }
}

/* If one shader redeclares it, so must every other that uses it, and with the same layout. */
static void
match_redeclaration(struct merger *merger, const ir_shader *a, const ir_shader *b, ir_mode mode,
                    const char *name)
{
    const ir_variable *first = ir_find_global(a, mode, name),
                      *second = ir_find_global(b, mode, name);
    if (!first || !second)
        return;
    bool differs = (first->qualifiers.flags ^ second->qualifiers.flags) & IR_FLAG_REDECLARED;
    if (mode == IR_MODE_INPUT)
        differs |= a->has_property[IR_PROPERTY_ORIGIN_UPPER_LEFT] !=
                       b->has_property[IR_PROPERTY_ORIGIN_UPPER_LEFT] ||
                   a->has_property[IR_PROPERTY_PIXEL_CENTER_INTEGER] !=
                       b->has_property[IR_PROPERTY_PIXEL_CENTER_INTEGER];
    if (differs)
        link_conflict(merger->program, CODE_DECLARATION_MISMATCH, second->base.place,
                      first->base.place,
                      "'%s' must be redeclared alike in every fragment shader that uses it", name);
}

/* A copy of what the shader says about built-in variables, since its own list is taken apart. */
static const ir_shader *
builtins_of(const ir_shader *part)
{
    ir_shader *copy = ir_shader_create(part->arena, part->stage);
    memcpy(copy->has_property, part->has_property, sizeof part->has_property);
    IR_FOR_EACH_AS (ir_variable, variable, &part->globals) {
        if (ir_is_builtin_name(variable->name))
            ir_append(&copy->globals, arena_copy(part->arena, variable, sizeof *variable));
    }
    return copy;
}

static void
match_builtins(struct merger *merger, const ir_shader *part)
{
    for (uint32_t i = 0; i < merger->parts.count; i++) {
        const ir_shader *earlier = merger->parts.items[i];
        link_match_per_vertex(merger->program, earlier, IR_MODE_INPUT, part, IR_MODE_INPUT);
        link_match_per_vertex(merger->program, earlier, IR_MODE_OUTPUT, part, IR_MODE_OUTPUT);
        match_redeclaration(merger, earlier, part, IR_MODE_INPUT, "gl_FragCoord");
        match_redeclaration(merger, earlier, part, IR_MODE_OUTPUT, "gl_FragDepth");
    }
    VECTOR_PUSH(merger->program->arena, &merger->parts, part);
}

/* ---- Globals */

/* NULL for what belongs to one shader alone. */
static union map_value *
entry_for(struct merger *merger, const ir_variable *variable)
{
    if (variable->mode == IR_MODE_SPECIALIZATION ||
        (variable->mode == IR_MODE_CONSTANT &&
         !(variable->qualifiers.flags & IR_FLAG_SHARED_CONSTANT)))
        return NULL;
    const char *name = variable->qualifiers.system_value
                           ? ir_system_value_name(variable->qualifiers.system_value)
                           : link_name_of(variable);
    /* These may be both inputs and outputs. */
    bool goes_by_mode = link_is_block(variable) || ir_is_builtin_name(variable->name);
    return link_entry(merger->program, &merger->globals, name,
                      goes_by_mode ? 2 * variable->mode + link_is_block(variable) : 0);
}

static void
merge_globals(struct merger *merger, const ir_shader *part)
{
    ir_instruction *next = part->globals.first;
    for (ir_variable *variable; (variable = (ir_variable *)next);) {
        next = next->next;
        union map_value *entry = entry_for(merger, variable);
        ir_variable *kept = entry ? entry->pointer : NULL;
        if (kept) {
            link_reconcile(merger->program, merger->stage, kept, variable, true);
            map_at(&merger->replacements, variable, 0)->pointer = kept;
            continue;
        }
        if (entry)
            entry->pointer = variable;
        ir_append(&merger->stage->globals, variable);
    }
}

/* What is worked out at run time cannot be compared, so only one shader may have it. */
static void
check_initializers(struct merger *merger, const ir_shader *part)
{
    IR_FOR_EACH (statement, &part->initializers) {
        const ir_assignment *assignment = ir_as_assignment(statement);
        const ir_variable *own = assignment ? ir_variable_of(assignment->target) : NULL;
        if (!own || own->mode != IR_MODE_PRIVATE)
            continue;
        const ir_variable *kept = map_get(&merger->replacements, own, 0).pointer;
        kept = kept ? kept : own;
        union map_value *first = map_at(&merger->replacements, kept, 1);
        if (kept->initializer || (first->constant && first->constant != own))
            link_conflict(merger->program, CODE_DECLARATION_MISMATCH, own->base.place,
                          kept->base.place,
                          "'%s' has several initializers, so they must all be constant", own->name);
        first->constant = own;
    }
}

static ir_visit_status
replace_variable(ir_walker *walker, ir_dereference_variable *name)
{
    ir_variable *kept = map_get(walker->state, name->variable, 0).pointer;
    name->variable = kept ? kept : name->variable;
    return IR_VISIT_CONTINUE;
}

static void
add_part(struct merger *merger, const struct link_unit *unit, bool is_alone)
{
    ir_shader *stage = merger->stage;
    ir_shader *part =
        ir_clone_beside(stage, unit->shader, unit->shift, is_alone ? NULL : &merger->known);
    if (!stage->base.place)
        stage->base.place = part->base.place;
    if (unit->shader->outline) {
        stage->outline = stage->outline ? stage->outline : ir_outline_create(stage->arena);
        ir_outline_append(stage->arena, stage->outline, unit->shader->outline, unit->shift);
    }
    merge_properties(merger, part);
    ir_directive **end = &stage->directives;
    while (*end)
        end = &(*end)->next;
    *end = part->directives;
    if (is_alone) {
        stage->globals = part->globals;
    } else {
        match_builtins(merger, builtins_of(part));
        merge_globals(merger, part);
        check_initializers(merger, part);
    }
    ir_splice(&stage->initializers, stage->initializers.last, part->initializers);
    ir_splice(&stage->functions, stage->functions.last, part->functions);
}

static void
merge_stage(struct program *program, glir_stage stage, const struct link_unit *units, size_t count)
{
    static const ir_hierarchical_visitor visitor = {.enter_dereference_variable = replace_variable};
    size_t own = 0;
    for (size_t i = 0; i < count; i++)
        own += units[i].shader->stage == stage;
    if (own == 0)
        return;

    struct merger merger = {.program = program,
                            .stage = ir_shader_create(program->arena, stage),
                            .globals = {.arena = program->arena},
                            .replacements = {.arena = program->arena},
                            .known = {.diagnostics = program->diagnostics}};
    for (size_t i = 0; i < count; i++) {
        if (units[i].shader->stage == stage)
            add_part(&merger, &units[i], own == 1);
    }
    if (own > 1 && !program->diagnostics->errors) {
        ir_walk(merger.stage, merger.stage, &visitor, &merger.replacements);
        ir_refresh_types(merger.stage);
    }
    link_add_stage(program, merger.stage);
}

static const char *
mixing_fault(const ir_shader *a, const ir_shader *b)
{
    if (a->has_property[IR_PROPERTY_GL_SOURCE] != b->has_property[IR_PROPERTY_GL_SOURCE])
        return "shaders for GL and for Vulkan cannot be linked together";
    if (a->has_property[IR_PROPERTY_GLSL_ES] != b->has_property[IR_PROPERTY_GLSL_ES])
        return "GLSL ES and desktop GLSL cannot be linked together";
    bool differ =
        a->properties[IR_PROPERTY_GLSL_VERSION] != b->properties[IR_PROPERTY_GLSL_VERSION];
    return a->has_property[IR_PROPERTY_GLSL_ES] && differ
               ? "in GLSL ES, all shaders of a program must have the same version"
               : NULL;
}

void
link_merge(struct program *program, const struct link_unit *units, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const ir_shader *shader = units[i].shader;
        /* glslang takes stages in different languages, as long as they are for one API. */
        const struct link_unit *first = units;
        while (program->follows_glslang && first->shader->stage != shader->stage &&
               first->shader->has_property[IR_PROPERTY_GL_SOURCE] ==
                   shader->has_property[IR_PROPERTY_GL_SOURCE])
            first++;
        const char *fault = mixing_fault(first->shader, shader);
        if (fault) {
            link_conflict(program, CODE_STAGE_COMBINATION, shader->base.place + units[i].shift,
                          first->shader->base.place + first->shift, "%s", fault);
            return;
        }
        link_note_language(program, shader);
    }
    for (glir_stage stage = ir_stage_after(GLIR_STAGE_AUTO); stage; stage = ir_stage_after(stage))
        merge_stage(program, stage, units, count);
}
