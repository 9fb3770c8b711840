/* The steps from a stage's tree to its text, and the limits on what comes out. */
#include "arb/stage.h"

RARE_FILE

/* A driver may take this many for OPTION ARB_position_invariant. */
enum { POSITION_INSTRUCTIONS = 4 };

const char *
arb_count_name(unsigned count)
{
    static const char names[][21] = {"instructions", "temporaries", "parameters", "locals",
                                     "texture_indirections"};
    return count < ARB_COUNT_END ? names[count] : NULL;
}

static enum device_limit
limit_for(const struct arb_stage *stage, enum arb_count count)
{
    return count + (stage->graph.is_fragment ? DEVICE_MaxFragmentProgramInstructions
                                             : DEVICE_MaxVertexProgramInstructions);
}

static uint32_t
needed(const struct arb_stage *stage, enum arb_count count)
{
    bool is_raised = count == ARB_COUNT_INSTRUCTIONS && stage->is_position_invariant;
    return stage->counts.of[count] + (is_raised ? POSITION_INSTRUCTIONS : 0);
}

static bool
is_within_limit(const struct arb_stage *stage, enum arb_count count)
{
    return needed(stage, count) == 0 ||
           needed(stage, count) <= (uint32_t)stage->program->limits->of[limit_for(stage, count)];
}

static void
check_limits(const struct arb_stage *stage)
{
    for (enum arb_count count = 0; count < ARB_COUNT_END; count++) {
        if (!is_within_limit(stage, count))
            report_error(
                stage->program->diagnostics, CODE_LIMIT, ir_find_main(stage->shader)->base.place,
                "for the target 'arb', this shader needs too many %s: %u, and %s is %d",
                count == ARB_COUNT_INDIRECTIONS ? "texture indirections" : arb_count_name(count),
                needed(stage, count), device_limit_name(limit_for(stage, count)),
                stage->program->limits->of[limit_for(stage, count)]);
    }
}

static void
lay_out(struct arb_stage *stage, enum arb_order order)
{
    arb_schedule(stage, order);
    if (!stage->graph.is_fragment)
        arb_load_addresses(stage);
    arb_allocate_registers(stage);
    stage->counts.of[ARB_COUNT_INSTRUCTIONS] = stage->instructions.count;
}

static void
place_interface(struct arb_stage *stage, const struct arb_stage *reader)
{
    if (stage->graph.is_fragment)
        arb_place_results(stage);
    else
        arb_place_varying_outputs(stage, reader);
    for (uint32_t i = 0; i < stage->kills.count; i++)
        arb_value_of(&stage->graph, stage->kills.items[i])->uses++;
    arb_count_uses(&stage->graph);
    (stage->graph.is_fragment ? arb_place_varying_inputs : arb_place_attributes)(stage);
    arb_place_uniforms(stage);
}

/* Goes on after most errors, so that a limit that is passed is reported along with them. */
static struct arb_stage *
generate_stage(struct program *program, ir_shader *shader, const struct arb_stage *reader,
               struct text *text)
{
    struct arena *arena = program->arena;
    struct arb_stage *stage = ARENA_NEW(arena, struct arb_stage);
    *stage = (struct arb_stage){.program = program,
                                .shader = shader,
                                .arena = arena,
                                .sources_by_binding = {.arena = arena},
                                .options = {.arena = arena},
                                .legend = {.arena = arena}};
    arb_graph_init(&stage->graph, arena, shader->stage == GLIR_STAGE_FRAGMENT);
    arb_walk(stage);
    if (stage->is_incomplete || (reader && reader->is_incomplete))
        return stage;
    place_interface(stage, reader);
    arb_select_instructions(stage);
    lay_out(stage, stage->graph.is_fragment ? ARB_FEWEST_INDIRECTIONS : ARB_AS_WRITTEN);
    if (stage->graph.is_fragment && !is_within_limit(stage, ARB_COUNT_TEMPORARIES)) {
        lay_out(stage, ARB_AS_WRITTEN);
        if (!is_within_limit(stage, ARB_COUNT_INDIRECTIONS))
            lay_out(stage, ARB_FEWEST_INDIRECTIONS);
    }
    arb_print(stage, text);
    check_limits(stage);
    return stage;
}

/* The fragment shader goes first, since what it does not read need not be written. */
void
arb_generate(struct program *program, struct reflection *reflection, struct text texts[],
             struct code_counts counts[])
{
    const struct arb_stage *reader = NULL;
    for (ir_shader *shader = link_stage_before(program, GLIR_STAGE_AUTO); shader;
         shader = link_stage_before(program, shader->stage)) {
        if (!(BIT(shader->stage) & (IN_VERTEX | IN_FRAGMENT))) {
            link_refuse(program, ir_find_main(shader)->base.place, "%s shaders",
                        ir_stage_description(shader->stage));
            reader = NULL;
            continue;
        }
        if (shader->types.parametric.count > 0)
            report_fatal(
                program->diagnostics, CODE_UNSUPPORTED_BY_TARGET, ir_find_main(shader)->base.place,
                "the target 'arb' does not support types with arguments, such as long vectors");
        reader = generate_stage(program, shader, reader, &texts[shader->stage]);
        counts[shader->stage] = reader->counts;
        if (reflection)
            arb_reflect_uniforms(reader, reflection);
    }
}
