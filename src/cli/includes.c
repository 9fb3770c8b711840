/*
 * <file> is looked for in the -I folders, and "file" first beside the file that asks. Before the -I
 * folders, glslang also looks beside each file that led to that one, from the nearest outwards.
 */
#include "includes.h"

#include "files.h"

/* Such a path goes into messages and Make rules, so it is spelt as the other compiler has it. */
static struct buffer
join_path(const struct arguments *arguments, const char *folder, size_t length, const char *name)
{
    struct buffer path = {0};
    if (!is_as_glslang(arguments) || system_root_length(name)) {
        bool needs_slash = length > system_root_length(folder) && !is_separator(folder[length - 1]);
        /* "./" keeps a file called "-" from meaning standard input. */
        const char *between = needs_slash ? "/" : !length && is_standard_stream(name) ? "./" : "";
        buffer_append(&path, folder, length);
        buffer_add(&path, between);
        buffer_add(&path, name);
        return path;
    }
    buffer_format(&path, "%.*s/%s", (int)length, folder, name);
    for (char *backslash = path.bytes; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    return path;
}

/* Returns whether the search is over: the file is there, readable or not. */
static bool
try_folder(struct include_search *search, glir_include *include, const char *folder, size_t length,
           const char *name)
{
    struct buffer path = join_path(search->arguments, folder, length, name), contents = {0};
    bool is_read = search->read(search->user, path.bytes, &contents);
    bool is_there = is_read || (errno != ENOENT && errno != ENOTDIR && errno != EISDIR);
    if (is_read)
        glir_include_provide(include, path.bytes, contents.bytes, contents.size);
    else if (is_there)
        glir_include_refuse(include, strerror(errno));
    buffer_free(&path);
    buffer_free(&contents);
    return is_there;
}

/* The start of the path that ends, with its NUL, at `end`. */
static size_t
path_before(const struct buffer *paths, size_t end)
{
    size_t start = end - 1;
    while (start > 0 && paths->bytes[start - 1])
        start--;
    return start;
}

/* If it has asked before, those after it have ended. If not, the last of the others included it. */
static void
note_includer(struct buffer *includers, const char *includer)
{
    for (size_t end = includers->size; end > 0; end = path_before(includers, end)) {
        if (strcmp(includers->bytes + path_before(includers, end), includer) == 0) {
            includers->size = end;
            return;
        }
    }
    buffer_append(includers, includer, strlen(includer) + 1);
}

static bool
try_beside_includers(struct include_search *search, glir_include *include, const char *name)
{
    const struct buffer *includers = &search->includers;
    for (size_t end = includers->size; end > 0; end = path_before(includers, end)) {
        const char *path = includers->bytes + path_before(includers, end);
        size_t length = (size_t)(file_name_of(path) - path);
        if (try_folder(search, include, length ? path : ".",
                       length ? length - is_separator(path[length - 1]) : 1, name))
            return true;
    }
    return false;
}

static bool
try_beside(struct include_search *search, glir_include *include, const char *name,
           const char *includer)
{
    if (is_as_glslang(search->arguments))
        return try_beside_includers(search, include, name);
    return try_folder(search, include, includer, (size_t)(file_name_of(includer) - includer), name);
}

void
include_file(void *user, glir_include *include, const char *name, const char *includer, bool angled)
{
    struct include_search *search = user;
    const strings *folders = &search->arguments->include_folders;
    if (is_as_glslang(search->arguments))
        note_includer(&search->includers, includer);
    if (system_root_length(name)) {
        try_folder(search, include, "", 0, name);
        return;
    }
    bool is_over = !angled && try_beside(search, include, name, includer);
    for (size_t i = 0; !is_over && i < folders->count; i++)
        is_over = try_folder(search, include, folders->items[i], strlen(folders->items[i]), name);
}
