/* GL's rules about which stages make a program, and about what a stage may write. */
#include "ir/walker.h"
#include "link/interface.h"
#include "link/link.h"

RARE_FILE

/* A program with the first stage needs the second, unless it is separable. */
static const struct need {
    glir_stage stage, needed;
    bool is_only_for_es;
} needs[] = {
    {GLIR_STAGE_TESS_CONTROL, GLIR_STAGE_VERTEX, false},
    {GLIR_STAGE_TESS_EVALUATION, GLIR_STAGE_VERTEX, false},
    {GLIR_STAGE_GEOMETRY, GLIR_STAGE_VERTEX, false},
    {GLIR_STAGE_TESS_CONTROL, GLIR_STAGE_TESS_EVALUATION, false},
    {GLIR_STAGE_TESS_EVALUATION, GLIR_STAGE_TESS_CONTROL, true},
    {GLIR_STAGE_VERTEX, GLIR_STAGE_FRAGMENT, true},
    {GLIR_STAGE_FRAGMENT, GLIR_STAGE_VERTEX, true},
    {GLIR_STAGE_TASK, GLIR_STAGE_MESH, false},
};

/* A task or a mesh shader takes the place of all the stages before the rasteriser. */
static void
check_pipeline(struct program *program)
{
    const ir_shader *first = link_stage_after(program, GLIR_STAGE_AUTO);
    FOR_EACH_STAGE (shader, program) {
        if (ir_stage_in(first->stage, IN_TASK | IN_MESH) &&
            ir_stage_in(shader->stage, BEFORE_RASTER))
            report_error(program->diagnostics, CODE_STAGE_COMBINATION, shader->base.place,
                         "a %s shader cannot be linked with a %s shader",
                         ir_stage_description(shader->stage), ir_stage_description(first->stage));
    }
}

static void
check_stages(struct program *program)
{
    check_pipeline(program);
    FOR_EACH_STAGE (shader, program) {
        bool is_alone =
            !link_stage_before(program, shader->stage) && !link_stage_after(program, shader->stage);
        /* Those for rays come last. */
        if (ir_stage_in(shader->stage, IN_RAYS) &&
            !ir_stage_in(link_stage_after(program, GLIR_STAGE_AUTO)->stage, IN_RAYS))
            report_error(program->diagnostics, CODE_STAGE_COMBINATION, shader->base.place,
                         "%s can only be linked with other stages that trace rays",
                         ir_describe_stages(program->arena, BIT(shader->stage)));
        if (shader->stage == GLIR_STAGE_COMPUTE && !is_alone)
            report_error(program->diagnostics, CODE_STAGE_COMBINATION, shader->base.place,
                         "a compute shader cannot be linked with other stages");
    }
    for (const struct need *need = needs;
         !program->request.is_separable && need < needs + COUNT_OF(needs); need++) {
        bool is_met = program->stages[need->needed] ||
                      (need->needed == GLIR_STAGE_VERTEX && program->stages[GLIR_STAGE_MESH]);
        if (program->stages[need->stage] && !is_met && (program->is_es || !need->is_only_for_es)) {
            report_error(program->diagnostics, CODE_STAGE_COMBINATION,
                         program->stages[need->stage]->base.place,
                         "a program with a %s shader needs a %s shader too, unless it is separable",
                         ir_stage_description(need->stage), ir_stage_description(need->needed));
            return;
        }
    }
}

static void
check_exclusive(struct program *program, const ir_variable *a, const ir_variable *b)
{
    if (a && b)
        link_conflict(program, CODE_CONFLICTING_USE, b->base.place, a->base.place,
                      "a shader cannot write both '%s' and '%s'", a->name, b->name);
}

/* Their sizes count whether or not they are written. */
static void
check_distance_count(struct program *program, const ir_shader *shader)
{
    const ir_variable *clip = ir_find_global(shader, IR_MODE_OUTPUT, "gl_ClipDistance");
    const ir_variable *cull = ir_find_global(shader, IR_MODE_OUTPUT, "gl_CullDistance");
    if (clip && cull &&
        ir_type_for_one_vertex(shader->stage, clip)->length +
                ir_type_for_one_vertex(shader->stage, cull)->length >
            LINK_LIMIT(program, MaxCombinedClipAndCullDistances))
        link_conflict(program, CODE_LIMIT, cull->base.place, clip->base.place,
                      "there can be %u clip and cull distances together",
                      LINK_LIMIT(program, MaxCombinedClipAndCullDistances));
}

