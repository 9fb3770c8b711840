/* -fdiagnostics-format=sarif: the messages of a run as one document. */
#pragma once

#include "common.h"

/* Those of a job, or of all so far. All zeroes is an empty one. */
struct sarif {
    struct buffer results, notifications; /* the elements of two arrays of JSON */
    VECTOR(char *) rules;                 /* the codes of the results, each once */
    bool has_failed; /* to do what was asked, which an error in a source is not */
};

void sarif_add_diagnostics(struct sarif *sarif, const glir_result *result);
/* For trouble that lies in no source. The level is "error" or "warning". */
void sarif_add_notification(struct sarif *sarif, const char *level, const char *text);
/* Moves all that `part` has to the end of `whole`. */
void sarif_merge(struct sarif *whole, struct sarif *part);
/* Adds the document to `out`, and frees the messages. */
void sarif_finish(struct sarif *sarif, struct buffer *out);
