/* What the hash tables share. Nothing that glir writes depends on the order in one. */
#pragma once

#include <stdint.h>

/* The upper bits of the result are the well-mixed ones. */
static inline uint64_t
hash_mix(uint64_t value)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    return (value ^ value >> 32) * golden_ratio;
}

/*
 * With a hash that is known, a source could be all names or numbers that collide, and take
 * quadratic time. An address on the heap is a secret that the system draws afresh for each process.
 */
static inline uint64_t
hash_key(const void *address)
{
    return hash_mix((uintptr_t)address);
}
