"""Mesa's own virgl driver, under piglit's shader_runner: a second opinion on virglrenderer."""

import os
import re
import shutil
import subprocess
import time
from collections.abc import Mapping
from pathlib import Path

from renderer import ENVIRONMENT
from script import Script

# The driver of Mesa 22 looks nowhere else.
SOCKET = Path("/tmp/.virgl_test")
SECONDS = 60


def find_program(name: str) -> str:
    piglit = map(str, Path("/usr/lib").glob("*/piglit/bin"))
    found = shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), *piglit]))
    if not found:
        raise OSError(f"there is no {name}: install piglit and virgl-server")
    return found


def runner_for(script: Script) -> str:
    es = script.requires(r"GL(?:SL)? ES\s*>=\s*(\d)")
    return find_program(f"shader_runner_gles{max(int(es[1]), 2)}" if es else "shader_runner")


class Mesa:
    """A virgl_test_server of this run's own, for a `with` statement."""

    def __init__(self, scratch: Path) -> None:
        find_program("shader_runner")
        if os.path.lexists(SOCKET):
            raise OSError(f"{SOCKET} exists, so another virgl_test_server may be running")
        self.environment = {
            "XDG_RUNTIME_DIR": str(scratch),
            **os.environ,
            **ENVIRONMENT,
            "PIGLIT_PLATFORM": "surfaceless_egl",
        }
        self.server = subprocess.Popen(
            [find_program("virgl_test_server"), "--use-egl-surfaceless", f"--socket-path={SOCKET}"],
            env=self.environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        while not SOCKET.exists():
            if self.server.poll() is not None:
                raise OSError("virgl_test_server does not start")
            time.sleep(0.01)

    def __enter__(self) -> "Mesa":
        return self

    def __exit__(self, *exception: object) -> None:
        self.server.terminate()
        self.server.wait()
        SOCKET.unlink(missing_ok=True)

    def run(self, file: Path, script: Script, variables: Mapping[str, str]) -> tuple[str, str]:
        """piglit's verdict, and what the driver printed."""
        command = [runner_for(script), str(file), "-auto", "-fbo"]
        environment = {**self.environment, **variables, "GALLIUM_DRIVER": "virpipe"}
        try:
            done = subprocess.run(command, env=environment, capture_output=True, timeout=SECONDS)
        except subprocess.TimeoutExpired:
            return "timeout", ""
        verdict = re.search(rb'PIGLIT: \{"result": "(\w+)"', done.stdout)
        return verdict[1].decode() if verdict else "crash", done.stderr.decode(errors="replace")
