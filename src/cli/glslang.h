/* What the parts of the glslang command share. */
#pragma once

#include "flags.h"
#include "job.h"

/* The release whose command line this is. Builds compare it with the least that they need. */
#define GLSLANG_VERSION "11:16.6.0"

extern const struct flag glslang_flags[];

/* Call it before any other limit is added. */
void add_default_limits(struct arguments *arguments);
void read_configuration(struct arguments *arguments, const char *path);
flag_action print_configuration;

void describe_as_glslang(struct job *job, const glir_result *result, bool is_of_link);
