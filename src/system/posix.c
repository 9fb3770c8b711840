/* system.h on POSIX. Linux adds files with no name, and glibc a heap that can be tuned. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
#define _GNU_SOURCE
/* Or else in 32 bits stat() fails for a high inode number, or a late date. */
#define _FILE_OFFSET_BITS 64
#define _TIME_BITS 64
/* NOLINTEND(bugprone-reserved-identifier) */
#include "system/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#ifndef O_TMPFILE
#define O_TMPFILE O_DIRECTORY /* with which open() fails, as on a file system that lacks it */
#define AT_EMPTY_PATH 0
#endif

/* ---- This process */

bool
system_start(int *count, char ***words) /* NOLINT(readability-non-const-parameter) */
{
    (void)count, (void)words;
    return true;
}

void
system_survive_failed_writes(void)
{
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
}

static atomic_int holds, pending; /* how many; which signal */

/* The signal has its default action again by now, so a second one does not wait. */
static void
end_if_free(void)
{
    if (atomic_load(&pending) && atomic_load(&holds) == 0)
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
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGXCPU, 0};
    const struct sigaction noting = {.sa_handler = note_signal, .sa_flags = (int)SA_RESETHAND};
    for (const int *number = numbers; *number; number++) {
        struct sigaction old;
        if (sigaction(*number, NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(*number, &noting, NULL);
    }
}

/* If the program is about to end, nothing new is begun. */
void
system_hold_signals(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, catch_signals);
    atomic_fetch_add(&holds, 1);
    if (!atomic_load(&pending))
        return;
    system_release_signals();
    for (;;)
        pause();
}

void
system_release_signals(void)
{
    atomic_fetch_sub(&holds, 1);
    end_if_free();
}

void
system_keep_freed_memory(void)
{
#ifdef M_TRIM_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 8 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
}

/* The heap grows to hold a whole such page. Only what lies before that stays allocated, untouched.
 */
void
system_take_huge_page(void)
{
#if defined(M_TRIM_THRESHOLD) && defined(MADV_HUGEPAGE)
    const size_t page_size = 2 << 20;
    static char *volatile filler;
    if (filler || !(filler = malloc(2 * page_size)))
        return;
    size_t gap = page_size - (uintptr_t)filler % page_size;
    madvise(filler + gap, page_size, MADV_HUGEPAGE);
    filler = realloc(filler, gap);
#endif
}

bool
system_shows_colours(void)
{
    return isatty(STDERR_FILENO);
}

/* As gcc reads it: white space parts words, except in quotes or after a backslash. */
char *
system_unquote_word(char *word)
{
    char quote = '\0', *at = word;
    for (; *at && (quote || !strchr(" \t\r\n\v\f", *at)); at++) {
        if (*at == '\\' && at[1])
            *word++ = *++at;
        else if (quote ? *at == quote : *at == '"' || *at == '\'')
            quote = (char)(quote ? '\0' : *at);
        else
            *word++ = *at;
    }
    at += *at != '\0';
    *word = '\0';
    return quote ? NULL : at;
}

unsigned
system_count_processors(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (unsigned)count : 1;
}

/* With a stack for the deepest nesting that can be allowed. musl would give 128 KiB. */
bool
system_start_thread(struct system_thread *thread)
{
    enum { STACK_SIZE = 16 << 20 };
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    thread->handle = malloc(sizeof(pthread_t));
    bool is_started = thread->handle && pthread_attr_setstacksize(&attributes, STACK_SIZE) == 0 &&
                      pthread_create(thread->handle, &attributes, thread->work, thread->user) == 0;
    pthread_attr_destroy(&attributes);
    if (!is_started)
        free(thread->handle);
    return is_started;
}

void
system_join_thread(struct system_thread *thread)
{
    pthread_join(*(pthread_t *)thread->handle, NULL);
    free(thread->handle);
}

/* ---- Other processes */

