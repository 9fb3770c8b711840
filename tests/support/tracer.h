/* Traces rays on the newer lavapipe. */
#pragma once

#include "support/device.h"

/*
 * Beside set 0, every shader sees the scene at binding 0 of set 1. A ray from (1, 2, 0) along z
 * meets at 2 and at 3, the triangles 0 and 1 of instance 0, whose custom index is 7 and whose mask
 * is 1. They have the corners (0, 0), (4, 0) and (0, 4), are not opaque, and take the first hit
 * group. from 5 to 6, the box of instance 1, whose custom index is 9 and whose mask is 2. It takes
 * the second. Each instance is moved along z by its nearest distance.
 */
enum ray_role {
    RAY_GENERATION,
    MISS,
    CALLABLE,
    CLOSEST_HIT, /* of both groups */
    ANY_HIT,     /* likewise */
    INTERSECTION,
    ROLES,
};

uint64_t scene_address(void);
void run_queries(struct code compute, const struct run *run);
/* Launches one invocation. The shader record of the nth group, in the order above, holds the int
 * 100 + n. */
void run_rays(const struct code codes[ROLES], const struct run *run);
