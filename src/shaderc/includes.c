/* From glir's include callback to shaderc's pair of them. */
#include "shaderc/shim.h"

#include <string.h>
#include <talloc.h>

/* shaderc tells the callback how deep it is, which follows from who asks. */
struct open_file {
    struct open_file *outer;
    size_t depth;
    const char *name;
};

static void
answer(struct includer *includer, glir_include *include, const struct included_file *file,
       size_t depth)
{
    if (file->name_size == 0) {
        const char *reason =
            talloc_strndup(includer->owner, file->text ? file->text : "", file->text_size);
        if (reason && *reason)
            glir_include_refuse(include, reason);
        return;
    }
    struct open_file *opened = talloc(includer->owner, struct open_file);
    const char *name = talloc_strndup(includer->owner, file->name, file->name_size);
    if (!opened || !name) {
        glir_include_refuse(include, "out of memory");
        return;
    }
    *opened = (struct open_file){includer->innermost, depth, name};
    includer->innermost = opened;
    glir_include_provide(include, name, file->text, file->text_size);
}

void
include_through_callbacks(void *user, glir_include *include, const char *name, const char *from,
                          bool angled)
{
    struct includer *includer = user;
    const struct options *options = includer->options;
    while (includer->innermost && strcmp(includer->innermost->name, from) != 0)
        includer->innermost = includer->innermost->outer;
    size_t depth = includer->innermost ? includer->innermost->depth + 1 : 1;
    struct included_file *file = options->resolve(
        options->user, name, angled ? INCLUDE_ANGLED : INCLUDE_QUOTED, from, depth);
    if (file)
        answer(includer, include, file, depth);
    if (file && options->release)
        options->release(options->user, file);
}
