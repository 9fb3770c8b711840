/* These end the program if the library refuses a value. */
#pragma once

#include "arguments.h"

glir_context *create_context(const struct arguments *arguments);
glir_program *create_program(const struct arguments *arguments, glir_context *context);
