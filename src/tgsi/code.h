/*
 * The machine's instructions, on as many registers as they like.
 *
 * A value is a list of lanes, each of which says where one scalar is. So a swizzle, a constructor,
 * a negation or a load of a uniform makes no instruction. Only when an instruction needs lanes of
 * several registers in one operand are they moved together.
 */
#pragma once

#include "tgsi/opcodes.def"
#include "util/diagnostics.h"
#include "util/map.h"
#include "util/text.h"

enum { TGSI_WIDTH = 4, TGSI_WORD_SIZE = 4, TGSI_MOST_OPERANDS = 5 };

typedef enum tgsi_opcode {
#define X(name, ...) TGSI_##name,
    TGSI_OPCODES(X)
#undef X
        TGSI_OPCODE_COUNT,
} tgsi_opcode;

/* How the channels of a result come from those of the operands. */
typedef enum tgsi_shape {
    TGSI_SHAPE_EACH,   /* each from the same channel */
    TGSI_SHAPE_SCALAR, /* one, which may be any, from scalars */
    TGSI_SHAPE_DOT,    /* one, which may be any, from vectors */
    TGSI_SHAPE_FIXED,  /* each channel has its own meaning */
    TGSI_SHAPE_WHOLE,  /* the same, and none can be left out */
    TGSI_SHAPE_DOUBLE, /* as WHOLE, for one scalar */
} tgsi_shape;

typedef enum tgsi_trait {
    TGSI_TAKES_REALS = BIT(0), /* so an operand may be negated, or its absolute value */
    TGSI_GIVES_REALS = BIT(1), /* so it may saturate */
    TGSI_GIVES_WIDE = BIT(2),
    TGSI_TO_TEMPORARY = BIT(3), /* it cannot write an output */
    TGSI_HAS_EFFECT = BIT(4),
    TGSI_ENDS_BLOCK = BIT(5), /* control may part or meet at it, or outputs be seen */
    TGSI_OPENS = BIT(6),
    TGSI_CLOSES = BIT(7),
} tgsi_trait;

typedef struct tgsi_opcode_info {
    char name[16];
    uint8_t shape, traits;
} tgsi_opcode_info;

extern const tgsi_opcode_info tgsi_opcode_infos[TGSI_OPCODE_COUNT];

typedef enum tgsi_file {
    /* These three are virtual, until they are given channels of a TEMP. */
    TGSI_VALUE,   /* each channel is written by one instruction, and all within one block */
    TGSI_JOINED,  /* it is written on several ways, and read after they meet */
    TGSI_CARRIED, /* from one round of a loop to the next */
    TGSI_TEMP,
    TGSI_IN,
    TGSI_SV,
    TGSI_OUT,
    TGSI_CONST,
    TGSI_ADDR,
    TGSI_SAMP,
    TGSI_IMAGE,
    TGSI_BUFFER,
    TGSI_MEMORY,
    TGSI_FILE_COUNT,
} tgsi_file;

typedef struct tgsi_register tgsi_register;

typedef enum tgsi_lane_kind {
    TGSI_UNUSED,
    TGSI_CHANNEL,
    /* An immediate. Which of the two only matters to the reader of the text. */
    TGSI_INTEGER,
    TGSI_REAL,
} tgsi_lane_kind;

typedef struct tgsi_lane {
    union {
        tgsi_register *in;
        uint64_t bits;
    };
    uint8_t kind; /* tgsi_lane_kind */
    uint8_t channel;
    bool is_wide; /* a double, which also takes the channel after this even one */
    bool is_negated, is_absolute;
    bool is_undefined; /* an immediate that could be anything */
} tgsi_lane;

/* All the scalars of a value, even of an aggregate. */
typedef struct tgsi_vector {
    const tgsi_lane *lanes;
    uint32_t count;
} tgsi_vector;

/* What the text calls a register. */
typedef struct tgsi_name {
    uint8_t file;   /* tgsi_file */
    bool has_outer; /* a first index: the buffer of a constant, or the vertex */
    uint32_t outer, index;
    uint32_t array;               /* the number of the TEMP's array, or 0 */
    tgsi_lane address;            /* is added to the vertex, or else to the index */
    const struct tgsi_port *port; /* of an input or an output, in place of the index */
} tgsi_name;

