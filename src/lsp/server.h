/* All that the server knows: what the editor can do and has set, and the files that it has open. */
#pragma once

#include "positions.h"
#include "transport.h"

/* A file that is open in the editor. Its text there counts, and not that on the disk. */
struct document {
    char *uri;
    char *path;     /* the URI itself, if that is no file's */
    char *identity; /* see identity_of() */
    json_int_t version;
    struct buffer text;
    /* The shader that it is checked in: itself, or one that includes it. */
    struct unit *unit;
    struct analysis *analysis;
    bool lacks_includer; /* it seems to be a header, and is checked alone */
};

struct server {
    enum { STARTING, RUNNING, SHUT_DOWN } state;
    json_t *capabilities; /* the editor's */
    json_t *flags;        /* from its settings: an array of strings */
    bool hides_skipped;   /* likewise: what #if leaves out is not marked */
    json_t *folders;      /* of the workspace: an array of identities */
    json_t *databases;    /* see builds.c */
    VECTOR(struct document *) documents;
};

/* A message from the editor. */
struct request {
    struct server *server;
    json_t *params;
    struct document *document; /* these two if the method has them */
    glir_position position;
    enum error_code error; /* 0 unless it is refused */
    struct buffer reason;
};

/* Returns the result. NULL is null. */
typedef json_t *handler(struct request *request);

/* ---- server.c */

/* Returns NULL, for the handler to return. */
json_t *refuse(struct request *request, enum error_code error, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* By a path such as "textDocument.hover.contentFormat". NULL if the editor says nothing of it. */
json_t *capability(const struct server *server, const char *path);
/* These give NULL unless it is open. */
struct document *document_with_uri(const struct server *server, const char *uri);
struct document *document_with_identity(const struct server *server, const char *identity);
/* Whether an array has that string. */
bool lists(json_t *array, const char *word);
void show_warning(const char *message);

/* ---- The methods */

handler initialize, start_session, take_answer, shut_down, change_configuration,
    change_folders;                                                     /* session.c */
handler open_document, change_document, close_document, check_all_anew; /* documents.c */
handler list_fixes;                                                     /* diagnostics.c */
handler list_skipped_lines;                                             /* skipped.c */
handler hover;                                                          /* hover.c */
handler complete, help_with_signature;                                  /* completion.c */
handler find_definition, find_declaration, find_references, highlight;  /* navigation.c */
handler prepare_rename, rename_symbol;                                  /* rename.c */
handler list_document_symbols, list_workspace_symbols;                  /* symbols.c */

void send_diagnostics(const struct server *server, const struct document *document);
/* Marks what #if leaves out, for an editor that has no semantic tokens. */
void add_skipped_hints(const struct server *server, const struct document *document,
                       json_t *diagnostics);
void free_document(struct document *document);
