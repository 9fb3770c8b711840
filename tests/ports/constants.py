"""Seeded shaders that fold to constants, by all that a processor or a C library might have its own
answer to: rounding, NaNs, conversions out of range, shifts, and the digits of a literal."""

import random
import re

EDGES = """0.0 -0.0 1.0 -1.0 0.5 2.5 1e-45 1e-38 3.4e38 -3.4e38 65520.0 2147483648.0 4294967296.0
    1e19 (1.0/0.0) (-1.0/0.0) (0.0/0.0) uintBitsToFloat(0x7f800001u) uintBitsToFloat(0xffc12345u)"""
UNARY = """sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp exp2 log log2 sqrt
    inversesqrt radians degrees floor ceil trunc round roundEven fract abs sign -"""

# $f is a float, $d a double, $i an int, $l an int64_t and $v a vec3.
FORMS = {
    "f": [f"{name}($f)" for name in UNARY.split()]
    + [f"{name}($f, $f)" for name in "pow pow atan mod min max step".split()]
    + [f"{name}($f, $f, $f)" for name in "fma mix clamp smoothstep".split()]
    + [f"($f {operator} $f)" for operator in "+-*/"]
    + ["($f * $f + $f)", "ldexp($f, $i)", "float($d)", "float($i)", "float($l)", "length($v)"]
    + ["float(uint64_t($l))", "float(float16_t($f))", "unpackHalf2x16(uint($i)).x", "$v.y"]
    + ["dot($v, $v)", "determinant(mat3($v, $v, $v))"],
    "d": [f"($d {operator} $d)" for operator in "+-*/"]
    + ["double($f)", "double($l)", "sqrt($d)", "fma($d, $d, $d)", "mod($d, $d)", "ldexp($d, $i)"],
    "i": [f"($i {operator} $i)" for operator in "+ * / % << >>".split()]
    + ["int($f)", "int(uint($f))", "int($d)", "int(int8_t($f))", "int($l)", "findMSB($i)"]
    + [f"int(pack{kind}2x16(vec2($f, $f)))" for kind in ("Half", "Snorm", "Unorm")],
    "l": [f"($l {operator} $l)" for operator in "* / % << >>".split()]
    + ["int64_t($f)", "int64_t($d)", "int64_t(uint64_t($d))", "int64_t($i)"],
    "v": ["normalize($v)", "cross($v, $v)", "refract($v, $v, $f)", "(inverse(mat3($v, $v, $v)) * $v)"],
}
TYPES = {"f": "float", "d": "double", "i": "int", "l": "int64_t", "v": "vec3"}


def literal(chance: random.Random, kind: str) -> str:
    if kind == "v":
        return f"vec3({', '.join(literal(chance, 'f') for _ in range(3))})"
    if kind in "il":
        bits = 32 if kind == "i" else 64
        number = chance.choice([0, 2**bits - 1, 2 ** (bits - 1), *map(chance.getrandbits, (6, bits))])
        return f"{number:#x}{'l' * (kind == 'l')}"
    if chance.random() < 0.15:
        return f"{TYPES[kind]}({chance.choice(EDGES.split())})"
    digits = "".join(chance.choices("0123456789", k=chance.choice([2, 7, 17, 40])))
    exponent = chance.choice([0, 0, 1, 2, chance.randint(-46, 38) * (8 if kind == "d" else 1)])
    return f"({chance.choice('++-')}0.{digits}e{exponent}{'lf' * (kind == 'd')})"


def expression(chance: random.Random, kind: str, depth: int) -> str:
    if depth == 0:
        return literal(chance, kind)
    return re.sub(
        r"\$(.)",
        lambda hole: expression(chance, hole[1], chance.randrange(depth)),
        chance.choice(FORMS[kind]),
    )


def shader(seed: int) -> str:
    chance = random.Random(seed)
    lines = ["#version 460", "#extension GL_EXT_shader_explicit_arithmetic_types : require"]
    members = " ".join(f"{name} {kind}[200];" for kind, name in TYPES.items())
    lines += [f"layout(binding = 0) buffer Results {{ {members} }};", "void main() {"]
    for index, kind in enumerate(chance.choices("ffffdilv", k=200)):
        lines.append(f"    {kind}[{index}] = {expression(chance, kind, 3)};")
    return "\n".join([*lines, "}\n"])
