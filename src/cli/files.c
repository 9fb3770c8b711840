/*
 * Reading and writing whole files with no stdio between, and finding where a path leads: through
 * links, to a file, to a place for one, or to an open descriptor.
 */
#include "files.h"

#include <unistd.h>

/* An endless source, such as /dev/zero, must not take all memory. The library refuses this much. */
enum { READ_SIZE = 64 << 10, LARGEST_FILE = 1 << 29 };

bool
is_standard_stream(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

size_t
length_of_mark(const char *text)
{
    static const char mark[] = "\xef\xbb\xbf";
    return strncmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
}

/* 0 if it cannot be told. */
static size_t
expected_size(int descriptor)
{
    struct file_status status;
    bool is_known = system_status_of_open(descriptor, &status) && status.is_regular;
    return is_known && status.size <= LARGEST_FILE ? (size_t)status.size : 0;
}

/* There is room for a byte more than a plain file should have, so one read also finds its end. */
bool
read_all(int descriptor, struct buffer *contents)
{
    size_t expected = expected_size(descriptor);
    buffer_reserve(contents, expected + 1);
    for (;;) {
        if (contents->size > LARGEST_FILE) {
            errno = EFBIG;
            return false;
        }
        if (contents->size + 1 >= contents->capacity)
            buffer_reserve(contents, READ_SIZE);
        ssize_t count = read(descriptor, contents->bytes + contents->size,
                             contents->capacity - contents->size - 1);
        if (count == 0 || (count < 0 && errno != EINTR))
            return count == 0;
        contents->size += count > 0 ? (size_t)count : 0;
        contents->bytes[contents->size] = '\0';
        if (count > 0 && (size_t)count == expected && contents->size == expected)
            return true;
    }
}

bool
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
    if (is_standard_stream(path))
        return read_all(STDIN_FILENO, contents);
    int descriptor = system_open(path, OPEN_TO_READ);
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

bool
is_separator(char byte)
{
    const char *separator = system_separators;
    while (*separator && *separator != byte)
        separator++;
    return *separator;
}

const char *
file_name_of(const char *path)
{
    const char *start = path + system_root_length(path), *name = path + strlen(path);
    while (name > start && !is_separator(name[-1]))
        name--;
    return name;
}

static bool
ends_in(const char *path, size_t length, const char *ending)
{
    size_t own = strlen(ending);
    return length > own && path[length - own - 1] == '.' &&
           strncmp(path + length - own, ending, own) == 0;
}

bool
has_ending(const char *path, const char *ending)
{
    return ends_in(path, strlen(path), ending);
}

glir_stage
stage_of_path(const char *path)
{
    size_t length = strlen(path) - (has_ending(path, "glsl") ? strlen(".glsl") : 0);
    FOR_EACH_STAGE (stage) {
        if (ends_in(path, length, glir_stage_ending(stage)))
            return stage;
    }
    return GLIR_STAGE_AUTO;
}

char *
path_beside(const char *path, const char *name)
{
    struct buffer whole = {0};
    buffer_append(&whole, path, system_root_length(name) ? 0 : (size_t)(file_name_of(path) - path));
    buffer_add(&whole, name);
    return whole.bytes;
}

char *
path_within(const char *folder, const char *name)
{
    struct buffer whole = {0};
    if (!system_root_length(name))
        buffer_format(&whole, "%s%s", folder, *file_name_of(folder) ? "/" : "");
    buffer_add(&whole, name);
    return whole.bytes;
}

/* RFC 3986, 2.3 */
static bool
is_unreserved(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || strchr("-._~", byte);
}

void
add_path_to_uri(struct buffer *uri, const char *path, size_t colons_end)
{
    for (size_t i = 0; path[i]; i++) {
        if (is_separator(path[i]))
            buffer_add(uri, "/");
        else if (is_unreserved(path[i]) || (i < colons_end && path[i] == ':'))
            buffer_append(uri, &path[i], 1);
        else
            buffer_format(uri, "%%%02X", (unsigned char)path[i]);
    }
}

bool
status_of_folder(const char *path, struct file_status *status)
{
    char *folder = path_beside(path, ".");
    bool exists = system_status_of(folder, status);
    free(folder);
    return exists;
}

/* A link in /proc stands for an open file, with its position and mode, and not for its name. */
struct path_end
follow_links(const char *path)
{
    enum { LONGEST_CHAIN = 40 };
    char *link = checked(strdup(path)), *next;
    for (int i = 0; i < LONGEST_CHAIN && (next = system_read_link(link)); i++) {
        struct file_status folder, own;
        char *whole = path_beside(link, next);
        free(next);
        if (system_descriptor_folder && status_of_folder(link, &folder) &&
            system_status_of(system_descriptor_folder, &own) && folder.device == own.device) {
            free(whole);
            return (struct path_end){link, folder.number == own.number ? PATH_TO_OWN_DESCRIPTOR
                                                                       : PATH_TO_OTHER_DESCRIPTOR};
        }
        free(link);
        link = whole;
    }
    return (struct path_end){link, PATH_TO_FILE};
}
