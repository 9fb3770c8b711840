// The manual's examples run, and each console.log() prints what the comment after it says.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

const examplesOf = (page) =>
    Array.from(readFileSync(page, 'utf8').matchAll(/^```js\n(.*?)^```$/gms), ([, code]) => code);
const outputOf = (input) =>
    execFileSync(process.execPath, ['--input-type=module'], { input, encoding: 'utf8' });

test("the manual's examples print what it says", () => {
    const examples = examplesOf('webassembly.md');
    assert.ok(examples.length > 0);
    for (const code of examples) {
        const comments = Array.from(code.matchAll(/; \/\/ (.*\n)/g), ([, comment]) => comment);
        assert.equal(outputOf(code), comments.join(''));
    }
});

test("the example in the package's README gives SPIR-V", () => {
    assert.match(outputOf(examplesOf('node_modules/glir/README.md')[0]), /^Uint32Array/);
});
