"""Times compilers as whole processes. They take turns, and each keeps its best round."""

import os
import shutil
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from corpus import twin

FLAGS = ("-w", "-fauto-map-locations", "-fauto-bind-uniforms", "-c")
COLD_SAMPLE = 20
LEAST_BATCH = 500  # fewer files would drown in the noise of glslc's start-up

Command = Sequence[str]


@dataclass
class Timer:
    output: Path
    rounds: int

    def run(self, command: Command, files: Sequence[Path]) -> tuple[float, float]:
        """Compiles in one process, into an empty folder. Returns CPU and wall milliseconds."""
        shutil.rmtree(self.output, ignore_errors=True)
        self.output.mkdir()
        words = [*command, *FLAGS, *map(str, files)]
        start = time.perf_counter()
        with subprocess.Popen(words, cwd=self.output, stderr=subprocess.DEVNULL) as process:
            usage = os.wait4(process.pid, 0)[2]
        return (usage.ru_utime + usage.ru_stime) * 1e3, (time.perf_counter() - start) * 1e3

    def accepted(self, command: Command, files: Sequence[Path]) -> list[Path]:
        if files:
            self.run(command, files)
        return [file for file in files if (self.output / f"{file.name}.spv").exists()]

    def best(self, runs: Sequence[tuple[Command, Sequence[Path]]], wall: bool = False) -> list[float]:
        rounds = [[self.run(*run)[wall] for run in runs] for _ in range(self.rounds)]
        return [min(times) for times in zip(*rounds)]

    def cold(self, commands: Sequence[Command], files: Sequence[Path]) -> list[float]:
        """For each command, what a process for one file takes."""
        sample = files[:: -(-len(files) // COLD_SAMPLE)]
        each = [self.best([(command, [file]) for command in commands]) for file in sample]
        return [sum(times) / len(sample) for times in zip(*each)]

    def batch(self, commands: Sequence[Command], files: Sequence[Path]) -> list[float]:
        """For each command, what a further file adds to a process."""
        more = copies_of(files)
        times = self.best([(each, some) for each in commands for some in (files, [*files, *more])])
        return [(long - short) / len(more) for short, long in zip(times[::2], times[1::2])]

    def elapsed(self, commands: Sequence[Command], files: Sequence[Path]) -> list[float]:
        """For each command, the time by the clock for a file of a long batch."""
        many = [*files, *copies_of(files)]
        return [total / len(many) for total in self.best([(each, many) for each in commands], True)]

    def peak_memory(self, command: Command, files: Sequence[Path]) -> float:
        """In MiB. A child's peak starts at its parent's size, so a small parent has to report it."""
        report = self.output.with_name("peak")
        self.run(["time", "--format=%M", f"--output={report}", *command], files)
        return int(report.read_text(encoding="utf-8").split()[-1]) / 1024


def copies_of(files: Sequence[Path]) -> list[Path]:
    count = max(2, -(-LEAST_BATCH // len(files)))
    return [twin(file, f"{copy}-{file.name}") for copy in range(count) for file in files]
