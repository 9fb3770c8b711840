/* A program on its way through the linker. A shader that is compiled alone is one too. */
#pragma once

#include "glsl/language/device_limits.h"
#include "glsl/language/language.h"
#include "glsl/language/overrides.h"
#include "util/atom.h"
#include "util/limits.h"
#include "util/text.h"
#include "visitors/visitors.h"

/* What glBindAttribLocation() or glBindFragDataLocationIndexed() asked for. */
struct link_binding {
    const char *name;
    ir_mode mode;
    uint32_t location, index;
};

enum {
    LINK_STATE_COUNT = GLIR_STATE_KEPT_OUTPUTS + 1,
    LINK_OPTION_COUNT = GLIR_PROGRAM_SHARED_AS_STD430 + 1,
};

/* What the application says about a program before it is linked. */
struct link_request {
    const struct link_binding *bindings; /* of two for one name, the later holds */
    size_t binding_count;
    const char *const *captured;
    size_t captured_count;
    bool captures_separately;
    bool is_separable;
    uint32_t states[LINK_STATE_COUNT];   /* by glir_state */
    uint32_t options[LINK_OPTION_COUNT]; /* by glir_program_option */
    ir_shadow_swizzle *swizzles;         /* one at most for a location */
    size_t swizzle_count;
};

/* An output, and the input of the next stage that it feeds. */
struct link_pair {
    glir_stage producer;
    ir_variable *output, *input;
};

/* A uniform or a block, with its declaration in each stage that has one. */
struct link_uniform {
    ir_variable *first, *in[IR_STAGE_END];
};

struct link_uniforms {
    struct link_uniform *items;
    uint32_t count, capacity;
};

/* What goes into a transform feedback buffer. */
struct link_capture {
    const char *name;
    const ir_type *type; /* NULL for gl_NextBuffer and gl_SkipComponents */
    uint32_t buffer, offset, skipped;
    const ir_variable *output;
};

/* A stage's subroutines, as they were before they were lowered. */
struct link_subroutines {
    VECTOR(const ir_variable *) uniforms;
    VECTOR(ir_function) functions;
};

enum { BINDING_KIND_COUNT = GLIR_BINDING_ACCELERATION_STRUCTURE + 1 };

struct binding_bases {
    uint32_t of[IR_STAGE_END][BINDING_KIND_COUNT];
};

struct program {
    struct arena *arena;
    struct diagnostics *diagnostics;
    const struct device_limits *limits;
    const struct binding_bases *binding_bases;
    const struct override *overrides;
    uint32_t uniform_base;
    struct link_request request;
    struct atom_table names;
    ir_shader *stages[IR_STAGE_END];
    uint8_t before[IR_STAGE_END], after[IR_STAGE_END]; /* of any stage, the nearest that is there */

    bool is_gl;         /* by its source */
    bool is_for_vulkan; /* by its target */
    bool is_for_arb, is_for_tgsi;
    bool is_linked; /* else it is one shader, compiled alone */
    bool is_reflected;
    /* These two are glslc's flags. For GL source, what has no number gets one without them too. */
    bool maps_locations, binds_uniforms;
    bool separates_blocks, keeps_bindings, binds_by_kind, has_hlsl_offsets;
    bool follows_glslang;    /* which keeps what is unused, and only compares the stages */
    bool matches_inputs;     /* even so, an input that is read needs an output */
    bool follows_glslc;      /* it is one shader, of a kind of source that glslc takes */
    bool leaves_units_to_gl; /* so samplers and images without a binding all start at 0 */
    bool is_es;
    unsigned version; /* the greatest among its shaders */

    ir_uses uses[IR_STAGE_END];
    struct link_uniforms glslc_order; /* with those that have since gone as unused */
    VECTOR(struct link_pair) pairs;
    VECTOR(const ir_variable *) unused_uniforms; /* that have a location */
    struct map unlocated_varyings;               /* those that the source gave no location */
    struct link_subroutines subroutines[IR_STAGE_END];
    VECTOR(struct link_capture) captures;
    uint32_t feedback_strides[LIMIT_FEEDBACK_BUFFERS];
    struct map refused; /* by the words and the place */
};

/* What a legacy backend says of a stage's code. Each has its own names for them. */
struct code_counts {
    uint32_t of[5];
};

#define FOR_EACH_STAGE(shader, program)                                          \
    for (ir_shader *shader = link_stage_after(program, GLIR_STAGE_AUTO); shader; \
         shader = link_stage_after(program, shader->stage))

#define LINK_LIMIT(program, name) ((uint32_t)(program)->limits->of[DEVICE_##name])

/* For each of its shaders, before anything else: some rules depend on their versions. */
void link_note_language(struct program *program, const ir_shader *shader);

/* Leaves it with no stages, and nothing that was worked out between them. */
void link_clear_stages(struct program *program);
/* The one way to fill `stages`, since it keeps `before` and `after` true. */
void link_add_stage(struct program *program, ir_shader *shader);

/* These give NULL if there is no such stage. */
static inline ir_shader *
link_stage_after(const struct program *program, glir_stage stage)
{
    return program->stages[program->after[stage]];
}

static inline ir_shader *
link_stage_before(const struct program *program, glir_stage stage)
{
    return program->stages[program->before[stage]];
}

