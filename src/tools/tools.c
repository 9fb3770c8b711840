/* Spawns a program of SPIRV-Tools, on a socket for its standard streams, and takes its answer. */
#include "tools/tools.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/*
 * Returns 0 or an error number. A socket, unlike a pipe, can be written without the risk of a
 * signal, and is closed to other threads' children from the start.
 */
static int
start(char *const *words, pid_t *child, int *socket)
{
    int ends[2];
    posix_spawn_file_actions_t actions;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return errno;
    int error = posix_spawn_file_actions_init(&actions);
    if (!error) {
        for (int standard = STDIN_FILENO; !error && standard <= STDERR_FILENO; standard++)
            error = posix_spawn_file_actions_adddup2(&actions, ends[1], standard);
        error = error ? error : posix_spawnp(child, words[0], &actions, NULL, words, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    close(ends[1]);
    if (error)
        close(ends[0]);
    *socket = ends[0];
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

static struct tool_output
receive_all(int socket)
{
    enum { FIRST_CAPACITY = 1 << 16 };
    struct tool_output output = {0};
    for (size_t capacity = 0;;) {
        if (output.size + 1 >= capacity) {
            capacity = capacity ? 2 * capacity : FIRST_CAPACITY;
            char *larger = realloc(output.bytes, capacity);
            if (!larger) {
                free(output.bytes);
                return (struct tool_output){0};
            }
            output.bytes = larger;
        }
        ssize_t count = recv(socket, output.bytes + output.size, capacity - output.size - 1, 0);
        output.size += count > 0 ? (size_t)count : 0;
        output.bytes[output.size] = '\0';
        output.has_succeeded = count == 0;
        if (count == 0 || (count < 0 && errno != EINTR))
            return output;
    }
}

/* A host may reap children itself, or ignore them. Then only the output tells. */
static bool
ends_well(pid_t child, const struct tool_output *output, bool has_output)
{
    int status = 0;
    pid_t ended;
    do
        ended = waitpid(child, &status, 0);
    while (ended < 0 && errno == EINTR);
    return status == 0 && output->bytes && (output->size > 0) == has_output &&
           strncmp(output->bytes, "error", strlen("error")) != 0;
}

static struct tool_output
report_missing(const char *program, int error)
{
    enum { LONGEST_MESSAGE = 256, LONGEST_REASON = 128 };
    char reason[LONGEST_REASON] = "", *message = malloc(LONGEST_MESSAGE);
    strerror_r(error, reason, sizeof reason);
    if (message)
        snprintf(message, LONGEST_MESSAGE,
                 "this needs %s, from SPIRV-Tools (Debian: spirv-tools): %s", program, reason);
    return (struct tool_output){false, message, message ? strlen(message) : 0};
}

/* The programs read all of their input before they write, so the socket cannot jam. */
static struct tool_output
run(char *const *words, const void *bytes, size_t size, bool has_output)
{
    pid_t child = 0;
    int socket = -1, error = start(words, &child, &socket);
    if (error)
        return report_missing(words[0], error);
    send_all(socket, bytes, size);
    struct tool_output output = receive_all(socket);
    close(socket);
    output.has_succeeded = ends_well(child, &output, has_output) && output.has_succeeded;
    return output;
}

struct tool_output
tools_disassemble(const void *code, size_t size)
{
    char program[] = "spirv-dis", no_colour[] = "--no-color", standard[] = "-";
    return run((char *[]){program, no_colour, standard, NULL}, code, size, true);
}

struct tool_output
tools_assemble(const char *text, size_t size, unsigned version)
{
    char program[] = "spirv-as", target_flag[] = "--target-env", target[] = "spv1.0",
         output_flag[] = "-o", standard[] = "-";
    target[strlen(target) - 1] = (char)('0' + version % 10);
    return run((char *[]){program, target_flag, target, output_flag, standard, standard, NULL},
               text, size, true);
}

/* The scalar layout allows all that the others do. The compiler has checked each block's own. */
struct tool_output
tools_validate(const void *code, size_t size, const char *environment)
{
    enum { LONGEST_TARGET = 32 };
    char program[] = "spirv-val", layout[] = "--scalar-block-layout", standard[] = "-",
         target_flag[] = "--target-env", target[LONGEST_TARGET];
    snprintf(target, sizeof target, "%s", environment);
    return run((char *[]){program, layout, target_flag, target, standard, NULL}, code, size, false);
}
