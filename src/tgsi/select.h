/* What the parts of instruction selection share. It goes once through the values of main(). */
#pragma once

#include "tgsi/code.h"
#include "tgsi/semantics.def"
#include "tgsi/tgsi.h"

/* In the order in which ports are numbered. */
typedef enum tgsi_semantic {
#define X(id, ...) TGSI_SEMANTIC_##id,
    TGSI_SEMANTICS(X)
#undef X
} tgsi_semantic;

/* Where a variable is. */
typedef struct tgsi_storage {
    const ir_variable *variable;
    uint8_t file;     /* tgsi_file */
    uint8_t semantic; /* tgsi_semantic, of an input or an output */
    bool is_compact;  /* the elements of its array lie in one channel after another */
    uint32_t slot;    /* the first sampler, image, buffer or buffer of constants; a TEMP's array */
    uint32_t offset;  /* in words of 32 bits */
    /* Stands in for an input or an output that the code cannot use as it would like to. */
    struct tgsi_storage *shadow;
    /* Is written along with an output that cannot be read, and is read in its place. */
    const struct tgsi_storage *mirror;
    bool is_read, is_indexed, is_interpolated, is_used;
} tgsi_storage;

/* An index that is not known, and that the machine cannot add to an address. */
typedef struct tgsi_choice {
    const struct tgsi_choice *next;
    tgsi_vector index;
    uint32_t count, slot_stride, word_stride;
} tgsi_choice;

/* What a pointer points to. */
typedef struct tgsi_place {
    const tgsi_storage *storage;
    const ir_type *type;
    ir_flags flags; /* of the variable, and of the members on the way */
    uint32_t slot, offset;
    uint32_t row_stride; /* in words, of a column of a row-major matrix; or else 0 */
    bool lacks_vertex, has_vertex;
    uint32_t vertex;
    tgsi_lane address; /* is added to the vertex, the register or the byte */
    const tgsi_choice *choices;
} tgsi_place;

/* Compares a number with many, four at a time. */
typedef struct tgsi_matcher {
    tgsi_vector number, labels;
    tgsi_vector matches; /* of the latest four */
} tgsi_matcher;

/* What a jump can leave: a loop, a `switch`, or a round of a loop that has a `continue`. */
struct tgsi_frame {
    ssa_kind kind;    /* SSA_LOOP, SSA_SWITCH or SSA_CONTINUE */
    bool is_loop;     /* of the machine */
    tgsi_vector flag; /* is set by a jump that goes further out */
    bool is_passed;   /* by such a jump */
    /* Of a switch */
    const ir_case *next_case;
    tgsi_matcher matcher;
    uint32_t next_label;
    tgsi_vector runs; /* whether the current case does, or tgsi_nothing if that needs no UIF */
};

struct tgsi_copy {
    struct tgsi_copy *next;
    ssa_id phi, value;
};

/* What the selector knows of an SSA value. */
struct tgsi_value {
    tgsi_vector lanes;
    const tgsi_place *place; /* of a pointer, a sampler or an image */
    tgsi_storage *storage;   /* of a variable */
    uint32_t uses;
    struct tgsi_copy *copies; /* to phis, on the edges that leave from this marker */
    bool opens_round;         /* the first statement of a loop that has a `continue` in it */
    bool is_last;             /* a `break` after which its switch has nothing more to run anyway */
    bool is_left_early;       /* a switch with any other */
};

struct selector {
    struct tgsi_program *shared;
    struct program *program;
    const ssa_module *module;
    const ir_shader *shader;
    struct arena *arena;
    tgsi_code *code;
    struct tgsi_value *values; /* by id */
    VECTOR(struct tgsi_frame) frames;
    bool is_reached;
    bool fuses;                /* not where another shader must work out the same to the bit */
    bool has_unsigned_extreme; /* an atomicMin() or atomicMax() of uints in memory */
    struct map products;       /* of an index and a stride */

    /* For the declarations */
    VECTOR(tgsi_storage *) storages;
    VECTOR(tgsi_port *) ports;
    struct map ports_by_name;
    struct text resources, arrays;
    uint32_t array_count, sampler_count, block_count, constant_count, shared_words;
};

static inline const ssa_value *
tgsi_ssa(const struct selector *selector, ssa_id id)
{
    return &selector->module->values.items[id];
}

static inline ssa_id
tgsi_operand_id(const struct selector *selector, const ssa_value *value, uint32_t index)
{
    return ssa_operands(selector->module, value)[index];
}

#define TGSI_REFUSE(selector, ...) \
    link_refuse((selector)->program, (selector)->code->place, __VA_ARGS__)

/* ---- select.c */

void tgsi_select(struct selector *selector);
tgsi_vector tgsi_lanes_of(struct selector *selector, ssa_id id);
/* tgsi_nothing for one that is left out. */
tgsi_vector tgsi_argument(struct selector *selector, const ssa_value *value, uint32_t index);

/* ---- refusals.c. Each reports what the machine cannot do, and then returns false. */

