/* What the parts of the SPIR-V backend share. */
#pragma once

#include "ir/directive.h"
#include "ir/spirv_names.h"
#include "spirv/spirv.h"
#include "util/atom.h"

typedef uint32_t spirv_id;

/* In the order that a module has them. */
enum section {
    SECTION_CAPABILITIES,
    SECTION_EXTENSIONS,
    SECTION_IMPORTS,
    SECTION_ENTRY,
    SECTION_STRINGS,
    SECTION_NAMES,
    SECTION_DECORATIONS,
    SECTION_GLOBALS, /* types, constants and variables */
    SECTION_FUNCTIONS,
    /* The current function's code waits here, because its variables have to come first. */
    SECTION_BODY,
    SECTION_COUNT,
};

/* What SPIR-V counts as a part of a type, and GLSL does not. All zeroes is a plain value's. */
struct type_variant {
    uint8_t packing; /* ir_packing */
    uint8_t format;  /* ir_image_format */
    bool is_row_major;
    bool is_buffer_block : 1;
    bool is_loose_uniform : 1;
};

/* A bool has no size, so memory that the application fills holds a uint instead. */
static inline bool
holds_bools_as_words(struct type_variant variant)
{
    return variant.packing || variant.is_loose_uniform;
}

/* What became of an SSA value. */
struct encoded {
    spirv_id id;
    SpvStorageClass storage;     /* of a pointer */
    struct type_variant variant; /* of what it points to */
    bool is_untyped;             /* it points into a heap */
    uint32_t alignment;          /* of a pointer that comes from a reference */
    ir_flags flags; /* those on the way to a pointer, and to what is loaded of an opaque type */
};

/* An `if`, a loop or a switch that is still open. */
struct construct {
    spirv_id merge;
    spirv_id next;           /* the label of the `else`, or of the next case */
    const ssa_value *opener; /* of a loop */
    spirv_id header;
    spirv_id break_target, continue_target;
    uint32_t first_phi, phi_count; /* of a loop: where they are in the body's words */
};

struct definitions {
    struct definition *slots;
    uint32_t count, capacity;
};

struct encoder {
    struct arena *arena;
    struct diagnostics *diagnostics;
    const ssa_module *module;
    const ir_shader *shader;
    struct spirv_options options;
    source_place place;

    struct spirv_words sections[SECTION_COUNT];
    struct spirv_words scratch; /* a stack of operands for instructions of no fixed length */
    spirv_id id_bound;
    spirv_id standard_instructions;
    spirv_id variable_of_mode[IR_MODE_COUNT]; /* the last */

    struct encoded *values;  /* by ssa_id */
    spirv_id *globals;       /* by variable number: the specializations, and all that has a name */
    spirv_id first_function; /* the others follow by number */
    spirv_id numeric_types[IR_BASE_COUNT][4][4];
    struct map ids;
    struct definitions definitions;
    struct atom_table instructions; /* other things that must not stand twice */
    struct spirv_words interface;
    uint32_t global_count, local_count;
    bool replaces_depth, replaces_stencil, has_interlock, has_counters;
    ir_class small_types, stored_small_types; /* all that are declared, and those in buffers */
    struct {
        bool are_used, wait_for_specializations;
        unsigned type_depth;
        struct map blocks; /* from a reference */
        VECTOR(const ir_type *) undefined;
    } references;

    /* Outside functions, instructions make specialisation constants. */
    bool is_specializing;
    bool is_in_block;
    bool is_in_header; /* of a loop, which takes whatever comes before the first marker */
    spirv_id block;    /* the current one's label */
    struct {
        spirv_id condition, wide[5]; /* by the number of components */
    } last_select;
    VECTOR(struct construct) constructs;
    spirv_id line_file;
    uint32_t line;
    struct debug_info *debug; /* NULL unless the options have variables */
};

