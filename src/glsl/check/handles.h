/* Samplers and images as values: GL_ARB_bindless_texture. */
#pragma once

#include "glsl/check/checker.h"

struct arguments;

/* Whether the opaque parts of the type can be values. If so, notes that the shader has such. */
bool use_as_handles(struct checker *checker, const ir_type *type, source_place place);
/* For a constructor of which the type or an argument is opaque. NULL if it converts no handle. */
ir_rvalue *convert_handle(struct checker *checker, const ir_type *type,
                          const struct arguments *arguments, source_place place);
/* For layout(bindless_sampler) uniform; and its kin. */
void set_binding_defaults(struct checker *checker, const struct qualifiers *given);
/* The same layouts on a uniform of this type, or else the defaults. */
void check_binding_style(struct checker *checker, const struct qualifiers *given,
                         const ir_type *type, source_place place);
