"""Finds the shaders and the programs in a folder, and copies them to where they can be timed."""

import csv
import os
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

STAGES = {"vert", "tesc", "tese", "geom", "frag", "comp"}
GROUPS = ("vulkan", "effects", "games")
SECTIONS = {b"vertex shader": "vert", b"fragment shader": "frag"}


@dataclass
class ShaderSet:
    shaders: list[Path] = field(default_factory=list)
    programs: list[Path] = field(default_factory=list)  # a vertex and a fragment shader for each


def twin(file: Path, name: str) -> Path:
    """A copy beside the file, and so beside what it includes."""
    return Path(shutil.copyfile(file, file.with_name(name)))


def split_program(file: Path, stem: str) -> list[Path]:
    """The shaders of a .shader_test; none unless they are one vertex and one fragment shader."""
    parts = re.split(rb"(?m)^\[(.*)\]\s*\n", file.read_bytes())
    shaders = [(title, text) for title, text in zip(parts[1::2], parts[2::2]) if b"shader" in title]
    if sorted(title for title, _ in shaders) != sorted(SECTIONS):
        return []
    paths = {title: file.with_name(f"{stem}.{ending}") for title, ending in SECTIONS.items()}
    for title, text in shaders:
        paths[title].write_bytes(text)
    return list(paths.values())


def entries(folder: Path, title: str) -> Iterator[tuple[str, Path, str]]:
    """Each file with its set and its stage. A manifest gives those, or else the file's name does."""
    manifest = folder / "manifest.tsv"
    if not manifest.exists():
        for file in sorted(folder.rglob("*.*")):
            yield title, file, file.name.removesuffix(".glsl").rpartition(".")[2]
        return
    with manifest.open(encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t"))
    for group in GROUPS:
        yield from ((group, folder / r["path"], r["stage"]) for r in rows if r["group"] == group)


def load(folder: Path, scratch: Path) -> dict[str, ShaderSet]:
    """Each copy gets a name that no other has, since outputs are named after inputs."""
    copy = Path(shutil.copytree(folder, scratch / "in", copy_function=shutil.copyfile))
    for parent, _, _ in os.walk(copy):
        os.chmod(parent, 0o700)
    sets: dict[str, ShaderSet] = {}
    for number, (name, file, stage) in enumerate(list(entries(copy, folder.resolve().name))):
        own = sets.setdefault(name, ShaderSet())
        if file.suffix == ".shader_test":
            own.programs += split_program(file, f"bench{number}")
        elif stage in STAGES and file.is_file():
            own.shaders.append(twin(file, f"bench{number}.{stage}"))
    return sets
