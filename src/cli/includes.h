/* Finding the file of an #include. */
#pragma once

#include "arguments.h"

/* For one compile. Both buffers are paths, each with its NUL. */
struct include_search {
    const struct arguments *arguments;
    struct buffer *found;    /* gets each that is read */
    struct buffer includers; /* the files that are open, the source first; for the caller to free */
};

/* Its `user` is such a search. */
glir_include_callback include_file;
