/*
 * Nothing is indexed ahead of time. When the includers of a file are wanted, the folders are listed
 * and the shaders compiled there and then, which is quick enough and never out of date.
 */
#include "workspace.h"

#include "analysis.h"
#include "builds.h"
#include "cli/files.h"
#include "paths.h"

/* Someone may open their whole home folder. */
enum { MOST_ENTRIES = 200000 };

struct walk {
    json_t *shaders; /* their identities are its keys */
    VECTOR(char *) folders;
    const char *folder;
    size_t entries;
};

struct candidate {
    const char *identity;
    unsigned rank; /* the higher, the sooner */
    size_t nearness;
};

static bool
may_be_shader(const char *name)
{
    static const char *const endings[] = {"glsl", "vs", "fs", "gs", "vsh", "fsh"};
    bool may = stage_of_path(name);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        may |= has_ending(name, endings[i]);
    return may;
}

static void
take_entry(void *user, const char *name, bool is_folder)
{
    struct walk *walk = user;
    walk->entries++;
    if (name[0] == '.' || (is_folder ? strcmp(name, "node_modules") == 0 : !may_be_shader(name)))
        return;
    char *path = path_within(walk->folder, name);
    if (is_folder) {
        PUSH(&walk->folders, path);
        return;
    }
    json_object_set_new_nocheck(walk->shaders, path, json_null());
    free(path);
}

/* Breadth first, so that the limit leaves out what lies deepest. */
static void
list_shaders(const char *top, json_t *shaders)
{
    struct walk walk = {.shaders = shaders};
    PUSH(&walk.folders, copy_of(top, strlen(top)));
    for (size_t i = 0; i < walk.folders.count; i++) {
        walk.folder = walk.folders.items[i];
        if (walk.entries < MOST_ENTRIES)
            system_list_folder(walk.folder, take_entry, &walk);
        free(walk.folders.items[i]);
    }
    free(walk.folders.items);
}

/* Those in the file's folder and in the workspace, those that the build lists, and the open ones.
 */
static json_t *
shaders_around(const struct server *server, const char *identity)
{
    json_t *shaders = json_object();
    char *own = parent_of(identity);
    if (own && !workspace_folder_of(server, identity))
        list_shaders(own, shaders);
    free(own);
    for (size_t i = 0; i < json_array_size(server->folders); i++)
        list_shaders(json_string_value(json_array_get(server->folders, i)), shaders);
    for (size_t i = 0; i < server->documents.count; i++)
        json_object_set_new_nocheck(shaders, server->documents.items[i]->identity, json_null());
    list_built_files(server, identity, shaders);
    json_object_del(shaders, identity);
    return shaders;
}

static int
compare_candidates(const void *first, const void *second)
{
    const struct candidate *a = first, *b = second;
    if (a->rank != b->rank)
        return a->rank < b->rank ? 1 : -1;
    if (a->nearness != b->nearness)
        return a->nearness < b->nearness ? 1 : -1;
    return strcmp(a->identity, b->identity);
}

/* The length of the folders that the two share. */
static size_t
nearness_of(const char *a, const char *b)
{
    size_t shared = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        shared = is_separator(a[i]) ? i : shared;
    return shared;
}

bool
visit_units(const struct server *server, const char *path, unit_visitor *visit, void *user)
{
    char *identity = identity_of(path);
    json_t *commands = commands_for(server, identity);
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < json_array_size(commands); i++) {
        struct unit *unit = create_unit(server, path, json_array_get(commands, i));
        goes_on = visit(user, &unit);
        free_unit(unit);
    }
    json_decref(commands);
    free(identity);
    return goes_on;
}

void
visit_includers(const struct server *server, const char *identity, unit_visitor *visit, void *user)
{
    json_t *shaders = shaders_around(server, identity), *commands;
    VECTOR(struct candidate) candidates = {0};
    const char *shader;
    json_object_foreach(shaders, shader, commands)
    {
        struct buffer text = {0};
        if (read_source(server, shader, &text) && strstr(text.bytes, "include")) {
            bool is_shader = json_is_array(commands) || has_version(&text) || stage_of_path(shader);
            bool is_open = document_with_identity(server, shader);
            bool names_it = strstr(text.bytes, file_name_of(identity));
            PUSH(&candidates, ((struct candidate){shader, is_shader * 4U + is_open * 2U + names_it,
                                                  nearness_of(shader, identity)}));
        }
        buffer_free(&text);
    }
    if (candidates.count > 0)
        qsort(candidates.items, candidates.count, sizeof *candidates.items, compare_candidates);
    for (size_t i = 0; i < candidates.count; i++) {
        if (!visit_units(server, candidates.items[i].identity, visit, user))
            break;
    }
    free(candidates.items);
    json_decref(shaders);
}
