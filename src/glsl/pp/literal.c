/* From the text of a literal to its type and value (GLSL 4.60, 4.1.3 and 4.1.4). */
#include "glsl/pp/literal.h"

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
is_suffix(const char *text, const char *lower)
{
    for (; *lower; text++, lower++) {
        if ((*text | ('a' ^ 'A')) != *lower)
            return false;
    }
    return !*text;
}

static ir_base
base_of_suffix(const char *suffix)
{
    bool is_unsigned = *suffix == 'u' || *suffix == 'U';
    if (is_unsigned && !suffix[1])
        return IR_BASE_UINT;
    if (is_suffix(suffix + is_unsigned, "s"))
        return is_unsigned ? IR_BASE_UINT16 : IR_BASE_INT16;
    if (is_suffix(suffix, "l"))
        return IR_BASE_INT64;
    return is_suffix(suffix, "ul") ? IR_BASE_UINT64 : IR_BASE_NONE;
}

static struct literal
read_integer(const char *text, unsigned radix)
{
    struct literal literal = {.base = IR_BASE_INT};
    const char *at = text;
    for (unsigned digit; (digit = digit_value(*at)) < MAX(radix, 10); at++) {
        if (digit >= radix)
            literal.fault = "a number that starts with 0 is octal, and has no digit 8 or 9";
        if (__builtin_mul_overflow(literal.value.u, radix, &literal.value.u) ||
            __builtin_add_overflow(literal.value.u, digit, &literal.value.u))
            literal.fault = "the number is too large";
    }
    if (*at)
        literal.base = base_of_suffix(at);
    if (literal.base == IR_BASE_NONE)
        literal.fault =
            "an integer can end in 'u', 'l', 'ul', 's' or 'us', but in no other letters";
    if (at == text)
        literal.fault = "'0x' needs digits after it";
    return literal;
}

static struct literal
read_real(const char *text)
{
    enum { WITH_SUFFIX = IR_DOUBLES | IR_FLOAT16S | IR_MICROSCALING };
    struct literal literal = {.base = IR_BASE_FLOAT};
    const char *suffix = decimal_read(text, false, &literal.value.f);
    if (!*suffix || is_suffix(suffix, "f"))
        return literal;
    for (ir_base base = 0; base < IR_BASE_COUNT; base++) {
        if (BIT(base) & WITH_SUFFIX && is_suffix(suffix, ir_base_infos[base].suffix))
            literal.base = base;
    }
    if (literal.base == IR_BASE_FLOAT)
        literal.fault =
            "a floating-point number can end in 'f', 'lf' or 'hf', but in no other letters";
    /* Again, since the first reading was rounded to a float. */
    decimal_read(text, true, &literal.value.f);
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

/*
 * `*at` is just after the backslash, and is moved to the escape's last character. -1 if it is none.
 */
static int
read_escape(const char **at)
{
    static const char letters[] = "'\"?\\abfnrtv", meanings[] = "'\"?\\\a\b\f\n\r\t\v";
    if (strchr(letters, **at))
        return meanings[strchr(letters, **at) - letters];
    bool is_hex = **at == 'x';
    const char *first = *at + is_hex, *end = first;
    unsigned radix = is_hex ? 16 : 8, value = 0;
    for (; digit_value(*end) < radix && (is_hex || end < first + 3); end++)
        value = value * radix + digit_value(*end);
    *at = end - 1;
    return end > first ? (uint8_t)value : -1;
}

const char *
literal_read_string(struct arena *arena, const char *text, size_t length)
{
    char *string = arena_zalloc(arena, length), *out = string;
    for (const char *at = text + 1; at < text + length - 1; at++) {
        int byte = (uint8_t)*at;
        if (byte == '\\') {
            at++;
            byte = read_escape(&at);
        }
        if (byte < 0)
            return NULL;
        *out++ = (char)byte;
    }
    return string;
}
