#!/usr/bin/env python3
"""check_docs.py PREFIX: the manual's examples do what it says, with the glir that is installed there."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

TOP = Path(__file__).resolve().parent.parent
PAGES = [TOP / "README.md", *sorted(TOP.glob("docs/*.md"))]
# A comment just before a block says why it is not run here.
BLOCK = re.compile(r"^(<!--.*-->\n)?```(\w*)\n((?s:.*?))^```\n", re.MULTILINE)
GAP = "..."


def pattern_of(text: str) -> str:
    """The text, with any white space for its own, and anything at all for each GAP."""
    pieces = (r"[\s\\]+".join(map(re.escape, piece.split())) for piece in text.split(GAP))
    return "(?s:.*)".join(pieces)


def run(script: str, prefix: Path, stops_at_failure: bool) -> subprocess.CompletedProcess[str]:
    environment = {
        **os.environ,
        "PATH": f"{prefix}/bin:{os.environ['PATH']}",
        "PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig",
        "LD_LIBRARY_PATH": f"{prefix}/lib",
    }
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(TOP / "examples", f"{folder}/examples")
        os.symlink(prefix / "bin", f"{folder}/build")
        return subprocess.run(
            ["bash", "-o", "pipefail", "-ec" if stops_at_failure else "-c", script],
            cwd=folder,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )


def fault_in_block(language: str, text: str, prefix: Path, sources: list[str]) -> str | None:
    if language == "sh":
        done = run(text, prefix, stops_at_failure=True)
        return f"fails:\n{done.stdout}" if done.returncode else None
    if language == "console":
        lines = text.splitlines()
        commands = "\n".join(line[2:] for line in lines if line.startswith("$ "))
        expected = "\n".join(line for line in lines if not line.startswith("$ "))
        output = run(commands, prefix, stops_at_failure=False).stdout
        return None if re.fullmatch(pattern_of(expected), output.strip()) else f"gives:\n{output}"
    if language == "c":
        pattern = re.compile(pattern_of(text.replace("\\\n", "\n")))
        return None if any(map(pattern.search, sources)) else "is not in the source"
    return "is of a kind that nothing checks"


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page: Path, path: str, anchor: str) -> bool:
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


def checks(prefix: Path) -> Iterator[tuple[str, str | None]]:
    """What was checked, and what is wrong with it."""
    files = (file for top in ("src", "tests", "examples") for file in (TOP / top).rglob("*"))
    sources = [file.read_text() for file in files if file.suffix in (".c", ".h", ".def")]
    for page in PAGES:
        text = page.read_text()
        for comment, language, block in BLOCK.findall(text):
            if not comment:
                yield f"{page.name}:\n{block}", fault_in_block(language, block, prefix, sources)
        links = re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text)
        broken = [link for link in links if not leads_somewhere(page, *link)]
        yield f"{page.name}: ", f"{broken} lead nowhere" if broken else None


def main() -> int:
    results = list(checks(Path(sys.argv[1]).resolve()))
    faults = [what + fault for what, fault in results if fault]
    print(*faults, f"{len(results) - len(faults)} passed, {len(faults)} failed", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
