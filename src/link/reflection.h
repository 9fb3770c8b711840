/* The resources of a program, as glGetProgramResource*() describes them. */
#pragma once

#include "link/program.h"

enum {
    INTERFACE_COUNT = GLIR_INTERFACE_UNUSED_UNIFORM + 1,
    PROPERTY_COUNT = GLIR_PROPERTY_CODE_STREAM + 1,
    NO_VALUE = -1,
};

struct glir_resource {
    const char *name, *type_name;
    int32_t properties[PROPERTY_COUNT];
    int32_t slots[GLIR_STAGE_COMPUTE + 1]; /* in the TGSI of each stage */
    VECTOR(int32_t) members;
    const void *initial_value;
    size_t initial_size;
    uint32_t element; /* among the samplers or blocks of its name, were their arrays one */
};

#define PROPERTY(resource, name) ((resource)->properties[GLIR_PROPERTY_##name])

/* Points at nothing outside its arena, so that it can outlive the program. */
struct reflection {
    struct arena *arena;
    VECTOR(glir_resource) lists[INTERFACE_COUNT];
    uint32_t count;
};

/* Before the inputs and outputs are numbered. GL tells nothing of the varyings' numbers. */
void reflect_note_locations(struct program *program);

/* Lists the resources, while the program still is as its source declared it. */
void reflect_program(struct program *program, struct reflection *reflection);

/* Adds where each went, once the program is as the code will have it. */
void reflect_places(struct program *program, struct reflection *reflection);

/* Valid until the next is added to that interface. */
glir_resource *reflection_add(struct reflection *reflection, glir_interface interface,
                              const char *name);

/* NO_VALUE for the types that only Vulkan has. */
int32_t gl_type_of(const ir_type *type);
