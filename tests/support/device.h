/* Runs shaders on lavapipe, Mesa's Vulkan driver for the processor. */
#pragma once

#include "support/support.h"

enum { PICTURE_SIZE = 4 };

/*
 * Every shader sees, in set 0:
 *   binding 0, a storage buffer: `storage`
 *   binding 1, a uniform buffer: `uniforms`, which are the push constants too
 *   binding 2, a sampler2D of PICTURE_SIZE squared texels: (x, y, x + 4 * y, 1), not filtered
 *   binding 3, an r32ui image2D of that size that starts as zeroes
 */
struct run {
    void *storage; /* goes in, and comes back */
    size_t storage_size;
    const void *uniforms;
    size_t uniforms_size;
    const uint32_t *specializations; /* by constant_id */
    uint32_t specialization_count;
    const float (*attributes)[3][4]; /* by location and then vertex */
    uint32_t attribute_count;
    uint32_t first_vertex, first_instance;
    bool draws_points;
    uint32_t workgroups; /* 0 counts as 1 */
};

struct code {
    const void *words;
    size_t size;
};

static inline struct code
code_of(const glir_result *result)
{
    return (struct code){glir_result_data(result), glir_result_size(result)};
}

/* Where `storage` lies on the device. */
uint64_t storage_address(void);

void run_compute(struct code code, const struct run *run);

/* Draws three vertices into a picture that starts as -1 everywhere. `pixels` is by row, then
 * column. */
void run_graphics(struct code vertex, struct code fragment, const struct run *run,
                  float pixels[PICTURE_SIZE][PICTURE_SIZE][4]);
/* The same with `workgroups` of a task shader. Only the newer lavapipe has these stages. */
void run_meshes(struct code task, struct code mesh, struct code fragment, const struct run *run,
                float pixels[PICTURE_SIZE][PICTURE_SIZE][4]);
