// The options: what each must be, and how a context or a program is told of it. The numbers are
// those of glir/glir.h, which never change.
import {
    boolean, count, expected, integer, listOf, numbered, oneOf, record, refuse, source, string,
    tableOf,
} from './checks.js';
import { checkIncludes, useIncludes } from './includes.js';
import { checked } from './instance.js';

export const OPTION = {
    input: 0, output: 1, target: 2, glslVersion: 4, es: 5, source: 13, compatibility: 14,
};
export const OUTPUT = { code: 0, check: 1, preprocessed: 2, ir: 3, dot: 4, object: 5, ssa: 7 };
export const TARGET = {
    'vulkan1.0': 0, 'vulkan1.1': 1, 'vulkan1.2': 2, 'vulkan1.3': 3, 'vulkan1.4': 3,
    opengl: 4, arb: 5, tgsi: 6,
};
/** By glir_stage, from 1. */
export const STAGES = [
    'vert', 'tesc', 'tese', 'geom', 'frag', 'comp', 'task', 'mesh',
    'rgen', 'rint', 'rahit', 'rchit', 'rmiss', 'rcall',
];
const SOURCE_GL_SPIRV = 3;
const BINDING_KINDS = ['image', 'sampler', 'texture', 'uniformBlock', 'storageBlock'];

// Calls take the engine's own stack too, which is small in a worker and cannot be made larger.
const MOST_NESTING = 256;
/** In the order of glir_budget. */
const BUDGETS = {
    sourceBytes: count, nesting: integer(0, MOST_NESTING), macroTokens: count, includeDepth: count,
    includes: count, errors: count, memoryBytes: count, steps: count,
};

function checkGlslVersion(value, where) {
    const [, number, profile] = /^([1-9]\d\d) ?(core|compatibility|es)?$/.exec(string(value, where))
        ?? expected('such as "450" or "310 es"', value, where);
    return { number: Number(number), profile };
}

function setGlslVersion({ c }, context, { number, profile }) {
    if (!c.glir_set_option(context, OPTION.glslVersion, number))
        refuse(`there is no GLSL version ${number}`);
    c.glir_set_option(context, OPTION.es, profile === 'es' || number === 100);
    c.glir_set_option(context, OPTION.compatibility, profile === 'compatibility');
}

const checkMacro = (value, where) => Number.isFinite(value) ? String(value) : string(value, where);

function define(instance, context, macros) {
    for (const [name, value] of macros) {
        if (!name || /[\r\n]/.test(name))
            refuse(`no macro can be called ${JSON.stringify(name)}`);
        checked(
            instance.c.glir_define(context, instance.lendString(name), instance.lendString(value)));
    }
}

function setLimits(instance, context, limits) {
    for (const [name, value] of limits) {
        if (!instance.c.glir_set_limit(context, instance.lendString(name), value))
            refuse(`there is no limit "${name}" that can be ${value}`);
    }
}

function setBudgets({ c }, context, budgets) {
    for (const [name, value] of Object.entries(budgets)) {
        if (!c.glir_set_budget(context, Object.keys(BUDGETS).indexOf(name), value))
            refuse(`the budget ${name} cannot be ${value}`);
    }
}

function setBindingBases({ c }, context, bases) {
    for (const [kind, base] of Object.entries(bases)) {
        if (!c.glir_set_binding_base(context, 0, BINDING_KINDS.indexOf(kind), base))
            refuse(`the binding base ${kind} cannot be ${base}`);
    }
}

function setEntryPoint(instance, context, name) {
    if (!instance.c.glir_set_entry_point(context, instance.lendString(name), 0))
        refuse(`no entry point can be called ${JSON.stringify(name)}`);
}

function setExtensions(instance, context, names) {
    instance.c.glir_set_extensions(context, instance.lendString(names.join(' ')));
}

function setDefaultBlock(instance, context, { name, set, binding }) {
    if (!instance.c.glir_set_default_block(context, instance.lendString(name), set, binding))
        refuse(`the default block cannot be "${name}", in set ${set} at binding ${binding}`);
}

function setCounterBlocks(instance, context, { name, set }) {
    if (!instance.c.glir_set_counter_blocks(context, instance.lendString(name), set))
        refuse(`the blocks of counters cannot be "${name}", in set ${set}`);
}

function setBackings(instance, context, backings) {
    for (const [name, backing] of backings) {
        if (!instance.c.glir_set_block_backing(context, instance.lendString(name), backing))
            refuse(`no block can be called "${name}"`);
    }
}

const checkLowerings = (value, where) =>
    listOf(oneOf({ 'intel-integer': 1, 'subgroup-masks': 2, composites: 4 }))(value, where)
        .reduce((all, one) => all | one, 0);

