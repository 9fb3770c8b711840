/*
 * glir: a GLSL compiler.
 *
 * Make a context, set its options, and compile as many shaders with it as you like. One thread at
 * a time may use a context and its results; separate contexts share nothing. The library never
 * prints, exits or opens a file.
 */
#ifndef GLIR_GLIR_H
#define GLIR_GLIR_H

#include <stdbool.h>
#include <stddef.h>

/* A program that uses glir.dll may define GLIR_DLL, and so save a jump in each call. */
#ifndef GLIR_API
#if defined(_WIN32) && defined(GLIR_DLL)
#define GLIR_API __declspec(dllimport)
#elif !defined(_WIN32) && defined(__GNUC__)
#define GLIR_API __attribute__((visibility("default")))
#else
#define GLIR_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct glir_context glir_context;
typedef struct glir_result glir_result;
typedef struct glir_diagnostic glir_diagnostic;
typedef struct glir_include glir_include;
typedef struct glir_program glir_program;
typedef struct glir_resource glir_resource;

/* The enumerations only grow: a value keeps its number in every later release. */

typedef enum glir_stage {
    /* From `#pragma shader_stage(...)`, or else from the ending of the source's name. */
    GLIR_STAGE_AUTO,
    GLIR_STAGE_VERTEX,
    GLIR_STAGE_TESS_CONTROL,
    GLIR_STAGE_TESS_EVALUATION,
    GLIR_STAGE_GEOMETRY,
    GLIR_STAGE_FRAGMENT,
    GLIR_STAGE_COMPUTE,
    GLIR_STAGE_TASK,
    GLIR_STAGE_MESH,
    GLIR_STAGE_RAY_GENERATION,
    GLIR_STAGE_INTERSECTION,
    GLIR_STAGE_ANY_HIT,
    GLIR_STAGE_CLOSEST_HIT,
    GLIR_STAGE_MISS,
    GLIR_STAGE_CALLABLE,
} glir_stage;

/* The greatest that this header knows, for the size of a table. A later release may have more. */
#define GLIR_LAST_STAGE GLIR_STAGE_CALLABLE

/* Such as "tesscontrol", and its files' ending "tesc". NULL for what is no stage. */
GLIR_API const char *glir_stage_name(glir_stage stage);
GLIR_API const char *glir_stage_ending(glir_stage stage);
/* By either word; GLIR_STAGE_AUTO for any other. */
GLIR_API glir_stage glir_stage_named(const char *word);

typedef enum glir_input {
    GLIR_INPUT_GLSL,
    GLIR_INPUT_IR, /* what GLIR_OUTPUT_IR printed */
} glir_input;

typedef enum glir_output {
    GLIR_OUTPUT_CODE, /* SPIR-V words in the host's byte order, or the text of ARB or TGSI */
    GLIR_OUTPUT_NONE, /* only check the source, which then needs no main() */
    GLIR_OUTPUT_PREPROCESSED, /* GLSL text */
    GLIR_OUTPUT_IR,           /* the IR that the backend would get, as text */
    GLIR_OUTPUT_IR_DOT,       /* the same as a Graphviz graph */
    GLIR_OUTPUT_OBJECT, /* as NONE, and the result keeps the shader for glir_program_attach() */
    GLIR_OUTPUT_TREE,   /* the result keeps the IR that the backend would get: see glir/ir.h */
    GLIR_OUTPUT_SSA,    /* what the SPIR-V encoder would get, as text whose form may change */
} glir_output;

typedef enum glir_target {
    GLIR_TARGET_VULKAN_1_0,
    GLIR_TARGET_VULKAN_1_1,
    GLIR_TARGET_VULKAN_1_2,
    GLIR_TARGET_VULKAN_1_3, /* and 1.4, which takes the same SPIR-V */

    GLIR_TARGET_OPENGL, /* SPIR-V for GL_ARB_gl_spirv */
    GLIR_TARGET_ARB,    /* the text of GL_ARB_vertex_program and GL_ARB_fragment_program */
    GLIR_TARGET_TGSI,   /* the text of Gallium's TGSI, as virglrenderer takes it */
} glir_target;

