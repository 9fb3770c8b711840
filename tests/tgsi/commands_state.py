"""The commands that set uniforms, buffers and the state of GL."""

import re
from functools import partial

from commands import Words, command, register
from driver import POLYGON_MODES, Driver
from fixed_function import orthographic, perspective, projection_state
from outcome import Failure, Skip
from program import Program
from protocol import EVERY_BARRIER, Command
from renderer import Bind, Box, Buffer
from values import SCALARS, integers, parse, reals
from vertices import Array, key_of

STAGE_OF_ENUM = {
    "GL_VERTEX_SHADER": "vert",
    "GL_TESS_CONTROL_SHADER": "tesc",
    "GL_TESS_EVALUATION_SHADER": "tese",
    "GL_GEOMETRY_SHADER": "geom",
    "GL_FRAGMENT_SHADER": "frag",
    "GL_COMPUTE_SHADER": "comp",
}
CAPABILITIES = re.compile(
    r"GL_(CLIP_PLANE[0-7]|DEPTH_(TEST|CLAMP)|PROGRAM_POINT_SIZE|VERTEX_PROGRAM_TWO_SIDE"
    r"|RASTERIZER_DISCARD)"
)
COUNTER_SIZE = 4


def program_of(driver: Driver, stage_enum: str) -> Program:
    return next(each for each in driver.programs if STAGE_OF_ENUM[stage_enum] in each.shaders)


@command("uniform")
def uniform(driver: Driver, words: Words) -> None:
    type_name, name, *values = words
    programs, element = driver.uniform_programs, driver.block_element
    is_listed = any([each.set_uniform(type_name, name, values, element) for each in programs])
    # GL ignores a uniform that is not active. One that is not even declared is the test's mistake.
    variable = re.split(r"\W", name)[0]
    if not is_listed and not driver.script.mentions(rf"\b{variable}\b"):
        raise Failure("there is no such uniform")


@command("subuniform")
def subroutine_uniform(driver: Driver, words: Words) -> None:
    program_of(driver, words[0]).select_subroutine(STAGE_OF_ENUM[words[0]], words[1], words[2])


@command("active shader program")
def active_program(driver: Driver, words: Words) -> None:
    driver.uniform_programs = [program_of(driver, words[0])]


@command("ubo array index", "block array index")
def block_element(driver: Driver, words: Words) -> None:
    driver.block_element = int(words[0])


@command("block binding", "block offset", "block matrix stride", "block row major")
@command("link success", "link error", "hint")
def nothing(driver: Driver, words: Words) -> None:
    """Blocks are found by name, the link has been judged before, and a hint binds no driver."""


def write(driver: Driver, buffer: Buffer, offset: int, data: bytes) -> None:
    driver.renderer.write(buffer.handle, 0, Box(offset, 0, 0, len(data)), data)


@command("ssbo")
def storage_buffer(driver: Driver, words: Words) -> None:
    binding = int(words[0])
    if words[1] == "subdata":
        type_name, offset, value = words[2:5]
        write(
            driver, driver.storage_buffers[binding], int(offset), parse(SCALARS[type_name], value)
        )
    else:
        zeros = bytes(int(words[1]))
        driver.storage_buffers[binding] = driver.renderer.create_buffer(Bind.SHADER_BUFFER, zeros)


@command("atomic counter buffer")
def counter_buffer(driver: Driver, words: Words) -> None:
    binding, count = integers(words[:2])
    zeros = bytes(COUNTER_SIZE * count)
    driver.counter_buffers[binding] = driver.renderer.create_buffer(Bind.SHADER_BUFFER, zeros)


@command("atomic counters")
def first_counter_buffer(driver: Driver, words: Words) -> None:
    counter_buffer(driver, ["0", *words])


@command("atomic counter")
def counter(driver: Driver, words: Words) -> None:
    binding, index = integers(words[:2])
    write(driver, driver.counter_buffers[binding], COUNTER_SIZE * index, parse("I", words[2]))


@command("memory barrier")
def memory_barrier(driver: Driver, words: Words) -> None:
    driver.stream.send(Command.MEMORY_BARRIER, EVERY_BARRIER)


@command("fbfetch barrier")
def fetch_barrier(driver: Driver, words: Words) -> None:
    of_framebuffer = 2
    driver.stream.send(Command.TEXTURE_BARRIER, of_framebuffer)


def capability(word: str) -> str:
    name = word.replace("CLIP_DISTANCE", "CLIP_PLANE")
    if not CAPABILITIES.fullmatch(name):
        raise Skip(f"the command `enable {word}`")
    return name


@command("enable")
def enable(driver: Driver, words: Words) -> None:
    driver.enabled.add(capability(words[0]))


@command("disable")
def disable(driver: Driver, words: Words) -> None:
    driver.enabled.discard(capability(words[0]))


@command("clip plane")
def clip_plane(driver: Driver, words: Words) -> None:
    driver.state[f"gl_ClipPlane[{words[0]}]"] = reals(words[1:5])


@command("ortho")
def ortho(driver: Driver, words: Words) -> None:
    width, height = driver.draw_framebuffer.size()
    driver.state |= projection_state(orthographic(*(reals(words[:4]) or (0, width, 0, height))))


@command("frustum")
def frustum(driver: Driver, words: Words) -> None:
    driver.state |= projection_state(perspective(*reals(words[:6])))


@command("light")
def light(driver: Driver, words: Words) -> None:
    index, property, _, *values = words
    first, *others = property.removeprefix("GL_").lower().split("_")
    member = first + "".join(map(str.capitalize, others))
    driver.state[f"gl_LightSource[{index}].{member}"] = reals(values)


@command("color")
def color(driver: Driver, words: Words) -> None:
    driver.attributes[key_of("gl_Color")] = Array.of_floats(reals(words[:4]))


@command("texcoord")
def texture_coordinate(driver: Driver, words: Words) -> None:
    driver.attributes[key_of(f"gl_MultiTexCoord{words[0]}")] = Array.of_floats(reals(words[1:5]))


@command("shade model")
def shade_model(driver: Driver, words: Words) -> None:
    driver.is_flat = words[0] == "flat"


@command("provoking vertex")
def provoking_vertex(driver: Driver, words: Words) -> None:
    driver.is_first_provoking = words[0] == "first"


def polygon_mode(mode: str, driver: Driver, words: Words) -> None:
    driver.polygon_mode = mode


for each_mode in POLYGON_MODES:
    register(f"polygon mode GL_FRONT_AND_BACK {each_mode}", partial(polygon_mode, each_mode))


@command("patch parameter vertices")
def patch_vertices(driver: Driver, words: Words) -> None:
    driver.patch_vertices = int(words[0])


@command("patch parameter default level")
def default_levels(driver: Driver, words: Words) -> None:
    driver.default_levels[words[0]] = reals(words[1:])


@command("viewport indexed")
def viewport(driver: Driver, words: Words) -> None:
    driver.set_viewport(int(words[0]), *reals(words[1:5]))
