// What the tests share. .ci/check-wasm runs them in a folder that has the package installed.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const WASM = readFileSync('node_modules/glir/glir.wasm');

export const fragment = (body, declarations = '') => `#version 450
layout(location = 0) out vec4 color;
${declarations}
void main() { ${body} }
`;
export const WHITE = fragment('color = vec4(1.0);');

/** A new folder with these files, by name. It goes when the tests' own folder does. */
export function folderWith(files) {
    const folder = mkdtempSync(join(process.cwd(), 'files-'));
    for (const [name, text] of Object.entries(files))
        writeFileSync(join(folder, name), text);
    return folder;
}

/** Runs the native compiler. */
export function glirc(words, cwd) {
    const { error, status, stdout, stderr } =
        spawnSync(process.env.GLIRC, words, { cwd, maxBuffer: Infinity });
    if (error)
        throw error;
    return { ok: status === 0, output: stdout, log: stderr.toString() };
}

/** Of a result or a stage, as glirc would write them. */
export const bytesOf = ({ spirv, text = '' }) => Buffer.from(spirv?.buffer ?? text);
