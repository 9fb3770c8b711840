"""libvirglrenderer, through ctypes: one context, its resources, and the errors that it reports.

It reports most errors only by printing them. So this process's standard error goes to a file, and
all but two remarks that appear there are failures.
"""

import ctypes
import itertools
import os
import re
from collections.abc import Sequence
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path

from outcome import Failure

LIBRARY = "libvirglrenderer.so.1"
ENVIRONMENT = {
    "GALLIVM_PERF": "nopt",  # LLVM's optimiser would take half of the time
    "LIBGL_ALWAYS_SOFTWARE": "1",
    "LP_NUM_THREADS": "0",
    "MESA_SHADER_CACHE_DISABLE": "true",
}
LOG_FILE = "virglrenderer.log"
# Its two remarks that are no errors. It says the first of BCOLOR and FOG, and then goes on to handle
# those. The second is about an image that the host's compiler has found unused.
HARMLESS = re.compile(
    r"unhandled (in|out)put semantic: [23]\n|failed to get uniform loc for image \S+\n"
)
USE_EGL, USE_SURFACELESS = 1, 8
CONTEXT = 1
# A table of version 1 with no callbacks. The library keeps its address.
CALLBACKS = (c_void_p * 8)(1)


class Target(IntEnum):
    BUFFER = 0
    TEXTURE_1D = 1
    TEXTURE_2D = 2
    TEXTURE_3D = 3
    CUBE = 4
    RECT = 5
    ARRAY_1D = 6
    ARRAY_2D = 7
    CUBE_ARRAY = 8


class Bind(IntEnum):
    DEPTH_STENCIL = 1 << 0
    RENDER_TARGET = 1 << 1
    SAMPLER_VIEW = 1 << 3
    VERTEX_BUFFER = 1 << 4
    INDEX_BUFFER = 1 << 5
    CONSTANT_BUFFER = 1 << 6
    STREAM_OUTPUT = 1 << 11
    SHADER_BUFFER = 1 << 14


class Limit(IntEnum):
    """The words of the second set of capabilities."""

    RENDER_TARGETS = 70
    SAMPLES = 71
    VIEWPORTS = 75
    VERTEX_OUTPUTS = 88
    VERTEX_ATTRIBUTES = 89


@dataclass(frozen=True)
class Box:
    x: int
    y: int
    z: int
    width: int
    height: int = 1
    depth: int = 1


@dataclass(frozen=True)
class Buffer:
    handle: int
    size: int


class IoVector(ctypes.Structure):
    _fields_ = [("base", c_char_p), ("length", c_size_t)]


def words(*values: int) -> ctypes.Array[c_uint32]:
    return (c_uint32 * len(values))(*values)


@cache
def library() -> ctypes.CDLL:
    os.environ.update(ENVIRONMENT)
    loaded = ctypes.CDLL(LIBRARY)
    if loaded.virgl_renderer_init(CALLBACKS, USE_EGL | USE_SURFACELESS, CALLBACKS) != 0:
        raise OSError("virglrenderer finds no surfaceless EGL")
    return loaded


@cache
def capabilities() -> Sequence[int]:
    version, size = c_uint32(), c_uint32()
    library().virgl_renderer_get_cap_set(2, byref(version), byref(size))
    filled = (c_uint32 * size.value)()
    library().virgl_renderer_fill_caps(2, version, filled)
    return list(filled)


class Renderer:
    """A fresh context, for a `with` statement. A process can have one at a time."""

    def __init__(self, scratch: Path) -> None:
        self.log = scratch / LOG_FILE
        with self.log.open("ab") as stream:
            os.dup2(stream.fileno(), 2)
        self.library = library()
        self.limits = capabilities()
        os.ftruncate(2, 0)  # the first call greets
        self.handles = itertools.count(1)
        self.resources: list[int] = []
        self.check("a context", self.library.virgl_renderer_context_create(CONTEXT, 4, b"glir"))

    def __enter__(self) -> "Renderer":
        return self

    def __exit__(self, *exception: object) -> None:
        self.library.virgl_renderer_context_destroy(CONTEXT)
        for handle in self.resources:
            self.library.virgl_renderer_resource_unref(handle)

    def check(self, what: str, status: int) -> None:
        log = self.log.read_text(errors="replace") if os.fstat(2).st_size else ""
        if status != 0 or HARMLESS.sub("", log):
            raise Failure(f"virglrenderer fails at {what}:\n{log}")

    def submit(self, what: str, stream: bytes) -> None:
        self.check(what, self.library.virgl_renderer_submit_cmd(stream, CONTEXT, len(stream) // 4))

    def create(
        self, target: Target, format: int, bind: int, size: Sequence[int], levels: int, samples: int
    ) -> int:
        """`size` is the width, height, depth and number of layers."""
        handle = next(self.handles)
        arguments = words(handle, target, format, bind, *size, levels - 1, samples, 0)
        self.check("a resource", self.library.virgl_renderer_resource_create(arguments, None, 0))
        self.library.virgl_renderer_ctx_attach_resource(CONTEXT, handle)
        self.resources.append(handle)
        return handle

    def create_buffer(self, bind: Bind, data: bytes) -> Buffer:
        r8_unorm = 64
        handle = self.create(Target.BUFFER, r8_unorm, bind, (len(data), 1, 1, 1), 1, 0)
        self.write(handle, 0, Box(0, 0, 0, len(data)), data)
        return Buffer(handle, len(data))

    def write(self, handle: int, level: int, box: Box, data: bytes) -> None:
        self.transfer("virgl_renderer_transfer_write_iov", handle, level, box, bytearray(data))

    def read(self, handle: int, level: int, box: Box, texel_size: int) -> bytes:
        data = bytearray(box.width * box.height * box.depth * texel_size)
        self.transfer("virgl_renderer_transfer_read_iov", handle, level, box, data)
        return bytes(data)

    def transfer(self, function: str, handle: int, level: int, box: Box, data: bytearray) -> None:
        memory = (ctypes.c_char * len(data)).from_buffer(data)
        vector = IoVector(ctypes.addressof(memory), len(data))
        layer_stride = len(data) // box.depth
        strides = (layer_stride // box.height, layer_stride)
        extent = words(box.x, box.y, box.z, box.width, box.height, box.depth)
        status = self.library[function](
            handle, CONTEXT, level, *strides, extent, c_uint64(0), byref(vector), c_int(1)
        )
        self.check("a transfer", status)
