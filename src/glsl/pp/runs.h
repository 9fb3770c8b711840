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
bytes_of_words(__m128i bytes)
{
    __m128i letters = bytes_within(_mm_or_si128(bytes, _mm_set1_epi8('a' ^ 'A')), 'a', 'z');
    return _mm_or_si128(_mm_or_si128(letters, bytes_within(bytes, '0', '9')),
                        _mm_cmpeq_epi8(bytes, _mm_set1_epi8('_')));
}

static inline __m128i
blank_bytes(__m128i bytes)
{
    return _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(' ')),
                        _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\t')));
}

static ALWAYS_INLINE char *
after_run(char *at, __m128i (*choose)(__m128i bytes))
{
    for (;; at += sizeof(__m128i)) {
        unsigned others = (unsigned)_mm_movemask_epi8(choose(_mm_loadu_si128((void *)at))) ^ 0xffff;
        if (others)
            return at + __builtin_ctz(others);
    }
}

#define after_word(at) after_run(at, bytes_of_words)
#define after_blanks(at) after_run(at, blank_bytes)
#else
#define after_word after_word_plainly
#define after_blanks after_blanks_plainly
#endif
