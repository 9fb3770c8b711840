#!/usr/bin/env python3
"""Checks that another system's glirc writes what this system's does, byte for byte.

That is its files, messages and exit status, for the corpora and for seeded shaders of constants.
"""

import argparse
import csv
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

sys.dont_write_bytecode = True

import constants

SECTIONS = {b"vertex shader": "vert", b"fragment shader": "frag"}


@dataclass
class Case:
    name: str
    arguments: list[str]
    files: dict[str, bytes] = field(default_factory=dict)  # to be written first


def rows(manifest: Path, *groups: str) -> list[dict[str, str]]:
    with manifest.open(encoding="utf-8") as lines:
        found = list(csv.DictReader(lines, delimiter="\t"))
    return [
        {**row, "file": str(manifest.parent / row["path"])}
        for row in found
        if not groups or row["group"] in groups
    ]


def shader_case(row: dict[str, str], *flags: str) -> Case:
    arguments = [f"--target-env={row['targets']}", *row["flags"].split(), *flags, row["file"]]
    return Case(" ".join([row["path"], *flags]), arguments)


def program_case(row: dict[str, str], target: str) -> Case:
    parts = re.split(rb"(?m)^\[([a-z ]+)\]\s*\n", Path(row["file"]).read_bytes())
    texts = zip(parts[1::2], parts[2::2])
    files = {f"in.{SECTIONS[title]}": text for title, text in texts if title in SECTIONS}
    arguments = [f"--target-env={target}", "--source=gl", "-O", "--link", *files, "-o", "."]
    return Case(f"{row['path']} for {target}", [*arguments, "--reflect=-"], files)


def constants_case(seed: int) -> Case:
    files = {"folded.comp": constants.shader(seed).encode()}
    return Case(f"constants, seed {seed}", ["-O", "-w", *files], files)


def cases(corpora: Path, is_broad: bool) -> Iterator[Case]:
    valid = corpora / "valid/manifest.tsv"
    shaders = rows(valid, "vulkan", "effects") + rows(corpora / "modern/manifest.tsv")
    yield from (shader_case(row, "-O") for row in shaders)
    yield from map(constants_case, range(200))
    if is_broad:
        for flags in (["-gVS", "--reflect=-"], ["--print-ir", "-o", "-"]):
            yield from (shader_case(row, *flags) for row in shaders)
        for target in ("opengl", "arb", "tgsi"):
            yield from (program_case(row, target) for row in rows(valid, "games"))


def outcome(command: list[str], case: Case) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in case.files.items():
            Path(scratch, name).write_bytes(text)
        done = subprocess.run(
            [*command, *case.arguments], cwd=scratch, capture_output=True, check=False, timeout=120
        )
        files = {file.name: file.read_bytes() for file in Path(scratch).iterdir()}
    return {"status": b"%d" % done.returncode, "output": done.stdout, "errors": done.stderr, **files}


def compare(reference: list[str], other: list[str], case: Case) -> tuple[bool, str]:
    """Whether the reference compiled it, and how the other differs."""
    wanted, found = outcome(reference, case), outcome(other, case)
    differing = sorted(key for key in {*wanted, *found} if wanted.get(key) != found.get(key))
    fault = f"{case.name}: differs in {differing} {found['errors'][:300]!r}" if differing else ""
    return wanted["status"] == b"0", fault


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder with valid/ and modern/")
    parser.add_argument("reference", type=shlex.split, help="a command, with absolute paths")
    parser.add_argument("other", type=shlex.split, help="such as 'wine /opt/bin/glirc.exe'")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take one case in N")
    parser.add_argument("--first", type=int, default=0, metavar="N", help="start with this case")
    parser.add_argument(
        "--broad", action="store_true", help="also -gVS, IR, reflection, and each backend's games"
    )
    options = parser.parse_args()
    taken = list(cases(options.corpora.resolve(), options.broad))[options.first :: options.every]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda case: compare(options.reference, options.other, case), taken))
    faults = [fault for _, fault in results if fault]
    compiled = sum(has_compiled for has_compiled, _ in results)
    print(*faults, f"{compiled} compiled, and the others were refused", sep="\n")
    print(f"{len(taken) - len(faults)} passed, {len(faults)} failed")
    # To be refused alike proves little.
    return 1 if faults or compiled <= len(taken) * 0.9 else 0


if __name__ == "__main__":
    sys.exit(main())
