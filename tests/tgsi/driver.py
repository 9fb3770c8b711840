"""The guest's GL driver: keeps GL's state, and sends it to the host before a draw or dispatch."""

import struct
from collections.abc import Iterator, Mapping, Sequence

from fixed_function import INITIAL_ATTRIBUTES, initial_value
from formats import DEPTH24, RGBA8, Color, Format
from framebuffer import Attachment, Framebuffer
from outcome import Failure
from program import Program
from protocol import COMPARISONS, PRIMITIVES, STAGES, Command, Object, Stream, bit_fields, by_slot
from reflection import Resource, slots
from renderer import Bind, Buffer, Limit, Target
from script import Script
from textures import Texture, target_of_type
from values import shape_of
from vertices import Array, Key, as_triangles, bind_arrays, key_of, read_arrays

CLIP_PLANES = 8
POLYGON_MODES = ("GL_FILL", "GL_LINE", "GL_POINT")
READ_AND_WRITE = 3


class Driver:
    def __init__(self, stream: Stream, script: Script, programs: Sequence[Program]) -> None:
        self.stream = stream
        self.renderer = stream.renderer
        self.script = script
        self.programs = programs
        self.shaders = {stage: each.shaders[stage] for each in programs for stage in each.shaders}
        self.has_run_shaders = False

        self.uniform_programs = programs  # those that `uniform` sets
        self.block_element = 0
        self.state: dict[str, Sequence[float]] = {}  # the built-in uniforms that have changed
        self.arrays = read_arrays(script.vertex_data)
        self.attributes = {
            key_of(name): Array.of_floats(v) for name, v in INITIAL_ATTRIBUTES.items()
        }
        self.textures: dict[tuple[int, Target], Texture] = {}
        self.newest_textures: dict[int, Texture] = {}  # by unit, of any target
        self.active_unit = 0
        self.images: dict[int, tuple[Texture, Format]] = {}
        self.storage_buffers: dict[int, Buffer] = {}
        self.counter_buffers: dict[int, Buffer] = {}
        self.feedback_buffers: dict[int, Buffer] = {}

        self.enabled = {"GL_PROGRAM_POINT_SIZE"} if script.requires("GL(SL)? ES") else set()
        self.is_flat = False
        self.is_first_provoking = False
        self.polygon_mode = "GL_FILL"
        self.patch_vertices = 3
        self.default_levels = {"outer": [1.0] * 4, "inner": [1.0] * 2}
        self.clear_bits = 0
        self.clear_color: Color = [0.0] * 4
        self.clear_depth = 1.0
        self.tolerance: Color = [0.01] * 4

        self.window = self.create_window()
        self.draw_framebuffer = self.read_framebuffer = self.window
        self.start()

    def create_window(self) -> Framebuffer:
        def attachment(format: Format, value: float) -> Attachment:
            texture = Texture(self.renderer, Target.TEXTURE_2D, format, *self.script.window_size())
            texture.fill([value] * 4)
            return Attachment(texture)

        has_depth = self.script.requires("depthbuffer")
        return Framebuffer([attachment(RGBA8, 0)], attachment(DEPTH24, 1) if has_depth else None)

    def start(self) -> None:
        every_channel = bit_fields({27: 0xF})
        self.stream.bind(Object.BLEND, 0, 0, *[every_channel] * 8)
        self.stream.send(Command.SET_SAMPLE_MASK, 0xFFFFFFFF)
        self.window.bind(self.stream)
        for index in range(self.renderer.limits[Limit.VIEWPORTS]):
            self.set_viewport(index, 0, 0, *self.window.size())
        for stage, handle in self.shaders.items():
            self.stream.send(Command.BIND_SHADER, handle, STAGES.index(stage))

    def set_viewport(self, index: int, x: float, y: float, width: float, height: float) -> None:
        scale = (width / 2, height / 2, 0.5)
        centre = (x + width / 2, y + height / 2, 0.5)
        self.stream.send(Command.SET_VIEWPORT_STATE, index, *scale, *centre)

    def bind_texture(self, unit: int, texture: Texture) -> None:
        self.textures[unit, texture.target] = self.newest_textures[unit] = texture
        self.active_unit = unit

    def clip_plane(self, index: int) -> Sequence[float]:
        return self.state.get(f"gl_ClipPlane[{index}]", [0.0] * 4)

    def send_rasterizer(self) -> None:
        """Gallium takes row 0 for the top, so GL's counter-clockwise is its clockwise: bit 15."""
        modes = {
            0: self.is_flat,
            1: "GL_DEPTH_CLAMP" not in self.enabled,
            3: "GL_RASTERIZER_DISCARD" in self.enabled,
            4: self.is_first_provoking,
            5: "GL_VERTEX_PROGRAM_TWO_SIDE" in self.enabled,
            6: True,  # gl_PointCoord starts at GL's top, which is the last row
            7: True,  # points are sprites
            10: POLYGON_MODES.index(self.polygon_mode),
            12: POLYGON_MODES.index(self.polygon_mode),
            15: False,
            24: "GL_PROGRAM_POINT_SIZE" in self.enabled,
            25: True,  # multisampling
            29: True,  # pixels have their centres at halves
        }
        planes = {24 + at: f"GL_CLIP_PLANE{at}" in self.enabled for at in range(CLIP_PLANES)}
        point_size = line_width = 1.0
        arguments = (
            bit_fields(modes),
            point_size,
            0,
            bit_fields(planes),
            line_width,
            0.0,
            0.0,
            0.0,
        )
        self.stream.bind(Object.RASTERIZER, *arguments)
        equations = (value for at in range(CLIP_PLANES) for value in self.clip_plane(at))
        self.stream.send(Command.SET_CLIP_STATE, *equations)

    def send_depth_test(self) -> None:
        is_on = "GL_DEPTH_TEST" in self.enabled
        modes = bit_fields({0: is_on, 1: is_on, 2: COMPARISONS.index("less")})
        self.stream.bind(Object.DEPTH_STENCIL_ALPHA, modes, 0, 0, 0.0)

    def store_state(self, program: Program, uniform: Resource) -> None:
        shape = shape_of(uniform["type"])
        for element in range(uniform["array_size"]):
            name = uniform["name"]
            if name.endswith("[0]"):
                name = f"{name.removesuffix('[0]')}[{element}]"
            program.store_numbers(
                uniform, element, shape, self.state.get(name) or initial_value(name)
            )

    def send_samplers(self, program: Program, stage: str) -> None:
        """All at once, since the host forgets the slots past the last that a command sets."""
        views: dict[int, int] = {}
        states: dict[int, int] = {}
        for slot, type_name, unit in program.opaque_slots(stage, "sampler"):
            if texture := self.textures.get((unit, target_of_type(type_name))):
                is_shadow = type_name.endswith("Shadow")
                views[slot] = texture.view(self.stream, is_shadow)
                states[slot] = texture.sampler(self.stream, is_shadow)
        self.stream.send(Command.SET_SAMPLER_VIEWS, STAGES.index(stage), 0, *by_slot(views))
        self.stream.send(Command.BIND_SAMPLER_STATES, STAGES.index(stage), 0, *by_slot(states))

    def send_images(self, program: Program, stage: str) -> None:
        for slot, type_name, unit in program.opaque_slots(stage, "image"):
            if unit in self.images:
                texture, format = self.images[unit]
                is_whole = target_of_type(type_name) == texture.target
                layers = bit_fields({16: texture.layers - 1 if is_whole else 0})
                image = (format.number, READ_AND_WRITE, layers, 0, texture.handle)
                self.stream.send(Command.SET_SHADER_IMAGES, STAGES.index(stage), slot, *image)

    def send_buffers(self, blocks: Sequence[Resource], bound: Mapping[int, Buffer]) -> None:
        for block in blocks:
            if buffer := bound.get(block["binding"]):
                for stage, slot in slots(block):
                    place = (STAGES.index(stage), slot)
                    self.stream.send(
                        Command.SET_SHADER_BUFFERS, *place, 0, buffer.size, buffer.handle
                    )

    def send_resources(self) -> None:
        self.state["gl_NumSamples"] = [max(self.draw_framebuffer.colors[0].texture.samples, 1)]
        for program in self.programs:
            for uniform in program.resources("uniforms"):
                if uniform.get("is_built_in"):
                    self.store_state(program, uniform)
            program.send_uniforms()
            for stage in program.shaders:
                self.send_samplers(program, stage)
                self.send_images(program, stage)
            self.send_buffers(program.resources("storage_blocks"), self.storage_buffers)
            self.send_buffers(program.resources("atomic_counter_buffers"), self.counter_buffers)

    def vertex_inputs(self) -> list[Resource]:
        for program in self.programs:
            if "vert" in program.shaders:
                return program.resources("inputs")
        raise Failure("there is no vertex stage to draw with")

    def keys_at(self, location: int, built_in: str) -> Iterator[Key]:
        """The inputs that an array feeds, which is given both ways."""
        yield key_of(built_in)
        for each in self.vertex_inputs():
            if each.get("location") == location:
                yield key_of(each["name"])

    def draw(
        self, primitive: str, first: int, count: int, instances: int, arrays: Mapping[Key, Array]
    ) -> None:
        self.send_rasterizer()
        self.send_depth_test()
        self.send_resources()
        self.stream.send(Command.SET_TESS_STATE, *sum(self.default_levels.values(), []))
        bind_arrays(self.stream, self.vertex_inputs(), {**self.attributes, **self.arrays, **arrays})
        indices = as_triangles(primitive, first, count)
        if indices is not None:
            data = struct.pack(f"<{len(indices)}I", *indices)
            buffer = self.renderer.create_buffer(Bind.INDEX_BUFFER, data)
            self.stream.send(Command.SET_INDEX_BUFFER, buffer.handle, 4, 0)
            primitive, first, count = "GL_TRIANGLES", 0, len(indices)
        what = (first, count, PRIMITIVES.index(primitive), indices is not None, instances)
        any_index = (0, 0, 0, 0, 0, 0xFFFFFFFF)  # no bias, base instance, restart or bounds
        self.stream.send(Command.DRAW_VBO, *what, *any_index, 0, self.patch_vertices, 0)
        self.has_run_shaders |= count > 0

    def dispatch(self, x: int, y: int, z: int) -> None:
        """The host takes the size of a group from the text, and not from this command."""
        self.send_resources()
        self.stream.send(Command.LAUNCH_GRID, 1, 1, 1, x, y, z, 0, 0)
        self.has_run_shaders = True

    def clear(self) -> None:
        depth = struct.pack("<d", self.clear_depth)
        self.stream.send(Command.CLEAR, self.clear_bits, *self.clear_color, depth, 0)

    def finish(self) -> None:
        """The host compiles and links only what it runs, unless it is asked."""
        if self.has_run_shaders:
            return
        if "comp" in self.shaders:
            self.dispatch(0, 0, 0)
        else:
            self.send_rasterizer()
            self.stream.send(Command.LINK_SHADER, *(self.shaders.get(stage, 0) for stage in STAGES))
