"""Vertex arrays: reads [vertex data], and feeds each input register of the vertex stage."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from formats import FORMATS
from outcome import Failure
from protocol import Command, Object, Stream
from reflection import REGISTER, Resource, column_places
from renderer import Bind
from values import SCALARS, Shape, pack, parse, shape_of, unpack

# What an attribute has in the components that its array lacks.
PADDING = (0, 0, 0, 1)
# Numbers of 64 bits come as pairs of unsigned words.
ELEMENT_FORMATS = {"f": FORMATS["GL_RGBA32F"], "i": FORMATS["GL_RGBA32I"]}
WORDS = FORMATS["GL_RGBA32UI"]
# The host's core profile has no quads or polygons. For each: the step from one to the next, and the
# corners of its triangles, which end in GL's provoking vertex.
QUADS = {"GL_QUADS": (4, (0, 1, 3, 1, 2, 3)), "GL_QUAD_STRIP": (2, (0, 1, 3, 2, 0, 3))}


@dataclass(frozen=True)
class Array:
    """The components of each vertex. With one row, all vertices share it."""

    code: str
    rows: Sequence[Sequence[bytes]]

    @staticmethod
    def of_floats(*rows: Sequence[float]) -> "Array":
        return Array("f", [[pack("f", value) for value in row] for row in rows])

    def converted(self, row: Sequence[bytes], code: str) -> bytes:
        """Four components. Those of the right type keep their bits, even a NaN's."""
        if code != self.code:
            row = [pack(code, unpack(self.code, value)) for value in row]
        return b"".join([*row, *(pack(code, value) for value in PADDING[len(row) :])])


# An input's name, and which of its vectors: as with locations, they are counted through all the
# columns of all its elements.
Key = tuple[str, int]


def key_of(name: str, columns: int = 1, column: int = 0) -> Key:
    indexed = re.fullmatch(r"(.*)\[(\d+)\]", name)
    return (indexed[1], int(indexed[2]) * columns + column) if indexed else (name, column)


def read_arrays(lines: Sequence[str]) -> dict[Key, Array]:
    """A heading is NAME/TYPE/COUNT or NAME/TYPE/GLSL-TYPE, and then perhaps /COLUMN."""
    arrays: dict[Key, Array] = {}
    headings, *table = [line.split() for line in lines] or [[]]
    start = 0
    for heading in headings:
        name, type_name, size, *column = heading.split("/")
        code = SCALARS[type_name]
        shape = Shape(code, int(size)) if size.isdigit() else shape_of(size)
        rows = [[parse(code, word) for word in row[start : start + shape.rows]] for row in table]
        arrays[key_of(name, shape.columns, *map(int, column))] = Array(code, rows)
        start += shape.rows
    return arrays


@dataclass(frozen=True)
class Column:
    """One vector of an input, and the byte at which it starts among the input registers."""

    key: Key
    shape: Shape
    place: int


def columns_of(inputs: Sequence[Resource]) -> Iterator[Column]:
    for each in inputs:
        if "vert" not in each.get("code_slots", {}):
            continue
        shape, (name, _) = shape_of(each["type"]), key_of(each["name"])
        for element in range(each["array_size"]):
            places = column_places(each, shape, each["code_slots"]["vert"], element)
            for column, place in enumerate(places):
                yield Column((name, element * shape.columns + column), shape, place)


def registers_of(column: Column, array: Array) -> Iterator[tuple[int, list[bytes]]]:
    """Each register that the column takes, with its contents for every vertex."""
    rows = [array.converted(row, column.shape.code) for row in array.rows]
    for start in range(0, column.shape.rows * column.shape.scalar_size, REGISTER):
        yield (column.place + start) // REGISTER, [row[start : start + REGISTER] for row in rows]


def bind_arrays(stream: Stream, inputs: Sequence[Resource], arrays: Mapping[Key, Array]) -> None:
    """Every register gets a vertex element and a buffer of its own."""
    feeds: dict[int, tuple[int, list[bytes]]] = {}
    for column in columns_of(inputs):
        format = ELEMENT_FORMATS.get(column.shape.code, WORDS)
        for register, rows in registers_of(column, arrays.get(column.key, Array("f", [[]]))):
            # Inputs may share a location, and then any one of them names its array.
            if column.key in arrays or register not in feeds:
                feeds[register] = (format.number, rows)
    if sorted(feeds) != list(range(len(feeds))):
        raise Failure(f"the vertex inputs have the registers {sorted(feeds)}, with a gap")
    elements: list[int] = []
    buffers: list[int] = []
    for register, (number, rows) in sorted(feeds.items()):
        buffer = stream.renderer.create_buffer(Bind.VERTEX_BUFFER, b"".join(rows))
        elements += (0, 0, register, number)
        buffers += (REGISTER if len(rows) > 1 else 0, 0, buffer.handle)
    stream.bind(Object.VERTEX_ELEMENTS, *elements)
    stream.send(Command.SET_VERTEX_BUFFERS, *buffers)


def as_triangles(primitive: str, first: int, count: int) -> list[int] | None:
    """The indices that draw what the host cannot, or None if it can."""
    if primitive == "GL_POLYGON":
        return [first + corner for at in range(1, count - 1) for corner in (at, at + 1, 0)]
    if primitive not in QUADS:
        return None
    step, corners = QUADS[primitive]
    return [first + at + corner for at in range(0, count - 3, step) for corner in corners]