static inline ir_shader *
link_last_vertex_stage(const struct program *program)
{
    ir_shader *shader = link_stage_before(program, GLIR_STAGE_FRAGMENT);
    return shader && ir_stage_in(shader->stage, BEFORE_RASTER) ? shader : NULL;
}

static inline bool
link_feeds_rasterizer(const struct program *program, const ir_shader *shader)
{
    return shader == link_last_vertex_stage(program) && shader->stage != GLIR_STAGE_TESS_CONTROL;
}

/* Their machines have GL's state, such as clip planes and the colours of back faces, themselves. */
static inline bool
link_is_for_legacy(const struct program *program)
{
    return program->is_for_arb || program->is_for_tgsi;
}

/* Whether an input or an output is matched by a location, given or yet to be chosen. */
static inline bool
link_takes_location(const ir_variable *variable)
{
    return !ir_is_system_variable(variable) && !(variable->qualifiers.flags & IR_FLAG_PER_TASK);
}

static inline bool
link_is_gl_es(const struct program *program)
{
    return program->is_gl && program->is_es;
}

/* Whether the version is at least the one of the two that applies. */
static inline bool
link_since(const struct program *program, unsigned desktop, unsigned es)
{
    return program->version >= (program->is_es ? es : desktop);
}

static inline bool
link_is_used(const struct program *program, const ir_shader *shader, const ir_variable *variable,
             enum ir_use use)
{
    return variable && ir_is_used(&program->uses[shader->stage], variable, use);
}

/* NULL unless the shader writes an output of this name. */
static inline const ir_variable *
link_written_output(const struct program *program, const ir_shader *shader, const char *name)
{
    const ir_variable *output = ir_find_global(shader, IR_MODE_OUTPUT, name);
    return link_is_used(program, shader, output, IR_USE_WRITTEN) ? output : NULL;
}

/* The entry of a map that goes by names. */
static inline union map_value *
link_entry(struct program *program, struct map *map, const char *name, uint64_t kind)
{
    return map_at(map, atom_of(&program->names, name), kind);
}

/* What a message calls an interface variable: a block goes by the block's name. */
static inline const char *
link_name_of(const ir_variable *variable)
{
    const ir_type *inner = ir_without_arrays(variable->type);
    return ir_is_block(inner) ? inner->name : variable->name;
}

static inline bool
link_is_block(const ir_variable *variable)
{
    return ir_is_block(ir_without_arrays(variable->type));
}

/* Its own, with those of a block's members. */
static inline ir_flags
link_flags_within(const ir_variable *variable)
{
    const ir_type *block = ir_without_arrays(variable->type);
    ir_flags flags = variable->qualifiers.flags;
    for (uint32_t i = 0; ir_is_block(block) && i < block->length; i++)
        flags |= block->fields[i].qualifiers.flags;
    return flags;
}

/* Those of the variable, or of a block's first member. NULL if neither has a location. */
static inline const ir_qualifiers *
link_location_of(const ir_variable *variable)
{
    const ir_qualifiers *qualifiers = &variable->qualifiers;
    if (!ir_has_layout(qualifiers, IR_LAYOUT_LOCATION) && link_is_block(variable))
        qualifiers = &ir_without_arrays(variable->type)->fields[0].qualifiers;
    return ir_has_layout(qualifiers, IR_LAYOUT_LOCATION) ? qualifiers : NULL;
}

static inline bool
link_has_location(const ir_variable *variable)
{
    return link_location_of(variable) != NULL;
}

static inline bool
link_takes_uniform_location(const ir_variable *variable)
{
    return ir_is_loose_uniform(variable) && !(variable->type->contains & IR_ANY(ATOMIC_COUNTER));
}

static inline uint64_t
link_end_of_counter(const ir_variable *counter)
{
    return counter->qualifiers.layout[IR_LAYOUT_OFFSET] +
           (uint64_t)sizeof(uint32_t) * ir_element_count(counter->type);
}

/* The uniforms and blocks of all stages, each once, in the order in which they first appear. */
struct link_uniforms link_collect_uniforms(struct program *program);
/* A bit for each stage in which main() reaches it. */
unsigned link_active_stages(const struct program *program, const struct link_uniform *uniform);
void link_set_layout(const struct link_uniform *uniform, ir_layout layout, uint32_t value);

/* An error at `place`, with a note at the declaration that it is at odds with. */
RARE void link_conflict(struct program *program, enum diagnostic_code code, source_place place,
                        source_place other, const char *format, ...) PRINTF_LIKE(5, 6);

/* Says, once for each place, that the target does not support this. */
void link_refuse(struct program *program, source_place place, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* A step in a name such as `light[2].color`. */
struct link_step {
    const char *member; /* or NULL for an index */
    uint32_t index;
};

/* Reads the name at the start of `*path`, and moves past it. */
const char *link_take_name(struct arena *arena, const char **path);
/* The same for a step. Returns false at the end of the path, or at what is no step. */
bool link_take_step(struct arena *arena, const char **path, struct link_step *step);
/* The number of the part that the step selects, or UINT32_MAX if the type has none such. */
uint32_t link_part_for_step(const ir_type *type, const struct link_step *step);
/* `s[1].t[0]` gives `s.t`. */
const char *link_without_indices(struct arena *arena, const char *path);
