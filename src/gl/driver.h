/*
 * The real driver's commands. The layer calls only these: a plain glName() is the layer's own,
 * which the system's headers declare and the linker hides.
 */
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

#include "draws.def"
#include "families.def"

/* clang-format off */

/* There is no ShaderSource here, so GLSL cannot reach the driver. */
#define DRIVER_COMMANDS(X) \
    X(GetError) X(DebugMessageInsert) X(GetString) X(GetStringi) X(IsEnabled) X(Enable) X(Disable) \
    X(GetBooleanv) X(GetIntegerv) X(GetInteger64v) X(GetFloatv) X(GetDoublev) X(GetIntegeri_v) \
    X(CreateShader) X(DeleteShader) X(ShaderBinary) X(SpecializeShaderARB) X(GetShaderInfoLog) \
    X(GetShaderiv) X(CreateProgram) X(DeleteProgram) X(AttachShader) \
    X(ProgramParameteri) X(LinkProgram) X(GetProgramiv) X(GetProgramInfoLog) \
    X(GetProgramInterfaceiv) X(GetProgramResourceiv) \
    X(UniformBlockBinding) X(ShaderStorageBlockBinding) \
    X(GenProgramPipelines) X(DeleteProgramPipelines) X(BindProgramPipeline) X(UseProgramStages) \
    X(Begin) X(End) X(NewList) X(EndList) X(CallList) X(CallLists) X(DeleteLists) \
    X(PushClientAttrib) X(PopClientAttrib) X(ClientActiveTexture) X(GetPointerv) X(BindBuffer) \
    X(VertexAttribPointer) X(VertexAttribDivisor) X(EnableVertexAttribArray) \
    X(DisableVertexAttribArray) X(GetVertexAttribiv) X(GetVertexAttribfv) X(GetInteger64i_v) \
    X(IsList) X(PushAttrib) X(PopAttrib) X(ArrayElement) X(PrimitiveRestartNV) X(RasterPos4fv) \
    X(GetVertexAttribPointerv) X(Materialfv) X(Materialiv) X(GetMapiv) X(GetMapfv) \
    X(EvalPoint1) X(EvalPoint2) X(EvalMesh1) X(EvalMesh2) \
    X(DrawPixels) X(CopyPixels) X(TexImage2D) X(CopyTexImage2D) \
    X(GenTextures) X(DeleteTextures) X(BindTexture) X(BindSampler) \
    X(CreateBuffers) X(DeleteBuffers) X(NamedBufferData) X(GetNamedBufferSubData) \
    X(CreateTransformFeedbacks) X(DeleteTransformFeedbacks) X(BindTransformFeedback) \
    X(TransformFeedbackBufferBase) X(PauseTransformFeedback) X(EndTransformFeedback) \
    X(GetQueryiv) X(GetFramebufferParameteriv) X(CheckFramebufferStatus) X(Clear) \
    X(ActiveTexture) X(GetTexParameteriv) X(TexParameteri) X(GetTexLevelParameteriv) \
    X(GetSamplerParameteriv) X(GetTexEnviv) X(GetTexEnvfv) X(GetTexGeniv) X(GetTexGenfv) \
    X(GetLightfv) X(GetMaterialfv) X(GetClipPlane) \
    X(GenProgramsARB) X(DeleteProgramsARB) X(BindProgramARB) X(ProgramStringARB) \
    X(GetProgramivARB) X(ProgramLocalParameter4fvARB)

/* Expands to DRIVER_COMMAND(name) for each. */
#define EACH_DRIVER_COMMAND \
    DRIVER_COMMANDS(DRIVER_COMMAND) DRAWS(DRIVER_PLAIN) LISTABLE_DRAWS(DRIVER_PLAIN) \
    PLAIN_VERTEX_COMMANDS(DRIVER_WITH_V) MAP_COORDINATE_COMMANDS(DRIVER_WITH_V) \
    GENERIC_COMMANDS(DRIVER_WITH_V) GENERIC_VECTOR_COMMANDS(DRIVER_WITH_V) \
    PACKED_POSITION_COMMANDS(DRIVER_PLAIN) PACKED_GENERIC_COMMANDS(DRIVER_PLAIN) \
    UNIFORM_VECTORS(DRIVER_VECTOR) UNIFORM_MATRICES(DRIVER_MATRIX) \
    ATTRIBUTE_COMMANDS(DRIVER_WITH_V) UNIT_ATTRIBUTE_COMMANDS(DRIVER_WITH_V) \
    PACKED_ATTRIBUTE_COMMANDS(DRIVER_PLAIN) PACKED_UNIT_ATTRIBUTE_COMMANDS(DRIVER_PLAIN)
#define DRIVER_PLAIN(name, ...) DRIVER_COMMAND(name)
#define DRIVER_WITH_V(name, ...) DRIVER_COMMAND(name##v)
#define DRIVER_VECTOR(name, vendor, ...) DRIVER_COMMAND(ProgramUniform##name##v##vendor)
#define DRIVER_MATRIX(name, ...) DRIVER_COMMAND(ProgramUniformMatrix##name)

/* clang-format on */

extern struct driver {
#define DRIVER_COMMAND(name) __typeof__(gl##name) *name;
    EACH_DRIVER_COMMAND
#undef DRIVER_COMMAND
} driver;

typedef void any_function(void);

/* libglvnd passes functions as data pointers, which ISO C has no cast for. */
union address {
    void *data;
    any_function *function;
};

/* Only the first call counts: Mesa has one set of commands for EGL and GLX. */
void load_driver(void *(*find)(const char *name));

static inline GLint
get_integer(GLenum name)
{
    GLint values[4] = {0};
    driver.GetIntegerv(name, values);
    return values[0];
}

static inline GLint
get_texture_integer(GLenum target, GLenum name)
{
    GLint value = 0;
    driver.GetTexParameteriv(target, name, &value);
    return value;
}

static inline GLint
get_environment_integer(GLenum target, GLenum name)
{
    GLint value = 0;
    driver.GetTexEnviv(target, name, &value);
    return value;
}