/* Returns 0 or an error number. */
static int
spawn_on(int socket, char *const *words, pid_t *process)
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    for (int standard = STDIN_FILENO; !error && standard <= STDERR_FILENO; standard++)
        error = posix_spawn_file_actions_adddup2(&actions, socket, standard);
    error = error ? error : posix_spawnp(process, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static void
send_all(int socket, const char *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = send(socket, bytes + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            break;
        done += count > 0 ? (size_t)count : 0;
    }
    shutdown(socket, SHUT_WR);
}

/*
 * A socket, unlike a pipe, can be written without the risk of a signal, and is closed to other
 * threads' children from the start.
 */
bool
system_spawn(struct system_child *child, char *const *words, const void *input, size_t size)
{
    int ends[2];
    pid_t process = 0;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    int error = spawn_on(ends[1], words, &process);
    close(ends[1]);
    if (error)
        close(ends[0]);
    else
        send_all(ends[0], input, size);
    *child = (struct system_child){ends[0], .number = process};
    errno = error;
    return !error;
}

/* A host may reap children itself, or ignore them. Then nothing is known. */
bool
system_wait_for(const struct system_child *child)
{
    int status = 0;
    while (waitpid(child->number, &status, 0) < 0 && errno == EINTR)
        continue;
    return status == 0;
}

/* ---- Paths */

const char system_separators[] = "/", system_null_device[] = "/dev/null";
const char *const system_descriptor_folder = "/proc/self/fd";

size_t
system_root_length(const char *path)
{
    return path[0] == '/';
}

int
system_compare_names(const char *a, const char *b)
{
    return strcmp(a, b);
}

char *
system_absolute_path(const char *path)
{
    return realpath(path, NULL);
}

char *
system_read_link(const char *path)
{
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return length > 0 ? strndup(target, (size_t)length) : NULL;
}

/* ---- Files */

static struct file_status
status_from(const struct stat *found, bool is_behind_link)
{
    enum { NANOSECONDS = 1000000000 };
    return (struct file_status){.device = found->st_dev,
                                .number = found->st_ino,
                                .size = (uint64_t)found->st_size,
                                .permissions = found->st_mode & 0777,
                                .is_regular = S_ISREG(found->st_mode),
                                .is_behind_link = is_behind_link,
                                .changed = (uint64_t)found->st_mtim.tv_sec * NANOSECONDS +
                                           (uint64_t)found->st_mtim.tv_nsec};
}

bool
system_status_of(const char *path, struct file_status *status)
{
    struct stat found = {0};
    bool exists = lstat(path, &found) == 0, is_link = exists && S_ISLNK(found.st_mode);
    exists = is_link ? stat(path, &found) == 0 : exists;
    *status = status_from(&found, is_link);
    return exists;
}

bool
system_status_of_open(int descriptor, struct file_status *status)
{
    struct stat found = {0};
    bool is_open = fstat(descriptor, &found) == 0;
    *status = status_from(&found, false);
    return is_open;
}

int
system_open(const char *path, enum opening opening)
{
    static const int flags[] = {[OPEN_TO_READ] = O_RDONLY,
                                [OPEN_TO_APPEND] = O_WRONLY | O_APPEND,
                                [OPEN_NEW] = O_WRONLY | O_CREAT | O_EXCL,
                                [OPEN_NAMELESS] = O_RDWR | O_TMPFILE};
    return open(path, flags[opening] | O_CLOEXEC, 0666);
}

/* Before Linux 6.10, the first way takes privileges. */
bool
system_name_file(int descriptor, const char *path)
{
    if (linkat(descriptor, "", AT_FDCWD, path, AT_EMPTY_PATH) == 0)
        return true;
    char alias[32];
    snprintf(alias, sizeof alias, "%s/%d", system_descriptor_folder, descriptor);
    return linkat(AT_FDCWD, alias, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

void
system_set_permissions(int descriptor, unsigned permissions)
{
    fchmod(descriptor, permissions);
}

bool
system_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool
system_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool
system_list_folder(const char *path, void (*take)(void *user, const char *name, bool is_folder),
                   void *user)
{
    DIR *folder = opendir(path);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        struct stat found;
        if (fstatat(dirfd(folder), entry->d_name, &found, AT_SYMLINK_NOFOLLOW) == 0)
            take(user, entry->d_name, S_ISDIR(found.st_mode));
    }
    return folder && closedir(folder) == 0;
}

void
system_remove(const char *path)
{
    remove(path);
}
