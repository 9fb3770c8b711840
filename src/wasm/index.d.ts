/** As the endings of files, and as reflection names them. */
export type Stage =
    | 'vert' | 'tesc' | 'tese' | 'geom' | 'frag' | 'comp' | 'task' | 'mesh'
    | 'rgen' | 'rint' | 'rahit' | 'rchit' | 'rmiss' | 'rcall';

export type SpirvTarget =
    'vulkan1.0' | 'vulkan1.1' | 'vulkan1.2' | 'vulkan1.3' | 'vulkan1.4' | 'opengl';
export type Target = SpirvTarget | 'arb' | 'tgsi';

/** `check` makes nothing and needs no main(). `dot` is the IR as a Graphviz graph. */
export type LinkOutput = 'code' | 'check' | 'ssa' | 'dot';
export type Output = LinkOutput | 'preprocessed';

/** Text, or its bytes in UTF-8. */
export type Source = string | Uint8Array;
export type Table<Value> = Readonly<Record<string, Value>> | ReadonlyMap<string, Value>;

/**
 * Gives the file of an #include, or nothing if there is none. A `name` in the answer goes into
 * diagnostics, and is the `includer` of that file's own includes. In one call of compile() or
 * link(), the same question is asked only once.
 */
export type IncludeCallback = (name: string, includer: string, angled: boolean) =>
    Source | { name: string; source: Source } | null | undefined;

/** The type parameters follow from the options, and give the result its type. */
export interface Options<T extends Target = Target, I extends boolean = boolean,
                         R extends boolean = boolean> {
    /** By default `vulkan1.0`. */
    target?: T;
    /** Also give the IR, as text. */
    ir?: I;
    /** Also give the reflection. */
    reflect?: R;

    /** What the source is written to, by default the target's rules. `gl` takes every version. */
    rules?: 'vulkan' | 'gl';
    /** Such as `450`, `150 compatibility` or `310 es`, in place of the source's #version. */
    glslVersion?: string;
    /** A number is written as JavaScript prints it, so give the float 1.0 as a string. */
    defines?: Table<string | number>;
    /** Files by path, where "file" is first looked for beside its includer; or a function. */
    includes?: Table<Source> | IncludeCallback;
    warnings?: 'report' | 'ignore' | 'error';
    /** Also warn of what the specification forbids and glslc takes. */
    pedantic?: boolean;
    /** For Vulkan, take loose uniforms, atomic counters and gl_VertexID. */
    relaxedRules?: boolean;
    /** With `relaxedRules`: the block that gets the loose uniforms. */
    defaultBlock?: { name: string; set: number; binding: number };
    /** With `relaxedRules`: those that get the atomic counters. */
    counterBlocks?: { name: string; set: number };
    /** With `relaxedRules`: where the blocks of these names are kept. */
    blockBackings?: Table<'uniform' | 'buffer' | 'push_constant'>;

    /** By default the newest that the target takes. */
    spirvVersion?: '1.0' | '1.1' | '1.2' | '1.3' | '1.4' | '1.5' | '1.6';
    optimize?: boolean;
    /** The last three are glirc's -g, -gV and -gVS. */
    debugInfo?: 'none' | 'lines' | 'variables' | 'variables-and-source';
    /** Leave names out of SPIR-V that has no debug information. */
    stripNames?: boolean;
    /** The name that main() has in SPIR-V. */
    entryPoint?: string;
    /** Number the inputs and outputs that have no location. */
    autoLocations?: boolean;
    /** Number the resources that have no binding. */
    autoBindings?: boolean;
    /** Are added to the bindings of each kind. */
    bindingBases?: Partial<
        Record<'image' | 'sampler' | 'texture' | 'uniformBlock' | 'storageBlock', number>>;
    /** Keep unused resources when optimising. */
    keepBindings?: boolean;
    /** Negate the y of gl_Position. */
    invertY?: boolean;
    /** Take the z of gl_Position from GL's -w..w to Vulkan's 0..w. */
    remapDepth?: boolean;
    /** Have min(), max() and clamp() pass over a NaN. */
    nanClamp?: boolean;
    /** Align a vector in a block as its components are. */
    hlslOffsets?: boolean;
    /** What `discard` becomes in SPIR-V. */
    discard?: 'kill' | 'terminate' | 'demote';
    /** Features to replace by plain code. */
    lower?: readonly ('intel-integer' | 'subgroup-masks' | 'composites')[];

    /** The driver's limits, by names such as `MaxDrawBuffers`. */
    limits?: Table<number>;
    /** Offer only these extensions. */
    extensions?: readonly string[];
    /** How much a call may take on before it refuses its source. */
    budgets?: Partial<Record<
        | 'sourceBytes' | 'nesting' | 'macroTokens' | 'includeDepth' | 'includes' | 'errors'
        | 'memoryBytes' | 'steps', number>>;
}

export interface Identity {
    /** For diagnostics and #include. */
    name?: string;
    /** By default from `#pragma shader_stage(...)`, or else from the ending of `name`. */
    stage?: Stage;
}

export interface Shader extends Identity {
    source: Source;
}

export interface CompileOptions<T extends Target = Target, O extends Output = Output,
                                I extends boolean = boolean, R extends boolean = boolean>
    extends Options<T, I, R>, Identity {
    /** `ir` reads what the option `ir` gave. */
    input?: 'glsl' | 'ir';
    /** By default `code`. */
    output?: O;
}

