/*
 * The open files. Each is checked in one unit: its own, or for a header that of a shader which
 * includes it. A change to a file checks each document again whose last check read that file.
 */
#include "analysis.h"
#include "builds.h"
#include "cli/files.h"
#include "paths.h"
#include "workspace.h"

static void
forget_unit(struct document *document)
{
    free_analysis(document->analysis);
    free_unit(document->unit);
    document->analysis = NULL;
    document->unit = NULL;
}

void
free_document(struct document *document)
{
    forget_unit(document);
    buffer_free(&document->text);
    free(document->uri);
    free(document->path);
    free(document->identity);
    free(document);
}

/* ---- Choosing the unit */

struct search {
    const struct server *server;
    struct document *document;
    unsigned found;
};

/* Errors in the first includer may only mean that it lacks a -D, so a few more are tried. */
static bool
try_includer(void *user, struct unit **unit)
{
    enum { MOST_TRIED = 16 };
    struct search *search = user;
    struct document *document = search->document;
    struct analysis *analysis = analyze(search->server, *unit);
    bool includes = source_with_identity(analysis, document->identity);
    bool is_sound = includes && glir_result_status(analysis->result) == GLIR_STATUS_SUCCESS;
    if (includes && (!search->found || (is_sound && !analysis->guessed_stage))) {
        forget_unit(document);
        document->unit = *unit;
        document->analysis = analysis;
        *unit = NULL;
    } else {
        free_analysis(analysis);
    }
    search->found += includes;
    return !is_sound && search->found < MOST_TRIED;
}

static bool
seems_included(const struct document *document)
{
    const struct unit *unit = document->unit;
    return !is_listed(unit) &&
           (!has_version(&document->text) || !(unit->stage || stage_of_path(unit->path)));
}

static void
check_anew(const struct server *server, struct document *document)
{
    /* An includer that has served well is asked first, which spares a search. */
    struct unit *old = document->unit;
    bool has_served = old &&
                      glir_result_status(document->analysis->result) == GLIR_STATUS_SUCCESS &&
                      strcmp(old->identity, document->identity) != 0;
    document->unit = NULL;
    forget_unit(document);
    json_t *commands = commands_for(server, document->identity);
    document->unit = create_unit(server, document->path, json_array_get(commands, 0));
    json_decref(commands);

    struct search search = {server, .document = document};
    document->lacks_includer = seems_included(document);
    if (document->lacks_includer &&
        (!has_served || visit_units(server, old->path, try_includer, &search)))
        visit_includers(server, document->identity, try_includer, &search);
    free_unit(old);
    document->lacks_includer &= !search.found;
    if (!document->analysis)
        document->analysis = analyze(server, document->unit);
    send_diagnostics(server, document);
}

static void
check_again(const struct server *server, struct document *document)
{
    free_analysis(document->analysis);
    document->analysis = analyze(server, document->unit);
    if (source_with_identity(document->analysis, document->identity))
        send_diagnostics(server, document);
    else
        check_anew(server, document);
}

/* An editor asks for the tokens of a file that it has changed, but not for those of the others. */
static void
refresh_tokens(const struct server *server)
{
    if (capability(server, "workspace.semanticTokens.refreshSupport"))
        send_request("workspace/semanticTokens/refresh", NULL);
}

/* `changed` has been checked, unless it is being closed. */
static void
check_dependents(const struct server *server, const struct document *changed)
{
    bool has_any = false;
    for (size_t i = 0; i < server->documents.count; i++) {
        struct document *other = server->documents.items[i];
        bool is_adopted =
            other->lacks_includer && source_with_identity(changed->analysis, other->identity);
        if (other == changed || !(is_adopted || depends_on(other->analysis, changed->identity)))
            continue;
        (is_adopted && !changed->lacks_includer ? check_anew : check_again)(server, other);
        has_any = true;
    }
    if (has_any)
        refresh_tokens(server);
}

/* ---- The methods */

json_t *
check_all_anew(struct request *request)
{
    const struct server *server = request->server;
    for (size_t i = 0; i < server->documents.count; i++)
        check_anew(server, server->documents.items[i]);
    if (server->documents.count > 0)
        refresh_tokens(server);
    return NULL;
}

static struct document *
add_document(struct server *server, const char *uri)
{
    struct document *document = checked(calloc(1, sizeof *document));
    document->uri = copy_of(uri, strlen(uri));
    document->path = path_of_uri(uri);
    if (!document->path)
        document->path = copy_of(uri, strlen(uri));
    document->identity = identity_of(document->path);
    PUSH(&server->documents, document);
    return document;
}

static void
set_text(struct document *document, json_t *text)
{
    document->text.size = 0;
    buffer_append(&document->text, json_string_value(text), json_string_length(text));
}

json_t *
open_document(struct request *request)
{
    json_t *item = json_object_get(request->params, "textDocument");
    const char *uri = json_string_value(json_object_get(item, "uri"));
    if (!uri || !json_is_string(json_object_get(item, "text")))
        return refuse(request, INVALID_PARAMS,
                      "didOpen needs a textDocument with a uri and a text");
    struct document *document = document_with_uri(request->server, uri);
    document = document ? document : add_document(request->server, uri);
    document->version = json_integer_value(json_object_get(item, "version"));
    set_text(document, json_object_get(item, "text"));
    check_anew(request->server, document);
    check_dependents(request->server, document);
    return NULL;
}

static bool
is_sound_change(json_t *change)
{
    json_t *range = json_object_get(change, "range");
    return json_is_string(json_object_get(change, "text")) &&
           (!range || json_is_null(range) || read_range(range, &(glir_range){0}));
}

static void
apply_change(struct document *document, json_t *change)
{
    json_t *text = json_object_get(change, "text");
    glir_range range;
    if (read_range(json_object_get(change, "range"), &range))
        replace_range(&document->text, &range, json_string_value(text), json_string_length(text));
    else
        set_text(document, text);
}

json_t *
change_document(struct request *request)
{
    struct document *document = request->document;
    json_t *changes = json_object_get(request->params, "contentChanges");
    bool is_sound = json_is_array(changes);
    for (size_t i = 0; i < json_array_size(changes); i++)
        is_sound &= is_sound_change(json_array_get(changes, i));
    if (!is_sound)
        return refuse(request, INVALID_PARAMS,
                      "didChange needs contentChanges, each with a text and any range");
    for (size_t i = 0; i < json_array_size(changes); i++)
        apply_change(document, json_array_get(changes, i));
    document->version = json_integer_value(
        json_object_get(json_object_get(request->params, "textDocument"), "version"));
    check_again(request->server, document);
    check_dependents(request->server, document);
    return NULL;
}

json_t *
close_document(struct request *request)
{
    struct server *server = request->server;
    struct document *document = request->document, **items = server->documents.items;
    size_t at = 0;
    while (items[at] != document)
        at++;
    memmove(items + at, items + at + 1,
            (--server->documents.count - at) * sizeof(struct document *));
    send_notification("textDocument/publishDiagnostics",
                      json_pack("{sss[]}", "uri", document->uri, "diagnostics"));
    check_dependents(server, document);
    free_document(document);
    return NULL;
}
