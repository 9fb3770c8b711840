/*
 * Finding a file's flags. The folders above it are tried from the nearest, as clangd does, and the
 * first that says anything of the file decides. Nothing in these files is ever run.
 */
#include "builds.h"

#include "cli/files.h"
#include "paths.h"

static const char *const database_names[] = {"compile_commands.json",
                                             "build/compile_commands.json"};
static const char spaces[] = " \t\r\n";

static json_t *
split_words(const char *line)
{
    json_t *words = json_array();
    char *copy = copy_of(line, strlen(line)), *at = copy;
    while (at && *(at += strspn(at, spaces))) {
        const char *word = at;
        at = system_unquote_word(at);
        json_array_append_new(words, json_string_nocheck(word));
    }
    free(copy);
    return words;
}

json_t *
words_of(json_t *command_line)
{
    if (json_is_string(command_line))
        return split_words(json_string_value(command_line));
    for (size_t i = 0; i < json_array_size(command_line); i++) {
        if (!json_is_string(json_array_get(command_line, i)))
            return NULL;
    }
    return json_is_array(command_line) ? json_copy(command_line) : NULL;
}

const char *
workspace_folder_of(const struct server *server, const char *identity)
{
    const char *innermost = NULL;
    for (size_t i = 0; i < json_array_size(server->folders); i++) {
        const char *folder = json_string_value(json_array_get(server->folders, i));
        if (is_within(identity, folder) && (!innermost || is_within(folder, innermost)))
            innermost = folder;
    }
    return innermost;
}

/* ---- compile_commands.json */

static bool
is_one_of(const char *word, const char *const *words, size_t count)
{
    while (count > 0 && strcmp(word, words[count - 1]) != 0)
        count--;
    return count > 0;
}

static bool
names_program(const char *word, const char *program)
{
    const char *name = file_name_of(word), *rest = name + strlen(program);
    return strncmp(name, program, strlen(program)) == 0 && (!*rest || strcmp(rest, ".exe") == 0);
}

static bool
names_glslang(const char *word)
{
    return names_program(word, "glslang") || names_program(word, "glslangValidator");
}

static const char *
word_at(json_t *words, size_t index)
{
    return json_string_value(json_array_get(words, index));
}

/* A build may put `cd ... &&` or a wrapper before the compiler, and another command after it. */
static json_t *
command_of(json_t *words, const char *folder, const char *origin)
{
    static const char *const shell_signs[] = {"&&", "||", ";", "|", ">", ">>", "2>", "2>&1"};
    size_t program = 0;
    for (size_t i = json_array_size(words); i-- > 0;) {
        const char *word = word_at(words, i);
        if (names_program(word, "glslc") || names_program(word, "glirc") || names_glslang(word))
            program = i;
    }
    json_t *own = json_array();
    for (size_t i = program + 1;
         word_at(words, i) && !is_one_of(word_at(words, i), shell_signs, COUNT_OF(shell_signs));
         i++)
        json_array_append(own, json_array_get(words, i));
    return json_pack("{sososbsbso}", "folder", json_string_nocheck(folder), "words", own,
                     "is_listed", true, "is_glslang", names_glslang(word_at(words, program)),
                     "origin", json_string_nocheck(origin));
}

/* Most of a project's entries are of other languages, and there may be very many. */
static bool
is_of_other_language(const char *file)
{
    static const char *const endings[] = {".c", ".cc", ".cpp", ".cxx", ".cu",
                                          ".m", ".mm", ".S",   ".rc"};
    return strrchr(file, '.') && is_one_of(strrchr(file, '.'), endings, COUNT_OF(endings));
}

static void
add_entry(json_t *files, json_t *entry, const char *origin)
{
    const char *directory, *file;
    if (json_unpack(entry, "{ssss}", "directory", &directory, "file", &file) != 0 ||
        is_of_other_language(file))
        return;
    json_t *arguments = json_object_get(entry, "arguments");
    json_t *words = words_of(arguments ? arguments : json_object_get(entry, "command"));
    char *folder = path_beside(origin, directory), *path = path_within(folder, file);
    char *identity = identity_of(path);
    if (json_array_size(words) > 0) {
        if (!json_object_get(files, identity))
            json_object_set_new_nocheck(files, identity, json_array());
        json_array_append_new(json_object_get(files, identity), command_of(words, folder, origin));
    }
    json_decref(words);
    free(identity);
    free(path);
    free(folder);
}

