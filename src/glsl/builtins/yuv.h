/* What rgb_2_yuv() and yuv_2_rgb() take: GL_EXT_YUV_target. */
#pragma once

#include "glsl/builtins/functions.h"

/* yuvCscStandardEXT: a struct that holds an enum yuv_standard, in a member that has no name in
 * GLSL. */
extern const ir_type yuv_standard_type;

bool offer_yuv_conversion(struct overload_query *query, const struct builtin *row);
