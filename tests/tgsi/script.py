"""Reads a .shader_test file into its requirements, shaders, vertex data and commands."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from outcome import Skip

# Shaders may hold any bytes in their comments, and this encoding gives them back unchanged.
ENCODING = "latin-1"
STAGE_OF_SECTION = {
    "vertex shader": "vert",
    "tessellation control shader": "tesc",
    "tessellation evaluation shader": "tese",
    "geometry shader": "geom",
    "fragment shader": "frag",
    "compute shader": "comp",
}
PASSTHROUGH = """\
#if __VERSION__ >= 130
in vec4 piglit_vertex;
#else
attribute vec4 piglit_vertex;
#endif
void main() { gl_Position = piglit_vertex; }
"""


@dataclass(frozen=True)
class Shader:
    stage: str
    source: str


@dataclass
class Script:
    requirements: list[str] = field(default_factory=list)
    shaders: list[Shader] = field(default_factory=list)
    vertex_data: list[str] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)

    def requires(self, pattern: str) -> re.Match[str] | None:
        matches = (re.match(pattern, line) for line in self.requirements)
        return next((match for match in matches if match), None)

    def mentions(self, pattern: str) -> bool:
        return any(re.search(pattern, shader.source) for shader in self.shaders)

    def window_size(self) -> tuple[int, int]:
        size = self.requires(r"SIZE\s+(\d+)\s+(\d+)")
        return (int(size[1]), int(size[2])) if size else (250, 250)

    def add_shader(self, stage: str, source: str) -> None:
        """A shader that states no version has the one that the test requires."""
        glsl = self.requires(r"GLSL\s*(ES)?\s*>=\s*(\d)\.(\d+)")
        if glsl and "#version " not in source:
            number = glsl[2] + glsl[3].ljust(2, "0")
            profile = " es" if glsl[1] and number != "100" else ""
            source = f"#version {number}{profile}\n{source}"
        self.shaders.append(Shader(stage, source))


def lines_of(body: str) -> list[str]:
    bare = (line.partition("#")[0].strip() for line in body.split("\n"))
    return [line for line in bare if line]


def read_script(file: Path) -> Script:
    script = Script()
    _, *parts = re.split(r"(?m)^\[(.*?)\].*\n?", file.read_bytes().decode(ENCODING))
    for title, body in zip(parts[::2], parts[1::2]):
        if title in STAGE_OF_SECTION:
            script.add_shader(STAGE_OF_SECTION[title], body)
        elif title == "vertex shader passthrough":
            script.add_shader("vert", PASSTHROUGH)
        elif title == "require":
            script.requirements += lines_of(body)
        elif title == "vertex data":
            script.vertex_data += lines_of(body)
        elif title == "test":
            script.commands += lines_of(body)
        else:
            raise Skip(f"the section [{title}]")
    return script
