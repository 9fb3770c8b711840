/*
 * Reading and writing messages. A stream that has lost its framing is taken up again at the next
 * Content-Length, wherever in a line that stands, since a body ends in no line end.
 */
#include "transport.h"

#include "cli/files.h"

#include <strings.h>
#include <unistd.h>

enum { LONGEST_MESSAGE = 1 << 28, LONGEST_LINE = 1024 };

static const char length_field[] = "Content-Length:";
static int output = STDOUT_FILENO;

void
transport_open(void)
{
    output = dup(STDOUT_FILENO);
    if (output < 0 || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        fail_call("cannot use standard output: %s", strerror(errno));
    system_survive_failed_writes();
}

/* ---- Writing */

json_t *
json_text(const char *text)
{
    json_t *string = json_string(text);
    if (string)
        return string;
    char *copy = copy_of(text, strlen(text));
    for (char *at = copy; *at; at++)
        *at = (char)((unsigned char)*at < 0x80 ? *at : '?');
    string = checked(json_string(copy));
    free(copy);
    return string;
}

static int
append_to_buffer(const char *bytes, size_t size, void *buffer)
{
    buffer_append(buffer, bytes, size);
    return 0;
}

/* In one write, so that the editor wakes once. */
static void
send_message(json_t *message)
{
    struct buffer body = {0}, whole = {0};
    json_object_set_new(checked(message), "jsonrpc", json_string("2.0"));
    json_dump_callback(message, append_to_buffer, &body, JSON_COMPACT);
    json_decref(message);
    buffer_format(&whole, "%s %zu\r\n\r\n", length_field, body.size);
    buffer_append(&whole, body.bytes, body.size);
    if (!write_all(output, whole.bytes, whole.size))
        fail_call("cannot write to the editor: %s", strerror(errno));
    buffer_free(&body);
    buffer_free(&whole);
}

void
send_result(json_t *id, json_t *result)
{
    send_message(json_pack("{sO?so?}", "id", id, "result", result));
}

void
send_error(json_t *id, enum error_code code, const char *message)
{
    send_message(
        json_pack("{sO?s{siso}}", "id", id, "error", "code", code, "message", json_text(message)));
}

void
send_notification(const char *method, json_t *params)
{
    send_message(json_pack("{ssso*}", "method", method, "params", params));
}

void
send_request(const char *method, json_t *params)
{
    static int last_id;
    send_message(json_pack("{sissso*}", "id", ++last_id, "method", method, "params", params));
}

/* ---- Reading */

/* Without its line end. Of a long one, only the last part. False at the end of the input. */
static bool
read_line(char line[LONGEST_LINE])
{
    size_t length = 0;
    for (int byte; (byte = getchar()) != '\n';) {
        if (byte == EOF)
            return false;
        if (length + 1 == LONGEST_LINE) {
            length = LONGEST_LINE / 2;
            memmove(line, line + LONGEST_LINE - 1 - length, length);
        }
        if (byte != '\r')
            line[length++] = (char)(byte ? byte : ' ');
    }
    line[length] = '\0';
    return true;
}

static const char *
find_length_field(const char *line)
{
    for (const char *at = line + strlen(line); at-- > line;) {
        if (strncasecmp(at, length_field, strlen(length_field)) == 0)
            return at;
    }
    return NULL;
}

/* -1 if the text is no length that a message can have. */
static long
read_length(const char *text)
{
    char *end;
    long length = strtol(text, &end, 10);
    return end == text || end[strspn(end, " \t")] || length > LONGEST_MESSAGE ? -1 : length;
}

/* Reads on until a header has a length, and complains once of all before. -1 at the end. */
static long
read_header(void)
{
    char line[LONGEST_LINE];
    bool has_complained = false, has_fields = false;
    for (long length = -1; read_line(line);) {
        const char *field = find_length_field(line);
        if (!*line && length >= 0)
            return length;
        if (field)
            length = read_length(field + strlen(length_field));
        if (!has_complained && (*line ? field && field != line : has_fields)) {
            send_error(NULL, PARSE_ERROR, "a message needs a Content-Length, of at most 256 MiB");
            has_complained = true;
        }
        has_fields |= *line != '\0';
    }
    return -1;
}

/* 0xd8 to 0xdb for the first half of a pair, 0xdc to 0xdf for the second, and else 0. */
static long
surrogate_at(const char *at)
{
    bool is_escape = at[0] == '\\' && at[1] == 'u' && strspn(at + 2, "0123456789abcdefABCDEF") >= 4;
    long high = is_escape ? strtol((char[]){at[2], at[3], '\0'}, NULL, 16) : 0;
    return high >= 0xd8 && high <= 0xdf ? high : 0;
}

/* An editor's text may have half a pair, which Jansson refuses. U+FFFD takes a column too. */
static void
mend_surrogates(char *body)
{
    static const char stand_in[] = {'\\', 'u', 'f', 'f', 'f', 'd'};
    for (char *at = body; (at = strchr(at, '\\')) && at[1]; at += 2) {
        long own = surrogate_at(at);
        if (own && own < 0xdc && surrogate_at(at + sizeof stand_in) >= 0xdc)
            at += sizeof stand_in;
        else if (own)
            memcpy(at, stand_in, sizeof stand_in);
    }
}

json_t *
receive_message(void)
{
    json_t *message = NULL;
    for (long length; !message && (length = read_header()) >= 0;) {
        char *body = checked(calloc((size_t)length + 1, 1));
        bool is_whole = fread(body, 1, (size_t)length, stdin) == (size_t)length;
        json_error_t error;
        mend_surrogates(body);
        if (is_whole)
            message = json_loadb(body, (size_t)length, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
        free(body);
        if (is_whole && !message)
            send_error(NULL, PARSE_ERROR, error.text);
    }
    return message;
}
