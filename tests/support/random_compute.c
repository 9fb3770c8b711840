/*
 * Random compute shaders. Every loop ends, every index is in range, nothing is read before it is
 * written, every float is exact, and no expression has effects whose order could show.
 */
#include "support/random_shader.h"

/* clang-format off */
static const char *const edge_values[] = {
    "0", "1", "0", "1", "2", "3", "7", "31", "32", "(-1)", "(-2)", "65536", "0x7fffffff",
    "(-2147483647)", "(-2147483647 - 1)",
};
/* STEP never stands alone: glslc miscompiles a constant vector at a specialised index. */
static const char *const integers[] = {
    "a", "b", "k", "k", "$e", "$e", "$n", "$n", "total", "pair.x", "t[1]", "data[1]", "v.z",
    "(STEP * 3 ^ k)",

    "($i + $i)", "($i - $i)", "($i * $i)", "($i & $i)", "($i | $i)", "($i ^ $i)", "($i + $e + $e)",
    "($i * $e * $e)", "($i + -$i)", "(~$i)", "(- $i)", "($i >> ($i & 31))", "($i << ($i & 31))",
    "($i / (($i & 15) + 1))", "(($i & 255) % 7)", "(k > 0 ? $i / k : 0)", "min($i, $i)",
    "clamp($i, -9, 9)", "abs($i >> 1)", "sign($i)", "($b ? $i : $i)", "int($b)", "int($u)",
    "int($f)", "$v[$i & 3]", "$v.y", "v.wzx[$i & 1]", "table[$i & 3]", "fixedTable[$n & 1]",
    "pair.y[$i & 1]", "t[$i & 3]", "t[$n & 3]", "pairs[$n & 1].y[$i & 1]", "$p.x", "data[$i & 7]",
    "own", "bitCount($i)", "findMSB($i)", "bitfieldExtract($i, 3, 9)",
    "int[]($i, 4, $i)[($i & 1) * 2]", "pure($i, $v)", "guarded($i, $i)", "find(t, $i)",
    "pick($i & 7)",
};
static const char *const unsigneds[] = {
    "u", "0xffffffffu", "uint(k)",

    "uint($i)", "($u >> 3u)", "($u / ($u | 1u))", "($u % ($u | 2u))", "max($u, $u)", "($u * $u)",
    "($u - $u)",
};
static const char *const booleans[] = {
    "true", "(a < b)", "flag", "(k > 1)", "($n == 1)", "((a & 1) == 0)",

    "($i < $i)", "($i >= $i)", "($i == $i)", "($i != $i)", "($u > $u)", "($f >= $f)", "($b && $b)",
    "($b || $b)", "($b ^^ $b)", "(!$b)", "(!$b)", "($b ? true : false)", "($v != $v)",
    "any(lessThan($v, $v))", "bool($i)", "(pair == $p)", "(!((a & 1) < (b & 1)))",
    "(!(($i & 1) <= ($i & 1)))", "(!(($u & 1u) > ($u & 1u)))",
};
static const char *const vectors[] = {
    "v", "ivec4(1, -2, 3, 4)",

    "ivec4($i)", "($v + $v)", "($v * $i)", "$v.wzyx", "$v.xxzy", "ivec4($v.xy, $i, $i)",
    "ivec4(v.xyz, $i)", "ivec4($v.zw, 0, $v.x)", "ivec4($v.yx, $v.ww)", "max($v, $i)",
    "($b ? $v : $v)", "mix($v, $v, equal($v, $v))", "ivec4($m * $m)",
    "ivec4(vec4($v & 7) * vec4($f))", "ivec4(mat3($m)[1], $i)",
};
/* Small whole numbers and halves. */
static const char *const floats[] = {
    "2.0", "0.5", "1.0", "0.0", "x", "m[1].x",

    "float($i & 15)", "(float($i & 7) * 3.0 - 4)", "dot(vec2($v.xy & 3), vec2(1, 2))", "abs($f)",
    "(- $f)", "max($f, $f)", "$m[$i & 1][$i & 1]", "clamp(floor($f * $f + $f), -99.0, 99.0)",
    "clamp($f - $f, -9.0, 9.0)",
};
static const char *const matrices[] = {
    "m", "mat2(1)",

    "mat2($f, 1, 2, $f)", "transpose($m)", "(- $m)", "($b ? $m : $m)",
};
static const char *const structs[] = {
    "pair", "pairs[1]",

    "Pair($i, int[]($i, 2))", "pairs[$i & 1]", "($b ? $p : $p)", "swapped($p)", "stored",
};
static const char *const statements[] = {
    "a = $i;", "b += $i;", "k = $e;", "k += $n;", "u = $u;", "x = $f;", "flag = $b;",
    "total = total * 31 + $i;", "total += $n;", "v = $v;", "v.zx = $v.xy;", "v.y = $i;",
    "v[$i & 3] ^= $i;", "v.wy[$i & 1]++;", "m = $m;", "m[1] = vec2($f, $f);",
    "m[$n & 1][$i & 1] = $f;", "pair = $p;", "pair.y[$i & 1] = $i;", "pairs[$n & 1] = $p;",
    "pairs[0].y[1] += $i;", "t[$i & 3] = $i;", "t[$n & 3] += $i;", "t[2] = $i;",
    "data[$i & 7] = $i;", "data[1] += $i;", "stored = $p;", "own = $i;", "atomicAdd(data[1], $i);",
    "a = b++ + 1;", "b = (a -= 3) * 2;", "flag = $b && ++total > 4;", "a = $b ? total++ : --b;",
    "exchange(a, b);", "exchange(t[$i & 3], v.x);", "fill(t, $i);", "$c", "$c", "$c", "$c",
    "if ($b) $j", "if ($b) $j", "if ($b) $j",

    "if ($b) { $s }",
    "if ($b) { $s } else { $s }",
    "if ($b) { $s $j }",
    "if ($b) { $s } else { $s $j }",
    "if ($b) { $s $j } else if ($b) { $j } else { $s }",
    "if ($b) { $s } else if ($b && guarded(a, b) > 0) { $s } else { $s $s }",
    "{ int a = b ^ $i; $s total += a; }",
    "{ int w#; if ($b) { w# = $i; $s } else { w# = $i; } b ^= w#; }",
    "{ ivec4 w#; bool c# = $b; if (c#) w#.yz = $v.xy; $s if (c#) v.xw = w#.zy; }",
    "{ t[1] = $i; a += t[$i & 1]; t[1] = $i; data[2] = $i; b += data[$i & 3]; data[2] = a; }",
    "{ a ^= own; for (int n# = 0; n# < ($i & 3); n#++) { total += own; $L own++; } }",
    "for (int n# = 0; n# < ($e & 3); n#++) { $L }",
    "for (int n# = 4; n# >= 0; n# -= 2) { $L $L }",
    "for (int n# = 0; n# < ($i & 3); n#++) { $L total += n#; $L }",
    "for (int n# = 0, w# = 1; n# < 3; n# = guarded(n#, n#) + 1, exchange(w#, b)) { $L }",
    "for (int n# = 0; n# < 2; n# += pure(1, ivec4(0))) { $L }",
    "{ int n# = 0; while (n#++ < 3 && $b) { $L $L } }",
    "{ int n# = 0; while (true) { if (++n# > 4) break; $L } }",
    "{ int n# = 0; do { $L $L } while (++n# < 3); }",
    "{ const int n# = 1; do { $L $L } while (false); }",
    "switch ($i & 3) { case 0: $S case 2: $S break; default: $S case 1: if ($b) break; $S }",
    "switch ($i & 3) { case 1: $S $j case 3: $S break; case 0: $S }",
    "switch (k & 3) { case 0: int w#; $S break; case 1: w# = $i; $S a += w#; default: $S }",
    "{ int s# = $i & 1; switch (s#) { case 0: int w# = $i; $S case 1: if (s# == 0) b += w#; } }",
};
/* clang-format on */

