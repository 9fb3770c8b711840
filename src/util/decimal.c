#include "util/decimal.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    /* No halfway point between two doubles has more digits, so later ones only break a tie. */
    DIGITS_THAT_MATTER = 768,
    EXPONENT_CAP = 100000000,
    /*
     * Up to these, digits and power are both exact as doubles, and one operation rounds correctly.
     */
    EXACT_DIGITS = 15,
    EXACT_POWER = 22,
    /* Beyond this, no number is a normal float. */
    FLOAT_POWER = EXACT_DIGITS - FLT_MIN_10_EXP + 1,
};

/* A number's text, and its first digits: it is about leading * 10^exponent. */
struct decimal {
    const char *start, *end; /* of the digits, with any point among them */
    int64_t leading;
    long exponent;
    bool has_more_digits;
};

static bool
is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static const char *
read_digits(const char *at, struct decimal *number, bool is_fraction)
{
    const int64_t full = 100000000000000; /* the least that has EXACT_DIGITS */
    for (; is_digit(*at); at++) {
        bool has_room = number->leading < full;
        number->leading = has_room ? number->leading * 10 + (*at - '0') : number->leading;
        number->exponent += !has_room - is_fraction;
        number->has_more_digits |= !has_room;
    }
    return at;
}

static const char *
read_exponent(const char *at, struct decimal *number)
{
    if (*at != 'e' && *at != 'E')
        return at;
    const char *digit = at + 1 + (at[1] == '+' || at[1] == '-');
    if (!is_digit(*digit))
        return at;
    long exponent = 0;
    for (; is_digit(*digit); digit++)
        exponent = exponent < EXPONENT_CAP ? exponent * 10 + (*digit - '0') : exponent;
    number->exponent += at[1] == '-' ? -exponent : exponent;
    return digit;
}

/* If it has no more digits and an exact power, this is rounded correctly. */
static double
estimate(const struct decimal *number)
{
    static const double powers[EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    double value = (double)number->leading;
    for (long left = labs(number->exponent); left > 0; left -= EXACT_POWER) {
        double power = powers[MIN(left, (long)EXACT_POWER)];
        value = number->exponent < 0 ? value / power : value * power;
    }
    return value;
}

/* Whether the digits that an estimate leaves out, or its own rounding, could make another float. */
static bool
is_near_halfway(double value)
{
    enum { EXTRA_BITS = DBL_MANT_DIG - FLT_MANT_DIG, GREATEST_ERROR = 128 };
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    long extra = (long)(bits & (BIT(EXTRA_BITS) - 1));
    return labs(extra - (long)BIT(EXTRA_BITS - 1)) <= GREATEST_ERROR;
}

/* Has the C library do it. Without a decimal point, the locale has no say; without printf(), fewer
 * of its pages are touched. */
RARE static double
round_slowly(const struct decimal *number, bool is_double)
{
    char digits[DIGITS_THAT_MATTER + 32];
    int count = 0;
    for (const char *at = number->start; at < number->end; at++) {
        if (*at == '.' || (*at == '0' && count == 0))
            continue;
        if (count <= DIGITS_THAT_MATTER)
            digits[count++] = *at;
        else if (*at != '0')
            digits[DIGITS_THAT_MATTER] = '1';
    }
    long exponent = number->exponent - MAX(count - EXACT_DIGITS, 0);
    digits[count++] = 'e';
    digits[count++] = exponent < 0 ? '-' : '+';
    for (long unit = 10L * EXPONENT_CAP; unit > 0; unit /= 10)
        digits[count++] = (char)('0' + labs(exponent) / unit % 10);
    digits[count] = '\0';
    return is_double ? strtod(digits, NULL) : strtof(digits, NULL);
}

static double
round_decimal(const struct decimal *number, bool is_double)
{
    if (number->leading == 0)
        return 0.0;
    if (labs(number->exponent) > (is_double ? EXACT_POWER : FLOAT_POWER))
        return round_slowly(number, is_double);
    double value = estimate(number);
    if (is_double ? number->has_more_digits
                  : value < FLT_MIN || value > FLT_MAX || is_near_halfway(value))
        return round_slowly(number, is_double);
    return is_double ? value : (float)value;
}

const char *
decimal_read(const char *text, bool is_double, double *value)
{
    if (!is_digit(text[0]) && !(text[0] == '.' && is_digit(text[1])))
        return text;
    struct decimal number = {.start = text};
    const char *at = read_digits(text, &number, false);
    if (*at == '.')
        at = read_digits(at + 1, &number, true);
    number.end = at;
    at = read_exponent(at, &number);
    *value = round_decimal(&number, is_double);
    return at;
}

/* Prints as %g does, but with a full stop for whatever the locale's decimal point is. */
static void
print_digits(char *out, size_t size, double value, int digits)
{
    snprintf(out, size, "%.*g", digits, value);
    char *point = out + strspn(out, "0123456789");
    size_t point_length = strcspn(point, "0123456789e");
    if (point_length > 0) {
        *point = '.';
        memmove(point + 1, point + point_length, strlen(point + point_length) + 1);
    }
}

enum { PRINTED_SIZE = 48 };

static int
print_enough_digits(char printed[PRINTED_SIZE], double size, bool is_double)
{
    enum { FEWEST = 6, MOST = 17 };
    for (int digits = FEWEST;; digits++) {
        double read_back = NAN;
        print_digits(printed, PRINTED_SIZE, size, digits);
        decimal_read(printed, is_double, &read_back);
        if (read_back == size || digits == MOST)
            return digits;
    }
}

int
decimal_digits(double value, bool is_double)
{
    char printed[PRINTED_SIZE];
    return print_enough_digits(printed, fabs(value), is_double);
}

void
decimal_write(struct text *text, double value, bool is_double)
{
    char printed[PRINTED_SIZE];
    print_enough_digits(printed, fabs(value), is_double);
    text_format(text, "%s%s%s", signbit(value) ? "-" : "", printed,
                strpbrk(printed, ".e") ? "" : ".0");
}
