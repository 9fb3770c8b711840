// Gets the module from wherever it is, and makes the package's functions of it.
import { compile, link } from './calls.js';
import { source as checkSource } from './checks.js';
import { Instance } from './instance.js';
import { checkCompileOptions, checkLinkOptions, checkShaders } from './options.js';

// A module's memory never shrinks. One that a huge shader has grown is left to the collector.
const MOST_KEPT_BYTES = 64 << 20;

async function readFile(url) {
    // Named at run time, so that a bundler for browsers does not look for it.
    const name = ['node:fs', 'promises'].join('/');
    const files = await import(/* webpackIgnore: true */ /* @vite-ignore */ name);
    return files.readFile(url);
}

async function download(url) {
    const response = await fetch(url);
    if (!response.ok)
        throw new Error(`glir: cannot load ${url}: status ${response.status}`);
    return response.headers.get('Content-Type') === 'application/wasm'
        ? WebAssembly.compileStreaming(response)
        : WebAssembly.compile(await response.arrayBuffer());
}

async function moduleOf(source) {
    if (source instanceof WebAssembly.Module)
        return source;
    if (typeof source !== 'string' && !(source instanceof URL))
        return WebAssembly.compile(source);
    return String(source).startsWith('file:')
        ? WebAssembly.compile(await readFile(new URL(source)))
        : download(source);
}

export async function load(where = new URL('./glir.wasm', import.meta.url)) {
    const module = await moduleOf(where);
    let idle = await Instance.create(module);
    const version = idle.string(idle.c.glir_version());

    // A call has an instance to itself, so one from within a callback gets another. An exception
    // leaves the C code at any point, so only a call that returns gives its instance back.
    function run(call, ...values) {
        const instance = idle ?? Instance.createNow(module);
        idle = null;
        const result = call(instance, ...values);
        instance.release();
        if (instance.memorySize <= MOST_KEPT_BYTES)
            idle = instance;
        return result;
    }

    return {
        compile: (source, options = {}) =>
            run(compile, checkSource(source, 'the source'), checkCompileOptions(options, 'options')),
        link: (shaders, options = {}) =>
            run(link, checkShaders(shaders, 'shaders'), checkLinkOptions(options, 'options')),
        version,
    };
}