/* The rules that GLSL is written to. */
typedef enum glir_source {
    GLIR_SOURCE_OF_TARGET,
    GLIR_SOURCE_VULKAN,
    GLIR_SOURCE_GL, /* whatever glShaderSource() takes, for any target */
    /* The same with what GL_ARB_gl_spirv adds, and as glslc reads it. For GLIR_TARGET_OPENGL. */
    GLIR_SOURCE_GL_SPIRV,
} glir_source;

typedef enum glir_warnings {
    GLIR_WARNINGS_REPORT,
    GLIR_WARNINGS_IGNORE,
    GLIR_WARNINGS_AS_ERRORS,
} glir_warnings;

/* What `discard` becomes in SPIR-V. */
typedef enum glir_discard {
    GLIR_DISCARD_DEFAULT, /* kill; from SPIR-V 1.6 on demote, or in GL source terminate */
    GLIR_DISCARD_KILL,
    GLIR_DISCARD_TERMINATE,
    GLIR_DISCARD_DEMOTE,
} glir_discard;

/* Features to replace by plain code, for a consumer that lacks them. They combine with |. */
typedef enum glir_lowering {
    GLIR_LOWER_INTEL_INTEGER = 1,  /* the functions of GL_INTEL_shader_integer_functions2 */
    GLIR_LOWER_SUBGROUP_MASKS = 2, /* gl_SubgroupEqMask, gl_SubGroupEqMaskARB and their kin */
    GLIR_LOWER_COMPOSITES = 4,     /* dot(), mix(), matrix products: all that simpler ones can do */
} glir_lowering;

/* What the code tells a debugger. docs/debugging.md has the details. */
typedef enum glir_debug_info {
    GLIR_DEBUG_INFO_NONE,
    GLIR_DEBUG_INFO_LINES,     /* the source, its lines and the names of values, in core SPIR-V */
    GLIR_DEBUG_INFO_VARIABLES, /* NonSemantic.Shader.DebugInfo.100, with types and scopes */
    GLIR_DEBUG_INFO_VARIABLES_AND_SOURCE, /* the same, with the text of each file */
} glir_debug_info;

/* Every option starts as 0. */
typedef enum glir_option {
    GLIR_OPTION_INPUT,         /* a glir_input */
    GLIR_OPTION_OUTPUT,        /* a glir_output */
    GLIR_OPTION_TARGET,        /* a glir_target */
    GLIR_OPTION_SPIRV_VERSION, /* 10 to 16 for 1.0 to 1.6; 0 for the newest that the target takes */
    GLIR_OPTION_GLSL_VERSION,  /* such as 450, in place of the source's #version; 0 for none */
    GLIR_OPTION_GLSL_ES,       /* 1: that version is one of GLSL ES */
    GLIR_OPTION_WARNINGS,      /* a glir_warnings */
    GLIR_OPTION_OPTIMIZE,      /* 1: optimise the code */
    GLIR_OPTION_DEBUG_INFO,    /* a glir_debug_info */
    GLIR_OPTION_AUTO_LOCATIONS,     /* 1: number the inputs and outputs that have no location */
    GLIR_OPTION_AUTO_BINDINGS,      /* 1: number the resources that have no binding */
    GLIR_OPTION_DISCARD,            /* a glir_discard */
    GLIR_OPTION_LOWER,              /* a set of glir_lowering */
    GLIR_OPTION_SOURCE,             /* a glir_source */
    GLIR_OPTION_GLSL_COMPATIBILITY, /* 1: GLIR_OPTION_GLSL_VERSION is of that profile */
    GLIR_OPTION_REFLECT,            /* 1: a result lists its resources */
    GLIR_OPTION_COLOR,              /* 1: glir_result_log() has a terminal's colours */
    GLIR_OPTION_DISTINCT_BINDINGS,  /* 1: no two blocks, or ARB samplers, share one in the code */
    GLIR_OPTION_KEEP_BINDINGS,      /* 1: optimising drops no resource, even if nothing uses it */
    GLIR_OPTION_INVERT_Y,           /* 1: negate the y of gl_Position */
    GLIR_OPTION_NAN_CLAMP,          /* 1: min(), max() and clamp() pass over a NaN */
    GLIR_OPTION_DEFAULT_STAGE,      /* a glir_stage, which goes before the ending of a name */
    GLIR_OPTION_PEDANTIC,    /* 1: also warn of what the specification forbids and glslc takes */
    GLIR_OPTION_REMAP_DEPTH, /* 1: take the z of gl_Position from GL's -w..w to Vulkan's 0..w */
    GLIR_OPTION_STRIP_NAMES, /* 1: SPIR-V without debug information has no names either */
    GLIR_OPTION_AS_GLSLANG,  /* 1: where glslangValidator and glslc differ, do as the first does */
    GLIR_OPTION_DEFAULT_VERSION,  /* of a source that has no #version, such as 100; 0 for 110 */
    GLIR_OPTION_RELAXED_RULES,    /* 1: source for Vulkan goes by GL_EXT_vulkan_glsl_relaxed */
    GLIR_OPTION_HLSL_OFFSETS,     /* 1: a vector in a block is only aligned as its components are */
    GLIR_OPTION_RELAXED_ERRORS,   /* 1: only warn of a missing precision or #extension */
    GLIR_OPTION_BINDINGS_BY_KIND, /* 1: each glir_binding_kind is numbered apart from the others */
    GLIR_OPTION_UNIFORM_BASE,     /* the first location that GLIR_OPTION_AUTO_LOCATIONS gives one */
    GLIR_OPTION_MATCH_INPUTS,   /* 1: with GLIR_OPTION_AS_GLSLANG too, each input needs an output */
    GLIR_OPTION_KEEP_FUNCTIONS, /* 1: the code has functions that nothing calls, unless optimised */
} glir_option;

