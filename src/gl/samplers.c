/* Which texture units a program samples. GL lets each serve one target at a time. */
#include "executable.h"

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

void
list_samplers(struct executable *executable)
{
    for (size_t i = 0; i < executable->uniforms.count; i++) {
        const struct uniform *uniform = &executable->uniforms.items[i];
        if (!uniform->is_sampled)
            continue;
        APPEND(executable, &executable->samplers, uniform);
        for (GLuint element = 0; shadow_target(uniform) && element < uniform->elements; element++)
            APPEND(executable, &executable->shadows,
                   (struct shadow){(GLuint)uniform->location + element, shadow_target(uniform),
                                   &units_of(uniform)[element]});
    }
}

static bool
names_unit(const struct uniform *sampler, GLuint unit)
{
    for (size_t i = 0; i < sampler->elements; i++) {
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

/* Between the programs of a pipeline, Mesa lets unit 0 pass: all that were never set are there. */
static bool
have_clash(const struct executable *one, const struct executable *other)
{
    for (size_t i = 0; i < one->samplers.count; i++) {
        const struct uniform *a = one->samplers.items[i];
        for (size_t j = one == other ? i + 1 : 0; j < other->samplers.count; j++) {
            const struct uniform *b = other->samplers.items[j];
            for (size_t element = 0; element < a->elements; element++) {
                GLuint unit = units_of(a)[element];
                if ((unit || one == other) && names_unit(b, unit) && !have_one_target(a, b))
                    return true;
            }
        }
    }
    return false;
}

const char *
fault_in_samplers(struct executable *const *executables, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        bool is_new = executables[i] && (i == 0 || executables[i] != executables[i - 1]);
        for (size_t j = i; is_new && j < count; j++) {
            bool is_repeated = j > i && executables[j] == executables[i];
            if (executables[j] && !is_repeated && have_clash(executables[i], executables[j]))
                return "error: samplers of different types use one texture unit\n";
        }
    }
    return NULL;
}
