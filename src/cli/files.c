/* Reading files, and writing them so that a failure damages nothing. */
#include "cli.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* An endless source, such as /dev/zero, must not take all memory. The library refuses this much. */
enum { FIRST_READ_SIZE = 4 << 10, READ_SIZE = 64 << 10, LARGEST_FILE = 1 << 29 };

bool
read_all(int descriptor, struct buffer *contents)
{
    for (;;) {
        if (contents->size > LARGEST_FILE) {
            errno = EFBIG;
            return false;
        }
        if (contents->size + 1 >= contents->capacity)
            buffer_reserve(contents, contents->size ? READ_SIZE : FIRST_READ_SIZE);
        ssize_t count = read(descriptor, contents->bytes + contents->size,
                             contents->capacity - contents->size - 1);
        if (count == 0 || (count < 0 && errno != EINTR))
            return count == 0;
        contents->size += count > 0 ? (size_t)count : 0;
        contents->bytes[contents->size] = '\0';
    }
}

/* Keeps the errno of an earlier failure. */
static bool
close_after(int descriptor, bool succeeded)
{
    int error = errno;
    bool is_closed = close(descriptor) == 0;
    if (!succeeded)
        errno = error;
    return succeeded && is_closed;
}

bool
read_file(const char *path, struct buffer *contents)
{
    if (strcmp(path, "-") == 0)
        return read_all(STDIN_FILENO, contents);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    return descriptor >= 0 && close_after(descriptor, read_all(descriptor, contents));
}

bool
write_all(int descriptor, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = write(descriptor, (const char *)bytes + done, size - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

/* Spelt without printf(), whose first call is a part of a short run that can be measured. */
static void
name_temporary(struct buffer *name, const char *beside, unsigned serial)
{
    const char *slash = strrchr(beside, '/');
    name->size = 0;
    buffer_append(name, beside, slash ? (size_t)(slash + 1 - beside) : 0);
    buffer_add(name, ".glirc-");
    for (; serial; serial /= 10)
        buffer_append(name, &"0123456789"[serial % 10], 1);
}

/* Writes beside the file, under a name that is free. `old` is NULL if there is no file yet. */
static bool
stage_regular(const char *path, const struct stat *old, const void *bytes, size_t size,
              struct staged_file *staged)
{
    static atomic_uint serial;
    struct buffer temporary = {0};
    int descriptor;
    do {
        name_temporary(&temporary, path, atomic_fetch_add(&serial, 1) + 1);
        descriptor = open(temporary.bytes, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (descriptor < 0 && errno == EEXIST);

    if (descriptor >= 0 && old)
        fchmod(descriptor, old->st_mode & 0777);
    if (descriptor < 0) {
        int error = errno;
        buffer_free(&temporary);
        errno = error;
        return false;
    }
    *staged = (struct staged_file){.target = checked(strdup(path)), .temporary = temporary.bytes};
    return close_after(descriptor, write_all(descriptor, bytes, size)) ||
           finish_file(staged, false);
}

static bool
stage_new(const char *path, const void *bytes, size_t size, struct staged_file *staged)
{
    int descriptor = create_nameless(path);
    if (descriptor < 0)
        return stage_regular(path, NULL, bytes, size, staged);
    *staged = (struct staged_file){.target = checked(strdup(path)), .descriptor = descriptor};
    return write_all(descriptor, bytes, size) || finish_file(staged, false);
}

/* If the file cannot have its name, which another may have taken meanwhile, a copy can. */
static bool
name_or_copy(const struct staged_file *nameless)
{
    if (give_name(nameless->descriptor, nameless->target))
        return true;
    struct buffer contents = {0};
    struct staged_file copy;
    bool is_done = lseek(nameless->descriptor, 0, SEEK_SET) == 0 &&
                   read_all(nameless->descriptor, &contents) &&
                   stage_regular(nameless->target, NULL, contents.bytes, contents.size, &copy) &&
                   finish_file(&copy, true);
    int error = errno;
    buffer_free(&contents);
    errno = error;
    return is_done;
}

bool
finish_file(struct staged_file *staged, bool keeps)
{
    bool is_done = keeps;
    if (staged->temporary)
        is_done = keeps && rename(staged->temporary, staged->target) == 0;
    else if (staged->target)
        is_done = close_after(staged->descriptor, keeps && name_or_copy(staged));
    int error = errno;
    if (staged->temporary && !is_done)
        unlink(staged->temporary);
    free(staged->target);
    free(staged->temporary);
    *staged = (struct staged_file){0};
    errno = error;
    return is_done;
}

bool
stage_file(const char *path, const void *bytes, size_t size, struct staged_file *staged)
{
    struct stat status;
    *staged = (struct staged_file){0};
    if (lstat(path, &status) != 0)
        return errno == ENOENT && stage_new(path, bytes, size, staged);
    if (S_ISREG(status.st_mode))
        return stage_regular(path, &status, bytes, size, staged);

    /* A link stays a link, and a device or a pipe is simply written to. */
    char *target =
        stat(path, &status) == 0 && S_ISREG(status.st_mode) ? realpath(path, NULL) : NULL;
    if (target) {
        bool is_done = stage_regular(target, &status, bytes, size, staged);
        free(target);
        return is_done;
    }
    int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    return descriptor >= 0 && close_after(descriptor, write_all(descriptor, bytes, size));
}
