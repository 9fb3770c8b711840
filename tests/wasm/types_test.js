// The declarations hold under tsc --strict, and name the options that there are.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';

import { compile, link } from 'glir';

function assertChecks(file) {
    const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022', '--lib', 'es2022'];
    const { status, stdout } = spawnSync('node_modules/.bin/tsc', [...flags, file]);
    assert.equal(status, 0, String(stdout));
}

/** The message for an unknown option lists the known ones. */
function optionsOf(call, input) {
    try {
        call(input, { unknown: true });
    } catch ({ message }) {
        return message.split('it takes ')[1].split(', ');
    }
}

test('the types take right uses and refuse wrong ones', () => assertChecks('usage.ts'));

test('the types have the same options as the code', () => {
    const keys = (names) => `{ ${names.map((name) => `${name}: 0`).join(', ')} }`;
    writeFileSync('keys.ts', `import type { CompileOptions, LinkOptions } from 'glir';
        const a: Record<keyof CompileOptions, 0> = ${keys(optionsOf(compile, ''))};
        const b: Record<keyof LinkOptions, 0> = ${keys(optionsOf(link, []))};`);
    assertChecks('keys.ts');
});
