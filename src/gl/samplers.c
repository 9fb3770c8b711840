/* Which texture units a program samples. GL lets each serve one target at a time. */
#include "executable.h"

#include <glir/ir.h>

static GLenum
shadow_target(const struct uniform *uniform)
{
    static const GLenum targets[][2] = {
        {GL_SAMPLER_1D_SHADOW, GL_TEXTURE_1D},
        {GL_SAMPLER_2D_SHADOW, GL_TEXTURE_2D},
        {GL_SAMPLER_2D_RECT_SHADOW, GL_TEXTURE_RECTANGLE},
        {GL_SAMPLER_1D_ARRAY_SHADOW, GL_TEXTURE_1D_ARRAY},
        {GL_SAMPLER_2D_ARRAY_SHADOW, GL_TEXTURE_2D_ARRAY},
        {GL_SAMPLER_CUBE_SHADOW, GL_TEXTURE_CUBE_MAP},
        {GL_SAMPLER_CUBE_MAP_ARRAY_SHADOW, GL_TEXTURE_CUBE_MAP_ARRAY},
    };
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        if (targets[i][0] == (GLenum)PROPERTY(uniform->resource, TYPE))
            return targets[i][1];
    }
    return GL_NONE;
}

static const GLuint *
units_of(const struct uniform *sampler)
{
    return (const GLuint *)sampler->values;
}

/* As in Mesa, the target is all that counts: isampler2D goes with sampler2DShadow. */
static bool
have_one_target(const struct uniform *a, const struct uniform *b)
{
    const char *first = strstr(glir_resource_type_name(a->resource), "sampler");
    const char *second = strstr(glir_resource_type_name(b->resource), "sampler");
    while (*first && *first == *second)
        first++, second++;
    return (!*first || equals(first, "Shadow")) && (!*second || equals(second, "Shadow"));
}

/* ---- Linking */

bool
may_have_idle_elements(const struct executable *executable)
{
    const struct uniform *first = NULL;
    bool has_array = false, has_two_targets = false;
    for (size_t i = 0; i < executable->uniforms.count; i++) {
        const struct uniform *uniform = &executable->uniforms.items[i];
        if (!uniform->sampled)
            continue;
        first = first ? first : uniform;
        has_array |= uniform->elements > 1;
        has_two_targets |= !have_one_target(first, uniform);
    }
    return has_array && has_two_targets;
}

struct reach {
    const struct uniform *array;
    int64_t elements; /* up to the last that has been seen in use */
};

static bool
names_array(const glir_node *node, const struct uniform *array)
{
    unsigned element;
    const glir_node *variable =
        glir_node_kind(node) == GLIR_KIND_DEREFERENCE_VARIABLE ? glir_node_declaration(node) : NULL;
    return variable && equals(glir_node_mode(variable), "uniform") &&
           glir_resource_is_named(array->resource, glir_node_name(variable), &element);
}

static glir_visit
extend_reach(void *state, const glir_node *node)
{
    struct reach *reach = state;
    if (names_array(node, reach->array))
        reach->elements = reach->array->elements;
    if (glir_node_kind(node) != GLIR_KIND_DEREFERENCE_ARRAY)
        return GLIR_VISIT_CONTINUE;
    const glir_node *index = glir_node_child(node, "index");
    if (!names_array(glir_node_child(node, "array"), reach->array) ||
        glir_node_kind(index) != GLIR_KIND_CONSTANT)
        return GLIR_VISIT_CONTINUE;
    reach->elements = MAX(reach->elements, glir_node_integer(index, 0) + 1);
    return GLIR_VISIT_CONTINUE_WITH_PARENT;
}

/* Mesa cuts an array off after the highest index, unless it is a part of something else. */
static void
leave_out_idle_elements(struct uniform *array, const glir_result *tree)
{
    struct reach reach = {array, 0};
    FOR_EACH_STAGE (stage) {
        if (glir_result_tree(tree, stage))
            glir_walk(glir_result_tree(tree, stage), extend_reach, NULL, &reach);
    }
    if (reach.elements > 0 && reach.elements < array->elements)
        array->sampled = (unsigned)reach.elements;
}

void
list_samplers(struct executable *executable, const glir_result *tree)
{
    for (size_t i = 0; i < executable->uniforms.count; i++) {
        struct uniform *uniform = &executable->uniforms.items[i];
        if (!uniform->sampled)
            continue;
        if (tree && uniform->elements > 1)
            leave_out_idle_elements(uniform, tree);
        APPEND(executable, &executable->samplers, uniform);
        for (GLuint element = 0; shadow_target(uniform) && element < uniform->sampled; element++)
            APPEND(executable, &executable->shadows,
                   (struct shadow){(GLuint)uniform->location + element, shadow_target(uniform),
                                   &units_of(uniform)[element]});
    }
}

/* ---- Drawing */

static bool
names_unit(const struct uniform *sampler, GLuint unit)
{
    for (size_t i = 0; i < sampler->sampled; i++) {
        if (units_of(sampler)[i] == unit)
            return true;
    }
    return false;
}

bool
samples_unit(const struct executable *executable, GLuint unit)
{
    for (size_t i = 0; i < executable->samplers.count; i++) {
        if (names_unit(executable->samplers.items[i], unit))
            return true;
    }
    return false;
}

static bool
share_a_unit(const struct uniform *a, const struct uniform *b, bool counts_first_unit)
{
    for (size_t i = 0; i < a->sampled; i++) {
        if ((units_of(a)[i] || counts_first_unit) && names_unit(b, units_of(a)[i]))
            return true;
    }
    return false;
}

/*
 * In a pipeline Mesa lets unit 0 pass, as all that were never set are there. Programs rely on that
 * for arrays and between programs. Any other clash within a program would crash the driver.
 */
static bool
have_clash(const struct executable *one, const struct executable *other, bool is_pipeline)
{
    for (size_t i = 0; i < one->samplers.count; i++) {
        const struct uniform *a = one->samplers.items[i];
        for (size_t j = one == other ? i + 1 : 0; j < other->samplers.count; j++) {
            const struct uniform *b = other->samplers.items[j];
            bool is_lenient = is_pipeline && (one != other || (a->is_array && b->is_array));
            if (share_a_unit(a, b, !is_lenient) && !have_one_target(a, b))
                return true;
        }
    }
    return false;
}

const char *
fault_in_samplers(struct executable *const *executables, size_t count, bool is_pipeline)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i; executables[i] && j < count; j++) {
            bool is_repeated = j > i && executables[j] == executables[i];
            if (executables[j] && !is_repeated &&
                have_clash(executables[i], executables[j], is_pipeline))
                return "error: samplers of different types use one texture unit\n";
        }
    }
    return NULL;
}
