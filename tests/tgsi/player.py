"""Plays one test: links it with glirc, loads it into virglrenderer, and runs its commands."""

from collections.abc import Sequence
from pathlib import Path

# These fill the table of commands.
import commands_drawing
import commands_probes
import commands_queries
import commands_state
import commands_textures
from commands import step_of, unrolled
from compiler import Compiler, Linked, Refusal
from driver import Driver
from fixed_function import fragment_stand_in, vertex_stand_in
from outcome import Failure
from program import Program
from protocol import Stream
from renderer import Renderer
from requirements import check_limits, excuse_refusal
from script import Script, read_script
from vertices import key_of

PIPELINE = ("vert", "tesc", "tese", "geom", "frag")


def link_programs(compiler: Compiler, script: Script) -> list[Linked]:
    if script.requires("SSO ENABLED"):
        stages = dict.fromkeys(shader.stage for shader in script.shaders)
        groups = {
            stage: [each for each in script.shaders if each.stage == stage] for stage in stages
        }
        return [compiler.link(name, shaders, "--separable") for name, shaders in groups.items()]
    flags = ["--separable"] if script.requires("SEPARABLE PROGRAM ENABLED") else []
    return [compiler.link("program", script.shaders, *flags)]


def names(linked: Linked, interface: str) -> set[str]:
    return {key_of(resource["name"])[0] for resource in linked.reflection[interface]}


def link_stand_ins(compiler: Compiler, programs: Sequence[Linked]) -> list[Linked]:
    """The host wants both ends of the pipeline, where GL has fixed functions."""
    present = [(stage, each) for stage in PIPELINE for each in programs if stage in each.texts]
    if not present:
        return []
    (first_stage, first), (last_stage, last) = present[0], present[-1]
    shaders = []
    if first_stage != "vert":
        shaders.append(vertex_stand_in(names(first, "inputs")))
    if last_stage != "frag":
        shaders.append(fragment_stand_in(names(last, "outputs")))
    return [compiler.link(f"fixed-{shader.stage}", [shader]) for shader in shaders]


def expect_refusal(compiler: Compiler, script: Script) -> None:
    try:
        link_programs(compiler, script)
    except Refusal:
        return
    raise Failure("`link error`: glirc links it")


def play_script(compiler: Compiler, script: Script) -> list[Linked]:
    """Raises Failure or Skip, or returns the test's own programs."""
    steps = [step_of(line) for line in unrolled(script.commands)]
    with Renderer(compiler.scratch) as renderer:
        check_limits(script, renderer.limits)
        try:
            own = link_programs(compiler, script)
        except Refusal:
            excuse_refusal(script)
            raise
        stream = Stream(renderer)
        programs = [Program(stream, linked) for linked in own + link_stand_ins(compiler, own)]
        driver = Driver(stream, script, programs)
        for step in steps:
            step.run(driver)
        driver.finish()
    return own


def play(glirc: Sequence[str], file: Path, scratch: Path) -> None:
    script, compiler = read_script(file), Compiler(glirc, scratch)
    if any(line.startswith("link error") for line in script.commands):
        expect_refusal(compiler, script)
    else:
        play_script(compiler, script)