typedef enum glir_binding_kind {
    GLIR_BINDING_IMAGE,
    GLIR_BINDING_SAMPLER, /* `sampler` and `samplerShadow` */
    GLIR_BINDING_TEXTURE, /* with or without a sampler, and subpass inputs */
    GLIR_BINDING_UNIFORM_BLOCK,
    GLIR_BINDING_STORAGE_BLOCK,
    /* With no base of its own it has that of a texture, except with GLIR_OPTION_AS_GLSLANG. */
    GLIR_BINDING_COMBINED_SAMPLER,
    GLIR_BINDING_ACCELERATION_STRUCTURE,
} glir_binding_kind;

/* Where the members of a block are kept. */
typedef enum glir_backing {
    GLIR_BACKING_UNIFORM,
    GLIR_BACKING_BUFFER,
    GLIR_BACKING_PUSH_CONSTANT,
} glir_backing;

/* What the old shadow functions, such as shadow2D(), make of a comparison r. */
typedef enum glir_depth_mode {
    GLIR_DEPTH_MODE_LUMINANCE, /* (r, r, r, 1) */
    GLIR_DEPTH_MODE_INTENSITY, /* (r, r, r, r) */
    GLIR_DEPTH_MODE_ALPHA,     /* (0, 0, 0, r) */
    GLIR_DEPTH_MODE_RED,       /* (r, 0, 0, 1) */
} glir_depth_mode;

/* State of GL that changes what a GLSL program does, and that SPIR-V has no word for. */
typedef enum glir_state {
    GLIR_STATE_FLAT_COLORS,        /* 1: glShadeModel(GL_FLAT) */
    GLIR_STATE_TWO_SIDED_COLORS,   /* 1: GL_VERTEX_PROGRAM_TWO_SIDE */
    GLIR_STATE_UNCLAMPED_COLORS,   /* 1: GL_CLAMP_VERTEX_COLOR is off */
    GLIR_STATE_SPRITE_COORDINATES, /* a bit for each gl_TexCoord[] that gl_PointCoord replaces */
    GLIR_STATE_DRAW_BUFFERS,       /* how many gl_FragColor goes to; 0 counts as 1 */
    GLIR_STATE_DEPTH_MODE,         /* a glir_depth_mode, for all samplers */
    /* 1: outputs stay though nothing reads them, so no state of the fragments changes their code */
    GLIR_STATE_KEPT_OUTPUTS,
} glir_state;

/* What makes the fragments that a fragment shader runs for. */
typedef enum glir_fragment_source {
    GLIR_FRAGMENTS_OF_PRIMITIVES,
    /*
     * glBitmap(): the old varyings come from the built-in uniforms gl_RasterColor,
     * gl_RasterSecondaryColor, gl_RasterTexCoord[] and gl_RasterDistance.
     */
    GLIR_FRAGMENTS_OF_BITMAP,
    /*
     * glDrawPixels(): the same, but gl_Color is what the sampler2DRect gl_PixelImage has at
     * gl_FragCoord.xy * gl_PixelScale + gl_PixelBias.
     */
    GLIR_FRAGMENTS_OF_IMAGE,
} glir_fragment_source;

