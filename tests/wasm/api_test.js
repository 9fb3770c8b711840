// compile() and link() as a caller sees them. same_test.js holds their output against glirc's.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { compile, link, version } from 'glir';
import { load } from 'glir/load';

import { fragment, glirc, WASM, WHITE } from './support.js';

const SPIRV_MAGIC = 0x07230203;
const FRAG = { stage: 'frag' };
const INCLUDING = fragment('color = TINT;', '#include "lib/tint.glsl"');

test('the installed tarball compiles a shader', () => {
    const { spirv, ...rest } = compile(WHITE, FRAG);
    assert.ok(spirv instanceof Uint32Array);
    assert.equal(spirv[0], SPIRV_MAGIC);
    assert.deepEqual(rest, { ok: true, diagnostics: [], log: '' });
});

test('the module is under 400 KB gzipped', () => {
    const { length } = gzipSync(WASM);
    assert.ok(length < 400_000, `it has ${length} bytes`);
});

test('the package, the module and glirc have one version', () => {
    assert.equal(JSON.parse(readFileSync('node_modules/glir/package.json')).version, version);
    assert.ok(glirc(['--version']).output.includes(version));
});

test('load() takes a URL, bytes or a module', async () => {
    const url = new URL('node_modules/glir/glir.wasm', import.meta.url);
    for (const where of [undefined, url, url.href, WASM, new WebAssembly.Module(WASM)])
        assert.deepEqual((await load(where)).compile(WHITE, FRAG), compile(WHITE, FRAG));
    await assert.rejects(load(new Uint8Array(8)), WebAssembly.CompileError);
});

test('the stage comes from the option, a pragma or the name', () => {
    const { spirv } = compile(WHITE, FRAG);
    assert.deepEqual(compile(WHITE, { name: 'white.frag' }).spirv, spirv);
    assert.deepEqual(compile(WHITE.replace('\n', '\n#pragma shader_stage(fragment)\n')).spirv, spirv);
});

test('a diagnostic has its place, in text that is not ASCII too', () => {
    const excerpt = 'void main() { /* é😀 */ color = nothing; }';
    const source = fragment('/* é😀 */ color = nothing;');
    const result = compile(source, { name: 'größe.frag' });
    const [{ message, ...place }, ...others] = result.diagnostics;
    const caret = excerpt.indexOf('nothing');
    const column = Buffer.byteLength(excerpt.slice(0, caret)) + 1;
    assert.match(message, /nothing/);
    assert.deepEqual(place, { severity: 'error', file: 'größe.frag', line: 4, column, excerpt, caret });
    assert.deepEqual([result.ok, result.spirv, others], [false, undefined, []]);
    assert.deepEqual(compile(Buffer.from(source), { name: 'größe.frag' }), result);
});

test('a warning comes with the code', () => {
    const { ok, diagnostics } = compile(fragment('', '#extension GL_no_such : enable'), FRAG);
    assert.deepEqual([ok, diagnostics.map(({ severity }) => severity)], [true, ['warning']]);
});

