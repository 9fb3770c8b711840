/* glir-run: starts a program with libglvnd pointed at the layer. */
#include "environment.h"

#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The last two are as a shell has them. */
enum { EXIT_USAGE = 2, EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127 };

static const char usage[] =
    "Usage: glir-run [--backend=spirv|arb] [-O] [--dump=DIR] COMMAND [ARGUMENT...]\n"
    "\n"
    "Runs a desktop OpenGL program on Mesa, with glir as its GLSL compiler and linker.\n"
    "\n"
    "  --backend=spirv   give the driver SPIR-V (the default)\n"
    "  --backend=arb     give it ARB vertex and fragment programs\n"
    "  -O                optimise the code\n"
    "  --dump=DIR        write each shader's source, IR and output into DIR\n"
    "  -h, --help        show this help\n"
    "  --version         show the version\n";

static _Noreturn __attribute__((format(printf, 2, 3))) void
stop(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("glir-run: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs(status == EXIT_USAGE ? "; see glir-run --help\n" : "\n", stderr);
    va_end(arguments);
    exit(status);
}

static char *
joined(const char *first, const char *between, const char *second)
{
    size_t size = strlen(first) + strlen(between) + strlen(second) + 1;
    char *text = malloc(size);
    if (!text)
        stop(EXIT_FAILURE, "out of memory");
    snprintf(text, size, "%s%s%s", first, between, second);
    return text;
}

static void
set_variable(const char *name, const char *value)
{
    if (setenv(name, value, true) != 0)
        stop(EXIT_FAILURE, "cannot set %s: %s", name, strerror(errno));
}

/* The program may change its working directory, so the path is made absolute. */
static void
dump_into(const char *folder)
{
    char path[PATH_MAX];
    if (!*folder)
        stop(EXIT_USAGE, "--dump needs a folder");
    snprintf(path, sizeof path, "%s/", folder);
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (mkdir(path, 0777) != 0 && errno != EEXIST)
            stop(EXIT_FAILURE, "cannot make the folder '%s': %s", path, strerror(errno));
    }
    char absolute[PATH_MAX];
    if (!realpath(path, absolute) || access(absolute, W_OK | X_OK) != 0)
        stop(EXIT_FAILURE, "cannot write into '%s': %s", folder, strerror(errno));
    set_variable(DUMP_VARIABLE, absolute);
}

static const char *
value_of(const char *word, const char *option)
{
    return strncmp(word, option, strlen(option)) == 0 ? word + strlen(option) : NULL;
}

static void
choose_backend(const char *name)
{
    if (strcmp(name, "arb") == 0)
        set_variable(ARB_VARIABLE, "1");
    else if (strcmp(name, "spirv") == 0)
        unsetenv(ARB_VARIABLE);
    else
        stop(EXIT_USAGE, "there is no backend '%s'", name);
}

static _Noreturn void
show(const char *text)
{
    if (fputs(text, stdout) < 0 || fflush(stdout) != 0)
        stop(EXIT_FAILURE, "cannot write: %s", strerror(errno));
    exit(EXIT_SUCCESS);
}

/* Returns the command. */
static char **
apply_options(char **words)
{
    const char *dump = NULL;
    unsetenv(OPTIMIZE_VARIABLE);
    unsetenv(DUMP_VARIABLE);
    unsetenv(ARB_VARIABLE);
    for (; *words && **words == '-'; words++) {
        if (strcmp(*words, "--") == 0) {
            words++;
            break;
        }
        if (strcmp(*words, "-h") == 0 || strcmp(*words, "--help") == 0)
            show(usage);
        else if (strcmp(*words, "--version") == 0)
            show("glir-run " PACKAGE_VERSION "\n");
        else if (strcmp(*words, "-O") == 0)
            set_variable(OPTIMIZE_VARIABLE, "1");
        else if (strcmp(*words, "-O0") == 0)
            unsetenv(OPTIMIZE_VARIABLE);
        else if (value_of(*words, "--backend="))
            choose_backend(value_of(*words, "--backend="));
        else if (value_of(*words, "--dump="))
            dump = value_of(*words, "--dump=");
        else
            stop(EXIT_USAGE, "unknown option '%s'", *words);
    }
    if (!*words)
        stop(EXIT_USAGE, "no command is given");
    if (dump)
        dump_into(dump);
    return words;
}

/* Returns false unless both the library and EGL's description of it are there. */
static bool
use_layer(const char *base, const char *library_folder, const char *description_folder)
{
    char *folder = joined(base, "", library_folder),
         *library = joined(folder, "/", "libGLX_glir.so.0");
    char *description = joined(base, description_folder, "/egl_vendor.json");
    const char *others = getenv("LD_LIBRARY_PATH");
    char *path = others && *others ? joined(folder, ":", others) : joined(folder, "", "");
    bool is_there = access(library, R_OK) == 0 && access(description, R_OK) == 0;
    if (is_there) {
        set_variable("LD_LIBRARY_PATH", path);
        set_variable("__EGL_VENDOR_LIBRARY_FILENAMES", description);
        set_variable("__GLX_VENDOR_LIBRARY_NAME", "glir");
    }
    free(path);
    free(description);
    free(library);
    free(folder);
    return is_there;
}

/* In the build folder, in an installation that has been moved, or where it was installed. */
static void
find_layer(void)
{
    char own[PATH_MAX];
    if (realpath("/proc/self/exe", own)) {
        *strrchr(own, '/') = '\0';
        if (use_layer(own, "/.libs", "") || use_layer(own, "/../lib/glir", "/../lib/glir"))
            return;
    }
    if (!use_layer(LAYER_FOLDER, "", ""))
        stop(EXIT_FAILURE, "the layer is not in '%s'; install glir again", LAYER_FOLDER);
}

int
main(int count, char **words)
{
    char **command = apply_options(count ? words + 1 : words);
    find_layer();
    execvp(*command, command);
    stop(errno == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN, "cannot run '%s': %s", *command,
         strerror(errno));
}
