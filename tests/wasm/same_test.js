// The package gives what the native glirc gives: for each option, for folded constants, and for the
// corpora in $SHARED, of which it takes one shader in $EVERY.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { test } from 'node:test';

import { compile, link } from 'glir';

import { bytesOf, folderWith, fragment, glirc } from './support.js';

function assertSame(result, native, what) {
    assert.deepEqual([result.ok, result.log], [native.ok, native.log], what);
    assert.ok(bytesOf(result).equals(native.output), `${what}: the output differs`);
}

/** Gives the package's result. */
function compileBothWays(name, source, flags, options) {
    const result = compile(source, { name, ...options });
    assertSame(result, glirc([...flags, name, '-o', '-'], folderWith({ [name]: source })), name);
    return result;
}

const RESOURCES = fragment(
    `color = texture(sampler2D(t, s), vec2(0)) + imageLoad(i, ivec2(0)) + u + b;
     color.x = dot(color, u) + min(b.x, b.y);
     if (f < 0.0) discard;`,
    `layout(binding = 0) uniform texture2D t; layout(binding = 1) uniform sampler s;
     layout(binding = 2, rgba8) uniform image2D i; layout(binding = 3) uniform U { vec4 u; };
     layout(binding = 4) buffer B { float f; vec2 v; vec4 b; };
     layout(binding = 5) uniform sampler2D unused;`);
const LOOSE = fragment('color = u * atomicCounterIncrement(c);',
    'uniform vec4 u; layout(binding = 0) uniform atomic_uint c;');
const OLD = 'uniform vec4 u; void main() { gl_FragColor = u * gl_Color; }';
const WARNED = fragment('', '#extension GL_no_such : enable');
const POSITION = '#version 450\n#pragma shader_stage(vertex)\nvoid main() { gl_Position = vec4(1); }';
const RELAXED = ['-frelaxed-rules -fauto-bind-uniforms', { relaxedRules: true, autoBindings: true }];

// Flags, the option that stands for them, a shader to which they matter, and what else that needs.
const OPTIONS = [
    ...['1.1', '1.2', '1.3', '1.4'].map((number) =>
        [`--target-env=vulkan${number}`, { target: `vulkan${number}` }]),
    ...['opengl', 'arb', 'tgsi'].map((target) =>
        [`--target-env=${target}`, { target }, `#version 150 compatibility\n${OLD}`]),
    ['--source=gl', { rules: 'gl' }, OLD],
    ['--target-spv=spv1.4', { spirvVersion: '1.4' }],
    ['-std=460core', { glslVersion: '460 core' }],
    ['-std=310es', { glslVersion: '310 es' }, 'void main() {}'],
    ['-DA=2 -DB=vec4', { defines: { A: 2, B: 'vec4' } }, fragment('color = B(A);')],
    ['-w', { warnings: 'ignore' }, WARNED],
    ['-Werror', { warnings: 'error' }, WARNED],
    ['-pedantic', { pedantic: true },
        fragment('f += 1.0;', 'layout(binding = 0) writeonly buffer B { float f; };')],
    ['-O', { optimize: true }],
    ['-fpreserve-bindings', { keepBindings: true }, RESOURCES, ['-O', { optimize: true }]],
    ['-g', { debugInfo: 'lines' }, fragment('/* é😀 */')],
    ['-gV', { debugInfo: 'variables' }],
    ['-gVS', { debugInfo: 'variables-and-source' }],
    ['-fauto-map-locations', { autoLocations: true }, fragment('color = v;', 'in vec4 v;')],
    ['-fauto-bind-uniforms', { autoBindings: true }, fragment('color = u;', 'uniform U { vec4 u; };')],
    ...Object.entries({
        image: 'image', sampler: 'sampler', texture: 'texture', ubo: 'uniformBlock', ssbo: 'storageBlock',
    }).map(([word, kind]) => [`-f${word}-binding-base 10`, { bindingBases: { [kind]: 10 } }]),
    ['-finvert-y', { invertY: true }, POSITION],
    ['-fremap-depth', { remapDepth: true }, POSITION],
    ['-fnan-clamp', { nanClamp: true }],
    ['-fhlsl-offsets', { hlslOffsets: true }],
    ['--discard=demote', { discard: 'demote' }],
    ['--lower=composites', { lower: ['composites'] }],
    [...RELAXED, LOOSE],
    ['-fdefault-uniform-block D 1 2', { defaultBlock: { name: 'D', set: 1, binding: 2 } }, LOOSE, RELAXED],
    ['-fatomic-counter-block C 3', { counterBlocks: { name: 'C', set: 3 } }, LOOSE, RELAXED],
    ['-fblock-backing U buffer', { blockBackings: { U: 'buffer' } }, RESOURCES, RELAXED],
    [['-flimit=MaxDrawBuffers 3'], { limits: { MaxDrawBuffers: 3 } },
        fragment('color.x = gl_MaxDrawBuffers;')],
    ['--extensions=GL_ARB_gpu_shader5', { extensions: ['GL_ARB_gpu_shader5'] },
        fragment('', '#extension GL_EXT_multiview : require')],
    ['--budget=nesting=2', { budgets: { nesting: 2 } }],
    ['--budget=source-bytes=9', { budgets: { sourceBytes: 9 } }],
    ['-E', { output: 'preprocessed' }],
    ['-fsyntax-only', { output: 'check' }],
    ['--print-ssa', { output: 'ssa' }],
    ['--print-ir=dot', { output: 'dot' }],
];
const wordsOf = (flags) => Array.isArray(flags) ? flags : flags.split(' ');

