/* Which of GL's commands are the layer's. */
#include "vendor.h"

#include "support.h"

#include <pthread.h>
#include <stdlib.h>

/* clang-format off */
#define OWN_COMMANDS(X) \
    X(GetError) X(GetString) X(GetStringi) \
    X(GetBooleanv) X(GetIntegerv) X(GetInteger64v) X(GetFloatv) X(GetDoublev) \
    X(CreateShader) X(DeleteShader) X(IsShader) X(ShaderSource) X(CompileShader) X(GetShaderiv) \
    X(GetShaderInfoLog) X(GetShaderSource) X(ShaderBinary) X(SpecializeShader) \
    X(CreateProgram) X(DeleteProgram) X(IsProgram) X(AttachShader) X(DetachShader) \
    X(GetAttachedShaders) X(BindAttribLocation) X(BindFragDataLocation) \
    X(BindFragDataLocationIndexed) X(TransformFeedbackVaryings) X(ProgramParameteri) \
    X(LinkProgram) X(CreateShaderProgramv) X(ValidateProgram) X(GetProgramInfoLog) \
    X(ProgramBinary) X(GetProgramBinary) X(GetProgramiv) \
    X(GetProgramInterfaceiv) X(GetProgramResourceIndex) X(GetProgramResourceName) \
    X(GetProgramResourceiv) X(GetProgramResourceLocation) X(GetProgramResourceLocationIndex) \
    X(GetActiveAttrib) X(GetAttribLocation) X(GetFragDataLocation) X(GetFragDataIndex) \
    X(GetActiveUniform) X(GetActiveUniformName) X(GetActiveUniformsiv) X(GetUniformIndices) \
    X(GetUniformLocation) X(GetUniformBlockIndex) X(GetActiveUniformBlockName) \
    X(GetActiveUniformBlockiv) X(GetActiveAtomicCounterBufferiv) X(GetTransformFeedbackVarying) \
    X(UniformBlockBinding) X(ShaderStorageBlockBinding) \
    X(GetSubroutineIndex) X(GetSubroutineUniformLocation) X(GetActiveSubroutineName) \
    X(GetActiveSubroutineUniformName) X(GetActiveSubroutineUniformiv) X(GetProgramStageiv) \
    X(UniformSubroutinesuiv) X(GetUniformSubroutineuiv) \
    X(UseProgram) X(GenProgramPipelines) X(CreateProgramPipelines) X(DeleteProgramPipelines) \
    X(IsProgramPipeline) X(BindProgramPipeline) X(UseProgramStages) X(ActiveShaderProgram) \
    X(ValidateProgramPipeline) X(GetProgramPipelineiv) X(GetProgramPipelineInfoLog) \
    X(Begin) X(End) X(NewList) X(EndList) X(CallList) X(CallLists) X(DeleteLists) \
    X(Materialf) X(Materialfv) X(Materiali) X(Materialiv) X(ArrayElement) \
    X(EvalPoint1) X(EvalPoint2) X(EvalMesh1) X(EvalMesh2) X(DrawPixels) X(CopyPixels) \
    X(MultiModeDrawArraysIBM) X(MultiModeDrawElementsIBM)

/* Those that only have a name with ARB */
#define OWN_ARB_COMMANDS(X) \
    X(DeleteObject) X(GetHandle) X(GetObjectParameteriv) X(GetObjectParameterfv) X(GetInfoLog)

/* And those that are a core command under another name: X(name, that command) */
#define RENAMED_COMMANDS(X) \
    X(CreateShaderObject, CreateShader) X(CreateProgramObject, CreateProgram) \
    X(AttachObject, AttachShader) X(DetachObject, DetachShader) \
    X(UseProgramObject, UseProgram) X(GetAttachedObjects, GetAttachedShaders)

#define ENTRY(name, vendor) {"gl" #name, (any_function *)gl##name##vendor},
#define CORE(name) ENTRY(name, )
#define OF_ARB(name) ENTRY(name, ARB)
#define RENAMED(name, command) {"gl" #name, (any_function *)gl##command},
#define DRAW(name, ...) CORE(name)
#define WITH_V(name, ...) CORE(name) CORE(name##v)
#define ONLY_V(name, ...) CORE(name##v)
#define VECTOR(name, vendor, ...) \
    ENTRY(Uniform##name, vendor) ENTRY(Uniform##name##v, vendor) \
    ENTRY(ProgramUniform##name, vendor) ENTRY(ProgramUniform##name##v, vendor)
#define MATRIX(name, ...) CORE(UniformMatrix##name) CORE(ProgramUniformMatrix##name)
#define QUERY(name, vendor, ...) ENTRY(GetUniform##name, vendor) ENTRY(GetnUniform##name, vendor)

static struct entry {
    const char *name;
    any_function *function;
} entries[] = {
    OWN_COMMANDS(CORE) OWN_ARB_COMMANDS(OF_ARB) RENAMED_COMMANDS(RENAMED)
    DRAWS(DRAW) LISTABLE_DRAWS(DRAW) ENTRY(PrimitiveRestart, NV)
    PLAIN_VERTEX_COMMANDS(WITH_V) RASTER_POSITION_COMMANDS(WITH_V)
    MAP_COORDINATE_COMMANDS(WITH_V) GENERIC_COMMANDS(WITH_V) GENERIC_VECTOR_COMMANDS(ONLY_V)
    PACKED_POSITION_COMMANDS(WITH_V) PACKED_GENERIC_COMMANDS(WITH_V)
    UNIFORM_VECTORS(VECTOR) UNIFORM_MATRICES(MATRIX) UNIFORM_QUERIES(QUERY)
    ATTRIBUTE_COMMANDS(WITH_V) UNIT_ATTRIBUTE_COMMANDS(WITH_V)
    PACKED_ATTRIBUTE_COMMANDS(WITH_V) PACKED_UNIT_ATTRIBUTE_COMMANDS(WITH_V)
};
/* clang-format on */

static int
compare_entries(const void *a, const void *b)
{
    return strcmp(((const struct entry *)a)->name, ((const struct entry *)b)->name);
}

static void
sort_entries(void)
{
    qsort(entries, COUNT_OF(entries), sizeof entries[0], compare_entries);
}

/* An extension's name for a core command does the same, but for those of assembly programs. */
static void
strip_vendor(char *name)
{
    static const char vendors[][4] = {"ARB", "EXT", "KHR", "OES", "AMD", "NV"};
    for (size_t i = 0, length = strlen(name); i < COUNT_OF(vendors); i++) {
        char *suffix = name + length - MIN(length, strlen(vendors[i]));
        if (!equals(suffix, vendors[i]))
            continue;
        *suffix = '\0';
        if (equals(name, "glGetProgramiv") || equals(name, "glIsProgram"))
            *suffix = vendors[i][0];
        return;
    }
}

any_function *
own_command(const char *name)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, sort_entries);

    char stem[64];
    if (strlen(name) >= sizeof stem)
        return NULL;
    memcpy(stem, name, strlen(name) + 1);
    strip_vendor(stem);
    const struct entry *entry = bsearch(&(struct entry){.name = stem}, entries, COUNT_OF(entries),
                                        sizeof entries[0], compare_entries);
    return entry ? entry->function : NULL;
}
