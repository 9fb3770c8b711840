"""GLSL's types as reflection and the tests spell them, and the numbers that tests give for them."""

import math
import re
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from outcome import Failure

# A scalar type goes by its code in the module `struct`.
SCALARS = {
    "float": "f",
    "double": "d",
    "half": "e",
    "bool": "I",
    "int": "i",
    "uint": "I",
    "byte": "b",
    "ubyte": "B",
    "short": "h",
    "ushort": "H",
    "int64": "q",
    "uint64": "Q",
    "int64_t": "q",
    "uint64_t": "Q",
}
PREFIXES = {"": "f", "d": "d", "b": "I", "i": "i", "u": "I", "i64": "q", "u64": "Q"}
REALS = "efd"
BITS = re.compile(r"[-+]?0x[0-9a-f]+", re.I)
INTEGER = re.compile(r"[-+]?\d+")
REAL = re.compile(r"[-+]?(inf|nan|(\d+\.?\d*|\.\d+)(e[-+]?\d+)?)", re.I)


@dataclass(frozen=True)
class Shape:
    code: str
    rows: int = 1
    columns: int = 1

    @property
    def scalar_size(self) -> int:
        return struct.calcsize(self.code)

    @property
    def count(self) -> int:
        return self.rows * self.columns


@cache
def shape_of(type_name: str) -> Shape:
    if type_name in SCALARS:
        return Shape(SCALARS[type_name])
    found = re.fullmatch(r"(\w*?)(vec|mat)(\d)(?:x(\d))?", type_name)
    if not found or found[1] not in PREFIXES:
        raise Failure(f"{type_name} is no type of numbers")
    prefix, kind, first, second = found.groups()
    if kind == "vec":
        return Shape(PREFIXES[prefix], int(first))
    return Shape(PREFIXES[prefix], int(second or first), int(first))


def low_bytes(value: int, code: str) -> bytes:
    size = struct.calcsize(code)
    return (value % (1 << 8 * size)).to_bytes(size, "little")


def pack(code: str, value: float) -> bytes:
    """As C converts it: an integer wraps, and a real that is too large becomes infinite."""
    if code not in REALS:
        return low_bytes(int(value), code)
    try:
        return struct.pack("<" + code, value)
    except OverflowError:
        return struct.pack("<" + code, math.copysign(math.inf, value))


def unpack(code: str, data: bytes) -> float:
    value: float = struct.unpack("<" + code, data)[0]
    return value


def parse(code: str, word: str) -> bytes:
    """A hexadecimal number gives the bits, of a real too. As in C, what follows is ignored."""
    if bits := BITS.match(word):
        return low_bytes(int(bits[0], 16), code)
    number = (REAL if code in REALS else INTEGER).match(word)
    if not number:
        raise Failure(f"{word!r} is no number")
    return pack(code, float(number[0]) if code in REALS else int(number[0]))


def reals(words: Sequence[str]) -> list[float]:
    return [unpack("f", parse("f", word)) for word in words]


def integers(words: Sequence[str]) -> list[int]:
    return [int(unpack("q", parse("q", word))) for word in words]
