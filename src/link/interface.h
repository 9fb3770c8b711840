/* Which locations the inputs or the outputs of one stage take up. */
#pragma once

#include "link/program.h"

struct interface {
    struct program *program;
    const ir_shader *shader;
    ir_mode mode;
    struct map occupants;      /* by location and index */
    bool counts_patches_apart; /* as OpenGL can */
};

struct interface interface_of(struct program *program, const ir_shader *shader, ir_mode mode);

/* The type that takes up locations: without the dimensions that count vertices and views. */
const ir_type *interface_type(const ir_shader *shader, const ir_variable *variable);

uint32_t interface_location_count(const struct interface *interface, const ir_variable *variable);

/* Reports it if the variable overlaps another. Returns false if it has no location yet. */
bool interface_place(struct interface *interface, const ir_variable *variable);

/* Whether the variable could go there. It may share locations only if `packs`. */
bool interface_has_room(struct interface *interface, const ir_variable *variable, uint32_t location,
                        uint32_t component, bool packs);

/* One more than the last location that the variable takes. */
uint64_t interface_end(const struct interface *interface, const ir_variable *variable);