static const struct rule rules[] = {
    {'e', edge_values, COUNT_OF(edge_values), COUNT_OF(edge_values)},
    {'i', integers, COUNT_OF(integers), 14},
    {'u', unsigneds, COUNT_OF(unsigneds), 3},
    {'b', booleans, COUNT_OF(booleans), 6},
    {'v', vectors, COUNT_OF(vectors), 2},
    {'f', floats, COUNT_OF(floats), 6},
    {'m', matrices, COUNT_OF(matrices), 2},
    {'p', structs, COUNT_OF(structs), 2},
};
enum { SIMPLE_STATEMENTS = 43 };

static const char prologue[] =
    "#version 450\n"
    "layout(local_size_x = 4) in;\n"
    "struct Pair { int x; int y[2]; };\n"
    "struct Lane { int words[13]; Pair pair; };\n"
    "layout(std430, binding = 0) buffer Data { Lane lanes[]; };\n"
    "shared int owned[4];\n"
    "#define data lanes[gl_LocalInvocationIndex].words\n"
    "#define stored lanes[gl_LocalInvocationIndex].pair\n"
    "#define CUT(x) (x)\n"
    "#define own owned[gl_LocalInvocationIndex]\n"
    "#ifdef VULKAN\nlayout(constant_id = 0)\n#endif\nconst int BASE = 3;\n"
    "const int STEP = BASE * 2 + 1, table[] = {5, -6, 7, 8};\n"
    "int total = data[0], fixedTable[2] = {9, -1};\n"
    "int pure(int x, ivec4 y) { x ^= y.w; return x + y.x; }\n"
    "int guarded(int x, int y) { if (x < y) return y - x; x++; if (y < 0) return x; return y; }\n"
    "int find(int s[4], int x) { for (int i = 0; i < 4; i++) if (s[i] > x) return i; return -1; }\n"
    "int pick(int x) { switch (x) { case 1: return 5; case 2: x += 9; case 3: break;\n"
    "                               default: return -x; } return x; }\n"
    "Pair swapped(Pair p) { p.y = int[](p.y[1], p.x); return p; }\n"
    "void exchange(inout int x, inout int y) { int z = x; x = y; y = z; }\n"
    "void fill(out int s[4], int x) { for (int i = 0; i < 4; i++) s[i] = x + i; }\n"
    "#define SUM (k + int(u) * 3 + int(x * 2) + int(m[0].y + m[1].x) + t[0] + t[1] * 5 + t[2] * 7 "
    "+ t[3] * 9 + pairs[0].y[1] + pairs[1].x + pair.x * 11 + pair.y[0] + int(flag))\n";

