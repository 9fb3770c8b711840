/* The way of the IR from the front end to the final visitor: one straight list. */
#include "api/context.h"
#include "ir/layout.h"
#include "link/link.h"
#include "printers/printers.h"

/* What may be true of a run. A pass applies if all that it names is. */
enum circumstance {
    ALWAYS = 0,
    WHOLE = BIT(0),  /* no other shader is to come, so things can be given their places */
    RUNS = BIT(1),   /* and it must be able to run */
    JOINED = BIT(2), /* it goes by the linker's rules, as all source for GL does */
    LINKED = BIT(3),
    FOR_GL = BIT(4), /* by its source */
    TO_VULKAN = BIT(5),
    REFLECTED = BIT(6),
    SURVEYED = BIT(7), /* something needs to know which variables are used */
    TO_SPIRV = BIT(8),
    TO_ARB = BIT(9),
    FOR_GLSLC = BIT(10), /* glslc could be given the same call */
    GL = WHOLE | FOR_GL,
    PORTED = GL | TO_VULKAN,
};

static unsigned
circumstances_of(const struct compilation *compilation)
{
    const struct program *program = &compilation->program;
    glir_output output = option_of(compilation, GLIR_OPTION_OUTPUT);
    bool runs = program->is_linked || runs_backend(compilation) || output == GLIR_OUTPUT_TREE;
    bool reflects = program->is_reflected;
    bool is_joined = program->is_gl || program->is_linked || output == GLIR_OUTPUT_OBJECT;
    /* GL's passes rely on what the checker has made sure of, and some of them may have run. */
    if (program->is_gl && !program->is_linked &&
        option_of(compilation, GLIR_OPTION_INPUT) == GLIR_INPUT_IR)
        return JOINED;
    /* Alone, a shader for GL is only checked, unless there is something to show and a main(). */
    bool is_shown = (output != GLIR_OUTPUT_NONE || reflects) &&
                    ir_find_main(link_stage_after(program, GLIR_STAGE_AUTO));
    bool is_whole = !is_joined || (output != GLIR_OUTPUT_OBJECT && (runs || is_shown) &&
                                   !compilation->diagnostics.errors);
    return (is_whole ? WHOLE : 0U) | (is_whole && (runs || is_joined) ? RUNS : 0U) |
           (is_joined ? JOINED : 0U) | (program->is_linked ? LINKED : 0U) |
           (program->is_gl ? FOR_GL : 0U) | (program->is_for_vulkan ? TO_VULKAN : 0U) |
           (program->is_for_arb ? TO_ARB : TO_SPIRV) | (reflects ? REFLECTED : 0U) |
           (is_joined || reflects ? SURVEYED : 0U) | (program->follows_glslc ? FOR_GLSLC : 0U);
}

static void
size_arrays(struct compilation *compilation, ir_shader *shader)
{
    unsigned circumstances = compilation->circumstances;
    link_size_arrays(shader,
                     !(circumstances & JOINED) ? LINK_SIZES_ALONE
                     : circumstances & WHOLE   ? LINK_SIZES_OF_STAGE
                                               : LINK_SIZES_SO_FAR,
                     &compilation->diagnostics);
}

static void
split_per_vertex(struct compilation *compilation, ir_shader *shader)
{
    if (!compilation->program.is_linked &&
        option_of(compilation, GLIR_OPTION_INPUT) == GLIR_INPUT_GLSL) /* else it has been done */
        ir_split_per_vertex(shader);
}

static void
resolve_calls(struct compilation *compilation, ir_shader *shader)
{
    link_resolve_calls(&compilation->program, shader);
}

static void
check_calls(struct compilation *compilation, ir_shader *shader)
{
    link_check_calls(shader, compilation->circumstances & RUNS, &compilation->diagnostics);
}

static void
check_stage(struct compilation *compilation, ir_shader *shader)
{
    link_check_stage(shader, &compilation->diagnostics);
}

static void
find_uses(struct compilation *compilation, ir_shader *shader)
{
    ir_uses uses = compilation->program.uses[shader->stage] = ir_find_uses(shader);
    /* Programs rely on Mesa's way: a uniform with an initializer has a location, used or not. */
    if (option_of(compilation, GLIR_OPTION_TARGET) < GLIR_TARGET_OPENGL)
        return;
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (ir_is_loose_uniform(variable) && variable->initializer)
            uses.variables[variable->number] |= IR_USE_ACTIVE;
    }
}

