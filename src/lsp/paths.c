/* An editor names files by URIs (RFC 8089), and the compiler by paths. */
#include "paths.h"

#include "cli/files.h"

#include <ctype.h>
#include <strings.h>

static const char scheme[] = "file:";

char *
path_of_uri(const char *uri)
{
    if (strncasecmp(uri, scheme, strlen(scheme)) != 0)
        return NULL;
    const char *at = uri + strlen(scheme);
    if (strncasecmp(at, "//localhost/", strlen("//localhost/")) == 0)
        at += strlen("//localhost");
    else if (strncmp(at, "///", strlen("///")) == 0)
        at += strlen("//");

    char *path = copy_of(at, strlen(at)), *to = path;
    for (; *at; at++) {
        bool is_escape =
            *at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        *to++ = (char)(is_escape ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at);
        at += is_escape ? 2 : 0;
    }
    *to = '\0';
    /* /C:/shaders is C:/shaders, where there are drives. */
    if (path[0] == '/' && system_root_length(path + 1) > 1)
        memmove(path, path + 1, strlen(path));
    return path;
}

char *
uri_of_path(const char *path)
{
    struct buffer uri = {0};
    bool has_host = is_separator(path[0]) && is_separator(path[1]);
    buffer_format(&uri, "%s%s", scheme, has_host ? "" : is_separator(path[0]) ? "//" : "///");
    add_path_to_uri(&uri, path, strlen(path));
    return uri.bytes;
}

char *
parent_of(const char *path)
{
    size_t root = system_root_length(path), length = (size_t)(file_name_of(path) - path);
    return root && path[length] ? copy_of(path, length - (length > root)) : NULL;
}

char *
identity_of(const char *path)
{
    char *identity = system_root_length(path) ? system_absolute_path(path) : NULL;
    char *parent = identity ? NULL : parent_of(path);
    if (!parent)
        return identity ? identity : copy_of(path, strlen(path));
    char *folder = identity_of(parent);
    identity = path_within(folder, file_name_of(path));
    free(folder);
    free(parent);
    return identity;
}

bool
is_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return length && strncmp(path, folder, length) == 0 &&
           (is_separator(path[length]) || is_separator(folder[length - 1]));
}

bool
read_text(const char *path, struct buffer *text)
{
    struct file_status status;
    if (!system_status_of(path, &status))
        return false;
    errno = EISDIR;
    if (!status.is_regular || !read_file(path, text))
        return false;
    size_t mark = length_of_mark(text->bytes);
    text->size -= mark;
    memmove(text->bytes, text->bytes + mark, text->size + 1);
    return true;
}
