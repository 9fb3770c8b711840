/* GLSL to IR. */
#pragma once

#include "glsl/language/job.h"
#include "util/text.h"

/* After errors the shader is well formed but incomplete, or NULL if its syntax was at fault. */
ir_shader *glsl_compile(const struct glsl_job *job);
void glsl_preprocess(const struct glsl_job *job, struct text *out);
