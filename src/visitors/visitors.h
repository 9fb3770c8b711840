/* The visitors that copy, check and rewrite the tree. Each has a file of its own. */
#pragma once

#include "ir/builder.h"
#include "util/diagnostics.h"

/*
 * A deep copy, for the same shader. The variables and functions that the node declares are copied
 * too, and the copy refers to those; any others are shared.
 */
void *ir_clone(ir_shader *shader, const void *node);
/* A copy that shares nothing with the original, not even its types or names. */
ir_shader *ir_clone_shader(struct arena *arena, const ir_shader *shader);

typedef struct ir_known {
    VECTOR(const ir_type *) types;
    VECTOR(ir_variable *) constants; /* of specialization */
    struct diagnostics *diagnostics; /* whose steps the search among them takes */
} ir_known;

/*
 * The same, for a copy whose nodes are to be moved into `owner`: they have its numbers and its
 * types. Their places are `shift` further on. A struct or a specialization constant that is like
 * one in `known` becomes that one, so that the types which have it are the same too.
 */
ir_shader *ir_clone_beside(ir_shader *owner, const ir_shader *shader, source_place shift,
                           ir_known *known);

/* Checks all that the later phases rely on. Reports the first fault, and then returns false. */
bool ir_validate(ir_shader *shader, struct diagnostics *diagnostics);
/* The same for what a graphics API asks of the globals, in valid IR that is past all passes. */
bool ir_validate_interface(const ir_shader *shader, bool is_for_vulkan,
                           struct diagnostics *diagnostics);

/* Brings each dereference and each length() up to date, after variables were given other types. */
void ir_refresh_types(ir_shader *shader);

/* Makes every `discard` an IR_TERMINATE, or an IR_DEMOTE, after which the code runs on. */
void ir_lower_discard(ir_shader *shader, ir_kind replacement);
/* Before the latter: sees to it that an invocation that has discarded gets out of every loop. */
void ir_limit_discarded_loops(ir_shader *shader);

/* Puts a loop where an array of a specialized size is taken whole out of a block, or into one. */
void ir_copy_specialized_arrays(ir_shader *shader);

/*
 * Puts simpler operations in the place of each with this trait, but for those that `spares` picks,
 * which may be NULL. They must all have an expansion.
 */
void ir_expand_operations(ir_shader *shader, ir_op_trait trait, bool (*spares)(ir_op op));

/* The same with any expansions. `pick` gives one such as ir_expand(), or NULL to leave the
 * operation. */
typedef ir_rvalue *ir_expander(ir_builder *builder, ir_op op, const ir_type *type,
                               ir_rvalue *const *operands);
typedef ir_expander *ir_expander_picker(const ir_expression *expression, const void *state);
void ir_rewrite_operations(ir_shader *shader, ir_expander_picker *pick, const void *state);

typedef enum ir_mask_form {
    IR_MASKS_64BIT,    /* one word, which does for a subgroup of up to 64 invocations */
    IR_MASKS_32BIT,    /* four words */
    IR_MASKS_COMPUTED, /* no mask is an input: they come from the invocation's index */
} ir_mask_form;

/* Leaves the shader with subgroup masks of one form only. */
void ir_lower_subgroup_masks(ir_shader *shader, ir_mask_form wanted);

enum ir_adjustment {
    IR_INVERT_Y = BIT(0),
    IR_REMAP_DEPTH = BIT(1), /* from -w..w to 0..w */
};

/* Applies a set of those to gl_Position, whenever the outputs of a vertex are complete. */
void ir_adjust_position(ir_shader *shader, unsigned adjustments);

/* Drops the statements that control never reaches. */
void ir_remove_unreachable(ir_shader *shader);

/* Cuts each long ladder of `else if` into short ones, since SPIR-V nests its arms. */
void ir_split_ladders(ir_shader *shader);
enum { IR_LONGEST_LADDER = 32 };

/* Marks the operations whose results reach a `precise` variable. */
void ir_propagate_precise(ir_shader *shader);

/* By variable number: whether glslc counts it as used. */
const bool *ir_find_live(ir_shader *shader);

/* ---- For programs that were written for GL */

enum ir_use {
    IR_USE_NAMED = BIT(0),        /* anywhere in the shader */
    IR_USE_WRITTEN = BIT(1),      /* likewise */
    IR_USE_ACTIVE = BIT(2),       /* named in code that main() reaches */
    IR_USE_INTERPOLATED = BIT(3), /* by interpolateAtCentroid() or its kin */
};

typedef struct ir_uses {
    uint8_t *variables;                      /* enum ir_use, by number */
    bool *is_reached;                        /* by function number */
    uint32_t variable_count, function_count; /* that the shader had then */
} ir_uses;

ir_uses ir_find_uses(ir_shader *shader);
/* Makes them as they would be if main() called every function. */
void ir_reach_all_functions(ir_uses *uses);

/* A variable that was made since counts as used in every way. */
static inline bool
ir_is_used(const ir_uses *uses, const ir_variable *variable, enum ir_use use)
{
    return variable->number >= uses->variable_count || uses->variables[variable->number] & use;
}

/* Drops the functions that main() never reaches, and the loose uniforms that only those name. */
void ir_remove_unused(ir_shader *shader, const ir_uses *uses);

/* Makes a variable of each member of gl_PerVertex that is named, or that the shader listed. */
void ir_split_per_vertex(ir_shader *shader);

