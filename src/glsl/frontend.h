/* GLSL to IR. */
#pragma once

#include "glsl/language/job.h"
#include "util/text.h"

/* After errors the shader is well formed but incomplete, or NULL if its syntax was at fault. */
ir_shader *glsl_compile(const struct glsl_job *job);
void glsl_preprocess(const struct glsl_job *job, struct text *out);
/* For benchmarks: these run no further than they say, and return the number of tokens. */
size_t glsl_count_scanned(const struct glsl_job *job);
size_t glsl_count_preprocessed(const struct glsl_job *job);
