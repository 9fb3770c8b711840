#!/usr/bin/env python3
"""Runs a program with its own libshaderc and with glir's, and times its wait for each."""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from typing import NamedTuple

ROUNDS = 7


class Run(NamedTuple):
    shaders: int
    waiting: float
    whole: float


def run(command: Sequence[str], preloads: Sequence[str]) -> Run:
    env = {**os.environ, "LD_PRELOAD": ":".join(map(os.path.abspath, preloads))}
    start = time.monotonic()
    done = subprocess.run(
        command,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        check=False,
    )
    whole = time.monotonic() - start
    log = done.stderr.decode(errors="replace")
    calls = [line.split() for line in log.splitlines() if line.startswith("shaderc-timer ")]
    shaders = sum(call == "compile" for _, call, _ in calls)
    if done.returncode or not shaders:
        sys.exit(f"{log}{command[0]} failed, or compiled no shader through libshaderc")
    return Run(shaders, sum(float(seconds) for _, _, seconds in calls), whole)


def best_of(runs: Sequence[Run]) -> Run:
    return Run(runs[0].shaders, min(r.waiting for r in runs), min(r.whole for r in runs))


def print_row(title: str, ours: float, theirs: float) -> None:
    print(f"{title:16} {ours * 1e3:10.1f} {theirs * 1e3:10.1f} {theirs / ours:7.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timer", required=True, metavar="LIBRARY")
    parser.add_argument("--library", required=True)
    parser.add_argument("command", nargs="+")
    args = parser.parse_args()
    sides = ([args.timer, args.library], [args.timer])
    # The two take turns, and each keeps its best round.
    rounds = [[run(args.command, side) for side in sides] for _ in range(ROUNDS)]
    ours, theirs = map(best_of, zip(*rounds))
    if ours.shaders != theirs.shaders:
        sys.exit(f"it compiled {ours.shaders} shaders with glir, but {theirs.shaders} without")
    print(f"{f'{ours.shaders} shaders, ms':16} {'glir':>10} {'shaderc':>10} {'ratio':>7}")
    print_row("in libshaderc", ours.waiting, theirs.waiting)
    print_row("the whole run", ours.whole, theirs.whole)


if __name__ == "__main__":
    main()
