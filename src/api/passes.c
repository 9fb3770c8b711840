/*
 * The way of the IR from the front end to a backend. run_passes(), at the end, picks one of five
 * straight lists of calls: for an object, a shader alone, a Vulkan program, a GL program, or stages
 * that glslang would link. Before those stand the passes that first have to look at the options or
 * at GL's state. The work itself is in visitors/ and link/. After each pass the IR may be validated
 * and printed.
 */
#include "api/context.h"
#include "ir/layout.h"
#include "link/link.h"
#include "printers/printers.h"

#define ROW(id, name, summary) {name, summary},
static const struct {
    const char *name, *summary;
} passes[PASS_COUNT] = {PASSES(ROW)};

const char *
glir_pass_name(size_t index)
{
    return index < PASS_COUNT ? passes[index].name : NULL;
}

const char *
glir_pass_summary(size_t index)
{
    return index < PASS_COUNT ? passes[index].summary : NULL;
}

bool
glir_trace_pass(glir_context *context, const char *name)
{
    bool exists = false;
    for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
        if (string_equals(name, passes[pass].name) || string_equals(name, "all"))
            exists = context->traces_pass[pass] = true;
    }
    return exists;
}

/* ---- Running a pass. Inlined at each of its calls, this would take many kilobytes. */

/* Validates and prints what the pass made of this stage. Returns the next, or NULL. */
NOINLINE static ir_shader *
next_stage(struct compilation *run, enum pass pass, ir_shader *shader)
{
    struct diagnostics *diagnostics = &run->diagnostics;
    /* Merged shaders may have indices that the next pass has yet to refuse. */
    bool is_sound = !diagnostics->errors && !(pass == PASS_READ && run->program.is_linked);
    if (GLIR_VALIDATES_IR && is_sound && !ir_validate(shader, diagnostics))
        report_note(diagnostics, shader->base.place, "this is a fault in glir's pass '%s'",
                    passes[pass].name);
    if (run->context->traces_pass[pass] && !diagnostics->errors) {
        bool is_graph = option_of(run, GLIR_OPTION_OUTPUT) == GLIR_OUTPUT_IR_DOT;
        text_format(&run->trace, "%s after %s\n", is_graph ? "//" : ";", passes[pass].name);
        (is_graph ? ir_print_dot : ir_print)(shader, &run->trace);
    }
    return link_stage_after(&run->program, shader->stage);
}

/* NULL once there is an error. */
NOINLINE static ir_shader *
first_stage(const struct compilation *run)
{
    return run->diagnostics.errors ? NULL : link_stage_after(&run->program, GLIR_STAGE_AUTO);
}

NOINLINE static void
after_pass(struct compilation *run, enum pass pass)
{
    for (ir_shader *shader = first_stage(run); shader;)
        shader = next_stage(run, pass, shader);
}

/* A pass that runs after errors too, so that one run on a single shader reports them all. */
#define CHECK(run, id, call) ((call), after_pass(run, PASS_##id))

/* Any other is skipped once there is an error. */
#define PASS(run, id, call) ((run)->diagnostics.errors ? (void)0 : CHECK(run, id, call))