/* Choices for a program of GL that, unlike a glir_state, change its resources. */
typedef enum glir_program_option {
    GLIR_PROGRAM_FRAGMENT_SOURCE,  /* a glir_fragment_source; for SPIR-V */
    GLIR_PROGRAM_SHARED_AS_STD430, /* 1: `shared` and `packed` blocks are std430, not std140 */
} glir_program_option;

/* How much one call may take on before it refuses its source. docs/limits.md has the defaults. */
typedef enum glir_budget {
    GLIR_BUDGET_SOURCE_BYTES,  /* with all that is included, or linked */
    GLIR_BUDGET_NESTING,       /* allow 2 KiB of stack for each level, and 256 KiB at least */
    GLIR_BUDGET_MACRO_TOKENS,  /* that all expansions make */
    GLIR_BUDGET_INCLUDE_DEPTH, /* 0 forbids #include */
    GLIR_BUDGET_INCLUDES,
    GLIR_BUDGET_ERRORS,       /* that are reported, and as many warnings */
    GLIR_BUDGET_MEMORY_BYTES, /* for the work, not for the result */
    GLIR_BUDGET_STEPS, /* of the work that takes no memory: the two together bound the time */
} glir_budget;

typedef enum glir_status {
    GLIR_STATUS_SUCCESS,
    GLIR_STATUS_BAD_SOURCE, /* the diagnostics say what is wrong */
    GLIR_STATUS_BAD_CALL,   /* such as a shader of no known stage; the diagnostics say which */
    GLIR_STATUS_OUT_OF_MEMORY,
} glir_status;

typedef enum glir_severity {
    GLIR_SEVERITY_ERROR,
    GLIR_SEVERITY_WARNING,
    GLIR_SEVERITY_NOTE, /* says more about the error or warning before it */
} glir_severity;

/* The library's version, such as "0.1.0". */
GLIR_API const char *glir_version(void);

/* ---- Contexts */

/* Returns NULL if memory runs out. */
GLIR_API glir_context *glir_context_create(void);
/* Also destroys the context's results. Takes NULL. */
GLIR_API void glir_context_destroy(glir_context *context);

/* Returns false, and changes nothing, if this release has no such option or value. */
GLIR_API bool glir_set_option(glir_context *context, glir_option option, int value);

/* Returns false, and changes nothing, if this release has no such budget or cannot keep to it. */
GLIR_API bool glir_set_budget(glir_context *context, glir_budget budget, size_t value);
/* 0 for an unknown one. */
GLIR_API size_t glir_get_budget(const glir_context *context, glir_budget budget);

/*
 * Is added to each binding of that kind that the source gives, and is the least that glir gives.
 * GLIR_STAGE_AUTO stands for all stages. Returns false for a kind, stage or base that is out of
 * range.
 */
GLIR_API bool glir_set_binding_base(glir_context *context, glir_stage stage, glir_binding_kind kind,
                                    unsigned base);

/*
 * These copy what they are given, and the last call for one thing holds. They return false, and
 * change nothing, for a value that is out of range, a name that cannot be one, or if memory runs
 * out.
 */

/* A base for the resources that the source puts into this set, in place of the one for all. */
GLIR_API bool glir_set_binding_base_in_set(glir_context *context, glir_stage stage,
                                           glir_binding_kind kind, unsigned set, unsigned base);
/* The descriptor set of the resources for which the source gives none. */
GLIR_API bool glir_set_default_set(glir_context *context, glir_stage stage, unsigned set);
/* The location that GLIR_OPTION_AUTO_LOCATIONS gives the uniform of this name. */
GLIR_API bool glir_set_uniform_location(glir_context *context, const char *name, unsigned location);
/* The entry point's name in SPIR-V, and the function of the source that it is. NULL is "main". */
GLIR_API bool glir_set_entry_point(glir_context *context, const char *name, const char *function);

/* With GLIR_OPTION_RELAXED_RULES: the block of the loose uniforms, gl_DefaultUniformBlock. */
GLIR_API bool glir_set_default_block(glir_context *context, const char *name, unsigned set,
                                     unsigned binding);
