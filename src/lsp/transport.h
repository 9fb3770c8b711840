/* Messages on standard input and output, each after a header with its length (LSP 3.17, "Base
 * Protocol"). */
#pragma once

#include "cli/common.h"

#include <jansson.h>

/* Those of JSON-RPC 2.0, and those that the protocol adds. */
enum error_code {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    SERVER_NOT_INITIALIZED = -32002,
    REQUEST_FAILED = -32803,
};

/* Takes standard output for itself. Whatever else is printed there then goes to standard error. */
void transport_open(void);
/* The next JSON value, or NULL at the end of the input. It answers what is no JSON itself. */
json_t *receive_message(void);

/* These take over their last argument. `id` may be NULL. */
void send_result(json_t *id, json_t *result);
void send_notification(const char *method, json_t *params);
void send_request(const char *method, json_t *params);
void send_error(json_t *id, enum error_code code, const char *message);

/* JSON is UTF-8, and a file on a disk need not be. */
json_t *json_text(const char *text);