/* From each file's identity to its commands. */
static json_t *
read_database(const char *path)
{
    struct buffer text = {0}, warning = {0};
    json_error_t error = {0};
    json_t *files = json_object(), *entries = NULL;
    if (read_text(path, &text))
        entries = json_loadb(text.bytes, text.size, 0, &error);
    if (!json_is_array(entries)) {
        buffer_format(&warning, "Cannot read %s: %s", path,
                      entries         ? "it is no array"
                      : *error.source ? error.text
                                      : strerror(errno));
        show_warning(warning.bytes);
    }
    for (size_t i = 0; i < json_array_size(entries); i++)
        add_entry(files, json_array_get(entries, i), path);
    json_decref(entries);
    buffer_free(&text);
    buffer_free(&warning);
    return files;
}

/* The server keeps each that it has read, with the time at which that was written. */
static json_t *
database_in(const struct server *server, const char *folder, const char *name)
{
    char *path = path_within(folder, name);
    struct file_status status;
    json_t *kept = NULL;
    if (system_status_of(path, &status) && status.is_regular) {
        json_int_t changed = (json_int_t)(status.changed >> 1);
        kept = json_object_get(server->databases, path);
        if (!kept || json_integer_value(json_object_get(kept, "changed")) != changed) {
            kept = json_pack("{sIso}", "changed", changed, "files", read_database(path));
            json_object_set_new_nocheck(server->databases, path, kept);
        }
    }
    free(path);
    return json_object_get(kept, "files");
}

/* ---- compile_flags.txt */

static json_t *
unlisted_command(const char *folder, json_t *words, const char *origin)
{
    return json_pack("[{sososo*}]", "folder", json_string_nocheck(folder), "words", words, "origin",
                     origin ? json_string_nocheck(origin) : NULL);
}

/* People also write "-I include" or "-DA -DB" on one line. "-DA=b - c" is one word. */
static bool
has_several_words(const char *line)
{
    static const char *const flags[] = {" -D", " -I", " -W", " -f", " --", " -std="};
    bool has = line[0] == '-' && line[1] && (line[2] == ' ' || line[2] == '\t');
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        has |= strstr(line, flags[i]) != NULL;
    return has;
}

static json_t *
words_in_lines(char *text)
{
    json_t *words = json_array();
    for (char *line = strtok(text, "\r\n"); line; line = strtok(NULL, "\r\n")) {
        size_t length = strlen(line += strspn(line, spaces));
        while (length > 0 && strchr(spaces, line[length - 1]))
            line[--length] = '\0';
        if (*line == '#' || !*line)
            continue;
        json_t *own = has_several_words(line) ? split_words(line)
                                              : json_pack("[o]", json_string_nocheck(line));
        json_array_extend(words, own);
        json_decref(own);
    }
    return words;
}

static json_t *
commands_in(const struct server *server, const char *folder, const char *identity)
{
    json_t *commands = NULL;
    for (size_t i = 0; !commands && i < COUNT_OF(database_names); i++)
        commands =
            json_incref(json_object_get(database_in(server, folder, database_names[i]), identity));
    char *path = path_within(folder, "compile_flags.txt");
    struct buffer text = {0};
    if (!commands && read_text(path, &text))
        commands = unlisted_command(folder, words_in_lines(text.bytes), path);
    buffer_free(&text);
    free(path);
    return commands;
}

/* ---- Both */

/* Frees the folder, and gives the one above it. */
static char *
go_up(char *folder)
{
    char *parent = parent_of(folder);
    free(folder);
    return parent;
}

json_t *
commands_for(const struct server *server, const char *identity)
{
    json_t *commands = NULL;
    char *folder = parent_of(identity);
    for (; folder && !commands; folder = go_up(folder))
        commands = commands_in(server, folder, identity);
    free(folder);
    return commands ? commands : unlisted_command(".", json_array(), NULL);
}

void
list_built_files(const struct server *server, const char *identity, json_t *files)
{
    for (char *folder = parent_of(identity); folder; folder = go_up(folder)) {
        for (size_t i = 0; i < COUNT_OF(database_names); i++)
            json_object_update(files, database_in(server, folder, database_names[i]));
    }
}
