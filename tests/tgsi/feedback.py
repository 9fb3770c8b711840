"""Transform feedback: tells the host which output registers go where in which buffer."""

from collections.abc import Iterator, Mapping

from compiler import Linked
from protocol import Command, Object, Stream, bit_fields, by_slot
from reflection import REGISTER, Resource, column_places
from renderer import Buffer
from values import shape_of

BUFFERS = 4
WORD = 4  # bytes; the host counts in words


def pieces(varying: Resource, slot: int) -> Iterator[tuple[int, int]]:
    """The start and the size, in bytes, of each part of a varying that lies in one register."""
    shape = shape_of(varying["type"])
    for element in range(varying["array_size"]):
        for start in column_places(varying, shape, slot, element):
            end = start + shape.rows * shape.scalar_size
            while start < end:
                size = min(end - start, REGISTER - start % REGISTER)
                yield start, size
                start += size


def outputs_of(varying: Resource, slot: int, binding: int) -> Iterator[int]:
    offset = varying["offset"]
    for start, size in pieces(varying, slot):
        register, within = divmod(start, REGISTER)
        yield bit_fields(
            {0: register, 8: within // WORD, 10: size // WORD, 13: binding, 16: offset // WORD}
        )
        offset += size


def stream_outputs(linked: Linked, stage: str) -> list[int]:
    """As a shader object has them: their number, the buffers' strides, and each with its stream."""
    buffers = linked.reflection["feedback_buffers"]

    def binding_of(varying: Resource) -> int:
        return int(buffers[varying["buffer_index"]]["binding"])

    outputs: list[int] = []
    captured = [
        varying
        for varying in linked.reflection["feedback_varyings"]
        if stage in varying.get("code_slots", {})
    ]
    for varying in sorted(captured, key=lambda each: (binding_of(each), each["offset"])):
        for output in outputs_of(varying, varying["code_slots"][stage], binding_of(varying)):
            outputs += [output, varying["code_stream"]]
    if not outputs:
        return [0]
    strides = {buffer["binding"]: buffer["feedback_stride"] // WORD for buffer in buffers}
    return [len(outputs) // 2, *(strides.get(each, 0) for each in range(BUFFERS)), *outputs]


def bind_targets(stream: Stream, buffers: Mapping[int, Buffer]) -> None:
    """Capturing starts with the next draw, or with no buffers it ends."""
    targets = {
        binding: stream.create(Object.STREAMOUT_TARGET, buffer.handle, 0, buffer.size)
        for binding, buffer in buffers.items()
    }
    stream.send(Command.SET_STREAMOUT_TARGETS, 0, *by_slot(targets))
