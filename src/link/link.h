/* What turns checked shaders into a program that can run. api/passes.c has the order. */
#pragma once

#include "link/program.h"

/* ---- Several shaders into one for each stage */

/* A checked shader, which is only read. Its places lie `shift` further on in the program's text. */
struct link_unit {
    const ir_shader *shader;
    source_place shift;
};

void link_merge(struct program *program, const struct link_unit *units, size_t count);

/*
 * Reports it if two declarations of one global disagree. Otherwise `kept` gets what only the other
 * says: a greater size, a location, a binding or an initializer.
 */
bool link_reconcile(struct program *program, ir_shader *shader, ir_variable *kept,
                    const ir_variable *other, bool is_same_stage);

/* How two blocks differ in their members, or NULL. Qualifiers count if they are among `flags`. */
const char *link_block_difference(struct program *program, const ir_type *a, const ir_type *b,
                                  ir_flags flags, source_place places[2]);

/* Enters its global names in `owners`, and reports those that are there for something else. */
void link_claim_names(struct program *program, struct map *owners, const ir_variable *variable);

/* Reports a use of gl_PerVertex that a separable program has not redeclared. */
void link_require_per_vertex(struct program *program, const ir_shader *shader, ir_mode mode);
/* Reports it if two shaders do not agree on the members of gl_PerVertex. */
void link_match_per_vertex(struct program *program, const ir_shader *a, ir_mode mode_in_a,
                           const ir_shader *b, ir_mode mode_in_b);

/* ---- One shader at a time */

enum link_sizing {
    LINK_SIZES_ALONE,   /* nothing else has a say */
    LINK_SIZES_SO_FAR,  /* other shaders of the stage may need more, or say how many vertices */
    LINK_SIZES_OF_STAGE /* only the other stages may need more */
};

/* Gives each array that has no size one more element than the greatest index that is used. */
void link_size_arrays(ir_shader *shader, enum link_sizing kind, struct diagnostics *diagnostics);

/* Makes each call of a prototype go to the function that is defined with that signature. */
void link_resolve_calls(struct program *program, ir_shader *shader);

/* Of the functions that are called. */
enum link_bodies { LINK_NO_BODIES, LINK_BODIES_FOR_MAIN, LINK_ALL_BODIES };

/* Reports recursion, and the bodies that are needed but missing. */
void link_check_calls(ir_shader *shader, enum link_bodies needed, struct diagnostics *diagnostics);

/* Reports what the stage cannot run without: main(), and its layout declarations. */
void link_check_stage(const struct program *program, const ir_shader *shader);
/* For a mesh shader: reports what its outputs and its payload do not allow. */
void link_check_meshes(const ir_shader *shader, struct diagnostics *diagnostics);
/* Sets IR_FLAGS_FILTER, and reports other uses of such textures. No image may be a parameter. */
void link_mark_filters(const ir_shader *shader, struct diagnostics *diagnostics);
/* Reports the properties that the backend has no code for. */
void link_check_target(struct program *program);

/* ---- The whole program */

/* Reports stages that do not go together, and outputs that GL does not allow together. */
void link_check_program(struct program *program);

/* Reports the inputs, or the outputs, whose given locations overlap. */
void link_check_overlaps(struct program *program, const ir_shader *shader, ir_mode mode);
/* The same for the offsets of atomic counters, and for the locations of uniforms. */
void link_check_counters(struct program *program, const struct link_uniforms *uniforms);
void link_check_uniform_locations(struct program *program, const struct link_uniforms *uniforms);
/* For a shader alone: all those, and outputs past the draw buffers, as glslang's mere check has. */
void link_lint(struct program *program, const ir_shader *shader);

/* Makes the stages agree on each uniform and block. After this, every array has its last size. */
void link_match_uniforms(struct program *program);

/* Build the state of GL's rasteriser into the fragment shader: before and after pairing. */
void link_select_inputs(struct program *program);
void link_shade_flat(struct program *program);

/* Pairs each input with the output that feeds it. */
void link_match_varyings(struct program *program);

/* Reports it if a mesh shader does not take what its task shader hands on. */
void link_match_tasks(struct program *program);

/* Gives each subroutine its index, and each subroutine uniform its location. */
void link_number_subroutines(struct program *program);

/* For a shader alone: gives it glslc's locations, and prepares for glslc's bindings. */
void link_follow_glslc(struct program *program);

/* Gives each active uniform outside a block a location, which is the same in all stages. */
void link_assign_uniform_locations(struct program *program);

/* Lays out transform feedback, as the shader or else the application says. */
void link_capture(struct program *program);

/* Drops the inputs that are not read, and makes plain globals of the outputs that feed nothing. */
void link_prune_varyings(struct program *program);

/* Packs the varyings between two stages, if they would otherwise take too many locations. */
void link_pack_crowded_varyings(struct program *program);

/* Reports inputs and outputs that overlap. One without a location gets one, or else an error. */
void link_assign_locations(struct program *program);

/* Reports what the driver has no room for. */
void link_check_limits(struct program *program);

/* A resource without a binding gets one, or else an error. */
void link_assign_bindings(struct program *program);

/* For Vulkan: gives all stages the same block, with the loose uniforms of them all. */
void link_gather_uniforms(struct program *program);

/* For Vulkan source: whether it has what only the relaxed rules allow, and so needs the next two.
 */
bool link_has_loose_uniforms(const struct program *program);
/* Give all stages the same blocks: one for each binding of atomic counters, and one for the rest.
 */
void link_gather_relaxed_counters(struct program *program);
void link_gather_relaxed_uniforms(struct program *program);

/*
 * By variable number: the globals that can go if the code has no use for them. `next_has` says the
 * same way which globals the code of the next stage has kept, and is NULL for the last stage.
 */
const bool *link_find_optional(const struct program *program, const ir_shader *shader,
                               const bool *next_has);
/* Whether the mere presence of this input makes the shader run for each sample. */
bool link_asks_for_samples(const ir_variable *input);
