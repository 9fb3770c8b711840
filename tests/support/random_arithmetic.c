/*
 * Random shaders that a machine with nothing but floats can run. They are well defined in the same
 * ways as those of random_compute.c.
 */
#include "support/random_shader.h"

/* Every number stays small enough to be exact in a float. */
/* clang-format off */
static const char *const edge_values[] = {"0", "1", "0", "1", "2", "3", "7", "(-1)", "(-2)", "41"};
static const char *const integers[] = {
    "a", "b", "k", "$e", "$n", "$n", "total", "pair.x", "t[1]", "data[1].y", "v.z",

    "($i + $i)", "($i - $i)", "(CUT($i) * clamp($i, -9, 9))", "($i * 2 + $i)", "(- $i)",
    "($i / (abs($i) + 1))", "(abs($i) % 7)", "(k > 0 ? $i / k : 0)", "min($i, $i)", "abs($i)",
    "sign($i)", "($b ? $i : $i)", "int($b)", "int($f)", "$v[AT($i)]", "$v.y", "table[AT($i)]",
    "data[AT($i)][AT($i)]", "data[AT($i)].w", "pair.y[BIT($i)]", "t[AT($i)]", "t[AT($n)]",
    "pairs[BIT($i)].y[BIT($i)]", "$p.x", "int[]($i, 4, $i)[BIT($i) * 2]", "guarded($i, $i)",
    "find(t, $i)", "pick(AT($i))", "data[AT(data[AT($i)].x)].y",
};
static const char *const booleans[] = {
    "true", "(a < b)", "flag", "(k > 1)", "($n == 1)", "(a >= 0)", "(b > 0)", "(total == 0)",

    "($i < $i)", "($i >= $i)", "($i == $i)", "($i != $i)", "($f <= $f)", "($b && $b)", "($b || $b)",
    "($b ^^ $b)", "(!$b)", "($b ? $b : false)", "($v != $v)", "any(lessThan($v, $v))", "bool($i)",
    "(pair == $p)", "all(lessThanEqual($v.xyz, $v.zxy))",
};
static const char *const vectors[] = {
    "v", "ivec4(1, -2, 0, 4)", "data[2]",

    "ivec4($i)", "($v + $v)", "($v - $v)", "($v * clamp($i, -2, 2))", "$v.wzyx", "$v.xxzy",
    "ivec4($v.xy, $i, $i)", "ivec4(v.xyz, 1)", "ivec4(-$v.zw, 0, $v.x)", "max($v, $i)",
    "($b ? $v : $v)", "mix($v, $v, equal($v, $v))", "ivec4($m * $m)", "data[AT($i)]",
    "(data[AT($i)] + data[AT($i)])", "ivec4($w)", "($v * ivec4(2, 1, 0, -1) + ivec4(0, 0, 3, 0))",
};
static const char *const reals[] = {
    "vec4(data[3])", "vec4(x, 1, m[0])",

    "vec4(clamp($v, -9, 9))", "vec4($f, $f, $f, 1)", "clamp($w, 0.0, 1.0)", "(- $w.yxwz)",
    "SMALL(vec4(cross($w.xyz, $w.wzy), $f))", "SMALL(mat4($w, $w, $w, $w) * $w)",
    "SMALL($w * mat4(data[0], data[1], data[2], data[3]))", "mix($w, $w, float($b))",
    "step($w, $w)", "clamp($w * $w - $w, 0.0, 1.0)",
};
static const char *const floats[] = {
    "2.0", "0.5", "1.0", "0.0", "x", "m[1].x",

    "float(clamp($i, -9, 9))", "SMALL(dot($w, $w))", "SMALL(dot($w.xyz, $w.zwx))", "abs($f)",
    "(- $f)", "max($f, $f)", "$m[BIT($i)][BIT($i)]", "SMALL($f * $f + $f)", "fract($f)", "ceil($f)",
    "roundEven($f)", "(x == 2.0 ? 4.0 / x : 1.0)", "(x == 4.0 ? floor(log2(x) + 0.5) : $f)",
};
static const char *const matrices[] = {
    "m", "mat2(1)",

    "mat2($f, 1, 2, $f)", "transpose($m)", "(- $m)", "($b ? $m : $m)",
};
static const char *const structs[] = {
    "pair", "pairs[1]",

    "Pair(CUT($i), int[](CUT($i), 2))", "pairs[BIT($i)]", "($b ? $p : $p)", "swapped($p)",
};
static const char *const statements[] = {
    "a = CUT($i);", "b = CUT(b + $i);", "k = $e;", "k += $n;", "x = $f;", "flag = $b;",
    "total = abs(total * 3 + $i) % 997;", "total += $n;", "v = CUT($v);", "v.zx = CUT($v.xy);",
    "v[AT($i)] = CUT($i);", "v.wy[BIT($i)]++;", "m = $m;", "m[BIT($i)] = vec2($f, $f);",
    "m[BIT($n)][BIT($i)] = $f;", "pair = $p;", "pairs[BIT($i)].y[BIT($i)] = CUT($i);",
    "pairs[BIT($i)] = $p;", "t[AT($i)] = CUT($i);", "t[AT($n)]--;", "a = b++ + 1;",
    "flag = $b && ++total > 4;", "a = $b ? total++ : --b;", "exchange(a, b);",
    "exchange(t[AT(a)], a);", "fill(t, CUT($i));", "$c", "$c", "$c", "if ($b) $j", "if ($b) $j",

    "if ($b) { $s }",
    "if ($b) { $s } else { $s }",
    "if ($b) { $s $j }",
    "if ($b) { $s } else { $s $j }",
    "if ($b) { $s $j } else if ($b) { $j } else { $s }",
    "if ($b) { $s } else if ($b && guarded(a, b) > 0) { $s } else { $s $s }",
    "{ int w#; if ($b) { w# = $i; $s } else { w# = $i; } b = CUT(b - w#); }",
    "{ ivec4 w#; bool c# = $b; if (c#) w#.yz = $v.xy; $s if (c#) v.xw = CUT(w#.zy); }",
    "for (int n# = 4; n# >= 0; n# -= 2) { $L $L }",
    "for (int n# = 0; n# < 3 && n# < $i; n#++) { $L total += 1 << n#; $L }",
    "{ int end# = min($i, 3); for (int n# = 0; n# < end#; n#++) { $L } }",
    "{ int n# = 0; while (n#++ < 3 && $b) { $L $L } }",
    "{ int n# = 0; while (true) { if (++n# > 3) break; $L } }",
    "{ int n# = 0; do { $L $L } while (++n# < 2); }",
    "switch (AT($i)) { case 0: $S case 2: $S break; default: $S case 1: if ($b) break; $S }",
    "switch (AT($i)) { case 1: $S $j case 3: $S break; case 0: $S }",
    "switch (BIT(k)) { case 0: int w#; $S break; case 1: w# = $i; $S a = CUT(w#); default: $S }",
};
/* clang-format on */

