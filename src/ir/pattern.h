/*
 * Signature patterns, shared by the IR's operations and GLSL's built-in functions. "S:TT" is a
 * function of two values of a generic type T that gives T's scalar. The letters:
 *
 *   T  the generic type       B I U L Q F D  its shape, of each of these:
 *   S  its scalar             b i u l q f d  bool, int, uint, int64_t, uint64_t, float, double
 *   C  its column             2 3 4  vec2, vec3, vec4
 *   R  its row                j      ivec2
 *   X  its transpose          w y z  uvec2, uvec3, uvec4
 *   M  T without a sign       v a    void, atomic_uint
 *   V  T with a sign       H G E    T's shape, of int16_t, uint16_t, float16_t
 *
 * Only operations use these, which each stand for several types:
 *
 *   t  T or S
 *   c  B or bool
 *   N  any integer, as a scalar or in T's shape
 */
#pragma once

#include "ir/type.h"

enum { IR_PATTERN_OPERANDS = 2 }; /* where they start */

const ir_type *ir_pattern_type(char letter, const ir_type *generic);
bool ir_pattern_matches(char letter, const ir_type *generic, const ir_type *type);
/* What T would be for these operands, one for each letter. Void if the pattern has no T. */
const ir_type *ir_pattern_generic(const char *letters, const ir_type *const *types);
