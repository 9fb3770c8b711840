// Shaders that nest as deep as glir lets them, for Node and for a browser's worker. Each call in the
// module also takes of the engine's stack, which the package cannot choose.
const around = (before, core, after) => (depth) =>
    before.repeat(depth) + core + after.repeat(depth);
const inMain = (statement) => (depth) => `void main() { float x = u; ${statement(depth)} }`;
const asValue = (expression) => inMain((depth) => `gl_FragColor = vec4(${expression(depth)});`);
const asControl = (before, after) => inMain(around(before, 'gl_FragColor += x;', after));

function callChain(depth) {
    const callers = Array.from({ length: depth }, (_, i) =>
        `float f${i + 1}(float x) { if (x < u) x = f${i}(x); return x; }`);
    return `float f0(float x) { return x * x; } ${callers.join('\n')}
            void main() { gl_FragColor = vec4(f${depth}(v)); }`;
}

const SHAPES = {
    'sums': asValue(around('x + (', 'x', ')')),
    'negations': asValue(around('- ', 'x', '')),
    'built-in calls': asValue(around('sin(', 'x', ')')),
    'constructors': asValue(around('vec2(', 'x', ').y')),
    'conditionals': asValue(around('x < v ? (', 'x', ') : u')),
    'logic': asValue(around('x < v && (', 'x < u', ')')),
    'indices': asValue(around('a[', '0', ']')),
    'assignments': asValue(around('x = ', 'v', '')),
    'macro arguments': asValue(around('SAME(', 'x', ')')),
    'blocks': asControl('{', '}'),
    'ifs': asControl('if (x++ < v) {', '}'),
    'loops': asControl('for (int i = 0; i < 1; i++) {', '}'),
    'switches': asControl('switch (a[0]) { case 1:', '}'),
    '#if': (depth) => `#if ${around('1 + (', '1', ')')(depth)}\n#endif\nvoid main() {}`,
};
const HEAD = '#version 130\n#define SAME(x) x\nuniform float u; uniform int a[2]; in float v;\n';
const BASE = { stage: 'frag', rules: 'gl' };
const BACK_ENDS = [
    { ir: true, debugInfo: 'variables' }, { optimize: true }, { output: 'dot' },
    { target: 'arb' }, { target: 'tgsi', optimize: true },
];
const FAR_TOO_DEEP = 20_000;

function deepestTaken(compile, shape) {
    let taken = 0, refused = FAR_TOO_DEEP;
    while (refused - taken > 1) {
        const depth = Math.min(2 * taken + 64, (taken + refused) >> 1);
        if (compile(HEAD + shape(depth), { ...BASE, output: 'check' }).ok)
            taken = depth;
        else
            refused = depth;
    }
    return taken;
}

/** Gives a line for each fault. A stack that runs out throws. */
export function faultsInNesting(compile) {
    const faults = [];
    // The legacy backends may refuse, as long as they do it with a diagnostic.
    const compileForAll = (name, source) => {
        for (const options of BACK_ENDS) {
            const { ok, log } = compile(HEAD + source, { ...BASE, ...options });
            if (!ok && !(options.target && /^<source>:\d+:\d+: error: /m.test(log)))
                faults.push(`${name}, ${JSON.stringify(options)}: ${log}`);
        }
    };
    for (const [name, shape] of Object.entries(SHAPES)) {
        const { log } = compile(HEAD + shape(FAR_TOO_DEEP), BASE);
        if (!/^<source>:4:\d+: error: .*(nested|macro)/.test(log))
            faults.push(`${name}, too deep: ${log.slice(0, 200)}`);
        const depth = deepestTaken(compile, shape);
        if (depth < 64)
            faults.push(`${name}: only ${depth} deep`);
        compileForAll(name, shape(depth));
    }
    for (const depth of [80, 250, 330, 2000])
        compileForAll(`${depth} calls`, callChain(depth));
    return faults;
}
