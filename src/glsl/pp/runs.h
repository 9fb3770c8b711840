/*
 * Where a run of like bytes ends. A loop over bytes ends on a branch that the processor cannot
 * foresee, so where SSE2 is at hand, 16 are looked at together. The text must have SOURCE_PADDING.
 */
#pragma once

#include "util/source.h"

static inline char *
after_word_plainly(char *at)
{
    while ((uint8_t)((*at | ('a' ^ 'A')) - 'a') < 26 || (uint8_t)(*at - '0') < 10 || *at == '_')
        at++;
    return at;
}

static inline char *
after_blanks_plainly(char *at)
{
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}

/* The first of these three bytes, or the NUL. */
static inline char *
first_of_plainly(char *at, char a, char b, char c)
{
    while (*at && *at != a && *at != b && *at != c)
        at++;
    return at;
}

#ifdef __SSE2__
#include <emmintrin.h>

_Static_assert(SOURCE_PADDING >= sizeof(__m128i), "a load may start at the end of the text");

/* SSE2 compares with a sign, so the range is first moved to the bottom. */
static inline __m128i
bytes_within(__m128i bytes, char first, char last)
{
    return _mm_cmplt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8((char)(INT8_MIN - first))),
                          _mm_set1_epi8((char)(INT8_MIN + last - first + 1)));
}

static inline __m128i
bytes_of_either(__m128i bytes, char a, char b)
{
    return _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(a)),
                        _mm_cmpeq_epi8(bytes, _mm_set1_epi8(b)));
}

/* How many lanes are set before the first that is not. */
static inline unsigned
count_while(__m128i lanes)
{
    return (unsigned)__builtin_ctz(~(unsigned)_mm_movemask_epi8(lanes));
}

static inline char *
after_word(char *at)
{
    for (unsigned count = sizeof(__m128i); count == sizeof(__m128i); at += count) {
        __m128i bytes = _mm_loadu_si128((const void *)at);
        __m128i letters = bytes_within(_mm_or_si128(bytes, _mm_set1_epi8('a' ^ 'A')), 'a', 'z');
        count = count_while(_mm_or_si128(_mm_or_si128(letters, bytes_within(bytes, '0', '9')),
                                         _mm_cmpeq_epi8(bytes, _mm_set1_epi8('_'))));
    }
    return at;
}

static inline char *
after_blanks(char *at)
{
    for (unsigned count = sizeof(__m128i); count == sizeof(__m128i); at += count)
        count = count_while(bytes_of_either(_mm_loadu_si128((const void *)at), ' ', '\t'));
    return at;
}

static inline char *
first_of(char *at, char a, char b, char c)
{
    for (;; at += sizeof(__m128i)) {
        __m128i bytes = _mm_loadu_si128((const void *)at);
        unsigned found = (unsigned)_mm_movemask_epi8(
            _mm_or_si128(bytes_of_either(bytes, a, b), bytes_of_either(bytes, c, '\0')));
        if (found)
            return at + __builtin_ctz(found);
    }
}
#else
#define after_word after_word_plainly
#define after_blanks after_blanks_plainly
#define first_of first_of_plainly
#endif