export interface LinkOptions<T extends Target = Target, O extends LinkOutput = LinkOutput,
                             I extends boolean = boolean, R extends boolean = boolean>
    extends Options<T, I, R> {
    /** By default `code`. */
    output?: O;
    /** As glBindAttribLocation(). A layout in the source wins. */
    attributeLocations?: Table<number>;
    /** As glBindFragDataLocationIndexed(). */
    outputLocations?: Table<number | { location: number; index?: 0 | 1 }>;
    /** As glTransformFeedbackVaryings(). */
    capture?: readonly string[];
    /** Each into a buffer of its own. */
    captureSeparately?: boolean;
    /** As GL_PROGRAM_SEPARABLE. */
    separable?: boolean;
}

export interface Diagnostic {
    /** A note says more about the error or warning before it. */
    severity: 'error' | 'warning' | 'note';
    message: string;
    /** The place, as #line directives have it. Lines and columns count from 1. */
    file: string;
    line: number;
    /** In bytes of UTF-8, as glirc prints it. */
    column: number;
    /** The source line, or a part of a long one. */
    excerpt: string;
    /** The index of the place in `excerpt`. */
    caret: number;
}

type NumberKey =
    | 'gl_type' | 'array_size' | 'location' | 'location_component' | 'location_index' | 'binding'
    | 'data_size' | 'block_index' | 'buffer_index' | 'offset' | 'array_stride' | 'matrix_stride'
    | 'top_level_array_size' | 'top_level_array_stride' | 'feedback_stride' | 'index'
    | 'code_location' | 'code_set' | 'code_binding' | 'code_element' | 'code_offset'
    | 'code_array_stride' | 'code_matrix_stride' | 'code_vertex_local' | 'code_fragment_local'
    | 'code_stream';
type TruthKey =
    'is_per_patch' | 'is_per_primitive' | 'is_row_major' | 'is_built_in' | 'is_push_constant';

/** A key that does not apply is left out. */
export interface Resource
    extends Partial<Record<NumberKey, number>>, Partial<Record<TruthKey, true>> {
    name: string;
    type?: string;
    stages?: Stage[];
    members?: number[];
    initial_value?: (number | boolean | 'inf' | '-inf' | 'nan')[];
    code_slots?: Partial<Record<Stage, number>>;
}

type ResourceList =
    | 'uniforms' | 'uniform_blocks' | 'atomic_counter_buffers' | 'inputs' | 'outputs'
    | 'buffer_variables' | 'storage_blocks' | 'feedback_varyings' | 'feedback_buffers'
    | 'subroutines' | 'subroutine_uniforms' | 'default_blocks' | 'specialization_constants'
    | 'unused_uniforms';
type Count =
    | 'instructions' | 'temporaries' | 'parameters' | 'locals' | 'texture_indirections'
    | 'constants' | 'shared_bytes' | 'tokens';

/** What `glirc --reflect` writes. */
export interface Reflection extends Record<ResourceList, Resource[]> {
    glir_reflection: 1;
    target: 'vulkan' | 'opengl' | 'arb' | 'tgsi';
    stages: Stage[];
    /** For ARB and TGSI. */
    counts?: ({ stage: Stage } & Partial<Record<Count, number>>)[];
}

export interface Report {
    diagnostics: Diagnostic[];
    /** The same, as glirc prints them. */
    log: string;
}

export interface Failure extends Report {
    ok: false;
}

type Made<T extends Target, O extends Output> =
    O extends 'check' ? { spirv?: undefined; text?: undefined }
    : O extends 'code' ? (T extends SpirvTarget ? Spirv : Text)
    : Text;
type Spirv = { spirv: Uint32Array; text?: undefined };
type Text = { spirv?: undefined; text: string };
type IfAsked<Asked extends boolean, Part> = [Asked] extends [true] ? Part : Partial<Part>;

/** What is made of one shader, or of one stage of a program. */
export type Code<T extends Target = Target, O extends Output = Output, I extends boolean = boolean> =
    Made<T, O> & IfAsked<I, { ir: string }>;

export type Success<R extends boolean = boolean> =
    Report & { ok: true } & IfAsked<R, { reflection: Reflection }>;

/** A failure has the IR if that was asked for, and only the backend refused the shader. */
export type CompileResult<T extends Target = Target, O extends Output = Output,
                          I extends boolean = boolean, R extends boolean = boolean> =
    (Success<R> & Code<T, O, I>) | (Failure & { ir?: string });

export type LinkResult<T extends Target = Target, O extends LinkOutput = LinkOutput,
                       I extends boolean = boolean, R extends boolean = boolean> =
    (Success<R> & { stages: Partial<Record<Stage, Code<T, O, I>>> }) | Failure;

/**
 * Compiles one shader. A fault in it gives a result that is not `ok`.
 * @throws TypeError for a wrong call, such as an unknown option or a shader of no known stage.
 */
export function compile<T extends Target = 'vulkan1.0', O extends Output = 'code',
                        I extends boolean = false, R extends boolean = false>(
    source: Source, options?: CompileOptions<T, O, I, R>): CompileResult<T, O, I, R>;

/**
 * Compiles the shaders, and links them as glLinkProgram() does. A stage may have several.
 * @throws TypeError for a wrong call.
 */
export function link<T extends Target = 'vulkan1.0', O extends LinkOutput = 'code',
                     I extends boolean = false, R extends boolean = false>(
    shaders: readonly Shader[], options?: LinkOptions<T, O, I, R>): LinkResult<T, O, I, R>;

/** Such as "0.1.0". */
export const version: string;

export {};
