/* What one successful link has made, and the values that the application has given it since. */
#pragma once

#include "context.h"

#include <stdint.h>

/* A compiled shader. It outlives its shader object while an executable may link it again. */
struct unit {
    unsigned references;
    glir_stage stage;
    glir_result *result;
};

/* ---- Uniforms */

enum scalar {
    SCALAR_FLOAT,
    SCALAR_DOUBLE,
    SCALAR_INT,
    SCALAR_UINT,
    SCALAR_INT64,
    SCALAR_UINT64,
    SCALAR_BOOL,
    SCALAR_SAMPLER,
    SCALAR_IMAGE,
};

struct shape {
    enum scalar scalar;
    unsigned columns, rows;
};

/* Where a built-in uniform gets its value. */
struct state_source {
    const struct state_row *row; /* NULL for a uniform of the application's */
    unsigned index;
    bool is_back, is_inverse, is_transpose;
};

struct uniform {
    const glir_resource *resource;
    struct shape shape;
    unsigned elements;
    bool is_array;
    GLint location, code_location;
    struct state_source source;
    char *values;
    uint64_t changes; /* how many there have been */
    /* Of a sampler: the elements up to the last that the driver's code can look something up in. */
    unsigned sampled;
    const struct uniform *original; /* in a part: the whole program's */
};

enum { BLOCK_KINDS = 2 };
static const GLenum block_interfaces[BLOCK_KINDS] = {GL_UNIFORM_BLOCK, GL_SHADER_STORAGE_BLOCK};

/* ---- Code */

struct raster_state {
    unsigned of[GLIR_STATE_KEPT_OUTPUTS + 1]; /* for glir_program_set_state() */
    const char *swizzles; /* one for each of the executable's shadows, or NULL */
};

enum { SWIZZLE_SIZE = 4 };

/* A shadow sampler, or an element of an array of them. */
struct shadow {
    GLuint location;
    GLenum target;
    const GLuint *unit;
};

struct upload {
    const struct uniform *uniform;
    uint64_t changes; /* that the driver has seen */
};

struct block_upload {
    const GLuint *binding;
    GLuint sent;
};

/* A stage's code in the driver, for one context: each has state uniforms of its own. */
struct instance {
    struct instance *next;
    struct group *group;
    unsigned slot;
    GLuint program; /* 0 until the driver has taken the code */
    LIST(struct upload) uploads;
    LIST(struct block_upload) blocks[BLOCK_KINDS]; /* by the driver's index */
    const GLint *units; /* only assembly has these: what it samples for each unit in the code */
};

struct code {
    struct code *next;
    glir_stage stage;
    const void *words; /* with a terminator after them, as they may be text */
    size_t size;
    struct instance *instances;
};

/* The program as linked for one state. Variants share the code that is the same. */
struct variant {
    struct variant *next;
    struct raster_state state;
    struct code *stages[STAGE_END];
    const char *fault; /* why it cannot be had, or NULL */
};

/* ---- Executables */

/* The interfaces of glGetProgramInterfaceiv(): the subroutines' two come once for each stage. */
enum { INTERFACE_COUNT = GLIR_INTERFACE_SUBROUTINE + 2 * STAGE_END };

struct resources {
    const glir_resource **items;
    size_t count;
};

/* A stage of a program linked by itself, for commands that run no other. */
enum part { PART_FOR_BITMAP, PART_FOR_IMAGE, PART_FOR_POSITION, PART_COUNT };

/* Freeing one frees what the compiler and the driver have for it. */
struct executable {
    struct group *group;
    const char *name; /* for dumps */
    unsigned stages;  /* 1 << glir_stage for each */
    bool is_separable;

    glir_program *recipe;
    LIST(struct unit *) units;
    glir_result *reflection; /* NULL if there are no shaders */
    struct resources interfaces[INTERFACE_COUNT];
    struct variant *variants;
    struct code *codes;

    LIST(struct uniform) uniforms; /* but for those in buffers */
    LIST(struct uniform *) locations;
    struct uniform *subroutines[STAGE_END]; /* all of a stage's, as one array */
    GLuint *bindings[BLOCK_KINDS];
    struct attribute_places attributes;
    bool has_state;
    LIST(const struct uniform *) samplers; /* those that are sampled */
    LIST(struct shadow) shadows;
    bool has_shadow_colors; /* it calls shadow2D() or its kin */
    struct executable *parts[PART_COUNT];
};

struct binding {
    const char *name;
    GLuint location, index;
    bool is_output;
};

/* What the application has said about a program. */
struct request {
    LIST(struct binding) bindings;
    LIST(const char *) captured;
    bool captures_separately, is_separable, is_retrievable;
    /* Only of the layer's own */
    bool is_fixed;
    glir_fragment_source fragment_source;
};

