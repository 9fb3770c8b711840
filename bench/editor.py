#!/usr/bin/env python3
"""Times glir-lsp from a change to its diagnostics, beside glslc on the same file, and watches its memory."""

import argparse
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).parent.parent / "tests" / "lsp"))

from client import Client, Json, position

EDITS = 10_000
ROUNDS = 20
TYPED = "float typed = clamp(length(gl_FragCoord.xy), 0.0, 1.0); "


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1e3


def keystrokes(text: str) -> Iterator[Json]:
    """Types a statement at the start of a seeded line, takes it back, and so on."""
    chance = random.Random(1)
    while True:
        line = chance.randrange(text.count("\n"))
        places = [{"line": line, "character": column} for column in range(len(TYPED) + 1)]
        for letter, place in zip(TYPED, places):
            yield {"range": {"start": place, "end": place}, "text": letter}
        for column in reversed(range(len(TYPED))):
            yield {"range": {"start": places[column], "end": places[column + 1]}, "text": ""}


def resident_kib(client: Client) -> int:
    status = Path(f"/proc/{client.process.pid}/status").read_text(encoding="utf-8")
    return int(status.split("VmRSS:")[1].split()[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server")
    parser.add_argument("shader", type=Path, help="or a folder, for its largest .frag")
    parser.add_argument("--glslc", default="glslc")
    options = parser.parse_args()
    files: Iterable[Path] = options.shader.rglob("*.frag") if options.shader.is_dir() else [options.shader]
    shader = max(files, key=lambda file: file.stat().st_size).resolve()
    text, uri = shader.read_text(encoding="utf-8"), shader.as_uri()
    peer = [options.glslc, "-w", str(shader), "-o", "/dev/null"]

    client = Client(options.server)
    client.start(capabilities={"textDocument": {"semanticTokens": {}}})
    if any(each["severity"] == 1 for each in client.open(uri, text)):
        sys.exit(f"{shader} has errors")
    end, edits = position(text, len(text)), keystrokes(text)
    space = {"range": {"start": end, "end": end}, "text": " "}
    times: dict[str, list[float]] = {"glslc": [], "valid": [], "typing": [], "completion": []}
    # A change that leaves the shader valid takes it all the way to SPIR-V.
    for _ in range(ROUNDS):
        times["glslc"].append(milliseconds(lambda: subprocess.run(peer, check=True)))
        times["valid"] += [milliseconds(lambda: client.change(uri, space)) for _ in range(ROUNDS)]
        times["completion"].append(milliseconds(lambda: client.ask("completion", uri, end)))
    memory = []
    for count in range(1, EDITS + 1):
        times["typing"].append(milliseconds(lambda: client.change(uri, next(edits))))
        if count % (EDITS // 5) == 0:
            memory.append(f"{resident_kib(client)} KiB after {count}")
    client.stop()

    print(f"{shader.name}, {shader.stat().st_size} bytes")
    glslc = statistics.median(times["glslc"])
    for title, each in times.items():
        median, worst = statistics.median(each), statistics.quantiles(each, n=100, method="inclusive")[98]
        print(f"{title:11}median {median:7.2f} ms, 1/{glslc / median:.0f} of glslc; 99% within {worst:.2f} ms")
    print("resident:", ", ".join(memory))


if __name__ == "__main__":
    main()
