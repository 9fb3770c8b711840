#!/usr/bin/env python3
"""Times glir's phases on a folder of shaders, and then the whole of glirc beside glslc."""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

STAGES = {".vert", ".tesc", ".tese", ".geom", ".frag", ".comp"}
FLAGS = ["-w", "-fauto-map-locations", "-fauto-bind-uniforms", "-c"]
ROUNDS = 3
COLD_SAMPLE = 10
LEAST_BATCH = 400  # fewer files would drown in the noise of glslc's start-up


def compile_files(compiler: str, files: Sequence[Path], output: Path, level: str = "-O0") -> float:
    """Compiles in one process, into an empty folder, and returns the CPU seconds."""
    shutil.rmtree(output, ignore_errors=True)
    output.mkdir()
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command: list[str | Path] = [compiler, level, *FLAGS, *files]
    subprocess.run(command, cwd=output, stderr=subprocess.DEVNULL, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def stage_of(file: Path) -> str:
    return Path(file.name.removesuffix(".glsl")).suffix


def find_shaders(folder: Path, scratch: Path) -> list[Path]:
    """Copies the folder, and gives each shader a name that no other has, beside its includes."""
    copy = Path(shutil.copytree(folder, scratch / "in", copy_function=shutil.copyfile))
    for parent, _, _ in os.walk(copy):
        os.chmod(parent, 0o700)
    files = sorted(file for file in copy.rglob("*") if stage_of(file) in STAGES and file.is_file())
    return [twin(file, f"bench{number}") for number, file in enumerate(files)]


def twin(file: Path, stem: str) -> Path:
    return Path(shutil.copyfile(file, file.with_name(stem + stage_of(file))))


def accepted(compiler: str, files: Sequence[Path], output: Path) -> list[Path]:
    if files:
        compile_files(compiler, files, output)
    return [file for file in files if (output / f"{file.name}.spv").exists()]


def best_times(
    compilers: Sequence[str], files: Sequence[Path], output: Path, level: str = "-O0"
) -> list[float]:
    """The compilers take turns, and each keeps its best round."""
    rounds = [
        [compile_files(each, files, output, level) for each in compilers] for _ in range(ROUNDS)
    ]
    return [min(times) for times in zip(*rounds)]


def print_row(title: str, seconds: Sequence[float], files: int) -> None:
    ours, theirs = (time / files * 1e3 for time in seconds)
    print(f"{title:16} {ours:10.3f} {theirs:10.3f} {theirs / ours:7.1f}")


def compare(compilers: Sequence[str], files: Sequence[Path], output: Path) -> None:
    print(f"\n{'CPU ms a file':16} {'glirc':>10} {'glslc':>10} {'ratio':>7}")
    sample = files[:: -(-len(files) // COLD_SAMPLE)]
    cold = [best_times(compilers, [file], output) for file in sample]
    print_row("cold", [sum(times) for times in zip(*cold)], len(sample))

    # What further copies add is the warm cost, free of either side's start-up.
    copies = -(-LEAST_BATCH // len(files))
    more = [twin(file, f"{file.stem}-{copy}") for file in files for copy in range(copies)]
    for level in ("-O0", "-O"):
        once = best_times(compilers, files, output, level)
        again = best_times(compilers, [*files, *more], output, level)
        print_row(f"batch, {level}", [long - short for short, long in zip(once, again)], len(more))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--phases", "--glirc", "--glslc"):
        parser.add_argument(name, required=True, metavar="PROGRAM")
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    glslc = shutil.which(args.glslc)
    if not glslc:
        parser.error(f"there is no {args.glslc}; install the package glslc, or set GLSLC=")
    if not args.folder.is_dir():
        parser.error(f"{args.folder} is not a folder")
    compilers = [os.path.abspath(args.glirc), os.path.abspath(glslc)]

    tmpfs = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    with tempfile.TemporaryDirectory(dir=tmpfs) as scratch:
        output = Path(scratch, "out")
        files = found = find_shaders(args.folder, Path(scratch))
        for compiler in compilers:
            files = accepted(compiler, files, output)
        print(f"{len(files)} of the {len(found)} shaders compile on both sides", flush=True)
        if not files or subprocess.run([args.phases, *files], check=False).returncode != 0:
            return 1
        compare(compilers, files, output)
    return 0


if __name__ == "__main__":
    sys.exit(main())
