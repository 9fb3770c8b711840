#pragma once

#include "arguments.h"

enum status compile_each(const struct arguments *arguments, glir_context *context);
