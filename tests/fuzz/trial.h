/*
 * What the fuzzers do with an input, and what must come of it: a clear refusal, or code that
 * spirv-val takes. With --enable-validation, the IR validator also runs after every pass.
 *
 * An input is made of parts. Each starts with a line such as `@frag gl`: a stage's ending, and then
 * any of these words, in this order: `gl` (the source is for GL), `relaxed`, `glslang` (with its
 * options), `separable` and `capture=NAME`.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct verdict {
    bool has_code;       /* for one target at least */
    bool may_be_invalid; /* the input has SPIR-V of its own, which glir passes on */
    char refusals[1024]; /* the first error of each way of compiling that gave one */
    char fault[1024];    /* what glir did wrong, or empty */
};

typedef void trial(const char *input, size_t size, struct verdict *verdict);

/* The first part is a shader, and the last is what it includes. */
trial try_compiling;
/* Each part is a shader of one program. */
trial try_linking;
/* The input is IR text, and has no parts. */
trial try_reading_ir;
