/* These end the program if the library refuses a value. */
#pragma once

#include "arguments.h"

void configure_context(glir_context *context, const struct arguments *arguments);
glir_context *create_context(const struct arguments *arguments);
glir_program *create_program(const struct arguments *arguments, glir_context *context);
/*
 * A file of glslang's limits also has switches for the loops and indices that GLSL ES 1.00 lets a
 * driver refuse. glir takes all of those, so it passes over the switches.
 */
bool is_switch_of_es(const char *limit);
