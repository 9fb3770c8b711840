/*
 * glir-lsp: the compiler as a language server. It takes one message at a time, and has done with it
 * before it reads the next: a compile is too short to be worth a thread, a delay or a cancellation.
 */
#include "server.h"

#include "cli/flags.h"
#include "system/system.h"

enum trait { IS_NOTIFICATION = 1, HAS_DOCUMENT = 2, HAS_POSITION = 4 };
enum { AT_A_PLACE = HAS_DOCUMENT | HAS_POSITION };

static const struct method {
    const char *name;
    handler *handle;
    unsigned traits;
} methods[] = {
    {"initialize", initialize, 0},
    {"initialized", start_session, IS_NOTIFICATION},
    {"shutdown", shut_down, 0},
    {"textDocument/didOpen", open_document, IS_NOTIFICATION},
    {"textDocument/didChange", change_document, IS_NOTIFICATION | HAS_DOCUMENT},
    {"textDocument/didSave", check_all_anew, IS_NOTIFICATION},
    {"textDocument/didClose", close_document, IS_NOTIFICATION | HAS_DOCUMENT},
    {"textDocument/codeAction", list_fixes, HAS_DOCUMENT},
    {"textDocument/completion", complete, AT_A_PLACE},
    {"textDocument/declaration", find_declaration, AT_A_PLACE},
    {"textDocument/definition", find_definition, AT_A_PLACE},
    {"textDocument/documentHighlight", highlight, AT_A_PLACE},
    {"textDocument/documentSymbol", list_document_symbols, HAS_DOCUMENT},
    {"textDocument/hover", hover, AT_A_PLACE},
    {"textDocument/prepareRename", prepare_rename, AT_A_PLACE},
    {"textDocument/references", find_references, AT_A_PLACE},
    {"textDocument/rename", rename_symbol, AT_A_PLACE},
    {"textDocument/semanticTokens/full", list_skipped_lines, HAS_DOCUMENT},
    {"textDocument/signatureHelp", help_with_signature, AT_A_PLACE},
    {"workspace/didChangeConfiguration", change_configuration, IS_NOTIFICATION},
    {"workspace/didChangeWatchedFiles", check_all_anew, IS_NOTIFICATION},
    {"workspace/didChangeWorkspaceFolders", change_folders, IS_NOTIFICATION},
    {"workspace/symbol", list_workspace_symbols, 0},
};

static const struct method *
find_method(const char *name, bool is_notification)
{
    for (const struct method *method = methods; method < methods + COUNT_OF(methods); method++) {
        if (strcmp(method->name, name) == 0 &&
            (method->traits & IS_NOTIFICATION) == is_notification)
            return method;
    }
    return NULL;
}

static json_t *
call_method(struct request *request, const struct method *method)
{
    const struct server *server = request->server;
    const char *uri = "";
    if (method->traits & HAS_DOCUMENT &&
        json_unpack(request->params, "{s{ss}}", "textDocument", "uri", &uri) != 0)
        return refuse(request, INVALID_PARAMS, "%s needs a textDocument with a uri", method->name);
    if (method->traits & HAS_POSITION &&
        !read_position(json_object_get(request->params, "position"), &request->position))
        return refuse(request, INVALID_PARAMS, "%s needs a position", method->name);
    request->document = document_with_uri(server, uri);
    if (method->traits & HAS_DOCUMENT && !request->document)
        return refuse(request, INVALID_PARAMS, "'%s' is not open", uri);
    return method->handle(request);
}

static json_t *
dispatch(struct request *request, const char *name, bool is_notification)
{
    const struct method *method = find_method(name, is_notification);
    bool is_start = method && method->handle == initialize;
    if (request->server->state == STARTING && !is_start)
        return refuse(request, SERVER_NOT_INITIALIZED, "'initialize' must come first");
    if (request->server->state == SHUT_DOWN)
        return refuse(request, INVALID_REQUEST, "only 'exit' can follow 'shutdown'");
    if (request->server->state == RUNNING && is_start)
        return refuse(request, INVALID_REQUEST, "'initialize' has come already");
    return method ? call_method(request, method)
                  : refuse(request, METHOD_NOT_FOUND, "there is no method '%s'", name);
}

/* A notification has no answer, so what is wrong with one goes to the editor's log. */
static void
answer(json_t *id, json_t *result, const struct request *request)
{
    enum { ERROR = 1 };
    if (id && request->error)
        send_error(id, request->error, request->reason.bytes);
    else if (id)
        send_result(id, result);
    else if (request->error == INVALID_PARAMS)
        send_notification("window/logMessage", json_pack("{siso}", "type", ERROR, "message",
                                                         json_text(request->reason.bytes)));
}

/* Returns false if it says to exit. */
static bool
handle_message(struct server *server, json_t *message)
{
    json_t *id = json_object_get(message, "id"), *method = json_object_get(message, "method");
    bool has_sound_id = json_is_string(id) || json_is_number(id);
    json_t *result = json_object_get(message, "result");
    if (!method && (result || json_object_get(message, "error"))) {
        take_answer(&(struct request){server, .params = result});
        return true;
    }
    if (!json_is_string(method) || (id && !has_sound_id)) {
        send_error(has_sound_id ? id : NULL, INVALID_REQUEST,
                   "a message is an object with a method, and any id is a number or a string");
        return true;
    }
    if (strcmp(json_string_value(method), "exit") == 0)
        return false;
    struct request request = {server, .params = json_object_get(message, "params")};
    answer(id, dispatch(&request, json_string_value(method), !id), &request);
    buffer_free(&request.reason);
    return true;
}

static void
free_server(struct server *server)
{
    for (size_t i = 0; i < server->documents.count; i++)
        free_document(server->documents.items[i]);
    free(server->documents.items);
    json_decref(server->capabilities);
    json_decref(server->flags);
    json_decref(server->folders);
    json_decref(server->databases);
}

static void
refuse_file(struct arguments *arguments, const char *path)
{
    (void)arguments;
    fail_call("'%s': an editor starts this program, and tells it of the files", path);
}

static void
do_nothing(struct arguments *arguments)
{
    (void)arguments;
}

/* clang-format off */
static const struct flag flags[] = {
    {.help = "Usage: glir-lsp\n"
             "Speaks the Language Server Protocol on standard input and output, for GLSL.\n"
             "The flags of a shader come from the editor's settings, from compile_commands.json, or\n"
             "from compile_flags.txt. See glir-lsp(1).\n"},
    {"--stdio", ALONE, "no effect; some editors give it", .action = ignore_flag},
    {"--clientProcessId=", JOINED("N"), NULL, .action = ignore_flag},
    {"-h, --help", ALONE, "show this", .action = show_help},
    {"--version", ALONE, "show the version", .action = show_version},
    {0},
};
/* clang-format on */

int
main(int count, char **words)
{
    static const struct command own = {.name = "glir-lsp",
                                       .error_word = "error",
                                       .exit_statuses[STATUS_BAD_CALL] = 2,
                                       .flags = flags,
                                       .set_defaults = do_nothing,
                                       .add_file = refuse_file,
                                       .settle = do_nothing};
    static struct arguments arguments;
    command = &own;
    parse_arguments(&arguments, count, words);
    transport_open();
    system_keep_freed_memory();

    struct server server = {
        .flags = json_array(), .folders = json_array(), .databases = json_object()};
    json_t *message;
    while ((message = receive_message()) && handle_message(&server, message))
        json_decref(message);
    json_decref(message);
    free_server(&server);
    return server.state == SHUT_DOWN ? EXIT_SUCCESS : EXIT_FAILURE;
}
