// The module's memory and stack: neither runs out or is spoilt, whatever a call does.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { load } from 'glir/load';

import { faultsInNesting } from './nesting.js';
import { fragment, WHITE } from './support.js';

const FRAG = { stage: 'frag' };
const INCLUDING = fragment('color = vec4(1.0);', '#include "a"');

/** The package keeps its instance to itself, so it is caught as it is made. */
async function loadWatched() {
    const { instantiate } = WebAssembly;
    let instance;
    WebAssembly.instantiate = async (...values) => (instance = await instantiate(...values));
    const glir = await load();
    WebAssembly.instantiate = instantiate;
    return { ...glir, exports: instance.exports };
}

test('many calls take no more memory than a few', async () => {
    const { compile, link, exports } = await loadWatched();
    const options = { ir: true, reflect: true, optimize: true, defines: { A: 1 }, includes: { a: '' } };
    // A leak of a few bytes a call would not make the memory grow, but it moves a large block up.
    const endOfHeapAfter = (rounds) => {
        for (let i = 0; i < rounds; i++) {
            assert.ok(compile(INCLUDING, { ...FRAG, ...options }).ok);
            assert.ok(!compile('#version 450\n#include "none"', { ...FRAG, ...options }).ok);
            assert.ok(!compile(WHITE, { ...FRAG, budgets: { nesting: 1, memoryBytes: 1 } }).ok);
            assert.ok(link([{ ...FRAG, source: INCLUDING }], options).ok);
        }
        const block = exports.malloc(1 << 20);
        exports.free(block);
        return [block, exports.stackSave()];
    };
    assert.deepEqual(endOfHeapAfter(5), endOfHeapAfter(500));
});

test('memory that grows within a call spoils neither that result nor an earlier one', async () => {
    const { compile, exports } = await loadWatched();
    const first = compile(WHITE, FRAG);
    const words = [...first.spirv];
    const size = exports.memory.buffer.byteLength;
    const grown = compile(INCLUDING, { ...FRAG, includes: () => `/*${' '.repeat(size)}*/` });
    assert.ok(exports.memory.buffer.byteLength > size);
    assert.deepEqual([...first.spirv], words);
    assert.deepEqual(grown.spirv, compile(INCLUDING, { ...FRAG, includes: { a: '' } }).spirv);
});

test('a shader that leaves its instance too large to keep is not the last', async () => {
    const { compile } = await load();
    const { spirv } = compile(WHITE + ' '.repeat(70 << 20), FRAG);
    assert.equal(spirv.length, compile(WHITE, FRAG).spirv.length);
});

test('the call after a trap or an exception works', async () => {
    const { compile, exports } = await loadWatched();
    const expected = compile(WHITE, FRAG);
    // With next to no stack left, the module traps.
    exports.stackRestore(64);
    assert.throws(() => compile(WHITE, FRAG), WebAssembly.RuntimeError);
    assert.deepEqual(compile(WHITE, FRAG), expected);

    const error = new Error('from the callback');
    const includes = () => { throw error; };
    for (let i = 0; i < 100; i++)
        assert.throws(() => compile(INCLUDING, { ...FRAG, includes }), (thrown) => thrown === error);
    assert.deepEqual(compile(WHITE, FRAG), expected);
});

test('nesting compiles or gets a located error', async () => {
    assert.deepEqual(faultsInNesting((await load()).compile), []);
});
