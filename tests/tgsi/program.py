"""A linked program on the host. All that it knows of the code comes from reflection."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from compiler import Linked
from outcome import Failure
from protocol import STAGES, Command, Stream
from renderer import Bind, Box
from values import REALS, Shape, pack, parse, shape_of, unpack

REGISTER = 16  # bytes
Resource = dict[str, Any]


def find(resources: Sequence[Resource], name: str) -> tuple[Resource, int] | None:
    """What GL finds under a name, and which element of it. A number is a location."""
    if name.isdigit():
        for resource in resources:
            element = int(name) - resource.get("location", -1)
            if "location" in resource and 0 <= element < resource["array_size"]:
                return resource, element
        return None
    candidates = [(name, 0), (name + "[0]", 0)]
    if indexed := re.fullmatch(r"(.*)\[(\d+)\]", name):
        candidates.append((indexed[1] + "[0]", int(indexed[2])))
    for listed, element in candidates:
        for resource in resources:
            if resource["name"] == listed and element < max(resource["array_size"], 1):
                return resource, element
    return None


def slots(resource: Resource) -> Iterator[tuple[str, int]]:
    """The stages whose code has the resource, each with its first register or slot."""
    yield from resource.get("code_slots", {}).items()


def is_opaque(uniform: Resource) -> bool:
    return "sampler" in uniform["type"] or "image" in uniform["type"]


def scatter(shape: Shape, start: int, column_step: int, row_step: int) -> Iterator[int]:
    """Where each component lies, column by column."""
    for column in range(shape.columns):
        for row in range(shape.rows):
            yield start + column * column_step + row * row_step


class Program:
    def __init__(self, stream: Stream, linked: Linked) -> None:
        self.stream = stream
        self.reflection = linked.reflection
        self.shaders: dict[str, int] = {}
        self.constants: dict[str, bytearray] = {}
        for counts in self.resources("counts"):
            stage = counts["stage"]
            sizes = (counts["tokens"], counts.get("shared_bytes", 0))
            self.shaders[stage] = stream.create_shader(stage, linked.texts[stage], *sizes)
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
            start = REGISTER * slot + uniform.get("code_offset", 0)
            start += element * uniform.get("code_array_stride", 0)
            places = scatter(shape, start, uniform.get("code_matrix_stride", 0), shape.scalar_size)
            for place, value in zip(places, values):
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
        for place, value in zip(scatter(shape, start, column_step, row_step), values):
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

    def send_uniforms(self) -> None:
        for stage, data in self.constants.items():
            if data:
                self.stream.send(Command.SET_CONSTANT_BUFFER, STAGES.index(stage), 0, bytes(data))
        for block, buffer in zip(self.resources("uniform_blocks"), self.blocks):
            for stage, slot in slots(block):
                place = (STAGES.index(stage), slot)
                self.stream.send(Command.SET_UNIFORM_BUFFER, *place, 0, buffer.size, buffer.handle)
