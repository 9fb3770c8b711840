/* The two command lines. glir-lsp reads both, to check a file as its build compiles it. */
#pragma once

#include "common.h"

extern const struct command glirc_command, glslang_command;
