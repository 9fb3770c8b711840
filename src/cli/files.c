/* Reading and writing whole files. */
#include "cli.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* An endless source, such as /dev/zero, must not take all memory. The library refuses this much. */
enum { FIRST_READ_SIZE = 4 << 10, READ_SIZE = 64 << 10, LARGEST_FILE = 1 << 29 };

bool
read_all(int descriptor, struct buffer *contents)
{
    for (;;) {
        if (contents->size > LARGEST_FILE) {
            errno = EFBIG;
            return false;
        }
        if (contents->size + 1 >= contents->capacity)
            buffer_reserve(contents, contents->size ? READ_SIZE : FIRST_READ_SIZE);
        ssize_t count = read(descriptor, contents->bytes + contents->size,
                             contents->capacity - contents->size - 1);
        if (count == 0 || (count < 0 && errno != EINTR))
            return count == 0;
        contents->size += count > 0 ? (size_t)count : 0;
        contents->bytes[contents->size] = '\0';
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
    if (strcmp(path, "-") == 0)
        return read_all(STDIN_FILENO, contents);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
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

char *
read_settings_file(struct words *words, const char *path, const char *what)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    struct buffer text = {0};
    if (!read_file(path, &text))
        fail_call("cannot read %s '%s': %s", what, path, strerror(errno));
    buffer_list_path(&words->files, path);
    if (strlen(text.bytes) + 1 < text.size)
        fail_call("%s '%s' has NUL bytes; if it is UTF-16, save it as UTF-8", what, path);
    if (strncmp(text.bytes, byte_order_mark, strlen(byte_order_mark)) == 0)
        memset(text.bytes, ' ', strlen(byte_order_mark));
    return text.bytes;
}
