"""A texture object of GL: its resource, its parameters, and the virgl objects that express them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from formats import Color, Format
from outcome import Skip
from protocol import COMPARISONS, Object, Stream, bit_fields
from renderer import Bind, Box, Renderer, Target
from values import integers, reals

# As the commands spell them, and as the types of samplers and images end.
TARGETS = {
    "1D": Target.TEXTURE_1D,
    "2D": Target.TEXTURE_2D,
    "2DMS": Target.TEXTURE_2D,
    "3D": Target.TEXTURE_3D,
    "Cube": Target.CUBE,
    "Rect": Target.RECT,
    "2DRect": Target.RECT,
    "1DArray": Target.ARRAY_1D,
    "2DArray": Target.ARRAY_2D,
    "2DMSArray": Target.ARRAY_2D,
    "CubeArray": Target.CUBE_ARRAY,
    "Buffer": Target.BUFFER,
}
WRAPS = ("repeat", "clamp", "clamp_to_edge", "clamp_to_border", "mirrored_repeat")
FILTERS = ("nearest", "linear", "")  # the last is for a filter with no mipmaps
CHANNELS = ("red", "green", "blue", "alpha", "zero", "one")
DEPTH_MODES = {
    "luminance": ("red", "red", "red", "one"),
    "intensity": ("red", "red", "red", "red"),
    "alpha": ("zero", "zero", "zero", "red"),
    "red": ("red", "zero", "zero", "one"),
}
# shader_runner's, for the textures that it makes.
DEFAULT_PARAMETERS = {
    "min": "nearest",
    "mag": "nearest",
    "wrap_s": "clamp_to_edge",
    "wrap_t": "clamp_to_edge",
    "wrap_r": "clamp_to_edge",
    "swizzle_r": "red",
    "swizzle_g": "green",
    "swizzle_b": "blue",
    "swizzle_a": "alpha",
    "compare_func": "greater",
    "depth_mode": "luminance",
    "base_level": "0",
    "max_level": "1000",
    "lod_bias": "0",
    "min_lod": "-1000",
    "max_lod": "1000",
    "border_color": "0 0 0 0",
}


def target_of_type(type_name: str) -> Target:
    return TARGETS[re.sub(r"^\w*?(sampler|image)|Shadow$", "", type_name)]


@dataclass
class Texture:
    renderer: Renderer
    target: Target
    format: Format
    width: int
    height: int = 1
    layers: int = 1  # or the depth
    levels: int = 1
    samples: int = 0
    parameters: dict[str, str] = field(default_factory=DEFAULT_PARAMETERS.copy)

    def __post_init__(self) -> None:
        bind = Bind.DEPTH_STENCIL if self.format.is_depth else Bind.RENDER_TARGET
        rest = (self.layers, 1) if self.target == Target.TEXTURE_3D else (1, self.layers)
        size = (self.width, self.height, *rest)
        self.handle = self.renderer.create(
            self.target,
            self.format.number,
            bind | Bind.SAMPLER_VIEW,
            size,
            self.levels,
            self.samples,
        )

    def extent(self, level: int) -> Box:
        layers = max(self.layers >> level, 1) if self.target == Target.TEXTURE_3D else self.layers
        return Box(0, 0, 0, max(self.width >> level, 1), max(self.height >> level, 1), layers)

    def upload(self, texels: bytes, level: int = 0) -> None:
        self.renderer.write(self.handle, level, self.extent(level), texels)

    def fill(self, color: Color, level: int = 0) -> None:
        box = self.extent(level)
        self.upload(self.format.pack(color) * (box.width * box.height * box.depth), level)

    def set(self, name: str, words: Sequence[str]) -> None:
        if name not in self.parameters:
            raise Skip(f"the command `texparameter {name}`")
        self.parameters[name] = " ".join(words)

    def swizzle(self, is_shadow: bool) -> list[str]:
        """The code itself spreads the result of a comparison, which it takes from red."""
        if is_shadow:
            return list(CHANNELS[:4])
        source = DEPTH_MODES[self.parameters["depth_mode"]] if self.format.is_depth else CHANNELS
        picked = (CHANNELS.index(self.parameters[f"swizzle_{name}"]) for name in "rgba")
        return [(*source[:4], "zero", "one")[index] for index in picked]

    def view(self, stream: Stream, is_shadow: bool) -> int:
        given = integers([self.parameters["base_level"], self.parameters["max_level"]])
        first, last = (min(level, self.levels - 1) for level in given)
        swizzle = {3 * at: CHANNELS.index(name) for at, name in enumerate(self.swizzle(is_shadow))}
        return stream.create(
            Object.SAMPLER_VIEW,
            self.handle,
            bit_fields({0: self.format.number, 24: self.target}),
            bit_fields({0: 0, 16: self.layers - 1}),
            bit_fields({0: first, 8: last}),
            bit_fields(swizzle),
        )

    def sampler(self, stream: Stream, is_shadow: bool) -> int:
        given = self.parameters
        within_level, _, between_levels = given["min"].partition("_mipmap_")
        modes = {
            0: WRAPS.index(given["wrap_s"]),
            3: WRAPS.index(given["wrap_t"]),
            6: WRAPS.index(given["wrap_r"]),
            9: FILTERS.index(within_level),
            11: FILTERS.index(between_levels),
            13: FILTERS.index(given["mag"]),
            15: is_shadow,
            16: COMPARISONS.index(given["compare_func"]),
        }
        numbers = [given["lod_bias"], given["min_lod"], given["max_lod"]]
        border = reals(given["border_color"].split())
        return stream.create(Object.SAMPLER_STATE, bit_fields(modes), *reals(numbers), *border)
