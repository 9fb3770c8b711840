"""The table of the commands of [test]. The modules commands_*.py fill it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from driver import Driver
from outcome import Failure, Skip

Words = Sequence[str]
Handler = Callable[[Driver, Words], None]
HANDLERS: dict[tuple[str, ...], Handler] = {}
LONGEST_NAME = 5  # words


def register(name: str, handler: Handler) -> None:
    HANDLERS[tuple(name.split())] = handler


def command(*names: str) -> Callable[[Handler], Handler]:
    """Makes a function the handler of those commands. It is given the words after the name."""

    def decorate(handler: Handler) -> Handler:
        for name in names:
            register(name, handler)
        return handler

    return decorate


@dataclass(frozen=True)
class Step:
    line: str
    handler: Handler
    words: Words

    def run(self, driver: Driver) -> None:
        try:
            self.handler(driver, self.words)
        except Failure as failure:
            raise Failure(f"`{self.line}`: {failure}") from None


def step_of(line: str) -> Step:
    """The longest name counts. Brackets and commas are only there for the reader."""
    words = tuple(re.sub(r"[(),;]", " ", line).split())
    for length in range(LONGEST_NAME, 0, -1):
        if handler := HANDLERS.get(words[:length]):
            return Step(line, handler, words[length:])
    raise Skip(f"the command `{line}`")


def unrolled(lines: Sequence[str]) -> list[str]:
    """Puts the commands of a display list where they take effect."""
    result: list[str] = []
    listed: list[str] = []
    mode = ""
    for line in lines:
        name, *rest = line.split()
        if name == "newlist":
            listed, mode = [], rest[0]
        elif name == "endlist":
            mode = ""
        elif name == "calllist":
            result += listed
        elif name == "deletelist":
            listed = []
        else:
            listed += [line] if mode else []
            result += [line] if mode != "GL_COMPILE" else []
    return result
