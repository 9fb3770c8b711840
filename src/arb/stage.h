/* One stage on its way to text. generate.c has the order of the steps. */
#pragma once

#include "arb/arb.h"
#include "arb/graph.h"

enum { ARB_NOWHERE = -1 };

/* Parameters that follow one another, so that a vertex program can index them. */
struct arb_table {
    uint32_t first, count;      /* of its sources */
    const arb_vector *literals; /* or NULL if they are in program.local[] */
    uint32_t first_local;
    bool is_used, is_indexed;
    const char *name; /* in the text, once it is declared as a whole */
};

/* A register that can only be read. */
struct arb_source {
    const char *binding;     /* such as vertex.normal or state.fog.color */
    struct arb_table *table; /* in place of that */
    bool is_parameter;
    const char *name; /* in the text, once it is declared */
};

/* What GL counts as one uniform: a scalar, a vector, a matrix, a sampler, or an array of those. */
struct arb_uniform {
    const char *name;
    const ir_type *type;
    const ir_variable *variable; /* that it is, or is a part of */
    struct arb_table *table;     /* NULL for samplers */
    uint32_t first;              /* of its sources, or of its samplers */
    int32_t binding;             /* that the source gives to samplers, or ARB_NOWHERE */
    int32_t position;            /* its first local parameter or texture unit, or ARB_NOWHERE */
};

struct arb_sampler {
    const ir_type *type;
    bool is_used;
    uint32_t unit;
};

struct arb_output {
    const char *binding;
    arb_lane lanes[ARB_WIDTH]; /* ARB_UNDEFINED where it is not written */
};

/* The values that share a temporary, because an instruction reads or writes them together. */
struct arb_group {
    arb_vector members;
    bool is_fixed; /* each is in the component that its recipe names */
    uint32_t temporary;
};

struct arb_home {
    uint32_t group;
    uint8_t component;
};

struct arb_instruction {
    arb_opcode opcode;
    bool saturates;
    uint32_t sampler;
    arb_vector results;
    const struct arb_output *output; /* NULL if the results go to their homes */
    uint8_t components[ARB_WIDTH];   /* of the output, for each result */
    /* With ARB_SHAPE_EACH, each has a lane for each result. */
    arb_vector operands[ARB_MAX_OPERANDS];
    uint32_t phase, bundle, serial; /* what the schedule sorts by */
};

struct arb_stage {
    struct program *program;
    ir_shader *shader;
    struct arena *arena;
    arb_graph graph;

    /* From the walk */
    VECTOR(struct arb_source) sources;
    struct map sources_by_binding;
    VECTOR(struct arb_uniform) uniforms;
    VECTOR(struct arb_sampler) samplers;
    VECTOR(arb_lane) kills;    /* the fragment is dropped where one is below 0 */
    const arb_lane **lanes_of; /* by variable: the inputs and uniforms read, the outputs written */
    bool is_incomplete;        /* so its counts would mean nothing */

    /* From placing the interface */
    VECTOR(struct arb_output) outputs;
    int32_t **channels_of; /* by variable: where each component of a varying is, see varyings.c */
    bool lacks_room, is_position_invariant;
    struct text options, legend;

    /* From choosing instructions */
    VECTOR(struct arb_instruction) instructions;
    VECTOR(struct arb_group) groups;
    VECTOR(struct arb_home) homes; /* by value */
    struct code_counts counts;
};

static inline struct arb_home *
arb_home_of(const struct arb_stage *stage, arb_lane lane)
{
    return &stage->homes.items[lane / 2];
}

static inline struct arb_group *
arb_group_of(const struct arb_stage *stage, arb_lane lane)
{
    return &stage->groups.items[arb_home_of(stage, lane)->group];
}

static inline bool
arb_is_texture_instruction(arb_opcode opcode)
{
    return opcode >= ARB_TEX;
}

#define FOR_EACH_TEMPORARY_READ(lane, stage, instruction)                \
    for (arb_lane lane, at = 0; at < ARB_MAX_OPERANDS * ARB_WIDTH; at++) \
        if (arb_is_computed(&(stage)->graph,                             \
                            (lane) =                                     \
                                (instruction)->operands[at / ARB_WIDTH].lanes[at % ARB_WIDTH]))

/* ---- sources.c */

/* The source with this binding. */
uint32_t arb_source_for(struct arb_stage *stage, const char *binding, bool is_parameter);
struct arb_table *arb_add_table(struct arb_stage *stage, uint32_t count);
/* The size of the scalar, vector or column that has the component at `offset` within the type. */
unsigned arb_row_width(const ir_type *type, uint32_t offset);
/* How many of those a type has: each takes a register. Samplers take none. */
uint32_t arb_row_count(const ir_type *type);
/* Notes in the text's comments that `name` is at `where`. */
void arb_explain(struct arb_stage *stage, const char *kind, const ir_type *type, const char *name,
                 const char *where);
/* `name[3]`, or `name[3..5]`. */
const char *arb_span(struct arena *arena, const char *name, uint32_t first, uint32_t count);

/* ---- walk.c */

void arb_walk(struct arb_stage *stage);

/* ---- uniforms.c and state.c */

/* A sampler's lane is a constant: its index among the stage's samplers. */
void arb_read_uniform(struct arb_stage *stage, const ir_variable *variable, arb_lane *lanes);
/* For one element of a built-in uniform, or a member of that. False if it has no binding. */
bool arb_read_state(struct arb_stage *stage, const char *name, uint32_t element, const char *member,
                    const ir_type *type, arb_lane *lanes);
/* Gives those that are used their local parameters and texture units. */
void arb_place_uniforms(struct arb_stage *stage);
void arb_reflect_uniforms(const struct arb_stage *stage, struct reflection *reflection);

/* ---- ends.c: the attributes and the fragment's results. varyings.c: what lies between. */

/* Of a built-in variable: whether the machine has it. */
bool arb_is_old_end(const ir_variable *variable);
bool arb_is_old_varying(const ir_variable *variable);

void arb_read_attribute(struct arb_stage *stage, const ir_variable *variable, arb_lane *lanes);
void arb_place_attributes(struct arb_stage *stage);
void arb_place_results(struct arb_stage *stage);
void arb_write_output(struct arb_stage *stage, const char *binding, unsigned component,
                      arb_lane lane);
/* Whether any component of an input is needed, once the uses are counted. */
bool arb_is_read(const struct arb_stage *stage, const ir_variable *input);

void arb_read_varying(struct arb_stage *stage, const ir_variable *variable, arb_lane *lanes);
void arb_place_varying_inputs(struct arb_stage *stage);
/* `reader` has been through its steps, and is NULL if there is no fragment shader. */
void arb_place_varying_outputs(struct arb_stage *stage, const struct arb_stage *reader);

/* ---- select.c, schedule.c, registers.c and print.c */

void arb_select_instructions(struct arb_stage *stage);

enum arb_order {
    ARB_FEWEST_INDIRECTIONS, /* each texture instruction as early as it can be */
    ARB_AS_WRITTEN,          /* which mostly takes fewer temporaries */
};

/* Sorts the instructions. This and the next can be run again, for another order. */
void arb_schedule(struct arb_stage *stage, enum arb_order order);
/* Counts the temporaries and the indirections. */
void arb_allocate_registers(struct arb_stage *stage);
/* Puts an ARL wherever the address changes. Comes between those two. */
void arb_load_addresses(struct arb_stage *stage);
/* Counts the parameters. */
void arb_print(struct arb_stage *stage, struct text *text);