/* Such blocks can have no `offset` or `align`, so each member follows the one before. */
static void
repack_blocks(struct compilation *compilation, ir_shader *shader)
{
    if (!compilation->program.request.options[GLIR_PROGRAM_SHARED_AS_STD430])
        return;
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if (!link_is_block(variable) || !(variable->qualifiers.flags & IR_FLAGS_OLD_PACKING))
            continue;
        ir_type *block = (ir_type *)ir_without_arrays(variable->type);
        block->packing = IR_PACKING_STD430;
        ir_assign_offsets(block);
    }
}

static void
specialize_calls(struct compilation *compilation, ir_shader *shader)
{
    ir_specialize_calls(shader, &compilation->diagnostics);
}

static uint32_t
state_of(const struct compilation *compilation, glir_state state)
{
    return compilation->program.request.states[state];
}

/* From here on, that is all that it means for a program to be separable. */
static void
keep_outputs(struct program *program)
{
    program->request.is_separable |= program->request.states[GLIR_STATE_KEPT_OUTPUTS];
}

static bool
feeds_rasterizer(const struct program *program, const ir_shader *shader)
{
    return shader == link_last_vertex_stage(program) && shader->stage != GLIR_STAGE_TESS_CONTROL;
}

static void
lower_clip_vertex(struct compilation *compilation, ir_shader *shader)
{
    const struct program *program = &compilation->program;
    if (feeds_rasterizer(program, shader) &&
        link_is_used(program, shader, ir_find_global(shader, IR_MODE_OUTPUT, "gl_ClipVertex"),
                     IR_USE_WRITTEN))
        ir_lower_clip_vertex(shader, LINK_LIMIT(MaxClipPlanes));
}

static void
clamp_colors(struct compilation *compilation, ir_shader *shader)
{
    if (feeds_rasterizer(&compilation->program, shader) &&
        !state_of(compilation, GLIR_STATE_UNCLAMPED_COLORS))
        ir_clamp_colors(shader);
}

static void
lower_depth_mode(struct compilation *compilation, ir_shader *shader)
{
    const struct link_request *request = &compilation->program.request;
    if (request->swizzle_count)
        ir_swizzle_shadows(shader, request->swizzles, request->swizzle_count);
    if (state_of(compilation, GLIR_STATE_DEPTH_MODE) != GLIR_DEPTH_MODE_LUMINANCE)
        ir_lower_depth_mode(shader, state_of(compilation, GLIR_STATE_DEPTH_MODE));
}

static void
broadcast_color(struct compilation *compilation, ir_shader *shader)
{
    if (link_is_used(&compilation->program, shader,
                     ir_find_global(shader, IR_MODE_OUTPUT, "gl_FragColor"), IR_USE_WRITTEN))
        ir_broadcast_color(shader, state_of(compilation, GLIR_STATE_DRAW_BUFFERS));
}

/* Each lowering since has added a function or a variable, if it changed what is used. */
static void
update_uses(struct compilation *compilation, ir_shader *shader)
{
    const ir_uses *uses = &compilation->program.uses[shader->stage];
    if (shader->function_count != uses->function_count ||
        shader->variable_count != uses->variable_count)
        find_uses(compilation, shader);
}

static void
remove_unused(struct compilation *compilation, ir_shader *shader)
{
    ir_remove_unused(shader, &compilation->program.uses[shader->stage]);
}

static void
assign_locations(struct program *program)
{
    reflect_note_locations(program);
    link_assign_locations(program);
}

static void
list_resources(struct compilation *compilation)
{
    struct arena *arena = &compilation->context->reflection_arena;
    compilation->reflection =
        arena_copy(arena, &(struct reflection){.arena = arena}, sizeof(struct reflection));
    reflect_program(&compilation->program, compilation->reflection);
}

static void
place_resources(struct compilation *compilation)
{
    reflect_places(&compilation->program, compilation->reflection);
}

/* So that the printed IR, when it is read again, is not lowered a second time. */
static void
forget_source(ir_shader *shader)
{
    shader->has_property[IR_PROPERTY_GL_SOURCE] = false;
}

static void
lower_conventions(struct compilation *compilation, ir_shader *shader)
{
    ir_lower_conventions(shader, &compilation->program.uses[shader->stage],
                         option_of(compilation, GLIR_OPTION_INVERT_Y));
}

/*
 * A `discard` that stays is OpKill, which SPIR-V 1.6 deprecates. There glslc makes it a demote, and
 * shaders for Vulkan take derivatives after it.
 */