/* The same, with a call for each stage as `shader`. */
#define STAGE_PASS(run, id, shader, call)              \
    for (ir_shader *shader = first_stage(run); shader; \
         shader = next_stage(run, PASS_##id, shader))  \
    (call)

/* ---- Passes that depend on options or on state */

static void
specialize_for_objects(struct compilation *run)
{
    FOR_EACH_STAGE (shader, &run->program) {
        if (ir_has_parameter_of(shader, ir_unpassable_types(shader)))
            PASS(run, SPECIALIZE_CALLS, ir_specialize_calls(shader, &run->diagnostics));
        if (shader->has_property[IR_PROPERTY_IMAGE_PROCESSING])
            PASS(run, MARK_FILTERS, link_mark_filters(shader, &run->diagnostics));
    }
}

static enum link_bodies
needed_bodies(const struct compilation *run, bool must_execute)
{
    return keeps_functions(run) ? LINK_ALL_BODIES
           : must_execute       ? LINK_BODIES_FOR_MAIN
                                : LINK_NO_BODIES;
}

static void
check_meshes(struct compilation *run)
{
    const ir_shader *shader = run->program.stages[GLIR_STAGE_MESH];
    if (shader)
        CHECK(run, CHECK_MESHES, link_check_meshes(shader, &run->diagnostics));
}

static void
split_per_vertex(struct compilation *run, ir_shader *shader)
{
    if (!run->program.is_linked &&
        option_of(run, GLIR_OPTION_INPUT) == GLIR_INPUT_GLSL) /* else it has been done */
        ir_split_per_vertex(shader);
}

static void
find_uses(struct compilation *run, ir_shader *shader)
{
    ir_uses uses = run->program.uses[shader->stage] = ir_find_uses(shader);
    if (keeps_functions(run))
        ir_reach_all_functions(&uses);
    /*
     * Programs rely on Mesa's way: a uniform with an initializer has a location, used or not. With
     * glslang, all that the shader declares stays.
     */
    if (option_of(run, GLIR_OPTION_TARGET) < GLIR_TARGET_OPENGL)
        return;
    IR_FOR_EACH_AS (ir_variable, variable, &shader->globals) {
        if ((ir_is_loose_uniform(variable) && variable->initializer) ||
            (run->program.follows_glslang && ir_mode_has(variable->mode, MODE_INTERFACE) &&
             !ir_is_builtin_name(link_name_of(variable)) && !ir_is_builtin_name(variable->name)))
            uses.variables[variable->number] |= IR_USE_ACTIVE;
    }
}

/* Each lowering since has added a function or a variable, if it changed what is used. */
static void
update_uses(struct compilation *run, ir_shader *shader)
{
    const ir_uses *uses = &run->program.uses[shader->stage];
    if (shader->function_count != uses->function_count ||
        shader->variable_count != uses->variable_count)
        find_uses(run, shader);
}

/* Such blocks can have no `offset` or `align`, so each member follows the one before. */
static void
repack_blocks(struct compilation *run, ir_shader *shader)
{
    if (!run->program.request.options[GLIR_PROGRAM_SHARED_AS_STD430])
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
lower_clip_vertex(const struct program *program, ir_shader *shader)
{
    if (link_feeds_rasterizer(program, shader) &&
        link_written_output(program, shader, "gl_ClipVertex"))
        ir_lower_clip_vertex(shader, LINK_LIMIT(program, MaxClipPlanes));
}

static void
clamp_colors(const struct program *program, ir_shader *shader)
{
    if (link_feeds_rasterizer(program, shader) &&
        !program->request.states[GLIR_STATE_UNCLAMPED_COLORS])
        ir_clamp_colors(shader);
}

static void
lower_depth_mode(const struct link_request *request, ir_shader *shader)
{
    if (request->swizzle_count)
        ir_swizzle_shadows(shader, request->swizzles, request->swizzle_count);
    if (request->states[GLIR_STATE_DEPTH_MODE] != GLIR_DEPTH_MODE_LUMINANCE)
        ir_lower_depth_mode(shader, request->states[GLIR_STATE_DEPTH_MODE]);
}

static void
broadcast_color(const struct program *program, ir_shader *shader)
{
    if (link_written_output(program, shader, "gl_FragColor"))
        ir_broadcast_color(shader, program->request.states[GLIR_STATE_DRAW_BUFFERS]);
}

static void
assign_locations(struct program *program)
{
    reflect_note_locations(program);
    link_assign_locations(program);
}

static void
list_resources(struct compilation *run)
{
    struct arena *arena = &run->context->reflection_arena;
    run->reflection =
        arena_copy(arena, &(struct reflection){.arena = arena}, sizeof(struct reflection));
    reflect_program(&run->program, run->reflection);
}

/*
 * A `discard` that stays is OpKill, which SPIR-V 1.6 deprecates. There glslc makes it a demote, and
 * shaders for Vulkan take derivatives after it.
 */
static void
lower_discard(struct compilation *run, ir_shader *shader)
{
    glir_discard meaning = option_of(run, GLIR_OPTION_DISCARD);
    bool is_for_glslc = !run->program.is_gl || run->program.follows_glslc;
    if (meaning == GLIR_DISCARD_DEFAULT && compilation_spirv_version(run) >= 16)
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
adjust_position(struct compilation *run, ir_shader *shader)
{
    bool inverts = option_of(run, GLIR_OPTION_INVERT_Y) &&
                   !run->program.follows_glslc; /* else the checker has done it */
    unsigned adjustments = (inverts ? IR_INVERT_Y : 0U) |
                           (option_of(run, GLIR_OPTION_REMAP_DEPTH) ? IR_REMAP_DEPTH : 0U);
    if (adjustments && shader->stage == GLIR_STAGE_MESH)
        report_error(&run->diagnostics, CODE_UNSUPPORTED_BY_TARGET, shader->base.place,
                     "glir cannot invert y or remap the depth in a mesh shader");
    if (adjustments && link_feeds_rasterizer(&run->program, shader))
        ir_adjust_position(shader, adjustments);
}

static void
expand_if_asked(struct compilation *run, ir_shader *shader, glir_lowering asked, ir_op_trait trait)
{
    if (option_of(run, GLIR_OPTION_LOWER) & asked)
        ir_expand_operations(shader, trait, NULL);
}

static void
lower_subgroup_masks(struct compilation *run, ir_shader *shader)
{
    bool computes = option_of(run, GLIR_OPTION_LOWER) & GLIR_LOWER_SUBGROUP_MASKS;
    ir_lower_subgroup_masks(shader, computes ? IR_MASKS_COMPUTED : IR_MASKS_32BIT);
}

static void
check_interface(struct compilation *run, ir_shader *shader)
{
    bool is_glsl = option_of(run, GLIR_OPTION_INPUT) == GLIR_INPUT_GLSL;
    if (!runs_backend(run) || (is_glsl && !GLIR_VALIDATES_IR))
        return;
    if (!ir_validate_interface(shader, run->program.is_for_vulkan, &run->diagnostics) && is_glsl)
        report_note(&run->diagnostics, shader->base.place, "this is a fault in glir");
}

/* ---- Stretches that several lists share */

static void
join_stages(struct compilation *run)
{
    struct program *program = &run->program;
    struct diagnostics *log = &run->diagnostics;
    STAGE_PASS(run, SIZE_ARRAYS, shader, link_size_arrays(shader, LINK_SIZES_OF_STAGE, log));
    STAGE_PASS(run, SPLIT_PER_VERTEX, shader, split_per_vertex(run, shader));
    STAGE_PASS(run, RESOLVE_CALLS, shader, link_resolve_calls(program, shader));
    STAGE_PASS(run, CHECK_CALLS, shader, link_check_calls(shader, needed_bodies(run, true), log));
    STAGE_PASS(run, CHECK_STAGE, shader, link_check_stage(program, shader));
    if (!log->errors)
        check_meshes(run);
    STAGE_PASS(run, FIND_USES, shader, find_uses(run, shader));
    PASS(run, CHECK_PROGRAM, link_check_program(program));
    PASS(run, MATCH_UNIFORMS, link_match_uniforms(program));
    if (program->stages[GLIR_STAGE_MESH])
        PASS(run, MATCH_TASKS, link_match_tasks(program));
}

/* GL_EXT_vulkan_glsl_relaxed. The passes after these see plain Vulkan. */
RARE static void
lower_loose_uniforms(struct compilation *run)
{
    struct program *program = &run->program;
    ir_arguments passed[IR_STAGE_END] = {0};
    FOR_EACH_STAGE (shader, program)
        passed[shader->stage] =
            run->diagnostics.errors ? (ir_arguments){0} : ir_find_passed_structs(shader);
    STAGE_PASS(run, SPECIALIZE_CALLS, shader, ir_specialize_calls(shader, &run->diagnostics));
    STAGE_PASS(run, FLATTEN_RESOURCES, shader,
               ir_scatter_resources(shader, &passed[shader->stage]));
    STAGE_PASS(run, STRIP_OPAQUE_MEMBERS, shader, ir_blank_opaque_members(shader));
    PASS(run, LOWER_COUNTERS, link_gather_relaxed_counters(program));
    PASS(run, GATHER_UNIFORMS, link_gather_relaxed_uniforms(program));
}

/* The objects of a link may have been compiled with other options. */
static void
follow_relaxed_rules(struct compilation *run)
{
    bool may_be_relaxed =
        run->program.is_linked || (option_of(run, GLIR_OPTION_RELAXED_RULES) &&
                                   option_of(run, GLIR_OPTION_INPUT) == GLIR_INPUT_GLSL);
    if (may_be_relaxed && !run->program.is_gl && link_has_loose_uniforms(&run->program))
        lower_loose_uniforms(run);
}

/* What follows a discard is reached once that is a demote, so discards are lowered first. */
static void
lower_for_backend(struct compilation *run, bool must_execute)
{
    bool is_for_spirv = !link_is_for_legacy(&run->program);
    if (must_execute)
        STAGE_PASS(run, INVERT_Y, shader, adjust_position(run, shader));
    STAGE_PASS(run, LOWER_DISCARD, shader, lower_discard(run, shader));
    STAGE_PASS(run, REMOVE_UNREACHABLE, shader, ir_remove_unreachable(shader));
    if (is_for_spirv)
        STAGE_PASS(run, LOWER_INTEL_INTEGER, shader,
                   expand_if_asked(run, shader, GLIR_LOWER_INTEL_INTEGER, IR_TRAIT_INTEL));
    STAGE_PASS(run, LOWER_COMPOSITES, shader,
               expand_if_asked(run, shader, GLIR_LOWER_COMPOSITES, IR_TRAIT_COMPOSITE));
    if (is_for_spirv) {
        STAGE_PASS(run, LOWER_SUBGROUP_MASKS, shader, lower_subgroup_masks(run, shader));
        STAGE_PASS(run, COPY_SPECIALIZED_ARRAYS, shader, ir_copy_specialized_arrays(shader));
    } else if (run->program.is_for_tgsi) {
        STAGE_PASS(run, LOWER_FOR_TGSI, shader, tgsi_lower_operations(shader));
    } else {
        STAGE_PASS(run, EXPAND_FOR_ARB, shader,
                   ir_expand_operations(shader, IR_TRAIT_COMPOSITE, arb_does_itself));
    }
    STAGE_PASS(run, PROPAGATE_PRECISE, shader, ir_propagate_precise(shader));
    if (!run->program.is_for_arb)
        STAGE_PASS(run, SPLIT_LADDERS, shader, ir_split_ladders(shader));
    if (must_execute)
        STAGE_PASS(run, CHECK_INTERFACE, shader, check_interface(run, shader));
}

/* ---- The lists */

/* One shader that goes by the linker's rules, as far as can be told without the others. */
static void
check_object(struct compilation *run, ir_shader *shader)
{
    CHECK(run, SIZE_ARRAYS, link_size_arrays(shader, LINK_SIZES_SO_FAR, &run->diagnostics));
    PASS(run, SPLIT_PER_VERTEX, split_per_vertex(run, shader));
    CHECK(run, CHECK_CALLS, link_check_calls(shader, LINK_NO_BODIES, &run->diagnostics));
    if (compilation_lints(run))
        PASS(run, LINT, link_lint(&run->program, shader));
}

/* One shader for Vulkan, or IR text that needs none of GL's passes. */
static void
compile_alone(struct compilation *run, ir_shader *shader, bool must_execute)
{
    struct program *program = &run->program;
    CHECK(run, SIZE_ARRAYS, link_size_arrays(shader, LINK_SIZES_ALONE, &run->diagnostics));
    CHECK(run, CHECK_CALLS,
          link_check_calls(shader, needed_bodies(run, must_execute), &run->diagnostics));
    if (must_execute)
        PASS(run, CHECK_STAGE, link_check_stage(program, shader));
    check_meshes(run);
    follow_relaxed_rules(run);
    if (must_execute)
        specialize_for_objects(run);
    if (program->is_reflected)
        PASS(run, FIND_USES, find_uses(run, shader));
    PASS(run, CAPTURE, link_capture(program));
    if (program->is_reflected)
        PASS(run, UPDATE_USES, update_uses(run, shader));
    if (program->follows_glslc)
        CHECK(run, FOLLOW_GLSLC, link_follow_glslc(program));
    CHECK(run, ASSIGN_LOCATIONS, assign_locations(program));
    if (program->is_reflected)
        PASS(run, LIST_RESOURCES, list_resources(run));
    if (!link_is_for_legacy(program))
        CHECK(run, ASSIGN_BINDINGS, link_assign_bindings(program));
    if (!link_is_for_legacy(program) && program->is_reflected)
        PASS(run, PLACE_RESOURCES, reflect_places(program, run->reflection));
    lower_for_backend(run, must_execute);
}

static void
link_vulkan_program(struct compilation *run, struct program *program)
{
    join_stages(run);
    PASS(run, MATCH_VARYINGS, link_match_varyings(program));
    follow_relaxed_rules(run);
    specialize_for_objects(run);
    PASS(run, CAPTURE, link_capture(program));
    STAGE_PASS(run, UPDATE_USES, shader, update_uses(run, shader));
    PASS(run, ASSIGN_LOCATIONS, assign_locations(program));
    if (program->is_reflected)
        PASS(run, LIST_RESOURCES, list_resources(run));
    PASS(run, ASSIGN_BINDINGS, link_assign_bindings(program));
    if (program->is_reflected)
        PASS(run, PLACE_RESOURCES, reflect_places(program, run->reflection));
    lower_for_backend(run, true);
}

static void
match_gl_stages(struct compilation *run, struct program *program)
{
    struct link_request *request = &program->request;
    STAGE_PASS(run, REPACK_BLOCKS, shader, repack_blocks(run, shader));
    if (!link_is_for_legacy(program))
        PASS(run, SELECT_INPUTS, link_select_inputs(program));
    PASS(run, MATCH_VARYINGS, link_match_varyings(program));
    /* From here on, that is all that it means for a program to be separable. */
    PASS(run, KEEP_OUTPUTS, request->is_separable |= request->states[GLIR_STATE_KEPT_OUTPUTS]);
}

/* Such a program is only linked and listed, since no backend takes it. */
static bool
has_handles(const struct program *program)
{
    FOR_EACH_STAGE (shader, program) {
        if (shader->has_property[IR_PROPERTY_HANDLES])
            return true;
    }
    return false;
}

static void
lower_gl_features(struct compilation *run, struct program *program)
{
    PASS(run, NUMBER_SUBROUTINES, link_number_subroutines(program));
    STAGE_PASS(run, LOWER_SUBROUTINES, shader, ir_lower_subroutines(shader));
    if (!has_handles(program))
        STAGE_PASS(run, SPECIALIZE_CALLS, shader, ir_specialize_calls(shader, &run->diagnostics));
    if (!link_is_for_legacy(program))
        STAGE_PASS(run, LOWER_CLIP_VERTEX, shader, lower_clip_vertex(program, shader));
    if (!program->is_for_arb)
        STAGE_PASS(run, CLAMP_COLORS, shader, clamp_colors(program, shader));
    if (!link_is_for_legacy(program) && program->is_linked)
        PASS(run, SHADE_FLAT, link_shade_flat(program));
    PASS(run, CAPTURE, link_capture(program));
    STAGE_PASS(run, UPDATE_USES, shader, update_uses(run, shader));
    if (program->is_for_vulkan)
        STAGE_PASS(run, LOWER_CONVENTIONS, shader,
                   ir_lower_conventions(shader, &program->uses[shader->stage],
                                        option_of(run, GLIR_OPTION_INVERT_Y)));
}

static void
lay_out_gl_interface(struct compilation *run, struct program *program)
{
    bool takes_state = program->is_linked && !program->is_for_arb;
    if (program->follows_glslc)
        PASS(run, FOLLOW_GLSLC, link_follow_glslc(program));
    PASS(run, LOCATE_UNIFORMS, link_assign_uniform_locations(program));
    STAGE_PASS(run, REMOVE_UNUSED, shader, ir_remove_unused(shader, &program->uses[shader->stage]));
    if (takes_state)
        STAGE_PASS(run, LOWER_DEPTH_MODE, shader, lower_depth_mode(&program->request, shader));
    PASS(run, PRUNE_VARYINGS, link_prune_varyings(program));
    if (!program->is_for_arb)
        PASS(run, PACK_VARYINGS, link_pack_crowded_varyings(program));
    PASS(run, ASSIGN_LOCATIONS, assign_locations(program));
    if (!program->follows_glslang)
        PASS(run, CHECK_LIMITS, link_check_limits(program));
    if (program->is_reflected)
        PASS(run, LIST_RESOURCES, list_resources(run));
    if (takes_state && !program->is_for_tgsi)
        STAGE_PASS(run, BROADCAST_COLOR, shader, broadcast_color(program, shader));
}

static void
lower_gl_resources(struct compilation *run, struct program *program)
{
    STAGE_PASS(run, FLATTEN_RESOURCES, shader, ir_flatten_resources(shader));
    STAGE_PASS(run, STRIP_OPAQUE_MEMBERS, shader, ir_strip_opaque_members(shader));
    if (program->is_for_vulkan)
        STAGE_PASS(run, LOWER_RECTANGLES, shader, ir_lower_rectangles(shader));
    STAGE_PASS(run, LOWER_COUNTERS, shader, ir_lower_counters(shader));
    if (program->is_for_vulkan)
        PASS(run, GATHER_UNIFORMS, link_gather_uniforms(program));
}

/* A GL shader that is compiled alone is a separable program of one stage. */
static void
link_gl_program(struct compilation *run, struct program *program)
{
    join_stages(run);
    if (program->is_linked)
        match_gl_stages(run, program);
    lower_gl_features(run, program);
    lay_out_gl_interface(run, program);
    if (has_handles(program))
        return;
    if (program->is_for_vulkan || program->is_for_tgsi)
        lower_gl_resources(run, program);
    if (!link_is_for_legacy(program))
        PASS(run, ASSIGN_BINDINGS, link_assign_bindings(program));
    if (!link_is_for_legacy(program) && program->is_reflected)
        PASS(run, PLACE_RESOURCES, reflect_places(program, run->reflection));
    /* So that the printed IR, when it is read again, is not lowered a second time. */
    STAGE_PASS(run, FORGET_SOURCE, shader, shader->has_property[IR_PROPERTY_GL_SOURCE] = false);
    lower_for_backend(run, true);
}

/* glslang compares the stages, and then makes of each what it would of that one alone. */
RARE static void
link_as_glslang(struct compilation *run, struct program *program)
{
    program->request.is_separable = true;
    join_stages(run);
    PASS(run, MATCH_VARYINGS, link_match_varyings(program));
    follow_relaxed_rules(run);
    if (run->diagnostics.errors ||
        (program->is_gl && option_of(run, GLIR_OPTION_OUTPUT) == GLIR_OUTPUT_NONE))
        return;
    const struct program whole = *program;
    program->is_linked = false;
    FOR_EACH_STAGE (shader, &whole) {
        link_clear_stages(program);
        link_note_language(program, shader);
        link_add_stage(program, shader);
        if (program->is_gl)
            link_gl_program(run, program);
        else
            compile_alone(run, shader, true);
    }
    FOR_EACH_STAGE (shader, &whole)
        link_add_stage(program, shader);
}

/* ---- Which list */

/* Alone, a shader for GL is only checked, unless there is something to show and a main(). */
static bool
stays_object(const struct compilation *run, const ir_shader *shader, bool must_execute)
{
    glir_output output = option_of(run, GLIR_OPTION_OUTPUT);
    if (output == GLIR_OUTPUT_OBJECT || !run->program.is_gl)
        return output == GLIR_OUTPUT_OBJECT;
    /* GL's passes rely on what the checker has made sure of, and some of them may have run. */
    if (option_of(run, GLIR_OPTION_INPUT) == GLIR_INPUT_IR || run->diagnostics.errors)
        return true;
    bool is_shown = output != GLIR_OUTPUT_NONE || run->program.is_reflected;
    return !must_execute && !(is_shown && ir_find_main(shader));
}

void
run_passes(struct compilation *run)
{
    struct program *program = &run->program;
    glir_output output = option_of(run, GLIR_OPTION_OUTPUT);
    ir_shader *shader = link_stage_after(program, GLIR_STAGE_AUTO);
    bool must_execute = runs_backend(run) || output == GLIR_OUTPUT_TREE;
    bool is_object = !program->is_linked && stays_object(run, shader, must_execute);
    if (is_object && runs_backend(run) && !run->diagnostics.errors)
        report_error(&run->diagnostics, CODE_INVALID_IR, 0,
                     "IR with :gl_source is from before the last of GL's passes, and can only be "
                     "checked and printed");
    program->limits = context_limits(run->context, program->is_gl);
    program->follows_glslc = compilation_is_as_glslc(run);
    program->request.is_separable |= !program->is_linked;
    /* A mere check is GL's own, and has no target. */
    if (program->is_gl && output == GLIR_OUTPUT_NONE && !program->is_reflected)
        program->is_for_vulkan = program->is_for_arb = program->is_for_tgsi = false;

    after_pass(run, PASS_READ);
    if (runs_backend(run))
        link_check_target(program);
    if (is_object)
        check_object(run, shader);
    else if (program->is_linked && program->follows_glslang)
        link_as_glslang(run, program);
    else if (program->is_gl)
        link_gl_program(run, program);
    else if (program->is_linked)
        link_vulkan_program(run, program);
    else
        compile_alone(run, shader, must_execute);
}
