"""Reads the resources of glir's reflection: what a name finds, and where the code has it."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from values import Shape

REGISTER = 16  # bytes
Resource = dict[str, Any]


def find(resources: Sequence[Resource], name: str) -> tuple[Resource, int] | None:
    """What GL finds under a name, and which element of it. A number is a location."""
    if name.isdigit():
        for resource in resources:
            element = int(name) - resource.get("location", -1)
            if "location" in resource and 0 <= element < resource["array_size"]:
                return resource, element
        return None
    candidates = [(name, 0), (name + "[0]", 0)]
    if indexed := re.fullmatch(r"(.*)\[(\d+)\]", name):
        candidates.append((indexed[1] + "[0]", int(indexed[2])))
    for listed, element in candidates:
        for resource in resources:
            if resource["name"] == listed and element < max(resource["array_size"], 1):
                return resource, element
    return None


def slots(resource: Resource) -> Iterator[tuple[str, int]]:
    """The stages whose code has the resource, each with its first register or slot."""
    yield from resource.get("code_slots", {}).items()


def is_opaque(uniform: Resource) -> bool:
    return "sampler" in uniform["type"] or "image" in uniform["type"]


def column_places(resource: Resource, shape: Shape, slot: int, element: int) -> list[int]:
    """The byte at which each column of an element starts, counted from the first register."""
    start = REGISTER * slot + resource.get("code_offset", 0)
    start += element * resource.get("code_array_stride", 0)
    columns = shape.columns
    return [start + column * resource.get("code_matrix_stride", 0) for column in range(columns)]
