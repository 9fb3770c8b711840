import type { compile, link } from './index.js';

export interface Glir {
    compile: typeof compile;
    link: typeof link;
    version: string;
}

/**
 * For code that cannot await at the top level, or keeps `glir.wasm` elsewhere.
 * @param source Its URL, its bytes or a `WebAssembly.Module`. By default the file beside this one.
 */
export function load(source?: string | object): Promise<Glir>;
