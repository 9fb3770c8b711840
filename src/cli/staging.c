/*
 * Writing files so that a failure or a signal damages nothing, and leaves nothing behind. Each is
 * written where nobody sees it, and gets its name once all are whole.
 *
 * On Linux that is a file with no name, which not even SIGKILL leaves behind. It needs a temporary
 * name only to be renamed over an old file; elsewhere it has one from the start. For as long as
 * there is such a name, a new folder or half a set of files, a signal to end the program waits.
 */
#include "staging.h"

#include "files.h"

#include <stdatomic.h>
#include <unistd.h>

struct staged_file {
    struct staging *staging;
    char *target, *temporary;
    int descriptor;
    bool has_temporary_name, replaces;
    unsigned permissions; /* of the file that it replaces */
};

static void
hold_signals(struct staging *staging, bool holds)
{
    if (holds != staging->holds_signals)
        (holds ? system_hold_signals : system_release_signals)();
    staging->holds_signals = holds;
}

/* ---- Names. The first two fail with EEXIST if the name is taken. */

static bool
create_as(struct staged_file *file, const char *name)
{
    file->descriptor = system_open(name, OPEN_NEW);
    return file->descriptor >= 0;
}

static bool
link_as(struct staged_file *file, const char *name)
{
    return system_name_file(file->descriptor, name);
}

static bool
take_temporary_name(struct staged_file *file, bool (*take)(struct staged_file *, const char *))
{
    static atomic_uint count;
    hold_signals(file->staging, true);
    do {
        char name[32];
        snprintf(name, sizeof name, ".glirc-%d-%u", (int)getpid(), atomic_fetch_add(&count, 1));
        free(file->temporary);
        file->temporary = path_beside(file->target, name);
        file->has_temporary_name = take(file, file->temporary);
    } while (!file->has_temporary_name && errno == EEXIST);
    return file->has_temporary_name;
}

/* ---- Files */

static bool
fill(const struct staged_file *file, const void *bytes, size_t size)
{
    if (file->replaces)
        system_set_permissions(file->descriptor, file->permissions);
    return write_all(file->descriptor, bytes, size);
}

/* For a system that makes nameless files, but does not let this process name them. */
static bool
copy_to_temporary(struct staged_file *file)
{
    struct buffer contents = {0};
    int nameless = file->descriptor;
    file->descriptor = -1;
    bool is_read = lseek(nameless, 0, SEEK_SET) == 0 && read_all(nameless, &contents);
    bool is_done = close_after(nameless, is_read) && take_temporary_name(file, create_as) &&
                   fill(file, contents.bytes, contents.size);
    buffer_free(&contents);
    return is_done;
}

static bool
finish_file(struct staged_file *file, bool keeps)
{
    bool is_named =
        keeps && (file->has_temporary_name || (!file->replaces && link_as(file, file->target)) ||
                  take_temporary_name(file, link_as) || copy_to_temporary(file));
    bool is_done = close_after(file->descriptor, is_named) &&
                   (!file->has_temporary_name || system_rename(file->temporary, file->target));
    int error = errno;
    if (file->has_temporary_name && !is_done)
        system_remove(file->temporary);
    free(file->target);
    free(file->temporary);
    errno = error;
    return is_done;
}

static bool
write_in_place(const char *path, struct path_end end, const void *bytes, size_t size)
{
    bool is_own = end.kind == PATH_TO_OWN_DESCRIPTOR;
    int descriptor = is_own ? dup((int)strtol(file_name_of(end.path), NULL, 10))
                            : system_open(path, OPEN_TO_APPEND);
    free(end.path);
    return descriptor >= 0 && close_after(descriptor, write_all(descriptor, bytes, size));
}

bool
stage_file(struct staging *staging, const char *path, const void *bytes, size_t size)
{
    struct file_status status = {0};
    bool exists = !staging->has_free_names && system_status_of(path, &status);
    if (!exists && !staging->has_free_names && errno != ENOENT)
        return false;
    struct path_end end = status.is_behind_link ? follow_links(path)
                                                : (struct path_end){.path = checked(strdup(path))};
    if (end.kind != PATH_TO_FILE || (exists && !status.is_regular))
        return write_in_place(path, end, bytes, size);

    char *folder = path_beside(end.path, ".");
    struct staged_file file = {.staging = staging,
                               .target = end.path,
                               .descriptor = system_open(folder, OPEN_NAMELESS),
                               .replaces = exists,
                               .permissions = status.permissions};
    free(folder);
    if (!(file.descriptor >= 0 || take_temporary_name(&file, create_as)) ||
        !fill(&file, bytes, size))
        return finish_file(&file, false);
    PUSH(&staging->files, file);
    return true;
}

void
stage_folder(struct staging *staging, const char *path)
{
    hold_signals(staging, true);
    staging->new_folder = system_make_folder(path) ? path : NULL;
    hold_signals(staging, staging->new_folder != NULL);
}

bool
finish_staging(struct staging *staging, bool keeps)
{
    if (staging->files.count > 1)
        hold_signals(staging, true);
    for (size_t i = 0; i < staging->files.count; i++)
        keeps = finish_file(&staging->files.items[i], keeps);
    int error = errno;
    if (staging->new_folder && !keeps)
        system_remove(staging->new_folder);
    free(staging->files.items);
    hold_signals(staging, false);
    errno = error;
    return keeps;
}
