/* For a cross build whose target has no Vulkan: a test is skipped when it comes to run a shader. */
#include "support/tracer.h"

uint64_t
storage_address(void)
{
    skip();
    return 0;
}

uint64_t
scene_address(void)
{
    skip();
    return 0;
}

void
run_compute(struct code code UNUSED, const struct run *run UNUSED)
{
    skip();
}

void
run_graphics(struct code vertex UNUSED, struct code fragment UNUSED, const struct run *run UNUSED,
             float pixels[PICTURE_SIZE][PICTURE_SIZE][4] UNUSED)
{
    skip();
}

void
run_meshes(struct code task UNUSED, struct code mesh UNUSED, struct code fragment UNUSED,
           const struct run *run UNUSED, float pixels[PICTURE_SIZE][PICTURE_SIZE][4] UNUSED)
{
    skip();
}

void
run_queries(struct code compute UNUSED, const struct run *run UNUSED)
{
    skip();
}

void
run_rays(const struct code codes[ROLES] UNUSED, const struct run *run UNUSED)
{
    skip();
}
