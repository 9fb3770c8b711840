/* Runs a program of SPIRV-Tools, and takes its answer. */
#include "tools/tools.h"

#include "system/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct tool_output
receive_all(int descriptor)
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
        ssize_t count = read(descriptor, output.bytes + output.size, capacity - output.size - 1);
        output.size += count > 0 ? (size_t)count : 0;
        output.bytes[output.size] = '\0';
        output.has_succeeded = count == 0;
        if (count == 0 || (count < 0 && errno != EINTR))
            return output;
    }
}

/* For when its exit status is not known. */
static bool
looks_right(const struct tool_output *output, bool has_output)
{
    return output->has_succeeded && (output->size > 0) == has_output &&
           strncmp(output->bytes, "error", strlen("error")) != 0;
}

static struct tool_output
report_missing(const char *program, const char *reason)
{
    enum { LONGEST_MESSAGE = 256 };
    char *message = malloc(LONGEST_MESSAGE);
    if (message)
        snprintf(message, LONGEST_MESSAGE,
                 "this needs %s, from SPIRV-Tools (Debian: spirv-tools): %s", program, reason);
    return (struct tool_output){false, message, message ? strlen(message) : 0};
}

/* The programs read all of their input before they write, so the two ways cannot jam. */
static struct tool_output
run(char *const *words, const void *bytes, size_t size, bool has_output)
{
    struct system_child child;
    if (!system_spawn(&child, words, bytes, size))
        return report_missing(words[0], strerror(errno));
    struct tool_output output = receive_all(child.output);
    close(child.output);
    output.has_succeeded = system_wait_for(&child) && looks_right(&output, has_output);
    if (output.has_succeeded || output.size > 0 || !output.bytes)
        return output;
    /* Some systems, QEMU among them, tell of a missing program only by the child's status. */
    free(output.bytes);
    return report_missing(words[0], "it did not start, or failed without a message");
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