#define WORDS(...) \
    (const uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

/* ---- words.c */

static inline spirv_id
spirv_new_id(struct encoder *encoder)
{
    return encoder->id_bound++;
}

static inline void
spirv_push(struct encoder *encoder, uint32_t word)
{
    VECTOR_PUSH(encoder->arena, &encoder->scratch, word);
}

void spirv_push_string(struct encoder *encoder, const char *string);

/* Takes what was pushed since the stack had `base` words. It stays until the next push. */
static inline const uint32_t *
spirv_pop(struct encoder *encoder, uint32_t base, size_t *count)
{
    *count = encoder->scratch.count - base;
    encoder->scratch.count = base;
    return encoder->scratch.items + base;
}

void spirv_reserve(struct encoder *encoder, enum section section, size_t count);
void spirv_append(struct encoder *encoder, struct spirv_words *to, const uint32_t *words,
                  size_t count);
void spirv_emit(struct encoder *encoder, enum section section, SpvOp op, const uint32_t *operands,
                size_t count);
void spirv_emit_pushed(struct encoder *encoder, enum section section, SpvOp op, uint32_t base);
/* An instruction with a new result. A type declaration has no result type, so `type` is 0. */
spirv_id spirv_define(struct encoder *encoder, enum section section, SpvOp op, spirv_id type,
                      const uint32_t *operands, size_t count);
/* What is noted of this instruction: 0 at first. */
union map_value *spirv_look_up(struct encoder *encoder, SpvOp op, spirv_id type,
                               const uint32_t *operands, size_t count);
/* An instruction that computes a value: in a function, or else as a specialisation constant. */
spirv_id spirv_compute(struct encoder *encoder, SpvOp op, spirv_id type, const uint32_t *operands,
                       size_t count);
spirv_id spirv_compute_pushed(struct encoder *encoder, SpvOp op, spirv_id type, uint32_t base);

void spirv_emit_with_string(struct encoder *encoder, enum section section, SpvOp op,
                            const uint32_t *operands, size_t count, const char *string);
spirv_id spirv_string(struct encoder *encoder, const char *string);
void spirv_name(struct encoder *encoder, spirv_id id, const char *name);

/* What a decoration is put on: an id, or a member of the struct with that id. */
struct decorated {
    spirv_id id;
    bool is_member;
    uint32_t member;
};

void spirv_decorate(struct encoder *encoder, struct decorated target, const uint32_t *decoration,
                    size_t count);

#define DECORATE(encoder, target, ...) \
    spirv_decorate(encoder, (struct decorated){.id = (target)}, WORDS(__VA_ARGS__))

/* ---- capabilities.c */

/* Also declares the extension that the capability comes from, if this version needs one. */
void spirv_require(struct encoder *encoder, SpvCapability capability);
bool spirv_is_declared(const struct encoder *encoder, SpvCapability capability);
/* Stops, if the target is too old for it. */
void spirv_satisfy(struct encoder *encoder, const ir_needs *needs, const char *what);
void spirv_require_extension(struct encoder *encoder, const char *name);
void spirv_import(struct encoder *encoder, spirv_id id, const char *instruction_set);
/* These import it if need be. */
spirv_id spirv_instruction_set(struct encoder *encoder, const char *name);
spirv_id spirv_non_semantic_set(struct encoder *encoder, const char *name);

/* Stops, if the target is the other one. Only IR text can get this far with such a thing. */
void spirv_require_target(struct encoder *encoder, bool is_gl, const char *what);

/* ---- small_types.c */

/* What it takes to compute with such numbers. */
void spirv_require_base(struct encoder *encoder, ir_base base);
spirv_id spirv_declare_minifloat(struct encoder *encoder, const ir_type *type);
/* For memory of this class that holds the type. */
void spirv_require_small_storage(struct encoder *encoder, const ir_type *type,
                                 SpvStorageClass storage, bool is_buffer_block);
/* At the end, for those that are only converted to and from. */
void spirv_require_unstored_small_types(struct encoder *encoder);
void spirv_require_arithmetic(struct encoder *encoder, const ir_type *type);
/* Whether any instruction may take a value of the type, with the capabilities so far. */
bool spirv_can_use_freely(const struct encoder *encoder, const ir_type *type);
/* Unless all that the value does with 8 or 16 bits is to load, store or convert them. */
void spirv_require_arithmetic_for(struct encoder *encoder, const ssa_value *value);

/* ---- heaps.c */

spirv_id spirv_untyped_pointer_type(struct encoder *encoder, SpvStorageClass storage);
spirv_id spirv_descriptor_size(struct encoder *encoder, const ssa_value *value, unsigned opcode);
/* Moves the pointer from an array of a heap on to one of its elements. */
void spirv_enter_heap(struct encoder *encoder, const ssa_value *array, spirv_id index,
                      struct encoded *pointer);

/* ---- rays.c */

void spirv_require_acceleration_structures(struct encoder *encoder);
void spirv_decorate_hit_record(struct encoder *encoder, spirv_id block, ir_flags flags);
spirv_id spirv_scene_at(struct encoder *encoder, const ssa_value *value, unsigned opcode);
void spirv_push_ray_operands(struct encoder *encoder, const ssa_value *value);

/* ---- references.c */

void spirv_find_referents(struct encoder *encoder);
/* A forward declaration, which spirv_define_references() completes once no type is half made. */
spirv_id spirv_declare_reference(struct encoder *encoder, const ir_type *reference);
void spirv_define_references(struct encoder *encoder);
/* For a variable or a parameter: says whether the references in it may alias. */
void spirv_describe_aliasing(struct encoder *encoder, spirv_id id, const ssa_value *value);
/* What is left of the pointer's alignment in that part. `index` may be no constant. */
uint32_t spirv_part_alignment(const ir_type *whole, const ssa_value *index,
                              const struct encoded *pointer);

/* ---- nonuniform.c */

spirv_id spirv_nonuniform_index(struct encoder *encoder, const ssa_value *value, unsigned opcode);
/* If the flags say that it is. */
void spirv_mark_nonuniform(struct encoder *encoder, spirv_id id, ir_flags flags);
/* For an element whose index is the same for all invocations, but is no constant. */
void spirv_require_dynamic_indexing(struct encoder *encoder, const ir_type *opaque);
/* For a nonuniform index into this array of resources, or one that has no size. */
void spirv_require_indexing(struct encoder *encoder, const ir_variable *array, bool is_nonuniform);

/* ---- coherence.c */

static inline bool
spirv_has_vulkan_model(const struct encoder *encoder)
{
    return encoder->shader->has_property[IR_PROPERTY_VULKAN_MEMORY_MODEL];
}

spirv_id spirv_memory_scope(struct encoder *encoder, SpvScope scope, bool has_semantics);
/* That of the atomics and fences which name none. */
SpvScope spirv_widest_scope(const struct encoder *encoder);

/* The mask of a load, a store, or the same of a texel, and the scope that goes with it or 0. */
struct coherence {
    uint32_t mask;
    spirv_id scope;
};

struct coherence spirv_pointer_coherence(struct encoder *encoder, const struct encoded *pointer,
                                         bool writes);
struct coherence spirv_texel_coherence(struct encoder *encoder, ir_flags flags, bool writes);

/* ---- definitions.c */

/* A spirv_define() among the globals, unless an equal instruction is there already. */
spirv_id spirv_define_once(struct encoder *encoder, SpvOp op, spirv_id type,
                           const uint32_t *operands, size_t count);

/* ---- types.c */

/* Declares it if need be. */
spirv_id spirv_find_type(struct encoder *encoder, const ir_type *type, struct type_variant variant);

/* The same, with a short cut for a number, which has no variants. */
static inline spirv_id
spirv_type_variant(struct encoder *encoder, const ir_type *type, struct type_variant variant)
{
    spirv_id known = type->class_bits & IR_NUMBERS && type->rows
                         ? encoder->numeric_types[type->base][type->columns - 1][type->rows - 1]
                         : 0;
    return known ? known : spirv_find_type(encoder, type, variant);
}

static inline spirv_id
spirv_type(struct encoder *encoder, const ir_type *type)
{
    return spirv_type_variant(encoder, type, (struct type_variant){0});
}

spirv_id spirv_pointer_type(struct encoder *encoder, SpvStorageClass storage, spirv_id pointee);
spirv_id spirv_image_type(struct encoder *encoder, const ir_type *opaque, ir_image_format format);
/* Whether the sampler is an image with a sampler in SPIR-V, and not just an image. */
bool spirv_is_combined(const struct encoder *encoder, const ir_type *opaque);
/* `end` is where the member before ends. Returns where this one does. */
uint64_t spirv_lay_out_member(struct encoder *encoder, struct decorated member,
                              const ir_field *field, struct type_variant variant, uint64_t end);
/* The variant of a part of an aggregate that has this one. */
struct type_variant spirv_part_variant(const ir_type *whole, uint32_t index,
                                       struct type_variant variant);

/* ---- arguments.c */

spirv_id spirv_parametric_type(struct encoder *encoder, const ir_type *type);
/* That of a cooperative matrix like this one, but for its components. */
spirv_id spirv_matrix_type(struct encoder *encoder, const ir_type *matrix,
                           const ir_type *component);
void spirv_decorate_by_directives(struct encoder *encoder, struct decorated target,
                                  const ir_directive *list);
void spirv_emit_shader_directives(struct encoder *encoder);

/* ---- constants.c */

/* Whether these parts are all one, and the shader or the type wants the instruction for that. */
bool spirv_replicates(struct encoder *encoder, const ir_type *type, const uint32_t *parts,
                      size_t count);

spirv_id spirv_constant_variant(struct encoder *encoder, const ir_type *type,
                                const ir_scalar *values, struct type_variant variant);

static inline spirv_id
spirv_constant(struct encoder *encoder, const ir_type *type, const ir_scalar *values)
{
    return spirv_constant_variant(encoder, type, values, (struct type_variant){0});
}
/* A scalar or vector with this value in every component. */
spirv_id spirv_number(struct encoder *encoder, const ir_type *type, uint32_t value);

static inline spirv_id
spirv_word(struct encoder *encoder, uint32_t value)
{
    return spirv_number(encoder, ir_scalar_type(IR_BASE_UINT), value);
}

spirv_id spirv_specialization(struct encoder *encoder, const ssa_value *value);

/* ---- variables.c */

/* Those that matter to an access through it. */
ir_flags spirv_flags_of(const ir_variable *variable);
struct encoded spirv_variable(struct encoder *encoder, const ssa_value *value);
/* Unless a spirv_decorate among the qualifiers gives that decoration, and so takes its place. */
void spirv_decorate_by_default(struct encoder *encoder, struct decorated target,
                               const ir_qualifiers *qualifiers, const uint32_t *decoration,
                               size_t count);
void spirv_decorate_qualifiers(struct encoder *encoder, struct decorated target,
                               const ir_qualifiers *qualifiers);
void spirv_use_system_value(struct encoder *encoder, const ir_qualifiers *qualifiers);

/* ---- conversions.c */

/* As a constructor does. The two types differ in their base alone. */
spirv_id spirv_convert(struct encoder *encoder, spirv_id id, const ir_type *from,
                       const ir_type *to);

/* ---- memory.c */

struct encoded spirv_access(struct encoder *encoder, const ssa_value *value);
/* Writes those of an access through the pointer, which are three at most. Returns how many. */
size_t spirv_memory_operands(struct encoder *encoder, ssa_id pointer, bool writes, uint32_t *words);
spirv_id spirv_load(struct encoder *encoder, ssa_id pointer);
void spirv_store(struct encoder *encoder, ssa_id pointer, ssa_id value);

/* ---- operations.c and textures.c */

unsigned spirv_opcode_for(const struct encoder *encoder, const ir_opcodes *opcodes,
                          const ssa_value *value);
spirv_id spirv_operation(struct encoder *encoder, const ssa_value *value);
spirv_id spirv_texture(struct encoder *encoder, const ssa_value *texture);
spirv_id spirv_texel_pointer(struct encoder *encoder, const ssa_value *texel);
void spirv_image_store(struct encoder *encoder, const ssa_value *texel, spirv_id value);

/* ---- intrinsics.c, atomics.c and barriers.c. What has no result gives 0. */

spirv_id spirv_intrinsic(struct encoder *encoder, const ssa_value *value);
spirv_id spirv_atomic(struct encoder *encoder, const ssa_value *value, unsigned opcode);
/* To acquire and release these kinds of memory. */
spirv_id spirv_semantics(struct encoder *encoder, unsigned memory);
void spirv_control_barrier(struct encoder *encoder);
void spirv_ordered_barrier(struct encoder *encoder, const ssa_value *value, unsigned opcode);

/* ---- abort.c */

void spirv_abort(struct encoder *encoder, const ssa_value *value);

/* ---- cooperative.c */

spirv_id spirv_convert_matrix(struct encoder *encoder, const ssa_value *value, unsigned opcode);
spirv_id spirv_matrix_length(struct encoder *encoder, const ssa_value *value, unsigned opcode);
void spirv_push_cooperative_operands(struct encoder *encoder, const ssa_value *value);

/* ---- control_flow.c */

void spirv_label(struct encoder *encoder, spirv_id label);
/* Returns the label of the block that control comes from there, by which a phi knows the edge. */
spirv_id spirv_control_flow(struct encoder *encoder, const ssa_value *value);
spirv_id spirv_phi(struct encoder *encoder, const ssa_value *phi);

/* ---- source.c */

SpvSourceLanguage spirv_source_language(const struct encoder *encoder);
/* As UTF-8 with no NUL, whose lines end in LF or CR LF. Each byte keeps its line and column. */
const char *spirv_plain_text(struct encoder *encoder, const struct source_file *file);
/* As much of such a text as one instruction holds. Moves on past it. */
const char *spirv_next_part(struct encoder *encoder, const char **text);
void spirv_describe_source(struct encoder *encoder);
/* An OpLine for the current place, unless the last one holds. */
void spirv_mark_line(struct encoder *encoder);

/* ---- debug_info.h has the rest of these. All but the first are for an encoder that has `debug`.
 */

void spirv_begin_debug_info(struct encoder *encoder);
/* After the label of its first block, and before its last return. */
void spirv_describe_function(struct encoder *encoder, const ssa_function *function);
void spirv_describe_function_end(struct encoder *encoder);
/* Before each instruction: what the variables hold by then, and if it has one, its place. */
void spirv_describe_value(struct encoder *encoder, ssa_id id, bool has_place);
/* The scope and the line of the current place. */
void spirv_describe_place(struct encoder *encoder);
void spirv_describe_globals(struct encoder *encoder);

/* ---- functions.c */

void spirv_encode_values(struct encoder *encoder, ssa_id first, ssa_id end);
void spirv_function(struct encoder *encoder, const ssa_function *function);

/* ---- Looking at operands */

static inline ssa_id
operand_of(const struct encoder *encoder, const ssa_value *value, uint32_t index)
{
    return ssa_operands(encoder->module, value)[index];
}

static inline const ssa_value *
operand_value(const struct encoder *encoder, const ssa_value *value, uint32_t index)
{
    return &encoder->module->values.items[operand_of(encoder, value, index)];
}

/* 0 for an operand that is left out. */
static inline spirv_id
operand_id(const struct encoder *encoder, const ssa_value *value, uint32_t index)
{
    return encoder->values[operand_of(encoder, value, index)].id;
}

static inline ir_flags
operand_flags(const struct encoder *encoder, const ssa_value *value, uint32_t index)
{
    return encoder->values[operand_of(encoder, value, index)].flags;
}

static inline void
push_operands(struct encoder *encoder, const ssa_value *value)
{
    uint32_t count = value->operand_count;
    VECTOR_RESERVE(encoder->arena, &encoder->scratch, count);
    uint32_t *words = encoder->scratch.items + encoder->scratch.count;
    const ssa_id *operands = ssa_operands(encoder->module, value);
    encoder->scratch.count += count;
    for (uint32_t i = 0; i < count; i++)
        words[i] = encoder->values[operands[i]].id;
}