test('the IR reads back, and is there even if the backend refuses', () => {
    const { ir, spirv } = compile(WHITE, { ...FRAG, ir: true });
    assert.deepEqual(compile(ir, { input: 'ir' }).spirv, spirv);

    const endless = '#version 120\nuniform float u; void main() { while (gl_FragColor.x < u) gl_FragColor++; }';
    const refused = compile(endless, { ...FRAG, target: 'arb', ir: true });
    assert.equal(refused.ok, false);
    assert.match(refused.ir, /\(loop/);
});

test('a call fails if any output that it asks for does', () => {
    const options = { ...FRAG, output: 'preprocessed' };
    assert.equal(compile(fragment('nothing;'), options).ok, true);
    assert.match(compile(fragment('nothing;'), { ...options, ir: true }).log, /error: .*nothing/);
});

test('entryPoint names main() in SPIR-V', () => {
    const { spirv } = compile(WHITE, { ...FRAG, entryPoint: 'shade' });
    assert.ok(Buffer.from(spirv.buffer).includes('shade\0'));
});

test('stripNames leaves the names out', () => {
    const hasName = (stripNames) =>
        Buffer.from(compile(WHITE, { ...FRAG, stripNames }).spirv.buffer).includes('color');
    assert.deepEqual([hasName(false), hasName(true)], [true, false]);
});

test('a table of includes is searched beside the includer, and then from its top', () => {
    const files = {
        'lib/tint.glsl': '#include "red.glsl"\n#include <red.glsl>\n#include "../lib/./last.glsl"',
        'lib/red.glsl': '#define NEAR 1',
        'red.glsl': Buffer.from('#define FAR 1'),
        'lib/last.glsl': '#define TINT vec4(NEAR * FAR)',
    };
    for (const includes of [files, new Map(Object.entries(files))])
        assert.deepEqual(compile(INCLUDING, { ...FRAG, includes }).spirv[0], SPIRV_MAGIC);
    assert.match(compile(INCLUDING, { ...FRAG, includes: {} }).log, /:3:\d+: error: .*lib\/tint.glsl/);
});

test('a callback is asked once for an include, and may name the file', () => {
    const questions = [];
    const includes = (...question) => {
        questions.push(question);
        return { name: 'elsewhere', source: '#define TINT vec4(1)\nfloat f = ;' };
    };
    const { diagnostics: [{ file, line }] } = compile(INCLUDING, { name: 'a.frag', includes, ir: true });
    assert.deepEqual(questions, [['lib/tint.glsl', 'a.frag', false]]);
    assert.deepEqual([file, line], ['elsewhere', 2]);
});

test('a callback may compile', () => {
    const includes = () => `#define TINT vec4(${compile(WHITE, FRAG).spirv[0]})`;
    assert.match(compile(INCLUDING, { ...FRAG, includes, ir: true }).ir, /vec4 1\.?1973/);
});

test('link() reports the faults of all shaders, and then its own', () => {
    const broken = ['a.vert', 'b.frag'].map((name) => ({ name, source: fragment('?') }));
    assert.deepEqual(link(broken).diagnostics.map(({ file }) => file), ['a.vert', 'b.frag']);

    const { ok, stages, log } = link([
        { stage: 'vert', source: '#version 330\nout vec2 uv; void main() { uv = vec2(0); }' },
        { stage: 'frag', source: '#version 330\nin vec4 uv; out vec4 c; void main() { c = uv; }' },
    ], { rules: 'gl' });
    assert.deepEqual([ok, stages], [false, undefined]);
    assert.match(log, /error: .*uv/);
});

const WRONG_OPTIONS = [
    [{ optimise: true }, /has no "optimise"; it takes .*optimize/],
    [{ optimize: 1 }, /options.optimize must be true or false, but is 1/],
    [{ stage: 'pixel' }, /options.stage must be one of "vert"/],
    [{ stage: undefined }, /stage is not known/],
    [{ target: 'toString' }, /options.target must be one of/],
    [{ target: 'arb', spirvVersion: '1.3' }, /needs a target that takes SPIR-V/],
    [{ target: 'arb', rules: 'vulkan' }, /only be compiled for Vulkan/],
    [{ glslVersion: '451' }, /no GLSL version 451/],
    [{ glslVersion: 'new' }, /such as "450"/],
    [{ name: 'a\0b' }, /without NUL/],
    [{ defines: ['A'] }, /an object or a Map/],
    [{ defines: { A: NaN } }, /options.defines.A/],
    [{ defines: { 'A\nB': 1 } }, /no macro can be called/],
    [{ limits: { MaxNothing: 1 } }, /no limit "MaxNothing"/],
    [{ budgets: { nesting: 257 } }, /from 0 to 256/],
    [{ bindingBases: { image: -1 } }, /bindingBases.image/],
    [{ defaultBlock: { name: 'B' } }, /defaultBlock.set/],
    [{ lower: ['all'] }, /options.lower\[0\]/],
    [{ separable: true }, /has no "separable"/],
    [{ includes: async () => '' }, /a compile cannot wait/],
    [{ includes: () => 3 }, /the result of options.includes/],
];
const WRONG_CALLS = [
    ...WRONG_OPTIONS.map(([options, message]) =>
        [() => compile(INCLUDING, { ...FRAG, ...options }), message]),
    [() => compile(), /the source must be/],
    [() => compile(WHITE, 'frag'), /options must be an object/],
    [() => link(WHITE), /shaders must be an array/],
    [() => link([]), /no shaders/],
    [() => link([FRAG]), /shaders\[0\].source/],
    [() => link([{ source: WHITE }], FRAG), /has no "stage"/],
];

for (const [call, message] of WRONG_CALLS)
    test(`a TypeError says ${message}`, () => assert.throws(call, { name: 'TypeError', message }));