const checkOutputBinding = (value, where) => typeof value === 'number'
    ? { location: count(value, where) }
    : record({ location: count, index: integer(0, 1) }, ['location'])(value, where);

/** A row for a glir_option. */
const plain = (option, check) =>
    ({ check, apply: ({ c }, context, value) => c.glir_set_option(context, option, value) });

// A row with no `apply` is read by calls.js, or by createProgram().
const COMMON = {
    target: plain(OPTION.target, oneOf(TARGET)),
    spirvVersion: plain(3, numbered(['1.0', '1.1', '1.2', '1.3', '1.4', '1.5', '1.6'], 10)),
    warnings: plain(6, numbered(['report', 'ignore', 'error'])),
    optimize: plain(7, boolean),
    debugInfo: plain(8, numbered(['none', 'lines', 'variables', 'variables-and-source'])),
    autoLocations: plain(9, boolean),
    autoBindings: plain(10, boolean),
    discard: plain(11, numbered(['kill', 'terminate', 'demote'], 1)),
    lower: plain(12, checkLowerings),
    rules: plain(OPTION.source, numbered(['vulkan', 'gl'], 1)),
    reflect: plain(15, boolean),
    keepBindings: plain(18, boolean),
    invertY: plain(19, boolean),
    nanClamp: plain(20, boolean),
    pedantic: plain(22, boolean),
    remapDepth: plain(23, boolean),
    stripNames: plain(24, boolean),
    relaxedRules: plain(27, boolean),
    hlslOffsets: plain(28, boolean),
    glslVersion: { check: checkGlslVersion, apply: setGlslVersion },
    defines: { check: tableOf(checkMacro), apply: define },
    includes: { check: checkIncludes, apply: useIncludes },
    entryPoint: { check: string, apply: setEntryPoint },
    bindingBases: {
        check: record(Object.fromEntries(BINDING_KINDS.map((kind) => [kind, count]))),
        apply: setBindingBases,
    },
    defaultBlock: {
        check: record({ name: string, set: count, binding: count }, ['name', 'set', 'binding']),
        apply: setDefaultBlock,
    },
    counterBlocks: {
        check: record({ name: string, set: count }, ['name', 'set']),
        apply: setCounterBlocks,
    },
    blockBackings: {
        check: tableOf(numbered(['uniform', 'buffer', 'push_constant'])),
        apply: setBackings,
    },
    limits: { check: tableOf(integer(-(2 ** 31), 2 ** 31 - 1)), apply: setLimits },
    extensions: { check: listOf(string), apply: setExtensions },
    budgets: { check: record(BUDGETS), apply: setBudgets },
    ir: { check: boolean },
};

const outputs = (...names) => oneOf(Object.fromEntries(names.map((name) => [name, OUTPUT[name]])));
const SHADER = { name: string, stage: numbered(STAGES, 1) };
const common = Object.fromEntries(Object.entries(COMMON).map(([name, row]) => [name, row.check]));

export const checkShaders = listOf(record({ source, ...SHADER }, ['source']));
export const checkCompileOptions = record({
    ...SHADER,
    ...common,
    input: numbered(['glsl', 'ir']),
    output: outputs('code', 'check', 'preprocessed', 'ssa', 'dot'),
});
export const checkLinkOptions = record({
    ...common,
    output: outputs('code', 'check', 'ssa', 'dot'),
    attributeLocations: tableOf(count),
    outputLocations: tableOf(checkOutputBinding),
    capture: listOf(string),
    captureSeparately: boolean,
    separable: boolean,
});

/** Here and below, `options` have been checked. */
export function createContext(instance, options) {
    if (options.spirvVersion && options.target >= TARGET.arb)
        refuse('options.spirvVersion needs a target that takes SPIR-V');
    const context = checked(instance.c.glir_context_create());
    // As with glirc, source for OpenGL is by default what glslc would take.
    if (options.target === TARGET.opengl)
        instance.c.glir_set_option(context, OPTION.source, SOURCE_GL_SPIRV);
    for (const [name, value] of Object.entries(options))
        COMMON[name]?.apply?.(instance, context, value);
    return context;
}

export function createProgram(instance, context, options) {
    const { c } = instance;
    const program = checked(c.glir_program_create(context));
    for (const [name, location] of options.attributeLocations ?? [])
        checked(c.glir_program_bind_attribute(program, instance.lendString(name), location));
    for (const [name, { location, index = 0 }] of options.outputLocations ?? [])
        checked(c.glir_program_bind_output(program, instance.lendString(name), location, index));
    const names = (options.capture ?? []).map((name) => instance.lendString(name));
    checked(c.glir_program_capture(
        program, instance.lendWords(names), names.length, options.captureSeparately ?? 0));
    c.glir_program_set_separable(program, options.separable ?? 0);
    return program;
}