/* The same for the blocks of atomic counters, gl_AtomicCounterBlock_N. `name` is without the _N. */
GLIR_API bool glir_set_counter_blocks(glir_context *context, const char *name, unsigned set);
/* With that option too: changes the storage of any block of this name, even one of those. */
GLIR_API bool glir_set_block_backing(glir_context *context, const char *name, glir_backing backing);

/*
 * As if `#define name value` followed the #version of each source, but the last one for a name
 * holds. Further lines of the value are read as they stand. Returns false if the name has several.
 */
GLIR_API bool glir_define(glir_context *context, const char *name, const char *value);
/* Lines, such as "#undef NAME", to read in their turn among those. False if memory runs out. */
GLIR_API bool glir_add_preamble(glir_context *context, const char *text);

/*
 * Is asked for the file of each #include: `name` stood in angle brackets or in quotes, in the
 * source called `includer`. It answers with glir_include_provide() or glir_include_refuse(), which
 * copy what they are given. No answer means that there is no such file.
 */
typedef void glir_include_callback(void *user, glir_include *include, const char *name,
                                   const char *includer, bool angled);
GLIR_API void glir_set_include_callback(glir_context *context, glir_include_callback *callback,
                                        void *user);
GLIR_API void glir_include_provide(glir_include *include, const char *path, const char *text,
                                   size_t size);
GLIR_API void glir_include_refuse(glir_include *include, const char *reason);

/*
 * The driver's limits, by the names of the gl_Max... constants without the gl_, such as
 * "MaxDrawBuffers". glir_limit_name() returns NULL past the last one. Setting one returns false if
 * there is no such limit, or if glir cannot work with the value. Getting an unknown one gives 0.
 */
GLIR_API const char *glir_limit_name(size_t index);
GLIR_API bool glir_set_limit(glir_context *context, const char *name, int value);
GLIR_API int glir_get_limit(const glir_context *context, const char *name);

/*
 * The extensions that the driver has, with spaces between them, as glGetString() gives them. Those
 * that glir does not know are passed over. NULL, as at first, stands for all that glir knows.
 */
GLIR_API void glir_set_extensions(glir_context *context, const char *names);
/* One that glir knows. Returns NULL past the last one. */
GLIR_API const char *glir_extension_name(size_t index);

/* The passes that the IR goes through, in order. Both return NULL past the last one. */
GLIR_API const char *glir_pass_name(size_t index);
GLIR_API const char *glir_pass_summary(size_t index);
/* Adds the IR after this pass, or after "all", to glir_result_trace(). False: no such pass. */
GLIR_API bool glir_trace_pass(glir_context *context, const char *name);

/* ---- Compiling */

/*
 * Compiles `size` bytes, which need no terminator. `name` is for diagnostics and #include.
 * Returns NULL if memory runs out, and the functions below take that as a result that says so.
 */
GLIR_API glir_result *glir_compile(glir_context *context, glir_stage stage, const char *name,
                                   const char *source, size_t size);

/* ---- Linking */

/* Returns NULL if memory runs out. The context destroys those that are left. */
GLIR_API glir_program *glir_program_create(glir_context *context);
GLIR_API void glir_program_destroy(glir_program *program);

/* These return false if memory runs out. All but the first copy what they are given. */

/*
 * `object` is a result of GLIR_OUTPUT_OBJECT, and must live until the last glir_link(). That only
 * reads it, so it may be of another context, and in several programs on several threads at once.
 */
GLIR_API bool glir_program_attach(glir_program *program, const glir_result *object);
/* As glBindAttribLocation() and glBindFragDataLocationIndexed(). A layout in the source wins. */
GLIR_API bool glir_program_bind_attribute(glir_program *program, const char *name,
                                          unsigned location);
GLIR_API bool glir_program_bind_output(glir_program *program, const char *name, unsigned location,
                                       unsigned index);
/* As glTransformFeedbackVaryings(): into one buffer for each, or else interleaved. */
GLIR_API bool glir_program_capture(glir_program *program, const char *const *names, size_t count,
                                   bool separately);
