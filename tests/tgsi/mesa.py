"""Mesa's own virgl driver, under piglit's shader_runner: a second opinion on virglrenderer."""

import contextlib
import os
import re
import shutil
import subprocess
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from recording import shaders_in
from renderer import ENVIRONMENT
from script import Script, read_script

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
    """Each test gets a virgl_test_server of its own, whose end says that its recording is whole."""

    def __init__(self, scratch: Path) -> None:
        find_program("shader_runner")
        self.server = find_program("virgl_test_server")
        self.recording = scratch / "recording"
        self.turn = threading.RLock()  # there is only one socket
        self.environment = {
            "XDG_RUNTIME_DIR": str(scratch),
            **os.environ,
            **ENVIRONMENT,
            "PIGLIT_PLATFORM": "surfaceless_egl",
        }

    @contextlib.contextmanager
    def serving(self) -> Iterator[subprocess.Popen[bytes]]:
        if os.path.lexists(SOCKET):
            raise OSError(f"{SOCKET} exists, so another virgl_test_server may be running")
        server = subprocess.Popen(
            [self.server, "--use-egl-surfaceless", "--no-loop-or-fork", f"--socket-path={SOCKET}"],
            env={**self.environment, "VTEST_SAVE": str(self.recording)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            while not SOCKET.exists():
                if server.poll() is not None:
                    raise OSError("virgl_test_server does not start")
                time.sleep(0.005)
            yield server
        finally:
            server.kill()
            server.wait()
            SOCKET.unlink(missing_ok=True)

    def verdict(self, file: Path) -> str:
        """As piglit gives it, or else `crash` or `timeout`."""
        command = [runner_for(read_script(file)), str(file), "-auto", "-fbo"]
        variables = {**self.environment, "GALLIUM_DRIVER": "virpipe"}
        with self.turn, self.serving() as server:
            try:
                done = subprocess.run(command, env=variables, capture_output=True, timeout=SECONDS)
                if b'"result": "pass"' in done.stdout:
                    server.wait(SECONDS)
            except subprocess.TimeoutExpired:
                return "timeout"
        result = re.search(rb'PIGLIT: \{"result": "(\w+)"', done.stdout)
        return result[1].decode() if result else "crash"

    def shaders_for(self, file: Path) -> dict[str, bytes] | None:
        """The text that the driver sends for each stage, if it sends just one for each."""
        with self.turn:
            if self.verdict(file) != "pass":
                return None
            sent = shaders_in(self.recording.read_bytes())
        stages = {shader.stage for shader in read_script(file).shaders}
        return dict(sent) if sorted(stage for stage, _ in sent) == sorted(stages) else None
