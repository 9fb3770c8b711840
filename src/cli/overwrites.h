/* Seeing to it that a run loses no file. */
#pragma once

#include "job.h"
#include "system/system.h"

/* The files that a run means to write. All zeroes is none. */
struct claims {
    VECTOR(struct claim) files;
    bool has_taken_name; /* by anything: a file, a device or a link to nowhere */
    bool has_old_file, has_standard_output, knows_here;
    struct file_status here; /* the current folder */
};

/* "-" is standard output. Takes NULL. The path must last as long as the claims. */
void claim_output(struct claims *claims, const char *path);
/*
 * Adds the outputs that are of no one job. Then fails this job, and returns false, if two are the
 * same file, or if one is a file that the command line names to be read.
 */
bool check_claims(struct claims *claims, struct job *job);
/* After that, the same for the files that the job has included. */
bool check_claims_on_includes(const struct claims *claims, struct job *job);
void free_claims(struct claims *claims);
