// Compiles for each backend, away from the page's thread, so that typing never waits.
import { createDisassembler } from './disassemble.js';
import { load } from './glir/load.js';

const NAME = 'shader';
const readJson = async (name) => (await fetch(new URL(name, import.meta.url))).json();

/** What a backend alone has to say goes into its pane, since the others may well take the shader. */
function paneOf(result, textOf) {
    return result.ok ? { code: textOf(result) } : { refusal: result.log };
}

function answer(compile, disassemble, { source, target, options }) {
    const compileFor = (more) => compile(source, { name: NAME, ...options, ...more });
    const start = performance.now();
    const first = compileFor({ target, ir: true });
    const { diagnostics, ir } = first;
    if (ir === undefined)
        return { status: 'The shader has errors.', diagnostics, panes: {} };

    const legacyPane = (backend) => options.rules === 'gl'
        ? paneOf(compileFor({ target: backend }), ({ text }) => text)
        : { refusal: 'This backend takes only shaders that are written for OpenGL.' };
    const panes = {
        ir: { code: ir },
        spirv: paneOf(first, ({ spirv }) => disassemble(spirv)),
        arb: legacyPane('arb'),
        tgsi: legacyPane('tgsi'),
    };
    return { status: `Done in ${Math.ceil(performance.now() - start)} ms.`, diagnostics, panes };
}

async function start() {
    const [{ compile }, ...grammars] = await Promise.all([
        load(), readJson('spirv.core.grammar.json'), readJson('extinst.glsl.std.450.grammar.json'),
    ]);
    const disassemble = createDisassembler(...grammars);
    addEventListener('message', ({ data: request }) => {
        try {
            postMessage(answer(compile, disassemble, request));
        } catch (error) {
            postMessage({ status: error.message, diagnostics: [], panes: {} });
        }
    });
    postMessage(null);
}

// Unlike a rejected promise, a reported error reaches the page.
start().catch((error) => reportError(error));
