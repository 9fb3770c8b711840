/* SPIR-V as text: as numbers, or as assembly. */
#include "cli.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { WORDS_IN_A_LINE = 4 };

void
format_words(const void *code, size_t size, enum word_format format, struct buffer *out)
{
    const uint32_t *words = code;
    buffer_add(out, format == FORMAT_C ? "{" : "");
    for (size_t i = 0; i < size / sizeof *words; i++)
        buffer_format(out, "%s0x%08" PRIx32,
                      i == 0                ? ""
                      : i % WORDS_IN_A_LINE ? ","
                                            : ",\n",
                      words[i]);
    buffer_add(out, format == FORMAT_C ? "}\n" : "\n");
}

struct child {
    pid_t id;
    int input, output;
};

static bool
open_pipe(int ends[2])
{
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

/* Returns 0 or an error number. */
static int
start_disassembler(struct child *child)
{
    char program[] = "spirv-dis", no_colour[] = "--no-color", standard_input[] = "-";
    char *words[] = {program, no_colour, standard_input, NULL};
    int to[2] = {-1, -1}, from[2] = {-1, -1};
    posix_spawn_file_actions_t actions;
    int error = open_pipe(to) && open_pipe(from) ? posix_spawn_file_actions_init(&actions) : errno;
    if (!error) {
        posix_spawn_file_actions_adddup2(&actions, to[0], STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, from[1], STDOUT_FILENO);
        error = posix_spawnp(&child->id, program, &actions, NULL, words, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    close(to[0]);
    close(from[1]);
    child->input = to[1];
    child->output = from[0];
    return error;
}

/*
 * SPIRV-Tools is megabytes of C++, which would slow every start if it were linked in. So its own
 * program is run instead. That reads all of its input before it writes, so the pipes cannot jam.
 */
bool
disassemble(struct job *job, const void *code, size_t size, struct buffer *out)
{
    /* Another thread's child must not inherit a pipe before that is marked to close. */
    static pthread_mutex_t spawning = PTHREAD_MUTEX_INITIALIZER;
    struct child child = {0};
    pthread_mutex_lock(&spawning);
    int error = start_disassembler(&child), status = 0;
    pthread_mutex_unlock(&spawning);

    bool is_done = !error && write_all(child.input, code, size);
    close(child.input);
    is_done = is_done && read_all(child.output, out);
    close(child.output);
    is_done = !error && waitpid(child.id, &status, 0) == child.id && status == 0 && is_done;
    if (error)
        fail_job(job, "-S needs spirv-dis, from SPIRV-Tools (Debian: spirv-tools): %s",
                 strerror(error));
    else if (!is_done)
        fail_job(job, "spirv-dis failed");
    return is_done;
}
