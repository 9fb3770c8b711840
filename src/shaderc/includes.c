/*
 * From glir's include callback to shaderc's pair of them. Callers keep a stack of folders, or free
 * a file's name, by the order of those calls. So a file is released only when all that it includes
 * has been, which shows when an outer file asks for the next.
 */
#include "shaderc/shim.h"

#include <string.h>
#include <talloc.h>

struct open_file {
    struct open_file *outer;
    struct included_file *file;
    size_t depth;
    const char *name;
};

static void
release(const struct includer *includer, struct included_file *file)
{
    if (file && includer->options->release)
        includer->options->release(includer->options->user, file);
}

void
release_includes_within(struct includer *includer, const char *name)
{
    while (includer->innermost && !(name && strcmp(includer->innermost->name, name) == 0)) {
        struct open_file *closed = includer->innermost;
        includer->innermost = closed->outer;
        release(includer, closed->file);
        talloc_free(closed);
    }
}

/* Such a file has no name, and its text is the reason. */
static bool
is_failure(const struct included_file *file)
{
    return !file || file->name_size == 0;
}

static void
refuse(const struct includer *includer, glir_include *include, struct included_file *file)
{
    char *reason = file && file->text ? talloc_strndup(NULL, file->text, file->text_size) : NULL;
    if (reason && *reason)
        glir_include_refuse(include, reason);
    talloc_free(reason);
    release(includer, file);
}

static void
provide(struct includer *includer, glir_include *include, struct included_file *file, size_t depth)
{
    struct open_file *opened = talloc(NULL, struct open_file);
    const char *name = opened ? talloc_strndup(opened, file->name, file->name_size) : NULL;
    if (!name) {
        glir_include_refuse(include, "out of memory");
        talloc_free(opened);
        release(includer, file);
        return;
    }
    *opened = (struct open_file){includer->innermost, file, depth, name};
    includer->innermost = opened;
    glir_include_provide(include, name, file->text, file->text_size);
}

/* As in C, a "file" that is not found is looked for again as a <file>. */
void
include_through_callbacks(void *user, glir_include *include, const char *name, const char *from,
                          bool angled)
{
    struct includer *includer = user;
    const struct options *options = includer->options;
    release_includes_within(includer, from);
    size_t depth = includer->innermost ? includer->innermost->depth + 1 : 1;
    struct included_file *file =
        angled ? NULL : options->resolve(options->user, name, INCLUDE_QUOTED, from, depth);
    if (is_failure(file)) {
        refuse(includer, include, file);
        file = options->resolve(options->user, name, INCLUDE_ANGLED, from, depth);
    }
    if (is_failure(file))
        refuse(includer, include, file);
    else
        provide(includer, include, file, depth);
}
