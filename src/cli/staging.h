/* Files that take their places together, or not at all. What returns false has set errno. */
#pragma once

#include "common.h"

/* All zeroes is an empty one. A thread has one at a time. */
struct staging {
    VECTOR(struct staged_file) files;
    const char *new_folder; /* that was made for them, or NULL */
    bool has_free_names;    /* as has just been seen, so they need no second look */
    bool holds_signals;
};

/* Makes the folder if it is not there. */
void stage_folder(struct staging *staging, const char *path);
/* A link stays a link, and a device, a pipe or an open descriptor is written to at once. */
bool stage_file(struct staging *staging, const char *path, const void *bytes, size_t size);
/* Puts the files in their places if it `keeps` them, and else drops them and returns false. */
bool finish_staging(struct staging *staging, bool keeps);
