/* URIs, paths and files. Each string that these return is for the caller to free. */
#pragma once

#include "cli/common.h"

/* NULL if it is not that of a file on this machine. */
char *path_of_uri(const char *uri);
char *uri_of_path(const char *path);
/* The same for all names of one file, whether or not it exists yet. */
char *identity_of(const char *path);
/* The folder that holds it, or NULL at the root. */
char *parent_of(const char *path);
bool is_within(const char *path, const char *folder);
/* As read_file(), but without a byte order mark, and only of a plain file: a pipe might never end.
 */
bool read_text(const char *path, struct buffer *text);
