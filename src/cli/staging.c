/*
 * Writing files so that a failure or a signal damages nothing, and leaves nothing behind. Each is
 * written where nobody sees it, and gets its name once all are whole.
 *
 * On Linux that is a file with no name, which not even SIGKILL leaves behind. It needs a temporary
 * name only to be renamed over an old file; elsewhere it has one from the start. For as long as
 * there is such a name, a new folder or half a set of files, a signal to end the program waits.
 */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "staging.h"

#include "files.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#ifndef O_TMPFILE
#define O_TMPFILE O_DIRECTORY /* with which open() fails, as on a file system that lacks it */
#define AT_EMPTY_PATH 0
#endif

struct staged_file {
    char *target, *temporary;
    int descriptor;
    bool has_temporary_name, replaces;
    mode_t mode; /* of the file that it replaces */
};

/* ---- Signals */

static atomic_int holders, pending; /* how many threads; which signal */
static _Thread_local bool is_holder;

/* The signal has its default action again by now, so a second one does not wait. */
static void
end_if_free(void)
{
    if (atomic_load(&pending) && atomic_load(&holders) == 0)
        kill(getpid(), atomic_load(&pending));
}

static void
note_signal(int number)
{
    atomic_store(&pending, number);
    end_if_free();
}

/* One that the caller ignores, as nohup does, stays so. */
static void
catch_signals(void)
{
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGXCPU};
    const struct sigaction noting = {.sa_handler = note_signal, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction old;
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(numbers[i], &noting, NULL);
    }
}

static void
release_signals(void)
{
    atomic_fetch_sub(&holders, is_holder);
    is_holder = false;
    end_if_free();
}

/* Until finish_staging(). If the program is about to end, nothing new is begun. */
static void
hold_signals(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (is_holder)
        return;
    pthread_once(&once, catch_signals);
    is_holder = true;
    atomic_fetch_add(&holders, 1);
    while (atomic_load(&pending)) {
        release_signals();
        pause();
    }
}

/* ---- Names. The first two fail with EEXIST if the name is taken. */

static bool
create_as(struct staged_file *file, const char *name)
{
    file->descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return file->descriptor >= 0;
}

/* Before Linux 6.10, the first way takes privileges. */
static bool
link_as(struct staged_file *file, const char *name)
{
    if (linkat(file->descriptor, "", AT_FDCWD, name, AT_EMPTY_PATH) == 0)
        return true;
    char alias[32];
    snprintf(alias, sizeof alias, "/proc/self/fd/%d", file->descriptor);
    return linkat(AT_FDCWD, alias, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}

static bool
take_temporary_name(struct staged_file *file, bool (*take)(struct staged_file *, const char *))
{
    static atomic_uint count;
    hold_signals();
    do {
        char name[32];
        snprintf(name, sizeof name, ".glirc-%u", atomic_fetch_add(&count, 1));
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
        fchmod(file->descriptor, file->mode);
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
                   (!file->has_temporary_name || rename(file->temporary, file->target) == 0);
    int error = errno;
    if (file->has_temporary_name && !is_done)
        unlink(file->temporary);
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
                            : open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    free(end.path);
    return descriptor >= 0 && close_after(descriptor, write_all(descriptor, bytes, size));
}

bool
stage_file(struct staging *staging, const char *path, const void *bytes, size_t size)
{
    struct stat status;
    bool exists = lstat(path, &status) == 0, is_link = exists && S_ISLNK(status.st_mode);
    exists = is_link ? stat(path, &status) == 0 : exists;
    if (!exists && errno != ENOENT)
        return false;
    struct path_end end =
        is_link ? follow_links(path) : (struct path_end){.path = checked(strdup(path))};
    if (end.kind != PATH_TO_FILE || (exists && !S_ISREG(status.st_mode)))
        return write_in_place(path, end, bytes, size);

    char *folder = path_beside(end.path, ".");
    struct staged_file file = {.target = end.path,
                               .descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666),
                               .replaces = exists,
                               .mode = exists ? status.st_mode & 0777 : 0};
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
    hold_signals();
    if (mkdir(path, 0777) == 0)
        staging->new_folder = path;
    else
        release_signals();
}

bool
finish_staging(struct staging *staging, bool keeps)
{
    if (staging->files.count > 1)
        hold_signals();
    for (size_t i = 0; i < staging->files.count; i++)
        keeps = finish_file(&staging->files.items[i], keeps);
    int error = errno;
    if (staging->new_folder && !keeps)
        rmdir(staging->new_folder);
    free(staging->files.items);
    release_signals();
    errno = error;
    return keeps;
}
