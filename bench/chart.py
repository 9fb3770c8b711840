#!/usr/bin/env python3
"""Draws, as SVG, how many times less than its peers glir takes, from what the benchmarks wrote."""

import argparse
import json
import sys
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

Figure = dict[str, Any]

# The figures that are drawn: their set, what they measure, the peer, and a label.
HEADLINES = (
    ("build", "a command", "glslc", "ggml's build, a process each"),
    ("vulkan", "cold", "glslc", "one process for a small shader"),
    ("vulkan", "batch", "glslc", "a batch of small shaders"),
    ("effects", "batch", "glslc", "a batch of large shaders"),
    ("effects", "batch, -O", "glslc", "the same, with -O"),
    ("vulkan", "peak memory", "glslc", "peak memory"),
    ("games", "compile", "Mesa", "compiling a game's shaders"),
)
WIDTH, LABELS, LONGEST_BAR, TOP, ROW = 760, 230, 290, 44, 30
COLOURS = {"glslc": "#2a6fbb", "Mesa": "#c8651b"}


def draw_row(index: int, label: str, peer: str, share: float, note: str) -> str:
    y, length = TOP + index * ROW, share * LONGEST_BAR
    return (
        f'<text x="{LABELS - 10}" y="{y + 15}" text-anchor="end">{escape(label)}</text>\n'
        f'<rect x="{LABELS}" y="{y}" width="{length:.0f}" height="20" fill="{COLOURS[peer]}"/>\n'
        f'<text x="{LABELS + length + 8:.0f}" y="{y + 15}">{note}</text>\n'
    )


def ratio(figure: Figure) -> float:
    return float(figure["theirs"] / figure["ours"])


def middle_one(figures: Sequence[Figure], key: Sequence[str]) -> Figure:
    """Of the runs that have this figure."""
    same = [each for each in figures if (each["shaders"], each["what"], each["beside"]) == key]
    if not same:
        sys.exit(f"no run has '{key[1]}' for {key[0]}; docs/speed.md says what to run")
    return sorted(same, key=ratio)[(len(same) - 1) // 2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chart", type=Path)
    parser.add_argument("runs", type=Path, nargs="+")
    args = parser.parse_args()
    figures = [figure for run in args.runs for figure in json.loads(run.read_bytes())]
    rows = [(headline[3], middle_one(figures, headline[:3])) for headline in HEADLINES]
    greatest = max(ratio(figure) for _, figure in rows)

    height = TOP + len(rows) * ROW + 6
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        'font-family="sans-serif" font-size="13" fill="#222">\n'
        '<rect width="100%" height="100%" fill="white"/>\n'
        f'<text x="{LABELS}" y="26" font-weight="bold">How many times less glir takes</text>\n'
    )
    for index, (label, figure) in enumerate(rows):
        ours, theirs, peer = figure["ours"], figure["theirs"], figure["beside"]
        note = (
            f'<tspan font-weight="bold">{ratio(figure):.0f}×</tspan> '
            f'{ours:.2g} {figure["unit"]}, {peer} {theirs:.3g}'
        )
        svg += draw_row(index, label, peer, ratio(figure) / greatest, note)
    args.chart.write_text(svg + "</svg>\n", encoding="utf-8")


if __name__ == "__main__":
    main()
