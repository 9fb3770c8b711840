/* A shader, with one set of flags to compile it by. */
#pragma once

#include "cli/arguments.h"
#include "server.h"

struct unit {
    char *path, *identity;
    json_t *build;              /* the command, as commands_for() gives it */
    json_t *flags;              /* from the editor's settings */
    struct arguments arguments; /* which point into those two */
    glir_context *context;
    glir_stage stage;    /* GLIR_STAGE_AUTO if the flags leave it to the name or to a pragma */
    struct buffer fault; /* the first in the flags */
    bool lacks_flags;    /* none of them counts, since they do not go together */
};

struct unit *create_unit(const struct server *server, const char *path, json_t *build);
/* Takes NULL. */
void free_unit(struct unit *unit);
bool is_listed(const struct unit *unit);
