"""Decides which lines of [require] keep a test from being played."""

import re
from collections.abc import Sequence

from outcome import Skip
from renderer import Limit
from script import Script

# Each with the capability that it follows from, and how many of its units go into one of that.
LIMITS = {
    "GL_MAX_DRAW_BUFFERS": (Limit.RENDER_TARGETS, 1),
    "GL_MAX_SAMPLES": (Limit.SAMPLES, 1),
    "GL_MAX_VARYING_COMPONENTS": (Limit.VERTEX_OUTPUTS, 4),
    "GL_MAX_VERTEX_ATTRIBS": (Limit.VERTEX_ATTRIBUTES, 1),
    "GL_MAX_VERTEX_OUTPUT_COMPONENTS": (Limit.VERTEX_OUTPUTS, 4),
    "GL_MAX_VIEWPORTS": (Limit.VIEWPORTS, 1),
}
# virglrenderer has nothing for these. A compiler may lower one, and then its tests are played.
BEYOND_VIRGL = re.compile(
    r"GL_ARB_(gpu_shader_int64|shader_ballot|bindless_texture|compute_variable_group_size"
    r"|geometry_shader4|shading_language_include|fragment_shader_interlock|shader_group_vote)\b"
    r"|GL_EXT_demote_to_helper_invocation|GL_(NV|INTEL)_\w+"
)


def check_limits(script: Script, capabilities: Sequence[int]) -> None:
    for name, (limit, factor) in LIMITS.items():
        wanted = script.requires(rf"(?:INT\s+)?{name}\s*>=\s*(\d+)")
        if wanted and int(wanted[1]) > capabilities[limit] * factor:
            raise Skip(
                f"the requirement `{wanted[0]}`: the host has {capabilities[limit] * factor}"
            )


def excuse_refusal(script: Script) -> None:
    """Skips a test that glirc has refused, if it requires what no virgl driver has to offer."""
    if extension := script.requires(BEYOND_VIRGL.pattern):
        raise Skip(f"the requirement `{extension[0]}`, which virglrenderer lacks")