struct tgsi_register {
    tgsi_name name;
    uint8_t width;       /* the channels that a virtual one was made with */
    bool is_pinned;      /* its channels cannot change places */
    bool is_awkward;     /* only a COPY can read or write it */
    bool takes_moves;    /* of an output: no other instruction can write it */
    uint32_t definition; /* 1 + the instruction that writes all of a value, channel by channel */

    /* For the passes. Positions count instructions from 1. */
    uint8_t live;      /* a bit for each channel that is needed */
    bool is_temporary; /* it cannot become an output */
    uint8_t
        overwritten; /* of an output: the channels that are written again before they are seen */
    uint32_t block;  /* for which that holds */
    uint32_t reads, born, first, last;
    uint32_t written_at[TGSI_WIDTH], read_at[TGSI_WIDTH];
    tgsi_register *home;          /* the register that it has become a part of, or NULL */
    uint8_t channels[TGSI_WIDTH]; /* in that */
};

/* An input, an output or a system value. It gets its number once all are known. */
typedef struct tgsi_port {
    uint8_t file, semantic;
    uint32_t index, number;
    uint64_t order, flags; /* ir_flags */
    uint32_t stream;
    bool is_per_vertex;
} tgsi_port;

/* Its lanes are immediates, or of one register with the same modifiers. None is wide. */
typedef struct tgsi_operand {
    tgsi_lane lanes[TGSI_WIDTH];
    bool is_double; /* the lanes are the two halves of one, twice */
} tgsi_operand;

typedef struct tgsi_instruction {
    uint8_t opcode; /* tgsi_opcode */
    uint8_t mask, operand_count;
    bool saturates, is_precise;
    bool has_offset; /* as its last operand, which the text has after the suffix */
    tgsi_register *target;
    tgsi_operand *operands;
    const char *suffix; /* such as the kind of texture, or NULL */
} tgsi_instruction;

typedef struct tgsi_code {
    struct arena *arena;
    struct diagnostics *diagnostics;
    VECTOR(tgsi_instruction) instructions;
    struct map named;     /* the registers that are not virtual */
    uint32_t temporaries; /* the arrays come first */
    bool has_integers;
    /* While instructions are added */
    source_place place;
    bool is_precise;
    uint32_t block, depth;
    tgsi_lane address;      /* what ADDR[0].x holds */
    uint32_t address_depth; /* at which that was loaded */
} tgsi_code;

static inline bool
tgsi_has(const tgsi_instruction *instruction, tgsi_trait trait)
{
    return tgsi_opcode_infos[instruction->opcode].traits & trait;
}

static inline tgsi_shape
tgsi_shape_of(tgsi_opcode opcode)
{
    return tgsi_opcode_infos[opcode].shape;
}

static inline bool
tgsi_is_virtual(const tgsi_register *in)
{
    return in && in->name.file <= TGSI_CARRIED;
}

static inline bool
tgsi_is_immediate(tgsi_lane lane)
{
    return lane.kind >= TGSI_INTEGER;
}

/* NULL for an immediate, or a lane that is not used. */
static inline tgsi_register *
tgsi_register_of(tgsi_lane lane)
{
    return lane.kind == TGSI_CHANNEL ? lane.in : NULL;
}

static inline tgsi_lane
tgsi_channel(tgsi_register *in, unsigned channel)
{
    return (tgsi_lane){.in = in, .kind = TGSI_CHANNEL, .channel = (uint8_t)channel};
}

static inline tgsi_vector
tgsi_slice(tgsi_vector whole, uint32_t first, uint32_t count)
{
    return (tgsi_vector){whole.lanes + first, count};
}

/* A scalar stands for as many as are needed. */
static inline tgsi_lane
tgsi_lane_at(tgsi_vector vector, uint32_t index)
{
    return vector.lanes[vector.count == 1 ? 0 : index];
}

static const tgsi_vector tgsi_nothing = {NULL, 0};

