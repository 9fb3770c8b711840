"""Encodes virgl's command stream: a word of command, object type and length, then the arguments."""

import struct
from collections.abc import Mapping, Sequence
from enum import IntEnum

from renderer import Renderer

# In the order of the protocol's numbers.
STAGES = ("vert", "frag", "geom", "tesc", "tese", "comp")
PRIMITIVES = (
    "GL_POINTS GL_LINES GL_LINE_LOOP GL_LINE_STRIP GL_TRIANGLES GL_TRIANGLE_STRIP GL_TRIANGLE_FAN "
    "GL_QUADS GL_QUAD_STRIP GL_POLYGON GL_LINES_ADJACENCY GL_LINE_STRIP_ADJACENCY "
    "GL_TRIANGLES_ADJACENCY GL_TRIANGLE_STRIP_ADJACENCY GL_PATCHES"
).split()
COMPARISONS = ("never", "less", "equal", "lequal", "greater", "notequal", "gequal", "always")
EVERY_BARRIER = 0xFFF
CLEAR_DEPTH, CLEAR_COLORS = 0x1, 0x3FC
# A command's length has 16 bits, so a longer text is sent in pieces.
PIECE_BYTES = 4 * 60000
CONTINUATION = 1 << 31

# An int is sent as 32 bits, a float in single precision, and bytes as they are.
Argument = int | float | bytes


class Command(IntEnum):
    CREATE_OBJECT = 1
    BIND_OBJECT = 2
    SET_VIEWPORT_STATE = 4
    SET_FRAMEBUFFER_STATE = 5
    SET_VERTEX_BUFFERS = 6
    CLEAR = 7
    DRAW_VBO = 8
    SET_SAMPLER_VIEWS = 10
    SET_INDEX_BUFFER = 11
    SET_CONSTANT_BUFFER = 12
    BLIT = 16
    BIND_SAMPLER_STATES = 18
    SET_CLIP_STATE = 23
    SET_SAMPLE_MASK = 24
    SET_STREAMOUT_TARGETS = 25
    SET_UNIFORM_BUFFER = 27
    BIND_SHADER = 31
    SET_TESS_STATE = 32
    SET_SHADER_BUFFERS = 34
    SET_SHADER_IMAGES = 35
    MEMORY_BARRIER = 36
    LAUNCH_GRID = 37
    TEXTURE_BARRIER = 39
    LINK_SHADER = 52


class Object(IntEnum):
    NONE = 0
    BLEND = 1
    RASTERIZER = 2
    DEPTH_STENCIL_ALPHA = 3
    SHADER = 4
    VERTEX_ELEMENTS = 5
    SAMPLER_VIEW = 6
    SAMPLER_STATE = 7
    SURFACE = 8
    STREAMOUT_TARGET = 10


def encode(argument: Argument) -> bytes:
    if isinstance(argument, bytes):
        return argument
    return struct.pack("<f" if isinstance(argument, float) else "<I", argument)


def bit_fields(fields: Mapping[int, int]) -> int:
    """One word, of values by their lowest bit."""
    return sum(value << shift for shift, value in fields.items())


def by_slot(handles: Mapping[int, int]) -> list[int]:
    """From slot 0 to the last that is given. The handle 0 leaves one empty."""
    return [handles.get(slot, 0) for slot in range(max(handles, default=-1) + 1)]


class Stream:
    """Submits each command at once, so that an error is known to be that command's."""

    def __init__(self, renderer: Renderer) -> None:
        self.renderer = renderer
        self.objects: dict[tuple[Object, bytes], int] = {}

    def send(self, command: Command, *arguments: Argument, kind: Object = Object.NONE) -> None:
        body = b"".join(map(encode, arguments))
        header = encode(bit_fields({0: command, 8: kind, 16: len(body) // 4}))
        self.renderer.submit(f"{command.name} {kind.name}" if kind else command.name, header + body)

    def create(self, kind: Object, *arguments: Argument) -> int:
        """Objects never change, so one that is asked for again is shared."""
        body = b"".join(map(encode, arguments))
        if (kind, body) not in self.objects:
            self.objects[kind, body] = next(self.renderer.handles)
            self.send(Command.CREATE_OBJECT, self.objects[kind, body], body, kind=kind)
        return self.objects[kind, body]

    def bind(self, kind: Object, *arguments: Argument) -> None:
        self.send(Command.BIND_OBJECT, self.create(kind, *arguments), kind=kind)

    def create_shader(self, stage: str, text: bytes, tokens: int, rest: Sequence[int]) -> int:
        """`rest` is the size of a compute shader's shared memory, or another's stream outputs."""
        handle = next(self.renderer.handles)
        padded = text + bytes(4 - len(text) % 4)
        for start in range(0, len(padded), PIECE_BYTES):
            place = start | CONTINUATION if start else len(text) + 1
            header = (handle, STAGES.index(stage), place, tokens, *rest)
            piece = padded[start : start + PIECE_BYTES]
            self.send(Command.CREATE_OBJECT, *header, piece, kind=Object.SHADER)
        return handle
