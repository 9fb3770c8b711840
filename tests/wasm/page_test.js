// The installed playground in headless Chromium, typed into key by key. Also the package itself on
// a browser's main thread and in a worker.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { after, before, test } from 'node:test';

import { compile } from 'glir';
import { chromium } from 'playwright-core';

const TYPES = {
    '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.json': 'application/json',
    '.wasm': 'application/wasm',
};
// Playwright adds --no-sandbox by itself.
const FLAGS = [
    '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking',
    '--disable-component-update', '--disable-sync',
];
const PANES = ['ir', 'spirv', 'arb', 'tgsi'];
const DEFAULTS = { name: 'shader', stage: 'frag', rules: 'gl', optimize: true, target: 'vulkan1.3' };

/** Serves the page's folder, and this one as /tests. */
const server = createServer((request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
    const file = path.startsWith('/tests/')
        ? path.slice('/tests/'.length)
        : join(process.env.PLAYGROUND, path);
    if (existsSync(file))
        response.writeHead(200, { 'Content-Type': TYPES[extname(file)] }).end(readFileSync(file));
    else
        response.writeHead(404).end();
});
let browser;

before(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: FLAGS });
});
after(async () => {
    await browser?.close();
    server.close();
});

const settled = (page) => page.waitForSelector('body[aria-busy=false]');
const textOf = (page, id) => page.textContent(`#${id}`);
const addressOf = (path) => `http://127.0.0.1:${server.address().port}${path}`;

/** A test on a page of its own, which must log no error and open no dialog. */
const testPage = (title, body) => test(title, async () => {
    const page = await browser.newPage();
    const complaints = [];
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (line) => line.type() === 'error' && complaints.push(line.text()));
    page.on('dialog', (dialog) => { complaints.push('a dialog'); dialog.dismiss(); });
    await page.goto(addressOf('/'));
    await settled(page);
    await body(page);
    assert.deepEqual(complaints, []);
    await page.close();
});

async function type(page, text) {
    await page.keyboard.type(text);
    await settled(page);
}

async function retype(page, text) {
    await page.focus('#source');
    await page.keyboard.press('ControlOrMeta+A');
    await type(page, text);
}

async function assertShows(page, options) {
    const source = await page.inputValue('#source');
    const compileFor = (more) => compile(source, { ...DEFAULTS, ...options, ...more });
    assert.equal(await textOf(page, 'diagnostics'), '');
    assert.equal(await textOf(page, 'ir'), compileFor({ ir: true }).ir);
    assert.match(await textOf(page, 'spirv'), new RegExp(` ${compileFor().spirv.byteLength} bytes\n`));
    for (const target of ['arb', 'tgsi'])
        assert.equal(await textOf(page, target), compileFor({ target }).text);
}

testPage('the page opens with the code of all backends, and follows its settings', async (page) => {
    await assertShows(page);
    assert.match(await textOf(page, 'spirv'), /OpExtInst %\d+ %\d+ Sin %\d+/);
    await page.uncheck('[name=optimize]');
    await page.selectOption('[name=target]', 'opengl');
    await settled(page);
    assert.match(await textOf(page, 'spirv'), /^; SPIR-V 1\.0,.*OpFunctionCall/s);
});

testPage('errors come and go as keys are pressed, and a click leads to one', async (page) => {
    await retype(page, 'void main() {\n/* é😀 */ gl_FragColor = vec4(oops); }');
    assert.match(await textOf(page, 'diagnostics'), /^2:\d+: error: .*oops/);
    for (const pane of PANES)
        assert.equal(await textOf(page, pane), '');

    await page.click('#diagnostics button');
    await type(page, '0.625); //');
    await type(page, '\n}//');
    assert.match(await page.inputValue('#source'), /vec4\(0\.625\); \/\/\n}\/\/oops/);
    await assertShows(page);
    assert.match(await textOf(page, 'spirv'), /OpConstant %\d+ 0\.625\n/);
});

testPage('what one backend refuses, the others still show', async (page) => {
    await retype(page, 'uniform float u; void main() { while (gl_FragColor.x < u) gl_FragColor++; }');
    assert.match(await textOf(page, 'arb'), /^shader:1:\d+: error: /);
    assert.match(await textOf(page, 'tgsi'), /BGNLOOP/);
    assert.match(await textOf(page, 'spirv'), /OpLoopMerge/);
});

testPage("the user's text stays text", async (page) => {
    const markup = '</pre></textarea><img src=x onerror=alert(1)>&amp;';
    const assertIsText = async (id, part = markup) => {
        assert.ok((await textOf(page, id)).includes(part), await textOf(page, id));
        assert.equal(await page.locator('img, pre *, #diagnostics button *').count(), 0);
    };
    await retype(page, `#error ${markup}`);
    await assertIsText('diagnostics');
    await retype(page, `void main() { for (;;) {} } // ${markup}`);
    await assertIsText('arb');

    await page.selectOption('[name=rules]', 'vulkan');
    await retype(page, '#version 450\n#extension GL_EXT_debug_printf : enable\n'
        + `void main() { debugPrintfEXT("${markup}"); }`);
    await assertIsText('ir', '</pre></textarea><img'); // the IR has escapes for the rest
    await assertIsText('spirv');
    assert.match(await textOf(page, 'tgsi'), /only shaders that are written for OpenGL/);
});

testPage("the package runs on a page's own thread, with the stack that it has", async (page) => {
    const [words, faults] = await page.evaluate(async (options) => {
        const { compile } = await import('/glir/index.js');
        const { faultsInNesting } = await import('/tests/nesting.js');
        const { spirv } = compile(document.getElementById('source').value, options);
        return [[...spirv], faultsInNesting(compile)];
    }, DEFAULTS);
    assert.deepEqual(words, [...compile(await page.inputValue('#source'), DEFAULTS).spirv]);
    assert.deepEqual(faults, []);
});

testPage("a worker's smaller stack is enough too", async (page) => {
    const faults = await page.workers()[0].evaluate(async () => {
        const { compile } = await import('/glir/index.js');
        return (await import('/tests/nesting.js')).faultsInNesting(compile);
    });
    assert.deepEqual(faults, []);
});

test('a copy of the page that lacks the module says so', async () => {
    const page = await browser.newPage();
    await page.context().route('**/glir.wasm', (route) => route.fulfill({ status: 404 }));
    await page.goto(addressOf('/'));
    await page.getByText('did not load').waitFor();
    assert.match(await textOf(page, 'status'), /glir\.wasm: status 404/);
});

testPage("the listing of SPIR-V is spirv-dis's", async (page) => {
    const source = `#version 450
        layout(binding = 0) buffer B { int i; uint u; double d; layout(row_major) mat2 m; };
        layout(binding = 1) uniform sampler2D image;
        layout(location = 0) out vec4 color;
        void main() {
            switch (i) { case 1: i = -7; break; case 2: u = 4000000000u; d = -0.5lf; }
            color = sqrt(textureLodOffset(image, m[1], i > 2 ? 1.5 : d > 1 ? m[0].x : 2, ivec2(1)));
        }`;
    await page.selectOption('[name=rules]', 'vulkan');
    await page.fill('#source', source);
    await settled(page);
    const { spirv } = compile(source, { ...DEFAULTS, rules: 'vulkan' });
    const { stdout } = spawnSync('spirv-dis', ['--raw-id', '--no-header', '-'], { input: spirv });
    const linesOf = (text) => text.trim().split('\n').map((line) => line.trim());
    assert.deepEqual(linesOf(await textOf(page, 'spirv')).slice(1), linesOf(stdout.toString()));
});
