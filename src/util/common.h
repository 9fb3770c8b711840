/* What every file needs. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define BIT(n) (1U << (n))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
/* For qsort(), which leaves what is equal in an order that differs from one system to the next. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* For a string in a table. C drops the terminator of one that just fits; this does not compile. */
#define TERMINATED(string) string "\0"

#if defined(__clang__)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else /* to gcc, plain "printf" is the system's, which on Windows is not C's */
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#endif
#define UNUSED __attribute__((unused))
/* For a function with a large frame, which would otherwise swell that of a recursive caller. */
#define NOINLINE __attribute__((noinline))
/* For one that is seldom called, such as for an error: the code that leads to it is set aside. */
#define RARE __attribute__((cold))
/* After the includes of a file that few compiles have work for: it is compiled for size. */
#if __GNUC__ >= 12 && defined(__OPTIMIZE__) /* before that, it would reset the other flags */
#define RARE_FILE _Pragma("GCC optimize(\"Os\")")
#else
#define RARE_FILE
#endif
#define ALWAYS_INLINE inline __attribute__((always_inline))

/* For a function of another file that link-time optimisation should inline. clang would warn. */
#if defined(__clang__)
#define WORTH_INLINING
#else
#define WORTH_INLINING inline
#endif

static inline bool
string_equals(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static inline bool
string_starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

static inline uint64_t
round_up(uint64_t value, uint64_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}
