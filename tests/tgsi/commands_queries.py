"""The commands that ask GL about a program. Reflection has the answers."""

import re
from collections.abc import Sequence

from commands import Words, command
from driver import Driver
from outcome import Failure, Skip
from reflection import Resource

INTERFACES = {
    "GL_UNIFORM": "uniforms",
    "GL_UNIFORM_BLOCK": "uniform_blocks",
    "GL_BUFFER_VARIABLE": "buffer_variables",
    "GL_SHADER_STORAGE_BLOCK": "storage_blocks",
    "GL_PROGRAM_INPUT": "inputs",
    "GL_PROGRAM_OUTPUT": "outputs",
    "GL_TRANSFORM_FEEDBACK_VARYING": "feedback_varyings",
}
# The key of each property, and GL's answer where reflection leaves it out.
PROPERTIES = {
    "SIZE": ("array_size", -1),
    "ARRAY_SIZE": ("array_size", -1),
    "BLOCK_INDEX": ("block_index", -1),
    "OFFSET": ("offset", -1),
    "ARRAY_STRIDE": ("array_stride", -1),
    "MATRIX_STRIDE": ("matrix_stride", -1),
    "IS_ROW_MAJOR": ("is_row_major", 0),
    "IS_PER_PATCH": ("is_per_patch", 0),
    "ATOMIC_COUNTER_BUFFER_INDEX": ("buffer_index", -1),
    "BUFFER_BINDING": ("binding", -1),
    "BUFFER_DATA_SIZE": ("data_size", -1),
    "LOCATION": ("location", -1),
    "LOCATION_COMPONENT": ("location_component", -1),
    "LOCATION_INDEX": ("location_index", -1),
    "TOP_LEVEL_ARRAY_SIZE": ("top_level_array_size", -1),
    "TOP_LEVEL_ARRAY_STRIDE": ("top_level_array_stride", -1),
}
# In this order they turn GL_UNSIGNED_INT_VEC2 into uvec2, and so on.
SPELLINGS = (
    (r"^gl_", ""),
    (r"^unsigned_int", "uint"),
    (r"^uint_atomic_counter", "atomicuint"),
    (r"^float_", ""),
    (r"^([dbiu])[a-z]+_(?=vec|mat|sampler|image)", r"\1"),
    (r"multisample", "ms"),
    (r"_map|_", ""),
)


def type_of_enum(name: str) -> str:
    """In lower case, and without underscores."""
    name = name.lower()
    for pattern, replacement in SPELLINGS:
        name = re.sub(pattern, replacement, name)
    return name


def named(resources: Sequence[Resource], name: str) -> Resource:
    for resource in resources:
        if resource["name"] in (name, name + "[0]"):
            return resource
    raise Failure("reflection does not list it")


def answer_of(resource: Resource, property: str) -> str:
    if property == "TYPE":
        return str(resource["type"]).lower().replace("_", "")
    if property == "NAME_LENGTH":
        return str(len(resource["name"]) + 1)
    if property == "NUM_ACTIVE_VARIABLES":
        return str(len(resource["members"]))
    if property not in PROPERTIES:
        raise Skip(f"a command that asks for GL_{property}")
    return str(int(resource.get(*PROPERTIES[property])))


@command("verify program_interface_query")
def query(driver: Driver, words: Words) -> None:
    interface, name, property, expected = words[:4]
    if interface not in INTERFACES:
        raise Skip(f"a command that asks about {interface}")
    listed = [
        each for program in driver.programs for each in program.resources(INTERFACES[interface])
    ]
    answer = answer_of(named(listed, name), re.sub(r"^GL_(UNIFORM_)?", "", property))
    if answer != {"GL_FALSE": "0", "GL_TRUE": "1"}.get(expected, type_of_enum(expected)):
        raise Failure(f"reflection says {answer}")


@command("active uniform")
def active_uniform(driver: Driver, words: Words) -> None:
    query(driver, ["GL_UNIFORM", *words])