static void
lower_discard(struct compilation *compilation, ir_shader *shader)
{
    glir_discard meaning = option_of(compilation, GLIR_OPTION_DISCARD);
    bool is_for_glslc = !compilation->program.is_gl || compilation->program.follows_glslc;
    if (meaning == GLIR_DISCARD_DEFAULT && compilation_spirv_version(compilation) >= 16)
        meaning = is_for_glslc ? GLIR_DISCARD_DEMOTE : GLIR_DISCARD_TERMINATE;
    if (meaning == GLIR_DISCARD_TERMINATE)
        ir_lower_discard(shader, IR_TERMINATE);
    if (meaning == GLIR_DISCARD_DEMOTE) {
        ir_limit_discarded_loops(shader);
        ir_lower_discard(shader, IR_DEMOTE);
    }
}

/* Alone, a shader cannot know which stage follows it, so it counts as the last. */
static void
adjust_position(struct compilation *compilation, ir_shader *shader)
{
    bool inverts = option_of(compilation, GLIR_OPTION_INVERT_Y) &&
                   !compilation->program.follows_glslc; /* else the checker has done it */
    unsigned adjustments = (inverts ? IR_INVERT_Y : 0U) |
                           (option_of(compilation, GLIR_OPTION_REMAP_DEPTH) ? IR_REMAP_DEPTH : 0U);
    if (adjustments && feeds_rasterizer(&compilation->program, shader))
        ir_adjust_position(shader, adjustments);
}

static void
lower_intel_integer(struct compilation *compilation, ir_shader *shader)
{
    if (option_of(compilation, GLIR_OPTION_LOWER) & GLIR_LOWER_INTEL_INTEGER)
        ir_expand_operations(shader, IR_TRAIT_INTEL, NULL);
}

static void
lower_composites(struct compilation *compilation, ir_shader *shader)
{
    if (option_of(compilation, GLIR_OPTION_LOWER) & GLIR_LOWER_COMPOSITES)
        ir_expand_operations(shader, IR_TRAIT_COMPOSITE, NULL);
}

static void
expand_for_arb(ir_shader *shader)
{
    ir_expand_operations(shader, IR_TRAIT_COMPOSITE, arb_does_itself);
}

static void
lower_subgroup_masks(struct compilation *compilation, ir_shader *shader)
{
    bool computes = option_of(compilation, GLIR_OPTION_LOWER) & GLIR_LOWER_SUBGROUP_MASKS;
    ir_lower_subgroup_masks(shader, computes ? IR_MASKS_COMPUTED : IR_MASKS_32BIT);
}

static void
check_interface(struct compilation *compilation, ir_shader *shader)
{
    bool is_glsl = option_of(compilation, GLIR_OPTION_INPUT) == GLIR_INPUT_GLSL;
    if (!runs_backend(compilation) || (is_glsl && !GLIR_VALIDATES_IR))
        return;
    if (!ir_validate_interface(shader, compilation->program.is_for_vulkan,
                               &compilation->diagnostics) &&
        is_glsl)
        report_note(&compilation->diagnostics, shader->base.place, "this is a fault in glir");
}

