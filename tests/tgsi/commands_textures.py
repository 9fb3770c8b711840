"""The commands that make textures with shader_runner's pictures, and those that set them up."""

from collections.abc import Sequence
from functools import partial

from commands import Words, command, register
from driver import Driver
from formats import DEPTH16, RGBA8, Color, Format, format_named
from outcome import Skip
from renderer import Target
from textures import TARGETS, Texture
from values import integers, reals

RGBW = ((1, 0, 0, 1), (0, 1, 0, 1), (0, 0, 1, 1), (1, 1, 1, 1))
YMCK = ((1, 1, 0, 1), (1, 0, 1, 1), (0, 1, 1, 1), (0, 0, 0, 1))


def create(
    driver: Driver, unit: str, target: Target, format: Format, size: Sequence[int], levels: int = 1
) -> Texture:
    """`size` is as GL takes it, where the layers of a 1D array are its height."""
    width, height, layers = [*size, 1, 1][:3]
    if target == Target.ARRAY_1D:
        height, layers = 1, height
    elif target == Target.CUBE:
        layers = 6
    texture = Texture(driver.renderer, target, format, width, height, layers, levels)
    driver.bind_texture(int(unit), texture)
    return texture


def alternating(first: bytes, second: bytes, run: int, count: int) -> bytes:
    """`count` items, in runs of the first and the second by turns."""
    return b"".join((first, second)[index // max(run, 1) % 2] for index in range(count))


def tiled(texture: Texture, level: int, tile: Sequence[int], colors: Sequence[Color]) -> bytes:
    """One layer, in which two by two tiles repeat. Their colours start at the bottom left."""
    box = texture.extent(level)
    a, b, c, d = map(texture.format.pack, colors)
    lower, upper = alternating(a, b, tile[0], box.width), alternating(c, d, tile[0], box.width)
    return alternating(lower, upper, tile[1], box.height)


def colors_of(words: Words) -> list[Color]:
    return [reals(words[start : start + 4]) for start in range(0, len(words), 4)]


@command("texture rgbw")
def rgbw(driver: Driver, words: Words) -> None:
    width, height = integers(words[1:3])
    format = format_named(words[3]) if words[3:] else RGBA8
    texture = create(driver, words[0], Target.TEXTURE_2D, format, (width, height))
    red, green, blue, white = map(format.pack, RGBW)
    left, right = width // 2, width - width // 2
    lower, upper = red * left + green * right, blue * left + white * right
    texture.upload(lower * (height // 2) + upper * (height - height // 2))


@command("texture rgbw 1D")
def rgbw_line(driver: Driver, words: Words) -> None:
    create(driver, words[0], Target.TEXTURE_1D, RGBA8, [4]).upload(b"".join(map(RGBA8.pack, RGBW)))


@command("texture rgbw 3D")
def rgbw_volume(driver: Driver, words: Words) -> None:
    texture = create(driver, words[0], Target.TEXTURE_3D, RGBA8, (2, 2, 2))
    texture.upload(b"".join(map(RGBA8.pack, RGBW + YMCK)))


def rgbw_layers(target: Target, driver: Driver, words: Words) -> None:
    texture = create(driver, words[0], target, RGBA8, integers(words[1:]))
    area = texture.width * texture.height
    texture.upload(b"".join(RGBA8.pack(RGBW[layer % 4]) * area for layer in range(texture.layers)))


register("texture rgbw 1DArray", partial(rgbw_layers, Target.ARRAY_1D))
register("texture rgbw 2DArray", partial(rgbw_layers, Target.ARRAY_2D))


@command("texture junk 2DArray")
def junk(driver: Driver, words: Words) -> None:
    create(driver, words[0], Target.ARRAY_2D, RGBA8, integers(words[1:4]))


@command("texture miptree")
def miptree(driver: Driver, words: Words) -> None:
    texture = create(driver, words[0], Target.TEXTURE_2D, RGBA8, (8, 8), len(RGBW))
    texture.set("min", ["nearest_mipmap_nearest"])
    for level, color in enumerate(RGBW):
        texture.fill(color, level)


def create_tiled(
    driver: Driver, words: Words, tile: Sequence[int], colors: Sequence[Color]
) -> None:
    """UNIT LEVEL WIDTH HEIGHT, where the size is that level's. Its border is red."""
    level, width, height = integers(words[1:4])
    size = (width << level, height << level)
    texture = create(driver, words[0], Target.TEXTURE_2D, RGBA8, size, level + 1)
    texture.upload(tiled(texture, level, tile, colors), level)
    border = "clamp_to_border"
    texture.parameters.update(wrap_s=border, wrap_t=border, border_color="1 0 0 1")


@command("texture checkerboard")
def checkerboard(driver: Driver, words: Words) -> None:
    even, odd = colors_of(words[4:12])
    half = [size // 2 for size in integers(words[2:4])]
    create_tiled(driver, words, half, (even, odd, odd, even))


@command("texture quads")
def quads(driver: Driver, words: Words) -> None:
    create_tiled(driver, words, integers(words[4:6]), colors_of(words[6:22]))


def numbered_texel(channels: int, x: int, y: int, b: int, a: int) -> Color:
    return {1: (a + y * b + x,), 2: (b + x, a + y)}.get(channels, (x, y, b, a))


@command("texture integer")
def integer(driver: Driver, words: Words) -> None:
    width, height, b, a = integers(words[1:5])
    format = format_named(words[5])
    places = ((x, y) for y in range(height) for x in range(width))
    texels = (format.pack(numbered_texel(format.channels, x, y, b, a)) for x, y in places)
    create(driver, words[0], Target.TEXTURE_2D, format, (width, height)).upload(b"".join(texels))


@command("texture storage")
def storage(driver: Driver, words: Words) -> None:
    levels, *size = integers(words[3:])
    texture = create(driver, words[0], TARGETS[words[1]], format_named(words[2]), size, levels)
    texture.set("min", ["nearest_mipmap_nearest"])


def depth_ramp(target: Target, driver: Driver, words: Words) -> None:
    """Depth goes from 0 at the left to 1 at the right. Uploaded in 24 bits, 1 would fall short."""
    texture = create(driver, words[0], target, DEPTH16, integers(words[1:]))
    row = b"".join(DEPTH16.pack([x / max(texture.width - 1, 1)]) for x in range(texture.width))
    texture.upload(row * (texture.height * texture.layers))


for each in ("1D", "2D", "Rect", "1DArray", "2DArray"):
    register(f"texture shadow{each}", partial(depth_ramp, TARGETS[each]))


@command("texparameter")
def parameter(driver: Driver, words: Words) -> None:
    target, name, *values = words
    # That is a state of the link, for which glirc has no flag.
    if (
        name == "depth_mode"
        and values != ["luminance"]
        and driver.script.mentions(r"\bshadow[12]D")
    ):
        raise Skip(f"the command `texparameter depth_mode {values[0]}`, with shadow2D() or its kin")
    if texture := driver.textures.get((driver.active_unit, TARGETS[target])):
        texture.set(name, values)


@command("image texture")
def image(driver: Driver, words: Words) -> None:
    driver.active_unit = unit = int(words[0])
    driver.images[unit] = (driver.newest_textures[unit], format_named(words[1]))