for (const [flags, option, source = RESOURCES, [moreFlags, more] = [[], {}]] of OPTIONS) {
    test(`${JSON.stringify(option)} is ${flags}`, () => {
        const words = [...wordsOf(moreFlags), ...wordsOf(flags)];
        const result = compileBothWays('a.frag', source, words, { ...more, ...option });
        assert.notDeepEqual(result, compile(source, { name: 'a.frag', ...more }));
    });
}

test('the IR and the reflection are the same', () => {
    const folder = folderWith({ 'a.frag': RESOURCES });
    const { ir, reflection } = compile(RESOURCES, { name: 'a.frag', ir: true, reflect: true });
    assert.equal(ir, glirc(['--print-ir', '--reflect=a.json', 'a.frag'], folder).output.toString());
    assert.deepEqual(reflection, JSON.parse(readFileSync(join(folder, 'a.json'))));
});

const PROGRAM = {
    'a.vert': `#version 120\nattribute vec4 place; varying vec4 tint, spare; vec4 twice(vec4 v);
               void main() { gl_Position = twice(place); tint = spare = place; }`,
    'b.vert': '#version 120\nuniform float two = 2.0; vec4 twice(vec4 v) { return two * v; }',
    'c.frag': '#version 130\nin vec4 tint; out vec4 color; void main() { color = tint; }',
};
const LINKS = [
    ['--bind-attribute=place=3 --bind-output=color=0,1', 'spv',
        { attributeLocations: { place: 3 }, outputLocations: { color: { location: 0, index: 1 } } }],
    ['--capture=tint --capture=spare --capture-separately --bind-output=color=2', 'spv',
        { capture: ['tint', 'spare'], captureSeparately: true, outputLocations: { color: 2 } }],
    ['--separable -O', 'spv', { separable: true, optimize: true }],
    ['--target-env=arb', 'arb', { target: 'arb' }],
    ['--target-env=tgsi', 'tgsi', { target: 'tgsi' }],
];