static void
check_vertex_outputs(struct program *program, const ir_shader *shader)
{
    const ir_variable *clip = link_written_output(program, shader, "gl_ClipDistance"),
                      *cull = link_written_output(program, shader, "gl_CullDistance");
    check_exclusive(program, link_written_output(program, shader, "gl_ClipVertex"),
                    clip ? clip : cull);
    check_distance_count(program, shader);
    if (shader->stage == GLIR_STAGE_VERTEX && !link_since(program, 140, 100) &&
        !program->follows_glslang && !link_written_output(program, shader, "gl_Position"))
        report_error(program->diagnostics, CODE_INVALID_INTERFACE, ir_find_main(shader)->base.place,
                     "before GLSL 1.40, a vertex shader must write gl_Position");
}

static void
check_fragment_outputs(struct program *program, const ir_shader *shader)
{
    const ir_variable *color = link_written_output(program, shader, "gl_FragColor"),
                      *data = link_written_output(program, shader, "gl_FragData"), *first = NULL;
    check_exclusive(program, color, data);
    IR_FOR_EACH_AS (ir_variable, output, &shader->globals) {
        if (output->mode != IR_MODE_OUTPUT || ir_is_builtin_name(output->name))
            continue;
        if (link_is_used(program, shader, output, IR_USE_WRITTEN))
            check_exclusive(program, color ? color : data, output);
        if (program->is_es && first &&
            !(ir_has_layout(&first->qualifiers, IR_LAYOUT_LOCATION) &&
              ir_has_layout(&output->qualifiers, IR_LAYOUT_LOCATION)))
            link_conflict(program, CODE_MISSING_LOCATION, output->base.place, first->base.place,
                          "in GLSL ES, if there are several outputs, each needs a location");
        first = first ? first : output;
    }
}

/* GLSL ES 3.20, 4.4.1 and 4.4.2. This holds for the unused too, which a later pass drops. */
void
link_check_overlaps(struct program *program, const ir_shader *shader, ir_mode mode)
{
    struct interface interface = interface_of(program, shader, mode);
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (variable->mode == mode && !ir_is_builtin_name(variable->name) &&
            link_takes_location(variable))
            interface_place(&interface, variable);
    }
}

static ir_visit_status
check_stream(ir_walker *walker, ir_intrinsic *intrinsic)
{
    struct program *program = walker->state;
    if (intrinsic->info->constraint != A_STREAM)
        return IR_VISIT_CONTINUE;
    uint64_t stream = ir_as_constant(intrinsic->operands.first)->values[0].u;
    if (stream >= LINK_LIMIT(program, MaxVertexStreams))
        report_error(program->diagnostics, CODE_OUT_OF_RANGE, intrinsic->base.place,
                     "the stream must be from 0 to %d",
                     (int)LINK_LIMIT(program, MaxVertexStreams) - 1);
    else if (stream > 0 && !program->follows_glslang &&
             !walker->shader->has_property[IR_PROPERTY_OUT_POINTS])
        report_error(program->diagnostics, CODE_CONFLICTING_LAYOUT, intrinsic->base.place,
                     "a shader that uses several streams must emit points");
    return IR_VISIT_CONTINUE;
}

/* Where any stage declares it, or 0. */
static source_place
place_in_program(const struct program *program, ir_property property)
{
    FOR_EACH_STAGE (shader, program) {
        if (shader->has_property[property])
            return shader->property_places[property];
    }
    return 0;
}

/* GL_ARB_bindless_texture, 4.4.6 */
static void
check_binding_defaults(struct program *program, ir_property bindless, ir_property bound)
{
    source_place first = place_in_program(program, bindless);
    if (first && place_in_program(program, bound))
        link_conflict(program, CODE_CONFLICTING_LAYOUT, place_in_program(program, bound), first,
                      "a program cannot have both '%s' and '%s' as its default",
                      ir_property_name(bound), ir_property_name(bindless));
}

void
link_check_program(struct program *program)
{
    static const ir_hierarchical_visitor streams = {.enter_intrinsic = check_stream,
                                                    .skips_rvalues = true};
    if (!program->follows_glslang)
        check_stages(program);
    check_binding_defaults(program, IR_PROPERTY_BINDLESS_SAMPLER, IR_PROPERTY_BOUND_SAMPLER);
    check_binding_defaults(program, IR_PROPERTY_BINDLESS_IMAGE, IR_PROPERTY_BOUND_IMAGE);
    FOR_EACH_STAGE (shader, program) {
        if (!program->is_gl)
            break;
        (shader->stage == GLIR_STAGE_FRAGMENT ? check_fragment_outputs
                                              : check_vertex_outputs)(program, shader);
        if (link_since(program, UINT16_MAX, 300)) {
            link_check_overlaps(program, shader, IR_MODE_INPUT);
            link_check_overlaps(program, shader, IR_MODE_OUTPUT);
        }
        if (shader->stage == GLIR_STAGE_GEOMETRY)
            ir_walk(shader, shader, &streams, program);
    }
}
