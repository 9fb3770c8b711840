/* The rules that tell Make or Ninja what a module was made from. */
#include "rules.h"

#include "files.h"

#include <search.h>

/*
 * As gcc does it, which Make and Ninja both read. Backslashes only count before a blank. Where they
 * part folders, they become slashes, and so need no thought. A drive's colon stays as it is.
 */
static void
add_escaped(struct job *job, struct buffer *out, const char *path)
{
    if (strpbrk(path, "\r\n"))
        fail_job(job, "a Make rule cannot name a file with a line end in its name");
    const char *after_root = path + system_root_length(path);
    for (const char *at = path; *at; at++) {
        const char *byte = is_separator(*at) ? "/" : at;
        char next = at[strspn(at, "\\")];
        bool needs_backslash = *byte == '\\' ? next == ' ' || next == '\t'
                                             : at >= after_root && strchr(" \t#:", *byte);
        buffer_add(out, *byte == '$' ? "$" : needs_backslash ? "\\" : "");
        buffer_append(out, byte, 1);
    }
}

static int
compare_paths(const void *a, const void *b)
{
    return strcmp(a, b);
}

static int
compare_items(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Each once, in the order in which they were first read. The caller frees the items. */
static strings
list_includes(const struct job *job)
{
    strings paths = {0};
    void *seen = NULL;
    FOR_EACH_PATH (path, &job->includes) {
        const char **first = checked(tsearch(path, &seen, compare_paths));
        if (*first == path)
            PUSH(&paths, path);
    }
    for (size_t i = 0; i < paths.count; i++)
        tdelete(paths.items[i], &seen, compare_paths);
    return paths;
}

static void
add_prerequisite(struct job *job, struct buffer *out, const char *path)
{
    buffer_add(out, " ");
    add_escaped(job, out, path);
}

void
format_rule(struct job *job, const char *target, struct buffer *out)
{
    const struct arguments *arguments = job->arguments;
    if (arguments->dependency_target)
        buffer_add(out, arguments->dependency_target);
    else
        add_escaped(job, out, target);
    buffer_add(out, ":");

    if (!arguments->links)
        add_prerequisite(job, out, job->input->path);
    for (size_t i = 0; arguments->links && i < arguments->inputs.count; i++)
        add_prerequisite(job, out, arguments->inputs.items[i].name);
    strings includes = list_includes(job);
    if (is_as_glslang(arguments) && includes.count)
        qsort(includes.items, includes.count, sizeof *includes.items, compare_items);
    for (size_t i = 0; i < includes.count; i++)
        add_prerequisite(job, out, includes.items[i]);
    free(includes.items);
    buffer_add(out, "\n");
}