for (const [flags, ending, options] of LINKS) {
    test(`link() is --link ${flags}`, () => {
        const folder = folderWith(PROGRAM);
        const read = (name) => readFileSync(join(folder, name));
        const words = ['--link', '--source=gl', '-w', ...wordsOf(flags), ...Object.keys(PROGRAM), '-o', '.'];
        assert.equal(glirc([...words, '--reflect=a.json'], folder).log, '');
        assert.equal(glirc([...words, '--print-ir'], folder).log, '');

        const shaders = Object.entries(PROGRAM).map(([name, source]) => ({ name, source }));
        const { stages, reflection } = link(shaders, { rules: 'gl', reflect: true, ir: true, ...options });
        assert.deepEqual(Object.keys(stages), ['vert', 'frag']);
        assert.deepEqual(reflection, JSON.parse(read('a.json')));
        for (const [stage, code] of Object.entries(stages)) {
            assert.deepEqual(bytesOf(code), read(`${stage}.${ending}`));
            assert.equal(code.ir, read(`${stage}.ir`).toString());
        }
    });
}

const FOLDED = [
    'sin(X)', 'cos(X)', 'tan(X)', 'atan(X, 0.7)', 'asin(fract(X))', 'tanh(X)', 'pow(abs(X), 0.37)',
    'pow(1.0001, X / 1e9)', 'exp(80.0 * sin(X))', 'exp2(120.0 * cos(X))', 'log(abs(X))',
    'inversesqrt(abs(X))', 'float(sqrt(abs(double(X))) * 3.1lf + 0.1lf)',
];

for (const call of FOLDED) {
    test(`${call} folds to the same bits`, () => {
        const values = Array.from({ length: 300 }, (_, i) => ((-1.19) ** (i - 150)).toExponential(8));
        // In a constant it is the front end that folds, and through a variable the optimiser.
        const body = values.map((value, i) => i % 4 < 2
            ? `results[${i}] = ${call.replaceAll('X', value)};`
            : `{ float X = ${value}; results[${i}] = ${call}; }`);
        const source = fragment(body.join('\n'), 'layout(binding = 0) buffer B { float results[]; };');
        assert.ok(compileBothWays('a.frag', source, ['-O'], { optimize: true }).ok);
        const { text } = compile(source, { stage: 'frag', optimize: true, output: 'ssa' });
        assert.equal(/%\d+ = (?!access ).*/.exec(text)?.[0], undefined, 'is left for run time');
    });
}

// Each is a group of a folder's manifest, or all of that.
const CORPORA = [['valid', 'vulkan'], ['valid', 'effects'], ['modern']];
const OPTION_OF_FLAG = { '-fauto-map-locations': 'autoLocations', '-fauto-bind-uniforms': 'autoBindings' };

function rowsOf(manifest) {
    const [names, ...rows] =
        readFileSync(manifest, 'utf8').split('\n').filter(Boolean).map((line) => line.split('\t'));
    return rows.map((row) => Object.fromEntries(names.map((name, i) => [name, row[i]])));
}

/** Gives whether it compiled. */
function compareRow(root, { path, targets, flags }) {
    const name = join(root, path);
    const words = flags.split(' ').filter(Boolean);
    const result = compile(readFileSync(name), {
        name,
        target: targets,
        optimize: true,
        includes(file, includer) {
            const found = resolve(dirname(includer), file);
            return { name: found, source: readFileSync(found) };
        },
        ...Object.fromEntries(words.map((flag) => [OPTION_OF_FLAG[flag] ?? flag, true])),
    });
    assertSame(result, glirc([`--target-env=${targets}`, '-O', ...words, name, '-o', '-']), path);
    return result.ok;
}

for (const [folder, group] of CORPORA) {
    const corpus = group ?? folder;
    test(`the corpus ${corpus} gives the same bytes at -O`, (t) => {
        const root = join(process.env.SHARED, 'corpus', folder);
        const rows = rowsOf(join(root, 'manifest.tsv'))
            .filter((row) => !group || row.group === group)
            .filter((row, i) => i % process.env.EVERY === 0);
        const compiled = rows.filter((row) => compareRow(root, row)).length;
        assert.ok(compiled > 0);
        t.diagnostic(`${corpus}: ${compiled} modules and ${rows.length - compiled} refusals alike`);
    });
}
