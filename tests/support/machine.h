/* The legacy backend's tests: compiling for it, and a machine that runs its arithmetic. */
#pragma once

#include "support/support.h"
#include "util/atom.h"

/* A test whose workbench has the target ARB. */
#define FOR_ARB(test) cmocka_unit_test_setup_teardown(test, open_arb_workbench, close_workbench)
int open_arb_workbench(void **state);

/* Its instructions alone, on one line. */
const char *arb_code(glir_stage stage, const char *source);
/* A count of a stage, such as "temporaries". */
int arb_count(glir_stage stage, const char *source, const char *name);

struct machine {
    struct atom_table names;
    struct map registers;
    bool is_vertex, is_killed;
    int address;
};

struct machine *new_machine(void);
/* Four floats, by a name such as "program.local[2]". They start as NaN, and never move. */
float *register_of(struct machine *machine, const char *name);
void set_register(struct machine *machine, const char *name, const float values[4]);
/* Fails the test on an instruction that the stage does not have, and on a texture. */
void run_program(struct machine *machine, const char *text);