bool tgsi_check_shader(struct program *program, const ir_shader *shader);
/* With no selector, it only says whether. */
bool tgsi_check_type(struct selector *selector, const ir_type *type);
bool tgsi_check_variable(struct selector *selector, const ir_variable *variable);
bool tgsi_check_texture(struct selector *selector, const ssa_value *texture);
bool tgsi_check_texel(struct selector *selector, const ssa_value *texel_pointer);
_Noreturn void tgsi_refuse_ports(struct selector *selector);
void tgsi_refuse_intrinsic(struct selector *selector, const ir_intrinsic_info *info);

/* ---- survey.c and flow.c */

void tgsi_survey_flow(struct selector *selector);
/* Before any value. */
void tgsi_open_round(struct selector *selector, ssa_id id);
/* For a marker. Returns the last value that it has dealt with. */
ssa_id tgsi_select_flow(struct selector *selector, ssa_id id);

/* ---- operations.c */

tgsi_vector tgsi_select_operation(struct selector *selector, const ssa_value *value);
/* What has some bit set if the bool is true, or with `is_negated` if it is false. */
tgsi_vector tgsi_condition(tgsi_code *code, tgsi_vector truth, bool is_negated);
tgsi_vector tgsi_bool_to_real(tgsi_code *code, tgsi_vector truth);
/* Joins the bools with AND or OR. */
tgsi_vector tgsi_reduce(tgsi_code *code, tgsi_opcode opcode, tgsi_vector truths);
/* With the labels 0, 1, 2 and so on. */
tgsi_matcher tgsi_index_matcher(tgsi_code *code, tgsi_vector index, uint32_t count);
/* Whether the number is this one of the labels. They have to be asked for in order. */
tgsi_vector tgsi_match(tgsi_code *code, tgsi_matcher *matcher, uint32_t label);
/* Takes doubles too. */
tgsi_vector tgsi_choose(tgsi_code *code, tgsi_vector condition, tgsi_vector if_true,
                        tgsi_vector if_false);

/* ---- places.c */

tgsi_place tgsi_place_of(const tgsi_storage *storage, glir_stage stage);
tgsi_place tgsi_step(const tgsi_place *whole, uint32_t index);
const tgsi_place *tgsi_access(struct selector *selector, const ssa_value *access);

typedef tgsi_vector tgsi_action(struct selector *selector, const tgsi_place *place,
                                const ssa_value *value);
/* Has the action work on the place. If that has choices, each way gets an `if` of its own. */
tgsi_vector tgsi_act(struct selector *selector, const tgsi_place *place, tgsi_action *action,
                     const ssa_value *value);

/* ---- memory.c. The places have no choices. */

tgsi_vector tgsi_load(struct selector *selector, const tgsi_place *place);
void tgsi_store(struct selector *selector, const tgsi_place *place, tgsi_vector value);
/* The channels of a scalar or a vector that is in registers. */
tgsi_vector tgsi_locate(struct selector *selector, const tgsi_place *place);
/* Makes the ports of all its parts. */
void tgsi_touch(struct selector *selector, const tgsi_place *place);
/* A sampler, an image or a buffer as an operand, or its first channels as a target. */
tgsi_vector tgsi_resource(struct selector *selector, const tgsi_place *place, unsigned count);
tgsi_vector tgsi_byte_address(struct selector *selector, const tgsi_place *place);
tgsi_action tgsi_array_length;

/* ---- intrinsics.c */

tgsi_vector tgsi_select_intrinsic(struct selector *selector, const ssa_value *value);

/* ---- textures.c */

tgsi_action tgsi_select_texture;
const char *tgsi_texture_target(const ir_type *type);
/* The target and the format, as an instruction or a declaration ends with them. */
const char *tgsi_image_suffix(struct selector *selector, const tgsi_storage *image);

/* ---- variables.c */

/* Finds out how each variable is used, gives it its storage, and its first value. */
void tgsi_place_variables(struct selector *selector);
/* Writes the outputs that have a shadow. */
void tgsi_flush_outputs(struct selector *selector);

/* ---- ports.c */

/* The length of gl_ClipDistance or gl_CullDistance, or 0. */
uint32_t tgsi_distance_count(const ir_shader *shader, ir_mode mode, ir_system_value value);
/* False if the machine has no such input or output. */
bool tgsi_place_port(struct selector *selector, tgsi_storage *storage);
/* The first GENERIC after those of the stage's varyings. */
uint32_t tgsi_first_spare(struct program *program, const ir_shader *shader);
/* The register that holds this word of the place's storage. */
tgsi_register *tgsi_port_register(struct selector *selector, const tgsi_place *place,
                                  uint32_t word);
/* All of an input that takes instructions to work out, or else tgsi_nothing. */
tgsi_vector tgsi_derived_input(struct selector *selector, const tgsi_storage *storage);
tgsi_action tgsi_interpolate;
/* Also gives them their numbers. */
void tgsi_declare_ports(struct selector *selector, struct text *out);

/* ---- properties.c and reflect.c */

void tgsi_print_header(const struct selector *selector, struct text *out);
void tgsi_reflect(struct selector *selector, struct reflection *reflection);
