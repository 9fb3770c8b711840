/*
 * Linux's files that get a name only once they are whole. Beside a temporary file and a rename, one
 * locks its folder once instead of twice, for which threads wait, and a kill leaves nothing behind.
 */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "cli.h"

#include <fcntl.h>
#include <unistd.h>

#ifdef O_TMPFILE

int
create_nameless(const char *path)
{
    struct buffer folder = {0};
    buffer_add_folder_of(&folder, path);
    buffer_add(&folder, ".");
    int descriptor = open(folder.bytes, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    buffer_free(&folder);
    return descriptor;
}

/* Before Linux 6.10, the first way takes privileges. */
bool
give_name(int descriptor, const char *path)
{
    if (linkat(descriptor, "", AT_FDCWD, path, AT_EMPTY_PATH) == 0)
        return true;
    char alias[32];
    snprintf(alias, sizeof alias, "/proc/self/fd/%d", descriptor);
    return linkat(AT_FDCWD, alias, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

#else

int
create_nameless(const char *path)
{
    (void)path;
    return -1;
}

bool
give_name(int descriptor, const char *path)
{
    (void)descriptor;
    (void)path;
    return false;
}

#endif
