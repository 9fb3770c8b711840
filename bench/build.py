#!/usr/bin/env python3
"""glirc beside glslc on the commands of a real build, with a process for each.

Runs in the build folder. Each line of the file has one command's arguments, as a shell quotes them.
"""

import os
import shlex
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from run import Figure, parse_arguments, save

TURN = 50  # commands that one side runs in a row, as it would in a build
OUTPUT_FLAGS = ("-o", "-MF")


def redirected(words: Sequence[str], folder: str) -> list[str]:
    """The build's own outputs are left alone."""
    if "-o" not in words:
        sys.exit(f"this command has no '-o FILE': {shlex.join(words)}")
    return [
        os.path.join(folder, before[1:]) if before in OUTPUT_FLAGS else word
        for before, word in zip(["", *words], words)
    ]


def time_turn(program: str, commands: Sequence[Sequence[str]], folder: str) -> float:
    """In CPU milliseconds."""
    total = 0.0
    for words in commands:
        _, status, usage = os.wait4(os.posix_spawn(program, [program, *words], os.environ), 0)
        if status:
            sys.exit(f"this failed: {shlex.join([program, *words])}")
        total += (usage.ru_utime + usage.ru_stime) * 1e3
        for output in Path(folder).iterdir():
            output.unlink()
    return total


def time_build(programs: Sequence[str], lines: Sequence[str], rounds: int) -> list[float]:
    """For each program, what a command takes. Each turn keeps its best round."""
    totals = [0.0] * len(programs)
    tmpfs = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    with tempfile.TemporaryDirectory(dir=tmpfs) as folder:
        commands = [redirected(shlex.split(line), folder) for line in lines]
        for first in range(0, len(commands), TURN):
            turn = commands[first : first + TURN]
            times = [[time_turn(each, turn, folder) for each in programs] for _ in range(rounds)]
            totals = [total + min(own) for total, own in zip(totals, zip(*times))]
    return [total / len(lines) for total in totals]


def main() -> None:
    args = parse_arguments(__doc__, "commands")
    text = os.fsdecode(args.commands.read_bytes()) if args.commands.is_file() else ""
    lines = [line for line in text.splitlines() if line.strip()]
    if not lines:
        sys.exit("COMMANDS must be a file with a command in each line")

    ours, theirs, empty = time_build(["./glirc", args.glslc, "bench/empty"], lines, args.rounds)
    figures = [
        Figure("build", "a command", "ms", ours, "glslc", theirs),
        Figure("build", "a command", "ms", ours, "empty process", empty),
    ]
    print(f"{len(lines)} commands", *figures, sep="\n")
    save(figures, args.json)


if __name__ == "__main__":
    main()
