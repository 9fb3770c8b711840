/* GL's many names for each stage. */
#include "executable.h"

#define STAGE(name)                                                        \
    [GLIR_STAGE_##name] = {GL_##name##_SHADER,                             \
                           GL_##name##_SUBROUTINE,                         \
                           GL_##name##_SUBROUTINE_UNIFORM,                 \
                           GL_##name##_SHADER_BIT,                         \
                           GL_REFERENCED_BY_##name##_SHADER,               \
                           GL_UNIFORM_BLOCK_REFERENCED_BY_##name##_SHADER, \
                           GL_ATOMIC_COUNTER_BUFFER_REFERENCED_BY_##name##_SHADER}

const struct stage_info stage_infos[STAGE_END] = {
    STAGE(VERTEX),   STAGE(TESS_CONTROL), STAGE(TESS_EVALUATION),
    STAGE(GEOMETRY), STAGE(FRAGMENT),     STAGE(COMPUTE),
};

glir_stage
stage_with(size_t column, GLenum value)
{
    FOR_EACH_STAGE (stage) {
        if (memcmp((const char *)&stage_infos[stage] + column, &value, sizeof value) == 0)
            return stage;
    }
    return GLIR_STAGE_AUTO;
}
