#pragma once

#include "job.h"

/* Adds a line of Make: `target` depends on the job's sources and on all that they included. */
void format_rule(struct job *job, const char *target, struct buffer *out);
