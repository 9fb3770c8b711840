/*
 * Compute shaders that run as SPIR-V 1.0 and as 1.6, at -O0 and at -O, and give the same each time.
 */
#pragma once

#include "support/device.h"

enum { SLOTS = 32 }; /* the length of `results` */

/* `one` is 1, but not to the compiler. Each put() gives one result. */
#define COMPUTE_WITH(directives, ...) "#version 450\n" directives RESULTS_BUFFER #__VA_ARGS__
#define COMPUTE(...) "#version 450\n" RESULTS_BUFFER #__VA_ARGS__
#define RESULTS_BUFFER                                                          \
    "layout(binding = 0) buffer Data { int one; int count; int results[]; };\n" \
    "void put(int x) { results[atomicAdd(count, 1)] = x; }\n"

/* `expected` is what the storage holds afterwards. */
void run_each_build(const char *source, struct run run, const void *expected);
void expect_results(const char *source, struct run run, const int32_t *results, size_t count);

#define RESULTS(...) (const int32_t[]){__VA_ARGS__}, COUNT_OF(((const int32_t[]){__VA_ARGS__}))
#define EXPECT(source, ...) expect_results(source, (struct run){0}, RESULTS(__VA_ARGS__))
