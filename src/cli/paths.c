/* Where a path leads: through links, to a file, to a place for one, or to an open descriptor. */
#include "cli.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *
file_name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool
stat_folder_of(const char *path, struct stat *status)
{
    struct buffer folder = {0};
    buffer_add_folder_of(&folder, path);
    buffer_add(&folder, ".");
    bool exists = stat(folder.bytes, status) == 0;
    buffer_free(&folder);
    return exists;
}

/* Such a link stands for an open file, with its position and mode, and not for that file's name. */
static enum path_kind
kind_of_link(const char *link)
{
    struct stat folder, own;
    if (!stat_folder_of(link, &folder) || stat("/proc/self/fd", &own) != 0 ||
        folder.st_dev != own.st_dev)
        return PATH_TO_FILE;
    return folder.st_ino == own.st_ino ? PATH_TO_OWN_DESCRIPTOR : PATH_TO_OTHER_DESCRIPTOR;
}

struct path_end
follow_links(const char *path)
{
    enum { LONGEST_CHAIN = 40 };
    struct path_end end = {.path = checked(strdup(path))};
    char next[PATH_MAX];
    for (int i = 0; i < LONGEST_CHAIN; i++) {
        ssize_t length = readlink(end.path, next, sizeof next);
        if (length <= 0 || (end.kind = kind_of_link(end.path)) != PATH_TO_FILE)
            break;
        struct buffer whole = {0};
        buffer_add_folder_of(&whole, next[0] == '/' ? "" : end.path);
        buffer_append(&whole, next, (size_t)length);
        free(end.path);
        end.path = whole.bytes;
    }
    if (end.kind == PATH_TO_OWN_DESCRIPTOR)
        end.descriptor = (int)strtol(file_name_of(end.path), NULL, 10);
    return end;
}
