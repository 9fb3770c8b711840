/* What every method may ask of the server. */
#include "server.h"

#include "system/system.h"

json_t *
refuse(struct request *request, enum error_code error, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    buffer_vformat(&request->reason, format, values);
    va_end(values);
    request->error = error;
    return NULL;
}

json_t *
capability(const struct server *server, const char *path)
{
    json_t *found = server->capabilities;
    for (size_t length; found && *path; path += length + (path[length] == '.')) {
        length = strcspn(path, ".");
        found = json_object_getn(found, path, length);
    }
    return json_is_null(found) || json_is_false(found) ? NULL : found;
}

struct document *
document_with_uri(const struct server *server, const char *uri)
{
    for (size_t i = 0; i < server->documents.count; i++) {
        if (strcmp(server->documents.items[i]->uri, uri) == 0)
            return server->documents.items[i];
    }
    return NULL;
}

struct document *
document_with_identity(const struct server *server, const char *identity)
{
    for (size_t i = 0; i < server->documents.count; i++) {
        if (system_compare_names(server->documents.items[i]->identity, identity) == 0)
            return server->documents.items[i];
    }
    return NULL;
}

bool
lists(json_t *array, const char *word)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *item = json_string_value(json_array_get(array, i));
        if (item && strcmp(item, word) == 0)
            return true;
    }
    return false;
}

void
show_warning(const char *message)
{
    enum { WARNING = 2 };
    send_notification("window/showMessage",
                      json_pack("{siso}", "type", WARNING, "message", json_text(message)));
}