/* As GL_PROGRAM_SEPARABLE. */
GLIR_API void glir_program_set_separable(glir_program *program, bool is_separable);
/*
 * Each starts as 0. No state moves a uniform or an attribute, so one reflection serves the links
 * for all states. Returns false, and changes nothing, if this release has no such state or value.
 */
GLIR_API bool glir_program_set_state(glir_program *program, glir_state state, unsigned value);
/* The same for an option. Each starts as 0. */
GLIR_API bool glir_program_set_option(glir_program *program, glir_program_option option,
                                      unsigned value);
/*
 * State too: what the old shadow functions give for the sampler at this uniform location, in place
 * of GLIR_STATE_DEPTH_MODE. `swizzle` has an r for the comparison, a 0 or a 1 for each of the four
 * components, as in "rrr1". Returns false, and changes nothing, if not or if memory runs out.
 */
GLIR_API bool glir_program_set_shadow_swizzle(glir_program *program, unsigned location,
                                              const char *swizzle);

/* As glLinkProgram(), with the options that the context has now. NULL is as for glir_compile(). */
GLIR_API glir_result *glir_link(glir_program *program);

/* ---- Results */

GLIR_API void glir_result_destroy(glir_result *result);

/* All that these return lives as long as the result. */
GLIR_API glir_status glir_result_status(const glir_result *result);
/* Aligned for 32-bit words, and followed by a NUL that is not counted. NULL after a failure. */
GLIR_API const void *glir_result_data(const glir_result *result);
GLIR_API size_t glir_result_size(const glir_result *result);
/* The same for one stage, which is how glir_link() gives it. NULL if there is no such stage. */
GLIR_API const void *glir_result_stage_data(const glir_result *result, glir_stage stage,
                                            size_t *size);

/*
 * What a stage says of itself, by its name in IR text: "max_vertices", "local_size_x". One without
 * a number, such as "in_triangles", is 1. Returns -1 if the stage does not say so. ARB code
 * also has its counts: "instructions", "temporaries", "parameters", "locals" and
 * "texture_indirections". TGSI has the first two, "constants", "shared_bytes" and "tokens".
 */
GLIR_API int glir_result_stage_property(const glir_result *result, glir_stage stage,
                                        const char *name);

/* All the diagnostics as glirc prints them, for an info log; may be empty. */
GLIR_API const char *glir_result_log(const glir_result *result);
/* The text that glir_trace_pass() asked for; may be empty. */
GLIR_API const char *glir_result_trace(const glir_result *result);
/* Returns NULL past the last one. */
GLIR_API const glir_diagnostic *glir_result_diagnostic(const glir_result *result, size_t index);

GLIR_API glir_severity glir_diagnostic_severity(const glir_diagnostic *diagnostic);
GLIR_API const char *glir_diagnostic_text(const glir_diagnostic *diagnostic);
/* The place, as #line directives have it. Lines and columns count from 1, columns in bytes. */
GLIR_API const char *glir_diagnostic_file(const glir_diagnostic *diagnostic);
GLIR_API unsigned glir_diagnostic_line(const glir_diagnostic *diagnostic);
GLIR_API unsigned glir_diagnostic_column(const glir_diagnostic *diagnostic);
/* The source line, or a part of a long one; `*caret` gets the offset of the place within it. */
GLIR_API const char *glir_diagnostic_excerpt(const glir_diagnostic *diagnostic, size_t *caret);

/* ---- Reflection, with GLIR_OPTION_REFLECT. docs/reflection.md has the details. */

/* The first eleven are those of glGetProgramInterfaceiv(). */
typedef enum glir_interface {
    GLIR_INTERFACE_UNIFORM,
    GLIR_INTERFACE_UNIFORM_BLOCK,
    GLIR_INTERFACE_ATOMIC_COUNTER_BUFFER,
    GLIR_INTERFACE_INPUT,
    GLIR_INTERFACE_OUTPUT,
    GLIR_INTERFACE_BUFFER_VARIABLE,
    GLIR_INTERFACE_STORAGE_BLOCK,
    GLIR_INTERFACE_FEEDBACK_VARYING,
    GLIR_INTERFACE_FEEDBACK_BUFFER,
    GLIR_INTERFACE_SUBROUTINE, /* these two have those of all stages */
    GLIR_INTERFACE_SUBROUTINE_UNIFORM,
    GLIR_INTERFACE_DEFAULT_BLOCK, /* where loose uniforms go for Vulkan */
    GLIR_INTERFACE_SPECIALIZATION_CONSTANT,
    GLIR_INTERFACE_UNUSED_UNIFORM, /* not active, but the source has reserved locations for it */
} glir_interface;

