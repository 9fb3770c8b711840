/*
 * Random compute shaders. Every loop ends, every index is in range, every float is a small whole
 * number, and no expression has effects whose order could show.
 */
#include "support/support.h"

enum { FUNCTIONS = 3, DEEPEST_STATEMENT = 3, DEEPEST_EXPRESSION = 3 };

struct generator {
    struct text out;
    uint64_t state;
    unsigned callable; /* the functions so far */
    unsigned loops, counters;
};

static unsigned
below(struct generator *generator, size_t bound)
{
    return (unsigned)(next_random(&generator->state) % bound);
}

/* In a rule, $ and a letter stand for another: the first few of each need no more depth. */
static const char *const integers[] = {
    "a",
    "b",
    "7",
    "-2147483647",
    "0x7fffffff",
    "total",
    "pair.x",
    "data[1]",
    "v.z",
    "STEP",
    "($i + $i)",
    "($i - $i)",
    "($i * $i)",
    "($i & $i)",
    "($i ^ $i)",
    "(~$i)",
    "(- $i)",
    "($i >> ($i & 31))",
    "($i << ($i & 7))",
    "($i / (($i & 15) + 1))",
    "(($i & 255) % 7)",
    "min($i, $i)",
    "clamp($i, -9, 9)",
    "($b ? $i : $i)",
    "int($b)",
    "$v[$i & 3]",
    "$v.y",
    "table[$i & 3]",
    "pair.y[$i & 1]",
    "data[$i & 7]",
    "bitCount($i)",
    "findMSB($i)",
    "int(uint($i) >> 3u)",
    "int($f)",
    "int[]($i, 4, $i)[($i & 1) * 2]",
    "Pair($i, int[]($i, 2)).y[0]",
    "bitfieldExtract($i, 3, 9)",
    "v.wzx[$i & 1]",
    "pure($i, $v)",
};
static const char *const booleans[] = {
    "true",
    "(a < b)",
    "flag",
    "($i < $i)",
    "($i == $i)",
    "($b && $b)",
    "($b || $b)",
    "($b ^^ $b)",
    "(!$b)",
    "($v != $v)",
    "any(lessThan($v, $v))",
    "bool($i)",
    "($f >= $f)",
    "(pair == Pair($i, pair.y))",
    "(uint($i) > uint($i))",
};
static const char *const vectors[] = {
    "v",
    "ivec4(1, -2, 3, 4)",
    "ivec4($i)",
    "($v + $v)",
    "($v * $i)",
    "$v.wzyx",
    "ivec4($v.xy, $i, $i)",
    "max($v, $i)",
    "($b ? $v : $v)",
    "mix($v, $v, equal($v, $v))",
    "ivec4(mat2($f, 1, 2, $f) * mat2($f))",
    "ivec4(mat3(mat2($f, $f, 3, 4))[1], $i)",
};
static const char *const floats[] = {"2.0",
                                     "0.5",
                                     "float($i & 15)",
                                     "(float($i & 7) * 3.0 - 4)",
                                     "dot(vec2($v.xy & 3), vec2(1, 2))",
                                     "abs($f)",
                                     "max($f, $f)"};
static const char *const statements[] = {
    "a = $i;",
    "b += $i;",
    "total = total * 31 + $i;",
    "v = $v;",
    "v.zx = $v.xy;",
    "v[$i & 3] ^= $i;",
    "v.wy[$i & 1]++;",
    "pair.y[$i & 1] = $i;",
    "flag = $b;",
    "a = b++ + 1;",
    "data[$i & 7] = $i;",
    "pair = Pair($i, int[](a, b));",
    "b = (a -= 3) * 2;",
    "atomicAdd(data[2], $i);",
    "flag = $b && ++total > 4;",
    "a = $b ? total++ : --b;",
    "$c",
    "$j",
    "if ($b) { $s }",
    "if ($b) { $s } else if ($b && pure(a, v) > 0) { $s } else { $s $s }",
    "{ int a = b ^ $i; $s total += a; }",
    "$l",
    "switch ($i & 3) { case 0: $s case 2: $s break; default: $s case 1: if ($b) break; $s }",
};

