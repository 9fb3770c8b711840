#pragma once

#include "arguments.h"

/* Does all that the command line asks for. */
enum status run_command(const struct arguments *arguments);
