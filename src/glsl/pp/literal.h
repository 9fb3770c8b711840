/* The values of number and string tokens. */
#pragma once

#include "ir/scalar.h"

struct literal {
    const char *fault; /* NULL if it is a number */
    ir_base base;
    ir_scalar value;
};

/* An integer keeps up to 64 bits, which #if has. */
struct literal literal_read(const char *text);

/* What stands between the quotes, or NULL if it has an escape that does not exist. */
const char *literal_read_string(struct arena *arena, const char *text, size_t length);
