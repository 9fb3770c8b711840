"""Prints how each test ended, and the totals."""

import re
import shlex
import shutil
import sys
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path

from compiler import COMMANDS_FILE
from outcome import Failure, Skip
from renderer import LOG_FILE
from selection import Test

MOST_LINES = 8
LISTED_LINE = re.compile(r" *\d+: ")


def read_known_failures(file: Path | None) -> set[str]:
    lines = file.read_text(encoding="utf-8").splitlines() if file else []
    return {line.split("#")[0].strip() for line in lines} - {""}


def contents(file: Path) -> str:
    return file.read_text(errors="replace") if file.exists() else ""


def explanation(failure: Failure, scratch: Path) -> list[str]:
    """After a crash, virglrenderer's last words are only in its log."""
    text, log = str(failure), contents(scratch / LOG_FILE)
    lines = (text if log in text else f"{text}\n{log}").splitlines()
    listing = [line for line in lines if LISTED_LINE.match(line)]
    messages = [line for line in lines if line.strip() and not LISTED_LINE.match(line)]
    # Of the GLSL that the host lists, only the lines of its first errors.
    blamed = re.findall(r"0:(\d+)\(\d+\): error", log)[:3]
    quoted = [line for line in listing if line.split(":")[0].strip() in blamed]
    whole = [f"all of it is in {scratch / LOG_FILE}"] if log else []
    return messages[:MOST_LINES] + quoted + whole


class Report:
    def __init__(self, glirc: Sequence[str], known: Collection[str], is_verbose: bool) -> None:
        self.glirc = glirc
        self.known = known
        self.is_verbose = is_verbose
        self.totals: Counter[str] = Counter()
        self.played: Counter[str] = Counter()  # by group, as is the next
        self.passed: Counter[str] = Counter()

    def add(
        self, test: Test, outcome: Failure | Skip | None, scratch: Path, remark: str = ""
    ) -> None:
        """The scratch folder stays only for a failure that is new."""
        self.played[test.group] += 1
        if isinstance(outcome, Failure) and test.path not in self.known:
            self.add_failure(test, outcome, scratch, remark)
            return
        shutil.rmtree(scratch)
        if outcome is None:
            self.add_pass(test)
            return
        self.totals["skipped"] += 1
        if isinstance(outcome, Skip):
            print(f"SKIP {test.path}: {outcome}", flush=True)
        elif self.is_verbose or remark:
            print(f"KNOWN {test.path}: {str(outcome).splitlines()[0]}{remark}", flush=True)

    def add_pass(self, test: Test) -> None:
        self.totals["passed"] += 1
        self.passed[test.group] += 1
        if test.path in self.known:
            print(f"{test.path} is listed as a known failure, but passes", flush=True)
        elif self.is_verbose:
            print(f"ok   {test.path}", flush=True)

    def add_failure(self, test: Test, failure: Failure, scratch: Path, remark: str) -> None:
        self.totals["failed"] += 1
        first, *others = explanation(failure, scratch)
        commands = contents(scratch / COMMANDS_FILE).splitlines()
        commands.append(shlex.join([sys.argv[0], shlex.join(self.glirc), str(test.file)]))
        lines = [f"FAIL {test.path}: {first}{remark}", *others, *(f"$ {each}" for each in commands)]
        print("\n    ".join(lines), flush=True)

    def finish(self) -> int:
        """Returns the exit status."""
        for group, count in sorted(self.played.items()):
            print(f"{group}: {self.passed[group]}/{count}")
        print(", ".join(f"{self.totals[kind]} {kind}" for kind in ("passed", "failed", "skipped")))
        return 1 if self.totals["failed"] else 0