typedef enum glir_property {
    /* What GL says of a resource. */
    GLIR_PROPERTY_TYPE, /* a GLenum, such as GL_FLOAT_VEC4 */
    GLIR_PROPERTY_ARRAY_SIZE,
    GLIR_PROPERTY_STAGES, /* that use it: 1 << glir_stage for each */
    GLIR_PROPERTY_LOCATION,
    GLIR_PROPERTY_LOCATION_COMPONENT,
    GLIR_PROPERTY_LOCATION_INDEX,
    GLIR_PROPERTY_IS_PER_PATCH,
    GLIR_PROPERTY_BINDING,
    GLIR_PROPERTY_DATA_SIZE,
    GLIR_PROPERTY_BLOCK_INDEX,
    GLIR_PROPERTY_BUFFER_INDEX, /* of an atomic counter or a feedback varying */
    GLIR_PROPERTY_OFFSET,
    GLIR_PROPERTY_ARRAY_STRIDE,
    GLIR_PROPERTY_MATRIX_STRIDE,
    GLIR_PROPERTY_IS_ROW_MAJOR,
    GLIR_PROPERTY_TOP_LEVEL_ARRAY_SIZE,
    GLIR_PROPERTY_TOP_LEVEL_ARRAY_STRIDE,
    GLIR_PROPERTY_FEEDBACK_STRIDE,
    GLIR_PROPERTY_INDEX, /* of a subroutine; a specialization constant's id; push constants' bank */
    GLIR_PROPERTY_IS_BUILT_IN, /* for a uniform: it is fixed-function state */
    GLIR_PROPERTY_IS_PUSH_CONSTANT,
    /* Where it is in the code. */
    GLIR_PROPERTY_CODE_LOCATION,
    GLIR_PROPERTY_CODE_SET,
    GLIR_PROPERTY_CODE_BINDING,
    GLIR_PROPERTY_CODE_ELEMENT,
    GLIR_PROPERTY_CODE_OFFSET,
    GLIR_PROPERTY_CODE_ARRAY_STRIDE,
    GLIR_PROPERTY_CODE_MATRIX_STRIDE,
    GLIR_PROPERTY_CODE_VERTEX_LOCAL, /* the first program.local[] of a uniform in an ARB program */
    GLIR_PROPERTY_CODE_FRAGMENT_LOCAL,
    GLIR_PROPERTY_IS_PER_PRIMITIVE, /* 1 for such an input or output; the others do not have it */
    GLIR_PROPERTY_CODE_STREAM,      /* the vertex stream of a feedback varying in TGSI */
} glir_property;

/* Returns NULL past the last one. */
GLIR_API const glir_resource *glir_result_resource(const glir_result *result, glir_interface kind,
                                                   size_t index);
/*
 * Whether GL takes `name` for this resource: "a" and "a[2]" both name the array "a[0]". If so,
 * `*element` gets that index.
 */
GLIR_API bool glir_resource_is_named(const glir_resource *resource, const char *name,
                                     unsigned *element);

/* Empty for a buffer of atomic counters or of feedback. */
GLIR_API const char *glir_resource_name(const glir_resource *resource);
/* As GLSL spells it, without the array; or empty. */
GLIR_API const char *glir_resource_type_name(const glir_resource *resource);
/* -1 if the resource has no such property. */
GLIR_API int glir_resource_property(const glir_resource *resource, glir_property property);
/* Its first register or slot in that stage's TGSI, or -1 if it has none there. */
GLIR_API int glir_resource_slot(const glir_resource *resource, glir_stage stage);
/* A block's or buffer's variables, or a subroutine uniform's subroutines, by index. Then -1. */
GLIR_API int glir_resource_member(const glir_resource *resource, size_t index);
/*
 * Column by column, with no gaps. A bool takes 32 bits, and a type of fewer is widened to them.
 * NULL if the source gives none.
 */
GLIR_API const void *glir_resource_initial_value(const glir_resource *resource, size_t *size);

#ifdef __cplusplus
}
#endif

#endif
