#!/usr/bin/python3
"""step_test.py GLIRC CAPTURE: RenderDoc steps through sum.comp on lavapipe, and shows its variables.

CAPTURE is the program of capture.c. This takes Debian's own Python, with python3-renderdoc.
"""
import os
import pathlib
import subprocess
import sys
import tempfile

import renderdoc

HERE = pathlib.Path(__file__).resolve().parent

# What invocation 1 must show in turn, as (file, line, call stack, variables).
EXPECTED = [
    ("sum.comp", 9, ["main"], {"index": [1]}),
    ("twice.glsl", 2, ["main", "twice"], {"v": [2.0]}),
    ("sum.comp", 13, ["main"], {"i": [0], "term": [4.0], "total": [0.0]}),
    ("sum.comp", 15, ["main"], {"i": [0], "term": [4.0], "total": [0.0]}),
    ("twice.glsl", 2, ["main", "twice"], {"v": [3.0]}),
    ("sum.comp", 15, ["main"], {"i": [1], "term": [6.0], "total": [6.0]}),
    ("sum.comp", 15, ["main"], {"i": [2], "term": [8.0], "total": [14.0]}),
    ("sum.comp", 17, ["main"], {"index": [1], "total": [14.0], "term": None, "i": None}),
]


def numbers_of(source, registers):
    """What the debugger shows for a variable of the source."""
    field = {renderdoc.VarType.Float: "f32v", renderdoc.VarType.SInt: "s32v"}.get(source.type, "u32v")
    return [
        getattr(registers[part.name].value, field)[part.component] if part.name in registers else None
        for part in source.variables
    ]


def steps_of(controller):
    dispatch = next(a for a in controller.GetRootActions() if a.flags & renderdoc.ActionFlags.Dispatch)
    controller.SetFrameEvent(dispatch.eventId, True)
    info = controller.GetPipelineState().GetShaderReflection(renderdoc.ShaderStage.Compute).debugInfo
    assert {f.filename: f.contents for f in info.files} == {
        name: (HERE / name).read_text() for name in ("sum.comp", "twice.glsl")
    }
    trace = controller.DebugThread((0, 0, 0), (1, 0, 0))
    places = {own.instruction: own for own in trace.instInfo}
    registers, steps = {}, []
    while states := controller.ContinueDebug(trace.debugger):
        for state in states:
            for change in state.changes:
                registers.pop(change.before.name, None)
                registers[change.after.name] = renderdoc.ShaderVariable(change.after)
            place = places.get(state.nextInstruction)
            if place and place.lineInfo.fileIndex >= 0:
                shown = {v.name: numbers_of(v, registers) for v in place.sourceVars}
                file = info.files[place.lineInfo.fileIndex].filename
                steps.append((file, place.lineInfo.lineStart, list(state.callstack), shown))
    controller.FreeTrace(trace)
    return steps


def replay(path):
    capture = renderdoc.OpenCaptureFile()
    assert capture.OpenFile(str(path), "", None).OK()
    result, controller = capture.OpenCapture(renderdoc.ReplayOptions(), None)
    assert result.OK(), result
    steps = steps_of(controller)
    controller.Shutdown()
    capture.Shutdown()
    return steps


def check(glirc, capture, level):
    with tempfile.TemporaryDirectory() as folder:
        module = f"{folder}/sum.spv"
        subprocess.run([glirc, "-gVS", level, "sum.comp", "-o", module], cwd=HERE, check=True)
        settings = {"ENABLE_VULKAN_RENDERDOC_CAPTURE": "1", "MODULE": module, "CAPTURE": f"{folder}/sum"}
        subprocess.run([capture], env=os.environ | settings, check=True)
        steps = replay(next(pathlib.Path(folder).glob("*.rdc")))
    rest = iter(steps)
    for *place, variables in EXPECTED:
        assert any(
            list(step[:3]) == place and all(step[3].get(name) == variables[name] for name in variables)
            for step in rest
        ), f"at {level}, no step is at {place} with {variables}:\n" + "\n".join(map(str, steps))


def main():
    glirc, capture = map(os.path.abspath, sys.argv[1:])
    os.environ["VK_DRIVER_FILES"] = str(next(pathlib.Path("/usr/share/vulkan/icd.d").glob("lvp_icd*")))
    renderdoc.InitialiseReplay(renderdoc.GlobalEnvironment(), [])
    for level in "-O0", "-O":
        check(glirc, capture, level)
    renderdoc.ShutdownReplay()
    print("2 passed, 0 failed")


main()