static const struct rule {
    char letter;
    const char *const *choices;
    size_t count, leaves;
} rules[] = {
    {'i', integers, COUNT_OF(integers), 10},     {'b', booleans, COUNT_OF(booleans), 3},
    {'v', vectors, COUNT_OF(vectors), 2},        {'f', floats, COUNT_OF(floats), 2},
    {'s', statements, COUNT_OF(statements), 18},
};

static void expand(struct generator *generator, const char *text, unsigned statement_depth,
                   unsigned expression_depth);

static void
write_loop(struct generator *generator, unsigned depth)
{
    static const char *const loops[] = {
        "for (int n# = 0; n# < 3; n#++) { $s total += n#; $s }",
        "{ int n# = 0; while (n#++ < 3 && $b) { $s $s } }",
        "{ int n# = 0; do { $s $s } while (++n# < 3); }",
    };
    struct text loop = {.arena = generator->out.arena};
    generator->counters++;
    for (const char *at = loops[below(generator, COUNT_OF(loops))]; *at; at++) {
        if (*at == '#')
            text_format(&loop, "%u", generator->counters);
        else
            text_append(&loop, at, 1);
    }
    generator->loops++;
    expand(generator, text_string(&loop), depth, 0);
    generator->loops--;
}

static void
write_special(struct generator *generator, char letter, unsigned depth)
{
    static const char *const jumps[] = {"if ($b && $b) return a;", "if ($b) break;",
                                        "if ($b) continue;"};
    if (letter == 'l') {
        write_loop(generator, depth);
    } else if (letter == 'j') {
        expand(generator, jumps[below(generator, generator->loops ? COUNT_OF(jumps) : 1)], depth,
               0);
    } else if (generator->callable) {
        text_format(&generator->out, "a = f%u", below(generator, generator->callable));
        expand(generator, "($i, b, v.yzxw);", depth, 0);
    } else {
        text_add(&generator->out, ";");
    }
}

static void
expand(struct generator *generator, const char *text, unsigned statement_depth,
       unsigned expression_depth)
{
    for (; *text; text++) {
        if (*text != '$') {
            text_append(&generator->out, text, 1);
            continue;
        }
        const struct rule *rule = rules;
        for (text++; rule < rules + COUNT_OF(rules) && rule->letter != *text;)
            rule++;
        if (rule == rules + COUNT_OF(rules)) {
            write_special(generator, *text, statement_depth);
            continue;
        }
        bool is_statement = rule->letter == 's';
        bool is_deepest = is_statement ? statement_depth >= DEEPEST_STATEMENT
                                       : expression_depth >= DEEPEST_EXPRESSION;
        size_t choice = below(generator, is_deepest ? rule->leaves : rule->count);
        /* There are few compound statements, but they are what is worth testing. */
        if (is_statement && !is_deepest && below(generator, 3) == 0)
            choice = rule->leaves + below(generator, rule->count - rule->leaves);
        expand(generator, rule->choices[choice], statement_depth + is_statement,
               is_statement ? 0 : expression_depth + 1);
    }
}

const char *
random_shader(struct arena *arena, uint64_t seed)
{
    struct generator generator = {.out = {.arena = arena}, .state = seed};
    text_add(&generator.out, "#version 450\n"
                             "layout(binding = 0) buffer Data { int data[]; };\n"
                             "layout(constant_id = 0) const int BASE = 3;\n"
                             "const int STEP = BASE * 2 + 1, table[] = {5, -6, 7, 8};\n"
                             "struct Pair { int x; int y[2]; };\n"
                             "int total = data[0];\n"
                             "int pure(int x, ivec4 y) { x ^= y.w; return x + y.x; }\n");
    for (; generator.callable < FUNCTIONS; generator.callable++) {
        text_format(&generator.out, "int f%u(int a, inout int b, out ivec4 v) {\n",
                    generator.callable);
        expand(&generator,
               "v = ivec4(a, b, 1, 2); Pair pair = {a, {b, 3}}; bool flag = a > "
               "b;\n$s\n$s\n$s\n$s\nreturn $i + pair.y[1] + int(flag);\n}\n",
               0, 0);
    }
    text_format(
        &generator.out,
        "void main() {\nint b = data[3]; ivec4 v;\nint a = f%u(data[4], b, v);\n"
        "data[8] = a; data[9] = b; data[10] = total; data[11] = v.x + v.y + v.z + v.w;\n}\n",
        FUNCTIONS - 1);
    return text_string(&generator.out);
}
