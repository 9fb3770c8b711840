/* What a shader shares with other stages and with the application. */
#pragma once

#include "glsl/check/types.h"

struct arguments;

/* ---- stage_layout.c */

/* layout(...) in; and the like. */
void check_defaults(struct checker *checker, const struct ast_declaration *declaration);
void declare_property(struct checker *checker, ir_property property, uint32_t value,
                      source_place place);
/* Gives an array with an element for each vertex its size, now or when the layout says it. */
void size_per_vertex_array(struct checker *checker, ir_variable *variable);
void declare_local_size_id(struct checker *checker, unsigned axis, uint32_t id, source_place place);
struct symbol *declare_workgroup_size(struct checker *checker, struct atom *name,
                                      source_place place);
/* Gives a geometry shader that passes its primitives through the layouts that it left out. */
void finish_passthrough(struct checker *checker);
/* For a derivative or an implicit level, in a stage with workgroups: reports a missing group. */
void require_derivative_group(struct checker *checker, source_place place, const char *what);

/* ---- interface.c */

/* With one of these, an input of a fragment shader may be an integer. */
#define NEEDS_NO_FLAT \
    (IR_FLAGS_UNINTERPOLATED | IR_FLAG_PER_PRIMITIVE | IR_FLAG_EXPLICIT_INTERPOLATION)

/* Checks a global's qualifiers against its stage, and its type without any per-vertex dimension. */
void check_varying(struct checker *checker, const struct qualifiers *qualifiers,
                   const ir_type *type, source_place place, const char *name);

/* Why the format among the qualifiers does not suit the type, or NULL. */
const char *format_fault(const struct qualifiers *qualifiers, const ir_type *type);
/* Also checks the format of an image handle; check_uniform() does that of any other image. */
void check_memory_qualifiers(struct checker *checker, const struct qualifiers *qualifiers,
                             const ir_type *type);
/* The type without the dimension that counts vertices; reports if that is missing. */
const ir_type *check_per_vertex(struct checker *checker, const struct qualifiers *qualifiers,
                                const ir_type *type, source_place place, const char *name);
void check_invariant(struct checker *checker, ir_mode mode, source_place place, const char *name);
/* What an input, an output or a resource needs once it is declared. Takes any variable. */
void finish_interface(struct checker *checker, ir_variable *variable);

/* ---- meshes.c */

/* What takes the place of a geometry or a compute shader's limit in this stage. */
enum device_limit limit_in_stage(const struct checker *checker, enum device_limit limit);
/* Whether all that this stage can have in this storage is a 'taskNV' block. */
bool is_task_memory(const struct checker *checker, enum storage storage);
/* Reports those of IR_FLAGS_MESH that are out of place, and drops them. */
void check_mesh_qualifiers(struct checker *checker, enum form form, struct qualifiers *qualifiers);
/* For the type that a 'perviewNV' output has for one vertex. Gives it with its size. */
const ir_type *size_views(struct checker *checker, const ir_type *type, source_place place,
                          const char *name);
void finish_mesh_shading(struct checker *checker);

/* ---- uniforms.c */

void check_other_storage(struct checker *checker, const struct qualifiers *qualifiers,
                         source_place place, const char *name);
void check_uniform(struct checker *checker, const struct qualifiers *qualifiers,
                   const ir_type *type, source_place place, const char *name);
/* Reports bindings that the driver does not have. */
/* Takes from it what the relaxed rules pass over. */
void relax_uniform(struct checker *checker, ir_variable *uniform);
void check_binding(struct checker *checker, const struct qualifiers *qualifiers,
                   const ir_type *type, source_place place);
/* An offset is that of the binding's next counter, whether or not this declares one. */
void set_counter_offset(struct checker *checker, const struct qualifiers *qualifiers,
                        bool declares_none);
/* Gives an atomic counter its offset. */
void place_counter(struct checker *checker, ir_variable *variable);

/* ---- tile_images.c */

void check_tile_image(struct checker *checker, const struct qualifiers *qualifiers,
                      const ir_type *type, source_place place, const char *name);
void check_tile_attachment(struct checker *checker, const struct qualifiers *qualifiers,
                           const ir_type *type, source_place place, const char *name);
/* Holds a global that was just declared against the others. */
void match_tile_images(struct checker *checker, const ir_variable *variable);

/* ---- blocks.c */

/* Those of the blocks of this storage. NULL if they have no layout. */
struct qualifiers *block_defaults(struct checker *checker, enum storage storage);
/* Reports a packing that this kind of block cannot have. */
bool check_packing(struct checker *checker, const struct qualifiers *qualifiers);
void check_block(struct checker *checker, struct ast_declaration *declaration);
/* For a member of a heap block that defines its own. Gives a reference, or a buffer type. */
const ir_type *check_nameless_block(struct checker *checker, const struct ast_declaration *member);
/* Binds the instance name, or else those of the members. */
void declare_block_names(struct checker *checker, const struct ast_declaration *declaration,
                         ir_variable *variable, const ir_field *fields, uint32_t count);

/* ---- references.c */

bool declares_reference(const struct ast_declaration *declaration);
/* layout(buffer_reference) buffer Name; */
void check_forward_declaration(struct checker *checker, const struct ast_declaration *declaration);
/* The type of this name, which may have been declared ahead. */
const ir_type *declare_reference(struct checker *checker, struct atom *name, source_place place);
void define_reference(struct checker *checker, const ir_type *block, source_place place);
/* The block at that address. */
ir_rvalue *follow_reference(struct checker *checker, ir_rvalue *reference,
                            const struct ast_expression *source);
/* For a constructor of which the type or an argument is a reference. */
ir_rvalue *convert_reference(struct checker *checker, const ir_type *type,
                             const struct arguments *arguments, source_place place);
/* + or -. NULL if the operator does not take these. */
ir_rvalue *offset_reference(struct checker *checker, unsigned sign, ir_rvalue *left,
                            ir_rvalue *right, source_place place);

/* ---- block_layout.c */

/* What a member's declaration says about where it lies. */
struct placement {
    bool has_offset;
    uint32_t offset, align;
    bool is_as_in_hlsl;
};

/* Gives each member its offset. If an array among them has no size yet, that waits for the end. */
void lay_out_block(struct checker *checker, const ir_type *block,
                   const struct placement *placements);
void lay_out_waiting_blocks(struct checker *checker);

/* ---- feedback.c */

void declare_feedback_stride(struct checker *checker, uint32_t number, uint32_t stride,
                             source_place place);
void capture_output(struct checker *checker, ir_variable *variable);
void finish_feedback(struct checker *checker);
