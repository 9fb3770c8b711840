/* What a job writes: all of it if the job succeeds, and otherwise none. */
#pragma once

#include "job.h"

/* A job for one input, with the names of its outputs. */
struct job plan_job(const struct arguments *arguments, const struct input *input);
/* Writes them, if the job has a result. The caller has checked that no file is lost. */
void deliver_result(struct job *job);
/* Writes each stage of a linked program, unless a file would be lost. */
void deliver_program(struct job *job, const glir_result *result);