static const char variables[] =
    "int k = $e, t[4] = {$e, 2, data[5], 4}; uint u = 5u; float x = 3.0; mat2 m = mat2(2);\n"
    "bool flag = data[6] > 0; Pair pair = {data[7], {$e, 3}}, pairs[2] = {pair, pair};\n";

const char *
random_shader(struct arena *arena, uint64_t seed)
{
    static const struct grammar grammar = {
        rules, {'s', statements, COUNT_OF(statements), SIMPLE_STATEMENTS}, prologue, variables};
    return arena_format(arena,
                        "%svoid main() {\nint b = data[3]; ivec4 v; own = data[2];\n"
                        "int a = LAST(data[4], b, v);\n"
                        "data[8] = a; data[9] = b; data[10] = total + own;\n"
                        "data[11] = v.x + v.y * 3 + v.z * 5 + v.w * 7; data[12] = GLOBAL_SUM;\n}\n",
                        random_functions(arena, &grammar, seed));
}

void
random_words(int32_t words[RANDOM_SHADER_WORDS], uint64_t seed)
{
    static const int32_t edges[] = {0, 1, -1, 2, 3, INT32_MAX, INT32_MIN};
    for (size_t i = 0; i < RANDOM_SHADER_WORDS; i++) {
        uint64_t bits = next_random(&seed);
        words[i] = bits % 2 ? edges[bits / 2 % COUNT_OF(edges)] : (int32_t)(bits >> 32);
    }
}