static const struct rule rules[] = {
    {'e', edge_values, COUNT_OF(edge_values), COUNT_OF(edge_values)},
    {'i', integers, COUNT_OF(integers), 11},
    {'b', booleans, COUNT_OF(booleans), 8},
    {'v', vectors, COUNT_OF(vectors), 3},
    {'w', reals, COUNT_OF(reals), 2},
    {'f', floats, COUNT_OF(floats), 6},
    {'m', matrices, COUNT_OF(matrices), 2},
    {'p', structs, COUNT_OF(structs), 2},
};

static const struct grammar grammar = {
    rules,
    {'s', statements, COUNT_OF(statements), 31},
    "#define CUT(x) clamp(x, -999, 999)\n"
    "#define SMALL(x) clamp(floor(x), -9.0, 9.0)\n"
    "#define AT(x) (abs(x) % 4)\n"
    "#define BIT(x) clamp(x, 0, 1)\n"
    "struct Pair { int x; int y[2]; };\n"
    "const int table[] = {5, -6, 7, 8};\n"
    "int total = data[0].x;\n"
    "int guarded(int x, int y) { if (x < y) return y - x; x++; if (y < 0) return x; return y; }\n"
    "int find(int s[4], int x) { for (int i = 0; i < 4; i++) if (s[i] > x) return i; return -1; }\n"
    "int pick(int x) { switch (x) { case 1: return 5; case 2: x += 9; case 3: break;\n"
    "                               default: return -x; } return x; }\n"
    "Pair swapped(Pair p) { p.y = int[](p.y[1], p.x); return p; }\n"
    "void exchange(inout int x, inout int y) { int z = x; x = y; y = z; }\n"
    "void fill(out int s[4], int x) { for (int i = 0; i < 4; i++) s[i] = x + i; }\n"
    "#define SUM (k + int(x * 2) + int(m[0].y + m[1].x) + t[0] - t[1] + t[2] * 2 + t[3] * 3 "
    "+ pairs[0].y[1] - pairs[1].x + pair.x + pair.y[0] + int(flag))\n",
    "int k = $e, t[4] = {$e, 2, data[1].x, 4}; float x = float(data[0].w); mat2 m = mat2(2);\n"
    "bool flag = data[1].z > 0; Pair pair = {data[1].w, {$e, 3}}, pairs[2] = {pair, pair};\n",
};

const char *
random_arithmetic(struct arena *arena, const char *interface, uint64_t seed)
{
    return arena_format(arena,
                        "#version 450\n%s\n%svoid main() { int b = data[0].y; ivec4 v; "
                        "int a = LAST(data[0].z, b, v); results[0] = v; "
                        "results[1] = ivec4(a, b, total, GLOBAL_SUM); }\n",
                        interface, random_functions(arena, &grammar, seed));
}

struct numbers
random_numbers(uint64_t seed)
{
    struct numbers numbers = {0};
    for (unsigned i = 0; i < 4 * 4; i++)
        numbers.data[i / 4][i % 4] = (int32_t)(next_random(&seed) % 8) - 3;
    return numbers;
}
