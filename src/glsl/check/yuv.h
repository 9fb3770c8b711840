/* GL_EXT_YUV_target, but for its sampler. */
#pragma once

#include "glsl/check/checker.h"

static inline bool
is_yuv_word(const struct checker *checker, const struct atom *name)
{
    return name->feature == FEATURE_YUV_TARGET && HAS(checker, FEATURE_YUV_TARGET);
}

/* yuvCscStandardEXT, or one of its values. */
struct symbol *declare_yuv_word(struct checker *checker, struct atom *name, source_place place);
/* Whether the type is or holds a yuvCscStandardEXT. If so, reports that it cannot be `what`. */
bool refuses_yuv_standard(struct checker *checker, const ir_type *type, source_place place,
                          const char *what);
ir_rvalue *call_yuv_conversion(ir_builder *builder, bool to_yuv, ir_rvalue *color,
                               ir_rvalue *standard);
void declare_yuv_output(struct checker *checker, const struct qualifiers *qualifiers);
/* At the end of the shader. */
void check_yuv_output_is_alone(struct checker *checker);
