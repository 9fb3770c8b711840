/* The files of settings that a command line names: response files, and those of limits. */
#include "arguments.h"

#include "files.h"

#include <limits.h>

_Noreturn void
refuse_hlsl(const char *what)
{
    fail_call("'%s' is for HLSL, which glir does not support", what);
}

const char *
keep_copy(struct arguments *arguments, const char *bytes, size_t length)
{
    PUSH(&arguments->copies, copy_of(bytes, length));
    return arguments->copies.items[arguments->copies.count - 1];
}

const char *
keep_path(struct arguments *arguments, const char *path)
{
    if (!arguments->folder)
        return path;
    PUSH(&arguments->copies, path_within(arguments->folder, path));
    return arguments->copies.items[arguments->copies.count - 1];
}

void
free_arguments(struct arguments *arguments)
{
    for (size_t i = 0; i < arguments->copies.count; i++)
        free(arguments->copies.items[i]);
    void *vectors[] = {
        arguments->words.items,
        arguments->copies.items,
        arguments->inputs.items,
        arguments->settings_files.items,
        arguments->preamble.items,
        arguments->limits.items,
        arguments->binding_bases.items,
        arguments->default_sets.items,
        arguments->uniform_locations.items,
        arguments->backings.items,
        arguments->include_folders.items,
        arguments->traced_passes.items,
        arguments->attributes.items,
        arguments->outputs.items,
        arguments->captured.items,
    };
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        free(vectors[i]);
}

char *
read_settings_file(struct arguments *arguments, const char *path, const char *what)
{
    struct buffer text = {0};
    path = keep_path(arguments, path);
    bool is_read = read_file(path, &text);
    const char *trouble = strerror(errno);
    PUSH(&arguments->copies, text.bytes);
    if (!is_read)
        fail_call("cannot read %s '%s': %s", what, path, trouble);
    PUSH(&arguments->settings_files, path);
    if (strlen(text.bytes) + 1 < text.size)
        fail_call("%s '%s' has NUL bytes; if it is UTF-16, save it as UTF-8", what, path);
    memset(text.bytes, ' ', length_of_mark(text.bytes));
    return text.bytes;
}

static const char spaces[] = " \t\r\n\v\f";

void
add_limits(struct arguments *arguments, const char *text)
{
    for (const char *at = text + strspn(text, spaces); *at; at += strspn(at, spaces)) {
        size_t length = strcspn(at, " \t\r\n=");
        const char *digits = at + length + (at[length] == '=');
        char *end;
        long long value = strtoll(digits, &end, 10);
        if (end == digits || value < INT_MIN || value > INT_MAX)
            fail_call("a limit needs a name and a number, not '%.*s'", (int)strcspn(at, "\r\n"),
                      at);
        PUSH(&arguments->limits, ((struct limit){keep_copy(arguments, at, length), (int)value}));
        at = end;
    }
}

void
expand_word(struct arguments *arguments, const char *word)
{
    enum { MOST_FILES = 256 }; /* far beyond any use, but it ends a file that names itself */
    if (word[0] != '@' || !word[1] || !command->has_response_files) {
        PUSH(&arguments->words, word);
        return;
    }
    if (arguments->settings_files.count >= MOST_FILES)
        fail_call("there are more than %d response files; does '%s' name itself?", MOST_FILES,
                  word + 1);
    char *at = read_settings_file(arguments, word + 1, "the response file");
    while (*(at += strspn(at, spaces))) {
        const char *inner = at;
        at = system_unquote_word(at);
        if (!at)
            fail_call("a quote is never closed in the response file '%s'", word + 1);
        expand_word(arguments, inner);
    }
}