/* ---- lanes.c. None of these makes an instruction. */

/* Unused ones, for the caller to fill. */
tgsi_lane *tgsi_new_lanes(tgsi_code *code, uint32_t count);
tgsi_vector tgsi_scalar(tgsi_code *code, tgsi_lane lane);
tgsi_vector tgsi_integer(tgsi_code *code, uint32_t value);
tgsi_vector tgsi_real(tgsi_code *code, float value);
/* The same one for the same name. */
tgsi_register *tgsi_named(tgsi_code *code, const tgsi_name *name);
/* The first channels of a register. */
tgsi_vector tgsi_channels(tgsi_code *code, tgsi_register *in, unsigned count);
/* In new virtual registers. */
tgsi_vector tgsi_new(tgsi_code *code, tgsi_file file, uint32_t count, bool is_wide);
tgsi_vector tgsi_new_like(tgsi_code *code, tgsi_file file, tgsi_vector model);
/* These two take floats, and the first also doubles that are immediates. */
tgsi_vector tgsi_negated(tgsi_code *code, tgsi_vector vector);
tgsi_vector tgsi_absolute(tgsi_code *code, tgsi_vector vector);
/* With each double as its two halves, the low one first. */
tgsi_vector tgsi_words(tgsi_code *code, tgsi_vector vector);
bool tgsi_are_same(tgsi_lane a, tgsi_lane b);
/* Whether one operand can have both. */
bool tgsi_go_together(tgsi_lane a, tgsi_lane b);
/* The first lane that is used. */
tgsi_lane tgsi_first_used(const tgsi_operand *operand);

/* ---- emit.c */

#define TGSI_OPERANDS(...) \
    (const tgsi_vector[]){__VA_ARGS__}, sizeof((tgsi_vector[]){__VA_ARGS__}) / sizeof(tgsi_vector)

/*
 * One instruction, and whatever has to bring its operands into place. The target is within one
 * register, or tgsi_nothing. The result is valid until the next is made.
 */
tgsi_instruction *tgsi_emit(tgsi_code *code, tgsi_opcode opcode, tgsi_vector target,
                            const tgsi_vector *operands, unsigned count);
/* One with no operand. */
void tgsi_mark(tgsi_code *code, tgsi_opcode opcode);
void tgsi_open_if(tgsi_code *code, tgsi_vector condition);
/* As many instructions as it takes to apply the opcode to each lane, into new registers. */
tgsi_vector tgsi_apply(tgsi_code *code, tgsi_opcode opcode, const tgsi_vector *operands,
                       unsigned count);
#define TGSI(code, opcode, ...) tgsi_apply(code, TGSI_##opcode, TGSI_OPERANDS(__VA_ARGS__))

void tgsi_move(tgsi_code *code, tgsi_vector to, tgsi_vector from);
tgsi_vector tgsi_copy(tgsi_code *code, tgsi_vector from);
/* As it is, if one operand can have it; or else a copy. */
tgsi_vector tgsi_gather(tgsi_code *code, tgsi_vector vector);
tgsi_vector tgsi_saturate(tgsi_code *code, tgsi_vector vector);
/*
 * If one instruction that is not precise made all these lanes, each from the same of its operands:
 * its opcode, with those. Or else TGSI_NOP.
 */
tgsi_opcode tgsi_definition(tgsi_code *code, tgsi_vector vector,
                            tgsi_vector operands[TGSI_MOST_OPERANDS]);

/* ---- The passes over the whole, in their order */

/* Drops the instructions and the channels that nothing needs. */
void tgsi_sweep(tgsi_code *code);
/* Has instructions write straight to where their results are moved, and saturate them. */
void tgsi_coalesce(tgsi_code *code);
/* Gives each virtual register channels of a TEMP. */
void tgsi_allocate(tgsi_code *code);
/* For those two: puts each register's home in its place, and drops the instructions that are NOP.
 */
void tgsi_rename(tgsi_code *code);

struct tgsi_listing {
    struct text immediates, instructions;
    uint32_t immediate_count, operand_count;
    bool has_address;
};

struct tgsi_listing tgsi_print(const tgsi_code *code);
