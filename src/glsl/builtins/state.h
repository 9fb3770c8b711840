/* The uniforms that GL fills from its own state, and their types (GLSL 4.60, 7.4). */
#pragma once

#include "glsl/language/language.h"
#include "util/suggest.h"

enum { MOST_MEMBERS = 12 };

struct state_struct {
    char name[25];
    uint16_t feature;
    struct {
        char name[29];
        uint8_t floats;
    } members[MOST_MEMBERS];
};

struct state_uniform {
    char name[45], type[25];
    uint8_t length; /* of an array: the limit that gives it, plus 1 */
    uint16_t feature;
};

/* NULL if there is none of this name. */
const struct state_uniform *find_state_uniform(const char *name);
const struct state_struct *find_state_struct(const char *name);
void list_builtin_state(const struct language *language, struct name_sink *sink);
