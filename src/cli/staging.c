/* Writing a file so that a failure or a signal damages nothing, and leaves nothing behind. */
#include "cli.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Spelt without printf(), whose first call is a part of a short run that can be measured. */
static void
choose_temporary_name(struct buffer *name, const char *beside)
{
    static atomic_uint count;
    name->size = 0;
    buffer_add_folder_of(name, beside);
    buffer_add(name, ".glirc-");
    for (unsigned serial = atomic_fetch_add(&count, 1) + 1; serial; serial /= 10)
        buffer_append(name, &"0123456789"[serial % 10], 1);
}

/* It fails with EEXIST if the name is taken. */
typedef bool name_taker(struct staged_file *staged, const char *name);

static bool
create_as(struct staged_file *staged, const char *name)
{
    staged->descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return staged->descriptor >= 0;
}

static bool
link_as(struct staged_file *staged, const char *name)
{
    return give_name(staged->descriptor, name);
}

/* Signals are held for as long as the file has this name. */
static bool
take_temporary_name(struct staged_file *staged, name_taker *take)
{
    struct buffer name = {0};
    bool is_taken;
    hold_signals();
    do {
        choose_temporary_name(&name, staged->target);
        is_taken = take(staged, name.bytes);
    } while (!is_taken && errno == EEXIST);
    int error = errno;
    if (is_taken) {
        staged->temporary = name.bytes;
    } else {
        buffer_free(&name);
        release_signals();
    }
    errno = error;
    return is_taken;
}

static bool
fill(const struct staged_file *staged, const void *bytes, size_t size)
{
    if (staged->replaces)
        fchmod(staged->descriptor, staged->mode);
    return write_all(staged->descriptor, bytes, size);
}

/* For a system that makes nameless files, but does not let this process name them. */
static bool
copy_to_temporary(struct staged_file *staged)
{
    struct buffer contents = {0};
    int nameless = staged->descriptor;
    bool is_done = lseek(nameless, 0, SEEK_SET) == 0 && read_all(nameless, &contents) &&
                   take_temporary_name(staged, create_as) &&
                   fill(staged, contents.bytes, contents.size);
    int error = errno;
    if (staged->descriptor != nameless)
        close(nameless);
    buffer_free(&contents);
    errno = error;
    return is_done;
}

/* Its own if there is no old file, and else a temporary one. */
static bool
take_a_name(struct staged_file *staged)
{
    return staged->temporary || (!staged->replaces && link_as(staged, staged->target)) ||
           take_temporary_name(staged, link_as) || copy_to_temporary(staged);
}

bool
finish_file(struct staged_file *staged, bool keeps)
{
    if (!staged->target)
        return keeps;
    bool is_named = keeps && take_a_name(staged);
    bool is_done = close_after(staged->descriptor, is_named) &&
                   (!staged->temporary || rename(staged->temporary, staged->target) == 0);
    int error = errno;
    if (staged->temporary) {
        if (!is_done)
            unlink(staged->temporary);
        release_signals();
    }
    free(staged->target);
    free(staged->temporary);
    *staged = (struct staged_file){0};
    errno = error;
    return is_done;
}

static bool
write_in_place(const char *path, const void *bytes, size_t size)
{
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    return descriptor >= 0 && close_after(descriptor, write_all(descriptor, bytes, size));
}

/* A link stays a link, and a device, a pipe or an open descriptor is simply written to. */
bool
stage_file(const char *path, const void *bytes, size_t size, struct staged_file *staged)
{
    struct stat status;
    bool exists = lstat(path, &status) == 0, is_link = exists && S_ISLNK(status.st_mode);
    *staged = (struct staged_file){0};
    exists = is_link ? stat(path, &status) == 0 : exists;
    if (!exists && errno != ENOENT)
        return false;
    struct path_end end =
        is_link ? follow_links(path) : (struct path_end){.path = checked(strdup(path))};
    if (end.kind != PATH_TO_FILE || (exists && !S_ISREG(status.st_mode))) {
        free(end.path);
        return end.kind == PATH_TO_OWN_DESCRIPTOR ? write_all(end.descriptor, bytes, size)
                                                  : write_in_place(path, bytes, size);
    }

    staged->target = end.path;
    staged->replaces = exists;
    staged->mode = exists ? status.st_mode & 0777 : 0;
    staged->descriptor = create_nameless(staged->target);
    bool is_open = staged->descriptor >= 0 || take_temporary_name(staged, create_as);
    return (is_open && fill(staged, bytes, size)) || finish_file(staged, false);
}
