"""A framebuffer: textures to draw to and to read from.

Row 0 of a resource is GL's bottom row, so nothing is flipped on the way in or out.
"""

from dataclasses import dataclass

from outcome import Failure
from protocol import Command, Object, Stream, bit_fields
from renderer import Box
from textures import Texture


@dataclass(frozen=True)
class Attachment:
    texture: Texture
    level: int = 0
    layer: int = 0
    layers: int = 1

    def surface(self, stream: Stream) -> int:
        layers = bit_fields({0: self.layer, 16: self.layer + self.layers - 1})
        texture = self.texture
        return stream.create(
            Object.SURFACE, texture.handle, texture.format.number, self.level, layers
        )

    def size(self) -> tuple[int, int]:
        box = self.texture.extent(self.level)
        return box.width, box.height

    def read(self, x: int, y: int, width: int, height: int) -> bytes:
        right, top = self.size()
        if not (0 <= x < x + width <= right and 0 <= y < y + height <= top):
            raise Failure(f"{width}x{height} pixels at ({x}, {y}) are not in the framebuffer")
        texture = self.texture
        box = Box(x, y, self.layer, width, height)
        return texture.renderer.read(texture.handle, self.level, box, texture.format.size)

    def blit_arguments(self) -> list[int]:
        texture = self.texture
        return [
            texture.handle,
            self.level,
            texture.format.number,
            0,
            0,
            self.layer,
            *self.size(),
            1,
        ]


@dataclass(frozen=True)
class Framebuffer:
    colors: list[Attachment]
    depth: Attachment | None = None

    def size(self) -> tuple[int, int]:
        return self.colors[0].size()

    def bind(self, stream: Stream) -> None:
        depth = self.depth.surface(stream) if self.depth else 0
        colors = [color.surface(stream) for color in self.colors]
        stream.send(Command.SET_FRAMEBUFFER_STATE, len(colors), depth, *colors)

    def blit_from(self, stream: Stream, source: "Framebuffer", is_linear: bool) -> None:
        modes = bit_fields({0: 0xF, 8: is_linear})  # all four channels
        for color in self.colors:
            places = (*color.blit_arguments(), *source.colors[0].blit_arguments())
            stream.send(Command.BLIT, modes, 0, 0, *places)
