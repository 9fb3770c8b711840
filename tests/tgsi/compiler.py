"""Runs glirc on a program's shaders, and reads the text and the reflection that it writes."""

import json
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from outcome import Failure
from script import ENCODING, Shader

SECONDS = 30
# Where shader_runner binds the attributes that `draw rect` feeds.
RECT_ATTRIBUTES = ("--bind-attribute=piglit_vertex=0", "--bind-attribute=piglit_texcoord=1")
COMMANDS_FILE = "commands"


class Refusal(Failure):
    """glirc found errors in the source."""


@dataclass(frozen=True)
class Linked:
    texts: dict[str, bytes]  # by stage
    reflection: dict[str, Any]


@dataclass(frozen=True)
class Compiler:
    command: Sequence[str]
    scratch: Path

    def link(self, name: str, shaders: Sequence[Shader], *flags: str) -> Linked:
        """Sources and outputs are kept in a folder of that name."""
        folder = self.scratch / name
        folder.mkdir()
        files = [folder / f"{index}.{shader.stage}" for index, shader in enumerate(shaders)]
        for file, shader in zip(files, shaders):
            file.write_bytes(shader.source.encode(ENCODING))
        reflection = folder / "reflection.json"
        outputs = ("-o", str(folder), f"--reflect={reflection}")
        target = ("--link", "--source=gl", "--target-env=tgsi", *RECT_ATTRIBUTES)
        self.run([*self.command, *target, *flags, *map(str, files), *outputs])
        try:
            texts = {each.stage: (folder / f"{each.stage}.tgsi").read_bytes() for each in shaders}
            return Linked(texts, json.loads(reflection.read_bytes()))
        except (OSError, ValueError) as error:
            raise Failure(f"glirc's output cannot be read: {error}") from None

    def run(self, command: list[str]) -> None:
        # In a file, so that it can still be shown once virglrenderer has crashed this process.
        with (self.scratch / COMMANDS_FILE).open("a") as record:
            print(shlex.join(command), file=record)
        try:
            done = subprocess.run(command, capture_output=True, timeout=SECONDS)
        except subprocess.TimeoutExpired:
            raise Failure(f"glirc did not end in {SECONDS} s") from None
        log = done.stderr.decode(errors="replace").strip()
        if done.returncode == 1:
            errors = [line for line in log.splitlines() if "error: " in line]
            raise Refusal("glirc refuses it: " + ("\n".join(errors) or log))
        if done.returncode != 0:
            raise Failure(f"glirc ended with the status {done.returncode}: {log}")
