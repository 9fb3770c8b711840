"""Finds the shaders in what a client has sent to virgl_test_server, as VTEST_SAVE records it."""

import struct
from collections.abc import Iterator

from protocol import CONTINUATION, STAGES, Command, Object

SUBMIT, CREATE_RENDERER = 6, 8
SHADER_HEADER = struct.Struct("<5I")  # handle, stage, place, tokens, feedback outputs


def submissions(recording: bytes) -> Iterator[bytes]:
    """A message starts with its length and its kind. Only one kind gives the length in bytes."""
    start = 0
    while start + 8 <= len(recording):
        length, kind = struct.unpack_from("<2I", recording, start)
        end = start + 8 + (length if kind == CREATE_RENDERER else 4 * length)
        if kind == SUBMIT:
            yield recording[start + 8 : end]
        start = end


def shader_pieces(stream: bytes) -> Iterator[bytes]:
    start = 0
    while start < len(stream):
        command, kind, length = struct.unpack_from("<BBH", stream, start)
        end = start + 4 + 4 * length
        if (command, kind) == (Command.CREATE_OBJECT, Object.SHADER):
            yield stream[start + 4 : end]
        start = end


def shaders_in(recording: bytes) -> list[tuple[str, bytes]]:
    """The stage and the text of each."""
    shaders: list[tuple[str, bytes]] = []
    for stream in submissions(recording):
        for piece in shader_pieces(stream):
            _, stage, place, _, _ = SHADER_HEADER.unpack_from(piece)
            before = shaders.pop()[1] if place & CONTINUATION else b""
            text, _, _ = piece[SHADER_HEADER.size :].partition(b"\0")
            shaders.append((STAGES[stage], before + text))
    return shaders
