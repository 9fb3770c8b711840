/* The rules of ray tracing that no table has a column for. */
#pragma once

#include "glsl/check/calls.h"

/* For a variable or a block whose mode is MODE_RAY_DATA. */
void check_ray_data(struct checker *checker, const struct qualifiers *qualifiers,
                    source_place place);
void check_shader_record(struct checker *checker, const struct qualifiers *qualifiers,
                         const struct ast_declaration *declaration);
/* For an intrinsic that ir_takes_ray_data(), whose argument is known to be constant. */
bool check_ray_data_location(struct checker *checker, const ir_intrinsic_info *info,
                             const struct argument *location);
ir_rvalue *construct_acceleration_structure(struct checker *checker,
                                            const struct arguments *arguments, source_place place);
/* Returns false unless it is gl_EnableOpacityMicromapEXT, and the shader has that. */
bool redeclare_micromap_switch(struct checker *checker, const struct qualifiers *qualifiers,
                               const ir_type *type, const struct ast_declarator *declarator);
/* At the end of the shader. */
void finish_rays(struct checker *checker);
