"""GL's internal formats: their numbers in virgl, and how a texel is packed."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass

from outcome import Skip
from values import REALS, pack, unpack

Color = Sequence[float]


@dataclass(frozen=True)
class Format:
    number: int
    code: str  # of each channel, as in the module `struct`
    channels: int
    one: int = 1  # what 1.0 is stored as
    is_depth: bool = False

    @property
    def size(self) -> int:
        return struct.calcsize(self.code) * self.channels

    def pack(self, color: Color) -> bytes:
        stored = color[: self.channels]
        if self.code not in REALS:
            stored = [round(value * self.one) for value in stored]
        return b"".join(pack(self.code, value) for value in stored)

    def unpack(self, texel: bytes) -> Color:
        stored = struct.unpack(f"<{self.channels}{self.code}", texel)
        return [*(value / self.one for value in stored), *(0, 0, 0, 1)[self.channels :]]


class SmallFloats(Format):
    """Each channel is a half with no sign and a shorter fraction."""

    FIELDS = ((0, 4), (11, 4), (22, 5))  # its lowest bit, and the bits of fraction that it lacks

    def pack(self, color: Color) -> bytes:
        halves = (int(unpack("H", pack("e", max(value, 0.0)))) for value in color)
        return pack("I", sum(half >> lost << at for half, (at, lost) in zip(halves, self.FIELDS)))

    def unpack(self, texel: bytes) -> Color:
        bits = int(unpack("I", texel))
        halves = (bits >> at << lost & 0x7FFF for at, lost in self.FIELDS)
        return [*(unpack("e", pack("H", half)) for half in halves), 1]


# Each suffix has four formats in a row, of one to four channels: the first one's number, its code,
# and what it stores for 1.0.
FAMILIES = {
    "8": (64, "B", 0xFF),
    "8_SNORM": (74, "b", 0x7F),
    "8UI": (177, "B", 1),
    "8I": (181, "b", 1),
    "16": (48, "H", 0xFFFF),
    "16_SNORM": (56, "h", 0x7FFF),
    "16F": (91, "e", 1),
    "16UI": (185, "H", 1),
    "16I": (189, "h", 1),
    "32F": (28, "f", 1),
    "32UI": (193, "I", 1),
    "32I": (197, "i", 1),
}
FORMATS = {
    f"GL_{'RGBA'[:channels]}{suffix}": Format(first + channels - 1, code, channels, one)
    for suffix, (first, code, one) in FAMILIES.items()
    for channels in (1, 2, 3, 4)
}
RGBA8 = FORMATS["GL_RGBA8"]
DEPTH16 = Format(16, "H", 1, 0xFFFF, is_depth=True)
DEPTH24 = Format(21, "I", 1, 0xFFFFFF, is_depth=True)
FORMATS |= {
    "GL_RGBA": RGBA8,
    "GL_COMPRESSED_RGBA": RGBA8,  # GL lets a driver leave it uncompressed
    "GL_R11F_G11F_B10F": SmallFloats(124, "I", 1),
}


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise Skip(f"the format {name}")
    return FORMATS[name]
