/* Floating-point numbers to and from text, whatever locale the embedder has set. */
#pragma once

#include "util/text.h"

/*
 * Reads `digits[.digits][e[+-]digits]`, rounded once to a double or to a float. Returns where it
 * stopped, which is `text` if no number is there.
 */
const char *decimal_read(const char *text, bool is_double, double *value);
/* Writes a finite number with few digits, but enough to read back the same. */
void decimal_write(struct text *text, double value, bool is_double);
/* No fewer than the significant digits that it writes. */
int decimal_digits(double value, bool is_double);
