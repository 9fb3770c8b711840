#!/usr/bin/env python3
"""glir beside glslc, beside the GL driver, and beside what no compiler can go below.

Runs in the build folder. docs/speed.md explains each figure.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import corpus
from processes import Timer

PHASES = ("scan", "preprocess", "parse and check", "passes", "final visitor", "encode", "whole")
DRIVER_SETTINGS = {"LIBGL_ALWAYS_SOFTWARE": "1", "MESA_SHADER_CACHE_DISABLE": "true"}


@dataclass
class Figure:
    shaders: str
    what: str
    unit: str
    ours: float
    beside: str
    theirs: float

    def __str__(self) -> str:
        less, more = sorted((self.ours, self.theirs))
        ratio = f"{more / less:6.2f} times {'less' if self.ours < self.theirs else 'more'}"
        return (
            f"  {self.what:18}{self.ours:9.3f} {self.unit:4}"
            f"{self.beside:>16}{self.theirs:9.3f}  {ratio if less > 0 else 'lost in the noise'}"
        )


def ask(program: str, files: Sequence[Path]) -> dict[str, float]:
    """Runs one of the benchmark's own programs, which gives microseconds."""
    command: list[str | Path] = [program, *files]
    env = {**os.environ, **DRIVER_SETTINGS}
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, env=env, check=False)
    if done.returncode:
        sys.exit(f"{program} failed, with status {done.returncode}")
    rows = (line.split("\t") for line in done.stdout.splitlines())
    return {name: float(value) for name, value in rows}


def time_in_process(name: str, files: Sequence[Path]) -> Iterator[Figure]:
    times = ask("bench/phases", files)
    print(f"  {'phase':18}{'ns a token':>10}, of {times['tokens']:.0f} tokens a shader")
    for phase in PHASES:
        print(f"  {phase:18}{times[phase] / times['tokens'] * 1e3:9.1f}")
    yield Figure(name, "whole compile", "us", times["whole"], "scanner alone", times["scan"])
    yield Figure(name, "new context", "us", times["new context"], "a compile", times["whole"])


def time_processes(name: str, files: Sequence[Path], timer: Timer, glslc: str) -> Iterator[Figure]:
    glirc, empty = os.path.abspath("glirc"), os.path.abspath("bench/empty")
    ours, theirs = timer.cold([[glirc], [glslc]], files)
    yield Figure(name, "cold", "ms", ours, "glslc", theirs)
    ours, theirs = timer.cold([[glirc], [empty]], files)
    yield Figure(name, "cold", "ms", ours, "empty process", theirs)
    for what, level in ("batch", "-O0"), ("batch, -O", "-O"):
        ours, theirs = timer.batch([[glirc, level], [glslc, level]], files)
        yield Figure(name, what, "ms", ours, "glslc", theirs)
    ours, theirs = timer.elapsed([[glirc, "-j2"], [glirc, "-j1"]], files)
    yield Figure(name, "-j 2, elapsed", "ms", ours, "-j 1", theirs)
    if shutil.which("time"):
        ours, theirs = (timer.peak_memory([each], files) for each in (glirc, glslc))
        yield Figure(name, "peak memory", "MiB", ours, "glslc", theirs)
    else:
        print("  for the peak memory, install the package time")


def time_programs(name: str, files: Sequence[Path]) -> Iterator[Figure]:
    if not os.path.exists("bench/programs"):
        print("  for these, install the packages libegl-dev and libopengl-dev, and configure again")
        return
    times = ask("bench/programs", files)
    for what, key in ("compile", "compile"), ("compile and link", "whole"):
        yield Figure(name, what, "ms", times[f"glir {key}"] / 1e3, "Mesa", times[f"driver {key}"] / 1e3)
    print("  Mesa's link does more: it also lowers and optimises the code for its driver.")


def measure(name: str, found: corpus.ShaderSet, timer: Timer, glslc: str) -> Iterator[Figure]:
    if found.shaders:
        files = timer.accepted([glslc], timer.accepted([os.path.abspath("glirc")], found.shaders))
        print(f"\n{name}: {len(files)} of its {len(found.shaders)} shaders compile on both sides")
        if files:
            yield from time_in_process(name, files)
            yield from time_processes(name, files, timer, glslc)
    if found.programs:
        print(f"\n{name}: {len(found.programs) // 2} programs", flush=True)
        yield from time_programs(name, found.programs)


def parse_arguments(description: str, operand: str) -> argparse.Namespace:
    """Those of any benchmark beside glslc, whose path it finds."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--glslc", required=True, metavar="PROGRAM")
    parser.add_argument("--rounds", required=True, type=int)
    parser.add_argument("--json", required=True, type=Path, metavar="FILE")
    parser.add_argument(operand, type=Path)
    args = parser.parse_args()
    glslc = shutil.which(args.glslc)
    if not glslc:
        parser.error(f"there is no {args.glslc}; install the package glslc, or set GLSLC=")
    if args.rounds < 1:
        parser.error("ROUNDS must be at least 1")
    args.glslc = os.path.abspath(glslc)
    return args


def save(figures: Sequence[Figure], path: Path) -> None:
    path.write_text(json.dumps(list(map(asdict, figures)), indent=1) + "\n", encoding="utf-8")


def main() -> None:
    args = parse_arguments(__doc__, "folder")
    if not args.folder.is_dir():
        sys.exit("SHADERS must be a folder")

    figures = []
    tmpfs = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    with tempfile.TemporaryDirectory(dir=tmpfs) as scratch:
        timer = Timer(Path(scratch, "out"), args.rounds)
        for name, found in corpus.load(args.folder, Path(scratch)).items():
            for figure in measure(name, found, timer, args.glslc):
                print(figure, flush=True)
                figures.append(figure)
    if not figures:
        sys.exit(f"{args.folder} has nothing to measure")
    save(figures, args.json)


if __name__ == "__main__":
    main()
