/* Whole files and their paths. What returns false has set errno. */
#pragma once

#include "common.h"
#include "system/system.h"

/* Whether it is "-", for standard input or output. Takes NULL. */
bool is_standard_stream(const char *path);
bool read_file(const char *path, struct buffer *contents);
/* Of the byte order mark that the text starts with, or 0. */
size_t length_of_mark(const char *text);
bool read_all(int descriptor, struct buffer *contents);
bool write_all(int descriptor, const void *bytes, size_t size);
/* Returns whether both it and what came before succeeded, and keeps the first errno. */
bool close_after(int descriptor, bool succeeded);

bool is_separator(char byte);
/* Without its folder, or its drive. */
const char *file_name_of(const char *path);
/* `ending` is without its dot. */
bool has_ending(const char *path, const char *ending);
/* By an ending such as .frag or .frag.glsl; GLIR_STAGE_AUTO for any other. */
glir_stage stage_of_path(const char *path);
/* The path of `name` in the folder that `path` is in, for the caller to free. */
char *path_beside(const char *path, const char *name);
/* The same in that folder. */
char *path_within(const char *folder, const char *name);
/* Percent-encoded, but for any colon before the offset `colons_end`. */
void add_path_to_uri(struct buffer *uri, const char *path, size_t colons_end);
bool status_of_folder(const char *path, struct file_status *status);

struct path_end {
    char *path; /* for the caller to free */
    enum { PATH_TO_FILE, PATH_TO_OWN_DESCRIPTOR, PATH_TO_OTHER_DESCRIPTOR } kind;
};

/* The file need not exist. /dev/stdout ends at a descriptor, whose number is its file name. */
struct path_end follow_links(const char *path);
