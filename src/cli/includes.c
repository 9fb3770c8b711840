/* Finding included files, and telling Make about them. */
#include "cli.h"

#include <errno.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

/* Returns whether the search is over: the file is there, readable or not. */
static bool
try_folder(struct job *job, glir_include *include, const char *folder, size_t length,
           const char *name)
{
    struct buffer path = {0}, contents = {0};
    bool needs_slash = length > 0 && folder[length - 1] != '/';
    /* "./" keeps a file called "-" from meaning standard input. */
    buffer_format(&path, "%.*s%s%s", (int)length, folder,
                  needs_slash                         ? "/"
                  : !length && strcmp(name, "-") == 0 ? "./"
                                                      : "",
                  name);
    bool is_read = read_file(path.bytes, &contents);
    bool is_there = is_read || (errno != ENOENT && errno != ENOTDIR && errno != EISDIR);
    if (is_read) {
        glir_include_provide(include, path.bytes, contents.bytes, contents.size);
        buffer_list_path(&job->dependencies, path.bytes);
    } else if (is_there) {
        glir_include_refuse(include, strerror(errno));
    }
    buffer_free(&path);
    buffer_free(&contents);
    return is_there;
}

/* "file" is looked for beside the file that asks, and then like <file> in the -I folders. */
void
include_file(void *user, glir_include *include, const char *name, const char *includer, bool angled)
{
    struct job *job = user;
    const struct strings *folders = &job->arguments->include_folders;
    const char *slash = name[0] == '/' ? NULL : strrchr(includer, '/');
    bool is_over =
        (!angled || name[0] == '/') &&
        try_folder(job, include, includer, slash ? (size_t)(slash + 1 - includer) : 0, name);
    for (size_t i = 0; !is_over && name[0] != '/' && i < folders->count; i++)
        is_over = try_folder(job, include, folders->items[i], strlen(folders->items[i]), name);
}

/* As gcc does it, which Make and Ninja both read. Backslashes only count before a blank. */
static void
add_escaped(struct job *job, struct buffer *out, const char *path)
{
    if (strpbrk(path, "\r\n"))
        fail_job(job, "a Make rule cannot name a file with a line end in its name");
    for (const char *at = path; *at; at++) {
        char next = at[strspn(at, "\\")];
        bool needs_backslash =
            *at == '\\' ? next == ' ' || next == '\t' : strchr(" \t#:", *at) != NULL;
        buffer_add(out, *at == '$' ? "$" : needs_backslash ? "\\" : "");
        buffer_append(out, at, 1);
    }
}

static int
compare_paths(const void *a, const void *b)
{
    return strcmp(a, b);
}

/* Each once, in the order in which they were first read. */
static void
add_includes(struct job *job, struct buffer *out)
{
    void *seen = NULL;
    FOR_EACH_PATH (path, &job->dependencies) {
        const char **first = checked(tsearch(path, &seen, compare_paths));
        if (*first == path) {
            buffer_add(out, " ");
            add_escaped(job, out, path);
        }
    }
    FOR_EACH_PATH (path, &job->dependencies)
        tdelete(path, &seen, compare_paths);
}

void
format_dependencies(struct job *job, struct buffer *out)
{
    char *code = code_path(job->arguments, job->input);
    if (job->arguments->dependency_target)
        buffer_add(out, job->arguments->dependency_target);
    else
        add_escaped(job, out, code);
    free(code);
    buffer_add(out, ": ");
    add_escaped(job, out, job->input->path);
    add_includes(job, out);
    buffer_add(out, "\n");
}
