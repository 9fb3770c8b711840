/* The values of number tokens. */
#pragma once

#include "ir/scalar.h"

struct literal {
    const char *fault; /* NULL if it is a number */
    ir_base base;
    ir_scalar value;
};

/* An integer keeps up to 64 bits, which #if has. */
struct literal literal_read(const char *text);
