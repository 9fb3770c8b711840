#!/usr/bin/env python3
"""Holds glir-lsp to glirc on the `vulkan` and `effects` sets, whole and cut off at seeded places.

Its errors and warnings must be glirc's. Where the cut lies in the scope of a local variable, and a
name could stand there, it must complete that variable.
"""

import argparse
import csv
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

sys.dont_write_bytecode = True

from client import Client, Json, offset_of, position

LEAST_SHARE = 0.95
NOT_CODE = re.compile(r"//[^\r\n]*|/\*.*?\*/|^[ \t]*#(?:\\\r?\n|[^\n])*", re.S | re.M)
LOCAL = re.compile(r"[;{}]\s*(?:const )?(?:float|u?int|bool|[iu]?vec\d|mat\d)\s+(\w+)\s*(?:=[^;]*)?;")
MESSAGE = re.compile(r"^.*?:(\d+):\d+: (error|warning): (.*)$", re.M)


@dataclass
class Scope:
    name: str
    start: int
    end: int


def code_of(text: str, uri: str, client: Client) -> str:
    """The text with a ~ for each character of a comment, a directive, or what #if leaves out."""
    code = NOT_CODE.sub(lambda match: "~" * len(match[0]), text)
    for hint in client.diagnostics[uri]:
        if hint["code"] == "inactive":
            start, end = (offset_of(text, hint["range"][side]) for side in ("start", "end"))
            code = code[:start] + "~" * (end - start) + code[end:]
    return code


def scopes_in(code: str) -> list[Scope]:
    """Of local variables. This goes by the text alone, so that the server does not mark its own work."""
    plain = code.replace("~", " ")
    scopes = []
    opened: list[int] = []
    for brace in re.finditer(r"[{}]", plain):
        if brace[0] == "{":
            opened.append(brace.start())
        elif opened:
            in_function = plain[: opened[0]].rstrip().endswith(")")
            start = opened.pop()
            if not in_function or re.search(r"struct\s*\w*\s*\Z", plain[max(start - 99, 0) : start]):
                continue
            for local in LOCAL.finditer(plain, start, brace.start()):
                before = plain[start : local.end()]
                if before.count("{") - before.count("}") == 1 and before.count("(") == before.count(")"):
                    scopes.append(Scope(local[1], local.end(), brace.start()))
    return scopes


def takes_a_name(code: str, cut: int) -> bool:
    """Not in a comment or a directive, in a number, or after a dot."""
    return not re.search(r"(~|\.\s*\w*|\b\d\w*)\Z", code[max(cut - 200, 0) : cut])


class Checker:
    def __init__(self, glirc: str, client: Client, folder: Path) -> None:
        self.glirc, self.client, self.folder = glirc, client, folder
        self.counts: Counter[str] = Counter()

    def count(self, what: str, is_right: bool, detail: object) -> None:
        self.counts[what] += 1
        self.counts[f"{what} right"] += is_right
        if not is_right:
            print(f"{what}: {detail}")

    def compare(self, path: Path, text: str, flags: list[str], shown: list[Json], title: str) -> None:
        path.write_bytes(text.encode())
        words = [self.glirc, *flags, str(path), "-o", "/dev/null"]
        log = subprocess.run(words, capture_output=True, check=False).stderr.decode(errors="replace")
        # A #line changes the numbers that glirc prints, and not those of an editor.
        has_lines = not re.search(r"#\s*line", text)
        wanted = [(int(line) * has_lines, kind, words) for line, kind, words in MESSAGE.findall(log)]
        got = [
            ((each["range"]["start"]["line"] + 1) * has_lines, kind, each["message"])
            for each in shown
            if (kind := {1: "error", 2: "warning"}.get(each["severity"]))
        ]
        self.count("diagnostics", got == wanted, f"{title}: {got} for {wanted}")

    def cut_at(self, path: Path, text: str, flags: list[str], title: str) -> list[str]:
        """Returns what it completes there. The other requests only have to be answered."""
        uri, end = path.as_uri(), position(text, len(text))
        self.compare(path, text, flags, self.client.change(uri, {"text": text}), title)
        for method in ("hover", "signatureHelp", "definition", "documentSymbol"):
            self.client.ask(method, uri, end)
        return [item["label"] for item in self.client.ask("completion", uri, end)["items"]]

    def check(self, source: Path, flags: list[str], cuts: int, chance: random.Random) -> None:
        text = source.read_bytes().decode("utf-8-sig", errors="replace")
        path = self.folder / source.name
        self.client.notify("workspace/didChangeConfiguration", {"settings": {"flags": flags}})
        self.compare(path, text, flags, self.client.open(path.as_uri(), text), str(source))
        code = code_of(text, path.as_uri(), self.client)
        scopes = scopes_in(code)
        for _ in range(cuts):
            cut = chance.randrange(len(text))
            self.cut_at(path, text[:cut], flags, f"{source} cut at {cut}")
            scope = chance.choice(scopes) if scopes else None
            if scope and takes_a_name(code, cut := chance.randint(scope.start, scope.end)):
                title = f"{source} cut at {cut}"
                labels = self.cut_at(path, text[:cut], flags, title)
                self.count("completion", scope.name in labels, f"{title}: no '{scope.name}'")
        self.client.close(path.as_uri())
        path.unlink()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path, help="that of the valid corpus")
    parser.add_argument("glirc")
    parser.add_argument("server")
    parser.add_argument("--cuts", type=int, default=2, help="of each kind, in each file")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with options.manifest.open(encoding="utf-8") as lines:
        rows = [r for r in csv.DictReader(lines, delimiter="\t") if r["group"] in ("vulkan", "effects")]

    client = Client(options.server)
    client.start()
    with tempfile.TemporaryDirectory() as folder:
        checker = Checker(options.glirc, client, Path(folder))
        for row in rows:
            flags = [f"--target-env={row['targets']}", *row["flags"].split()]
            chance = random.Random(f"{options.seed} {row['path']}")
            checker.check(options.manifest.parent / row["path"], flags, options.cuts, chance)
    counts = checker.counts
    for what in ("diagnostics", "completion"):
        print(f"{what}: {counts[f'{what} right']} of {counts[what]} right, in {len(rows)} files")
    failed = counts["diagnostics"] - counts["diagnostics right"] + (client.stop() != 0)
    failed += not 0 < LEAST_SHARE * counts["completion"] <= counts["completion right"]
    print(f"{counts['diagnostics right'] + counts['completion right']} passed, {failed} failed")
    return failed > 0


if __name__ == "__main__":
    sys.exit(main())
