"""GL's fixed functions: the state that shaders read, and stand-ins for missing stages."""

import re
from collections.abc import Collection, Sequence

from script import Shader

Matrix = list[list[float]]  # its columns
IDENTITY: Matrix = [[float(column == row) for row in range(4)] for column in range(4)]
BLACK, WHITE = (0, 0, 0, 1), (1, 1, 1, 1)
DIM, BRIGHT = (0.2, 0.2, 0.2, 1), (0.8, 0.8, 0.8, 1)

# GL's initial state, by the first pattern that matches a uniform's name. All else is zero.
INITIAL_STATE: dict[str, Sequence[float]] = {
    r"gl_NormalMatrix": (1, 0, 0, 0, 1, 0, 0, 0, 1),
    r"gl_\w+Matrix.*": sum(IDENTITY, []),
    r"gl_DepthRange\.(far|diff)|gl_NormalScale|gl_Fog\.(density|end|scale)": (1,),
    r"gl_Point\.(size|sizeMax|fadeThresholdSize|distanceConstantAttenuation)": (1,),
    r"gl_\w+Material\.ambient|gl_LightModel\.ambient": DIM,
    r"gl_\w+Material\.diffuse|gl_\w+LightProduct\[0\]\.diffuse": BRIGHT,
    r"gl_LightSource\[0\]\.(diffuse|specular)": WHITE,
    r".*\.(ambient|diffuse|specular|emission)": BLACK,
    r".*\.sceneColor": (0.04, 0.04, 0.04, 1),
    r".*\.(position|halfVector)": (0, 0, 1, 0),
    r".*\.spotDirection": (0, 0, -1),
    r".*\.spotCutoff": (180,),
    r".*\.spotCosCutoff": (-1,),
    r".*\.constantAttenuation": (1,),
    r"gl_(Eye|Object)PlaneS.*": (1, 0, 0, 0),
    r"gl_(Eye|Object)PlaneT.*": (0, 1, 0, 0),
}
INITIAL_ATTRIBUTES: dict[str, Sequence[float]] = {"gl_Color": WHITE, "gl_Normal": (0, 0, 1)}

# What the fixed vertex stage does for each input of a fragment shader.
VERTEX_OUTPUTS = {
    "gl_Color": "gl_FrontColor = gl_Color; gl_BackColor = gl_Color;",
    "gl_SecondaryColor": "gl_FrontSecondaryColor = gl_BackSecondaryColor = gl_SecondaryColor;",
    "gl_FogFragCoord": "gl_FogFragCoord = abs((gl_ModelViewMatrix * gl_Vertex).z);",
    "gl_TexCoord": " ".join(f"gl_TexCoord[{unit}] = gl_MultiTexCoord{unit};" for unit in range(8)),
}


def initial_value(name: str) -> Sequence[float]:
    return next((value for key, value in INITIAL_STATE.items() if re.fullmatch(key, name)), ())


def transposed(matrix: Matrix) -> Matrix:
    return [[column[row] for column in matrix] for row in range(4)]


def minor(matrix: Matrix, column: int, row: int) -> Matrix:
    return [each[:row] + each[row + 1 :] for each in matrix[:column] + matrix[column + 1 :]]


def cofactor(matrix: Matrix, column: int, row: int) -> float:
    return (-1.0 if (column + row) % 2 else 1.0) * determinant(minor(matrix, column, row))


def determinant(matrix: Matrix) -> float:
    if not matrix:
        return 1.0
    return sum(value * cofactor(matrix, 0, row) for row, value in enumerate(matrix[0]))


def inverted(matrix: Matrix) -> Matrix:
    scale = determinant(matrix)
    return [[cofactor(matrix, row, column) / scale for row in range(4)] for column in range(4)]


def orthographic(left: float, right: float, bottom: float, top: float) -> Matrix:
    """Its near plane is -1 and its far one 1."""
    x, y = 1 / (right - left), 1 / (top - bottom)
    shift = [-(right + left) * x, -(top + bottom) * y, 0, 1]
    return [[2 * x, 0, 0, 0], [0, 2 * y, 0, 0], [0, 0, -1, 0], shift]


def perspective(
    left: float, right: float, bottom: float, top: float, near: float, far: float
) -> Matrix:
    x, y, z = 1 / (right - left), 1 / (top - bottom), 1 / (near - far)
    slant = [(right + left) * x, (top + bottom) * y, (far + near) * z, -1]
    return [[2 * near * x, 0, 0, 0], [0, 2 * near * y, 0, 0], slant, [0, 0, 2 * far * near * z, 0]]


def projection_state(matrix: Matrix) -> dict[str, Sequence[float]]:
    """The uniforms that follow the projection. No command changes the model-view matrix."""
    inverse = inverted(matrix)
    forms = {
        "": matrix,
        "Inverse": inverse,
        "Transpose": transposed(matrix),
        "InverseTranspose": transposed(inverse),
    }
    return {
        f"gl_{product}ProjectionMatrix{form}": sum(value, [])
        for product in ("", "ModelView")
        for form, value in forms.items()
    }


def stand_in(stage: str, statements: Sequence[str]) -> Shader:
    return Shader(stage, "\n".join(["#version 110", "void main() {", *statements, "}", ""]))


def vertex_stand_in(fragment_inputs: Collection[str]) -> Shader:
    wanted = [code for name, code in VERTEX_OUTPUTS.items() if name in fragment_inputs]
    position = "gl_Position = ftransform(); gl_ClipVertex = gl_ModelViewMatrix * gl_Vertex;"
    return stand_in("vert", [position, *wanted])


def fragment_stand_in(vertex_outputs: Collection[str]) -> Shader:
    has_color = "gl_FrontColor" in vertex_outputs
    return stand_in("frag", ["gl_FragColor = gl_Color;"] if has_color else [])