/*
 * Gives each subroutine type a body, which switches on the index, and puts all subroutine uniforms
 * into one array of uints. The functions must have their indices, and the uniforms their locations.
 */
void ir_lower_subroutines(ir_shader *shader);
const char *ir_subroutine_table_name(glir_stage stage);

/*
 * No function is left with a parameter that is an atomic counter, or an array or a struct with
 * opaque values in it: each call gets a copy of the function that names the uniform itself.
 */
void ir_specialize_calls(ir_shader *shader, struct diagnostics *diagnostics);
/*
 * A step of that. If the function writes to this parameter, all that is not opaque in it moves to a
 * local. It then returns true, and types are stale.
 */
bool ir_copy_if_written(ir_shader *shader, ir_function *function, ir_variable *parameter,
                        struct diagnostics *diagnostics);
/*
 * The opaque types that it takes out of parameters, even outside aggregates. SPIR-V cannot pass an
 * element of an array of them, or has no one type of pointer for all their places.
 */
ir_class ir_unpassable_types(const ir_shader *shader);

/* Has the statements run whenever the outputs of a vertex are complete. */
void ir_run_before_each_vertex(ir_shader *shader, const char *name, ir_list statements);

/* Works out gl_ClipDistance from gl_ClipVertex and gl_ClipPlane, which has this many elements. */
void ir_lower_clip_vertex(ir_shader *shader, uint32_t planes);

/* Keeps gl_FrontColor and its kin from 0 to 1, as GL does unless it is told not to. */
void ir_clamp_colors(ir_shader *shader);

/* Has a fragment's colour come from a second input, of this name, on a face that is turned away. */
void ir_select_by_side(ir_shader *shader, ir_variable *color, const char *back_name);
/* Has gl_PointCoord stand in for the elements of gl_TexCoord whose bits are set. */
void ir_select_point_coordinates(ir_shader *shader, ir_variable *coordinates, uint32_t replaced);

/* Has gl_FragColor, which has location 0, reach this many draw buffers. */
void ir_broadcast_color(ir_shader *shader, uint32_t buffers);

/* Spreads the comparison of shadow2D() and its kin over the four components in another way. */
void ir_lower_depth_mode(ir_shader *shader, glir_depth_mode mode);

typedef struct ir_shadow_swizzle {
    uint32_t location;  /* of a sampler */
    char components[4]; /* 'r' for the comparison, '0' or '1' */
} ir_shadow_swizzle;

/* The same for some samplers only, and before that. Uniforms must have their locations. */
void ir_swizzle_shadows(ir_shader *shader, const ir_shadow_swizzle *swizzles, size_t count);

/*
 * Makes plain globals of these inputs or outputs, and copies their components, which must have 32
 * bits, from or to one new array of vec4 or uvec4. Returns that array.
 */
ir_variable *ir_pack_varyings(ir_shader *shader, ir_variable *const *varyings, uint32_t count,
                              const char *name, ir_base base);

/* ---- And for those among them that go to Vulkan, in this order. The relaxed rules need some too.
 */

/*
 * Works out GL's built-in inputs from Vulkan's, in the functions that main() reaches. It may add
 * the uniforms gl_FramebufferHeight and gl_DrawsArrays. `is_inverted` is whether gl_Position is.
 */
void ir_lower_conventions(ir_shader *shader, const ir_uses *uses, bool is_inverted);

/*
 * Leaves no resource in a struct, or in an array of arrays. Those of `s[2].t[3]` go to one array of
 * six, called `s.t`.
 */
void ir_flatten_resources(ir_shader *shader);
/* The structs with resources that main() or its callees pass to functions straight from uniforms.
 */
typedef VECTOR(const ir_rvalue *) ir_arguments;
ir_arguments ir_find_passed_structs(ir_shader *shader);

/*
 * The same as glslang has it: each gets a variable, such as `s[1].t[0]`, just before its struct.
 * But if an index on the way to one is not constant, those of that uniform go to arrays after all.
 * What lies in an argument that was `passed` counts as mentioned, read or not.
 */
void ir_scatter_resources(ir_shader *shader, const ir_arguments *passed);

/* Takes the opaque members, which nothing names any more, out of the types of uniforms. */
void ir_strip_opaque_members(ir_shader *shader);
/* Puts an int in the place of each instead, as glslang does, which moves the other members. */
void ir_blank_opaque_members(ir_shader *shader);
/* A new type like that. */
const ir_type *ir_blanked_type(ir_shader *shader, const ir_type *type);

/* Makes each rectangle a 2D texture or image, and scales the coordinates that sample it. */
void ir_lower_rectangles(ir_shader *shader);

/* Puts the atomic counters of each binding into a buffer. */
void ir_lower_counters(ir_shader *shader);
/* Only makes them uints, which ir_gather_uniforms() then has to put into buffers. */
void ir_retype_counters(ir_shader *shader);
const char *ir_counter_block_name(struct arena *arena, uint32_t binding);

typedef struct ir_gathering {
    const char *name;
    ir_mode mode;
    const ir_variable *const *members; /* may be another shader's, so that all stages agree */
    uint32_t count;
    bool goes_first; /* among the globals; or else where the first member stood */
} ir_gathering;

/*
 * Puts loose uniforms into one block, and returns it, or NULL if the shader has none of them. It is
 * std140, but for members that were counters, which bring their offsets.
 */
ir_variable *ir_gather_uniforms(ir_shader *shader, const ir_gathering *plan);
extern const char ir_default_block_name[];
