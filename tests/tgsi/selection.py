"""The options that choose the compiler and the tests, and the tests that they choose."""

import argparse
import csv
import fnmatch
import os
import shlex
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
CORPORA = Path(os.environ.get("SHARED", CHECKOUT.parent / "shared"), "corpus")


@dataclass(frozen=True)
class Test:
    path: str  # as it is listed
    group: str
    file: Path


def runnable(text: str) -> list[str]:
    words = shlex.split(text)
    program = shutil.which(words[0]) if words else None
    if not program:
        raise argparse.ArgumentTypeError(f"{text!r} is not a program")
    return [os.path.abspath(program), *words[1:]]


def make_parser(description: str | None, corpus: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("glirc", type=runnable, metavar="GLIRC", help="the compiler, perhaps with arguments")
    add(
        "files",
        type=Path,
        nargs="*",
        metavar="TEST",
        help="a file or folder, in place of a manifest",
    )
    manifest = CORPORA / corpus / "manifest.tsv"
    add("--manifest", type=Path, default=manifest, metavar="FILE", help="lists paths and groups")
    add(
        "--root",
        type=Path,
        metavar="DIR",
        help="of the manifest's paths; by default its own folder",
    )
    add("--group", action="append", default=[], help="take this group; may be given again")
    add(
        "--only",
        default="*",
        metavar="GLOB",
        help="take the paths that match, where * spans folders",
    )
    add("--flags", type=shlex.split, default=[], help="for the compiler")
    add("-j", dest="jobs", type=int, default=os.cpu_count() or 1, help="how many tests at a time")
    add("-v", dest="verbose", action="store_true", help="print a line for every test")
    add("--timeout", type=float, default=120, metavar="SECONDS", help="for one test")
    return parser


def parse_options(parser: argparse.ArgumentParser) -> argparse.Namespace:
    """argparse would take the -O of `--flags -O` for an option."""
    words = sys.argv[1:]
    while "--flags" in words[:-1]:
        at = words.index("--flags")
        words[at : at + 2] = [f"--flags={words[at + 1]}"]
    options = parser.parse_intermixed_args(words)
    options.glirc += options.flags
    return options


def listed_tests(manifest: Path, root: Path) -> list[Test]:
    with manifest.open(newline="", encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))
    if not all(row.get("path") and row.get("group") for row in rows):
        raise ValueError(f"{manifest} needs a path and a group in every row")
    return [Test(row["path"], row["group"], root.resolve() / row["path"]) for row in rows]


def found_tests(place: Path) -> list[Test]:
    """Their group is their folder's name."""
    files = sorted(place.rglob("*.shader_test")) if place.is_dir() else [place]
    return [Test(str(file), file.resolve().parent.name, file.resolve()) for file in files]


def select_tests(options: argparse.Namespace) -> list[Test]:
    if options.files:
        tests = [test for place in options.files for test in found_tests(place)]
    else:
        tests = listed_tests(options.manifest, options.root or options.manifest.parent)
    for group in options.group:
        if all(test.group != group for test in tests):
            raise ValueError(f"no test is in the group {group!r}")
    tests = [test for test in tests if not options.group or test.group in options.group]
    tests = [test for test in tests if fnmatch.fnmatchcase(test.path, options.only)]
    if not tests:
        raise ValueError("no test is selected")
    return tests
