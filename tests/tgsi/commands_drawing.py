"""The commands that choose a framebuffer, clear it, draw and compute."""

from collections.abc import Callable
from functools import partial

from commands import Words, command, register
from driver import Driver
from feedback import bind_targets
from formats import format_named
from framebuffer import Attachment, Framebuffer
from protocol import CLEAR_COLORS, CLEAR_DEPTH
from renderer import Bind, Target
from textures import Texture
from values import integers, reals
from vertices import Array


@command("clear color")
def clear_color(driver: Driver, words: Words) -> None:
    driver.clear_color = [*reals(words), 0.0, 0.0, 0.0][:4]
    driver.clear_bits |= CLEAR_COLORS


@command("clear depth")
def clear_depth(driver: Driver, words: Words) -> None:
    driver.clear_depth = reals(words)[0]
    driver.clear_bits |= CLEAR_DEPTH


@command("clear")
def clear(driver: Driver, words: Words) -> None:
    driver.clear()


def corners(x: float, y: float, width: float, height: float) -> Array:
    return Array.of_floats((x, y), (x + width, y), (x, y + height), (x + width, y + height))


def draw_rectangle(driver: Driver, words: Words, is_instanced: bool) -> None:
    """[tex] [ortho] [patch] [INSTANCES] X Y WIDTH HEIGHT, and after `tex` four more."""
    options = {"tex", "ortho", "patch"}.intersection(words)
    numbers = reals(words[len(options) :])
    instances = int(numbers.pop(0)) if is_instanced else 0
    x, y, width, height = numbers[:4]
    if "ortho" in options:
        across, up = (2 / pixels for pixels in driver.window.size())
        x, y, width, height = x * across - 1, y * up - 1, width * across, height * up
    arrays = dict.fromkeys(driver.keys_at(0, "gl_Vertex"), corners(x, y, width, height))
    if "tex" in options:
        arrays |= dict.fromkeys(driver.keys_at(1, "gl_MultiTexCoord0"), corners(*numbers[4:8]))
    patch_vertices, driver.patch_vertices = driver.patch_vertices, 4
    driver.draw(
        "GL_PATCHES" if "patch" in options else "GL_TRIANGLE_STRIP", 0, 4, instances, arrays
    )
    driver.patch_vertices = patch_vertices


register("draw rect", partial(draw_rectangle, is_instanced=False))
register("draw instanced rect", partial(draw_rectangle, is_instanced=True))


@command("draw arrays", "draw arrays instanced")
def draw_arrays(driver: Driver, words: Words) -> None:
    first, count, instances = [*integers(words[1:4]), 0][:3]
    driver.draw(words[0], first, count, instances, {})


@command("xfb buffer object")
def feedback_buffer(driver: Driver, words: Words) -> None:
    binding, size = integers(words[:2])
    driver.feedback_buffers[binding] = driver.renderer.create_buffer(
        Bind.STREAM_OUTPUT, bytes(size)
    )


@command("xfb draw arrays")
def draw_with_feedback(driver: Driver, words: Words) -> None:
    bind_targets(driver.stream, driver.feedback_buffers)
    draw_arrays(driver, words)
    bind_targets(driver.stream, {})


@command("compute")
def compute(driver: Driver, words: Words) -> None:
    driver.dispatch(*integers(words[:3]))


def of_textures(driver: Driver, words: Words) -> Framebuffer:
    return Framebuffer([Attachment(driver.newest_textures[unit]) for unit in integers(words)])


def of_all_layers(driver: Driver, words: Words) -> Framebuffer:
    texture = driver.newest_textures[int(words[0])]
    return Framebuffer([Attachment(texture, layers=texture.layers)])


def of_slice(driver: Driver, words: Words) -> Framebuffer:
    unit, level, layer = integers(words[1:4])
    return Framebuffer([Attachment(driver.newest_textures[unit], level, layer)])


def of_samples(driver: Driver, words: Words) -> Framebuffer:
    width, height, samples = integers(words[1:4])
    format = format_named(words[0])
    texture = Texture(driver.renderer, Target.TEXTURE_2D, format, width, height, samples=samples)
    return Framebuffer([Attachment(texture)])


def of_window(driver: Driver, words: Words) -> Framebuffer:
    return driver.window


Maker = Callable[[Driver, Words], Framebuffer]
FRAMEBUFFERS: dict[str, Maker] = {
    "tex 2d": of_textures,
    "tex layered": of_all_layers,
    "tex slice": of_slice,
    "ms": of_samples,
    "winsys": of_window,
}


def bind_framebuffer(use: str, make: Maker, driver: Driver, words: Words) -> None:
    framebuffer = make(driver, words)
    if use != "draw":
        driver.read_framebuffer = framebuffer
    if use != "read":
        driver.draw_framebuffer = framebuffer
        framebuffer.bind(driver.stream)


for each_use in ("", "draw", "read"):
    for each_name, each_maker in FRAMEBUFFERS.items():
        register(f"fb {each_use} {each_name}", partial(bind_framebuffer, each_use, each_maker))


@command("blit color")
def blit(driver: Driver, words: Words) -> None:
    driver.draw_framebuffer.blit_from(driver.stream, driver.read_framebuffer, words[0] == "linear")
