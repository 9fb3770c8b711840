/* Random shaders from a grammar. The seed decides all of one. */
#pragma once

#include "support/support.h"

/* In a rule, $ and a letter stand for another, and # for a number of the rule's own. */
struct rule {
    char letter;
    const char *const *choices;
    size_t count;
    size_t leaves; /* those before the empty line, which need no more depth */
};

/*
 * Among the statements, `s` is any statement, `L` one in the loop that counts n#, `S` one in a
 * switch, `c` a call and `j` a jump. The prologue defines SUM, of the variables, and CUT(), which
 * may keep an integer small.
 */
struct grammar {
    const struct rule *rules; /* with those for `i`, `e` and `v` */
    struct rule statements;
    const char *prologue;
    const char *variables; /* each function has its own, or else they are global */
};

/* Defines LAST(a, inout b, out v), which runs it all, and GLOBAL_SUM. It has no main(). */
const char *random_functions(struct arena *arena, const struct grammar *grammar, uint64_t seed);

/* Each with a new workbench. In the environment, SEED and COUNT choose other seeds. */
void for_each_seed(uint64_t count, void (*test)(uint64_t seed));

/* ---- random_compute.c */

enum { RANDOM_SHADER_WORDS = 4 * 16 };

/* A well-defined compute shader, on that many integers at binding 0. */
const char *random_shader(struct arena *arena, uint64_t seed);
/* What it is run on. */
void random_words(int32_t words[RANDOM_SHADER_WORDS], uint64_t seed);

/* ---- random_arithmetic.c */

struct numbers {
    int32_t data[4][4], results[2][4];
};

#define NUMBERS_IN_A_BUFFER                                                             \
    "layout(local_size_x = 1) in; layout(binding = 0) buffer Numbers { ivec4 data[4], " \
    "results[2]; };"

/* A shader for any stage, which works out `results` from `data`. The interface declares those. */
const char *random_arithmetic(struct arena *arena, const char *interface, uint64_t seed);
/* With no results yet. */
struct numbers random_numbers(uint64_t seed);
