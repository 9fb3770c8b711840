/* Finding the file of an #include. */
#pragma once

#include "arguments.h"

/* For one compile. */
struct include_search {
    const struct arguments *arguments;
    /* As read_file(). It is given `user`. */
    bool (*read)(void *user, const char *path, struct buffer *contents);
    void *user;
    /* The paths of the open files, each with its NUL, the source first. For the caller to free. */
    struct buffer includers;
};

/* Its `user` is such a search. */
glir_include_callback include_file;