static const struct pass {
    const char *name, *summary;
    unsigned needs; /* enum circumstance */
    /* Whether it runs after errors in a single shader too, so that one run reports them all. */
    bool is_hardy;
    /* It has one of these. The first two are for each stage. */
    void (*rewrite)(ir_shader *shader);
    void (*in_stage)(struct compilation *compilation, ir_shader *shader);
    void (*link)(struct program *program);
    void (*reflect)(struct compilation *compilation);
} passes[] = {
    {"read", "makes the IR, from GLSL or from IR text, and merges the shaders of a stage",
     .needs = ALWAYS},
    {"size-arrays", "sizes each array that has no size by the indices that are used", ALWAYS, true,
     .in_stage = size_arrays},
    {"split-per-vertex", "makes a variable of each member of gl_PerVertex", JOINED,
     .in_stage = split_per_vertex},
    {"resolve-calls", "joins each prototype to its definition", WHOLE | JOINED,
     .in_stage = resolve_calls},
    {"check-calls", "finds recursion, and calls of what is never defined", ALWAYS, true,
     .in_stage = check_calls},
    {"check-stage", "finds a stage that lacks main() or a layout", RUNS, .in_stage = check_stage},
    {"find-uses", "finds which variables are named, written and active", WHOLE | SURVEYED,
     .in_stage = find_uses},
    {"check-program", "finds stages and outputs that do not go together", WHOLE | JOINED,
     .link = link_check_program},
    {"match-uniforms", "makes the stages agree on uniforms and blocks", WHOLE | JOINED,
     .link = link_match_uniforms},
    {"repack-blocks", "lays shared and packed blocks out as std430, if asked to", GL | LINKED,
     .in_stage = repack_blocks},
    {"select-inputs", "gives the old fragment inputs two sides or another source, if asked to",
     GL | LINKED | TO_SPIRV, .link = link_select_inputs},
    {"match-varyings", "pairs each input with an output", LINKED, .link = link_match_varyings},
    {"keep-outputs", "spares the outputs that nothing reads, if asked to", GL | LINKED,
     .link = keep_outputs},

    {"number-subroutines", "numbers subroutines and their uniforms", GL,
     .link = link_number_subroutines},
    {"lower-subroutines", "makes each call through a subroutine uniform a switch", GL,
     .rewrite = ir_lower_subroutines},
    {"specialize-calls", "copies functions that take counters, or samplers in aggregates", GL,
     .in_stage = specialize_calls},
    {"lower-clip-vertex", "works out clip distances from gl_ClipVertex", GL | TO_SPIRV,
     .in_stage = lower_clip_vertex},
    {"clamp-colors", "keeps gl_FrontColor and its kin from 0 to 1", GL | TO_SPIRV,
     .in_stage = clamp_colors},
    {"shade-flat", "makes gl_Color and gl_SecondaryColor flat, if asked to", GL | LINKED | TO_SPIRV,
     .link = link_shade_flat},
    {"capture", "lays out transform feedback", WHOLE, .link = link_capture},
    {"update-uses", "finds the uses again, if those passes changed them", WHOLE | SURVEYED,
     .in_stage = update_uses},
    {"lower-conventions", "works out GL's built-in inputs from Vulkan's", PORTED,
     .in_stage = lower_conventions},
    {"follow-glslc", "gives a single shader the locations that glslc would", WHOLE | FOR_GLSLC,
     true, .link = link_follow_glslc},
    {"locate-uniforms", "gives each active loose uniform its location", GL,
     .link = link_assign_uniform_locations},
    {"remove-unused", "drops the functions and loose uniforms that are not active", GL,
     .in_stage = remove_unused},
    {"lower-depth-mode", "gives shadow2D() and its kin another depth mode, if asked to",
     GL | LINKED | TO_SPIRV, .in_stage = lower_depth_mode},
    {"prune-varyings", "drops the inputs and outputs that carry nothing", GL,
     .link = link_prune_varyings},
    {"pack-varyings", "packs varyings that would take too many locations", GL | TO_SPIRV,
     .link = link_pack_crowded_varyings},
    {"assign-locations", "finds inputs and outputs that overlap, and numbers the rest", WHOLE, true,
     .link = assign_locations},
    {"check-limits", "finds more resources than the driver has room for", GL,
     .link = link_check_limits},
    {"list-resources", "lists the resources, for reflection", WHOLE | REFLECTED,
     .reflect = list_resources},
    {"broadcast-color", "copies gl_FragColor to further draw buffers, if asked to",
     GL | LINKED | TO_SPIRV, .in_stage = broadcast_color},

    {"flatten-resources", "takes resources out of structs and arrays of arrays", PORTED,
     .rewrite = ir_flatten_resources},
    {"strip-opaque-members", "leaves those structs with their other members", PORTED,
     .rewrite = ir_strip_opaque_members},
    {"lower-rectangles", "makes rectangle textures 2D ones", PORTED,
     .rewrite = ir_lower_rectangles},
    {"lower-counters", "puts atomic counters into buffers", PORTED, .rewrite = ir_lower_counters},
    {"gather-uniforms", "puts the loose uniforms into one block", PORTED,
     .link = link_gather_uniforms},
    {"assign-bindings", "numbers the resources that have no binding", WHOLE | TO_SPIRV, true,
     .link = link_assign_bindings},
    {"place-resources", "tells reflection where each resource went", WHOLE | REFLECTED | TO_SPIRV,
     .reflect = place_resources},
    {"forget-source", "marks the IR as no longer in need of GL's rules", GL,
     .rewrite = forget_source},

    {"invert-y", "negates the y of gl_Position, or remaps its z, if asked to", RUNS,
     .in_stage = adjust_position},
    /* Before the next, since what follows a discard is reached once that is a demote. */
    {"lower-discard", "makes each discard a terminate or a demote, if it is to be one", WHOLE,
     .in_stage = lower_discard},
    {"remove-unreachable", "drops the statements that control never reaches", WHOLE,
     .rewrite = ir_remove_unreachable},
    {"lower-intel-integer", "replaces the INTEL integer functions by plain code, if asked to",
     WHOLE | TO_SPIRV, .in_stage = lower_intel_integer},
    {"lower-composites", "builds dot, mix, inverse and their like from arithmetic, if asked to",
     WHOLE, .in_stage = lower_composites},
    {"expand-for-arb", "builds the composites that the ARB machine lacks from those that it has",
     WHOLE | TO_ARB, .rewrite = expand_for_arb},
    {"lower-subgroup-masks", "gives the masks SPIR-V's form, or computes them if asked to",
     WHOLE | TO_SPIRV, .in_stage = lower_subgroup_masks},
    {"copy-specialized-arrays", "copies arrays of a specialized size to and from blocks in loops",
     WHOLE | TO_SPIRV, .rewrite = ir_copy_specialized_arrays},
    {"propagate-precise", "marks the operations that feed a precise variable", WHOLE,
     .rewrite = ir_propagate_precise},
    {"split-ladders", "cuts long ladders of else-if into ones that SPIR-V can nest",
     WHOLE | TO_SPIRV, .rewrite = ir_split_ladders},
    {"check-interface", "finds declarations in IR text that the target does not allow", RUNS,
     .in_stage = check_interface},
};

