/* The start and the end of a session, and the editor's settings. */
#include "paths.h"
#include "server.h"

#include "builds.h"

static json_t *
own_capabilities(const struct server *server)
{
    enum { INCREMENTAL = 2 };
    static const char *const plain[] = {
        "codeActionProvider",        "declarationProvider",    "definitionProvider",
        "documentHighlightProvider", "documentSymbolProvider", "hoverProvider",
        "referencesProvider",        "renameProvider",         "workspaceSymbolProvider"};
    /* clang-format off */
    json_t *all = json_pack("{ss s{sbsisb} s{s[ss]} s{s[ss]} s{s{s[s]s[]}sb} s{s{sbsb}}}",
        "positionEncoding", "utf-16",
        "textDocumentSync", "openClose", true, "change", INCREMENTAL, "save", true,
        "completionProvider", "triggerCharacters", ".", "#",
        "signatureHelpProvider", "triggerCharacters", "(", ",",
        "semanticTokensProvider", "legend", "tokenTypes", "comment", "tokenModifiers", "full", true,
        "workspace", "workspaceFolders", "supported", true, "changeNotifications", true);
    /* clang-format on */
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        json_object_set_new(all, plain[i], json_true());
    if (capability(server, "textDocument.rename.prepareSupport"))
        json_object_set_new(all, "renameProvider", json_pack("{sb}", "prepareProvider", true));
    return all;
}

/* {"glir": {"flags": [...]}}, or only the inner object. Returns false for any other settings. */
static bool
take_settings(struct server *server, json_t *settings)
{
    json_t *own = json_object_get(settings, "glir");
    json_t *flags = json_object_get(own ? own : settings, "flags");
    json_t *marks = json_object_get(own ? own : settings, "markInactive");
    if (!flags && !marks && !own)
        return false;
    server->hides_skipped = json_is_false(marks);
    json_t *words = flags ? words_of(flags) : json_array();
    if (!words) {
        show_warning("The setting glir.flags must be a list of strings, or a command line.");
        return true;
    }
    json_decref(server->flags);
    server->flags = words;
    return true;
}

/* Some editors send their settings, and others only say that those have changed. */
static void
ask_for_settings(const struct server *server)
{
    if (capability(server, "workspace.configuration"))
        send_request("workspace/configuration", json_pack("{s[{ss}]}", "items", "section", "glir"));
}

/* Of the server's requests, only that for settings has a list for its answer. */
json_t *
take_answer(struct request *request)
{
    return take_settings(request->server, json_array_get(request->params, 0))
               ? check_all_anew(request)
               : NULL;
}

static void
change_folder(struct server *server, const char *uri, bool is_added)
{
    char *path = uri ? path_of_uri(uri) : NULL;
    if (!path)
        return;
    char *identity = identity_of(path);
    for (size_t i = json_array_size(server->folders); i-- > 0;) {
        if (strcmp(json_string_value(json_array_get(server->folders, i)), identity) == 0)
            json_array_remove(server->folders, i);
    }
    if (is_added)
        json_array_append_new(server->folders, json_string_nocheck(identity));
    free(identity);
    free(path);
}

static void
change_each_folder(struct server *server, json_t *folders, bool are_added)
{
    for (size_t i = 0; i < json_array_size(folders); i++)
        change_folder(server, json_string_value(json_object_get(json_array_get(folders, i), "uri")),
                      are_added);
}

json_t *
initialize(struct request *request)
{
    struct server *server = request->server;
    json_t *params = request->params;
    server->state = RUNNING;
    server->capabilities = json_incref(json_object_get(params, "capabilities"));
    change_folder(server, json_string_value(json_object_get(params, "rootUri")), true);
    change_each_folder(server, json_object_get(params, "workspaceFolders"), true);
    take_settings(server, json_object_get(params, "initializationOptions"));
    return json_pack("{sos{ssss}}", "capabilities", own_capabilities(server), "serverInfo", "name",
                     "glir-lsp", "version", glir_version());
}

json_t *
start_session(struct request *request)
{
    ask_for_settings(request->server);
    /* Otherwise a change on the disk shows when some file is next saved. */
    if (capability(request->server, "workspace.didChangeWatchedFiles.dynamicRegistration"))
        send_request("client/registerCapability",
                     json_pack("{s[{sssss{s[{ss}]}}]}", "registrations", "id", "files", "method",
                               "workspace/didChangeWatchedFiles", "registerOptions", "watchers",
                               "globPattern",
                               "**/{compile_commands.json,compile_flags.txt,*.glsl}"));
    return NULL;
}

json_t *
change_configuration(struct request *request)
{
    if (!take_settings(request->server, json_object_get(request->params, "settings")))
        ask_for_settings(request->server);
    return check_all_anew(request);
}

json_t *
change_folders(struct request *request)
{
    json_t *event = json_object_get(request->params, "event");
    change_each_folder(request->server, json_object_get(event, "removed"), false);
    change_each_folder(request->server, json_object_get(event, "added"), true);
    return check_all_anew(request);
}

json_t *
shut_down(struct request *request)
{
    request->server->state = SHUT_DOWN;
    return NULL;
}
