"""The commands that compare pixels and the contents of buffers with what a test expects."""

import operator
import struct
from collections.abc import Sequence
from functools import partial

from commands import Words, command, register
from driver import Driver
from formats import Color
from framebuffer import Attachment
from outcome import Failure
from protocol import EVERY_BARRIER, Command
from renderer import Box, Buffer
from values import SCALARS, integers, pack, parse, reals, unpack

RELATIONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def shown(color: Color) -> str:
    return " ".join(f"{value:.6g}" for value in color)


def distinct_texels(data: bytes, size: int) -> list[bytes]:
    """In the order of their first appearance. Most rectangles have only one."""
    if data == data[:size] * (len(data) // size):
        return [data[:size]]
    return [texel for texel, in dict.fromkeys(struct.iter_unpack(f"{size}s", data))]


def compare(source: Attachment, area: Sequence[int], expected: Color, tolerance: Color) -> None:
    x, y, width, height = area
    format = source.texture.format
    data = source.read(x, y, width, height)
    for texel in distinct_texels(data, format.size):
        seen = format.unpack(texel)[: len(expected)]
        if not all(abs(a - b) <= most for a, b, most in zip(seen, expected, tolerance)):
            index = [*struct.iter_unpack(f"{format.size}s", data)].index((texel,))
            place = f"({x + index % width}, {y + index // width})"
            raise Failure(f"the pixel at {place} is {shown(seen)}, not {shown(expected)}")


def scaled(fractions: Sequence[float], size: Sequence[int]) -> list[int]:
    """shader_runner multiplies in single precision, which decides the pixel at a boundary."""
    return [int(unpack("f", pack("f", part * whole))) for part, whole in zip(fractions, size)]


def area_of(kind: str, words: Words, size: tuple[int, int]) -> tuple[list[int], Words]:
    """The rectangle that a kind of probe reads, and the words that are left."""
    if kind == "probe all":
        return [0, 0, *size], words
    count = 4 if kind.endswith("rect") else 2
    numbers = reals(words[:count])
    area = [int(number) for number in numbers]
    if kind.startswith("relative"):
        area = scaled(numbers, size * 2)
        area[:2] = (min(start, whole - 1) for start, whole in zip(area, size))
    return [*area, 1, 1][:4], words[count:]


def probe_color(kind: str, channels: int, driver: Driver, words: Words) -> None:
    source = driver.read_framebuffer.colors[0]
    area, color = area_of(kind, words, source.size())
    compare(source, area, reals(color[:channels]), driver.tolerance)


for each in ("probe", "probe all", "probe rect", "relative probe", "relative probe rect"):
    register(f"{each} rgb", partial(probe_color, each, 3))
    register(f"{each} rgba", partial(probe_color, each, 4))
# piglit would only warn, but no wrong pixel passes here.
register("probe warn all rgba", partial(probe_color, "probe all", 4))


@command("relative probe rect rgba int")
def probe_integers(driver: Driver, words: Words) -> None:
    source = driver.read_framebuffer.colors[0]
    area, color = area_of("relative probe rect", words, source.size())
    compare(source, area, integers(color[:4]), [0] * 4)


@command("probe depth")
def probe_depth(driver: Driver, words: Words) -> None:
    source = driver.read_framebuffer.depth
    if not source:
        raise Failure("there is no depth buffer")
    area, depth = area_of("probe", words, source.size())
    compare(source, area, reals(depth[:1]), [0.01])


@command("tolerance")
def tolerance(driver: Driver, words: Words) -> None:
    driver.tolerance = [*reals(words[:4]), *driver.tolerance[len(words) :]]


def probe_buffer(driver: Driver, buffer: Buffer, offset: int, code: str, words: Words) -> None:
    relation, expected = words[0], parse(code, words[1])
    driver.stream.send(Command.MEMORY_BARRIER, EVERY_BARRIER)
    seen = unpack(code, driver.renderer.read(buffer.handle, 0, Box(offset, 0, 0, len(expected)), 1))
    if not RELATIONS[relation](seen, unpack(code, expected)):
        raise Failure(f"the value is {seen}")


@command("probe ssbo")
def probe_storage(driver: Driver, words: Words) -> None:
    binding, offset = integers(words[1:3])
    probe_buffer(driver, driver.storage_buffers[binding], offset, SCALARS[words[0]], words[3:])


@command("probe xfb buffer")
def probe_feedback(driver: Driver, words: Words) -> None:
    code, (binding, index) = SCALARS[words[0]], integers(words[1:3])
    offset = index * struct.calcsize(code)
    probe_buffer(driver, driver.feedback_buffers[binding], offset, code, ["==", words[3]])


@command("probe atomic counter buffer")
def probe_counter(driver: Driver, words: Words) -> None:
    binding, index = integers(words[:2])
    probe_buffer(driver, driver.counter_buffers[binding], 4 * index, "I", words[2:])


@command("probe atomic counter")
def probe_counter_of_first_buffer(driver: Driver, words: Words) -> None:
    probe_counter(driver, ["0", *words])