#define PROPERTY(resource, name) glir_resource_property(resource, GLIR_PROPERTY_##name)

#define FOR_EACH_RESOURCE(resource, result, kind) \
    for (size_t listed = 0; ((resource) = glir_result_resource(result, kind, listed)); listed++)

static inline bool
has_stage(const struct executable *executable, glir_stage stage)
{
    return executable->stages & 1u << stage;
}

/* ---- stages.c */

struct stage_info {
    GLenum type, subroutines, subroutine_uniforms;
    GLbitfield bit;
    GLenum referenced, block_referenced, counters_referenced;
};

extern const struct stage_info stage_infos[STAGE_END];

/* The stage that has `value` in one of those columns, or GLIR_STAGE_AUTO. */
glir_stage stage_with(size_t column, GLenum value);
#define STAGE_WITH(column, value) stage_with(offsetof(struct stage_info, column), value)

/* ---- executable.c */

struct unit *compile_unit(struct context *context, glir_stage stage, const char *name,
                          const char *source, size_t size);
void release_unit(struct unit *unit);
/* scratch() owns the result, which is NULL if the link fails. Either way it adds to `*log`. */
struct executable *link_executable(struct context *context, const char *name,
                                   struct unit *const *units, size_t count,
                                   const struct request *request, char **log);
const struct variant *variant_for(struct context *context, struct executable *executable,
                                  struct raster_state state);

/* ---- parts.c */

/* With the values that the whole has now. NULL after an error. */
struct executable *part_of(struct context *context, struct executable *whole, enum part kind);

/* ---- samplers.c */

/* Whether it may matter that the last elements of an array of samplers are never used. */
bool may_have_idle_elements(const struct executable *executable);
/* Once the driver has the code. `tree` is a result of GLIR_OUTPUT_TREE if so, or else NULL. */
void list_samplers(struct executable *executable, const glir_result *tree);
/* NULL if all is well. Some of the executables may be NULL. */
const char *fault_in_samplers(struct executable *const *executables, size_t count,
                              bool is_pipeline);
bool samples_unit(const struct executable *executable, GLuint unit);

/* ---- instances.c */

/* One that scratch() owns, with no program yet. */
struct instance *create_instance(struct context *context);
/* Hands it to the code. */
struct instance *keep_instance(struct code *code, struct instance *instance);
/* If the driver refuses the code, returns NULL and adds to `*log`. */
struct instance *instance_for(struct context *context, struct executable *executable,
                              struct code *code, char **log);
/* Sends the driver what has changed. */
void update_instance(struct instance *instance);
/* Takes the driver's names, and 0 for a stage that is not there. False after an error. */
bool bind_programs(struct context *context, const GLuint programs[STAGE_END]);

/* ---- assembly.c, which stands for all of instances.c with the legacy backend */

/* If the driver refuses the code, returns false and adds to `*log`. */
bool check_assembly(struct context *context, struct executable *executable, struct code *code,
                    char **log);
/*
 * Brings the stage up to date, and puts it in place until restore_assembly(). False after an error.
 */
bool use_assembly(struct context *context, struct executable *executable, glir_stage stage);
void restore_assembly(struct context *context);

/* ---- uniforms.c */

/* Returns false, and adds to `*log`, if the context has no such state as one of them reads. */
bool create_uniforms(const struct context *context, struct executable *executable, char **log);
struct shape shape_of(const glir_resource *resource);
size_t scalar_size(enum scalar scalar);
size_t element_size(struct shape shape);
/* Counts as a change only if it is one. */
void store_elements(struct uniform *uniform, size_t first, size_t count, const void *values);

/* ---- state_uniforms.c */

/* False if this context has no such state. */
bool find_state_source(const struct context *context, const char *name,
                       struct state_source *source);
void refresh_state_uniforms(struct context *context, struct executable *executable);

/* ---- resources.c */

void list_resources(struct executable *executable);
/* These take an interface such as GL_UNIFORM, and give GL's answer if there is no such name. */
const struct resources *resources_of(const struct executable *executable, GLenum interface);
GLuint resource_index(const struct executable *executable, GLenum interface, const char *name);
/* `which` is GLIR_PROPERTY_LOCATION or GLIR_PROPERTY_LOCATION_INDEX. */
GLint resource_location(const struct executable *executable, GLenum interface, const char *name,
                        glir_property which);
GLint longest_name(const struct resources *resources);

/* ---- attributes.c */

/* Where a link puts the fixed-function attributes, unless the program's own are there. */
extern const struct attribute_places usual_places;

void bind_attributes(glir_program *recipe, const struct attribute_places *places);
/* False if the program's own attributes, or the position, have the location of one of them. */
bool find_attributes(const glir_result *result, bool is_fixed, struct attribute_places *places);
/* The highest locations that the program's own leave. */
struct attribute_places free_places(const glir_result *result);
