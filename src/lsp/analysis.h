/* One run of the compiler on a unit, with the editor's texts in place of the files that it has
 * open. */
#pragma once

#include "unit.h"

/* A file as that run read it. */
struct source {
    char *name; /* as in the result's ranges */
    char *identity;
    struct buffer text;
};

struct analysis {
    const struct server *server;
    const struct unit *unit; /* which must outlive it */
    glir_result *result;
    VECTOR(struct source) sources; /* the unit's own first */
    VECTOR(char *) missing;        /* the identities of those that it looked for in vain */
    glir_stage guessed_stage;      /* if nothing gave one */
    /* If set, it may change each text before the compiler gets that. */
    void (*edit)(void *user, const char *identity, struct buffer *text);
    void *user;
};

struct analysis *analyze(const struct server *server, const struct unit *unit);
struct analysis *analyze_edited(const struct server *server, const struct unit *unit,
                                void (*edit)(void *user, const char *identity, struct buffer *text),
                                void *user);
/* Its symbols are what can be written at that place of the document. */
struct analysis *analyze_up_to(const struct server *server, const struct document *document,
                               glir_position position);
/* Takes NULL. */
void free_analysis(struct analysis *analysis);

/* The editor's text of the file, or else that on the disk. As read_file(). */
bool read_source(const struct server *server, const char *path, struct buffer *text);
bool has_version(const struct buffer *text);

/* Whether the run read the file, or would have if it had been there. */
bool depends_on(const struct analysis *analysis, const char *identity);
/* These give NULL if the run read no such file. */
const struct source *source_with_identity(const struct analysis *analysis, const char *identity);
const struct source *source_of(const struct analysis *analysis, const glir_range *range);

bool is_in_document(const struct document *document, const glir_range *range);
/* The name that is written there, or NULL. Any other meanings that it has follow it. */
const glir_occurrence *occurrence_at(const struct document *document, glir_position position,
                                     size_t *index);

/* The editor's own, if it has the file open. */
json_t *json_uri(const struct server *server, const char *identity);
/* NULL for a range that is in no file. */
json_t *json_location(const struct analysis *analysis, const glir_range *range);
