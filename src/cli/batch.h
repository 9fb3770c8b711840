#pragma once

#include "arguments.h"
#include "sarif.h"

enum status compile_each(const struct arguments *arguments, glir_context *context,
                         struct sarif *sarif);
