#include "util/decimal.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    /* No halfway point between two doubles has more digits, so later ones only break a tie. */
    DIGITS_THAT_MATTER = 768,
    EXPONENT_CAP = 100000000,
    /* Up to these, digits and power are both exact, and one operation rounds correctly. */
    DOUBLE_EXACT_DIGITS = 15,
    DOUBLE_EXACT_POWER = 22,
};

/* digits * 10^exponent */
struct decimal {
    char digits[DIGITS_THAT_MATTER + 32];
    int count;
    long exponent;
};

static bool
is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static const char *
read_digits(const char *at, struct decimal *number, bool is_fraction)
{
    for (; is_digit(*at); at++) {
        number->exponent -= is_fraction;
        if (number->count > DIGITS_THAT_MATTER) {
            number->exponent++;
            if (*at != '0')
                number->digits[DIGITS_THAT_MATTER] = '1';
        } else if (number->count > 0 || *at != '0') {
            number->digits[number->count++] = *at;
        }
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

/* From its first digits. If those are all, it is rounded correctly: see DOUBLE_EXACT_DIGITS. */
static double
estimate(const struct decimal *number, int count, long exponent)
{
    static const double powers[DOUBLE_EXACT_POWER + 1] = {
        1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
        1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    int64_t digits = 0;
    for (int i = 0; i < count; i++)
        digits = digits * 10 + (number->digits[i] - '0');
    return exponent < 0 ? (double)digits / powers[-exponent] : (double)digits * powers[exponent];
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

static double
round_decimal(struct decimal *number, bool is_double)
{
    if (number->count == 0)
        return 0.0;
    int count = MIN(number->count, DOUBLE_EXACT_DIGITS);
    long exponent = number->exponent + (number->count - count);
    if (labs(exponent) <= DOUBLE_EXACT_POWER) {
        double value = estimate(number, count, exponent);
        if (is_double ? count == number->count : !is_near_halfway(value))
            return is_double ? value : (float)value;
    }
    /* Without a decimal point, the locale has no say. */
    snprintf(number->digits + number->count, sizeof number->digits - (size_t)number->count, "e%ld",
             number->exponent);
    return is_double ? strtod(number->digits, NULL) : strtof(number->digits, NULL);
}

const char *
decimal_read(const char *text, bool is_double, double *value)
{
    if (!is_digit(text[0]) && !(text[0] == '.' && is_digit(text[1])))
        return text;
    struct decimal number;
    number.count = 0;
    number.exponent = 0;
    const char *at = read_digits(text, &number, false);
    if (*at == '.')
        at = read_digits(at + 1, &number, true);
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

void
decimal_write(struct text *text, double value, bool is_double)
{
    char printed[48];
    double read_back = NAN;
    for (int digits = 6; digits <= 17 && read_back != fabs(value); digits++) {
        print_digits(printed, sizeof printed, fabs(value), digits);
        decimal_read(printed, is_double, &read_back);
    }
    text_format(text, "%s%s%s", signbit(value) ? "-" : "", printed,
                strpbrk(printed, ".e") ? "" : ".0");
}
