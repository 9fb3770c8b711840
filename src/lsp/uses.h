/* All the places where one thing is named, in every shader of the project that sees it. */
#pragma once

#include "analysis.h"

/* A set of names in files. It is sorted by file and position, and the files are identities. */
struct places {
    VECTOR(struct place {
        glir_range range;
        glir_role role;
    }) list;
    size_t sorted;
    VECTOR(char *) files;
};

struct uses {
    const struct server *server;
    const char *name;
    /*
     * For a rename: a name in a macro or a header may mean one thing here and another there, and
     * then both have to change. Otherwise only what has the same definition counts.
     */
    bool joins_meanings;
    struct places found;
    /* Where the name stands in the text, and where it had any meaning. */
    struct places spelt, understood;
    VECTOR(struct unit *) units; /* that have any of the places */
    const char *obstacle;        /* to a rename, or NULL */
    bool has_grown;
};

/* Fills in the rest of `uses`, for the occurrence at this index of the document's analysis. */
void find_uses(struct uses *uses, const struct document *document, size_t index);
void free_uses(struct uses *uses);
bool has_place(const struct places *places, const glir_range *range);
