"""A linked program on the host. All that it knows of the code comes from reflection."""

from collections.abc import Iterator, Sequence

from compiler import Linked
from feedback import stream_outputs
from outcome import Failure
from protocol import STAGES, Command, Stream
from reflection import REGISTER, Resource, column_places, find, is_opaque, slots
from renderer import Bind, Box
from values import REALS, Shape, pack, parse, shape_of, unpack


def scatter(columns: Sequence[int], rows: int, row_step: int) -> list[int]:
    """Where each component lies, column by column."""
    return [start + row * row_step for start in columns for row in range(rows)]


class Program:
    def __init__(self, stream: Stream, linked: Linked) -> None:
        self.stream = stream
        self.reflection = linked.reflection
        self.shaders: dict[str, int] = {}
        self.constants: dict[str, bytearray] = {}
        for counts in self.resources("counts"):
            stage = counts["stage"]
            text, tokens = linked.texts[stage], counts["tokens"]
            rest = [counts["shared_bytes"]] if stage == "comp" else stream_outputs(linked, stage)
            self.shaders[stage] = stream.create_shader(stage, text, tokens, rest)
            self.constants[stage] = bytearray(REGISTER * counts["constants"])
        if self.shaders.keys() != linked.texts.keys():
            raise Failure("reflection has no counts for a stage")
        self.blocks = [
            stream.renderer.create_buffer(Bind.CONSTANT_BUFFER, bytes(block["data_size"]))
            for block in self.resources("uniform_blocks")
        ]
        self.units: dict[str, list[int]] = {}  # for each element of a sampler or image
        for uniform in self.resources("uniforms"):
            self.initialize(uniform)
        for uniform in self.resources("subroutine_uniforms"):
            for element in range(uniform["array_size"]):
                self.store_numbers(uniform, element, Shape("I"), uniform["members"][:1] or [0])

    def resources(self, interface: str) -> list[Resource]:
        listed: list[Resource] = self.reflection[interface]
        return listed

    def initialize(self, uniform: Resource) -> None:
        given = uniform.get("initial_value", [])
        if is_opaque(uniform):
            self.units[uniform["name"]] = [*given] or [0] * uniform["array_size"]
        elif given:
            shape = shape_of(uniform["type"])
            numbers = [float(value) if isinstance(value, str) else value for value in given]
            for element, start in enumerate(range(0, len(numbers), shape.count)):
                self.store_numbers(uniform, element, shape, numbers[start : start + shape.count])

    def store_numbers(
        self, uniform: Resource, element: int, shape: Shape, numbers: Sequence[float]
    ) -> None:
        self.store(uniform, element, shape, [pack(shape.code, number) for number in numbers])

    def store(self, uniform: Resource, element: int, shape: Shape, values: Sequence[bytes]) -> None:
        """Into constant buffer 0 of each stage that has the uniform."""
        for stage, slot in slots(uniform):
            columns = column_places(uniform, shape, slot, element)
            for place, value in zip(scatter(columns, shape.rows, shape.scalar_size), values):
                if place + len(value) > len(self.constants[stage]):
                    raise Failure(f"{uniform['name']} lies past the constants of the stage {stage}")
                self.constants[stage][place : place + len(value)] = value

    def store_in_block(
        self, uniform: Resource, element: int, shape: Shape, values: Sequence[bytes], block: int
    ) -> None:
        steps = (uniform["matrix_stride"], shape.scalar_size)
        column_step, row_step = steps[::-1] if uniform.get("is_row_major") else steps
        start = uniform["offset"] + element * uniform["array_stride"]
        buffer = self.blocks[uniform["block_index"] + block]
        columns = [start + column * column_step for column in range(shape.columns)]
        for place, value in zip(scatter(columns, shape.rows, row_step), values):
            self.stream.renderer.write(buffer.handle, 0, Box(place, 0, 0, len(value)), value)

    def set_uniform(self, type_name: str, name: str, words: Sequence[str], block: int) -> bool:
        """As glUniform*(), or a write to element `block` of an array of blocks. False if absent."""
        found = find(self.resources("uniforms"), name)
        if not found:
            return False
        uniform, element = found
        shape = shape_of(type_name)
        values = [parse(shape.code, word) for word in words[: shape.count]]
        if is_opaque(uniform):
            self.units[uniform["name"]][element] = int(unpack(shape.code, values[0]))
        elif "block_index" in uniform:
            self.store_in_block(uniform, element, shape, values, block)
        elif uniform["type"].startswith("b") and shape.code in REALS:
            truths = [unpack(shape.code, value) != 0 for value in values]
            self.store_numbers(uniform, element, shape_of(uniform["type"]), truths)
        else:
            self.store(uniform, element, shape, values)
        return True

    def select_subroutine(self, stage: str, name: str, function: str) -> None:
        def of_stage(interface: str) -> Sequence[Resource]:
            return [each for each in self.resources(interface) if stage in each["stages"]]

        found = find(of_stage("subroutine_uniforms"), name)
        indices = [each["index"] for each in of_stage("subroutines") if each["name"] == function]
        if not found or not indices:
            raise Failure(f"reflection lacks {name} or {function}")
        self.store_numbers(*found, Shape("I"), indices)

    def opaque_slots(self, stage: str, kind: str) -> Iterator[tuple[int, str, int]]:
        """The slot, type and unit of each element of the stage's samplers, or of its images."""
        for uniform in self.resources("uniforms"):
            if kind in uniform["type"] and stage in uniform.get("code_slots", {}):
                for element, unit in enumerate(self.units[uniform["name"]]):
                    yield uniform["code_slots"][stage] + element, uniform["type"], unit

    def send_uniforms(self) -> None:
        for stage, data in self.constants.items():
            if data:
                self.stream.send(Command.SET_CONSTANT_BUFFER, STAGES.index(stage), 0, bytes(data))
        for block, buffer in zip(self.resources("uniform_blocks"), self.blocks):
            for stage, slot in slots(block):
                place = (STAGES.index(stage), slot)
                self.stream.send(Command.SET_UNIFORM_BUFFER, *place, 0, buffer.size, buffer.handle)