const char *
glir_pass_name(size_t index)
{
    return index < COUNT_OF(passes) ? passes[index].name : NULL;
}

const char *
glir_pass_summary(size_t index)
{
    return index < COUNT_OF(passes) ? passes[index].summary : NULL;
}

bool
glir_trace_pass(glir_context *context, const char *name)
{
    uint64_t chosen = 0;
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        if (string_equals(name, passes[i].name) || string_equals(name, "all"))
            chosen |= (uint64_t)1 << i;
    }
    context->traced_passes |= chosen;
    return chosen != 0;
}

static void
trace(struct compilation *compilation, ir_shader *shader, const struct pass *pass)
{
    bool is_graph = option_of(compilation, GLIR_OPTION_OUTPUT) == GLIR_OUTPUT_IR_DOT;
    text_format(&compilation->trace, "%s after %s\n", is_graph ? "//" : ";", pass->name);
    (is_graph ? ir_print_dot : ir_print)(shader, &compilation->trace);
}

static void
run_pass(struct compilation *compilation, const struct pass *pass)
{
    struct diagnostics *diagnostics = &compilation->diagnostics;
    if (pass->link)
        pass->link(&compilation->program);
    if (pass->reflect)
        pass->reflect(compilation);
    FOR_EACH_STAGE (shader, &compilation->program) {
        if (pass->rewrite)
            pass->rewrite(shader);
        if (pass->in_stage)
            pass->in_stage(compilation, shader);
        /* Merged shaders may have indices that the next pass has yet to refuse. */
        bool is_sound = !diagnostics->errors && !(pass == passes && compilation->program.is_linked);
        if (GLIR_VALIDATES_IR && is_sound && !ir_validate(shader, diagnostics))
            report_note(diagnostics, shader->base.place, "this is a fault in glir's pass '%s'",
                        pass->name);
        if (compilation->context->traced_passes >> (pass - passes) & 1 && !diagnostics->errors)
            trace(compilation, shader, pass);
    }
}

void
run_passes(struct compilation *compilation)
{
    struct program *program = &compilation->program;
    program->limits = context_limits(compilation->context, program->is_gl);
    program->is_reflected = option_of(compilation, GLIR_OPTION_REFLECT);
    /* A mere check is GL's own, and has no target. */
    if (program->is_gl && option_of(compilation, GLIR_OPTION_OUTPUT) == GLIR_OUTPUT_NONE &&
        !program->is_reflected)
        program->is_for_vulkan = program->is_for_arb = false;
    program->request.is_separable |= !program->is_linked;
    program->maps_locations = option_of(compilation, GLIR_OPTION_AUTO_LOCATIONS);
    program->binds_uniforms = option_of(compilation, GLIR_OPTION_AUTO_BINDINGS);
    program->follows_glslc = compilation_is_as_glslc(compilation);
    program->binding_bases = compilation->context->binding_bases;
    program->keeps_bindings = option_of(compilation, GLIR_OPTION_KEEP_BINDINGS);
    program->separates_blocks = option_of(compilation, GLIR_OPTION_DISTINCT_BINDINGS);
    unsigned circumstances = compilation->circumstances = circumstances_of(compilation);
    if (runs_backend(compilation) && !(circumstances & WHOLE) && !compilation->diagnostics.errors)
        report_error(&compilation->diagnostics, 0,
                     "IR with :gl_source is from before the last of GL's passes, and can only be "
                     "checked and printed");
    bool goes_on_after_errors = (circumstances & (WHOLE | JOINED)) != (WHOLE | JOINED);
    for (const struct pass *pass = passes; pass < passes + COUNT_OF(passes); pass++) {
        if ((pass->needs & circumstances) == pass->needs &&
            (!compilation->diagnostics.errors || (pass->is_hardy && goes_on_after_errors)))
            run_pass(compilation, pass);
    }
}
