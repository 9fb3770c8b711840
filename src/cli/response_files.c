/* @FILE, as gcc reads it: white space parts the words, except in quotes or after a backslash. */
#include "cli.h"

#include <stdlib.h>
#include <string.h>

/* Far beyond any use, but it ends a file that names itself. */
enum { MOST_FILES = 256 };

static const char spaces[] = " \t\r\n\v\f";

static void
add_word(struct words *words, const char *word)
{
    if (words->count + 1 >= words->capacity) {
        words->capacity = 2 * words->capacity + 16;
        words->items = checked(realloc(words->items, words->capacity * sizeof *words->items));
    }
    words->items[words->count++] = checked(strdup(word));
    words->items[words->count] = NULL;
}

/* Returns where it ends, or NULL if a quote is left open. */
static const char *
read_word(const char *at, struct buffer *word)
{
    char quote = '\0';
    for (; *at && (quote || !strchr(spaces, *at)); at++) {
        if (*at == '\\' && at[1])
            buffer_append(word, ++at, 1);
        else if (quote ? *at == quote : *at == '"' || *at == '\'')
            quote = (char)(quote ? '\0' : *at);
        else
            buffer_append(word, at, 1);
    }
    return quote ? NULL : at;
}

static void
expand_word(struct words *words, const char *given, unsigned *files)
{
    if (given[0] != '@' || !given[1]) {
        add_word(words, given);
        return;
    }
    if (++*files > MOST_FILES)
        fail_call("there are more than %d response files; does '%s' name itself?", MOST_FILES,
                  given + 1);
    char *text = read_settings_file(words, given + 1, "the response file");
    const char *at = text;
    while (*(at += strspn(at, spaces))) {
        struct buffer word = {0};
        buffer_add(&word, "");
        at = read_word(at, &word);
        if (!at)
            fail_call("a quote is never closed in the response file '%s'", given + 1);
        expand_word(words, word.bytes, files);
        buffer_free(&word);
    }
    free(text);
}

void
expand_words(struct words *words, int count, char **given)
{
    unsigned files = 0;
    for (int i = 1; i < count; i++)
        expand_word(words, given[i], &files);
}

void
free_words(struct words *words)
{
    for (size_t i = 0; i < words->count; i++)
        free(words->items[i]);
    free(words->items);
    buffer_free(&words->files);
}
