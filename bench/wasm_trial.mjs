// One side of wasm.mjs, in a process that has loaded nothing yet. Prints its times as JSON.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const SPIRV_MAGIC = 0x07230203;
const WARM_UP_MS = 2000;
const WARM_COMPILES = 200;

/** Each loads its package as that is meant to be, and gives a function from source to words. */
const LOADERS = {
    async 'glir'() {
        const { compile } = await import('glir');
        return (source) => compile(source, { stage: 'frag' }).spirv;
    },
    async '@webgpu/glslang'() {
        const glslang = createRequire(import.meta.url)('@webgpu/glslang')();
        return (source) => glslang.compileGLSL(source, 'fragment');
    },
};

const source = readFileSync('shader.frag', 'utf8');
const start = performance.now();
const compile = await LOADERS[process.argv[2]]();
const loaded = performance.now();
if (compile(source)[0] !== SPIRV_MAGIC)
    throw new Error('that is not SPIR-V');
const first = performance.now();

// Meanwhile the engine optimises what runs most.
while (performance.now() < first + WARM_UP_MS)
    compile(source);
const warm = performance.now();
for (let i = 0; i < WARM_COMPILES; i++)
    compile(source);

console.log(JSON.stringify({
    'to a first module, ms': first - start,
    '  of that, to load': loaded - start,
    'a warm compile, ms': (performance.now() - warm) / WARM_COMPILES,
}));
