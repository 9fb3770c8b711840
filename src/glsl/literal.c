#include "glsl/literal.h"

#include "util/decimal.h"

enum { NOT_A_DIGIT = 99 };

static unsigned
digit_value(char byte)
{
    if (byte >= '0' && byte <= '9')
        return (unsigned)(byte - '0');
    char lower = (char)(byte | ('a' ^ 'A'));
    return lower >= 'a' && lower <= 'f' ? (unsigned)(lower - 'a') + 10 : NOT_A_DIGIT;
}

static bool
is_suffix(const char *text, const char *lower, const char *upper)
{
    return string_equals(text, lower) || string_equals(text, upper);
}

static ir_base
base_of_suffix(const char *suffix)
{
    if (is_suffix(suffix, "u", "U"))
        return IR_TYPE_UINT;
    if (is_suffix(suffix, "l", "L"))
        return IR_TYPE_INT64;
    return is_suffix(suffix, "ul", "UL") ? IR_TYPE_UINT64 : IR_TYPE_ERROR;
}

static struct literal
read_integer(const char *text, unsigned radix)
{
    struct literal literal = {.base = IR_TYPE_INT};
    const char *at = text;
    for (unsigned digit; (digit = digit_value(*at)) < MAX(radix, 10); at++) {
        if (digit >= radix)
            literal.fault = "a number that starts with 0 is octal, and has no digit 8 or 9";
        if (literal.value.u > (UINT64_MAX - digit) / radix)
            literal.fault = "the number is too large";
        literal.value.u = literal.value.u * radix + digit;
    }
    if (*at)
        literal.base = base_of_suffix(at);
    if (literal.base == IR_TYPE_ERROR)
        literal.fault = "an integer can end in 'u', 'l' or 'ul', but in no other letters";
    if (at == text)
        literal.fault = "'0x' needs digits after it";
    return literal;
}

static struct literal
read_real(const char *text)
{
    size_t length = strlen(text);
    bool is_double = length > 2 && is_suffix(text + length - 2, "lf", "LF");
    struct literal literal = {.base = is_double ? IR_TYPE_DOUBLE : IR_TYPE_FLOAT};
    const char *suffix = decimal_read(text, is_double, &literal.value.f);
    if (*suffix && !is_suffix(suffix, "f", "F") && !is_suffix(suffix, "lf", "LF"))
        literal.fault = "a floating-point number can end in 'f' or 'lf', but in no other letters";
    return literal;
}

struct literal
literal_read(const char *text)
{
    if (text[0] == '0' && (text[1] == 'x' || text[1] == 'X'))
        return read_integer(text + 2, 16);
    const char *after_digits = text;
    while (digit_value(*after_digits) < 10)
        after_digits++;
    if (*after_digits == '.' || *after_digits == 'e' || *after_digits == 'E')
        return read_real(text);
    return read_integer(text, text[0] == '0' ? 8 : 10);
}
